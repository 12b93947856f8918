"""Twin games: a played game, and one that differs from it only in what a seat does not know.

Both are played move by move. They part, with nobody to blame, when a rule reveals the difference
or a move has no counterpart. Until then, all that the seat is shown must be the same in both.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.game import Game
from rulec_interpreter.knowledge.refusals import Refusals
from rulec_interpreter.knowledge.sight import Fact, Sight
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import shortlist
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import NONE, Sealing

_REFUSALS_COMPARED = 3
# Views and refusals are dear, and what they leak tends to last. After the first moves, only a
# share of them is compared, spread so as to keep in step with no game's turns.
_MOVES_COMPARED_IN_FULL, _SHARE, _GOLDEN = 40, 0.2, 0.6180339887


class Reshuffle(NamedTuple):
    """The shuffle of this number, from 0, puts each of these cards in its partner's place."""

    number: int
    pairs: tuple[tuple[int, int], ...]

    @property
    def swap(self) -> dict[int, int]:
        return dict(self.pairs) | {second: first for first, second in self.pairs}


class OtherChoice(NamedTuple):
    """The move of this number, from 0, is another that looks the same. `luck` says which."""

    number: int
    luck: int


class OtherRoll(NamedTuple):
    """The secret roll of this number, from 0, has another outcome. `luck` says which."""

    number: int
    luck: int


Twist: TypeAlias = Reshuffle | OtherChoice | OtherRoll


class Difference(NamedTuple):
    """`part` is log, waiting, moves, refusal, view or changes. Then what each twin showed."""

    part: str
    real: Any
    twin: Any


class _Recorder(Director):
    """A game's events. Chance acts in the middle of a move, so it is twisted from here."""

    def __init__(self, game: Game, twist: Twist | None) -> None:
        self._piles = game._P
        self._twist = twist if isinstance(twist, Reshuffle) else None
        self._roll = twist if isinstance(twist, OtherRoll) else None
        self._families = game._setup.plan.families
        self._shuffles = self._rolls = 0
        self.is_twisted = False
        # By the first event that each is the place of.
        self._places: dict[int, Span] = {}

    def append(self, event: tuple[Any, ...]) -> None:
        if self._twist and event[0] == events.SHUFFLE:
            swap, cards = self._twist.swap, self._piles[event[1]]
            if self._shuffles == self._twist.number and swap.keys() <= set(cards):
                cards[:] = [swap.get(card, card) for card in cards]
                self.is_twisted = True
            self._shuffles += 1
        if event[0] == events.PLACE:
            self._places[len(self)] = event[1]
        else:
            super().append(event)

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        if self._roll and self._families[family].parameters[0].binder.secret:
            self._rolls += 1
            if self._rolls == self._roll.number + 1:
                start = self._roll.luck % len(items)
                others = (items[at % len(items)] for at in range(start, start + len(items)))
                other = next((one for one in others if one != item), item)
                self.is_twisted = other != item
                return other
        return item

    def place_of(self, event: int) -> Span | None:
        earlier = [index for index in self._places if index <= event]
        return self._places[max(earlier)] if earlier else None


class Side:
    """One of the twins, with the facts of its latest move."""

    def __init__(self, of: Game, seat: int | None, twist: Twist | None, placing: bool) -> None:
        setup = of._setup.components.setup(Tracing.PLACED) if placing else of._setup
        self.game = game = of._blank(setup)
        self.recorded = _Recorder(game, twist)
        self.recorded.begin(game)
        game._become_base()
        self.sight = Sight(game._setup, seat)
        self._look()

    def play(self, seat: int, move: str) -> None:
        self.game.play(seat, move)
        self._look()

    def _look(self) -> None:
        self.facts: list[Fact] = self.sight.facts(self.recorded)
        last = len(self.recorded) - 1
        self.facts += [Fact(last, True, one) for one in self.sight.counters(self.game._s)]

    @property
    def revealed(self) -> list[tuple[Any, ...]]:
        return [fact.content for fact in self.facts if fact.revealed]


