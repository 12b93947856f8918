import random
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import rulec
from rulec.api.folder import bundled, find_rulesets

GAMES = [*bundled(), *find_rulesets(Path(__file__).parents[2] / "examples" / "mechanics")]


@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).stem)
def test_offers_agree_with_moves_why_not_and_the_view(name):
    game, chance = rulec.load(name).start(seed=1), random.Random(1)
    while not game.over and len(game.history) < 80:
        seat = chance.choice(game.waiting)
        offers, view = game.offers(seat), game.view(seat)
        assert {one.move for one in offers if not one.reasons} == set(game.moves(seat))
        for one in offers:
            assert list(one.reasons) == game.why_not(seat, one.move)
            for argument, place in zip(one.move.args, one.places, strict=True):
                if place:
                    found = reduce(getitem, place, view)
                    if isinstance(found, list):
                        assert argument.endswith(f"{place[-2]} {place[-1]}")
                    else:
                        assert "#" in argument or found["name"] == argument
        game.play(seat, chance.choice(game.moves(seat)))
