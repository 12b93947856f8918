"""The syntax tree: what was written and where, with no meaning attached.

Spans take no part in equality, so two trees are equal when they say the same thing. The span of a
node with a block is its head alone (up to the colon); `Declaration` heads likewise.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import field, fields

from rulec_dsl.diagnostics import Span
from rulec_dsl.records import record


@record
class Node:
    span: Span = field(repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and _content(self) == _content(other)

    def __hash__(self) -> int:
        return hash(_content(self))


def _content(node: Node) -> tuple[object, ...]:
    return type(node), *(getattr(node, part.name) for part in fields(type(node))[1:])


# Expressions. Round brackets leave no node.


@record
class Name(Node):
    """One occurrence of a name, wherever it stands."""

    text: str


@record
class Number(Node):
    """`3`. In ranges, charts and `scores` it may be negative; elsewhere `-3` is a `Negate`."""

    value: int


@record
class Truth(Node):
    value: bool


@record
class Nothing(Node):
    pass


@record
class Text(Node):
    """Words in quotes, with escapes undone. Braces mean nothing here."""

    value: str


@record
class Template(Node):
    """Words with `{gaps}`: a `tell`, a prompt or an ability's sentence. `{{` is a brace."""

    parts: tuple[str | Expression, ...]


@record
class Seat(Node):
    """`player 1`"""

    number: int


@record
class ListOf(Node):
    """`[a, b]`"""

    items: tuple[Expression, ...]


@record
class Attribute(Node):
    """`holder.name`, and `Terrain.forest`."""

    holder: Expression
    name: Name


@record
class Index(Node):
    """`holder[index]`"""

    holder: Expression
    index: Expression


@record
class Call(Node):
    """`name(arguments)`"""

    name: Name
    arguments: tuple[Expression, ...]


@record
class Negate(Node):
    operand: Expression


@record
class Arithmetic(Node):
    operator: Literal["+", "-", "*", "mod", "rounded down", "rounded up"]
    left: Expression
    right: Expression


@record
class Range(Node):
    """`low to high`, as a list."""

    low: Expression
    high: Expression


@record
class Compare(Node):
    """Also `x in xs` with neither `where` nor `by`, even as the argument of `highest`."""

    operator: Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
    left: Expression
    right: Expression


@record
class Empty(Node):
    """The word in `xs is empty`."""


@record
class Facing(Node):
    """`face up`, `face down`"""

    side: Literal["up", "down"]


@record
class Has(Node):
    card: Expression
    ability: Name


@record
class Is(Node):
    """`subject is [not] empty`, `nothing`, `Land`, `"Night Porter"` or `face up`."""

    subject: Expression
    negated: bool
    what: Empty | Nothing | Name | Text | Facing


@record
class Not(Node):
    operand: Expression


@record
class Logic(Node):
    """A whole chain of `and`, or of `or`."""

    operator: Literal["and", "or"]
    operands: tuple[Expression, ...]


@record
class Otherwise(Node):
    value: Expression
    fallback: Expression


@record
class Conditional(Node):
    """`if test then yes else no`"""

    test: Expression
    yes: Expression
    no: Expression


@record
class Binder(Node):
    """`[secret] name in source [by step] [where test]`"""

    name: Name
    source: Expression
    where: Expression | None
    step: Expression | None = None
    secret: bool = False


@record
class Selection(Node):
    """`(x in xs where test)` or `(x in xs [where test] by keys)`: it has a test, keys or both."""

    binder: Binder
    keys: tuple[Expression, ...]


@record
class Comprehension(Node):
    """`(result for x in xs where test for …)`"""

    result: Expression
    binders: tuple[Binder, ...]


Expression: TypeAlias = (
    Name | Number | Truth | Nothing | Text | Seat | ListOf | Attribute | Index | Call | Negate
    | Arithmetic | Range | Compare | Is | Not | Logic | Otherwise | Conditional | Selection
    | Comprehension | Has
)  # fmt: skip


# Types


@record
class NamedType(Node):
    """`int`, `bool`, `text`, `Player`, `Card`, `Effect`, an enum, a kind, or `Land or Monster`."""

    names: tuple[Name, ...]


@record
class RangeType(Node):
    """`0 to 6`, `0 or more`, `0 or less`. A chart's row `3` and `players 4` have `low == high`."""

    low: int | None
    high: int | None


