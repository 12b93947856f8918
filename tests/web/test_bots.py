"""How long the table's bots take."""

import asyncio
from types import SimpleNamespace

import rulec
from rulec.common.steps import Pace
from rulec.web import bots
from tests.support.bazaar import bazaar


def test_a_bot_with_one_move_waits_as_long_as_it_thinks_over_a_choice(monkeypatch):
    ruleset, pace, waits = rulec.load_files(bazaar()), Pace(), []
    game = ruleset.start(2, 1)
    # By this clock the choice takes ten seconds, and the forced step one.
    monkeypatch.setattr(bots, "time", SimpleNamespace(monotonic=iter([0, 10, 20, 21]).__next__))

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(bots._think(ruleset, game, 0, "random", pace, bots._in_thread))
    game.play(0, "end_turn")
    assert asyncio.run(bots._think(ruleset, game, 0, "random", pace, bots._in_thread)) == "bow"
    (wait,) = waits
    assert 9 <= 1 + wait <= 11
