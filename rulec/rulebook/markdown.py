"""The book as Markdown, with tables as GitHub has them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rulec.common import markup
from rulec.rulebook import document as d


def as_markdown(book: d.Section) -> str:
    writer = _Writer(d.targets(book))
    lines: list[str] = []
    for section, level in book.walk():
        lines += [f"{'#' * min(level, 6)} {markup.escape(section.title)}", ""]
        for block in writer.blocks(section.blocks):
            lines += [*block, ""]
    return "\n".join(lines)


class _Writer:
    def __init__(self, targets: Mapping[str, str]) -> None:
        self.targets = targets

    def blocks(self, blocks: Sequence[d.Block]) -> Iterator[list[str]]:
        for block in blocks:
            match block:
                case d.Paragraph() if d.plain(block.runs):
                    yield [self.runs(block.runs)]
                case d.Pictured() if block.is_example:
                    yield [f"> {line}" for lines in self.blocks(block.blocks) for line in lines]
                case d.Pictured():
                    yield from self.blocks(block.blocks)
                case d.List():
                    yield list(self.items(block))
                case d.BookTable():
                    yield list(self.table(block))

    def items(self, block: d.List) -> Iterator[str]:
        for number, item in enumerate(block.items, 1):
            # Two lists in a row stay apart only if their marks differ.
            mark = {"steps": f"{number}. ", "actions": "* "}.get(block.style, "- ")
            yield mark + self.runs(item.runs)
            for inner in item.blocks:
                gap = [] if isinstance(inner, d.List) else [""]
                for lines in self.blocks([inner]):
                    yield from (line and " " * len(mark) + line for line in [*gap, *lines])

    def table(self, table: d.BookTable) -> Iterator[str]:
        def row(cells: Sequence[d.Runs]) -> str:
            return f"| {' | '.join(self.runs(cell) for cell in cells)} |"

        yield row([[text] for text in table.head])
        rules = ("--:" if table.is_numeric(at) else "---" for at in range(len(table.head)))
        yield f"|{'|'.join(rules)}|"
        yield from map(row, table.rows)

    def runs(self, runs: d.Runs) -> str:
        # Neighbouring texts are escaped as one, since markup could lie across them.
        parts, plain = [], ""
        for run in runs:
            if isinstance(run, d.Tag):
                run = f"{run.icon} {run.text}" if run.icon else run.text
            elif isinstance(run, d.Unexplained) or (
                isinstance(run, d.Link) and run.target not in self.targets
            ):
                run = run.text
            if isinstance(run, str):
                plain += run
                continue
            parts += [_escaped(plain), self.marked(run)]
            plain = ""
        return "".join(_parted([*parts, _escaped(plain)])).strip()

    def marked(self, run: d.Strong | d.Link) -> str:
        text = markup.escape(run.text)
        return (
            f"[{text}](#{self.targets[run.target]})" if isinstance(run, d.Link) else f"**{text}**"
        )


def _escaped(text: str) -> str:
    inner = markup.escape(text)
    return " " * text[:1].isspace() + inner + " " * (bool(inner) and text[-1:].isspace())


def _parted(parts: Sequence[str]) -> Iterator[str]:
    """Bold that ends in a mark is not closed if a letter follows at once, as in Japanese."""
    for last, part in pairwise(["", *filter(None, parts)]):
        is_stuck = last.endswith("**") and not last[-3:-2].isalnum() and not part[0].isspace()
        yield " " * is_stuck + part
