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
