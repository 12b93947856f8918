"""Chance: a hash of the seed and a counter, or the host's own choice of outcome."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import shake_128
from itertools import accumulate
from struct import unpack
from typing import TYPE_CHECKING, Any

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.slots import DRAWS
from rulec_interpreter.state import State

if TYPE_CHECKING:
    from rulec_interpreter.moves import Move

# A playout's luck is a random number below this prime, the largest that Python keeps in one word.
LUCK_MODULUS = 2**30 - 35


def numbers(key: bytes, counter: int, count: int) -> tuple[int, ...]:
    """64-bit numbers. Saves depend on them, so this must never change."""
    return unpack(f"<{count}Q", shake_128(b"%b/%d" % (key, counter)).digest(8 * count))


def _draw(game: State, count: int) -> tuple[int, ...]:
    game._s[DRAWS] += 1
    return numbers(game._key, game._s[DRAWS], count)


def shuffle(game: State, pile: int) -> None:
    cards = game._P[pile]
    if len(cards) > 1:
        cards.sort(key=dict(zip(cards, _draw(game, len(cards)), strict=True)).__getitem__)
    if game._forced:
        _force_top(game, cards)
    if game._events is not None:
        game._events.append((events.SHUFFLE, pile))


def _force_top(game: State, cards: list[int]) -> None:
    names = game._setup.layout.names
    for placed in range(len(cards)):
        card = next((c for c in cards[placed:] if (names[c],) == game._forced[:1]), None)
        if card is None:
            return
        place_at(game, card, placed)
        game._forced = game._forced[1:]


def note_shuffle(game: State, pile: int) -> None:
    if game._events is not None:
        game._events.append((events.SHUFFLE, pile))


def place_at(game: State, card: int, position: int) -> None:
    cards = game._P[game._w[card]]
    cards.remove(card)
    cards.insert(position, card)


def _require(items: Sequence[Any]) -> None:
    if not items:
        raise Fault("empty-list", "Chance has nothing to choose from.")


def pick(game: State, family: int, items: Sequence[Any]) -> Any:
    _require(items)
    if not game._forced:
        return items[_draw(game, 1)[0] % len(items)]
    wanted, game._forced = game._forced[0], game._forced[1:]
    possible = outcomes(game, family, items)
    if wanted not in possible:
        wanted = wanted.replace("player ", "Player ")
    if wanted not in possible:
        raise Fault("impossible-outcome", f"Chance can give {', '.join(possible)}, not {wanted}.")
    return possible[possible.index(wanted)]._keys[0]


def outcomes(game: State, family: int, items: Sequence[Any]) -> tuple[Move, ...]:
    """An outcome's key is the first item that it stands for."""
    _require(items)
    setup = game._setup
    table = setup.moves.tables[family]
    item_type = table.family.parameters[0].binder.local.type
    keys = items
    if isinstance(item_type, m.CardType):
        keys = [setup.layout.face_of[card] for card in items]
    elif item_type == m.EFFECT:
        stride = setup.lowered.hooks.most_effects
        keys = [(setup.layout.face_of[effect // stride], effect % stride) for effect in items]
    found: dict[Any, Move] = {}
    for key, item in zip(keys, items, strict=True):
        if key in found:
            found[key].weight += 1
        else:
            found[key] = table.make((key,))
            found[key]._keys = (item,)
    return tuple(sorted(found.values(), key=lambda outcome: outcome.id))


def weighted(possible: tuple[Move, ...], luck: int) -> Move:
    totals = list(accumulate(outcome.weight for outcome in possible))
    return possible[bisect_right(totals, luck % totals[-1])]


def note_outcome(game: State, family: int, item: Any) -> None:
    if game._events is not None:
        parameter = game._setup.lowered.families[family].parameters[0]
        game._events.append((events.CHANCE, parameter.binder.local.type, item))
