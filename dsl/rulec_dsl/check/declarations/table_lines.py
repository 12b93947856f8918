"""What a `cards` line and its block say about how to read the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n
from rulec_dsl.tables.cells import all_quoted
from rulec_dsl.tables.columns import columns_of
from rulec_dsl.tables.stated import RowFilter, Stated, heading_key
from rulec_dsl.words import listed_names, quote


def check_block(node: n.Cards, kind: m.Kind, ctx: Context) -> Stated | None:
    """None if the block has an error."""
    columns = {column.written: column for column in columns_of(kind, ctx.enums)}
    given: dict[str, n.ColumnSource] = {}
    ignored = [one for line in node.headings if isinstance(line, n.Ignore) for one in line.headings]
    sources = [line for line in node.headings if isinstance(line, n.ColumnSource)]
    for line in sources:
        written = f"{line.field.text}.{line.entry.text}" if line.entry else line.field.text
        if written not in columns:
            _report_no_column(line, written, kind, list(columns), ctx)
        elif (first := given.setdefault(written, line)) is not line:
            _report_twice(f"where `{written}` comes from", line, first, ctx)
        elif field := kind.fields.get(columns[written].field or ""):
            if not field.spread:
                ctx.symbols.refer("field", field.name, line.field.span, kind.name)
            if field.index:
                member = line.entry or line.field
                ctx.symbols.refer("member", member.text, member.span, field.index)
    for extra in node.rows[1:]:
        _report_twice("which rows it takes", extra, node.rows[0], ctx)
    if len(given) < len(sources) or node.rows[1:]:
        return None
    rows = (RowFilter(one.heading.value, tuple(v.value for v in one.values)) for one in node.rows)
    return Stated(
        tuple((columns[written].title, line.heading.value) for written, line in given.items()),
        tuple(text.value for text in ignored),
        next(rows, None),
    )


def _report_no_column(
    line: n.ColumnSource, written: str, kind: m.Kind, columns: list[str], ctx: Context
) -> None:
    entries = [one.partition(".")[2] for one in columns if one.startswith(f"{line.field.text}.")]
    message = f"A table of {kind.name} cards has no column `{written}`."
    help = f"It has {listed_names(columns)}."
    if line.entry and entries:
        ctx.unknown("unknown-field", message, line.entry, entries, help)
    else:
        names = [] if entries else dict.fromkeys(one.partition(".")[0] for one in columns)
        ctx.unknown("unknown-field", message, line.field, names, help)


def _report_twice(what: str, line: n.Node, first: n.Node, ctx: Context) -> None:
    message = f"This `cards` line already says {what}."
    related = Related("It is first said here.", first.span)
    ctx.report.error("said-twice", message, line.span, "Keep one.", related)


def as_used(stated: Stated, lines: Sequence[n.Cards]) -> Stated:
    """With what follows from all the lines that read a table in this way."""
    tests = [line.where and _field_test(line.where) for line in lines]
    implied = None
    if all(tests) and len({test.heading for test in tests if test}) == 1 and tests[0]:
        values = (value for test in tests if test for value in test.values)
        implied = RowFilter(tests[0].heading, tuple(dict.fromkeys(values)))
    counted = any(line.into and not line.copies for line in lines)
    return evolve(stated, implied=implied, counted=counted)


def _field_test(test: n.Expression) -> RowFilter | None:
    """The values that `this.type == creature or this.type == hero` leaves for one field."""
    match test:
        case n.Compare(
            operator="==" | "in", left=n.Attribute(holder=n.Name(text="this"), name=field)
        ):
            is_list = test.operator == "in" and isinstance(test.right, n.ListOf)
            items = list(n.children(test.right)) if is_list else [test.right]
            values = tuple(filter(None, map(_spelling, items)))
            is_plain = len(values) == len(items) and (is_list or test.operator == "==")
            return RowFilter(field.text, values) if is_plain else None
        case n.Logic(operator="and"):
            return next(filter(None, map(_field_test, test.operands)), None)
        case n.Logic():
            parts = list(filter(None, map(_field_test, test.operands)))
            if len(parts) == len(test.operands) and len({one.heading for one in parts}) == 1:
                return RowFilter(parts[0].heading, tuple(v for one in parts for v in one.values))
    return None


def _spelling(value: n.Node) -> str | None:
    match value:
        case n.Name(text=text) | n.Text(value=text) | n.Attribute(name=n.Name(text=text)):
            return text
    return None


def absent_headings(node: n.Cards, headings: Sequence[str]) -> Iterator[n.Text]:
    """Those that the block names and the table lacks."""
    known = set(map(heading_key, headings))
    for line in (*node.headings, *node.rows):
        texts = line.headings if isinstance(line, n.Ignore) else (line.heading,)
        yield from (text for text in texts if heading_key(text.value) not in known)


def without(stated: Stated, absent: Sequence[n.Text]) -> Stated:
    gone = {text.value for text in absent}
    columns = tuple(pair for pair in stated.columns if pair[1] not in gone)
    rows = stated.rows if stated.rows and stated.rows.heading not in gone else None
    return evolve(stated, columns=columns, rows=rows)


def report_absent(text: n.Text, headings: Sequence[str], ctx: Context) -> None:
    meant = ctx.report.suggest(text.value, headings)
    ctx.report.error(
        "missing-column",
        f"The table has no column headed {quote(text.value)}.",
        text.span,
        f"Did you mean {quote(meant)}?" if meant else f"It has {all_quoted(headings)}.",
        replacement=quote(meant) if meant else None,
    )
