"""Finding the cards in a YAML or JSON file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl.suggestions import nearest
from rulec_dsl.tables.cells import Cell, Page, all_quoted, quoted
from rulec_dsl.tables.columns import Column, Columns, loose
from rulec_dsl.tables.json_nodes import read_json
from rulec_dsl.tables.layout import Entry
from rulec_dsl.tables.problems import Problems, TableRefused, too_large
from rulec_dsl.tables.stated import heading_key
from rulec_dsl.tables.yaml_nodes import DataNode, read_yaml

_NUMBER_SIGN = re.compile(r" (#\d+)")
_SHAPE = "Start each card with `- name: …`, and write its other fields below that."
_JSON_SHAPE = 'Write a list of cards: `[{"name": "…", …}, …]`.'


def read_tree(page: Page) -> DataNode | None:
    return read_json(page) if _is_json(page) else read_yaml(page)


def _is_json(page: Page) -> bool:
    return page.source.name.lower().endswith(".json")


def _misshapen(message: str, node: DataNode, help: str = "") -> TableRefused:
    if _is_json(node.page):
        return TableRefused("bad-json", message, node.span, help or _JSON_SHAPE)
    return TableRefused("bad-yaml", message, node.span, help or _SHAPE)


def yaml_entries(
    page: Page, sheet: str | None, columns: Columns, problems: Problems
) -> Iterator[Entry]:
    """`sheet` is the key that the cards stand under, in a file of several lists."""
    root = read_tree(page)
    if root is None:
        help = _JSON_SHAPE if _is_json(page) else _SHAPE
        raise TableRefused("empty-table", "This table is empty.", page.span(), help)
    # Cards with the same keys share a header, so a misspelt key is reported once.
    headers: dict[tuple[str, ...], tuple[dict[Column, int], set[Column]]] = {}
    known: set[str] = set()
    for name, card in _cards(_unwrap(root, sheet, columns), columns, problems):
        pairs = list(_flatten(card, columns, problems))
        if name:
            pairs.insert(0, (evolve(name.cell, text="name"), name.cell))
        keys = tuple(key.text for key, _ in pairs)
        if keys not in headers:
            known.update(keys)
            if len(known) > limits.TABLE_COLUMNS:
                raise too_large(limits.TABLE_COLUMNS, "different keys", card.span)
            headers[keys] = columns.bind(dict(enumerate(key for key, _ in pairs)), problems)
        bound, excused = headers[keys]
        cells = {column: pairs[position][1] for column, position in bound.items()}
        for cell in cells.values():
            if cut := _NUMBER_SIGN.match(page.text, cell.end):
                message = "To YAML this `#` starts a comment, so the rest of the line is not read."
                help = "If it is part of the words, put them in quotes."
                problems.warn("yaml-comment", message, page.span(*cut.span(1)), help)
        if _is_json(page) and columns.name in cells and cells[columns.name].null:
            cells[columns.name] = evolve(cells[columns.name], text="")
        whole = cells.get(columns.name) or Cell("", page, card.start, card.end)
        headed = {heading_key(key.text): value for key, value in pairs}
        yield Entry(None, cells, whole, excused, headed)


def _unwrap(root: DataNode, sheet: str | None, columns: Columns) -> DataNode:
    """The cards, if they stand under one key such as `cards:`, perhaps beside a title."""
    lists = [value for _, value in root.pairs if value.shape == "list"]
    for key, value in root.pairs:
        if value.shape == "list" and sheet and loose(key.text) == loose(sheet):
            return value
    if len(lists) == 1 and not any(columns.find(key.text) is columns.name for key, _ in root.pairs):
        others = [value for _, value in root.pairs if value.shape == "mapping"]
        # A mapping beside the list may be a card, unless it is there to be merged into some.
        if all(root.page.text.startswith("&", value.start) for value in others):
            return lists[0]
    if len(root.pairs) == 1 and loose(root.pairs[0][0].text) == "cards":
        return root.pairs[0][1]
    return root


def _cards(
    root: DataNode, columns: Columns, problems: Problems
) -> Iterator[tuple[DataNode | None, DataNode]]:
    """Each card's fields, with its name if that stands outside them."""
    if root.shape == "text":
        raise _misshapen("This is not a list of cards.", root)
    for name, card in root.pairs:
        if card.shape != "mapping" and not card.is_null:
            message = f"{quoted(name.text)} is read as a card's name, but has no fields under it."
            lists = [key.text for key, value in root.pairs if any(c.pairs for c in value.items)]
            named = all_quoted(lists, "or")
            help = f'To read one list, write `sheet "…"` on the `cards` line: {named}.'
            raise _misshapen(message, name, help if lists else "")
        yield name, card
    for card in root.items:
        if card.shape == "list":
            fault = _misshapen("This is a list, but should be a card.", card).diagnostic
            problems.error(fault.code, fault.message, fault.span, fault.help)
        elif card.shape == "mapping":
            yield None, card
        elif card.plain and ":" in card.text and columns.find(card.text.partition(":")[0]):
            problems.error("bad-yaml", "An ordinary space should follow the colon.", card.span)
        elif card.text:
            yield card, card


def _flatten(card: DataNode, columns: Columns, problems: Problems) -> Iterator[tuple[Cell, Cell]]:
    """A card's keys and values, with `cost: {cotton: 1}` as `cost cotton: 1`."""
    for key, value in card.pairs:
        dotted = [(evolve(k.cell, text=f"{key.text}.{k.text}"), v.cell) for k, v in value.pairs]
        if any(columns.stated.reads(inner.text) for inner, _ in dotted):
            yield from dotted
            continue
        if not columns.is_counter(key.text) or not (value.shape == "mapping" or value.is_null):
            yield key.cell, value.cell
            continue
        for member, entry in value.pairs:
            title = f"{key.text} {member.text}"
            if columns.find(title):
                yield evolve(member.cell, text=title), entry.cell
                continue
            members = [
                column.member
                for column in columns.all
                if column.member and loose(column.field or "") == loose(key.text)
            ]
            meant = nearest(member.text, members)
            problems.error(
                "unknown-column",
                f"{quoted(key.text)} has no entry {quoted(member.text)}.",
                member.span,
                f"Did you mean `{meant}`?" if meant else f"Its entries are {all_quoted(members)}.",
                replacement=meant,
            )
