"""Which cards are printed, and how many."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

import rulec
from rulec.printing.designs import Designs
from rulec.printing.stock import Order, stock
from tests.support.checking import write
from tests.support.cli import run
from tests.support.printing import BEASTS, RULES, cards_on, names, printed, write_zoo


def counts(game, **order):
    total = Counter()
    ruleset = game if isinstance(game, rulec.Ruleset) else rulec.load(game)
    for card in stock(ruleset, Order(**order)):
        total[card.faces if card.second_side else card.front] += card.copies
    return total


def test_gift_crafts_fifty_plush_are_twenty_five_cards():
    numbers = {card["name"]: card["fields"].get("card") for card in rulec.load("gift_craft").cards}
    found = counts("gift_craft")
    pairs = [faces for faces in found if isinstance(faces, tuple)]
    assert [(numbers[a], numbers[b], found[a, b]) for a, b in pairs] == [
        (n, n, 1) for n in range(1, 26)
    ]
    assert found.total() == 25 + 49


def test_supplies_that_depend_on_the_players(zoo):
    lines = """
cards Beast from "beasts.csv" into deck where this is "Otter" copies 10 - count(players)
cards Beast from "beasts.csv" into each player's den where this is "Badger" copies litter
option litter: 1 to 9 = 2
player:
    den: pile of Beast
"""
    rules = RULES.replace('cards Beast from "beasts.csv" into deck\n', lines)
    write_zoo(zoo, rules=rules.partition("look:")[0])
    assert counts(zoo) == {"Otter": 8, "Badger": 6}
    assert counts(zoo, players=2, options={"litter": "5"}) == {"Otter": 8, "Badger": 10}
    write_zoo(
        zoo,
        rules=RULES.replace("into deck", "into each player's den\nplayer:\n    den: pile of Beast"),
    )
    assert counts(zoo) == {("Otter", "Heron"): 6, "Badger": 9}


def test_decks_and_tokens(zoo):
    duel = rulec.load("duel")
    (forge,) = (one for one in duel.describe()["decks"] if one["name"] == "forge")
    listed = {entry["name"]: entry["copies"] for entry in forge["cards"]}
    listed["Clay Soldier", "Fired Soldier"] = listed.pop("Clay Soldier")
    assert counts(duel, decks=["forge"]) == listed
    assert counts(duel, decks=["forge"], tokens=4) == listed | {"Cog": 4, "Page": 4}
    assert {"Cog", "Toad", "Page"} & set(counts(duel, decks=["fen"], tokens=1)) == {"Toad", "Page"}
    (file,) = duel.path.parent.rglob("forge.*")
    mine = shutil.copy(file, f"mine{file.suffix}")
    assert counts(duel, decks=[mine, "forge"]) == {name: 2 * n for name, n in listed.items()}
    designs = Designs(duel)
    numbers = designs.front("Tadpole")["facts"]["middle"]
    assert [(one["label"], one["value"]) for one in numbers] == [("power", "0"), ("toughness", "2")]
    assert (designs.front("Toad")["token"], designs.front("Toad")["paragraphs"]) == ("token", [])
    pool = counts(duel)
    assert (pool["Cog"], pool["Tadpole", "Bullfrog"], pool["Bullfrog"]) == (1, 1, 0)


DECKS = (
    RULES.replace(" into deck", "")
    + """
player:
    den: pile of Beast
decks:
    main into den
    list "wild.txt"
"""
)


def test_both_sides_of_a_pair_in_a_deck_are_cards_of_their_own(zoo):
    write_zoo(zoo, rules=DECKS, **{"wild.txt": "2 Otter\n1 Heron\n"})
    assert counts(zoo, decks=["wild"]) == {("Otter", "Heron"): 3}


def test_a_decks_tokens_lead_on_to_theirs(zoo):
    rules = f"""{DECKS}
phase hatch(p: Player):
    create "Chick" in p.den
ability broody:
    when main:
        do hatch(owner)
card "Hen":
    when main:
        create "Egg" in owner.den
card "Egg":
    when main:
        this gains broody
card "Fox":
    when main:
        create "Cub" in owner.den
