"""Cards that live: they come into being, turn, take other faces, come back new and leave."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, TRACES, WRITES
from rulec_interpreter.layout.cards import AS_PILE, BY_ALL, DOWN, UP
from rulec_interpreter.layout.fields import UNUSED
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.abilities import copy_grants, grants_on
from rulec_interpreter.runtime.budgets import count_changes, spend
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.functions import owner
from rulec_interpreter.runtime.grids import put
from rulec_interpreter.runtime.piles import BEFORE, BOTTOM, face_of, shift
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import ENDS, FORGETS, FORGOTTEN, KEEPS, Record, State

_ALL = WRITES | SPENDS_WORK | TRACES | FAILS
_TICKS_A_CARD = 12


@routine(FAILS)
def face_named(game: State, name: str) -> int:
    numbers = game._setup.layout.numbers
    if name not in numbers:
        raise Fault(Failure.NO_SUCH_CARD, name)
    return numbers[name]


@routine(_ALL, ticks=24)
def move_living(
    game: State,
    position: int,
    moves: Sequence[tuple[tuple[int, ...], int]],
    fits: bool,
    facing: int,
    places: Sequence[int],
) -> None:
    """`move_cards`, for a game in which arriving may change a card.

    Moves on to a grid have one of the `places` each. All their cards are lifted first.
    """
    layout, where = game._setup.layout, game._w
    made: list[tuple[list[int], int]] = []
    laid: dict[int, int | None] = {}
    for index in range(len(moves)):
        listed, target = moves[index]
        sources = {card: where[card] for card in listed if not layout.is_removed(where[card])}
        if sources and position >= BEFORE and layout.is_removed(where[target]):
            raise Fault(Failure.BESIDE_REMOVED)
        for cards, pile in shift(game, position, [(tuple(sources), target)], fits):
            spend(game, _TICKS_A_CARD * len(cards))
            start = len(made)
            for card in cards:
                spot = _arrive(game, card, sources[card], pile, facing)
                if layout.living.grids:
                    _lift(game, card)
                    laid[card] = places[index] if places else None
                if len(made) > start and made[-1][1] == spot:
                    made[-1][0].append(card)
                else:
                    made.append(([card], spot))
    if made and game._events is not None:
        game._events.append((events.CARDS, tuple(made)))
    for card, place in laid.items():
        _put(game, card, place)


def _lift(game: State, card: int) -> None:
    slots = game._setup.layout.slots
    slot = slots.place + card * slots.card_width
    if game._s[slot] is not None and game._events is not None:
        game._events.append((events.VACATED, game._s[slot]))
    game._s[slot] = None


def _put(game: State, card: int, place: int | None) -> None:
    put(game, card, place)
    if place is not None and game._events is not None:
        game._events.append((events.SPACE, card, place))


def _arrive(game: State, card: int, source: int, pile: int, facing: int) -> int:
    """Gives the card's spot."""
    layout = game._setup.layout
    is_elsewhere = layout.pile_names[source] != layout.pile_names[pile]
    if is_elsewhere and layout.forgets[source]:
        _come_back_new(game, card)
    if layout.living.first_owners:
        _claim(game, card)
    if not layout.living.facing:
        return pile
    if facing == AS_PILE and not is_elsewhere:
        facing = layout.facing(card, game._s)
    return lay(game, card, facing)


@routine(WRITES | FAILS, ticks=8)
def lay(game: State, card: int, facing: int) -> int:
    """A card that lies as its pile's do is always noted so. Gives its spot."""
    layout, pile = game._setup.layout, game._w[card]
    is_open = layout.sights[pile] == BY_ALL
    if facing == DOWN and layout.sights_down[pile] is None:
        if is_open:
            raise Fault(Failure.NO_FACE_DOWN, pile)
        facing = AS_PILE
    elif facing == UP and is_open:
        facing = AS_PILE
    game._s[layout.slots.facing + card * layout.slots.card_width] = facing
    return 3 * pile + facing


def _claim(game: State, card: int) -> None:
    """The card, and those that it holds, have their first owner now if they had none."""
    layout, waiting = game._setup.layout, [card]
    seat = owner(game, card)
    while waiting and seat is not None:
        one = waiting.pop()
        spend(game, _TICKS_A_CARD)
        slot = layout.slots.first_owner + one * layout.slots.card_width
        if game._s[slot] is None:
            game._s[slot] = seat
        for piles in layout.pile_columns:
            pile = piles[one]
            if pile is not None:
                waiting += game._P[pile]


@routine(_ALL, ticks=24)
def turn(game: State, cards: Sequence[int], facing: int) -> None:
    layout = game._setup.layout
    for card in cards:
        before = layout.facing(card, game._s)
        if not layout.is_removed(game._w[card]):
            spot = lay(game, card, facing)
            if spot % 3 != before:
                count_changes(game, 1)
                if game._events is not None:
                    game._events.append((events.CARDS, (([card], spot),)))


@routine(_ALL, ticks=24)
def remove(game: State, cards: Sequence[int]) -> None:
    layout, moves = game._setup.layout, []
    for card in cards:
        is_open = layout.sees_card(None, card, game._w, game._s)
        moves.append(((card,), layout.slots.removed if is_open else layout.slots.removed_unseen))
    move_living(game, BOTTOM, moves, True, AS_PILE, ())


