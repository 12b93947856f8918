"""Modules that only ask about a game. They change nothing, and count no rule as having decided."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.generate.candidates import Candidates
from rulec_interpreter.generate.listeners import gather
from rulec_interpreter.generate.listing import Offer
from rulec_interpreter.generate.module import Binding, Compiled, Module
from rulec_interpreter.generate.steps import open_frame
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.domains import Domains
from rulec_interpreter.lowering.hooks import Batch
from rulec_interpreter.lowering.identity import Looks
from rulec_interpreter.runtime import veiling
from rulec_interpreter.slots import is_pile
from rulec_interpreter.walking import all_fields, free_locals

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")


def compared(test: m.Expr) -> list[m.Expr]:
    """The parts of a test whose values explain its result."""
    match test:
        case m.Logic(operands=operands):
            return [part for operand in operands for part in compared(operand)]
        case m.Not(operand=operand):
            return compared(operand)
        case m.Binary(operator=operator, left=left, right=right) if operator in _COMPARISONS:
            return [side for side in (left, right) if not _is_written_out(side)]
        case m.Builtin(name="empty", arguments=(items,)):
            return [items]
        case m.IsKind(card=card) | m.IsNamed(card=card):
            return [card]
    return [] if _is_written_out(test) else [test]


def _is_written_out(part: m.Expr) -> bool:
    if isinstance(part, m.ListOf):
        return all(map(_is_written_out, part.items))
    return isinstance(part, m.Literal) or (isinstance(part, m.Builtin) and part.name == "named")


class Questions:
    """Collects functions under keys of the caller's choosing."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._names: dict[Hashable, str] = {}

    def _finish(self, key: Hashable, f: Writer, parameters: Sequence[str]) -> None:
        self._names[key] = f"question_{len(self._names)}"
        f.finish(self._names[key], parameters, spends=False)

    def values(
        self,
        key: Hashable,
        span: Span,
        parameters: Sequence[m.Local],
        parts: Sequence[m.Expr],
        guard: m.Expr | None = None,
    ) -> None:
        """(game, *parameters) gives a tuple of the parts, or None if the guard fails."""
        f = Writer(self._module, span)
        names = f.declare(parameters)
        with f.guarded(guard):
            f.line(f"return {packed([f.kept(part) for part in parts])}")
        self._finish(key, f, names)

    def test(
        self,
        key: Hashable,
        origin: ir.Origin | None,
        parameters: Sequence[m.Local],
        condition: m.Expr,
        guard: m.Expr | None = None,
    ) -> None:
        """(game, *parameters) gives None if it holds, or else (index in `compared`, value)s."""
        f = Writer(self._module, condition.span, origin)
        names = f.declare(parameters)
        f.watched = {part: index for index, part in enumerate(compared(condition))}
        f.line("notes = []")
        with f.guarded(guard):
            f.line(f"if not {f.expr(condition)}: return notes")
        self._finish(key, f, names)

    def listeners(self, batch: Batch) -> None:
        """(game) gives the batch's records."""
        f = Writer(self._module, batch.listeners[0].clause.span)
        f.line(f"return {gather(batch, f)}")
        self._finish(batch, f, [])

    def candidates(self, block: ir.Block, domains: Domains) -> None:
        """(game, frame, seat) gives each candidate's move and arguments."""
        assert isinstance(block.exit, ir.Ask)
        f = open_frame(block, self._module)
        f.line("out = []")
        for option in block.exit.options:
            with f.scope():
                _write_candidates(Candidates(option, "seat", domains, f, every_copy=True), f)
        f.line("return out")
        self._finish(block, f, ["frame", "seat"])

    def ranking(
        self,
        strategy: m.Strategy,
        block: ir.Block,
        lines: Sequence[tuple[m.Preference, ir.Option]],
        domains: Domains,
    ) -> None:
        """(game, frame, seat, legal moves) gives those that the strategy ranks best."""
        f = open_frame(block, self._module)
        f.origins, f.names[strategy.me] = (ir.Origin("strategy", strategy.name),), "seat"
        is_veiled = _fields_point_at_cards(self._module.model)
        if is_veiled:
            slots = self._module.bound(
                "POINTING", 0, lambda game: veiling.pointing_slots(game.layout)
            )
            f.line(f"whole, seen = g._s, {f.call(veiling.veiled_values, 'seat', slots)}")
        for line, option in lines:
            f.span = line.span
            with f.scope():
                _write_preference(line, Offer(option, "seat", domains, f), domains, is_veiled, f)
        f.line("return legal")
        self._finish(strategy, f, ["frame", "seat", "legal"])

    def finish(self) -> CompiledQuestions:
        return CompiledQuestions(self._module.finish(), self._names)


