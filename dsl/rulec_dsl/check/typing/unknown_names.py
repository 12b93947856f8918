"""Says what was likely meant by a name or a field that does not exist."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulec_dsl import model as m
from rulec_dsl.check.report import call_text, excerpt
from rulec_dsl.check.typing.built_in_names import IN_EXAMPLES, owners_of, properties
from rulec_dsl.check.typing.context import Context, Scope
from rulec_dsl.check.typing.types import article, item_of
from rulec_dsl.diagnostics import Related
from rulec_dsl.suggestions import nearest
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import capital, listed_names

_PROVIDED = {
    "me": "`me` is the player who acts, in an action, a clause about an action or a strategy.",
    "this": "`this` is the card, in a card's rule, an ability, `in play` or a `cards` line.",
    "owner": "`owner` is the card's player, in a card's rule or an ability. "
    "Elsewhere, write `card.owner`.",
}
_OTHER_WORDS = {
    **dict.fromkeys(("True", "TRUE", "yes"), "true"),
    **dict.fromkeys(("False", "FALSE", "no"), "false"),
    **dict.fromkeys(("None", "none", "null", "nil"), "nothing"),
    **dict.fromkeys(("all", "everyone", "everybody", "all_players"), "players"),
    "nobody": "[]",
}
_SOME_PLAYER = ("player", "you", "I", "my", "current_player", "active_player")
_OF_LISTS = {
    **dict.fromkeys(("count", "size", "length"), "count({})"),
    **dict.fromkeys(("top", "first"), "first({})"),
    **dict.fromkeys(("bottom", "last"), "last({})"),
    **dict.fromkeys(("empty", "is_empty"), "{} is empty"),
}
_OF_CARDS = {"controller": "{}.owner", "face_up": "{} is face up", "face_down": "{} is face down"}


def report_name(node: n.Name, scope: Scope, hint: m.Type | None) -> None:
    ctx, text = scope.ctx, node.text
    if ctx.program.may_declare(text):
        return
    message = f"Nothing here is called `{text}`."
    earlier = scope.lets.bound.get(text) if scope.lets else None
    if earlier and earlier.line < node.span.line:
        help = "A name lasts only until the end of its block. Indent this, or make the name sooner."
        ctx.report.error(
            "unknown-name", message, node.span, help, Related("It is made here.", earlier)
        )
    elif text in _PROVIDED:
        who = _player_in_reach(scope) if text == "me" else None
        help = _PROVIDED[text] + (f" Write `{who}`, if that is who is meant." if who else "")
        if text == "me" and not who:
            help += " Elsewhere, name the player with a parameter or a `for`."
        ctx.report.error("not-available", f"There is no `{text}` here.", node.span, help)
    elif text in IN_EXAMPLES:
        where = "an example" + ", or in an invariant `at end`" * (text == "winners")
        ctx.report.error("not-available", f"`{text}` can only be read in {where}.", node.span)
    elif text in ctx.signatures and not _is_unnamed_parameter(text, scope):
        ctx.wrong_role(node, ctx.signatures[text], "a value or a field")
    elif text in ctx.kinds:
        message = f"`{text}` is a kind of card, so it cannot be read."
        help = f"Test a card with `card is {text}`, or pick some: `(c in PILE where c is {text})`."
        help += f" The names of its rows are `names({text})`."
        ctx.report.error("unknown-name", message, node.span, help)
    elif advice := _advice(text, scope, hint):
        ctx.report.error("unknown-name", message, node.span, advice[0], replacement=advice[1])
    else:
        candidates = list(_names_in_reach(scope))
        help = f"Make it a field, a `value` or a parameter, or name it with `let {text} = …`."
        if isinstance(hint, m.EnumType):
            members = ctx.enums[hint.name].members
            candidates, help = [*members, *candidates], f"{hint.name} has {listed_names(members)}."
        elif any(text in ctx.fields[kind] for kind in ctx.kinds):
            card = _in_reach(m.CardType, scope) or "card"
            candidates, help = [], f"It is a field of cards. Say which card's: `{card}.{text}`."
        elif not ctx.report.suggest(text, candidates) and (
            near := nearest(text, ctx.fields["player"])
        ):
            candidates, help = [], f"Did you mean `{_player_in_reach(scope) or 'p'}.{near}`?"
        ctx.unknown("unknown-name", message, node, candidates, help)


def _is_unnamed_parameter(text: str, scope: Scope) -> bool:
    return bool(scope.unnamed and text in (local.name for local in scope.unnamed.parameters))


def _advice(text: str, scope: Scope, hint: m.Type | None) -> tuple[str, str | None] | None:
    """The help, and the replacement if it is sure."""
    ctx, who = scope.ctx, _player_in_reach(scope)
    if scope.unnamed and _is_unnamed_parameter(text, scope):
        head = call_text(scope.unnamed.name, [local.name for local in scope.unnamed.parameters])
        return f"Name it in brackets at the start of the clause: `{head}`.", None
    if text in ctx.fields["player"] or text in ctx.spread["player"]:
        whose = f"{who or ('player 1' if scope.example else 'p')}.{text}"
        return f"Each player has their own. Say whose: `{whose}`.", who and whose
    if text in ctx.faces:
        return f'A card\'s name stands in quotes: `"{text}"`.', None
    if text in _OTHER_WORDS and not isinstance(hint, m.EnumType):
        return f"Write `{_OTHER_WORDS[text]}`.", _OTHER_WORDS[text]
    if text in ("self", "it") and scope.find("this"):
        return "Write `this` for the card, and `owner` for its player.", None
    if text in (*_SOME_PLAYER, "self") and who:
        return f"Write `{who}`, if that is who is meant.", who
    if text in _SOME_PLAYER:
        return "Say which player: by a parameter, `for p in players:`, or a seat, `player 1`.", None
    if text in ("opponent", "opponents", "others", "other_players"):
        return (
            f"The other players are `others({who or 'p'})`. The next is `{who or 'p'}.left`.",
            None,
        )
    if seat := re.fullmatch(r"(?:[Pp]layer_?|[Pp])([1-9][0-9]?)", text):
        return f"Write `player {seat[1]}`.", f"player {seat[1]}"
    return None


def _player_in_reach(scope: Scope) -> str | None:
    provided = (name for name in ("me", "owner") if scope.find(name))
    return next(provided, None) or _in_reach(m.PlayerType, scope)


def _in_reach(sort: type, scope: Scope) -> str | None:
    locals = map(scope.find, scope.visible())
    return next((local.name for local in locals if local and isinstance(local.type, sort)), None)


def _names_in_reach(scope: Scope) -> Iterator[str]:
    ctx = scope.ctx
    yield from scope.visible()
    yield from (*ctx.fields["table"], *ctx.options, *ctx.members, *ctx.enums)
    yield from (name for name, found in ctx.signatures.items() if found.role == "value")
    yield from ("players", "true", "false", "nothing")
    if scope.example:
        yield from IN_EXAMPLES
    elif scope.ended:
        yield "winners"


def report_field(holder: m.Expr, node: n.Name, ctx: Context) -> None:
    text, owners, written = node.text, owners_of(holder.type), holder.span.text
    names = {owner: [*ctx.fields[owner], *ctx.spread[owner]] for owner in owners}
    having = [owner for owner in owners if text in names[owner]]
    if having and not ctx.program.may_declare(text):
        lacking = next((owner for owner in owners if owner not in having), owners[-1])
        ctx.report.error(
            "needs-kind-test",
            f"{excerpt(holder.span)} may be {article(lacking)}, which has no field `{text}`.",
            node.span,
            f"Test `{written} is {having[0]}` first, or give {lacking} the field too.",
        )
        return
    candidates = [*(name for own in names.values() for name in own), *properties(holder.type)]
    help = f"It has {listed_names(dict.fromkeys(candidates))}." if candidates else ""
    if advice := _field_advice(holder, text, ctx):
        candidates, help = [], advice
    message = f"{capital(ctx.describe(holder.type))} has no field `{text}`."
    if isinstance(holder.type, m.BoolType):
        message = f"A truth has no field `{text}`."
    ctx.unknown("unknown-field", message, node, candidates, help)


def _field_advice(holder: m.Expr, text: str, ctx: Context) -> str:
    type, written = holder.type, holder.span.text
    value = ctx.signatures.get(text)
    kind = next((kind for kind in ctx.kinds if text in ctx.fields[kind]), None)
    if value and value.role == "value":
        given = [written] if len(value.parameters) == 1 else [p.name for p in value.parameters]
        return f"`{text}` is a value. Write `{call_text(text, given)}`."
    if isinstance(type, m.TargetType):
        which = (
            "Player" if text in ctx.fields["player"] else kind or min(type.kinds, default="Card")
        )
        return f"Test `{written} is {which}` first."
    if type == m.EFFECT and text == "name":
        return f"Test its label or its ability's name with `{written} is NAME`."
    if item_of(type) and text in _OF_LISTS:
        return f"Write `{_OF_LISTS[text].format(written)}`."
    if item_of(type):
        return f"Take one item with `first(…)`, or read each: `(x.{text} for x in {written})`."
    if type == m.PLAYER and text in ctx.fields["table"]:
        return f"`{text}` belongs to the table. Write it with nothing before it."
    if type == m.PLAYER and text in ("next", "previous"):
        return "The next seat is `.left`, and the one before is `.right`."
    if isinstance(type, m.CardType) and text in ctx.fields["player"]:
        return f"`{text}` belongs to a player, and {excerpt(holder.span)} is a card."
    if kind and type == m.EFFECT:
        return f"Read it on the effect's card: `{written}.card.{text}`."
    if kind:
        return f"{capital(article(kind))} has that field, but {excerpt(holder.span)} is not one."
    if isinstance(type, m.CardType) and text in ctx.abilities:
        return f"`{text}` is an ability. Write `{written} has {text}`."
    if isinstance(type, m.CardType) and text in _OF_CARDS:
        return f"Write `{_OF_CARDS[text].format(written)}`."
    if isinstance(type, m.CardType) and text in ("kind", "type"):
        return f"Test a card's kind with `{written} is {min(type.kinds, default='KIND')}`."
    return ""
