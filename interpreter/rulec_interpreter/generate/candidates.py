"""The candidates of one option: the picks that its own parameters allow, whatever the rules say.

With one parameter whose value is its own key, a candidate is that value. Otherwise it is the move's
key, followed by each value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, TypeAlias

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.generate import hoisting
from rulec_interpreter.generate.lists import by_name
from rulec_interpreter.generate.module import Binding
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.building import At
from rulec_interpreter.lowering.domains import Domains, is_one_pile, selects
from rulec_interpreter.lowering.identity import Looks
from rulec_interpreter.moves import MoveTable
from rulec_interpreter.runtime import faults

_FIRST = itemgetter(0)

# Writes the rules' test of the picked values, and gives its result, or "" if there are no rules.
Test: TypeAlias = Callable[[], str]
# The code for a count, and what writes an attempt at number `i` that returns its move if legal.
Draws: TypeAlias = tuple[str, Callable[[Sequence[str], Test], None]]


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


class Candidates:
    """Copies of a card make one candidate, unless `every_copy` is asked for or rules need it."""

    def __init__(
        self, option: ir.Option, seat: str, domains: Domains, f: Writer, every_copy: bool = False
    ) -> None:
        self.f = f
        self.option = option
        self.family = family = option.family
        self.seat = seat
        self.binders = [parameter.binder for parameter in family.parameters]
        self._domains = domains
        self._namings = [domains.naming(parameter) for parameter in family.parameters]
        self._by = [naming.by if naming else "card" for naming in self._namings]
        enough = {"name": Looks.AT_FACE, "place": Looks.AT_STATE}
        self.every_copy = any(
            by in enough and (every_copy or domains.looks(family, index) > enough[by])
            for index, by in enumerate(self._by)
        )
        self._is_plain = self._by in (["card"], ["name"]) and not self.every_copy
        self.context = [seat, *map(f.expr, option.given)]
        if family.action:
            f.names.update(zip((family.action.me, *family.action.given), self.context, strict=True))

    def table(self, part: str = "MOVES", make: Callable[[MoveTable], Any] = lambda t: t) -> str:
        number = self.family.number

        def of_game(game: Binding) -> Any:
            assert game.moves
            return make(game.moves.tables[number])

        return self.f.module.bound(part, number, of_game)

    def _codec(self, index: int, method: str) -> str:
        self.f.note_pass()
        return self.table(
            f"{method.upper()}{index}", lambda table: getattr(table.codecs[index], method)
        )

    def _samples(self) -> str:
        return self.f.module.bound("SAMPLES", 0, lambda game: game.layout.samples)

    def _items(self, index: int) -> str:
        binder = self.binders[index]
        return self.f.expr(At(binder.source.span).filtered(binder))

    def _values(self, index: int) -> str:
        """The different values of a parameter that needs no place."""
        f, binder = self.f, self.binders[index]
        if self._by[index] != "name" or self.every_copy:
            items = self._items(index)
            return items if _is_distinct(binder.source) else f"dict.fromkeys({items})"
        f.note_pass()
        sample = f.module.bound("SAMPLE", 0, lambda game: game.layout.samples.__getitem__)
        if binder.condition or not isinstance(binder.source, m.Contents):
            items = f.atom(self._items(index))
            return f"({items} and dict.fromkeys(map({sample}, {items})))"
        return by_name("of_pile", binder.source, f)

    def _whole_pile(self, index: int) -> m.Contents | None:
        """The pile, if the parameter is any card of one pile, by its name."""
        source = self.binders[index].source
        is_named = self._by[index] == "name" and not self.binders[index].condition
        return source if is_named and isinstance(source, m.Contents) else None

    def _pairs(self, index: int) -> str:
        """Each key of a parameter that needs places, with its card or effect."""
        items = self.f.atom(self._items(index))
        if self.every_copy:
            return f"{self._codec(index, 'keyed')}(g, {self.seat}, {items})"
        return f"({items} and {self._codec(index, 'name')}(g, {self.seat}, {items}).items())"

    def write_all(self, only_move: bool = False) -> str:
        """With `only_move`, just those that have the key of `move`."""
        f = self.f
        if not self.binders:
            return f.temp("(((),),)")
        if self._is_plain:
            return f.temp(self._values(0))
        if self._by == ["place"] and not only_move:
            return f.temp(self._pairs(0))
        found = f.temp("[]")
        self._nest(found, [], [], only_move)
        return found

    def write_draws(self, rules_first: bool) -> Draws:
        """The candidates, or a few more, numbered so that a playout can try one at a time."""
        f, picked = self.f, [binder.local for binder in self.binders]
        if self._by == ["place"] and not self.every_copy:
            return self._draws_unnamed()
        if self._is_plain and (pile := self._whole_pile(0)):
            return self._draws_by_name(pile, rules_first)
        lists = [At(one.source.span).filtered(one) for one in self.binders]
        is_product = not any(hoisting.depends_on(one, picked) for one in lists)
        if is_product and not self.every_copy and "place" not in self._by:
            return self._draws_of_product()
        found = f.temp(f"tuple({self.write_all()})")

        def attempt(values: Sequence[str], test: Test) -> None:
            key = self.unpack(f"{found}[i]", values)
            if not self.every_copy:
                self._return_if(test(), key)
                return
            # The first copy stands for all that make the same move.
            copies = f.temp(f"[e for e in {found} if e[0] == {key}]")
            with f.block(f"if {copies}[0] is {found}[i]"), self.each(copies, values):
                self._return_if(test(), key)

        return f"len({found})", attempt

    def _return_if(self, test: str, key: str) -> None:
        with self.f.only_if(test):
            self.f.line(f"return {self.table()}[{key}]")

    def _draws_unnamed(self) -> Draws:
        f, items = self.f, self._items(0)
        items = f.temp(
            items if _is_distinct(self.binders[0].source) else f"tuple(dict.fromkeys({items}))"
        )

        def attempt(values: Sequence[str], test: Test) -> None:
            f.line(f"{values[0]} = {items}[i]")
            with f.only_if(test()):
                key, value = f.fresh(), f.fresh()
                named = f"{self._codec(0, 'name')}(g, {self.seat}, {items}).items()"
                with f.loop(f"for {key}, {value} in {named}"):
                    self._return_if(f"{value} == {values[0]}", key)

        return f"len({items})", attempt

    def _draws_by_name(self, pile: m.Contents, rules_first: bool) -> Draws:
        f = self.f
        samples = f.temp(by_name("maybe_in", pile, f))

        def attempt(values: Sequence[str], test: Test) -> None:
            f.line(f"{values[0]} = {samples}[i]")
            tests = [lambda: by_name("holds", pile, f, values[0]), test]
            first, second = reversed(tests) if rules_first else tests
            with f.only_if(first()):
                self._return_if(second(), values[0])

        return f"len({samples})", attempt

    def _draws_of_product(self) -> Draws:
        f = self.f
        axes: list[str] = []
        for index in range(len(self.binders)):
            # As in a listing, a list is not worked out once an earlier one is empty.
            axis = f.temp("()") if axes else f.fresh()
            with f.only_if(axes[-1] if axes else ""):
                f.line(f"{axis} = tuple({self._values(index)})")
            axes.append(axis)
        count = " * ".join(f"len({axis})" for axis in axes) or "1"
        if len(axes) > 1:
            with f.block(f"if {count} > {limits.LIST_LENGTH}"):
                f.fail(faults.too_many_moves)

        def attempt(values: Sequence[str], test: Test) -> None:
            place = "i"
            for value, axis in zip(values, axes, strict=True):
                f.line(f"{value} = {axis}[{place}{'' if axis == axes[-1] else f' % len({axis})'}]")
                place += f" // len({axis})"
            self._return_if(test(), values[0] if len(values) == 1 else packed(values))

        return count, attempt

    def _nest(self, found: str, keys: list[str], values: list[str], only_move: bool) -> None:
        f, index = self.f, len(values)
        if index == len(self.binders):
            f.line(f"{found}.append({packed([keys[0] if index == 1 else packed(keys), *values])})")
            return
        if self._by[index] == "place":
            items, key, value = self._pairs(index), f.fresh(), f.fresh()
            head = f"for {key}, {value} in {items}"
        else:
            items, value = self._values(index), f.fresh()
            by_sample = self._by[index] == "name" and self.every_copy
            head, key = (
                f"for {value} in {items}",
                f"{self._samples()}[{value}]" if by_sample else value,
            )
        f.names[self.binders[index].local] = value
        with f.loop(head), f.only_if(f"{key} == move._keys[{index}]" * only_move):
            self._nest(found, [*keys, key], [*values, value], only_move)
        if index == len(self.binders) - 1 and index:
            with f.block(f"if len({found}) > {limits.LIST_LENGTH}"):
                f.fail(faults.too_many_moves)

    def unpack(self, candidate: str, values: Sequence[str]) -> str:
        """Puts a candidate's picks in `values`, and gives its key."""
        if self._is_plain:
            if candidate != values[0]:
                self.f.line(f"{values[0]} = {candidate}")
            return values[0]
        key = self.f.fresh()
        self.f.line(f"{packed([key, *values])} = {candidate}")
        return key

    @contextmanager
    def each(self, candidates: str, values: Sequence[str]) -> Iterator[tuple[str, str]]:
        """A loop that gives each candidate and its key, and puts its picks in `values`."""
        item = values[0] if self._is_plain else self.f.fresh()
        with self.f.loop(f"for {item} in {candidates}"):
            yield item, self.unpack(item, values)

    def moves(self, candidates: str) -> str:
        if not self._is_plain:
            candidates = f"map({self.f.module.constant(_FIRST, 'FIRST')}, {candidates})"
        if self.every_copy:
            candidates = f"dict.fromkeys({candidates})"
        return f"tuple(map({self.table('MOVE', lambda table: table.__getitem__)}, {candidates}))"

    def write_picks(self, samples: Sequence[bool] = ()) -> list[str]:
        """Finds what `move` picked: the first copy, or any copy where `samples` says so."""
        f, values = self.f, []
        for index, binder in enumerate(self.binders):
            value = f.temp(f"move._keys[{index}]")
            if self._by[index] == "place":
                items = self._items(index)
                value = f.temp(f"{self._codec(index, 'find')}(g, {self.seat}, {items}, {value})")
            elif samples and samples[index]:
                pass
            elif (pile := self._whole_pile(index)) and self._domains.is_stock(pile.pile):
                value = f.temp(by_name("first_in_stock", pile, f, value))
            elif self._by[index] == "name":
                items, key, value = self._items(index), value, f.fresh()
                with f.loop(f"for {value} in {items}"):
                    f.line(f"if {self._samples()}[{value}] == {key}: break")
            f.names[binder.local] = value
            values.append(value)
        return values
