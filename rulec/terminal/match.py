"""A game in the terminal: its bots, and how much of it the viewer has been told."""

from __future__ import annotations

import random
import time
from collections.abc import Mapping, Sequence
from itertools import dropwhile

import rulec
from rulec.bots import Bot
from rulec.terminal.board import Board
from rulec.terminal.log_digest import digest
from rulec.terminal.narration import show_events, show_score_sheet
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Wording

_SECONDS_BETWEEN_NEWS = 0.3
_NEWS_AT_THE_START = ("move", "tell", "show", "over")


class Match:
    def __init__(
        self,
        ruleset: rulec.Ruleset,
        game: rulec.Game,
        bots: Mapping[int, Bot],
        names: Sequence[str],
        viewer: int | None,
        chance: random.Random,
    ) -> None:
        self.game = game
        self.names = names
        self.screen = Screen()
        self.wording = Wording(ruleset)
        self._bots = bots
        self._viewer = viewer
        self._chance = chance
        self._told = 0
        # A person is shown the table before each move.
        is_watched = len(bots) == game.players
        self._unreported = self.wording.backstage | set(
            () if is_watched else self.wording.game.table.fields
        )

    def watch(self) -> None:
        if not self.game.over:
            self.show_news()
            self._show_board()
            self.screen.line()
        self.run_bots()
        self.show_ending()

    def finish_quietly(self) -> None:
        while not self.game.over:
            seat = self.game.waiting[0]
            self.game.play(seat, self._choose(seat))

    def run_bots(self) -> None:
        """Play until a person can move, so in simultaneous play people go first."""
        told_at = time.monotonic()
        game = self.game
        try:
            while not game.over and all(s in self._bots or s == rulec.CHANCE for s in game.waiting):
                seat = game.waiting[0]
                game.play(seat, self._choose(seat))
                if time.monotonic() - told_at > _SECONDS_BETWEEN_NEWS:
                    self.show_news()
                    told_at = time.monotonic()
        except rulec.RuleFailure:
            self.show_news()
            raise
        self.show_news()

    def show_news(self) -> None:
        news = log = self.game.log(self._viewer, self._told)
        if not self._told:
            # The board shows how the game was set up.
            news = list(dropwhile(lambda event: event["type"] not in _NEWS_AT_THE_START, news))
        show_events(self.screen, digest(news, self._unreported))
        self._told += len(log)

    def skip_old_news(self) -> None:
        self._told = len(self.game.log(self._viewer))

    def undo(self, seat: int) -> str | None:
        """Go back to just before the seat's last move, and give its text."""
        for number, (mover, move) in reversed(list(enumerate(self.game.history))):
            if mover == seat:
                self.game = self.game.rewound(number)
                self.skip_old_news()
                return move
        return None

    def show_ending(self) -> None:
        self.screen.heading("At the end")
        self._show_board()
        show_score_sheet(self.screen, self.game, self.names)

    def _show_board(self) -> None:
        view = self.wording.view(self.game, self._viewer)
        Board(self.screen, self.wording, self.names).draw(view, None)

    def _choose(self, seat: int) -> str:
        if seat in self._bots:
            return self._bots[seat].choose(self.game, seat)
        outcomes = self.game.moves(seat)  # Only a loaded game can have manual chance.
        return self._chance.choices(outcomes, [outcome.weight for outcome in outcomes])[0]
