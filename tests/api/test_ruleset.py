"""`rulec.load`, and the members of `Ruleset`."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rulec
from tests.support import needs
from tests.support.cli import write_market
from tests.support.embedding import advanced, load, write_fair


def test_a_folder_a_main_file_and_a_bundled_name_all_load(tmp_path):
    folder = write_fair(tmp_path)
    for game in (folder, str(folder), f"{folder}/", folder / "fair.rules"):
        assert rulec.load(game).title == "Fair"
    assert load("kuhn_poker").title == "Kuhn Poker"


def test_it_describes_itself(fair, tmp_path):
    assert (fair.name, fair.about) == ("fair", "Seal a stake, then gamble or rest.")
    assert fair.players == range(1, 4)
    assert fair.options == {"rounds": 1, "mood": "calm", "loud": False}
    gold = {"kind": "Token", "name": "Gold", "copies": 1, "fields": {"worth": 3}, "text": ""}
    assert fair.cards[0] == gold
    market = rulec.load(write_market(tmp_path))
    assert (market.variants, market.strategies, market.decks) == (("credit",), ("dear",), ())


def test_what_it_hands_out_is_not_its_own(fair):
    fair.options["rounds"] = 5
    fair.cards[0]["fields"]["worth"] = 9
    assert (fair.options["rounds"], fair.cards[0]["fields"]["worth"]) == (1, 3)


def test_variants_and_tables(tmp_path):
    folder = write_market(tmp_path)
    assert "sell Gold Crown" not in rulec.load(folder).start().moves(0)
    for variants in (["credit"], ("credit",), "credit", iter(["credit"]), {"credit"}):
        assert "sell Gold Crown" in rulec.load(folder, variants=variants).start().moves(0)
    (tmp_path / "mine.csv").write_text(
        "name,copies,colour,price\nApple,2,red,9\nGold Crown,1,red,1\n"
    )
    swapped = rulec.load(folder, variants=None, tables={"goods": tmp_path / "mine.csv"})
    assert swapped.start().moves(0) == ("sell Gold Crown",)


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("kuhn_pokr", {}, "Did you mean `kuhn_poker`"),
        ("a\0b", {}, "no ruleset"),
        ("x" * 5000, {}, "no ruleset"),
        (None, {}, "not None"),
        (3, {}, "not 3"),
        ("kuhn_poker", {"variants": ["fast"]}, "fast"),
        ("kuhn_poker", {"variants": [3]}, "variants"),
        ("kuhn_poker", {"variants": 3}, "variants"),
        ("kuhn_poker", {"tables": {"cards": "absent.csv"}}, "absent.csv"),
        ("kuhn_poker", {"tables": {"crads": __file__}}, "crads"),
        ("kuhn_poker", {"tables": {"cards": 3}}, "tables"),
        ("kuhn_poker", {"tables": ["cards.csv"]}, "tables"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_load_names_a_mistake(game, changes, words):
    with pytest.raises(rulec.InvalidSettings, match=words):
        rulec.load(game, **changes)


def test_a_broken_ruleset_has_diagnostics(tmp_path):
    folder = write_fair(tmp_path, ("shuffle bag", "shuffle bog"))
    with pytest.raises(rulec.InvalidRuleset, match=r"fair\.rules:26:13") as caught:
        rulec.load(folder)
    found = caught.value.diagnostics[0]
    assert isinstance(found, rulec.Diagnostic)
    assert (found.severity, found.line, found.column) == ("error", 26, 13)
    assert found.file == str(folder / "fair.rules")
    assert "`bag`" in found.help


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        *(({"players": n}, "1 to 3 players") for n in (0, 4, -1, 2.0, "2", True, [2])),
        *(({"seed": seed}, "A seed") for seed in (1.5, "1", b"1", 2**256, -(2**256))),
        ({"options": {"round": 2}}, "Did you mean `rounds`"),
        *(({"options": {"rounds": n}}, "1 to 9") for n in (0, 10, True, 1.0, None, "many", [1])),
        ({"options": {"mood": "cross"}}, "calm, wild"),
        ({"options": {"loud": 1}}, "true or false"),
        ({"options": ["rounds"]}, "`options`"),
        ({"options": "rounds=2"}, "`options`"),
        *(({"chance": chance}, "manual") for chance in ("Manual", None, True, ["manual"])),
        ({"decks": ["mine"]}, "not played with deck lists"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_start_names_a_mistake(fair, settings, words):
    # What has been started before must not let a look-alike through.
    (
        fair.start(2),
        fair.start(1),
        fair.start(options={"rounds": 1}),
        fair.start(options={"loud": True}),
    )
    with pytest.raises(rulec.InvalidSettings, match=words):
        fair.start(**settings)


@pytest.mark.parametrize("decks", [["hallowen", "christmas"], [0, 1], [None, None], 5, ["a\0", ""]])
def test_a_wrong_deck_is_named(decks):
    with pytest.raises(rulec.InvalidSettings, match="deck"):
        load("nightmare_tcg").start(decks=decks)


def test_decks_set_the_number_of_players():
    assert load("nightmare_tcg").start(decks=["christmas"] * 3).players == 3


def test_numpy_values_are_welcome(fair):
    np = needs.module("numpy", "pettingzoo")
    options = {"rounds": np.int8(2), "loud": np.True_, "mood": np.str_("wild")}
    game = fair.start(np.int64(2), np.uint64(5), options=options)
    plain = fair.start(2, 5, options={"rounds": 2, "loud": True, "mood": "wild"})
    assert game.save() == plain.save()
    with pytest.raises(rulec.InvalidSettings):
        fair.start(seed=np.array([1, 2]))


def test_seeds():
    hearts = load("hearts")
    seeds = [0, 1, -1, 2**64, 2**64 + 1, 2**256 - 1]
    assert [hearts.start(seed=seed).seed for seed in seeds] == seeds
    assert len({repr(hearts.start(seed=seed).state()) for seed in seeds * 2}) == len(seeds)
    unseeded = [hearts.start() for _ in range(3)]
    assert len({game.seed for game in unseeded}) == 3
    assert max(game.seed for game in unseeded) > 2**64
    assert hearts.start(seed=unseeded[0].seed).state() == unseeded[0].state()


def test_it_is_pickled_with_its_variants_and_tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_market(tmp_path)
    (tmp_path / "mine.csv").write_text("name,copies,colour,price\nRuby,2,red,9\n")
    ruleset = rulec.load("market", ["credit"], {"goods": "mine.csv"})
    assert copy.copy(ruleset) is copy.deepcopy(ruleset) is ruleset
    stored = pickle.dumps(ruleset)
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(stored).start().moves(0) == ("sell Ruby",)
    write_market(tmp_path, "repeat 2 times", "repeat 1 times")
    with pytest.raises(rulec.InvalidSettings, match="changed"):
        pickle.loads(stored)


def test_threads_share_a_fresh_ruleset_and_clones_of_one_game():
    def story(ruleset, root, seed):
        game = advanced(ruleset.start(2 + seed % 3, seed, trace=seed % 2 == 0), 6, seed)
        twin = root.clone()
        guess = twin.resample(0, seed)
        for one in (game, twin, guess):
            one.playout(seed)
        return game.save(), twin.log(0), twin.view(1), guess.scores

    def stories(mapping):
        ruleset = rulec.load("gift_craft")
        root = advanced(ruleset.start(3, 1), 5)
        root.log(0)
        return list(mapping(lambda seed: story(ruleset, root, seed), range(24)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            together = stories(pool.map)
            assert {r.title for r in pool.map(rulec.load, ["hearts"] * 6)} == {"Hearts"}
    finally:
        sys.setswitchinterval(interval)
    assert together == stories(map)


def test_a_pickle_of_the_first_release_loads():
    """That release named these modules. Only the folder's path has been put in."""
    folder = Path(__file__).parents[1] / "compatibility/format_1/kuhn_poker"
    stored = (
        "crulec.ruleset\n_unpickled\n(V2004ddebafd42348abf64880d18a4af1\n"
        "ccopy_reg\n_reconstructor\n(crulec.folder\nFolder\nc__builtin__\nobject\nNtR"
        f"(dVpath\ncpathlib\nPath\n(V{folder.as_posix()}\ntRsbVkuhn_poker.rules\nVkuhn_poker\n(t(dtR."
    )
    assert pickle.loads(stored.encode("raw_unicode_escape")).start().players == 2
