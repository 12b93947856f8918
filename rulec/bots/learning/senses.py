"""Turns a position and its moves into numbers. Each number has a *row* of a network's weights.

Nothing here decides what a seat may know but `sees_card`: `wiring.py` sorts the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define

from rulec_interpreter.layout.spaces import ORIGIN, ROW
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.piles import face_of
from rulec_interpreter.runtime.primitives import bisect_right
from rulec_interpreter.runtime.state import NONE, Record, State

# Ways to read a value: as it is, or as one of so many rows.
NUMBER, MEMBER, SEAT, CARD, TARGET, EFFECT, NAME, SET, SPACE = range(9)
# The first of a card's traits counts cards.
COUNT = 0
SIDE, FACES_A_SPACE = 8, 4
SMALL_AMOUNTS = 8
_WORK_A_FORMULA = 20_000
TICKS_A_WORK = 40
_LARGEST = 10**6


class Amount(NamedTuple):
    trait: int
    value: float


class Changing(NamedTuple):
    """A field that the first card has at `slot`."""

    slot: int
    trait: int


class Face(NamedTuple):
    """`members` pairs an enum with the card's member of it."""

    name: int
    printed: list[Amount]
    changing: list[Changing]
    members: list[tuple[int, int]]


class Formula(NamedTuple):
    """One of the ruleset's values. It takes a seat and one more thing, and may ignore either."""

    ask: Callable[..., tuple[int, ...]]
    seat: int
    other: int
    row: int


class Slot(NamedTuple):
    slot: int
    way: int
    row: int
    size: int


class Cards(NamedTuple):
    """A pile. The rows are the first of its traits, and so on, or `NONE`."""

    pile: int
    is_open: bool
    traits: int
    names: int
    held: int
    top: int
    bottom: int
    spaces: int


class Outlook(NamedTuple):
    slots: list[Slot]
    piles: list[Cards]
    formulas: list[Formula]


class Pick(NamedTuple):
    """An argument of a move. A card is found `at` its place among the picks, or by its key.

    Rows from `echoes` on repeat what the position has for the same member or the same name.
    """

    way: int
    at: int
    key: int
    is_named: bool
    row: int
    size: int
    traits: int
    held: int
    names: int
    places: int
    echoes: int
    enum: int
    formulas: list[list[Formula]]
    first_keys: list[int]
    faces: list[int]


class Family(NamedTuple):
    """`on_offer` is a row of the position. `finders` give the picks, by the paused frame."""

    on_offer: int
    row: int
    picks: list[Pick]
    finders: dict[int, Callable[..., tuple[Any, ...]]]


class Senses(NamedTuple):
    """The first `position_rows` tell of the position. Outlooks go by seat.

    `runs` has, for each enum, the rows where a run of its members begins, and `first_echoes` where
    their echoes do. `named` likewise has the runs of card names, whose echoes come first.
    """

    position_rows: int
    rows: int
    seats: int
    shapes: int
    effect_stride: int
    faces: list[Face]
    seen: list[Outlook]
    unseen: list[Outlook]
    families: list[Family]
    runs: list[list[int]]
    first_echoes: list[int]
    named: list[int]
    standing: Callable[..., tuple[int, ...]] | None


@define
class Inputs:
    rows: list[int]
    values: list[float]


@define
class Eye:
    """Room to work in. `places` has each row's place among the inputs, plus 1, or else 0.

    `work` stands in for time, which would differ between machines: about 30 million a second.
    """

    places: list[int]
    copies: list[int]
    work: int


def new_eye(senses: Senses) -> Eye:
    return Eye([0] * senses.position_rows, [0] * len(senses.faces), 0)


def blink(eye: Eye, inputs: Inputs) -> None:
    """Makes the eye ready for another position."""
    places = eye.places
    for row in inputs.rows:
        places[row] = 0


def wipe(eye: Eye) -> None:
    """Likewise, after a failure in the middle of a look."""
    for row in range(len(eye.places)):
        eye.places[row] = 0


def _put(inputs: Inputs, row: int, value: float) -> None:
    inputs.rows.append(row)
    inputs.values.append(value)


def _add(eye: Eye, inputs: Inputs, row: int, value: float) -> None:
    place = eye.places[row]
    if place:
        inputs.values[place - 1] += value
    else:
        _put(inputs, row, value)
        eye.places[row] = len(inputs.rows)


def tamed(number: int) -> float:
    return float(max(-_LARGEST, min(number, _LARGEST)))


def answer(game: State, eye: Eye, ask: Callable[..., tuple[int, ...]], seat: int, of: int) -> int:
    """A value that fails here, or takes long, counts as 0."""
    work, game._work = game._work, _WORK_A_FORMULA
    try:
        found = ask(game, seat, of)[0]
    except Fault:
        found, game._work = 0, 0
    eye.work += (_WORK_A_FORMULA - game._work) // TICKS_A_WORK
    game._work = work
    return found


