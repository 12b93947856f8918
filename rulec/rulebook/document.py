"""A book with no markup in it: every `str` here is plain text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from attrs import Factory, define, frozen

from rulec.common.described import Json
from rulec.common.text import capital, in_a_row, in_turn, say_as


@frozen
class Strong:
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


@frozen
class Unexplained:
    """A hole in the book. Readers see `text`, and its designer `problem`, which is in English."""

    text: str
    problem: str
    file: str
    line: int


Run: TypeAlias = str | Strong | Link | Tag | Unexplained
Runs: TypeAlias = Sequence[Run]


@frozen
class Paragraph:
    """A player aid repeats those that are `is_key`."""

    runs: Runs
    is_key: bool = False


@frozen
class Item:
    """`name` is what it is about, if its runs start with that."""

    runs: Runs
    blocks: Sequence[Block] = ()
    name: str = ""


@frozen
class List:
    """`style` is "steps", which are numbered, or else "plain", "terms", "actions" or "rules"."""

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


@frozen
class Pictured:
    """Words beside the faces (`common/faces.py`) of the cards that they are about."""

    blocks: Sequence[Block]
    faces: Sequence[Json]
    is_example: bool = False


Block: TypeAlias = Paragraph | List | BookTable | Pictured


@define
class Section:
    """`style` is for a style sheet."""

    title: str
    blocks: list[Block] = Factory(list)
    sections: list[Section] = Factory(list)
    key: str = ""
    style: str = ""

    def walk(self, level: int = 1) -> Iterator[tuple[Section, int]]:
        yield self, level
        for section in self.sections:
            yield from section.walk(level + 1)

    def lines(self) -> Iterator[Runs]:
        """Every paragraph, item and cell, but no heading."""
        for section, _ in self.walk():
            yield from lines_in(section.blocks)


def lines_in(blocks: Iterable[Block]) -> Iterator[Runs]:
    for block in blocks:
        match block:
            case Paragraph():
                yield block.runs
            case List():
                for item in block.items:
                    yield item.runs
                    yield from lines_in(item.blocks)
            case BookTable():
                yield from (cell for row in block.rows for cell in row)
            case Pictured():
                yield from lines_in(block.blocks)


def plain(runs: Runs) -> str:
    return "".join(run if isinstance(run, str) else run.text for run in runs)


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


def fill(message: str, /, **gaps: Runs) -> list[Run]:
    """A message whose gaps `say` has left open, as they hold more than plain text."""
    runs: list[Run] = []
    for at, part in enumerate(re.split(r"\{(\w+)\}", message)):
        inner = gaps.get(part, f"{{{part}}}") if at % 2 else part
        runs += [inner] if isinstance(inner, str) else inner
    return [run for run in runs if run != ""]


def joined(parts: Iterable[Runs], how: Callable[[Iterable[str]], str] = in_a_row) -> list[Run]:
    """As `how` joins plain texts."""
    gaps = {f"part{at}": part for at, part in enumerate(parts)}
    return fill(how(f"{{{gap}}}" for gap in gaps), **gaps)


def sentences(*parts: Runs) -> list[Run]:
    """One after another. A hole that shows nothing takes no room."""
    unseen = [run for part in parts if not plain(part) for run in part]
    return joined(filter(plain, parts), in_turn) + unseen


def entry(name: str, *said: Runs, blocks: Sequence[Block] = (), icon: str | None = None) -> Item:
    """A name in bold, and what there is to say about it."""
    name, rest = capital(name), sentences(*said)
    head = say_as("heading that starts a line", "{name}.", name=name)
    runs = sentences([Strong(head if plain(rest) and name[-1:] != "." else name)], rest)
    return Item([Tag("", icon, None), *runs] if icon else runs, blocks, name)


def listed(style: str, items: Iterable[Item]) -> list[Block]:
    """No list, if there is nothing in it."""
    return [List(style, found)] if (found := list(items)) else []
