"""What the checker knows of the whole ruleset, and of the place that it is looking at."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Literal, TypeAlias

from attrs import Factory, define, frozen

from rulec_dsl import model as m
from rulec_dsl.check.load.sources import SourceProgram
from rulec_dsl.check.report import Report
from rulec_dsl.check.typing import types
from rulec_dsl.check.typing.symbols import Symbols
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.limits import PLAYERS
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed, quote

Role: TypeAlias = Literal["value", "phase", "action", "event"]
Facts: TypeAlias = Mapping[Hashable, m.Type]
_FOR_THE_GAME = "The whole game is the phase `main`: `end main`, `before main`, `when main`."


@define
class Signature:
    """A value, phase, action or event, as its users see it.

    `given` are passed to it. `parameters` are what clauses name: for an action the chosen ones
    too, narrowed by their `where`.
    """

    role: Role
    name: str
    span: Span
    parameters: tuple[m.Local, ...]
    given: tuple[m.Local, ...]
    result: m.Type = m.NOTHING
    looks_back: bool = False


@frozen
class Member:
    enum: str
    index: int


@define
class Context:
    """Filled in stage by stage, so that declarations may come in any order."""

    report: Report
    symbols: Symbols
    program: SourceProgram
    players: range = range(1, PLAYERS + 1)
    enums: dict[str, m.Enum] = Factory(dict)
    members: dict[str, list[Member]] = Factory(dict)
    every_kind: frozenset[str] = frozenset()
    kinds: dict[str, Span] = Factory(dict)
    # By owner: "table", "player" or a kind. `spread` maps a member of an `each` to its counter.
    fields: dict[str, dict[str, m.Field]] = Factory(dict)
    spread: dict[str, dict[str, Member]] = Factory(dict)
    in_play: list[m.Field] = Factory(list)
    options: dict[str, m.Option] = Factory(dict)
    signatures: dict[str, Signature] = Factory(dict)
    faces: dict[str, m.Face] = Factory(dict)
    # Some table could not be read, so a card or an ability's row may exist unseen.
    faces_missing: bool = False
    tables_read: bool = False
    # Cards that only a replaced table has. They are among `faces` until the check is over.
    gone: set[str] = Factory(set)
    gone_named: list[Span] = Factory(list)
    sections: dict[str, m.DeckSection] = Factory(dict)
    # What the choices bind in abilities that no row names. A strategy may still speak of them.
    idle_choices: frozenset[str] = frozenset()
    effect_names: dict[str, None] = Factory(dict)
    # The parameters of each.
    abilities: dict[str, tuple[m.Local, ...]] = Factory(dict)
    rules: dict[str, n.Rule | n.CardRule | n.Ability] = Factory(dict)
    # A host sees the position, so need not test which kind a card is. That is checked as it runs.
    by_hand: bool = False

    @property
    def any_card(self) -> m.CardType:
        return m.CardType(self.every_kind)

    def describe(self, type: m.Type) -> str:
        return types.describe(type, self.every_kind)

    def unknown(
        self, code: str, message: str, name: n.Name, candidates: Iterable[str], help: str = ""
    ) -> None:
        """Reports a name, unless a declaration that could not be read may be its own."""
        if not self.program.may_declare(name.text):
            self.report.unknown(code, message, name.text, name.span, candidates, help)

    def signature(self, name: n.Name, *roles: Role) -> Signature | None:
        """What a name stands for, if it has one of these roles."""
        found = self.signatures.get(name.text)
        if found:
            self.symbols.refer(found.role, found.name, name.span)
            if found.role in roles:
                return found
        wanted = listed(roles, "or")
        if found:
            self.wrong_role(name, found, types.article(wanted))
        else:
            self.unknown(
                f"unknown-{roles[0]}",
                f"There is no {wanted} called `{name.text}`.",
                name,
                (other.name for other in self.signatures.values() if other.role in roles),
                _FOR_THE_GAME
                if name.text == "game"
                else f"Declare it with `{roles[0]} {name.text}`.",
            )
        return None

    def wrong_role(self, name: n.Name, found: Signature, wanted: str) -> None:
        if self.program.may_declare(name.text):
            return
        use = {
            "value": "A value is read in an expression, and a rule changes it with `is`.",
            "phase": f"A phase is run with `do {name.text}`.",
            "action": f"An action is offered with `PLAYER acts: {name.text}`.",
            "event": f"An event is set off with `announce {name.text}`.",
        }
        if wanted == "an action" and found.role == "phase":
            use["phase"] += f" A rule can stop it with `before {name.text}` and `cancel`."
        self.report.error(
            "wrong-role",
            f"`{name.text}` is {types.article(found.role)}, but {wanted} is needed here.",
            name.span,
            use[found.role],
            Related("It is declared here.", found.span),
        )

    def face(self, name: n.Text) -> m.Face | None:
        found = self.faces.get(name.value)
        if found:
            self.symbols.refer("card", found.name, name.span)
            if found.name in self.gone:
                self.gone_named.append(name.span)
        elif not self.faces_missing:
            self.report.unknown(
                "unknown-card",
                f"There is no card called {quote(name.value)}.",
                name.value,
                name.span,
                self.faces,
                "A card's name is the `name` cell of its row in a card table.",
            )
        return found

    def ability(self, name: n.Name) -> tuple[m.Local, ...] | None:
        """Its parameters."""
        if name.text in self.abilities:
            self.symbols.refer("ability", name.text, name.span)
        elif name.text not in self.program.dropped:
            help = f'Declare it: `ability {name.text} "What it does."`. A keyword needs no block.'
            if any(name.text in fields for fields in self.fields.values()):
                help = f"`{name.text}` is a field. Read it after a dot, and change it with `set`."
            elif name.text in ("all", "abilities"):
                help = "Write `loses all abilities`."
            message = f"There is no ability called `{name.text}`."
            self.unknown("unknown-ability", message, name, self.abilities, help)
        return self.abilities.get(name.text)

    def rule(self, name: n.Name | n.Text) -> str:
        """The name of a rule, an ability or, in quotes, a card's own rule."""
        text = name.text if isinstance(name, n.Name) else name.value
        found = self.rules.get(text)
        if found:
            kind = {n.Rule: "rule", n.Ability: "ability", n.CardRule: "card"}[type(found)]
            self.symbols.refer(kind, text, name.span)
        elif not self.program.may_declare(text):
            quoted = isinstance(name, n.Text)
            self.report.unknown(
                "unknown-rule",
                f"There is no rule called {quote(text) if quoted else f'`{text}`'}.",
                text,
                name.span,
                (key for key, rule in self.rules.items() if isinstance(rule, n.CardRule) == quoted),
                "Name a `rule` or an `ability`, or put a card's name in quotes for its own rule.",
            )
        return text


