"""Tells a player why they cannot make a move."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rich.text import Text

import rulec
from rulec.common.amounts import Amount
from rulec.common.text import listed
from rulec.terminal.menu import Menu
from rulec.terminal.screen import Screen
from rulec.terminal.wording import describe, fold

_MOST_NAMED = 2
_MOST_UNDER_A_RULE = 24


class _Barred(NamedTuple):
    move: str
    reasons: Sequence[rulec.Reason]


class Refusing:
    """For one choice. `commands` are the other things that the player may have meant to type."""

    def __init__(
        self,
        screen: Screen,
        menu: Menu,
        offers: Sequence[rulec.Offer | Amount],
        why_not: Callable[[str], Sequence[rulec.Reason]],
        commands: Collection[str],
    ) -> None:
        self._screen, self._menu, self._commands = screen, menu, commands
        self._why_not = why_not
        named = (
            (f"{one.before}AMOUNT{one.after}", one.offer)
            if isinstance(one, Amount)
            else (one.move.text, one)
            for one in offers
        )
        self._barred = [_Barred(text, offer.reasons) for text, offer in named if offer.reasons]

    def mention_barred(self) -> None:
        if texts := [offer.move for offer in self._barred]:
            unnamed = len(texts) - _MOST_NAMED
            named = _between(texts).join(texts[:_MOST_NAMED]) + f" and {unnamed} more" * (
                unnamed > 0
            )
            self._screen.line(f"Barred: {named}. Type `why not`.", indent=1, style="dim")

    def why_not(self, question: str) -> None:
        typed = re.sub(r"(?i)^not\b", "", question).strip().removesuffix("?")
        key, spelt = fold(typed), self._menu.spelt(typed)
        whole = {offer.move: offer.reasons for offer in self._menu.picks.whole(typed)}
        barred = self._barred
        meant = (
            [offer for offer in barred if fold(offer.move) == key]
            or [offer for offer in barred if offer.move in whole]
            or [offer for offer in barred if all(word in fold(offer.move) for word in key.split())]
        )
        spelt = self._menu.with_amount(typed) or spelt
        if typed and (move := self._menu.find(typed)):
            self._screen.line(f"Nothing forbids `{move.text}`.")
        elif whole and not any(whole.values()):
            self._screen.line(f"Nothing forbids `{next(iter(whole))}`.")
        elif len(meant) == 1:
            self._screen.line(f"{meant[0].move}:", style="bold")
            self.explain(typed, meant[0].reasons)
        elif meant:
            self._list(meant)
        elif not typed:
            self._screen.line("No rule bars a move here. Type `why not` and then the move.")
        elif reasons := self._why_not(spelt):
            self.explain(typed, reasons)
        else:
            self._screen.line(f"Nothing forbids `{spelt}`.")

    def explain_picks(self, typed: str) -> bool:
        """Answers cards and places that are not one legal move. False if they are no such thing."""
        menu, whole = self._menu, self._menu.picks.whole(typed)
        if all(offer.reasons for offer in whole):
            for offer in whole:
                self._screen.line(f"{offer.move}:", style="bold")
                self._give(offer.reasons)
        if menu.picks.having(typed) and menu.containing(typed):
            self._screen.line("That is part of:")
            menu.show(self._screen, containing=typed)
        elif not whole and menu.has_sets and (picks := menu.picks.read(typed)[1]):
            self._screen.line(f"No move that you can make has {listed(picks)}.", style="yellow")
        else:
            return bool(whole)
        return True

    def explain(self, typed: str, reasons: Sequence[rulec.Reason]) -> None:
        by_rule = any(reason.rule for reason in reasons)
        if not by_rule and self._menu.containing(typed):
            self._screen.line("That is part of:")
            self._menu.show(self._screen, containing=typed)
            return
        self._give(reasons)
        if not by_rule:
            known = [*(move.text for move in self._menu.moves), *self._commands]
            near = get_close_matches(self._menu.spelt(typed), known, n=1, cutoff=0.75)
            self._screen.line(f"Did you mean `{near[0]}`?" if near else "Type `moves` or `help`.")

    def _give(self, reasons: Sequence[rulec.Reason]) -> None:
        for reason in reasons:
            self._screen.line(_said(reason.rule, reason.text))
            for name, value in reason.values.items():
                self._screen.line(f"{name} is {describe(value)}", indent=2)

    def _list(self, offers: Sequence[_Barred]) -> None:
        moves: dict[tuple[str | None, str], dict[str, None]] = {}
        for offer in offers:
            for reason in offer.reasons:
                moves.setdefault((reason.rule, reason.text), {})[offer.move] = None
        for (rule, text), barred in moves.items():
            self._screen.line(_said(rule, text))
            named, more = list(barred)[:_MOST_UNDER_A_RULE], len(barred) - _MOST_UNDER_A_RULE
            items = list(map(Text, named + [f"and {more} more"] * (more > 0)))
            self._screen.flow(Text("  bars"), items, 4, _between(named).strip())


def _between(moves: Sequence[str]) -> str:
    return "; " if any("," in move for move in moves) else ", "


def _said(rule: str | None, text: str) -> Text:
    return Text.assemble((text, "yellow"), (f" ({rule})" if rule else "", "dim"))
