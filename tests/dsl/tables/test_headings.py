"""Sheets that were not made for rulec: their headings, their kinds and their unread columns."""

import json

import pytest

from rulec_dsl import limits
from rulec_dsl.tables import show_fields
from tests.support.cases import mend
from tests.support.checking import check, codes, said, write
from tests.support.cli import check_schema, run
from tests.support.tables import workbook

HEAD = """rulec 1
game "Sheets":
    players 2
table:
    deck: pile of Card
phase main:
    shuffle deck
"""
LINE = 'cards Thing from "cards.csv" into deck'
THING = f"card Thing\n{LINE}"
PRICED = f"card Thing:\n    cost: int\n{LINE}"
TWO_KINDS = """card Creature:
    attack: int
card Spell
cards Creature from "cards.csv" into deck{}
cards Spell from "cards.csv" into deck{}
"""


def files(rules, sheet, name="cards.csv"):
    return {"game.rules": f"{HEAD}{rules.replace('cards.csv', name)}\n", name: sheet}


def checked(rules, sheet, name="cards.csv", **more):
    return check(files(rules, sheet, name), "game", **more)


def loaded(rules, sheet, name="cards.csv", warnings=(), **more):
    result = checked(rules, sheet, name, **more)
    assert [code for code in codes(result) if "unused" not in code] == [*warnings], said(result)
    return result.model


def copies(model):
    return {name: face.copies for name, face in model.faces.items()}


def kinds(model):
    return {name: face.kind for name, face in model.faces.items()}


def fields(model):
    return [show_fields(face, model.kinds[face.kind], model.enums) for face in model.faces.values()]


@pytest.mark.parametrize("heading", ["Num", "枚数", "# of Copies", "item-count", "No. of cards"])
@pytest.mark.parametrize("below", ["", "Total,11\n", ",11\n", "Name,{}\n"])
def test_the_usual_headings_of_copies(heading, below):
    sheet = f"Name,{heading}\nOrchard,8\nWell,3\n{below.format(heading)}"
    model = loaded(THING, sheet, warnings=["total-row"] * below.startswith("Total"))
    assert copies(model) == {"Orchard": 8, "Well": 3}


def test_a_japanese_sheet_needs_no_block():
    model = loaded(THING, "カード名;枚数;効果\n果樹園;8枚;2点を得る\n井戸;×3;\n")
    assert copies(model) == {"果樹園": 8, "井戸": 3}
    assert model.faces["果樹園"].text == "2点を得る"


@pytest.mark.parametrize(
    ("heading", "cells", "warns"),
    [
        ("Amount", "8 3", True),
        ("#", "2 2 1", True),
        ("", "8 3", True),
        ("枚数", "8 各2", True),
        ("Num", "1 2 3", True),
        ("Num", "1 2 3 4 1 2 3 4", True),
        ("Num", "12 57 88", True),
        ("Num", "4 TBD 3", True),
        ("Print run", "4 120 3", True),
        ("Num", "3 1 2 6 5 4", False),
        ("Num", "101 205", False),
        ("Amount", "1 1", False),
        ("Notes", "8 3", False),
        ("Weight", "8 0.5", False),
    ],
)
def test_a_column_that_may_be_copies_is_not_read_but_reported(heading, cells, warns):
    rows = "".join(f"Card {at},{cell}\n" for at, cell in enumerate(cells.split()))
    model = loaded(THING, f"name,{heading}\n{rows}", warnings=["unread-column"] * warns)
    assert set(copies(model).values()) == {1}
    assert model.tables[0].unread == (heading or "column 2",)


@pytest.mark.parametrize(("heading", "named"), [("Amount", "Amount"), ("", "column 2")])
def test_the_warning_gives_both_remedies(heading, named):
    sheet = f"name,{heading}\nOrchard,8\n"
    assert f'`copies from "{named}"`' in said(checked(THING, sheet))[0]
    assert copies(loaded(f'{THING}:\n    copies from "{named}"', sheet)) == {"Orchard": 8}
    assert copies(loaded(f'{THING}:\n    ignore "{named}"', sheet)) == {"Orchard": 1}


