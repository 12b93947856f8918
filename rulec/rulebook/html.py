"""The book as one HTML page that loads nothing, for a screen and for paper."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from importlib import resources

from rulec.common.described import Json
from rulec.common.text import harmless, say, spoken
from rulec.rulebook import document as d

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(book: d.Section) -> str:
    writer = _Writer(d.targets(book))
    style = (resources.files(__package__) / "style.css").read_text("utf-8")
    anchors = dict(zip((id(one) for one, _ in book.walk()), d.anchors(book), strict=True))
    links = _contents(book.sections, anchors, depth=2)
    contents = f'<nav aria-label="{_text(say("Contents"))}">\n{links}\n</nav>'
    return f"""\
<!doctype html>
<html lang="{escape(spoken().code.replace("_", "-"))}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(book.title)}</title>
<style>
{style}</style>
</head>
<body class="{book.style}">
<header>
<h1>{_text(book.title)}</h1>
{writer.blocks(book.blocks)}
</header>
{"" if book.style else contents}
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
        f"{_contents(section.sections, anchors, 0 if section.style else depth - 1)}</li>\n"
        for section in (sections if depth else ())
    )
    return f"<ul>\n{items}</ul>" if items else ""


def _tint(colour: str | None) -> str:
    # The checker lets only a colour's name or its hex digits through.
    return f' style="--tint: {escape(colour)}"' if colour else ""


def _face(face: Json) -> str:
    places: dict[str, str] = defaultdict(str)
    for fact in face["facts"]:
        if not fact.get("blank") and fact["place"] != "line":
            name = fact.get("icon") or fact["label"]
            value = fact.get("look", {}).get("icon") or str(fact["value"])
            words = say("{name} {value}", name=name, value=value)
            words = name if fact["type"] == "truth" else words
            places[fact["place"]] += f"<span>{_text(words.strip())}</span> "
    picture = face["icon"] or "".join(face["pips"]) or face["suit"]
    parts = {
        "title": _text(face["title"]),
        "line": _text(face["line"]),
        "cost": places["cost"] and f"<small>{_text(say('Cost'))}</small> {places['cost']}",
        "picture": _text(picture),
        "facts": places["corner"] + places["middle"],
        "text": _text(face["text"]),
        "foot": places["foot"],
    }
    inner = "".join(f'<div class="{part}">{html}</div>' for part, html in parts.items() if html)
    return f'<div class="face{" light" * face["light"]}"{_tint(face["colour"])}>{inner}</div>'


class _Writer:
    def __init__(self, targets: Mapping[str, str]) -> None:
        self.targets = targets

    def section(self, section: d.Section, level: int, anchors: Mapping[int, str]) -> str:
        tag = f"h{min(level, 6)}"
        inner = "".join(self.section(one, level + 1, anchors) for one in section.sections)
        inner = f"<div>{inner}</div>" if section.style else inner
        return (
            f'<section id="{escape(anchors[id(section)])}" class="{section.style}">\n'
            f"<{tag}>{_text(section.title)}</{tag}>\n"
            f"{self.blocks(section.blocks)}\n{inner}</section>\n"
        )

    def blocks(self, blocks: Sequence[d.Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: d.Block) -> str:
        if isinstance(block, d.Paragraph):
            return f"<p>{self.runs(block.runs)}</p>" if d.plain(block.runs) else ""
        if isinstance(block, d.Pictured):
            faces = "".join(map(_face, block.faces))
            faces = faces and f'<div class="faces" aria-hidden="true">{faces}</div>'
            style = "example" if block.is_example else "anatomy"
            return f'<div class="{style}"><div>{self.blocks(block.blocks)}</div>{faces}</div>'
        if isinstance(block, d.BookTable):
            return self.table(block)
        tag = "ol" if block.style == "steps" else "ul"
        items = "".join(
            f"<li><p>{self.runs(item.runs)}</p>{self.blocks(item.blocks)}</li>\n"
            for item in block.items
        )
        return f'<{tag} class="{block.style}">\n{items}</{tag}>'

    def table(self, table: d.BookTable) -> str:
        """On a phone, each row of a wide table is a block, whose cells carry their own heads."""
        classes = [' class="number"' * table.is_numeric(at) for at in range(len(table.head))]
        heads = list(zip(classes, map(_text, table.head), strict=True))

        def row(cells: Sequence[d.Runs]) -> str:
            pairs = zip(heads, map(self.runs, cells), strict=True)
            return "".join(f'<td{c} data-head="{head}">{cell}</td>' for (c, head), cell in pairs)

        head = "".join(f"<th{c}>{head}</th>" for c, head in heads)
        body = "".join(f"<tr>{row(cells)}</tr>\n" for cells in table.rows)
        rows = f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>"
        return f'<div class="table{" wide" * (len(heads) > 2)}"><table>\n{rows}</table></div>'

    def runs(self, runs: d.Runs) -> str:
        return "".join(map(self.run, runs))

    def run(self, run: d.Run) -> str:
        text = _text(run if isinstance(run, str) else run.text)
        match run:
            case d.Strong():
                return f"<strong>{text}</strong>"
            case d.Link() if run.target in self.targets:
                return f'<a href="#{escape(self.targets[run.target])}">{text}</a>'
            case d.Tag():
                icon = f'<span aria-hidden="true">{_text(run.icon)}</span> ' if run.icon else ""
                return f'<span class="tag"{_tint(run.colour)}>{icon}{text}</span>'
        return text
