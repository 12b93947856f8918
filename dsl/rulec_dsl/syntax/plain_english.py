"""What people write in plain English, and how the language says it.

A pattern is matched from the start of a line that has already failed. Words have one space between
them, dots have none, and each text is `""`.
"""

from __future__ import annotations

import re

from rulec_dsl.syntax.failed_line import FailedLine
from rulec_dsl.syntax.problem import Problem

_WHO = r"(?:player \d+|[\w.]+)"
_DRAW = "Write `draw 2 from deck to p.hand`: how many, from which pile, to which."
_MOVE = "Write `move card to discard`. It is taken from wherever it lies."
_MORE = "Write `increase p.coins by 2` for a field, or `score 2 for p` for points."
_LESS = "Write `decrease p.coins by 2`."
_CHOOSE = "Start with who chooses: `p chooses card in p.hand`."

_CREATE = 'Write `create "Toad" in p.board`, or `create a copy of card in p.board`.'
_GAINS = "Write `card gains flying`, one ability a line and with no quotes."
_AURA = (
    "To give an ability while a card is in play, read it through a value: "
    "`value flies(card: Card): bool = card has flying`, and here `flies(card) is true if TEST`."
)

_SPACE = "A space is written `space(1, 2)`: its column, and then its row."
_ROW = "A row of piles is written `pile of Card per 1 to 7`."

