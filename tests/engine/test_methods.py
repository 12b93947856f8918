"""The engine's methods, against the Python API and `schemas/engine.json`."""

import json
import re
from pathlib import Path

import pytest

import rulec
from rulec.engine.methods import Methods
from rulec.engine.server import Server
from tests.support.cli import check_schema, schemas, write_market
from tests.support.embedding import WITH_ART, load, write_fair
from tests.support.fairground import write_fairground

METHODS = {name for name in vars(Methods) if not name.startswith("_")}
DOC = (Path(__file__).parents[2] / "docs" / "engine.md").read_text(encoding="utf-8")


@pytest.fixture
def sealing(engine, fair_path):
    """The handle of a game in which seat 0 holds Gold and Lead, and seat 1 two Tin."""
    ruleset = engine("load", path=fair_path)["ruleset"]
    game = engine("start", ruleset=ruleset, players=2, chance="manual")["game"]
    for card in ("Gold", "Lead", "Tin", "Tin", "Tin", "Lead"):
        engine("play", game=game, seat=-1, move=card)
    return game


def test_every_method_agrees_with_the_api(engine, tmp_path):
    folder = write_market(tmp_path)
    assert engine("version")["protocol"] == 1
    about = engine("load", path=str(folder), variants=["credit"])
    assert (about["title"], about["players"], about["options"]) == ("Market", [2, 3], {"bonus": 0})
    rules, ruleset = about["ruleset"], rulec.load(folder, ["credit"])
    assert engine("cards", ruleset=rules) == ruleset.cards
    engine("speaking", ruleset=rules, language="ja")
    assert engine("describe", ruleset=rules) == ruleset.describe("ja")
    engine("speaking", ruleset=rules)
    assert engine("describe", ruleset=rules) == ruleset.describe()
    assert engine("bundled") == list(rulec.bundled())
    picture = {"base64": "/wA="}
    art = engine("load_files", files=WITH_ART | {"art/gold.png": picture})
    assert art["name"] == "fair"
    assert engine("file", ruleset=art["ruleset"], path="art/gold.png") == picture
    handle = engine("start", ruleset=rules, players=3, seed=2**70, options={"bonus": 1})["game"]
    game = ruleset.start(3, 2**70, options={"bonus": 1})

    def ask(method, **params):
        return engine(method, game=handle, **params)

    assert [(one["text"], one["id"]) for one in ask("moves", seat=0)] == [
        (move, move.id) for move in game.moves(0)
    ]
    assert ask("id_counts") == {"moves": len(game.all_moves), "outcomes": len(game.all_outcomes)}
    assert ask("amounts", seat=0) == []
    assert ask("shortlist", seat=0, most=5) == ask("moves", seat=0)
    assert [one["text"] for one in ask("all_moves")] == list(game.all_moves)
    assert [one["id"] for one in ask("all_moves", start=1, count=2)] == [1, 2]
    assert [one["text"] for one in ask("all_outcomes")] == list(game.all_outcomes)
    assert ask("seed") == "1180591620717411303424"
    again = engine("start", ruleset=rules, players=3, seed=ask("seed"), options={"bonus": 1})
    assert engine("save", game=again["game"]) == game.save()
    assert ask("playouts", n=3, seed=5) == [
        {"scores": list(one.scores), "winners": list(one.winners)} for one in game.playouts(3, 5)
    ]
    bots = ["dear", "random", "random"]
    autoplay = rulec.Autoplay(ruleset, bots)
    (record,), (same,) = (
        engine("autoplay_games", ruleset=rules, bots=bots, seeds=["6"]),
        autoplay.games([6]),
    )
    assert (record["scores"], record["made"]) == (list(same.scores), list(same.made))
    finish = ask("autoplay_finish", bots=bots, seed=6)
    assert finish["scores"] == list(autoplay.finish(game, 6).scores)
    played = engine("autoplay_play", game=again["game"], bots=bots, seed=6)
    assert played["status"]["scores"] == finish["scores"]
    assert played["moves"] == engine("history", game=again["game"])
    assert ask("actions")["count"] == len(game.all_moves)
    first = game.moves(0)[0]
    assert ask("actions_following", seat=0) == sorted(move.id for move in game.moves(0))
    assert ask("actions_of", seat=0, move=first) == [first.id]
    assert ask("actions_name", action=first.id) == first
    taken = engine("actions_take", game=ask("clone")["game"], seat=0, action=first.id)
    assert (taken["begun"], taken["status"]["waiting"]) == ([], [1])
    cell = {"card": "Gold Crown", "column": "price", "value": 1}
    cheap = engine("cards", ruleset=engine("edited", ruleset=rules, cells=[cell])["ruleset"])
    assert [card["fields"]["price"] for card in cheap if card["name"] == "Gold Crown"] == [1]
    kuhn = engine("start", ruleset=engine("load", path="kuhn_poker")["ruleset"], seed=1)["game"]
    drawn = engine("draws", game=kuhn)[0]
    assert (drawn["seat"], drawn["moves"], drawn["move"]) == (0, 0, None)
    other = engine("state", game=engine("redrawn", game=kuhn, draw=0)["game"])
    assert other["players"][0]["hand"][0]["name"] != drawn["card"]
    assert "no draw 9" in str(engine.refusal("redrawn", game=kuhn, draw=9))
    assert engine("example", game=kuhn) is None
    title = engine("load", path="kuhn_poker")["examples"][0]
    begun = engine("start", ruleset=engine("load", path="kuhn_poker")["ruleset"], example=title)
    assert engine("example", game=begun["game"])["title"] == title
    assert 'example "Here":' in engine("write_example", game=kuhn, title="Here")
    dearest = ask("choose", seat=0)
    assert (dearest["action"], dearest["args"]) == ("sell", ["Gold Crown"])
    assert ask("preferred", seat=0, strategy="dear") == [dearest]
    (kept,) = ask("preferred", seat=0, strategy="dear", among=["sell ワタ"])
    assert kept["text"] == "sell ワタ"
    assert ask("choose", seat=0, bot="random", seed=1) in ask("moves", seat=0)
    assert ask("why_not", seat=0, move="sell ワタ") == []
    (offer,) = (one for one in ask("offers", seat=0) if one["move"] == dearest)
    *pile, position = offer["places"][0]
    assert (pile, offer["reasons"]) == (["players", 0, "hand"], [])
    assert game.view(0)["players"][0]["hand"][position]["name"] == "Gold Crown"
    status = ask("play", seat=0, move="sell ワタ")
    game.play(0, "sell ワタ")
    assert (status["waiting"], status["scores"], status["over"]) == ([1], [3, 0, 0], False)
    assert ask("status") == status
    for seat in (0, None):
        assert (ask("view", seat=seat), ask("log", seat=seat)) == (game.view(seat), game.log(seat))
    assert ask("log", seat=1, start=2) == game.log(1)[2:]
    assert ask("changes", seat=None) == game.changes(None)
    assert ask("changes", seat=1, since=2) == game.changes(1)[2:]
    assert (ask("state"), ask("rule_counts")) == (game.state(), game.rule_counts)
    assert ask("history") == [[0, "sell ワタ"]]
    assert ask("ledger") == [
        {"seat": 0, "rule": "sales", "points": 4},
        {"seat": 0, "rule": "blue_tax", "points": -1},
    ]
    assert ask("save") == game.save()
    copies = [
        (ask("clone", trace=False), game.clone()),
        (ask("resample", seat=1, seed=3), game.resample(1, 3)),
        (ask("resample", seat=1, seed=3, infer=True), game.resample(1, 3, infer=True)),
        (ask("rewound", moves=0), game.rewound(0)),
        (engine("restore", ruleset=rules, text=game.save()), game.clone()),
        (engine("reopen", ruleset=rules, text=game.save())["game"], game.clone()),
    ]
    assert engine("unload", ruleset=rules) is None
    for opened, twin in copies:
        twin.playout(4)
        ending = engine("playout", game=opened["game"], seed=4)
        assert (ending["scores"], ending["winners"]) == (list(twin.scores), list(twin.winners))
    assert ask("status") == status
    assert ask("edit", text="score 2 for player 2")["scores"] == [3, 2, 0]
    assert ask("history")[-1] == [-2, "score 2 for player 2"]
    assert [entry["type"] for entry in ask("changes", seat=0)[-2:]] == ["edit", "pause"]
    assert ask("log", seat=0)[-1]["type"] == "edit"
    steps = ask("explain", text="player 1.score")["steps"]
    assert [(step["rule"], step["value"]) for step in steps[1:]] == [("sales", 4), ("blue_tax", 3)]
    assert ask("explain", text="player 1.score", seat=1)["known"] is False
    assert engine.refusal("edit", game=status["game"], text="score").code == 5
    assert ask("close") is None
    assert engine.called == METHODS


