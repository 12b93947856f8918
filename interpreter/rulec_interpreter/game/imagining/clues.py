"""Finds the faces that a move ruled out for hidden cards, by trying it with other cards.

Clues only guide the search, so to miss one costs time and nothing else. Every trial first takes
the hidden cards away, or deals them afresh: no clue may depend on what they really were.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from random import Random
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.references import References
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import holders_of
from rulec_interpreter.lower.plan.secrets import reads_hidden
from rulec_interpreter.moves.words import gaps
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.driver import advance
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.simultaneous import paused_frame

# By card: a mask of the faces that it cannot have.
RuledOut: TypeAlias = dict[int, int]
# The numbers, names and places that some tells speak of.
Told: TypeAlias = frozenset[tuple[Any, ...]]

_DEALS_TRIED = 3
_DEALS_TO_CONFIRM = 12
_LONGEST_PILE_TRIED = 12
_MOST_FACES_TRIED = 120
# A hand of every card can have far more moves than any real one.
_WORK_A_TRIAL = 100_000


def _has_secret_numbers(game: Position) -> bool:
    """A trial would read their true values."""
    return game._setup.plan.has_secrets


def from_legality(
    game: Position, seat: int, move: Move, hidden: list[int], picked: list[int]
) -> RuledOut | None:
    """Whoever could not follow suit holds none: one such card, even alone, bars the move.

    None if the trials could not be made.
    """
    layout, found = game._setup.layout, RuledOut()
    if _has_secret_numbers(game):
        return None
    held: dict[int, list[int]] = {}
    for card in hidden:
        if card not in picked and layout.sees_card(seat, card, game._w, game._s):
            held.setdefault(game._w[card], []).append(card)
    if not held:
        return found
    game, faces = game._copy(trace=False), layout.faces_in(game._s)
    samples = {faces[card]: card for card in hidden if card not in picked}
    frame = paused_frame(game, seat)
    for pile, cards in held.items():
        game._P[pile] = [card for card in game._P[pile] if card not in cards]

    def is_legal(pile: int, added: list[int]) -> bool:
        kept, where = game._P[pile], game._w[:]
        game._P[pile], game._work = kept + added, _WORK_A_TRIAL
        for card in added:
            game._w[card] = pile
        try:
            return move in game._setup.listings[frame[0]](game, frame, seat)
        finally:
            game._P[pile], game._w = kept, where

    for pile, cards in held.items():
        kinds = layout.piles[pile].kinds
        others = [card for face, card in sorted(samples.items()) if layout.kinds[face] in kinds]
        try:
            if len(others) > _MOST_FACES_TRIED or not is_legal(pile, []):
                return None
            if is_legal(pile, others):
                continue
            harmless = [card for card in others if is_legal(pile, [card])]
            # Another card may excuse it, as a joker might.
            barring = [
                c for c in others if c not in harmless and not is_legal(pile, [*harmless, c])
            ]
        except Fault:
            return None
        if not harmless:
            return None
        found |= dict.fromkeys(cards, sum(1 << faces[card] for card in barring))
    return found


class Judged(Enum):
    """What the rules read to say whether a move is legal."""

    # Nothing that is hidden, and nothing of its picks.
    BY_NOTHING = auto()
    # Its one pick and, through `if able`, each other card on its own. The trials find all of that.
    BY_ITS_PICK = auto()
    BY_ANYTHING = auto()


def judging(setup: Setup) -> list[Judged]:
    """By family of moves."""
    model, hooks = setup.model, setup.plan.hooks
    has_hidden_rules = any(one.in_play and one.all_seen_by != "all" for one in all_fields(model))

    def judged(family: plan.Family) -> Judged:
        stages = hooks.stages("requires", family.name) if family.action else []
        tests = [one.binder.condition for one in family.parameters if one.binder.condition]
        for clause in (holder.clause for stage in stages for holder in holders_of(stage)):
            assert isinstance(clause, m.Requirement)
            tests += filter(None, [clause.condition, clause.guard])
        sources = [one.source for one in family.parameters]
        piles = [one.pile if isinstance(one, m.Contents) else one for one in sources]
        if has_hidden_rules or any(reads_hidden(one, set(), model, hooks) for one in tests + piles):
            return Judged.BY_ANYTHING
        if not tests:
            return Judged.BY_NOTHING
        return Judged.BY_ITS_PICK if len(family.parameters) < 2 else Judged.BY_ANYTHING

    return list(map(judged, setup.plan.families))


def heard(recorded: Iterable[tuple[Any, ...]], seat: int) -> Told:
    tells = [one for one in recorded if one[0] == events.TELL and seat in (one[4] or (seat,))]
    return frozenset(
        (template, index, item)
        for _, template, values, places, _ in tells
        for index, (value, gap) in enumerate(
            zip((None, *values), (None, *gaps(template)), strict=True)
        )
        for item in (_items(value, gap.type, places) if gap else [None])
    )


def _items(value: Any, type_: m.Type, places: dict[int, Any]) -> Iterator[Any]:
    if value is not None and isinstance(type_, m.MaybeType | m.ListType):
        for one in value if isinstance(type_, m.ListType) else [value]:
            yield from _items(one, type_.item, places)
    else:
        yield places.get(value, value) if isinstance(type_, m.CardType | m.TargetType) else value


def from_tells(
    game: Position, mover: int, move: Move, hidden: list[int], seat: int, told: Told
) -> RuledOut:
    """A hint about a place is nearest to the one heard when the right face lies there."""
    if _has_secret_numbers(game) or len(hidden) < 2:
        return {}
    trials = _Trials(game, mover, move, hidden, seat)
    deals = [trials.deal() for _ in range(_DEALS_TRIED)]
    if len(set(map(trials.tells, deals))) == 1 and trials.tells(deals[0]) == told:
        return {}
    layout, found = game._setup.layout, RuledOut()
    for card in hidden:
        pile = game._w[card]
        if len(game._P[pile]) <= _LONGEST_PILE_TRIED and not layout.is_hand(pile):
            found[card] = trials.ruled_out(deals, pile, game._P[pile].index(card), told)
    # What is said of several cards together, such as their sum, can look like a clue to each.
    for deal in (trials.deal() for _ in range(_DEALS_TO_CONFIRM if any(found.values()) else 0)):
        faces = layout.faces_in(deal._s)
        lying = ((deal._P[game._w[c]][game._P[game._w[c]].index(c)], found[c]) for c in found)
        if any(mask >> faces[card] & 1 for card, mask in lying) and trials.tells(deal) == told:
            return {}
    return found


class _Trials:
    def __init__(
        self, game: Position, mover: int, move: Move, hidden: list[int], seat: int
    ) -> None:
        self._game, self._mover, self._move, self._seat = game, mover, move, seat
        self._layout = layout = game._setup.layout
        self._faces = layout.faces_in(game._s)
        self._random = Random(0).random
        # The cards that can change places, by the kinds that their piles hold.
        self._groups: dict[frozenset[str], list[int]] = {}
        unknown = set(hidden)
        for card in (card for cards in game._P for card in cards if card in unknown):
            self._groups.setdefault(layout.piles[game._w[card]].kinds, []).append(card)

    def deal(self) -> Position:
        game, swap = self._game._copy(), dict[int, int]()
        for places in self._groups.values():
            cards = sorted(places, key=self._faces.__getitem__)
            swap |= zip(places, sorted(cards, key=lambda _: self._random()), strict=True)
        for pile, cards in enumerate(game._P):
            cards[:] = [swap.get(card, card) for card in cards]
            for card in cards:
                game._w[card] = pile
        References(game, lambda card, _: swap.get(card, card)).rewrite()
        game._key = b"trial"
        return game

    def tells(self, deal: Position, swapped: tuple[int, ...] = ()) -> Told | None:
        game = deal._copy()
        places = [(game._w[card], game._P[game._w[card]].index(card)) for card in swapped]
        for card, (pile, at) in zip(swapped, reversed(places), strict=True):
            game._P[pile][at], game._w[card] = card, pile
        try:
            advance(game, self._mover, self._move, 0)
        except (Fault, LookupError, ValueError, StopIteration):
            # The move need not be legal with these cards.
            return None
        return heard(game._events, self._seat)

    def ruled_out(self, deals: list[Position], pile: int, at: int, told: Told) -> int:
        """The faces that do worse than others at this place, whatever lies elsewhere."""
        kinds, verdicts = self._layout.piles[pile].kinds, dict[int, bool]()
        for deal in deals:
            own = deal._P[pile][at]
            elsewhere = (c for number, cards in enumerate(deal._P) if number != pile for c in cards)
            samples = {self._faces[card]: card for card in elsewhere} | {self._faces[own]: own}
            if len(samples) > _MOST_FACES_TRIED:
                return 0
            errors = {
                face: len(tells ^ told)
                for face, card in samples.items()
                if self._layout.kinds[face] in kinds
                and (tells := self.tells(deal, (own, card))) is not None
            }
            least = min(errors.values(), default=0)
            for face, error in errors.items():
                if verdicts.setdefault(face, error > least) != (error > least):
                    return 0
            if not any(verdicts.values()):
                return 0
        return sum(1 << face for face, is_worse in verdicts.items() if is_worse)