def _write_candidates(candidates: Candidates, f: Writer) -> None:
    context = candidates.context if candidates.family.action else []
    with f.guarded(candidates.option.guard):
        found, values = candidates.write_all(), [f.fresh() for _ in candidates.binders]
        with candidates.each(found, values) as (_, key):
            f.line(f"out.append(({candidates.table()}[{key}], {packed([*context, *values])}))")


def _fields_point_at_cards(model: m.Model) -> bool:
    fields = all_fields(model)
    return any(not is_pile(field) and veiling.may_hide(field.type) for field in fields)


def _in_sight(line: m.Preference, family: ir.Family, domains: Domains, f: Writer) -> str:
    """Tests the parameters that the line reads, where the checker cannot tell their piles."""
    if not line.parameters:
        return ""
    given = [True] * (len(line.parameters) - len(family.parameters))
    doubts = [*given, *map(domains.may_be_unseen, family.parameters)]
    used = free_locals(line.guard, *line.keys)
    return " and ".join(
        f"{f.call(veiling.veiled, 'seat', f.name(one), f.module.constant(one.type))}"
        f" == {f.name(one)}"
        for one, is_doubtful in zip(line.parameters, doubts, strict=True)
        if is_doubtful and one in used and veiling.may_hide(one.type)
    )


def _write_preference(
    line: m.Preference, offer: Offer, domains: Domains, is_veiled: bool, f: Writer
) -> None:
    """Picks are found in the whole state, and ranked in the state that the seat sees."""
    found, best, given = f.temp("[]"), f.fresh(), offer.candidates.context[1:]
    family = offer.candidates.family
    with f.loop("for move in legal"), f.block(f"if move._family == {family.number}"):
        if line.parameters:
            samples = [
                domains.scrutiny.of(local, [line.guard, *line.keys]) == Looks.AT_FACE
                for local in line.parameters[len(given) :]
            ]
            f.names.update(zip(line.parameters, [*given, *offer.write_picks(samples)], strict=True))
        with f.only_if(_in_sight(line, family, domains, f)):
            if is_veiled:
                f.line("s = g._s = seen")
            _write_rank(line, found, best, f)
            if is_veiled:
                f.line("s = g._s = whole")
    if line.avoid:
        f.line(f"legal = [e for e in legal if e not in {found}] or legal")
    else:
        f.line(f"if {found}: return {found}")


def _write_rank(line: m.Preference, found: str, best: str, f: Writer) -> None:
    with f.guarded(line.guard):
        if line.keys:
            keys = [f.expr(one) for one in line.keys]
            key = f.temp(keys[0] if len(keys) == 1 else packed(keys))
            f.line(f"if not {found} or {key} > {best}: {found}, {best} = [], {key}")
        with f.only_if(f"{key} == {best}" if line.keys else ""):
            f.line(f"{found}.append(move)")


class CompiledQuestions(NamedTuple):
    compiled: Compiled
    names: dict[Hashable, str]

    def bind(self, game: Binding) -> dict[Hashable, Any]:
        namespace = self.compiled.bind(game)
        return {key: namespace[name] for key, name in self.names.items()}
