"""Which cards are in play, and so which listeners are in force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.layout.fields import ACTOR
from rulec_interpreter.lower import fields
from rulec_interpreter.lower.context import Binding, ModuleContext
from rulec_interpreter.lower.effects import is_altered
from rulec_interpreter.lower.listeners import card_piles_in_play, is_among
from rulec_interpreter.lower.plan.failing import can_fail
from rulec_interpreter.lower.plan.hooks import Batch, Listener
from rulec_interpreter.lower.writer import Writer, function_once
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.abilities import listeners_now
from rulec_interpreter.runtime.budgets import TICKS_A_HOLDER

_RECORDS = t.List(t.RECORD, fixed=False)
_TICKS_A_LISTENER = 4


def _owner_position(listener: Listener) -> int | None:
    """Which parameter the clause's `if` requires to be `owner`, before anything that can fail."""
    clause, rule = listener.clause, listener.rule
    assert isinstance(clause, m.Hook) and rule
    guard = clause.guard
    is_and = isinstance(guard, m.Logic) and guard.operator == "and"
    for test in guard.operands if isinstance(guard, m.Logic) and is_and else [guard]:
        match test:
            case m.Binary(operator="==", left=m.LocalRead(local=one), right=m.LocalRead(local=two)):
                other = two if one is rule.owner else one if two is rule.owner else None
                if other in clause.parameters and other.type == m.PLAYER:
                    return clause.parameters.index(other)
        if can_fail(test):
            break
    return None


def gather(batch: Batch, f: Writer, arguments: Sequence[ir.Expr] = ()) -> ir.Expr:
    """The records of the batch's listeners that are in force, in their order.

    Given the subject's arguments, it leaves out those that are only about another player.
    """
    context = f.context
    if context.stateless:
        return b.list_of(t.RECORD)
    if batch.tier is None:
        if context.explaining:
            f.note(events.LASTING_READ, context.constant(batch))
        found, lasting = f.new_list(t.RECORD), f.let(b.read(op.LASTING))
        with (
            f.when(b.has_items(lasting)),
            f.each(lasting) as record,
            f.when(is_among(record, batch.listeners, f)),
        ):
            f.do(op.APPEND, found, record)
        return found
    positions = context.once(
        (gather, batch), lambda: Counter(map(_owner_position, batch.listeners))
    )
    usable = range(0 if context.living.grants else len(arguments))
    about = next((i for i, _ in positions.most_common() if i in usable), None)
    clause = batch.listeners[0].clause
    assert isinstance(clause, m.Hook)
    function = function_once(
        context,
        (batch, about),
        f"gather {clause.subject}",
        ir.Place(clause.span),
        _RECORDS,
        lambda inner: _Scan(context, batch, about).write(inner),
    )
    return f.call(
        function, *([] if about is None else [f.passed(arguments, clause.parameters)[about]])
    )


