"""Draws a report as one HTML page that needs no other file. It reads well without its script."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from rulec.common.text import counted, harmless
from rulec.lab.reports.document import (
    Cell,
    Document,
    Figure,
    Histogram,
    Label,
    ReportRow,
    ReportTable,
    Verdict,
)

_FINDINGS_IN_SIGHT = 6
_ROOMY_COLUMNS = 5


class _Html(str):
    """Markup. Any other string is escaped where it is put in."""


def _tag(name: str, *children: str | Iterable[str], **attributes: object) -> _Html:
    """`class_` stands for `class`, and `data_sort` for `data-sort`. Empty ones are left out."""
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(harmless(str(value)))}"'
        for key, value in attributes.items()
        if value not in ("", None)
    )
    parts = [one for child in children for one in ([child] if isinstance(child, str) else child)]
    inner = "".join(one if isinstance(one, _Html) else escape(harmless(one)) for one in parts)
    return _Html(f"<{name}{given}>{inner}</{name}>" + "\n" * (name in ("tr", "section", "li")))


def page(document: Document, kind: str) -> str:
    style, script = (
        (files("rulec.lab.reports") / name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    parts = [
        part for part in document.parts if (part.rows if isinstance(part, ReportTable) else part)
    ]
    links = [
        _tag("a", part.title, href=f"#part{number}")
        for number, part in enumerate(parts)
        if isinstance(part, ReportTable) and part.look != "folded"
    ]
    header = _tag(
        "header",
        _tag("p", kind, class_="kind"),
        _tag("h1", document.title),
        _tag("ul", (_tag("li", fact) for fact in document.facts), class_="facts"),
    )
    main = _tag(
        "main",
        _list("Warning", document.warnings, "warnings"),
        map(_verdict, document.verdicts),
        _list("Notes", document.notes, "notes"),
        [_tag("nav", links, aria_label="Contents")] if links[1:] else [],
        (
            _sheet(part, f"part{number}") if isinstance(part, ReportTable) else _histograms(part)
            for number, part in enumerate(parts)
        ),
    )
    footer = _tag(
        "footer",
        _tag("h2", "How to read this"),
        (_tag("p", text) for text in document.method),
        _tag("p", "The same results come from:"),
        _tag("pre", document.command),
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_tag('title', f'{document.title}: {kind.lower()}')}\n<style>{style}</style>\n</head>\n"
        f"<body>\n{header}\n{main}\n{footer}\n<script>{script}</script>\n</body>\n</html>\n"
    )


def _list(title: str, items: Sequence[str], style: str) -> list[_Html]:
    listed = _tag("ul", (_tag("li", item) for item in items))
    return [_tag("section", _tag("h2", title), listed, class_=style)] if items else []


def _verdict(verdict: Verdict) -> _Html:
    items = [_finding(item) for item in verdict.items]
    first, rest = items[:_FINDINGS_IN_SIGHT], items[_FINDINGS_IN_SIGHT:]
    summary = _tag("summary", f"{len(rest):,} more")
    return _tag(
        "section",
        _tag("h2", verdict.title),
        _tag("p", verdict.lead, class_="about" if items else "calm"),
        [_tag("ol", first)] if first else [],
        [_tag("details", summary, _tag("ol", rest, start=len(first) + 1), open=True)]
        if rest
        else [],
        class_="verdict",
    )


def _finding(text: str) -> _Html:
    """A name may hold a full stop, so the claim is known by its last word."""
    found = re.match(r"(.*? (?:strong|weak|ahead|behind)\. )(.*)", text, re.DOTALL)
    return _tag("li", _tag("strong", found[1]), found[2]) if found else _tag("li", text)


def _sheet(sheet: ReportTable, anchor: str) -> _Html:
    sample = sheet.rows[0].cells
    styles = [
        " ".join(
            ["text" if isinstance(cell, Label | str) else "number"]
            + ["minor"] * column.minor
            + ["charted"] * column.chart
        )
        for column, cell in zip(sheet.columns, sample, strict=True)
    ]
    scales = [
        _scales([row.cells[number] for row in sheet.rows]) if column.chart else None
        for number, column in enumerate(sheet.columns)
    ]
    heads = [
        _tag("th", column.title, scope="col", class_=style)
        for column, style in zip(sheet.columns, styles, strict=True)
    ]

    def line(row: ReportRow) -> _Html:
        cells = [
            _cell(cell, style, scale, row.flag * (not number))
            for number, (cell, style, scale) in enumerate(
                zip(row.cells, styles, scales, strict=True)
            )
        ]
        return _tag("tr", cells, class_=row.flag)

    table = _tag("table", _tag("thead", _tag("tr", heads)), _tag("tbody", map(line, sheet.rows)))
    about = [_tag("p", sheet.about, class_="about")] if sheet.about else []
    body = [*about, _tag("div", table, class_="scroll")]
    if sheet.look == "folded":
        body = [_tag("details", _tag("summary", sheet.title), body, open=True)]
    else:
        body = [_tag("h2", sheet.title), *body]
    crowded = " crowded" * (len(styles) > _ROOMY_COLUMNS)
    return _tag("section", body, id=anchor, class_=f"{sheet.look or 'plain'} sheet{crowded}")


def _scales(cells: Sequence[Cell]) -> dict[bool, tuple[float, float]]:
    """The ends of a column's charts: for its shares, and for its other figures."""
    scales = {}
    for is_share in (True, False):
        figures = [cell for cell in cells if isinstance(cell, Figure) and cell.is_share == is_share]
        ends = [
            end
            for figure in figures
            for end in (figure.value, figure.mark, *(figure.interval or ()))
            if end is not None
        ]
        low, high = min(ends, default=0), max(ends, default=0)
        if any(figure.signed for figure in figures):
            low, high = -max(-low, high), max(-low, high)
        elif is_share:
            low, high = 0, min(1, max(high * 1.15, 2 * (figures[0].mark or 0))) if figures else 1
        scales[is_share] = (low, high) if low < high else (low - 1, high + 1)
    return scales


