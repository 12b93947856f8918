"""The language's types, and the constants that inhabit them."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen


@frozen
class IntType:
    low: int | None = None
    high: int | None = None


@frozen
class BoolType:
    pass


@frozen
class TextType:
    pass


@frozen
class PlayerType:
    pass


@frozen
class EffectType:
    """One `effect` of one card."""


@frozen
class NothingType:
    """The type of `nothing`, and of the items of `[]`."""


@frozen
class EnumType:
    name: str


@frozen
class CardType:
    kinds: frozenset[str]


@frozen
class NameType:
    """The name of a card of these kinds. It is text, and can stand wherever text can."""

    kinds: frozenset[str]


@frozen
class TargetType:
    """A card of these kinds, or a player."""

    kinds: frozenset[str]


@frozen
class SpaceType:
    """A place on a grid."""


@frozen
class PastType:
    """A whole position, which an event that looks back keeps. No ruleset can write it."""


@frozen
class PileType:
    """A pile itself, as a place. `Contents` turns it into a list of its cards."""

    kinds: frozenset[str]


@frozen
class ListType:
    item: Type


@frozen
class MaybeType:
    item: Type


Type: TypeAlias = (
    IntType
    | BoolType
    | TextType
    | PlayerType
    | EffectType
    | NothingType
    | EnumType
    | CardType
    | NameType
    | TargetType
    | SpaceType
    | PastType
    | PileType
    | ListType
    | MaybeType
)

# An enum member is its index, a player is a seat from 0, `nothing` is None, a list is a tuple.
Constant: TypeAlias = "int | bool | str | tuple[Constant, ...] | None"

INT = IntType()
BOOL = BoolType()
TEXT = TextType()
PLAYER = PlayerType()
EFFECT = EffectType()
NOTHING = NothingType()
SPACE = SpaceType()
PAST = PastType()
