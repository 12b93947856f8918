"""Making moves, being refused, and what comes of it."""

import copy
import json
import pickle
from collections import Counter

import pytest

import rulec
from tests.support import needs
from tests.support.cli import write_market
from tests.support.embedding import (
    BUNDLED,
    NO_FAINTING,
    advanced,
    dealt,
    load,
    positions,
    write_fair,
)


def test_a_whole_game(sealing):
    game = sealing
    assert (game.waiting, game.over, game.winners, game.players) == ((0, 1), False, (), 2)
    assert (game.moves(0), game.moves(1)) == (("stake Gold",), ("stake Tin",))
    game.play(1, game.moves(1)[0])
    assert (game.waiting, game.moves(1), game.scores) == ((0,), (), (0, 0))
    game.play(0, "stake Gold")
    game.play(0, "rest")
    game.play(1, "gamble")
    game.play(rulec.CHANCE, "5")
    assert (game.over, game.waiting, game.scores, game.winners) == (True, (), (3, 6), (1,))
    points = [(one.seat, one.rule, one.points) for one in game.ledger]
    assert points == [(0, "stake", 3), (1, "stake", 1), (1, "gamble", 5)]
    assert game.history[-3:] == ((0, "rest"), (1, "gamble"), (rulec.CHANCE, "5"))
    assert game.rule_counts["no_lead"] >= 1
    assert game.moves(0) == game.moves(rulec.CHANCE) == ()
    with pytest.raises(rulec.IllegalMove, match="over"):
        game.play(0, "rest")


def test_a_game_is_not_made_directly():
    with pytest.raises(TypeError, match="start"):
        rulec.Game()


def test_a_move_has_its_parts(sealing):
    (move,) = sealing.moves(0)
    assert isinstance(move, rulec.Move)
    assert (move.text, move.action, move.args, move.weight) == ("stake Gold", "stake", ("Gold",), 1)
    assert type(move.text) is str
    assert json.dumps(move) == '"stake Gold"'
    assert {"stake Gold": 1}[move] == 1


def copies(thing):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    pickled = [pickle.loads(pickle.dumps(thing, protocol)) for protocol in protocols]
    return [copy.copy(thing), copy.deepcopy(thing), *pickled]


def test_copies_of_a_move_are_that_move(sealing):
    (move,) = sealing.moves(0)
    for other in copies(move):
        assert (other, other.id, other.args, other.action) == (move, move.id, move.args, "stake")
        game = sealing.clone()
        game.play(0, other)
        assert game.waiting == (1,)


def test_a_move_of_another_game_counts_as_its_text(betting, sealing, tmp_path):
    reordered = write_fair(tmp_path, ("gamble, rest, faint", "faint, rest, gamble"))
    other = dealt(rulec.load(reordered))
    other.play(0, "stake Gold"), other.play(1, "stake Tin")
    with pytest.raises(rulec.IllegalMove):
        betting.play(0, load("kuhn_poker").start().moves(0)[0])
    betting.play(0, next(move for move in other.moves(0) if move == "gamble"))
    assert betting.waiting == (rulec.CHANCE,)


def test_why_not_names_the_rule_and_what_it_compared(sealing):
    (reason,) = sealing.why_not(0, "stake Lead")
    assert (reason.rule, reason.values) == ("no_lead", {"token.worth": 0})
    assert reason.text == "Lead cannot be staked while you hold anything else."
    assert sealing.why_not(0, "stake Gold") == []
    with pytest.raises(rulec.IllegalMove, match="Lead cannot be staked") as caught:
        sealing.play(0, "stake Lead")
    assert caught.value.reasons == (reason,)


@pytest.mark.parametrize(
    "move", ["", " ", "stake", "stake Tin", "rest", "\0", "\ud800", "x" * 10**5, None, 0, b"x", []],
    ids=lambda move: ascii(move)[:12],
)  # fmt: skip
def test_a_refused_move_changes_nothing(sealing, move):
    before = sealing.save(), sealing.view(0), sealing.rule_counts
    assert sealing.why_not(0, move)
    with pytest.raises(rulec.IllegalMove) as caught:
        sealing.play(0, move)
    assert caught.value.reasons
    assert len(str(caught.value)) < 10_000
    assert (sealing.save(), sealing.view(0), sealing.rule_counts) == before