def test_sets_spaces_and_long_runs_of_amounts(engine, tmp_path):
    rules = engine("load", path=str(write_fairground(tmp_path)))["ruleset"]

    def start(stage):
        return engine("start", ruleset=rules, options={"stage": stage})["game"]

    game = start("selling")
    offers = {one["move"]["text"]: one for one in engine("offers", game=game, seat=0)}
    offer = offers["sell [Saw, Axe], stalls 2"]
    assert (offer["move"]["id"], len(offer["move"]["parts"])) == (-1, 4)
    assert offer["move"]["args"] == [["Saw", "Axe"], "stalls 2"]
    assert offer["places"] == [None, ["table", "stalls", "2"]]
    assert offer["sets"] == [[["players", 0, "hand", 2], ["players", 0, "hand", 3]], []]
    engine("play", game=game, seat=0, move="sell [Axe, Saw], stalls 2")
    table = engine("view", game=game, seat=1)["table"]
    assert [card["name"] for card in table["stalls"]["2"]] == ["Saw", "Axe"]
    assert table["board.spaces"] == [[2, 1], [1, 2]]
    assert "space" in {entry["type"] for entry in engine("log", game=game, seat=1)}
    assert [11, 0] in [one["args"][0] for one in engine("moves", game=start("laying"), seat=0)]

    game = start("bidding")
    engine("play", game=game, seat=0, move="bid 0")
    run = {"action": "buy", "first": 15, "last": 899_999_995, "step": 10}
    assert engine("amounts", game=game, seat=0) == [run]
    texts = [one["text"] for one in engine("moves", game=game, seat=0)]
    assert (texts[0], texts[-1]) == ("buy 15", "buy 899999995")
    assert len(engine("offers", game=game, seat=0)) == len(texts) <= 12
    assert engine("play", game=game, seat=0, move="buy 12345")["scores"] == [12345, 0]


