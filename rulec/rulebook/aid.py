"""The player aid: the order of play and its rules, cut down until they fit on one page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen
from rich.cells import cell_len

from rulec.common.described import Described
from rulec.common.labels import label, look
from rulec.common.text import say
from rulec.rulebook import document as d


@frozen
class _Layout:
    """What a style of `style.css` holds on both A4 and Letter, in the widest usual font."""

    style: str
    letters_in_a_line: int
    lines: int


_LAYOUTS = (_Layout("aid", 42, 96), _Layout("aid close", 31, 172), _Layout("aid dense", 38, 210))
# What keeps its sentences, as room runs out.
_DETAILS = ({"phases", "actions", "rules"}, {"phases", "rules"}, {"rules"}, set[str]())


def aid(game: Described, play: Sequence[d.Section]) -> d.Section:
    """`play` has the book's sections on how to play."""
    title = say("Player aid")
    for detail in _DETAILS:
        parts = [_part(section, detail) for top in play for section, _ in top.walk()]
        parts = [part for part in (*parts, _icons(game)) if part.blocks]
        if detail is not _DETAILS[0]:
            parts.append(d.Section(say("The rulebook has the rest.")))
        for layout in _LAYOUTS:
            if sum(_height(part, layout) for part in parts) <= layout.lines:
                return d.Section(title, [], parts, style=layout.style)
    room, fitting = layout.lines - _height(parts[-1], layout), []
    for part in parts[:-1]:
        if (height := _height(part, layout)) <= room:
            room -= height
            fitting.append(part)
    return d.Section(title, [], [*fitting, parts[-1]], style=layout.style)


def _part(section: d.Section, detail: set[str]) -> d.Section:
    blocks: list[d.Block] = []
    for block in section.blocks:
        is_key = isinstance(block, d.Paragraph) and block.is_key
        is_order = isinstance(block, d.List) and block.style == "steps"
        if (is_key or is_order) and ("phases" in detail or section.key == "winning"):
            blocks.append(block)
    items, tables = [], []
    for style, found in _gathered(section.blocks):
        if isinstance(found, d.BookTable):
            tables.append(found)
        else:
            items.append(d.Item(found.runs) if style in detail else d.entry(found.name))
    return d.Section(section.title, [*blocks, *d.listed("terms", items), *tables])


def _gathered(blocks: Iterable[d.Block]) -> Iterator[tuple[str, d.Item | d.BookTable]]:
    """The actions, rules and charts, however deep they lie. A mere reference has no name."""
    for block in blocks:
        if isinstance(block, d.BookTable):
            yield "", block
        elif isinstance(block, d.List) and block.style != "steps":
            for item in (item for item in block.items if item.name):
                yield block.style, evolve(item, blocks=())
                yield from _gathered(item.blocks)


def _icons(game: Described) -> d.Section:
    names = [member for members in game.enums.values() for member in members]
    names += [field["name"] for field in game.data["fields"] if not field["bookkeeping"]]
    icons = ((name, look(game, name).get("icon")) for name in dict.fromkeys(names))
    tags = [[d.Tag(label(game, name), icon, None)] for name, icon in icons if icon]
    return d.Section(say("Icons"), [d.Paragraph(d.joined(tags))] if tags else [])


def _height(section: d.Section, layout: _Layout) -> float:
    def lines(text: str, indent: int = 0) -> float:
        return -(-(cell_len(text) + indent) // layout.letters_in_a_line) + 0.2

    height = lines(section.title) + 0.8
    for block in section.blocks:
        if isinstance(block, d.BookTable):
            rows = [block.head, *([d.plain(cell) for cell in row] for row in block.rows)]
            height += sum(max(lines(2 * cell) for cell in row) for row in rows)
        else:
            indent = 8 * (isinstance(block, d.List) and block.style == "steps")
            for runs in d.lines_in([block]):
                icons = sum(3 for run in runs if isinstance(run, d.Tag) and run.icon)
                height += lines(d.plain(runs), indent + icons)
    return height
