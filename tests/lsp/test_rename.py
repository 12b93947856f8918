import openpyxl
import pytest

from rulec.api.folder import bundled
from rulec.lsp import wording
from rulec.lsp.analysis import Analysis, path_of
from rulec.lsp.rename import Refusal, rename
from rulec.lsp.workspace import Workspace
from rulec_dsl.check.cache import CheckCache
from rulec_dsl.check.typing.functions import EXAMPLE_FORMS, FORMS
from rulec_dsl.syntax import nodes as n
from tests.support.editor import SHOP, write_shop


@pytest.fixture
def shop(tmp_path):
    return write_shop(tmp_path)


def change(folder, name, old, new):
    path = folder / name
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def renamed(folder, marked, new, name="shop.rules"):
    """The lines that a rename from the `|` changes, by file."""
    text = (folder / name).read_text("utf-8")
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
    edits = rename(Workspace(), folder / name, len(before), len(before[-1]) + 1, new)
    lines = {}
    for edit in sorted(edits, key=lambda edit: (-edit.span.column, edit.span.line)):
        span = edit.span
        key = path_of(span.source).relative_to(folder).as_posix(), span.line
        line = lines.get(key, span.source.lines[span.line - 1])
        lines[key] = line[: span.column - 1] + edit.text + line[span.end_column - 1 :]
    files = {}
    for (file, _), line in sorted(lines.items()):
        files.setdefault(file, []).append(line.strip())
    return files


def test_a_card(shop):
    assert renamed(shop, '"Gold |Crown", ', "Tin Hat") == {
        "decks/other.yaml": ["Tin Hat: 1"],
        "decks/plain.txt": ["Tin Hat"],
        "goods.csv": ['"Tin Hat",,,7,,,boosts(red)'],
        "shop.rules": [
            'player 1.hand: "Tin Hat", "Apple"',
            'expect player 1 cannot "sell Tin Hat face_up" because affordable',
        ],
    }


def test_a_cards_name_is_quoted_as_each_file_needs(shop):
    found = renamed(shop, 'card "|ワタ"', 'Fluff, "big"', "parts/prices.rules")
    assert found == {
        "decks/plain.txt": ['Fluff, "big" x1'],
        "goods.csv": ['"Fluff, ""big""",red,Dark Blue,3,,2,'],
        "parts/prices.rules": [r'card "Fluff, \"big\"" "Nothing is worth more than 9.":'],
    }


def test_a_member_in_headers_cells_and_abilities(shop):
    assert renamed(shop, "red, dark|_blue", "navy")["goods.csv"] == [
        "Name,note,Colour,Price,Tax red,tax.navy,abilities",
        'Apple,🍎 price,red,1,1,,"boosts(red); boosts(navy)"',
        "ワタ,red,navy,3,,2,",
    ]
    # The note that happens to say `red` stays.
    assert len(renamed(shop, "Colour: r|ed", "pink")["goods.csv"]) == 3


@pytest.mark.parametrize(
    ("marked", "file", "lines"),
    [
        ("    t|ax: int", "goods.csv", ["Name,note,Colour,Price,x red,x.dark_blue,abilities"]),
        ("    r|ent: int", "stalls.yaml", ["x: 1", "- {name: Back, x: 2}"]),
        ("s|tock into", "decks/plain.txt", ["x:"]),
        ("s|tock into", "shop.rules", ["x into hand", "decks require count(x) <= 5"]),
        (
            "chooses s|tall",
            "shop.rules",
            ["p chooses x in stalls", "prefer choose(x) by -x.rent"],
        ),
    ],
)
def test_names_that_the_checker_does_not_place(shop, marked, file, lines):
    assert renamed(shop, marked, "x")[file] == lines


def test_an_action_in_move_texts_and_a_rule_in_a_variant(shop):
    lines = renamed(shop, "action se|ll", "vend")["shop.rules"]
    assert "".join(lines).count("vend") == SHOP["shop.rules"].count("sell") == 7
    assert "drop rule dear" in renamed(shop, "rule aff|ordable", "dear")["shop.rules"]


def test_an_ability_that_a_cell_names_twice(shop):
    lines = renamed(shop, "ability b|oosts", "lifts", "parts/prices.rules")["goods.csv"]
    assert lines[0].endswith('"lifts(red); lifts(dark blue)"')


def test_a_pile_in_a_move_text(shop):
    change(shop, "shop.rules", "good in me.hand,", "good in me.hand + me.sold,")
    change(shop, "shop.rules", "    expect moves(player 1) ==", "    expect moves(player 1) !=")
    change(shop, "shop.rules", '"Apple"\n', '"Apple"\n        player 1.sold: "Apple"\n')
    change(shop, "shop.rules", 'plays "sell Apple', 'plays "sell Apple (hand)')
    lines = renamed(shop, "    ha|nd: pile", "wares")["shop.rules"]
    assert lines[-1] == 'player 1 plays "sell Apple (wares) face_down"'


def test_games_that_share_a_file_are_renamed_together(shop):
    (shop / "second.rules").write_text(SHOP["shop.rules"], "utf-8")
    found = renamed(shop, "score wor|th", "takings")
    assert found["second.rules"] == found["shop.rules"]


