"""Holds strategies to what `me` is declared to see.

Each expression is given a `_Whose`, and values are followed with those of their arguments.
"""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeAlias

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.check.analyses.value_cycles import changers
from rulec_dsl.check.declarations.rules import piles_in_play
from rulec_dsl.check.declarations.strategies import by_name
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing import names, narrowing
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.secrecy import Secrecy, has_secrets
from rulec_dsl.model.walking import children, conjuncts


class _Whose(enum.Enum):
    """Of a player, a card, or the items of a list."""

    ANYBODY = enum.auto()
    MINE = enum.auto()
    OTHERS = enum.auto()
    HIDDEN = enum.auto()


@frozen
class _Leak:
    """`span` reads what is hidden, at `cause`, which may lie inside a value."""

    span: Span
    cause: Span
    what: str


_Known: TypeAlias = dict[Hashable, _Whose]
_Call: TypeAlias = tuple[str, tuple[_Whose, ...]]
_CARD = "a card that the player may not see"
_PLACE = "where a hidden card lies"
_PUBLIC = (
    "count",
    "empty",
    "number",
    "face_up",
    "is_player",
    "place",
    "spaces",
    "free_spaces",
    "rows",
    "columns",
    "lines",
)
# Past this many, a value's arguments count only as hidden or not, which keeps the work bounded.
_CALLS_A_VALUE = 64


def check_strategies(model: m.Model, survey: Survey, ctx: Context) -> None:
    """Needs the values to be free of cycles."""
    reader = _Reader(model, survey, ctx)
    for strategy in model.strategies.values():
        for line in strategy.preferences:
            known = {strategy.me: _Whose.MINE, **reader.chosen(line)}
            _, leaks = reader.settle(line.guard, line.keys, known)
            for leak in leaks[:1]:
                inside = (
                    [Related("It does so here.", leak.cause)] if leak.cause != leak.span else []
                )
                ctx.report.error(
                    "strategy-peeks",
                    f"{excerpt(leak.span)} reads {leak.what}.",
                    leak.span,
                    "A strategy may read only what `me` is declared to see, and the sizes of "
                    "hidden piles. A hidden card hides its fields too: keep hints in a player's.",
                    *inside,
                )


def _either(each: Iterable[_Whose]) -> _Whose:
    found = set(each)
    if _Whose.HIDDEN in found:
        return _Whose.HIDDEN
    return found.pop() if len(found) == 1 else _Whose.ANYBODY


def _own_pile(cards: m.Expr, known: _Known) -> tuple[m.Scope, str] | None:
    """Which pile this is, if it is the table's or plainly `me`'s."""
    pile = cards.pile if isinstance(cards, m.Contents) else cards
    if not isinstance(pile, m.FieldRead) or not isinstance(pile.type, m.PileType):
        return None
    holder = pile.holder.local if isinstance(pile.holder, m.LocalRead) else None
    is_mine = pile.scope == "player" and known.get(holder) is _Whose.MINE
    return (pile.scope, pile.name) if is_mine or pile.scope == "table" else None


