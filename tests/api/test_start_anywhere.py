"""Games that start from an example, and positions that are written out as one."""

import random
import shutil

import pytest

import rulec
from tests.support.cli import run
from tests.support.embedding import load

RELAY = """\
rulec 1

game "Relay":
    players 3

card Baton:
    wear: int = 0

table:
    bag: pile of Baton, seen by nobody
    favourite: maybe Baton

player:
    hand: pile of Baton, seen by owner

cards Baton from "batons.csv" into bag

value prize: int = 1

phase main:
    do set_up
    repeat 3 times:
        do lap
    do prizes

phase set_up:
    shuffle bag
    draw 2 from bag to p.hand for p in players

phase lap:
    for p in players:
        do leg(p)

phase leg(p: Player):
    p acts until rest: run, gamble, cheer

phase prizes:
    score 100 for player 2

phase aside:
    player 1 acts: rest

action rest

action run(baton in me.hand):
    increase baton.wear by 1
    set favourite to baton
    score prize for me

action gamble:
    shuffle bag
    chance chooses luck in 1 to 1000
    score luck for me

action cheer:
    until end of lap:
        prize increases by 10

invariant "Nobody is empty-handed." at end:
    all(p.hand is not empty for p in players)

variant quiet:
    rule hush "No cheering.":
        cheer requires false

example "Second leg":
    given 3 players in leg(player 2):
        player 1.hand: "Gold"
        player 2.hand: "Tin"

example "Second leg of the second lap":
    given 3 players in leg(player 2):
        repeat 1 more time in main
        player 1.hand: "Gold"
        player 2.hand: "Tin"
        player 3.score: -4
        chance: 7
        player 2 plays "run Tin"

example "Before the deal":
    given 3 players in set_up

example "Off the track":
    given 3 players in aside

example "Too much gold":
    given 3 players in lap:
        player 1.hand: 2 of "Gold"

example "A false start":
    given 3 players in lap:
        player 2 plays "rest"
"""
BATONS = "name,copies\nGold,1\nTin,5\nLead,4\n"
SECOND_LAP = "Second leg of the second lap"


def relay_with(more="", variants=()):
    return rulec.load_files({"relay.rules": RELAY + more, "batons.csv": BATONS}, variants)


@pytest.fixture(scope="module")
def relay():
    return relay_with()


def rest_to_the_end(game):
    movers = []
    while not game.over:
        movers.append(game.waiting[0])
        game.play(movers[-1], "rest")
    return movers


def test_it_goes_on_through_the_rest_of_the_game(relay):
    game = relay.start(example=SECOND_LAP)
    assert (game.history, game.scores) == (((1, "run Tin"),), (0, 1, -4))
    assert (game.example.title, game.example.ends_with) == (SECOND_LAP, None)
    game.play(1, "gamble")
    assert rest_to_the_end(game) == [1, 2, 0, 1, 2]
    assert game.scores == (0, 108, -4)
    assert sum(entry.points for entry in game.ledger) == 104


def test_it_goes_on_from_a_phase_that_asks_nothing(relay):
    game = relay.start(example="Before the deal", seed=4)
    assert game.state() == relay.start(seed=4).state()
    assert rest_to_the_end(game) == [0, 1, 2] * 3


@pytest.mark.parametrize(
    ("title", "movers", "last", "why"),
    [
        ("Second leg", [1, 2], "lap", "how many more times “main” repeats"),
        ("Off the track", [0], "aside", "no other phase leads to"),
    ],
)
def test_it_says_where_it_stops_early(relay, title, movers, last, why):
    game = relay.start(example=title)
    assert (game.example.ends_with, why in game.example.notice) == (last, True)
    assert (rest_to_the_end(game), game.scores) == (movers, (0, 0, 0))


def test_it_saves_rewinds_and_keeps_hands_hidden(relay):
    game = relay.start(example=SECOND_LAP, seed=3)
    start = game.state()
    for move in ("gamble", "gamble", "rest"):
        game.play(1, move)
    again = relay.restore(game.save())
    assert (again.state(), again.example, again.seed) == (game.state(), game.example, 3)
    assert again.changes(0) == game.changes(0)
    assert game.rewound(1).state() == start
    assert game.view(2)["players"][0]["hand"] == [None]
    for infer in (False, True):
        worlds = (game.resample(2, seed, infer=infer).state() for seed in range(20))
        assert len({world["players"][0]["hand"][0]["name"] for world in worlds}) > 1


def test_a_save_notices_that_its_example_has_changed(relay):
    game = relay.start(example=SECOND_LAP, seed=3)
    game.play(1, "gamble")
    game.play(1, "gamble")

    def reopened(old, new):
        files = {"relay.rules": RELAY.replace(old, new), "batons.csv": BATONS}
        return rulec.load_files(files).reopen(game.save())

    opened = reopened("score: -4", "score: 9")
    assert (opened.rules_changed, opened.notes[0]["type"]) == (True, "example")
    assert opened.game.scores == (0, game.scores[1], 9)
    assert reopened("score 100", "score 200").game.state() == game.state()
    with pytest.raises(rulec.InvalidSave, match="There is no example"):
        reopened("second lap", "next lap")


