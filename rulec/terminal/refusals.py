"""Tells a player why they cannot make a move."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from rich.text import Text

import rulec
from rulec.terminal.menu import Menu, fold
from rulec.terminal.screen import Screen
from rulec.terminal.wording import describe

_MOST_NAMED = 2


class Refusing:
    """For one choice. `commands` are the other things that the player may have meant to type."""

    def __init__(
        self, screen: Screen, menu: Menu, game: rulec.Game, seat: int, commands: Collection[str]
    ) -> None:
        self._screen, self._menu, self._commands = screen, menu, commands
        self._game, self._seat = game, seat
        self._barred = [offer for offer in game.offers(seat) if offer.reasons]

    def mention_barred(self) -> None:
        if texts := [offer.move.text for offer in self._barred]:
            unnamed = len(texts) - _MOST_NAMED
            named = ", ".join(texts[:_MOST_NAMED]) + f" and {unnamed} more" * (unnamed > 0)
            self._screen.line(f"Barred: {named}. Type `why not`.", indent=1, style="dim")

    def why_not(self, question: str) -> None:
        typed = re.sub(r"(?i)^not\b", "", question).strip().removesuffix("?")
        key, spelt = fold(typed), self._menu.spelt(typed)
        meant = [offer for offer in self._barred if fold(offer.move) == key] or [
            offer for offer in self._barred if all(word in fold(offer.move) for word in key.split())
        ]
        if typed and (move := self._menu.find(typed)):
            self._screen.line(f"Nothing forbids `{move}`.")
        elif len(meant) == 1:
            self._screen.line(f"{meant[0].move}:", style="bold")
            self.explain(typed, meant[0].reasons)
        elif meant:
            self._list(meant)
        elif not typed:
            self._screen.line("No rule bars a move here. Type `why not` and then the move.")
        elif reasons := self._game.why_not(self._seat, spelt):
            self.explain(typed, reasons)
        else:
            self._screen.line(f"Nothing forbids `{spelt}`.")

    def explain(self, typed: str, reasons: Sequence[rulec.Reason]) -> None:
        by_rule = any(reason.rule for reason in reasons)
        if not by_rule and self._menu.containing(typed):
            self._screen.line("That is part of:")
            self._menu.show(self._screen, containing=typed)
            return
        for reason in reasons:
            self._screen.line(_said(reason.rule, reason.text))
            for name, value in reason.values.items():
                self._screen.line(f"{name} is {describe(value)}", indent=2)
        if not by_rule:
            known = [*(move.text for move in self._menu.moves), *self._commands]
            near = get_close_matches(self._menu.spelt(typed), known, n=1, cutoff=0.75)
            self._screen.line(f"Did you mean `{near[0]}`?" if near else "Type `moves` or `help`.")

    def _list(self, offers: Sequence[rulec.Offer]) -> None:
        moves: dict[tuple[str | None, str], dict[str, None]] = {}
        for offer in offers:
            for reason in offer.reasons:
                moves.setdefault((reason.rule, reason.text), {})[offer.move.text] = None
        for (rule, text), barred in moves.items():
            self._screen.line(_said(rule, text))
            self._screen.flow(Text("  bars"), list(map(Text, barred)), 4)


def _said(rule: str | None, text: str) -> Text:
    return Text.assemble((text, "yellow"), (f" ({rule})" if rule else "", "dim"))
