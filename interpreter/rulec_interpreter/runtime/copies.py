"""Copies of a card: which make one move, and how a move names each.

A *key* is a pick's number among all that its parameter could ever offer. Copies that lie in one
pile and have the same fields share a *plain key*. If the rules can still tell some of them apart,
those get keys of their own, after all the plain ones, so that no move changes its text.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

from attrs import define

from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.living import face_named
from rulec_interpreter.runtime.mentions import Found, note_mentions
from rulec_interpreter.runtime.piles import face_of
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

T = TypeVar("T")
# A key, what it picks, and the plain key.
Keyed: TypeAlias = tuple[int, int, int]
# In a pile whose order is read: where a picked card lay is of no account, or only the gap that it
# leaves is, so that copies side by side are alike, or every place is.
NO_PLACE, GAPS, EVERY_PLACE = range(3)
_HIDDEN = -1


@define(eq=False)
class CardKeys:
    """The keys of one parameter whose cards may need a place.

    A name has the key `named[face]`. After it come those of the name with each place, and in each
    place `copies[face]` of them. Hidden cards come last, by place and position. A player, among
    cards, is a negative number and its own key.
    """

    always_seen: bool
    named: list[int]
    copies: list[int]
    can_change: list[bool]
    # By pile: its place if it is the chooser's own, and if not.
    own_places: list[int]
    places: list[int]
    first_hidden: int
    positions: int
    # Whether anything but their fields may tell copies apart.
    may_differ: bool
    place_matters: int
    # By pile: whether the rules read its order, and whether its cards' rules run in that order.
    is_ordered: list[bool]
    is_in_play: list[bool]
    # By face: whether it has a rule for which that order matters.
    takes_turns: list[bool]


def condition_of(game: State, card: int) -> tuple[Any, ...]:
    """Equal for two copies that hold no cards, and whose fields are the same and not hidden."""
    layout = game._setup.layout
    if layout.has_secrets[face_of(game, card)]:
        return (_HIDDEN, card, _HIDDEN, _HIDDEN)
    for piles in layout.pile_columns:
        pile = piles[card]
        if pile is not None and game._P[pile]:
            return (_HIDDEN, card, _HIDDEN, _HIDDEN)
    start = layout.slots.first_card + card * layout.slots.card_width
    return (0, tuple(game._s[start : start + layout.slots.condition_width]))


@routine(SPENDS_WORK | FAILS, ticks=24)
def one_of_each(
    game: State, keys: CardKeys, seat: int, cards: Sequence[int], earlier: Sequence[int]
) -> list[Keyed]:
    """Each key on offer, with the first card that it stands for.

    `earlier` are the cards that the same move has picked already.
    """
    return _keyed(game, keys, seat, cards, earlier, None)


def _keyed(
    game: State,
    keys: CardKeys,
    seat: int,
    cards: Sequence[int],
    earlier: Sequence[int],
    leaders: dict[int, int] | None,
) -> list[Keyed]:
    """`leaders` gets each other card, with the first that is like it."""
    layout, named = game._setup.layout, keys.named
    if keys.always_seen and len(cards) == 1:
        key = named[face_of(game, cards[0])]
        return [(key, cards[0], key)]
    faces = layout.faces_in(game._s)
    if keys.always_seen:
        by_name = {named[faces[card]]: card for card in cards}
        if len(by_name) == len(cards):
            return [(key, card, key) for key, card in by_name.items()]
    where, piles, is_seen, can_change = game._w, len(game._P), keys.always_seen, keys.can_change
    groups: list[tuple[int, list[int]]] = []
    alike: dict[int, list[int]] = {}
    conditions: dict[tuple[Any, ...], int] = {}
    clashes: dict[int, bool] = {}
    for card in cards:
        if not (is_seen or layout.sees_card(seat, card, where, game._s)):
            if _HIDDEN - card not in alike:
                alike[_HIDDEN - card] = copies = [card]
                groups.append((_HIDDEN, copies))
            continue
        face = faces[card]
        likeness = face * piles + where[card]
        if can_change[face]:
            condition = conditions.setdefault(condition_of(game, card), len(conditions))
            likeness += condition * len(named) * piles
        if likeness in alike:
            alike[likeness].append(card)
        else:
            key = named[face]
            alike[likeness] = copies = [card]
            groups.append((key, copies))
            clashes[key] = key in clashes
    found: dict[int, Keyed] = {}
    free: dict[int, int] = {}
    positions: dict[int, int] = {}
    shared = []
    for key, copies in groups:
        card = copies[0]
        if key == _HIDDEN:
            pile = game._w[card]
            if card not in positions:
                for position in range(len(game._P[pile])):
                    positions[game._P[pile][position]] = position
            first = keys.first_hidden + _place(game, keys, seat, card) * keys.positions
            key = _free_key(found, free, first + positions[card], first + keys.positions)
        elif clashes[key]:
            key = _key_of_copy(game, keys, seat, card, faces[card], found, free, 0)
        if key != _HIDDEN:
            found[key] = (key, card, key)
            if len(copies) > 1 and keys.may_differ:
                shared.append((key, copies))
            elif leaders is not None:
                for other in copies:
                    leaders[other] = card
    for plain, card in _told_apart(game, keys, shared, earlier, leaders) if shared else ():
        key = _key_of_copy(game, keys, seat, card, faces[card], found, free, 1)
        if key != _HIDDEN:
            found[key] = (key, card, plain)
    return list(found.values())


def _place(game: State, keys: CardKeys, seat: int, card: int) -> int:
    pile = game._w[card]
    return keys.own_places[pile] if game._setup.layout.seats[pile] == seat else keys.places[pile]


def _free_key(found: dict[int, Keyed], free: dict[int, int], first: int, end: int) -> int:
    """`free` has where the last search from each key stopped."""
    key = free.get(first, first)
    while key in found:
        key += 1
    free[first] = key
    return key if key < end else _HIDDEN


def _key_of_copy(
    game: State,
    keys: CardKeys,
    seat: int,
    card: int,
    face: int,
    found: dict[int, Keyed],
    free: dict[int, int],
    lowest: int,
) -> int:
    first = keys.named[face] + 1 + _place(game, keys, seat, card) * keys.copies[face]
    return _free_key(found, free, first + lowest, first + keys.copies[face])


def _told_apart(
    game: State,
    keys: CardKeys,
    shared: list[tuple[int, list[int]]],
    earlier: Sequence[int],
    leaders: dict[int, int] | None,
) -> list[tuple[int, int]]:
    """Each copy that is like none before it, with its plain key."""
    places: Found = {card: [] for _, copies in shared for card in copies}
    note_mentions(game, places)
    for index in range(len(earlier)):
        if earlier[index] in places:
            places[earlier[index]].append((-1, index))
    faces, others = game._setup.layout.faces_in(game._s), []
    for plain, copies in shared:
        pile, face = game._w[copies[0]], faces[copies[0]]
        if keys.is_in_play[pile] and keys.takes_turns[face]:
            # Copies differ if another card's rules run between theirs.
            spend(game, len(game._P[pile]))
            before = 0
            for card in game._P[pile]:
                if faces[card] != face:
                    before += keys.takes_turns[faces[card]]
                elif card in places:
                    places[card].append((-2, before))
        likenesses: dict[int, Any] = {card: tuple(sorted(set(places[card]))) for card in copies}
        if keys.is_ordered[pile] and keys.place_matters:
            spend(game, len(game._P[pile]))
            _number_runs(game._P[pile], likenesses, keys.place_matters == EVERY_PLACE)
        seen: dict[Any, int] = {}
        for card in copies:
            if seen and likenesses[card] not in seen:
                others.append((plain, card))
            seen[likenesses[card]] = seen.get(likenesses[card], card)
            if leaders is not None:
                leaders[card] = seen[likenesses[card]]
    return others


def _number_runs(pile: list[int], likenesses: dict[int, Any], is_each_alone: bool) -> None:
    """Leaves alike only those that lie side by side."""
    run, previous = 0, None
    for card in pile:
        own = likenesses.get(card)
        run += is_each_alone or own != previous
        previous = own
        if own is not None:
            likenesses[card] = run


@routine(SPENDS_WORK | FAILS, ticks=24)
def one_of_each_target(
    game: State, keys: CardKeys, seat: int, targets: Sequence[int], earlier: Sequence[int]
) -> list[Keyed]:
    cards = [target for target in targets if target >= 0]
    players = dict.fromkeys([target for target in targets if target < 0])
    return one_of_each(game, keys, seat, cards, earlier) + [(one, one, one) for one in players]


@routine(SPENDS_WORK | FAILS, ticks=48)
def one_of_each_effect(
    game: State,
    keys: CardKeys,
    seat: int,
    effects: Sequence[int],
    earlier: Sequence[int],
    stride: int,
) -> list[Keyed]:
    """An effect is its card times `stride`, plus its number. So is its key, from the card's key."""
    numbers: dict[int, list[int]] = {}
    for effect in effects:
        numbers.setdefault(effect // stride, []).append(effect % stride)
    found: dict[int, Keyed] = {}
    taken: dict[int, bool] = {}
    for key, card, plain in one_of_each(game, keys, seat, list(numbers), earlier):
        own_numbers = numbers[card]
        for number in own_numbers if len(own_numbers) == 1 else list(dict.fromkeys(own_numbers)):
            # The plain key goes to the first copy that has this effect on offer.
            own = (key if plain * stride + number in taken else plain) * stride + number
            taken[plain * stride + number] = True
            found[own] = (own, card * stride + number, plain * stride + number)
    return list(found.values())


@routine(SPENDS_WORK | FAILS, ticks=24)
def one_of_each_set(
    game: State, keys: CardKeys, seat: int, sets: Sequence[tuple[int, ...]], earlier: Sequence[int]
) -> list[tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]]:
    """A set's key is its cards' keys, in order. Copies that are alike have the same key."""
    every = [card for cards in sets for card in cards]
    spend(game, 2 * len(every))
    leaders: dict[int, int] = {}
    keyed = _keyed(game, keys, seat, list(dict.fromkeys(every)), earlier, leaders)
    key_of = {card: key for key, card, _ in keyed}
    for card, leader in leaders.items():
        key_of[card] = key_of[leader]
    found: dict[tuple[int, ...], Any] = {}
    for listed in sets:
        cards = tuple(dict.fromkeys(listed))
        key = tuple([key_of[card] for card in cards])
        in_any_order = tuple(sorted(key))
        if in_any_order not in found:
            found[in_any_order] = (key, cards, key)
    return list(found.values())


