"""Where a game names cards outside its piles. Copies that it names differently are not alike."""

from __future__ import annotations

from typing import Any, TypeAlias

from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.state import Mention, Race, Record, State

# For each card that is asked about, the places that name it. Equal places mean nothing else.
Found: TypeAlias = dict[int, list[tuple[int, ...]]]
_MARK, _LASTING, _FIELD, _FRAME = range(4)
_TICKS_A_PLACE = 2


def note_mentions(game: State, found: Found) -> None:
    machine = game._setup
    spend(game, _TICKS_A_PLACE * (len(game._marks) + len(game._lasting) + len(machine.pointers)))
    for site, card, seat in game._marks:
        if card is not None and card in found:
            found[card].append((_MARK, site, -1 if seat is None else seat))
    for number in range(len(game._lasting)):
        _note_record(game, game._lasting[number], (_LASTING, number), found)
    for mention in machine.pointers:
        _note(game, game._s[mention.at], mention, mention.depth, (_FIELD, mention.at), found)
    width = machine.layout.slots.card_width
    for mention in machine.card_pointers:
        spend(game, len(game._w))
        for slot in range(mention.at, len(game._s), width):
            if game._s[slot] is not None:
                _note(game, game._s[slot], mention, mention.depth, (_FIELD, slot), found)
    together, number = game._together, 0
    for frame in list(together.frames.values()) if isinstance(together, Race) else [game._frame]:
        while frame is not None:
            number += 1
            if machine.mentions[frame[0]]:
                _note_record(game, frame, (_FRAME, number), found)
            frame = frame[1]
    spend(game, number)


def _note_record(game: State, record: Record, place: tuple[int, ...], found: Found) -> None:
    for mention in game._setup.mentions[record[0]]:
        _note(game, record[mention.at], mention, mention.depth, place + (mention.at,), found)  # noqa: RUF005


def _note(
    game: State, held: Any, mention: Mention, depth: int, place: tuple[int, ...], found: Found
) -> None:
    if held is None:
        return
    if depth:
        spend(game, _TICKS_A_PLACE * len(held))
        for index in range(len(held)):
            inner = place + (index,) if mention.is_ordered or depth > 1 else place  # noqa: RUF005
            _note(game, held[index], mention, depth - 1, inner, found)
    elif not mention.stride:
        _note_record(game, held, place, found)
    elif held // mention.stride in found:
        found[held // mention.stride].append(place + (held % mention.stride,))  # noqa: RUF005
