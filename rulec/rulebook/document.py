"""A book with no markup in it: every `str` here is plain text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from attrs import Factory, define, frozen

from rulec.common.text import capital, prose


@frozen
class Strong:
    text: str


@frozen
class Code:
    text: str


@frozen
class Link:
    """`target` is a section's key. If there is no such section, this is plain text."""

    text: str
    target: str


@frozen
class Tag:
    """A word with its look."""

    text: str
    icon: str | None
    colour: str | None


Run: TypeAlias = str | Strong | Code | Link | Tag
Runs: TypeAlias = Sequence[Run]


@frozen
class Paragraph:
    runs: Runs


@frozen
class Item:
    runs: Runs
    blocks: Sequence[Block] = ()


@frozen
class List:
    """`style` is "steps", which are numbered, or else "plain", "actions" or "rules"."""

    style: str
    items: Sequence[Item]


@frozen
class BookTable:
    head: Sequence[str]
    rows: Sequence[Sequence[Runs]]

    def is_numeric(self, column: int) -> bool:
        cells = [run for row in self.rows for run in row[column]]
        numbers = (isinstance(run, str) and re.fullmatch(r"-?\d+", run) for run in cells)
        return bool(cells) and all(numbers)


Block: TypeAlias = Paragraph | List | BookTable


@define
class Section:
    title: str
    blocks: list[Block] = Factory(list)
    sections: list[Section] = Factory(list)
    key: str = ""

    def walk(self, level: int = 1) -> Iterator[tuple[Section, int]]:
        yield self, level
        for section in self.sections:
            yield from section.walk(level + 1)


def anchors(book: Section) -> list[str]:
    """One for each section of `walk`, as Markdown viewers make them from the headings."""
    used: dict[str, int] = {}
    for section, _ in book.walk():
        slug = name = re.sub(r"[^\w\- ]", "", section.title.lower()).replace(" ", "-")
        while name in used:
            used[slug] += 1
            name = f"{slug}-{used[slug]}"
        used[name] = 0
    return list(used)


def targets(book: Section) -> dict[str, str]:
    pairs = zip(book.walk(), anchors(book), strict=True)
    return {section.key: anchor for (section, _), anchor in pairs if section.key}


def joined(parts: Iterable[Runs], last: str = ", ") -> list[Run]:
    """With commas between the parts, and `last` before the last."""
    listed = list(parts)
    runs: list[Run] = []
    for at, part in enumerate(listed):
        runs += [*([last if at == len(listed) - 1 else ", "] if at else []), *part]
    return runs


def title(name: str) -> str:
    return capital(prose(name))