def look(game: State, seat: int, legal: Sequence[Move], senses: Senses, eye: Eye) -> Inputs:
    """What the seat is declared to see."""
    inputs = Inputs([], [])
    _add(eye, inputs, senses.seats + seat, 1.0)
    for move in legal:
        _add(eye, inputs, senses.families[move._family].on_offer, 1.0)
    _survey(game, seat, senses, eye, inputs, True)
    return inputs


def look_at_all(
    game: State, seat: int, frame: Record, senses: Senses, eye: Eye, seen: Inputs
) -> Inputs:
    """With what the seat does not see. This is only for games that a bot has made up."""
    inputs = Inputs(seen.rows[:], seen.values[:])
    _add(eye, inputs, senses.shapes + frame[0], 1.0)
    _survey(game, seat, senses, eye, inputs, False)
    return inputs


def _survey(
    game: State, seat: int, senses: Senses, eye: Eye, inputs: Inputs, in_sight: bool
) -> None:
    outlook = senses.seen[seat] if in_sight else senses.unseen[seat]
    layout, state = game._setup.layout, game._s
    for slot, way, row, size in outlook.slots:
        value = state[slot]
        if value is None:
            continue
        if way == NUMBER:
            if value:
                _add(eye, inputs, row, tamed(value))
        elif way != CARD:
            _add(eye, inputs, row + (value - seat * (way == SEAT)) % size, 1.0)
        elif not in_sight or layout.sees_card(seat, value, game._w, state):
            _add_cards(game, [value], row, NONE, senses, eye, inputs)
    for pile in outlook.piles:
        if game._P[pile.pile]:
            _survey_pile(game, seat, pile, senses, eye, inputs, in_sight)
    for ask, holder, other, row in outlook.formulas:
        found = answer(game, eye, ask, holder, other)
        if found:
            _add(eye, inputs, row, tamed(found))


def _those(game: State, seat: int, cards: list[int], in_sight: bool) -> list[int]:
    layout = game._setup.layout
    return [card for card in cards if layout.sees_card(seat, card, game._w, game._s) == in_sight]


def _survey_pile(
    game: State, seat: int, pile: Cards, senses: Senses, eye: Eye, inputs: Inputs, in_sight: bool
) -> None:
    layout, cards = game._setup.layout, game._P[pile.pile]
    if in_sight:
        _add(eye, inputs, pile.traits + COUNT, float(len(cards)))
    if pile.is_open != in_sight and not layout.living.facing:
        return
    if layout.living.facing:
        cards = _those(game, seat, cards, in_sight)
    if not cards:
        return
    _add_cards(game, cards, pile.traits, pile.names, senses, eye, inputs)
    if pile.top != NONE and in_sight:
        _add_cards(game, cards[:1], pile.top, NONE, senses, eye, inputs)
        _add_cards(game, [cards[-1]], pile.bottom, NONE, senses, eye, inputs)
    if pile.spaces != NONE:
        for card in cards:
            space = _cell(game._s[layout.slots.place + card * layout.slots.card_width])
            look = senses.faces[face_of(game, card)].name % FACES_A_SPACE
            _add(eye, inputs, pile.spaces + space * FACES_A_SPACE + look, 1.0)
    if pile.held != NONE:
        held = _those(game, seat, _lying_on(game, cards), in_sight)
        if held:
            _add(eye, inputs, pile.held + COUNT, float(len(held)))
            _add_cards(game, held, pile.held, NONE, senses, eye, inputs)


def _cell(space: int) -> int:
    return (space - ORIGIN) % ROW % SIDE + (space - ORIGIN) // ROW % SIDE * SIDE


def _lying_on(game: State, hosts: list[int]) -> list[int]:
    found: list[int] = []
    for piles in game._setup.layout.pile_columns:
        for host in hosts:
            pile = piles[host]
            if pile is not None:
                found += game._P[pile]
    return found


def _add_cards(
    game: State, cards: list[int], row: int, names: int, senses: Senses, eye: Eye, inputs: Inputs
) -> None:
    faces, copies, width = senses.faces, eye.copies, game._setup.layout.slots.card_width
    present: list[int] = []
    for card in cards:
        number = face_of(game, card)
        if not copies[number]:
            present.append(number)
        copies[number] += 1
        if width:
            for slot, trait in faces[number].changing:
                value = game._s[slot + card * width]
                if value:
                    _add(eye, inputs, row + trait, tamed(value))
    for number in present:
        count, face = float(copies[number]), faces[number]
        copies[number] = 0
        if names != NONE:
            _add(eye, inputs, names + face.name, count)
        for trait, amount in face.printed:
            _add(eye, inputs, row + trait, amount * count)
    eye.work += len(cards) // 4


