"""What each alternative of grammar.lark becomes. A block's head is built with an empty block."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import Token

_Trait = TypeVar("_Trait", bound=n.Node)
_PLACES: dict[str, Any] = {"to": "bottom", "to top of": "top", "before": "before", "after": "after"}
_CHANGES: dict[str, Any] = {
    "is": "is",
    "increases by": "increases",
    "decreases by": "decreases",
    "is multiplied by": "multiplied",
    "is at least": "at least",
    "is at most": "at most",
}


@frozen
class Edition(n.Node):
    number: n.Number


@frozen
class Else(n.Node):
    """`else:` or `else if test:`, until it is joined to the statement above."""

    test: n.Expression | None
    body: n.Block


def unescape(span: Span, raw: str, offset: int = 0) -> str:
    """`raw` stands `offset` characters after the opening quote of the text at `span`."""

    def undo(match: re.Match[str]) -> str:
        if match[1] in '"\\':
            return match[1]
        column = span.column + 1 + offset + match.start()
        raise Problem(
            "unknown-escape",
            "A backslash in a text must be followed by a quote or another backslash.",
            Span(span.source, span.line, column, span.line, column + 1),
            "Write `\\\\` for a backslash, and `/` between folders. A text has no line breaks.",
        )

    return re.sub(r"\\(.)", undo, raw) if "\\" in raw else raw


def _number(span: Span, token: Token) -> n.Number:
    digits = token.text.lstrip("0") or "0"
    if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
        raise Problem("number-too-large", f"A number can be at most {limits.NUMBER:,}.", span)
    return n.Number(span, int(digits))


def _selection(
    span: Span,
    head: n.Expression,
    where: n.Expression | None,
    keys: tuple[n.Expression, ...] | None,
) -> n.Selection:
    if not (
        isinstance(head, n.Compare) and head.operator == "in" and isinstance(head.left, n.Name)
    ):
        raise Problem(
            "missing-item-name",
            f"Before `{'where' if where else 'by'}`, give a name to each item of the list.",
            head.span,
            "Write it like `card in hand where card.rank > 3`. "
            "A list with `if` or `otherwise` needs brackets of its own.",
        )
    end = span if not keys else (where or head).span
    extent = Span(span.source, span.line, span.column, end.end_line, end.end_column)
    return n.Selection(span, n.Binder(extent, head.left, head.right, where), keys or ())


def _only(
    kind: type[_Trait], traits: Sequence[object], words: str, what: str = "pile"
) -> _Trait | None:
    found = [trait for trait in traits if isinstance(trait, kind)]
    if len(found) > 1:
        first = Related("It is first said here.", found[0].span)
        message = f"This {what} says `{words}` twice."
        raise Problem("said-twice", message, found[1].span, "Keep one.", related=(first,))
    return found[0] if found else None


def _field(
    span: Span,
    each: str | None,
    name: n.Name,
    type: n.Type,
    per: n.Name | n.RangeType | None,
    default: n.Expression | None,
    *rest: Any,
) -> n.Field:
    traits, sentence = rest[:-1], rest[-1]
    seen_by, in_play = _only(n.SeenBy, traits, "seen by"), _only(n.InPlay, traits, "in play")
    rarer = (
        _only(n.FaceDownSeenBy, traits, "face down seen by"),
        _only(n.Forgets, traits, "forgets"),
        _only(n.OtherSide, traits, "other side", "field"),
    )
    return n.Field(span, name, bool(each), type, per, default, seen_by, in_play, *rarer, sentence)


def _reactions(span: Span, *parts: Any) -> tuple[n.Reactions, n.Text | None]:
    traits = (
        _only(n.LookingBack, parts, "looking back", "line"),
        _only(n.ReactionsFrom, parts, "reactions from", "line"),
        _only(n.OwnersChoose, parts, "owners choose the order", "line"),
    )
    return n.Reactions(span, *traits), parts[-1]


def _heard(node: Callable[..., n.Node], *block: n.Block) -> Callable[..., n.Node]:
    """A head whose sentence may stand before or after what it says about reactions."""

    def build(span: Span, name: n.Name, parameters: Any, sentence: Any, rest: Any) -> n.Node:
        reactions, later = rest or (None, None)
        sentence = _only(n.Text, (sentence, later), "its sentence", "line")
        return node(span, name, parameters, sentence, *block, reactions)

    return build


def _effect(span: Span, label: n.Name | None, limit: Any, test: n.Expression | None) -> n.Effect:
    phase, for_owner = limit or (None, None)
    return n.Effect(span, label, phase, test, (), bool(for_owner))


def _cards(span: Span, *parts: Any) -> n.Cards:
    kind, file, sheet, encoding, into, where, copies = parts
    each, pile = into or (None, None)
    return n.Cards(span, kind, file, sheet, encoding, pile, bool(each), where, copies, (), ())


def _value(node: Any, span: Span, shown: n.SeenBy | None, name: n.Name, *rest: Any) -> Any:
    to = shown if shown and shown.who != "all" else None
    return node(span, name, bool(shown), *rest, shown_to=to)


def _choose(span: Span, *parts: Any) -> n.Choose:
    player, looks, how_many, binder, prompt = parts
    limit: Any = how_many or ("one", None)
    least: Any = limit[0]
    if limit[0] not in ("one", "up to", "exactly"):
        return n.Choose(span, player, bool(looks), "up to", limit[1], binder, prompt, least)
    return n.Choose(span, player, bool(looks), limit[0], limit[1], binder, prompt)


def _move(span: Span, *parts: Any) -> n.Move:
    cards, place, target, space, facing, *binders = parts
    return n.Move(span, cards, _PLACES[place], target, tuple(binders), facing, space)


def _score(span: Span, points: n.Expression, whom: n.Expression, where: Any) -> n.Statement:
    """The grammar reads `for p in players` as a test, which could never be a player."""
    if isinstance(whom, n.Compare) and whom.operator == "in" and isinstance(whom.left, n.Name):
        binder = n.Binder(whom.span, whom.left, whom.right, where)
        return _trailing_for(span, n.Score(span, points, whom.left), binder)
    if where:
        help = "Write `for p in players where TEST`, or put the line in an `if` block."
        raise Problem("unexpected-word", "A `where` goes with a list of players.", where.span, help)
    return n.Score(span, points, whom)


def _trailing_for(span: Span, statement: n.Statement, *binders: n.Binder) -> n.Statement:
    for binder in reversed(binders):
        statement = n.For(span, binder, False, (statement,))
    return statement


def _change(span: Span, *parts: Any) -> n.Change:
    subject, how, value, condition = parts
    return n.Change(span, subject, _CHANGES[how], value, condition)


def _head(node: Callable[..., n.Node], blocks: int = 1) -> Callable[..., n.Node]:
    return lambda span, *parts: node(span, *parts, *[()] * blocks)


def _tagged(node: Callable[..., n.Node], tag: object) -> Callable[..., n.Node]:
    return lambda span, *parts: node(span, tag, *parts)


def _gathered(node: Callable[..., n.Node], fixed: int = 0) -> Callable[..., n.Node]:
    """The parts after the first `fixed` make one tuple."""
    return lambda span, *parts: node(span, *parts[:fixed], parts[fixed:])


BUILDERS: dict[str, Callable[..., Any]] = {
    "items": lambda span, *items: items,
    "words": lambda span, *tokens: " ".join([token.text for token in tokens]),
    # Declarations
    "edition": Edition,
    "game": _head(n.Game),
    "include": n.Include,
    "enum": n.Enum,
    "kind": _head(n.Kind),
    "state": _head(n.State),
    "cards": _cards,
    "event": _heard(n.Event),
    "decks": _head(n.Decks, 2),
    "invariant": lambda span, text, under, when: n.Invariant(
        span, text, when[0], when[1], (), under
    ),
    "at_end": lambda span: ("end", None),
    "after_moves": lambda span: ("move", None),
    "example": lambda span, title, sentence: n.Example(
        span, title, n.Given(span, None, None, ()), (), sentence
    ),
    "strategy": _head(n.Strategy),
    "look": _head(n.Look),
    "wording": _head(n.Wording),
    "variant": _head(n.Variant),
    "drop": n.Drop,
    "replace": n.Replace,
    "option": n.Option,
    "shown": lambda span, who: n.SeenBy(span, who or "all"),
    "value": lambda span, *parts: _value(n.Value, span, *parts),
    "value_head": lambda span, *parts: _value(n.Value, span, *parts, n.Nothing(span)),
    "chart": lambda span, *parts: _value(n.Chart, span, *parts, ()),
    "phase": _heard(n.Phase, ()),
    "action": _heard(n.Action, ()),
    "reactions": _reactions,
    "looking_back": n.LookingBack,
    "reactions_from": n.ReactionsFrom,
    "reactions_in_order": lambda span, cards: n.ReactionsFrom(span, cards, True),
    "owners_choose": n.OwnersChoose,
    "rule": _head(n.Rule),
    "card_rule": lambda span, card, text, order: n.CardRule(span, card, text, (), order),
    "ability": lambda span, name, parameters, text, order: n.Ability(
        span, name, parameters, text, (), order
    ),
    "order": n.Order,
    "parameter": n.Parameter,
    # Types
    "named_type": _gathered(n.NamedType),
    "pile_type": n.PileType,
    "grid_type": lambda span, item: n.GridType(span, item, None),
    "fixed_grid_type": lambda span, wide, high, item: n.GridType(
        span, item, (wide.value, high.value)
    ),
    "name_type": n.NameType,
    "list_type": n.ListType,
    "maybe_type": n.MaybeType,
    "bounds": lambda span, low, high: n.RangeType(span, low.value, high.value),
    "or_more": lambda span, low: n.RangeType(span, low.value, None),
    "or_less": lambda span, high: n.RangeType(span, None, high.value),
    "exactly": lambda span, number: n.RangeType(span, number.value, number.value),
    "negative": lambda span, number: n.Number(span, -number.value),
    # The lines of declarations' blocks
    "game_players": _tagged(n.GameLine, "players"),
    "game_bot": _tagged(n.GameLine, "bot"),
    "game_language": _tagged(n.GameLine, "language"),
    "game_standing": _tagged(n.GameLine, "standing"),
    "game_scores": _tagged(n.GameLine, "scores"),
    "game_moves": _tagged(n.GameLine, "moves"),
    "field": _field,
    "seen_by": n.SeenBy,
    "in_play": n.InPlay,
    "face_down_seen_by": n.FaceDownSeenBy,
    "forgets": n.Forgets,
    "other_side": n.OtherSide,
    "chart_row": n.ChartRow,
    "column_source": n.ColumnSource,
    "rows_where": _gathered(n.RowsWhere, 1),
    "ignore": _gathered(n.Ignore),
    "deck_section": n.DeckSection,
    "given": _head(n.Given),
    "given_deck": lambda span: n.Given(span, None, None, ()),
    "plays": n.Plays,
    "expect": n.Expect,
    "expect_can": lambda span, player, move: n.ExpectMove(span, player, True, move, None),
    "expect_cannot": lambda span, player, *rest: n.ExpectMove(span, player, False, *rest),
    "expect_legal": lambda span: n.ExpectDeck(span, True, None),
    "expect_refused": _tagged(n.ExpectDeck, False),
    "given_repeats": n.GivenRepeats,
    "given_option": n.GivenOption,
    "given_chance": _gathered(n.GivenChance),
    "lay": lambda span, target, *items: n.Lay(span, target, items, False),
    "lay_on_top": lambda span, target, *items: n.Lay(span, target, items, True),
    "laid_copies": lambda span, count, card: n.Copies(span, count.value, card),
    "laid_facing": n.Faced,
    "laid_at": lambda span, cards, space, facing: n.Faced(span, cards, facing, space),
    "prefer": lambda span, what, test, keys: n.Preference(span, False, what, test, keys or ()),
    "avoid": lambda span, what, test: n.Preference(span, True, what, test, ()),
    "look_line": _gathered(n.LookLine, 1),
    "owned_look_line": lambda span, owner, name, *hints: n.LookLine(span, name, hints, owner),
    "hint": n.Hint,
    "hint_by": lambda span, key, name: n.Hint(span, key, name, by=True),
    "wording_line": _gathered(n.WordingLine, 3),
    **{f"wording_{how}": _tagged(n.WordingTest, how) for how in ("to", "is", "rises", "falls")},
    "saying": n.Saying,
    # Clauses
    "requires": lambda span, what, test, when: n.Requires(span, what, test, False, when),
    "requires_if_able": lambda span, what, test, when: n.Requires(span, what, test, True, when),
    "allowed_once": n.AllowedOnce,
    "change": _change,
    "reaction": _head(n.Reaction),
    "decks_require": n.DecksRequire,
    "effect": _effect,
    "subject": _gathered(n.Subject, 1),
    # Statements
    "let": n.Let,
    "set": _tagged(n.Assign, "set"),
    "increase": _tagged(n.Assign, "increase"),
    "decrease": _tagged(n.Assign, "decrease"),
    "move": _move,
    "draw": lambda span, count, source, target, space, facing: n.Draw(
        span, count, source, target, facing, space
    ),
    "turn": n.Turn,
    "facing": lambda span, _, side: n.Facing(span, side.text),
    "create": lambda span, copy, *rest: n.Create(span, bool(copy), *rest),
    "transform": lambda span, cards, copy, what, keeping: n.Transform(
        span, cards, bool(copy), what, bool(keeping)
    ),
    "flip": _tagged(n.Treat, "flip"),
    "reset": _tagged(n.Treat, "reset"),
    "remove": _tagged(n.Treat, "remove"),
    "gains": _tagged(n.Grant, True),
    "loses": lambda span, cards, name, until: n.Grant(
        span, False, cards, n.Use(name.span, name, ()), until
    ),
    "loses_all": lambda span, cards, until: n.Grant(span, False, cards, None, until),
    "loses_printed": lambda span, cards, until: n.Grant(span, False, cards, None, until, True),
    "shuffle": n.Shuffle,
    "chance": n.Chance,
    "show": n.Show,
    "tell": n.Tell,
    "score": _score,
    "if_head": _head(n.Branch),
    "else_if_head": _head(Else),
    "else_head": lambda span: Else(span, None, ()),
    "for_head": lambda span, binder, at_once: n.For(span, binder, bool(at_once), ()),
    "while_head": _head(n.While),
    "repeat": _head(n.Repeat),
    "do": n.Do,
    "end": n.End,
    "winners": n.Winners,
    "announce": _head(n.Announce),
    "cancel": n.Cancel,
    "resolve": n.Resolve,
    "once": _head(n.Once),
    "until": lambda span, duration: n.Until(span, duration.moment, duration.phase, ()),
    "until_end": _tagged(n.Duration, "end"),
    "until_next": _tagged(n.Duration, "next"),
    "secretly": lambda span, players, prompt, offers: n.Secretly(span, players, offers, prompt),
    "claim": lambda span, players, prompt, offers: n.Claim(span, players, offers, prompt),
    "trailing_for": _trailing_for,
    "acts": lambda span, player, until, prompt, offers: n.Acts(
        span, player, until or (), offers, prompt
    ),
    "choose": _choose,
    "may_choose": lambda span, player, looks, binder, prompt: n.MayChoose(
        span, player, bool(looks), binder, prompt, (), ()
    ),
    "may": _head(n.May, 2),
    "pay": lambda span, who, amount, source, most, name, prompt: n.Pay(
        span, who, amount, source, most, name, (), prompt
    ),
    "use": _gathered(n.Use, 1),
    # Expressions
    "conditional": n.Conditional,
    "otherwise": n.Otherwise,
    "either": _tagged(_gathered(n.Logic, 1), "or"),
    "both": _tagged(_gathered(n.Logic, 1), "and"),
    "deny": n.Not,
    "compare": lambda span, left, operator, right: n.Compare(span, operator, left, right),
    "is_test": lambda span, subject, negated, what: n.Is(span, subject, bool(negated), what),
    "has": n.Has,
    "range": n.Range,
    "arithmetic": lambda span, left, operator, right: n.Arithmetic(span, operator, left, right),
    "divide": lambda span, left, right, rounding: n.Arithmetic(span, rounding, left, right),
    "negate": n.Negate,
    "attribute": n.Attribute,
    "index": n.Index,
    "seat": lambda span, number: n.Seat(span, number.value),
    "list_of": _gathered(n.ListOf),
    "call": _gathered(n.Call, 1),
    "selection": _selection,
    "ranking": lambda span, head, keys: _selection(span, head, None, keys),
    "comprehension": _gathered(n.Comprehension, 1),
    "binder": lambda span, name, source, step, where: n.Binder(span, name, source, where, step),
    "secret": lambda span, binder: evolve(binder, secret=True),
    "truth": lambda span, token: n.Truth(span, token.text == "true"),
    "empty": n.Empty,
    "nothing": n.Nothing,
    "name": lambda span, token: n.Name(span, token.text),
    "number": _number,
    "text": lambda span, token: n.Text(span, unescape(span, token.text)),
}
