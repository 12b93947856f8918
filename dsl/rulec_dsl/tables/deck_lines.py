"""What a line of a deck list means. The game's own card names settle how it is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from rulec_dsl import limits
from rulec_dsl.model import DeckEntry, Face
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.cells import Cell, Page, listed, one_line, quoted
from rulec_dsl.tables.columns import loose
from rulec_dsl.tables.problems import Problems, too_large
from rulec_dsl.tables.values import whole_number

_LONGEST = limits.CARD_NAME_CHARACTERS + 100
_TIMES = "[xX×*ｘＸ]"
_COUNT = r"(?P<count>[-−]?\d+(?:[.,]\d+)?)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"{_COUNT} ?{_TIMES} (?P<name>.+)",
        rf"{_COUNT} ?[-–,;:] (?P<name>.+)",
        rf"{_COUNT}[ ,;](?P<name>.+)",
        rf"(?P<name>.+?)(?: {_TIMES}| ?×) ?{_COUNT}",
        rf"(?P<name>.+?) ?[(（]{_TIMES}?{_COUNT}[)）]",
        rf"(?P<name>.+?) ?[,;:] ?{_COUNT}",
        rf"{_TIMES}{_COUNT} (?P<name>.+)",
        rf"{_COUNT}{_TIMES}(?P<name>.+)",
    )
)
_TAB_BEFORE_COUNT = re.compile(r"\t(?=\d+\s*$)")
_COMMENT = re.compile(r"^#|^//| #(?!\d)| //")
_BULLET = re.compile(r"[-*•・] ")
_HEADING = re.compile(r"(?P<open>\[)?(?P<name>.+?)(?: ?\(\d+(?: cards)?\))?(?P<close>[\]:：])?")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    str.casefold,
    fold,
    lambda name: fold(name.translate(_TYPOGRAPHY)).strip('"'),
)


class DeckBuilder:
    def __init__(
        self, sections: Mapping[str, frozenset[str]], faces: Mapping[str, Face], problems: Problems
    ) -> None:
        self.entries: list[DeckEntry] = []
        self.section: str | None = None
        self._sections = sections
        self._faces = faces
        self._problems = problems
        self._indexes: dict[int, dict[str, list[str]]] = {}
        self._cards = self._lines = 0

    def add_text(self, page: Page) -> None:
        for line in re.finditer(r"\S(?:[^\n]*\S)?", page.text):
            self.add_line(Cell(line[0], page, *line.span()))

    def add_line(self, cell: Cell, *, headings: bool = True) -> None:
        """A card with or without a count, a heading or a comment."""
        self._count_line(cell)
        line = one_line(_TAB_BEFORE_COUNT.sub(": ", cell.text[:_LONGEST]))
        # A name may hold a `#`, so the longest stretch that names a card is taken.
        cuts = [len(line), *reversed([found.start() for found in _COMMENT.finditer(line)][:5])]
        bare = line[: cuts[-1]].strip()
        if not bare and not self._readings(line):
            return
        readings = next(filter(None, (self._readings(line[:cut].strip()) for cut in cuts)), [])
        heading = _HEADING.fullmatch(bare) if headings else None
        section = self.find_section(heading["name"]) if heading else None
        if heading and section and readings and not heading["close"]:
            self._problems.error(
                "ambiguous-deck-line",
                f"{quoted(bare)} could be a section or a card.",
                cell.span,
                f"Write `{section}:` for the section, or `1x {readings[0][1]}` for the card.",
            )
        elif section:
            self.section = section
        elif len(readings) > 1:
            self._ambiguous(cell, bare, [f"{count}x {name}" for count, name in readings])
        elif readings:
            self._add(readings[0][1], readings[0][0], cell, cell)
        elif heading and heading["close"] and not bare[0].isdigit():
            self.unknown_section(heading["name"], cell)
        else:
            self._unknown_card([name for _, name in _splits(bare)], cell)

    def add_card(self, name: Cell, count: Cell | None) -> None:
        self._count_line(name)
        words = one_line(name.text[:_LONGEST])
        found = next(
            filter(None, (self._cards_named(words, n) for n in range(len(_SPELLINGS)))), []
        )
        if len(found) > 1:
            self._ambiguous(name, words, found)
        elif found:
            self._add(found[0], count.text.strip(" xX×") if count else "1", name, count or name)
        else:
            self._unknown_card([words], name)

    def is_card(self, words: str) -> bool:
        return bool(self._cards_named(one_line(words[:_LONGEST]), len(_SPELLINGS) - 1))

    def find_section(self, words: str) -> str | None:
        if words in self._sections:
            return words
        key = loose(words)
        for spelling in (key, key.removesuffix("deck"), key + "s", key.removesuffix("s")):
            for section in self._sections:
                if loose(section) == spelling:
                    return section
        return None

    def unknown_section(self, words: str, cell: Cell) -> None:
        self.section = None
        meant = nearest(words[:_LONGEST], self._sections)
        sections = listed(list(self._sections))
        self._problems.error(
            "unknown-section",
            f"A deck has no section {quoted(words)}.",
            cell.span,
            f"Did you mean `{meant}`?" if meant else f"Its sections are {sections}.",
        )

    def _count_line(self, cell: Cell) -> None:
        self._lines += 1
        if self._lines > 2 * limits.CARDS_IN_GAME:
            raise too_large(2 * limits.CARDS_IN_GAME, "lines", cell.span)

    def _cards_named(self, words: str, spelling: int) -> list[str]:
        spell = _SPELLINGS[spelling]
        if spelling not in self._indexes:
            index = self._indexes[spelling] = {}
            for name in self._faces:
                index.setdefault(spell(name), []).append(name)
        return self._indexes[spelling].get(spell(words), [])

    def _readings(self, line: str) -> list[tuple[str, str]]:
        """Each count and card that the line could mean, under the strictest spelling that fits."""
        splits = list(_splits(line))
        # Case alone must not choose between readings, so the search starts at the second spelling.
        for spelling in range(1, len(_SPELLINGS)):
            found = [
                (n, name) for n, words in splits for name in self._cards_named(words, spelling)
            ]
            if found:
                return list(dict.fromkeys(found))
        return []

    def _add(self, name: str, written: str, cell: Cell, count_cell: Cell) -> None:
        count = whole_number(written)
        kind = self._faces[name].kind
        takers = (section for section, kinds in self._sections.items() if kind in kinds)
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
        help = f"Write {listed(readings, 'or')}."
        self._problems.error("ambiguous-deck-line", message, cell.span, help)

    def _unknown_card(self, spellings: list[str], cell: Cell) -> None:
        """`spellings` are the parts of the line that may be the name, the likeliest first."""
        words, meant = spellings[0], None
        for spelling in dict.fromkeys((spellings[0], spellings[-1])):
            if meant := nearest(spelling, self._faces):
                words = spelling
                break
        at = cell.page.text.find(words, cell.start, cell.end)
        help = "A line is a count and a card's name. Start a title or a comment with `#`."
        counted = re.fullmatch(r"(.+) (\d+)", words)
        if counted and self.is_card(counted[1]):
            help, meant = f"For several copies, write `{counted[1]} x{counted[2]}`.", None
        elif meant:
            help = f"Did you mean {quoted(meant)}?"
        elif section := nearest(words, self._sections):
            help = f"Did you mean the section `{section}:`?"
        self._problems.error(
            "unknown-deck-card",
            f"There is no card named {quoted(words)}.",
            cell.page.span(at, at + len(words)) if at >= 0 else cell.span,
            help,
            replacement=meant if at >= 0 else None,
        )


def _splits(line: str) -> Iterator[tuple[str, str]]:
    """Each way to take a line as a count and a name. The last is the whole line, once."""
    bullet = _BULLET.match(line)
    for text in (line[bullet.end() :], line) if bullet else (line,):
        for form in _FORMS:
            if found := form.fullmatch(text):
                yield found["count"], found["name"].strip()
        yield "1", text
