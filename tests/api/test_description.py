"""`describe`, `file` and `load_files`."""

import json
import pickle
from pathlib import Path

import pytest

import rulec
from tests.reference.generator import seeded_case
from tests.support.cli import check_schema
from tests.support.embedding import (
    BUNDLED,
    FAIR,
    FILES,
    MECHANICS,
    MONEY,
    PICTURE,
    TOKENS,
    WITH_ART,
    advanced,
    load,
)

FARM = """\
rulec 1

game "Farm":
    players 2

enum Crop: oats, rye

card Beast:
    each Crop: 0 or more
    weight: int
    yoke: pile of Beast

table:
    herd: pile of Beast, seen by nobody
    pens: pile of Beast per 1 to 2
    stock: 0 to 9 per Crop = 3

player:
    land: 2 by 3 grid of Beast
    favourite: maybe Crop

cards Beast from "beasts.csv" into herd

shown value heavy(b: Beast): bool = b.weight > 5
shown value share(p: Player, c: Crop): int = stock[c] + count(p.land)

chart price(n: int): int "What a herd fetches.":
    0: 0
    1 to 2: 3
    3 or more: n * 2

ability eats(crop: Crop, n: int) "It eats {n} sack(s) of {crop}.":
    effect:
        decrease stock[crop] by n

phase main "Everything.":
    for p in players:
        p acts: sell

action sell(crop in Crop, n in 1 to 3) "Sell some.":
    score price(n) for me

variant dear "Prices are high.":
    rule dearer "One more.":
        price(n) increases by 1
"""
BEASTS = 'name,weight,oats,abilities\nOx,9,2,"eats(rye, 1)"\nHen,1,0,\n'


def named(items):
    return {item["name"]: item for item in items}


def holders(view):
    """Each owner's and kind's values in a view."""
    waiting = [("table", None, view["table"]), *(("player", None, one) for one in view["players"])]
    for owner, kind, values in waiting:
        yield owner, kind, values
        for value in values.values():
            piles = value.values() if isinstance(value, dict) else [value]
            cards = (card for pile in piles if isinstance(pile, list) for card in pile)
            waiting += [("card", c["kind"], c["fields"]) for c in cards if isinstance(c, dict)]


@pytest.mark.parametrize("game", BUNDLED + MECHANICS)
def test_a_description_fits_its_schema_and_tells_every_key_of_a_view(game):
    ruleset = load(game)
    described = check_schema("description", ruleset.describe())
    assert json.loads(json.dumps(described)) == described
    assert described["cards"] == ruleset.cards
    assert {one["name"]: one["default"] for one in described["options"]} == ruleset.options
    assert str(ruleset.path.parent) not in json.dumps(described)
    for owner, kind, values in holders(advanced(ruleset.start(seed=1), 5).state()):
        own = (one for one in described["piles"] + described["fields"] if one["owner"] == owner)
        names = [one["name"] for one in own if one["kind"] == kind]
        assert sorted(names) == sorted(name for name in values if not name.endswith(".spaces"))


@pytest.mark.parametrize("seed", range(8))
def test_any_rules_can_be_described(seed):
    described = check_schema("description", seeded_case(seed).load().describe())
    assert json.loads(json.dumps(described)) == described


def test_piles_fields_and_options(fair):
    described = fair.describe()
    piles, options = named(described["piles"]), named(described["options"])
    assert [(name, pile["owner"], pile["seen_by"]) for name, pile in piles.items()] == [
        ("bag", "table", "nobody"),
        ("hand", "player", "owner"),
        ("staked", "player", "all"),
    ]
    assert (piles["hand"]["holds"], piles["hand"]["uses"]) == (
        ["Token"],
        ["hand", "chosen_from", "tracked"],
    )
    nerve = named(described["fields"])["nerve"]
    assert (nerve["type"], nerve["default"]) == ({"is": "int", "low": 0, "high": 1}, 1)
    assert options["rounds"]["type"] == {"is": "int", "low": 1, "high": 9}
    assert [one["values"] for one in options.values()] == [None, ["calm", "wild"], [False, True]]
    assert named(described["actions"])["stake"]["arguments"] == [
        {"name": "token", "type": {"is": "card", "kinds": ["Token"]}, "secret": False}
    ]
    assert named(described["rules"])["no_lead"]["clauses"] == [
        {"type": "requires", "subject": "stake"}
    ]


