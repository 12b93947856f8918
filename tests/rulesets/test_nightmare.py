"""What the Nightmare TCG's examples cannot check: deck lists, secrets, and whole games."""

import random
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import rulec
from rulec.api.folder import Folder
from rulec.api.validation import validate
from rulec.testing.examples import run_examples
from rulec.testing.inside import model_of
from tests.rulesets.soak import soak

FOLDER = Path(__file__).parents[2] / "rulesets" / "nightmare_tcg"
RULESET = rulec.load(FOLDER)
CARDS = {card["name"]: card for card in RULESET.cards}
MAIN = [name for name, card in CARDS.items() if card["kind"] != "Locale"]
STARTING = [name for name, card in CARDS.items() if card["fields"].get("starting")]
LOCALES = [name for name in CARDS if name not in MAIN + STARTING]
SIX_LOCALES = [STARTING[0], *LOCALES[:5]]
DEFENCE_DECK = [*MAIN[:8], "Wrong Turn", "Not Tonight"]


@st.composite
def legal_decks(draw):
    main = Counter()
    for name in draw(st.permutations(MAIN)):
        if main.total() >= 40:
            break
        main[name] = draw(st.integers(1, 4))
    locales = [draw(st.sampled_from(STARTING)), *draw(st.permutations(LOCALES))[:5]]
    return {"main": dict(main), "locales": dict.fromkeys(locales, 1)}


def deck_of(names):
    return {"main": dict.fromkeys(names, 4), "locales": dict.fromkeys(SIX_LOCALES, 1)}


def write_deck(path, deck):
    """In YAML, or as a player would type it."""
    if path.suffix == ".yaml":
        text = yaml.safe_dump(deck)
    else:
        text = "".join(
            f"{section}:\n" + "".join(f"{n}x {name.lower()}\n" for name, n in cards.items())
            for section, cards in deck.items()
        )
    path.write_text(text, encoding="utf-8")
    return path


def names_within(fields):
    """The cards in these piles, and in those cards' own piles."""
    for pile in fields.values():
        for card in pile if isinstance(pile, list) else ():
            yield card["name"]
            yield from names_within(card["fields"])


def eager_move(game, rng):
    """A random move, but a turn goes on while it can: that is how an endless one would show."""
    seat = game.waiting[0]
    moves = game.moves(seat)
    return seat, rng.choice([move for move in moves if move != "end_turn"] or moves)


def test_the_examples_pass_and_use_every_rule_and_ability():
    report = run_examples(RULESET)
    assert [result.title for result in report.results if result.failure] == []
    assert {"halloween_activation", "traveller", "Night Porter"} <= report.rules.keys()
    assert [rule for rule, times in report.rules.items() if not times] == []


def test_the_four_decks_hold_every_one_of_at_least_60_cards():
    assert sorted(RULESET.decks) == ["christmas", "creations", "halloween", "surprises"]
    players = RULESET.start(players=4, seed=0).state()["players"]
    assert {name for player in players for name in names_within(player)} == CARDS.keys()
    assert len(CARDS) >= 60


def test_the_declared_scores_are_those_of_the_best_and_worst_towns():
    versions = defaultdict(lambda: [0])
    for name in MAIN:
        fields = CARDS[name]["fields"]
        if fields.get("timing", "lasting") == "lasting":
            versions[fields.get("character", name)].append(fields["scare"])
    worst, best = (sum(map(pick, versions.values())) for pick in (min, max))
    assert model_of(RULESET).score_range == (worst, best)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(decks=st.lists(legal_decks(), min_size=2, max_size=3), seed=st.integers(0, 2**32))
def test_the_invariants_hold_for_any_legal_decks(decks, seed):
    with tempfile.TemporaryDirectory() as folder:
        paths = [
            write_deck(Path(folder, name), deck)
            for name, deck in zip(["a.txt", "b.yaml", "c.txt"], decks, strict=False)
        ]
        game = RULESET.start(players=len(decks), seed=seed, decks=paths, trace=True)
    rng = random.Random(seed)
    for _ in range(model_of(RULESET).most_moves):
        if game.over:
            break
        game.play(*eager_move(game, rng))
    assert game.over
    for deck, player in zip(decks, game.state()["players"], strict=True):
        assert Counter(names_within(player)) == deck["main"] | deck["locales"]


