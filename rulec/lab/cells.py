"""Changes one cell of a card table, for a sweep."""

from __future__ import annotations

import csv
import hashlib
import io

from attrs import evolve, frozen

import rulec
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.suggestions import fold
from rulec_dsl.tables import Row, read_table
from rulec_interpreter.program.settings import unknown


@frozen
class CellChange:
    card: str
    column: str
    text: str


def find_cell(model: m.Model, subject: str) -> tuple[str, str]:
    """The card and the column of `Card name.column`. Either may hold full stops itself."""
    cards = {fold(name): name for name in model.faces}
    splits = [(subject[:at], subject[at + 1 :]) for at, sign in enumerate(subject) if sign == "."]
    for name, column in reversed(splits):
        if card := cards.get(fold(name.strip())):
            known = {fold(title): title for title in _columns(model, model.faces[card])}
            if fold(column.strip()) in known:
                return card, known[fold(column.strip())]
            if fold(column.strip()) == "abilities":
                raise rulec.InvalidSettings(
                    "`abilities` cannot be swept. Change a copy of the table, and use `--table`."
                )
            raise rulec.InvalidSettings(
                f'"{card}" has no column `{column}`. It has: {", ".join(known.values())}.'
            )
    raise unknown("card", splits[-1][0], model.faces)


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
    digest = hashlib.sha256(ascii((model.fingerprint, cell)).encode()).hexdigest()
    return evolve(model, faces={**model.faces, cell.card: face}, fingerprint=digest[:32])


def _read(model: m.Model, cell: CellChange, fields: dict[str, m.Field], title: str) -> Row:
    """As a table of its own, so that it is read and checked as any other cell is."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([["name", title], ["card", cell.text]])
    kind = m.Kind(model.faces[cell.card].kind, fields, model.span)
    table = read_table("cell.csv", text.getvalue().encode(errors="replace"), kind, model.enums)
    for found in table.diagnostics:
        if found.severity == "error":
            fault = found.message.partition(f"`{title}` ")[2] or found.message
            raise rulec.InvalidSettings(
                f'The `{cell.column}` of "{cell.card}" {fault} {found.help or ""}'.strip()
            )
    return table.rows[0]


def _check_copies(model: m.Model, face: m.Face, copies: int) -> None:
    if not any(
        face.name in one.faces and one.pile and not one.copies for one in model.card_sources
    ):
        raise rulec.InvalidSettings(
            f'The rules or the deck lists say how many of "{face.name}" there are, not its table.'
        )
    if copies > limits.CARDS_IN_GAME:
        raise rulec.InvalidSettings(f"A game has at most {limits.CARDS_IN_GAME:,} cards.")
