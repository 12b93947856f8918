"""The entries that a catalogue should have: a ruleset's words, or rulec's own."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

import polib

from rulec.api.ruleset import Ruleset, from_files
from rulec.api.translating.terms import Term, terms_of
from rulec.api.translating.updating import entry_for
from rulec_dsl import catalogues
from rulec_dsl.speech import counting_gap

_MOST_NOTES = 3


def all_terms(ruleset: Ruleset) -> list[Term]:
    """Those of its variants too."""
    files, main = ruleset._files, ruleset._main
    variants = (from_files(files, main, ruleset.name, [one]) for one in ruleset.variants)
    return [term for one in (ruleset, *variants) for term in terms_of(one._model, files)]


def ruleset_entries(ruleset: Ruleset, code: str, written: polib.POFile) -> list[polib.POEntry]:
    """Not what rulec translates already, unless the translator has other words for it."""
    standard = {one.msgid for one in _own() if one.msgctxt == catalogues.STANDARD}
    is_shipped = code.partition("-")[0] in catalogues.shipped_codes()
    is_own = code == ruleset.language
    theirs = {one.msgid for one in written if one.translated()}

    def is_wanted(term: Term) -> bool:
        is_standard = term.text in standard and (term.span is None or is_of_the_library(term))
        return term.text in theirs or (not is_shipped if is_standard else not is_own)

    return entries_of(filter(is_wanted, all_terms(ruleset)), ruleset._files.shown(""))


def is_of_the_library(term: Term) -> bool:
    return bool(term.span and term.span.source.name.startswith("standard/"))


def entries_of(terms: Iterable[Term], folder: str = "") -> list[polib.POEntry]:
    grouped: dict[str, list[Term]] = {}
    for term in terms:
        grouped.setdefault(term.text, []).append(term)
    entries = []
    for text, same in grouped.items():
        notes = list(dict.fromkeys(one.about for one in same))[:_MOST_NOTES]
        gap = counting_gap(text)
        notes += [f"Its form goes by the number {{{gap}}}."] if gap else []
        entry = entry_for(text, text.replace("(s)", "s") if gap else "", comments=notes)
        places = (_place(one, folder) for one in same if one.span)
        entry.occurrences = list(dict.fromkeys(places))[:_MOST_NOTES]
        entries.append(entry)
    return entries


def _place(term: Term, folder: str) -> tuple[str, str]:
    assert term.span
    file = term.span.source.name
    if folder and not is_of_the_library(term):
        with suppress(ValueError):
            file = os.path.relpath(file, folder)
    return file.replace("\\", "/"), str(term.span.line)


def own_entries() -> list[polib.POEntry]:
    entries = []
    for one in (one for one in _own() if one.msgctxt != catalogues.STANDARD):
        entries.append(entry_for(one.msgid, one.msgid_plural, one.msgctxt, [one.comment]))
        entries[-1].occurrences = one.occurrences
    return entries


def _own() -> polib.POFile:
    return catalogues.every_message()
