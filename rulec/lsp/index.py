"""Where each name stands: in rules, tables, deck lists and the move texts of examples."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TypeAlias

from attrs import Factory, define

from rulec_dsl.check import Symbol
from rulec_dsl.diagnostics import Span

# Each check reads the tables afresh, so spans of one place need not be equal.
Place: TypeAlias = tuple[str, int, int]


def place_of(span: Span) -> Place:
    return span.source.name, span.line, span.column


def key_of(kind: str, name: str, owner: str = "") -> Hashable:
    """Card fields of one name are one thing, whatever their kinds."""
    on_card = kind == "field" and owner not in ("table", "player")
    return kind, "card" if on_card else owner, name


@define(eq=False)
class Entity:
    """What one name means. It has several definitions if a variant replaces it, say.

    A card's mentions leave out the quotes.
    """

    definitions: dict[Place, Symbol] = Factory(dict)
    mentions: dict[Place, Span] = Factory(dict)

    @property
    def symbol(self) -> Symbol:
        return next(iter(self.definitions.values()))


class NameIndex:
    """`doubts` are places that have a name in them, but may mean either of two things by it."""

    def __init__(self) -> None:
        self.entities: dict[Hashable, Entity] = {}
        self.doubts: list[tuple[str, Span]] = []
        self._meanings: dict[Place, list[Entity]] = defaultdict(list)

    def define(self, key: Hashable, symbol: Symbol) -> Entity:
        entity = self.entities.setdefault(key, Entity())
        entity.definitions.setdefault(place_of(symbol.span), symbol)
        return entity

    def mention(self, entity: Entity | None, span: Span) -> None:
        place = place_of(span)
        if entity and place not in entity.mentions:
            entity.mentions[place] = span
            self._meanings[place].append(entity)

    def find(self, kind: str, name: str, owner: str = "") -> Entity | None:
        return self.entities.get(key_of(kind, name, owner))

    def named(self, name: str, *kinds: str) -> list[Entity]:
        return [one for one in self._by_name.get(name, ()) if one.symbol.kind in kinds]

    def meanings(self, span: Span) -> list[Entity]:
        return self._meanings.get(place_of(span), [])

    def at(self, file: str, line: int, column: int) -> tuple[Entity, Span] | None:
        """The name that the cursor is in, or just after."""
        for start in range(column, 0, -1):
            for entity in self._meanings.get((file, line, start), ()):
                span = entity.mentions[file, line, start]
                return (entity, span) if column <= span.end_column else None
        return None

    def tied_to(self, entity: Entity) -> list[Entity]:
        """The entity and all that share a mention with it. They can only be renamed together."""
        tied = [entity]
        for one in tied:
            for place in one.mentions:
                tied += [other for other in self._meanings[place] if other not in tied]
        return tied

    def mentions(self, entity: Entity) -> Iterator[Span]:
        found = {at: span for one in self.tied_to(entity) for at, span in one.mentions.items()}
        return (found[place] for place in sorted(found))

    def pattern(self) -> list[tuple[str, int, int]]:
        """Which mentions mean the same, whatever they say. A sound rename leaves this as it is."""
        numbers: dict[Entity, int] = {}
        return [
            (place[0], place[1], numbers.setdefault(entity, len(numbers)))
            for place in sorted(self._meanings)
            for entity in self._meanings[place]
        ]

    @cached_property
    def _by_name(self) -> dict[str, list[Entity]]:
        """Read only once all is defined."""
        found = defaultdict(list)
        for entity in self.entities.values():
            found[entity.symbol.name].append(entity)
        return found
