"""The book as one HTML page that loads nothing, for a screen and for paper."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from importlib import resources

from rulec.common.text import harmless
from rulec.rulebook import document as d

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(book: d.Section) -> str:
    writer = _Writer(d.targets(book))
    style = (resources.files(__package__) / "style.css").read_text("utf-8")
    anchors = dict(zip((id(one) for one, _ in book.walk()), d.anchors(book), strict=True))
    return f"""\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(book.title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{_text(book.title)}</h1>
{writer.blocks(book.blocks)}
</header>
<nav aria-label="Contents">
{_contents(book.sections, anchors, depth=2)}
</nav>
<main>
{"".join(writer.section(section, 2, anchors) for section in book.sections)}</main>
</body>
</html>
"""


def _text(text: str) -> str:
    return escape(harmless(text.replace("\n", " ")))


def _contents(sections: Sequence[d.Section], anchors: Mapping[int, str], depth: int) -> str:
    items = "".join(
        f'<li><a href="#{escape(anchors[id(section)])}">{_text(section.title)}</a>'
        f"{_contents(section.sections, anchors, depth - 1)}</li>\n"
        for section in (sections if depth else ())
    )
    return f"<ul>\n{items}</ul>" if items else ""


class _Writer:
    def __init__(self, targets: Mapping[str, str]) -> None:
        self.targets = targets

    def section(self, section: d.Section, level: int, anchors: Mapping[int, str]) -> str:
        tag = f"h{min(level, 6)}"
        inner = "".join(self.section(one, level + 1, anchors) for one in section.sections)
        return (
            f'<section id="{escape(anchors[id(section)])}">\n'
            f"<{tag}>{_text(section.title)}</{tag}>\n"
            f"{self.blocks(section.blocks)}\n{inner}</section>\n"
        )

    def blocks(self, blocks: Sequence[d.Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: d.Block) -> str:
        if isinstance(block, d.Paragraph):
            return f"<p>{self.runs(block.runs)}</p>"
        if isinstance(block, d.BookTable):
            return self.table(block)
        tag = "ol" if block.style == "steps" else "ul"
        items = "".join(
            f"<li><p>{self.runs(item.runs)}</p>{self.blocks(item.blocks)}</li>\n"
            for item in block.items
        )
        return f'<{tag} class="{block.style}">\n{items}</{tag}>'

    def table(self, table: d.BookTable) -> str:
        classes = [' class="number"' * table.is_numeric(at) for at in range(len(table.head))]

        def row(tag: str, cells: Sequence[d.Runs]) -> str:
            pairs = zip(classes, cells, strict=True)
            return (
                f"<tr>{''.join(f'<{tag}{c}>{self.runs(cell)}</{tag}>' for c, cell in pairs)}</tr>\n"
            )

        head = row("th", [[text] for text in table.head])
        body = "".join(row("td", cells) for cells in table.rows)
        rows = f"<thead>{head}</thead>\n<tbody>\n{body}</tbody>"
        return f'<div class="table"><table>\n{rows}</table></div>'

    def runs(self, runs: d.Runs) -> str:
        return "".join(map(self.run, runs))

    def run(self, run: d.Run) -> str:
        text = _text(run if isinstance(run, str) else run.text)
        match run:
            case d.Strong():
                return f"<strong>{text}</strong>"
            case d.Code():
                return f"<code>{text}</code>"
            case d.Link() if run.target in self.targets:
                return f'<a href="#{escape(self.targets[run.target])}">{text}</a>'
            case d.Tag():
                icon = f'<span aria-hidden="true">{_text(run.icon)}</span> ' if run.icon else ""
                # The checker lets only a colour's name or its hex digits through.
                style = f' style="--tint: {escape(run.colour)}"' if run.colour else ""
                return f'<span class="tag"{style}>{icon}{text}</span>'
        return text
