"""Puts what a seat has observed into words: the entries of `game.log`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from rulec_dsl import telling
from rulec_dsl.voice import VOICE
from rulec_interpreter.moves.words import in_words, pile_words

Entry: TypeAlias = dict[str, Any]
# An entry of `game.changes` without its rule and patch, and what goes with it but is not for the
# seat to read: the numbers of its cards and spots, and its value as it is `said`.
Note: TypeAlias = tuple[Entry, Any]

MOVING = ("cards", "remove", "turn")
# It has no entry. The log may have been read before it, so a deal's entries end there.
PICK: Note = ({"type": None}, None)


def worded(notes: Iterable[Note]) -> list[Entry]:
    """A deal, card by card, makes one entry for each pile that it goes to."""
    joined: list[Note] = []
    dealing: dict[tuple[int, int], Entry] = {}
    for data, detail in notes:
        if data["type"] not in MOVING:
            dealing = {}
        elif (spots := detail[1:]) in dealing:
            dealing[spots]["cards"] += data["cards"]
            continue
        else:
            if dealing and next(iter(dealing))[0] != spots[0]:
                dealing = {}
            data = dealing[spots] = data | {"cards": data["cards"][:]}
        joined.append((data, detail))
    return [_entry(*note) for note in joined if note[0] is not PICK[0]]


def _entry(data: Entry, detail: Any) -> Entry:
    entry = {"type": data["type"], "text": _sentence(data, detail)}
    if data["type"] == "move":
        entry |= {"seat": data["seat"], "move": data["move"]}
    elif data["type"] in (*MOVING, "create"):
        entry |= {key: pile_words(data[key]) for key in ("from", "to", "in") if key in data}
        entry |= {key: data[key] for key in ("cards", "facing") if key in data}
    return entry


def _sentence(data: Entry, detail: Any) -> str:
    match data["type"]:
        case "set":
            return telling.setting(data, detail[1], detail[0].spread, VOICE)
        case "chance":
            return telling.chancing(data, detail, VOICE)
        case "tell":
            return telling.spoken_words(in_words(*detail), VOICE)
    return telling.plain_sentence(data, VOICE)
