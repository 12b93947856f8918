"""Draws a row of piles as columns, and a grid as a grid."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, zip_longest

from rich.text import Text

from rulec.common.described import Json
from rulec.common.places import Space, axes
from rulec.common.text import Voice, in_a_row, say, term
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Card, Wording

_GAP = 2
_INDENT = 4


def draw_columns(
    screen: Screen, wording: Wording, row: Mapping[str, Sequence[Card | None]]
) -> None:
    """Each pile runs downwards, with its hidden cards counted."""
    columns = []
    for member, cards in row.items():
        column = [Text(wording.name(member), "magenta")]
        for is_hidden, run in groupby(cards, lambda card: card is None):
            some = list(run)
            if is_hidden:
                column.append(Text(f"[{len(some)}]", "dim"))
            for card in filter(None, some):
                facts = in_a_row(_changes(wording, card))
                column.append(
                    Text(term(card["name"])).append(f" ({facts})" if facts else "", "cyan")
                )
        columns.append(column if cards else [*column, Text(".", "dim")])
    _side_by_side(screen, [], columns)


def draw_grid(
    screen: Screen,
    wording: Wording,
    grid: Json,
    cards: Mapping[Space, Card | None],
    offered: Collection[Space],
) -> None:
    """An empty space is `+` if a move names it. What has changed on a card stands under it."""
    across, down = axes(grid, {*cards, *offered})
    names = _shortened({card["name"] for card in cards.values() if card})

    def cell(space: Space) -> list[Text]:
        if space not in cards:
            return [Text("+", "green") if space in offered else Text(".", "dim")]
        if (card := cards[space]) is None:
            return [Text("[1]", "dim")]
        return [Text(names[card["name"]]), *(Text(f, "cyan") for f in _changes(wording, card))]

    labels, columns = [Text()], [[Text(str(x), "magenta")] for x in across]
    for y in down:
        cells = [cell((x, y)) for x in across]
        height = max(map(len, cells))
        labels += [Text(str(y), "magenta"), *[Text()] * (height - 1)]
        for column, lines in zip(columns, cells, strict=True):
            column += lines + [Text()] * (height - len(lines))
    _side_by_side(screen, labels, columns)


def _changes(wording: Wording, card: Card) -> list[str]:
    facts = wording.brief_facts(card, False, {})
    for seat in {fact["seat"] for fact in wording.faces.face(card)["facts"] if "seat" in fact}:
        facts = [fact.replace(Voice().player(seat), say("P{n}", n=seat + 1)) for fact in facts]
    return facts


def _shortened(names: Collection[str]) -> dict[str, str]:
    """Without a last word that all of many names share, as in `AS square`."""
    parts = {name: term(name).rpartition(" ") for name in names}
    is_shared = len(names) > 5 and len({last for _, _, last in parts.values()}) == 1
    return {
        name: first if is_shared and first else term(name) for name, (first, _, _) in parts.items()
    }


def _side_by_side(screen: Screen, labels: list[Text], columns: list[list[Text]]) -> None:
    """Columns that do not fit go below, with the `labels` again."""
    margin = max((label.cell_len + _GAP for label in labels), default=0)
    room = screen.width - _INDENT - margin + _GAP
    widths = [min(max(line.cell_len for line in column) + _GAP, room) for column in columns]
    if len(widths) * max(widths, default=0) <= room:
        widths = [max(widths) for _ in widths]
    bands: list[list[int]] = []
    for number, width in enumerate(widths):
        if not bands or sum(widths[n] for n in bands[-1]) + width > room:
            bands.append([])
        bands[-1].append(number)
    for band in bands:
        sizes = [margin, *(widths[n] for n in band)]
        for cells in zip_longest(labels, *(columns[n] for n in band), fillvalue=Text()):
            line = Text()
            for cell, size in zip(cells, sizes, strict=True):
                cell = cell.copy()
                cell.truncate(max(size - _GAP, 0))
                line += cell + " " * (size - cell.cell_len)
            line.rstrip()
            screen.line(line, indent=_INDENT)