@record
class PileType(Node):
    item: NamedType


@record
class GridType(PileType):
    """`grid of Tile`, or with a `size`, `3 by 3 grid of Tile`."""

    size: tuple[int, int] | None


@record
class NameType(Node):
    item: NamedType


@record
class ListType(Node):
    item: Type


@record
class MaybeType(Node):
    item: Type


Type: TypeAlias = NamedType | RangeType | PileType | NameType | ListType | MaybeType


# Shared parts


@record
class Parameter(Node):
    """`name: type`"""

    name: Name
    type: Type


@record
class Use(Node):
    """A phase, event or action with what it is given: `turn(p)`. No brackets: no arguments."""

    name: Name
    arguments: tuple[Expression, ...]


@record
class Subject(Node):
    """What a clause is about: `play(card)`. `_` is a name like any other. No brackets: `()`."""

    name: Name
    parameters: tuple[Name, ...]


# Statements


@record
class Let(Node):
    name: Name
    value: Expression


@record
class Assign(Node):
    """`set target to value`, `increase target by value`, `decrease target by value`"""

    how: Literal["set", "increase", "decrease"]
    target: Expression
    value: Expression


@record
class Move(Node):
    """`where` is "bottom" for a plain `to`. For "before" and "after", `target` is a card."""

    cards: Expression
    where: Literal["bottom", "top", "before", "after"]
    target: Expression
    binders: tuple[Binder, ...]
    facing: Facing | None = None
    space: Expression | None = None


@record
class Draw(Node):
    count: Expression
    source: Expression
    target: Expression
    facing: Facing | None = None
    space: Expression | None = None


@record
class Turn(Node):
    cards: Expression
    facing: Facing


@record
class Create(Node):
    """`create [a copy of] what in pile [facing] [as name]`"""

    is_copy: bool
    what: Expression
    pile: Expression
    space: Expression | None
    facing: Facing | None
    name: Name | None


@record
class Transform(Node):
    """`transform cards into [a copy of] what [keeping its changes]`"""

    cards: Expression
    is_copy: bool
    what: Expression
    keeps_changes: bool


@record
class Treat(Node):
    """`flip cards`, `reset cards`, `remove cards from the game`"""

    how: Literal["flip", "reset", "remove"]
    cards: Expression


@record
class Duration(Node):
    """`until end of phase`, `until next phase(arguments)`"""

    moment: Literal["end", "next"]
    phase: Use


@record
class Grant(Node):
    """`cards gains ability(arguments)`, or `cards loses ability`. With none, it loses all."""

    gains: bool
    cards: Expression
    ability: Use | None
    duration: Duration | None
    only_printed: bool = False


@record
class Shuffle(Node):
    pile: Expression


@record
class Chance(Node):
    """`chance chooses name in source [where test]`"""

    binder: Binder


@record
class Show(Node):
    cards: Expression
    to: Expression | None


@record
class Tell(Node):
    text: Template
    to: Expression | None


@record
class Score(Node):
    points: Expression
    player: Expression


@record
class Branch(Node):
    test: Expression
    body: Block


@record
class If(Node):
    """`if`, each `else if`, and the `else`, which is `()` when there is none."""

    branches: tuple[Branch, ...]
    otherwise: Block


@record
class For(Node):
    binder: Binder
    at_once: bool
    body: Block


@record
class While(Node):
    test: Expression
    body: Block


@record
class Repeat(Node):
    times: Expression
    body: Block


@record
class Do(Node):
    phase: Use


@record
class End(Node):
    phase: Name


@record
class Winners(Node):
    players: Expression


@record
class Announce(Node):
    event: Use
    each: Binder | None
    body: Block


@record
class Cancel(Node):
    pass


@record
class Resolve(Node):
    what: Expression
    player: Expression


@record
class Once(Node):
    """`once per phase [for player]:`"""

    phase: Name
    player: Expression | None
    body: Block


@record
class Until(Node):
    """`until end of phase:` or `until next phase(arguments):`"""

    moment: Literal["end", "next"]
    phase: Use
    clauses: tuple[Clause, ...]


@record
class Acts(Node):
    """`player acts [until enders] ["prompt"]: offers`"""

    player: Expression
    until: tuple[Use, ...]
    offers: tuple[Use, ...]
    sentence: Template | None = None


