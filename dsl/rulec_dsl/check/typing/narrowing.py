"""What a test shows about the things in it: `card is Land`, `p.plush is not nothing`."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context, Facts, Scope
from rulec_dsl.check.typing.types import NO_ITEM, UNKNOWN, item_of, join, present
from rulec_dsl.model.walking import kinds_in

# Known where a test such as `card is Land` has an error, and so might have shown anything.
_DOUBT = object()
_NARROWABLE = (m.MaybeType, m.CardType, m.TargetType)


def path(expression: m.Expr | None, same: Mapping[m.Local, Hashable] | None = None) -> Hashable:
    """Equal for two expressions that read the same thing. `same` gives locals other identities."""
    match expression:
        case m.LocalRead(local=local):
            return same.get(local, local) if same else local
        case m.Present(operand=inner) | m.Contents(pile=inner):
            return path(inner, same)
        case m.FieldRead():
            holder, index = path(expression.holder, same), path(expression.index, same)
            return (".", expression.name, holder, index)
        case m.Builtin() | m.ValueCall():
            arguments = (path(argument, same) for argument in expression.arguments)
            return (type(expression).__name__, expression.name, *arguments)
        case m.Literal():
            return (m.Literal, expression.value)
        case m.OptionRead():
            return (m.OptionRead, expression.name)
    return expression


def narrow(expression: m.Expr, scope: Scope) -> m.Expr:
    """The expression with the type that the tests around it allow."""
    if not scope.narrows or not isinstance(expression.type, _NARROWABLE):
        return expression
    type = scope.narrowed(path(expression)) or scope.narrowed(_DOUBT)
    if type is None or type == expression.type:
        return expression
    if isinstance(expression, m.LocalRead):
        local = expression.local
        if not scope.lets or local.span not in scope.lets.assigned:
            return m.LocalRead(type, expression.span, local)
    return m.Present(type, expression.span, expression)


def narrowed_type(local: m.Local, scope: Scope) -> m.Type:
    return as_held(local, narrow(m.LocalRead(local.type, local.span, local), scope).type)


def as_held(local: m.Local, narrowed: m.Type) -> m.Type:
    """A target is not held as a player is, so it can be handed on only as a target."""
    is_target = isinstance(present(local.type), m.TargetType)
    return local.type if is_target and present(narrowed) == m.PLAYER else narrowed


def widest(expression: m.Expr) -> m.Expr:
    """Without its `Present`, for a place where `nothing` would do no harm."""
    return expression.operand if isinstance(expression, m.Present) else expression


def facts(test: m.Expr | None, outcome: bool, ctx: Context) -> Facts:
    """What is known when a test comes out this way."""
    match test:
        case m.Not():
            return facts(test.operand, not outcome, ctx)
        case m.Logic():
            each = [facts(operand, outcome, ctx) for operand in test.operands]
            return _all_of(each) if (test.operator == "and") == outcome else _one_of(each)
        case m.IsKind() if test.type is UNKNOWN:
            return {path(test.card): UNKNOWN}
        case (
            m.IsKind(card=subject)
            | m.IsNamed(card=subject)
            | m.Binary(left=subject, right=m.Literal(value=None))
        ) if subject.type is UNKNOWN:
            return {_DOUBT: UNKNOWN}
        case m.IsKind() if outcome:
            return {path(test.card): meet(m.CardType(test.kinds), test.card.type)}
        case m.IsKind():
            type, left = present(test.card.type), kinds_in(test.card.type) - test.kinds
            if isinstance(type, m.TargetType):
                return _rest(test.card, m.TargetType(left) if left else m.PLAYER)
            if left:
                return _rest(test.card, m.CardType(left))
        case m.Builtin(name="is_player", arguments=(target,)):
            if outcome:
                return {path(target): m.PLAYER}
            return _rest(target, m.CardType(kinds_in(target.type)))
        case m.IsNamed() if outcome and kinds_in(test.card.type):
            return {path(test.card): m.CardType(frozenset({ctx.faces[test.name].kind}))}
        case m.Binary(operator="==" | "!=") if outcome == (test.operator == "=="):
            return {**_like(test.left, test.right.type), **_like(test.right, test.left.type)}
        case m.Binary(operator="==" | "!="):
            for one, other in ((test.left, test.right), (test.right, test.left)):
                if other.type == m.NOTHING and isinstance(one.type, m.MaybeType):
                    return {path(one): one.type.item}
        case m.Binary(operator="in") if outcome:
            return _like(test.left, item_of(test.right.type) or UNKNOWN)
    return {}


def _rest(subject: m.Expr, left: m.Type) -> Facts:
    """A test that fails may have failed for want of anything to test."""
    return {path(subject): m.MaybeType(left) if isinstance(subject.type, m.MaybeType) else left}


def _like(expression: m.Expr, other: m.Type) -> Facts:
    """What is known of an expression that equals something of another type."""
    if isinstance(other, m.MaybeType) or other in (m.NOTHING, NO_ITEM):
        return {}
    type = meet(present(expression.type), other)
    return {} if type == expression.type else {path(expression): type}


def meet(a: m.Type, b: m.Type) -> m.Type:
    """What something is that is both an `a` and a `b`."""
    type, other = present(a), present(b)
    if other is UNKNOWN:
        return UNKNOWN
    if isinstance(type, m.TargetType) and isinstance(other, m.CardType | m.PlayerType):
        type = m.CardType(type.kinds) if isinstance(other, m.CardType) else other
    if isinstance(type, m.CardType) and isinstance(other, m.CardType | m.TargetType):
        type = m.CardType(type.kinds & other.kinds or type.kinds)
    both_maybe = isinstance(a, m.MaybeType) and isinstance(b, m.MaybeType)
    return m.MaybeType(type) if both_maybe else type


def _all_of(each: list[Facts]) -> Facts:
    known: dict[Hashable, m.Type] = {}
    for found in each:
        for key, type in found.items():
            known[key] = meet(type, known[key]) if key in known else type
    return known


def _one_of(each: list[Facts]) -> Facts:
    known = dict(each[0])
    for found in each[1:]:
        joined = {key: join(type, found[key]) for key, type in known.items() if key in found}
        known = {key: type for key, type in joined.items() if type}
    return known


def learn(scope: Scope, test: m.Expr | None, outcome: bool = True) -> Scope:
    """Adds to a scope what the test shows, keeping what earlier tests showed."""
    for key, type in facts(test, outcome, scope.ctx).items():
        before = scope.narrowed(key)
        scope.learn({key: meet(type, before) if before else type})
    return scope