@pytest.mark.parametrize("bot", ["random", "mcts:5", "learned:1"])
def test_bots_play_it(relay, bot):
    game = relay.start(example=SECOND_LAP, seed=1)
    assert rulec.make_bot(bot, relay, 1).choose(game, 1) in game.moves(1)
    assert rulec.Autoplay(relay, ["random"] * 3).finish(game, 1).scores[1] > 100


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"example": "Second legg"}, "Did you mean `Second leg`?"),
        ({"example": ["Second leg"]}, "There is no example"),
        ({"example": "Too much gold"}, r'relay.rules:\d+: This game has 1 of "Gold"'),
        ({"example": "A false start"}, r"relay.rules:\d+: .* cannot be reached. `rest` is refused"),
        ({"example": SECOND_LAP, "chance": "manual"}, "fixes chance"),
    ],
)
def test_what_cannot_start_says_why(relay, settings, message):
    with pytest.raises(rulec.InvalidSettings, match=message):
        relay.start(**settings)


def test_the_example_decides_the_players_and_options():
    ruleset = load("gift_craft")
    with pytest.raises(rulec.InvalidSettings, match="players, not 5"):
        ruleset.start(5, example=ruleset.examples[0])


def played(ruleset, *moves):
    game = ruleset.start(seed=2)
    for move in moves:
        seat = game.waiting[0]
        game.play(seat, next(one for one in game.moves(seat) if one.action == move))
    return game


@pytest.mark.parametrize(
    ("moves", "phase", "lead_in"),
    [
        (["rest", "rest", "rest", "rest", "run", "gamble"], "leg(player 2)", 0),
        # The lasting effect began in this leg, or in an earlier leg of this lap.
        (["rest", "gamble", "cheer", "gamble"], "leg(player 2)", 3),
        (["gamble", "cheer", "rest", "gamble"], "lap", 4),
        (["rest"] * 9, "leg(player 3)", 1),
    ],
)
def test_a_written_position_plays_on_alike(relay, moves, phase, lead_in):
    game = played(relay, *moves)
    text = relay.write_example(game, 'A "fine" {start}')
    assert f"given 3 players in {phase}:" in text
    again = relay_with(text).start(example='A "fine" {start}')
    assert (len(again.history), again.state()) == (lead_in, game.state())
    for one in (game, again):
        while not one.over:
            one.play(seat := one.waiting[0], next(m for m in one.moves(seat) if m.action == "run"))
            one.play(seat, "rest")
    assert again.state() == game.state()


@pytest.mark.parametrize("edit", ["draw 1 from bag to player 3.hand", 'create "Gold" in bag'])
def test_an_edit_is_part_of_the_position(relay, edit):
    game = relay.start(example=SECOND_LAP)
    game.play(1, "cheer")
    game.edit(edit)
    text = relay.write_example(game, "Edited")
    assert relay_with(text).start(example="Edited").state() == game.state()


def test_a_variant_is_named():
    ruleset = relay_with(variants=["quiet"])
    game = played(ruleset, "run")
    text = ruleset.write_example(game, "Hushed")
    assert "inside `variant quiet:`" in text
    files = {"relay.rules": RELAY.replace("requires false\n", f"requires false\n{text}")}
    again = rulec.load_files(files | {"batons.csv": BATONS}, ["quiet"]).start(example="Hushed")
    assert again.state() == game.state()


def test_what_cannot_be_written_is_refused(relay):
    game = relay.start(seed=1)
    for wrong, title, message in [
        (game.resample(0), None, "resampled"),
        (relay.start(chance="manual"), None, "seeded"),
        (load("kuhn_poker").start(), None, "not a game of these rules"),
        (game, "Second leg", "already"),
        (game, "Two\nlines", "one line"),
    ]:
        with pytest.raises(rulec.InvalidSettings, match=message):
            relay.write_example(wrong, title)


def offered(game):
    return [sorted(game.shortlist(seat)) for seat in game.waiting]


# `scripts/round_trip_examples.py` tries every bundled game.
@pytest.mark.parametrize("name", ["gift_craft", "klondike", "hearts", "liars_dice"])
def test_a_bundled_position_validates_passes_and_starts_again(name, tmp_path):
    ruleset, chance = load(name), random.Random(1)
    game = ruleset.start(seed=1)
    for _ in range(2 if name == "liars_dice" else 9):
        moves = game.moves(seat := game.waiting[0])
        game.play(seat, chance.choice([one for one in moves if one not in ("resign", "liar")]))
    folder = shutil.copytree(ruleset.path.parent, tmp_path / name)
    text = ruleset.write_example(game, "Here")
    with (folder / ruleset.path.name).open("a", encoding="utf-8") as file:
        file.write(f"\n{text}")
    again = rulec.load(folder).start(example="Here")
    assert (again.state(), again.example.ends_with) == (game.state(), None)
    assert offered(again) == offered(game)
    if name != "gift_craft":
        assert run("test", folder, "--games", 0).status == 0
        assert run("fmt", folder, "--check").status == 0
