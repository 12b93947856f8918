"""Lowers events. An *announcer* runs the `before` or the `when` reactions to one subject."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import kinds_in
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.choices import Choices
from rulec_interpreter.lower.plan.hooks import Batch, Direct, Hooks, holders_of
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.plan.shorthand import At, read

_NewProcedure: TypeAlias = Callable[[None, tuple[m.Local, ...], Span], plan.Procedure]
_Arguments: TypeAlias = tuple[m.Expr, ...]


class _Topic(NamedTuple):
    """An announcer for `several` events takes their number, and a list for each parameter.

    One that looks back then takes the past, and the listeners of each batch.
    """

    timing: plan.Timing
    subject: str
    several: bool = False


class Events:
    def __init__(self, model: m.Model, hooks: Hooks, new: _NewProcedure) -> None:
        self._model = model
        self._hooks = hooks
        self._new = new
        self._announcers: dict[_Topic, plan.Procedure] = {}
        self._watched = {(rule.timing, rule.subject) for rule in model.invariants}
        self.can_cancel = False

    def _declared(self, subject: str) -> tuple[tuple[m.Local, ...], m.Reactions]:
        model = self._model
        if action := model.actions.get(subject):
            chosen = (binder.local for binder in action.chosen)
            return (action.me, *action.given, *chosen), action.reactions
        found = model.phases.get(subject) or model.events[subject]
        return found.parameters, found.reactions

    def is_heard(self, timing: plan.Timing, subject: str) -> bool:
        return bool(self._hooks.stages(timing, subject)) or (timing, subject) in self._watched

    def looks_back(self, timing: plan.Timing, subject: str) -> bool:
        return timing == "when" and self._declared(subject)[1].looks_back

    def parameters_of(self, clause: m.Reaction) -> tuple[m.Local, ...]:
        if not self.looks_back(clause.timing, clause.subject):
            return clause.parameters
        return (*clause.parameters, clause.past or m.Local("past", m.PAST, clause.span))

    def announced(
        self, at: At, subject: str, parameters: tuple[m.Local, ...], body: m.Block
    ) -> m.Block:
        """The body between the subject's `before` and `when` reactions."""
        arguments = tuple(map(read, parameters))
        before, happens = self._before(at, subject, arguments)
        looking: list[m.Stmt] = []
        kept = self._look_back(at, subject, arguments, looking)
        when = self._tell(at, _Topic("when", subject), (*arguments, *kept))
        return (*before, *at.when(happens, *looking, *body, *when))

    def at_one_instant(self, announce: m.Announce, body: m.Block) -> m.Block:
        assert announce.each
        at, subject, item = At(announce.span), announce.event, announce.each.local
        declared = self._model.events[subject].parameters
        out: list[m.Stmt] = []
        # The event's own test may have narrowed the item, so the list keeps its declared type.
        items = at.let(out, "items", at.filtered(announce.each))
        columns = [
            at.let(out, "arguments", _each(at, local.type, argument, m.Binder(item, items)))
            for local, argument in zip(declared, announce.arguments, strict=True)
        ]
        if self.is_heard("before", subject):
            turn = at.local("turn", m.INT)
            standing = at.let(out, "standing", at.list_of(m.INT))
            before, happens = self._before(at, subject, _row(at, columns, read(turn)))
            more = m.Binary(standing.type, at.span, "+", standing, at.list_of(m.INT, read(turn)))
            step = (*before, *at.when(happens, at.set(standing, more)))
            out.append(m.For(at.span, m.Binder(turn, _turns(at, _count(at, items))), step))
            for column in (items, *columns):
                (entry,) = _row(at, [column], read(turn))
                out.append(at.set(column, _each(at, entry.type, entry, m.Binder(turn, standing))))
        happening: list[m.Stmt] = []
        kept = self._look_back(at, subject, _row(at, columns, at.number(0)), happening)
        happening.append(m.For(at.span, m.Binder(item, items), body))
        topic = _Topic("when", subject, several=True)
        happening += self._tell(at, topic, (_count(at, items), *columns, *kept))
        return (*out, *at.when(_has_items(at, items), *happening))

    def _before(self, at: At, subject: str, arguments: _Arguments) -> tuple[m.Block, m.Expr | None]:
        """The `before` reactions, and whether the event stands if they may cancel it."""
        reactions = self._tell(at, _Topic("before", subject), arguments)
        if not (self.can_cancel and self._hooks.stages("before", subject)):
            return reactions, None
        out: list[m.Stmt] = []
        outer = at.let(out, plan.OUTER_EVENT, at.intrinsic(m.INT, Internal.OPEN_EVENT))
        out += reactions
        happens = at.let(out, "happens", at.intrinsic(m.BOOL, Internal.CLOSE_EVENT, outer))
        return tuple(out), happens

    def _look_back(
        self, at: At, subject: str, arguments: _Arguments, out: list[m.Stmt]
    ) -> _Arguments:
        if not self.looks_back("when", subject) or not self.is_heard("when", subject):
            return ()
        stages = self._hooks.stages("when", subject)
        batches = [stage for stage in stages if isinstance(stage, Batch)]
        heard = [
            at.let(out, "listeners", plan.Listeners(plan.RECORDS, at.span, batch.number, ()))
            for batch in batches
        ]
        declared, traits = self._declared(subject)
        if traits.first and traits.first.type != m.PLAYER:
            out += [m.Let(at.span, *pair) for pair in zip(declared, arguments, strict=True)]
            order = at.let(out, "order", traits.first)
            out += [
                at.set(own, at.intrinsic(plan.RECORDS, Internal.IN_ORDER_OF, own, order))
                for own, batch in zip(heard, batches, strict=True)
                if batch.tier is not None
            ]
        past = at.let(out, "past", m.Literal(m.PAST, at.span, None))
        readers = [
            stage for stage in stages if any(_reads_past(one.clause) for one in holders_of(stage))
        ]
        if readers:
            lists = [own for own, batch in zip(heard, batches, strict=True) if batch in readers]
            tests = tuple(_has_items(at, own) for own in lists)
            is_read = m.Logic(m.BOOL, at.span, "or", tests) if len(lists) == len(readers) else None
            out += at.when(is_read, at.set(past, at.intrinsic(m.PAST, Internal.REMEMBER)))
        return (past, *heard)

    def _tell(self, at: At, topic: _Topic, arguments: _Arguments) -> m.Block:
        if not self.is_heard(topic.timing, topic.subject):
            return ()
        if topic not in self._announcers:
            types = [local.type for local in self._declared(topic.subject)[0]]
            types = [m.INT, *map(m.ListType, types)] if topic.several else types
            types += [kept.type for kept in arguments[len(types) :]]
            own = tuple(at.local("argument", type_) for type_ in types)
            self._announcers[topic] = self._new(None, own, at.span)
        return (plan.Invoke(at.span, self._announcers[topic], arguments),)

    def lower_announcers(
        self,
        choices: Choices,
        reaction: Callable[[Direct], plan.Procedure],
        listening: Mapping[int, plan.Procedure],
    ) -> None:
        """Reactions announce events in their turn, so the list grows as it is read."""
        done = 0
        while done < len(self._announcers):
            pending = list(self._announcers.items())[done:]
            done += len(pending)
            for topic, procedure in pending:
                declared, traits = self._declared(topic.subject)
                can_cancel = self.can_cancel and topic.timing == "before"
                writer = _Announcer(procedure, topic, declared, traits, can_cancel, choices)
                stages = self._hooks.stages(topic.timing, topic.subject)
                procedure.body = writer.body(stages, self._model, reaction, listening)


