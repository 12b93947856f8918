"""Races between people and bots at the browser table."""

import asyncio

import pytest

from rulec.api.folder import locate
from rulec.web.bots import run_bots
from rulec.web.games import NewGame
from rulec.web.opening import Wish, open_table
from rulec.web.source import RulesetSource
from rulec.web.store import Store
from rulec.web.table import Stale


@pytest.fixture
def claiming(tmp_path):
    """Cheat, where Player 1 is a person. They have laid a card, and so has Player 2."""
    store = Store(tmp_path / "store")
    table = open_table(RulesetSource(locate("cheat"), {}), store, Wish(NewGame(seed=1), 1))[0]
    game = table.game
    for seat, move in [(0, None), (0, "skip"), (1, "skip"), (2, "skip"), (1, None), (1, "skip")]:
        game.play(seat, move or game.moves(seat)[0])
    yield table
    store.close()


def test_an_answer_to_one_claim_is_not_taken_for_the_next(claiming):
    game, ticket = claiming.game, claiming.ticket(0)
    game.play(2, "call")
    game.play(2, game.moves(2)[0])
    game.play(2, "skip")
    assert "call" in game.moves(0)
    with pytest.raises(Stale):
        asyncio.run(claiming.play(0, "call", ticket, by_person=True))


def test_a_bot_gives_people_time_to_claim(claiming, monkeypatch):
    monkeypatch.setattr("rulec.web.bots.choose", lambda *_: "call")
    claiming.visitors["page"] = 0

    async def wait_and_see():
        bots = asyncio.create_task(run_bots(claiming, pause=60))
        await asyncio.sleep(0.3)
        bots.cancel()

    asyncio.run(wait_and_see())
    assert claiming.game.waiting == (0, 2)
