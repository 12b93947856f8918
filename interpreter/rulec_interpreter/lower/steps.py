"""The module that plays a game: a function for each step, and two or three for each choice.

A step takes a frame. It gives the next frame to run, or nothing once it has paused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, auto

from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import ends
from rulec_interpreter.layout.fields import CHANCE

# `cards` registers the statements that it lowers.
from rulec_interpreter.lower import cards, fields  # noqa: F401
from rulec_interpreter.lower.context import ModuleContext
from rulec_interpreter.lower.internals import set_actor
from rulec_interpreter.lower.legality import MOVES, Legality, write_listing
from rulec_interpreter.lower.listeners import check_owner, switch_of
from rulec_interpreter.lower.living import looker
from rulec_interpreter.lower.metering import meter
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Listener
from rulec_interpreter.lower.plan.plan import Plan
from rulec_interpreter.lower.statements import heard_arguments, place_of, plain_function
from rulec_interpreter.lower.writer import Writer, function_once
from rulec_interpreter.runtime import control, events, simultaneous
from rulec_interpreter.runtime.state import GAME_END, STRETCH_END

# A step that only one other leads to is written there, while these allow.
_MOST_STEPS_IN_A_ROW = 30
_DEEPEST_START = 8


class Export(Enum):
    """A game's module exports each of these with a phase's name, or a paused frame's shape."""

    BEGIN = auto()  # (the phase's arguments, and an edit's caller) gives the first frame
    LIST = auto()  # (frame, seat) gives the legal moves
    RESUME = auto()  # (frame, move), or the records of all sealed moves, goes on as a step does
    UNSEAL = auto()  # (frame, seat, move) gives the record of a sealed move
    LOOK_BACK = auto()  # by the number of an expression that is read as it was: `living.looker`


def lower_game(game: Plan, context: ModuleContext, phases: Iterable[str]) -> ir.Module:
    """Everything that the phases can lead to."""
    steps = _Steps(game, context)
    for phase in phases:
        steps.export_beginning(phase)
    for node, number in game.hooks.pasts.items():
        context.module.exports[Export.LOOK_BACK, number] = looker(node, context)
    context.write_all()
    meter(context.module)
    return context.module


def open_frame(step: plan.Step, f: Writer) -> ir.Expr:
    """Takes a frame of the step as the next parameter, and unpacks it."""
    frame, procedure = f.parameter(t.RECORD, "frame"), step.procedure
    f.frame, f.phase = ir.Var(t.RECORD, "caller"), procedure.phase
    f.unpack(frame, f.frame, *f.declare(step.live))
    f.runs_for(procedure.this)
    return frame


def place_of_step(step: plan.Step) -> ir.Place:
    place = place_of(step.procedure)
    return ir.Place(step.exit.span if step.exit else place.span, place.origins, step.loop)


