"""Lowers phases, actions, events and rules to procedures that call each other."""

from __future__ import annotations

from attrs import evolve, frozen

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import free_locals, walk
from rulec_interpreter.ir.nodes import Origin
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.choices import Choices
from rulec_interpreter.lower.plan.failing import can_fail
from rulec_interpreter.lower.plan.hooks import Batch, Hooks, Listener
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.plan.shorthand import At, read


@frozen
class _Context:
    origin: Origin
    rule: m.Rule | None = None
    # The phase whose own body this is, so that `end` of it is a plain return.
    phase: str | None = None


class Procedures:
    def __init__(self, model: m.Model, shapes: plan.Shapes, hooks: Hooks, manual: bool) -> None:
        self._model = model
        self._hooks = hooks
        self.all: list[plan.Procedure] = []
        self._announcers: dict[tuple[plan.Timing, str], plan.Procedure] = {}
        self._listening: dict[int, plan.Procedure] = {}
        self._effects: dict[int, plan.Procedure] = {}
        self._lasting: dict[m.Lasting, m.Block] = {}
        self._cancels = False
        self._watched = {(rule.timing, rule.subject) for rule in model.invariants}

        sources: list[tuple[_Context, tuple[m.Stmt | m.Clause, ...]]] = [
            (_Context(plan.origin_of(rule), rule), rule.clauses) for rule in model.rules.values()
        ]
        self.phases: dict[str, plan.Procedure] = {}
        for name, phase in model.phases.items():
            origin = Origin("phase", name, phase.sentence)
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

        self._choices = Choices(model, shapes, hooks, self._actions, manual)
        self.families = self._choices.families
        for listener in hooks.listeners.values():
            self._declare_listener(listener)
        for name, phase in model.phases.items():
            self._lower_phase(self.phases[name], phase)
        for name, action in model.actions.items():
            procedure = self._actions[name]
            assert procedure.origin
            body = self._block(action.body, _Context(procedure.origin))
            procedure.body = self._announced(At(action.span), name, procedure.parameters, body)
        for number, procedure in self._listening.items():
            self._lower_listener(procedure, hooks.listeners[number])
        # Reactions announce events in their turn, so this list grows as it is read.
        done = 0
        while done < len(self._announcers):
            pending = list(self._announcers.items())[done:]
            done += len(pending)
            for (timing, subject), procedure in pending:
                self._lower_announcer(procedure, timing, subject)

    def _new(
        self, origin: Origin | None, parameters: tuple[m.Local, ...], span: Span
    ) -> plan.Procedure:
        self.all.append(plan.Procedure(origin, parameters, span))
        return self.all[-1]

    def _survey(self, context: _Context, nodes: tuple[m.Stmt | m.Clause, ...]) -> None:
        """Finds what other procedures must allow for, before any is lowered."""
        for node in walk(*nodes):
            if isinstance(node, m.Cancel):
                self._cancels = True
            elif isinstance(node, m.Once):
                self._hooks.add_once(node, node.phase)
            elif isinstance(node, m.Lasting):
                self._lasting[node] = self._start_lasting(node, context)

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
        untils = [until for until in self._lasting if until.phase == name]
        starts: list[m.Stmt] = []
        if name in self._hooks.once_phases or any(until.next_start for until in untils):
            starts.append(plan.PhaseStarts(at.span, name, tuple(map(read, phase.parameters))))
        ends = [plan.PhaseEnds(at.span, name)] * any(not u.next_start for u in untils)
        if not (starts or ends or self._is_heard("before", name) or self._is_heard("when", name)):
            procedure.body, procedure.phase = body, name
            return
        inner = self._new(procedure.origin, phase.parameters, phase.span)
        inner.body, inner.phase = body, name
        call = plan.Invoke(at.span, inner, tuple(map(read, phase.parameters)))
        procedure.body = (*starts, *self._announced(at, name, phase.parameters, (call, *ends)))

    def _is_heard(self, timing: plan.Timing, subject: str) -> bool:
        return bool(self._hooks.stages(timing, subject)) or (timing, subject) in self._watched

    def _announced(
        self, at: At, subject: str, parameters: tuple[m.Local, ...], body: m.Block
    ) -> m.Block:
        """The body between the subject's `before` and `when` reactions."""

        def tell(timing: plan.Timing) -> m.Block:
            if not self._is_heard(timing, subject):
                return ()
            if (timing, subject) not in self._announcers:
                own = tuple(at.local(local.name, local.type) for local in parameters)
                self._announcers[timing, subject] = self._new(None, own, at.span)
            return (
                plan.Invoke(
                    at.span, self._announcers[timing, subject], tuple(map(read, parameters))
                ),
            )

        if not (self._cancels and self._hooks.stages("before", subject)):
            return (*tell("before"), *body, *tell("when"))
        out: list[m.Stmt] = []
        outer = at.let(out, plan.OUTER_EVENT, at.intrinsic(m.INT, Internal.OPEN_EVENT))
        out += tell("before")
        happens = at.let(out, "happens", at.intrinsic(m.BOOL, Internal.CLOSE_EVENT, outer))
        return (*out, *at.when(happens, *body, *tell("when")))

    def _lower_announcer(
        self, procedure: plan.Procedure, timing: plan.Timing, subject: str
    ) -> None:
        at = At(procedure.span)
        arguments = tuple(map(read, procedure.parameters))
        stands = (
            at.intrinsic(m.BOOL, Internal.EVENT_STANDS)
            if self._cancels and timing == "before"
            else None
        )
        gathering: list[m.Stmt] = []
        running: list[m.Stmt] = []
        for stage in self._hooks.stages(timing, subject):
            if isinstance(stage, Batch):
                gathered = plan.Listeners(plan.RECORDS, at.span, stage.number, arguments)
                records = at.let(gathering, "listeners", gathered)
                record = at.local("listener", plan.RECORD)
                candidates = {one.number: self._listening[one.number] for one in stage.listeners}
                dispatch = plan.Dispatch(at.span, read(record), arguments, candidates)
                running.append(m.For(at.span, m.Binder(record, records, stands), (dispatch,)))
            else:
                clause = stage.clause
                assert isinstance(clause, m.Reaction)
                reaction = self._new(stage.origin, clause.parameters, clause.span)
                context = _Context(stage.origin, self._model.rules[stage.origin.name])
                reaction.body = At(clause.span).when(clause.guard, *self._credited(clause, context))
                running += at.when(stands, plan.Invoke(at.span, reaction, arguments))
        checks = [
            plan.CheckInvariant(invariant.span, number, arguments)
            for number, invariant in enumerate(self._model.invariants)
            if (invariant.timing, invariant.subject) == (timing, subject)
        ]
        reactions = [*gathering, *running]
        procedure.body = (*checks, *reactions) if timing == "before" else (*reactions, *checks)

    def _declare_listener(self, listener: Listener) -> None:
        clause = listener.clause
        if isinstance(clause, m.Reaction | m.Effect):
            parameters = clause.parameters if isinstance(clause, m.Reaction) else ()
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
                holds = at.intrinsic(m.BOOL, Internal.IN_PLAY, read(procedure.this))
            elif clause.once_per:
                body = self._once(at, clause, read(procedure.this), None, body)
        # A card that has left play is skipped, so its `if` must not get the chance to fail.
        tests = (holds, clause.guard) if can_fail(clause.guard) else (clause.guard, holds)
        procedure.body = at.when(at.both(*tests), *body)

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
        return tuple(lowered for statement in block for lowered in self._one(statement, context))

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
            case m.Announce(event=event, arguments=arguments, body=body):
                declared = self._model.events[event].parameters
                kept = tuple(at.local(local.name, local.type) for local in declared)
                lets = [m.Let(at.span, *pair) for pair in zip(kept, arguments, strict=True)]
                return (*lets, *self._announced(at, event, kept, lower(body)))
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
