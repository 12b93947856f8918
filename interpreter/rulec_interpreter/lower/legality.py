"""Applies the rules to an alternative's candidates, and so lists a choice's moves."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import takewhile

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower.candidates import Candidates
from rulec_interpreter.lower.context import Binding
from rulec_interpreter.lower.in_play import gather
from rulec_interpreter.lower.internals import move_table
from rulec_interpreter.lower.listeners import check_owner, each_due, is_among, switch_of
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.domains import Domains
from rulec_interpreter.lower.plan.hooks import Batch, Direct, Listener, holders_of
from rulec_interpreter.lower.plan.shorthand import At
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.runtime import amounts, copies, durations, host

MOVES = t.List(t.MOVE)


def write_listing(
    ask: plan.Ask | plan.AskChance, frame: ir.Expr, domains: Domains, f: Writer
) -> None:
    seat = f.parameter(t.INT, "seat")
    if isinstance(ask, plan.AskChance):
        items = f.value(ask.items)
        f.fail_if(b.is_empty(items), Failure.NOTHING_TO_ROLL)
        listing = host.next_cards if ask.is_shuffle else host.outcomes
        f.leave(f.runtime(listing, move_table(ask.family.number, f), items))
        return
    if all(Legality(one, seat, domains, f).is_always_one_move for one in ask.options):
        families = tuple(alternative.family.number for alternative in ask.options)

        def moves(game: Binding) -> object:
            return tuple(game.moves.table(family)[()] for family in families)

        f.leave(f.context.table("always", families, MOVES, moves))
        return
    legal = f.new_list(t.MOVE)
    for alternative in ask.options:
        with f.scope():
            Legality(alternative, seat, domains, f).write_legal(legal)
    f.fail_if(b.is_empty(legal), Failure.NO_MOVE, frame, seat)
    if not all(domains.is_short(alternative.family) for alternative in ask.options):
        f.fail_if(b.greater(b.length(legal), b.number(limits.LEGAL_MOVES)), Failure.TOO_MANY_MOVES)
    has_amounts = any(Candidates(one, seat, domains, f).is_amount for one in ask.options)
    f.leave(f.runtime(amounts.spread_out, legal) if has_amounts else b.typed(MOVES, op.FIX, legal))


def _requirement(holder: Direct | Listener) -> m.Requirement:
    assert isinstance(holder.clause, m.Requirement)
    return holder.clause


def _due(stage: Direct | Batch, if_able: bool) -> list[Direct | Listener]:
    return [one for one in holders_of(stage) if _requirement(one).if_able == if_able]


def _write_test(listener: Listener, f: Writer) -> None:
    clause = _requirement(listener)
    f.parameters(clause.parameters)
    check_owner(listener, f)
    with f.guarded(clause.guard):
        f.leave(f.expr(clause.condition))
    if clause.guard:
        f.leave(b.TRUE)


def _reads(test: m.Expr, picked: Collection[m.Local]) -> bool:
    return any(local in picked for local in free_locals(test))


def _negated(test: m.Expr) -> m.Expr:
    return test.operand if isinstance(test, m.Not) else m.Not(m.BOOL, test.span, test)


def _disjuncts(test: m.Expr | None, negated: bool) -> list[m.Expr]:
    if test is None:
        return []
    is_split = isinstance(test, m.Logic) and test.operator == ("and" if negated else "or")
    parts = test.operands if isinstance(test, m.Logic) and is_split else (test,)
    return [_negated(part) if negated else part for part in parts]


class Legality:
    """The rules about one alternative of one choice."""

    def __init__(
        self, alternative: plan.Alternative, seat: ir.Expr, domains: Domains, f: Writer
    ) -> None:
        self._f = f
        self.candidates = Candidates(alternative, seat, domains, f)
        self._given = self.candidates.given
        hooks, action = f.context.hooks, alternative.family.action
        stages = hooks.stages("requires", action.name) if action else []
        self._once = hooks.once_actions.get(action.name, []) if action else []
        # A rule that reads no pick is asked once, before any candidate is looked for.
        self._early = [s for s in stages if isinstance(s, Direct) and self._ignores_picks(s)]
        self._later = [stage for stage in stages if stage not in self._early]

    @property
    def is_always_one_move(self) -> bool:
        rules = self._once or self._early or self._later
        return not (rules or self.candidates.binders or self.candidates.alternative.guard)

    def _ignores_picks(self, stage: Direct) -> bool:
        clause = _requirement(stage)
        action = self.candidates.family.action
        assert action
        # What is given may be known to be there only once a pick's `where` has passed.
        declared = zip(clause.parameters, (action.me, *action.given), strict=False)
        picked = [
            *clause.parameters[len(self._given) :],
            *(a for a, b in declared if a.type != b.type),
        ]
        tests = [test for test in (clause.guard, clause.condition) if test]
        return not clause.if_able and not any(_reads(test, picked) for test in tests)

    def write_legal(self, legal: ir.Var) -> None:
        """Adds the legal moves to the list."""
        f, candidates = self._f, self.candidates
        with f.when(self.write_allowed()), f.guarded(candidates.alternative.guard):
            if not candidates.binders and not self._later:
                f.do(op.APPEND, legal, candidates.move(b.tuple_of()))
                return
            if not candidates.is_amount:
                self._write_picks_allowed(legal)
                return
            found = candidates.amounts()
            if self._later:
                candidates.check_amounts(found)
                self.keep_legal(found)
            table = move_table(candidates.family.number, f)
            f.do(op.APPEND_ALL, legal, f.runtime(amounts.moves_for, table, found))

    def _write_picks_allowed(self, legal: ir.Var) -> None:
        """The first firm rules are asked as the candidates come, so only what passes is kept."""
        f, candidates = self._f, self.candidates
        firm = [stage for stage in self._later if _due(stage, if_able=False)]
        is_long = len(candidates.binders) > 1
        at_once = firm if is_long else list(takewhile(self._is_about_each, firm))

        def add(key: ir.Expr, _: list[ir.Expr]) -> None:
            f.do(op.APPEND, legal, candidates.move(key))

        has_barred = {s: f.let(b.FALSE, name="barred") for s in at_once if isinstance(s, Direct)}
        compares = candidates.has_plain_keys or any(_due(one, if_able=True) for one in self._later)
        if at_once == firm and not compares:
            with candidates.each() as (key, values, _, _):
                self.skip_if_barred(values, at_once, has_barred)
                add(key, values)
                candidates.check_count(legal, limits.LEGAL_MOVES)
        else:

            def passing(values: list[ir.Expr], _: ir.Expr) -> None:
                self.skip_if_barred(values, at_once, has_barred)

            found = candidates.listed(passing if at_once else None)
            self._sift(found, firm[len(at_once) :], if_able=False)
            self._sift(found, self._later, if_able=True)
            if candidates.has_plain_keys:
                settled = f.runtime(copies.with_plain_keys, f.paid(found, 64))
                f.set(found, b.typed(found.type, op.NARROW, settled))
            with f.each(found, paid=True) as candidate:
                add(*candidates.open(candidate))
        for stage, flag in has_barred.items():
            f.credit(stage.origin, flag)

    def _is_about_each(self, stage: Direct | Batch) -> bool:
        """Whether the rule must look at every candidate, whatever the state."""
        return isinstance(stage, Direct) and not self._split(_requirement(stage))[0]

    def _split(self, clause: m.Requirement) -> tuple[list[m.Expr], list[m.Expr]]:
        """A move passes if any of these holds. The first list's read no pick."""
        picked = clause.parameters[len(self._given) :]
        passes = [*_disjuncts(clause.guard, True), *_disjuncts(clause.condition, False)]
        fixed = next((index for index, one in enumerate(passes) if _reads(one, picked)), 0)
        return passes[:fixed], passes[fixed:]

    def skip_if_barred(
        self,
        values: list[ir.Expr],
        stages: Sequence[Direct | Batch] | None = None,
        has_barred: Mapping[Direct, ir.Var] | None = None,
    ) -> None:
        """Goes on to the next candidate if a firm rule, of the stages or of all, bars this one."""
        f = self._f
        for stage in self._later if stages is None else stages:
            if not (due := _due(stage, if_able=False)):
                continue
            if isinstance(stage, Direct):
                clause = _requirement(stage)
                fixed, rest = self._split(clause)
                with f.scope(clause.span, stage.origin):
                    f.names.update(zip(clause.parameters, [*self._given, *values], strict=True))
                    with f.guarded(At(clause.span).both(*map(_negated, fixed + rest))):
                        if has_barred:
                            with f.traced():
                                f.set(has_barred[stage], b.TRUE)
                        f.skip()
                continue
            listeners = [one for one in stage.listeners if one in due]
            is_barred = f.let(b.FALSE, name="barred")
            with (
                each_due(gather(stage, f, self._given), listeners, stage, f) as record,
                f.when(b.not_(self._allows(stage, listeners, record, values))),
            ):
                self._credit(stage, record, b.TRUE)
                f.set(is_barred, b.TRUE)
                f.stop()
            with f.when(is_barred):
                f.skip()

    def _allows(
        self, batch: Batch, due: list[Listener], record: ir.Expr, values: list[ir.Expr]
    ) -> ir.Expr:
        f, clause = self._f, _requirement(due[0])
        tests = switch_of("allows", (batch, clause.if_able), due, t.BOOL, _write_test, f.context)
        return f.call(tests, record, *f.passed([*self._given, *values], clause.parameters))

    def write_allowed(self) -> ir.Expr | None:
        f = self._f
        if not self._early and not self._once:
            return None
        allowed = f.let(b.TRUE, name="allowed")
        for origin, once in self._once:
            site = b.number(f.context.hooks.once_sites[once])
            with f.when(b.apply(op.IS_MARKED, site, b.NOTHING, self.candidates.seat)):
                f.set(allowed, b.FALSE)
                f.credit(origin)
        for index, stage in enumerate(self._early):
            clause = _requirement(stage)
            with (
                f.when(allowed if index or self._once else None),
                f.scope(clause.span, stage.origin),
            ):
                f.names.update(zip(clause.parameters, self._given, strict=False))
                with f.guarded(clause.guard):
                    f.set(allowed, f.expr(clause.condition))
                    f.credit(stage.origin, b.not_(allowed))
        return allowed

    def _sift(self, found: ir.Var, stages: Sequence[Direct | Batch], if_able: bool) -> None:
        """Leaves the candidates that pass the firm rules, or those that say `if able`."""
        for stage in stages:
            if isinstance(stage, Batch):
                self._sift_by_listeners(stage, found, if_able)
            elif _due(stage, if_able):
                self._sift_by_rule(stage, found)

    def _keep(
        self,
        found: ir.Var,
        passing: Callable[[list[ir.Expr]], AbstractContextManager[object]],
        if_able: bool,
        credit: Callable[[ir.Expr], None],
    ) -> None:
        f = self._f
        kept = f.new_list(self.candidates.type, t.most_of(found.type))
        with f.each(found) as candidate, passing(self.candidates.open(candidate)[1]):
            f.do(op.APPEND, kept, candidate)
        with f.when(b.has_items(kept) if if_able else None):
            credit(b.less(b.length(kept), b.length(found)))
            f.set(found, kept)

    def _sift_by_rule(self, stage: Direct, found: ir.Var) -> None:
        f, clause = self._f, _requirement(stage)
        picked = clause.parameters[len(self._given) :]
        # What reads no pick is tested once, and then the loop may be skipped.
        fixed, rest = self._split(clause)
        applies = At(clause.span).both(*map(_negated, fixed))
        test = rest[0] if len(rest) == 1 else m.Logic(m.BOOL, clause.span, "or", tuple(rest))

        def passing(values: list[ir.Expr]) -> AbstractContextManager[object]:
            f.names.update(zip(picked, values, strict=True))
            return f.guarded(test)

        with f.scope(clause.span, stage.origin), f.when(b.has_items(found)):
            f.names.update(zip(clause.parameters, self._given, strict=False))
            with f.guarded(applies):
                self._keep(
                    found, passing, clause.if_able, lambda test: f.credit(stage.origin, test)
                )

    def _sift_by_listeners(self, batch: Batch, found: ir.Var, if_able: bool) -> None:
        f = self._f
        due = [one for one in batch.listeners if _requirement(one).if_able == if_able]
        if not due:
            return
        with (
            f.when(b.has_items(found)),
            each_due(gather(batch, f, self._given), due, batch, f) as one,
        ):
            self._keep(
                found,
                lambda values: f.when(self._allows(batch, due, one, values)),
                if_able,
                lambda test: self._credit(batch, one, test),
            )

    def _credit(self, batch: Batch, record: ir.Expr, test: ir.Expr) -> None:
        f, context = self._f, self._f.context

        def rule_of(shape: int) -> int:
            listener = context.hooks.listeners.get(shape)
            return context.rule_numbers[listener.rule.name] if listener and listener.rule else 0

        of_rules = [one for one in batch.listeners if one.rule]
        with f.traced(), f.when(b.both(is_among(record, of_rules, f), test)):
            rules = context.by_listener("rules of listeners", 0, t.INT, rule_of)
            f.do(op.CREDIT, b.look_up(rules, b.shape_of(record)))

    def write_picks(self, move: ir.Expr, any_copy: Sequence[bool] = ()) -> list[ir.Expr]:
        """Finds what a legal move picked. Of its copies, that is the first that the rules allow."""
        f, candidates = self._f, self.candidates
        if not candidates.has_plain_keys:
            return candidates.write_picks(move, any_copy)
        found = candidates.listed(move=move)
        with f.when(b.greater(b.length(found), b.ONE)):
            self.keep_legal(found)
        return candidates.open(b.at(found, b.ZERO))[1]

    def keep_legal(self, found: ir.Var) -> None:
        self._sift(found, self._later, if_able=False)
        self._sift(found, self._later, if_able=True)

    def write_taking(self, move: ir.Expr) -> list[ir.Expr]:
        """Like `write_picks`, for a move that is being made."""
        f, values = self._f, self.write_picks(move)
        for _, clause in self._once:
            site = b.number(f.context.hooks.once_sites[clause])
            f.runtime(durations.mark_once, site, b.NOTHING, self.candidates.seat)
        return values