class _Scan:
    """Writes the function that goes through the piles in play which can hold a listening card."""

    def __init__(self, context: ModuleContext, batch: Batch, about: int | None) -> None:
        self._context = context
        self._batch = batch
        self._about = about
        self._by_rule: dict[str, list[Listener]] = {}
        for listener in batch.listeners:
            self._by_rule.setdefault(listener.origin.name, []).append(listener)
        faces = context.model.faces.values()
        self._kinds = {face.kind for face in faces if self._entries(face, True)}
        for rule in context.hooks.gainable:
            if rule.this and rule.name in self._by_rule:
                self._kinds |= kinds_in(rule.this.type)
        # Where the cards are fixed, so is the most that a scan can cost.
        self._is_paid = not (context.living.faces or context.living.grants)
        self._kinds_about_others = {face.kind for face in faces if self._entries(face, False)}
        self._card_piles = card_piles_in_play(context.model)
        self._leading = set(self._kinds)
        for _ in self._card_piles:
            for _, hosts, takes in self._card_piles.values():
                if takes & self._leading:
                    self._leading |= hosts

    def _entries(self, face: m.Face, is_about_owner: bool) -> tuple[tuple[Any, ...], ...]:
        """The card's records, which still lack the card and its owner."""
        return tuple(
            (listener.number, *use.arguments)
            for use in face.rules
            for listener in self._by_rule.get(use.rule, ())
            if is_about_owner or self._about is None or _owner_position(listener) != self._about
        )

    def _column(self, is_about_owner: bool) -> ir.Table:
        key = (self._batch, None if is_about_owner else self._about)
        return self._context.column(
            "listeners", key, t.List(t.RECORD), lambda face: self._entries(face, is_about_owner)
        )

    def _matters(self, field: m.Field) -> bool:
        if not field.in_play:
            return False
        kinds, test = kinds_in(field.type), field.in_play.condition
        own = kinds & self._kinds
        if isinstance(test, m.IsKind) and isinstance(test.card, m.LocalRead):
            own &= test.kinds
        inner = self._card_piles.values()
        return bool(own) or any(
            hosts & kinds and takes & self._leading for _, hosts, takes in inner
        )

    def write(self, f: Writer) -> None:
        context, everybody = self._context, self._column(True)
        about = None if self._about is None else f.parameter(t.INT, "about")

        def cost(game: Binding) -> int:
            return sum(1 + _TICKS_A_LISTENER * len(entries) for entries in everybody.make(game))

        if self._is_paid:
            # No card is met twice, so the scan pays here for all its loops.
            f.spend(op.WORK, context.table("cost of gathering", self._batch, t.INT, cost))
        out, offsets = f.new_list(t.RECORD), context.slots.offsets
        for field in filter(self._matters, context.model.table.values()):
            self._piles(field, offsets["table", field.name], b.NOTHING, about, out, f)
        if owned := list(filter(self._matters, context.model.player.values())):
            is_reaction = isinstance(self._batch.listeners[0].clause, m.Reaction)
            first = fields.load(ACTOR) if is_reaction else b.ZERO
            with f.each(b.look_up(fields.seat_table("clockwise", f), first), True, "seat") as seat:
                for field in owned:
                    self._piles(field, offsets["player", field.name], seat, about, out, f)
        f.leave(out)

    def _piles(
        self,
        field: m.Field,
        start: int,
        seat: ir.Expr,
        about: ir.Expr | None,
        out: ir.Var,
        f: Writer,
    ) -> None:
        """The table's pile or the seat's, or each of a row."""
        width, own = self._context.slots.width(field), b.ZERO if seat is b.NOTHING else seat
        if width == 1:
            pile = fields.plus(b.number(start), own)
            self._pile(field, kinds_in(field.type), pile, seat, about, out, f)
            return
        first = f.let(b.add(b.number(start), b.apply(op.MULTIPLY, own, b.number(width))))
        row = b.typed(t.List(t.INT, False, width), op.RANGE, first, b.add(first, b.number(width)))
        with f.each(row, name="pile") as pile:
            self._pile(field, kinds_in(field.type), pile, seat, about, out, f)

    def _pile(
        self,
        field: m.Field,
        kinds: frozenset[str],
        pile: ir.Expr,
        owner: ir.Expr,
        about: ir.Expr | None,
        out: ir.Var,
        f: Writer,
        is_inner: bool = False,
    ) -> None:
        assert field.in_play
        with f.scope(field.span), f.each(f.pile(pile), self._is_paid, "card") as card:
            f.names[field.in_play.this] = card
            if kinds & self._kinds:
                self._card(field.in_play, kinds, card, owner, about, out, f)
            for name, (inner, hosts, takes) in self._card_piles.items():
                if hosts & kinds and takes & self._leading:
                    held = f.let(fields.pile_on_card(name, card, f))
                    with f.when(None if kinds <= hosts else b.not_(b.is_nothing(held))):
                        inside = b.present(held)
                        if not is_inner:
                            with f.when(None if self._is_paid else b.has_items(f.pile(inside))):
                                self._pile(inner, takes, inside, owner, about, out, f, True)
                            continue
                        deeper = self._deeper(name, owner is not b.NOTHING)
                        with f.when(self._test_of_owner(owner, about)):
                            f.do(op.APPEND_ALL, out, f.call(deeper, inside, owner, about or b.ZERO))

    def _test_of_owner(self, owner: ir.Expr, about: ir.Expr | None) -> ir.Expr | None:
        """What must hold for any card inside the owner's cards to listen."""
        piles = (field.in_play for field, _, _ in self._card_piles.values())
        is_shared = self._kinds_about_others or any(pile and pile.holders for pile in piles)
        return b.equal(owner, about) if about and owner is not b.NOTHING and not is_shared else None

    def _card(
        self,
        in_play: m.InPlay,
        kinds: frozenset[str],
        card: ir.Expr,
        owner: ir.Expr,
        about: ir.Expr | None,
        out: ir.Var,
        f: Writer,
    ) -> None:
        listening = self._listening(card, f)

        def add(holder: ir.Expr, condition: m.Expr | None) -> None:
            entries, wanted = listening, list[ir.Expr]()
            if about and holder is not b.NOTHING:
                is_about = b.equal(holder, about)
                if kinds & self._kinds_about_others:
                    others = f.printed(self._column(False), card)
                    entries = f.let(b.typed(entries.type, op.SELECT, is_about, entries, others))
                else:
                    wanted.append(is_about)
            with (
                f.when(b.both(*wanted, b.has_items(entries))),
                f.guarded(condition),
                f.each(entries, self._is_paid) as entry,
            ):
                f.do(op.APPEND, out, b.apply(op.EXTEND_RECORD, entry, card, holder))

        if not in_play.holders:
            add(owner, in_play.condition)
            return
        with (
            f.when(b.has_items(listening)),
            f.guarded(in_play.condition),
            f.each(f.expr(in_play.holders), name="holder") as holder,
        ):
            add(holder, None)

    def _listening(self, card: ir.Expr, f: Writer) -> ir.Expr:
        context, printed = self._context, f.printed(self._column(True), card)
        if not context.living.grants:
            return f.atom(printed) if context.living.faces else printed
        shapes = [
            [one.number for one in self._by_rule.get(rule, ())] for rule in context.model.rules
        ]
        by_rule = context.table("by rule", self._batch, t.List(t.List(t.INT)), lambda _: shapes)
        now = f.let(printed)
        # Unless one of these rules can be gained, a card that prints none has none.
        is_gainable = any(rule.name in self._by_rule for rule in context.hooks.gainable)
        with f.when(None if is_gainable else b.has_items(now)), f.when(is_altered(card, f)):
            f.set(now, f.runtime(listeners_now, card, now, by_rule))
        return now

    def _deeper(self, pile_name: str, is_owned: bool) -> ir.Function:
        field, _, takes = self._card_piles[pile_name]

        def write(f: Writer) -> None:
            pile = f.parameter(t.INT, "pile")
            owner = f.parameter(t.INT if is_owned else t.NOTHING, "owner")
            about, out = f.parameter(t.INT, "about"), f.new_list(t.RECORD)
            sought = None if self._about is None else about
            self._pile(field, takes, pile, owner if is_owned else b.NOTHING, sought, out, f, True)
            f.leave(out)

        key, name = (self._batch, self._about, is_owned), f"gather inside {pile_name}"
        return function_once(self._context, key, name, ir.Place(field.span), _RECORDS, write)


