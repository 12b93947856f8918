"""Tells a player why they cannot make a move."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rich.text import Text

import rulec
from rulec.common.amounts import Amount
from rulec.common.narration import Narrator
from rulec.common.text import all_of, in_a_row, say, term
from rulec.terminal.blanks import amount_blank
from rulec.terminal.menu import Menu
from rulec.terminal.screen import Screen
from rulec.terminal.wording import fold, headed

_MOST_NAMED = 2
_MOST_UNDER_A_RULE = 24


class _Barred(NamedTuple):
    move: str
    label: str
    reasons: Sequence[rulec.Reason]


class Refusing:
    """For one choice. `commands` are the other things that the player may have meant to type."""

    def __init__(
        self,
        screen: Screen,
        narrator: Narrator,
        menu: Menu,
        offers: Sequence[rulec.Offer | Amount],
        why_not: Callable[[str], Sequence[rulec.Reason]],
        commands: Collection[str],
    ) -> None:
        self._screen, self._menu, self._commands = screen, menu, commands
        self._narrator, self._why_not = narrator, why_not
        lines = (
            (amount_blank(one), one.offer) if isinstance(one, Amount) else (one.move, one)
            for one in offers
        )
        self._barred = [
            _Barred(line.text, menu.label(line), offer.reasons)
            for line, offer in lines
            if offer.reasons
        ]

    def mention_barred(self) -> None:
        if labels := [offer.label for offer in self._barred]:
            named = _between(labels).join(labels[:_MOST_NAMED])
            if (unnamed := len(labels) - _MOST_NAMED) > 0:
                named = say("{some} and {n} more", some=named, n=unnamed)
            words = say("Barred: {moves}. Type `why not`.", moves=named)
            self._screen.line(words, indent=1, style="dim")

    def barred_as(self, typed: str) -> str | None:
        """The text of the barred move that is shown so."""
        return next((one.move for one in self._barred if fold(one.label) == fold(typed)), None)

    def why_not(self, question: str) -> None:
        typed = re.sub(r"(?i)^not\b", "", question).strip().removesuffix("?")
        key, spelt = fold(typed), self._menu.spelt(typed)
        whole = {offer.move: offer.reasons for offer in self._menu.picks.whole(typed)}
        barred = self._barred
        meant = (
            [offer for offer in barred if key in (fold(offer.move), fold(offer.label))]
            or [offer for offer in barred if offer.move in whole]
            or [offer for offer in barred if all(word in fold(offer.move) for word in key.split())]
            or [offer for offer in barred if all(word in fold(offer.label) for word in key.split())]
        )
        spelt = self._menu.with_amount(typed) or spelt
        if typed and (move := self._menu.find(typed)):
            self._allow(move.text)
        elif whole and not any(whole.values()):
            self._allow(next(iter(whole)))
        elif len(meant) == 1:
            self._screen.line(headed(meant[0].label), style="bold")
            self.explain(typed, meant[0].reasons)
        elif meant:
            self._list(meant)
        elif not typed:
            self._screen.line(say("No rule bars a move here. Type `why not` and then the move."))
        elif reasons := self._why_not(spelt):
            self.explain(typed, reasons)
        else:
            self._allow(spelt)

    def explain_picks(self, typed: str) -> bool:
        """Answers cards and places that are not one legal move. False if they are no such thing."""
        menu, whole = self._menu, self._menu.picks.whole(typed)
        if all(offer.reasons for offer in whole):
            for offer in whole:
                self._screen.line(headed(menu.label(offer.move)), style="bold")
                self._give(offer.reasons)
        if menu.picks.having(typed) and menu.containing(typed):
            self._screen.line(say("That is part of:"))
            menu.show(self._screen, containing=typed)
        elif not whole and menu.has_sets and (picks := menu.picks.read(typed)[1]):
            words = say("No move that you can make has {cards}.", cards=all_of(map(term, picks)))
            self._screen.line(words, style="yellow")
        else:
            return bool(whole)
        return True

    def explain(self, typed: str, reasons: Sequence[rulec.Reason]) -> None:
        by_rule = any(reason.rule for reason in reasons)
        if not by_rule and self._menu.containing(typed):
            self._screen.line(say("That is part of:"))
            self._menu.show(self._screen, containing=typed)
            return
        self._give(reasons)
        if not by_rule:
            known = [*map(self._menu.to_type, self._menu.moves), *self._commands]
            near = get_close_matches(self._menu.spelt(typed), known, n=1, cutoff=0.75)
            self._screen.line(
                say("Did you mean `{move}`?", move=near[0])
                if near
                else say("Type `moves` or `help`.")
            )

    def _allow(self, move: str) -> None:
        self._screen.line(say("Nothing forbids `{move}`.", move=self._menu.to_type(move)))

    def _give(self, reasons: Sequence[rulec.Reason]) -> None:
        for reason in reasons:
            self._screen.line(self._narrator.refusal(reason), style="yellow")

    def _list(self, offers: Sequence[_Barred]) -> None:
        moves: dict[str, dict[str, None]] = {}
        for offer in offers:
            for reason in offer.reasons:
                words = reason.text or self._narrator.refusal(reason)
                moves.setdefault(words, {})[offer.label] = None
        for words, barred in moves.items():
            self._screen.line(words, style="yellow")
            named, more = list(barred)[:_MOST_UNDER_A_RULE], len(barred) - _MOST_UNDER_A_RULE
            items = list(map(Text, named + [say("and {n} more", n=more)] * (more > 0)))
            self._screen.flow(Text(f"  {say('It bars:')}"), items, 4, _between(named))


def _between(moves: Sequence[str]) -> str:
    comma = in_a_row(["", ""])
    return "; " if any(comma.strip() in move for move in moves) else comma
