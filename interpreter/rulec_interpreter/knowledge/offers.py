"""Every move that a choice holds, legal or barred, with where its cards lie in the seat's view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from attrs import frozen

from rulec_dsl import model as m
from rulec_interpreter.errors import Reason
from rulec_interpreter.knowledge.grid_picks import grids_of
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.refusals import Refusals
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.moves.tables import is_set
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.amounts import ManyMoves
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.simultaneous import paused_frame

Place: TypeAlias = tuple[str | int, ...]


@frozen
class Offer:
    """A move, and what forbids it. `words` and `places` have an item for each of `move.args`.

    A place is the keys that lead from the seat's view to a card: `("players", 0, "hand", 2)`.
    For a pile it leads to the pile. It is None for anything else, and for a card whose place the
    view does not show. For a set of cards, `sets` has each card's place, in the order of its names.
    For a space, `grids` has the place of its grid, or of each that the rules leave possible.
    """

    move: Move
    reasons: tuple[Reason, ...]
    words: tuple[str, ...]
    places: tuple[Place | None, ...]
    sets: tuple[tuple[Place | None, ...], ...] = ()
    grids: tuple[tuple[Place, ...], ...] = ()


def list_offers(game: Running, observer: Observer, legal: Sequence[Move]) -> list[Offer]:
    seat, setup = observer.seat, game._setup
    assert seat is not None
    refusals = Refusals(game, paused_frame(game, seat), seat, legal)
    allowed, found = legal if isinstance(legal, ManyMoves) else set(legal), []
    for move, values in refusals.candidates.items():
        reasons = () if move in allowed else tuple(refusals.of(move))
        if move not in allowed and not reasons:
            continue
        table = setup.components.moves.tables[move._family]
        words = tuple(codec.text(key) for codec, key in zip(table.codecs, move._keys, strict=True))
        places, sets = [], []
        picks = values[len(values) - len(words) :]
        for parameter, value, name in zip(table.family.parameters, picks, move.args, strict=True):
            type_ = parameter.binder.local.type
            sets.append(_places(game, observer, value, name) if is_set(parameter) else ())
            if isinstance(type_, m.PileType | m.ListType):
                places.append(None if is_set(parameter) else _pile(game, observer, value))
                continue
            card = next(setup.words.cards_in(value, type_), None)
            places.append(None if card is None else _place(game, observer, card, name))
        grids = _grids(game, table.family, seat, values) if setup.layout.living.grids else ()
        found.append(
            Offer(move, reasons, words, tuple(places), tuple(sets) if any(sets) else (), grids)
        )
    return found


def _grids(
    game: Running, family: plan.Family, seat: int, values: Sequence[Any]
) -> tuple[tuple[Place, ...], ...]:
    picked = [parameter.binder.local for parameter in family.parameters]
    if not any(local.type == m.SPACE for local in picked):
        return ()
    named = [*(family.action.given if family.action else ()), *picked]
    pairs = zip(reversed(named), reversed(values), strict=False)
    seats = {local: value for local, value in pairs if local.type == m.PLAYER}
    choosers = [family.action and family.action.me, *(one.chooser for one in family.parameters)]
    seats |= {local: seat for local in choosers if local}
    model, players = game._setup.model, game._setup.layout.players
    return tuple(
        grids_of(model, family, index, seats, players) if local.type == m.SPACE else ()
        for index, local in enumerate(picked)
    )


def _places(
    game: Running, observer: Observer, cards: Sequence[int], names: Sequence[str]
) -> tuple[Place | None, ...]:
    return tuple(_place(game, observer, *one) for one in zip(cards, names, strict=True))


def _place(game: Running, observer: Observer, card: int, name: str | None) -> Place | None:
    """`name` is what the seat may call the card. Any other means that it is picked blind."""
    layout, number = game._setup.layout, game._w[card]
    cards = game._P[number]
    position = cards.index(card)
    is_named = name == game._setup.words.openly(game._s)(card)
    if layout.is_removed(number):
        return None
    if observer.is_closed_hand(number):
        # The view sorts the known cards of such a hand, and hides their true order.
        known = sorted(filter(None, map(observer.name, cards)))
        if name in known:
            position = known.index(name)
        elif known or is_named:
            return None
    elif is_named and not observer.knows(card):
        return None
    pile = _pile(game, observer, number)
    return pile and (*pile, position)


def _pile(game: Running, observer: Observer, number: int) -> Place | None:
    pile, holding = game._setup.layout.piles[number], game._setup.layout.hosts[number]
    if holding is None:
        holder: Place = ("table",) if pile.seat is None else ("players", pile.seat)
        return (*holder, pile.field.name, *filter(None, [pile.member]))
    host_name = observer.name(holding)
    host = _place(game, observer, holding, host_name) if host_name else None
    return host and (*host, "fields", pile.field.name)