@define
class Lets:
    """The `let`s of one body. One that is assigned takes a type that holds all that it is given."""

    declared: set[m.Local] = Factory(set)
    changeable: set[m.Local] = Factory(set)
    assigned: dict[Span, m.Type] = Factory(dict)
    # Every name that the body has made so far, in reach or not.
    bound: dict[str, Span] = Factory(dict)
    widened: bool = False
    settled: bool = False


class Scope:
    """The names in reach, and what tests have shown about them."""

    __slots__ = (
        "at_once",
        "ctx",
        "ended",
        "example",
        "facts",
        "lets",
        "names",
        "narrows",
        "parent",
        "unnamed",
    )

    def __init__(self, ctx: Context, parent: Scope | None = None, example: bool = False) -> None:
        self.ctx = ctx
        self.parent = parent
        self.names: dict[str, m.Local] = {}
        self.facts: dict[Hashable, m.Type | None] = {}
        self.narrows: bool = parent.narrows if parent else False
        self.example: bool = parent.example if parent else example
        self.ended: bool = parent.ended if parent else False
        self.at_once: Span | None = parent.at_once if parent else None
        self.lets: Lets | None = parent.lets if parent else None
        # The subject of a clause that leaves its parameters out.
        self.unnamed: Signature | None = parent.unnamed if parent else None

    def child(self, facts: Facts | None = None) -> Scope:
        inner = Scope(self.ctx, self)
        if facts:
            inner.learn(facts)
        return inner

    def learn(self, facts: Facts) -> None:
        if facts:
            self.facts.update(facts)
            self.narrows = True

    def narrowed(self, path: Hashable) -> m.Type | None:
        scope: Scope | None = self
        while scope:
            if path in scope.facts:
                return scope.facts[path]
            scope = scope.parent
        return None

    def bind(self, name: n.Name, type: m.Type) -> m.Local:
        local = m.Local(name.text, type, name.span)
        self.admit(local)
        return local

    def admit(self, local: m.Local) -> None:
        if local.name != "_":
            self.names[local.name] = local
            if self.lets:
                self.lets.bound.setdefault(local.name, local.span)
            self.ctx.symbols.define("local", local.name, local.span, local.type)

    def provide(self, name: str, type: m.Type, span: Span) -> m.Local:
        """A name that nobody wrote: `me`, `this` or `owner`."""
        self.names[name] = local = m.Local(name, type, span)
        return local

    def find(self, name: str) -> m.Local | None:
        scope: Scope | None = self
        while scope:
            if local := scope.names.get(name):
                return local
            scope = scope.parent
        return None

    def visible(self) -> Iterator[str]:
        scope: Scope | None = self
        while scope:
            yield from scope.names
            scope = scope.parent


def poison(span: Span) -> m.Expr:
    """Stands for an expression that has an error."""
    return m.Literal(types.UNKNOWN, span, None)


def sentence_of(text: n.Text | None) -> str:
    return text.value if text else ""
