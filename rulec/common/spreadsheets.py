"""Puts anybody's text into a CSV cell, so that it stays text."""

from __future__ import annotations

import re
import unicodedata

# What a spreadsheet would run, or turn into another number, a date or a truth.
_NOT_KEPT = re.compile(
    r"[\t\r\n].*|\s*[-+=@'].*|0\d+|\d{16,}|\d+[-/:.,e][-+/:.,\d]+%?|\d+%|true|false",
    re.IGNORECASE | re.DOTALL,
)


def as_text(text: str) -> str:
    return f"'{text}" if _NOT_KEPT.fullmatch(unicodedata.normalize("NFKC", text)) else text
