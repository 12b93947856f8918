"""Makes a language from rulec's own catalogue and a ruleset's `.po` files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from gettext import NullTranslations
from importlib.resources import files as package_files
from typing import TYPE_CHECKING

from rulec_dsl.diagnostics import Diagnostic, Source, Span
from rulec_dsl.files import Files, Unreadable
from rulec_dsl.speech import ENGLISH, Catalogue, Key, Language, language_code, spoken

if TYPE_CHECKING:
    from polib import POFile

    from rulec_dsl.po_files import PoFile

# In rulec's own catalogue, the names and sentences of the standard library have this context.
STANDARD = "standard library"
_SHIPPED = package_files("rulec_dsl") / "languages"
_FILE = re.compile(r"(rulec\.)?([^./]+)\.po", re.IGNORECASE)


@cache
def shipped_codes() -> tuple[str, ...]:
    return ("en", *sorted(one.name.removesuffix(".po") for one in _SHIPPED.iterdir()))


def shipped_file(code: str) -> PoFile:
    return _read(f"{code}.po", (_SHIPPED / f"{code}.po").read_bytes())


@cache
def every_message() -> POFile:
    """Each catalogue that ships is complete, so one of them stands for the template."""
    return shipped_file("ja").entries


def page_words() -> dict[str, object]:
    """What `speech.js` needs: each message's `forms`, and which of them the `numbers` take."""
    messages, words = spoken().messages, dict[str, object]()
    for one in every_message() if messages is not ENGLISH.messages else ():
        if not any(file.endswith(".js") for file, _ in one.occurrences):
            continue
        if one.msgid_plural:
            taken = [messages.ngettext(one.msgid, one.msgid_plural, n) for n in range(200)]
            forms = list(dict.fromkeys([taken[1], *taken]))
            numbers = {"numbers": list(map(forms.index, taken))} if forms[1:] else {}
            words[one.msgid] = {"forms": forms} | numbers
        elif one.msgctxt:
            wording = messages.pgettext(one.msgctxt, one.msgid)
            words[f"{one.msgctxt}\x04{one.msgid}"] = {"forms": [wording]}
        else:
            words[one.msgid] = {"forms": [messages.gettext(one.msgid)]}
    return words


def files_by_code(files: Files, *, own_words: bool = False) -> dict[str, str]:
    """`de.po` has the ruleset's words, and `rulec.de.po` has rulec's own."""
    matches = filter(None, map(_FILE.fullmatch, files.paths()))
    return {
        code: match[0]
        for match in matches
        if bool(match[1]) == own_words and (code := language_code(match[2]))
    }


def read_file(files: Files, path: str) -> PoFile:
    try:
        return _read(files.shown(path), files.read(path))
    except Unreadable as problem:
        span = Span(Source(files.shown(path), ""), 1, 1, 1, 1)
        fault = Diagnostic("error", problem.code, problem.message, span, problem.help)
        return _read(path, b"")._replace(diagnostics=[fault], is_whole=False)


def faults(files: Files) -> list[Diagnostic]:
    paths = [*files_by_code(files).values(), *files_by_code(files, own_words=True).values()]
    return [one for path in paths for one in read_file(files, path).diagnostics]


def language(code: str, files: Files) -> tuple[Language, list[Diagnostic]]:
    """`pt-BR` falls back on `pt`, a ruleset's files on rulec's, and all on the original."""
    problems: list[Diagnostic] = []
    codes = list(dict.fromkeys([code.partition("-")[0], code]))
    own = [_shipped(one) for one in codes if one in shipped_codes()[1:]]
    written: list[Catalogue] = []
    for found, own_words in ((own, True), (written, False)):
        paths = files_by_code(files, own_words=own_words)
        for file in (read_file(files, paths[one]) for one in codes if one in paths):
            problems += file.diagnostics
            found.append(_catalogue(file))
    messages = _chained(own, ENGLISH.messages)
    terms = _chained([*map(_standard, own), *written], ENGLISH.terms)
    is_english = code == "en" and not own and not written
    return ENGLISH if is_english else Language(code, messages, terms), problems


def _read(name: str, data: bytes) -> PoFile:
    from rulec_dsl.po_files import read_po

    return read_po(name, data)


@cache
def _shipped(code: str) -> Catalogue:
    return _catalogue(shipped_file(code))


def _catalogue(file: PoFile) -> Catalogue:
    from rulec_dsl.po_files import is_in_use, wordings

    entries = filter(is_in_use, file.entries)
    return Catalogue({(one.msgctxt, one.msgid): wordings(one) for one in entries}, file.forms)


def _standard(own: Catalogue) -> Catalogue:
    entries: dict[Key, Sequence[str]] = {
        (None, text): given for (context, text), given in own.entries.items() if context == STANDARD
    }
    return Catalogue(entries, own.forms)


def _chained(catalogues: Iterable[Catalogue], last: NullTranslations) -> NullTranslations:
    """Each falls back on the one before it."""
    for one in catalogues:
        last = Catalogue(one.entries, one.forms, last)
    return last
