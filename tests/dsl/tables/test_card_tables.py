import codecs
import json

import jsonschema
import pytest
import yaml

from rulec_dsl.model import INT, TEXT, Enum, EnumType, Face, ListType
from rulec_dsl.tables import card_schema, read_table, show_fields
from tests.support.tables import ENUMS, LAND, PLAIN, RICH, SPAN, cards, field, kind_of, table

HEADER = "name,copies,terrain,land_points,remote,text\n"
CLEAN = HEADER + 'Glade,3,forest,1,no,"Draw, then rest."\nDeep Cavern,1,dark_caves,-2,yes,\n'
CARDS = [
    ("Glade", 3, {"terrain": 0, "land_points": 1, "remote": False}, "Draw, then rest."),
    ("Deep Cavern", 1, {"terrain": 1, "land_points": -2, "remote": True}, ""),
]
SEMICOLONS = CLEAN.replace(",", ";").replace('"Draw; then rest."', "Draw, then rest.")
SAVED_AS = {
    "clean": CLEAN,
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "titles": '"Big" lands, set 1\nName,Ada\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "notes": "Artist," + CLEAN.replace("\n", "\nAda,"),
    "header case": CLEAN.replace(HEADER, " Card Name,QTY,Terrain ,Land Points,Remote?,TEXT\n"),
    "enum case": CLEAN.replace("dark_caves", " Dark Caves").replace("forest", "FOREST"),
    "numbers": CLEAN.replace("3", "3.0").replace("-2", "−２"),
    "marks": CLEAN.replace("yes", "x").replace(",no,", ",,"),
    "blank copies": CLEAN.replace("Cavern,1", "Cavern,"),
    "broken name": CLEAN.replace("Deep Cavern", '" Deep\n\u00a0Cavern\u200b"'),
    "header again": CLEAN.replace("Deep", HEADER + "# Caves\nDeep"),
    "total": CLEAN + "Total,4\n",
    "total of a field": CLEAN + "TOTAL,,,-1\n",
    "pasted with its fence": f"```csv\n{CLEAN}```\n",
}
YAML = {
    "list": """
- {name: Glade, copies: 3, terrain: forest, land_points: 1, text: "Draw, then rest."}
- {name: Deep Cavern, terrain: dark_caves, land_points: -2, remote: yes, text: null}
""",
    "by name": """
Glade: {Qty: 3, terrain: Forest, land points: 1, text: "Draw, then rest."}
Deep Cavern: {terrain: dark caves, land points: -2.0, remote: TRUE}
""",
    "merged, under a key": """
title: Lands
base: &base {terrain: forest, land_points: 1}
cards:
  - <<: *base
    name: Glade
    copies: 3
    text: >
      Draw, then
      rest.
  - {<<: *base, name: Deep Cavern, terrain: dark_caves, land_points: -2, remote: x}
""",
}


def only(result):
    (problem,) = result.diagnostics
    return problem


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_as_people_save_it(form):
    assert cards(table(SAVED_AS[form])) == CARDS


@pytest.mark.parametrize("form", YAML)
def test_yaml_shapes(form):
    assert cards(table(YAML[form], "cards.yaml")) == CARDS


@pytest.mark.parametrize("name", ["No", "null", "007", "1-2", "1:30", "1e3", "~", "-", "Total"])
def test_names_are_kept(name):
    assert cards(table(f"name\n{name}\n", kind=PLAIN))[0][0] == name
    written = f"'{name}'" if name == "-" else name
    assert cards(table(f"- name: {written}\n", "c.yaml", PLAIN))[0][0] == name


def test_names_are_composed():
    assert cards(table("name\nCafe\u0301\n", kind=PLAIN))[0][0] == "Caf\u00e9"


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *[(name, "cp1252") for name in ("Pokémon", "Éclair", "It’s “Hot”", "Größe", "Niño – 5 €")],
        *[(name, "cp1252") for name in ("Hit – Run", "• Wild", "£5", "½ Moon")],
        *[(name, "cp932") for name in ("ワタ", "①の森", "火山", "ソ表", "赤いDragon")],
    ],
)
def test_legacy_encodings_are_told_apart_and_named(name, codec):
    data = f"name\n{name}\n".encode(codec)
    assert cards(table(data, kind=PLAIN))[0][0] == name
    warning = only(table(data, kind=PLAIN))
    assert f'add `encoding "{codec}"`' in warning.help
    assert warning.span.text in name and f"`{warning.span.text}`" in warning.message
    assert table(data, kind=PLAIN, encoding=codec).diagnostics == ()


