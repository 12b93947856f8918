"""The `wording` blocks: what the log and the buttons say, in the game's own words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import all_fields, innermost
from rulec_dsl.sentences import gaps_in
from rulec_dsl.suggestions import nearest
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names, quote

_SAYINGS = {
    "action": ("log", "news", "button", "called"),
    "pile": ("log", "news"),
    "field": ("log", "news", "called"),
    "value": ("log", "news", "called"),
    "phase": ("log", "news"),
    "card": ("called",),
    "chance": ("log", "news"),
}
_BUILT_IN_MOVES = {"choose": ("choice",), "pay": ("amount", "source")}

# What each gap holds, where that is known.
_Gaps = dict[str, m.Type | None]


class _Mistake(Exception):
    def __init__(self, message: str, span: Span, help: str) -> None:
        self.message, self.span, self.help = message, span, help


def check_all(model: m.Model, ctx: Context) -> tuple[m.Wording, ...]:
    """The game plays as well without a line, so a mistake is a warning."""
    found = []
    for line in (line for block in ctx.program.of(n.Wording) for line in block.lines):
        try:
            found.append(_checked(line, model, ctx))
        except _Mistake as mistake:
            # A game may replace what the library's words are about.
            if not ctx.program.is_standard(line.span) and not ctx.report.failed:
                ctx.report.warn("bad-wording", mistake.message, mistake.span, mistake.help)
    return tuple(found)


def _unknown(message: str, word: str, span: Span, known: Any, help: str) -> _Mistake:
    near = nearest(word, known)
    return _Mistake(message, span, f"Did you mean `{near}`?" if near else help)


def _checked(line: n.WordingLine, model: m.Model, ctx: Context) -> m.Wording:
    topic = line.topic.text
    if topic not in _SAYINGS:
        help = f"A line starts with {listed_names(_SAYINGS, 'or')}."
        raise _unknown(f"`wording` has no `{topic}`.", topic, line.topic.span, _SAYINGS, help)
    if (line.subject is None) != (topic == "chance"):
        message = "`chance` takes no name." if line.subject else f"Which {topic} is this about?"
        raise _Mistake(message, line.span, 'Write `chance: news "…"`, or `action play: log "…"`.')
    wording, gaps = _subject(line, model, ctx)
    for saying in line.sayings:
        key, text = saying.key.text, saying.text.value
        if key not in _SAYINGS[topic]:
            help = f"It may have {listed_names(_SAYINGS[topic])}."
            message = f"A line about `{topic}` has no `{key}`."
            raise _unknown(message, key, saying.key.span, _SAYINGS[topic], help)
        if key == "called":
            _check_gaps(saying.text, gaps if wording.about == "kind" else {}, {}, model)
            wording = evolve(wording, called=text)
        elif key == "button":
            _check_gaps(
                saying.text, {k: v for k, v in gaps.items() if k != "paid"}, _table(model), model
            )
            wording = evolve(wording, button=text)
        else:
            _check_gaps(saying.text, gaps, _table(model), model)
            wording = evolve(wording, log=text, key=key == "news")
    return wording


def _subject(line: n.WordingLine, model: m.Model, ctx: Context) -> tuple[m.Wording, _Gaps]:
    topic, subject, when = line.topic.text, line.subject, line.when
    if when and topic not in (("pile",) if when.how == "to" else ("field", "value")):
        help = "`to` goes with a `pile`. `is`, `rises` and `falls` go with a `field` or a `value`."
        raise _Mistake(f"`{when.how}` does not go with `{topic}`.", when.span, help)
    if subject is None:
        return m.Wording("chance", None), {"value": None}
    if isinstance(subject, n.Text):
        if topic != "card":
            raise _Mistake("Only a card's name stands in quotes.", subject.span, "Take them away.")
        if subject.value not in model.faces:
            message, help = f"There is no card called {quote(subject.value)}.", "Remove the line."
            raise _unknown(message, subject.value, subject.span, model.faces, help)
        return m.Wording("card", subject.value), {}
    name = _declared(topic, subject, model, ctx)
    if topic == "card":
        fields = model.kinds[name].fields
        return m.Wording("kind", name), {key: None for key in fields if not fields[key].changes}
    if topic == "action":
        action = model.actions.get(name)
        picks: _Gaps = dict.fromkeys(_BUILT_IN_MOVES.get(name, ()))
        if action:
            picks = {one.local.name: one.local.type for one in action.chosen}
        return m.Wording("action", name), {"me": m.PLAYER, "paid": None} | picks
    if topic == "phase":
        return m.Wording("phase", name), {}
    if topic == "pile":
        gaps: _Gaps = dict.fromkeys(("cards", "count"))
        if not (when and isinstance(when.what, n.Name)):
            return m.Wording("pile", name), gaps | {"giver": None, "owner": _owner(name, ctx)}
        target, giver = _declared(topic, when.what, model, ctx), _owner(name, ctx)
        owners = {"giver": giver, "owner": _owner(target, ctx) or giver}
        gaps |= {key: owner for key, owner in owners.items() if owner}
        return m.Wording("pile", target, "from", name), gaps
    if topic == "value":
        types = [local.type for local in model.values[name].parameters]
        owner, type_ = next(iter(types), None), model.values[name].type
    else:
        owner = _owner(name, ctx)
        type_ = next((one.type for one in all_fields(model) if one.name == name), m.INT)
    gaps = {"value": type_, "member": None} | ({"owner": owner} if owner else {})
    gaps |= {"change": None, "paid": None} if topic == "field" else {}
    if when is None:
        return m.Wording("field", name), gaps
    if when.how != "is" and (topic == "value" or not isinstance(type_, m.IntType)):
        raise _Mistake(f"Only a field that holds a number `{when.how}`.", when.span, "Write `is`.")
    return m.Wording("field", name, when.how, _constant(when, type_, model)), gaps


def _owner(name: str, ctx: Context) -> m.Type | None:
    """What a pile or a field belongs to. One of an `each` goes by its member's name."""
    groups = {name, *(member.enum for member in ctx.members.get(name, ()))}
    scopes = {scope for scope, own in ctx.fields.items() if groups & own.keys()}
    kinds = frozenset(scopes - {"table", "player"})
    return m.PLAYER if "player" in scopes else m.CardType(kinds) if kinds else None