def test_rows_grids_counters_shown_values_charts_and_abilities():
    described = rulec.load_files({"farm.rules": FARM, "beasts.csv": BEASTS}, ["dear"]).describe()
    piles, fields = named(described["piles"]), named(described["fields"])
    assert named(described["enums"])[piles["pens"]["index"]]["members"] == ["1", "2"]
    assert piles["land"]["grid"] == {"size": [2, 3]}
    assert (piles["yoke"]["owner"], piles["yoke"]["kind"]) == ("card", "Beast")
    assert (fields["stock"]["index"], fields["stock"]["default"]) == ("Crop", 3)
    assert (fields["rye"]["group"], fields["rye"]["index"]) == ("Crop", None)
    assert fields["favourite"]["type"] == {"is": "maybe", "item": {"is": "enum", "enum": "Crop"}}
    assert (fields["weight"]["required"], fields["weight"]["changes"]) == (True, False)
    assert (fields["heavy"]["kind"], fields["heavy"]["computed_from"]) == ("Beast", ["weight"])
    assert (fields["share"]["owner"], fields["share"]["index"]) == ("player", "Crop")
    rows = [(row["low"], row["high"], row["value"]) for row in described["charts"][0]["rows"]]
    assert rows == [(0, 0, 0), (1, 2, 3), (3, None, None)]
    eats = {"name": "eats", "text": "It eats 1 sack of rye.", "arguments": ["rye", 1]}
    assert described["card_rules"] == {"Ox": [eats]}
    assert described["variants"] == [{"name": "dear", "text": "Prices are high."}]
    assert described["applied"] == ["dear"]


def test_who_sees_what():
    described = load(MONEY).describe()
    assert {one["name"]: one["seen_by"] for one in described["fields"]} == {
        **dict.fromkeys(["auctioneer", "shelf"], "all"),
        **dict.fromkeys(["coins", "envelope", "wealth"], "owner"),
    }
    offer = named(described["actions"])["offer"]
    assert [one["name"] for one in offer["arguments"] if one["secret"]] == ["price"]


def test_code_in_words(fair):
    described = fair.describe()
    main = named(described["phases"])["main"]
    assert main["source"] == {
        "file": "fair.rules",
        "line": FAIR.split("\n").index("phase main:") + 1,
    }
    shuffle, deal, stake, rounds = main["steps"]
    assert shuffle == {"type": "plain", "words": ["shuffle the bag"], "leads_to": [], "steps": []}
    assert deal["steps"][0]["words"] == ["draw 2 cards from the bag to the player's hand"]
    assert stake["leads_to"] == [{"type": "action", "name": "stake"}]
    assert rounds["leads_to"] == []
    offered = rounds["steps"][0]["steps"][0]["leads_to"]
    assert [one["name"] for one in offered] == ["gamble", "rest", "faint"]
    roll = named(described["actions"])["gamble"]["steps"][0]
    assert roll["leads_to"] == [{"type": "die", "faces": ["0, 0, 1, 5"]}]


def test_a_description_is_the_callers_own(fair):
    def spoil(data):
        for inner in data.values() if isinstance(data, dict) else data:
            if isinstance(inner, dict | list):
                spoil(inner)
        data.clear()

    before = json.dumps(fair.describe())
    spoil(fair.describe())
    assert json.dumps(fair.describe("en")) == before


def test_a_players_own_deck_file_is_not_described(tmp_path):
    duel, mine = rulec.load("duel"), tmp_path / "mine.txt"
    mine.write_bytes(next((rulec.bundled()["duel"] / "decks").glob("fen.*")).read_bytes())
    assert duel.edited(decks=[mine]).describe() == duel.describe()


def test_an_unknown_language(fair):
    with pytest.raises(rulec.InvalidSettings, match="in the language 'tlh'"):
        fair.describe("tlh")


