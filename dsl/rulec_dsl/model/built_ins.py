"""Every built-in function, property and name, a row each. All else that needs one reads it here."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import frozen

# Each has its typing rule in `check/typing/`.
Signature: TypeAlias = Literal[
    "list -> number",
    "list -> item",
    "list -> list",
    "numbers -> number",
    "truths -> truth",
    "ordered items -> item",
    "list by keys -> list",
    "items, list -> number",
    "item, list -> list",
    "number -> number",
    "number, list -> list",
    "list, size -> lists",
    "player -> players",
    "player -> texts",
    "player, rule -> number",
    "player, card -> truth",
    "cards -> effects",
    "kind -> names",
    "numbers -> space",
    "grid -> spaces",
    "grid -> lines",
    "grid, size -> lines",
    "place, grid -> places",
    "space.number",
    "card.space",
    "player.player",
    "player.number",
    "card.text",
    "card.player",
    "card.truth",
    "card.card",
    "effect.card",
    "players",
    "truth",
    "syntax",
]
# Beyond its arguments: nothing, the number of players, the state, or the game as its host sees it.
Reads: TypeAlias = Literal["arguments", "seats", "state", "host"]


@frozen
class BuiltIn:
    """A function has `forms`, the ways to write its arguments. Anything else has none.

    `line` is for the editor. `failure` is the code of the error that it can give. `cost` is the
    work for every 16 items of its list. `selects` is the argument whose items it gives some of. Its
    `lowering` is the routine of its name in the runtime, or else a few operations,
    spelt out in `lower/functions.py`.
    """

    name: str
    signature: Signature
    forms: tuple[str, ...]
    line: str
    lowering: Literal["routine", "operations"] = "operations"
    failure: str = ""
    cost: int = 0
    reads: Reads = "arguments"
    selects: int | None = None


_XS, _P, _BY = ("xs",), ("p",), ("x in xs by a",)
_EMPTY = "An empty list is an error."

# fmt: off
_ROWS = (
    BuiltIn("count", "list -> number", _XS, "How many items there are."),
    BuiltIn("sum", "numbers -> number", _XS, "The total of the numbers.",
            failure="number-too-large", cost=4),
    BuiltIn("any", "truths -> truth", _XS, "Whether at least one is true.", cost=4),
    BuiltIn("all", "truths -> truth", _XS, "Whether every one is true.", cost=4),
    BuiltIn("first", "list -> item", _XS, f"The top or left item. {_EMPTY}",
            failure="empty-list", selects=0),
    BuiltIn("last", "list -> item", _XS, f"The bottom or right item. {_EMPTY}",
            failure="empty-list", selects=0),
    BuiltIn("reversed", "list -> list", _XS, "The items from back to front.", cost=4, selects=0),
    BuiltIn("distinct", "list -> list", _XS, "The items without repeats.", cost=16, selects=0),
    BuiltIn("sole", "list -> list", _XS,
            "The list if it has exactly one item, and `[]` otherwise.", selects=0),
    BuiltIn("ends", "list -> list", _XS, "The outermost items.", "routine", selects=0),
    BuiltIn("min", "ordered items -> item", ("xs", "a, b"), f"The smallest. {_EMPTY}",
            failure="empty-list", cost=8, selects=0),
    BuiltIn("max", "ordered items -> item", ("xs", "a, b"), f"The largest. {_EMPTY}",
            failure="empty-list", cost=8, selects=0),
    BuiltIn("highest", "list by keys -> list", _BY,
            "The list of all that tie for highest. Further keys break ties."),
    BuiltIn("lowest", "list by keys -> list", _BY,
            "The list of all that tie for lowest. Further keys break ties."),
    BuiltIn("sorted", "list by keys -> list", _BY,
            "The items, lowest first. Ties keep their order.", cost=32),
    BuiltIn("groups", "list by keys -> list", _BY,
            "Lists of the items that agree on the key.", cost=32),
    BuiltIn("runs", "list by keys -> list", ("x in xs by a",),
            "Every list of two or more items whose last key goes up by one.",
            failure="list-too-long", cost=32),
    BuiltIn("connected", "list by keys -> list", _BY,
            "The groups of cards on a grid that touch and agree on the key.", cost=64,
            reads="state"),
    BuiltIn("position", "items, list -> number", ("x, xs",),
            "Where the item stands, counted from 1.", "routine", "not-in-list", 16),
    BuiltIn("neighbours", "item, list -> list", ("x, xs",),
            "The items next to this one.", "routine", "not-in-list", 16, selects=1),
    BuiltIn("clockwise", "player -> players", _P, "Every seat, starting from this player.",
            reads="seats"),
    BuiltIn("others", "player -> players", _P, "Every other seat, clockwise from this player.",
            reads="seats"),
    BuiltIn("abs", "number -> number", ("a",), "The number without its sign."),
    BuiltIn("take", "number, list -> list", ("n, xs",), "The first `n` items.", selects=1),
    BuiltIn("subsets", "list, size -> lists", ("xs", "xs, size"),
            "Every selection from a small list.", "routine", "list-too-long"),
    BuiltIn("distance", "items, list -> number", ("a, b, xs",),
            "How many steps apart two items are.", "routine", "not-in-list", 32),
    BuiltIn("effects", "cards -> effects", ("cards",),
            "The effects of a card or cards that can be used now.",
            failure="no-owner", reads="state", selects=0),

    BuiltIn("space", "numbers -> space", ("x, y",), "The space in this column and row.",
            "routine", "off-grid"),
    BuiltIn("spaces", "grid -> spaces", ("grid",),
            "Its spaces. Those of a growing grid are the filled ones and those beside them.",
            "routine", "off-grid", reads="state"),
    BuiltIn("free_spaces", "grid -> spaces", ("grid",), "Its spaces that have no card.",
            "routine", "off-grid", reads="state"),
    BuiltIn("rows", "grid -> lines", ("grid",), "Its spaces, row by row.",
            "routine", "off-grid", reads="state"),
    BuiltIn("columns", "grid -> lines", ("grid",), "Its spaces, column by column.",
            "routine", "off-grid", reads="state"),
    BuiltIn("lines", "grid, size -> lines", ("grid, size",),
            "Every straight line of so many spaces: across, down or diagonal.",
            "routine", "off-grid", reads="state"),
    BuiltIn("around", "place, grid -> places", ("x, grid",),
            "The spaces round a space, or the cards round a card, with the corners.",
            failure="off-grid", reads="state", selects=1),
    BuiltIn("names", "kind -> names", ("KIND",), "The name of every card of this kind."),
    BuiltIn("moves", "player -> texts", _P, "The texts of the player's legal moves.",
            "routine", "list-too-long", reads="host"),
    BuiltIn("points", "player, rule -> number", ("p, RULE",),
            "The points that this rule has given the player.", "routine", reads="host"),
    BuiltIn("knows", "player, card -> truth", ("p, CARD",),
            "Whether the player knows where the card is.", "routine", reads="host"),

    BuiltIn("left", "player.player", (), "The next seat, clockwise.",
            reads="seats"),
    BuiltIn("right", "player.player", (), "The previous seat.",
            reads="seats"),
    BuiltIn("number", "player.number", (), "The seat's number, from 1."),
    BuiltIn("score", "player.number", (), "The player's points so far.", reads="state"),
    BuiltIn("name", "card.text", (), "The card's name."),
    BuiltIn("owner", "card.player", (), "Whose pile the card lies in.", "routine", reads="state"),
    BuiltIn("holder", "card.card", (), "The card whose pile this one lies in.",
            "routine", reads="state"),
    BuiltIn("first_owner", "card.player", (), "The first player whose pile the card lay in.",
            reads="state"),
    BuiltIn("token", "card.truth", (), "Whether the card was created during the game.",
            reads="state"),
    BuiltIn("place", "card.space", (), "The space that the card lies on.",
            reads="state"),
    BuiltIn("x", "space.number", (), "The column, counted rightwards.", "routine"),
    BuiltIn("y", "space.number", (), "The row, counted downwards.", "routine"),
    BuiltIn("card", "effect.card", (), "The card that has this effect."),

    BuiltIn("players", "players", (), "Every seat, from `player 1` clockwise.",
            reads="seats"),
    BuiltIn("waiting", "players", (), "The players who may move now.", "routine", reads="host"),
    BuiltIn("winners", "players", (), "The players who have won.", "routine", reads="host"),
    BuiltIn("over", "truth", (), "Whether the game has ended.", "routine", reads="host"),

    BuiltIn("empty", "syntax", (), "`xs is empty`"),
    BuiltIn("item", "syntax", (), "`xs[n]`", failure="no-such-item", selects=0),
    BuiltIn("range", "syntax", (), "`a to b`", failure="list-too-long"),
    BuiltIn("otherwise", "syntax", (), "`a otherwise b`"),
    BuiltIn("face_up", "syntax", (), "`card is face up`", "routine", reads="state"),
    BuiltIn("is_player", "syntax", (), "`target is Player`"),
    BuiltIn("target", "syntax", (), "A player, where a card could stand too"),
    BuiltIn("without", "syntax", (), "`xs - ys`", "routine", cost=16, selects=0),
    BuiltIn("sized_subsets", "syntax", (), "`subsets(xs, 1 to 3)`", "routine", "list-too-long", 4),
    BuiltIn("steps", "syntax", (), "`a to b by c`", failure="list-too-long"),
    BuiltIn("entry", "syntax", (), "The 3 in `columns[3]`", failure="no-such-item"),
    BuiltIn("card_at", "syntax", (), "`grid[space]`", "routine", reads="state", selects=0),
    BuiltIn("beside", "syntax", (), "`neighbours` on a grid", failure="off-grid", reads="state",
            selects=1),
    BuiltIn("named", "syntax", (), "A card's name in an example", "routine", "no-such-card",
            reads="host"),
)
# fmt: on

BUILT_INS = {row.name: row for row in _ROWS}
FUNCTIONS = {row.name: row for row in _ROWS if row.forms}
PROPERTIES = {row.name: row for row in _ROWS if "." in row.signature}
NAMES = {row.name: row for row in _ROWS if row.signature in ("players", "truth")}


def properties_of(holder: str) -> tuple[str, ...]:
    """For "player", "card" or "effect"."""
    return tuple(name for name, row in PROPERTIES.items() if row.signature.startswith(f"{holder}."))
