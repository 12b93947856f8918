"""A whole checked ruleset. Declarations refer to each other by name."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, Protocol, TypeAlias

from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.model.examples import DeckExample, Example
from rulec_dsl.model.expressions import Binder, Expr, Local
from rulec_dsl.model.statements import Block, Clause
from rulec_dsl.model.types import Constant, PileType, Type
from rulec_dsl.records import record

Audience: TypeAlias = Literal["all", "nobody", "owner", "others"]
# What an edit is called where a rule's name would stand. No rule can have it.
BY_HAND = "the host"


@record
class Enum:
    """One with a `first` number stands for the range of a `per 1 to 7`, and is named so."""

    name: str
    members: tuple[str, ...]
    span: Span
    first: int | None = None
    sentence: str = ""


@record
class Grid:
    """With no size, it grows. A fixed grid's columns and rows count from 1."""

    size: tuple[int, int] | None


@record
class Option:
    """A number, a truth or an enum."""

    name: str
    type: Type
    default: Constant
    sentence: str
    span: Span


@record
class InPlay:
    """Where a pile's cards' rules hold. `holders` is a list of players; None is the owner."""

    this: Local
    holders: Expr | None = None
    condition: Expr | None = None


@record
class Field:
    """A field of the table, of each player or of a kind of card.

    A counter or a row of piles has an enum's name as `index`; `type` and `default` are an entry's.
    `each Resource` is a counter named after its enum, and `spread`: it shows as one field a member.
    `changes` is false for a card field that nothing assigns, on any kind. Card fields of one name
    agree on everything but their range, their default and the kinds in a pile.
    `required` is true for a number or enum card field with no written default that nothing assigns:
    every table row must give it. `face_down` says who sees a pile's face-down cards, if it says so.
    """

    name: str
    type: Type
    default: Constant
    span: Span
    index: str | None = None
    spread: bool = False
    changes: bool = True
    seen_by: Audience = "all"
    in_play: InPlay | None = None
    required: bool = False
    face_down: Audience | None = None
    forgets: bool = False
    is_other_side: bool = False
    grid: Grid | None = None
    # An empty one says that this is bookkeeping.
    sentence: str | None = None

    @property
    def is_secret(self) -> bool:
        """Whether it is hidden from somebody, and no pile."""
        return self.seen_by != "all" and not isinstance(self.type, PileType)

    @property
    def all_seen_by(self) -> Audience:
        """Who sees every card of a pile, however it lies."""
        if self.face_down in (None, "all", self.seen_by):
            return self.seen_by
        return self.face_down if self.face_down and self.seen_by == "all" else "nobody"


@record
class Kind:
    name: str
    fields: Mapping[str, Field]
    span: Span
    sentence: str = ""


@record
class RuleUse:
    rule: str
    arguments: tuple[Constant, ...] = ()


@record
class Face:
    """A table row. `fields` has every field of the kind but its piles; a counter is a tuple."""

    kind: str
    name: str
    copies: int
    fields: Mapping[str, Constant]
    rules: tuple[RuleUse, ...]
    text: str
    span: Span
    other_side: str | None = None
    # Whether `text` is put together from its rules' sentences.
    text_is_made: bool = False


@record
class CardSource:
    """A `cards` line. With no pile, the faces are only there for deck lists and rules to name.

    `condition` and `copies` read only `this`, options, `players`, and values that read no more.
    """

    faces: tuple[str, ...]
    pile: str | None
    per_player: bool
    this: Local
    condition: Expr | None
    copies: Expr | None
    span: Span


@record
class TableReading:
    """How one kind's table was read. It has no bearing on play.

    `renamed` pairs a column with the other heading that it came from. `unread` and `unread_rows`
    are the headings and the number of rows that no `cards` line reads.
    """

    kind: str
    file: str
    sheet: str | None
    renamed: tuple[tuple[str, str], ...]
    unread: tuple[str, ...]
    unread_rows: int
    warnings: tuple[Diagnostic, ...]


@record
class DeckSection:
    name: str
    pile: str


@record
class DeckEntry:
    section: str
    face: str
    count: int
    span: Span


@record
class DeckList:
    name: str
    entries: tuple[DeckEntry, ...]
    span: Span


@record
class Value:
    """A value, or a chart: then `base` is a `Chart`."""

    name: str
    parameters: tuple[Local, ...]
    type: Type
    base: Expr
    shown: bool
    sentence: str
    span: Span
    shown_to: Audience = "all"


@record
class Reactions:
    """How the reactions to an event, a phase or an action run.

    `first` reads its parameters. It is a player to go round from, or cards in their order.
    """

    looks_back: bool = False
    first: Expr | None = None
    owners_choose: bool = False


@record
class Phase:
    name: str
    parameters: tuple[Local, ...]
    body: Block
    sentence: str
    span: Span
    reactions: Reactions = Reactions()


@record
class Action:
    """`given` come from where it is offered; the player picks `chosen`."""

    name: str
    me: Local
    given: tuple[Local, ...]
    chosen: tuple[Binder, ...]
    body: Block
    sentence: str
    span: Span
    reactions: Reactions = Reactions()