def _cell(
    cell: Cell, style: str, scales: dict[bool, tuple[float, float]] | None, flag: str
) -> _Html:
    if isinstance(cell, Label):
        badge = [" ", _tag("mark", flag)] if flag else []
        more = [" ", _tag("small", cell.detail, badge)] if cell.detail else badge
        # `Card.column=3` is better broken at its full stop than inside a word.
        first, *rest = re.split(r"(?<=\w\.)(?=\w+=)", cell.text)
        text = [first, *(one for part in rest for one in (_Html("<wbr>"), part))]
        return _tag("th", text, more, scope="row", class_=style, data_sort=cell.text)
    if isinstance(cell, str):
        return _tag("td", cell, class_=style, data_sort=cell)
    if isinstance(cell, int):
        return _tag("td", f"{cell:,}", class_=style, data_sort=cell)
    figure = _tag("span", cell.text, [_tag("small", cell.range)] if cell.range else [])
    if scales:
        figure = _tag("div", figure, _chart(cell, *scales[cell.is_share]))
    return _tag("td", figure, class_=style, data_sort=cell.value)


def _chart(figure: Figure, low: float, high: float) -> _Html:
    """A dot with its interval, or for an amount a bar from 0."""

    def span(kind: str, start: float, end: float) -> _Html:
        left, width = (min(start, end) - low) / (high - low), abs(end - start) / (high - low)
        return _tag("i", class_=kind, style=f"left:{left:.1%};width:{width:.1%}")

    marks = [span("line", figure.mark, figure.mark)] if figure.mark is not None else []
    is_bar = not figure.is_share and not figure.signed
    if figure.value is not None:
        if is_bar:
            marks.append(span("bar loss" if figure.value < 0 else "bar", 0, figure.value))
        if figure.interval:
            marks.append(span("interval", *figure.interval))
        if not is_bar:
            marks.append(span("dot", figure.value, figure.value))
    return _tag("span", marks, class_="chart", aria_hidden="true")


def _histograms(histograms: Sequence[Histogram]) -> _Html:
    return _tag("section", map(_histogram, histograms), class_="histograms")


def _histogram(histogram: Histogram) -> _Html:
    bars = histogram.bars
    tallest, total = max(bar["count"] for bar in bars), sum(bar["count"] for bar in bars)
    step = -(-len(bars) // 6)
    width = bars[0]["to"] - bars[0]["from"] + 1
    drawn = []
    for bar in bars:
        values = f"{bar['from']:,}" + (f" to {bar['to']:,}" if width > 1 else "")
        tip = f"{values}: {counted(bar['count'], histogram.unit)} ({bar['count'] / total:.1%})"
        height = f"height:{max(bar['count'] / tallest, 0.01) if bar['count'] else 0:.1%}"
        label = [_tag("small", f"{bar['from']:,}")] if bar["from"] // width % step == 0 else []
        drawn.append(_tag("span", _tag("i", style=height), label, title=tip))
    about = f"{histogram.title}, from {bars[0]['from']:,} to {bars[-1]['to']:,}"
    return _tag(
        "figure",
        _tag("figcaption", histogram.title, _tag("small", f"tallest bar {tallest / total:.0%}")),
        _tag("div", drawn, role="img", aria_label=about, class_="ranges" * (width > 1)),
    )
