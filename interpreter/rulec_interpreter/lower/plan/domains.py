"""What can be told about a choice before a game starts: its piles, and how to name its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.kept_picks import kinds_held_in_secret
from rulec_dsl.model.walking import all_fields, children, innermost, kinds_in, walk
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.layout.living import living_of
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.mentions import Mentions
from rulec_interpreter.lower.plan.order import Order
from rulec_interpreter.lower.plan.scrutiny import Looks, Scrutiny
from rulec_interpreter.runtime.copies import EVERY_PLACE, NO_PLACE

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
    """How moves tell cards apart: as single cards, by name within one pile, or by place too.

    With `may_differ`, more than their piles and fields may tell two copies apart.
    """

    by: Literal["card", "name", "place"]
    kinds: frozenset[str]
    sources: tuple[PileSource, ...]
    may_differ: bool = False
    place_matters: int = NO_PLACE
    # The names of the piles whose order tells copies apart.
    ordered: frozenset[str] = frozenset()


def is_one_pile(cards: m.Expr) -> bool:
    while isinstance(cards, m.Comprehension) and len(cards.binders) == 1 and selects(cards):
        cards = cards.binders[0].source
    return isinstance(cards, m.Contents)


def selects(cards: m.Comprehension) -> bool:
    return isinstance(cards.element, m.LocalRead) and cards.element.local is cards.binders[-1].local


def _takes_turns(rule: m.Rule) -> bool:
    """Whether it matters if another card's rules run before this one or after."""
    return any(
        isinstance(clause, m.Reaction)
        or (isinstance(clause, m.Requirement) and clause.if_able)
        or (
            isinstance(clause, m.Change)
            and clause.operation == "set"
            and clause.amount.type != m.BOOL
        )
        for clause in rule.clauses
    )


