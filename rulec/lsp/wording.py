"""How definitions and built-in names read in hovers and in lists of completions."""

from __future__ import annotations

from rulec_dsl.check import Symbol
from rulec_dsl.check.report import call_text
from rulec_dsl.check.typing.functions import EXAMPLE_FORMS, FORMS
from rulec_dsl.words import quote

FUNCTIONS = {
    "count": "How many items there are.",
    "sum": "The total of the numbers.",
    "any": "Whether at least one is true.",
    "all": "Whether every one is true.",
    "first": "The top or left item. An empty list is an error.",
    "last": "The bottom or right item. An empty list is an error.",
    "reversed": "The items from back to front.",
    "distinct": "The items without repeats.",
    "sole": "The list if it has exactly one item, and `[]` otherwise.",
    "ends": "The outermost items.",
    "min": "The smallest. An empty list is an error.",
    "max": "The largest. An empty list is an error.",
    "highest": "The list of all that tie for highest. Further keys break ties.",
    "lowest": "The list of all that tie for lowest. Further keys break ties.",
    "sorted": "The items, lowest first. Ties keep their order.",
    "groups": "Lists of the items that agree on the key.",
    "position": "Where the item stands, counted from 1.",
    "neighbours": "The items next to this one.",
    "clockwise": "Every seat, starting from this player.",
    "others": "Every other seat, clockwise from this player.",
    "abs": "The number without its sign.",
    "take": "The first `n` items.",
    "subsets": "Every selection from a small list.",
    "distance": "How many steps apart two items are.",
    "effects": "The effects of a card or cards that can be used now.",
    "moves": "The texts of the player's legal moves.",
    "points": "The points that this rule has given the player.",
    "knows": "Whether the player knows where the card is.",
}
NAMES = {
    "me": "The player who acts.",
    "this": "The card that this is about.",
    "owner": "The player for whom this card's rule holds.",
    "players": "Every seat, from `player 1` clockwise.",
    "waiting": "The players who may move now.",
    "winners": "The players who have won.",
    "over": "Whether the game has ended.",
}
PROPERTIES = {
    "left": "The next seat, clockwise.",
    "right": "The previous seat.",
    "number": "The seat's number, from 1.",
    "score": "The player's points so far.",
    "name": "The card's name.",
    "owner": "Whose pile the card lies in.",
    "holder": "The card whose pile this one lies in.",
    "card": "The card that has this effect.",
}


def forms_of(function: str) -> list[str]:
    return [f"{function}({form})" for form in {**FORMS, **EXAMPLE_FORMS}.get(function, ())]


def signature(symbol: Symbol) -> str:
    """A definition in one line, much as it is declared."""
    kind, name = symbol.kind, symbol.name
    if kind == "member":
        return f"{symbol.owner}.{name}"
    if kind == "field" and symbol.owner != "table":
        name = f"{symbol.owner}.{name}"
    keyword = {"local": "", "field": "", "kind": "card "}.get(kind, f"{kind} ")
    parameters = [f"{parameter}: {type}" for parameter, type in symbol.parameters]
    head = keyword + call_text(quote(name) if kind == "card" else name, parameters)
    return f"{head}: {symbol.type}" if symbol.type else head
