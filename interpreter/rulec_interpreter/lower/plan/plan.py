"""A whole model's plan. It depends on neither the number of players nor tracing."""

from __future__ import annotations

from functools import cached_property

from rulec_dsl import model as m
from rulec_dsl.model.kept_picks import left_in_place
from rulec_dsl.model.secrecy import Secrecy, has_secrets
from rulec_dsl.model.walking import walk
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.deferral import Deferral
from rulec_interpreter.lower.plan.domains import Domains
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.mentions import Mentions
from rulec_interpreter.lower.plan.order import Order
from rulec_interpreter.lower.plan.procedures import Procedures
from rulec_interpreter.lower.plan.steps import Steps, mark_stepped
from rulec_interpreter.runtime.state import OWN_STEPS


class Plan:
    """The phase `cut` is made of steps even if it never pauses, so that a game can start in it."""

    def __init__(self, model: m.Model, chance: ChanceMode, cut: str | None = None) -> None:
        self.model = model
        self.chance = chance
        deferral = None
        if chance == ChanceMode.LAZY:
            eager = Plan(model, ChanceMode.MANUAL)
            deferral = Deferral(model, eager.domains.held, eager.mentions.chances_with_cards())
        self.shapes = plan.Shapes(plan.Shape(model.span, is_frame=True) for _ in OWN_STEPS)
        self.hooks = Hooks(model, self.shapes)
        procedures = Procedures(
            model, self.shapes, self.hooks, chance != ChanceMode.SEEDED, deferral
        )
        self.families = procedures.families
        self.secrecy = procedures.secrecy
        self.phases = procedures.phases
        self.procedures = procedures.all
        if cut:
            self.phases[cut].stepped = True
        mark_stepped(self.procedures)
        self.entries: dict[plan.Procedure, plan.Step] = {}
        self.pauses: dict[int, plan.Step] = {}
        self.steps: dict[plan.Procedure, list[plan.Step]] = {}
        for procedure in self.procedures:
            if procedure.stepped:
                steps = self.steps[procedure] = Steps(procedure, self.shapes).steps
                self.entries[procedure] = steps[0]
                for step in steps:
                    if isinstance(step.exit, plan.Ask | plan.AskChance):
                        self.pauses[step.number] = step
        # In a model with edits: the shape of the frame that each returns to.
        self.after_edit: int | None = None
        if any(phase.name == m.BY_HAND for phase in model.phases.values()):
            seat = m.Local("seat", m.PLAYER, model.span)
            self.after_edit = self.shapes.add(plan.Shape(model.span, None, (seat,), is_frame=True))
        self.order = Order(model, self.hooks)
        self.mentions: Mentions = Mentions(model, self.shapes, self.hooks, self.order, self.steps)
        self.domains: Domains = Domains(model, self.hooks, self.order, self.mentions)

    @cached_property
    def has_secrets(self) -> bool:
        """Other than cards."""
        return has_secrets(self.model)

    @cached_property
    def secret_locals(self) -> set[m.Local]:
        """Those that may come from a hidden field or a secret pick."""
        return Secrecy(self.model, with_cards=False).locals if self.has_secrets else set()

    @cached_property
    def picks_left_in_place(self) -> set[m.Local]:
        return left_in_place(self.model) if self.has_secrets else set()

    @cached_property
    def narrowed(self) -> frozenset[m.Local]:
        """The locals that some code reads as a narrower type than their own."""
        return frozenset(
            node.local
            for procedure in self.procedures
            for node in walk(*procedure.body)
            if isinstance(node, m.LocalRead) and node.type != node.local.type
        )