@record
class Secretly(Node):
    """`all players secretly ["prompt"]: offers`"""

    players: Expression
    offers: tuple[Use, ...]
    sentence: Template | None = None


@record
class Claim(Secretly):
    """`first of players may ["prompt"]: offers`"""


@record
class Choose(Node):
    """`player [looks and] chooses [up to | exactly | least to] [count] binder ["prompt"]`"""

    player: Expression
    looks: bool
    amount: Literal["one", "up to", "exactly"]
    count: Expression | None
    binder: Binder
    prompt: Template | None
    least: Expression | None = None


@record
class MayChoose(Node):
    """`player [looks and] may choose binder ["prompt"]:`"""

    player: Expression
    looks: bool
    binder: Binder
    prompt: Template | None
    body: Block
    otherwise: Block


@record
class May(Node):
    """`player may "prompt":`"""

    player: Expression
    prompt: Template
    body: Block
    otherwise: Block


@record
class Pay(Node):
    """`player pays amount from binder up to available as name ["prompt"]:`"""

    player: Expression
    amount: Expression
    binder: Binder
    available: Expression
    name: Name
    body: Block
    sentence: Template | None = None


Statement: TypeAlias = (
    Let | Assign | Move | Draw | Shuffle | Chance | Show | Tell | Score | If | For | While | Repeat
    | Do | End | Winners | Announce | Cancel | Resolve | Once | Until | Acts | Secretly | Choose
    | MayChoose | May | Pay | Turn | Create | Transform | Treat | Grant
)  # fmt: skip
Block: TypeAlias = tuple[Statement, ...]


# Clauses. The grammar lets any clause stand in any rule, card rule, ability or `until`.


@record
class Requires(Node):
    """`subject requires test [if able] [if condition]`"""

    subject: Subject
    test: Expression
    if_able: bool
    condition: Expression | None


@record
class AllowedOnce(Node):
    """`subject is allowed once per phase`"""

    subject: Subject
    phase: Name


@record
class Change(Node):
    subject: Subject
    how: Literal["is", "increases", "decreases", "multiplied", "at least", "at most"]
    value: Expression
    condition: Expression | None


@record
class Reaction(Node):
    moment: Literal["before", "when"]
    subject: Subject
    condition: Expression | None
    body: Block


@record
class DecksRequire(Node):
    """`decks require test [for binder] [if condition]`"""

    test: Expression
    binder: Binder | None
    condition: Expression | None


@record
class Effect(Node):
    """`effect [label] [once per phase [for owner]] [if condition]:`"""

    label: Name | None
    once_per: Name | None
    condition: Expression | None
    body: Block
    for_owner: bool = False


Clause: TypeAlias = Requires | AllowedOnce | Change | Reaction | DecksRequire | Effect


# Declarations


@record
class GameLine(Node):
    """`players 2 to 4`, `bot cautious`, `standing might`, `scores 0 to 9`, `moves up to 500`."""

    key: Literal["players", "bot", "standing", "language", "scores", "moves"]
    value: RangeType | Name | Number | Text


@record
class Game(Node):
    title: Text
    about: Text | None
    lines: tuple[GameLine, ...]


@record
class Include(Node):
    """A `Text` is a file of the folder, and a `Name` one of the standard library."""

    target: Text | Name


@record
class Enum(Node):
    name: Name
    members: tuple[Name, ...]
    sentence: Text | None = None


@record
class Option(Node):
    name: Name
    type: Type
    default: Expression
    sentence: Text | None


@record
class SeenBy(Node):
    who: Literal["all", "nobody", "owner", "others"]


@record
class InPlay(Node):
    players: Expression | None
    test: Expression | None


@record
class FaceDownSeenBy(Node):
    who: Literal["all", "nobody", "owner", "others"]


@record
class Forgets(Node):
    pass


@record
class OtherSide(Node):
    pass


@record
class Field(Node):
    """`name: type [per Enum] [= default] [, seen by …] [, in play …]`, and the rarer traits.

    With `each`, `name` is the enum in `each Resource: type`.
    """

    name: Name
    each: bool
    type: Type
    per: Name | RangeType | None
    default: Expression | None
    seen_by: SeenBy | None
    in_play: InPlay | None
    face_down: FaceDownSeenBy | None = None
    forgets: Forgets | None = None
    other_side: OtherSide | None = None
    sentence: Text | None = None