def test_an_id_in_place_of_a_move_is_explained(betting):
    with pytest.raises(rulec.IllegalMove, match="`Move` or its text"):
        betting.play(0, betting.moves(0)[0].id)


def test_out_of_turn(betting):
    assert betting.moves(1) == ()
    for seat in (1, rulec.CHANCE):
        with pytest.raises(rulec.IllegalMove, match="waiting for Player 1"):
            betting.play(seat, "rest")


ASKING = {
    "moves": lambda game, seat: game.moves(seat),
    "play": lambda game, seat: game.play(seat, "rest"),
    "why_not": lambda game, seat: game.why_not(seat, "rest"),
    "offers": lambda game, seat: game.offers(seat),
    "view": lambda game, seat: game.view(seat),
    "log": lambda game, seat: game.log(seat),
    "resample": lambda game, seat: game.resample(seat),
}


@pytest.mark.parametrize("member", ASKING)
@pytest.mark.parametrize("stage", ["sealing", "betting"])
def test_a_seat_that_is_not_there(request, stage, member):
    game = request.getfixturevalue(stage)
    seats = [2, -3, -4, "0", 0.5, [0], (0,)]
    seats += [rulec.HOST] * (member != "play")
    seats += [rulec.CHANCE] * (member in ("view", "log", "resample"))
    seats += [None] * (member not in ("view", "log"))
    for seat in seats:
        with pytest.raises(rulec.InvalidSettings, match="no seat"):
            ASKING[member](game, seat)


@pytest.mark.parametrize("name", ["kuhn_poker", "goofspiel", "gift_craft", "carnival_of_monsters"])
def test_seats_that_only_equal_an_int_leave_no_trace(name):
    np = needs.module("numpy", "pettingzoo")
    for convert in (np.int64, np.int8, float):
        game, plain = load(name).start(2, 1), load(name).start(2, 1)
        for _ in range(30):
            if not game.over:
                seat = game.waiting[-1]
                assert game.why_not(convert(seat), "no") == plain.why_not(seat, "no")
                assert game.offers(convert(seat)) == plain.offers(seat)
                game.play(convert(seat), np.str_(game.moves(convert(seat))[0]))
                plain.play(seat, plain.moves(seat)[0])
        assert game.save() == plain.save()
        assert json.dumps(game.log(convert(1))) == json.dumps(plain.log(1))
        assert json.dumps(game.view(convert(1))) == json.dumps(plain.view(1))
        guess = game.resample(convert(1), np.int64(3))
        assert json.dumps(guess.view(1)) == json.dumps(plain.resample(1, 3).view(1))
        game.playout(np.int64(2)), plain.playout(2)
        assert game.rewound(np.int64(2)).history == plain.history[:2]
        assert game.history == plain.history


def test_a_failing_rule_leaves_the_game_as_it_was(betting):
    before = betting.save(), betting.state(), betting.log(0), betting.ledger, betting.scores
    with pytest.raises(rulec.RuleFailure, match="nerve") as caught:
        betting.play(0, "faint")
    assert caught.value.diagnostic.span.text.startswith("decrease me.nerve")
    assert "faint" in " ".join(caught.value.chain)
    assert (
        betting.save(),
        betting.state(),
        betting.log(0),
        betting.ledger,
        betting.scores,
    ) == before
    betting.play(0, "rest")
    assert betting.waiting == (1,)


def test_errors_can_be_copied_and_sent_between_processes(fair, betting, tmp_path):
    mistakes = [
        lambda: rulec.load(write_fair(tmp_path, ("shuffle bag", "shuffle bog"))),
        lambda: fair.start(9),
        lambda: dealt(fair).play(0, "stake Lead"),
        lambda: betting.play(0, "faint"),
        lambda: fair.restore(betting.save().replace("stake Tin", "stake Gold")),
    ]
    for mistake in mistakes:
        with pytest.raises(rulec.Error) as caught:
            mistake()
        error = caught.value
        for other in copies(error):
            assert (type(other), str(other)) == (type(error), str(error))
            assert vars(other).keys() == vars(error).keys()
            for name in vars(error).keys() - {"game"}:
                assert repr(getattr(other, name)) == repr(getattr(error, name))