"""
    beasts = [(name, 1, 1, "", "") for name in ("Hen", "Egg", "Chick", "Fox", "Cub")]
    write_zoo(zoo, beasts, rules, **{"wild.txt": "1 Hen\n", "sly.txt": "1 Fox\n"})
    write_zoo(zoo, beasts, rules.replace('"wild.txt"', '"wild.txt"\n    list "sly.txt"'))
    assert counts(zoo, decks=["wild"], tokens=2) == {"Hen": 1, "Egg": 2, "Chick": 2}
    assert counts(zoo, decks=["sly"], tokens=2) == {"Fox": 1, "Cub": 2}


def test_a_deck_is_compared_with_its_earlier_list(zoo):
    def changed(*decks):
        words = [word for deck in decks for word in ("--deck", deck)]
        outcome, (page,) = printed(zoo, "--changed-since", "old", "--no-backs", *words)
        return names(cards_on(page)), outcome.out

    write_zoo(Path("old"), rules=DECKS, **{"wild.txt": "1 Badger\n"})
    lists = {"wild.txt": "2 Badger\n", "tame.txt": "3 Badger\n"}
    write_zoo(zoo, [*BEASTS, ("Vole", 1, 1, "", "")], DECKS + '    list "tame.txt"\n', **lists)
    assert changed("wild", "tame")[0] == ["Badger"] * 4
    assert changed(zoo / "wild.txt")[0] == ["Badger"]
    Path("mine.txt").write_text("1 Vole\n4 Badger\n")
    cards, said = changed("mine.txt")
    assert cards == ["Vole"] and "`mine.txt` has no earlier copy" in said


def test_cards_that_had_no_backs_are_printed_again_when_the_others_get_them(zoo):
    write_zoo(Path("old"), BEASTS[2:])
    _, (front, _) = printed(write_zoo(zoo), "--changed-since", "old")
    assert names(cards_on(front)) == ["Otter"] * 2 + ["Badger"] * 3


def test_a_text_is_left_out_only_where_its_field_repeats_the_names(tmp_path):
    def shown(*rows):
        rules = RULES.replace("number: maybe int", "number: maybe int\n    note: text")
        table = "\n".join(["name,note", *rows])
        designs = Designs(rulec.load(write({"zoo.rules": rules, "beasts.csv": table}, tmp_path)))
        facts = (designs.front(name)["facts"]["middle"] for name in designs.printed)
        return [fact["value"] for some in facts for fact in some if not fact["number"]]

    assert shown("Old Otto,Otto", "Otto the Bold,Otto", "笛吹きマロウ,マロウ") == []
    assert shown("Ant,A", "Bee,B") == ["A", "B"]
    assert shown("Fire Drake,Fire", "Ice Drake,Fire") == ["Fire", "Fire"]


def test_cards_that_are_shuffled_together_have_one_back():
    designs = Designs(rulec.load("nightmare_tcg"))
    backs = {card["kind"]: designs.back(name) for name, card in designs.printed.items()}
    assert backs["Character"] == backs["Creation"] == backs["Surprise"] != backs["Locale"]


def test_only_what_has_changed(zoo):
    write_zoo(Path("old"), [*BEASTS, ("Mole", 2, 1, "", "Hide."), ("Toad", 1, 1, "", "Sit.")])
    otter = BEASTS[0]
    beasts = [otter, ("Heron", 2, 9, 1, "Fly away."), ("Badger", 4, 5, "", "Dig.")]
    write_zoo(zoo, [("Vole", 1, 1, "", "Run."), *beasts, ("Toad", 1, 1, "", "Sit.")])
    outcome, (front, _) = printed(zoo, "--changed-since", "old")
    assert names(cards_on(front)) == ["Vole", "Otter", "Otter", "Badger"]
    assert "Take out of the earlier print: 2 × Mole." in outcome.out
    outcome = run("print", zoo, "--output", "none.pdf", "--changed-since", zoo)
    assert (outcome.status, Path("none.pdf").exists()) == (0, False)


def test_a_new_picture_under_the_old_name_is_a_change(zoo):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
    for folder, radius in ((Path("old"), 3), (zoo, 4)):
        look = '    "Badger": image "a.svg"\n'
        write_zoo(folder, rules=RULES + look, **{"a.svg": svg.format(radius)})
    outcome, (front,) = printed(zoo, "--changed-since", "old", "--no-backs")
    assert (names(cards_on(front)), outcome.err) == (["Badger"] * 3, "")


def test_a_missing_picture_is_named(zoo):
    outcome, _ = printed(write_zoo(zoo, rules=RULES + '    "Badger": image "gone.png"\n'))
    assert "gone.png` does not exist" in outcome.err


def test_a_table_and_a_variant(zoo):
    write_zoo(Path("new"), [("Vole", 1, 1, "", "Run.")])
    write_zoo(zoo, rules=RULES + 'variant wide:\n    look:\n        cost: label "acorns"\n')
    _, (page,) = printed(zoo, "--table", "beasts=new/beasts.csv", "--variant", "wide")
    assert names(cards_on(page)) == ["Vole"] and "acorns" in page.extract_text()


@pytest.mark.parametrize(
    ("beasts", "said"),
    [
        ([*BEASTS, ("Stoat", 1, 1, 1, "")], '"Otter", "Heron" and "Stoat" all have 1'),
        ([(f"Ant {n}", 900, 1, "", "") for n in range(6)], "at most 5,000"),
    ],
)
def test_what_cannot_be_printed(zoo, beasts, said):
    outcome = run("print", write_zoo(zoo, beasts), "--output", "cards.pdf")
    assert (outcome.status, Path("cards.pdf").exists()) == (2, False) and said in outcome.err


def test_the_manuals_first_print(zoo):
    manual = (Path(__file__).parents[2] / "docs" / "printing.md").read_text("utf-8")
    outcome, pages = printed("gift_craft")
    assert f"$ rulec print gift_craft --output cards.pdf\n{outcome.out}```" in manual
    assert len(pages) == 18 and "no room" not in outcome.err
    assert "Bandit Raccoon" in pages[1].extract_text()
