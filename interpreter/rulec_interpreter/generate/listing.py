"""Listing the legal moves of a choice, and finding again what a move picked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.generate import hoisting
from rulec_interpreter.generate.listeners import clause_table, gather
from rulec_interpreter.generate.module import Binding
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.building import At
from rulec_interpreter.lowering.domains import Domains, is_one_pile, selects
from rulec_interpreter.lowering.hooks import Batch, Direct, Listener
from rulec_interpreter.moves import MoveTable
from rulec_interpreter.runtime import faults

_FIRST = itemgetter(0)


def _is_distinct(items: m.Expr) -> bool:
    match items:
        case m.Literal(value=tuple(values)):
            return len(set(values)) == len(values)
        case m.ListOf(items=members):
            return len(members) < 2
        case m.Comprehension(binders=(binder,)):
            return selects(items) and _is_distinct(binder.source)
        case m.Builtin(name=name):
            return name in ("players", "clockwise", "others", "range", "distinct")
    return is_one_pile(items) or isinstance(items, ir.Intrinsic)


def _write_test(listener: Listener, f: Writer) -> list[str]:
    clause = listener.clause
    assert isinstance(clause, m.Requirement)
    parameters = f.declare(clause.parameters)
    with f.guarded(clause.guard):
        f.line(f"return {f.expr(clause.condition)}")
    f.line("return True")
    return parameters


class Offer:
    """Writes the code for one option of one choice.

    A *candidate* is a pick that the action's own parameters allow, whatever the rules say. With one
    parameter that needs no place, it is the picked value itself. Otherwise it is the move's key,
    followed by each value.
    """

    def __init__(self, option: ir.Option, seat: str, domains: Domains, f: Writer) -> None:
        self._f = f
        self._option = option
        self._family = family = option.family
        self._seat = seat
        self._binders = [parameter.binder for parameter in family.parameters]
        namings = map(domains.naming, family.parameters)
        self._naming = [naming.by if naming else "card" for naming in namings]
        self._is_plain = self._naming in (["card"], ["name"])
        self._context = [seat, *map(f.expr, option.given)]
        if family.action:
            f.names.update(
                zip((family.action.me, *family.action.given), self._context, strict=True)
            )

    def _table(self, part: str, make: Callable[[MoveTable], Any]) -> str:
        number = self._family.number

        def of_game(game: Binding) -> Any:
            assert game.moves
            return make(game.moves.tables[number])

        return self._f.module.bound(part, number, of_game)

    def _faces(self) -> str:
        return self._f.module.bound("FACES", 0, lambda game: game.layout.face_of)

    def _items(self, index: int) -> str:
        binder = self._binders[index]
        return self._f.expr(At(binder.source.span).filtered(binder))

    def _named(self, index: int) -> str:
        """A mapping from each key of a parameter that needs places to its card or effect."""
        name = self._table(f"NAME{index}", lambda table: table.codecs[index].name)  # type: ignore[attr-defined]
        self._f.note_pass()
        return f"{name}(g, {self._seat}, {self._items(index)})"

    def _values(self, index: int) -> str:
        """The different values of a parameter that needs no place."""
        f, items = self._f, self._items(index)
        if self._naming[index] == "name":
            f.note_pass()
            items = f.atom(items)
            face = f.module.bound("FACE_OF", 0, lambda game: game.layout.face_of.__getitem__)
            return f"dict(zip(map({face}, {items}), {items})).values()"
        return items if _is_distinct(self._binders[index].source) else f"dict.fromkeys({items})"

    def _key(self, index: int, value: str) -> str:
        return f"{self._faces()}[{value}]" if self._naming[index] == "name" else value

    def _candidates(self) -> str:
        f = self._f
        if self._is_plain:
            return f.temp(self._values(0))
        if len(self._binders) == 1:
            return f.temp(f"{self._named(0)}.items()")
        found = f.temp("[]")
        self._nest(found, [], [])
        return found

    def _nest(self, found: str, keys: list[str], values: list[str]) -> None:
        f, index = self._f, len(values)
        if index == len(self._binders):
            f.line(f"{found}.append({packed([packed(keys), *values])})")
            return
        if self._naming[index] == "place":
            items, key, value = f"{self._named(index)}.items()", f.fresh(), f.fresh()
            head = f"for {key}, {value} in {items}"
        else:
            items, value = self._values(index), f.fresh()
            head, key = f"for {value} in {items}", self._key(index, value)
        f.names[self._binders[index].local] = value
        with f.loop(head):
            self._nest(found, [*keys, key], [*values, value])
        if index == len(self._binders) - 1 and index:
            with f.block(f"if len({found}) > {limits.LIST_LENGTH}"):
                f.fail(faults.too_many_moves)

    @contextmanager
    def _each(self, candidates: str, values: Sequence[str]) -> Iterator[tuple[str, str]]:
        """A loop that gives each candidate and its key, and puts its picks in `values`."""
        f = self._f
        item = values[0] if self._is_plain else f.fresh()
        with f.loop(f"for {item} in {candidates}"):
            if self._is_plain:
                yield item, self._key(0, item)
            else:
                key = f.fresh()
                f.line(f"{packed([key, *values])} = {item}")
                yield item, key

    def write_candidates(self) -> None:
        """Adds (move, the action's arguments) to `out` for every candidate, legal or not."""
        f, table = self._f, self._table("MOVES", lambda table: table)
        context = self._context if self._family.action else []
        with f.guarded(self._option.guard):
            if not self._binders:
                f.line(f"out.append(({table}[()], {packed(context)}))")
                return
            candidates, values = self._candidates(), [f.fresh() for _ in self._binders]
            with self._each(candidates, values) as (_, key):
                f.line(f"out.append(({table}[{key}], {packed([*context, *values])}))")

    def write_arguments(self, legal: str) -> str:
        """A list of this option's moves among `legal`, each with its arguments."""
        f = self._f
        found = f.temp("[]")
        with f.loop(f"for move in {legal}"), f.block(f"if move._family == {self._family.number}"):
            arguments = packed(["move", *self._context[1:], *self._find_picks()])
            f.line(f"{found}.append({arguments})")
        return found

    def write_legal(self, into: Callable[[str], None]) -> None:
        """Hands `into` the code for the legal moves."""
        f, action = self._f, self._family.action
        stages = f.module.hooks.stages("requires", action.name) if action else []
        early = [s for s in stages if isinstance(s, Direct) and self._is_about_nothing_picked(s)]
        allowed = self._is_allowed(early)
        with f.only_if(allowed), f.guarded(self._option.guard):
            later = [stage for stage in stages if stage not in early]
            if not self._binders and not later:
                into(self._table("ONLY", lambda table: (table[()],)))
                return
            candidates = self._candidates() if self._binders else f.temp("(((),),)")
            gathered = {stage: gather(stage, f) for stage in later if isinstance(stage, Batch)}
            for if_able in (False, True):
                for stage in later:
                    if isinstance(stage, Batch):
                        self._filter_by_listeners(stage, gathered[stage], candidates, if_able)
                    elif _requirement(stage).if_able == if_able:
                        self._filter(stage, candidates)
            into(self._moves(candidates))

    def _moves(self, candidates: str) -> str:
        f = self._f
        if self._naming == ["name"]:
            face = f.module.bound("FACE_OF", 0, lambda game: game.layout.face_of.__getitem__)
            candidates = f"map({face}, {candidates})"
        elif not self._is_plain:
            candidates = (
                f"dict({candidates})"
                if len(self._binders) == 1
                else (f"map({f.module.constant(_FIRST, 'FIRST')}, {candidates})")
            )
        return f"tuple(map({self._table('MOVE', lambda table: table.__getitem__)}, {candidates}))"

    def _is_about_nothing_picked(self, stage: Direct) -> bool:
        clause = _requirement(stage)
        picked = clause.parameters[len(self._context) :]
        tests = [test for test in (clause.guard, clause.condition) if test]
        return not clause.if_able and not any(hoisting.depends_on(test, picked) for test in tests)

    def _is_allowed(self, stages: list[Direct]) -> str:
        """Tests the rules that bar the whole action, before any candidate is looked at."""
        f, action = self._f, self._family.action
        once = f.module.hooks.once_actions.get(action.name, []) if action else []
        if not stages and not once:
            return ""
        allowed = f.temp("True")
        for origin, clause in once:
            site = f.module.hooks.once_sites[clause]
            with f.block(f"if ({site}, None, {self._seat}) in g._marks"):
                f.line(f"{allowed} = False")
                f.credit(origin)
        for index, stage in enumerate(stages):
            requirement = _requirement(stage)
            with f.scope(stage.origin), f.only_if(allowed if index or once else ""):
                f.span = requirement.span
                f.names.update(zip(requirement.parameters, self._context, strict=False))
                with f.guarded(requirement.guard):
                    f.line(f"{allowed} = {f.expr(requirement.condition)}")
                    f.credit(stage.origin, f"not {allowed}")
        return allowed

    def _filter(self, stage: Direct, candidates: str) -> None:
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
        with f.scope(stage.origin), f.block(f"if {candidates}"):
            f.span = clause.span
            f.names.update(zip(clause.parameters, self._context, strict=False))
            with f.guarded(once):
                hoisting.hoist(hoisting.invariants(test, set(picked), True, f), f)
                kept = f.temp("[]")
                with self._each(candidates, f.declare(picked)) as (item, _):
                    f.line(f"if {f.expr(test)}: {kept}.append({item})")
                with f.only_if(kept if clause.if_able else ""):
                    f.credit(stage.origin, f"len({kept}) < len({candidates})")
                    f.line(f"{candidates} = {kept}")

    def _filter_by_listeners(
        self, batch: Batch, records: str, candidates: str, if_able: bool
    ) -> None:
        f = self._f
        due = [one for one in batch.listeners if _requirement(one).if_able == if_able]
        if not due:
            return
        table, record = clause_table((batch, if_able), due, _write_test, f), f.fresh()
        with f.loop(f"for {record} in {records}"), f.block(f"if {record}[0] in {table}"):
            kept, values = f.temp("[]"), [f.fresh() for _ in self._binders]
            with self._each(candidates, values) as (item, _):
                test = f.call_own(f"{table}[{record}[0]]", record, *self._context, *values)
                f.line(f"if {test}: {kept}.append({item})")
            with f.only_if(kept if if_able else ""):
                for listener in due if f.module.traced else ():
                    fewer = f"len({kept}) < len({candidates})"
                    f.credit(listener.origin, f"{record}[0] == {listener.number} and {fewer}")
                f.line(f"{candidates} = {kept}")

    def _find_picks(self) -> list[str]:
        """Finds what the move `move` picked."""
        f, values = self._f, []
        for index, binder in enumerate(self._binders):
            key = f"move._keys[{index}]"
            if self._naming[index] == "place":
                value = f.temp(f"{self._named(index)}[{key}]")
            elif self._naming[index] == "name":
                items, key, value = self._items(index), f.temp(key), f.fresh()
                with f.loop(f"for {value} in {items}"):
                    f.line(f"if {self._key(index, value)} == {key}: break")
            else:
                value = f.temp(key)
            f.names[binder.local] = value
            values.append(value)
        return values

    def write_picks(self) -> list[str]:
        """Takes the move `move`, and gives what it picked."""
        f, values, action = self._f, self._find_picks(), self._family.action
        for _, clause in f.module.hooks.once_actions.get(action.name, []) if action else []:
            f.line(f"g._marks |= {{({f.module.hooks.once_sites[clause]}, None, {self._seat})}}")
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
