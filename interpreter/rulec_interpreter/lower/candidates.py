"""The candidates of one alternative: the picks that its parameters allow, whatever the rules say.

With one parameter whose value is its own key, a candidate is that value. Otherwise it is a tuple of
the move's key and then each value. Where the rules may allow one copy and bar another, the plain
key follows: see `runtime/copies.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower import fields, numbers
from rulec_interpreter.lower.context import Binding, type_of
from rulec_interpreter.lower.functions import amounts, distinct
from rulec_interpreter.lower.internals import move_table
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.domains import Domains, is_one_pile, selects
from rulec_interpreter.lower.plan.scrutiny import Looks
from rulec_interpreter.lower.plan.shorthand import At
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.runtime import copies, samples
from rulec_interpreter.runtime.amounts import MOST_LISTED
from rulec_interpreter.runtime.primitives import AllIn

# Skips the turn of a candidate that fails. It takes the picks, and how many have passed so far.
Passing: TypeAlias = Callable[[list[ir.Expr], ir.Expr], None]

_FEWEST_CARDS_TO_GO_BY_NAME = 24
_COST_OF_NAMING = 256
_WITHOUT_REPEATS = (
    "players",
    "clockwise",
    "others",
    "range",
    "steps",
    "distinct",
    "spaces",
    "free_spaces",
)


def _is_distinct(items: m.Expr) -> bool:
    match items:
        case m.Literal(value=tuple(values)):
            return len(set(values)) == len(values)
        case m.ListOf(items=members):
            return len(members) < 2
        case m.Comprehension(binders=(binder,)):
            return selects(items) and _is_distinct(binder.source)
        case m.Builtin(name=name):
            return name in _WITHOUT_REPEATS
    return is_one_pile(items) or isinstance(items, plan.Intrinsic)


def _supply(pile: m.FieldRead, f: Writer) -> ir.Expr:
    number, kinds = f.context.slots.offsets["table", pile.name], kinds_in(pile.type)

    def make(game: Binding) -> samples.Supply:
        layout = game.layout
        starting = {
            cards[0]: [card for card in cards if layout.where[card] == number] or cards
            for face, cards in zip(layout.faces, layout.copies, strict=True)
            if face.kind in kinds
        }
        return samples.Supply(
            number,
            max(_FEWEST_CARDS_TO_GO_BY_NAME, 3 * len(starting)),
            [(sample, cards[-1]) for sample, cards in starting.items()],
            {sample: cards[0] for sample, cards in starting.items()},
            tuple(starting),
            AllIn([cards[-1] for cards in starting.values()], number),
        )

    return f.context.table(f"supply {pile.name}", 0, t.OPAQUE, make)


class Candidates:
    """Copies of a card that no rule could tell apart make one candidate."""

    def __init__(
        self, alternative: plan.Alternative, seat: ir.Expr, domains: Domains, f: Writer
    ) -> None:
        self._f = f
        self._domains = domains
        self.alternative = alternative
        self.family = family = alternative.family
        self.seat = seat
        self.binders = [parameter.binder for parameter in family.parameters]
        namings = [domains.naming(family, index) for index in range(len(self.binders))]
        self._by = [
            naming.by
            if naming
            else "place"
            if isinstance(binder.local.type, m.NameType)
            else "card"
            for naming, binder in zip(namings, self.binders, strict=True)
        ]
        self._is_differing = [bool(naming and naming.may_differ) for naming in namings]
        self.has_plain_keys = any(self._is_differing) and any(
            domains.looks(family, index) == Looks.AT_COPY
            for index, naming in enumerate(namings)
            if naming
        )
        self._is_plain = self._by in (["card"], ["name"])
        self._types = tuple(type_of(binder.local.type) for binder in self.binders)
        self._key_types = tuple(one if isinstance(one, t.List) else t.INT for one in self._types)
        self.key_type = self._key_types[0] if len(self._types) == 1 else t.Tuple(self._key_types)
        parts = (self.key_type, *self._types, *[self.key_type] * self.has_plain_keys)
        self.type = self._types[0] if self._is_plain else t.Tuple(parts)
        self._kept: ir.Var | None = None
        # What a rule about the action takes, before the picks.
        self.given = [seat, *map(f.expr, alternative.given)]
        if family.action:
            f.names.update(zip((family.action.me, *family.action.given), self.given, strict=True))

    def move(self, key: ir.Expr) -> ir.Expr:
        return b.apply(op.MOVE_FOR, move_table(self.family.number, self._f), key)

    def is_taken(self, move: ir.Expr) -> ir.Expr:
        return b.equal(b.apply(op.FAMILY, move), b.number(self.family.number))

    def _items(self, index: int) -> ir.Expr:
        binder = self.binders[index]
        return self._f.expr(At(binder.source.span).filtered(binder))

    @property
    def is_amount(self) -> bool:
        """Whether it picks just a number, among what may be more than are worth listing."""
        if len(self.binders) != 1 or not isinstance(self.binders[0].local.type, m.IntType):
            return False
        source, model = self.binders[0].source, self._f.context.model
        if isinstance(source, m.Builtin) and source.name in ("range", "steps"):
            low, high = (numbers.bounds(end, model) for end in source.arguments[:2])
            return high[1] - low[0] >= MOST_LISTED
        return not isinstance(source, m.ListOf | m.Literal)

    def amounts(self) -> ir.Var:
        """For such a family. A range that has no test is not gone through."""
        f, (binder,) = self._f, self.binders
        source = binder.source
        if not isinstance(source, m.Builtin) or source.name not in ("range", "steps"):
            return self.listed()
        found = f.let(amounts(source, f), name="found")
        if binder.condition:
            self.check_amounts(found)
            passing = f.new_list(t.INT)
            with f.scope(), f.each(found, name=binder.local.name) as amount:
                f.names[binder.local] = amount
                with f.guarded(binder.condition):
                    f.do(op.APPEND, passing, amount)
            f.set(found, passing)
        return found

    def check_amounts(self, found: ir.Expr) -> None:
        too_many = b.greater(b.length(found), b.number(limits.LIST_LENGTH))
        self._f.fail_if(too_many, Failure.TOO_MANY_AMOUNTS)

    def _table_pile(self, index: int) -> m.FieldRead | None:
        """The pile, if the parameter is any card of one pile of the table, by its name."""
        match self.binders[index]:
            case m.Binder(
                source=m.Contents(pile=m.FieldRead(scope="table", index=None) as pile),
                condition=None,
            ):
                return pile if self._by[index] == "name" else None
        return None

    def _values(self, index: int) -> ir.Expr:
        """The different values of a parameter that needs no place."""
        f = self._f
        if self._by[index] != "name":
            items = self._items(index)
            return items if _is_distinct(self.binders[index].source) else distinct(f.paid(items))
        if pile := self._table_pile(index):
            names = f.runtime(samples.names_in, _supply(pile, f))
            return b.typed(f.pile(b.ZERO).type, op.NARROW, names)
        items = f.atom(f.paid(self._items(index)))
        type_ = t.List(t.INT, False, t.most_of(items.type))
        names = distinct(b.typed(type_, op.TRANSLATE, fields.samples(f), items))
        return b.typed(type_, op.SELECT, b.has_items(items), names, items)

    def _earlier_cards(self, index: int) -> ir.Expr:
        f, cards, sets = self._f, list[ir.Expr](), list[ir.Expr]()
        for binder in self.binders[:index] if self._is_differing[index] else ():
            picked = f.names[binder.local]
            if binder.local.type == m.EFFECT:
                cards.append(b.apply(op.DIVIDE, picked, b.number(f.context.effect_stride)))
            elif isinstance(binder.local.type, m.ListType):
                sets.append(picked)
            elif isinstance(binder.local.type, m.CardType | m.TargetType):
                cards.append(picked)
        single = b.list_of(t.INT, *cards)
        return b.typed(t.List(t.INT), op.JOIN, single, *sets) if sets else single

    def _naming(self, index: int, items: ir.Expr) -> list[ir.Expr]:
        """What the routines that name cards take."""
        f, family = self._f, self.family.number
        keys = f.context.table(
            "card keys", (family, index), t.OPAQUE, lambda game: game.moves.card_keys(family, index)
        )
        return [keys, self.seat, f.paid(items, _COST_OF_NAMING), self._earlier_cards(index)]

    def keep_first_picks(self) -> None:
        """Before a loop that finds many moves' picks: the first parameter's are listed once."""
        if self._by[:1] == ["place"]:
            row = self._keyed_row(0)
            self._kept = self._f.let(b.list_of(row), t.List(row, False), name="kept")

    def _keyed_row(self, index: int) -> t.Tuple:
        return t.Tuple((self._key_types[index], self._types[index], self._key_types[index]))

    def _keyed(self, index: int) -> ir.Var:
        """Each key, with what it picks and its plain key."""
        f, kept = self._f, self._kept
        if index or kept is None:
            return self._newly_keyed(index)
        with f.when(b.not_(b.has_items(kept))):
            f.set(kept, self._newly_keyed(0))
        f.paid(kept)
        return kept

    def _newly_keyed(self, index: int) -> ir.Var:
        f, item = self._f, self.binders[index].local.type
        items = f.atom(self._items(index))
        type_ = t.List(self._keyed_row(index), False, t.most_of(items.type))
        keyed = f.let(b.list_of(type_.item), type_)
        with f.when(b.has_items(items)):
            if isinstance(item, m.NameType):
                found = f.runtime(copies.one_of_each_name, f.paid(items, _COST_OF_NAMING))
            elif isinstance(item, m.ListType):
                found = f.runtime(copies.one_of_each_set, *self._naming(index, items))
            elif item == m.EFFECT:
                stride = b.number(f.context.effect_stride)
                found = f.runtime(copies.one_of_each_effect, *self._naming(index, items), stride)
            else:
                is_card = isinstance(item, m.CardType)
                routine = copies.one_of_each if is_card else copies.one_of_each_target
                found = f.runtime(routine, *self._naming(index, items))
            f.set(keyed, b.typed(type_, op.NARROW, found))
        return keyed

    def _with_key(self, index: int, key: ir.Expr) -> ir.Expr:
        f = self._f
        if isinstance(self.binders[index].local.type, m.CardType):
            return f.runtime(copies.card_with_key, *self._naming(index, self._items(index)), key)
        value = f.let(b.unset(self._types[index]))
        with f.each(self._keyed(index)) as one, f.when(b.equal(b.field(one, 0), key)):
            f.set(value, b.field(one, 1))
            f.stop()
        return value

    def listed(self, passing: Passing | None = None, move: ir.Expr | None = None) -> ir.Var:
        """Those that pass. With a `move`, only those that have its key."""
        f = self._f
        if self._is_plain and not passing:
            items = self._values(0)
            return f.let(items, t.List(self.type, False, t.most_of(items.type)), "found")
        if self._by == ["place"] and self.has_plain_keys and not (passing or move):
            return self._keyed(0)
        found = f.let(b.typed(t.List(self.type, False, 0), op.NEW_LIST), name="found")
        with self.each(move) as (key, values, plain, most):
            if passing:
                passing(values, b.length(found))
            whole = b.tuple_of(key, *values, *[plain] * self.has_plain_keys)
            f.do(op.APPEND, found, key if self._is_plain else whole)
            self.check_count(found, limits.LIST_LENGTH)
        found.type = t.List(self.type, False, most)
        return found

    def check_count(self, found: ir.Var, most: int) -> None:
        """One parameter has only as many picks as a list has items."""
        if len(self.binders) > 1:
            are_legal = most == limits.LEGAL_MOVES
            failure = Failure.TOO_MANY_MOVES if are_legal else Failure.TOO_MANY_CANDIDATES
            self._f.fail_if(b.greater(b.length(found), b.number(most)), failure)

    @contextmanager
    def each(
        self, move: ir.Expr | None = None
    ) -> Iterator[tuple[ir.Expr, list[ir.Expr], ir.Expr, int | None]]:
        """Loops that give each candidate's key, picks and plain key, and the most there can be."""
        f, keys, values, plains = self._f, list[ir.Expr](), list[ir.Expr](), list[ir.Expr]()
        most: int | None = 1
        with ExitStack() as loops:
            if not self.binders:
                loops.enter_context(f.each(b.list_of(t.INT, b.ZERO)))
            for index, binder in enumerate(self.binders):
                is_placed = self._by[index] == "place"
                items = self._keyed(index) if is_placed else self._values(index)
                most = t.most_of(items.type) if index == 0 else None
                key = plain = value = loops.enter_context(f.each(items, name=binder.local.name))
                if is_placed:
                    whole, key_type = value, self._key_types[index]
                    key, plain = ir.Var(key_type, "key"), ir.Var(key_type, "plain")
                    value = ir.Var(self._types[index], binder.local.name)
                    f.unpack(whole, key, value, plain)
                if move:
                    taken = f.let(b.typed(self._key_types[index], op.KEY, move, b.number(index)))
                    loops.enter_context(
                        f.when(b.either(b.equal(key, taken), b.equal(plain, taken)))
                    )
                f.names[binder.local] = value
                keys.append(key)
                values.append(value)
                plains.append(plain)
            own, shared = (one[0] if len(one) == 1 else b.tuple_of(*one) for one in (keys, plains))
            yield own, values, shared, most

    def open(self, candidate: ir.Expr) -> tuple[ir.Expr, list[ir.Expr]]:
        """A candidate's key, and its picks."""
        if self._is_plain:
            return candidate, [candidate]
        assert isinstance(self.type, t.Tuple)
        key, *values = parts = [ir.Var(type_) for type_ in self.type.items]
        self._f.unpack(candidate, *parts)
        return key, [*values[: len(self.binders)]]

    def write_picks(self, move: ir.Expr, any_copy: Sequence[bool] = ()) -> list[ir.Expr]:
        """Finds what a move picked: the first copy, or any copy where `any_copy` says so."""
        f, values = self._f, list[ir.Expr]()
        for index, binder in enumerate(self.binders):
            key_type = self._key_types[index] if self._by[index] == "place" else self._types[index]
            value: ir.Expr = f.let(b.typed(key_type, op.KEY, move, b.number(index)))
            pile = self._table_pile(index)
            if self._by[index] == "place":
                value = self._with_key(index, value)
            elif self._by[index] != "name" or (any_copy and any_copy[index]):
                pass
            elif pile and self._domains.is_stock(pile) and not f.context.scale.arranged:
                value = f.runtime(samples.first_in_stock, _supply(pile, f), value)
            else:
                value = self._first_copy(index, value)
            f.names[binder.local] = value
            values.append(value)
        return values

    def _first_copy(self, index: int, sample: ir.Expr) -> ir.Expr:
        f = self._f
        found = f.let(b.unset(t.INT), name=self.binders[index].local.name)
        with (
            f.each(self._items(index)) as card,
            f.when(b.equal(b.look_up(fields.samples(f), card), sample)),
        ):
            f.set(found, card)
            f.stop()
        return found

    def with_real_copies(self, picks: list[ir.Expr]) -> list[ir.Expr]:
        """A card that goes by its name is a sample, which may lie anywhere."""
        for index, binder in enumerate(self.binders):
            if self._by[index] == "name":
                picks[index] = self._first_copy(index, picks[index])
            self._f.names[binder.local] = picks[index]
        return picks