def faults_of(tmp_path, text):
    folder = shutil.copytree(FOLDER, tmp_path / "game")
    (folder / "decks" / "halloween.txt").write_text(text, encoding="utf-8")
    faults = validate(Folder(folder), "nightmare_tcg.rules", name="game")
    assert all(fault.span.source.name.endswith("halloween.txt") for fault in faults)
    return faults


def test_a_bad_deck_is_reported_rule_by_rule_with_its_lines(tmp_path):
    lines = ["Main:", "4 Tatters", "5x night porter", "1 Bat Roost"]
    lines += ["Locales:", "Crooked Gate", "2 Rag Market"]
    faults = faults_of(tmp_path, "\n".join(lines))

    def lines_for(rule):
        return {fault.span.line for fault in faults if rule in f"{fault.message} {fault.help}"}

    assert lines_for("main_deck_size")
    assert lines_for("copy_limit") == {3}
    assert lines_for("main_deck_kinds") == {4}
    assert 7 in lines_for("locale_deck")


def test_a_misspelt_card_gets_the_nearest_name(tmp_path):
    text = (FOLDER / "decks" / "halloween.txt").read_text(encoding="utf-8")
    line = text.splitlines().index("2 Night Porter") + 1
    [fault] = faults_of(tmp_path, text.replace("Night Porter", "Nite Porter"))
    assert fault.span.line == line
    assert "Night Porter" in fault.help


def test_a_line_is_blamed_once_for_a_rule_with_all_that_is_wrong(tmp_path):
    text = (FOLDER / "decks" / "halloween.txt").read_text(encoding="utf-8")
    [fault] = faults_of(tmp_path, "Locales:\n2 Bat Roost\n" + text[text.index("Main:") :])
    assert "`locale_deck`" in fault.message and fault.line == 2
    assert "`count(locales)` is 2;" in fault.help and "card.starting)` is 0." in fault.help


