"""Code that runs before there is a game: `where` and `copies` on a `cards` line, and deck rules."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.check.analyses.value_cycles import changers
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import walk


@frozen
class _Use:
    """`span` reads what it may not, at `cause`, which may lie inside a value."""

    span: Span
    cause: Span


def check_early_code(model: m.Model, survey: Survey, ctx: Context) -> None:
    """Needs the values to be free of cycles."""
    changes = changers(survey)

    @cache
    def cause_in(value: str, settings: bool) -> Span | None:
        cycle = sorted(model.recursive.get(value, [value]))
        for change in (change for one in cycle for change in changes.get(one, ())):
            if change.rule is None or change.rule.origin != "game":
                return change.clause.span
        clauses = (change.clause for one in cycle for change in changes.get(one, ()))
        use = first_use(settings, *(model.values[one].base for one in cycle), *clauses, but=cycle)
        return use.cause if use else None

    def first_use(settings: bool, *code: object, but: Collection[str] = ()) -> _Use | None:
        for node in walk(*code):
            if isinstance(node, m.ValueCall) and node.name in but:
                continue
            if isinstance(node, m.ValueCall) and (cause := cause_in(node.name, settings)):
                return _Use(node.span, cause)
            if _is_state(node) or (not settings and _is_setting(node)):
                return _Use(node.span, node.span)
        return None

    for source in model.card_sources:
        if use := first_use(True, source.condition, source.copies):
            help = "`where` and `copies` may read the row as `this`, the options and `players`."
            _report(use, "when the cards are made", help, ctx)
    for requirement in survey.of(m.DeckRequirement):
        if use := first_use(False, requirement):
            help = "A deck rule reads only the deck's sections and what is printed on their cards."
            _report(use, "when a deck is checked", help, ctx)


def _is_state(node: object) -> bool:
    if isinstance(node, m.FieldRead):
        return node.scope != "card" or isinstance(node.type, m.PileType)
    return isinstance(node, m.Builtin) and BUILT_INS[node.name].reads == "state"


def _is_setting(node: object) -> bool:
    return isinstance(node, m.OptionRead) or (
        isinstance(node, m.Builtin) and BUILT_INS[node.name].reads == "seats"
    )


def _report(use: _Use, when: str, help: str, ctx: Context) -> None:
    inside = [Related("It depends on this.", use.cause)] if use.cause != use.span else []
    message = f"{excerpt(use.span)} is not known yet {when}."
    ctx.report.error("reads-state", message, use.span, help, *inside)