def look_at_move(
    game: State, seat: int, frame: Record, move: Move, senses: Senses, eye: Eye, seen: Inputs
) -> Inputs:
    """The eye must still hold the position, and only what is `seen` of it."""
    family = senses.families[move._family]
    inputs = Inputs([family.row], [1.0])
    picked: tuple[Any, ...] = ()
    if family.finders:
        work, game._work = game._work, WORK_PER_MOVE
        picked = family.finders[frame[0]](game, frame, seat, move)
        eye.work += (WORK_PER_MOVE - game._work) // TICKS_A_WORK
        game._work = work
    for pick in family.picks:
        way = pick.way
        value = picked[pick.at] if pick.at != NONE else move._keys[pick.key]
        if value is None:
            continue
        if way == SET:
            _note_set(value, pick, senses, eye, seen, inputs)
        elif way == NUMBER:
            _put(inputs, pick.row, tamed(value))
            _put(inputs, pick.row + 1 + max(0, min(value, SMALL_AMOUNTS - 1)), 1.0)
        elif way == NAME:
            _note_set((value,), pick, senses, eye, seen, inputs)
        elif way == SPACE:
            _put(inputs, pick.row + _cell(value), 1.0)
        elif way == MEMBER:
            _put(inputs, pick.row + value % pick.size, 1.0)
            if pick.enum != NONE:
                _echo_member(pick.enum, value, pick, senses, eye, seen, inputs)
        elif way == SEAT or value < 0:
            _put(
                inputs, pick.row + ((value if way == SEAT else -1 - value) - seat) % pick.size, 1.0
            )
        else:
            if way == EFFECT:
                _put(inputs, pick.row + value % senses.effect_stride % pick.size, 1.0)
                value //= senses.effect_stride
            _note_card(game, seat, value, pick, senses, eye, seen, inputs)
    return inputs


def _note_set(
    keys: tuple[int, ...], pick: Pick, senses: Senses, eye: Eye, seen: Inputs, inputs: Inputs
) -> None:
    _put(inputs, pick.traits + COUNT, float(len(keys)))
    for key in keys:
        face = pick.faces[bisect_right(pick.first_keys, key) - 1]
        if face != NONE:
            _note_face(senses.faces[face], pick, senses, eye, seen, inputs)


def _note_card(
    game: State,
    seat: int,
    card: int,
    pick: Pick,
    senses: Senses,
    eye: Eye,
    seen: Inputs,
    inputs: Inputs,
) -> None:
    layout, number = game._setup.layout, face_of(game, card)
    face, is_seen = senses.faces[number], layout.sees_card(seat, card, game._w, game._s)
    if is_seen or pick.is_named:
        _note_face(face, pick, senses, eye, seen, inputs)
    if not is_seen:
        return
    pile = game._w[card]
    is_own = layout.owner(pile, game._w) == seat
    _put(inputs, pick.places + 2 * layout.pile_names[pile] + is_own, 1.0)
    for slot, trait in face.changing:
        value = game._s[slot + card * layout.slots.card_width]
        if value:
            _put(inputs, pick.traits + trait, tamed(value))
    for ask, _, _, row in pick.formulas[layout.kind_numbers[number]]:
        found = answer(game, eye, ask, seat, card)
        if found:
            _put(inputs, row, tamed(found))
    if layout.pile_columns:
        for held in _those(game, seat, _lying_on(game, [card]), True):
            _put(inputs, pick.held + COUNT, 1.0)
            for trait, amount in senses.faces[face_of(game, held)].printed:
                _put(inputs, pick.held + trait, amount)


def _note_face(
    face: Face, pick: Pick, senses: Senses, eye: Eye, seen: Inputs, inputs: Inputs
) -> None:
    _put(inputs, pick.names + face.name, 1.0)
    for trait, amount in face.printed:
        _put(inputs, pick.traits + trait, amount)
    _echo(senses.named, face.name, pick.echoes, eye, seen, inputs)
    for enum, member in face.members:
        _echo_member(enum, member, pick, senses, eye, seen, inputs)


def _echo_member(
    enum: int, member: int, pick: Pick, senses: Senses, eye: Eye, seen: Inputs, inputs: Inputs
) -> None:
    _echo(senses.runs[enum], member, pick.echoes + senses.first_echoes[enum], eye, seen, inputs)


def _echo(runs: list[int], member: int, row: int, eye: Eye, seen: Inputs, inputs: Inputs) -> None:
    """Such as how many cards of this one's suit are in the hand, and whether it is trumps."""
    places = eye.places
    for index in range(len(runs)):
        place = places[runs[index] + member]
        if place:
            _put(inputs, row + index, seen.values[place - 1])