def test_a_misspelt_card_does_not_hide_the_broken_rules(tmp_path):
    text = (FOLDER / "decks" / "halloween.txt").read_text(encoding="utf-8")
    text += "1 Tall Strangr\n5 Rummage\n"
    last = text.count("\n")
    expected = [("unknown-deck-card", last - 1), ("illegal-deck", last)]
    assert [(fault.code, fault.line) for fault in faults_of(tmp_path, text)] == expected
    (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    with pytest.raises(rulec.InvalidRuleset) as refusal:
        RULESET.start(decks=[tmp_path / "mine.txt", "christmas"])
    assert [(fault.code, fault.line) for fault in refusal.value.diagnostics] == expected


def test_a_game_does_not_start_with_an_illegal_deck(tmp_path):
    short = write_deck(tmp_path / "short.txt", deck_of(MAIN[:9]))
    with pytest.raises(rulec.Error, match="at least 40"):
        RULESET.start(players=2, decks=[short, "christmas"])


@pytest.mark.parametrize("has_own_effect", [False, True])
def test_the_readmes_new_card_takes_a_row_and_a_few_lines(tmp_path, has_own_effect):
    folder = shutil.copytree(FOLDER, tmp_path / "game")
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    row = readme.partition("```csv\n")[2].splitlines()[1]
    additions = {"cards/characters.csv": row.partition('"')[0] if has_own_effect else row}
    if has_own_effect:
        additions["effects.rules"] = readme.partition("```rules-part")[2].partition("```")[0]
    for name, text in additions.items():
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(text + "\n")
    [sweep] = [card for card in rulec.load(folder).cards if card["name"] == "Chimney Sweep"]
    assert ("make a move" if has_own_effect else "creations cost 1 less") in sweep["text"]


def test_a_save_carries_its_decks(tmp_path):
    path = write_deck(tmp_path / "mine.yaml", deck_of(MAIN[:10]))
    game = RULESET.start(players=2, seed=1, decks=[path, "surprises"])
    rng = random.Random(1)
    for _ in range(60):
        game.play(*eager_move(game, rng))
    path.unlink()
    restored = RULESET.restore(game.save())
    assert restored.state() == game.state()
    assert set(names_within(restored.state()["players"][0])) == {*MAIN[:10], *SIX_LOCALES}


ECHOES = """
card "Tatters" "Whenever a bell rings, ring the other.":
    when bell(high) if high and rings < {limit}:
        increase rings by 1
        announce bell(false)

card "Gravel" "The same.":
    when bell(high) if not high and rings < {limit}:
        increase rings by 1
        announce bell(true)

table:
    rings: int

event bell(high: bool)

rule bell_rope "Ending a turn rings the high bell.":
    when end_turn:
        announce bell(true)
"""


def before_the_echo(tmp_path, limit):
    """Seat 0 is about to end a turn, with two cards in play that trigger each other."""
    folder = shutil.copytree(FOLDER, tmp_path / "echoes")
    with (folder / "effects.rules").open("a", encoding="utf-8") as file:
        file.write(ECHOES.format(limit=limit))
    deck = write_deck(tmp_path / "deck.txt", deck_of(["Tatters", "Gravel", *MAIN[:5], *MAIN[-3:]]))
    game = rulec.load(folder).start(seed=1, decks=[deck, deck])
    while True:
        seat = game.waiting[0]
        row = {"row": game.state()["players"][seat]["row"]}
        if {"Tatters", "Gravel"} <= set(names_within(row)) and "end_turn" in game.moves(seat):
            return game, seat
        game.play(seat, game.preferred(seat, "town_planner")[0])


def test_two_cards_that_trigger_each_other_for_ever_are_both_named(tmp_path):
    game, seat = before_the_echo(tmp_path, 10**9)
    before = game.state()
    with pytest.raises(rulec.RuleFailure, match=r"(?s)(?=.*Tatters)(?=.*Gravel)"):
        game.play(seat, "end_turn")
    assert game.state() == before


def test_a_chain_of_a_hundred_triggers_finishes(tmp_path):
    game, seat = before_the_echo(tmp_path, 100)
    game.play(seat, "end_turn")
    assert game.state()["table"]["rings"] == 100


def attacked(tmp_path, defenders_card):
    """A game in which seat 0 has just aimed at seat 1, who holds this card and four plain ones."""
    tops = ["Wrong Turn", defenders_card]
    decks = [write_deck(tmp_path / f"{seat}.txt", deck_of(DEFENCE_DECK)) for seat in (0, 1)]
    game = RULESET.start(players=2, decks=decks, chance="manual")
    while game.waiting == (rulec.CHANCE,):
        outcomes = game.moves(rulec.CHANCE)
        if tops and sum(o.weight for o in outcomes) == 40:
            game.play(rulec.CHANCE, tops.pop(0))
        else:
            game.play(rulec.CHANCE, min(outcomes, key=lambda o: (o not in MAIN[:8], o)))
    for seat, move in [
        (0, "choose left"),
        (1, "choose left"),
        (0, "proclaim moving"),
        (0, "decline"),
        (1, "decline"),
        (0, "play Wrong Turn"),
        (0, "choose Player 2"),
    ]:
        game.play(seat, move)
    return game


def test_a_defender_is_asked_whatever_they_hold(tmp_path):
    armed, unarmed = attacked(tmp_path, "Not Tonight"), attacked(tmp_path, "Wrong Turn")
    assert list(armed.moves(1)) == ["defend Not Tonight", "allow"]
    assert list(unarmed.moves(1)) == ["allow"]
    assert armed.view(0) == unarmed.view(0)
    for game in armed, unarmed:
        game.play(1, "allow")
    assert armed.log(0) == unarmed.log(0)


def test_six_random_players_keep_the_declared_bounds_and_build_every_locale():
    assert soak(RULESET, 6, games=2) >= {*STARTING, *LOCALES}