def test_the_schema_and_the_manual_list_every_method_and_parameter():
    definitions = schemas()["engine.json"]["$defs"]
    assert set(definitions["request"]["properties"]["method"]["enum"]) == METHODS
    table = DOC.partition("## Errors")[0]
    rows = dict(re.findall(r"^\| `(\w+)` \|([^|]*)\|[^|]*\|$", table, re.MULTILINE))
    assert set(rows) == METHODS
    for method, listed in rows.items():
        params = definitions[f"{method}.params"]
        marked = [
            name + "?" * (name not in params.get("required", ())) for name in params["properties"]
        ]
        assert re.findall(r"[\w?]+", listed) == marked


def test_the_manuals_conversation(engine):
    exchanges = re.findall(r"^→ (.*)\n← (.*)$", DOC, re.MULTILINE)
    assert len(exchanges) > 3
    for request, response in exchanges:
        check_schema("engine", json.loads(request))
        (answer,) = engine.send(request)
        if "path" in answer["result"]:
            assert answer["result"]["path"].endswith("kuhn_poker.rules")
            answer["result"]["path"] = "..."
        assert answer == json.loads(response)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (3, "`files.a.png` must be string or object, not 3."),
        ({}, "`files.a.png` needs `base64`."),
        ({"base64": "é!"}, "The `base64` of `a.png` is not Base64."),
    ],
)
def test_wrong_files(engine, content, message):
    assert str(engine.refusal("load_files", files={"a.png": content})) == message


def test_wrong_numbers(engine, sealing):
    refusal = engine.refusal("all_moves", game=sealing, start=-1)
    assert str(refusal) == "`start` must be at least 0, not -1."
    refusal = engine.refusal("playout", game=sealing, seed="1e3")
    assert str(refusal) == "A seed is a whole number or its digits, not '1e3'."


def test_a_record_has_its_error_as_a_response_would(engine, fair_path):
    rules = engine("load", path=fair_path)["ruleset"]
    records = engine("autoplay_games", ruleset=rules, bots=["random"] * 3, seeds=[*range(9)])
    assert {one["error"]["code"] for one in records if not one["over"]} == {3}


def test_a_line_is_answered_without_streams():
    server, request = Server(), {"jsonrpc": "2.0", "method": "version"}
    assert server.answer(json.dumps(request)) is None
    assert json.loads(server.answer(json.dumps(request | {"id": 1})))["result"]["protocol"] == 1
    assert json.loads(server.answer("\ud800"))["error"]["code"] == -32700


