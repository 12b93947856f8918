"""A whole model, lowered. It depends on neither the number of players nor tracing."""

from __future__ import annotations

from functools import cached_property

from rulec_dsl import model as m
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.domains import Domains
from rulec_interpreter.lowering.flow import Steps, mark_stepped
from rulec_interpreter.lowering.hooks import Hooks
from rulec_interpreter.lowering.routines import Routines
from rulec_interpreter.walking import walk


class Lowered:
    def __init__(self, model: m.Model, manual: bool) -> None:
        self.model = model
        self.manual = manual
        self.shapes = ir.Shapes(ir.Shape(model.span, is_frame=True) for _ in ir.OWN_STEPS)
        self.hooks = Hooks(model, self.shapes)
        routines = Routines(model, self.shapes, self.hooks, manual)
        self.families = routines.families
        self.phases = routines.phases
        self.routines = routines.all
        mark_stepped(self.routines)
        self.entries: dict[ir.Routine, ir.Block] = {}
        self.pauses: dict[int, ir.Block] = {}
        for routine in self.routines:
            if routine.stepped:
                blocks = Steps(routine, self.shapes).blocks
                self.entries[routine] = blocks[0]
                for block in blocks:
                    if isinstance(block.exit, ir.Ask | ir.AskChance):
                        self.pauses[block.number] = block
        self.domains = Domains(model, self.hooks)

    @cached_property
    def narrowed(self) -> frozenset[m.Local]:
        """The locals that some code reads as a narrower type than their own."""
        return frozenset(
            node.local
            for routine in self.routines
            for node in walk(*routine.body)
            if isinstance(node, m.LocalRead) and node.type != node.local.type
        )
