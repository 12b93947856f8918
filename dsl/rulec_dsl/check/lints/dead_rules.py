"""Warnings about rules that can never apply, and rules that may contradict each other."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.check.analyses.value_cycles import changers
from rulec_dsl.check.declarations.rules import piles_in_play
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.narrowing import path
from rulec_dsl.check.typing.types import present
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n

# A rule is compared with this many before it, so that the time stays in step with the input.
_RIVALS = 30
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


@frozen
class _Range:
    """What a test allows something to be: within bounds, among `only`, and none of `never`."""

    low: float = -math.inf
    high: float = math.inf
    only: frozenset[object] | None = None
    never: frozenset[object] = frozenset()

    def __and__(self, other: _Range) -> _Range:
        sets = [only for only in (self.only, other.only) if only is not None]
        only = sets[0].intersection(*sets) if sets else None
        low, high = max(self.low, other.low), min(self.high, other.high)
        return _Range(low, high, only, self.never | other.never)

    @property
    def empty(self) -> bool:
        if self.only is None:
            return self.low > self.high
        left = self.only - self.never
        return not any(not isinstance(one, int) or self.low <= one <= self.high for one in left)


_Limits = dict[Hashable, _Range]


def _among(values: frozenset[object], outcome: bool) -> _Range:
    return _Range(only=values) if outcome else _Range(never=values)


def _ranges(
    test: m.Expr, outcome: bool, same: dict[m.Local, Hashable], ctx: Context
) -> Iterator[tuple[Hashable, _Range]]:
    """What plainly follows when a test comes out this way."""
    match test:
        case m.Not():
            yield from _ranges(test.operand, not outcome, same, ctx)
        case m.Logic() if (test.operator == "and") == outcome:
            for operand in test.operands:
                yield from _ranges(operand, outcome, same, ctx)
        case m.Logic():
            each = [_limits(operand, outcome, same, ctx) for operand in test.operands]
            for key in each[0]:
                sets = [found.get(key, _Range()).only for found in each]
                if None not in sets:
                    yield key, _Range(only=frozenset[object]().union(*filter(None, sets)))
        case m.Literal(value=bool(truth)):
            yield test, _Range(only=frozenset({truth}) & {outcome})
        case m.IsKind():
            yield ("kind", path(test.card, same)), _among(test.kinds, outcome)
        case m.IsNamed() if present(test.card.type) == m.EFFECT:
            yield (test.name, path(test.card, same)), _among(frozenset({outcome}), True)
        case m.IsNamed():
            card = path(test.card, same)
            yield ("name", card), _among(frozenset({test.name}), outcome)
            if outcome:
                yield ("kind", card), _among(frozenset({ctx.faces[test.name].kind}), True)
        case m.Binary(operator="in", right=m.ListOf(items=items)):
            values = [item.value for item in items if isinstance(item, m.Literal)]
            if len(values) == len(items):
                yield path(test.left, same), _among(frozenset(values), outcome)
        case m.Binary() if test.operator in _MIRRORED:
            yield from _compared(test, outcome, same, ctx)
        case _:
            yield path(test, same), _among(frozenset({outcome}), True)


def _compared(
    test: m.Binary, outcome: bool, same: dict[m.Local, Hashable], ctx: Context
) -> Iterator[tuple[Hashable, _Range]]:
    sign = test.operator if outcome else _NEGATED[test.operator]
    for one, other, operator in (
        (test.left, test.right, sign),
        (test.right, test.left, _MIRRORED[sign]),
    ):
        key, value = path(one, same), other.value if isinstance(other, m.Literal) else 0
        if not isinstance(other, m.Literal):
            key = ("minus", key, path(other, same))
        else:
            yield key, _possible(one, ctx)
        if operator in ("==", "!="):
            yield key, _among(frozenset({value}), operator == "==")
        elif isinstance(value, int) and operator[0] == "<":
            yield key, _Range(high=value - (operator == "<"))
        elif isinstance(value, int):
            yield key, _Range(low=value + (operator == ">"))


def _possible(value: m.Expr, ctx: Context) -> _Range:
    match value:
        case m.Literal():
            return _Range(only=frozenset({value.value}))
        case m.Builtin(name="count", arguments=(m.Builtin(name="players"),)):
            return _Range(ctx.players[0], ctx.players[-1])
        case m.Builtin(name="count" | "abs"):
            return _Range(low=0)
        case m.Expr(type=m.IntType(low, high)):
            return _Range(-math.inf if low is None else low, math.inf if high is None else high)
    return _Range()


def _limits(
    test: m.Expr | None, outcome: bool, same: dict[m.Local, Hashable], ctx: Context
) -> _Limits:
    limits: _Limits = {}
    for key, allowed in _ranges(test, outcome, same, ctx) if test else ():
        limits[key] = limits[key] & allowed if key in limits else allowed
    return limits


def warn_all(model: m.Model, survey: Survey, ctx: Context) -> None:
    guarded: list[m.Hook | m.Effect] = [
        *survey.of(m.Requirement),
        *survey.of(m.Change),
        *survey.of(m.Bound),
        *survey.of(m.Reaction),
        *survey.of(m.Effect),
    ]
    tests = [
        *((clause.guard, "This never applies") for clause in guarded),
        *((branch.condition, "This block never runs") for branch in survey.of(m.Branch)),
        *((loop.condition, "This block never runs") for loop in survey.of(m.While)),
        *(
            (rule.condition, "The move is always refused")
            for rule in survey.of(m.Requirement)
            if not isinstance(rule.condition, m.Literal)
        ),
    ]
    for test, outcome in tests:
        if (
            test
            and any(allowed.empty for allowed in _limits(test, True, {}, ctx).values())
            and not ctx.program.is_standard(test.span)
        ):
            message = f"{outcome}, since {excerpt(test.span)} cannot be true."
            help = "Check its `and`s and `or`s, and the ranges of the numbers."
            ctx.report.warn("never-applies", message, test.span, help)
    _idle_cards(model, survey, ctx)
    _idle_bounds(survey, ctx)
    _rivals(model, survey, ctx)


def _idle_cards(model: m.Model, survey: Survey, ctx: Context) -> None:
    resolved = {present(statement.subject.type) for statement in survey.of(m.Resolve)}
    if m.EFFECT in resolved or ctx.program.has_spare(n.Resolve):
        resolved.add(ctx.any_card)
    kinds = {kind for type in resolved if isinstance(type, m.CardType) for kind in type.kinds}
    in_play: dict[frozenset[str], bool] = {}
    for rule in model.rules.values():
        if not rule.this or not isinstance(card := rule.this.type, m.CardType):
            continue
        hook = next((clause for clause in rule.clauses if isinstance(clause, m.Hook)), None)
        effect = next((clause for clause in rule.clauses if isinstance(clause, m.Effect)), None)
        if card.kinds not in in_play:
            in_play[card.kinds] = _can_be_in_play(rule, card, ctx)
        if hook and not in_play[card.kinds] and not ctx.program.has_spare(n.InPlay):
            message = f"This never applies, since {ctx.describe(card)} is never in play."
            help = "A card's rule holds while the card lies in a pile that is marked `in play`."
            ctx.report.warn("never-applies", message, hook.span, help)
        if effect and not card.kinds & kinds:
            message = f"This effect never runs, since nothing resolves {ctx.describe(card)}."
            help = "Write `resolve card for me` in the action that plays the card."
            ctx.report.warn("never-applies", message, effect.span, help)


def _can_be_in_play(rule: m.Rule, card: m.CardType, ctx: Context) -> bool:
    for pile in piles_in_play(rule, ctx):
        assert pile.in_play
        limits = _limits(pile.in_play.condition, True, {}, ctx)
        allowed = limits.get(("kind", pile.in_play.this), _Range())
        if not (allowed & _Range(only=card.kinds)).empty:
            return True
    return False


def _idle_bounds(survey: Survey, ctx: Context) -> None:
    places = (assign.place for assign in survey.of(m.Assign))
    changed = {(place.scope, place.name) for place in places if isinstance(place, m.FieldRead)}
    for bound in survey.of(m.Bound):
        name = bound.subject
        if (bound.scope, name) not in changed and name not in ctx.program.spare_words:
            message = f"This never applies, since nothing changes `{name}`."
            help = "A field is bounded only when it is changed. To bound a cost, make it a `value`."
            ctx.report.warn("never-applies", message, bound.span, help)


@frozen
class _Setter:
    rule: m.Rule
    clause: m.Change
    limits: _Limits
    result: Hashable


def _rivals(model: m.Model, survey: Survey, ctx: Context) -> None:
    for name, changes in changers(survey).items():
        earlier = defaultdict[bool, deque[_Setter]](lambda: deque(maxlen=_RIVALS))
        for change in changes:
            rule, clause = change.rule, change.clause
            if not rule or clause.operation != "set" or _overrides(rule, ctx):
                continue
            same: dict[m.Local, Hashable] = {
                local: at for at, local in enumerate(clause.parameters)
            }
            limits = _limits(clause.guard, True, same, ctx)
            for at in range(len(clause.parameters)):
                if limits.get(("minus", at, rule.this), _Range()).only:
                    limits["rule of", at] = _Range(only=frozenset({rule.name}))
            setter = _Setter(rule, clause, limits, path(clause.amount, same))
            # Cards' rules come after the game's by design, so only like is compared with like.
            peers = earlier[rule.origin == "game"]
            if rival := next((peer for peer in peers if _may_differ(peer, setter)), None):
                _warn_of_rival(name, setter, rival, ctx)
            peers.append(setter)


def _overrides(rule: m.Rule, ctx: Context) -> bool:
    """Whether it is plain, or said, where the rule stands against the others."""
    node, program = ctx.rules[rule.name], ctx.program
    return bool(node.order) or node.span in program.from_variants or program.is_standard(rule.span)


def _may_differ(a: _Setter, b: _Setter) -> bool:
    exclusive = any(
        (allowed & b.limits[key]).empty for key, allowed in a.limits.items() if key in b.limits
    )
    return a.rule is not b.rule and a.result != b.result and not exclusive


def _warn_of_rival(value: str, setter: _Setter, rival: _Setter, ctx: Context) -> None:
    winner = "This one wins, as it stands later."
    if setter.rule.origin != "game":
        winner = "Which one wins depends on where the cards lie."
    other = rival.rule.name
    mend = f"`after {other}` or `before {other}`"
    if rival.rule.origin == "card":
        mend = "`before` or `after` and a rule's name"
    ctx.report.warn(
        "unordered-rules",
        f"`{setter.rule.name}` and `{other}` may both set `{value}`, to different results.",
        setter.clause.span,
        f"{winner} Write {mend} in its head, or make their `if`s exclude each other.",
        Related(f"`{other}` sets it here.", rival.clause.span),
    )
