"""Brings a `.po` file up to date, and loses nothing that its translator wrote."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

import polib
from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural

from rulec_dsl.po_files import is_in_use, wordings

_ALIKE = 0.75
# Comparing every new text with every old one would take minutes for a whole new set of cards.
_MOST_COMPARISONS = 50_000


class Progress(NamedTuple):
    translated: int
    to_check: int
    empty: int


def progress(catalogue: polib.POFile) -> Progress:
    entries = [one for one in catalogue if not one.obsolete]
    done, empty = sum(map(is_in_use, entries)), sum(not any(wordings(one)) for one in entries)
    return Progress(done, len(entries) - done - empty, empty)


def name_of(code: str) -> str | None:
    with suppress(ValueError, UnknownLocaleError):
        return Locale.parse(code, sep="-").english_name
    return None


def updated(old: polib.POFile, wanted: Sequence[polib.POEntry], code: str) -> polib.POFile:
    """It takes the wanted entries over. What is no longer wanted stays at the end, as comments."""
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, _metadata(old, code)
    forms = int(new.metadata["Plural-Forms"].partition(";")[0].partition("=")[2])
    # An entry in use comes last, so that it wins over an obsolete one.
    written = [one for one in sorted(old, key=lambda one: not one.obsolete) if _is_touched(one)]
    by_key = {(one.msgctxt, one.msgid): one for one in written}
    found = [by_key.pop((entry.msgctxt, entry.msgid), None) for entry in wanted]
    gone = {one.msgid: one for one in by_key.values() if any(wordings(one))}
    is_quick = len(gone) * sum(one is None for one in found) <= _MOST_COMPARISONS
    for entry, earlier in zip(wanted, found, strict=True):
        entry.msgstr_plural = dict.fromkeys(range(forms), "") if entry.msgid_plural else {}
        if earlier:
            _take_over(entry, earlier)
        elif is_quick and (alike := get_close_matches(entry.msgid, gone, 1, _ALIKE)):
            _take_over(entry, gone[alike[0]])
            entry.previous_msgid = alike[0]
            entry.flags = list(dict.fromkeys(["fuzzy", *entry.flags]))
        new.append(entry)
    kept = {id(one) for one in found}
    for entry in (one for one in written if id(one) not in kept):
        entry.obsolete, entry.previous_msgid = True, None
        new.append(entry)
    return new


def _metadata(old: polib.POFile, code: str) -> dict[str, str]:
    if "Plural-Forms" in old.metadata:
        plural = old.metadata["Plural-Forms"]
    elif name_of(code) and not any(one.msgstr_plural for one in old):
        plural = str(get_plural(Locale.parse(code, sep="-")))
    else:
        plural = "nplurals=2; plural=(n != 1);"
    own = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": plural}
    return {"Language": code.replace("-", "_")} | old.metadata | own


def _is_touched(entry: polib.POEntry) -> bool:
    return bool(entry.tcomment or any(wordings(entry)))


def _take_over(entry: polib.POEntry, earlier: polib.POEntry) -> None:
    entry.tcomment, entry.flags = earlier.tcomment, list(earlier.flags)
    entry.previous_msgid = earlier.previous_msgid
    given = wordings(earlier)
    if entry.msgid_plural:
        entry.msgstr_plural |= dict(enumerate(given))
    else:
        entry.msgstr = given[0]
        entry.tcomment = "\n".join(filter(None, [entry.tcomment, *given[1:]]))
    has_changed = (entry.msgid_plural or "") != (earlier.msgid_plural or "")
    if has_changed and any(given) and not entry.fuzzy:
        entry.flags.insert(0, "fuzzy")


def entry_for(
    text: str, plural: str = "", context: str | None = None, comments: Iterable[str] = ()
) -> polib.POEntry:
    comment = "\n".join(comments)
    return polib.POEntry(msgid=text, msgid_plural=plural, msgctxt=context, comment=comment)
