"""Reads a gettext `.po` file, which anybody may have written."""

from __future__ import annotations

import re
from gettext import c2py
from typing import NamedTuple

import polib

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Related, Source, Span
from rulec_dsl.sentences import gaps_in
from rulec_dsl.suggestions import nearest
from rulec_dsl.syntax import read_source
from rulec_dsl.words import listed_names

# Which form each number below 200 takes. Every language repeats itself from 100 on.
Forms = tuple[int, ...]
ENGLISH_FORMS: Forms = tuple(int(n != 1) for n in range(200))

_TEXT = r'"(?:[^"\\]|\\["\\nt])*"'
_KEYWORD = r"msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\]"
_LINE = re.compile(rf"(?:(?:{_KEYWORD})[ \t]+)?{_TEXT}")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")
_PLURAL_FORMS = re.compile(r"nplurals *= *([1-6]) *; *plural *= *([^;]+);?")
# polib drops the last entry of a file that ends with a comment.
_LAST = '\n\nmsgid "\x00"\nmsgstr ""\n'


class PoFile(NamedTuple):
    entries: polib.POFile
    forms: Forms
    diagnostics: list[Diagnostic]
    is_whole: bool = True  # false if it cannot be written again from `entries` without a loss


def read_po(name: str, data: bytes) -> PoFile:
    source, found = read_source(name, data)
    reader = _Reader(source, list(found))
    entries = None if any(one.severity == "error" for one in found) else reader.parsed()
    if entries is None:
        return PoFile(polib.POFile(), ENGLISH_FORMS, reader.problems, is_whole=False)
    count, forms = reader.plural_forms(entries)
    is_whole = reader.has_each_once(entries) and count > 0
    for entry in filter(is_in_use, entries):
        reader.check(entry, count)
    return PoFile(entries, forms, reader.problems[: limits.SYNTAX_ERRORS], is_whole)


def wordings(entry: polib.POEntry) -> list[str]:
    plurals = entry.msgstr_plural
    return [plurals[form] for form in sorted(plurals)] if plurals else [entry.msgstr]


def is_in_use(entry: polib.POEntry) -> bool:
    return not entry.obsolete and not entry.fuzzy and any(wordings(entry))


