import pytest

from rulec.lsp.completion import complete
from rulec.lsp.workspace import Workspace
from tests.support.editor import SHOP, write_shop

IN_ACTION = "    move good to me.sold\n"
IN_EXAMPLE = '    player 1 plays "sell Apple face_down"\n'
IN_RULE = "    sell(good, _) requires me.コイン >= good.price\n"
IN_VARIANT = "    drop rule affordable\n"
AT_TOP = "strategy cheap:\n    prefer choose(stall) by -stall.rent\n"


@pytest.fixture(scope="module")
def main(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("completion")) / "shop.rules"


def offers(path, marked):
    """What is offered at the `|` in a file's text."""
    workspace = Workspace()
    workspace.put(path, marked.replace("|", ""))
    before = marked[: marked.index("|")].split("\n")
    source = workspace.source(path)
    found = complete(workspace.about(path), path, source, len(before), len(before[-1]) + 1)
    return [offer.text for offer in found.offers]


@pytest.mark.parametrize(
    ("after", "typed", "wanted", "unwanted"),
    [
        (IN_ACTION, "    if good.|", "colour price tax name owner", "hand rent if"),
        (IN_ACTION, "    move first(me.left.hand).|", "price", "hand"),
        (IN_ACTION, "    let n = sum(s.| for s in stalls)", "rent", "price"),
        (IN_ACTION, "    let n = count(s in stalls where s.re|", "rent", "price"),
        (IN_ACTION, "    let n = max(1,\n        good.|", "price", "rent"),
        (IN_ACTION, "    let n = (1\n        + count(me.|", "hand", "rent"),
        (IN_ACTION, "    let n = (1\n        + count(me.|\n        + 2)", "hand", "rent"),
        (IN_ACTION, "    let n = position(|", "good fee", "sell"),
        (IN_ACTION, "    if true:\n    score me.|", "hand left", "rent"),
        (IN_ACTION, "    draw me.|", "コイン", "price"),
        (IN_ACTION, "    if side == Side.|", "face_up face_down", "red"),
        (IN_ACTION, "    score |", "fee good me worth stalls count", "sell main affordable p"),
        (IN_ACTION, "    |", "move shuffle if me", "rule requires"),
        (IN_ACTION, "    me |", "acts chooses may", "fee"),
        (IN_ACTION, "    do |", "main", "sell worth"),
        (IN_ACTION, "    me acts: |", "sell", "main"),
        (IN_ACTION, "    for q in\n        move (\n    score good.|", "price", "rent"),
        (IN_ACTION, '    if good is "|', 'Apple" ワタ"', "price"),
        (IN_ACTION, '    if good is "Go|":\n        cancel', "Apple", 'Apple"'),
        (IN_ACTION, '    let sweet = good is "Apple"|', "", "and or"),
        (IN_ACTION, "    let new_|", "", "fee good"),
        (IN_ACTION, "    # good.|", "", "price"),
        (IN_ACTION, '    tell "Well |', "", 'Apple" good'),
        (IN_RULE, "    |", "sell worth when before", "move"),
        (IN_RULE, "    when |", "sell main", "worth"),
        (IN_RULE, "    worth(p, item) increases by item.|", "price", "rent"),
        (IN_EXAMPLE, '    expect player 1 cannot "x" because |', "affordable blue_tax", "sell"),
        (IN_EXAMPLE, '    player 1 plays "|', "sell choose", "main"),
        (IN_EXAMPLE, '    player 1 plays "sell A|"', "Apple face_up", "sell"),
        (IN_EXAMPLE, "    expect |", "waiting moves", "me"),
        (IN_VARIANT, "    drop rule |", "blue_tax", "sell"),
        (IN_VARIANT, "    value v(g: Good): int = g.|", "price", "rent"),
        (AT_TOP, "|", "rule phase example", "move"),
        (AT_TOP, "value v(g: |", "Good Colour Player int pile", "sell"),
        (AT_TOP, "include standard |", "tricks", "sell"),
        (AT_TOP, 'include "|', 'parts/prices.rules"', 'goods.csv" shop.rules"'),
        (AT_TOP, 'card "|', 'Apple"', "Good"),
    ],
)
def test_half_written_code(main, after, typed, wanted, unwanted):
    found = set(offers(main, SHOP["shop.rules"].replace(after, f"{after}{typed}\n")))
    assert set(wanted.split()) <= found
    assert not found.intersection(unwanted.split())


def test_the_members_that_fit_come_first(main):
    text = SHOP["shop.rules"].replace(IN_ACTION, "    if side == |\n")
    assert offers(main, text)[:2] == ["face_up", "face_down"]


def test_a_file_that_only_a_variant_includes(main):
    part = main.with_name("extra.rules")
    variant = main.with_name("variant.rules")
    variant.write_text(SHOP["shop.rules"] + '\nvariant more:\n    include "extra.rules"\n', "utf-8")
    assert "price" in offers(part, "rulec 1\nvalue v(g: Good): int = g.|")
    variant.unlink()


@pytest.mark.parametrize("text", ["|", "rulec 1\n  |", 'game "a\n(|', "a:\n b\n\tc.|", "1|", "'|'"])
def test_anything_can_be_asked_about(tmp_path, text):
    assert "price" not in offers(tmp_path / "loose.rules", text)


def test_a_cards_block_offers_columns_and_the_tables_headings(tmp_path):
    (tmp_path / "gems.csv").write_text("Title,Price tag\nRuby,2\n")
    start = 'rulec 1\ngame "G":\n    players 2\ncard Gem:\n    cost: int\n'
    start += 'cards Gem from "gems.csv":\n    '
    path = tmp_path / "gems.rules"
    path.write_text(start)
    assert {"name", "copies", "cost", "rows", "ignore"} <= set(offers(path, start + "|"))
    for line in ('cost from "|', 'ignore "|', 'rows where "|'):
        assert offers(path, start + line) == ['Title"', 'Price tag"']
