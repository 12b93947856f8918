"""`play` and `replay`, on a game small enough to score in one's head."""

import json
from pathlib import Path

import pytest

import rulec
from tests.support.cli import GOODS, check_schema, run, write_market


def play(*lines, words=("market", "--seed", "1")):
    status, out, err = run("play", *words, typed="".join(f"{line}\n" for line in lines))
    assert (status, err) == (0, "")
    return out


def answer(typed):
    """What is printed between the typing and the next prompt."""
    return play(typed).split(f"> {typed}".strip() + "\n")[1].split("\n>")[0]


def rows(out):
    return [line.split() for line in out.splitlines()]


def saved_moves(name="game.json"):
    return check_schema("save", json.loads(Path(name).read_text(encoding="utf-8")))["moves"]


def test_the_view_groups_copies_counts_hidden_cards_and_names_players(market):
    out = play()
    assert ["2x", "Apple", "red,", "price", "1"] in rows(out)
    assert "Player 2 (dear): coins 3, hand [5]" in out
    assert "opener Player 1" in out
    assert "Soft and white." in out
    assert "3. Sell [red]Ink[/red] :smile:" in out
    assert "price 0" not in out
    assert "Barred: Sell Gold Crown. Type `why not`." in out
    assert "The input ended" in out


def test_a_whole_game_ends_in_a_score_sheet_by_rule(market):
    out = play("1", "SELL  apple", words=[market, "--option", "bonus=2"])
    # Two apples at 1 + 2. The bot sells ワタ at 3 + 2, less 1, and an apple.
    assert ["sales", "6", "8"] in rows(out)
    assert ["blue", "tax", ".", "-1"] in rows(out)
    assert ["Total", "6", "7"] in rows(out)
    assert "Player 2 (dear) wins." in out


def test_the_others_moves_and_a_cards_own_pile_are_shown(market):
    out = answer("1")
    assert "Player 2 sells ワタ." in out
    assert "  stalls, from the left:\n    Front: Apple (red, price 1), ワタ" in out


@pytest.mark.parametrize("typed", ["2", "２", "2.", "sell ワタ", "Sell　ﾜﾀ", "ワタ"])
def test_a_move_can_be_typed_in_many_ways(market, typed):
    play(typed, "save game.json")
    assert saved_moves()[0] == [0, "sell ワタ"]


@pytest.mark.parametrize("typed", ["", "0", "4", "9" * 5000, "-1", "sell", "app", "²²", "dance"])
def test_other_typing_makes_no_move(market, typed):
    play(typed, "save game.json")
    assert saved_moves() == []


def test_enter_makes_an_only_move(market, tmp_path):
    write_market(tmp_path, "me.coins >= good.price", "good.price == 1")
    assert ["Total", "2", "2"] in rows(play("", ""))


@pytest.mark.parametrize(
    "typed", ["why not sell gold crown?", "sell GOLD CROWN", "why gold", "why not"]
)
def test_a_refusal_gives_the_rule_and_the_numbers(market, typed):
    out = answer(typed)
    assert (
        "You need as many coins as a good's price. Your coins: 3. Price of Gold Crown: 7."
        in " ".join(out.split())
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("why not sell apple", "Nothing forbids `sell Apple`."),
        ("sel Aple", "Did you mean `sell Apple`?"),
        ("card crown", "Gold Crown  Good, red, price 7"),
        ("card Aple", "Apple  Good, red, price 1"),
        ("card sofa", "There is no card `sofa`."),
        ("rules blue", "A blue good costs a point."),
        ("moves ink", "3. Sell [red]Ink"),
        ("look hand", "Gold Crown"),
        ("look sofa", "stalls, hand"),
        ("undo", "no move yet"),
        ("help", "why not [MOVE]"),
        ("save nowhere/game.json", "Not saved. nowhere/game.json"),
    ],
)
def test_commands_answer(market, typed, expected):
    assert expected in answer(typed)


def test_a_move_wins_over_a_command_of_its_name(market, tmp_path):
    write_market(tmp_path, "sell(", "save(")
    rules = tmp_path / market / "market.rules"
    rules.write_text(rules.read_text().replace(": sell", ": save").replace('"sell', '"save'))
    play("save apple", "/save ワタ")
    assert saved_moves("ワタ")[0] == [0, "save Apple"]


def test_undo_takes_back_the_bots_answer_too(market):
    play("1", "undo", "save game.json", "2", "save later.json")
    assert saved_moves() == []
    assert saved_moves("later.json") == [[0, "sell ワタ"], [1, "sell ワタ"]]


def test_a_save_never_replaces_another_kind_of_file(market, tmp_path):
    assert "not a saved game" in answer("save market/goods.csv")
    assert (tmp_path / market / "goods.csv").read_text(encoding="utf-8") == GOODS


def test_a_saved_game_goes_on_with_its_variant_and_table(market, tmp_path):
    (tmp_path / "new.csv").write_text(GOODS.replace("red,7", "red,9"), encoding="utf-8")
    words = [market, "--variant", "credit", "--table", "goods=new.csv", "--save", "game.json"]
    play("apple", "quit", words=words)
    assert ["Total", "10", "11"] in rows(play("gold crown", words=["--load", "game.json"]))


