"""The module that plays a game: a function for each step, and a few more for each choice.

A step takes the game and a frame. It gives the next frame to run, or None once it has paused.
A choice's step also takes the move.
"""

from __future__ import annotations

from collections.abc import Callable

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.generate.choosing import write_listing, write_picking
from rulec_interpreter.generate.listeners import open_record
from rulec_interpreter.generate.listing import Offer
from rulec_interpreter.generate.lists import seat_table
from rulec_interpreter.generate.module import Compiled, Module
from rulec_interpreter.generate.statements import plain_function, set_actor
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.lowered import Lowered
from rulec_interpreter.runtime import control, together
from rulec_interpreter.slots import CHANCE, Slots
from rulec_interpreter.walking import walk

# A block that several others lead to is copied into each, while these allow: a copy saves a
# return to the main loop.
_MOST_NODES_COPIED = 400
_MOST_BLOCKS_IN_A_ROW = 40


def open_frame(block: ir.Block, module: Module, frame: str = "frame") -> Writer:
    """A writer with the frame's locals unpacked, and `k` the frame to return to."""
    routine = block.routine
    f = Writer(module, block.exit.span if block.exit else routine.span, routine.origin)
    f.returning, f.phase = "return k", routine.phase
    if routine.this:
        f.names[routine.this] = "this"
    f.line(f"{packed(['_', 'k', *map(f.name, block.live)])} = {frame}")
    return f


