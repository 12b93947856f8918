"""A run of picks that reveals nothing on the way, which a person may take back until its last.

Looking ahead is done in resamples and never in the game itself. So neither what it shows, nor
whether a pick is held back, depends on anything that the seat does not know.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import frozen

import rulec
from rulec.common.described import Json
from rulec.common.several import choose_all

_WORLDS = 3
_MOST_PICKS = 100
_PARTS_OF_A_MOVE = ("choose", "choose_many", "may", "pay")
_NEWS = ("chance", "shuffle", "over")


@frozen
class Run:
    """`ahead` is how things would stand for the seat, or None if the moves are to be made now."""

    moves: tuple[str, ...]
    ahead: rulec.Game | None


class Question(NamedTuple):
    kind: str
    phase: list[str]
    actions: frozenset[str]

    @staticmethod
    def of(game: rulec.Game, seat: int) -> Question | None:
        if seat not in game.waiting:
            return None
        view = game.view(seat)
        actions = frozenset(offer.move.action for offer in game.offers(seat))
        return Question(view["asking"]["kind"], view["phase"], actions)

    def follows_from(self, earlier: Sequence[Question], move: str) -> bool:
        """Whether it is a part of the move, which answered the first of these."""
        first = earlier[0]
        if self.phase[: len(first.phase)] != first.phase:
            return False
        if self.kind != "act":
            return self.kind in _PARTS_OF_A_MOVE
        # A move that names nothing, such as `done`, ends a stage and has no more to say.
        if " " not in move:
            return False
        if len(self.phase) > len(first.phase):
            return not self.actions & first.actions
        is_new = not any(self.actions & one.actions for one in earlier)
        return first.kind == "act" and len(self.actions) == 1 and is_new


class Outlook:
    """One world that the seat cannot tell from the real one, to try its moves in."""

    def __init__(self, game: rulec.Game, seat: int, seed: int = 0) -> None:
        self.game, self.seat = game.resample(seat, seed), seat
        self.told: list[Json] = []
        self._read = len(self.game.changes(seat))
        self._unknown = _unknown_cards(self.game.view(seat))

    def play(self, move: str) -> bool:
        """Whether the seat has learnt nothing by it. `told` has its entries."""
        self.game.play(self.seat, move)
        self.told = self.game.changes(self.seat, self._read)
        self._read += len(self.told)
        before, self._unknown = self._unknown, _unknown_cards(self.game.view(self.seat))
        return self._unknown >= before and not any(
            entry["type"] in _NEWS or (entry["type"] == "move" and entry["seat"] != self.seat)
            for entry in self.told
        )

    def has_set_aside(self) -> bool:
        """Whether the last move did nothing but put a card in a pile of the seat's own."""
        types = [entry["type"] for entry in self.told]
        return types == ["move", "cards", "pause"] and self.told[1]["to"].get("seat") == self.seat


def pick(
    game: rulec.Game,
    seat: int,
    held: Sequence[str],
    new: str | Sequence[str] = (),
    *,
    hurried: bool = False,
) -> Run:
    """Adds a move, or all the picks of one choice, to those that are held. The game is unchanged.

    If `hurried`, the steps that follow with nothing to choose are taken too.
    """
    asked = [first] if (first := Question.of(game, seat)) else []
    moves = [*held, new] if isinstance(new, str) else [*held, *new]
    # Others are waiting for a sealed move or a claim, which have no parts.
    if not asked or asked[0].kind in ("seal", "claim"):
        return Run(tuple(moves[:1]), None)
    try:
        outlook, told = Outlook(game, seat), list[list[Json]]()
        if not isinstance(new, str):
            moves = [*held, *_with_its_end(outlook.game, seat, held, new)]
        while len(told) < len(moves):
            is_quiet = outlook.play(moves[len(told)])
            told.append(outlook.told)
            question = Question.of(outlook.game, seat)
            is_repeat = question == asked[-1] and len(asked[-1].actions) == 1
            goes_on = question and (
                question.follows_from(asked, moves[0]) or (is_repeat and outlook.has_set_aside())
            )
            if not (question and goes_on and is_quiet and len(told) < _MOST_PICKS):
                return Run(tuple(moves[: len(told)]), None)
            asked.append(question)
            if hurried and len(told) == len(moves) and len(left := outlook.game.moves(seat)) == 1:
                moves.append(left[0].text)
        for seed in range(1, _WORLDS):
            other = Outlook(game, seat, seed)
            for count, (move, entries) in enumerate(zip(moves, told, strict=True), 1):
                if not other.play(move) or other.told != entries:
                    return Run(tuple(moves[:count]), None)
    except rulec.RuleFailure:
        return Run(tuple(moves), None)
    return Run(tuple(moves), outlook.game)


def make(game: rulec.Game, seat: int, moves: Sequence[str]) -> None:
    """Plays a run. If something hidden makes a pick go otherwise, the rest is left unmade."""
    *first, last = moves
    expected = game.resample(seat, 0) if first else game
    for move in first:
        game.play(seat, move)
        expected.play(seat, move)
        if game.view(seat) != expected.view(seat) or game.log(seat) != expected.log(seat):
            return
    if not first or not game.why_not(seat, last):
        game.play(seat, last)


def times_asked(game: rulec.Game, seat: int) -> int:
    """How many cards the seat is about to set aside, one after another, as in a pass."""
    question, moves = Question.of(game, seat), game.shortlist(seat)
    if not question or question.kind not in ("act", "choose") or len(question.actions) > 1:
        return 1
    if not all(len(move.args) == 1 and move == f"{move.action} {move.args[0]}" for move in moves):
        return 1

    def count(end: int) -> int:
        outlook = Outlook(game, seat)
        for made in range(1, _MOST_PICKS):
            is_quiet = outlook.play(outlook.game.shortlist(seat)[end])
            if not (is_quiet and outlook.has_set_aside()):
                return made
            if Question.of(outlook.game, seat) != question:
                return made
        return 1

    try:
        times = count(0)
        return times if times > 1 and times == count(-1) else 1
    except rulec.RuleFailure:
        return 1


def _with_its_end(
    world: rulec.Game, seat: int, held: Sequence[str], picks: Sequence[str]
) -> Sequence[str]:
    """A choice of several cards that could go on needs a `skip`."""
    if not picks:
        return picks
    trial = world.clone()
    for move in held:
        trial.play(seat, move)
    if trial.view(seat).get("asking", {}).get("kind") != "choose_many":
        return picks
    start = len(trial.history)
    choose_all(trial, seat, picks)
    return [move for _, move in trial.history[start:]]


def _unknown_cards(value: Any) -> int:
    if isinstance(value, dict):
        return sum(map(_unknown_cards, value.values()))
    if isinstance(value, list):
        return sum(1 if item is None else _unknown_cards(item) for item in value)
    return 0
