"""The IR's types. A card, a pile, a seat and an enum's member are all whole numbers here."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen


@frozen(eq=False)
class Scalar:
    name: str

    def __str__(self) -> str:
        return self.name


@frozen
class Maybe:
    item: Type

    def __str__(self) -> str:
        return f"{self.item}?"


@frozen
class List:
    """A list that is not `fixed` may be a pile itself, or still growing, so it cannot be stored.

    `most` bounds its length, where that is known. In a `distinct` one no item stands twice.
    """

    item: Type
    fixed: bool = True
    most: int | None = None
    distinct: bool = False

    def __str__(self) -> str:
        return f"{'list' if self.fixed else 'view'}[{self.item}]"


@frozen
class Tuple:
    items: tuple[Type, ...]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.items))})"


Type: TypeAlias = Scalar | Maybe | List | Tuple

INT = Scalar("int")
BOOL = Scalar("bool")
# It comes only from tables, and can only be compared.
TEXT = Scalar("text")
# A tuple that starts with the number of its shape: a frame, a listener or a sealed move.
RECORD = Scalar("record")
MOVE = Scalar("move")
NOTHING = Scalar("nothing")
# The items of an empty list. It fits every type.
NEVER = Scalar("never")
# Anything at all, on its way to the trace, a message or the runtime. Code cannot look into it.
OPAQUE = Scalar("opaque")
# In a routine's signature: whatever type the caller's items have.
ITEM = Scalar("item")

FRAME = Maybe(RECORD)


def fits(have: Type, want: Type) -> bool:
    if have is want or have is NEVER or want is OPAQUE or want is ITEM:
        return True
    match have, want:
        case Maybe(item), Maybe(wanted):
            return fits(item, wanted)
        case _, Maybe(wanted):
            return have is NOTHING or fits(have, wanted)
        case List(), List():
            return (
                fits(have.item, want.item)
                and (have.fixed or not want.fixed)
                and (have.distinct or not want.distinct)
                and (want.most is None or (have.most is not None and have.most <= want.most))
            )
        case Tuple(items), Tuple(wanted):
            return len(items) == len(wanted) and all(map(fits, items, wanted))
    return have is BOOL and want is INT


def is_fixed(type_: Type) -> bool:
    """Whether a value of the type stays as it is when cards move."""
    while isinstance(type_, Maybe):
        type_ = type_.item
    return not isinstance(type_, List) or type_.fixed


def item_of(type_: Type) -> Type:
    return type_.item if isinstance(type_, List) else NEVER


def most_of(type_: Type) -> int | None:
    return type_.most if isinstance(type_, List) else 0


def bind_item(type_: Type, item: Type) -> Type:
    """The type with `ITEM` replaced."""
    match type_:
        case Maybe(inner):
            return Maybe(bind_item(inner, item))
        case List(inner, fixed, most):
            return List(bind_item(inner, item), fixed, most)
        case Tuple(items):
            return Tuple(tuple(bind_item(one, item) for one in items))
    return item if type_ is ITEM else type_
