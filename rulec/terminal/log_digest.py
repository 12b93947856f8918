"""Cuts a log down to what a person who is following the game needs to be told."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from rulec.common.text import spaced

Event: TypeAlias = Mapping[str, Any]

_MOST_CARDS_NAMED = 4
_MOST_PILES_NAMED = 3
_AND_SO_ON = {"type": "cards", "text": "And so on round the table."}
_CHANGE = re.compile(r"(?:(Player \d+)'s )?(.+?): (.*?)( \([+-]\d+\))?\.")
_SHOWN = re.compile(r", shown( to .*)?\.$")


def digest(events: Sequence[Event], ignored: Collection[str]) -> list[Event]:
    """Without what only repeats a move, and with each player's changes in one sentence.

    Changes to the fields in `ignored` are left out.
    """
    ignored = {spaced(name).casefold() for name in ignored}
    told: list[Event] = []
    changes: dict[str, dict[str, str]] = {}
    moves: list[str] = []
    made: list[str] = []
    last = None
    passed: tuple[str, str] | None = None
    for event in _gathered(events):
        kind, text = event["type"], event["text"]
        if kind in ("move", "tell", "shuffle", "over"):
            told += _summed_up(changes)
            changes = {}
        if kind == "move":
            moves = [*moves, event["move"]] if last == "move" else [event["move"]]
            made = moves.copy()
        last, before, passed = kind, passed, _passing(event)
        if before and passed and (before[1] == passed[0] or before[0] == passed[1]):
            if told[-1] is not _AND_SO_ON:
                told.append(_AND_SO_ON)
            continue
        if kind == "set" and _SHOWN.search(text):
            pass
        elif kind == "set" and (change := _CHANGE.fullmatch(text)):
            player, field, value, step = change.groups("")
            if field.casefold() in ignored:
                continue
            if ", " in value:
                value = ", ".join("-" if one == "nothing" else one for one in value.split(", "))
            if player:
                fields = changes.setdefault(player, {})
                fields[field] = value if field in fields else value + step
                # Told later, being knocked out would be lost in the next round's deal.
                if value in ("yes", "no"):
                    told += _summed_up({player: changes.pop(player)})
                continue
        elif (
            (kind == "show" and _naming(text.partition(" in ")[0], moves))
            or (kind == "space" and _naming(text.rpartition(" ")[2].removesuffix("."), made))
            or (kind == "cards" and _naming_all(event["cards"], moves))
        ):
            continue
        elif kind == "cards" and len(cards := event["cards"]) > _MOST_CARDS_NAMED:
            event = {"type": kind, "text": re.sub("^.* go ", f"{len(cards)} cards go ", text)}
        elif kind == "cards" and len(cards) == 1 and (move := _naming(cards[0], moves)):
            moves.remove(move)
            continue
        told.append(event)
    return [*told, *_summed_up(changes)]


def _gathered(events: Sequence[Event]) -> Iterator[Event]:
    """With one sentence where a pile takes back the cards of several others, as for a new deal."""
    for target, run in groupby(events, lambda event: event["type"] == "cards" and event["to"]):
        same = list(run)
        if target and len({event["from"] for event in same}) > _MOST_PILES_NAMED:
            cards = sum(len(event["cards"]) for event in same)
            if cards > len(same):
                yield {"type": "gathered", "text": f"{cards} cards are gathered into {target}."}
                continue
        yield from same


def _passing(event: Event) -> tuple[str, str] | None:
    """From which player's hand to which other's, if the cards would go unnamed."""
    if event["type"] != "cards":
        return None
    cards, places = event["cards"], (event["from"], event["to"])
    (giver, _, source), (taker, _, target) = (place.partition("'s ") for place in places)
    is_pass = giver != taker and giver.startswith("Player ") and source == target
    return (
        (giver, taker) if is_pass and (len(cards) > _MOST_CARDS_NAMED or not any(cards)) else None
    )


def _naming(card: str | None, moves: Sequence[str]) -> str | None:
    """The move that has named this card. `choose X` does not say what becomes of X."""
    name = re.compile(rf" {re.escape(card or 'a hidden card')}(,| |$)")
    return next((m for m in moves if name.search(m) and not m.startswith("choose ")), None)


def _naming_all(cards: Sequence[str | None], moves: Sequence[str]) -> bool:
    """Whether these are the cards of a move's set."""
    sets = (move.partition(" ")[2].split(", ") for move in moves if not move.startswith("choose "))
    return len(cards) > 1 and any(Counter(cards) == Counter(one) for one in sets)


def _summed_up(changes: Mapping[str, Mapping[str, str]]) -> Iterator[Event]:
    for player, fields in changes.items():
        facts = (
            {"yes": field, "no": f"not {field}"}.get(value, f"{field} {value}")
            for field, value in fields.items()
        )
        yield {"type": "set", "text": f"{player} now: {', '.join(facts)}."}
