"""Draws a view of any game: the table, then each player, with the viewer last."""

from __future__ import annotations

import enum
import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rich.text import Text

from rulec.cli.screen import Screen
from rulec.cli.wording import Card, Wording, piles_among, spaced
from rulec_dsl.model import Field

_FEW = 10
_MANY = 16


class _Detail(enum.Enum):
    COUNT = enum.auto()
    NAMES = enum.auto()
    FIELDS = enum.auto()
    TEXT = enum.auto()


class Board:
    """`offered` names cards that the list of moves will describe. `full` describes nearly all."""

    def __init__(
        self,
        screen: Screen,
        wording: Wording,
        names: Sequence[str],
        *,
        offered: Collection[str] = (),
        full: bool = False,
    ) -> None:
        self._screen = screen
        self._wording = wording
        self._names = names
        self._offered = offered
        self._full = full
        self._opened = False
        self.described: set[str] = set()

    def draw(self, view: Mapping[str, Any], seat: int | None) -> None:
        model = self._wording.model
        self._holder("Table", view["table"], model.table, whose="table")
        seats = list(range(len(view["players"])))
        first = 0 if seat is None else seat + 1
        for other in seats[first:] + seats[:first]:
            whose = "own" if other == seat else "other"
            self._holder(self._names[other], view["players"][other], model.player, whose=whose)

    def draw_piles(self, view: Mapping[str, Any], name: str) -> None:
        """Describe every known card in the table's or the players' piles of this name."""
        model = self._wording.model
        self._opened = True
        holders = [("Table", view["table"], model.table)]
        holders += [(n, p, model.player) for n, p in zip(self._names, view["players"], strict=True)]
        for title, values, declared in holders:
            if values.get(name):
                self._holder(title, {name: values[name]}, declared, whose="other")
            elif name in declared:
                self._screen.line(f"{title}: {spaced(name)} is empty.")

    def _holder(
        self, title: str, values: Mapping[str, Any], declared: Mapping[str, Field], *, whose: str
    ) -> None:
        piles = {name: field for name, field in piles_among(declared).items() if values.get(name)}
        facts = [Text(fact, "yellow") for fact in self._wording.facts(values, declared)]
        hidden = [name for name in piles if not any(values[name])]
        facts += [Text(f"{spaced(name)} [{len(values[name])}]") for name in hidden]
        if not facts and not piles and whose == "table":
            return
        style = "bold green" if whose == "own" else "bold"
        self._screen.flow(Text.assemble((f"{title}:", style)), facts, 4)
        # A hand comes last, next to the moves.
        for name in sorted(piles, key=lambda name: piles[name].seen_by == "owner"):
            if name not in hidden:
                self._pile(piles[name], values[name], whose, 2)

    def _pile(self, field: Field, cards: Sequence[Card | None], whose: str, indent: int) -> None:
        label = Text.assemble(" " * indent, (f"{spaced(field.name)}:", "bold"))
        known = [card for card in cards if card]
        if any(self._wording.piles(card) for card in known):
            self._row(label, cards, whose, indent + 2)
            return
        if field.seen_by == "owner" and field.name in self._wording.chosen_from:
            known.sort(key=lambda card: self._wording.order[card["name"]])
        groups = _grouped(known)
        detail = self._detail(field, groups, whose)
        unknown = [Text(f"{len(cards) - len(known)} hidden", "dim")] * (len(known) < len(cards))
        if detail is _Detail.TEXT:
            self._screen.line(label)
            rows = [(_named(card, copies), self._wording.about(card)) for card, copies in groups]
            self._screen.details(rows + [(text, Text()) for text in unknown], indent + 2)
            self.described.update(card["name"] for card in known)
            return
        if detail is _Detail.COUNT:
            items = [Text(f"{len(known)} cards", "dim"), Text(f"the last {known[-1]['name']}")]
        else:
            items = [self._brief(card, copies, detail) for card, copies in groups]
        self._screen.flow(label, items + unknown, indent + 2)

    def _detail(self, field: Field, groups: Sequence[tuple[Card, int]], whose: str) -> _Detail:
        few = len(groups) <= _FEW
        active = field.in_play is not None or field.name in self._wording.chosen_from
        matters = active or field.name in self._wording.weighed
        if not few and not active and not self._opened:
            return _Detail.NAMES if matters and len(groups) <= _MANY else _Detail.COUNT
        if self._full or self._opened:
            return _Detail.TEXT
        if whose == "other" or all(card["name"] in self._offered for card, _ in groups):
            return _Detail.NAMES
        if active and few and (whose == "table" or field.seen_by == "owner"):
            return _Detail.TEXT
        return _Detail.FIELDS if matters and (few or whose == "own") else _Detail.NAMES

    def _row(self, label: Text, cards: Sequence[Card | None], whose: str, indent: int) -> None:
        """Cards that hold piles keep their order, and take a line each."""
        self._screen.line(label)
        for card in cards:
            if card is None:
                self._screen.line("a hidden card", indent=indent, style="dim")
                continue
            piles = self._wording.piles(card)
            filled = [name for name in piles if card["fields"].get(name)]
            if self._full or self._opened:
                self._screen.details([(_named(card, 1), self._wording.about(card))], indent)
            else:
                detail = _Detail.FIELDS if whose != "other" else _Detail.NAMES
                self._screen.line(self._brief(card, 1, detail), indent=indent)
            for name in filled:
                self._pile(piles[name], card["fields"][name], whose, indent + 2)

    def _brief(self, card: Card, copies: int, detail: _Detail) -> Text:
        facts = self._wording.card_facts(card, changed_only=detail is _Detail.NAMES)
        return _named(card, copies).append(f" ({', '.join(facts)})" if facts else "", "cyan")


def _grouped(cards: Sequence[Card]) -> list[tuple[Card, int]]:
    keys = [json.dumps(card) for card in cards]
    samples = dict(zip(keys, cards, strict=True))
    return [(samples[key], copies) for key, copies in Counter(keys).items()]


def _named(card: Card, copies: int) -> Text:
    return Text(f"{copies}x {card['name']}" if copies > 1 else card["name"])
