"""Finding the rules that hold through cards in play, or through an `until`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.generate.expressions import card_pile_column, plus
from rulec_interpreter.generate.module import Binding, Module
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering.hooks import Batch, Listener
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.slots import ACTOR
from rulec_interpreter.walking import all_fields, free_locals, kinds_in


def _ownerless() -> Fault:
    return Fault(
        "no-owner",
        "This card lies on the table, so it has no `owner`.",
        "Say whom its pile is in play for: `in play for players`. That does not reach the cards "
        "inside its cards, or the `if` of an effect that `effects(…)` lists.",
    )


def open_record(listener: Listener, f: Writer) -> None:
    """Unpacks `r`, a listener's record."""
    f.declare(listener.captured)
    rule = listener.rule
    if rule and rule.this in listener.captured:
        assert rule.this
        f.names[rule.this] = "this"
    if listener.captured:
        f.line(f"{packed(['_', *map(f.name, listener.captured)])} = r")
    # An effect's owner is the player for whom it is resolved.
    if not isinstance(listener.clause, m.Effect) and _may_lack_owner(f.module.model):
        require_owner(listener, listener.clause, f)


def _may_lack_owner(model: m.Model) -> bool:
    """A pile on the table gives no owner to the cards inside its cards, whomever it is for."""
    hosts = {kind for _, kinds, _ in _card_piles_in_play(model).values() for kind in kinds}
    return any(
        field.in_play and (not field.in_play.holders or hosts & kinds_in(field.type))
        for field in model.table.values()
    )


def require_owner(listener: Listener, code: m.Clause | m.Expr, f: Writer) -> None:
    rule = listener.rule
    if rule and rule.owner and rule.owner in free_locals(code):
        with f.block(f"if {f.name(rule.owner)} is None"):
            f.fail(_ownerless)


def clause_table(
    key: Any, listeners: list[Listener], write: Callable[[Listener, Writer], list[str]], f: Writer
) -> str:
    """A function for each listener, taking `r` and then the parameters that `write` gives."""
    module = f.module

    def function(listener: Listener) -> str:
        def write_one(name: str) -> None:
            inner = Writer(module, listener.clause.span, listener.origin)
            open_record(listener, inner)
            inner.finish(name, ["r", *write(listener, inner)])

        return module.function("clause", (key, listener.number), write_one)

    return module.table(key, lambda: {one.number: function(one) for one in listeners})


def _owner_position(listener: Listener) -> int | None:
    """Which parameter the clause's `if` requires to be `owner`."""
    clause, rule = listener.clause, listener.rule
    assert isinstance(clause, m.Hook) and rule
    guard = clause.guard
    is_and = isinstance(guard, m.Logic) and guard.operator == "and"
    for test in guard.operands if isinstance(guard, m.Logic) and is_and else [guard]:
        match test:
            case m.Binary(operator="==", left=m.LocalRead(local=a), right=m.LocalRead(local=b)):
                other = b if a is rule.owner else a if b is rule.owner else None
                if other in clause.parameters and other.type == m.PLAYER:
                    return clause.parameters.index(other)
    return None


def gather(batch: Batch, f: Writer, arguments: Sequence[str] = ()) -> str:
    """The records of the batch's listeners that are in force, in their order.

    Given the subject's arguments, it may leave out those that are only about another player.
    """
    module = f.module
    if module.stateless:
        return "()"
    if batch.tier is None:
        numbers = module.constant(frozenset(one.number for one in batch.listeners), "NUMBERS")
        found, record = f.temp("[]"), f.fresh()
        with f.loop(f"for {record} in g._lasting"):
            f.line(f"if {record}[0] in {numbers}: {found}.append({record})")
        return found
    positions = Counter(map(_owner_position, batch.listeners))
    about = next(
        (i for i, _ in positions.most_common() if i is not None and i < len(arguments)), None
    )
    function = module.function(
        "gather", (batch, about), lambda name: _Scan(module, batch, about).write(name)
    )
    return f.temp(f.call_own(function, *([] if about is None else [arguments[about]])))


def _card_piles_in_play(
    model: m.Model,
) -> dict[str, tuple[m.Field, frozenset[str], frozenset[str]]]:
    """By name: the field, the kinds that have it, and the kinds that it takes."""
    found: dict[str, tuple[m.Field, frozenset[str], frozenset[str]]] = {}
    for kind in model.kinds.values():
        for field in kind.fields.values():
            if field.in_play:
                first, hosts, takes = found.get(field.name, (field, frozenset(), frozenset()))
                found[field.name] = (first, hosts | {kind.name}, takes | kinds_in(field.type))
    return found


