"""What a page is told, for every game that ships."""

import json
import random
from pathlib import Path

import pytest
from attrs import evolve

import rulec
from rulec.api.folder import bundled, find_rulesets, locate
from rulec.common.described import described
from rulec.web.games import NewGame
from rulec.web.looks import Looks
from rulec.web.opening import Wish, open_table
from rulec.web.page import OpenPage
from rulec.web.source import RulesetSource
from rulec.web.store import Store
from rulec.web.table import Role

MECHANICS = Path(__file__).parents[2] / "examples" / "mechanics"


@pytest.fixture
def sit(tmp_path):
    store = Store(tmp_path / "store")

    def open_(game):
        counts = rulec.load(game).players
        people = 2 if 2 in counts else counts[0]
        return open_table(RulesetSource(locate(game), {}), store, Wish(NewGame(seed=1), people))[0]

    yield open_
    store.close()


def cards_in_sight(area):
    for pile in area["piles"]:
        for card in pile["cards"]:
            if pile["layout"] == "stack" and card["id"] != pile["top"]:
                continue
            yield card
            yield from cards_in_sight({"piles": card.get("piles", ())})


def moves_of(offer):
    if amount := offer.get("amount"):
        numbers = (n for first, last, step in amount["runs"] for n in range(first, last + 1, step))
        return [f"{amount['before']}{n}{amount['after']}" for n in numbers]
    return [offer["move"]]


def layouts(area):
    return {pile["name"]: pile["layout"] for pile in area["piles"]}


@pytest.mark.parametrize(
    "name", [*bundled(), *find_rulesets(MECHANICS)], ids=lambda n: Path(n).stem
)
def test_every_move_has_its_cards_and_hidden_cards_change_nothing(sit, name):
    table, chance = sit(name), random.Random(1)
    played, game = table.played, table.game
    while not game.over and len(game.history) < 60:
        seat = chance.choice(game.waiting)
        if len(game.history) < 5 or chance.random() < 0.2:
            table.played = played
            news = OpenPage(table, Role(seat=seat)).news()
            offers = news["question"]["offers"]
            legal = {move for one in offers if not one["reasons"] for move in moves_of(one)}
            assert legal == set(game.moves(seat))
            drawn = [card for a in (news["table"], *news["players"]) for card in cards_in_sight(a)]
            names = {card["id"]: card.get("name") for card in drawn}
            assert len(names) == len(drawn)
            picks = [p for one in offers for pick in one["picks"] for p in pick.get("set", [pick])]
            for pick in (pick for pick in picks if "cards" in pick):
                for id_ in [] if "loose" in pick else pick["cards"]:
                    assert "#" in pick["word"] or pick["word"].startswith(names[id_])

            table.played = evolve(played, game=game.resample(seat, seed=2))
            other = OpenPage(table, Role(seat=seat)).news()
            # A resample has no history to count.
            other["question"]["ticket"] = news["question"]["ticket"]
            assert other == news
        game.play(seat, chance.choice(game.moves(seat)))


def test_a_card_that_lies_in_several_piles_is_offered_from_the_right_one(sit):
    table = sit("deck_builder")
    table.game.play(0, "go_shopping")
    news = OpenPage(table, Role(seat=0)).news()
    offers = {offer["move"]: offer for offer in news["question"]["offers"]}
    assert offers["buy Penny"]["picks"][0]["cards"] == ["table/supply/1:Penny"]
    (reason,) = offers["buy Palace"]["reasons"]
    assert reason["text"].startswith("You must have the coins to pay for a card.")
    assert layouts(news["table"])["supply"] == "row"
    assert layouts(news["players"][0])["deck"] == layouts(news["players"][0])["discard"] == "stack"


@pytest.mark.parametrize(
    ("name", "role", "moves", "holders"),
    [
        ("dou_dizhu", "landlord", ["bid 1"], [0]),
        ("dou_dizhu", "landlord", ["pass", "bid 1"], [1]),
        ("dou_dizhu", "leader", ["bid 3"], []),
        ("euchre", "maker", ["pass", "pass", "order_up"], [0]),  # Player 2 deals.
    ],
)
def test_a_role_is_nobodys_badge_until_it_is_given(sit, name, role, moves, holders):
    table = sit(name)
    page, shown = OpenPage(table, Role(seat=0)), {}

    def badged():
        shown.update(page.news())
        areas = enumerate(shown["players"])
        return [seat for seat, area in areas for fact in area["facts"] if fact["name"] == role]

    for move in moves:
        assert badged() == []
        table.game.play(table.game.waiting[0], move)
    assert badged() == holders


def test_only_what_has_changed_is_sent_again(sit):
    table = sit("goofspiel")
    page = OpenPage(table, Role(seat=0))
    told = len(page.news()["log"]["entries"])
    assert page.news() == {}
    table.game.play(1, "bid 7")
    assert list(page.news()) == ["seats"]
    table.game.play(0, "bid 1")
    log = page.news()["log"]
    assert log["kept"] == told
    assert sorted(line["seat"] for line in log["entries"] if line["type"] == "move") == [0, 1]


def test_scores_are_secret_until_the_end(sit):
    table = sit("goofspiel")
    table.game.play(0, "bid 2")
    table.game.play(1, "bid 1")
    news = OpenPage(table, Role(seat=0)).news()
    assert news["sheet"] is None and "highest bid" not in json.dumps(news["players"])
    table.game.playout(1)
    (row,) = OpenPage(table, Role(seat=0)).news()["sheet"]["rows"]
    assert (row["rule"], tuple(row["points"])) == ("highest bid", table.game.scores)


@pytest.mark.parametrize(
    ("game", "name", "index", "corner"),
    [
        ("hearts", "QS", "Q", "♠"),
        ("hearts", "TD", "10", "♦"),
        ("goofspiel", "12", "12", "♦"),
        ("leduc_poker", "Red King", "K", "♥"),
        (MECHANICS / "hints", "Blue 4", "4", None),
        (MECHANICS.parent / "games" / "four_in_line", "TC square", "10", "♣"),
        ("deck_builder", "Penny", None, "🪙"),
    ],
)
def test_a_card_that_is_only_a_rank_and_a_suit_has_corners(game, name, index, corner):
    looks = Looks(described(rulec.load(game)), "")
    face = looks.face(looks.printed[name])
    assert (face.get("index"), face["corner"]) == (index, corner)


def test_a_field_that_only_the_setup_and_invariants_use_is_left_out(sit):
    table = sit("nightmare_tcg")
    assert table.game.view(0)["players"][0]["cards_brought"] == 46
    facts = json.dumps(OpenPage(table, Role(seat=0)).news()["players"][0]["facts"])
    assert "pumpkins" in facts
    assert "brought" not in facts
