"""From bytes to text."""

from __future__ import annotations

import codecs
import re

from rulec_dsl.encodings import FOREIGN_WORD, LEGACY, is_utf8, likeliest_encoding
from rulec_dsl.tables.cells import Page, quoted
from rulec_dsl.tables.problems import Problems, TableRefused, whole_file

# Python also has codecs that are not character sets, such as `zlib` and `unicode-escape`.
_CHARACTER_SET = re.compile(r"utf-(8|16|32)|cp\d|iso|mac|shift|euc|gb|big5|koi8|tis|ascii")
# What Windows saves under these names is a superset of them.
_AS_SAVED = {"shift_jis": "cp932", "iso8859-1": "cp1252"}
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_MEND = "Open the file, mend this place, and save it as UTF-8."
_HOW_TO_STATE = (
    'Save it as UTF-8, or state its encoding on the `cards` line: `encoding "cp932"` for '
    'Shift-JIS, `encoding "cp1252"` for Western European.'
)


def decode(name: str, data: bytes, stated: str | None, problems: Problems) -> Page:
    codec = _codec(name, stated) if stated is not None else None
    # A file that has been saved again as Unicode is no longer in the encoding that was stated.
    if codec and (data.isascii() or not is_utf8(data)) and not data.startswith(_MARKS):
        return read_as(name, data, codec)
    codec = likeliest_encoding(data)
    page = read_as(name, data, codec, _HOW_TO_STATE if codec in LEGACY else _MEND)
    if codec in LEGACY and (word := FOREIGN_WORD.search(page.text)):
        (other,) = LEGACY.keys() - {codec}
        problems.warn(
            "guessed-encoding",
            f"This file is not UTF-8. It was read as {LEGACY[codec]}, giving {quoted(word[0])}.",
            page.span(*word.span()),
            f'If that is right, add `encoding "{codec}"` to the `cards` line. If not, state '
            f'another, such as `encoding "{other}"` for {LEGACY[other]}, or save it as UTF-8.',
        )
    return page


def read_as(name: str, data: bytes, codec: str, help: str = _MEND) -> Page:
    try:
        page = _page(name, data.decode(codec))
    except UnicodeError:
        page = _page(name, data.decode(codec, errors="replace"))
        at = max(0, page.text.find("\ufffd"))
        raise TableRefused(
            "unknown-encoding",
            f"This part of the file cannot be read as {LEGACY.get(codec, codec.upper())}.",
            page.span(at, at + 1),
            help,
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