_STATEMENTS = {
    r"(move|draw|create) .* at (\( )?-? ?\w+ , ": _SPACE,
    rf"move {_WHO} (and|,) {_WHO} to ": "Join them with `+`: `move taken + [card] to p.won`.",
    r"any(body|one)? of .* may ": "Write `first of others(p) may: call`.",
    r"create \d+ ": 'Write `repeat 2 times:`, and under it `create "Toad" in p.board`.',
    r"create .* (in|on|to) (the )?top of ": (
        'Write `create "Toad" in deck as toad`, and then `move toad to top of deck`.'
    ),
    r"let \w+ = create |create \S+ as ": 'The name comes last: `create "Toad" in p.board as toad`.',
    r'create (copy of|(an?|(a )?token) "")|(copy|summon) [\w"]': _CREATE,
    rf"turn {_WHO} into |{_WHO} becomes ": 'Write `transform card into "Toad"`.',
    rf"flip {_WHO} face |turn {_WHO} over$": (
        "Write `turn card face down` or `face up`. For a two-sided card's other side, `flip card`."
    ),
    r"move .* face (up|down) to ": "The facing comes last: `move card to p.traps face down`.",
    rf"remove {_WHO}( from (game|play))?$": (
        "Write `remove card from the game`, or `move card to discard`."
    ),
    rf"{_WHO} (gains|loses) [^\W\d].* (this|until|for) \w": (
        "End it in `until end of turn` or `until next turn(owner)`, with a phase's name."
    ),
    rf"{_WHO} loses all ": "Write `card loses all abilities`, or `card loses printed abilities`.",
    rf"{_WHO} loses \w+ \(": "To lose an ability, give only its name: `card loses burns`.",
    rf'{_WHO} gains (""|[^\W\d]\w* (and|,) )': _GAINS,
    rf"(give {_WHO}|{_WHO} gets) [^\W\d]\w*$": f"{_GAINS} For a field, `increase p.coins by 2`.",
    rf"(give|gain|{_WHO} (gains|gets|takes|earns)) ": _MORE,
    rf"(reduce|subtract|lose|spend|pay|{_WHO} (loses|spends)) ": _LESS,
    rf"{_WHO} scores ": "Write `score 3 for p`.",
    rf"({_WHO} draws|draw (an?|from|the|\w+ cards? (to|$))) ?\b": _DRAW,
    r"deal \w+ (cards? )?to ": (
        "Write `for p in players:`, and under it `draw 5 from deck to p.hand`."
    ),
    rf"(discard|remove|trash|{_WHO} discards) [\w(]": _MOVE,
    rf"move {_WHO} from ": _MOVE,
    r"move all ": "A pile's name means all its cards: `move p.hand to discard`.",
    r"move (the )?top (card )?of ": "Write `draw 1 from deck to p.hand`.",
    r"shuffle .* into ": "Write `move discard to deck`, and then `shuffle deck`.",
    r"swap ": "Write `move p.hand to (if p == a then b else a).hand for p in [a, b]`.",
    rf"{_WHO} wins\b": "Write `winners are p`. That ends the game.",
    r"end (the|of) game$": "Write `end main`, or `winners are …`.",
    r"skip ": "To leave a phase, write `end` and its name. A rule's `before` can `cancel` one.",
    r"(roll|flip) ": "Write `chance chooses face in 1 to 6`.",
    r"repeat until ": "Write `while`, and the test for going on: `while deck is not empty:`.",
    r"for (each|every|all) players? :|for \w+ in (all|each) |(each|every) player ": (
        "Write `for p in players:`, and under it what happens for `p`."
    ),
    r"(choose|pick|select) \w": _CHOOSE,
    rf"{_WHO} (picks|selects) ": _CHOOSE,
    rf"{_WHO} plays ": "Offer the player an action: `p acts: play`.",
    rf"{_WHO} may (?!choose)\w": 'Ask first, `p may "Draw a card?":`, and put the steps under it.',
    rf"{_WHO} acts .*: .* or ": "Part the actions with commas: `p acts: play, pass`.",
    rf'tell {_WHO} ""': 'The words come first: `tell "…" to p`.',
    r'announce ""': 'To say something to the players, write `tell "…"`.',
    r"do \w+ (p|me|owner|player \d+)$": "What a phase is given stands in brackets: `do turn(p)`.",
    r"if (?!.* else ).* then \w": "End the line in a colon, and indent what happens under it.",
    r"let \w+ : ": "A `let` needs no type: `let x = 3`.",
}
_CLAUSES = {
    rf"{_WHO} (has|have) \w+( if |$)": _AURA,
    rf"{_WHO} (gains?|loses?) [^\W\d]": (
        f"This is a statement. For a time, write `card gains flying until end of turn`. {_AURA}"
    ),
    r"requires? ": "Start with the action that it restricts: `play(card) requires TEST`.",
    r"(cannot|can|must|nobody|no) \w|.* only (if|when) |.* is (not allowed|forbidden)": (
        "Say when the action is allowed: `play(card) requires TEST`."
    ),
    r".* is allowed (?!once)\w": (
        "Only `once per` is built in. Count uses in a field, and test that."
    ),
    r".* (is (reduced|decreased|lowered)|drops) by ": "Write `decreases by`.",
    r".* is (increased|raised) by ": "Write `increases by`.",
    r".* (doubles|is doubled)\b": "Write `is multiplied by 2`.",
    r"if ": (
        "A clause has its `if` at the end: `cost(p, card) is 0 if TEST`, `when turn(p) if TEST:`."
    ),
    r"(when|at|after) (the )?(game ends|end of (the )?game)": "Write `when main:`.",
    r"at (the )?(end|start|beginning) of ": (
        "For a phase's start write `before turn(p):`, and for its end `when turn(p):`."
    ),
    r'(when|before) \w+ \( .*(""| is | == ).*\) :': (
        'The brackets only give names. Test them afterwards: `when play(card) if card is "Troll":`.'
    ),
    r"(when|before) [\w.]+ (is|[=<>]+|reaches) ": (
        "Name a phase, an action or an event to react to: `when play(card) if TEST:`."
    ),
    r"\w+ : \w+$": "A card's numbers go in its row of the card table.",
}
_TESTS = {
    r".*\w \[ -? ?\w+ , ": _SPACE,
    r".* (isn|doesn|aren) ?'": "Write `is not`, `not in` or `!=`.",
    r".* (has (no|not)|does not have) \w": (
        "For an ability, write `not card has flying`. For a pile, `p.hand is empty`."
    ),
    r".* has \w+ \(": "`has` takes only an ability's name: `card has burns`.",
    r".*[\w)] (has|holds|contains) \w": (
        "Write `card in p.hand`, or `any(c is Land for c in p.hand)`."
    ),
    r".* between \S+ and ": "Write `x >= 1 and x <= 3`, or `x in 1 to 3`.",
    r".* (number|size|count|length) of ": "Write `count(p.hand)`.",
    r".* (any|every|no) \w+ in ": "Write `any(c is Land for c in p.hand)`, or `all(…)`.",
    r".* \d+ %( [^\w(]|$)": "Numbers are whole. For a share, write `x * 50 / 100 rounded down`.",
}
_PATTERNS = {
    "statement_line": _STATEMENTS | _TESTS,
    "clause_line": _CLAUSES | _TESTS,
    "test_line": _TESTS,
    "value_line": {
        r"return ": "A value's last line is its result, with no `return`.",
        r"(if .* :|else :)$": "In a value, write `if TEST then A else B`.",
        r"(set|increase|decrease) \w+ (to|by) ": "A value changes nothing. Write a new `let`.",
        **_TESTS,
    },
    "declaration_line": {
        r"replace (\w+|value \w+) = ": (
            "After `replace` comes the whole declaration: `replace value packs: 1 or more = 2`."
        ),
        r"(shown )?value .* = let ": "A value with `let` lines ends its head in `:`, not `=`.",
        r"action .*[(,] (some|any|\d+|up to \d+|\d+ to \d+) \w+ in ": (
            "For several cards as one move, write `cards in subsets(me.hand, 1 to 3)`."
        ),
        r"action .* to .* (step|in steps of|every) \w": "For a step, write `0 to 100 by 10`.",
        r"(option|value) .* \d{1,3} , \d{3}\b": "Write a number with no commas: `50000`.",
        r"(shown )?value .*: set of ": "A set of cards is a `list of Card`.",
        r"\w+ = ": "Write `value hand_limit: int = 7`, or a field under `table:`.",
        r"value \w+ (= |: \d+$)": "A value states its type: `value hand_limit: int = 7`.",
        r'enum \w+ : .*(""|\b\d)': (
            "Members are names, with no quotes and no digit first: `two, jack`."
        ),
        r"(event|phase|action) .* , (looks?|owner|reaction) ": (
            "After the comma comes `looking back`, `reactions from p`, "
            "`reactions in the order of CARDS` or `owners choose the order`."
        ),
        r'cards from ""': 'Name the kind of card: `cards Land from "lands.csv" into deck`.',
    },
    "field_line": {
        r"\w+ : (\d+ piles? |pile of \w+ per \d+($| ,))": _ROW,
        r"\w+ : .*\bgrid\b(?! of \w+ , [a-z])": (
            "Write `8 by 6 grid of Tile`, with plain numbers and a kind of card. "
            "With no size, a grid grows."
        ),
        r"\w+ (= \S+|: (\d+|true|false))$": (
            "A field has a type, and then what it starts as: `coins: int = 3`."
        ),
    },
    "example_line": {
        r"given \d+ players?( :)?$": "Say in which phase it starts: `given 2 players in main`.",
        rf"expect {_WHO} wins$": "Write `expect winners == [player 1]`.",
        rf'(expect )?{_WHO} (can|cannot|plays) \w+ ""': (
            'The whole move stands in quotes: `"play Troll"`.'
        ),
    },
    "given_line": {r"player \d+ \w+ :": 'A dot comes before the field: `player 1.hand: "Ace"`.'},
}


def plain_english(failed: FailedLine) -> Problem | None:
    words = ('""' if token.kind == "TEXT" else token.text for token in failed.tokens)
    line = " ".join(words).replace(" . ", ".")
    for pattern, help in _PATTERNS.get(failed.start, {}).items():
        if re.match(pattern, line):
            span = failed.span(0, len(failed.tokens))
            return Problem("other-phrase", "The language says this in another way.", span, help)
    return None
