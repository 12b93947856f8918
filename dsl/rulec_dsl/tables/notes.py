"""The columns that no heading claims: those that stand in for one, and those that look as if."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl.tables.cells import Cell, quoted
from rulec_dsl.tables.columns import Column, Columns, is_note, loose
from rulec_dsl.tables.headings import COPIES, COPIES_OR_NUMBER, TEXTS
from rulec_dsl.tables.layout import Entry
from rulec_dsl.tables.problems import Problems
from rulec_dsl.tables.stated import under_the_line
from rulec_dsl.tables.values import BadCell, bare_count, whole_number, words_of

_MOST_USUAL_COPIES = 100
_MOST_COPIES_UNDER_NUM = 40
_ROWS_OF_A_NUMBERING = 6
_COPIES = frozenset(map(loose, COPIES))


def unread_headers(columns: Columns) -> dict[str, Cell]:
    read = set(columns.sources.values())
    return {
        key: header
        for key, header in columns.headers.items()
        if key not in read and not columns.is_spoken_for(header.text)
    }


def with_stand_ins(entries: Sequence[Entry], columns: Columns) -> Sequence[Entry]:
    """Reads copies and text from their usual headings, if every cell there can be read so."""
    free = {
        key: loose(header.text)
        for key, header in unread_headers(columns).items()
        if columns.may_stand_in(header.text)
    }
    counts = [key for key, heading in free.items() if heading in _COPIES]
    texts = (key for usual in map(loose, TEXTS) for key in free if free[key] == usual)
    found: dict[Column, str] = {}
    if _lacks_copies(columns) and len(counts) == 1:
        numbers = _numbers(entries, counts[0], columns)
        if numbers and (free[counts[0]] != COPIES_OR_NUMBER or _are_plainly_copies(numbers)):
            found[columns.by_title["copies"]] = counts[0]
    text = columns.by_title["text"]
    if text not in columns.sources and not text.field:
        key = next(texts, None)
        if key and _is_text(entries, key):
            found[text] = key
    columns.sources |= found

    def added(entry: Entry) -> dict[Column, Cell]:
        return {column: entry.headed[key] for column, key in found.items() if key in entry.headed}

    return [evolve(one, cells={**one.cells, **added(one)}) if found else one for one in entries]


def warn_of_unread(
    entries: Sequence[Entry], unread: Mapping[str, Cell], columns: Columns, problems: Problems
) -> None:
    """Of a column that may hold the copies, the names or a field, in a table that has none."""
    lacks_names = columns.name not in columns.sources
    for key, header in unread.items():
        if is_note(header.text) and not header.text.lstrip().startswith("#"):
            continue
        if field := _lacking_field(header.text, columns):
            title, outcome = field.written, f"every card has the default `{field.title}`"
        elif _lacks_copies(columns) and _may_be_copies(entries, key, columns):
            title, outcome = "copies", "each row is one card"
        elif lacks_names and _may_be_names(entries, key):
            title, outcome, lacks_names = "name", "the cards are named from their fields", False
        else:
            continue
        problems.warn(
            "unread-column",
            f"The column {quoted(header.text)} is not read, so {outcome}.",
            header.span,
            f"If it gives each card's {title}, {under_the_line(f'{title} from', header.text)}. "
            f"If not, write `ignore` in place of `{title} from`.",
        )


def _lacks_copies(columns: Columns) -> bool:
    copies = columns.by_title["copies"]
    return columns.stated.counted and copies not in columns.sources and not copies.field


def _numbers(entries: Sequence[Entry], key: str, columns: Columns) -> list[int]:
    """The column's filled cells, or none unless each could be a number of copies."""
    numbers = []
    for entry in entries:
        cell = entry.headed.get(key)
        if not cell or entry.is_total(columns.name) or cell.null:
            continue
        if cell.fault or cell.items is not None:
            return []
        if (words := entry.words(key)).strip("-–—"):
            number = whole_number(bare_count(words))
            if number is None or not 0 <= number <= limits.CARDS_IN_GAME:
                return []
            numbers.append(number)
    return numbers


def _is_a_run(numbers: Sequence[int]) -> bool:
    return len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(sorted(numbers)))


def _are_plainly_copies(numbers: Sequence[int]) -> bool:
    """Copies are few, and soon repeat. Cards' numbers do not, or count up again in each suit."""
    different = sorted(set(numbers))
    rising = sum(b == a + 1 for a, b in pairwise(numbers))
    all_differ = len(different) == len(numbers)
    return not (
        different[-1] > _MOST_COPIES_UNDER_NUM
        or 2 * rising >= len(numbers)
        or (all_differ and (_is_a_run(numbers) or len(numbers) >= _ROWS_OF_A_NUMBERING))
    )


def _may_be_copies(entries: Sequence[Entry], key: str, columns: Columns) -> bool:
    numbers = _numbers(entries, key, columns)
    if numbers and set(numbers) == {1}:
        return False
    filled = [
        words
        for entry in entries
        if (words := entry.words(key)).strip("-–—") and not entry.is_total(columns.name)
    ]
    if loose(columns.headers[key].text) in _COPIES - {COPIES_OR_NUMBER}:
        return bool(filled)
    # A `TBD` or a basic land's 120 among them does not make the rest something else.
    counts = [whole_number(bare_count(words)) for words in filled]
    usual = [count for count in counts if count is not None and 0 <= count <= _MOST_USUAL_COPIES]
    is_numbering = len(numbers) >= _ROWS_OF_A_NUMBERING and _is_a_run(numbers)
    return 2 * len(usual) > len(filled) and max(usual) > 0 and not is_numbering


def _may_be_names(entries: Sequence[Entry], key: str) -> bool:
    """A sheet may give a row to each copy, so some names repeat."""
    names = {words for entry in entries if any(map(str.isalpha, words := entry.words(key)))}
    return 2 * len(names) > len(entries)


def _lacking_field(header: str, columns: Columns) -> Column | None:
    """The field with no column that a heading such as `Mana cost` ends with."""
    words = re.split(r"[\s_]+", header[: limits.CARD_NAME_CHARACTERS].strip())
    ends = (columns.find(" ".join(words[at:])) for at in range(1, len(words)))
    return next((end for end in ends if end and end.field and end not in columns.sources), None)


def _is_text(entries: Sequence[Entry], key: str) -> bool:
    try:
        texts = [words_of(entry.headed[key]) for entry in entries if key in entry.headed]
    except BadCell:
        return False
    # A column of numbers, or of one letter each, is a field that nobody declared.
    return any(sum(map(str.isalpha, text)) > 1 for text in texts)
