"""Looks things up in a ruleset's `wording` blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulec.common.described import Described, Json
from rulec.common.labels import label, look
from rulec.common.text import fill, gaps_in, term

_ANY = object()


class Wording:
    def __init__(self, game: Described) -> None:
        self.game = game
        # The last line about a thing comes first.
        self._lines: dict[tuple[str, str | None], list[Json]] = {}
        for line in reversed(game.data["wording"]):
            self._lines.setdefault((line["about"], line["name"]), []).append(line)
        self._backstage = game.used_as("backstage")

    def lines(self, about: str, name: str | None, **facts: Any) -> Iterator[Json]:
        """Those whose condition the facts meet, and then those that have none."""
        lines = self._lines.get((about, name), ())
        for line in lines:
            if line["when"] in facts and facts[line["when"]] == line["value"]:
                yield line
        yield from (line for line in lines if line["when"] is None)

    def telling(self, about: str, name: str | None, **facts: Any) -> Json | None:
        """The line that has the log's sentence. An empty one means bookkeeping."""
        return next(
            (one for one in self.lines(about, name, **facts) if one["log"] is not None), None
        )

    def button(self, action: str) -> str | None:
        return next((one["button"] for one in self.lines("action", action) if one["button"]), None)

    def called(self, about: str, name: str, value: Any = _ANY) -> str | None:
        """What the thing is called, or this value of it."""
        for line in self.lines(about, name, **{"is": value}):
            if line["called"] and (line["when"] is None) == (value is _ANY):
                return term(line["called"])
        return None

    def name(self, name: str) -> str:
        return label(self.game, name)

    def card(self, name: str) -> str:
        if (words := self._description(name)) is None:
            return term(name)
        fields = self.game.cards[name]["fields"]
        return fill(words, {key: self._printed(key, value) for key, value in fields.items()})

    def are_described(self, cards: Sequence[str | None]) -> bool:
        """Whether they are called by common words, as "the ace of cups", and not by their names."""
        return all(name and self._description(name) for name in cards)

    def fields_in_name(self, card: str) -> list[str]:
        return gaps_in(self._description(card) or "")

    def _description(self, name: str) -> str | None:
        card = self.game.cards.get(name)
        return (card and (self.called("card", name) or self.called("kind", card["kind"]))) or None

    def _printed(self, field: str, value: Any) -> str:
        own = self.called("field", field, value)
        return own or (self.name(value) if isinstance(value, str) else str(value))

    def is_hand(self, pile: str) -> bool:
        return "hand" in self.game.player.piles.get(pile, {}).get("uses", ())

    def is_backstage(self, name: str, owner: str | None = None) -> bool:
        return name in self._backstage or "hidden" in look(self.game, name, owner)
