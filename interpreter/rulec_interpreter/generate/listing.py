"""Applies the rules to an option's candidates: to list its moves, or to test just one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulec_dsl import model as m
from rulec_interpreter.generate import hoisting
from rulec_interpreter.generate.candidates import Candidates
from rulec_interpreter.generate.listeners import clause_table, gather
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.building import At
from rulec_interpreter.lowering.domains import Domains
from rulec_interpreter.lowering.hooks import Batch, Direct, Listener, holders_of


def _write_test(listener: Listener, f: Writer) -> list[str]:
    clause = _requirement(listener)
    parameters = f.declare(clause.parameters)
    with f.guarded(clause.guard):
        f.line(f"return {f.expr(clause.condition)}")
    f.line("return True")
    return parameters


class Offer:
    """Writes the code for one option of one choice."""

    def __init__(self, option: ir.Option, seat: str, domains: Domains, f: Writer) -> None:
        self._f = f
        self.candidates = Candidates(option, seat, domains, f)
        self._context = self.candidates.context
        hooks, action = f.module.hooks, option.family.action
        stages = hooks.stages("requires", action.name) if action else []
        self._once = hooks.once_actions.get(action.name, []) if action else []
        self._early = [s for s in stages if isinstance(s, Direct) and self._ignores_picks(s)]
        # The rules that must be asked about each candidate.
        self.later = [stage for stage in stages if stage not in self._early]

    @property
    def weighs_all(self) -> bool:
        """Whether one candidate's move cannot be told legal without looking at the others."""
        holders = [h for s in self.later for h in holders_of(s)]
        return any(_requirement(h).if_able for h in holders)

    @property
    def is_always_one_move(self) -> bool:
        candidates = self.candidates
        rules = self._once or self._early or self.later
        return not (rules or candidates.binders or candidates.option.guard)

    @property
    def cannot_fail(self) -> bool:
        """Whether the rules can safely be asked about a card that is not on offer."""
        return all(
            isinstance(stage, Direct) and not hoisting.can_fail(stage.clause)
            for stage in self.later
        )

    def write_legal(self, into: Callable[[str], None]) -> None:
        """Hands `into` the code for the legal moves."""
        f, candidates = self._f, self.candidates
        with f.only_if(self.write_allowed()), f.guarded(candidates.option.guard):
            if not candidates.binders and not self.later:
                into(candidates.table("ONLY", lambda table: (table[()],)))
                return
            found = candidates.write_all()
            with f.block(f"if {found}"):
                self._filter_all(found)
                into(candidates.moves(found))

    def write_survivors(self) -> str:
        """The legal candidates. Not for those that are of `every_copy`."""
        f, survivors = self._f, self._f.temp("()")
        with f.only_if(self.write_allowed()), f.guarded(self.candidates.option.guard):
            found = self.candidates.write_all()
            with f.block(f"if {found}"):
                self._filter_all(found)
                f.line(f"{survivors} = {found} if type({found}) is list else [*{found}]")
        return survivors

    def _filter_all(self, found: str) -> None:
        batches = [stage for stage in self.later if isinstance(stage, Batch)]
        gathered = {batch: gather(batch, self._f, self._context) for batch in batches}
        for if_able in (False, True):
            for stage in self.later:
                if isinstance(stage, Batch):
                    self._filter_by_listeners(stage, gathered[stage], found, if_able)
                elif _requirement(stage).if_able == if_able:
                    self._filter(stage, found)

    def _ignores_picks(self, stage: Direct) -> bool:
        clause = _requirement(stage)
        picked = clause.parameters[len(self._context) :]
        tests = [test for test in (clause.guard, clause.condition) if test]
        return not clause.if_able and not any(hoisting.depends_on(test, picked) for test in tests)

    def write_allowed(self) -> str:
        """Tests the rules that bar the whole action, before any candidate is looked at."""
        f = self._f
        if not self._early and not self._once:
            return ""
        allowed = f.fresh()
        if self._once or _requirement(self._early[0]).guard:
            f.line(f"{allowed} = True")
        for origin, clause in self._once:
            site = f.module.hooks.once_sites[clause]
            with f.block(f"if ({site}, None, {self.candidates.seat}) in g._marks"):
                f.line(f"{allowed} = False")
                f.credit(origin)
        for index, stage in enumerate(self._early):
            with f.only_if(allowed if index or self._once else ""):
                self._test(stage, allowed, [])
        return allowed

    def _test(self, stage: Direct, allowed: str, values: Sequence[str]) -> None:
        f, clause = self._f, _requirement(stage)
        with f.scope(stage.origin):
            f.span = clause.span
            f.names.update(zip(clause.parameters, [*self._context, *values], strict=False))
            with f.guarded(clause.guard):
                f.line(f"{allowed} = {f.expr(clause.condition)}")
                f.credit(stage.origin, f"not {allowed}")

    def write_passes(self, values: Sequence[str]) -> str:
        """Tests one candidate. Not for an offer that `weighs_all`."""
        f = self._f
        if not self.later:
            return ""
        allowed = f.temp("True")
        for index, stage in enumerate(self.later):
            with f.only_if(allowed if index else ""):
                if isinstance(stage, Direct):
                    self._test(stage, allowed, values)
                    continue
                table = clause_table((stage, False), stage.listeners, _write_test, f)
                record = f.fresh()
                with f.loop(f"for {record} in {gather(stage, f, self._context)}"):
                    test = f.call_own(f"{table}[{record}[0]]", record, *self._context, *values)
                    with f.block(f"if not {test}"):
                        f.line(f"{allowed} = False")
                        self._credit(stage, record, "")
                        f.line("break")
        return allowed

    def _filter(self, stage: Direct, found: str) -> None:
        f, clause = self._f, _requirement(stage)
        picked = clause.parameters[len(self._context) :]
        at = At(clause.span)
        # The move passes if any of these holds. Those before the first that reads a pick are
        # tested once, and then the loop may be skipped.
        passes = [*_disjuncts(clause.guard, True), *_disjuncts(clause.condition, False)]
        fixed = next((i for i, one in enumerate(passes) if hoisting.depends_on(one, picked)), 0)
        once = at.both(*(_negated(one) for one in passes[:fixed]))
        rest = passes[fixed:]
        test = rest[0] if len(rest) == 1 else m.Logic(m.BOOL, at.span, "or", tuple(rest))
        with f.scope(stage.origin), f.block(f"if {found}"):
            f.span = clause.span
            f.names.update(zip(clause.parameters, self._context, strict=False))
            with f.guarded(once):
                hoisting.hoist(hoisting.invariants(test, set(picked), True, f), f)
                kept = f.temp("[]")
                with self.candidates.each(found, f.declare(picked)) as (item, _):
                    f.line(f"if {f.expr(test)}: {kept}.append({item})")
                with f.only_if(kept if clause.if_able else ""):
                    f.credit(stage.origin, f"len({kept}) < len({found})")
                    f.line(f"{found} = {kept}")

    def _filter_by_listeners(self, batch: Batch, records: str, found: str, if_able: bool) -> None:
        f = self._f
        due = [one for one in batch.listeners if _requirement(one).if_able == if_able]
        if not due:
            return
        table, record = clause_table((batch, if_able), due, _write_test, f), f.fresh()
        with f.loop(f"for {record} in {records}"), f.block(f"if {record}[0] in {table}"):
            kept, values = f.temp("[]"), [f.fresh() for _ in self.candidates.binders]
            with self.candidates.each(found, values) as (item, _):
                test = f.call_own(f"{table}[{record}[0]]", record, *self._context, *values)
                f.line(f"if {test}: {kept}.append({item})")
            with f.only_if(kept if if_able else ""):
                self._credit(batch, record, f"len({kept}) < len({found})")
                f.line(f"{found} = {kept}")

    def _credit(self, batch: Batch, record: str, test: str) -> None:
        module = self._f.module
        if module.traced:
            known = module.rule_numbers
            rules = {x.number: known[x.origin.name] for x in batch.listeners if x.rule}
            table = module.bound("RULES", batch, lambda _: rules)
            with self._f.block(f"if {record}[0] in {table}" + (f" and {test}" if test else "")):
                self._f.line(f"g._fired[{table}[{record}[0]]] += 1")

    def write_picks(self, samples: Sequence[bool] = ()) -> list[str]:
        """Finds what the legal move `move` picked."""
        f, candidates = self._f, self.candidates
        if not candidates.every_copy:
            return candidates.write_picks(samples)
        # The first of the copies that the rules allow.
        found = candidates.write_all(only_move=True)
        with f.block(f"if len({found}) > 1"):
            self._filter_all(found)
        values = f.declare(binder.local for binder in candidates.binders)
        candidates.unpack(f"{found}[0]", values)
        return values

    def write_taking(self) -> list[str]:
        """Like `write_picks`, for a move that is being made."""
        f, values = self._f, self.write_picks()
        for _, clause in self._once:
            mark = packed([str(f.module.hooks.once_sites[clause]), "None", self.candidates.seat])
            f.line(f"g._marks |= {{{mark}}}")
        return values


def _requirement(holder: Direct | Listener) -> m.Requirement:
    assert isinstance(holder.clause, m.Requirement)
    return holder.clause


def _negated(test: m.Expr) -> m.Expr:
    return test.operand if isinstance(test, m.Not) else m.Not(m.BOOL, test.span, test)


def _disjuncts(test: m.Expr | None, negated: bool) -> list[m.Expr]:
    if test is None:
        return []
    is_split = isinstance(test, m.Logic) and test.operator == ("and" if negated else "or")
    parts = test.operands if isinstance(test, m.Logic) and is_split else (test,)
    return [_negated(part) if negated else part for part in parts]
