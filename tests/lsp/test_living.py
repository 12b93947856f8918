"""The editor on a game whose cards are made, changed and given abilities."""

import pytest

from rulec.lsp.hover import PLAIN, hover
from rulec.lsp.workspace import Workspace
from tests.lsp.test_completion import offers
from tests.lsp.test_rename import renamed
from tests.support.coven import RULES, write_coven


@pytest.fixture(scope="module")
def coven(tmp_path_factory):
    return write_coven(tmp_path_factory.mktemp("living"))


def test_a_token_is_renamed_in_statements_cells_and_arguments(coven):
    toad = renamed(coven, 'into "|Toad"', "Frog", "coven.rules")
    assert toad["beasts.csv"] == ["Spider,1,1,Frog,,leaves(Rat); breeds"]
    assert toad["tokens.csv"] == ["Frog"]
    assert toad["coven.rules"] == [
        'action swarm(what in ["Rat", "Frog"]):',
        'transform beast into "Frog"',
    ]
    rat = renamed(coven, '["|Rat"', "Vole", "coven.rules")
    assert rat["beasts.csv"] == ["Spider,1,1,Toad,,leaves(Vole); breeds"]


def test_a_side_is_renamed_in_the_row_of_its_other_side(coven):
    found = renamed(coven, "1,,|Bear", "Bruin", "beasts.csv")
    assert found == {"beasts.csv": ["Cub,2,1,,Bruin,", "Bruin,2,3,,,"]}


def test_an_ability_is_renamed_after_gains_loses_and_has(coven):
    found = renamed(coven, "gains |flying", "winged", "coven.rules")
    assert found["beasts.csv"] == ["Owl,1,2,,,winged"]
    assert len(found["coven.rules"]) == RULES.count("flying")


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("has |flying", "It flies."),
        ("loses |flying", "It flies."),
        ('into "|Toad', "power: 1"),
        ("beast.|token", "created during the game"),
        ("set |young", "young: Beast"),
        ("set |marked", "Beast or Player"),
    ],
)
def test_hover(coven, marked, wanted):
    before = RULES[: RULES.index(marked.replace("|", "")) + marked.index("|")].split("\n")
    path = coven / "coven.rules"
    text, _ = hover(Workspace().about(path), str(path), len(before), len(before[-1]) + 1, PLAIN)
    assert wanted in text


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("|", "create transform flip reset remove turn"),
        ("beast |", "gains loses"),
        ("beast gains |", "flying stings"),
        ("beast loses |", "flying all"),
        ("if beast has |", "flying"),
        ("if beast.|", "token first_owner"),
        ("remove be|", "beast"),
        ("turn be|", "beast"),
        ("turn beast face |", "up down"),
        ("create a copy of be|", "beast"),
        ('create "|" in me.yard', "Rat Toad"),
        ('transform beast into "|"', "Toad"),
        ("beast gains flying until end of |", "turn"),
        ("let n = names(|", "Beast"),
    ],
)
def test_completion(coven, typed, wanted):
    line = "    flip beast\n"
    found = offers(coven / "coven.rules", RULES.replace(line, f"{line}    {typed}\n"))
    assert set(found) >= set(wanted.split())
