"""The ruleset so far, the names in reach at a place in it, and the writer's decisions."""

from collections import defaultdict

from attrs import define, evolve, field, frozen

# Each is declared once something uses it.
DECLARATIONS = {
    "deck": ("table", "deck: pile of Card, seen by nobody"),
    "pool": ("table", "pool: pile of Card"),
    "shelf": ("table", "shelf: pile of Card"),
    "rack": ("table", "rack: pile of Tool"),
    "n": ("table", "n: int = 1"),
    "dial": ("table", "dial: 0 to 4 = 2"),
    "huge": ("table", "huge: int = 400000000"),
    "fuel": ("table", "fuel: int = 3"),
    "clay": ("table", "clay: int = 6"),
    "flag": ("table", "flag: bool"),
    "trump": ("table", "trump: Colour = green"),
    "leader": ("table", "leader: Player"),
    "champion": ("table", "champion: maybe Player"),
    "marked": ("table", "marked: maybe Card"),
    "bid": ("table", "bid: maybe int"),
    "readied": ("table", "readied: maybe Effect"),
    "numbers": ("table", "numbers: list of int = [2, 0, 2]"),
    "queue": ("table", "queue: list of Player = [player 2, player 1, player 2, player 2]"),
    "noted": ("table", "noted: list of Card"),
    "trail": ("table", "trail: list of int"),
    "stock": ("table", "stock: int per Colour = 1"),
    "hand": ("player", "hand: pile of Card, seen by owner"),
    "brow": ("player", "brow: pile of Card, seen by others"),
    "coins": ("player", "coins: int = 2"),
    "lives": ("player", "lives: 0 or more = 3"),
    "ready": ("player", "ready: bool = true"),
    "pet": ("player", "pet: maybe Card"),
    "seen": ("player", "seen: bool per Colour"),
    "tapped": ("card", "tapped: bool"),
    "paint": ("card", "paint: int per Colour = 0"),
    "friend": ("card", "friend: maybe Card"),
    "traps": ("player", "traps: pile of Card, face down seen by owner"),
    "aim": ("table", "aim: maybe Tool or Box or Player"),
    "wish": ("table", 'wish: name of Tool = "Saw"'),
    "row": ("table", "row: pile of Card per 2 to 4"),
    "racks": ("player", "racks: pile of Card per Colour, seen by owner"),
    "tally": ("table", "tally: int per -1 to 1"),
    "board": ("table", "board: 3 by 2 grid of Card"),
    "land": ("table", "land: grid of Card"),
    "plot": ("player", "plot: 2 by 2 grid of Card, seen by owner"),
    "spot": ("table", "spot: maybe Space"),
    "route": ("table", "route: list of Space"),
    "Colour": ("player", "each Colour: int = 1"),
    "level": ("option", "option level: 0 to 3 = 1"),
    "fast": ("option", "option fast: bool = false"),
    "tint": ("option", "option tint: Colour = blue"),
}
TOOLS, BOXES = ("Awl", "Saw", "Axe"), ("Crate", "Chest")
# Only in rulesets whose cards live. The first is a token, and the second the other side of "Awl".
LATE_TOOLS = ("Peg", "Bit")
COLOURS = ("red", "green", "blue")
ARGUMENTS = {"int": (1, 0, 2, 3), "colour": COLOURS, "bool": ("true", "false")}
WRITTEN_TYPES = {
    "int": "int",
    "bool": "bool",
    "colour": "Colour",
    "player": "Player",
    "card": "Card",
    "maybe player": "maybe Player",
    "maybe card": "maybe Card",
    "ints": "list of int",
    "players": "list of Player",
    "cards": "list of Card",
    "pile": "pile of Card",
    "space": "Space",
    "name": "name of Tool",
    "target": "Tool or Box or Player",
}
LISTS = {"int": "ints", "colour": "colours", "player": "players", "card": "cards"}
LISTS |= {"effect": "effects", "bool": "bools", "name": "names", "target": "targets"}
LISTS |= {"space": "spaces", "pile": "piles", "cards": "sets"}


@frozen
class Scope:
    names: tuple = ()  # Pairs of a name and its type, innermost last.
    changeable: tuple = ()
    values: int = 99  # How many of the values may be read, so that none depends on itself.
    effects: bool = True  # Whether `effects(…)` may be read, for the same reason.
    phases: tuple = ()  # Those that are running, and may be ended.
    in_before: bool = False
    part: str | None = None  # Inside `at once`, the player who may be asked.
    in_block_at_once: bool = False
    quiet: bool = False  # It sets nothing off, so it cannot lead back to itself.
    nesting: int = 0

    def but(self, **changes):
        return evolve(self, **changes)

    def having(self, *names):
        return evolve(self, names=tuple(dict(self.names + names).items()))

    def named(self, *types):
        return [name for name, type in self.names if type in types]


@define
class Subject:
    """A value, a phase, an event or an action. For an action, `given` of the types are passed."""

    role: str
    name: str
    types: tuple
    given: int = 0
    result: str | None = None
    at_once: bool = False  # Whether its first player is one whose part of `at once` it runs in.
    finished: bool = False


@define
class Draft:
    below: object  # Gives a number from 0 that is less than its argument.
    risk: int = 0  # How often, in a hundred, something is written without the care it needs.
    budget: int = 0  # Of statements.
    depth: int = 0  # How often, in a hundred, an expression may go a level deeper than usual.
    lives: bool = False  # Whether it uses "Cards that live".
    has_places: bool = False  # Whether it has rows of piles and grids.
    count: int = 0
    fields: dict = field(factory=dict)
    declarations: list = field(factory=list)
    subjects: list = field(factory=list)
    values: list = field(factory=list)
    rules: list = field(factory=list)
    card_rules: dict = field(factory=lambda: defaultdict(list))
    abilities: dict = field(factory=lambda: defaultdict(list))
    gainable: list = field(factory=list)  # Each ability, with the type of its parameter.
    labels: list = field(factory=list)
    weights: dict = field(factory=dict)
    absent: set = field(factory=set)  # Words that this ruleset does without.

    def pick(self, options):
        return options[self.below(len(options))] if len(options) > 1 else options[0]

    def chance(self, percent):
        return percent > 0 and self.below(20) >= 20 - max(percent // 5, 1)

    def dares(self):
        return self.chance(self.risk)

    def weighted(self, options):
        """One of pairs of a weight and an alternative."""
        left = self.below(sum(weight for weight, _ in options))
        for weight, option in options:
            left -= weight
            if left < 0:
                return option
        raise AssertionError

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def allowed(self, form):
        return not any(word in form for word in self.absent)

    @property
    def faces(self):
        return TOOLS + BOXES + LATE_TOOLS * self.lives

    def use(self, name):
        if name not in self.fields:
            self.fields[name] = DECLARATIONS[name]
        return name


def call(name, arguments):
    return f"{name}({', '.join(arguments)})" if arguments else name


def indented(head, lines):
    return [f"{head}:", *(f"    {line}" for line in lines)]