class _Steps:
    def __init__(self, game: Plan, context: ModuleContext) -> None:
        self._plan = game
        self._context = context

    def export_beginning(self, phase: str) -> None:
        procedure, context = self._plan.phases[phase], self._context

        def write(f: Writer) -> None:
            arguments = f.parameters(procedure.parameters)
            is_edit = self._plan.model.phases[phase].name == m.BY_HAND
            end = f.parameter(t.RECORD, "caller") if is_edit else b.record(GAME_END, b.NOTHING)
            if procedure.stepped:
                f.leave(self._call(procedure, end, arguments))
            else:
                f.call(plain_function(procedure, context), *arguments)
                f.leave(end)

        function = function_once(
            context, 0, f"begin {phase}", ir.Place(procedure.span), t.FRAME, write
        )
        context.module.exports[Export.BEGIN, phase] = function

    def _function(
        self, name: str, step: plan.Step, result: t.Type, write: Callable[[ir.Expr, Writer], None]
    ) -> ir.Function:
        label, place = f"{name} {step.number}", place_of_step(step)
        return function_once(
            self._context, 0, label, place, result, lambda f: write(open_frame(step, f), f)
        )

    def _require(self, step: plan.Step) -> int:
        def write(_: ir.Expr, f: Writer) -> None:
            if step is self._plan.entries[step.procedure]:
                self._enter(step.procedure, f)
            self._write(step, f, 0)

        self._context.module.steps[step.number] = self._function("step", step, t.FRAME, write)
        return step.number

    def _frame(self, step: plan.Step, f: Writer) -> ir.Expr:
        shape = step.number if step.number in self._plan.pauses else self._require(step)
        return b.record(shape, f.frame, *[f.names[local] for local in step.live])

    def _call(
        self, procedure: plan.Procedure, back: ir.Expr, arguments: Iterable[ir.Expr]
    ) -> ir.Expr:
        return b.record(self._require(self._plan.entries[procedure]), back, *arguments)

    @staticmethod
    def _enter(procedure: plan.Procedure, f: Writer) -> None:
        f.go_to(procedure.span)
        f.spend(op.STEPS)
        if procedure.recursive:
            f.runtime(control.check_depth, f.frame)

    def _go(self, step: plan.Step, f: Writer, row: int) -> None:
        fits = step.sources == 1 and row < _MOST_STEPS_IN_A_ROW and f.depth < _DEEPEST_START
        if fits or step.number in self._plan.pauses:
            self._write(step, f, row + 1)
        else:
            f.leave(self._frame(step, f))

    def _write(self, step: plan.Step, f: Writer, row: int) -> None:
        f.place = f.place._replace(loop=step.loop)
        f.run(step.statements)
        way_out, targets = step.exit, step.targets
        if ends(f.block):
            return
        if way_out:
            f.go_to(way_out.span)
        match way_out:
            case None if targets:
                self._go(targets[0], f, row)
            case None:
                f.leave(f.frame)
            case m.Expr():
                with f.guarded(way_out), f.scope():
                    self._go(targets[0], f, row)
                # A loop's head stays small without what follows the loop, and so can be copied.
                self._go(targets[1], f, _MOST_STEPS_IN_A_ROW if step.sources > 1 else row)
            case plan.Invoke(procedure=procedure, arguments=arguments):
                given = [f.kept(argument) for argument in arguments]
                f.leave(self._call(procedure, self._frame(targets[0], f), given))
            case plan.Dispatch():
                self._dispatch(way_out, self._frame(targets[0], f), f)
            case plan.Fork():
                self._fork(way_out, f.let(self._frame(targets[0], f), name="after"), f)
            case plan.Ask() | plan.AskChance():
                self._pause(step, way_out, f)

    def _dispatch(self, dispatch: plan.Dispatch, back: ir.Expr, f: Writer) -> None:
        candidates, context = dispatch.candidates, self._context

        def write(listener: Listener, inner: Writer) -> None:
            procedure = candidates[listener.number]
            inner.frame = inner.parameter(t.RECORD, "caller")
            inner.parameters(procedure.parameters)
            check_owner(listener, inner)
            self._enter(procedure, inner)
            self._write(self._plan.entries[procedure], inner, 0)

        heard = map(context.hooks.listeners.__getitem__, candidates)
        switch = switch_of("listen", id(candidates), heard, t.FRAME, write, context)
        f.leave(f.call(switch, f.expr(dispatch.record), back, *heard_arguments(dispatch, f)))

    def _fork(self, fork: plan.Fork, after: ir.Expr, f: Writer) -> None:
        seats, stretches = f.seated(f.value(fork.seats)), f.new_list(t.Tuple((t.INT, t.RECORD)))
        everybody, end = fields.seat_table("players", f), f.let(b.record(STRETCH_END, after))
        f.paid(seats, 8 * self._context.scale.players)
        with (
            f.each(everybody, name="seat") as seat,
            f.when(None if seats is everybody else b.apply(op.CONTAINS, seats, seat)),
        ):
            first = self._call(fork.procedure, end, [seat, *map(f.expr, fork.arguments)])
            f.do(op.APPEND, stretches, b.tuple_of(seat, first))
        f.leave(f.runtime(simultaneous.begin_race, after, stretches))

    def _pause(self, step: plan.Step, ask: plan.Ask | plan.AskChance, f: Writer) -> None:
        domains = self._plan.domains

        def export(what: Export, result: t.Type, write: Callable[[ir.Expr, Writer], None]) -> None:
            function = self._function(what.name.lower(), step, result, write)
            function.once_a_move = what is Export.LIST
            self._context.module.exports[what, step.number] = function

        export(Export.LIST, MOVES, lambda frame, inner: write_listing(ask, frame, domains, inner))
        export(Export.RESUME, t.FRAME, lambda _, inner: self._resume(step, ask, inner))
        if isinstance(ask, plan.Ask) and ask.sealed:
            export(Export.UNSEAL, t.RECORD, lambda _, inner: self._unseal(ask, inner))
            seats = f.paid(f.seated(f.expr(ask.sealed.seats)))
            f.leave(f.runtime(simultaneous.begin_sealing, self._frame(step, f), seats))
            return
        seat = f.seated(f.names[ask.seat]) if isinstance(ask, plan.Ask) else b.number(CHANCE)
        f.write(op.PAUSED, self._frame(step, f))
        f.write(op.SEAT, seat)
        alone = b.look_up(fields.seat_table("only", f), seat)
        f.write(op.WAITING, alone if isinstance(ask, plan.Ask) else b.list_of(t.INT, seat))
        f.leave(b.NOTHING)

    def _each_alternative(
        self,
        ask: plan.Ask,
        seat: ir.Expr,
        move: ir.Expr,
        taken: Callable[[int, list[ir.Expr]], None],
        f: Writer,
    ) -> None:
        for index, alternative in enumerate(ask.options):
            with f.scope():
                outer = dict(f.names)
                legality = Legality(alternative, seat, self._plan.domains, f)
                is_last = alternative is ask.options[-1]
                with f.when(None if is_last else legality.candidates.is_taken(move)):
                    picks = legality.write_taking(move)
                    # An action may offer itself, and its own names must outlast the offer's.
                    f.names = outer
                    taken(index, picks)

    def _unseal(self, ask: plan.Ask, f: Writer) -> None:
        assert ask.sealed
        seat, move, shapes = (
            f.parameter(t.INT, "seat"),
            f.parameter(t.MOVE, "move"),
            ask.sealed.shapes,
        )
        self._each_alternative(
            ask, seat, move, lambda index, picks: f.leave(b.record(shapes[index], seat, *picks)), f
        )

    def _resume(self, step: plan.Step, ask: plan.Ask | plan.AskChance, f: Writer) -> None:
        if isinstance(ask, plan.Ask) and ask.sealed:
            f.parameters([ask.sealed.local])
            self._go(step.targets[0], f, 0)
            return
        move = f.parameter(t.MOVE, "move")
        if isinstance(ask, plan.AskChance):
            (outcome,) = f.declare([ask.local])
            f.set(outcome, b.typed(outcome.type, op.KEY, move, b.ZERO))
            f.note(events.MOVE, b.number(CHANCE), move, b.tuple_of())
            self._go(step.targets[0], f, 0)
            return
        seat = f.names[ask.seat]

        def taken(index: int, picks: list[ir.Expr]) -> None:
            for result, pick in zip(f.declare(ask.options[index].results), picks, strict=True):
                f.set(result, pick)
            f.note(events.MOVE, seat, move, b.tuple_of(*picks))
            self._go(step.targets[index], f, 0)

        set_actor(seat, f)
        self._each_alternative(ask, seat, move, taken, f)
