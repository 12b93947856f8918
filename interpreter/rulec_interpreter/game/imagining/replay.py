"""Plays a trail with imagined cards and secrets, for as long as the seat would notice nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Generic, TypeVar

from rulec_interpreter.game.dealing import list_again
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.imagining.stages import is_single
from rulec_interpreter.game.imagining.trail import SECRET, Arrangement, Cue, Turn
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.sight import Sight
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.amounts import amounts_among
from rulec_interpreter.runtime.driver import advance, begin
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import shortlist

_T = TypeVar("_T")
_Game = TypeVar("_Game", bound=Position)
# Picks one of some numbers, moves or outcomes.
Decide = Callable[[Sequence[Any]], Any]


class Misfit(Exception):
    """The seat would notice. The arguments are what it really observed next, if anything."""


class Replay(Director, Generic[_Game]):
    """`masks` are from `Routes`. `decide` makes the secret choices."""

    def __init__(self, game: _Game, seat: int, masks: Sequence[int], decide: Decide) -> None:
        self.game = game
        self.scores: list[tuple[Any, ...]] = []
        # How many facts have been as they should.
        self.fitted = 0
        self._layout = game._setup.layout
        self._sight = Sight(game._setup, seat)
        self._masks, self._decide = masks, decide
        self._facts: Iterator[tuple[Any, ...]] = iter(())
        self._cues: Iterator[Cue] = iter(())

    def branch(self) -> Replay[_Game]:
        """Between two turns."""
        other = copy(self)
        other.game, other._sight, other.scores = (
            self.game._copy(),
            self._sight.copy(),
            self.scores[:],
        )
        other.game._events = other
        return other

    def play(self, turn: Turn) -> None:
        self._facts, self._cues = iter(turn.facts), iter(turn.cues)
        self._arrange_at_a_choice(turn.before)
        if self.game._base is None:
            self.begin(self.game)
        else:
            advance(self.game, turn.seat, self._move(turn), 0)
        for fact in self._sight.counters(self.game._s):
            self._check(fact)
        if missing := next(self._facts, None):
            raise Misfit(missing)
        self._arrange_at_a_choice(turn.after)

    def _arrange_at_a_choice(self, arrangements: Sequence[Arrangement]) -> None:
        """The moves on offer may depend on the order of the cards."""
        game = self.game
        before = [game._P[one.pile][:] for one in arrangements]
        for arrangement in arrangements:
            self._arrange(arrangement)
        if not game.over and before != [game._P[one.pile] for one in arrangements]:
            list_again(game)

    def _run_setup(self, game: Position) -> None:
        """A misfit is no failure of the rules, so nothing is put into words."""
        begin(game, game._setup.beginnings["main"](game))

    def append(self, event: tuple[Any, ...]) -> None:
        for _, fact in self._sight.take(event):
            self._check(fact)
        if event[0] == events.SHUFFLE:
            self._next_cue()
        elif event[0] == events.SCORE:
            self.scores.append(event)

    def _check(self, fact: tuple[Any, ...]) -> None:
        if fact != (expected := next(self._facts, None)):
            raise Misfit(expected)
        self.fitted += 1

    def _next_cue(self) -> Cue:
        cue = next(self._cues, None)
        if cue is None:
            raise Misfit
        for arrangement in cue.arrangements:
            self._arrange(arrangement)
        return cue

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        cue, items = self._next_cue(), items if isinstance(items, range) else list(items)
        if cue.outcome is SECRET:
            return self._decide(items)
        if cue.token is None or cue.outcome in items:
            if cue.outcome not in items:
                raise Misfit
            return cue.outcome
        faces, mask = self._sight.faces, self._masks[cue.token]
        cards = [c for c in items if c >= 0 and cue.pile in (None, self.game._w[c])]
        return self._one_of([card for card in cards if mask >> faces[card] & 1])

    def _one_of(self, options: Sequence[_T]) -> _T:
        if not options:
            raise Misfit
        found: _T = options[0] if len(options) == 1 else self._decide(options)
        return found

    def _arrange(self, arrangement: Arrangement) -> None:
        pile, places, in_sight = arrangement
        cards, faces, masks = self.game._P[pile], self._sight.faces, self._masks
        if places and max(places) >= len(cards):
            raise Misfit
        by_face: dict[int, list[int]] = {}
        for at in places:
            by_face.setdefault(1 << faces[cards[at]], []).append(cards[at])
        waiting = dict(places)
        # Copies in sight may differ.
        for at, card in in_sight.items():
            if card in (copies := by_face.get(masks[places[at]], [])):
                copies.remove(card)
                cards[at] = card
                del waiting[at]
        for at in sorted(waiting, key=lambda at: masks[places[at]] not in by_face):
            mask = masks[places[at]]
            copies = by_face.get(mask) or next(
                (c for b, c in by_face.items() if b & mask and c), []
            )
            if not copies:
                raise Misfit
            cards[at] = copies.pop()
        self._sight.lose([cards[at] for at in places if at not in in_sight])

    def _move(self, turn: Turn) -> Move:
        move, setup = turn.move, self.game._setup
        if turn.seat not in self.game.waiting:
            raise Misfit
        legal = self.game.moves(turn.seat)
        if move is None:
            return self._one_of(legal)
        names = [self._names(pick) if type(pick) is tuple else pick for pick in turn.picks]
        if all(
            one is None or one == _sorted(made) for one, made in zip(names, move.args, strict=False)
        ):
            if move not in legal:
                raise Misfit
            # The same text may have other keys here.
            return legal[legal.index(move)]
        if not isinstance(legal, tuple):
            for amounts in amounts_among(legal, setup.moves.table):
                if amounts.action == move.action:
                    return amounts.move(self._decide(amounts.numbers))
        alike = [
            one
            for one in shortlist(legal, 2)
            if one._family == move._family
            and all(_fits(one, move, index, wanted) for index, wanted in enumerate(names))
        ]
        if turn.seat == CHANCE and SECRET in names:
            alike = [one for one in alike for _ in range(one.weight)]
        return self._one_of(alike)

    def _names(self, tokens: tuple[int, ...]) -> Any:
        masks = [self._masks[token] for token in tokens]
        if not all(map(is_single, masks)):
            return SECRET
        return sorted([self._layout.names[mask.bit_length() - 1] for mask in masks])


def _sorted(argument: Any) -> list[Any]:
    return sorted(argument) if type(argument) is tuple else [argument]


def _fits(move: Move, real: Move, index: int, wanted: Any) -> bool:
    if wanted is None:
        return bool(move._keys[index] == real._keys[index])
    return wanted is SECRET or bool(_sorted(move.args[index]) == wanted)