@routine(FAILS, ticks=24)
def one_of_each_name(game: State, names: Sequence[str]) -> list[tuple[int, str, int]]:
    return [(face_named(game, one), one, face_named(game, one)) for one in dict.fromkeys(names)]


@routine(SPENDS_WORK | FAILS, ticks=24)
def card_with_key(
    game: State, keys: CardKeys, seat: int, cards: Sequence[int], earlier: Sequence[int], key: int
) -> int:
    if keys.always_seen:
        named, faces = keys.named, game._setup.layout.faces_in(game._s)
        for card in cards:
            if named[faces[card]] == key:
                return card
    keyed = one_of_each(game, keys, seat, cards, earlier)
    return [card for own, card, _ in keyed if own == key][0]  # noqa: RUF015


@routine(ticks=24)
def with_plain_keys(legal: Sequence[T]) -> list[T]:
    """Each candidate starts with its key and ends with its plain key, which the first takes."""
    found: dict[Any, Any] = {}
    candidates: Sequence[Any] = legal
    for candidate in candidates:
        key = candidate[0] if candidate[-1] in found else candidate[-1]
        if key not in found:
            found[key] = (key,) + candidate[1:]  # noqa: RUF005
    return list(found.values())


@routine(ticks=48)
def with_barred(legal: Sequence[T], everything: Sequence[T]) -> list[T]:
    """`with_plain_keys`, and then the rest. One whose key was taken gets the taker's own."""
    allowed: Sequence[Any] = legal
    candidates: Sequence[Any] = everything
    found: list[Any] = with_plain_keys(allowed)
    given_up = {}
    for candidate in reversed(allowed):
        given_up[candidate[-1]] = candidate[0]
    own = {candidate[0] for candidate in allowed}
    for candidate in candidates:
        if candidate[0] not in own:
            found.append((given_up.get(candidate[0], candidate[0]),) + candidate[1:])  # noqa: RUF005
    return found


@routine(ticks=24)
def spare_copy(game: State, card: int, pile: int) -> int:
    """If the card has left the pile, an identical copy that is still there; or else the card."""
    return _spare(game, card, pile, ())


@routine(SPENDS_WORK | FAILS, ticks=24)
def spare_copies(game: State, cards: Sequence[int], pile: int) -> list[int]:
    found = list(cards)
    spend(game, len(found) * (len(found) + len(game._P[pile])))
    for index in range(len(found)):
        found[index] = _spare(game, found[index], pile, found)
    return found


def _spare(game: State, card: int, pile: int, taken: Sequence[int]) -> int:
    if game._w[card] != pile:
        face, condition = face_of(game, card), condition_of(game, card)
        for other in [one for one in game._P[pile] if one not in taken]:
            if face_of(game, other) == face and condition_of(game, other) == condition:
                return other
    return card
