"""The candidates of one option: the picks that its own parameters allow, whatever the rules say.

With one parameter whose value is its own key, a candidate is that value. Otherwise it is the move's
key, followed by each value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.generate import hoisting
from rulec_interpreter.generate.module import Binding
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.building import At
from rulec_interpreter.lowering.domains import Domains, is_one_pile, selects
from rulec_interpreter.lowering.identity import Looks
from rulec_interpreter.moves import MoveTable
from rulec_interpreter.runtime import faults
from rulec_interpreter.runtime.samples import Samples
from rulec_interpreter.walking import kinds_in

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
        kinds = kinds_in(binder.source.type)
        of_pile = f.module.bound("OF_PILE", kinds, lambda game: Samples(game.layout, kinds).of_pile)
        return f"{of_pile}(g, {f.expr(binder.source.pile)})"

    def _pairs(self, index: int) -> str:
        """Each key of a parameter that needs places, with its card or effect."""
        items = self.f.atom(self._items(index))
        if self.every_copy:
            return f"{self._codec(index, 'keyed')}(g, {self.seat}, {items})"
        return f"({items} and {self._codec(index, 'name')}(g, {self.seat}, {items}).items())"

    def write_all(self) -> str:
        f = self.f
        if not self.binders:
            return f.temp("(((),),)")
        if self._is_plain:
            return f.temp(self._values(0))
        if self._by == ["place"]:
            return f.temp(self._pairs(0))
        found = f.temp("[]")
        self._nest(found, [], [])
        return found

    def write_axes(self) -> list[str] | None:
        """Each parameter's values, if every combination of them is a candidate."""
        picked = [binder.local for binder in self.binders]
        parts = [one.source for one in self.binders]
        parts += [At(one.source.span).filtered(one) for one in self.binders]
        if "place" in self._by or any(hoisting.depends_on(part, picked) for part in parts):
            return None
        return [self.f.temp(f"tuple({self._values(index)})") for index in range(len(picked))]

    def _nest(self, found: str, keys: list[str], values: list[str]) -> None:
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
        with f.loop(head):
            self._nest(found, [*keys, key], [*values, value])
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
            elif self._by[index] == "name" and not (samples and samples[index]):
                items, key, value = self._items(index), value, f.fresh()
                with f.loop(f"for {value} in {items}"):
                    f.line(f"if {self._samples()}[{value}] == {key}: break")
            f.names[binder.local] = value
            values.append(value)
        return values