def test_many_games_at_a_time(engine):
    games = {}
    for name in ("kuhn_poker", "leduc_poker"):
        ruleset = engine("load", path=name)["ruleset"]
        for seed in range(5):
            games[engine("start", ruleset=ruleset, seed=seed)["game"]] = load(name).start(seed=seed)
    while games:
        for handle, game in list(games.items()):
            seat = game.waiting[0]
            move = game.moves(seat)[-1]
            game.play(seat, move)
            status = engine("play", game=handle, seat=seat, move=move)
            assert (status["over"], status["scores"]) == (game.over, list(game.scores))
            if game.over:
                del games[handle]


def test_a_closed_handle_never_comes_back(engine, sealing):
    engine("close", game=sealing)
    assert engine("start", ruleset="r1")["game"] != sealing
    assert engine.refusal("close", game=sealing).code == -32602


def test_numbers_and_nulls_as_other_languages_write_them(engine, sealing):
    params = '{"ruleset": "r1", "players": 2.0, "seed": 1e3, "options": null, "trace": null}'
    (response,) = engine.send(
        f'{{"jsonrpc": "2.0", "id": 1, "method": "start", "params": {params}}}'
    )
    game = response["result"]["game"]
    assert json.loads(engine("save", game=game))["seed"] == 1000
    assert engine("view", game=game, seat=1)["seat"] == 1


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("load", {}, "needs `path`"),
        ("load", {"path": "kuhn_pokr"}, "Did you mean `kuhn_poker`"),
        ("load", {"path": "\ud800\0"}, "no ruleset"),
        ("load", {"path": "hearts", "variants": [1]}, "`variants.0` must be string"),
        ("start", {"ruleset": "g1"}, "No ruleset"),
        ("start", {"ruleset": "r1", "player": 2}, "Did you mean `players`"),
        ("start", {"ruleset": "r1", "players": 7}, "1 to 3 players"),
        ("start", {"ruleset": "r1", "seed": 1e30}, "`seed` must be integer"),
        ("start", {"ruleset": "r1", "chance": "x"}, '"seeded" or "manual"'),
        ("start", {"ruleset": "r1", "options": {"rounds": [1]}}, "`options.rounds`"),
        ("moves", {"game": "g1", "seat": True}, "`seat` must be integer"),
        ("moves", {"game": "g1", "seat": None}, "`seat` must be integer"),
        ("moves", {"game": "g1", "seat": 2}, "no seat 2"),
        ("view", {"game": "g1"}, "needs `seat`"),
        ("view", {"game": "g9", "seat": 0}, "No game"),
        ("play", {"game": "g1", "seat": 0, "move": ["x"] * 10**4}, "`move` must be string"),
        ("choose", {"game": "g1", "seat": -1}, "No player is waiting"),
        ("choose", {"game": "g1", "seat": 0, "bot": "mine.py:Bot"}, "no bot"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_bad_parameters_are_named(engine, sealing, method, params, words):
    refusal = engine.refusal(method, **params)
    assert refusal.code == -32602
    assert words in str(refusal)
    assert len(str(refusal)) < 300


def test_the_apis_errors_keep_their_details(engine, sealing, tmp_path):
    broken = engine.refusal("load", path=str(write_fair(tmp_path, ("shuffle bag", "shuffle bog"))))
    assert (broken.code, broken.data["diagnostics"][0]["line"]) == (1, 26)

    illegal = engine.refusal("play", game=sealing, seat=0, move="stake Lead")
    assert (illegal.code, illegal.data["reasons"][0]["rule"]) == (2, "no_lead")
    assert illegal.data["reasons"] == engine("why_not", game=sealing, seat=0, move="stake Lead")

    engine("play", game=sealing, seat=0, move="stake Gold")
    status = engine("play", game=sealing, seat=1, move="stake Tin")
    failure = engine.refusal("play", game=sealing, seat=0, move="faint")
    assert (failure.code, "nerve" in failure.data["diagnostic"]["message"]) == (3, True)
    assert engine("status", game=sealing) == status

    text = engine("save", game=sealing).replace("stake Tin", "stake Gold")
    partial = engine.refusal("restore", ruleset="r1", text=text)
    assert (partial.code, partial.data["status"]["waiting"]) == (4, [1])
    assert engine("play", game=partial.data["status"]["game"], seat=1, move="stake Tin")
    opened = engine("reopen", ruleset="r1", text=text)
    assert "stake Gold" in opened["cut"] and [note["type"] for note in opened["notes"]] == ["cut"]
    assert engine.refusal("restore", ruleset="r1", text="{").data == {"status": None}
