"""Hints for front ends."""

from __future__ import annotations

import re
from typing import Any

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.declarations.look_targets import Target, target_of
from rulec_dsl.check.typing.context import Context
from rulec_dsl.colours import NAMED_COLOURS, colour_named
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names, quote

# Each hint, as it might be written.
_FORMS = {
    "colour": 'colour "green"',
    "icon": 'icon "🌲"',
    "image": 'image "art/forest.png"',
    "label": 'label "victory points"',
    "hidden": "hidden",
    "as": "as cost",
    "at": "at corner",
    "on": "on hand",
    "grouped by": "grouped by suit",
    "back": 'back "art/back.png"',
    "sideways": "sideways",
    "paired by": "paired by number",
}
_OF_CARD_FIELDS = ("as cost", "at corner", "at middle", "at foot")
_ON_THE_TABLE = ("at top", "at left", "at middle", "at right", "at bottom")
_OF_PILES = ("as row", "as stack", "as fan", *_ON_THE_TABLE)
# Front ends put a colour into style sheets, so it can be nothing else.
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20}")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


def check_all(ctx: Context) -> dict[str, m.Look]:
    looks: dict[str, m.Look] = {}
    for line in (line for look in ctx.program.of(n.Look) for line in look.lines):
        target = target_of(line, ctx)
        for hint in line.hints:
            if checked := _hint(hint, target, ctx):
                looks[target.key] = evolve(looks.get(target.key, m.Look()), **checked)
    return looks


def _hint(hint: n.Hint, target: Target, ctx: Context) -> dict[str, Any]:
    key = "colour" if hint.key.text == "color" else hint.key.text
    key += " by" if hint.by else ""
    match key, hint.value:
        case "colour", n.Text() as text:
            return _colour(text, ctx)
        case "icon", n.Text() as text:
            return {key: text.value}
        case "image", n.Text() as text:
            return _image(text, ctx)
        case "label", n.Text() as text:
            return _label(text, target, ctx)
        case "hidden", None:
            if target.is_known and not (target.parts or target.is_told):
                message = "Only a field, a pile, a `shown` value, a phase or a rule can be hidden."
                ctx.report.error("bad-look", message, hint.span, _how_to_show(target))
            return {key: True}
        case "as" | "at", n.Name() as word:
            return _place(f"{key} {word.text}", hint, target, ctx)
        case "on", n.Name() as pile:
            return _on(pile, hint, target, ctx)
        case "grouped by", n.Name() as field:
            return _grouped(field, hint, target, ctx)
        case "back", n.Text() as text:
            _is_about_kind(key, hint, target, ctx)
            return {key: found["image"]} if (found := _image(text, ctx)) else {}
        case "sideways", None:
            return {key: target.is_card or _is_about_kind(key, hint, target, ctx)}
        case "paired by", n.Name() as field:
            return _paired(field, target, ctx) if _is_about_kind(key, hint, target, ctx) else {}
    if form := _FORMS.get(key) or _FORMS.get(f"{key} by"):
        message = f"`{key}` is not written like this."
        ctx.report.error("bad-look", message, hint.span, f"Write it like `{form}`.")
    else:
        message, help = f"A look has no `{key}`.", f"It may have {listed_names(_FORMS)}."
        ctx.report.unknown("bad-look", message, key, hint.key.span, _FORMS, help)
    return {}


def _colour(text: n.Text, ctx: Context) -> dict[str, str]:
    colour, help = text.value, 'Write it like "#2f7d32" or "green".'
    if not _COLOUR.fullmatch(colour):
        ctx.report.error("bad-look", f"{quote(colour)} is not a colour.", text.span, help)
    elif not colour.startswith("#") and not colour_named(colour):
        near = ctx.report.suggest(colour, list(NAMED_COLOURS))
        help = f"Did you mean {quote(near)}?" if near else help
        ctx.report.warn("bad-look", f"No colour is called {quote(colour)}.", text.span, help)
    return {"colour": colour}


def _image(text: n.Text, ctx: Context) -> dict[str, str]:
    report = ctx.report
    if not text.value.lower().endswith(_PICTURES):
        help = f"Use a file that ends in {listed_names(_PICTURES, 'or')}."
        report.error("bad-look", f"{quote(text.value)} is not a picture.", text.span, help)
    elif location := ctx.program.locate(text):
        reported = len(report.diagnostics)
        if ctx.program.read(location, text.span):
            return {"image": location.path}
        # The game plays as well without its art.
        report.diagnostics[reported] = evolve(report.diagnostics[reported], severity="warning")
    return {}


