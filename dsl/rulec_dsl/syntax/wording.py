"""The designer's words for parts of the grammar, and what people type instead."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import SequenceMatcher

from rulec_dsl.words import listed

# For each kind of line: what it is called, where it belongs, and what it looks like.
LINES = {
    "declaration_line": (
        "a declaration",
        "at the left margin, outside any block",
        "A declaration starts with a word such as `card`, `action`, `phase`, `rule` or `value`.",
    ),
    "statement_line": (
        "a statement",
        "in a phase or an action, or under a rule's `when …:` or `effect:`",
        "A statement starts with a word such as `move`, `draw`, `set`, `let`, `if` or `do`, "
        "or with a player who `acts` or `chooses`.",
    ),
    "clause_line": (
        "a rule's clause",
        'under a head such as `rule name "Its sentence.":`',
        "A clause looks like `play(card) requires …`, `cost(card) increases by 1` "
        "or `when play(card):`.",
    ),
    "game_line": (
        "a line of the `game` block",
        'under `game "Title":`',
        'Its lines are `players 2 to 4`, `bot NAME`, `standing VALUE`, `language "ja"`, '
        "`scores 0 to 50` and "
        "`moves up to 500`.",
    ),
    "example_line": (
        "a step of an example",
        'under `example "Title":`, in line with its `given`',
        'A step looks like `given 2 players in main`, `player 1 plays "…"` or `expect …`.',
    ),
    "strategy_line": (
        "a line of a strategy",
        "under `strategy NAME:`",
        "A strategy's lines start with `prefer` or `avoid`.",
    ),
    "field_line": (
        "a field",
        "under `table:`, `player:` or `card KIND:`",
        "A field looks like `coins: 0 or more = 3` or `hand: pile of Card, seen by owner`.",
    ),
    "given_line": (
        "a line of `given`",
        "under an example's `given …:`",
        'Its lines look like `player 1.hand: "Ace", 2 of "King"` or `round: 3`.',
    ),
    "chart_line": (
        "a chart's row",
        "under its `chart …:`",
        "A row looks like `1 to 2: -3` or `3 or more: -15`.",
    ),
    "decks_line": (
        "a line of `decks`",
        "",
        'Its lines look like `main into deck` and `list "decks/red.txt"`.',
    ),
    "cards_line": (
        "a line about a table's columns",
        "under a `cards` line that ends in a colon",
        'Its lines look like `copies from "Num"`, `ignore "Art"` and `rows where "Type" is "Elf"`.',
    ),
    "wording_line": (
        "a line of `wording`",
        "",
        'A line looks like `action play: log "{me} plays {card}."`.',
    ),
    "look_line": ("a line of `look`", "", 'A line looks like `forest: colour "green", icon "🌲"`.'),
    "value_line": (
        "a line of a value",
        "",
        "A value's block has `let` lines, and then its result.",
    ),
    "test_line": ("a test", "", ""),
}

# So much fits these that a line is taken for one only where it plainly strayed from their block.
PLAIN_LINES = {
    "given_line": ("declaration_line", "example_line"),
    "chart_line": ("declaration_line",),
}

LONG_LINES = "A long line can break inside brackets, after `,` or `=`, or before `and` or `or`."

# A whole line that is right, by its first word.
FORMS = {
    "declaration_line": {
        "rulec": "rulec 1",
        "game": 'game "Title":',
        "include": 'include "effects.rules"',
        "enum": "enum Terrain: forest, caves",
        "option": "option rounds: 1 to 9 = 3",
        "cards": 'cards Land from "lands.csv" into deck where TEST copies 2',
        "value": "value hand_limit(p: Player): int = 7",
        "chart": "chart points(sets: 0 or more): int:",
        "phase": "phase turn(p: Player):",
        "action": "action play(card in me.hand):",
        "event": "event moved(card: Card)",
        "rule": 'rule name "What a rulebook would say.":',
        "ability": 'ability draws(n: int) "Draw {n} cards.":',
        "invariant": 'invariant "What always holds.":',
        "example": 'example "What it shows":',
        "variant": 'variant name "What it changes.":',
        "drop": "drop rule name",
    },
    "statement_line": {
        "let": "let x = 3",
        "set": "set x to 3",
        "increase": "increase x by 1",
        "decrease": "decrease x by 1",
        "move": "move card to pile",
        "draw": "draw 2 from deck to p.hand",
        "turn": "turn card face up",
        "create": 'create "Toad" in p.board',
        "transform": 'transform card into "Toad"',
        "flip": "flip card",
        "reset": "reset card",
        "remove": "remove card from the game",
        "shuffle": "shuffle deck",
        "chance": "chance chooses face in 1 to 6",
        "show": "show card to p",
        "tell": 'tell "{p} passes." to players',
        "score": "score 3 for p",
        "for": "for p in players where TEST:",
        "repeat": "repeat 3 times:",
        "do": "do turn(p)",
        "end": "end turn",
        "winners": "winners are highest(p in players by p.score)",
        "resolve": "resolve card for p",
        "announce": "announce moved(card)",
        "once": "once per turn:",
        "until": "until end of turn:",
        "first": "first of others(p) may: call",
        "all": "all players secretly: offer, pass",
    },
}

# What people type, and the words that may be meant. The first that fits the line is offered.
SUBSTITUTES = {
    "=": ("==", "to", "is", ":"),
    "==": ("=", "to", "is"),
    ":=": ("=", "to"),
    "===": ("==",),
    "!==": ("!=",),
    "<>": ("!=",),
    "/=": ("!=",),
    "=>": (">=",),
    "=<": ("<=",),
    "&&": ("and",),
    "&": ("and",),
    "||": ("or",),
    "|": ("or",),
    "!": ("not",),
    "%": ("mod",),
    "x": ("*",),
    "times": ("*",),
    "plus": ("+",),
    "minus": ("-",),
    "..": ("...", "to"),
    "-": ("to",),
    "~": ("to",),
    "+": ("or more",),
    "->": ("to", ":"),
    "+=": ("increases by", "by"),
    "-=": ("decreases by",),
    "*=": ("is multiplied by",),
    ":": ("=",),
    ";": (",",),
    "'s": (".",),
    "player 's": ("each player's",),
    "not empty": ("is not empty",),
    "not nothing": ("is not nothing",),
    "winner is": ("winners are",),
    "winners =": ("winners are",),
    "hidden": ("seen by nobody",),
    "be": ("=",),
    "equals": ("==",),
    "is not in": ("not in",),
    "is in": ("in",),
    "is at least": (">=",),
    "is at most": ("<=",),
    "is greater than": (">",),
    "is more than": (">",),
    "is less than": ("<",),
    "is fewer than": ("<",),
    "is not": ("!=",),
    "is": ("==", "are", "="),
    "to bottom of": ("to",),
    "to the top of": ("to top of",),
    "on top of": ("to top of",),
    "into": ("to", "in"),
    "onto": ("to",),
    "to": ("into", "for", "=", "in"),
    "in": ("into",),
    "from": ("in",),
    "and": (",",),
    "if": ("where",),
    "when": ("if",),
    "where": ("if",),
    "after": ("when",),
    "on": ("when",),
    "for each": ("for",),
    "for every": ("for",),
    "for all": ("for",),
    "foreach": ("for",),
    "elseif": ("else if",),
    "elsif": ("else if",),
    "otherwise": ("else",),
    "var": ("let",),
    "const": ("let",),
    "print": ("tell",),
    "say": ("tell",),
    "reveal": ("show",),
    "put": ("move",),
    "deal": ("draw",),
    "run": ("do",),
    "call": ("do",),
    "import": ("include",),
    "assert": ("expect",),
    "visible to": ("seen by",),
    "everyone": ("all",),
    "everybody": ("all",),
    "none": ("nobody",),
    "me": ("owner",),
    "with": ("by",),
    "no one": ("nobody",),
}

# First words from other languages that have no one-word match.
FOREIGN_WORDS = {
    "return": "To leave a phase, write `end` and its name. A `value` gives a result with `=`.",
    "break": "Put the loop in a phase of its own, and leave it with `end` and the phase's name.",
    "continue": "To skip items, write `for x in xs where TEST:`.",
    "pass": "A block cannot be empty. An action that does nothing needs no colon and no block.",
    "unless": "Write `if not (TEST):`.",
    "def": "Declare a `value` to work something out, or a `phase` to do something.",
    "function": "Declare a `value` to work something out, or a `phase` to do something.",
    "add": "Write `increase x by 1` for a number, or `move card to pile` for a card.",
    "endif": "A block ends where its indentation does.",
}

_CLASSES = {"NAME": "a name", "NUMBER": "a number", "TEXT": "a text in double quotes"}
_CONTINUATIONS = frozenset({
    "==", "!=", "<", "<=", ">", ">=", "in", "not", "is", "+", "-", "*", "/", "mod", "and", "or",
    "otherwise", ".", "[", "(", "has",
})  # fmt: skip


def describe(expected: frozenset[str]) -> str:
    """The choices as a phrase, without the many ways in which an expression could go on."""
    if {"NAME", "NUMBER", "("} <= expected:
        return "a value, such as a name or a number"
    if "maybe" in expected:
        return "a type, such as `int`, `0 to 6` or `pile of Card`"
    if "==" in expected:
        expected -= _CONTINUATIONS | {"to"}
    elif "." in expected:
        # No comparison can stand here, so an `in` is the line's own.
        expected -= _CONTINUATIONS - {"in"}
    words = [_CLASSES.get(word, f"`{word}`") for word in sorted(expected - {"$END"})]
    return listed(words + ["the end of the line"] * ("$END" in expected), "or")


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that `word` could be a slip for, nearest first."""
    word = word[:40].lower()

    def likeness(choice: str) -> float:
        swapped = sorted(choice) == sorted(word)
        return max(SequenceMatcher(None, word, choice).ratio(), 0.9 * swapped)

    ranked = sorted((-likeness(choice), choice) for choice in choices)
    return [choice for score, choice in ranked if -score >= 0.74][:3]
