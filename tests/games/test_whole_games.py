"""What holds in every game of every ruleset."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import rulec
from rulec_dsl.limits import CHOSEN_NUMBER
from tests.support.cli import check_schema
from tests.support.games import FOLDERS, names_in, random_move, tables

# A game's places to look closely at, as shares of its length.
STOPS = st.lists(st.floats(0, 1), min_size=1, max_size=2)
MOVES_A_RULESET = 700


def position(game):
    moves = {seat: [(move.text, move.id) for move in game.shortlist(seat)] for seat in game.waiting}
    return game.state(), moves, game.scores, game.winners, game.over, game.history


def knowledge(game):
    return [(game.view(seat), game.log(seat)) for seat in (None, game.players - 1)]


def cards(game):
    """Where cards are created or transformed, the game's own invariants count them."""
    is_fixed = not game._setup.layout.living.faces
    return Counter(filter(None, names_in(game.state()))) if is_fixed else None


def finish(game, history):
    for seat, text in history[len(game.history) :]:
        game.play(seat, text)
    return game


def play_both_builds(table, seed, random):
    game, fast = table.start(seed), table.start(seed, trace=False)
    while not game.over:
        assert game.waiting == fast.waiting == tuple(sorted(set(game.waiting))) != ()
        seat, move = random_move(game, random)
        assert game.moves(seat) == fast.moves(seat)
        game.play(seat, move)
        fast.play(seat, move.text)
    assert position(game) == position(fast)
    assert game.waiting == ()
    return game


def check_moves(game, everything, random):
    before = position(game), knowledge(game)
    for seat in (rulec.CHANCE, *range(game.players)):
        legal = game.moves(seat)
        assert bool(legal) == (seat in game.waiting)
        listed = game.shortlist(seat)
        ids = [move.id for move in listed if move.id >= 0]
        assert len(set(listed)) == len(listed) and len(set(ids)) == len(ids)
        unspelt = [move for move in listed if not move.parts]
        assert all(abs(move.args[0]) > CHOSEN_NUMBER for move in unspelt)
        for move in listed if seat != rulec.CHANCE else listed[:3]:
            assert game.why_not(seat, move.text) == []
            copy = game.clone(trace=False)
            copy.play(seat, move.text)
            assert copy.history[-1] == (seat, move.text)
        near = [f"{move} " for move in legal[:1]] + [move[:-1] for move in legal[:1]]
        for text in ["", *near, *random.sample(everything, min(len(everything), 4))]:
            if text not in legal:
                assert game.why_not(seat, text)
                with pytest.raises(rulec.IllegalMove):
                    game.play(seat, text)
    assert (position(game), knowledge(game)) == before


def check_copies(table, game, whole, end):
    """Copies go on as the game did, and leave it be."""
    before = position(game), knowledge(game)
    save = game.save()
    assert position(table.ruleset.restore(save, trace=False)) == before[0]
    for copy in (game.clone(trace=False), table.ruleset.restore(save, trace=False)):
        assert position(finish(copy, whole.history)) == end
    clone = finish(game.clone(), whole.history)
    assert (position(clone), clone.ledger) == (end, whole.ledger)
    assert knowledge(clone) == knowledge(whole)
    assert (position(game), knowledge(game)) == before


def check_game(table, seed, stops):
    random = Random(seed)
    whole = play_both_builds(table, seed, random)
    history, end = whole.history, position(whole)
    totals = Counter()
    for entry in whole.ledger:
        totals[entry.seat] += entry.points
    assert tuple(totals[seat] for seat in range(whole.players)) == whole.scores

    game, everything = table.start(seed), sorted({text for _, text in history})
    box, made = cards(game), 0
    for stop in sorted(int(share * (len(history) - 1)) for share in stops):
        for seat, text in history[made:stop]:
            game.play(seat, text)
        made = stop
        assert cards(game) == box
        check_moves(game, everything, random)
    check_copies(table, game, whole, end)
    assert cards(whole) == box
    return whole


@pytest.mark.parametrize("name", FOLDERS)
def test_whole_games(name):
    """Hypothesis draws the games. Each setting gets one, and short games get many."""
    for table in (chosen := tables(name)):
        probe = table.start(1, trace=False)
        probe.playout(1)
        examples = min(15, 1 + MOVES_A_RULESET // len(chosen) // (len(probe.history) + 20))

        @settings(
            max_examples=examples,
            deadline=None,
            derandomize=True,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.just(table), st.integers(0, 2**64), STOPS)
        def holds(table, seed, stops):
            # Hypothesis starts with zeros, which must not mean the same dull game at every table.
            random = Random(f"{seed} {table.players} {table.chance}")
            check_game(table, random.getrandbits(64), [*stops, random.random()])

        holds()


@pytest.mark.parametrize("name", FOLDERS)
def test_a_restored_game_knows_what_the_saved_one_knew(name):
    table, random = tables(name)[0], Random(2)
    game = table.start(2)
    for _ in range(30):
        if not game.over:
            game.play(*random_move(game, random))
            game.view(0)
    restored = table.ruleset.restore(game.save())
    check_schema("save", json.loads(game.save()))
    assert (restored.view(0), restored.log(0)) == (game.view(0), game.log(0))
    check_schema("view", game.view(0))
    check_schema("log", game.log(0))


def test_every_bundled_game_is_found():
    assert {"gift_craft", "hearts", "nightmare_tcg", "hints"} <= set(FOLDERS)
