"""From a file's bytes, as editors really save them, to text."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Source, Span
from rulec_dsl.encodings import FOREIGN_WORD, LEGACY, likeliest_encoding

# Larger files are not remembered, so that a long-lived process stays small.
REMEMBERED_SIZE = 200_000

_SAVE_AS_UTF8 = "Save the file as plain text in UTF-8."


def read_source(name: str, data: bytes) -> tuple[Source, tuple[Diagnostic, ...]]:
    """The text in NFC with plain line ends. The same small file gives the same `Source` again."""
    return (_remembered if len(data) <= REMEMBERED_SIZE else _read)(name, data)


def _read(name: str, data: bytes) -> tuple[Source, tuple[Diagnostic, ...]]:
    if len(data) > limits.FILE_BYTES:
        message = f"This file is larger than {limits.FILE_BYTES:,} bytes."
        return _refuse(name, "file-too-large", message, "Check that it is a rules file.")
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        message = "This is a word processor's document, not plain text."
        return _refuse(name, "not-text", message, _SAVE_AS_UTF8)
    encoding = likeliest_encoding(data)
    source = Source(name, _tidy(data.decode(encoding, "replace")))
    if "\0" in source.text:
        return _refuse(name, "not-text", "This file is not plain text.", _SAVE_AS_UTF8)
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        span = _span(source, len(_tidy(data[: error.start].decode(encoding, "replace"))), 1)
        message = "This character cannot be read, as the file's encoding cannot be told."
        return source, (Diagnostic("error", "unknown-encoding", message, span, _SAVE_AS_UTF8),)
    if encoding in LEGACY and (word := FOREIGN_WORD.search(source.text)):
        span = _span(source, word.start(), len(word[0]))
        message = f"This file is not in UTF-8. It was read as {LEGACY[encoding]}."
        return source, (Diagnostic("warning", "guessed-encoding", message, span, _SAVE_AS_UTF8),)
    return source, ()


_remembered = lru_cache(maxsize=128)(_read)


def _span(source: Source, start: int, length: int) -> Span:
    before = source.text[:start].split("\n")
    line, column = len(before), len(before[-1]) + 1
    return Span(source, line, column, line, column + length)


def _tidy(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return unicodedata.normalize("NFC", re.sub("\r\r\n|\r\n?", "\n", text))


def _refuse(name: str, code: str, message: str, help: str) -> tuple[Source, tuple[Diagnostic, ...]]:
    source = Source(name, "")
    return source, (Diagnostic("error", code, message, Span(source, 1, 1, 1, 1), help),)