class Twins:
    """`game` is traced, and its chance is seeded. With `placing`, events note their lines.

    Changes double the cost, so they are compared only before the move of the number `followed`.
    """

    def __init__(
        self, game: Game, seat: int | None, twist: Twist, placing: bool = False, followed: int = 0
    ) -> None:
        self.seat = seat
        self.twist = twist
        self.played = self.compared = self.viewed = 0
        # The move that an `OtherChoice` made instead.
        self.instead: Move | None = None
        self._original = game
        self._placing = placing
        self._logged = self._followed = 0
        self.moves_followed = followed
        self._swap = twist.swap if isinstance(twist, Reshuffle) else {}

    def steps(self) -> Iterator[None]:
        """Pauses after each move from the twist on, for as long as the twins should look alike."""
        game, history = self._original, self._original.history
        picks = picked_cards(game)
        try:
            self.real = real = Side(game, self.seat, None, self._placing)
            self.twin = twin = Side(game, self.seat, self.twist, self._placing)
            while real.revealed == twin.revealed and not (real.game.over or twin.game.over):
                if self.instead or twin.recorded.is_twisted:
                    self.compared += 1
                    yield
                if self.played == len(history):
                    return
                seat, text = history[self.played]
                offered, before = real.game.moves(seat), len(real.recorded)
                sealed = (
                    isinstance(real.game._together, Sealing)
                    and real.game._setup.skips[real.game._frame[0]] == NONE
                )
                move = offered[offered.index(text)]
                real.play(seat, move)
                hidden = [c for c in picks[self.played] if real.sight.seen.get(c, -1) < before]
                counterpart = self._counterpart(seat, move, offered, hidden, sealed)
                if counterpart is None:
                    return
                twin.play(seat, counterpart)
                self.played += 1
        except RuleFailure:
            return

    def first_difference(self) -> Difference | None:
        try:
            return next(filter(None, (self._difference() for _ in self.steps())), None)
        except RuleFailure:
            return None

    def _counterpart(
        self, seat: int, move: Move, offered: Sequence[Move], hidden: list[int], sealed: bool
    ) -> Move | None:
        """A good guess is enough: after a wrong one the facts differ, and the twins part."""
        legal, twist = self.twin.game.moves(seat), self.twist
        if isinstance(twist, OtherChoice) and twist.number == self.played:
            legal = self.twin.game.shortlist(seat)
            others = self._alike(move, legal)
            if sealed and not (others and has_secret_pick(self._original, move)):
                others = [one for one in legal if one != move]
            self.instead = others[twist.luck % len(others)] if others else None
            return self.instead
        if seat == self.seat or not (hidden or has_secret_pick(self._original, move)):
            return move if move in legal else None
        if self.twin.recorded.is_twisted and any(card in self._swap for card in hidden):
            name = self.real.sight.name
            swapped = {name(card): name(self._swap.get(card, card)) for card in hidden}
            arguments = [_renamed(argument, swapped) for argument in move.args]
            for one in self._alike(move, legal):
                if [_renamed(argument, {}) for argument in one.args] == arguments:
                    return one
        if move in legal:
            return move
        return next((one for one in self._alike(move, legal) if one not in offered), None)

    def _alike(self, move: Move, legal: Sequence[Move]) -> list[Move]:
        """The moves that differ from this one in their cards' names and secret picks alone."""
        parameters = self._original._setup.plan.families[move._family].parameters
        types = [parameter.binder.local.type for parameter in parameters]
        return [
            one
            for one in shortlist(legal, 2)
            if one._family == move._family
            and one.args != move.args
            and all(
                one._keys[index] == move._keys[index]
                or parameters[index].binder.secret
                or (
                    isinstance(type_, m.CardType | m.TargetType | m.ListType)
                    and one.args[index] != move.args[index]
                )
                for index, type_ in enumerate(types)
            )
        ]

    def _difference(self) -> Difference | None:
        seat, real, twin = self.seat, self.real.game, self.twin.game
        logs = [game._observer(seat).log.entries(self._logged) for game in (real, twin)]
        self._logged += len(logs[0])
        for entries in zip_longest(*logs):
            if entries[0] != entries[1]:
                return Difference("log", *entries)
        if real.waiting != twin.waiting:
            return Difference("waiting", real.waiting, twin.waiting)
        if seat is not None and seat in real.waiting:
            moves = real.shortlist(seat), twin.shortlist(seat)
            if [(one, one.id) for one in moves[0]] != [(one, one.id) for one in moves[1]]:
                return Difference("moves", *moves)
        is_late = self.compared > _MOVES_COMPARED_IN_FULL and self.played >= self.moves_followed
        if is_late and self.played * _GOLDEN % 1 > _SHARE:
            return None
        if seat is not None and seat in real.waiting:
            for text in self._barred(seat):
                refusals = [(text, game.why_not(seat, text)) for game in (real, twin)]
                if refusals[0] != refusals[1]:
                    return Difference("refusal", *refusals)
        self.viewed += 1
        views = real.view(seat), twin.view(seat)
        if views[0] != views[1]:
            return Difference("view", *views)
        return self._other_changes() if self.played < self.moves_followed else None

    def _other_changes(self) -> Difference | None:
        real, twin = (one.game.changes(self.seat, self._followed) for one in (self.real, self.twin))
        self._followed += len(real)
        pairs = (pair for pair in zip(real, twin, strict=False) if pair[0] != pair[1])
        return None if real == twin else Difference("changes", *next(pairs))

    def _barred(self, seat: int) -> list[Move]:
        barred: dict[Move, None] = {}
        for game in (self.real.game, self.twin.game):
            candidates = Refusals(game, paused_frame(game, seat), seat, game.moves(seat)).candidates
            barred |= {move: None for move in candidates if move not in game.moves(seat)}
        return Random(self.played).sample(list(barred), min(len(barred), _REFUSALS_COMPARED))


def has_secret_pick(game: Game, move: Move) -> bool:
    return any(one.binder.secret for one in game._setup.plan.families[move._family].parameters)


def _renamed(argument: Any, names: dict[str, str]) -> Any:
    if isinstance(argument, tuple):
        return sorted(names.get(one, one) for one in argument)
    return names.get(argument, argument)


def picked_cards(game: Game) -> list[list[int]]:
    """The cards that each move of the history picked. A move that is still sealed has none."""
    setup, picks, sealed = game._setup, [], {}

    def cards(move: Move, values: Sequence[Any]) -> list[int]:
        pairs = zip(setup.plan.families[move._family].parameters, values, strict=False)
        return [c for p, value in pairs for c in setup.words.cards_in(value, p.binder.local.type)]

    for event in game._events:
        if event[0] == events.MOVE:
            picks.append(cards(*event[2:]))
        elif event[0] == events.SEAL:
            sealed[event[1]] = len(picks)
            picks.append([])
        elif event[0] == events.REVEAL:
            for seat, move, values in event[1]:
                picks[sealed[seat]] = cards(move, values)
    return picks
