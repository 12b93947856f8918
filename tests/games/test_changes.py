"""Patches give each seat's view after every move. `scripts/follow_changes.py` plays many more."""

import json
from contextlib import suppress
from random import Random

import pytest

import rulec
from tests.reference.generator import seeded_case
from tests.support.cli import check_schema
from tests.support.games import FOLDERS, load, tables
from tests.support.masquerade import SMALL_GAMES
from tests.support.patches import follow


def check_one_of_each_type(entries):
    check_schema("changes", list({entry["type"]: entry for entry in entries}.values()))


@pytest.mark.parametrize("name", FOLDERS)
def test_patches_give_the_view(name):
    check_one_of_each_type(follow(tables(name)[0].start(1), Random(name), 100)[0].entries)


@pytest.mark.parametrize("chance", ["manual", "lazy"])
@pytest.mark.parametrize("name", ["leduc_poker", "liars_dice", "klondike"])
def test_patches_follow_a_hosts_chance(name, chance):
    follow(load(name).start(chance=chance), Random(name), 80)


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_patches_follow_secrets_and_cards_that_live(name):
    entries = []
    for seed in range(8):
        with suppress(rulec.RuleFailure):
            entries += follow(SMALL_GAMES[name]().start(2, seed), Random(seed), 8)[0].entries
    assert len(entries) > 100
    check_one_of_each_type(entries)


@pytest.mark.parametrize("name", ["duel", "nightmare_tcg"])
def test_a_rivals_deck_list_is_not_given_away(name):
    ruleset = load(name)
    mine, *others = ruleset.decks
    game = ruleset.start(2, 1, decks=[mine, others[-1]])

    def named(data):
        text = json.dumps(data)
        return {card["name"] for card in ruleset.cards if json.dumps(card["name"]) in text}

    for seat in (0, None):
        assert named(game.changes(seat)) <= named([game.view(seat), game.log(seat)])


def test_patches_follow_generated_rulesets():
    followed = 0
    for seed in range(35, 42):
        case = seeded_case(seed)
        with suppress(rulec.InvalidRuleset, rulec.RuleFailure):
            game = case.load().start(case.players, case.seed, options=case.options)
            follow(game, Random(str(seed)), 30)
            followed += 1
    assert followed > 2
