"""Which encoding a rules file, a card table or a deck list is in."""

from __future__ import annotations

import re

import chardet

LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
# What to show of a text whose encoding was guessed.
FOREIGN_WORD = re.compile("[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")

_POSSIBLE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *LEGACY)


def likeliest_encoding(data: bytes) -> str:
    """Damaged UTF-8 is still UTF-8, and so is what is no text, so decoding may fail."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_POSSIBLE, compat_names=False
    )
    return (found["encoding"] or "utf-8").removesuffix("-sig")


def is_utf8(data: bytes) -> bool:
    """UTF-16 with no mark can pass for it, but for its zero bytes."""
    return data.decode(errors="ignore").encode() == data and b"\0" not in data
