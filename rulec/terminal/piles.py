"""Lists the cards of one pile, in as much detail as a player needs of it."""

from __future__ import annotations

import enum
import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from rulec.common.described import Json
from rulec.common.labels import label_of
from rulec.common.places import Space, filled, shows_tops_only
from rulec.common.text import in_a_row, say, say_n, term
from rulec.terminal.places import draw_columns, draw_grid
from rulec.terminal.screen import Screen, unbroken
from rulec.terminal.wording import Card, Wording, headed, in_brackets

_FEW = 10
_MANY = 20


class _Detail(enum.Enum):
    COUNT = enum.auto()
    NAMES = enum.auto()
    FIELDS = enum.auto()
    TEXT = enum.auto()


class Piles:
    """`described` gathers the cards that it has told in full."""

    def __init__(
        self,
        screen: Screen,
        wording: Wording,
        offered: Collection[str],
        spaces: Callable[[str, int | None], Collection[Space]],
    ) -> None:
        self._screen, self._wording = screen, wording
        self._offered, self._spaces = offered, spaces
        self.is_full = self.is_opened = False
        self.described: set[str] = set()

    def from_memory(
        self, field: Json, cards: Sequence[Card | None], recalled: Sequence[int], whose: str
    ) -> None:
        seen = [None if at in recalled else card for at, card in enumerate(cards)]
        self.pile(field, seen, whose, 2, short=False)
        if self.is_full:
            known = _grouped([card for at in recalled if (card := cards[at])])
            self._screen.line(say("remembered, not seen:"), indent=4, style="magenta")
            rows = [(_named(card, n), self._wording.about(card)) for card, n in known]
            if all(self._wording.is_plain(card) for card, _ in known):
                self._screen.flow(Text(" " * 5), [name for name, _ in rows], 6)
            else:
                self._screen.details(rows, 6)

    def noted(
        self,
        field: Json,
        cards: Sequence[Card | None],
        notes: Sequence[Sequence[str]],
        recalled: Sequence[int],
    ) -> None:
        """Every card keeps its place, with what lies on it."""
        items = []
        for at, (card, on_it) in enumerate(zip(cards, notes, strict=True)):
            item = Text(f"#{at + 1}", "dim")
            if card and at not in recalled:
                item = self._brief(card, 1, False)
            items.append(item + Text(f" <{unbroken(in_a_row(on_it))}>" * bool(on_it), "yellow"))
        self._screen.flow(self._label(field, 2), items, 4)

    def _label(self, field: Json, indent: int) -> Text:
        return Text.assemble(" " * indent, (headed(label_of(self._wording.game, field)), "bold"))

    def placed(self, field: Json, values: Mapping[str, Any], seat: int | None) -> None:
        """A grid or a row of piles. The cards that their names do not tell are described below."""
        screen, wording, held = self._screen, self._wording, values[field["name"]]
        label = self._label(field, 2)
        if field["grid"]:
            screen.line(label)
            cards = dict(zip(filled(values, field["name"]), held, strict=True))
            draw_grid(screen, wording, field["grid"], cards, self._spaces(field["name"], seat))
        elif shows_tops_only(wording.game, field) and not self.is_opened:
            screen.flow(label, [self._top(field, *pile) for pile in held.items()], 4)
        else:
            screen.line(label)
            draw_columns(screen, wording, held)
        every = held if field["grid"] else [card for pile in held.values() for card in pile]
        known = {card["name"]: card for card in every if card and not wording.is_plain(card)}
        if self.is_full:
            screen.details([(_named(card, 1), wording.about(card)) for card in known.values()], 4)
            self.described.update(known)

    def _top(self, row: Json, member: str, cards: Sequence[Card | None]) -> Text:
        """`clubs 3C of 3`."""
        text = Text(f"{self._wording.name(member)} ", "magenta")
        top = cards and cards[0 if row["name"] in self._wording.grows_on_top else -1]
        if not top:
            return text + Text(f"[{len(cards)}]" if cards else say("empty"), "dim")
        card = self._brief(top, 1, False)
        return text + (say("{card} of {n}", card=card.plain, n=len(cards)) if cards[1:] else card)

    def pile(
        self, field: Json, cards: Sequence[Card | None], whose: str, indent: int, *, short: bool
    ) -> None:
        wording = self._wording
        label, name = self._label(field, indent), label_of(wording.game, field)
        known = [card for card in cards if card]
        holds = [card["fields"][name] for card in known for name in wording.piles(card)]
        is_laid_out = field["in_play"] or (len(cards) > 1 and "discard" not in field["name"])
        if any(holds) or (holds and field["seen_by"] == "all" and is_laid_out):
            self._row(field, cards, whose, indent)
            return
        if field["name"] in wording.hands:
            known.sort(key=lambda card: wording.order[card["name"]])
        # Hints point at places in a hand that faces outwards.
        groups = [(card, 1) for card in known] if field["seen_by"] == "others" else _grouped(known)
        detail = self._detail(field, groups, whose)
        is_top_first = field["name"] in wording.grows_on_top and field["name"] in wording.heaps
        if is_top_first and len(groups) > 1 and detail is not _Detail.COUNT:
            label = Text.assemble(" " * indent, (say("{pile}, from the top:", pile=name), "bold"))
        unknown = _unknown(cards, bool(field["face_down_seen_by"]))
        if detail is _Detail.TEXT and not short:
            self._screen.line(label)
            kind = len(field["holds"]) > 1
            rows = [(_named(card, n), wording.about(card, kind=kind)) for card, n in groups]
            self._screen.details(rows + [(text, Text()) for text in unknown], indent + 2)
            self.described.update(card["name"] for card in known)
            return
        if detail is _Detail.COUNT:
            last = known[0 if is_top_first else -1]
            items = [
                Text(say_n("{n} card", "{n} cards", len(known)), "dim"),
                Text(say("the last {card}", card=term(last["name"]))),
            ]
        else:
            items = [self._brief(card, n, detail is not _Detail.NAMES) for card, n in groups]
        self._screen.flow(label, items + unknown, indent + 2)

    def _detail(self, field: Json, groups: Sequence[tuple[Card, int]], whose: str) -> _Detail:
        wording = self._wording
        few = len(groups) <= _FEW
        active = field["in_play"] or field["name"] in wording.chosen_from - wording.heaps
        active = active or (whose == "own" and field["name"] in wording.hands)
        matters = active or field["name"] in wording.weighed
        if not few and not active and not self.is_opened:
            return _Detail.NAMES if matters and len(groups) <= _MANY else _Detail.COUNT
        if self.is_full:
            return _Detail.TEXT
        if whose == "other" or all(
            card["name"] in self._offered or wording.is_plain(card) for card, _ in groups
        ):
            return _Detail.NAMES
        if active and few and (whose == "table" or field["seen_by"] == "owner"):
            return _Detail.TEXT
        roomy = few or whose == "own" or len(groups) <= _MANY
        return _Detail.FIELDS if matters and roomy else _Detail.NAMES

    def _row(self, field: Json, cards: Sequence[Card | None], whose: str, indent: int) -> None:
        """Cards that hold piles keep their order and take a line each, under their sort's name."""
        wording = self._wording
        heading = say("{pile}, from the left:", pile=label_of(wording.game, field))
        self._screen.line(heading, indent=indent, style="bold")
        sort = wording.sorted_by(field)
        for member, run in groupby(cards, lambda card: card and card["fields"].get(sort)):
            if member:
                heading = say(
                    "{value} {name}:", value=wording.name(str(member)), name=wording.name(sort)
                )
                self._screen.line(heading, indent=indent + 2, style="magenta")
            for card in run:
                at = indent + (4 if member else 2)
                if card is None:
                    is_down = field["face_down_seen_by"]
                    back = say("a face-down card") if is_down else say("a hidden card")
                    self._screen.line(back, indent=at, style="dim")
                else:
                    self._host(card, {sort: member}, whose, at)

    def _host(self, card: Card, said: Mapping[str, Any], whose: str, indent: int) -> None:
        """A card of a row, with what it holds. `said` has the fields that its heading gave."""
        wording = self._wording
        piles = wording.piles(card)
        filled = {name: card["fields"][name] for name in piles if card["fields"][name]}
        line = self._brief(card, 1, True, said, kind=not piles)
        inner = [held for pile in filled.values() for held in pile if held]
        if self.is_full:
            self._screen.details([(_named(card, 1), wording.about(card))], indent)
        elif len(piles) == len(filled) == 1 and not any(map(wording.piles, inner)):
            items = [self._brief(held, n, whose != "other", said) for held, n in _grouped(inner)]
            lead = Text(" " * indent) + line + headed("")
            self._screen.flow(lead, items + _unknown(*filled.values()), indent + 4)
            return
        else:
            self._screen.line(line, indent=indent)
        for name, pile in filled.items():
            self.pile(piles[name], pile, whose, indent + 2, short=False)

    def _brief(
        self,
        card: Card,
        copies: int,
        printed: bool,
        said: Mapping[str, Any] | None = None,
        *,
        kind: bool = False,
    ) -> Text:
        """Without `printed`, only what the card's name does not tell."""
        facts = [self._wording.name(card["kind"])] * kind + self._wording.brief_facts(
            card, printed, said or {}
        )
        words = in_brackets(map(unbroken, facts)) if facts else ""
        return _named(card, copies).append(words, "cyan")


def _grouped(cards: Sequence[Card]) -> list[tuple[Card, int]]:
    keys = [json.dumps(card) for card in cards]
    samples = dict(zip(keys, cards, strict=True))
    return [(samples[key], copies) for key, copies in Counter(keys).items()]


def _named(card: Card, copies: int) -> Text:
    name = term(card["name"])
    return Text(say("{n}x {card}", n=copies, card=name) if copies > 1 else name)


def _unknown(cards: Sequence[Card | None], is_down: bool = False) -> list[Text]:
    n = cards.count(None)
    words = say("{n} face down", n=n) if is_down else say("{n} hidden", n=n)
    return [Text(words, "dim")] if n else []