def test_only_pictures_are_given_out(tmp_path):
    for path, content in WITH_ART.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    on_disk = rulec.load(tmp_path)
    for ruleset in (on_disk, rulec.load_files(WITH_ART)):
        look = ruleset.describe()["looks"]["Gold"]
        assert look == {"colour": None, "icon": "G", "image": "art/gold.png"}
        assert ruleset.file(look["image"]) == ruleset.file(Path("art", "gold.png")) == PICTURE
        for path in ("fair.rules", "../art/gold.png", None):
            with pytest.raises(rulec.InvalidSettings, match="There is no picture"):
                ruleset.file(path)
    (tmp_path / "art/gold.png").unlink()
    with pytest.raises(rulec.InvalidSettings, match=r"gold\.png` does not exist"):
        on_disk.file("art/gold.png")


@pytest.mark.parametrize("name", ["hearts", "nightmare_tcg"])
def test_files_in_memory_give_the_game_that_the_disk_does(name):
    folder = rulec.bundled()[name]
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {f"drop/{name}/{path.relative_to(folder)}": path.read_bytes() for path in paths}
    ruleset = pickle.loads(pickle.dumps(rulec.load_files(files)))
    assert (ruleset.path, load(name).path) == (None, folder / f"{name}.rules")
    assert ruleset.describe() == load(name).describe()
    game = advanced(load(name).start(seed=2), 20)
    assert ruleset.restore(game.save()).state() == game.state()


def test_tables_and_decks_are_read_from_the_files_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rich = TOKENS.replace("Gold,1,3", "Gold,1,8")
    ruleset = rulec.load_files(FILES | {"try/rich.csv": rich}, tables={"tokens": "try/rich.csv"})
    assert (ruleset.name, ruleset.cards[0]["fields"]) == ("fair", {"worth": 8})
    Path("rich.csv").write_text(rich)
    with pytest.raises(rulec.InvalidSettings, match=r"`rich\.csv` is not among the files"):
        rulec.load_files(FILES, tables={"tokens": "rich.csv"})

    folder = rulec.bundled()["nightmare_tcg"]
    files = {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    deck = next(path for path in sorted(files) if path.startswith("decks/"))
    mine = f"mine{Path(deck).suffix}"
    Path(mine).write_bytes(files[deck])
    with pytest.raises(rulec.InvalidSettings, match="There is no deck list"):
        rulec.load_files(files).start(decks=[mine, mine])
    assert rulec.load_files(files | {mine: files[deck]}).start(decks=[mine, mine]).players == 2


def test_an_error_names_the_file_as_it_was_given():
    with pytest.raises(rulec.InvalidRuleset) as caught:
        rulec.load_files({"my/fair.rules": FAIR, "my/token.csv": TOKENS})
    error = caught.value.diagnostics[0]
    assert (error.file, error.code) == ("my/fair.rules", "missing-file")
    assert error.help == 'Did you mean "token.csv"?'


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ([FAIR], {}, "is not a list"),
        ({}, {}, "no `.rules` file"),
        (FILES | {"../x.csv": ""}, {}, "not a relative path"),
        (FILES | {"/x.csv": ""}, {}, "not a relative path"),
        (FILES | {"C:\\x.csv": ""}, {}, "not a relative path"),
        (FILES | {"./tokens.csv": ""}, {}, "given twice"),
        (FILES | {"x.csv": 3}, {}, "text or bytes, not int"),
        (FILES | {None: ""}, {}, "is a text, not None"),
        (FILES | {"x.csv": "name\nG\ud83dld"}, {}, "`x.csv` has a broken character in line 2"),
        (FILES, {"name": ["fair"]}, "`name` is a text"),
        (FILES | {"other.rules": FAIR}, {}, "Give as `main`: fair.rules, other.rules"),
        (FILES, {"main": "fiar.rules"}, "Did you mean `fair.rules`"),
        (FILES, {"variants": ["wet"]}, "no variant called `wet`"),
    ],
)
def test_wrong_files(files, settings, message):
    with pytest.raises(rulec.InvalidSettings, match=message):
        rulec.load_files(files, **settings)


def test_one_of_several_games_can_be_named():
    files = FILES | {"other.rules": FAIR.replace('"Fair"', '"Other"')}
    ruleset = rulec.load_files(files, main="other.rules", name="fete")
    assert (ruleset.title, ruleset.name) == ("Other", "fete")
