"""Puts a deck list's cards in their sections, and reports the lines that name none."""

from __future__ import annotations

import re
from collections.abc import Mapping

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.model import DeckEntry, Face
from rulec_dsl.suggestions import nearest
from rulec_dsl.tables.cells import Cell, all_quoted, one_line, quoted
from rulec_dsl.tables.columns import loose
from rulec_dsl.tables.deck_headings import part_named
from rulec_dsl.tables.deck_names import CardNames, Reading, likely_names
from rulec_dsl.tables.problems import Problems, too_large
from rulec_dsl.tables.values import whole_number

_LONGEST = limits.CARD_NAME_CHARACTERS + 100
_TAB_BEFORE_COUNT = re.compile(r"\t(?=\d+\s*$)")
_COMMENT = re.compile(r"^#|^//| #(?!\d)| //")


@frozen
class DeckLine:
    """`bare` is its `words` without their comment. It has `readings` if it names a card."""

    cell: Cell
    words: str
    bare: str
    readings: list[Reading]


class DeckBuilder:
    """A card goes to `section` if there is one, or to `preferred` if that takes its kind."""

    def __init__(
        self, sections: Mapping[str, frozenset[str]], faces: Mapping[str, Face], problems: Problems
    ) -> None:
        self.entries: list[DeckEntry] = []
        self.section: str | None = None
        self.preferred: str | None = None
        self.sections = sections
        self.faces = faces
        self.names = CardNames(faces)
        self._problems = problems
        self._names_hold_comments = any(re.search("[#/＃／]", name) for name in faces)
        self._cards = self._lines = 0

    def read_line(self, cell: Cell) -> DeckLine:
        self._count_line(cell)
        words = one_line(_TAB_BEFORE_COUNT.sub(": ", cell.text[:_LONGEST]))
        # A name may hold a `#` or `//`, so the longest stretch that names a card is taken.
        cuts = [len(words), *reversed([found.start() for found in _COMMENT.finditer(words)][:5])]
        bare = words[: cuts[-1]].strip()
        cuts = cuts if self._names_hold_comments else cuts[-1:]
        read = self.names.readings if bare else self.names.plain_readings
        readings = next(filter(None, (read(words[:cut].strip()) for cut in cuts)), [])
        if self.names.export_readings > limits.DECK_MARKS:
            raise too_large(limits.DECK_MARKS, "headings, set codes, marks and tags", cell.span)
        return DeckLine(cell, words, bare, readings)

    def add_line(self, line: DeckLine) -> None:
        """A card with or without a count, or a comment."""
        if line.readings[1:]:
            self._ambiguous(line.cell, line.bare, [f"{r.count}x {r.name}" for r in line.readings])
        elif line.readings:
            self._add(line.readings[0].name, line.readings[0].count, line.cell, line.cell)
        elif line.bare:
            self._unknown_card(likely_names(line.bare), line.cell)

    def add_card(self, name: Cell, count: Cell | None) -> None:
        self._count_line(name)
        words = one_line(name.text[:_LONGEST])
        found = self.names.named(words)
        if len(found) > 1:
            self._ambiguous(name, words, found)
        elif found:
            self._add(found[0], count.text.strip(" xX×") if count else "1", name, count or name)
        else:
            self._unknown_card([words], name)

    def is_card(self, words: str) -> bool:
        return bool(self.names.named(one_line(words[:_LONGEST])))

    def find_section(self, words: str) -> str | None:
        if words in self.sections:
            return words
        key = loose(words)
        for spelling in (key, key.removesuffix("deck"), key + "s", key.removesuffix("s")):
            for section in self.sections:
                if loose(section) == spelling:
                    return section
        return None

    def section_for(self, words: str) -> str | None:
        """Also under an export's name for it: `Sideboard` for `side`."""
        part = part_named(words) or ()
        return self.find_section(words) or next(
            (s for s in self.sections if loose(s) in part), None
        )

    def takes(self, section: str, card: str) -> bool:
        return self.faces[card].kind in self.sections[section]

    def unknown_section(self, words: str, cell: Cell) -> None:
        self.section = None
        meant = nearest(words[:_LONGEST], self.sections)
        sections = all_quoted(list(self.sections))
        self._problems.error(
            "unknown-section",
            f"A deck has no section {quoted(words)}.",
            cell.span,
            f"Did you mean `{meant}`?"
            if meant
            else f"Its sections are {sections}. Write one of those, or remove these cards.",
        )

    def _count_line(self, cell: Cell) -> None:
        self._lines += 1
        if self._lines > 2 * limits.CARDS_IN_GAME:
            raise too_large(2 * limits.CARDS_IN_GAME, "lines", cell.span)

    def _add(self, name: str, written: str, cell: Cell, count_cell: Cell) -> None:
        count = whole_number(written)
        kind = self.faces[name].kind
        takers = (one for one in (self.preferred, *self.sections) if one and self.takes(one, name))
        section = self.section or next(takers, None)
        if count is None or count < 0:
            said = f", not {quoted(written)}" if written else ""
            message = f"The count of {quoted(name)} should be a whole number, 0 or more{said}."
            self._problems.error("bad-count", message, count_cell.span)
        elif section is None:
            message = f"No section of a deck takes {kind} cards, such as {quoted(name)}."
            self._problems.error("card-without-section", message, cell.span)
        elif count:
            self._cards += count
            if self._cards > limits.CARDS_IN_GAME:
                raise too_large(limits.CARDS_IN_GAME, "cards", cell.span)
            self.entries.append(DeckEntry(section, name, count, cell.span))

    def _ambiguous(self, cell: Cell, words: str, readings: list[str]) -> None:
        message = f"{quoted(words)} can be read in more than one way."
        help = f"Write {all_quoted(readings, 'or')}."
        self._problems.error("ambiguous-deck-line", message, cell.span, help)

    def _unknown_card(self, spellings: list[str], cell: Cell) -> None:
        """`spellings` are the parts of the line that may be the name, the likeliest first."""
        words, meant = spellings[0], None
        # With its brackets, a name may be a slip for a card that has some too.
        for spelling in sorted(spellings, key=self.is_card):
            if meant := self.names.nearest(spelling):
                words = spelling
                break
        at = cell.page.text.find(words, cell.start, cell.end)
        help = "A line is a count and a card's name. Start a title or a comment with `#`."
        counted = re.fullmatch(r"(.+) (\d+)", words)
        counted = counted or re.fullmatch(r"(.+?) ?[(\[<] ?(\d+)\D*", spellings[-1])
        if counted and self.is_card(counted[1]):
            help, meant = f"For several copies, write `{counted[1]} x{counted[2]}`.", None
        elif meant:
            help = f"Did you mean {quoted(meant)}?"
        elif re.search(r"\[url=|\]\(http|<\??\w+[ >]|^\[?\{", cell.text[:_LONGEST]):
            help = "Export the list as plain text, without links or markup."
        elif section := nearest(words, self.sections):
            help = f"Did you mean the section `{section}:`?"
        self._problems.error(
            "unknown-deck-card",
            f"There is no card named {quoted(words)}.",
            cell.page.span(at, at + len(words)) if at >= 0 else cell.span,
            help,
            replacement=meant if at >= 0 else None,
        )
