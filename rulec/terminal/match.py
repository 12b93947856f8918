"""A game in the terminal: its bots, and how much of it the viewer has been told."""

from __future__ import annotations

import random
import time
from collections.abc import Mapping
from pathlib import Path

import rulec
from rulec.bots.entrants import Entrant
from rulec.bots.loops import BotLoops, LoopWatch
from rulec.common.labels import bot_label
from rulec.common.narration import Line, Narrator
from rulec.common.text import say
from rulec.terminal.board import Board
from rulec.terminal.narration import show_lines, show_score_sheet
from rulec.terminal.output import bots_aside
from rulec.terminal.saves import write_save
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Wording, player

_SECONDS_BETWEEN_NEWS = 0.3


class Match:
    """`specs` names the bot of each seat that has one."""

    def __init__(
        self, ruleset: rulec.Ruleset, game: rulec.Game, specs: Mapping[int, str], viewer: int | None
    ) -> None:
        self.screen = Screen()
        self._specs, self._viewer = specs, viewer
        self._chance = random.Random(f"bots {game.seed}")
        self._told = 0
        # The save of all of the game that changed rules last cut short, and whether it still waits.
        self.uncut: str | None = None
        self.is_cut = False
        self.adopt(ruleset, game)

    def adopt(self, ruleset: rulec.Ruleset, game: rulec.Game) -> None:
        """Goes on under these rules. If a bot cannot, it raises and nothing changes."""
        with bots_aside():
            self._bots = {
                seat: Entrant.named(spec).make(ruleset, self._chance.getrandbits(63))
                for seat, spec in self._specs.items()
            }
        self.ruleset, self.game = ruleset, game
        self.wording, self.narrator = Wording(ruleset), Narrator(ruleset, self._viewer)

    @property
    def names(self) -> list[str]:
        return [
            say(
                "{player} ({bot})",
                player=player(seat),
                bot=bot_label(self.wording.game, self._specs[seat]),
            )
            if seat in self._specs
            else say("{player} (you)", player=player(seat))
            for seat in range(self.game.players)
        ]

    @property
    def lines(self) -> list[Line]:
        self.narrator.follow(self.game)
        return self.narrator.lines

    def save(self) -> str:
        return self.uncut if self.uncut and self.is_cut else self.game.save()

    def save_to(self, path: Path) -> None:
        for line in write_save(path, self.save(), self.uncut):
            self.screen.line(line)

    def is_person(self, seat: int) -> bool:
        return seat >= 0 and seat not in self._specs

    def watch(self) -> None:
        if not self.game.over:
            self.show_news()
            self._show_board()
            self.screen.line()
        self.run_bots()
        self.show_ending()

    def finish_quietly(self) -> None:
        loops = LoopWatch()
        while not self.game.over:
            self._play_a_bot(loops)

    def run_bots(self) -> None:
        """Play until a person can move, so in simultaneous play people go first."""
        told_at, loops = time.monotonic(), LoopWatch()
        try:
            while not self.game.over and not any(map(self.is_person, self.game.waiting)):
                self._play_a_bot(loops)
                if time.monotonic() - told_at > _SECONDS_BETWEEN_NEWS:
                    self.show_news()
                    told_at = time.monotonic()
        except (rulec.RuleFailure, BotLoops):
            self.show_news()
            raise
        self.show_news()

    def show_news(self) -> None:
        lines = self.lines
        show_lines(self.screen, lines[self._told :])
        self._told = len(lines)

    def skip_old_news(self) -> None:
        self._told = len(self.lines)

    def show_ending(self) -> None:
        self.screen.heading(say("At the end"))
        self._show_board()
        show_score_sheet(self.screen, self.wording.game, self.game, self.lines, self.names)

    def _show_board(self) -> None:
        view = self.wording.view(self.game, self._viewer)
        Board(self.screen, self.wording, self.names).draw(view, None)

    def _play_a_bot(self, loops: LoopWatch) -> None:
        game = self.game
        seat = game.waiting[0]
        if seat in self._bots:
            move = self._bots[seat].choose(game, seat)
            loops.check(game, seat, move, self._specs[seat])
        else:  # Only a loaded game can have manual chance.
            outcomes = game.moves(seat)
            move = self._chance.choices(outcomes, [outcome.weight for outcome in outcomes])[0]
        game.play(seat, move)
