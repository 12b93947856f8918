"""The game's own things, each with its sentence: which belong in a book, and what they are."""

from __future__ import annotations

from rulec.common.described import Described, Json
from rulec.common.labels import label, label_of, look, look_of
from rulec.common.text import capital, say, say_as
from rulec.rulebook import document as d


def heading(game: Described, name: str) -> str:
    return capital(label(game, name))


def tagged(game: Described, name: str, text: str) -> d.Run:
    hints = look(game, name)
    is_marked = "icon" in hints or "colour" in hints
    return d.Tag(text, hints.get("icon"), hints.get("colour")) if is_marked else text


def kind_title(game: Described, kind: str) -> str:
    if kind.endswith("Card"):
        return capital(say_as("kind that is called a card", "{kind}s", kind=label(game, kind)))
    return capital(say("{kind} cards", kind=label(game, kind)))


def is_bookkeeping(game: Described, part: Json) -> bool:
    """Of a phase, a rule or a value, which may share its name with a hidden pile or field."""
    name = part["name"]
    others = (one["name"] for one in (*game.data["piles"], *game.data["fields"]))
    return part.get("bookkeeping") or ("hidden" in look(game, name) and name not in others)


def is_component(game: Described, part: Json) -> bool:
    """Whether people who play with real cards need this pile or field."""
    if part["bookkeeping"] or part.get("computed_from") is not None:
        return False
    is_kept = "holds" in part or ("tracked" in part["uses"] and "backstage" not in part["uses"])
    return bool(part["text"]) or (is_kept and "hidden" not in look_of(game, part))


def name_of(game: Described, part: Json) -> str:
    """The fields of an `each` are one thing."""
    return label(game, part["group"]) if part.get("group") else label_of(game, part)


def lacking(part: Json, what: str, shown: str = "") -> d.Unexplained:
    name = part.get("group") or part["name"]
    owner = part.get("kind") or part.get("owner")
    whose = f"{owner}.{name}" if owner else name
    return d.Unexplained(shown, f"The {what} `{whose}` has no sentence.", **part["source"])


def sentence_of(part: Json, what: str) -> d.Runs:
    return [part["text"] or lacking(part, what)]


def sight_note(field: Json) -> str:
    match field["seen_by"]:
        case "owner":
            return say("Only its owner sees it.")
        case "others":
            return say("Everybody but its owner sees it.")
        case "nobody":
            return say("Nobody sees it.")
    return ""