def _reads_past(clause: m.Clause) -> bool:
    return isinstance(clause, m.Reaction) and clause.past is not None


def _count(at: At, items: m.Expr) -> m.Expr:
    return at.builtin(m.INT, "count", items)


def _has_items(at: At, items: m.Expr) -> m.Expr:
    return m.Not(m.BOOL, at.span, at.builtin(m.BOOL, "empty", items))


def _turns(at: At, count: m.Expr) -> m.Expr:
    return at.builtin(m.ListType(m.INT), "range", at.number(0), at.minus(count, at.number(1)))


def _each(at: At, type_: m.Type, element: m.Expr, binder: m.Binder) -> m.Expr:
    return m.Comprehension(m.ListType(type_), at.span, element, (binder,))


def _row(at: At, columns: Iterable[m.Expr], turn: m.Expr) -> _Arguments:
    return tuple(
        at.intrinsic(column.type.item, Internal.AT, column, turn)
        for column in columns
        if isinstance(column.type, m.ListType)
    )


class _Announcer:
    def __init__(
        self,
        procedure: plan.Procedure,
        topic: _Topic,
        declared: tuple[m.Local, ...],
        traits: m.Reactions,
        can_cancel: bool,
        choices: Choices,
    ) -> None:
        self._at = at = At(procedure.span)
        self._topic, self._declared, self._traits = topic, declared, traits
        self._choices = choices
        self._stands = at.intrinsic(m.BOOL, Internal.EVENT_STANDS) if can_cancel else None
        given = tuple(map(read, procedure.parameters))
        self._events = given[0] if topic.several else None
        self._own = given[topic.several : topic.several + len(declared)]
        kept = given[topic.several + len(declared) :]
        self._past, self._heard = kept[:1], iter(kept[1:])

    def _for_each_event(self, make: Callable[[_Arguments], m.Stmt]) -> m.Stmt:
        at = self._at
        if self._events is None:
            return make(self._own)
        turn = at.local("turn", m.INT)
        one = make(_row(at, self._own, read(turn)))
        return m.For(at.span, m.Binder(turn, _turns(at, self._events)), (one,))

    def body(
        self,
        stages: Sequence[Direct | Batch],
        model: m.Model,
        reaction: Callable[[Direct], plan.Procedure],
        listening: Mapping[int, plan.Procedure],
    ) -> m.Block:
        at, (timing, subject, several) = self._at, self._topic
        gathering: list[m.Stmt] = []
        running: list[m.Stmt] = []
        first = self._first_player(gathering)
        for stage in stages:
            if isinstance(stage, Direct):
                running += at.when(self._stands, self._invoke(reaction(stage)))
                continue
            about = () if several or first else self._own
            records: m.Expr = next(self._heard, None) or plan.Listeners(
                plan.RECORDS, at.span, stage.number, about
            )
            if first and stage.tier is not None:
                how = Internal.ROUND_FROM if first.type == m.PLAYER else Internal.IN_ORDER_OF
                records = at.intrinsic(plan.RECORDS, how, records, first)
            due = at.let(gathering, "listeners", records)
            candidates = {one.number: listening[one.number] for one in stage.listeners}
            if self._traits.owners_choose and stage.tier is not None:
                running.append(self._in_chosen_order(due, candidates))
            else:
                running.append(self._dispatch(due, candidates))
        checks = [
            self._check(number, invariant)
            for number, invariant in enumerate(model.invariants)
            if (invariant.timing, invariant.subject) == (timing, subject)
        ]
        reactions = [*gathering, *running]
        return (*checks, *reactions) if timing == "before" else (*reactions, *checks)

    def _first_player(self, out: list[m.Stmt]) -> m.Expr | None:
        at, traits = self._at, self._traits
        if self._past and traits.first and traits.first.type != m.PLAYER:
            # They were put in order before the block.
            return None
        if traits.first:
            own = _row(at, self._own, at.number(0)) if self._events else self._own
            out += [m.Let(at.span, *pair) for pair in zip(self._declared, own, strict=True)]
        elif not traits.owners_choose:
            return None
        return at.let(out, "first", traits.first or at.intrinsic(m.PLAYER, Internal.ACTOR))

    def _invoke(self, procedure: plan.Procedure) -> m.Stmt:
        span, past = self._at.span, self._past
        return self._for_each_event(lambda own: plan.Invoke(span, procedure, (*own, *past)))

    def _check(self, number: int, invariant: m.Invariant) -> m.Stmt:
        return self._for_each_event(lambda own: plan.CheckInvariant(invariant.span, number, own))

    def _dispatch(self, records: m.Expr, candidates: dict[int, plan.Procedure]) -> m.Stmt:
        at, record = self._at, self._at.local("listener", plan.RECORD)
        heard = self._for_each_event(
            lambda own: plan.Dispatch(at.span, read(record), (*own, *self._past), candidates)
        )
        return m.For(at.span, m.Binder(record, records, self._stands), (heard,))

    def _would_react(self, record: m.Expr, candidates: dict[int, plan.Procedure]) -> m.Expr:
        at, turn = self._at, self._at.local("turn", m.INT)
        own = _row(at, self._own, read(turn)) if self._events else self._own
        test = plan.WouldReact(m.BOOL, at.span, record, (*own, *self._past), candidates)
        if self._events is None:
            return test
        each = _each(at, m.BOOL, test, m.Binder(turn, _turns(at, self._events)))
        return at.builtin(m.BOOL, "any", each)

    def _in_chosen_order(self, rest: m.LocalRead, candidates: dict[int, plan.Procedure]) -> m.Stmt:
        """Player by player: those of their listeners that pass, one card's after another's."""
        at, maybe_player = self._at, m.MaybeType(m.PLAYER)
        kinds = (kinds_in(one.this.type) for one in candidates.values() if one.this)
        card = m.CardType(frozenset[str]().union(*kinds))

        def owner_of(record: m.Expr) -> m.Expr:
            return at.intrinsic(maybe_player, Internal.LISTENING_OWNER, record)

        def card_of(record: m.Expr) -> m.Expr:
            return at.intrinsic(card, Internal.LISTENING_CARD, record)

        def among(records: m.Expr, test: Callable[[m.Expr], m.Expr | None]) -> m.Expr:
            record = at.local("listener", plan.RECORD)
            return at.filtered(m.Binder(record, records, test(read(record))))

        def while_any(records: m.Expr, body: list[m.Stmt]) -> m.Stmt:
            going = at.both(_has_items(at, records), self._stands)
            assert going
            return m.While(at.span, going, tuple(body))

        outer: list[m.Stmt] = []
        seat = at.let(outer, "seat", owner_of(_row(at, [rest], at.number(0))[0]))
        own = among(rest, lambda one: at.test(owner_of(one), "==", seat))
        due = at.let(outer, "due", among(own, lambda one: self._would_react(one, candidates)))
        outer.append(at.set(rest, among(rest, lambda one: at.test(owner_of(one), "!=", seat))))
        inner: list[m.Stmt] = []
        record, picked = at.local("listener", plan.RECORD), at.local(plan.REACTION, card)
        each = _each(at, card, card_of(read(record)), m.Binder(record, due))
        cards = at.builtin(each.type, "distinct", each)
        chosen = at.let(inner, "next", _row(at, [cards], at.number(0))[0])
        chooser = m.LocalRead(m.PLAYER, at.span, seat.local)
        ask = m.Choose(at.span, chooser, m.Binder(picked, cards), False, None)
        has_choice = at.both(
            at.test(seat, "!=", at.number(None)), at.test(_count(at, cards), ">", at.number(1))
        )
        asking = self._choices.choose(ask, lambda block: block)
        inner += at.when(has_choice, *asking, at.set(chosen, read(picked)))
        now = at.let(inner, "now", among(due, lambda one: at.test(card_of(one), "==", chosen)))
        inner.append(at.set(due, among(due, lambda one: at.test(card_of(one), "!=", chosen))))
        inner.append(self._dispatch(now, candidates))
        return while_any(rest, [*outer, while_any(due, inner)])