@record
class Event:
    name: str
    parameters: tuple[Local, ...]
    sentence: str
    span: Span
    reactions: Reactions = Reactions()


@record
class Rule:
    """A rule of the game, a card's own rule (named as the card) or an ability.

    Rules run by rising `tier`. Each game rule has a tier to itself. Card rules and abilities
    share one, after the game's, unless `before` or `after` sets them apart. They have `this` and
    `owner`. An ability's sentence keeps its `{parameter}` gaps.
    """

    name: str
    origin: Literal["game", "card", "ability"]
    sentence: str
    clauses: tuple[Clause, ...]
    tier: int
    span: Span
    this: Local | None = None
    owner: Local | None = None
    parameters: tuple[Local, ...] = ()


@record
class Invariant:
    """Checked after each move, at the end, or `before` or `when` a subject, as in `Hook`."""

    sentence: str
    condition: Expr
    span: Span
    timing: Literal["always", "end", "before", "when"] = "always"
    subject: str | None = None
    parameters: tuple[Local, ...] = ()


@record
class Preference:
    """One line of a strategy.

    For an action, `parameters` are its given and chosen ones. For `choose(name)` there is one
    parameter, and `choice` is that name. `accept` and `skip` have none.
    """

    avoid: bool
    action: str
    choice: str | None
    parameters: tuple[Local, ...]
    guard: Expr | None
    keys: tuple[Expr, ...]
    span: Span


@record
class Strategy:
    name: str
    me: Local
    preferences: tuple[Preference, ...]
    sentence: str
    span: Span


@record
class Wording:
    """A line of `wording`. `when` is `from`, `is`, `rises` or `falls`, and `value` goes with it.

    An empty `log` marks bookkeeping, and `key` a key moment.
    """

    about: str
    name: str | None
    when: str | None = None
    value: str | int | None = None
    log: str | None = None
    key: bool = False
    button: str | None = None
    called: str | None = None


@record
class Look:
    """Hints for front ends. `image` is a path inside the ruleset's folder."""

    colour: str | None = None
    icon: str | None = None
    image: str | None = None
    label: str | None = None
    hidden: bool = False
    # Where a field stands on a card, or a pile in its owner's part of the table.
    place: str | None = None
    drawn: str | None = None
    grouped_by: str | None = None
    # The pile on whose cards a list's entries lie.
    on: str | None = None
    # In print: the picture on a kind's back, and the field in which a card's two sides agree.
    back: str | None = None
    paired_by: str | None = None
    sideways: bool = False


class Reader(Protocol):
    """Checks what a host types. Each card named in quotes is a parameter, which has its name."""

    def edit(self, text: str, players: int, model: Model) -> Phase | list[Diagnostic]: ...
    def expression(self, text: str, players: int) -> Value | list[Diagnostic]: ...


@record
class Model:
    """Phases, actions, events and values share one set of names. `rules` is in running order.

    `variants` has the sentence of every declared variant, and `applied` those built in. The
    examples are those of the applied variants or, with none applied, those of the plain game.
    `fingerprint` changes with the rules and cards, but not with layout, comments or examples.
    """

    name: str
    title: str
    about: str
    players: range
    span: Span
    fingerprint: str
    enums: Mapping[str, Enum]
    options: Mapping[str, Option]
    table: Mapping[str, Field]
    player: Mapping[str, Field]
    kinds: Mapping[str, Kind]
    faces: Mapping[str, Face]
    card_sources: tuple[CardSource, ...]
    values: Mapping[str, Value]
    phases: Mapping[str, Phase]
    actions: Mapping[str, Action]
    events: Mapping[str, Event]
    rules: Mapping[str, Rule]
    invariants: tuple[Invariant, ...]
    strategies: Mapping[str, Strategy]
    examples: tuple[Example | DeckExample, ...]
    deck_sections: tuple[DeckSection, ...]
    deck_lists: tuple[DeckList, ...]
    variants: Mapping[str, str]
    applied: tuple[str, ...]
    looks: Mapping[str, Look]
    wordings: tuple[Wording, ...] = ()
    bot: str | None = None
    # The value that tells the bots how well a player stands.
    standing: str | None = None
    language: str = "en"
    score_range: tuple[int, int] | None = None
    most_moves: int | None = None
    # The errors of examples, which are then left out. They do not keep the game from being played.
    example_faults: tuple[Diagnostic, ...] = ()
    tables: tuple[TableReading, ...] = ()
    # The cards whose names stand as values in the rules or the tables, so that a game may make one.
    makeable: frozenset[str] = frozenset()
    # The values that can read themselves, each with those of its cycle.
    recursive: Mapping[str, frozenset[str]] = MappingProxyType({})
    reader: Reader | None = None
    # The phases and values whose sentence is written as `""`, which a rulebook leaves out.
    bookkeeping: frozenset[str] = frozenset()

    @property
    def tokens(self) -> list[str]:
        """The cards that only the rules can bring into a game."""
        dealt = {name for line in self.card_sources if line.pile for name in line.faces}
        dealt |= {entry.face for deck in self.deck_lists for entry in deck.entries}
        dealt |= {self.faces[name].other_side or name for name in dealt if name in self.faces}
        return [name for name in self.faces if name in self.makeable and name not in dealt]