@record
class Kind(Node):
    """`card Land:` with its fields, or `card Land` with none."""

    name: Name
    sentence: Text | None
    fields: tuple[Field, ...]


@record
class State(Node):
    """A `table:` or `player:` block."""

    holder: Literal["table", "player"]
    fields: tuple[Field, ...]


@record
class ColumnSource(Node):
    """`field[.entry] from heading`, where `field` may also be a column such as `name`."""

    field: Name
    entry: Name | None
    heading: Text


@record
class Ignore(Node):
    headings: tuple[Text, ...]


@record
class RowsWhere(Node):
    """`rows where heading is value or value`"""

    heading: Text
    values: tuple[Text, ...]


@record
class Cards(Node):
    """`cards kind from file [sheet …] [encoding …] [into [each player's] pile] [where] [copies]`"""

    kind: Name
    file: Text
    sheet: Text | None
    encoding: Text | None
    into: Name | None
    each_player: bool
    where: Expression | None
    copies: Expression | None
    headings: tuple[ColumnSource | Ignore, ...]
    rows: tuple[RowsWhere, ...]


@record
class Value(Node):
    name: Name
    shown: bool
    parameters: tuple[Parameter, ...]
    type: Type
    sentence: Text | None
    base: Expression
    lets: tuple[Let, ...] = ()
    shown_to: SeenBy | None = None


@record
class ChartRow(Node):
    key: RangeType | Name | Truth
    value: Expression


@record
class Chart(Node):
    name: Name
    shown: bool
    parameters: tuple[Parameter, ...]
    type: Type
    sentence: Text | None
    rows: tuple[ChartRow, ...]
    shown_to: SeenBy | None = None


@record
class LookingBack(Node):
    pass


@record
class ReactionsFrom(Node):
    """`reactions from player`, or `reactions in the order of cards`"""

    order: Expression
    is_of_cards: bool = False


@record
class OwnersChoose(Node):
    pass


@record
class Reactions(Node):
    """What the head of an event, a phase or an action says about the reactions to it."""

    looking_back: LookingBack | None
    first: ReactionsFrom | None
    owners_choose: OwnersChoose | None


@record
class Phase(Node):
    name: Name
    parameters: tuple[Parameter, ...]
    sentence: Text | None
    body: Block
    reactions: Reactions | None = None


@record
class Action(Node):
    """A `Parameter` is given and a `Binder` is chosen. The grammar takes them in any order."""

    name: Name
    parameters: tuple[Parameter | Binder, ...]
    sentence: Text | None
    body: Block
    reactions: Reactions | None = None


@record
class Event(Node):
    name: Name
    parameters: tuple[Parameter, ...]
    sentence: Text | None
    reactions: Reactions | None = None


@record
class Order(Node):
    """`before other` or `after other`, in a rule's head."""

    side: Literal["before", "after"]
    other: Name


@record
class Rule(Node):
    name: Name
    sentence: Text
    order: Order | None
    clauses: tuple[Clause, ...]


@record
class CardRule(Node):
    """`card "Night Porter" ["sentence"]:`"""

    card: Text
    sentence: Text | None
    clauses: tuple[Clause, ...]
    order: Order | None


@record
class Ability(Node):
    name: Name
    parameters: tuple[Parameter, ...]
    sentence: Template | None
    clauses: tuple[Clause, ...]
    order: Order | None


@record
class DeckSection(Node):
    name: Name
    pile: Name


@record
class Decks(Node):
    sections: tuple[DeckSection, ...]
    lists: tuple[Text, ...]


@record
class Invariant(Node):
    """`moment` is "move" when the head names none. Each line of the block is a test."""

    sentence: Text
    moment: Literal["move", "before", "when", "end"]
    subject: Subject | None
    tests: tuple[Expression, ...]
    under: Name | None


@record
class Copies(Node):
    """`2 of "Glade"`"""

    count: int
    card: Text


@record
class Faced(Node):
    """`"Snare" face down`, `"Meadow" at space(0, 1)`"""

    cards: Expression | Copies
    facing: Facing | None
    space: Expression | None = None