@pytest.mark.parametrize("name", ["竜", "霧の狼", "果樹園", "騎士", "ねこ"])
def test_a_guess_from_one_name_among_english_ones_is_shown_and_can_be_corrected(name):
    others = "".join(f"Glade {at},Draw a card and then rest\n" for at in range(50))
    data = f"name,text\n{name},\n{others}".encode("cp932")
    guessed = table(data, kind=PLAIN)
    warning = only(guessed)
    assert warning.span.text in cards(guessed)[0][0] and '`encoding "cp932"`' in warning.help
    assert cards(table(data, kind=PLAIN, encoding="cp932"))[0][0] == name


def test_damaged_utf8_is_not_taken_for_another_encoding():
    problem = only(table("name\nCafé\nPokémon\nIt’s\n".encode() + b"Ni\xf1o\n", kind=PLAIN))
    assert (problem.code, problem.line, problem.column) == ("unknown-encoding", 5, 3)


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *[
            ("Тёмный лес", "cp1251"),
            ("Pokémon", "mac_roman"),
            ("黑暗森林", "gbk"),
            ("Łódź", "cp1250"),
        ],
        ("森", "cp932"),  # Two bytes may be too few to tell by.
    ],
)
def test_other_encodings_must_be_stated(name, codec):
    data = f"name\n{name}\n".encode(codec)
    problem = only(table(data, kind=PLAIN))
    assert (problem.code in ("unknown-encoding", "guessed-encoding"), problem.line) == (True, 2)
    assert 'encoding "' in problem.help
    assert cards(table(data, kind=PLAIN, encoding=codec))[0][0] == name


def test_a_table_saved_again_as_unicode_outlives_its_stated_encoding():
    assert cards(table("name\nワタ\n", kind=PLAIN, encoding="shift-jis"))[0][0] == "ワタ"


