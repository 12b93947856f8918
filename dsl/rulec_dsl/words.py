"""The small pieces of English that messages and front ends share."""

from __future__ import annotations

import re
from collections.abc import Iterable

MOST_NAMES = 12


def listed(items: Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """`a, b and c`. Beyond `most` items, `a, b and 3 more`."""
    words = list(items)
    if most is not None and len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


def listed_names(names: Iterable[str], last: str = "and") -> str:
    """For a message: each in backticks, and not too many."""
    return listed((f"`{name}`" for name in names), last, most=MOST_NAMES)


def counted(number: int, noun: str, *, zero: str = "0") -> str:
    """`1 card`, `2 cards`."""
    return f"{f'{number:,}' if number else zero} {noun}{'s' * (number != 1)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: object, most: int) -> str:
    """For quoting what anybody may have written."""
    words = str(text)
    return words if len(words) <= most else f"{words[:most]}…"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def prose(name: str) -> str:
    """`ResourceCard` is `resource card`, and `set_up` is `set up`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").split()
    return " ".join(map(_cased, words)) or name


def _cased(word: str) -> str:
    if re.fullmatch("[b-df-hj-np-tv-xz]{2,3}", word):
        return word.upper()  # `vp`, `dmg`
    return word.lower() if word.istitle() else word


def player_name(seat: int) -> str:
    return f"Player {seat + 1}" if seat >= 0 else "Chance"


def quote(text: str) -> str:
    """As a rules file writes a text."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