@record
class Lay(Node):
    """`target: items [, ...]` in a `given` block. One item may be a field's value, or `[]`."""

    target: Expression
    items: tuple[Expression | Copies | Faced, ...]
    rest: bool


@record
class GivenOption(Node):
    name: Name
    value: Expression


@record
class GivenChance(Node):
    outcomes: tuple[Expression | Copies | Faced, ...]


@record
class GivenRepeats(Node):
    """`repeat 2 more times in phase`"""

    count: Number
    phase: Name


@record
class Given(Node):
    """`given 2 players in phase(arguments)`. For `given a deck`, both of those are None."""

    players: Number | None
    phase: Use | None
    lines: tuple[Lay | GivenOption | GivenChance | GivenRepeats | Plays, ...]


@record
class Plays(Node):
    player: Expression
    move: Text


@record
class Expect(Node):
    test: Expression


@record
class ExpectMove(Node):
    """`expect player can "move"`, `expect player cannot "move" [because rule]`"""

    player: Expression
    can: bool
    move: Text
    because: Name | Text | None


@record
class ExpectDeck(Node):
    """`expect legal`, `expect refused [because rule]`"""

    legal: bool
    because: Name | Text | None


Step: TypeAlias = Plays | Expect | ExpectMove | ExpectDeck


@record
class Example(Node):
    title: Text
    given: Given
    steps: tuple[Step, ...]
    sentence: Text | None = None


@record
class Preference(Node):
    """`prefer subject [if condition] [by keys]`, `avoid subject [if condition]`"""

    avoid: bool
    subject: Subject
    condition: Expression | None
    keys: tuple[Expression, ...]


@record
class Strategy(Node):
    name: Name
    sentence: Text | None
    lines: tuple[Preference, ...]


@record
class Hint(Node):
    """`colour "#2f7d32"`, `as cost` or `hidden`. The grammar takes any name as the key."""

    key: Name
    value: Text | Name | None
    by: bool = False


@record
class LookLine(Node):
    target: Name | Text
    hints: tuple[Hint, ...]
    owner: Name | None = None


@record
class Look(Node):
    lines: tuple[LookLine, ...]


@record
class Saying(Node):
    """`log "{me} plays {card}."`. The grammar takes any name as the key."""

    key: Name
    text: Text


@record
class WordingTest(Node):
    how: Literal["to", "is", "rises", "falls"]
    what: Expression | None = None


@record
class WordingLine(Node):
    """`topic [subject] [when]: sayings`"""

    topic: Name
    subject: Name | Text | None
    when: WordingTest | None
    sayings: tuple[Saying, ...]


@record
class Wording(Node):
    lines: tuple[WordingLine, ...]


@record
class Drop(Node):
    """`drop rule name`, or `drop card "Name"` with a `Text`."""

    name: Name | Text


@record
class Replace(Node):
    declaration: Rule | CardRule | Ability | Value | Chart | Phase | Action | Option


@record
class Variant(Node):
    """Variants do not nest."""

    name: Name
    sentence: Text | None
    declarations: tuple[Declaration, ...]


@record
class Broken(Node):
    """A declaration with a syntax error, which has been reported. The span is all of it.

    `kind` is its probable first word ("value" for `shown value`, without `replace`), or "" if that
    cannot be told. `name` is what it probably declared, and `members` the fields, enum members or
    deck sections. `words` is every name in it, so that nothing it may use is called unused.
    """

    kind: str
    name: Name | Text | None
    members: tuple[Name, ...]
    words: frozenset[str]


Declaration: TypeAlias = (
    Game | Include | Enum | Option | Kind | State | Cards | Value | Chart | Phase | Action | Event
    | Rule | CardRule | Ability | Decks | Invariant | Example | Strategy | Look | Variant | Drop
    | Wording
    | Replace | Broken
)  # fmt: skip


@record
class File(Node):
    declarations: tuple[Declaration, ...]


def children(node: Node) -> Iterator[Node]:
    """The nodes directly inside this one."""
    for attribute in fields(type(node)):
        value = getattr(node, attribute.name)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from (item for item in value if isinstance(item, Node))


def walk(node: Node) -> Iterator[Node]:
    """This node and all inside it, each before its children."""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        yield current
        waiting.extend(reversed(list(children(current))))