@pytest.mark.parametrize("encoding", ["klingon", "zlib", "unicode_escape", "a\0", ""])
def test_only_character_sets_can_be_stated(encoding):
    assert only(table(CLEAN, encoding=encoding)).code == "unknown-encoding"


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "marked", "words"),
    [
        ("-2", "two", "bad-cell", 3, "two", "Row 3, column `land_points`"),
        ("-2", "2 Gold", "bad-cell", 3, "2 Gold", "Write the number alone"),
        ("-2", "2.5", "bad-cell", 3, "2.5", "whole number"),
        ("-2", "1.000", "bad-cell", 3, "1.000", "thousands"),
        ("-2", "2²", "bad-cell", 3, "2²", "whole number"),
        ("-2", "-6", "cell-out-of-range", 3, "-6", "least is -5"),
        ("-2", "", "blank-cell", 3, "", "column `land_points`"),
        ("3", "20001", "cell-out-of-range", 2, "20001", "most is 20,000"),
        ("yes", "2", "bad-cell", 3, "2", "`yes` or `no`"),
        ("forest", "forrest", "bad-cell", 2, "forrest", "Did you mean `forest`?"),
        ("Deep Cavern", "GL ADE", "duplicate-card", 3, "GL ADE", "`Glade`"),
        ("Glade", "", "blank-cell", 2, "", "column `name`"),
        ("Glade", "\x1b[0m", "bad-cell", 2, "\x1b[0m", "U+001B"),
        ("Glade", "Gl\0ade", "table-format", 2, "\0", "zero byte"),
        ("Glade", "a" + "\u0301" * 31, "bad-cell", 2, None, "accents"),
        ("remote", "remot", "unknown-column", 1, "remot", "Did you mean `remote`?"),
        ("terrain", "terain", "unknown-column", 1, "terain", "Did you mean `terrain`?"),
        ("copies", "Quantiy", "unknown-column", 1, "Quantiy", "Did you mean `copies`?"),
        ("copies", "Qty (base)", "unknown-column", 1, "Qty (base)", "Did you mean `copies`?"),
        ("name", "nmae", "unknown-column", 1, "nmae", "Did you mean `name`?"),
        ("text", "Count", "duplicate-column", 1, "Count", "`copies`"),
        ("terrain", "artist", "missing-column", 1, None, "`terrain`"),
        ('rest."', "rest.", "unclosed-quote", 2, '"Draw', "quote"),
        ('"', "", "extra-cell", 2, " then rest.", "Row 2"),
    ],
)
def test_one_mistake_gives_one_error(old, new, code, line, marked, words):
    problem = only(table(CLEAN.replace(old, new)))
    assert (problem.severity, problem.code, problem.line) == ("error", code, line)
    assert marked is None or problem.span.text == marked.strip()
    assert words in f"{problem.message} {problem.help}"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("- name: Ä😀\n  copies: 1\n  copies: 2\n", "duplicate-key", 3),
        ("- name: A\n  copies: 1\n  Qty: 2\n", "duplicate-column", 3),
        ("- name: ワタ😀ワタ😀\n  copies: x\n- name: B\n- name: C\n", "bad-cell", 2),
        ("- name: A\n  copis: 2\n", "unknown-column", 2),
        ("- name: A\n  text: [Exhaust]\n", "bad-cell", 2),
        ("- name: A\n  text: Action: draw\n", "bad-yaml", 2),
        ("- {name: A, text: Draw, then rest}\n", "bad-yaml", 1),
        ('- name: "A\n- name: B\n', "bad-yaml", 1),
        ("- name:\u00a0A\n", "bad-yaml", 1),
        ("- name: !Boom\n", "bad-yaml", 1),
        ("- name: A\n---\n- name: B\n", "bad-yaml", 3),
        ("- name: A\n  cost: {coton: 1}\n", "unknown-column", 2),
        ("- name: A\n  cost: 3\n", "unknown-column", 2),
        ("- name: Agent #9\n", "yaml-comment", 1),
        ("- name: A\n  guests: B\n", "ignored-column", 2),
        ("&a [*a]\n", "bad-yaml", 1),
    ],
)
def test_yaml_mistakes(text, code, line):
    problem = table(text, "cards.yaml", RICH).diagnostics[0]
    assert problem.code == code
    assert problem.line == line


def test_rows_are_counted_as_a_spreadsheet_does_and_bad_rows_keep_their_names():
    result = table(HEADER + 'A,1,sea,1,,"one\ntwo"\n\nB,1,sea,x,,\n')
    assert [(row.name, row.text) for row in result.rows] == [("A", "one\ntwo"), ("B", "")]
    assert (only(result).line, only(result).column) == (5, 9)
    assert only(result).message.startswith("Row 4,")


def test_a_total_that_does_not_add_up_is_a_card_with_a_warning():
    result = table("name,copies\nA,1\nB,2\nTotal,9\n", kind=PLAIN)
    assert (result.rows[-1].name, only(result).code) == ("Total", "total-row")


def test_a_declared_field_wins_over_an_alias():
    kind = kind_of(field("count", INT, 0), field("text", TEXT, ""))
    assert cards(table("name,Count,text\nA,7,Hi\n", kind=kind)) == [
        ("A", 1, {"count": 7, "text": "Hi"}, "Hi")
    ]


def test_abilities_keep_their_place():
    (row,) = table("name,abilities\nA,draws(2); heals\n", kind=PLAIN).rows
    assert row.abilities == row.abilities_span.text == "draws(2); heals"
    (row,) = table("- name: A\n  abilities: [draws(2), heals]", "c.yml", PLAIN).rows
    assert row.abilities == "draws(2); heals"


RICH_YAML = """
- {name: A, silk: 2, cost: {cotton: 3}, home: sea, borders: [sea, forest], steps: [1, 2]}
"""
RICH_FIELDS = {
    "Resource": (0, 2),
    "cost": (3, 1),
    "home": 2,
    "borders": (2, 0),
    "steps": (1, 2),
    "motto": "none yet",
    "keeper": None,
}