def test_manual_chance_lists_weighted_outcomes(fair, betting):
    game = fair.start(2, chance="manual")
    assert (game.waiting, game.moves(0)) == ((rulec.CHANCE,), ())
    weights = lambda game: {one.text: one.weight for one in game.moves(rulec.CHANCE)}  # noqa: E731
    first = game.clone()
    assert weights(game) == {"Gold": 1, "Tin": 3, "Lead": 2}
    game.play(rulec.CHANCE, "Gold")
    game.play(rulec.CHANCE, "Tin")
    assert weights(game) == {"Tin": 2, "Lead": 2}
    assert weights(first) == {"Gold": 1, "Tin": 3, "Lead": 2}
    with pytest.raises(rulec.IllegalMove):
        game.play(rulec.CHANCE, "Gold")
    assert [card["name"] for card in betting.state()["table"]["bag"]] == ["Tin", "Lead"]
    betting.play(0, "gamble")
    assert weights(betting) == {"0": 2, "1": 1, "5": 1}


@pytest.mark.parametrize("chance", ["seeded", "manual"])
def test_playouts_follow_the_odds(tmp_path, chance):
    ruleset = rulec.load(write_fair(tmp_path, NO_FAINTING, ("score token.worth", "score 0")))
    scores = Counter()
    for seed in range(4000):
        game = ruleset.start(1, seed, chance=chance, trace=False)
        game.playout(seed)
        scores[game.scores[0]] += 1
    # Half of the games gamble, and a quarter of those get each of 1 and 5.
    assert scores == pytest.approx({0: 3000, 1: 500, 5: 500}, abs=100)


def test_a_playout_is_decided_by_its_seed():
    games = [load("hearts").start(seed=1) for _ in range(4)]
    for game, seed in zip(games, (1, 1, 2, None), strict=True):
        game.playout(seed)
    assert games[0].history == games[1].history
    assert len({game.history for game in games}) == 3
    games[0].playout(9)
    assert games[0].history == games[1].history
    with pytest.raises(rulec.InvalidSettings):
        games[0].playout("1")


@pytest.mark.parametrize("name", BUNDLED)
def test_an_id_means_one_move_in_every_game(name):
    ruleset = load(name)
    listed = ruleset.start(seed=9, trace=False)
    moves, outcomes = listed.all_moves, listed.all_outcomes
    assert len(moves) == sum(1 for _ in moves)
    for seed, chance in enumerate(["seeded", "manual"]):
        game = ruleset.start(seed=seed, chance=chance, trace=bool(seed))
        for seat in positions(game, seed):
            legal = game.moves(seat)
            assert len(set(legal)) == len({move.parts for move in legal}) == len(legal) > 0
            for move in legal:
                if move.id < 0:
                    assert {moves[part].action for part in move.parts} == {move.action}
                    continue
                same = outcomes[move.id - len(moves)] if seat == rulec.CHANCE else moves[move.id]
                assert (same, same.id, same.args) == (move, move.id, move.args)


def test_all_moves_is_a_sequence():
    game = load("kuhn_poker").start(2)
    assert sorted(game.all_moves) == ["bet", "call", "check", "fold"]
    assert list(game.all_outcomes) == ["Jack", "Queen", "King"]
    assert [move.id for move in (*game.all_moves[1:], game.all_outcomes[-1])] == [1, 2, 3, 6]
    with pytest.raises(IndexError):
        game.all_moves[4]


def test_preferred(tmp_path):
    game = rulec.load(write_market(tmp_path)).start()
    assert game.preferred(0, "dear") == ("sell ワタ",)
    assert game.preferred(1, "dear") == ()
    for strategy in ("deer", None, ["dear"]):
        with pytest.raises(rulec.InvalidSettings, match="no strategy"):
            game.preferred(0, strategy)


@pytest.mark.parametrize("name", BUNDLED)
def test_untraced_games_are_the_same_games(name):
    traced, plain = (advanced(load(name).start(seed=3, trace=t), 50) for t in (True, False))
    assert (plain.save(), plain.state()) == (traced.save(), traced.state())
    assert plain.clone(trace=True).log(0) == traced.log(0)
    for ask in (plain.view, plain.log, plain.resample, lambda _: plain.ledger):
        with pytest.raises(rulec.InvalidSettings, match="trace=False"):
            ask(0)
