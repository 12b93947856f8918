"""Every ruleset of the checkout, found by listing, and ways to set up and play their games."""

from functools import cache
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import rulec
from rulec.api.folder import find_rulesets
from rulec.testing.inside import model_of
from rulec_dsl import model as m

ROOT = Path(__file__).parents[2]
FOLDERS = {
    main.parent.name: main.parent
    for parent in ("rulesets", "examples/mechanics")
    for main in find_rulesets(ROOT / parent)
}


@cache
def load(name, variants=()):
    return rulec.load(FOLDERS[name], variants=variants)


class Table(NamedTuple):
    ruleset: rulec.Ruleset
    players: int
    options: dict
    chance: str

    def start(self, seed, **more):
        settings = {"options": self.options, "chance": self.chance, **more}
        return self.ruleset.start(self.players, seed, **settings)


def _values(option, model):
    if isinstance(option.type, m.EnumType):
        return list(model.enums[option.type.name].members)
    if isinstance(option.type, m.IntType):
        ends = (option.default, option.type.low, option.type.high)
        return list(dict.fromkeys(end for end in ends if end is not None))
    return [False, True]


def tables(name, chances=("seeded", "manual")):
    """A few settings that between them have every count of players, variant and kind of chance,
    and every value of each option (for a number, its default and its ends).
    """
    model = model_of(load(name))
    options = {name: _values(option, model) for name, option in model.options.items()}
    columns = [[(), *zip(model.variants)], model.players, chances, *options.values()]
    rows = zip(range(max(map(len, columns))), *map(cycle, columns), strict=False)
    return [
        Table(load(name, variants), players, dict(zip(options, values, strict=True)), chance)
        for _, variants, players, chance, *values in rows
    ]


def random_move(game, random):
    seat = random.choice(game.waiting)
    return seat, random.choice(game.moves(seat))


def play_on(game, random, moves):
    for _ in range(moves):
        if not game.over:
            game.play(*random_move(game, random))
    return game


def names_in(data):
    """The name of every card in a view or a part of one, with None for each unknown card."""
    if isinstance(data, dict):
        if "kind" in data and "fields" in data:
            return [data["name"], *names_in(data["fields"])]
        return [name for value in data.values() for name in names_in(value)]
    if isinstance(data, list):
        return [name for item in data for name in ([None] if item is None else names_in(item))]
    return []


def write_game(folder, rules, cards):
    """A small game of `Item` cards, which has a table `items.csv` of these lines."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.rules").write_text(f"rulec 1\n{rules}", encoding="utf-8")
    (folder / "items.csv").write_text("\n".join(cards), encoding="utf-8")
    return folder
