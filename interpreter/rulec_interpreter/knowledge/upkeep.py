"""The parts of a view that change with no entry of their own, and what each depends on.

They are the shown values, and the fields that name a card, which the seat may come to know or lose.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import all_fields, innermost, kinds_in, walk
from rulec_interpreter.knowledge.forms import Form, Forms, Shown, call_of, holder_path
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.lower.plan.hooks import Batch, Hooks, holders_of
from rulec_interpreter.program.setup import Setup

# What a move may stir, besides the fields that it sets and the piles that it changes, by name.
ANY_PILE, NAMES, SCORES, ALWAYS = "(any pile)", "(names)", "(scores)", "(always)"


class Slot(NamedTuple):
    """Where a field's value is, and which entry of a counter that is."""

    number: int
    field: m.Field
    entry: int


class Group(NamedTuple):
    """A value or a field: its places among the table's and players' fields, or its card kinds.

    The group with no name is all the fields of cards that name a card.
    """

    name: str
    reads: frozenset[str]
    places: list[tuple[str, Form, Shown | Slot]]
    kinds: frozenset[str]


class Upkeep:
    def __init__(self, setup: Setup) -> None:
        forms, model, slots = prepared(Forms, setup), setup.model, setup.layout.slots
        places: dict[str, list[tuple[str, Form, Shown | Slot]]] = {}
        for seat, form in ((None, forms.table), *enumerate(forms.players)):
            for field in (one for one in form.variables if _names_cards(one.type)):
                paths = forms.paths[field][form.holder]
                start = slots.offsets[form.scope, field.name] + form.holder * len(paths)
                for entry, path in enumerate(paths):
                    found = path, form, Slot(start + entry, field, entry)
                    places.setdefault(field.name, []).append(found)
            for shown in form.shown:
                path = "/".join(filter(None, (holder_path(seat), shown.value.name, shown.member)))
                places.setdefault(shown.value.name, []).append((path, form, shown))
        self.groups: list[Group] = []
        for value in model.values.values():
            if value.shown:
                reads = frozenset(_reads(value, model, setup.plan.hooks))
                kinds = kinds_in(value.parameters[0].type) if value.parameters else frozenset()
                self.groups.append(Group(value.name, reads, places.pop(value.name, []), kinds))
        for name, of_field in places.items():
            self.groups.append(Group(name, frozenset([NAMES, name]), of_field, frozenset()))
        kinds = frozenset(
            name
            for name, kind in model.kinds.items()
            if any(one.changes and _names_cards(one.type) for one in kind.fields.values())
        )
        if kinds:
            self.groups.append(Group("", frozenset([NAMES]), [], kinds))


def _names_cards(type_: m.Type | None) -> bool:
    named = m.CardType | m.TargetType | m.EffectType | m.PileType
    return not isinstance(type_, m.PileType) and isinstance(innermost(type_), named)


def _reads(value: m.Value, model: m.Model, hooks: Hooks) -> Iterator[str]:
    """All but cards' faces and abilities and the lasting rules: a change there stirs everything."""
    if _names_cards(value.type) or isinstance(value.type, m.PileType):
        yield NAMES
    in_play = [field for field in all_fields(model) if field.in_play]
    on_cards = [
        one for kind in model.kinds.values() for one in kind.fields.values() if is_pile(one)
    ]
    waiting: list[object] = [call_of(value)]
    followed: set[str | None] = set()
    while waiting:
        for node in walk(waiting.pop()):
            if isinstance(node, m.FieldRead):
                yield node.name
            elif isinstance(node, m.Expr) and isinstance(node.type, m.PileType):
                yield ANY_PILE
            if isinstance(node, m.Builtin | m.Ranked):
                name = node.name if isinstance(node, m.Builtin) else node.function
                if name == "holder":
                    yield from (field.name for field in on_cards)
                elif BUILT_INS[name].reads not in ("arguments", "seats"):
                    yield {"score": SCORES, "effects": ALWAYS}.get(name, ANY_PILE)
            elif isinstance(node, m.ValueCall) and node.name not in followed:
                followed.add(node.name)
                waiting.append(model.values[node.name].base)
                for stage in hooks.stages("change", node.name):
                    waiting += [holder.clause for holder in holders_of(stage)]
                    if isinstance(stage, Batch) and stage.tier is not None and None not in followed:
                        followed.add(None)
                        yield from (field.name for field in in_play)
                        waiting += [field.in_play for field in in_play]