@pytest.mark.parametrize(
    ("marked", "new", "why"),
    [
        ("let f|ee", "if", "cannot be a name"),
        ("let f|ee", "good", "would break|another meaning"),
        ("for |p in still", "stalls", "would break|another meaning"),
        ("    pri|ce: int", "colour", "would break .*twice"),
        ('"Gold |Crown", ', "apple", "would break"),
        ("in still|_in", "alive", "standard library"),
        ("su|m(", "total", "no name of this game's own"),
    ],
)
def test_refusals(shop, marked, new, why):
    with pytest.raises(Refusal, match=why):
        renamed(shop, marked, new)


def test_a_name_that_would_quietly_hide_another_is_refused(shop):
    change(shop, "shop.rules", "    move good to", "    let extra = 1\n    move good to")
    change(shop, "shop.rules", "- fee for", "- fee + extra for")
    change(shop, "shop.rules", "table:\n", "table:\n    toll: int\n")
    change(shop, "shop.rules", "+ extra for", "+ extra + toll for")
    with pytest.raises(Refusal, match="another meaning"):
        renamed(shop, "let ex|tra", "toll")


def test_a_game_with_an_error_is_refused(shop):
    change(shop, "parts/prices.rules", "is at most 9", "is at")
    with pytest.raises(Refusal, match=r"prices\.rules:12"):
        renamed(shop, "score wor|th", "takings")


def test_a_workbook_column_is_never_left_behind(shop):
    book = openpyxl.Workbook()
    book.active.append(["name", "rent"])
    book.active.append(["Front", 4])
    book.save(shop / "stalls.xlsx")
    change(shop, "shop.rules", "stalls.yaml", "stalls.xlsx")
    # The column would become a note, and every rent 0.
    with pytest.raises(Refusal, match="workbook"):
        renamed(shop, "    r|ent: int", "lease")
    assert renamed(shop, "let f|ee", "toll")


def test_a_table_in_an_old_encoding_is_not_edited(shop):
    (shop / "decks/plain.txt").write_text(SHOP["decks/plain.txt"], "cp932")
    with pytest.raises(Refusal, match=r"plain\.txt.*UTF-8"):
        renamed(shop, '"Gold |Crown", ', "Tin Hat")


def test_every_name_in_the_bundled_games_is_placed():
    assert wording.FUNCTIONS.keys() == FORMS.keys() | EXAMPLE_FORMS.keys()
    built_in = {*wording.FUNCTIONS, *wording.NAMES, *wording.PROPERTIES, "_"}
    built_in |= {"int", "bool", "text", "Player", "Card", "Effect"}
    built_in |= {"choose", "pay", "due", "accept", "skip"}
    places = {"cost", "corner", "middle", "foot", "top", "bottom", "row", "stack", "fan"}
    for name, folder in bundled().items():
        analysis = Analysis(folder / f"{name}.rules", {}, CheckCache())
        assert analysis.index.doubts == []
        declared = [found for tree in analysis.trees for found in tree.declarations]
        replaced = {one.declaration.name.text for one in declared if isinstance(one, n.Replace)}
        nodes = [
            node
            for found in declared
            if not isinstance(found, n.Include)
            for node in n.walk(
                found.name if isinstance(found, n.Value) and found.name.text in replaced else found
            )
        ]
        hints = [node for node in nodes if isinstance(node, n.Hint)]
        own_words = {
            *(node.key.span for node in nodes if isinstance(node, n.Hint | n.Saying)),
            *(node.topic.span for node in nodes if isinstance(node, n.WordingLine)),
            *(one.value.span for one in hints if getattr(one.value, "text", "") in places),
        }
        names = [node for node in nodes if isinstance(node, n.Name) and node.text not in built_in]
        names = [one for one in names if one.span not in own_words]
        assert [one.span for one in names if not analysis.index.meanings(one.span)] == []


GEMS = """rulec 1
game "Gems":
    players 2
enum Colour: red, blue
card Gem:
    colour: Colour
card Tool
table:
    deck: pile of Card
cards Gem from "gems.json" into deck:
    colour from "Base colour"
    rows where "Base colour" is "red"
cards Tool from "gems.json" into deck
phase main:
    shuffle deck
"""


def test_names_in_a_cards_block_and_a_json_table(tmp_path):
    (tmp_path / "shop.rules").write_text(GEMS)
    (tmp_path / "gems.json").write_text(
        '[{"name": "Ruby", "type": "Gem",\n"Base colour": "red"},\n'
        '{"name": "Pick", "type": "Tool"}]'
    )
    assert renamed(tmp_path, "col|our: Colour", "hue") == {
        "shop.rules": ["hue: Colour", 'hue from "Base colour"']
    }
    assert renamed(tmp_path, "r|ed, blue", "pink") == {
        "gems.json": ['"Base colour": "pink"},'],
        "shop.rules": ["enum Colour: pink, blue", 'rows where "Base colour" is "pink"'],
    }
    # The type column would no longer name the kind.
    with pytest.raises(Refusal):
        renamed(tmp_path, "card To|ol", "Gear")
