"""Puts what a seat has observed into words: the entries of `game.log`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.words import player_name, spaced
from rulec_interpreter.knowledge import sentences
from rulec_interpreter.layout.spaces import space_text
from rulec_interpreter.moves.words import HIDDEN_CARD, pile_words

Entry: TypeAlias = dict[str, Any]
# An entry of `game.changes` without its rule and patch, and what goes with it but is not for the
# seat to read: the numbers of its cards and spots, and the words for its value.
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
        case "move":
            return f"{player_name(data['seat'])}: {data['move']}"
        case "cards":
            piles = pile_words(data["from"]), pile_words(data["to"])
            return sentences.moving(data["cards"], *piles, data.get("facing"))
        case "set":
            return _setting(data, *detail[:2])
        case "create":
            return sentences.creating(data["cards"], pile_words(data["to"]), data.get("facing"))
        case "remove":
            return sentences.removing(data["cards"], pile_words(data["from"]))
        case "turn":
            return sentences.turning(data["cards"], pile_words(data["in"]), data["facing"])
        case "transform":
            pile = pile_words(data["in"])
            return sentences.transforming(data["card"], data["into"], pile, data["flip"])
        case "ability":
            return _granting(data, detail[1])
        case "space" if "vacated" in data:
            return f"The card at {space_text(detail[1])} is taken up."
        case "space":
            return f"{data['card'] or HIDDEN_CARD.capitalize()} lies at {space_text(detail[1])}."
        case "shuffle":
            return sentences.shuffling(pile_words(data["in"]))
        case "show":
            return sentences.showing(data["cards"], pile_words(data["in"]), data["seats"])
        case "chance":
            return f"Chance chooses {detail}."
        case "over":
            return sentences.ending(data["scores"], data["winners"])
    return str(data["text"])


def _granting(data: Entry, ability: str | None) -> str:
    what = ability or ("its printed abilities" if data["printed"] else "all abilities")
    if until := data.get("until"):
        moment = "the next" if until["at"] == "start" else "the end of the"
        what += f" until {moment} {spaced(until['phase'])}"
    return f"{data['card']} {'gains' if data['gains'] else 'loses'} {what}."


def _setting(data: Entry, field: m.Field, value: object) -> str:
    member, old = data.get("member"), data.get("was")
    name = field.name if member is None else member if field.spread else f"{field.name} ({member})"
    if type(field.type) is m.BoolType:
        value = "yes" if data["value"] else "no"
    # From zero, the change says nothing that the value does not.
    change = f" ({data['value'] - old:+})" if old and old != data["value"] else ""
    if "secret" in data:
        value = "secret again"
    elif "shown_to" in data:
        change = f", shown{sentences.audience(data['shown_to'])}"
    if owner := player_name(data["seat"]) if "seat" in data else data.get("card"):
        return f"{owner}'s {spaced(name)}: {value}{change}."
    return sentences.sentence(f"{spaced(name)}: {value}{change}")
