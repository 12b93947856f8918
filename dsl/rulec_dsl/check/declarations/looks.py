"""Hints for front ends."""

from __future__ import annotations

import re

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names, quote

_HINTS = ("colour", "icon", "image")
# Front ends put a colour into style sheets, so it can be nothing else.
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20}")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


def check_all(ctx: Context) -> dict[str, m.Look]:
    looks: dict[str, m.Look] = {}
    for line in (line for look in ctx.program.of(n.Look) for line in look.lines):
        target = _target(line.target, ctx)
        for hint in line.hints:
            if checked := _hint(hint, ctx):
                looks[target] = evolve(looks.get(target, m.Look()), **checked)
    return looks


def _target(node: n.Name | n.Text, ctx: Context) -> str:
    if isinstance(node, n.Text):
        reported = len(ctx.report.diagnostics)
        if not ctx.face(node) and len(ctx.report.diagnostics) > reported:
            # Renaming a card in a spreadsheet must not stop the game for the sake of an icon.
            ctx.report.diagnostics[-1] = evolve(ctx.report.diagnostics[-1], severity="warning")
        return node.value
    text = node.text
    meanings = [
        *(("member", member.enum) for member in ctx.members.get(text, ())),
        *(("field", owner) for owner, fields in ctx.fields.items() if text in fields),
        *([("kind", "")] if text in ctx.kinds else []),
        *([("value", "")] if text in ctx.signatures else []),
    ]
    for kind, owner in meanings:
        ctx.symbols.refer(kind, text, node.span, owner)
    if not meanings:
        message = f"There is no enum member, field or kind of card called `{text}`."
        fields = (name for fields in ctx.fields.values() for name in fields)
        help = "A card's name stands in quotes."
        ctx.unknown("unknown-name", message, node, [*ctx.members, *ctx.kinds, *fields], help)
    return text


def _hint(hint: n.Hint, ctx: Context) -> dict[str, str]:
    key, value, report = hint.key.text, hint.value.value, ctx.report
    key = "colour" if key == "color" else key
    if key not in _HINTS:
        message, help = f"A look has no `{key}`.", f"It may have {listed_names(_HINTS)}."
        report.unknown("bad-look", message, key, hint.key.span, _HINTS, help)
    elif key == "colour" and not _COLOUR.fullmatch(value):
        help = 'Write it like "#2f7d32" or "green".'
        report.error("bad-look", f"{quote(value)} is not a colour.", hint.value.span, help)
    elif key != "image":
        return {key: value}
    elif not value.lower().endswith(_PICTURES):
        help = f"Use a file that ends in {listed_names(_PICTURES, 'or')}."
        report.error("bad-look", f"{quote(value)} is not a picture.", hint.value.span, help)
    elif location := ctx.program.locate(hint.value):
        reported = len(report.diagnostics)
        if ctx.program.read(location, hint.value.span):
            return {key: location.path}
        # The game plays as well without its art.
        report.diagnostics[reported] = evolve(report.diagnostics[reported], severity="warning")
    return {}
