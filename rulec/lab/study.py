"""The runs of one command."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from attrs import frozen

from rulec.lab import survey
from rulec.lab.batches import Work
from rulec.lab.failed_games import MishapFolder
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run


@frozen
class Study:
    """`play` takes a run to its end, and shows its progress under a title."""

    seed: int
    games: int
    folder: MishapFolder
    play: Callable[[Run, str], None]

    def run(self, recipes: Sequence[Recipe]) -> Run:
        return Run(recipes, self.seed, self.games, self.folder)

    def played(self, recipes: Sequence[Recipe]) -> Run:
        """Whole games, with no experiments."""
        self.play(run := self.run(recipes), "Playing")
        return run

    def surveyed(self, recipes: Sequence[Recipe]) -> tuple[Run, dict[str, survey.Way]]:
        """Its games are the first of the main run, which keeps those that fail."""
        run = self.aside(recipes, survey.GAMES, survey.survey, "Watching how cards are got")
        cards = [(card["name"], card["kind"]) for card in table_for(recipes[0]).described["cards"]]
        return run, survey.ways_of(run.sides[0], cards)

    def aside(self, recipes: Sequence[Recipe], games: int, work: Work, title: str) -> Run:
        run = Run(recipes, self.seed, games, None, work)
        self.play(run, title)
        return run

    def go_on(self, run: Run, share: float, work: Work, title: str) -> None:
        """Until that share of all the games is played."""
        if not run.stopped:
            run.work, run.games = work, math.ceil(share * self.games)
            self.play(run, title)
        run.games = self.games
