"""From bytes to text. An encoding is guessed only when one reading is clearly the sensible one."""

from __future__ import annotations

import codecs
import re

from rulec_dsl.tables.cells import Page, quoted
from rulec_dsl.tables.problems import Problems, Refused, whole_file

LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Python also has codecs that are not character sets, such as `zlib` and `unicode-escape`.
_CHARACTER_SET = re.compile(r"utf-(8|16|32)|cp\d|iso|mac|shift|euc|gb|big5|koi8|tis|ascii")
# What Windows saves under these names is a superset of them.
_AS_SAVED = {"shift_jis": "cp932", "iso8859-1": "cp1252"}
_HOW_TO_STATE = (
    'Save it as UTF-8, or state its encoding on the `cards` line: `encoding "cp932"` for '
    'Shift-JIS, `encoding "cp1252"` for Western European.'
)

# What text in another encoding looks like when it is read as each of these. The patterns are slow
# to compile and rarely needed.
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿ"
_ODDITIES = {
    "cp1252": (
        "[‚ƒ†‡ˆ‰‹›˜¤¦¨¬¯¸]|[À-ÿ]{4}|[ÂÃ][^\x00-\x7f]|[a-z][À-ÖØ-ÞŠŒŽŸ]|[ŠŒŽ](?![a-z]{2}|[A-Z]{2})"
        f"|[{_LETTER}][¡-³µ¶¹-¿][{_LETTER}]|[£¥¢§±¹³¼-¾™•][{_LETTER}]|[‘’“”•–—™][À-ÖØ-Þ¢-¾@\\[-`{{-~]"
    ),
    "cp932": (
        "[\x80-\x9f\ue000-\uf8ff]|(?<![ｦ-ﾟ])[｡-ﾟ](?![ｦ-ﾟ])"
        "|(?<=[A-Za-z])[一-鿿](?![぀-鿿])|(?<![぀-鿿])[一-鿿](?=[a-z])"
    ),
}
_KANA = "[ぁ-ヶ]"
_SAMPLE = 200_000


def decode(name: str, data: bytes, stated: str | None, problems: Problems) -> Page:
    codec = _codec(name, stated) if stated is not None else None
    # A file that has been saved again as Unicode is no longer in the encoding that was stated.
    evident = evident_encoding(data)
    if codec and evident and not data.startswith(tuple(mark for mark, _ in _MARKS)):
        evident = None if data.isascii() or b"\0" in data else evident
    if chosen := evident or codec:
        return read_as(name, data, chosen)
    chosen = _guess(data)
    page = read_as(name, data, chosen) if chosen else _page(name, data.decode(errors="replace"))
    found = re.search("[^\x00-\x7f]+" if chosen else "\ufffd+", page.text)
    span = page.span(*found.span()) if found else page.span()
    if chosen is None:
        message = "This file is not UTF-8, and its encoding cannot be told."
        raise Refused("unknown-encoding", message, span, _HOW_TO_STATE)
    problems.warn(
        "guessed-encoding",
        f"This file is not UTF-8, so it was read as {LEGACY[chosen]}.",
        span,
        f'If it looks right, add `encoding "{chosen}"` to the `cards` line. Or save it as UTF-8.',
    )
    return page


def evident_encoding(data: bytes) -> str | None:
    """The Unicode encoding that the bytes themselves show, if any."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _attempt(data, "utf-8") is not None else None


def read_as(name: str, data: bytes, codec: str) -> Page:
    try:
        page = _page(name, data.decode(codec))
    except UnicodeError:
        page = _page(name, data.decode(codec, errors="replace"))
        at = max(0, page.text.find("\ufffd"))
        raise Refused(
            "unknown-encoding",
            f"This part of the file cannot be read as {LEGACY.get(codec, codec.upper())}.",
            page.span(at, at + 1),
            "Open the file, mend this place, and save it as UTF-8.",
        ) from None
    if "\0" in page.text:
        raise Refused(
            "table-format", "This is not a text file.", whole_file(name), "Save it as UTF-8 text."
        )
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
        raise Refused("unknown-encoding", message, whole_file(name), _HOW_TO_STATE)
    return _AS_SAVED.get(codec, codec)


def _attempt(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeError:
        return None


def _guess(data: bytes) -> str | None:
    sensible = [
        codec
        for codec in LEGACY
        if (text := _attempt(data, codec)) is not None and _is_sensible(text, codec)
    ]
    return sensible[0] if len(sensible) == 1 else None


def _is_sensible(text: str, codec: str) -> bool:
    sample = "\n".join(line for line in text.split("\n") if not line.isascii())[:_SAMPLE]
    foreign = [character for character in sample if not character.isascii()]
    oddities = len(re.findall(_ODDITIES[codec], sample))
    if codec == "cp932" and not re.search(_KANA, sample):
        # Half-width kana and rare kanji alone are what Chinese, Korean and Russian turn into.
        oddities += sum(character.encode(codec, "replace")[0] > 0x98 for character in foreign)
    return oddities * 12 <= len(foreign)
