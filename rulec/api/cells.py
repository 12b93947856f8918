"""Changes one cell of a card table, for every seat or for one."""

from __future__ import annotations

import csv
import hashlib
import io
from typing import Any

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import rewritten, walk
from rulec_dsl.tables import Row, read_table
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.program.settings import unknown


@frozen
class CellChange:
    card: str
    column: str
    text: str


def checked_cell(model: m.Model, card: str, column: str, value: object) -> CellChange:
    if card not in model.faces:
        raise unknown("card", card, model.faces)
    if column == "abilities":
        raise InvalidSettings(
            "`abilities` cannot be changed alone. Change a copy of the table, and use `--table`."
        )
    known = _columns(model, model.faces[card])
    if column not in known:
        raise InvalidSettings(f'"{card}" has no column `{column}`. It has: {", ".join(known)}.')
    items = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return CellChange(card, column, ", ".join(map(str, items)))


def _columns(model: m.Model, face: m.Face) -> dict[str, tuple[m.Field, int | None] | None]:
    """Each column's field, and its place if that is a counter."""
    columns: dict[str, tuple[m.Field, int | None] | None] = {}
    for field in model.kinds[face.kind].fields.values():
        if field.index:
            for place, member in enumerate(model.enums[field.index].members):
                columns[member if field.spread else f"{field.name}.{member}"] = field, place
        elif not isinstance(field.type, m.PileType):
            columns[field.name] = field, None
    return {**columns, "copies": None}


def with_cell(model: m.Model, cell: CellChange) -> m.Model:
    """The model itself if the cell already holds that."""
    face = model.faces[cell.card]
    column = _columns(model, face)[cell.column]
    if column is None:
        copies = _read(model, cell, {}, "copies").copies
        _check_copies(model, face, copies)
        if copies == face.copies:
            return model
        face = evolve(face, copies=copies)
    else:
        field, place = column
        single = evolve(field, name="value", index=None, spread=False)
        value = _read(model, cell, {"value": single}, "value").fields["value"]
        old = face.fields[field.name]
        if place is not None:
            assert isinstance(old, tuple)
            value = (*old[:place], value, *old[place + 1 :])
        if value == old:
            return model
        face = evolve(face, fields={**face.fields, field.name: value})
    faces = {**model.faces, cell.card: face}
    return evolve(model, faces=faces, fingerprint=_fingerprint(model, cell))


def with_cell_for(model: m.Model, cell: CellChange, seat: int) -> m.Model:
    """The card stays one row, and wherever the rules read the cell they ask whose card it is."""
    face = model.faces[cell.card]
    column = _columns(model, face)[cell.column]
    if column is None or column[0].changes:
        raise InvalidSettings(
            f'The `{cell.column}` of "{cell.card}" cannot differ by seat. Only a column that the '
            "rules read and never change can."
        )
    field, place = column
    new = with_cell(model, cell).faces[cell.card].fields[field.name]
    new = new[place] if place is not None and isinstance(new, tuple) else new
    # A seat's own card stays changed on a shared pile, such as a stack of spells.
    is_shared = any(
        face.name in line.faces and line.pile and not line.per_player for line in model.card_sources
    )

    def reads_it(node: object) -> bool:
        return isinstance(node, m.FieldRead) and (node.scope, node.name) == ("card", field.name)

    def by_seat(node: Any) -> m.Expr | None:
        if not reads_it(node):
            return None
        span, local = node.span, m.Local("card", node.holder.type, node.span)
        card, index = m.LocalRead(local.type, span, local), rewritten(node.index, by_seat)
        whose = "owner" if is_shared else "first_owner"
        owner = m.Builtin(m.MaybeType(m.PLAYER), span, whose, (card,))
        tests = [
            m.IsNamed(m.BOOL, span, card, face.name),
            m.Binary(m.BOOL, span, "==", owner, m.Literal(m.PLAYER, span, seat)),
        ]
        if index is not None:
            tests.append(m.Binary(m.BOOL, span, "==", index, m.Literal(index.type, span, place)))
        result = m.Conditional(
            node.type,
            span,
            m.Logic(m.BOOL, span, "and", tuple(tests)),
            m.Literal(node.type, span, new),
            evolve(node, holder=card, index=index),
        )
        return m.Named(node.type, span, local, rewritten(node.holder, by_seat), result)

    for part in ("rules", "phases", "actions", "values", "table", "player", "strategies"):
        declared = {
            name: rewritten(one, by_seat) if any(map(reads_it, walk(one))) else one
            for name, one in getattr(model, part).items()
        }
        model = evolve(model, **{part: declared})  # type: ignore[arg-type]
    return evolve(model, fingerprint=_fingerprint(model, cell, seat))


def _fingerprint(model: m.Model, *change: object) -> str:
    return hashlib.sha256(ascii((model.fingerprint, *change)).encode()).hexdigest()[:32]


def _read(model: m.Model, cell: CellChange, fields: dict[str, m.Field], title: str) -> Row:
    """As a table of its own, so that it is read and checked as any other cell is."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([["name", title], ["card", cell.text]])
    kind = m.Kind(model.faces[cell.card].kind, fields, model.span)
    table = read_table("cell.csv", text.getvalue().encode(errors="replace"), kind, model.enums)
    for found in table.diagnostics:
        if found.severity == "error":
            fault = found.message.partition(f"`{title}` ")[2] or found.message
            raise InvalidSettings(
                f'The `{cell.column}` of "{cell.card}" {fault} {found.help or ""}'.strip()
            )
    return table.rows[0]


def _check_copies(model: m.Model, face: m.Face, copies: int) -> None:
    if not any(
        face.name in one.faces and one.pile and not one.copies for one in model.card_sources
    ):
        raise InvalidSettings(
            f'The rules or the deck lists say how many of "{face.name}" there are, not its table.'
        )
    if copies > limits.CARDS_IN_GAME:
        raise InvalidSettings(f"A game has at most {limits.CARDS_IN_GAME:,} cards.")
