"""A line of the narration, and the voice that keeps track of whom and what a sentence names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from rulec.common.described import Json
from rulec.common.narration.english import singular
from rulec.common.narration.wording import Wording
from rulec.common.text import Voice, all_of, capital, say, say_n

_MOST_CARDS_NAMED = 5
_LONGEST_CODE = 2
# A mention stands in a sentence as these two characters, so a name is never searched for.
_FIRST_MARK = 0xF0000
_MARK = re.compile("\0([\U000f0000-\U0010ffff])")


@frozen
class Line:
    text: str
    # The text in pieces: strings, and `{"text", "card"}` or `{"text", "seat"}` for a mention.
    parts: tuple[str | Json, ...]
    # That of the change that it tells, or `phase`.
    type: str
    # How many moves had been made, and the place in `game.changes` of the last entry told.
    move: int
    change: int
    seat: int | None = None
    cards: tuple[str, ...] = ()
    bookkeeping: bool = False
    key: bool = False
    # What chance chose.
    values: tuple[Any, ...] = ()
    # The rule, card or ability behind it, and its sentence.
    rule: str | None = None
    why: str = ""


class GameVoice(Voice):
    """Its words hold marks, until `parts` or `text` takes them out."""

    def __init__(self, wording: Wording, names: Sequence[str]) -> None:
        self.wording, self._names = wording, names
        self._mentions: list[Json] = []
        self._marks: dict[str | int, str] = {}

    def player(self, seat: int) -> str:
        if seat < 0:
            return super().player(seat)
        if seat not in self._marks:
            given = self._names[seat] if seat < len(self._names) else ""
            self._mark(seat, {"text": given or super().player(seat), "seat": seat})
        return self._marks[seat]

    def card(self, name: str) -> str:
        if name not in self._marks:
            self._mark(name, {"text": self.wording.card(name), "card": name})
        return self._marks[name]

    def _mark(self, key: str | int, mention: Json) -> None:
        self._marks[key] = "\0" + chr(_FIRST_MARK + len(self._mentions))
        self._mentions.append(mention)

    def hidden(self, count: int) -> str:
        return say("a card") if count == 1 else say_n("{n} card", "{n} cards", count)

    def cards(self, names: Sequence[str | None]) -> str:
        """Copies are counted, unless that would read as `2x the 5 of cups` or `3x 5`."""
        are_short = all(name and len(name) <= _LONGEST_CODE for name in names)
        if are_short or self.wording.are_described(names):
            return all_of(map(self.card, filter(None, names)))
        return super().cards(names)

    def few_cards(self, names: Sequence[str | None]) -> str:
        return self.hidden(len(names)) if len(set(names)) > _MOST_CARDS_NAMED else self.cards(names)

    def one_of_a_row(self, pile: str, member: str) -> str:
        name = singular(self.name(pile)) if member.isdigit() else self.name(pile)
        return say("{pile} {member}", pile=name, member=self.name(member))

    def blind(self, pile: str, position: int) -> str:
        if self.wording.is_hand(name := pile.rpartition("'s ")[2]):
            return say("card {n}", n=position)
        return say("card {n} ({pile})", n=position, pile=self.name(name))

    def name(self, name: str) -> str:
        return self.wording.name(name)

    def several(self, items: Iterable[str]) -> str:
        return all_of(items)

    def amount(self, name: str, n: int) -> str:
        """`3 crowns`, `1 crown`."""
        if own := self.wording.called("field", name, n):
            return own
        things = self.wording.called("field", name) or self.name(name)
        return say("{n} {things}", n=n, things=singular(things) if n == 1 else things)

    def parts(self, words: str) -> tuple[str | Json, ...]:
        """With a capital at the start, unless a name stands there."""
        found: list[str | Json] = []
        for index, piece in enumerate(_MARK.split(words)):
            if index % 2 and (number := ord(piece) - _FIRST_MARK) < len(self._mentions):
                mention = dict(self._mentions[number])
                if (
                    not found
                    and "card" in mention
                    and self.wording.are_described([mention["card"]])
                ):
                    mention["text"] = capital(mention["text"])
                found.append(mention)
            elif piece:
                found.append(piece if found else capital(piece))
        return tuple(found)

    def text(self, words: str) -> str:
        return joined(self.parts(words))


def joined(parts: Iterable[str | Json]) -> str:
    return "".join(part if isinstance(part, str) else part["text"] for part in parts)
