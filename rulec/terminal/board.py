"""Draws a view of any game: the table, then each player, with the viewer last."""

from __future__ import annotations

import enum
import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from rulec.common.described import Json
from rulec.common.places import Space, filled, shows_tops_only
from rulec.common.text import spaced
from rulec.terminal.places import draw_columns, draw_grid
from rulec.terminal.screen import Screen, unbroken
from rulec.terminal.wording import Card, Wording

_FEW = 10
_MANY = 20


class _Detail(enum.Enum):
    COUNT = enum.auto()
    NAMES = enum.auto()
    FIELDS = enum.auto()
    TEXT = enum.auto()


class Board:
    """`offered` names cards that the list of moves will describe. `full` describes nearly all.

    `spaces` gives those that moves name on a grid: the table's, or a seat's.
    """

    def __init__(
        self,
        screen: Screen,
        wording: Wording,
        names: Sequence[str],
        *,
        offered: Collection[str] = (),
        spaces: Callable[[str, int | None], Collection[Space]] = lambda grid, seat: (),
        full: bool = False,
    ) -> None:
        self._screen = screen
        self._wording = wording
        self._names = names
        self._offered = offered
        self._spaces = spaces
        self._full = full
        self._opened = False
        self.described: set[str] = set()

    def draw(
        self, view: Mapping[str, Any], seat: int | None, since: Mapping[str, Any] | None = None
    ) -> None:
        """What is as it was in the view `since` is left out, or cut short if it is the seat's."""
        # A tableau is what a person plays on, so it is drawn each time.
        is_tableau = any(f["index"] or f["grid"] for f in self._wording.game.table.piles.values())
        self._holder(
            None, view["table"], "table", since["table"] if since and not is_tableau else {}
        )
        seats = list(range(len(view["players"])))
        first = 0 if seat is None else seat + 1
        for other in seats[first:] + seats[:first]:
            now, before = view["players"][other], since["players"][other] if since else {}
            if other == seat:
                self._holder(other, now, "own", before)
            elif now != before:
                self._holder(other, now, "other", {})

    def draw_piles(self, view: Mapping[str, Any], name: str) -> None:
        """Describe every known card in the table's or the players' piles of this name."""
        self._opened = self._full = True
        for seat, values in [(None, view["table"]), *enumerate(view["players"])]:
            if _holds_cards(values.get(name)):
                own = {key: value for key, value in values.items() if key.split(".")[0] == name}
                self._holder(seat, own, "other", {})
            elif name in values:
                self._screen.line(f"{self._title(seat)}: {spaced(name)} is empty.")

    def _title(self, seat: int | None) -> str:
        return "Table" if seat is None else self._names[seat]

    def _holder(
        self, seat: int | None, values: Mapping[str, Any], whose: str, before: Mapping[str, Any]
    ) -> None:
        wording, title = self._wording, self._title(seat)
        declared = wording.game.table if seat is None else wording.game.player
        piles = {
            name: field
            for name, field in declared.piles.items()
            if _holds_cards(values.get(name))
            or (name in values and field["index"] and seat is None)
            or (
                name in values
                and field["grid"]
                and (field["grid"]["size"] or self._spaces(name, seat))
            )
        }
        if not self._full:
            # A card that a player was dealt is theirs to see, whether or not a rule reads it.
            unwanted = wording.backstage - (set() if whose == "table" else set(piles))
            values = {name: value for name, value in values.items() if name not in unwanted}
            piles = {name: field for name, field in piles.items() if name in values}
        facts = [Text(fact, "yellow") for fact in wording.facts(values, declared)]
        placed = {name for name, field in piles.items() if field["index"] or field["grid"]}
        hidden = [name for name in piles if name not in placed and not any(values[name])]
        for name in hidden:
            lying = " face down" if piles[name]["face_down_seen_by"] else ""
            facts.append(Text(f"{spaced(name)} [{len(values[name])}{lying}]"))
        unchanged = {name for name in piles if values[name] == before.get(name)}
        listed = [n for n in piles if n not in hidden and not (whose == "table" and n in unchanged)]
        if not facts and not listed and (whose == "table" or len(self._names) == 1):
            return
        style = "bold green" if whose == "own" else "bold"
        self._screen.flow(Text.assemble((f"{title}:", style)), facts, 4)
        # A hand comes last, next to the moves.
        for name in sorted(listed, key=lambda name: name in wording.hands):
            if name in placed:
                self._placed(piles[name], values, seat)
            else:
                self._pile(piles[name], values[name], whose, 2, short=name in unchanged)

    def _placed(self, field: Json, values: Mapping[str, Any], seat: int | None) -> None:
        """A grid or a row of piles. The cards that their names do not tell are described below."""
        screen, wording, held = self._screen, self._wording, values[field["name"]]
        label = Text.assemble("  ", (f"{spaced(field['name'])}:", "bold"))
        if field["grid"]:
            screen.line(label)
            cards = dict(zip(filled(values, field["name"]), held, strict=True))
            draw_grid(screen, wording, field["grid"], cards, self._spaces(field["name"], seat))
        elif shows_tops_only(wording.game, field) and not self._opened:
            screen.flow(label, [self._top(field, *pile) for pile in held.items()], 4)
        else:
            screen.line(label)
            draw_columns(screen, wording, held)
        every = held if field["grid"] else [card for pile in held.values() for card in pile]
        known = {card["name"]: card for card in every if card and not wording.is_plain(card)}
        if self._full:
            screen.details([(Text(name), wording.about(card)) for name, card in known.items()], 4)
            self.described.update(known)

    def _top(self, row: Json, member: str, cards: Sequence[Card | None]) -> Text:
        """`clubs 3C of 3`."""
        text = Text(f"{spaced(member)} ", "magenta")
        top = cards and cards[0 if row["name"] in self._wording.grows_on_top else -1]
        if not top:
            return text + Text(f"[{len(cards)}]" if cards else "empty", "dim")
        return (
            text + self._brief(top, 1, False) + Text(f" of {len(cards)}" * (len(cards) > 1), "dim")
        )

    def _pile(
        self, field: Json, cards: Sequence[Card | None], whose: str, indent: int, *, short: bool
    ) -> None:
        wording = self._wording
        label = Text.assemble(" " * indent, (f"{spaced(field['name'])}:", "bold"))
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
            label = Text.assemble(" " * indent, (f"{spaced(field['name'])}, from the top:", "bold"))
        unknown = _unknown(cards, "face down" if field["face_down_seen_by"] else "hidden")
        if detail is _Detail.TEXT and not short:
            self._screen.line(label)
            kind = len(field["holds"]) > 1
            rows = [(_named(card, n), wording.about(card, kind=kind)) for card, n in groups]
            self._screen.details(rows + [(text, Text()) for text in unknown], indent + 2)
            self.described.update(card["name"] for card in known)
            return
        if detail is _Detail.COUNT:
            last = known[0 if is_top_first else -1]
            items = [Text(f"{len(known)} cards", "dim"), Text(f"the last {last['name']}")]
        else:
            items = [self._brief(card, n, detail is not _Detail.NAMES) for card, n in groups]
        self._screen.flow(label, items + unknown, indent + 2)

    def _detail(self, field: Json, groups: Sequence[tuple[Card, int]], whose: str) -> _Detail:
        wording = self._wording
        few = len(groups) <= _FEW
        active = field["in_play"] or field["name"] in wording.chosen_from - wording.heaps
        active = active or (whose == "own" and field["name"] in wording.hands)
        matters = active or field["name"] in wording.weighed
        if not few and not active and not self._opened:
            return _Detail.NAMES if matters and len(groups) <= _MANY else _Detail.COUNT
        if self._full:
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
        self._screen.line(f"{spaced(field['name'])}, from the left:", indent=indent, style="bold")
        sort = self._wording.sorted_by(field)
        for member, run in groupby(cards, lambda card: card and card["fields"].get(sort)):
            if member:
                self._screen.line(spaced(f"{member} {sort}:"), indent=indent + 2, style="magenta")
            for card in run:
                at = indent + (4 if member else 2)
                if card is None:
                    lying = "face-down" if field["face_down_seen_by"] else "hidden"
                    self._screen.line(f"a {lying} card", indent=at, style="dim")
                else:
                    self._host(card, {sort: member}, whose, at)

    def _host(self, card: Card, said: Mapping[str, Any], whose: str, indent: int) -> None:
        """A card of a row, with what it holds. `said` has the fields that its heading gave."""
        wording = self._wording
        piles = wording.piles(card)
        filled = {name: card["fields"][name] for name in piles if card["fields"][name]}
        line = self._brief(card, 1, True, said, kind=not piles)
        inner = [held for pile in filled.values() for held in pile if held]
        if self._full:
            self._screen.details([(_named(card, 1), wording.about(card))], indent)
        elif len(piles) == len(filled) == 1 and not any(map(wording.piles, inner)):
            items = [self._brief(held, n, whose != "other", said) for held, n in _grouped(inner)]
            lead = Text(" " * indent) + line + ":"
            self._screen.flow(lead, items + _unknown(*filled.values()), indent + 4)
            return
        else:
            self._screen.line(line, indent=indent)
        for name, pile in filled.items():
            self._pile(piles[name], pile, whose, indent + 2, short=False)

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
        facts = [card["kind"]] * kind + self._wording.brief_facts(card, printed, said or {})
        words = f" ({', '.join(map(unbroken, facts))})" if facts else ""
        return _named(card, copies).append(words, "cyan")


def _holds_cards(pile: Any) -> bool:
    return any(pile.values()) if isinstance(pile, dict) else bool(pile)


def _grouped(cards: Sequence[Card]) -> list[tuple[Card, int]]:
    keys = [json.dumps(card) for card in cards]
    samples = dict(zip(keys, cards, strict=True))
    return [(samples[key], copies) for key, copies in Counter(keys).items()]


def _named(card: Card, copies: int) -> Text:
    return Text(f"{copies}x {card['name']}" if copies > 1 else card["name"])


def _unknown(cards: Sequence[Card | None], word: str = "hidden") -> list[Text]:
    return [Text(f"{cards.count(None)} {word}", "dim")] if None in cards else []
