"""Checks what a host types during a game: an edit, or an expression to explain."""

from __future__ import annotations

from typing import Any

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.report import Report, excerpt
from rulec_dsl.check.typing import expressions, statements
from rulec_dsl.check.typing.context import Context, Scope
from rulec_dsl.check.typing.conversions import listed
from rulec_dsl.check.typing.symbols import Symbols
from rulec_dsl.diagnostics import Diagnostic, Source, Span
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import kinds_in, rewritten, walk
from rulec_dsl.syntax import read_source
from rulec_dsl.syntax.parser import parse_lines


class Reader:
    """It keeps what the check of a ruleset knew. See `model.Reader`."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = evolve(ctx, report=Report(), symbols=Symbols(), by_hand=True)

    def edit(self, text: str, players: int, model: m.Model) -> m.Phase | list[Diagnostic]:
        scope = self._scope(players)
        nodes, span = _parsed("edit", text, "statement_line", scope.ctx.report)
        body = statements.body(nodes, scope)
        parameters, body = _with_cards_given(body)
        for node in walk(body):
            _check_in_edit(node, model, scope.ctx)
        return _errors(scope) or m.Phase(m.BY_HAND, parameters, body, "", span)

    def expression(self, text: str, players: int) -> m.Value | list[Diagnostic]:
        scope = self._scope(players)
        nodes, span = _parsed("expression", text, "test_line", scope.ctx.report)
        if len(nodes) > 1:
            scope.ctx.report.error("misplaced", "Give one expression at a time.", nodes[1].span)
        if len(nodes) != 1:
            return _errors(scope)
        parameters, base = _with_cards_given(listed(expressions.infer(nodes[0], scope)))
        return _errors(scope) or m.Value("", parameters, base.type, base, False, "", span)

    def _scope(self, players: int) -> Scope:
        seats = range(players, players + 1)
        ctx = evolve(self._ctx, report=Report(), symbols=Symbols(), players=seats, gone_named=[])
        return Scope(ctx, example=True)


def _parsed(name: str, text: str, start: str, report: Report) -> tuple[tuple[Any, ...], Span]:
    """No lines, if any has a mistake."""
    if len(text) > limits.EDIT_CHARACTERS:
        span = Span(Source(name, ""), 1, 1, 1, 1)
        message = f"An {name} may have at most {limits.EDIT_CHARACTERS:,} characters."
        report.error("file-too-large", message, span)
        return (), span
    source, unreadable = read_source(name, text.strip().encode("utf-8-sig", "replace"))
    span = Span(source, 1, 1, len(source.lines), len(source.lines[-1]) + 1)
    nodes, mistakes = parse_lines(source, start)
    report.diagnostics += unreadable or mistakes
    if not (nodes or report.failed):
        help = "Write a line of the rules language, such as `score 1 for player 1`."
        report.error("bad-edit", f"The {name} is empty.", span, help if name == "edit" else "")
    return () if report.failed else nodes, span


def _errors(scope: Scope) -> list[Diagnostic]:
    return [found for found in scope.ctx.report.finished() if found.severity == "error"]


def _with_cards_given(code: Any) -> tuple[tuple[m.Local, ...], Any]:
    """Each card that is named in quotes becomes a parameter of that name."""
    cards: dict[str, m.Local] = {}

    def given(node: object) -> m.Expr | None:
        match node:
            case m.Builtin(name="named", arguments=(m.Literal(value=str(name)),)):
                local = cards.setdefault(name, m.Local(name, node.type, node.span))
                return m.LocalRead(node.type, node.span, local)
        return None

    code = rewritten(code, given)
    return tuple(cards.values()), code


def _check_in_edit(node: object, model: m.Model, ctx: Context) -> None:
    match node:
        case m.Builtin(name=name) if BUILT_INS[name].reads == "host":
            message = f"`{name}` can be read in an example, but not in an edit."
            ctx.report.error("bad-edit", message, node.span)
        case m.Grant(ability=str(name), gains=True):
            rule = model.rules.get(name)
            takes = kinds_in(rule.this.type) if rule and rule.this else frozenset()
            if rule is None or (rule.clauses and not takes & kinds_in(node.cards.type)):
                message = f"No card like {excerpt(node.cards.span)} ever has `{name}`."
                help = "Name the ability in a row of its table first."
                ctx.report.error("bad-edit", message, node.span, help)
