"""Finding the cards in a grid: below its titles and header, among its notes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set

from attrs import Factory, evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.cells import Cell, Record, all_quoted, quoted, tidy
from rulec_dsl.tables.columns import Column, Columns, loose
from rulec_dsl.tables.headings import TOTALS
from rulec_dsl.tables.problems import Problems, TableRefused
from rulec_dsl.tables.stated import heading_key, under_the_line


@frozen
class Entry:
    """One card as it is written. The `excused` columns are missing, and that has been reported.

    `headed` has all its cells, read or not, by `heading_key`.
    """

    row: int | None
    cells: Mapping[Column, Cell]
    whole: Cell
    excused: Set[Column]
    headed: Mapping[str, Cell] = Factory(dict)

    def words(self, key: str) -> str:
        return (
            tidy(self.headed[key].text[: limits.CARD_NAME_CHARACTERS]) if key in self.headed else ""
        )

    def is_total(self, name: Column) -> bool:
        """Whether it is called so. It may be a card all the same."""
        return name in self.cells and loose(self.cells[name].text) in TOTALS


def grid_entries(
    records: Sequence[Record], start: Span, columns: Columns, problems: Problems
) -> Iterator[Entry]:
    if not records:
        raise TableRefused("empty-table", "This table is empty.", start, _header_help(columns))
    header = columns.best_header(records)[1] or records[0]
    below = [record for record in records if record.number > header.number]
    titles = {**_unheaded(header, below), **header.cells}
    bound, excused = _read_header(evolve(header, cells=titles), columns, problems)
    keys = {at: heading_key(cell.text) for at, cell in titles.items() if cell.text}
    for record in below:
        if _is_aside(record, header, bound):
            continue
        cells = {column: cell for column, at in bound.items() if (cell := record.cell(at))}
        headed = {keys[at]: cell for at, cell in record.cells.items() if at in keys}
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
                yield Entry(record.number, name, record.whole, set(columns.all), headed)
        elif any(cell.text for cell in cells.values()):
            yield Entry(record.number, cells, record.whole, excused, headed)


def _unheaded(header: Record, below: Sequence[Record]) -> dict[int, Cell]:
    """A heading such as `column 6` for each column that has cells but none of its own."""
    filled = {at for record in below for at, cell in record.cells.items() if cell.text}
    taken = {loose(cell.text) for cell in header.cells.values()}
    return {
        at: evolve(header.whole, text=f"column {at + 1}", end=header.whole.start)
        for at in sorted(filled - header.cells.keys())
        if (header.width is None or at < header.width) and f"column{at + 1}" not in taken
    }


def _read_header(
    header: Record, columns: Columns, problems: Problems
) -> tuple[dict[Column, int], set[Column]]:
    for cell in header.cells.values():
        if cell.fault and cell.fault.code == "uncomputed-formula":
            message = f"This header {cell.fault.message}"
            raise TableRefused(cell.fault.code, message, cell.span, cell.fault.help)
    bound, excused = columns.bind(header.cells, problems)
    if columns.name in excused:
        # Read on under the misspelt header, so that the cards' names are still known.
        mended = [d.span for d in problems.found if d.replacement == "name"]
        for at, cell in header.cells.items():
            if cell.span in mended:
                bound[columns.name] = at
                columns.sources[columns.name] = heading_key(cell.text)
    elif columns.name not in bound and not any(column.field for column in bound):
        message = "This table has no `name` column."
        raise TableRefused("missing-column", message, header.whole.span, _header_help(columns))
    for column in columns.all:
        is_given = column in bound or column in excused or column is columns.name
        if column.required and not is_given:
            excused.add(column)
            problems.error(
                "missing-column",
                f"This table has no {quoted(column.title)} column.",
                header.whole.span,
                f"If it has another heading, {under_the_line(f'{column.written} from', '…')}. "
                f"Or add it, or give the field a default with `=` in `card {columns.kind.name}`.",
            )
    return bound, excused


def _header_help(columns: Columns) -> str:
    needed = [column.title for column in columns.all if column.required]
    return (
        f"Above the cards, write a header row that has {all_quoted(needed)}. If the names have "
        f"another heading, {under_the_line('name from', '…')}."
    )


def _is_aside(record: Record, header: Record, bound: Mapping[Column, int]) -> bool:
    """Whether a row is a `# comment`, a pasted code fence, or the header again."""
    filled = [cell for cell in record.cells.values() if cell.text]
    if len(filled) == 1 and filled[0].text.startswith(("# ", "```")):
        return True
    places = set(bound.values()) if len(set(bound.values())) > 1 else header.cells.keys()
    return len(places) > 1 and all(
        at in record.cells and at in header.cells and record.cells[at].text == header.cells[at].text
        for at in places
    )
