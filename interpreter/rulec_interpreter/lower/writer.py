"""Writes one function of the IR, and knows where in the rules it has got to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial, singledispatch
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import free_locals
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower.context import ModuleContext, type_of
from rulec_interpreter.lower.metering import MOST_LEFT_UNPAID
from rulec_interpreter.runtime.budgets import ITEMS_PER_CHANGE, SHORT
from rulec_interpreter.runtime.routine import ROUTINES

# An expression that would go deeper than this gets a function of its own. See `MOST_LOOPS`.
LOOPS_AN_EXPRESSION = 13
_DEPTH_AN_EXPRESSION = 55
_DEPTH_OF_NESTED_TESTS = 20


@singledispatch
def lower_expression(node: m.Expr, f: Writer) -> ir.Expr:
    raise NotImplementedError(type(node))


@singledispatch
def lower_statement(node: m.Stmt, f: Writer) -> None:
    raise NotImplementedError(type(node))


def function_once(
    context: ModuleContext,
    key: Hashable,
    name: str,
    place: ir.Place,
    result: t.Type | None,
    write: Callable[[Writer], None],
) -> ir.Function:
    """`name` starts with a word of our own. `write` is called later, and adds the parameters."""

    def declare() -> ir.Function:
        function = ir.Function(name, (), result, place)
        context.later(lambda: write(Writer(context, function)))
        return function

    function: ir.Function = context.once((ir.Function, name, key), declare)
    return function


class Writer(b.Builder):
    def __init__(self, context: ModuleContext, function: ir.Function) -> None:
        super().__init__(function.body)
        self.context = context
        self.function = function
        self.place = function.place
        self.names: dict[m.Local, ir.Expr] = {}
        # In a step: the frame that waits for it, and the phase whose body it is in.
        self.frame: ir.Expr = b.NOTHING
        self.phase: str | None = None
        # The card of each origin, where a failure should name it.
        self.cards: tuple[ir.Expr, ...] = (b.NOTHING,) * len(self.place.origins)
        # Expressions whose values are noted, to explain a refusal or a failed expectation.
        self.watched: dict[m.Expr, int] = {}
        self.notes: ir.Expr = b.NOTHING
        # In a value that can read itself: the values of its cycle, and how deep it has gone.
        self.cycle: frozenset[str] = frozenset()
        self.recursion: ir.Expr = b.ZERO

    @property
    def site(self) -> ir.Site:
        return ir.Site(self.place, (self.frame, *self.cards))

    def parameter(self, type_: t.Type, name: str) -> ir.Var:
        self.function.parameters += (ir.Var(type_, name),)
        return self.function.parameters[-1]

    def parameters(self, locals_: Iterable[m.Local], fixed: bool = True) -> list[ir.Var]:
        variables = self.declare(locals_, fixed)
        self.function.parameters += tuple(variables)
        return variables

    def declare(self, locals_: Iterable[m.Local], fixed: bool = True) -> list[ir.Var]:
        """New variables for the locals, whatever they stood for before."""
        variables = []
        for local in locals_:
            variables.append(ir.Var(type_of(local.type, fixed), local.name.replace(" ", "_")))
            self.names[local] = variables[-1]
        return variables

    def runs_for(self, this: m.Local | None) -> None:
        """Notes the card whose ability this function is."""
        if this and this in self.names and self.place.origins[-1].kind == "ability":
            self.cards = (*self.cards[:-1], self.names[this])

    def go_to(self, span: Span) -> None:
        if span is not self.place.span:
            self.place = ir.Place(span, self.place.origins, self.place.loop)

    @contextmanager
    def scope(self, span: Span | None = None, origin: ir.Origin | None = None) -> Iterator[None]:
        """For code from another declaration, or with names of its own."""
        outer = (self.names, self.place, self.cards)
        self.names = dict(self.names)
        if origin:
            self.place = self.place._replace(origins=(*self.place.origins, origin))
            self.cards += (b.NOTHING,)
        self.go_to(span or self.place.span)
        yield
        self.names, self.place, self.cards = outer

    def run(self, statements: Iterable[m.Stmt]) -> None:
        for statement in statements:
            self.go_to(statement.span)
            lower_statement(statement, self)

    def expr(self, node: m.Expr) -> ir.Expr:
        """It may add statements that must run first. A list that it gives may be a pile itself."""
        loops = len(node.binders) if isinstance(node, m.Comprehension) else 0
        if not self.has_room(loops) and not isinstance(node, m.Literal | m.LocalRead):
            return self.outline(node)
        value = lower_expression(node, self)
        if node in self.watched:
            value = self.atom(self.fix(value))
            self.do(op.APPEND, self.notes, b.tuple_of(b.number(self.watched[node]), value))
        return value

    def has_room(self, loops: int) -> bool:
        fits = self.loops + loops <= LOOPS_AN_EXPRESSION or not self.loops
        return fits and self.depth < _DEPTH_AN_EXPRESSION

    def value(self, node: m.Expr) -> ir.Expr:
        return self.atom(self.expr(node))

    def kept(self, node: m.Expr) -> ir.Expr:
        """Like `expr`, but a list will not change when a pile does."""
        return self.fix(self.expr(node))

    def fix(self, value: ir.Expr) -> ir.Expr:
        type_ = value.type
        if t.is_fixed(type_):
            return value
        if isinstance(type_, t.List):
            return b.typed(t.List(type_.item, True, type_.most), op.FIX, self.paid(value))
        assert isinstance(type_, t.Maybe)
        value = self.atom(value)
        result = self.let(b.NOTHING, t.Maybe(t.List(t.item_of(type_.item))))
        with self.when(b.not_(b.is_nothing(value))):
            self.set(result, self.fix(b.present(value)))
        return result

    def paid(self, items: ir.Expr, cost: int = 16) -> ir.Expr:
        """The list, after paying to go through it in one operation. `cost` is for 16 items."""
        most = t.most_of(items.type)
        if cost and (most is None or most > SHORT):
            items = self.atom(items)
            with self.when(b.greater(b.length(items), b.number(SHORT))):
                sixteenths = b.apply(op.MULTIPLY, b.length(items), b.number(cost))
                self.spend(op.WORK, b.apply(op.DIVIDE, sixteenths, b.number(16)))
        return items

    def seated(self, seats: ir.Expr) -> ir.Expr:
        """A seat or a list of them, after failing if one is not in this game."""
        if self.context.names_absent_seats:
            seats = self.atom(seats)
            items = seats if isinstance(seats.type, t.List) else b.list_of(t.INT, seats)
            with self.each(items) as seat:
                is_absent = b.greater(seat, b.number(self.context.scale.players - 1))
                self.fail_if(is_absent, Failure.NO_SUCH_SEAT, seat)
            return b.typed(seats.type, op.NARROW, seats)
        return seats

    def aside(self, lower: Callable[[], ir.Expr]) -> tuple[ir.Block, ir.Expr]:
        """A value, and the statements that it needs, which are not added yet."""
        with self.inside([]) as block:
            return block, lower()

    @contextmanager
    def guarded(self, condition: m.Expr | None) -> Iterator[None]:
        """Runs what follows only if the condition holds, or if there is none."""
        parts = [condition] if condition else []
        is_and = isinstance(condition, m.Logic) and condition.operator == "and"
        if isinstance(condition, m.Logic) and is_and and condition not in self.watched:
            has_room = self.depth + len(condition.operands) <= _DEPTH_OF_NESTED_TESTS
            parts = list(condition.operands) if has_room else parts
        with ExitStack() as nested:
            tests = [self.expr(part) for part in parts[:1]]
            for part in parts[1:]:
                block, test = self.aside(partial(self.expr, part))
                if block:
                    nested.enter_context(self.when(b.both(*tests)))
                    self.block += block
                    tests = []
                tests.append(test)
            with self.when(b.both(*tests) if tests else None):
                yield

    def passed(self, values: Iterable[ir.Expr], wanted: Iterable[m.Local]) -> list[ir.Expr]:
        """An action's own `where` may have shown that what it is given is there."""
        return [
            value if t.fits(value.type, type_of(local.type, fixed=False)) else b.present(value)
            for local, value in zip(wanted, values, strict=False)
        ]

    def runtime(self, code: Callable[..., Any], *args: ir.Expr) -> ir.Expr:
        return self.call(ROUTINES[code], *args)

    def text(self, words: str) -> ir.Expr:
        return self.context.constant(words, t.TEXT, "text")

    def pile(self, number: ir.Expr) -> ir.Expr:
        return b.typed(t.List(t.INT, False, self.context.scale.most_cards), op.PILE, number)

    def card_slot(self, first: int, card: ir.Expr) -> ir.Expr:
        """Given where the first card has a value."""
        width = self.context.slots.card_width
        step = card if width == 1 else b.apply(op.MULTIPLY, card, b.number(width))
        return b.add(b.number(first), step)

    def card_value(self, first: int, card: ir.Expr, type_: t.Type = t.INT) -> ir.Expr:
        return b.typed(type_, op.LOAD, self.card_slot(first, card))

    def row_of(self, card: ir.Expr) -> ir.Expr:
        """Where the card's entry is in a column."""
        context = self.context
        return self.card_value(context.slots.face, card) if context.living.faces else card

    def printed(self, column: ir.Expr, card: ir.Expr) -> ir.Expr:
        return b.look_up(column, self.row_of(card))

    def note(self, kind: int, *details: ir.Expr) -> None:
        """An event that costs nothing, since there is at most one for each move or change."""
        with self.traced():
            self.do(op.EMIT, b.tuple_of(b.number(kind), *details))

    def change(self, kind: int, *details: ir.Expr, lists: Sequence[ir.Expr] = ()) -> None:
        """An event that counts against the limit on changes, as do the lists that it keeps."""
        count: ir.Expr = b.ONE
        for items in lists:
            count = b.add(count, b.apply(op.DIVIDE, b.length(items), b.number(ITEMS_PER_CHANGE)))
        self.spend(op.CHANGES, count)
        self.note(kind, *details)

    def credit(self, origin: ir.Origin, test: ir.Expr | None = None) -> None:
        """Counts that a rule decided something."""
        if origin.kind not in ("phase", "action"):
            with self.traced(), self.when(test):
                self.do(op.CREDIT, b.number(self.context.rule_numbers[origin.name]))

    def outline(self, node: m.Expr) -> ir.Expr:
        needed = {local: self.names[local] for local in free_locals(node)}

        def write(f: Writer) -> None:
            f.names = {
                local: f.parameter(value.type, local.name) for local, value in needed.items()
            }
            if self.cycle:
                f.cycle, f.recursion = self.cycle, f.parameter(t.INT, "depth")
                f.spend(op.WORK, b.number(MOST_LEFT_UNPAID))
            f.leave(f.expr(node))

        place, result = ir.Place(self.place.span), type_of(node.type, fixed=False)
        part = function_once(self.context, object(), "part", place, result, write)
        return self.call(part, *needed.values(), *[self.recursion] * bool(self.cycle))