@pytest.mark.parametrize(
    ("rules", "sheet", "plain"),
    [
        (THING, "name,copies,Num,Title\nA,2,7,Sir\n", "name,copies\nA,2\n"),
        (THING, "name,,Column 2\nA,b,c\n", "name\nA\n"),
        (THING, "Title,Mine\nname\nA\n", "name\nA\n"),
        (THING, "name,Effect\nA,\x1b\n,More below\n", "name\nA\n"),
        (f"{THING} copies 3", "name,枚数\nA,7\n", "name\nA\n"),
        (f"card Thing:\n    text: text\n{LINE}", "name,Effect\nA,Draw\n", "name\nA\n"),
        (f"card Thing:\n    num: int\n{LINE}", "name,Num\nA,7\n", "name,copies,num\nA,1,7\n"),
    ],
)
def test_a_usual_heading_is_a_note_where_it_is_not_needed(rules, sheet, plain):
    assert loaded(rules, sheet).fingerprint == loaded(rules, plain).fingerprint


@pytest.mark.parametrize("heading", ["Title", "名前", "Thing", "Thing Name", "label"])
def test_the_usual_headings_of_names(heading):
    model = loaded(PRICED, f"My game\n\n{heading},Cost\nOrchard,2\n")
    assert (list(model.faces), fields(model)) == (["Orchard"], [{"cost": 2}])


OWN = """enum Good: wood, ore
card Thing:
    rank: int
    cost: int per Good
    each Good: int
cards Thing from "cards.csv" into deck:
    name from "rank"
    copies from "N°"
    text from "Says"
    cost.ore from "Count"
    wood from "W"
    ignore "Copies", "Rnak"
"""
OWN_ROWS = [
    ["Rank", "N°", "Says", "Count", "W", "Copies", "Rnak", "Name"],
    [7, 2, "Hi", 3, 4, 9, 9, "X"],
]
OWN_CSV = "\n".join(",".join(map(str, row)) for row in OWN_ROWS)


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("cards.csv", OWN_CSV),
        ("cards.xlsx", workbook(About=[["Read me"]], Cards=OWN_ROWS)),
        ("cards.json", json.dumps([dict(zip(*OWN_ROWS, strict=True))])),
    ],
    ids=["csv", "xlsx", "json"],
)
def test_a_block_names_any_column(name, sheet):
    model = loaded(OWN, sheet, name)
    assert (copies(model), model.faces["7"].text) == ({"7": 2}, "Hi")
    assert fields(model) == [{"rank": 7, "cost": {"wood": 0, "ore": 3}, "wood": 4, "ore": 0}]
    assert model.tables[0].unread == ("Name",)


def test_headings_have_no_bearing_on_the_fingerprint():
    own = loaded(f'{PRICED}:\n    cost from "Price"', "name,Price\nA,2\n")
    assert own.fingerprint == loaded(PRICED, "name,cost\nA,2\n").fingerprint


def test_a_value_inside_an_object_and_one_list_of_several():
    rules = PRICED.replace(" into", ' sheet "things" into') + ':\n    cost from "stats.price"'
    sheet = '{"other": [{"name": "B"}], "things": [{"name": "A", "stats": {"price": 2}}]}'
    assert fields(loaded(rules, sheet, "cards.json")) == [{"cost": 2}]
    assert 'sheet "…"' in said(checked(PRICED, sheet, "cards.json"))[0]


def test_a_table_given_in_its_place_may_have_either_headings():
    rules = f'{PRICED}:\n    cost from "Price"'
    for heading in ("Price", "cost"):
        other = {"cards": ("mine.csv", f"name,{heading}\nA,5\n".encode())}
        assert fields(loaded(rules, "name,Price\nA,2\n", tables=other)) == [{"cost": 5}]