class _Reader:
    def __init__(self, source: Source, problems: list[Diagnostic]) -> None:
        self.source, self.problems = source, problems

    def parsed(self) -> polib.POFile | None:
        lines = [self._line(number, line) for number, line in enumerate(self.source.lines, 1)]
        if None in lines:
            del self.problems[limits.SYNTAX_ERRORS :]
            return None
        try:
            entries = polib.pofile("\n".join(line or "" for line in lines) + _LAST, wrapwidth=0)
        except OSError as error:
            number = int(re.findall(r"line (\d+)", str(error))[-1])
            last = max(at for at, line in enumerate(lines, 1) if line)
            help = 'An entry is a line `msgid "..."`, and under it one line `msgstr "..."`.'
            self._error(min(number, last), "An entry is out of order or unfinished here.", help)
            return None
        if after_all := entries.pop().tcomment:
            entries.header = f"{entries.header}\n{after_all}".lstrip()
        return entries

    def _line(self, number: int, text: str) -> str | None:
        """As polib can read it. It would take a missing quote for a letter, and say nothing."""
        line = text.strip()
        if odd := _CONTROL.search(line):
            self._error(number, f"This line has the control character U+{ord(odd[0]):04X}.")
        elif line.startswith("#"):
            is_entry = line.startswith("#~") and _LINE.fullmatch(line[2:].strip())
            if is_entry:
                return f"#~ {line[2:].strip()}"
            return line if re.match(r"#([.,:]? |\| |~\||$)", line) else f"# {line[1:]}"
        elif not line or _LINE.fullmatch(line):
            return line
        elif not re.match(rf'({_KEYWORD})\s|"', line):
            help = "A line starts with `msgid`, `msgstr`, a quote, or `#` for a comment."
            self._error(number, "This line is no part of an entry.", help)
        else:
            help = r"Use straight quotes. Inside them, write `\"` for a quote and `\\` for `\`."
            self._error(number, "The text on this line is not in one pair of quotes.", help)
        return None

    def plural_forms(self, entries: polib.POFile) -> tuple[int, Forms]:
        rule = entries.metadata.get("Plural-Forms")
        if rule is None:
            return 2, ENGLISH_FORMS
        try:
            if match := _PLURAL_FORMS.fullmatch(rule):
                # c2py takes nothing but `n`, numbers and operators, and few of them.
                forms = tuple(map(c2py(match[2]), range(len(ENGLISH_FORMS))))
                if all(0 <= form < int(match[1]) for form in forms):
                    return int(match[1]), forms
        except (ValueError, SyntaxError, ArithmeticError):
            pass
        self._error(
            next((n for n, line in enumerate(self.source.lines, 1) if "Plural-" in line), 1),
            "`Plural-Forms` does not give each number one of the language's forms.",
            "English has `nplurals=2; plural=(n != 1);`. A language has at most 6 forms.",
        )
        return 0, ENGLISH_FORMS

    def has_each_once(self, entries: polib.POFile) -> bool:
        seen: dict[object, polib.POEntry] = {}
        before = len(self.problems)
        for entry in (one for one in entries if not one.obsolete):
            if (first := seen.setdefault((entry.msgctxt, entry.msgid), entry)) is not entry:
                related = Related("The first is here.", self._span(self._line_of(first, "msgid")))
                line = self._line_of(entry, "msgid")
                self._error(line, "This text has two entries.", "Keep one of them.", related)
        return len(self.problems) == before

    def check(self, entry: polib.POEntry, count: int) -> None:
        given = wordings(entry)
        numbers = sorted(number for number, text in entry.msgstr_plural.items() if text)
        if count and numbers != list(range(count if entry.msgid_plural else 0)):
            wanted = [f"msgstr[{n}]" for n in range(count)] if entry.msgid_plural else ["msgstr"]
            message = f"This entry needs a text for {listed_names(wanted)}, and no other."
            help = "`Plural-Forms`, at the top of the file, says how many forms a number has."
            return self._error(self._line_of(entry, "msgstr"), message, help)
        known = dict.fromkeys(gaps_in(entry.msgid) + gaps_in(entry.msgid_plural))
        for form, text in enumerate(given):
            keyword = f"msgstr[{form}]" if entry.msgid_plural else "msgstr"
            if len(text) > limits.CELL_CHARACTERS + 2 * len(entry.msgid):
                self._error(self._line_of(entry, keyword), "This translation is far too long.")
            elif odd := [gap for gap in gaps_in(text) if gap not in known]:
                near = nearest(odd[0], known)
                gaps = listed_names(f"{{{gap}}}" for gap in known) or "none"
                help = f"Did you mean `{{{near}}}`?" if near else f"Its gaps are: {gaps}."
                message = f"The original has no gap `{{{odd[0][:80]}}}`."
                self._error(self._line_of(entry, keyword), message, help)
            elif len(gaps_in(text)) > 2 * len(gaps_in(entry.msgid_plural or entry.msgid)) + 1:
                self._error(self._line_of(entry, keyword), "This repeats its gaps too often.")
            else:
                continue
            return None
        # One form may spell its number out, as in "a card".
        used = {gap for text in given for gap in gaps_in(text)}
        if lost := [gap for gap in known if gap not in used]:
            help = "Copy it as it is, with its braces. It may stand anywhere in the sentence."
            message = f"This translation leaves out the gap `{{{lost[0]}}}`."
            self._error(self._line_of(entry, "msgstr"), message, help)
        return None

    def _line_of(self, entry: polib.POEntry, keyword: str) -> int:
        lines, start = self.source.lines, entry.linenum or 1
        numbers = range(start, len(lines) + 1)
        return next((n for n in numbers if lines[n - 1].lstrip().startswith(keyword)), start)

    def _span(self, line: int) -> Span:
        return Span(self.source, line, 1, line, len(self.source.lines[line - 1]) + 1)

    def _error(self, line: int, message: str, help: str = "", *related: Related) -> None:
        span = self._span(line)
        self.problems.append(Diagnostic("error", "bad-translation", message, span, help, related))
