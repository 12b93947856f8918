"""Draws a report in the terminal. Long tables are cut short."""

from __future__ import annotations

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rulec.lab.reports.document import Cell, Document, Figure, Label, ReportTable

_MOST_FINDINGS = 8
_FINDINGS_A_SWEEP_STEP = 4


def show(document: Document, console: Console) -> None:
    console.print(document.title, style="bold")
    console.print("; ".join(document.facts))
    if document.warnings:
        console.print()
    for warning in document.warnings:
        # Unbroken, so that a path can be copied.
        console.print(warning, style="bold red", soft_wrap=True)
    most = _MOST_FINDINGS if len(document.verdicts) == 1 else _FINDINGS_A_SWEEP_STEP
    is_cut = any(len(verdict.items) > most for verdict in document.verdicts)
    for verdict in document.verdicts:
        _heading(console, verdict.title, verdict.lead)
        _items(console, [(f"{n}.", item) for n, item in enumerate(verdict.items[:most], 1)])
        if len(verdict.items) > most:
            console.print(f"And {len(verdict.items) - most:,} more.", style="dim")
    if document.notes:
        _heading(console, "Notes", "")
        _items(console, [("-", note) for note in document.notes])
    sheets = [part for part in document.parts if isinstance(part, ReportTable) and part.rows]
    for sheet in sheets:
        is_cut |= _sheet(console, sheet)
    if sheets:
        more = " For every row, with charts, add --report FILE.html." * is_cut
        console.print()
        console.print(f"In brackets are 95% confidence intervals.{more}", style="dim")


def _heading(console: Console, title: str, about: str) -> None:
    console.print()
    console.print(title, style="bold")
    if about:
        console.print(about)


def _items(console: Console, items: Sequence[tuple[str, str]]) -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for item in items:
        grid.add_row(*map(Text, item))
    if items:
        console.print(grid)


def _sheet(console: Console, sheet: ReportTable) -> bool:
    """Gives whether rows were left out."""
    rows = sheet.rows if sheet.brief is None else sheet.brief
    if not rows:
        return True
    part = f" ({len(rows)} of {len(sheet.rows):,} rows)" if len(rows) < len(sheet.rows) else ""
    _heading(console, sheet.title + part, sheet.about)
    shown = [number for number, column in enumerate(sheet.columns) if not column.minor]
    figures = [number for number in shown if isinstance(rows[0].cells[number], Figure)]
    # Three intervals do not fit on a narrow line.
    is_roomy = len(figures) < 3 or console.width >= 110
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for number in shown:
        is_text = isinstance(rows[0].cells[number], Label | str)
        title = Text(sheet.columns[number].title)
        table.add_column(title, overflow="fold", justify="left" if is_text else "right")
    for row in rows:
        cells = [
            _cell(row.cells[n], is_roomy or n == figures[-1] or sheet.columns[n].chart)
            for n in shown
        ]
        if row.flag:
            cells[0].append(f" [{row.flag}]", "bold yellow")
        table.add_row(*cells)
    console.print(table)
    return bool(part)


def _cell(cell: Cell, with_range: bool) -> Text:
    if isinstance(cell, Figure):
        spread = f" ({cell.range})" if cell.range and with_range else ""
        return Text.assemble(cell.text, (spread, "dim"))
    if isinstance(cell, int):
        return Text(f"{cell:,}")
    return Text(cell.text if isinstance(cell, Label) else cell)
