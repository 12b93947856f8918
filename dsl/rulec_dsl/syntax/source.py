"""From a file's bytes, as editors really save them, to text."""

from __future__ import annotations

import codecs
import re
import unicodedata
from functools import lru_cache

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Source, Span

# Larger files are not remembered, so that a long-lived process stays small.
REMEMBERED_SIZE = 200_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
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
    stated = _stated_encoding(data)
    try:
        text = data.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        return _read_legacy(name, data, stated, error.start)
    if "\0" in text:
        return _refuse(name, "not-text", "This file is not plain text.", _SAVE_AS_UTF8)
    return Source(name, _tidy(text)), ()


_remembered = lru_cache(maxsize=128)(_read)


def _stated_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A file starts with an ASCII character, whose other byte in UTF-16 is zero.
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return None


def _read_legacy(
    name: str, data: bytes, stated: str | None, offset: int
) -> tuple[Source, tuple[Diagnostic, ...]]:
    guess = None if stated else _guess(data)
    encoding = stated or "utf-8"
    source = Source(name, _tidy(guess[1] if guess else data.decode(encoding, "replace")))
    before = _tidy(data[:offset].decode(encoding, "replace")).split("\n")
    line, column = len(before), len(before[-1]) + 1
    span = Span(source, line, column, line, column + 1)
    if guess:
        message = f"This file is not in UTF-8. It was read as {guess[0]}."
        return source, (Diagnostic("warning", "guessed-encoding", message, span, _SAVE_AS_UTF8),)
    message = "This character cannot be read, as the file's encoding cannot be told."
    return source, (Diagnostic("error", "unknown-encoding", message, span, _SAVE_AS_UTF8),)


def _guess(data: bytes) -> tuple[str, str] | None:
    """Shift-JIS or Windows-1252, when the text looks like one of them. Both decode most bytes."""
    if _mostly_utf8(data):
        return None
    japanese, western = _decode(data, "cp932"), _decode(data, "cp1252")
    if japanese and re.search("[\u3000-\u30ff]|[\u4e00-\u9fff]{2}", japanese):
        # An accent and the letter after it read as one kanji, in the middle of a Latin word.
        inside_words = len(re.findall("[A-Za-z][\u4e00-\u9fff\ue000-\uf8ff]", japanese))
        if len(re.findall("[\u3000-\u30ff\u4e00-\u9fff]", japanese)) > 2 * inside_words:
            return "Shift-JIS", japanese
    if western and not re.search("[^\0-\x7f]{3}", western):
        return "Windows-1252", western
    return None


def _mostly_utf8(data: bytes) -> bool:
    """Whether this is UTF-8 with some damage, which no other encoding would read rightly."""
    text = data.decode("utf-8", "replace")
    return len(re.findall("[^\0-\x7f\ufffd]", text)) >= text.count("\ufffd")


def _decode(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def _tidy(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return unicodedata.normalize("NFC", re.sub("\r\r\n|\r\n?", "\n", text))


def _refuse(name: str, code: str, message: str, help: str) -> tuple[Source, tuple[Diagnostic, ...]]:
    source = Source(name, "")
    return source, (Diagnostic("error", code, message, Span(source, 1, 1, 1, 1), help),)
