"""Compiles what the senses ask of the rules: the ruleset's own values, and what a move picked."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, kinds_in, walk
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import types as t
from rulec_interpreter.knowledge.forms import call_of
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.layout.holdings import may_hide
from rulec_interpreter.lower.legality import Legality
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks, Listener, holders_of
from rulec_interpreter.lower.plan.secrets import reads_hidden
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.steps import open_frame, place_of_step
from rulec_interpreter.moves.tables import is_set
from rulec_interpreter.program.setup import Answers, Components

_MOST_VALUES = 40


class Value:
    """A value that gives a number or a truth: of a player, of a card or a member, or of both."""

    def __init__(self, value: m.Value, model: m.Model, hooks: Hooks) -> None:
        self.declared, self.name = value, value.name
        rest = list(value.parameters)
        self.player = rest.pop(0) if rest and rest[0].type == m.PLAYER else None
        self.other = rest.pop(0) if rest else None
        self.about = self.other.type if self.other else None
        self.is_usable = (
            not rest
            and isinstance(value.type, m.IntType | m.BoolType)
            and isinstance(self.about, m.CardType | m.EnumType | None)
        )
        self._model, self._hooks = model, hooks
        self.is_known = cache(self._is_known)

    def _is_known(self, is_own: bool) -> bool:
        """Whether a seat can tell it, of itself or of another player. A card is one in sight."""
        value, model = self.declared, self._model
        audience = ("all", "owner" if is_own else "others") if self.player else ("all",)
        if value.shown and value.shown_to in audience:
            return True
        me = {self.player} if self.player and is_own else set()
        return not reads_hidden(call_of(value), me, model, self._hooks) and not any(
            _may_tell(part, model) for part in _reached([call_of(value)], model, self._hooks)
        )


def _reached(roots: list[object], model: m.Model, hooks: Hooks) -> Iterator[object]:
    """The code, that of the values that it reads, and the holders of the rules that change them."""
    waiting, followed = roots[:], set()
    while waiting:
        for node in walk(waiting.pop()):
            yield node
            if isinstance(node, m.ValueCall) and node.name not in followed:
                followed.add(node.name)
                waiting.append(model.values[node.name].base)
                for stage in hooks.stages("change", node.name):
                    yield from holders_of(stage)
                    waiting += [holder.clause for holder in holders_of(stage)]


def _may_tell(part: object, model: m.Model) -> bool:
    """The ways to something hidden that pass through no pile and no secret field."""
    if isinstance(part, m.FieldRead):
        return may_hide(part.type) and not isinstance(part.type, m.PileType)
    if not isinstance(part, Listener):
        return False
    if part.until:
        own = (part.rule.this, part.rule.owner) if part.rule else ()
        return any(one not in own and one.type != m.PLAYER for one in part.captured)
    assert part.rule and part.rule.this
    kinds = kinds_in(part.rule.this.type)
    return any(kinds & _unseen_in_play(field) for field in all_fields(model) if is_pile(field))


def _unseen_in_play(pile: m.Field) -> frozenset[str]:
    if not pile.in_play or pile.all_seen_by == "all":
        return frozenset()
    test = pile.in_play.condition
    return test.kinds if isinstance(test, m.IsKind) else kinds_in(pile.type)


def values_in_use(components: Components) -> list[Value]:
    """Those that are shown or that the game reads. What only a strategy reads is left alone."""
    model, hooks = components.layout.model, components.plan.hooks
    code: list[object] = [*model.phases.values(), *model.actions.values(), *model.rules.values()]
    read = {one.name for one in _reached(code, model, hooks) if isinstance(one, m.ValueCall)}
    used = [one for one in model.values.values() if one.shown or one.name in read]
    values = [Value(one, model, hooks) for one in sorted(used, key=lambda one: not one.shown)]
    return [one for one in values if one.is_usable][:_MOST_VALUES]


def has_cards_to_find(option: plan.Alternative) -> bool:
    """Finding a set would list them all again, so its cards go by their keys."""
    family = option.family
    types = [one.type for one in (family.action.given if family.action else ())]
    types += [one.binder.local.type for one in family.parameters]
    is_card = (isinstance(one, m.CardType | m.EffectType | m.TargetType) for one in types)
    return any(is_card) and not any(map(is_set, family.parameters))


def options_of(components: Components) -> Iterator[tuple[plan.Step, plan.Alternative]]:
    for step in components.plan.pauses.values():
        if isinstance(step.exit, plan.Ask):
            yield from ((step, option) for option in step.exit.options)


def questions_for(components: Components, values: list[Value]) -> Answers:
    """By a value's name; and by a step's and a family's numbers, what is given and picked."""

    def write(questions: Questions) -> None:
        for value in values:
            span = value.declared.span
            both = [one or m.Local("unused", m.INT, span) for one in (value.player, value.other)]
            questions.values(value.name, span, both, [call_of(value.declared)])
        for step, option in options_of(components):
            if has_cards_to_find(option):
                _write_finder(step, option, components, questions)

    return components.answers((Value, *(value.name for value in values)), write)


def _write_finder(
    step: plan.Step, option: plan.Alternative, components: Components, questions: Questions
) -> None:
    f = questions.new((step.number, option.family.number), place_of_step(step))
    open_frame(step, f)
    seat, move = f.parameter(t.INT, "seat"), f.parameter(t.MOVE, "move")
    legality = Legality(option, seat, components.plan.domains, f)
    picks = legality.write_picks(move) if option.family.parameters else []
    f.leave(b.tuple_of(*picks, *legality.candidates.given[1:]))
