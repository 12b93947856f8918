"""What a game consists of, and the ways in which it can fail."""

from typing import NamedTuple

from attrs import define, field

from rulec_dsl import limits
from rulec_dsl import model as m

# Far below the language's limits, whose steps the evaluator does not count exactly.
MOST_STATEMENTS_PER_MOVE = 20_000
MOST_DEPTH = 40


class Failure(Exception):
    """A rule went wrong. `code` is its entry in `docs/errors/running.md`."""

    def __init__(self, code):
        super().__init__(code)
        self.code = code


class GaveUp(Exception):
    """The evaluator cannot say how a move ends, most often because it is too long or too deep."""


class Space(NamedTuple):
    x: int
    y: int


@define(eq=False)
class Card:
    face: m.Face
    fields: dict = field(factory=dict, repr=False)
    pile: "Pile" = field(default=None, repr=False)  # None once it is removed.
    number: int | None = None
    facing: str | None = None  # None while it has not been turned.
    first_owner: int | None = None
    token: bool = False
    space: Space | None = None

    @property
    def holder(self):
        return self.pile.holder if self.pile and isinstance(self.pile.holder, Card) else None

    @property
    def owner(self):
        return self.pile and self.pile.owner

    @property
    def is_gone(self):
        return self.holder.is_gone if self.holder else self.pile is None

    @property
    def is_face_up(self):
        if self.facing:
            return self.facing == "up"
        return self.pile is None or self.pile.declared.seen_by == "all"

    @property
    def unusual_facing(self):
        """Its facing, unless it lies as its pile's cards do anyway."""
        if self.facing == "up" and self.pile.declared.seen_by == "all":
            return None
        if self.facing == "down" and self.pile.declared.face_down is None:
            return None
        return self.facing

    def is_seen_by(self, seat):
        if self.is_face_up:
            return True
        declared, own = self.pile.declared, self.owner == seat
        audience = (self.facing and declared.face_down) or declared.seen_by
        return {"all": True, "nobody": False, "owner": own, "others": not own}[audience]

    def looks(self):
        """Equal for identical copies."""
        fields = (
            tuple(card.looks() for card in one.cards) if isinstance(one, Pile) else one
            for one in self.fields.values()
        )
        return self.face, self.unusual_facing, *fields

    def __repr__(self):
        return self.face.name


@define(eq=False)
class Pile:
    declared: m.Field = field(repr=False)
    holder: object  # None for the table, a seat or a card
    cards: list = field(factory=list)
    member: str | None = None  # Which one of a row it is.

    @property
    def name(self):
        return self.declared.name if self.member is None else f"{self.declared.name} {self.member}"

    @property
    def owner(self):
        return self.holder.owner if isinstance(self.holder, Card) else self.holder


class Use(NamedTuple):
    """A rule that a card has. `printed_at` is its place in the card's row, or None if gained."""

    rule: str
    arguments: tuple
    printed_at: int | None


class Effect(NamedTuple):
    """One `effect` clause, of one of the rules that a card has."""

    card: Card
    use: Use
    clause: m.Effect


class Mark(NamedTuple):
    """What may happen once per phase has happened: for a card, a seat, both or neither."""

    what: m.Once | m.OncePer | m.Effect
    card: Card | None
    seat: int | None

    @property
    def owner(self):
        return self.card.owner if self.card and self.seat is None else self.seat


@define(eq=False)
class Duration:
    """An `until` that holds now. `part` is the seat whose part of an `at once` began it."""

    statement: m.Lasting
    arguments: tuple
    clauses: list  # Those that still hold, each with the names around it.
    source: str
    this: Card | None
    part: int | None


@define(eq=False)
class Grant:
    """A card has gained or lost something, for as long as a `Duration` or for good."""

    statement: m.Grant
    arguments: tuple
    card: Card
    given: tuple
    part: int | None


class World:
    """Everything about a game but the place that its rules have reached."""

    def __init__(self, model, players, options, chance, checks_invariants):
        self.model = model
        self.seats = tuple(range(players))
        self.options = options
        self.chance = chance
        self.checks_invariants = checks_invariants
        self.table = self.starting_fields(model.table, None)
        self.players = [self.starting_fields(model.player, seat) for seat in self.seats]
        self.scores = [0] * players
        self.ledger = []
        self.winners = None
        self.latest_mover = 0
        self.durations = []
        self.grants = []
        self.cards = []  # All that have ever been in the game.
        # For each phase, the marks made since it last started.
        self.used = {phase: set() for phase in model.phases}
        self.statements_run = 0
        self.values_read = None  # A dict while moves are listed, which changes nothing.
        self.recursions = ()  # The circle of each value that is reading itself.
        # The classes of the model's nodes, and the names of the built-ins, that have been run.
        self.reached = set()

    def starting_fields(self, declared, holder):
        return {name: self._starting(one, holder) for name, one in declared.items()}

    def _starting(self, declared, holder):
        def entry(member=None):
            is_pile = isinstance(declared.type, m.PileType)
            return Pile(declared, holder, member=member) if is_pile else declared.default

        if declared.index:
            return tuple(map(entry, self.model.enums[declared.index].members))
        return entry()

    def new_card(self, face):
        card = Card(face)
        card.fields = self.starting_fields(self.model.kinds[face.kind].fields, card) | face.fields
        return card

    def fields_of(self, holder):
        if isinstance(holder, Card):
            return holder.fields
        return self.table if holder is None else self.players[holder]

    def declared(self, holder):
        if isinstance(holder, Card):
            return self.model.kinds[holder.face.kind].fields
        return self.model.table if holder is None else self.model.player

    def piles_of(self, holder):
        for name, declared in self.declared(holder).items():
            if isinstance(declared.type, m.PileType):
                value = self.fields_of(holder)[name]
                yield from value if declared.index else [value]

    def clockwise(self, seat):
        return self.seats[seat:] + self.seats[:seat]


def within_limit(value):
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        raise Failure("number-too-large")
    return value


def within_range(value, declared):
    """Only a number by itself is held to its range, not the items of a list."""
    if isinstance(declared, m.MaybeType):
        declared = declared.item
    if isinstance(declared, m.IntType) and value is not None:
        too_low = declared.low is not None and value < declared.low
        if too_low or (declared.high is not None and value > declared.high):
            raise Failure("out-of-range")
    return value


def check_length(length):
    if length > limits.LIST_LENGTH:
        raise Failure("list-too-long")
