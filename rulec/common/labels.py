"""What a ruleset's `look` says of a name, and the words that a player reads for it."""

from __future__ import annotations

from rulec.common.described import Described, Json
from rulec.common.text import colour_named, prose, say_as, spaced, term


def look(game: Described, name: str, owner: str | None = None) -> Json:
    """The hints that it has. An enum member called red is red. `owner` is as in a look's line."""
    looks = game.data["looks"]
    hints = (*looks.get(name, {}).items(), *looks.get(f"{owner}.{name}", {}).items())
    colour = colour_named(name)
    is_colour = colour and any(name in members for members in game.enums.values())
    return ({"colour": colour} if is_colour else {}) | {key: hint for key, hint in hints if hint}


def label(game: Described, name: str, owner: str | None = None) -> str:
    """Of a field, pile, value, enum member, kind, phase or action."""
    given = look(game, name, owner).get("label")
    return term(given or (prose(name) if name in game.kinds or name.islower() else spaced(name)))


def look_of(game: Described, part: Json) -> Json:
    """Of a pile or a field of the description. One of an `each` is hidden or placed with it."""
    owner = part["kind"] or part["owner"]
    shared = look(game, part["group"], owner) if part.get("group") else {}
    placed = {key: shared[key] for key in ("hidden", "place") if key in shared}
    return placed | look(game, part["name"], owner)


def label_of(game: Described, part: Json) -> str:
    return label(game, part["name"], part["kind"] or part["owner"])


def bot_label(game: Described, spec: str) -> str:
    """What follows its name, as in `mcts:200`, is kept."""
    name, colon, settings = spec.partition(":")
    if any(name == one["name"] for one in game.data["strategies"]):
        return label(game, name) + colon + settings
    built_in = {
        "random": say_as("bot", "random"),
        "greedy": say_as("bot", "greedy"),
        "mcts": say_as("bot", "mcts"),
        "learned": say_as("bot", "learned"),
        "expert": say_as("bot", "expert"),
    }
    return built_in.get(name, name) + colon + settings
