"""Which piles and lists the rules read in order. There, two copies of a card are never alike.

A *store* is a field, a local or a value that holds a list or a pile. Order flows from store to
store, and matters wherever it can reach something that depends on it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from rulec_dsl import model as m
from rulec_dsl.model.walking import children, free_locals, game_code, walk
from rulec_interpreter.lower.plan.hooks import Hooks, holders_of
from rulec_interpreter.runtime.copies import EVERY_PLACE, GAPS, NO_PLACE

_STATEMENTS_READ = 8
_COMPARISONS = ("==", "!=", "in", "<", "<=", ">", ">=")
_MEASURES = ("ends", "position", "distance", "neighbours")
_BY_PLACE = ("first", "last", "item", "take", *_MEASURES)
# What these do with one item does not depend on their having run for another.
_IN_ANY_ORDER = (m.Let, m.If, m.For, m.Score, m.Show, m.Tell, m.Assign, m.Move, m.Reset, m.Turn)


def _is_sequence(type_: m.Type) -> bool:
    return isinstance(
        type_.item if isinstance(type_, m.MaybeType) else type_, m.ListType | m.PileType
    )


def _stores(code: object) -> Iterator[Hashable]:
    """Those that a list takes its order from."""
    match code:
        case m.Expr() if not _is_sequence(code.type):
            return
        case m.FieldRead(name=name):
            yield m.Field, name
        case m.LocalRead(local=local):
            yield local
        case m.ValueCall(name=name):
            yield m.Value, name
        case m.Expr() | m.Binder() | m.ChartRow():
            for part in children(code):
                yield from _stores(part)


class Order:
    def __init__(self, model: m.Model, hooks: Hooks) -> None:
        self._model, self._hooks = model, hooks
        self._reads_of_value = cache(self._value_reads)
        self._feeders = defaultdict[Hashable, set[Hashable]](set)
        self._read: set[Hashable] = set()
        self._measured: set[Hashable] = set()
        self._named_outright: set[Hashable] = set()
        self._shuffled: set[m.Stmt] = set()
        # By the list that a choice picks from: how much its order matters, where that is less.
        self._picks: dict[m.Expr, int] = {}
        for node in walk(*game_code(model)):
            self._note_flow(node)
            self._note_reading(node)
        for read in (self._read, self._measured):
            waiting = list(read)
            while waiting:
                fed_by = self._feeders[waiting.pop()] - read
                read |= fed_by
                waiting += fed_by

    def is_read(self, store: m.Field | m.Local) -> bool:
        """A local that lowering has made is taken to be."""
        if isinstance(store, m.Field):
            return (m.Field, store.name) in self._read
        return store in self._read or store not in self._feeders

    def is_measured(self, pile: m.Field) -> bool:
        """Whether the rules ask where a card lies in it, or take from it by place."""
        store = (m.Field, pile.name)
        return store in self._measured or store in self._named_outright

    def of_pick(self, source: m.Expr) -> int:
        """How much it matters where a card that is picked from this list lies."""
        return self._picks.get(source, EVERY_PLACE)

    def _feed(self, store: Hashable, source: m.Expr) -> None:
        self._feeders[store].update(_stores(source))
        if isinstance(source.type, m.PileType):
            # The two are one pile.
            for other in _stores(source):
                self._feeders[other].add(store)

    def _pour(self, cards: m.Expr, pile: m.Expr) -> None:
        for store in _stores(pile):
            self._feeders[store].update(_stores(cards))

    def _pass(self, parameters: Iterable[m.Local], arguments: Iterable[m.Expr]) -> None:
        for parameter, argument in zip(parameters, arguments, strict=False):
            self._feed(parameter, argument)

    def _note_flow(self, node: object) -> None:
        model = self._model
        for block in (getattr(node, "body", ()), getattr(node, "otherwise", ())):
            if isinstance(block, tuple):
                self._note_shuffles(block)
                self._note_choices(block)
        match node:
            case m.Action(name=name, chosen=chosen) if not self._hooks.stages("before", name):
                for binder in chosen:
                    self._note_pick(binder.local, binder.source, node.body, ())
            case m.Let(local=local, value=source) | m.Binder(local=local, source=source):
                self._feed(local, source)
            case m.Named(local=local, value=source):
                self._feed(local, source)
            case m.ChooseMany(local=local):
                self._feeders[local] = self._feeders[local]
            case m.Assign(place=place, value=source):
                self._pour(source, place)
            case m.Move(cards=cards, target=pile, each=each) if node not in self._shuffled:
                self._pour(cards, pile)
                if each:
                    self._pour(each.source, pile)
            case m.Do(phase=name, arguments=arguments):
                self._pass(model.phases[name].parameters, arguments)
            case m.Announce(event=name, arguments=arguments):
                self._pass(model.events[name].parameters, arguments)
            case m.Offer(action=name, arguments=arguments):
                self._pass(model.actions[name].given, arguments)
            case m.ValueCall(name=name, arguments=arguments):
                self._pass(model.values[name].parameters, arguments)
            case m.Value(name=name, base=source):
                self._feed((m.Value, name), source)
            case m.Reaction() | m.Requirement() | m.Change():
                for own, declared in zip(node.parameters, self._declared(node), strict=False):
                    self._feed(own, m.LocalRead(declared.type, node.span, declared))
                if isinstance(node, m.Change):
                    self._feed((m.Value, node.subject), node.amount)

    def _declared(self, clause: m.Hook) -> tuple[m.Local, ...]:
        model, name = self._model, clause.subject
        if action := model.actions.get(name):
            return (action.me, *action.given, *(binder.local for binder in action.chosen))
        return (model.values.get(name) or model.phases.get(name) or model.events[name]).parameters

    def _note_shuffles(self, block: m.Block) -> None:
        """Cards that are moved to a pile and shuffled at once bring no order with them."""
        pile = None
        for statement in reversed(block):
            if isinstance(statement, m.Shuffle):
                pile = statement.pile.span.text
            elif isinstance(statement, m.Move) and statement.target.span.text == pile:
                self._shuffled.add(statement)
            else:
                pile = None

    def _note_choices(self, block: m.Block) -> None:
        for index, statement in enumerate(block):
            match statement:
                case m.Choose(binder=m.Binder(local=local, source=source), body=body):
                    rest = block[index + 1 : index + _STATEMENTS_READ]
                    self._note_pick(local, source, body if statement.optional else (), rest)
                case m.ChooseMany(local=local, source=source):
                    self._note_pick(local, source, (), block[index + 1 : index + _STATEMENTS_READ])

    def _note_pick(self, pick: m.Local, source: m.Expr, body: m.Block, rest: m.Block) -> None:
        """A card that leaves at once leaves only a gap, and a shuffle takes even that away."""
        match [one for one in (*body, *rest) if not isinstance(one, m.Show)]:
            case [m.Move(cards=m.LocalRead(local=moved), each=None) as move, *later]:
                is_beside = move.position in ("before", "after")
                if moved is not pick or is_beside or pick in free_locals(move.target):
                    return
                pile = source.binders[0].source if isinstance(source, m.Comprehension) else source
                shuffled = [one.pile.span.text for one in later[:1] if isinstance(one, m.Shuffle)]
                self._picks[source] = NO_PLACE if shuffled == [pile.span.text] else GAPS

    def _note_reading(self, node: object) -> None:
        match node:
            case m.Builtin(name=name, arguments=arguments) if name in _BY_PLACE:
                stores = [store for one in arguments for store in _stores(one)]
                self._read.update(stores)
                self._measured.update(stores if name in _MEASURES else ())
                piles = (one for one in arguments if isinstance(one, m.Contents))
                self._named_outright.update(store for one in piles for store in _stores(one))
            case m.Binary(operator=operator, left=left, right=right) if operator in _COMPARISONS:
                if _is_sequence(left.type):
                    self._read.update(_stores(left), _stores(right))
            case m.Event() | m.Phase() | m.Action() if node.reactions.first:
                self._read.update(_stores(node.reactions.first))
            case m.Builtin(name="min" | "max", arguments=arguments) if _is_sequence(node.type):
                self._read.update(store for one in arguments for store in _stores(one))
            case m.Ranked(keys=keys):
                lists = (key for key in keys if _is_sequence(key.type))
                self._read.update(store for key in lists for store in _stores(key))
            case m.Draw(source=source):
                self._read.update(_stores(source))
                self._measured.update(_stores(source))
            case m.Pay(sources=m.Binder(source=source)) | m.Announce(each=m.Binder(source=source)):
                self._read.update(_stores(source))
            case m.Move(position="before" | "after", cards=cards):
                self._read.update(_stores(cards))
            case m.For(binder=binder) if any(_stores(binder.source)):
                if not self._runs_in_any_order(node):
                    self._read.update(_stores(binder.source))
                for move in walk(node.body):
                    if isinstance(move, m.Move):
                        self._pour(binder.source, move.target)

    def _runs_in_any_order(self, loop: m.For) -> bool:
        """Whether no turn reads what another changes."""
        written: set[Hashable] = set()
        targets: set[object] = set()
        for node in walk(loop.body):
            if isinstance(node, m.Stmt) and not isinstance(node, _IN_ANY_ORDER):
                return False
            match node:
                case m.Assign(place=place, operation=operation, value=value):
                    holder = place.holder if isinstance(place, m.FieldRead) else None
                    is_own = isinstance(holder, m.LocalRead) and holder.local is loop.binder.local
                    if operation == "set" and not (is_own or isinstance(value, m.Literal)):
                        return False
                    if isinstance(place, m.FieldRead) and self._hooks.stages(
                        place.scope, place.name
                    ):
                        return False
                    targets.add(place)
                    written.add(place.name if isinstance(place, m.FieldRead) else place.local)
                case m.Score():
                    written.add("score")
                case m.Move() | m.Reset() | m.Turn():
                    written.add(m.PileType)
        return written.isdisjoint(self._reads(targets, loop.binder.condition, loop.body))

    def _reads(self, but: set[object], *code: object) -> set[Hashable]:
        found: set[Hashable] = set()
        for node in walk(*code):
            match node:
                case _ if node in but:
                    pass
                case m.Contents() | m.Builtin(name="owner" | "holder" | "face_up" | "effects"):
                    found.add(m.PileType)
                case m.FieldRead(name=name) | m.Builtin(name="score" as name):
                    found.add(name)
                case m.LocalRead(local=local):
                    found.add(local)
                case m.ValueCall(name=name):
                    found |= self._reads_of_value(name)
        return found

    def _value_reads(self, name: str) -> set[Hashable]:
        cycle = self._model.recursive.get(name, frozenset({name}))
        stages = [stage for one in cycle for stage in self._hooks.stages("change", one)]
        clauses = [holder.clause for stage in stages for holder in holders_of(stage)]
        code = [*(self._model.values[one].base for one in cycle), *clauses]
        own = {node for node in walk(*code) if isinstance(node, m.ValueCall) and node.name in cycle}
        found = self._reads(set(own), *code)
        return found | {m.PileType} if clauses else found