@pytest.mark.parametrize(
    ("block", "code", "words", "mended"),
    [
        ('cost from "Prise"', "missing-column", 'Did you mean "Price"?', True),
        ('cots from "Price"', "unknown-field", "Did you mean `cost`?", True),
        ('cost from "Gold"', "missing-column", "It has `name` and `Price`.", False),
        ('cost from "Price"\n    cost from "name"', "said-twice", "`cost`", False),
        ('rows where "A" is "a"\n    rows where "B" is "b"', "said-twice", "rows", False),
        ('cost "Price"', "missing-word", "`from`", False),
    ],
)
def test_mistakes_in_a_block(block, code, words, mended):
    game = files(f"{PRICED}:\n    {block}", "name,Price\nA,2\n")
    result = check(game, "game")
    (problem,) = result.diagnostics
    assert (problem.code, problem.file) == (code, "game.rules")
    assert words in said(result)[0]
    if mended:
        assert check({**game, "game.rules": mend(game["game.rules"], problem)}, "game").model


def test_a_block_needs_its_colon():
    assert codes(checked(f'{PRICED}\n    cost from "Price"', "")) == ["missing-colon"]


NAMELESS = """enum Colour: red, blue
card Thing:
    level: int
    colour: Colour
    wild: bool
"""


def test_cards_with_no_name_are_named_from_their_fields():
    sheet = "level,colour,wild,copies,text\n1,red,,2,\n1,blue,x,,\n1,Red,no,3,\n1,red,,,Other\n"
    assert copies(loaded(NAMELESS + LINE, sheet)) == {
        "Thing level 1 red": 5,
        "Thing level 1 blue wild": 1,
        "Thing level 1 red no. 2": 1,
    }
    model = loaded(NAMELESS + LINE, "- {level: 2, colour: red}", "cards.yaml")
    assert copies(model) == {"Thing level 2 red": 1}


def test_names_under_an_unknown_heading_are_reported():
    sheet = "Karte,cost\nFuchs,1\nEule,1\n"
    assert '`name from "Karte"`' in said(checked(PRICED, sheet))[0]
    assert list(loaded(f'{PRICED}:\n    name from "Karte"', sheet).faces) == ["Fuchs", "Eule"]
    assert codes(checked(THING, sheet)) == ["missing-column"]


def test_a_sum_under_nameless_cards_is_no_card():
    rules = f"card Thing:\n    colour: text\n{LINE}"
    assert codes(checked(rules, "colour,copies\nred,2\nblue,3\n,5\n")) == ["blank-cell"]


SHARED = "name,Type,attack\nFox,{},2\nBolt,{},\n"
SPLIT = {"Fox": "Creature", "Bolt": "Spell"}


@pytest.mark.parametrize("types", [("Creature", "Spell"), ("creatures", "SPELL CARD")])
def test_a_type_column_shares_a_sheet_out(types):
    model = loaded(TWO_KINDS.format("", ""), SHARED.format(*types))
    assert kinds(model) == SPLIT
    assert [table.unread for table in model.tables] == [(), ()]


@pytest.mark.parametrize(
    "tests",
    [
        ("this.type == beast", "this.type == magic"),
        ("this.type in [beast, bird]", "this.type == Type.magic and count(players) > 1"),
        ("this.type == bird or this.type == beast", "this.type == magic"),
    ],
)
def test_a_test_of_the_type_shares_a_sheet_out(tests):
    rules = "enum Type: beast, bird, magic\n" + TWO_KINDS.format(*(f" where {t}" for t in tests))
    rules = rules.replace("Creature:", "Creature:\n    type: Type")
    rules = rules.replace("card Spell", "card Spell:\n    type: Type")
    assert kinds(loaded(rules, SHARED.format("Beast", "Magic"))) == SPLIT


def test_other_words_for_the_kinds_must_be_stated():
    sheet = SHARED.format("獣", "魔法") + "Rules,Aid,\n"
    assert codes(checked(TWO_KINDS.format("", ""), sheet)) == ["shared-table"]
    blocks = (f':\n    rows where "type" is "{word}" or "x"' for word in ("獣", "魔法"))
    model = loaded(TWO_KINDS.format(*blocks), sheet)
    assert (kinds(model), model.tables[0].unread_rows) == (SPLIT, 1)


