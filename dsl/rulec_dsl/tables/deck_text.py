"""A deck list as it is typed or exported: cards among headings, totals and remarks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import define, evolve

from rulec_dsl.model import DeckEntry
from rulec_dsl.suggestions import nearest
from rulec_dsl.tables import deck_headings as headings
from rulec_dsl.tables.cells import Cell, Page, all_quoted, quoted
from rulec_dsl.tables.columns import loose
from rulec_dsl.tables.deck_headings import DeckHeading, as_heading, part_named, stated_total
from rulec_dsl.tables.deck_lines import DeckBuilder, DeckLine
from rulec_dsl.tables.deck_names import COUNT_FIRST
from rulec_dsl.tables.problems import Problems

_SECTION = re.compile(r"\[?(?P<name>.+?)(?: ?\(\d+(?: cards)?\))?(?P<close>[\]:：])?")
_FOOTER = re.compile(r"-.+[(（]\d+[)）]-")
_PREFIX = re.compile(r"SB: ?", re.IGNORECASE)
# Round brackets with a number after them hold a set's code.
_TAG = re.compile(r"(?:\[|#!|\*|\((?=[Ss][^()]*\)(?! \d)))([^\[\](){}#*,]+)")
_NOT_IN_DECK = re.compile(r"\[[^\[\],]*\{noDeck\}")
_RULE = re.compile(r"[-=*_~ ]{3,}")
_LEFT_OUT = (headings.MAYBE, headings.COMPANION)
_HAS_A_SECTION = (headings.SIDEBOARD, headings.COMMANDER, headings.EXTRA)


@define
class _Group:
    """What has been read under a heading. `is_guess` if the heading may be a misspelt card."""

    line: DeckLine
    heading: DeckHeading
    is_guess: bool = False
    cards: int = 0
    lines: int = 0


def read_typed_deck(page: Page, deck: DeckBuilder, problems: Problems) -> None:
    found = re.finditer(r"\S(?:[^\n]*\S)?", page.text)
    lines = [deck.read_line(Cell(line[0], page, *line.span())) for line in found]
    # A drawn line parts the cards as an empty one does.
    lines = [line for line in lines if line.readings or not _RULE.fullmatch(line.bare)]
    _Reader(deck, problems, _headings_first(lines)).read()


def _headings_first(lines: list[DeckLine]) -> list[DeckLine]:
    """Japanese sites write `-土地(24)-` below its cards."""
    ends = [
        at for at, line in enumerate(lines) if not line.readings and _FOOTER.fullmatch(line.bare)
    ]
    if not ends or any(line.readings for line in lines[ends[-1] :]):
        return lines
    first = next((at for at, line in enumerate(lines[: ends[0]]) if line.readings), None)
    if first is None:
        return lines
    groups = ([lines[end], *lines[last + 1 : end]] for last, end in pairwise([first - 1, *ends]))
    return [*lines[:first], *(line for group in groups for line in group), *lines[ends[-1] + 1 :]]


class _Reader:
    def __init__(self, deck: DeckBuilder, problems: Problems, lines: Sequence[DeckLine]) -> None:
        self._deck, self._problems, self._lines = deck, problems, lines
        self._types = headings.type_words({face.kind for face in deck.faces.values()})
        # Every heading, and the section's and the type's that are open.
        self._groups: list[_Group] = []
        self._part: _Group | None = None
        self._type: _Group | None = None
        self._totals: list[tuple[DeckLine, int]] = []
        self._uncounted: Counter[str] = Counter()
        self._title: DeckLine | None = None
        self._leaves_out: tuple[str, ...] | None = None
        self._companions: list[DeckLine] = []
        self._names_sections = False

    def read(self) -> None:
        for at, line in enumerate(self._lines):
            if line.readings:
                self._card_or_section(line)
            elif not line.bare:
                self._comment(line, at)
            elif not (self._prefixed(line) or self._heading(line, at) or self._aside(line, at)):
                self._unknown(line)
        self._check_lone_heading()
        self._check_counts()
        self._check_title()
        self._check_companions()
        self._check_last_group()

    def _card_or_section(self, line: DeckLine) -> None:
        written = _SECTION.fullmatch(line.bare)
        section = self._deck.find_section(written["name"]) if written else None
        if not written or not section:
            self._card(line)
        elif written["close"] or not self._deck.names.plain_readings(line.bare):
            self._open_part(line, as_heading(line.bare), section=section)
        else:
            self._problems.error(
                "ambiguous-deck-line",
                f"{quoted(line.bare)} could be a section or a card.",
                line.cell.span,
                f"Write `{section}:` for the section, "
                f"or `1x {line.readings[0].name}` for the card.",
            )

    def _card(self, line: DeckLine, section: str | None = None) -> None:
        deck = self._deck
        tags = [tag.strip() for tag in _TAG.findall(_tags_of(line))]
        if self._leaves_out is headings.COMPANION:
            self._companions.append(line)
        if self._leaves_out:
            return
        tagged = next((tag for tag in tags if part_named(tag) in _HAS_A_SECTION), None)
        if headings.MAYBE in map(part_named, tags):
            self._warn_left_out(line, "This card is only being considered, and")
            return
        if not tagged and _NOT_IN_DECK.search(_tags_of(line)):
            self._warn_left_out(line, "This card is marked `noDeck`, and")
            return
        if tagged and not (section := section or deck.section_for(tagged)):
            self._warn_no_section(line, tagged)
        before, usual = len(deck.entries), deck.section
        deck.section = section or usual
        deck.add_line(line)
        deck.section = usual
        self._names_sections |= bool(section)
        for entry in deck.entries[before:]:
            if not COUNT_FIRST.search(line.bare) and entry.count == 1:
                self._uncounted[entry.section] += 1
            for group in filter(None, (self._part, self._type)):
                if not section or group is self._type or self._section_of(group) == section:
                    group.cards += entry.count
                    group.lines += 1

    def _section_of(self, group: _Group) -> str | None:
        return self._deck.section_for(group.heading.name)

    def _prefixed(self, line: DeckLine) -> bool:
        """`SB: 2 Old Mill`."""
        prefix = _PREFIX.match(line.cell.text)
        if not prefix or not line.bare[prefix.end() :].strip("0123456789 "):
            return False
        text, start = line.cell.text[prefix.end() :], line.cell.start + prefix.end()
        if section := self._deck.section_for("sideboard"):
            self._card(self._deck.read_line(evolve(line.cell, text=text, start=start)), section)
        else:
            self._deck.unknown_section("sideboard", line.cell)
        return True

    def _heading(self, line: DeckLine, at: int) -> bool:
        deck, heading = self._deck, as_heading(line.bare)
        written = _SECTION.fullmatch(line.bare)
        if written and (section := deck.find_section(written["name"])):
            self._open_part(line, heading, section=section)
        elif (
            not heading
            or stated_total(line.bare) is not None
            or (line.bare[0].isdigit() and self._may_be_a_card(heading, at))
        ):
            return False
        elif (part := part_named(heading.name)) is headings.MAIN:
            self._open_part(line, heading, preferred=deck.section_for(heading.name))
            # Arena may write `Deck`, and still mark the sideboard with an empty line alone.
            self._names_sections = bool(deck.entries)
        elif section := deck.section_for(heading.name):
            self._open_part(line, heading, section=section)
        elif part in _LEFT_OUT:
            self._leave_out(line, heading)
        elif part:
            deck.unknown_section(heading.name, line.cell)
        elif loose(heading.name) in self._types and (heading.count or self._card_follows(at)):
            self._open_type(_Group(line, heading, is_guess=line.bare[0].isdigit()))
        elif not heading.is_marked or not self._card_follows(at):
            return False
        elif nearest(heading.name, deck.sections) or headings.misspells_a_part(heading.name):
            deck.unknown_section(heading.name, line.cell)
        else:
            self._open_type(_Group(line, heading, is_guess=True))
        return True

    def _may_be_a_card(self, heading: DeckHeading, at: int) -> bool:
        """`4 Lands` is a heading only above cards, and `4 Sideboard` always."""
        return not self._card_follows(at) and not part_named(heading.name)

    def _card_follows(self, at: int) -> bool:
        """One whose count is written another way than `Beasts (7)`, or that too is a card."""
        return any(COUNT_FIRST.match(line.bare) or _ends_in_mai(line) for line in self._next(at))

    def _next(self, at: int) -> Sequence[DeckLine]:
        return self._lines[at + 1 : at + 2]

    def _comment(self, line: DeckLine, at: int) -> None:
        """`//Sideboard` is a heading to the sites that write it."""
        heading, deck = as_heading(line.words), self._deck
        if not heading:
            return
        section, part = deck.section_for(heading.name), part_named(heading.name)
        if at == 0 and line.words.startswith("# ") and part is not headings.MAIN:
            return
        if part is headings.MAYBE and not section:
            self._leave_out(line, heading)
        elif section and deck.section not in (None, section):
            self._problems.warn(
                "doubtful-section",
                f"This is a comment, so the cards below it stay in `{deck.section}`.",
                line.cell.span,
                f"To start the section, write `{section}:`.",
            )
        elif section or (part is headings.MAIN and not deck.section):
            self._open_part(line, heading, section=deck.section, preferred=section)
        elif part in _HAS_A_SECTION and any(map(_is_card, self._next(at))):
            self._warn_no_section(line, heading.name)
        elif heading.count:
            self._type = None

    def _aside(self, line: DeckLine, at: int) -> bool:
        if (total := stated_total(line.bare)) is not None:
            self._totals.append((line, total))
            return True
        follows_about = at > 0 and self._lines[at - 1].bare.casefold() == "about"
        if headings.is_remark(line.bare) or (follows_about and line.bare.startswith("Name ")):
            return True
        stands_apart = any(_is_apart(line, below) or not below.readings for below in self._next(at))
        is_counted = COUNT_FIRST.match(line.bare) or line.bare.endswith((":", "：", "]"))
        if at == 0 and stands_apart and not is_counted:
            self._title = line
        return self._title is line

    def _unknown(self, line: DeckLine) -> None:
        written = _SECTION.fullmatch(line.bare)
        is_closed = line.bare.endswith((":", "：")) or line.bare[0] + line.bare[-1] == "[]"
        if written and written["close"] and is_closed and not line.bare[0].isdigit():
            self._deck.unknown_section(written["name"], line.cell)
        elif self._leaves_out is not headings.MAYBE:
            self._deck.add_line(line)

    def _open_part(
        self,
        line: DeckLine,
        heading: DeckHeading | None,
        *,
        section: str | None = None,
        preferred: str | None = None,
    ) -> None:
        self._deck.section, self._deck.preferred = section, preferred
        self._part, self._type = _Group(line, heading or DeckHeading("", None, False)), None
        self._groups.append(self._part)
        self._leaves_out, self._names_sections = None, True

    def _open_type(self, group: _Group) -> None:
        if not self._leaves_out:
            self._type = group
            self._groups.append(group)

    def _leave_out(self, line: DeckLine, heading: DeckHeading) -> None:
        self._open_part(line, None)
        self._leaves_out = part_named(heading.name)
        if self._leaves_out is headings.MAYBE:
            self._warn_left_out(line, "The cards under this heading are only being considered, and")

    def _warn_left_out(self, line: DeckLine, subject: str) -> None:
        message = f"{subject} left out of the deck."
        help = "Remove such cards from the list, or move them to a section."
        self._problems.warn("doubtful-section", message, line.cell.span, help)

    def _warn_no_section(self, line: DeckLine, name: str) -> None:
        self._problems.warn(
            "doubtful-section",
            f"A deck has no section {quoted(name)}, so such cards join the others.",
            line.cell.span,
            f"Put them under a heading, or remove them. The sections are "
            f"{all_quoted([f'{section}:' for section in self._deck.sections])}.",
        )

    def _check_companions(self) -> None:
        listed = {entry.face for entry in self._deck.entries}
        for line in self._companions:
            if not any(reading.name in listed for reading in line.readings):
                self._warn_left_out(line, "This card is listed only as a companion, and")

    def _check_lone_heading(self) -> None:
        """With no other heading beside it, `Tokens (2)` may be a card or a section."""
        grouping = [group for group in self._groups if group.heading.count]
        if len(grouping) != 1 or self._totals or not (lone := grouping[0]).is_guess:
            return
        if lone.heading.count != lone.cards:
            return  # That is reported with the counts.
        if self._deck.names.nearest(lone.heading.name):
            self._deck.add_line(lone.line)
        elif len(self._deck.entries) - lone.lines > self._uncounted.total():
            self._warn_no_section(lone.line, lone.heading.name)

    def _check_counts(self) -> None:
        is_whole = not self._problems.errors
        # Once one such line has proved to be a heading, the others are too.
        is_export = any(one.is_guess and one.heading.count == one.cards for one in self._groups)
        for group in self._groups:
            line, stated = group.line, group.heading.count
            # Pokémon TCG Live counts the lines under `Trainer: 12`.
            counts_lines = bool(re.search(r": ?\d+$", line.bare)) and stated == group.lines
            if stated in (None, group.cards) or counts_lines or not is_whole:
                continue
            may_be_card = group.is_guess and not is_export and not self._problems.is_full
            if may_be_card and self._deck.names.nearest(group.heading.name):
                self._deck.add_line(line)
            else:
                self._warn_count(line, f"says {stated}, but has {group.cards} under it")
        by_section: Counter[str] = Counter()
        for entry in self._deck.entries:
            by_section[entry.section] += entry.count
        # A total may be of one section, and may leave out a card that has no count: an identity.
        sums = {*by_section.values(), *(by_section - self._uncounted).values(), by_section.total()}
        sums.add(by_section.total() - self._uncounted.total())
        for line, total in self._totals:
            if total not in sums and is_whole:
                self._warn_count(line, f"says {total}, but the list has {by_section.total()}")

    def _warn_count(self, line: DeckLine, fault: str) -> None:
        message = f"{quoted(line.bare or line.words)} {fault}."
        help = "Look for a line that is missing or misplaced, or correct the number."
        self._problems.warn("count-mismatch", message, line.cell.span, help)

    def _check_title(self) -> None:
        """An export starts with the deck's name. In a typed list, that line may be a slip."""
        if not (title := self._title):
            return
        is_export = self._totals or any(group.heading.count for group in self._groups)
        is_near = self._deck.names.nearest(title.bare) or nearest(title.bare, self._deck.sections)
        has_counts = 2 * self._uncounted.total() < len(self._deck.entries)
        if not is_export and (is_near or not has_counts):
            self._deck.add_line(title)
        elif is_near or not is_export:
            message = f"There is no card named {quoted(title.bare)}, so it is read as a title."
            help = "If it is one, start its line with `#`."
            self._problems.warn("deck-title", message, title.cell.span, help)

    def _check_last_group(self) -> None:
        """MTGO marks its sideboard with nothing but an empty line."""
        deck = self._deck
        if self._names_sections or self._problems.errors or not deck.entries:
            return
        gaps = (below for above, below in pairwise(self._lines) if _is_apart(above, below))
        top, bottom = deck.entries[0].span.line, deck.entries[-1].span.line
        starts = [line for line in gaps if top < line.cell.span.line <= bottom]
        # A group that starts with a comment or a heading says what it is.
        if not starts or not (first := starts[-1]).readings:
            return
        last = [entry for entry in deck.entries if entry.span.line >= first.cell.span.line]
        if section := next(self._other_homes(last), None):
            self._problems.warn(
                "doubtful-section",
                f"The cards after this gap may be the `{section}`, "
                f"but are read as `{last[0].section}`.",
                first.cell.span,
                f"Write `{section}:` above them. Or, if they belong with the rest, "
                f"start the list with `{last[0].section}:`.",
            )

    def _other_homes(self, entries: Sequence[DeckEntry]) -> Iterator[str]:
        """The empty sections that could hold all these cards, a sideboard first."""
        deck = self._deck
        used = {entry.section for entry in deck.entries}
        for section in (deck.section_for("sideboard"), *deck.sections):
            if (
                section
                and section not in used
                and all(deck.takes(section, e.face) for e in entries)
            ):
                yield section


def _is_card(line: DeckLine) -> bool:
    return bool(line.readings)


def _ends_in_mai(line: DeckLine) -> bool:
    """`灰のカラス 3枚` or `《灰のカラス》×3`."""
    return bool(line.readings and re.search(r"(?:枚|× ?\d+)$", line.bare))


def _is_apart(above: DeckLine, below: DeckLine) -> bool:
    return below.cell.span.line > above.cell.span.line + 1


def _tags_of(line: DeckLine) -> str:
    """What follows the card: `[Sideboard]`, `*CMDR*` or `#!Commander`."""
    marks = line.readings[0].marks if line.readings else ""
    return marks + " ".join(re.findall(r" #![^#]+", line.words))