class Domains:
    def __init__(self, model: m.Model, hooks: Hooks, order: Order, mentions: Mentions) -> None:
        self._model = model
        self._hooks = hooks
        self._living = living = living_of(model)
        self.order = order
        self._held_at_choices = mentions.at_choices()
        self.held = mentions.of_lasting_rules() | self._marked_or_pointed_at()
        self.taking_turns = {
            face.name
            for face in model.faces.values()
            if any(_takes_turns(model.rules[use.rule]) for use in face.rules)
        }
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
        if model.deck_sections or living.faces:
            self._repeated = set(model.kinds)
        self._changing = kinds_held_in_secret(model).union(
            kind.name
            for kind in model.kinds.values()
            if any(field.changes or is_pile(field) for field in kind.fields.values())
            or living.first_owners
            or living.tokens
            or living.grids
        )

    def changing_in(self, sources: Iterable[PileSource]) -> frozenset[str]:
        """The kinds whose copies may be in different states there."""
        may_be_turned = any(source.name in self._living.turned_piles for source in sources)
        return frozenset(self._model.kinds) if may_be_turned else self._changing

    def _marked_or_pointed_at(self) -> frozenset[str]:
        model, kinds = self._model, frozenset[str]()
        for field in all_fields(model):
            if innermost(field.type) == m.EFFECT:
                return frozenset(model.kinds)
            kinds |= frozenset() if is_pile(field) else kinds_in(field.type)
        for rule in model.rules.values():
            if rule.this and any(node in self._hooks.once_sites for node in walk(rule.clauses)):
                kinds |= kinds_in(rule.this.type)
        return kinds

    def _kinds_of(self, item: m.Type) -> frozenset[str] | None:
        if item == m.EFFECT:
            rules = (self._model.rules[name] for name, own in self._hooks.effects.items() if own)
            return frozenset[str]().union(
                *(kinds_in(rule.this.type) for rule in rules if rule.this)
            )
        return kinds_in(item) if isinstance(item, m.CardType | m.TargetType | m.ListType) else None

    def _may_differ(
        self, family: plan.Family, index: int, kinds: frozenset[str], sources: Iterable[PileSource]
    ) -> bool:
        held = self.held | self._held_at_choices.get(family, frozenset())
        for earlier in family.parameters[:index]:
            held |= self._kinds_of(earlier.binder.local.type) or frozenset()
        places = {(source.scope, source.name) for source in sources}
        piles = [field for scope, field in self._piles if (scope, field.name) in places]
        if any(pile.in_play for pile in piles):
            held |= {self._model.faces[name].kind for name in self.taking_turns}
        is_ordered = any(self._is_ordered(family, index, pile) for pile in piles)
        is_read = self._place_matters(family, index) and is_ordered
        return bool(kinds & held or (kinds and is_read))

    def _is_ordered(self, family: plan.Family, index: int, pile: m.Field) -> bool:
        """Rules that make sets out of a hand go through it, and mean nothing by its order."""
        is_set = isinstance(family.parameters[index].binder.local.type, m.ListType)
        if is_set and pile.seen_by == "owner" and not self.scrutiny.compares_cards(family):
            return self.order.is_measured(pile)
        return self.order.is_read(pile)

    def _place_matters(self, family: plan.Family, index: int) -> int:
        if isinstance(family.parameters[index].binder.local.type, m.ListType):
            return EVERY_PLACE
        if family.action and self.looks(family, index) == Looks.AT_COPY:
            return EVERY_PLACE
        return self.order.of_pick(family.parameters[index].source)

    def naming(self, family: plan.Family, index: int) -> Naming | None:
        """None if the parameter is neither a card nor an effect."""
        parameter = family.parameters[index]
        item = parameter.binder.local.type
        if (kinds := self._kinds_of(item)) is None:
            return None
        found = None if parameter.may_scatter else self.piles_on_offer(parameter)
        if found is None:
            found = [self._source(scope, field, False) for scope, field in self._piles]
        takes = {(s, field.name) for s, field in self._piles if kinds_in(field.type) & kinds}
        sources = tuple(s for s in dict.fromkeys(found) if (s.scope, s.name) in takes)
        may_differ = self._may_differ(family, index, kinds & self._repeated, sources)
        is_seen = parameter.looking or all(source.visible for source in sources)
        if isinstance(item, m.CardType) and is_seen and not self._living.faces:
            if not kinds & self._repeated:
                return Naming("card", kinds, sources)
            is_plain = not (
                parameter.may_scatter or kinds & self.changing_in(sources) or may_differ
            )
            if is_one_pile(parameter.source) and is_plain:
                return Naming("name", kinds, sources)
        ordered = frozenset(f.name for _, f in self._piles if self._is_ordered(family, index, f))
        matters = self._place_matters(family, index)
        return Naming("place", kinds, sources, may_differ, matters, ordered)

    def piles_on_offer(self, parameter: plan.Parameter) -> list[PileSource] | None:
        """The piles that it picks, or picks from. None if they could be any."""
        chooser = {parameter.chooser} if parameter.chooser else set()
        return self._sources(parameter.source, chooser, {}, 0)

    def may_be_unseen(self, family: plan.Family, index: int) -> bool:
        """Whether it picks from a list that does not say its piles, and some may be hidden."""
        naming, parameter = self.naming(family, index), family.parameters[index]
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
        if (
            not isinstance(pile, m.FieldRead)
            or pile.scope != "table"
            or pile.index
            or self._restocked is None
        ):
            return False
        return (
            self._model.table[pile.name].all_seen_by == "all" and pile.name not in self._restocked
        )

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
            isinstance(
                one, m.IntType | m.EffectType | m.TargetType | m.ListType | m.SpaceType | m.PileType
            )
            for one in picks
        )

    @staticmethod
    def _source(scope: m.Scope, field: m.Field, own: bool) -> PileSource:
        visible = field.all_seen_by == "all" or (own and field.all_seen_by == "owner")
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
            case _ if innermost(cards.type) in (m.PLAYER, m.TargetType(frozenset())):
                return []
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
            case m.Named(local=local, value=value, result=result):
                return self._sources(result, chooser, {**lists, local: within(value)}, depth)
            case m.Builtin(name="subsets" | "sized_subsets", arguments=(items, *_)):
                return within(items)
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
                if not self._hooks.stages("change", name) and name not in self._model.recursive:
                    called = self._model.values[name]
                    given = list(zip(called.parameters, arguments, strict=True))
                    same = {local for local, argument in given if is_chooser(argument)}
                    passed = {local: within(argument) for local, argument in given}
                    return self._sources(called.base, same, passed, depth + 1)
        return None
