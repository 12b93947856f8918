"""Which encoding a rules file, a card table or a deck list is in."""

from __future__ import annotations

import codecs
import re

LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# What to show of a text whose encoding was guessed.
FOREIGN_WORD = re.compile("[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WORD = re.compile(rb"[^@-\xff]?[@-\xff]+[^@-\xff]?")


def is_utf8(data: bytes) -> bool:
    fits = data.decode(errors="ignore").encode() == data and not _is_wide(data)
    return fits or data.startswith(codecs.BOM_UTF8)


def _is_wide(data: bytes) -> bool:
    """Any bytes pass for UTF-16, but text in it has a zero in each line end, digit and comma."""
    return data.startswith(WIDE_MARKS) or data[:2000].count(0) > len(data[:2000]) // 20


def likeliest_encoding(data: bytes) -> str | None:
    """None if it is no text. Damaged UTF-8 is still UTF-8, so decoding may fail."""
    if is_utf8(data):
        return "utf-8"
    import chardet

    # English headings and keywords would outweigh a few Japanese names, and repeats mislead it.
    foreign = b"".join(word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii())
    sample, possible = (data, _WIDE) if _is_wide(data) else (foreign, ("utf-8",))
    found = chardet.detect(sample, include_encodings=(*possible, *LEGACY), compat_names=False)
    return found["encoding"]
