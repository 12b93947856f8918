"""The editor on a game with sets, rows of piles, grids and amounts."""

import pytest

from rulec.lsp.hover import PLAIN, hover
from rulec.lsp.workspace import Workspace
from tests.lsp.test_completion import offers
from tests.lsp.test_rename import renamed
from tests.support.fairground import write_fairground

IN_ACTION = "    set marked to spot\n"
IN_VALUE = "    let inside = count(item.bag)\n"
IN_TABLE = "    price: int\n"


@pytest.fixture(scope="module")
def main(tmp_path_factory):
    return write_fairground(tmp_path_factory.mktemp("sets")) / "game.rules"


@pytest.mark.parametrize(
    ("marked", "new", "wanted"),
    [
        ("move spoils to |stalls", "booths", 'player 1 plays "sell [Saw, Axe], booths 2"'),
        ('["|Saw"', "File", 'player 1 plays "sell [File, Axe], stalls 2"'),
        ('"|Axe"]', "Adze", 'player 1 plays "sell [Saw, Adze], stalls 2"'),
        ("let |inside", "held", "item.size + held"),
        ("lay(|spot", "plot", "move first(stock) to land at plot"),
        ("action |snatch", "grab", "first of players may: grab"),
        ("for |card in spoils", "one", "increase price by weight(one) for one in spoils"),
    ],
)
def test_renaming(main, marked, new, wanted):
    assert wanted in renamed(main.parent, marked, new, main.name)[main.name]


def test_renaming_what_another_file_replaces(tmp_path):
    main = write_fairground(tmp_path) / "game.rules"
    (tmp_path / "fees.rules").write_text("rulec 1\nvalue fee: int = 1\n")
    main.write_text(f'{main.read_text()}include "fees.rules"\nreplace value fee: int = 2\n')
    assert renamed(tmp_path, "value |fee", "toll", main.name) == {
        "fees.rules": ["value toll: int = 1"],
        "game.rules": ["replace value toll: int = 2"],
    }


@pytest.mark.parametrize(
    ("after", "typed", "wanted", "unwanted"),
    [
        (IN_ACTION, "    move first(stock) to land |", "at face", "spot"),
        (IN_ACTION, "    move first(stock) to land at |", "spot space", "sell"),
        (IN_ACTION, "    score spot.|", "x y", "size"),
        (IN_ACTION, "    score first(land).|", "place size", "x"),
        (IN_ACTION, "    score count(|", "free_spaces runs connected lines", "sell"),
        (IN_ACTION, "    first of |", "players others", "snatch"),
        (IN_ACTION, "    first of players may: |", "snatch", "price"),
        (IN_ACTION, "    shuffle s for s in |", "stalls", "sell"),
        (IN_VALUE, "    let more = |", "inside item", "spot"),
        ("    item.size + inside\n", "value more(n: int): int:\n    let a = |", "n", "inside"),
        (IN_VALUE, "    |", "let inside", "move"),
        (IN_VALUE, "    item.|", "size", "hand"),
        (IN_TABLE, "    yard: |", "grid pile", "spot"),
        (IN_TABLE, "    yard: 3 by 3 grid of |", "Item", "spot"),
        (IN_TABLE, "    corner: maybe |", "Space", "spot"),
    ],
)
def test_completion(main, after, typed, wanted, unwanted):
    found = offers(main, main.read_text("utf-8").replace(after, f"{after}{typed}\n"))
    assert set(wanted.split()) <= set(found) and unwanted not in found


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("to |board at", "board: 2 by 2 grid of Item"),
        ("stall in |stalls", "per 1 to 2"),
        ("land at |spot", "spot: Space"),
        ("|free_spaces", "have no card"),
        ("size + |inside", "inside: int"),
    ],
)
def test_hover(main, marked, wanted):
    text = main.read_text("utf-8")
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
    workspace = Workspace()
    name = workspace.source(main).name
    assert wanted in hover(workspace.about(main), name, len(before), len(before[-1]) + 1, PLAIN)[0]
