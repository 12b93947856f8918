"""A chart's rows, and whether they cover its parameter once."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import expressions, written_types
from rulec_dsl.check.typing.context import Context, Scope, Signature, poison
from rulec_dsl.check.typing.types import UNKNOWN, write, write_range
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names

# The lowest and highest key of a row, infinite at an open end, and where it is written.
_Stretch = tuple[float, float, Span]


def chart(node: n.Chart, signature: Signature, scope: Scope) -> m.Expr:
    ctx, locals = scope.ctx, signature.parameters
    results = [expressions.expect(row.value, scope, signature.result) for row in node.rows]
    if len(locals) != 1 or not isinstance(locals[0].type, m.IntType | m.BoolType | m.EnumType):
        if len(locals) != 1 or locals[0].type is not UNKNOWN:
            message = "A chart has one parameter: a number, a truth or an enum."
            help = "For anything else, write a `value` with `if … then … else …`."
            ctx.report.error("bad-chart", message, signature.span, help)
        return poison(node.span)
    type, reported = locals[0].type, len(ctx.report.diagnostics)
    keys = [_key(row.key, type, ctx) for row in node.rows]
    if len(ctx.report.diagnostics) == reported and None not in keys:
        stretches = [
            (*_ends(*key), row.key.span) for key, row in zip(keys, node.rows, strict=True) if key
        ]
        _check_cover(stretches, type, signature, ctx)
    rows = (m.ChartRow(*key, result) for key, result in zip(keys, results, strict=True) if key)
    key = m.LocalRead(type, locals[0].span, locals[0])
    return m.Chart(signature.result, node.span, key, tuple(rows))


def _key(
    node: n.RangeType | n.Name | n.Truth, type: m.Type, ctx: Context
) -> tuple[int | None, int | None] | None:
    if isinstance(node, n.RangeType) and isinstance(type, m.IntType):
        return (node.low, node.high) if written_types.check_range(node, ctx) else None
    if isinstance(node, n.RangeType) or isinstance(type, m.IntType):
        message = f"This chart goes by {ctx.describe(type)}, and {excerpt(node.span)} is not one."
        ctx.report.error("wrong-type", message, node.span)
        return None
    if isinstance(node, n.Name) and ctx.program.may_declare(node.text):
        return None
    index = written_types.constant(node, type, ctx)
    return (int(index), int(index)) if isinstance(index, int) else None


def _ends(low: int | None, high: int | None) -> tuple[float, float]:
    return -math.inf if low is None else low, math.inf if high is None else high


def _check_cover(rows: list[_Stretch], type: m.Type, chart: Signature, ctx: Context) -> None:
    if isinstance(type, m.IntType):
        low, high = _ends(type.low, type.high)
    else:
        low, high = 0, len(_members(type, ctx)) - 1
    gaps: list[tuple[float, float]] = []
    covered, reaching = low - 1, None
    for start, end, span in sorted(rows, key=lambda row: row[:2]):
        if end < low or start > high:
            message = f"This row never applies: the parameter is `{write(type)}`."
            ctx.report.warn("never-applies", message, span, "Remove it, or widen the parameter.")
            continue
        if reaching and start <= covered:
            first, second = sorted((reaching, span), key=lambda place: place.line)
            ctx.report.error(
                "chart-overlap",
                f"The rows {excerpt(first)} and {excerpt(second)} overlap.",
                second,
                "Each key must have one row.",
                Related("The other row is here.", first),
            )
        elif start > covered + 1:
            gaps.append((covered + 1, start - 1))
        if end > covered:
            covered, reaching = end, span
    if covered < high:
        gaps.append((covered + 1, high))
    if gaps and not ctx.program.may_have(""):
        help = "Add a row. The game stops with an error if it looks up a key that has none."
        if isinstance(type, m.IntType):
            help += " If that cannot happen, give the parameter a range, such as `0 or more`."
        message = (
            f"`{chart.name}` has no row for {listed_names(_write_gaps(gaps, type, ctx), 'or')}."
        )
        ctx.report.warn("chart-gap", message, chart.span, help)


def _members(type: m.Type, ctx: Context) -> tuple[str, ...]:
    return ctx.enums[type.name].members if isinstance(type, m.EnumType) else ("false", "true")


def _write_gaps(gaps: list[tuple[float, float]], type: m.Type, ctx: Context) -> Iterator[str]:
    for low, high in gaps:
        if isinstance(type, m.IntType):
            yield write_range(*(None if math.isinf(end) else int(end) for end in (low, high)))
        else:
            yield from _members(type, ctx)[int(low) : int(high) + 1]
