"""Routines that only the Python back end has. They serve traces, examples and a host's chance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, TRACES, WRITES
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.chance import place_at, roll
from rulec_interpreter.runtime.copies import condition_of
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.mentions import Found, note_mentions
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import Race

T = TypeVar("T")


@routine(FAILS, ticks=48)
def outcomes(game: Any, table: Any, items: Sequence[T]) -> tuple[Move, ...]:
    """Where outcomes tell copies apart, each is its own."""
    found: tuple[Move, ...] = table.outcomes(items, game._setup.layout.faces_in(game._s), items)
    return found


@routine(SPENDS_WORK | FAILS, ticks=48)
def next_cards(game: Any, table: Any, cards: Sequence[int]) -> tuple[Move, ...]:
    """The outcomes of a shuffle. There, copies are alike unless their state or a rule differs."""
    layout = game._setup.layout
    if not layout.has_copies:
        singles: tuple[Move, ...] = table.single_cards(cards, layout.face_of)
        return singles
    likenesses: Sequence[Any] = cards
    # The parts of an `at once` that have yet to begin may name any card.
    if table.tells_copies and not (isinstance(game._together, Race) and game._together.queued):
        places: Found = {card: [] for card in cards}
        note_mentions(game, places)
        likenesses = [(condition_of(game, card), frozenset(places[card])) for card in cards]
    found: tuple[Move, ...] = table.outcomes(cards, layout.faces_in(game._s), likenesses)
    return found


@routine(WRITES)
def leave_open(game: Any, pile: int, count: int) -> None:
    """So many cards at the top of the pile have no order yet."""
    game._open = game._open | {pile: count}


@routine()
def open_cards(game: Any, pile: int) -> tuple[int, ...]:
    return tuple(game._P[pile][: game._open.get(pile, 0)])


@routine()
def open_among(game: Any, pile: int, count: int) -> int:
    """How many of the top so many cards have no order yet."""
    found: int = max(0, min(count, game._open.get(pile, 0)))
    return found


@routine(WRITES | FAILS, ticks=40)
def forced_roll(game: Any, table: Any, items: Sequence[T]) -> T:
    if not game._forced:
        return roll(game, items)
    wanted, game._forced = game._forced[0], game._forced[1:]
    possible = outcomes(game, table, items)
    if wanted not in possible:
        wanted = wanted.replace("player ", "Player ")
    if wanted not in possible:
        raise Fault(Failure.IMPOSSIBLE_OUTCOME, possible, wanted)
    item: Any = possible[possible.index(wanted)]._keys[0]
    return cast(T, item)


@routine(WRITES, ticks=0)
def outcome(game: Any, family: int, items: Sequence[T], item: T) -> T:
    """A game that is played again with a twist keeps its events in a `Director`."""
    return (
        item if type(game._events) is list else cast(T, game._events.outcome(family, items, item))
    )


@routine(TRACES, ticks=0)
def note_set_again(game: Any, field: Any, card: int) -> None:
    if not game._setup.layout.sees_card(None, card, game._w, game._s):
        _note_once(game._events, (events.SET_AGAIN, field, card))


@routine(TRACES, ticks=0)
def note_secret_scoring(game: Any) -> None:
    _note_once(game._events, (events.SECRET_SCORING,))


@routine(TRACES, ticks=0)
def note_secret_setting(game: Any, field: int) -> None:
    name = list(game._setup.layout.slots.card_fields)[field]
    _note_once(game._events, (events.SECRET_SETTING, name))


def _note_once(recorded: list[tuple[Any, ...]], event: tuple[Any, ...]) -> None:
    """It is no change, so it must neither pile up, nor count as something that a rule did."""
    at = len(recorded)
    while at and recorded[at - 1][0] == events.RULE:
        at -= 1
    for earlier in range(at - 1, -1, -1):
        if recorded[earlier] == event:
            return
        if recorded[earlier][0] not in (
            events.SET_AGAIN,
            events.SECRET_SCORING,
            events.SECRET_SETTING,
        ):
            break
    recorded.insert(at, event)


@routine(WRITES, ticks=0)
def force_top(game: Any, pile: int) -> None:
    cards, name = game._P[pile], game._setup.words.openly(game._s)
    for placed in range(len(cards) if game._forced else 0):
        card = next((c for c in cards[placed:] if (name(c),) == game._forced[:1]), None)
        if card is None:
            return
        place_at(game, card, placed)
        game._forced = game._forced[1:]


@routine(ticks=0)
def places_of(game: Any, values: Any, types: Any) -> Any:
    """Where each card that a `tell` speaks of lies now."""
    words, where = game._setup.words, game._w
    cards = [c for pair in zip(values, types, strict=True) for c in words.cards_in(*pair)]
    piles = {pile: game._P[pile] for pile in map(where.__getitem__, cards)}
    if len(cards) < 8:
        return {card: (where[card], piles[where[card]].index(card)) for card in cards}
    positions = {card: index for pile in piles.values() for index, card in enumerate(pile)}
    return {card: (where[card], positions[card]) for card in cards}


@routine(FAILS, ticks=0)
def check_invariant(game: Any, number: int, arguments: Any) -> None:
    game._setup.check_invariant(game, number, arguments)


# What an example's tests can ask. Each has the name of its row among the built-in functions.


@routine()
def waiting(game: Any) -> tuple[int, ...]:
    return tuple(game.waiting)


@routine()
def winners(game: Any) -> tuple[int, ...]:
    return tuple(game.winners)


@routine()
def over(game: Any) -> bool:
    return bool(game.over)


@routine(FAILS)
def moves(game: Any, seat: int) -> tuple[str, ...]:
    if len(game.moves(seat)) > limits.LIST_LENGTH:
        raise Fault(Failure.LIST_TOO_LONG)
    return tuple(move.text for move in game.moves(seat))


@routine()
def points(game: Any, seat: int, rule: str) -> int:
    return sum(entry.points for entry in game.ledger if (entry.seat, entry.rule) == (seat, rule))


@routine()
def knows(game: Any, seat: int, card: int) -> bool:
    return bool(game._observer(seat).knows(card))


@routine(FAILS)
def named(game: Any, name: str) -> int:
    setup = game._setup
    if name in setup.named:
        return int(setup.named[name])
    layout = setup.layout
    cards = [
        card for card, face in enumerate(layout.faces_in(game._s)) if layout.names[face] == name
    ]
    if not cards:
        raise Fault(Failure.NO_SUCH_CARD, name)
    return min(cards, key=lambda card: layout.is_removed(game._w[card]))
