"""What a line of a `look` is about. One name may stand for several things."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve, frozen

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.syntax import nodes as n


@frozen
class Part:
    """A field, a pile or a shown value of the `table`, a `player` or a kind."""

    owner: str
    name: str
    type: m.Type

    @property
    def is_pile(self) -> bool:
        return isinstance(self.type, m.PileType)


@frozen
class Target:
    """`key` is its name among the model's looks. One that is not known has been reported."""

    key: str
    parts: tuple[Part, ...] = ()
    is_known: bool = True
    is_card: bool = False
    is_unshown: bool = False
    # A phase or a rule, which a rulebook tells.
    is_told: bool = False

    @property
    def piles(self) -> list[Part]:
        return [part for part in self.parts if part.is_pile]


def target_of(line: n.LookLine, ctx: Context) -> Target:
    node = line.target
    if isinstance(node, n.Text):
        reported = len(ctx.report.diagnostics)
        if not ctx.face(node) and len(ctx.report.diagnostics) > reported:
            # Renaming a card in a spreadsheet must not stop the game for the sake of an icon.
            ctx.report.diagnostics[-1] = evolve(ctx.report.diagnostics[-1], severity="warning")
        return Target(node.value, is_card=True)
    return _owned(line.owner, node, ctx) if line.owner else _named(node, ctx)


def _named(node: n.Name, ctx: Context) -> Target:
    text, signature = node.text, ctx.signatures.get(node.text)
    meanings = [
        *(("member", member.enum) for member in ctx.members.get(text, ())),
        *(("field", owner) for owner, fields in ctx.fields.items() if text in fields),
        *([("kind", "")] if text in ctx.kinds else []),
        *([(signature.role, "")] if signature else []),
        *([("enum", "")] if text in ctx.enums else []),
        *([("option", "")] if text in ctx.options else []),
        *([("rule", "")] if isinstance(ctx.rules.get(text), n.Rule) else []),
    ]
    for kind, owner in meanings:
        ctx.symbols.refer(kind, text, node.span, owner)
    if not meanings and text not in ctx.program.dropped:
        message = f"There is no enum member, field or kind of card called `{text}`."
        names = [*ctx.members, *ctx.kinds, *(part.name for part in _parts(ctx))]
        ctx.unknown("unknown-name", message, node, names, "A card's name stands in quotes.")
    parts = tuple(part for part in _parts(ctx) if part.name == text)
    is_unshown = bool(signature and signature.role == "value" and not parts)
    is_told = any(kind in ("phase", "rule") for kind, _ in meanings)
    return Target(text, parts, bool(meanings), is_unshown=is_unshown, is_told=is_told)


def _owned(owner: n.Name, node: n.Name, ctx: Context) -> Target:
    key, owners = f"{owner.text}.{node.text}", ["table", "player", *ctx.kinds]
    if owner.text not in owners:
        message = f"There is no kind of card called `{owner.text}`."
        ctx.unknown("unknown-name", message, owner, owners, "Write `table`, `player` or a kind.")
        return Target(key, is_known=False)
    if owner.text in ctx.kinds:
        ctx.symbols.refer("kind", owner.text, owner.span)
    own = [part for part in _parts(ctx) if part.owner == owner.text]
    parts = tuple(part for part in own if part.name == node.text)
    if not parts:
        message = f"`{owner.text}` has no field, pile or shown value called `{node.text}`."
        ctx.unknown("unknown-name", message, node, [part.name for part in own])
    elif node.text in ctx.fields[owner.text]:
        ctx.symbols.refer("field", node.text, node.span, owner.text)
    elif member := ctx.spread.get(owner.text, {}).get(node.text):
        ctx.symbols.refer("member", node.text, node.span, member.enum)
    else:
        ctx.symbols.refer("value", node.text, node.span)
    return Target(key, parts, bool(parts))


def _parts(ctx: Context) -> Iterator[Part]:
    for owner, fields in ctx.fields.items():
        yield from (Part(owner, field.name, field.type) for field in fields.values())
        yield from (Part(owner, name, m.INT) for name in ctx.spread.get(owner, ()))
    declared: list[n.Value | n.Chart] = [*ctx.program.of(n.Value), *ctx.program.of(n.Chart)]
    for node in declared:
        if node.shown and (value := ctx.signatures.get(node.name.text)):
            first = value.parameters[0].type if value.parameters else None
            kinds = sorted(kinds_in(first)) if first else []
            for owner in kinds or ["player" if first == m.PLAYER else "table"]:
                yield Part(owner, value.name, value.result)
