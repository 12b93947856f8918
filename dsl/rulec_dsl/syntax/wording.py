"""The designer's words for parts of the grammar."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    return get_close_matches(word[:40].lower(), sorted(choices), 3, 0.7)
