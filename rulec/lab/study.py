"""The runs of one command."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import frozen

from rulec.lab import survey
from rulec.lab.batches import Work
from rulec.lab.failed_games import MishapFolder
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run

# Shorter games cost less, so up to four times as many are played, unless the user says how many.
_LONG_GAME = 240
_MOST_TIMES = 4


class Survey(NamedTuple):
    run: Run
    ways: dict[str, survey.Way]
    moves: float


@frozen
class Study:
    """`play` takes a run to its end, and shows its progress under a title."""

    seed: int
    games: int | None
    folder: MishapFolder
    play: Callable[[Run, str], None]

    def played(self, recipes: Sequence[Recipe]) -> Run:
        """Whole games, with no experiments."""
        self.play(run := Run(recipes, self.seed, self.games or 0, self.folder), "Playing")
        return run

    def surveyed(self, recipes: Sequence[Recipe]) -> Survey:
        """Its games are the first of the main run, which keeps those that fail."""
        games = min(survey.GAMES, self.games or survey.GAMES)
        run = self.aside(recipes, games, survey.survey, "Watching how cards are got")
        cards = [(card["name"], card["kind"]) for card in table_for(recipes[0]).described["cards"]]
        moves = run.sides[0].of("survey", "moves").mean().value or 0
        return Survey(run, survey.ways_of(run.sides[0], cards), moves)

    def aside(self, recipes: Sequence[Recipe], games: int, work: Work, title: str) -> Run:
        run = Run(recipes, self.seed, games, None, work)
        self.play(run, title)
        return run

    def main_run(self, recipes: Sequence[Recipe], surveyed: Survey, usual_games: int) -> Run:
        times = min(max(round(_LONG_GAME / max(surveyed.moves, 1)), 1), _MOST_TIMES)
        games = self.games or usual_games * times
        run = Run(recipes, self.seed, games, self.folder)
        run.stop_like(surveyed.run)
        return run

    def go_on(self, run: Run, share: float, work: Work, title: str) -> None:
        """Until that share of its games is played."""
        if not run.stopped:
            games = run.games
            run.work, run.games = work, math.ceil(share * games)
            self.play(run, title)
            run.games = games