@pytest.mark.parametrize("cost", ["cost cotton", "Cost.Cotton", "cost_cotton"])
def test_counters_lists_and_defaults(cost):
    text = f'name,cotton,silk,{cost},home,borders,steps\nA,,2,3,Sea,"sea, Forest","1,2"\n'
    assert cards(table(text, kind=RICH)) == [("A", 1, RICH_FIELDS, "")]
    assert cards(table(RICH_YAML, "cards.yaml", RICH)) == [("A", 1, RICH_FIELDS, "")]


def test_fields_are_shown_as_json():
    assert show_fields(Face("Land", "A", 1, RICH_FIELDS, (), "", SPAN), RICH, ENUMS) == {
        "cotton": 0,
        "silk": 2,
        "cost": {"cotton": 3, "silk": 1},
        "home": "sea",
        "borders": ["sea", "forest"],
        "steps": [1, 2],
        "motto": "none yet",
        "keeper": None,
    }


def test_the_schema_checks_a_card_or_a_yaml_table():
    jsonschema.validate(yaml.safe_load(RICH_YAML), card_schema(RICH, ENUMS))
    validator = jsonschema.Draft202012Validator(card_schema(LAND, ENUMS))
    card = {"name": "A", "terrain": "sea", "land_points": 1}
    assert validator.is_valid(card)
    assert not validator.is_valid([card | {"terrain": "sky"}])
    assert not validator.is_valid({"name": "A"})


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_as_programs_write_it(indent):
    written = yaml.safe_load(YAML["list"])
    assert cards(table(json.dumps({"cards": written}, indent=indent), "cards.json")) == CARDS
    odd = json.dumps([{"name": 'ワ😀 "a/b" \\ #9', "text": "null"}], indent=indent)
    assert cards(table(odd, "c.json", PLAIN)) == [('ワ😀 "a/b" \\ #9', 1, {}, "null")]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('[\n{"name": "A"}\n{"name": "B"}]', "bad-json", 3),
        ("[{'name': 'A'}]", "bad-json", 1),
        ("7", "bad-json", 1),
        ('[{"name": null}]', "blank-cell", 1),
        ('[{"name": "A",\n"name": "B"}]', "duplicate-key", 2),
        ('[{"name": "A",\n"copies": 2.5}]', "bad-cell", 2),
        ('[{"name": "\\ud800"}]', "bad-cell", 1),
        ("[" * 100_000, "table-too-large", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_json_mistakes(text, code, line):
    problem = only(table(text, "cards.json", PLAIN))
    assert (problem.code, problem.line) == (code, line)


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        *((f"Beast{mark}Flying", ("Beast", "Flying")) for mark in (", ", "; ", "、", "|", "\n")),
        ("-", ()),
        ("Draw; discard, Rest", ("Draw; discard", "Rest")),
        ("1/2", ("1/2",)),
    ],
)
def test_lists_of_text(cell, tags):
    kind = kind_of(field("tags", ListType(TEXT), ()))
    assert cards(table(f'name,tags\nA,"{cell}"', kind=kind))[0][2] == {"tags": tags}


def costs(cell, *members):
    kind = kind_of(field("cost", ListType(EnumType("Colour")), ()))
    enums = {"Colour": Enum("Colour", ("r", "g", *members), SPAN)}
    return read_table("cards.csv", f"name,cost\nA,{cell}".encode(), kind, enums)


@pytest.mark.parametrize("cell", ["RRG", "r r g", "{R}{R}{G}", "RR;G"])
def test_members_run_together(cell):
    assert cards(costs(cell))[0][2] == {"cost": (0, 0, 1)}


def test_members_are_not_guessed_from_a_run():
    assert cards(costs("RG", "rg"))[0][2] == {"cost": (2,)}
    assert only(costs("RRG", "rg")).code == "bad-cell"
    for result in (costs("2RG"), costs("R/G")):
        assert (only(result).code, only(result).replacement) == ("bad-cell", None)
        assert "with commas" in only(result).help
