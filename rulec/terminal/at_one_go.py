"""A pass or a payment that is typed on one line, though the game takes it a piece at a time."""

from __future__ import annotations

import re
from typing import NamedTuple

import rulec
from rulec.common.narration import Narrator
from rulec.common.payments import payment
from rulec.common.runs import times_asked
from rulec.common.text import all_of, in_a_row, say, say_n
from rulec.terminal.menu import Menu
from rulec.terminal.wording import fold

_BETWEEN = "(?: ?[,、] ?| and | |$)"


class Whole(NamedTuple):
    moves: list[str]
    question: str


class Unfit(Exception):
    """It was meant as a whole pass or payment, and is none."""


class AtOneGo:
    """For one choice."""

    def __init__(self, game: rulec.Game, seat: int, menu: Menu, narrator: Narrator) -> None:
        self._menu, self._narrator = menu, narrator
        self._payment = payment(game, seat)
        self._times = 1 if self._payment else times_asked(game, seat)

    def hint(self) -> str:
        if self._times > 1:
            return say("Type all {n} on one line, or one at a time.", n=self._times)
        if not self._payment or not self._payment.sources[1:]:
            return ""
        left, parts, sources = self._payment.due, [], self._payment.sources
        for source in sources:
            if n := min(left, source.most):
                parts.append(say("{n} {things}", n=n, things=self._source(source.word)))
            left -= n
        most = (say("{n} {things}", n=one.most, things=self._source(one.word)) for one in sources)
        return say(
            "You have {amounts}. Type the whole payment, such as `{example}`, or a part at a time.",
            amounts=all_of(most),
            example=" ".join(parts),
        )

    def read(self, typed: str) -> Whole | None:
        if self._payment:
            return self._paid(typed)
        return self._set_aside(typed) if self._times > 1 else None

    def _set_aside(self, typed: str) -> Whole | None:
        menu = self._menu
        action = menu.moves[0].action
        moves = [f"{action} {name}" for name in menu.picks.read(typed)[1]]
        numbers = re.sub("[,、]", " ", fold(typed)).split()
        lines = [menu.find(one) for one in numbers if one.removesuffix(".").isdecimal()]
        if not moves and len(lines) == len(numbers) and all(isinstance(n, str) for n in lines):
            moves = list(map(str, lines))
        if not moves[1:]:
            return None
        if len(moves) != self._times:
            raise Unfit(
                say_n(
                    "Name {n} card, or one at a time.",
                    "Name {n} cards, or one at a time.",
                    self._times,
                )
            )
        cards = all_of(self._narrator.card(move.removeprefix(f"{action} ")) for move in moves)
        return Whole(
            moves, say("{action}: {cards}?", action=self._narrator.action(action), cards=cards)
        )

    def _paid(self, typed: str) -> Whole | None:
        assert self._payment
        due, sources = self._payment.due, self._payment.sources
        known = {
            fold(words): one for one in sources for words in (self._source(one.word), one.word)
        }
        names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        text, given = fold(typed).removeprefix("pay "), dict.fromkeys(sources, 0)
        # Some languages put the number last.
        pieces = [r"(?P<n>\d{1,9})", f"(?P<name>{names})"]
        part = re.compile(" ?".join(pieces if text[:1].isdecimal() else pieces[::-1]) + _BETWEEN)
        if not text or part.sub("", text):
            return None
        for found in part.finditer(text):
            given[known[found["name"]]] += int(found["n"])
        for source, amount in given.items():
            if amount > source.most:
                name = self._source(source.word)
                raise Unfit(say("You can pay at most {n} {things}.", n=source.most, things=name))
        if (total := sum(given.values())) != due:
            raise Unfit(say("That makes {n}, and {due} is due.", n=total, due=due))
        paid = [source for source in sources if given[source]]
        moves = [f"pay {given[one]} {one.word}" for one in sources[: sources.index(paid[-1]) + 1]]
        parts = (say("{n} {things}", n=given[one], things=self._source(one.word)) for one in paid)
        return Whole(moves, say("Pay {amounts}?", amounts=in_a_row(parts)))

    def _source(self, word: str) -> str:
        return self._narrator.name(word)
