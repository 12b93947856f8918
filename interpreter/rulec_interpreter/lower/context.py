"""What lowering shares across one module: the settings that it is for, its tables and functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, Protocol

from rulec_dsl import model as m
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import types as t
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import Slots
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.runtime.copies import CardKeys


class MoveTables(Protocol):
    def table(self, family: int) -> Any: ...
    def card_keys(self, family: int, parameter: int) -> CardKeys: ...


class Binding(NamedTuple):
    """What a module's tables are made from. Before there is a game, there are no moves."""

    layout: Layout
    move_tables: MoveTables | None = None

    @property
    def moves(self) -> MoveTables:
        assert self.move_tables
        return self.move_tables


class Scale(NamedTuple):
    """All that a module's code depends on. Every other setting is data in its tables."""

    players: int
    most_cards: int
    # Whether an example lays out the cards, and may fix the outcomes of chance.
    arranged: bool = False


def type_of(type_: m.Type, fixed: bool = True) -> t.Type:
    match type_:
        case m.ListType(item=item):
            return t.List(type_of(item), fixed)
        case m.MaybeType(item=item):
            return t.Maybe(type_of(item, fixed))
        case m.BoolType():
            return t.BOOL
        case m.TextType() | m.NameType():
            return t.TEXT
        case m.PastType():
            return t.OPAQUE
        case m.NothingType():
            return t.NOTHING if type(type_) is m.NothingType else t.NEVER
    return t.RECORD if type_ is plan.RECORD else t.INT


class ModuleContext:
    """With `stateless`, no game exists yet, so no card is in play."""

    def __init__(self, slots: Slots, hooks: Hooks, scale: Scale, stateless: bool = False) -> None:
        self.slots = slots
        self.model = model = slots.model
        self.living = slots.living
        self.hooks = hooks
        self.scale = scale
        self.stateless = stateless
        # Whether a value notes its base, and each rule that changes it.
        self.explaining = False
        self.module = ir.Module()
        self.rule_numbers = {name: number for number, name in enumerate(model.rules)}
        self.phase_numbers = {name: number for number, name in enumerate(model.phases)}
        self.effect_stride = max(hooks.most_effects, 1)
        self._made: dict[Hashable, Any] = {}
        self._unwritten: list[Callable[[], None]] = []

    @property
    def names_absent_seats(self) -> bool:
        """Whether the rules or cards speak of a player that this game does not have."""
        return self.hooks.highest_seat >= self.scale.players

    def once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def later(self, write: Callable[[], None]) -> None:
        """Functions are written from a list, so that a long chain of calls needs no deep stack."""
        self._unwritten.append(write)

    def write_all(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()

    def table(
        self, name: str, key: Hashable, type_: t.Type, make: Callable[[Binding], Any]
    ) -> ir.Table:
        """`name` starts with a word of our own."""
        table: ir.Table = self.once((name, key), lambda: ir.Table(type_, name, make))
        return table

    def constant(self, value: object, type_: t.Type = t.OPAQUE, name: str = "constant") -> ir.Table:
        key = value if isinstance(value, str) else id(value)
        return self.table(name, (key, type_), type_, lambda _: value)

    def column(
        self, name: str, key: Hashable, item: t.Type, of_face: Callable[[m.Face], Any]
    ) -> ir.Table:
        """Something that a card's face decides. `Writer.printed` reads it."""
        return self.table(name, (key, item), t.List(item), lambda game: game.layout.column(of_face))

    def by_listener(
        self, name: str, key: Hashable, item: t.Type, of_shape: Callable[[int], Any]
    ) -> ir.Table:
        """Something for the shape of each listener and each lasting record."""
        shapes = range(max([0, *self.hooks.listeners, *self.hooks.durations]) + 1)
        return self.table(name, key, t.List(item), lambda _: list(map(of_shape, shapes)))

    def shapes_among(self, numbers: Iterable[int]) -> ir.Table:
        wanted = frozenset(numbers)
        return self.by_listener("shapes", wanted, t.BOOL, wanted.__contains__)
