"""Makes code of a host's edit.

Most edits are a small module of their own. One that needs more than the rules were compiled for
becomes a phase of a *wider* model, and the game goes on with that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.model.walking import rewritten, walk
from rulec_interpreter.backends.python.module import compile_module
from rulec_interpreter.errors import InvalidEdit
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.layout.living import living_of
from rulec_interpreter.lower.context import ModuleContext
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.shorthand import At
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.program.setup import Components, Setup

# These call nothing, and leave no record that the game's own code would have to know.
_PLAIN = (
    *(m.Let, m.Assign, m.Move, m.Draw, m.Shuffle, m.Show, m.Tell, m.Score),
    *(m.Turn, m.Create, m.Transform, m.Flip, m.Reset, m.Remove, m.If, m.For, m.While, m.Repeat),
)


class Edit(NamedTuple):
    """`wider` is what the game must go on with, if its own components will not do."""

    phase: m.Phase
    wider: Components | None


def refused(message: str, span: Span, help: str = "", code: str = "bad-edit") -> InvalidEdit:
    return InvalidEdit([Diagnostic("error", code, message, span, help)])


def phase_key(text: str) -> str:
    """Where a wider model has the edit. No ruleset can name it."""
    return f"{m.BY_HAND}: {text}"


def checked(parts: Components, text: str) -> Edit:
    return parts.lately((Edit, text), lambda: _checked(parts, text))


def with_room_for(parts: Components, texts: Iterable[str]) -> Components:
    """For a game that cannot change its build on the way. A faulty edit fails when it is made."""
    for text in texts:
        with suppress(InvalidEdit):
            parts = checked(parts, text).wider or parts
    return parts


def _checked(parts: Components, text: str) -> Edit:
    model = parts.layout.model
    if phase_key(text) in model.phases:
        return Edit(model.phases[phase_key(text)], None)
    assert model.reader
    phase = model.reader.edit(text, parts.settings.players, model)
    if isinstance(phase, list):
        raise InvalidEdit(phase)
    wider = _with_edit(model, phase_key(text), phase)
    if _is_plain(phase, parts) and not _needs_room(wider, model):
        return Edit(phase, None)
    if len(model.phases) - len(parts.unedited.layout.model.phases) >= limits.LARGE_EDITS:
        message = f"A game may have at most {limits.LARGE_EDITS} edits that add to its rules."
        raise refused(message, phase.span, "Write this one in the rules.")
    others = Components(parts.compiler.for_model(wider), parts.settings, parts.tables)
    others.unedited = parts.unedited
    return Edit(phase, others)


def _with_edit(model: m.Model, key: str, phase: m.Phase) -> m.Model:
    nodes = list(walk(phase))
    places = (node.place for node in nodes if isinstance(node, m.Assign))
    changed = {one.name for one in places if isinstance(one, m.FieldRead) and one.scope == "card"}
    kinds = {
        name: evolve(kind, fields={**kind.fields, **_changing(kind, changed)})
        for name, kind in model.kinds.items()
    }
    made = {str(node.value) for node in nodes if isinstance(node, m.CardName)}
    for node in nodes:
        if isinstance(node, m.Builtin) and node.name == "names":
            made.update(model.faces)
    made |= {model.faces[name].other_side or name for name in made}
    phases = {**model.phases, key: phase}
    return evolve(model, kinds=kinds, phases=phases, makeable=model.makeable | made)


def _changing(kind: m.Kind, names: set[str]) -> dict[str, m.Field]:
    fixed = (one for one in kind.fields.values() if one.name in names and not one.changes)
    return {field.name: evolve(field, changes=True) for field in fixed}


def _is_plain(phase: m.Phase, parts: Components) -> bool:
    """The host of a game may have to be asked for a shuffle, or for the cards of a draw."""
    chance = parts.settings.chance
    return not any(
        type(node) not in _PLAIN
        or (type(node) is m.Shuffle and chance != ChanceMode.SEEDED)
        or (type(node) is m.Draw and chance == ChanceMode.LAZY)
        for node in walk(phase.body)
        if isinstance(node, m.Stmt)
    )


def _needs_room(wider: m.Model, model: m.Model) -> bool:
    """Whether the state has no place for something that the edit changes."""
    return (
        wider.makeable != model.makeable
        or any(kind.fields != model.kinds[name].fields for name, kind in wider.kinds.items())
        or living_of.__wrapped__(wider) != living_of(model)
    )


def plain_code(setup: Setup, phase: m.Phase) -> Callable[..., Any]:
    """It takes the game, and the cards that the edit names."""
    parts, tracing = setup.components, Tracing.ON if setup.traced else Tracing.OFF

    def build() -> Callable[..., Any]:
        context = ModuleContext(parts.layout.slots, parts.plan.hooks, parts.scale)
        function = context.module.exports[phase] = ir.Function(
            "edit", (), None, ir.Place(phase.span)
        )
        f = Writer(context, function)
        f.parameters(phase.parameters)
        f.run(rewritten(phase.body, _planned))
        module = parts.compiler.finished(Questions(context).finish(), tracing)
        return compile_module(module).bind(parts.binding).exports[phase]

    return parts.lately((phase, tracing), build)


def _planned(node: object) -> m.Stmt | None:
    if isinstance(node, m.Score):
        return plan.Award(node.span, node.points, node.player, m.BY_HAND)
    if isinstance(node, m.Shuffle):
        return At(node.span).perform(plan.Internal.SHUFFLE, node.pile)
    return None
