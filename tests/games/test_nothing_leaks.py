"""Twin games and resamples, for every ruleset."""

from collections import Counter
from random import Random

import pytest

from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twins import Reshuffle, Twins
from tests.support.games import FOLDERS, names_in, play_on, tables

TWIN_MOVES = 400


def twins_of(name, random, longest=None):
    """Without end."""
    seeded = tables(name, chances=["seeded"])
    while True:
        game = random.choice(seeded).start(random.getrandbits(32))
        play_on(game, random, longest or 10**4)
        seat = random.choice([*range(game.players), None])
        twists = Twists(game, seat)
        for _ in range(3):
            twist = twists.choose(random)
            yield twist and Twins(game, seat, twist)


@pytest.mark.parametrize("name", FOLDERS)
def test_twins_look_alike(name):
    compared = 0
    for _, twins in zip(range(90), twins_of(name, Random(name)), strict=False):
        if twins:
            twins.moves_followed = 40 if compared < 40 else 0
            assert twins.first_difference() is None, (twins.seat, twins.twist)
            compared += twins.compared
        if compared > TWIN_MOVES:
            break
    has_secrets = any(pile.field.seen_by != "all" for pile in visible_piles(name))
    assert compared > 50 or not has_secrets


def visible_piles(name):
    layout = tables(name)[0].start(0)._setup.layout
    return layout.piles[: layout.slots.outside]


def is_exact_twin(twins):
    """Whether the same copies were picked, and no paused rule holds what it read in the cards."""
    real, twin, swap = twins.real.game, twins.twin.game, twins.twist.swap
    if [[swap.get(card, card) for card in pile] for pile in real._P] != twin._P:
        return False
    frames = [getattr(game._together, "frames", {None: game._frame}) for game in (real, twin)]
    return real.scores == twin.scores and shape(frames[0]) == shape(frames[1])


def shape(value):
    if isinstance(value, dict):
        value = tuple(value.values())
    return [shape(item) for item in value] if isinstance(value, tuple) else None


@pytest.mark.parametrize("name", FOLDERS)
def test_twins_give_the_same_resample(name):
    random, differing = Random(name), 0
    for _, twins in zip(range(24), twins_of(name, random, longest=120), strict=False):
        if differing > 12:
            break
        if twins and twins.seat is not None and isinstance(twins.twist, Reshuffle):
            for _ in twins.steps():
                if random.random() < 4 / (4 + twins.played) and is_exact_twin(twins):
                    games = twins.real.game, twins.twin.game
                    infer = differing % 4 == 3
                    real, twin = (game.resample(twins.seat, 5, False, infer) for game in games)
                    assert real.state() == twin.state(), (twins.seat, twins.twist, twins.played)
                    real.playout(6)
                    twin.playout(6)
                    assert real.history == twin.history
                    differing += games[0].state() != games[1].state()
    assert differing or not any(pile.field.seen_by != "all" for pile in visible_piles(name))


@pytest.mark.parametrize("name", FOLDERS)
def test_a_resample_keeps_what_the_seat_knows_and_can_be_played_out(name):
    random = Random(name)
    for table in tables(name):
        game = table.start(random.getrandbits(32))
        while not game.over:
            seat = random.randrange(game.players)
            before = game.state()
            infer = len(game.history) < 100 and random.random() < 0.25
            copy = game.resample(seat, random.getrandbits(32), infer=infer)
            assert copy.view(seat) == game.view(seat)
            assert copy.log(seat) == game.log(seat)
            assert [(move, move.id) for move in copy.shortlist(seat)] == [
                (move, move.id) for move in game.shortlist(seat)
            ]
            assert Counter(names_in(copy.state())) == Counter(names_in(before))
            # Its knowledge goes on too.
            play_on(copy, random, 3).view(seat)
            fast = copy.clone(trace=False)
            fast.playout(1)
            assert fast.over
            assert game.state() == before
            play_on(game, random, 1 + random.randrange(3 + len(game.history)))
