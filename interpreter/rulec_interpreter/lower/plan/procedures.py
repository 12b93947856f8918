"""Lowers phases, actions, events and rules to procedures that call each other."""

from __future__ import annotations

from attrs import evolve, frozen

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.secrecy import Secrecy
from rulec_dsl.model.walking import free_locals, item_type, walk
from rulec_interpreter.ir.nodes import Origin
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.choices import Choices
from rulec_interpreter.lower.plan.deferral import Deferral
from rulec_interpreter.lower.plan.events import Events
from rulec_interpreter.lower.plan.failing import can_fail
from rulec_interpreter.lower.plan.hooks import Direct, Hooks, Listener
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.plan.shorthand import At, read


@frozen
class _Context:
    origin: Origin
    rule: m.Rule | None = None
    # The phase whose own body this is, so that `end` of it is a plain return.
    phase: str | None = None


class Procedures:
    def __init__(
        self,
        model: m.Model,
        shapes: plan.Shapes,
        hooks: Hooks,
        manual: bool,
        deferral: Deferral | None,
    ) -> None:
        self._model = model
        self._hooks = hooks
        self.secrecy = Secrecy(model, with_cards=True)
        self.all: list[plan.Procedure] = []
        self._reactions: dict[m.Reaction, plan.Procedure] = {}
        self._listening: dict[int, plan.Procedure] = {}
        self._effects: dict[int, plan.Procedure] = {}
        self._lasting: dict[m.Lasting, m.Block] = {}
        self._grants: dict[m.Grant, m.Block] = {}
        self._events = Events(model, hooks, self._new)

        sources: list[tuple[_Context, tuple[m.Stmt | m.Clause, ...]]] = [
            (_Context(plan.origin_of(rule), rule), rule.clauses) for rule in model.rules.values()
        ]
        self.phases: dict[str, plan.Procedure] = {}
        for name, phase in model.phases.items():
            origin = Origin("phase", phase.name, phase.sentence)
            self.phases[name] = self._new(origin, phase.parameters, phase.span)
            sources.append((_Context(origin), phase.body))
        self._actions: dict[str, plan.Procedure] = {}
        for name, action in model.actions.items():
            origin = Origin("action", name, action.sentence)
            parameters = (action.me, *action.given, *(binder.local for binder in action.chosen))
            self._actions[name] = self._new(origin, parameters, action.span)
            sources.append((_Context(origin), action.body))
        for context, nodes in sources:
            self._survey(context, nodes)

        self._choices = Choices(model, shapes, hooks, self._actions, manual, deferral)
        self.families = self._choices.families
        for listener in hooks.listeners.values():
            self._declare_listener(listener)
        for name, phase in model.phases.items():
            self._lower_phase(self.phases[name], phase)
        for name, action in model.actions.items():
            procedure = self._actions[name]
            assert procedure.origin
            body = self._block(action.body, _Context(procedure.origin))
            procedure.body = self._events.announced(
                At(action.span), name, procedure.parameters, body
            )
        for number, procedure in self._listening.items():
            self._lower_listener(procedure, hooks.listeners[number])
        self._events.lower_announcers(self._choices, self._reaction, self._listening)

    def _new(
        self, origin: Origin | None, parameters: tuple[m.Local, ...], span: Span
    ) -> plan.Procedure:
        self.all.append(plan.Procedure(origin, parameters, span))
        return self.all[-1]

    def _survey(self, context: _Context, nodes: tuple[m.Stmt | m.Clause, ...]) -> None:
        """Finds what other procedures must allow for, before any is lowered."""
        for node in walk(*nodes):
            if isinstance(node, m.Cancel):
                self._events.can_cancel = True
            elif isinstance(node, m.Once):
                self._hooks.add_once(node, node.phase)
            elif isinstance(node, m.Lasting):
                self._lasting[node] = self._start_lasting(node, context)
            elif isinstance(node, m.Grant):
                self._grants[node] = self._grant(node, context)

    def _grant(self, grant: m.Grant, context: _Context) -> m.Block:
        at = At(grant.span)
        out: list[m.Stmt] = []
        cards = at.let(out, "cards", at.builtin(grant.cards.type, "distinct", grant.cards))
        given = [at.let(out, "given", argument).local for argument in grant.given]
        awaited = [at.let(out, "awaited", argument).local for argument in grant.arguments]
        stretch = at.let(out, "own stretch", at.intrinsic(m.INT, Internal.STRETCH)).local
        card = at.local("card", item_type(cards.type))
        held = (stretch, *awaited, card, *given)
        shape = at.number(self._hooks.add_grant(context.origin, grant, held))
        start = at.perform(Internal.GRANT, shape, *map(read, held))
        return (*out, m.For(at.span, m.Binder(card, cards), (start,)))

    def _start_lasting(self, until: m.Lasting, context: _Context) -> m.Block:
        at = At(until.span)
        out: list[m.Stmt] = []
        awaited = [at.let(out, "awaited", argument).local for argument in until.arguments]
        this = [context.rule.this] if context.rule and context.rule.this else []
        # A record starts with the stretch of `at once` that made it, or 0.
        stretch = at.let(out, "own stretch", at.intrinsic(m.INT, Internal.STRETCH)).local
        for clause in until.clauses:
            assert isinstance(clause, m.Hook)
            captured = tuple(dict.fromkeys([stretch, *awaited, *this, *free_locals(clause)]))
            listener = self._hooks.add_lasting(
                context.origin, context.rule, until, clause, captured
            )
            out.append(
                at.perform(Internal.START_LASTING, at.number(listener.number), *map(read, captured))
            )
        return tuple(out)

    def _lower_phase(self, procedure: plan.Procedure, phase: m.Phase) -> None:
        assert procedure.origin
        at, name = At(phase.span), phase.name
        body = self._block(phase.body, _Context(procedure.origin, phase=name))
        if name == m.BY_HAND:
            procedure.body, procedure.stepped = body, True
            return
        untils = [until for until in self._hooks.durations.values() if until.phase == name]
        starts: list[m.Stmt] = []
        if name in self._hooks.once_phases or any(until.next_start for until in untils):
            starts.append(plan.PhaseStarts(at.span, name, tuple(map(read, phase.parameters))))
        ends = [plan.PhaseEnds(at.span, name)] * any(not u.next_start for u in untils)
        if not (
            starts
            or ends
            or self._events.is_heard("before", name)
            or self._events.is_heard("when", name)
        ):
            procedure.body, procedure.phase = body, name
            return
        inner = self._new(procedure.origin, phase.parameters, phase.span)
        inner.body, inner.phase = body, name
        call = plan.Invoke(at.span, inner, tuple(map(read, phase.parameters)))
        procedure.body = (
            *starts,
            *self._events.announced(at, name, phase.parameters, (call, *ends)),
        )

    def _reaction(self, stage: Direct) -> plan.Procedure:
        """Of one of the game's own rules."""
        clause = stage.clause
        assert isinstance(clause, m.Reaction)
        if clause not in self._reactions:
            parameters = self._events.parameters_of(clause)
            reaction = self._reactions[clause] = self._new(stage.origin, parameters, clause.span)
            context = _Context(stage.origin, self._model.rules[stage.origin.name])
            body = At(clause.span).when(clause.guard, *self._credited(clause, context))
            reaction.body = (*self._warning_of(clause), *body)
        return self._reactions[clause]

    def _declare_listener(self, listener: Listener) -> None:
        clause = listener.clause
        if isinstance(clause, m.Reaction | m.Effect):
            parameters = (
                self._events.parameters_of(clause) if isinstance(clause, m.Reaction) else ()
            )
            procedure = self._new(listener.origin, parameters, clause.span)
            procedure.captured = listener.captured
            procedure.this = listener.rule.this if listener.rule else None
            self._listening[listener.number] = procedure
            if isinstance(clause, m.Effect):
                self._effects[listener.number] = procedure

    def _lower_listener(self, procedure: plan.Procedure, listener: Listener) -> None:
        clause = listener.clause
        assert isinstance(clause, m.Reaction | m.Effect)
        at = At(clause.span)
        body = self._credited(clause, _Context(listener.origin, listener.rule))
        holds = None
        if procedure.this and not listener.until:
            if isinstance(clause, m.Reaction):
                if not self._events.looks_back(clause.timing, clause.subject):
                    holds = at.intrinsic(m.BOOL, Internal.IN_PLAY, read(procedure.this))
            elif clause.once_per:
                seat = read(listener.captured[-1]) if clause.for_owner else None
                body = self._once(at, clause, read(procedure.this), seat, body)
        # A card that has left play is skipped, so its `if` must not get the chance to fail.
        tests = (holds, clause.guard) if can_fail(clause.guard) else (clause.guard, holds)
        procedure.test = at.both(*tests)
        procedure.body = (*self._warning_of(clause), *at.when(procedure.test, *body))

    def _credited(self, clause: m.Reaction | m.Effect, context: _Context) -> m.Block:
        body = self._block(clause.body, context)
        if context.rule is None:
            return body
        name = context.rule.name
        return (
            plan.Credited(clause.span, name, True),
            *body,
            plan.Credited(clause.span, name, False),
        )

    def _once(
        self,
        at: At,
        site: m.Effect | m.Once,
        card: m.Expr | None,
        seat: m.Expr | None,
        body: m.Block,
    ) -> m.Block:
        number, nothing = at.number(self._hooks.once_sites[site]), at.number(None)
        out: list[m.Stmt] = []
        mark = at.intrinsic(m.BOOL, Internal.MARK_ONCE, number, card or nothing, seat or nothing)
        is_first = at.let(out, "first", mark)
        return (*out, *at.when(is_first, *body))

    def _block(self, block: m.Block, context: _Context) -> m.Block:
        return tuple(
            lowered
            for statement in block
            for lowered in (*self._warning_of(statement), *self._one(statement, context))
        )

    def _warning_of(self, node: m.Stmt | m.Clause) -> m.Block:
        """Tells observers what may now happen in secret, whether or not it then does."""
        at, out = At(node.span), list[m.Stmt]()
        if names := self.secrecy.setters.get(node):
            every = dict.fromkeys(one for kind in self._model.kinds.values() for one in kind.fields)
            numbers = (at.number(number) for number, name in enumerate(every) if name in names)
            out += [at.perform(Internal.NOTE_SECRET_SETTING, number) for number in numbers]
        if node in self.secrecy.scorers:
            out.append(at.perform(Internal.NOTE_SECRET_SCORING))
        return tuple(out)

    def _one(self, statement: m.Stmt, context: _Context) -> m.Block:
        at = At(statement.span)

        def lower(block: m.Block) -> m.Block:
            return self._block(block, context)

        match statement:
            case m.If(branches=branches, otherwise=otherwise):
                lowered = tuple(m.Branch(one.condition, lower(one.body)) for one in branches)
                return (m.If(at.span, lowered, lower(otherwise)),)
            case m.For() | m.While() | m.Repeat():
                return (evolve(statement, body=lower(statement.body)),)
            case m.Score(points=points, player=player):
                return (plan.Award(at.span, points, player, context.origin.name),)
            case m.Do(phase=phase, arguments=arguments):
                return (plan.Invoke(at.span, self.phases[phase], arguments),)
            case m.Announce(each=m.Binder()):
                return self._events.at_one_instant(statement, lower(statement.body))
            case m.Announce(event=event, arguments=arguments, body=body):
                declared = self._model.events[event].parameters
                kept = tuple(at.local(local.name, local.type) for local in declared)
                lets = [m.Let(at.span, *pair) for pair in zip(kept, arguments, strict=True)]
                return (*lets, *self._events.announced(at, event, kept, lower(body)))
            case m.AtOnce():
                return self._at_once(statement, context)
            case m.Resolve():
                return self._resolve(statement)
            case m.Cancel():
                return (at.perform(Internal.CANCEL),)
            case m.End(phase=phase) if phase == context.phase:
                return (plan.Leave(at.span),)
            case m.Once(player=player, body=body):
                this = context.rule.this if context.rule else None
                return self._once(at, statement, read(this) if this else None, player, lower(body))
            case m.Lasting():
                return self._lasting[statement]
            case m.Grant():
                return self._grants[statement]
            case m.Acts():
                return self._choices.acts(statement, context.origin)
            case m.Secretly():
                return self._choices.secretly(statement, context.origin)
            case m.Choose():
                return self._choices.choose(statement, lower)
            case m.ChooseMany():
                return self._choices.choose_many(statement)
            case m.May():
                return self._choices.may(statement, lower)
            case m.Pay():
                return self._choices.pay(statement, lower)
            case m.Chance():
                return self._choices.chance(statement)
            case m.Shuffle():
                return self._choices.shuffle(statement)
            case m.Draw():
                return self._choices.draw(statement)
        return (statement,)

    def _at_once(self, at_once: m.AtOnce, context: _Context) -> m.Block:
        seat = at_once.binder.local
        this = [context.rule.this] if context.rule and context.rule.this else []
        outer = [local for local in free_locals(*at_once.body) if local is not seat]
        captured = tuple(dict.fromkeys([*outer, *this]))
        stretch = self._new(context.origin, (seat, *captured), at_once.span)
        stretch.stepped = True
        stretch.body = self._block(at_once.body, evolve(context, phase=None))
        seats = At(at_once.span).filtered(at_once.binder)
        return (plan.Fork(at_once.span, seats, stretch, tuple(map(read, captured))),)

    def _resolve(self, resolve: m.Resolve) -> m.Block:
        at = At(resolve.span)
        name = Internal.ONE_EFFECT if resolve.subject.type == m.EFFECT else Internal.ALL_EFFECTS
        records = at.intrinsic(plan.RECORDS, name, resolve.subject, resolve.player)
        record = at.local("effect", plan.RECORD)
        dispatch = plan.Dispatch(at.span, read(record), (), self._effects)
        return (m.For(at.span, m.Binder(record, records), (dispatch,)),)
