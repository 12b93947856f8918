"""Finding the cards in a grid: below its titles and header, among its notes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from itertools import chain, islice

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.cells import Cell, Record, listed, quoted
from rulec_dsl.tables.columns import Column, Columns
from rulec_dsl.tables.problems import Problems, Refused


@frozen
class Entry:
    """One card as it is written. The `excused` columns are missing, and that has been reported."""

    row: int | None
    cells: Mapping[Column, Cell]
    whole: Cell
    excused: Set[Column]


def grid_entries(
    records: Iterator[Record], start: Span, columns: Columns, problems: Problems
) -> Iterator[Entry]:
    early = list(islice(records, limits.HEADER_ROWS))
    if not early:
        raise Refused("empty-table", "This table is empty.", start, _header_help(columns))
    header = columns.best_header(early)[1] or early[0]
    bound, excused = _read_header(header, columns, problems)
    for record in chain(early, records):
        if record.number <= header.number or _is_aside(record, header, bound):
            continue
        cells = {column: cell for column, at in bound.items() if (cell := record.cell(at))}
        if header.width is not None and max(record.cells) >= header.width:
            problems.error(
                "extra-cell",
                f"Row {record.number} has more cells than the header has columns.",
                record.cells[max(record.cells)].span,
                "If a cell holds a comma or another separator, put the cell in double quotes.",
            )
            # The other cells may have slid out of their columns.
            if columns.name in cells:
                name = {columns.name: cells[columns.name]}
                yield Entry(record.number, name, record.whole, set(columns.all))
        elif any(cell.text for cell in cells.values()):
            yield Entry(record.number, cells, record.whole, excused)


def _read_header(
    header: Record, columns: Columns, problems: Problems
) -> tuple[dict[Column, int], set[Column]]:
    for cell in header.cells.values():
        if cell.fault and cell.fault.code == "uncomputed-formula":
            message = f"This header {cell.fault.message}"
            raise Refused(cell.fault.code, message, cell.span, cell.fault.help)
    bound, excused = columns.bind(header.cells, problems)
    if columns.name in excused:
        # Read on under the misspelt header, so that the cards' names are still known.
        mended = [d.span for d in problems.found if d.replacement == "name"]
        for at, cell in header.cells.items():
            if cell.span in mended:
                bound[columns.name] = at
    elif columns.name not in bound:
        message = "This table has no `name` column."
        raise Refused("missing-column", message, header.whole.span, _header_help(columns))
    for column in columns.all:
        if column.required and column not in bound and column not in excused:
            excused.add(column)
            problems.error(
                "missing-column",
                f"This table has no {quoted(column.title)} column.",
                header.whole.span,
                f"Add it, or give the field a default with `=` in `card {columns.kind.name}`.",
            )
    return bound, excused


def _header_help(columns: Columns) -> str:
    needed = [column.title for column in columns.all if column.required]
    return f"Above the cards, write a header row that has {listed(needed)}."


def _is_aside(record: Record, header: Record, bound: Mapping[Column, int]) -> bool:
    """Whether a row is a `# comment`, a pasted code fence, or the header again."""
    filled = [cell for cell in record.cells.values() if cell.text]
    if len(filled) == 1 and filled[0].text.startswith(("# ", "```")):
        return True
    return len(bound) > 1 and all(
        at in record.cells and record.cells[at].text == header.cells[at].text
        for at in bound.values()
    )