class _Reader:
    def __init__(self, model: m.Model, survey: Survey, ctx: Context) -> None:
        self.model = model
        self.ctx = ctx
        self.changes = changers(survey)
        self.choices = by_name(survey)
        self.results: dict[_Call, tuple[_Whose, _Leak | None]] = {}
        self.calls: Counter[str] = Counter()
        self.needed: list[_Call] = []
        self.leaks: list[_Leak] = []
        # A move names a hidden card by its place: such parameters, each with its pile.
        self.placed: dict[m.Local, tuple[m.Scope, str]] = {}
        is_needed = bool(model.strategies) and has_secrets(model)
        self.secrets = Secrecy(model, with_cards=False).locals if is_needed else set()
        # The parameters of lines that stand for such names, where an action is given one.
        self.given_secrets: set[m.Local] = set()

    def chosen(self, line: m.Preference) -> _Known:
        """Whose a line's parameters are, by where the player picks them from."""
        if action := self.model.actions.get(line.action):
            known: _Known = {action.me: _Whose.MINE}
            for binder in action.chosen:
                known[binder.local] = self._items(binder, known)
            own = [*action.given, *(binder.local for binder in action.chosen)]
            pairs = list(zip(line.parameters, own, strict=False))
            given = pairs[: len(action.given)]
            self.given_secrets |= {local for local, its in given if its in self.secrets}
            piles = {binder.local: _own_pile(binder.source, known) for binder in action.chosen}
            self.placed |= {local: pile for local, its in pairs if (pile := piles.get(its))}
            return {local: known.get(its, _Whose.ANYBODY) for local, its in pairs}
        places = self.choices.get(line.action, {}).get(line.choice or "", ())
        return {local: _either(map(self._offered, places)) for local in line.parameters[-1:]}

    def _offered(self, choice: m.Choose | m.ChooseMany | m.Pay) -> _Whose:
        known = {narrowing.path(choice.player): _Whose.MINE}
        if isinstance(choice, m.ChooseMany):
            whose = self.settle(None, [choice.source], known)[0]
        else:
            whose = self._items(
                choice.sources if isinstance(choice, m.Pay) else choice.binder, known
            )
        shown = not isinstance(choice, m.Pay) and choice.looking
        return _Whose.ANYBODY if shown and whose is _Whose.HIDDEN else whose

    def _items(self, binder: m.Binder, known: _Known) -> _Whose:
        item = m.LocalRead(binder.local.type, binder.local.span, binder.local)
        items = m.Comprehension(binder.source.type, item.span, item, (binder,))
        return self.settle(None, [items], known)[0]

    def settle(
        self, guard: m.Expr | None, code: Iterable[m.Expr], known: _Known
    ) -> tuple[_Whose, list[_Leak]]:
        """Reads code again until each value that it calls is worked out.

        Values are worked out between readings, so that a long chain of them needs no deep stack.
        """
        while True:
            self.needed, self.leaks = [], []
            inner = self.assume(guard, known)
            whose = _either([self.read(expression, inner) for expression in code])
            if not self.needed:
                return whose, self.leaks
            for call in self.needed[:]:
                if call not in self.results:
                    self.calls[call[0]] += 1
                    # A value that reads itself meanwhile gets no more than it was given.
                    self.results[call] = _either([*call[1], _Whose.ANYBODY]), None
                    self.results[call] = self._value(*call)

    def _value(self, name: str, arguments: tuple[_Whose, ...]) -> tuple[_Whose, _Leak | None]:
        value = self.model.values[name]
        whose, leaks = self.settle(
            None, [value.base], dict(zip(value.parameters, arguments, strict=True))
        )
        for change in self.changes.get(name, ()):
            clause = change.clause
            known: _Known = dict(zip(clause.parameters, arguments, strict=True))
            amount, more = self.settle(clause.guard, [clause.amount], known)
            whose = _either([whose, amount]) if clause.operation == "set" else whose
            leaks = leaks or more
            if not leaks and change.rule and self._acts_unseen(change.rule, clause, known):
                leaks = [_Leak(clause.span, clause.span, "the rule of " + _CARD)]
        return whose, leaks[0] if leaks else None

    def _acts_unseen(self, rule: m.Rule, clause: m.Change, known: _Known) -> bool:
        """Whether a card in a hidden pile surely changes a value that the player reads."""
        mine = False
        for part in conjuncts(clause.guard):
            if isinstance(part, m.Binary) and part.operator == "==":
                sides = {narrowing.path(part.left), narrowing.path(part.right)}
                if rule.this in sides:
                    return False
                mine |= rule.owner in sides and _Whose.MINE in map(known.get, sides)
        for pile in piles_in_play(rule, self.ctx):
            assert pile.in_play and rule.this
            test = pile.in_play.condition
            if isinstance(test, m.IsKind) and isinstance(rule.this.type, m.CardType):
                holds = bool(test.kinds & rule.this.type.kinds)
            else:
                holds = test is None
            if holds and pile.all_seen_by != "all" and not (mine and pile.all_seen_by == "owner"):
                return True
        return False

    def assume(self, test: m.Expr | None, known: _Known) -> _Known:
        return self._outcomes(test, known)[0]

    def _outcomes(self, test: m.Expr | None, known: _Known) -> tuple[_Known, _Known]:
        """Reads a test, and gives what is known where it holds and where it does not."""
        if isinstance(test, m.Not):
            return self._outcomes(test.operand, known)[::-1]
        if isinstance(test, m.Logic):
            inner = known
            for operand in test.operands:
                inner = self._outcomes(operand, inner)[test.operator == "or"]
            return (inner, known) if test.operator == "and" else (known, inner)
        match test:
            case m.Builtin(name="face_up", arguments=(m.LocalRead(local=card),)):
                if known.get(card) is _Whose.HIDDEN:
                    return {**known, card: _Whose.ANYBODY}, known
        if not isinstance(test, m.Binary) or test.operator not in ("==", "!=", "in"):
            if test:
                self.read(test, known)
            return known, known
        left, right = self.read(test.left, known), self.read(test.right, known)
        literal = isinstance(test.left, m.Literal) or isinstance(test.right, m.Literal)
        if _Whose.HIDDEN in (left, right) and not literal:
            self.leaks.append(_Leak(test.span, test.span, _PLACE))
        same = differs = known
        for side, other in ((test.right, left), (test.left, right)):
            if side.type == m.PLAYER and other in (_Whose.MINE, _Whose.OTHERS):
                same = {**known, narrowing.path(side): other}
                if other is _Whose.MINE and test.operator != "in":
                    differs = {**known, narrowing.path(side): _Whose.OTHERS}
        return (differs, same) if test.operator == "!=" else (same, differs)

    def read(self, node: m.Expr, known: _Known) -> _Whose:
        if isinstance(node, m.LocalRead):
            if node.local in self.given_secrets:
                self.leaks.append(_Leak(node.span, node.span, "what may come from a secret"))
            return known.get(node.local, _Whose.ANYBODY)
        whose = self._read(node, known)
        return known.get(narrowing.path(node), whose) if node.type == m.PLAYER else whose

    def _read(self, node: m.Expr, known: _Known) -> _Whose:
        match node:
            case m.FieldRead():
                return self._field(node, known)
            case m.Builtin():
                return self._builtin(node, known)
            case m.ValueCall():
                return self._call(node, known)
            case m.IsKind() | m.IsNamed() | m.Has():
                self._look(node, self.read(node.card, known))
            case m.Logic() | m.Not() | m.Binary(operator="==" | "!=" | "in"):
                self.assume(node, known)
            case m.Conditional():
                yes, no = self._outcomes(node.condition, known)
                return _either([self.read(node.then, yes), self.read(node.otherwise, no)])
            case m.Comprehension():
                for binder in node.binders:
                    known = self._bind(binder, known)
                return self.read(node.element, known)
            case m.Ranked():
                known = self._bind(node.binder, known)
                for key in node.keys:
                    self.read(key, known)
                return known[node.binder.local]
            case m.Named():
                return self.read(node.result, {**known, node.local: self.read(node.value, known)})
            case m.Chart():
                return _either([self.read(row.result, known) for row in node.rows])
            case _:
                parts = (part for part in reversed(children(node)) if isinstance(part, m.Expr))
                return _either([self.read(part, known) for part in parts])
        return _Whose.ANYBODY

    def _bind(self, binder: m.Binder, known: _Known) -> _Known:
        return self.assume(
            binder.condition, {**known, binder.local: self.read(binder.source, known)}
        )

    def _look(self, node: m.Expr, card: _Whose) -> None:
        if card is _Whose.HIDDEN:
            self.leaks.append(_Leak(node.span, node.span, _CARD))

    def _field(self, node: m.FieldRead, known: _Known) -> _Whose:
        holder = self.read(node.holder, known) if node.holder else _Whose.ANYBODY
        self._look(node, holder)
        if node.index:
            self.read(node.index, known)
        seen_by = names.declaration(node, self.ctx).all_seen_by
        allowed = {"all": holder, "owner": _Whose.MINE, "others": _Whose.OTHERS}.get(seen_by)
        if isinstance(node.type, m.PileType):
            return holder if holder is allowed else _Whose.HIDDEN
        if holder is not allowed:
            self.leaks.append(_Leak(node.span, node.span, f"a field that is `seen by {seen_by}`"))
        return _Whose.ANYBODY

    def _builtin(self, node: m.Builtin, known: _Known) -> _Whose:
        each = [self.read(argument, known) for argument in node.arguments]
        if not each or node.name in _PUBLIC:
            return _Whose.ANYBODY
        if node.type == m.ListType(m.SPACE):
            return _Whose.ANYBODY
        match node.name:
            case "without" if _Whose.HIDDEN in each:
                self.leaks.append(_Leak(node.span, node.span, _PLACE))
                return each[0]
            case "name" | "effects" | "first_owner" | "token":
                self._look(node, each[0])
                return each[0] if node.name == "effects" else _Whose.ANYBODY
            case "score":
                if each[0] is not _Whose.MINE:
                    what = "another player's score, which shows only when the game ends"
                    self.leaks.append(_Leak(node.span, node.span, what))
                return _Whose.ANYBODY
            case "left" | "right" | "others":
                return _Whose.OTHERS if each[0] is _Whose.MINE else _Whose.ANYBODY
            case "owner":
                return _Whose.ANYBODY if each[0] is _Whose.HIDDEN else each[0]
            case "position" if self._is_in_the_move(node, known):
                return _Whose.ANYBODY
            case "position" | "distance" | "neighbours" if _Whose.HIDDEN in each:
                self.leaks.append(_Leak(node.span, node.span, _PLACE))
                return _Whose.ANYBODY
            case "clockwise" | "position" | "distance":
                return _Whose.ANYBODY
            case "otherwise":
                return _either(each)
        return each[BUILT_INS[node.name].selects or 0]

    def _is_in_the_move(self, position: m.Builtin, known: _Known) -> bool:
        card, cards = position.arguments
        pile = self.placed.get(card.local) if isinstance(card, m.LocalRead) else None
        return pile is not None and pile == _own_pile(cards, known)

    def _call(self, node: m.ValueCall, known: _Known) -> _Whose:
        arguments = tuple(self.read(argument, known) for argument in node.arguments)
        if (node.name, arguments) not in self.results and self.calls[node.name] >= _CALLS_A_VALUE:
            arguments = tuple(_either([whose, _Whose.ANYBODY]) for whose in arguments)
        if (node.name, arguments) not in self.results:
            self.needed.append((node.name, arguments))
            return _Whose.ANYBODY
        whose, leak = self.results[node.name, arguments]
        if leak:
            self.leaks.append(_Leak(node.span, leak.cause, leak.what))
        return whose
