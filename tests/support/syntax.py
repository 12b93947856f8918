"""Sample rules for the parser's and the formatter's tests."""

import re
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from rulec_dsl.diagnostics import Source
from rulec_dsl.syntax import parse

ROOT = Path(__file__).parents[2]
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)

REFERENCE = [
    text if kind == "rules" else f"rulec 1\n\n{text}"
    for kind, text in re.findall(
        r"```(rules|rules-part)\n(.*?)```",
        (ROOT / "docs/language.md").read_text("utf-8"),
        re.DOTALL,
    )
]
STATEMENTS = """\
rulec 1

phase main:
    let n = -a[1].b * (2 + c) / 3 rounded up - 1 mod 2
    set p.used[forest] to if a then [] else [1, -2]
    move p.hand to top of p.left.hand for p in players where p.number != 1
    move card otherwise spare before first(row)
    chance chooses face in 1 to 6
    show (c in hand where c is not Land) to others(p)
    tell "{p} has {{{count(p.hand)}}} \\"cards\\"." to player 1
    if a and not b or c is empty:
        end main
    else if x not in xs:
        winners are highest(p in players where p.alive by p.score, -p.mice)
    else:
        cancel
    for p in players where p.alive at once:
        p looks and chooses up to n + 1 cards in deck "Search."
        p looks and may choose card in deck:
            resolve card for p
        else:
            p may "Again?":
                do turn(p)
    p pays 5 from t in Terrain where t != sea up to free(p, t) as n:
        score -n for p
    once per turn for p:
        until next turn(p):
            play(card) requires card is "Ace" if able and n > 0
            cost(_, card) is multiplied by 2 if sum(c.rank for q in players for c in q.hand) > 1
    repeat 3 times:
        p acts until done, resign: place, defend(card)
"""
COLUMNS = """\
rulec 1

cards Land from "lands.csv" into deck where this.rank > 1 copies 2:
    name from "Title"
    copies from "Num"
    text from "Says"
    cost.cotton from "Price"
    rows from "Rows"
    ignore from "Skip"
    rows where "Type" is "Land" or "Sea"
    ignore "Art", "Artist"
"""
SAMPLES = [*REFERENCE, STATEMENTS, COLUMNS]

PIECES = [
    *"()[]{}:,.=+-*/\"'#\\\n\t ", "\n    ", "\n        ", "\r", "\0", "\u3000", "“", "”",
    "\u0301", "\u2028", "🌲", "...", "&&", "+=", "1.5", "9" * 30, " if ", " else ", " and ", " in ",
    " to ", " for ", " where ", " is ", " not ", " by ", " player ", "variant v:", "replace ",
    "１", "ワ", "drop ", "rulec ", "card ", "given ", "'s", " x ", " 1 ",
]  # fmt: skip


def parsed(text):
    return parse(Source("game.rules", text))


def tree(text):
    result = parsed(text)
    assert result.diagnostics == ()
    return result.file


@st.composite
def mutated(draw):
    """A sample with a few of its words and signs dropped, doubled, swapped or replaced."""
    pieces = re.findall(r"\w+| +|\W", draw(st.sampled_from(SAMPLES)))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 5))):
        start = random.randrange(len(pieces))
        new = random.choice([[], [random.choice(PIECES)], [random.choice(pieces)]])
        pieces[start : start + random.choice([0, 1, 1, 3])] = new
    return "".join(pieces)