def test_another_seat_moves_after_the_bot(market):
    play("apple", words=[market, "--seat", "2", "--save", "game.json"])
    assert saved_moves() == [[0, "sell ワタ"], [1, "sell Apple"], [0, "sell Apple"]]


def test_watching_is_repeatable_by_seed(market):
    words = [market, "--watch", "--players", "3", "--bots", "random", "--seed"]
    assert play(words=[*words, 1]) == play(words=[*words, 1]) != play(words=[*words, 2])


def test_a_watched_game_as_json_is_the_one_that_its_save_replays(market):
    words = ["play", market, "--seed", "1", "--save", "game.json"]
    played = check_schema("replay", run(*words, "--watch", "--format", "json").json)
    assert played["over"]
    assert played == run("replay", "game.json", "--format", "json").json | {"seed": 1}
    assert run(*words, "--format", "json").status == 2


def test_ctrl_c_keeps_the_save(market, monkeypatch):
    def interrupt(question):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert run("play", market, "--seat", "2", "--save", "game.json").status == 130
    assert saved_moves() == [[0, "sell ワタ"]]


def test_a_failing_rule_is_placed_and_loses_no_game(market, tmp_path):
    write_market(tmp_path, "score -1 for me", "decrease me.coins by 4")
    assert "market.rules:" in answer("sell ワタ")
    status, _, err = run("play", market, "--save", "game.json", typed="apple\n")
    assert status == 1
    assert "decrease me.coins by 4" in err
    assert "blue_tax" in err
    assert saved_moves() == [[0, "sell Apple"]]


@pytest.fixture
def finished(market):
    play("apple", "apple", words=[market, "--save", "game.json"])
    return "game.json"


def test_replay_shows_each_move_and_the_scores(finished):
    status, out, _ = run("replay", finished)
    assert status == 0
    assert "1. Player 1: sell Apple" in out
    assert "4. Player 2: sell Apple" in out
    assert "changed" not in out
    data = check_schema("replay", run("replay", finished, "--format", "json").json)
    assert (data["scores"], data["winners"], len(data["moves"])) == ([2, 3], [1], 4)


def test_replay_for_a_seat_hides_what_it_never_saw(tmp_path):
    game = rulec.load("kuhn_poker").start(players=2, seed=1)
    own, other = (player["hand"][0] for player in game.state()["players"])
    (tmp_path / "game.json").write_text(game.save())
    data = run("replay", tmp_path / "game.json", "--seat", "1", "--format", "json").json
    assert [player["hand"] for player in data["view"]["players"]] == [[own], [None]]
    assert other["name"] not in run("replay", tmp_path / "game.json", "--seat", "1").out


def test_replay_says_how_far_changed_rules_let_it_go(finished, tmp_path):
    write_market(tmp_path, "or more = 3", "or more = 2")
    status, out, _ = run("replay", finished)
    assert status == 1
    assert "The rules have changed since this game was saved. Replayed 1 of its 4 moves." in out
    data = check_schema("replay", run("replay", finished, "--format", "json").json)
    assert "sell ワタ" in data["stopped"]


def test_replay_warns_of_a_change_that_stops_no_move(finished, tmp_path):
    write_market(tmp_path, "score -1", "score -5")
    status, out, _ = run("replay", finished)
    assert status == 0
    assert "The rules have changed" in out
    assert ["Total", "2", "-1"] in rows(out)


def test_replay_needs_to_be_told_of_a_ruleset_that_has_moved(finished, tmp_path):
    (tmp_path / "far/away").mkdir(parents=True)
    (tmp_path / "market").rename(tmp_path / "far/away/market")
    status, _, err = run("replay", finished)
    assert status == 2
    assert "--game" in err
    assert run("replay", finished, "--game", "far/away/market").status == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_saved_again_reads_the_same(finished, encoding):
    text = json.dumps(json.loads(Path(finished).read_bytes()), indent=1, ensure_ascii=False)
    Path("again.json").write_text(text, encoding=encoding, newline="\r\n")
    assert run("replay", "again.json") == run("replay", finished)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: b"\xff" + data,
        lambda data: b"[" * 100_000,
        lambda data: b"[]",
        lambda data: json.dumps(json.loads(data) | {"tables": 1}).encode(),
        lambda data: json.dumps(json.loads(data) | {"format": 99}).encode(),
    ],
)
def test_a_damaged_save_is_named(finished, damage):
    Path(finished).write_bytes(damage(Path(finished).read_bytes()))
    status, _, err = run("replay", finished)
    assert status == 1
    assert finished in err


def test_replay_reads_each_entry_of_the_log_once(tmp_path, monkeypatch):
    game = rulec.load("hearts").start(seed=1)
    game.playout(1)
    (tmp_path / "game.json").write_text(game.save())
    entries, whole, read = len(game.changes(None)), rulec.Game.changes, []

    def log(*arguments):
        read.append(len(found := whole(*arguments)))
        return found

    monkeypatch.setattr(rulec.Game, "changes", log)
    assert run("replay", str(tmp_path / "game.json"))[0] == 0
    assert sum(read) == entries