def _declared(topic: str, node: n.Name, model: m.Model, ctx: Context) -> str:
    piles = {one.name for one in all_fields(model) if isinstance(one.type, m.PileType)}
    fields = [name for one in all_fields(model) for name in _names(one, model)]
    known = {
        "action": [*model.actions, *_BUILT_IN_MOVES],
        "pile": sorted(piles),
        "field": [name for name in fields if name not in piles],
        "value": list(model.values),
        "phase": list(model.phases),
        "card": list(model.kinds),
    }[topic]
    name, what = node.text, "kind of card" if topic == "card" else topic
    if name not in known:
        help = "A card's own name stands in quotes." if topic == "card" else "Remove the line."
        raise _unknown(f"There is no {what} called `{name}`.", name, node.span, known, help)
    if topic in ("pile", "field"):
        for owner in (owner for owner, own in ctx.fields.items() if name in own):
            ctx.symbols.refer("field", name, node.span, owner)
    else:
        ctx.symbols.refer("kind" if topic == "card" else topic, name, node.span)
    return name


def _names(field: m.Field, model: m.Model) -> Iterator[str]:
    yield field.name
    if field.spread:
        yield from model.enums[field.name].members


def _constant(when: n.WordingTest, type_: m.Type, model: m.Model) -> Any:
    inner = type_.item if isinstance(type_, m.MaybeType) else type_
    match when.what, inner:
        case None, _:
            return None
        case n.Nothing(), _ if inner is not type_:
            return None
        case (n.Number(value=value), m.IntType()) | (n.Truth(value=value), m.BoolType()):
            return value
        case n.Name(text=member), m.EnumType(name=enum) if member in model.enums[enum].members:
            return member
    help = "After `is` stands a number, `true`, `false`, `nothing` or an enum's member."
    raise _Mistake("It can never have this value.", when.span, help)


def _table(model: m.Model) -> _Gaps:
    return dict.fromkeys(_readable(model.table, None, model))


def _readable(fields: Mapping[str, m.Field], owner: m.Type | None, model: m.Model) -> list[str]:
    """What a view has a single value for."""
    names = [name for one in fields.values() if not one.index for name in [one.name]]
    names += [
        name for one in fields.values() if one.spread for name in model.enums[one.name].members
    ]
    takes = [owner] if owner else []
    shown = (value for value in model.values.values() if value.shown)
    return names + [one.name for one in shown if [x.type for x in one.parameters] == takes]


def _check_gaps(text: n.Text, own: _Gaps, table: _Gaps, model: m.Model) -> None:
    gaps = {name: model.table[name].type if name in model.table else None for name in table} | own
    for gap in gaps_in(text.value):
        first, dot, field = gap.partition(".")
        if first not in gaps:
            choices = [*own, *(["a field of the table"] if table else [])]
            help = (
                f"It may have {listed_names(own) or choices[0]}." if choices else "It has no gaps."
            )
            raise _unknown(f"This sentence has no `{{{first}}}`.", first, text.span, gaps, help)
        inner, known = innermost(gaps[first]), list[str]()
        if inner == m.PLAYER and not isinstance(gaps[first], m.ListType):
            known = _readable(model.player, m.PLAYER, model)
        elif isinstance(inner, m.CardType) and not isinstance(gaps[first], m.ListType):
            fields = (one for kind in inner.kinds for one in model.kinds[kind].fields.values())
            known = [one.name for one in fields if not one.changes and not one.index]
        if dot and field not in known:
            help = "After the dot stands a player's field, or what is printed on a card."
            raise _unknown(f"`{first}` has no `{field}` to tell.", field, text.span, known, help)
