"""A ruleset with the settings of its games."""

from attrs import frozen

from rulec.api.ruleset import from_files
from tests.reference.comparison import compare
from tests.support.checking import Memory

MAIN = "game.rules"


@frozen(repr=False)
class Case:
    files: dict
    variants: tuple
    players: int
    options: dict
    seed: int

    def load(self):
        return from_files(Memory(self.files), MAIN, "generated", self.variants)

    def compare(self, **more):
        compare(self.load(), self.seed, self.players, self.options, **more)

    def __repr__(self):
        settings = f"{self.players} players, seed {self.seed}, {self.options}, {self.variants}"
        return "\n".join([settings, *(f"# file {n}\n{text}" for n, text in self.files.items())])
