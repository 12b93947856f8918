"""From bytes to text."""

from __future__ import annotations

import codecs
import re

from rulec_dsl.tables.cells import Page, quoted
from rulec_dsl.tables.problems import Problems, TableRefused, whole_file

LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}

_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Python also has codecs that are not character sets, such as `zlib` and `unicode-escape`.
_CHARACTER_SET = re.compile(r"utf-(8|16|32)|cp\d|iso|mac|shift|euc|gb|big5|koi8|tis|ascii")
# What Windows saves under these names is a superset of them.
_AS_SAVED = {"shift_jis": "cp932", "iso8859-1": "cp1252"}
_HOW_TO_STATE = (
    'Save it as UTF-8, or state its encoding on the `cards` line: `encoding "cp932"` for '
    'Shift-JIS, `encoding "cp1252"` for Western European.'
)
_FOREIGN_WORD = re.compile("[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")


def decode(name: str, data: bytes, stated: str | None, problems: Problems) -> Page:
    codec = _codec(name, stated) if stated is not None else None
    # A file that has been saved again as Unicode is no longer in the encoding that was stated.
    if codec and (data.isascii() or not is_utf8(data)) and not data.startswith(_WIDE_MARKS):
        return read_as(name, data, codec)
    codec = likeliest_encoding(data)
    if codec is None:
        page = _page(name, data.decode(errors="replace"))
        at = max(0, page.text.find("\ufffd"))
        message = "This file is not UTF-8, and its encoding cannot be told."
        raise TableRefused("unknown-encoding", message, page.span(at, at + 1), _HOW_TO_STATE)
    page = read_as(name, data, codec)
    if codec in LEGACY and (word := _FOREIGN_WORD.search(page.text)):
        (other,) = LEGACY.keys() - {codec}
        problems.warn(
            "guessed-encoding",
            f"This file is not UTF-8. It was read as {LEGACY[codec]}, giving {quoted(word[0])}.",
            page.span(*word.span()),
            f'If that is right, add `encoding "{codec}"` to the `cards` line. If not, state '
            f'another, such as `encoding "{other}"` for {LEGACY[other]}, or save it as UTF-8.',
        )
    return page


def is_utf8(data: bytes) -> bool:
    fits = data.decode(errors="ignore").encode() == data and not _is_wide(data)
    return fits or data.startswith(codecs.BOM_UTF8)


def _is_wide(data: bytes) -> bool:
    """Any bytes pass for UTF-16, but text in it has a zero in each line end, digit and comma."""
    return data.startswith(_WIDE_MARKS) or data[:2000].count(0) > len(data[:2000]) // 20


def likeliest_encoding(data: bytes) -> str | None:
    if is_utf8(data):
        return "utf-8"
    from charset_normalizer import from_bytes

    possible = list(_WIDE if _is_wide(data) else LEGACY)
    # Short tables look messy to it, and a doubtful guess is shown to its reader anyway.
    best = from_bytes(data, cp_isolation=possible, threshold=1).best()
    return best.encoding if best else None


def read_as(name: str, data: bytes, codec: str) -> Page:
    try:
        page = _page(name, data.decode(codec))
    except UnicodeError:
        page = _page(name, data.decode(codec, errors="replace"))
        at = max(0, page.text.find("\ufffd"))
        raise TableRefused(
            "unknown-encoding",
            f"This part of the file cannot be read as {LEGACY.get(codec, codec.upper())}.",
            page.span(at, at + 1),
            "Open the file, mend this place, and save it as UTF-8.",
        ) from None
    if (at := page.text.find("\0")) >= 0:
        message = "This file holds a zero byte, which no text does."
        help = "Delete it, or save the file again as UTF-8 text."
        raise TableRefused("table-format", message, page.span(at, at + 1), help)
    return page


def _page(name: str, text: str) -> Page:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return Page(name, text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def _codec(name: str, stated: str) -> str:
    try:
        codec = codecs.lookup("cp932" if stated.lower() == "windows-31j" else stated).name
    except (LookupError, ValueError):
        codec = ""
    if not _CHARACTER_SET.match(codec):
        message = f"There is no encoding called {quoted(stated)}."
        raise TableRefused("unknown-encoding", message, whole_file(name), _HOW_TO_STATE)
    return _AS_SAVED.get(codec, codec)
