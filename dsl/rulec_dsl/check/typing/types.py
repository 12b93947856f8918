"""How types fit together, and how messages name them."""

from __future__ import annotations

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in


@frozen
class _Unknown(m.NothingType):
    pass


@frozen
class _NoItem(m.NothingType):
    pass


# The type of whatever already has an error. It fits everywhere, so no second error follows.
UNKNOWN: m.Type = _Unknown()
# What `[]` holds. It fits any list, which `[nothing]` does not.
NO_ITEM: m.Type = _NoItem()
EMPTY_LIST = m.ListType(NO_ITEM)
PLAYERS = m.ListType(m.PLAYER)
_TARGETS = (m.CardType, m.PlayerType, m.TargetType)

NAMED: dict[str, m.Type] = {
    "int": m.INT,
    "bool": m.BOOL,
    "text": m.TEXT,
    "Player": m.PLAYER,
    "Effect": m.EFFECT,
}


def is_unknown(type: m.Type) -> bool:
    while isinstance(type, m.ListType | m.MaybeType):
        type = type.item
    return type is UNKNOWN


def depth(type: m.Type) -> int:
    levels = 0
    while isinstance(type, m.ListType | m.MaybeType):
        type, levels = type.item, levels + 1
    return levels


def present(type: m.Type) -> m.Type:
    return type.item if isinstance(type, m.MaybeType) else type


def maybe(type: m.Type) -> m.Type:
    return type if isinstance(type, m.MaybeType | m.NothingType) else m.MaybeType(type)


def item_of(type: m.Type | None) -> m.Type | None:
    """What a list or a pile holds."""
    if isinstance(type, m.PileType):
        return m.CardType(type.kinds)
    if isinstance(type, m.ListType):
        return type.item
    return UNKNOWN if type is UNKNOWN else None


def unranged(type: m.Type) -> m.Type:
    match type:
        case m.IntType():
            return m.INT
        case m.ListType(item):
            return m.ListType(unranged(item))
        case m.MaybeType(item):
            return m.MaybeType(unranged(item))
    return type


def in_range(number: int, type: m.IntType) -> bool:
    return (type.low is None or number >= type.low) and (type.high is None or number <= type.high)


def fits(have: m.Type, want: m.Type) -> bool:
    """Whether a `have` can stand for a `want` as it is. Ranges are checked as the game runs."""
    if have is UNKNOWN or want is UNKNOWN or have == want:
        return True
    match have, want:
        case _, m.MaybeType(item):
            return isinstance(have, m.NothingType) or fits(present(have), item)
        case m.IntType(), m.IntType():
            return True
        case (
            (m.CardType(some), m.CardType(kinds) | m.TargetType(kinds))
            | (m.PileType(some), m.PileType(kinds))
            | (m.NameType(some), m.NameType(kinds))
            | (m.TargetType(some), m.TargetType(kinds))
        ):
            return some <= kinds
        case m.NameType(), m.TextType():
            return True
        case m.ListType(item), m.ListType(wanted):
            return item is NO_ITEM or fits(item, wanted)
    return False


def join(a: m.Type, b: m.Type) -> m.Type | None:
    """The narrowest type that holds both, if there is one."""
    if a is UNKNOWN or b is UNKNOWN:
        return UNKNOWN
    if a == b or b is NO_ITEM:
        return a
    if a is NO_ITEM:
        return b
    match a, b:
        case (m.NothingType(), other) | (other, m.NothingType()):
            return maybe(other)
        case (m.MaybeType(), _) | (_, m.MaybeType()):
            both = join(present(a), present(b))
            return both and maybe(both)
        case m.IntType() as x, m.IntType() as y:
            return m.IntType(
                None if x.low is None or y.low is None else min(x.low, y.low),
                None if x.high is None or y.high is None else max(x.high, y.high),
            )
        case m.CardType(some), m.CardType(more):
            return m.CardType(some | more)
        case m.PileType(some), m.PileType(more):
            return m.PileType(some | more)
        case m.NameType(some), m.NameType(more):
            return m.NameType(some | more)
        case (m.NameType(), m.TextType()) | (m.TextType(), m.NameType()):
            return m.TEXT
    if isinstance(a, _TARGETS) and isinstance(b, _TARGETS):
        return m.TargetType(kinds_in(a) | kinds_in(b))
    left, right = item_of(a), item_of(b)
    if left is None or right is None:
        return None
    item = join(left, right)
    return item and m.ListType(item)


