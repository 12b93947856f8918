"""Draws a view of any game: the table, then each player, with the viewer last."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from rich.text import Text

from rulec.common.described import Json
from rulec.common.labels import label_of, look_of
from rulec.common.places import Space
from rulec.common.text import say
from rulec.terminal.piles import Piles
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Card, Wording, headed


class Board:
    """`offered` names cards that the list of moves will describe. `full` describes nearly all.

    `picked_from` has the piles that moves take from, as paths in the view.
    `spaces` gives those that moves name on a grid: the table's, or a seat's.
    """

    def __init__(
        self,
        screen: Screen,
        wording: Wording,
        names: Sequence[str],
        *,
        offered: Collection[str] = (),
        picked_from: Collection[object] = (),
        spaces: Callable[[str, int | None], Collection[Space]] = lambda grid, seat: (),
        full: bool = False,
        sees_all: bool = False,
    ) -> None:
        self._screen = screen
        self._wording = wording
        self._names = names
        self._picked_from = picked_from
        self._spaces = spaces
        self._full, self._sees_all = full, sees_all
        self._piles = Piles(screen, wording, offered, spaces)
        self._piles.is_full = full
        self._view: Mapping[str, Any] = {}
        self.described = self._piles.described

    def draw(
        self, view: Mapping[str, Any], seat: int | None, since: Mapping[str, Any] | None = None
    ) -> None:
        """What is as it was in the view `since` is left out, or cut short if it is the seat's."""
        self._view = view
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
        self._view = view
        self._full = self._piles.is_full = self._piles.is_opened = True
        for seat, values in [(None, view["table"]), *enumerate(view["players"])]:
            if _holds_cards(values.get(name)):
                self._holder(seat, self._about_pile(seat, values, name), "other", {})
            elif name in values:
                words = {"owner": self._title(seat), "pile": self._wording.name(name)}
                self._screen.line(say("{owner}: {pile} is empty.", **words))

    def _about_pile(self, seat: int | None, values: Mapping[str, Any], name: str) -> Json:
        game = self._wording.game
        fields = (game.table if seat is None else game.player).fields
        on_it = {key for key, field in fields.items() if look_of(game, field).get("on") == name}
        return {key: value for key, value in values.items() if key.split(".")[0] in {name, *on_it}}

    def _title(self, seat: int | None) -> str:
        return say("Table") if seat is None else self._names[seat]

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
            piles = {
                name: field
                for name, field in piles.items()
                if name in values and "hidden" not in look_of(wording.game, field)
            }
        facts = [Text(fact, "yellow") for fact in wording.facts(values, declared)]
        placed = {name for name, field in piles.items() if field["index"] or field["grid"]}
        notes = {name: wording.notes(values, declared, name) for name in piles.keys() - placed}
        recalled = {name: self._recalled(piles[name], values[name], seat) for name in notes}
        hidden = [
            name
            for name in piles
            if name in notes and not any(notes[name])
            if sum(map(bool, values[name])) == (0 if self._full else len(recalled[name]))
        ]
        facts += [self._backs(piles[name], values[name], len(recalled[name])) for name in hidden]
        unchanged = {name for name in piles if values[name] == before.get(name)}
        listed = [n for n in piles if n not in hidden and not (whose == "table" and n in unchanged)]
        if not facts and not listed and (whose == "table" or len(self._names) == 1):
            return
        style = "bold green" if whose == "own" else "bold"
        self._screen.flow(Text.assemble((headed(title), style)), facts, 4)
        # A hand comes last, next to the moves.
        for name in sorted(listed, key=lambda name: name in wording.hands):
            if name in placed:
                self._piles.placed(piles[name], values, seat)
            elif any(notes[name]):
                self._piles.noted(piles[name], values[name], notes[name], recalled[name])
            elif recalled[name]:
                self._piles.from_memory(piles[name], values[name], recalled[name], whose)
            else:
                self._piles.pile(piles[name], values[name], whose, 2, short=name in unchanged)

    def _recalled(self, field: Json, cards: Sequence[Card | None], owner: int | None) -> list[int]:
        """The places of the cards that the viewer knows, but cannot see. A referee sees all."""
        viewer = self._view.get("seat")
        place = ("table",) if owner is None else ("players", owner)
        if self._sees_all or "result" in self._view or (*place, field["name"]) in self._picked_from:
            return []

        def is_seen(card: Card) -> bool:
            audience = ("facing" in card and field["face_down_seen_by"]) or field["seen_by"]
            own = "owner" if viewer == owner else "others"
            is_for_them = audience == "all" or (viewer is not None and audience == own)
            return is_for_them or card.get("facing") == "up"

        return [at for at, card in enumerate(cards) if card and not is_seen(card)]

    def _backs(self, field: Json, cards: Sequence[Card | None], recalled: int) -> Text:
        words = {"pile": label_of(self._wording.game, field), "n": len(cards)}
        if recalled:
            return Text(say("{pile} [{n}, {known} remembered]", known=recalled, **words))
        if field["face_down_seen_by"]:
            return Text(say("{pile} [{n} face down]", **words))
        return Text(say("{pile} [{n}]", **words))


def _holds_cards(pile: Any) -> bool:
    return any(pile.values()) if isinstance(pile, dict) else bool(pile)
