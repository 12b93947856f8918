"""`rulec cards`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer
from rich.cells import cell_len
from rich.text import Text

import rulec
from rulec.cli.options import Format, GameName, OutputFormat, Tables, Variants, load_ruleset
from rulec.terminal.output import print_diagnostics, print_json
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Card, Wording
from rulec.testing.inside import model_of
from rulec_dsl.model import TableReading
from rulec_dsl.tables import card_schema
from rulec_dsl.words import counted


def command(
    game: GameName,
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Only cards of this kind.")
    ] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print each kind's JSON Schema, for editors.")
    ] = False,
    variant: Variants = None,
    table: Tables = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """List the cards as they were read."""
    ruleset = load_ruleset(game, variant, table)
    model = model_of(ruleset)
    kinds = [name for name in model.kinds if kind is None or name.casefold() == kind.casefold()]
    if kind is not None and not kinds:
        known = ", ".join(model.kinds) or "none"
        raise rulec.InvalidSettings(f"There is no kind of card `{kind}`. This game has: {known}.")
    cards = [card for card in ruleset.cards if card["kind"] in kinds]
    tables = [reading for reading in model.tables if reading.kind in kinds]
    if schema:
        schemas = {name: card_schema(model.kinds[name], model.enums) for name in kinds}
        print_json(schemas if kind is None else schemas[kinds[0]])
    elif output_format is OutputFormat.json:
        print_json({"cards": cards, "tables": [_as_json(reading) for reading in tables]})
    else:
        screen, wording = Screen(), Wording(ruleset)
        for name in kinds:
            _show_kind(screen, wording, name, [card for card in cards if card["kind"] == name])
            notes = (note for one in tables if one.kind == name for note in _notes(one))
            for note in dict.fromkeys(notes):
                screen.line(note)
            screen.line()
        screen.line(f"{_amount(cards)} in all.")
    if not schema:
        print_diagnostics((one for table in tables for one in table.warnings), stream=sys.stderr)


def _as_json(reading: TableReading) -> dict[str, object]:
    return {
        "kind": reading.kind,
        "file": reading.file,
        "sheet": reading.sheet,
        "headings": dict(reading.renamed),
        "unread_columns": list(reading.unread),
        "unread_rows": reading.unread_rows,
    }


def _notes(reading: TableReading) -> Iterator[str]:
    place = reading.file + (f' (sheet "{reading.sheet}")' if reading.sheet else "")
    if reading.renamed:
        pairs = ", ".join(f'{column} from "{heading}"' for column, heading in reading.renamed)
        yield f"Read in {place}: {pairs}."
    unread = [f'"{heading}"' for heading in reading.unread]
    unread += [counted(reading.unread_rows, "row")] if reading.unread_rows else []
    if unread:
        yield f"Not read in {place}: {', '.join(unread)}."


def _copies(cards: Sequence[Card]) -> dict[str, int | str]:
    """A token has no number of copies, and the later row of a two-sided card adds none."""
    found: dict[str, int | str] = {}
    for card in cards:
        is_back = card.get("other_side") in found
        found[card["name"]] = "token" if "token" in card else "back" if is_back else card["copies"]
    return found


def _amount(cards: Sequence[Card]) -> str:
    copies = list(_copies(cards).values())
    amount = counted(sum(one for one in copies if isinstance(one, int)), "card")
    return amount + f" and {counted(copies.count('token'), 'token')}" * ("token" in copies)


def _show_kind(screen: Screen, wording: Wording, kind: str, cards: list[Card]) -> None:
    screen.heading(f"{kind}: {counted(len(cards), 'name')}, {_amount(cards)}")
    copies = _copies(cards)
    rows = [["name", "copies", *cards[0]["fields"]]] if cards else []
    rows += [[card["name"], str(copies[card["name"]]), *wording.cells(card)] for card in cards]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) - 2 > screen.width:
        counts = {name: f"{n}x " if isinstance(n, int) else "" for name, n in copies.items()}
        screen.details(
            [(Text(counts[c["name"]] + c["name"]), wording.as_read(c)) for c in cards],
            0,
        )
    else:
        for row, card in zip(rows, [None, *cards], strict=False):
            cells = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
            screen.line("  ".join(cells).rstrip(), style="" if card else "bold")
            if card and card["text"]:
                screen.line(card["text"], indent=4, style="italic")
