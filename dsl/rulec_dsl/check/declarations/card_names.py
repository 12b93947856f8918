"""Cards' names as values in tables and starting values, and the two sides of a card."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.model.walking import innermost
from rulec_dsl.suggestions import fold
from rulec_dsl.words import quote


class CardNames:
    """For when all the tables have been read."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._by_fold: dict[str, str] = {}

    def spelt(self, value: m.Constant, type: m.Type, where: str, span: Span) -> m.Constant:
        """The value, with each name as its own row spells it. `where` starts a sentence."""
        ctx, wanted = self._ctx, innermost(type)
        if isinstance(value, tuple):
            return tuple(self.spelt(one, type, where, span) for one in value)
        if not isinstance(value, str) or not isinstance(wanted, m.NameType):
            return value
        self._by_fold = self._by_fold or {fold(name): name for name in ctx.faces}
        face = ctx.faces.get(value) or ctx.faces.get(self._by_fold.get(fold(value), ""))
        if face is None and not ctx.faces_missing:
            meant = ctx.report.suggest(value, ctx.faces)
            help = f"Did you mean {quote(meant)}?" if meant else "Give it a row in a card table."
            message = f"{where} names {quote(value)}, but there is no such card."
            ctx.report.error("unknown-card", message, span, help)
        elif face and face.kind not in wanted.kinds:
            kinds = (frozenset({face.kind}), wanted.kinds)
            has, needed = (ctx.describe(m.CardType(one)) for one in kinds)
            message = f"{where} names {quote(value)}, which is {has} and not {needed}."
            ctx.report.error("wrong-type", message, span)
        return face.name if face else value

    def check_all(self) -> None:
        ctx = self._ctx
        for owner, fields in ctx.fields.items():
            for field in filter(_holds_names, list(fields.values())):
                where = f"The starting value of `{field.name}`"
                default = self.spelt(field.default, field.type, where, field.span)
                fields[field.name] = evolve(field, default=default)
                for face in [one for one in ctx.faces.values() if one.kind == owner]:
                    cell, where = face.fields[field.name], f"This card's `{field.name}`"
                    is_blank = cell == field.default
                    cell = default if is_blank else self.spelt(cell, field.type, where, face.span)
                    ctx.faces[face.name] = evolve(face, fields={**face.fields, field.name: cell})
                if field.is_other_side:
                    self._pair(owner, field.name)
                    self._compare_copies(owner)

    def _pair(self, kind: str, field: str) -> None:
        """Either side may name the other."""
        faces = self._ctx.faces
        for name in [name for name, face in faces.items() if face.kind == kind]:
            face, other = faces[name], faces.get(str(faces[name].fields[field]))
            if face.fields[field] is None or other is None or other.kind != kind:
                continue
            if other is face or other.fields[field] not in (None, name):
                third = quote(str(other.fields[field]))
                message = f"The other side of {quote(other.name)} is {third}, and not this card."
                if other is face:
                    message = "A card cannot be its own other side."
                related = Related("Its row is here.", other.span)
                help = "Each side needs a row of its own, which no third row names."
                self._ctx.report.error("bad-other-side", message, face.span, help, related)
                continue
            faces[name] = evolve(face, other_side=other.name)
            faces[other.name] = evolve(other, fields={**other.fields, field: name}, other_side=name)

    def _compare_copies(self, kind: str) -> None:
        """A blank cell counts as 1, so only a larger number on the back is surely meant."""
        ctx = self._ctx
        for name in fronts(tuple(one for one in ctx.faces if ctx.faces[one].kind == kind), ctx):
            front = ctx.faces[name]
            back = ctx.faces[front.other_side or name]
            if back.copies > 1 and back.copies != front.copies:
                ctx.report.warn(
                    "bad-other-side",
                    f"This is the back of {quote(name)}, so its {back.copies} copies are not made.",
                    back.span,
                    "The earlier row says how many there are. Leave this number out.",
                    Related("The front is here.", front.span),
                )


def _holds_names(field: m.Field) -> bool:
    return isinstance(innermost(field.type), m.NameType)


def fronts(names: tuple[str, ...], ctx: Context) -> tuple[str, ...]:
    """Two sides are one card, which starts as its earlier row."""
    backs: set[str | None] = set()
    for name in names:
        if name not in backs:
            backs.add(ctx.faces[name].other_side)
    return tuple(name for name in names if name not in backs)


def makeable(survey: Survey, ctx: Context) -> frozenset[str]:
    """Every card whose name stands somewhere as a value."""
    found: list[tuple[m.Constant, m.Type]] = []
    for owner, fields in ctx.fields.items():
        for field in filter(_holds_names, fields.values()):
            cells = (face.fields[field.name] for face in ctx.faces.values() if face.kind == owner)
            found.append(((field.default, *cells), field.type))
    for face in ctx.faces.values():
        for use in face.rules:
            types = (local.type for local in ctx.abilities.get(use.rule, ()))
            found += zip(use.arguments, types, strict=False)
    found += [(name.value, name.type) for name in survey.of(m.CardName)]
    for listed in survey.of(m.Builtin):
        if listed.name == "names" and isinstance(wanted := innermost(listed.type), m.NameType):
            rows = (name for name, face in ctx.faces.items() if face.kind in wanted.kinds)
            found.append((tuple(rows), wanted))
    values = tuple(value for value, type in found if isinstance(innermost(type), m.NameType))
    return frozenset(_texts(values))


def _texts(value: m.Constant) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts(item)