class _Scan:
    """Writes the function that goes through the piles in play which can hold a listening card."""

    def __init__(self, module: Module, batch: Batch, about: int | None, others: bool = False):
        """With `others`, only for listeners that do not need parameter `about` to be `owner`."""
        self._module = module
        self._batch = batch
        self._about = about
        self._key = (batch, about if others else None)
        self._by_rule: dict[str, list[int]] = {}
        for listener in batch.listeners:
            if not others or _owner_position(listener) != about:
                self._by_rule.setdefault(listener.origin.name, []).append(listener.number)
        self._kinds = {face.kind for face in module.model.faces.values() if self._entries(face)}
        self._card_piles = _card_piles_in_play(module.model)
        self._leading = set(self._kinds)
        for _ in self._card_piles:
            for _, hosts, takes in self._card_piles.values():
                if takes & self._leading:
                    self._leading |= hosts

    def _entries(self, face: m.Face) -> tuple[tuple[Any, ...], ...]:
        return tuple(
            (number, *use.arguments)
            for use in face.rules
            for number in self._by_rule.get(use.rule, ())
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

    def write(self, name: str) -> None:
        module, clause = self._module, self._batch.listeners[0].clause
        f = Writer(module, clause.span)
        f.line("out = []")
        offsets = module.slots.offsets
        for field in filter(self._matters, module.model.table.values()):
            self._pile(field, kinds_in(field.type), str(offsets["table", field.name]), "None", f)
        owned = list(filter(self._matters, module.model.player.values()))
        about = self._about is not None and not any(x.in_play and x.in_play.holders for x in owned)
        others = _Scan(module, self._batch, self._about, others=True) if about else self
        if about and not others._by_rule:
            self._seat(owned, "about", f)
        elif owned:
            count = module.slots.players
            orders = tuple((*range(first, count), *range(first)) for first in range(count))
            first = f"s[{ACTOR}]" if isinstance(clause, m.Reaction) else "0"
            # Seats are few, so this loop is not paid for.
            with f.block(f"for seat in {module.constant(orders, 'ORDER')}[{first}]"):
                with f.only_if("seat == about" * about):
                    self._seat(owned, "seat", f)
                if about:
                    with f.block("else"):
                        others._seat(list(filter(others._matters, owned)), "seat", f)
        f.line("return out")
        f.finish(name, [] if self._about is None else ["about"])

    def _seat(self, fields: list[m.Field], seat: str, f: Writer) -> None:
        for field in fields:
            pile = plus(self._module.slots.offsets["player", field.name], seat)
            self._pile(field, kinds_in(field.type), pile, seat, f)

    def _pile(
        self,
        field: m.Field,
        kinds: frozenset[str],
        pile: str,
        owner: str,
        f: Writer,
        depth: int = 0,
    ) -> None:
        """Each card is met once in the whole scan, so these loops are not paid for either."""
        in_play, card = field.in_play, f.fresh()
        assert in_play
        f.note_pass()
        with f.scope(), f.block(f"for {card} in P[{pile}]"):
            f.names[in_play.this] = card
            if kinds & self._kinds:
                column = self._module.column(self._key, self._entries)
                with f.block(f"if {column}[{card}]"), f.guarded(in_play.condition):
                    holder = f.fresh() if in_play.holders else owner
                    seats = f"for {holder} in {f.expr(in_play.holders)}" if in_play.holders else ""
                    with f.block(seats) if seats else f.only_if(""):
                        f.line(f"for e in {column}[{card}]: out.append(e + ({card}, {holder}))")
            for name, (inner, hosts, takes) in self._card_piles.items():
                if hosts & kinds and takes & self._leading:
                    held = f.temp(f"{card_pile_column(name, f)}[{card}]")
                    with f.only_if("" if kinds <= hosts else f"{held} is not None"):
                        if depth == 0:
                            self._pile(inner, takes, held, owner, f, 1)
                        else:
                            f.line(f.call_own(self._deeper(name), "out", held, owner))

    def _deeper(self, pile_name: str) -> str:
        def write(name: str) -> None:
            field, _, takes = self._card_piles[pile_name]
            f = Writer(self._module, field.span)
            self._pile(field, takes, "pile", "seat", f, 1)
            f.finish(name, ["out", "pile", "seat"])

        return self._module.function("gather_inside", (self._key, pile_name), write)


def in_play(card: str, f: Writer) -> str:
    module = f.module
    model = module.model
    fields = all_fields(model)
    tested = [field for field in fields if field.in_play and field.in_play.condition]

    def codes(game: Binding) -> list[int]:
        """For each pile: 0 if not in play, 1 if always, or 2 and up for the tests."""
        return [
            2 + tested.index(pile.field) if pile.field in tested else int(bool(pile.field.in_play))
            for pile in game.layout.piles
        ]

    def write(name: str) -> None:
        inner = Writer(module, model.span)
        table = module.bound("IN_PLAY", 0, codes)
        inner.line("pile = w[card]")
        inner.line(f"code = {table}[pile]")
        if _card_piles_in_play(model):
            hosts = module.bound("HOSTS", 0, lambda game: [p.host for p in game.layout.piles])
            with inner.loop(f"while {hosts}[pile] is not None"):
                inner.line(f"pile = w[{hosts}[pile]]")
                inner.line(f"if not {table}[pile]: return False")
        for code, field in enumerate(tested, 2):
            assert field.in_play and field.in_play.condition
            inner.names[field.in_play.this] = "card"
            with inner.block(f"if code == {code}"):
                inner.line(f"return {inner.expr(field.in_play.condition)}")
        inner.line("return code == 1")
        inner.finish(name, ["card"], spends=False)

    return f.call_own(module.function("in_play", 0, write), card)
