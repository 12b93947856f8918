"""What can be told about a choice before a game starts: its piles, and how to name its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import children, kinds_in, walk
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.scrutiny import Looks, Scrutiny

_MOST_VALUES_FOLLOWED = 6


@frozen
class PileSource:
    """A pile field that a choice may draw from. With `own`, only the chooser's."""

    scope: m.Scope
    name: str
    own: bool
    visible: bool


@frozen
class Naming:
    """How moves tell cards apart: as single cards, by name within one pile, or by place too."""

    by: Literal["card", "name", "place"]
    kinds: frozenset[str]
    sources: tuple[PileSource, ...]


def is_one_pile(cards: m.Expr) -> bool:
    while isinstance(cards, m.Comprehension) and len(cards.binders) == 1 and selects(cards):
        cards = cards.binders[0].source
    return isinstance(cards, m.Contents)


def selects(cards: m.Comprehension) -> bool:
    return isinstance(cards.element, m.LocalRead) and cards.element.local is cards.binders[-1].local


class Domains:
    def __init__(self, model: m.Model, hooks: Hooks) -> None:
        self._model = model
        self._hooks = hooks
        self.scrutiny = Scrutiny(model, hooks)
        self._piles: list[tuple[m.Scope, m.Field]] = [
            *(("table", field) for field in model.table.values() if is_pile(field)),
            *(("player", field) for field in model.player.values() if is_pile(field)),
            *(
                ("card", f)
                for kind in model.kinds.values()
                for f in kind.fields.values()
                if is_pile(f)
            ),
        ]
        copies: Counter[str] = Counter()
        for source in model.card_sources:
            many = source.per_player or source.copies is not None
            for name in source.faces:
                copies[name] += 2 if many else model.faces[name].copies
        self._repeated = {model.faces[name].kind for name, count in copies.items() if count > 1}
        if model.deck_sections:
            self._repeated = set(model.kinds)
        self.changing = frozenset(
            kind.name
            for kind in model.kinds.values()
            if any(field.changes or is_pile(field) for field in kind.fields.values())
        )

    def naming(self, parameter: plan.Parameter) -> Naming | None:
        """None if the parameter is neither a card nor an effect."""
        item = parameter.binder.local.type
        if item == m.EFFECT:
            faces = self._model.faces.values()
            kinds = frozenset(face.kind for face in faces if self._hooks.effects_of(face))
        elif isinstance(item, m.CardType):
            kinds = item.kinds
        else:
            return None
        chooser = {parameter.chooser} if parameter.chooser else set()
        found = None if parameter.may_scatter else self._sources(parameter.source, chooser, {}, 0)
        if found is None:
            found = [self._source(scope, field, False) for scope, field in self._piles]
        takes = {(s, field.name) for s, field in self._piles if kinds_in(field.type) & kinds}
        sources = tuple(s for s in dict.fromkeys(found) if (s.scope, s.name) in takes)
        if item != m.EFFECT and (parameter.looking or all(source.visible for source in sources)):
            if not kinds & self._repeated:
                return Naming("card", kinds, sources)
            if is_one_pile(parameter.source) and not (
                parameter.may_scatter or kinds & self.changing
            ):
                return Naming("name", kinds, sources)
        return Naming("place", kinds, sources)

    def may_be_unseen(self, parameter: plan.Parameter) -> bool:
        """Whether it picks from a list that does not say its piles, and some may be hidden."""
        naming = self.naming(parameter)
        if naming is None or parameter.looking or all(one.visible for one in naming.sources):
            return False
        return parameter.may_scatter or self._sources(parameter.source, set(), {}, 0) is None

    @cached_property
    def _restocked(self) -> frozenset[str] | None:
        """The pile fields that may gain cards or change their order, or None for all of them."""
        model, found = self._model, set[str]()
        declared = [*model.phases.values(), *model.actions.values(), *model.rules.values()]
        for node in walk(*declared, *model.values.values()):
            if isinstance(node, m.Move) and node.position in ("before", "after"):
                return None
            parts = [node.target] if isinstance(node, m.Draw | m.Move) else children(node)
            if not isinstance(node, m.Contents):
                found |= {part.name for part in parts if isinstance(part, m.FieldRead)}
        return frozenset(found)

    def is_stock(self, pile: m.Expr) -> bool:
        """Whether the pile is in plain view, and cards only ever leave it."""
        if not isinstance(pile, m.FieldRead) or pile.scope != "table" or self._restocked is None:
            return False
        return self._model.table[pile.name].seen_by == "all" and pile.name not in self._restocked

    def looks(self, family: plan.Family, index: int) -> Looks:
        """How closely the later parameters and the rules look at a picked card."""
        picked, *later = (parameter.binder for parameter in family.parameters[index:])
        looks = self.scrutiny.of(picked.local, later)
        if family.action:
            position = 1 + len(family.action.given) + index
            looks = max(looks, self.scrutiny.of_hooks("requires", family.name, position))
        return looks

    @staticmethod
    def is_short(family: plan.Family) -> bool:
        """Whether the family can offer no more moves than there are cards."""
        picks = [parameter.binder.local.type for parameter in family.parameters]
        return len(picks) < 2 and not any(
            isinstance(one, m.IntType | m.EffectType) for one in picks
        )

    @staticmethod
    def _source(scope: m.Scope, field: m.Field, own: bool) -> PileSource:
        visible = field.seen_by == "all" or (own and field.seen_by == "owner")
        return PileSource(scope, field.name, own, visible)

    def _sources(
        self,
        cards: m.Expr,
        chooser: set[m.Local],
        lists: Mapping[m.Local, list[PileSource] | None],
        depth: int,
    ) -> list[PileSource] | None:
        """The piles that a list's cards lie in, or None if it could be any."""

        def within(*parts: m.Expr) -> list[PileSource] | None:
            found = [self._sources(part, chooser, lists, depth) for part in parts]
            return None if None in found else [source for one in found for source in one or ()]

        def is_chooser(player: m.Expr | None) -> bool:
            return isinstance(player, m.LocalRead) and player.local in chooser

        match cards:
            case m.FieldRead(scope=scope, name=name, holder=holder, type=m.PileType()):
                own = is_chooser(holder)
                fields = (f for s, f in self._piles if (s, f.name) == (scope, name))
                return [self._source(scope, field, own) for field in fields]
            case m.Contents(pile=pile):
                return within(pile)
            case m.LocalRead(local=local):
                return lists.get(local)
            case m.ListOf(items=items):
                return within(*items)
            case m.Binary(left=left, right=right) | m.Conditional(then=left, otherwise=right):
                return within(left, right)
            case m.Ranked(binder=binder):
                return within(binder.source)
            case m.Builtin(name=name, arguments=arguments):
                selected = BUILT_INS[name].selects
                return None if selected is None else within(arguments[selected])
            case m.Comprehension(element=element, binders=binders):
                inner = dict(lists)
                for binder in binders:
                    inner[binder.local] = self._sources(binder.source, chooser, inner, depth)
                return self._sources(element, chooser, inner, depth)
            case m.ValueCall(name=name, arguments=arguments) if depth < _MOST_VALUES_FOLLOWED:
                if not self._hooks.stages("change", name):
                    value = self._model.values[name]
                    given = list(zip(value.parameters, arguments, strict=True))
                    same = {local for local, argument in given if is_chooser(argument)}
                    passed = {local: within(argument) for local, argument in given}
                    return self._sources(value.base, same, passed, depth + 1)
        return None
