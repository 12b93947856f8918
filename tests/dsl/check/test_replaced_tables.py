"""A game plays with other card tables than its own, and with examples that no longer fit."""

import csv
import io
from pathlib import PurePath

import pytest

import rulec
from rulec.api.ruleset import from_files
from rulec.testing.examples import run_examples
from rulec.testing.inside import model_of
from tests.support.checking import GAMES, Memory, check, codes, fair, files_of

TABLES = [(name, path) for name in GAMES for path in files_of(name) if path.endswith(".csv")]
RULES = """\
card "Troll":
    when closing:
        score this.power for owner
ability roars:
    when closing:
        owner chooses victim in players
        decrease victim.coins by this.power
player:
    pen: pile of Monster, in play
rule pen "Trolls are penned.":
    when play(card) if card is "Troll" and card.power > 0:
        move card to me.pen
strategy mean:
    prefer choose(victim) by victim.coins
look:
    "Troll": icon "T"
example "A troll":
    given 2 players in main:
        deck: "Troll", ...
    expect round == 1
example "No troll":
    given 2 players in main
    expect round == 1
"""


def loaded(files, name="fair", **tables):
    given = {stem: (f"my {stem}.csv", text.encode()) for stem, text in tables.items()}
    return from_files(Memory(files), f"{name}.rules", name, tables=given)


@pytest.mark.parametrize(("name", "path"), TABLES)
def test_each_bundled_table_can_give_way_to_two_cards_of_ones_own(name, path):
    header, *rows = csv.reader(io.StringIO(files_of(name)[path]))
    kept = [at for at, column in enumerate(header) if column not in ("abilities", "text")]
    mine = [[f"Mine {n}" if header[at] == "name" else rows[-n][at] for at in kept] for n in (0, 1)]
    text = io.StringIO()
    csv.writer(text).writerows([[header[at] for at in kept], *mine])
    ruleset = loaded(files_of(name), name, **{PurePath(path).stem: text.getvalue()})
    names = {card["name"] for card in ruleset.cards}
    assert {"Mine 0", "Mine 1"} <= names
    assert names.isdisjoint(row[header.index("name")] for row in rows)


def test_what_names_a_card_that_is_gone_is_left_out():
    files = fair(RULES, **{"monsters.csv": "name,power,abilities\nTroll,3,roars\n"})
    mine = "name,copies,power\nOgre,9,2\n"
    assert codes(check(files)) == []
    assert codes(check(files, tables={"monsters": ("m.csv", mine.encode())})) == ["replaced-card"]
    ruleset = loaded(files, monsters=mine)
    model = model_of(ruleset)
    assert list(model.rules) == ["land_points", "pen"]
    assert [example.title for example in model.examples] == ["No troll"]
    assert not model.looks
    game = ruleset.start(2, seed=1)
    game.playout(1)
    assert game.over


def test_a_name_that_neither_table_has_is_still_an_error():
    files = fair('shown value t(c: Card): bool = c is "Trol"\n')
    with pytest.raises(rulec.InvalidRuleset, match="Trol"):
        loaded(files, monsters="name,power\nOgre,2\n")


@pytest.mark.parametrize("slip", [('deck: "Troll"', 'deck: "Trol"'), ("round == 1", "round = 1")])
def test_a_faulty_example_stops_a_test_but_not_a_game(slip):
    abilities = {"monsters.csv": "name,power,abilities\nTroll,3,roars\n"}
    files = fair(RULES.replace(*slip, 1), **abilities)
    (fault,) = check(files).diagnostics
    ruleset = loaded(files)
    assert ruleset.start(2, seed=1).waiting == (0,)
    with pytest.raises(rulec.InvalidRuleset) as raised:
        run_examples(ruleset)
    assert [found.line for found in raised.value.diagnostics] == [fault.line]


def test_a_fault_outside_the_examples_stops_the_game():
    with pytest.raises(rulec.InvalidRuleset):
        loaded(fair('example "A":\n    given 2 players in main\n value t: int = 1\n'))