@routine(_ALL, ticks=64)
def create(
    game: State, face: int, original: int | None, pile: int, facing: int, place: int | None
) -> int:
    """With an `original`, the new card has its fields."""
    layout, card = game._setup.layout, len(game._w)
    if card >= limits.CARDS_IN_GAME:
        raise Fault(Failure.TOO_MANY_CARDS)
    if not layout.takes[pile][layout.kind_numbers[face]]:
        raise Fault(Failure.WRONG_KIND, face, pile)
    spend(game, layout.slots.card_width + len(layout.pile_columns))
    game._s += layout.blanks[face]
    game._s[layout.slots.token + card * layout.slots.card_width] = True
    game._w.append(pile)
    game._P[pile].append(card)
    for _ in layout.pile_columns:
        game._P.append([])
    if original is not None:
        _set_fields(game, card, _fields_of(game, original))
        copy_grants(game, grants_on(game, original), card)
    spot = _arrive(game, card, layout.slots.outside, pile, facing)
    count_changes(game, 1)
    if game._events is not None:
        game._events.append((events.CREATE, card, face, spot))
    if layout.living.grids:
        _put(game, card, place)
    return card


def _fields_of(game: State, card: int) -> list[Any]:
    slots = game._setup.layout.slots
    start = slots.first_card + card * slots.card_width
    return game._s[start : start + slots.fields_width]


def _set_fields(game: State, card: int, values: list[Any]) -> None:
    slots = game._setup.layout.slots
    start = slots.first_card + card * slots.card_width
    spend(game, slots.fields_width // 8)
    game._s[start : start + slots.fields_width] = values[: slots.fields_width]


def _take_face(game: State, card: int, face: int, is_flip: bool) -> None:
    layout, old = game._setup.layout, face_of(game, card)
    if layout.kind_numbers[old] != layout.kind_numbers[face]:
        raise Fault(Failure.BECOMES_OTHER_KIND, old, face)
    game._s[layout.slots.face + card * layout.slots.card_width] = face
    count_changes(game, 1)
    if game._events is not None:
        game._events.append((events.TRANSFORM, card, face, is_flip))


@routine(_ALL, ticks=24)
def transform(game: State, cards: Sequence[int], face: int, original: int | None) -> None:
    layout = game._setup.layout
    values = layout.blanks[face] if original is None else _fields_of(game, original)
    grants = [] if original is None else grants_on(game, original)
    for card in cards:
        _take_face(game, card, face, False)
        _renew(game, card)
        _set_fields(game, card, values)
        copy_grants(game, grants, card)


@routine(_ALL, ticks=24)
def transform_keeping(game: State, cards: Sequence[int], face: int) -> None:
    for card in cards:
        _change_row(game, card, face, False)


def _change_row(game: State, card: int, face: int, is_flip: bool) -> None:
    """A field changes only where the two rows differ."""
    blanks = game._setup.layout.blanks
    values, old, new = _fields_of(game, card), blanks[face_of(game, card)], blanks[face]
    for index in range(len(values)):
        if old[index] != new[index]:
            values[index] = new[index]
    _take_face(game, card, face, is_flip)
    _set_fields(game, card, values)


@routine(_ALL, ticks=24)
def flip(game: State, cards: Sequence[int]) -> None:
    layout = game._setup.layout
    for card in cards:
        old = face_of(game, card)
        face = layout.other_sides[old]
        if face is None:
            raise Fault(Failure.ONE_SIDED, old)
        _change_row(game, card, face, True)


@routine(_ALL, ticks=24)
def reset(game: State, cards: Sequence[int]) -> None:
    for card in cards:
        _come_back_new(game, card)
        count_changes(game, 1)
        if game._events is not None:
            game._events.append((events.UNSEEN, card))


def _come_back_new(game: State, card: int) -> None:
    face = face_of(game, card)
    front = game._setup.layout.other_sides[face]
    if front is not None and front < face:
        _take_face(game, card, front, True)
    _renew(game, card)


def _renew(game: State, card: int) -> None:
    layout = game._setup.layout
    _set_fields(game, card, layout.blanks[face_of(game, card)])
    if layout.slots.altered != UNUSED:
        game._s[layout.slots.altered + card * layout.slots.card_width] = False
    spend(game, _TICKS_A_CARD + len(game._marks) + 4 * len(game._lasting))
    if game._marks:
        game._marks = frozenset([mark for mark in game._marks if mark[1] != card])
    if game._lasting:
        records = [_without(game, record, card) for record in game._lasting]
        game._lasting = tuple([record for record in records if record is not None])


def _without(game: State, record: Record, card: int) -> Record | None:
    """A lasting rule, once the card is new to it. None if it was on that card."""
    for at, depth, stride, _, on_reset in game._setup.mentions[record[0]]:
        held = record[at]
        if on_reset == KEEPS or held is None or stride != 1:
            continue
        if depth == 1:
            spend(game, len(held))
            held = tuple([one for one in held if one != card])
        elif held != card:
            continue
        elif on_reset == ENDS:
            return None
        elif on_reset == FORGETS:
            held = FORGOTTEN
        record = record[:at] + (held,) + record[at + 1 :]  # noqa: RUF005
    return record


def take_another_face(game: State, card: int, face: int) -> None:
    """For a resample: a new card, of any kind, that nobody has seen change."""
    slots = game._setup.layout.slots
    game._s[slots.face + card * slots.card_width] = face
    _renew(game, card)