def is_ordered(type: m.Type) -> bool:
    """Lists compare item by item."""
    ordered = (m.IntType, m.BoolType, m.EnumType, m.PlayerType)
    return is_ordered(type.item) if isinstance(type, m.ListType) else isinstance(type, ordered)


def is_choosable(type: m.Type) -> bool:
    plain = (m.IntType, m.BoolType, m.EnumType, m.NameType, m.EffectType, m.SpaceType, m.PileType)
    is_set = isinstance(type, m.ListType) and isinstance(type.item, m.CardType)
    return type is UNKNOWN or is_set or isinstance(type, (*plain, *_TARGETS))


def write_range(low: int | None, high: int | None) -> str:
    if low is None:
        return "int" if high is None else f"{high} or less"
    if high is None:
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def write(type: m.Type, every: frozenset[str] = frozenset()) -> str:
    """A type as the language writes it. `every` is all kinds of card: `Card`."""
    match type:
        case m.IntType(low, high):
            return f"{low} to {low}" if low is not None and low == high else write_range(low, high)
        case m.EnumType(name):
            return name
        case m.CardType(kinds):
            return "Card" if len(kinds) != 1 and kinds == every else " or ".join(sorted(kinds))
        case m.PileType(kinds):
            return f"pile of {write(m.CardType(kinds), every)}"
        case m.NameType(kinds):
            return f"name of {write(m.CardType(kinds), every)}"
        case m.TargetType(kinds):
            return f"{write(m.CardType(kinds), every)} or Player"
        case m.ListType(item):
            return f"list of {write(item, every)}"
        case m.MaybeType(item):
            return f"maybe {write(item, every)}"
        case m.NothingType():
            return "?" if type is UNKNOWN else "nothing"
        case m.SpaceType():
            return "Space"
    return next(name for name, named in NAMED.items() if named == type)


def article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeio" else f"a {noun}"


def describe(type: m.Type, every: frozenset[str]) -> str:
    """A type as a sentence names it: "a number", "a list of players"."""
    match type:
        case m.IntType():
            return "a number"
        case m.BoolType():
            return "true or false"
        case m.TextType():
            return "text"
        case m.NothingType():
            return "`nothing`"
        case m.MaybeType(item):
            return f"{describe(item, every)} or `nothing`"
        case m.ListType(m.NothingType() as item):
            return "a list of `nothing`" if item == m.NOTHING else "a list"
        case m.ListType(item):
            return f"a list of {_plural(item, every)}"
        case m.PileType(kinds):
            return f"a pile of {_plural(m.CardType(kinds), every)}"
        case m.NameType(kinds):
            return f"the name of {describe(m.CardType(kinds), every)}"
        case m.TargetType(kinds):
            return f"{describe(m.CardType(kinds), every)} or a player"
    word = write(type, every)
    return article(word.lower() if word in ("Card", "Player", "Effect", "Space") else word)


def _plural(type: m.Type, every: frozenset[str]) -> str:
    match type:
        case m.IntType():
            return "numbers"
        case m.BoolType():
            return "truths"
        case m.CardType(kinds):
            return "cards" if kinds == every else f"{write(type)} cards"
        case m.NameType(kinds):
            return f"names of {_plural(m.CardType(kinds), every)}"
        case m.TargetType(kinds):
            return f"{_plural(m.CardType(kinds), every)} and players"
        case m.ListType():
            return "lists"
        case m.PileType():
            return "piles"
        case m.PlayerType() | m.EffectType() | m.TextType() | m.SpaceType():
            return f"{write(type).lower()}s"
    return write(type, every)
