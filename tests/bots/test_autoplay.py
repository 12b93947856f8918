from collections import Counter
from functools import partial

import pytest

import rulec
from rulec_interpreter.program import runner
from tests.support.lab import write_duel


@pytest.mark.parametrize(
    ("name", "bots"), [("gift_craft", ["thrifty", "random"]), ("duel", ["random", "tactician"])]
)
def test_a_record_is_of_the_game_that_the_plain_loop_plays(name, bots, monkeypatch):
    monkeypatch.setattr(runner, "_SECONDS_TO_COMPILE", -1 if name == "gift_craft" else 100)
    ruleset = rulec.load(name)
    auto = rulec.Autoplay(ruleset, bots)
    plain = rulec.Autoplay(ruleset, [partial(rulec.make_bot, bot) for bot in bots])
    for seed, record in enumerate(auto.games(range(4))):
        game, offered, choices = ruleset.start(2, seed), [set(), set()], []
        finish = auto.finish(game, seed)
        assert not game.history
        foreseen = list(auto.play(game.clone(), seed))
        for seat, _ in plain.play(game, seed):
            offered[seat].update(game.moves(seat))
            choices.append(len(game.moves(seat)))
        assert foreseen == list(game.history)
        for one in (record, finish):
            assert (tuple(one.scores), tuple(one.winners)) == (game.scores, game.winners)
        assert record[3:6] == (len(choices), sum(choices), choices.count(1))
        assert list(map(set, record.offered)) == offered
        made = {(s, move): n for s in (0, 1) for move, n in record.made[s].items()}
        assert made == Counter(game.history)
        assert sum(record.points.values()) == sum(game.scores)
        assert Counter(record.rule_counts) == +Counter(game.rule_counts)


@pytest.mark.parametrize("bot", ["random", "best", "greedy:1", "mcts:40"])
def test_a_bot_can_be_held_to_some_moves(tmp_path, bot):
    ruleset = rulec.load(write_duel(tmp_path, "Axe,1\nBow,1", "Axe,90\nBow,50"))
    game = ruleset.start(2, 1)
    others = [move for move in game.moves(0) if move != "pick Axe"]
    chosen = {rulec.make_bot(bot, ruleset, seed).choose(game, 0, others) for seed in range(20)}
    assert chosen == (set(others) if bot == "random" else {"pick Bow"})