@pytest.mark.parametrize(
    ("type_", "words"), [("Spel", "`Spell`?"), ("", "blank"), ("Land", "`Land`")]
)
def test_a_row_that_no_kind_takes_is_reported_once(type_, words):
    result = checked(TWO_KINDS.format("", ""), SHARED.format(*SPLIT.values()) + f"Fen,{type_},\n")
    (warning,) = (line for line in said(result) if "unused" not in line)
    assert warning.startswith("cards.csv:4: [unread-row]") and words in warning


def test_lines_of_one_kind_take_their_own_rows_or_follow_the_first_block():
    rules = f'{THING}:\n    rows where "Set" is "a"\n{LINE}:\n    rows where "Set" is "a" or "b"\n'
    model = loaded(rules + LINE, "name,Set\nA,a\nB,b\nC,other\n")
    assert [source.faces for source in model.card_sources] == [("A",), ("A", "B"), ("A",)]


def test_a_table_is_read_in_only_so_many_ways():
    ways = range(limits.TABLE_READINGS + 1)
    rules = "card Thing" + "".join(
        f'\n{LINE}:\n    rows where "name" is "A" or "{n}"' for n in ways
    )
    assert codes(checked(rules, "name\nA\n")) == ["too-many-cards"]


@pytest.mark.parametrize("type_", ["int", "maybe int"])
def test_the_help_for_an_x_can_be_pasted(type_):
    rules = f"card Thing:\n    power: {type_}\n{LINE}\n"
    (problem,) = checked(rules, "name,power\nFox,2\nSwarm,X\n").diagnostics
    value = problem.help.split("`")[1]
    assert value.startswith("value power_of(card: Thing)") and '"Swarm"' in value
    assert "power_of" in loaded(rules + value, "name,power\nFox,2\nSwarm,0\n").values


def test_a_heading_that_ends_in_a_field_with_no_column_is_reported():
    rules, sheet = f"card Thing:\n    cost: int = 0\n{LINE}", "name,Mana Cost,Qty\nFox,4,1\n"
    loaded(rules, sheet, warnings=["unread-column"])
    assert '`cost from "Mana Cost"`' in said(checked(rules, sheet))[0]
    assert fields(loaded(f'{rules}:\n    cost from "Mana Cost"', sheet)) == [{"cost": 4}]
    loaded(rules, "name,Mana Cost,Qty,Cost\nFox,4,1,2\n")


def test_names_that_repeat_are_not_dropped_unnoticed():
    sheet = "Character,cost\nAnn,1\nBob,1\nCy,1\nBob,1\n"
    loaded(PRICED, sheet, warnings=["unread-column"])
    assert '`name from "Character"`' in said(checked(PRICED, sheet))[0]


def test_a_row_that_two_kinds_take():
    rules = TWO_KINDS.format(':\n    rows where "Type" is "Creature" or "Spell"', "")
    (error,) = checked(rules, "name,Type,attack\nFox,Creature,1\nBolt,Spell,0\n").diagnostics
    assert (error.line, "two kinds of card, Creature and Spell" in error.message) == (3, True)


def test_rulec_cards_says_what_was_not_read(tmp_path):
    folder = write(files(THING, "Title,Artist,Amount\nOrchard,Ada,8\n"), tmp_path)
    outcome = run("cards", folder)
    shown = " ".join(outcome.out.split())
    assert 'name from "Title".' in shown and '"Artist", "Amount".' in shown
    assert (outcome.status, "warning[unread-column]" in outcome.err) == (0, True)
    (table,) = check_schema("cards", run("cards", folder, "--format", "json").json)["tables"]
    assert (table["headings"], table["unread_columns"]) == ({"name": "Title"}, ["Artist", "Amount"])