class _Steps:
    def __init__(self, lowered: Lowered, module: Module) -> None:
        self._lowered = lowered
        self._module = module
        self.steps: dict[int, str] = {}
        self.listings: dict[int, str] = {}
        self.pickers: dict[int, str] = {}
        self.decoders: dict[int, str] = {}
        self._budget = 0

    def frame(self, block: ir.Block, f: Writer) -> str:
        self.require(block)
        return packed([str(block.number), "k", *map(f.name, block.live)])

    def require(self, block: ir.Block) -> None:
        self.steps[block.number] = self._module.function(
            "step", block, lambda name: self._write_step(name, block)
        )

    def _write_step(self, name: str, block: ir.Block) -> None:
        f = open_frame(block, self._module)
        self._budget = _MOST_NODES_COPIED
        if isinstance(block.exit, ir.Ask | ir.AskChance):
            self._resume(block, block.exit, f)
            f.finish(name, ["frame", "move"], spends=False)
            return
        if block is self._lowered.entries[block.routine]:
            self._enter(block.routine, f)
        self._write(block, f, (block,))
        f.finish(name, ["frame"], spends=False)

    def _enter(self, routine: ir.Routine, f: Writer) -> None:
        f.span = routine.span
        f.spend()
        if routine.recursive:
            f.line(f.call(control.check_depth, "k"))

    def _go(self, block: ir.Block, f: Writer, path: tuple[ir.Block, ...]) -> None:
        """Goes on to a block: here if that is cheap, and else through the main loop."""
        is_pause = isinstance(block.exit, ir.Ask | ir.AskChance)
        size = 5 + sum(1 for _ in walk(*block.statements))
        # A block with one way in is written once anyway, unless its source was itself a copy.
        is_copy = block.sources > 1 or any(one.sources > 1 for one in path)
        fits = not is_copy or size <= self._budget
        if is_pause or (
            fits and block not in path and len(path) < _MOST_BLOCKS_IN_A_ROW and f.has_room
        ):
            self._budget -= size * is_copy
            self._write(block, f, (*path, block))
        else:
            f.line(f"return {self.frame(block, f)}")

    def _write(self, block: ir.Block, f: Writer, path: tuple[ir.Block, ...]) -> None:
        f.run(block.statements)
        way_out, targets = block.exit, block.targets
        if block.statements and isinstance(block.statements[-1], ir.Return | m.End | m.Winners):
            return
        if way_out:
            f.span = way_out.span
        match way_out:
            case None if targets:
                self._go(targets[0], f, path)
            case None:
                f.line("return k")
            case m.Expr():
                with f.block(f"if {f.expr(way_out)}"):
                    self._go(targets[0], f, path)
                self._go(targets[1], f, path)
            case ir.Call(routine=routine, arguments=arguments):
                entry = self._lowered.entries[routine]
                self.require(entry)
                given = [f.kept(argument) for argument in arguments]
                f.line(f"return {packed([str(entry.number), self.frame(targets[0], f), *given])}")
            case ir.Dispatch(record=record, arguments=arguments, candidates=candidates):
                table = self._module.table(
                    id(candidates),
                    lambda: {
                        number: self._listener(number, one) for number, one in candidates.items()
                    },
                )
                own, back = f.value(record), self.frame(targets[0], f)
                f.line(
                    f"return {f.call_own(f'{table}[{own}[0]]', back, own, *map(f.expr, arguments))}"
                )
            case ir.Fork(seats=seats, routine=routine, arguments=arguments):
                entry = self._lowered.entries[routine]
                self.require(entry)
                given = [self.frame(targets[0], f), str(entry.number), f.expr(seats)]
                f.line(f"return {f.call(together.begin_race, *given, *map(f.expr, arguments))}")
            case ir.Ask() | ir.AskChance():
                self._pause(block, way_out, f)

    def _listener(self, number: int, routine: ir.Routine) -> str:
        def write(name: str) -> None:
            f = Writer(self._module, routine.span, routine.origin)
            f.returning = "return k"
            parameters = f.declare(routine.parameters)
            open_record(self._module.hooks.listeners[number], f)
            self._budget = _MOST_NODES_COPIED
            self._enter(routine, f)
            entry = self._lowered.entries[routine]
            self._write(entry, f, (entry,))
            f.finish(name, ["k", "r", *parameters], spends=False)

        return self._module.function("listen", routine, write)

    def _pause(self, block: ir.Block, ask: ir.Ask | ir.AskChance, f: Writer) -> None:
        module = self._module

        def chooser(stem: str, write: Callable[..., None], *more: str) -> str:
            def write_function(name: str) -> None:
                inner = open_frame(block, module)
                write(ask, self._lowered.domains, inner)
                inner.finish(name, ["frame", "seat", *more], spends=False)

            return module.function(stem, block, write_function)

        self.listings[block.number] = chooser("moves", write_listing)
        self.pickers[block.number] = chooser("pick", write_picking, "luck")
        if isinstance(ask, ir.Ask) and ask.sealed:
            self.decoders[block.number] = module.function(
                "unseal", block, lambda name: self._unseal(name, block, ask)
            )
            seats = f.expr(ask.sealed.seats)
            f.line(f"return {f.call(together.begin_sealing, self.frame(block, f), seats)}")
            return
        seat = f.name(ask.seat) if isinstance(ask, ir.Ask) else str(CHANCE)
        f.line(f"g._frame = {self.frame(block, f)}")
        f.line(f"g._seat = {seat}")
        f.line(f"g.waiting = {seat_table('only', f)}[{seat}]")
        f.line("return")

    def _unseal(self, name: str, block: ir.Block, ask: ir.Ask) -> None:
        assert ask.sealed
        f = open_frame(block, self._module)
        for option, shape in zip(ask.options, ask.sealed.shapes, strict=True):
            is_last = option is ask.options[-1]
            with f.scope(), f.only_if("" if is_last else f"move._family == {option.family.number}"):
                picks = Offer(option, "seat", self._lowered.domains, f).write_taking()
                f.line(f"return {packed([str(shape), 'seat', *picks])}")
        f.finish(name, ["frame", "seat", "move"], spends=False)

    def _resume(self, block: ir.Block, ask: ir.Ask | ir.AskChance, f: Writer) -> None:
        if isinstance(ask, ir.AskChance):
            f.line(f"{f.name(ask.local)} = move._keys[0]")
            f.record(events.MOVE, CHANCE, "move", "()")
            self._go(block.targets[0], f, ())
            return
        if ask.sealed:
            f.line(f"{f.name(ask.sealed.local)} = move")
            self._go(block.targets[0], f, ())
            return
        seat = f.name(ask.seat)
        set_actor(seat, f)
        for option, target in zip(ask.options, block.targets, strict=True):
            self._budget = _MOST_NODES_COPIED
            is_last = option is ask.options[-1]
            with f.only_if("" if is_last else f"move._family == {option.family.number}"):
                with f.scope():
                    picks = Offer(option, seat, self._lowered.domains, f).write_taking()
                for local, pick in zip(option.results, picks, strict=True):
                    f.line(f"{f.name(local)} = {pick}")
                f.record(events.MOVE, seat, "move", packed(picks))
                self._go(target, f, ())


def compile_game(lowered: Lowered, slots: Slots, traced: bool, phase: str) -> Compiled:
    """Everything that `phase` can lead to. `BEGIN` gives the first frame from its arguments."""
    module = Module(slots, lowered.hooks, traced)
    steps = _Steps(lowered, module)
    routine = lowered.phases[phase]
    f = Writer(module, routine.span)
    parameters = f.declare(routine.parameters)
    end = f"({ir.GAME_END}, None)"
    if routine.stepped:
        entry = lowered.entries[routine]
        steps.require(entry)
        f.line(f"return {packed([str(entry.number), end, *parameters])}")
    else:
        f.line(f.call_own(plain_function(routine, module), *parameters))
        f.line(f"return {end}")
    f.finish("BEGIN", parameters, spends=False)
    module.drain()
    module.export("STEPS", steps.steps)
    module.export("LISTINGS", steps.listings)
    module.export("PICKERS", steps.pickers)
    module.export("DECODERS", steps.decoders)
    return module.finish()
