"""Makes up code with no regard for types, and keeps what the checker accepts."""

import re
from collections import defaultdict

from rulec_dsl import model as m
from tests.support.checking import ROOT, check, read_folder

NAME = "menagerie"
LEAVES = [
    "p", "card", "n", "king", "heir", "players", "player 2", "0", "1", "-2", "round", "rounds",
    "true", "false", "nothing", "[]", "[nothing]", "deck", "discard", "p.hand", "p.lands", "rolls",
    "grid", "plan", "route", "queue", "motto", '"Troll"', "chosen", "spell", "p.pet", "p.bid",
    "p.used", "forest", "wool", "Terrain", "Goods", "first(p.lands)",
]  # fmt: skip
_FIELDS = (
    "terrain points guests marks power wounds home hand lands coins bid used wool pet left right "
    "number score name owner holder card"
)
_FUNCTIONS = (
    "count sum any all min max abs first last reversed distinct sole ends subsets clockwise others "
    "effects sorted highest groups stock size bonus"
)
_FUNCTIONS_OF_TWO = "min take subsets position neighbours cost"
_SIGNS = "+ + + - * mod == == != < in in and or otherwise to"
# `$` is any expression, and `@` one of the three names that code can bind.
EXPRESSIONS = [
    *(f"$.{field}" for field in _FIELDS.split()),
    *(f"{function}($)" for function in _FUNCTIONS.split()),
    *(f"{function}($, $)" for function in _FUNCTIONS_OF_TWO.split()),
    *(f"($ {sign} $)" for sign in _SIGNS.split()),
    *(f"($ is {what})" for what in ("empty", "nothing", "not nothing", "Land", '"Imp"', "ring")),
    *(f"{ranking}(@ in $ by $)" for ranking in ("highest", "lowest", "sorted", "groups")),
    "($ / $ rounded up)", "(-$)", "(not $)", "$[$]", "[$]", "[$, $]", "distance($, $, $)",
    "(if $ then $ else $)", "(if n > 1 then $ else $)", "(if n < 1 then $ else $)",
    "(@ in $ where $)", "($ for @ in $)", "($ for @ in $ where $)", "($ for @ in $ for @ in $)",
    "(if card is Monster then card.power else count(card.guests))",
    "(if chosen is Land then chosen.guests else $)", "(if plan is nothing then $ else plan)",
]  # fmt: skip
STATEMENTS = [
    "set $ to $", "increase $ by $", "move $ to $", "move $ to top of $", "move $ before $",
    "move $ to $ for @ in $", "draw $ from $ to $", "shuffle $", "show $", "show $ to $",
    'tell "x" to $', "score $ for $", "winners are $", "resolve $ for $", "announce rested($)",
    "chance chooses x in $\ntell \"{x}\"", "p chooses x in $\ntell \"{x}\"",
    "$ looks and chooses @ in $ where $", "p chooses up to $ x in $\ntell \"{x}\"",
    "p chooses exactly $ @ in $ where $", "p may choose x in $:\n    tell \"{x}\"",
    "p pays $ from @ in $ up to $ as k:\n    score k for p", "repeat $ times:\n    do stir",
    "for x in $:\n    do stir\n    tell \"{x}\"",
    "for q in $ at once:\n    q may \"?\":\n        do stir",
    "let x = $\nset x to $\ntell \"{x} {x == x}\"", "let x = $\nset x to x + $\ntell \"{x}\"",
    "let x = $\nmove x to discard\nmove x to deck", "once per stir for $:\n    do stir",
    "if chosen is Land:\n    do stir\n    move $ to chosen.guests",
    "if chosen is Land:\n    do stir\n    increase chosen.marks[sea] by chosen.points",
    "if p.pet is not nothing:\n    do stir\n    score p.pet.power for $",
    "until end of trial:\n    cost(@, _) is $ if $\nscore cost(p, card) for p",
]  # fmt: skip


def game(bodies):
    """The files of a game in which each body is the action `try_N`."""
    files = dict(read_folder(ROOT / "tests" / "dsl" / "check" / NAME))
    offers = ", ".join(f"try_{number}(p, card, n)" for number in range(len(bodies)))
    lines = ["rulec 1", "phase trial(p: Player, card: Card, n: int):", f"    p acts: {offers}"]
    owners = {}
    for number, body in enumerate(bodies):
        lines.append(f"action try_{number}(p: Player, card: Card, n: int):")
        for line in body.split("\n"):
            lines.append(f"    {line}")
            owners[len(lines)] = number
    files[f"{NAME}.rules"] += '\ninclude "trials.rules"\n'
    return {**files, "trials.rules": "\n".join(lines)}, owners


def accepted(bodies):
    """Those with no error, and the model of the game that has them."""
    while True:
        files, owners = game(bodies)
        checked = check(files, NAME)
        if checked.model:
            return bodies, checked.model
        refused = {owners[found.line] for found in checked.diagnostics if found.severity == "error"}
        bodies = [body for number, body in enumerate(bodies) if number not in refused]


class Pool:
    """Accepted expressions by type, so that rare types are tried as often as common ones.

    Most code is refused, so a shape is mostly tried close to the types that it was accepted with.
    """

    def __init__(self, random):
        self.random = random
        self.by_type = defaultdict(list)
        self.fitted = defaultdict(list)
        self.recipes = {}
        self.add(LEAVES)

    def add(self, expressions):
        bodies, model = accepted([f"let x = {one}" for one in dict.fromkeys(["0", *expressions])])
        kept = [body.removeprefix("let x = ") for body in bodies]
        for number, text in enumerate(kept):
            (let,) = model.actions[f"try_{number}"].body
            if len(text) < 120 and text not in self.by_type[let.local.type]:
                self.by_type[let.local.type].append(text)
        return self._learn(kept)

    def expressions(self, count):
        return self.add([self._filled(EXPRESSIONS) for _ in range(count)])

    def statements(self, count):
        bodies = dict.fromkeys(["do stir", *(self._filled(STATEMENTS) for _ in range(count))])
        return self._learn(accepted(list(bodies))[0])

    def _learn(self, kept):
        for shape, types in filter(None, map(self.recipes.get, kept)):
            self.fitted[shape].append(types)
        return kept

    def _filled(self, shapes):
        random, shape = self.random, self.random.choice(shapes)
        known = [type for type, texts in self.by_type.items() if texts]
        common = [m.INT, m.BOOL, m.PLAYER, *known[:20]]
        types = [random.choice(random.choice([known, common])) for _ in range(shape.count("$"))]
        if self.fitted[shape]:
            earlier = random.choice(self.fitted[shape])
            types = [
                random.choice([old, old, new]) for old, new in zip(earlier, types, strict=True)
            ]
        parts = (random.choice(self.by_type[type]) for type in types)
        text = re.sub("@", lambda _: random.choice(["p", "card", "n"]), shape)
        text = re.sub("[$]", lambda _: next(parts), text)
        self.recipes[text] = shape, types
        return text