def is_in_play(card: ir.Expr, f: Writer) -> ir.Expr:
    context, model = f.context, f.context.model
    tested = [field for field in all_fields(model) if field.in_play and field.in_play.condition]

    def codes(game: Binding) -> list[int]:
        """For each pile: 0 if not in play, 1 if always, or 2 and up for the tests."""
        own = {field: code for code, field in enumerate(tested, 2)}
        return game.layout.by_pile(lambda pile: own.get(pile.field, int(bool(pile.field.in_play))))

    def write(f: Writer) -> None:
        card, table = f.parameter(t.INT, "card"), context.table("in play", 0, t.List(t.INT), codes)
        pile = f.let(b.apply(op.PILE_OF, card), name="pile")
        code = f.let(b.look_up(table, pile), name="code")
        if card_piles_in_play(model):
            hosts = context.table(
                "hosts", 0, t.List(t.Maybe(t.INT)), lambda game: game.layout.hosts
            )
            with f.loop():
                host = f.let(b.look_up(hosts, pile), name="host")
                with f.when(b.is_nothing(host)):
                    f.stop()
                f.spend(op.WORK, b.number(TICKS_A_HOLDER))
                f.set(pile, b.apply(op.PILE_OF, b.present(host)))
                with f.when(b.equal(b.look_up(table, pile), b.ZERO)):
                    f.leave(b.FALSE)
        for number, field in enumerate(tested, 2):
            assert field.in_play and field.in_play.condition
            f.names[field.in_play.this] = card
            with f.when(b.equal(code, b.number(number))), f.scope(field.span):
                f.leave(f.expr(field.in_play.condition))
        f.leave(b.equal(code, b.ONE))

    return f.call(function_once(context, 0, "in play", ir.Place(model.span), t.BOOL, write), card)
