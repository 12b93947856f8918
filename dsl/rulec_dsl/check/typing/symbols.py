"""What an editor needs: each definition with its references, and each expression's type."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property

from attrs import field, frozen

from rulec_dsl import model as m
from rulec_dsl.check.typing.types import present, write
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.built_ins import properties_of
from rulec_dsl.syntax.pieces import Placement


@frozen
class Symbol:
    """A definition. `span` covers its name, with the quotes if it is a card's.

    `kind` is one of: enum, member, option, kind, field, value, phase, action, event, rule, ability,
    card, section, strategy, variant, local. `owner` is a member's enum, or a field's kind, "table"
    or "player". A reference to a field that several kinds share is listed under each of them.
    """

    kind: str
    name: str
    span: Span
    type: str
    sentence: str
    references: tuple[Span, ...]
    owner: str = ""
    parameters: tuple[tuple[str, str], ...] = ()


@frozen
class _Definition:
    kind: str
    name: str
    span: Span
    type: m.Type | None
    sentence: str
    owner: str
    parameters: tuple[m.Local, ...]


@frozen(eq=False, slots=False)
class Symbols:
    """The checker records cheaply; the public properties are worked out when first read."""

    placement: Placement = field(factory=Placement, repr=False)
    _defined: dict[Hashable, _Definition] = field(factory=dict, repr=False)
    _referred: list[tuple[Hashable, Span]] = field(factory=list, repr=False)
    _typed: list[m.Expr] = field(factory=list, repr=False)

    def define(
        self,
        kind: str,
        name: str,
        span: Span,
        type: m.Type | None = None,
        sentence: str = "",
        owner: str = "",
        parameters: tuple[m.Local, ...] = (),
    ) -> None:
        key = span if kind == "local" else (kind, owner, name)
        self._defined[key] = _Definition(kind, name, span, type, sentence, owner, parameters)

    def refer(self, kind: str, name: str, span: Span, owner: str = "") -> None:
        self._referred.append(((kind, owner, name), span))

    def refer_local(self, local: m.Local, span: Span) -> None:
        self._referred.append((local.span, span))

    def note_type(self, expression: m.Expr) -> None:
        self._typed.append(expression)

    def extend(self, later: Symbols) -> None:
        self._defined.update(later._defined)
        self._referred.extend(later._referred)
        self._typed.extend(later._typed)

    def unused(self, name: str) -> Span | None:
        """The last definition of this name that nothing refers to."""
        named = {key: found for key, found in self._defined.items() if found.name == name}
        for key, _ in self._referred:
            named.pop(key, None)
        return self.placement.span(named.popitem()[1].span) if named else None

    @cached_property
    def definitions(self) -> tuple[Symbol, ...]:
        references: dict[Hashable, dict[Span, None]] = defaultdict(dict)
        for key, span in self._referred:
            references[key][self.placement.span(span)] = None
        return tuple(
            Symbol(
                found.kind,
                found.name,
                self.placement.span(found.span),
                self.write(found.type) if found.type else "",
                found.sentence,
                tuple(references[key]),
                found.owner,
                tuple((local.name, self.write(local.type)) for local in found.parameters),
            )
            for key, found in self._defined.items()
        )

    @cached_property
    def types(self) -> Mapping[Span, m.Type]:
        """The type of each checked expression, after narrowing."""
        return {self.placement.span(one.span): one.type for one in self._typed}

    def names(self, kind: str) -> list[str]:
        return [found.name for found in self._defined.values() if found.kind == kind]

    @cached_property
    def _kinds(self) -> frozenset[str]:
        return frozenset(self.names("kind"))

    def write(self, type: m.Type) -> str:
        """A type as the language writes it."""
        return write(type, self._kinds)

    def after_dot(self, type: m.Type) -> list[str]:
        """The names that can follow a dot after something of this type."""
        match present(type):
            case m.PlayerType():
                owners, built_in = ["player"], properties_of("player")
            case m.CardType(kinds) if kinds:
                owners, built_in = sorted(kinds), properties_of("card")
            case m.EffectType():
                return ["card"]
            case m.SpaceType():
                return list(properties_of("space"))
            case _:
                return []
        first, *rest = (self._fields(owner) for owner in owners)
        shared = [name for name in first if all(name in names for names in rest)]
        return list(dict.fromkeys([*shared, *built_in]))

    def _fields(self, owner: str) -> list[str]:
        found = self._defined.values()
        return [one.name for one in found if one.kind == "field" and one.owner == owner]