def _label(text: n.Text, target: Target, ctx: Context) -> dict[str, str]:
    if target.is_card:
        help = "A card is always shown by its name. Change that in its table."
        ctx.report.error("bad-look", "A card has no label.", text.span, help)
    elif not text.value.strip():
        help = "To leave a field or a pile out, write `hidden`."
        ctx.report.error("bad-look", "This label is empty.", text.span, help)
    return {"label": text.value}


def _place(words: str, hint: n.Hint, target: Target, ctx: Context) -> dict[str, str]:
    on_cards = [part for part in target.parts if part.owner in ctx.kinds and not part.is_pile]
    suited = (_OF_CARD_FIELDS if on_cards else ()) + (_OF_PILES if target.piles else ())
    suited += _ON_THE_TABLE if any(part.owner not in ctx.kinds for part in target.parts) else ()
    if words in suited:
        word = words.split()[1]
        return {"drawn" if words in _OF_PILES and words.startswith("as") else "place": word}
    if suited:
        message = f"`{target.key}` cannot be drawn `{words}`."
        help = f"Write {listed_names(dict.fromkeys(suited), 'or')}."
        ctx.report.error("bad-look", message, hint.span, help)
    elif target.is_known:
        message = f"`{target.key}` has no place of its own."
        help = _how_to_show(target) or "Only a field, a pile or a `shown` value can be placed."
        ctx.report.error("bad-look", message, hint.span, help)
    return {}


def _how_to_show(target: Target) -> str:
    return "A value is drawn only if it is a `shown value`." if target.is_unshown else ""


def _on(pile: n.Name, hint: n.Hint, target: Target, ctx: Context) -> dict[str, str]:
    owners = [part.owner for part in target.parts if isinstance(part.type, m.ListType)]
    if target.is_known and not owners:
        message = f"`{target.key}` is not a list, so it cannot lie on a pile's cards."
        help = "`on` lays a list's first entry on the first card, and so on."
        ctx.report.error("bad-look", message, hint.span, help)
    for owner in owners:
        fields = ctx.fields[owner].values()
        piles = [one.name for one in fields if isinstance(one.type, m.PileType) and not one.index]
        if pile.text in piles:
            ctx.symbols.refer("field", pile.text, pile.span, owner)
        else:
            message = f"There is no pile called `{pile.text}` beside `{target.key}`."
            help = "The list and the pile must have one owner, and the pile cannot be a row."
            ctx.unknown("bad-look", message, pile, piles, help)
    return {"on": pile.text}


def _grouped(field: n.Name, hint: n.Hint, target: Target, ctx: Context) -> dict[str, str]:
    kinds = sorted({kind for pile in target.piles for kind in kinds_in(pile.type)})
    plain = [
        (kind, one.name)
        for kind in kinds
        for one in ctx.fields.get(kind, {}).values()
        if not (one.index or isinstance(one.type, m.PileType | m.ListType))
    ]
    for kind in (kind for kind, name in plain if name == field.text):
        ctx.symbols.refer("field", field.text, field.span, kind)
    names = [name for _, name in plain]
    if target.is_known and not target.piles:
        message, help = f"`{target.key}` is not a pile.", "Only a pile's cards can be grouped."
        ctx.report.error("bad-look", message, hint.span, help)
    elif target.piles and field.text not in names:
        message = f"The cards of `{target.key}` have no field `{field.text}` to be grouped by."
        help = f"They have {listed_names(dict.fromkeys(names))}." if names else ""
        ctx.unknown("bad-look", message, field, names, help)
    return {"grouped_by": field.text}


def _is_about_kind(key: str, hint: n.Hint, target: Target, ctx: Context) -> bool:
    is_kind = target.key in ctx.kinds and not target.is_card
    if target.is_known and not is_kind:
        message = f"`{key}` is for a kind of card, and `{target.key}` is not one."
        help = f"The kinds are {listed_names(ctx.kinds)}." if ctx.kinds else ""
        ctx.report.error("bad-look", message, hint.span, help)
    return is_kind


def _paired(field: n.Name, target: Target, ctx: Context) -> dict[str, str]:
    names = [
        one.name
        for one in ctx.fields[target.key].values()
        if not (one.index or isinstance(one.type, m.PileType | m.ListType))
    ]
    if field.text in names:
        ctx.symbols.refer("field", field.text, field.span, target.key)
    else:
        message = f"`{target.key}` has no field `{field.text}` to be paired by."
        help = "Give it a column in which the two sides of a card agree."
        ctx.unknown("bad-look", message, field, names, help)
    return {"paired_by": field.text}
