"""A ruleset's `.po` files: writing them, reading them, and playing in their languages."""

import re

import polib
import pytest

import rulec
from rulec.terminal.screen import Screen
from rulec_dsl.po_files import read_po
from tests.support.checking import ROOT
from tests.support.cli import run

RULES = """\
rulec 1

game "Orchard" "Pick fruit.":
    players 2

card Fruit:
    price: int

table:
    deck: pile of Fruit

player:
    hand: pile of Fruit, seen by owner
    coins: int

cards Fruit from "fruit.csv" into deck

phase main:
    for p in players:
        draw 2 from deck to p.hand
    for p in players:
        p acts: sell

action sell(fruit in me.hand) "Sell a fruit.":
    move fruit to deck
    increase me.coins by fruit.price
    tell "{me} earns {fruit.price} coin(s)."

rule cheap "Dear fruit cannot be sold.":
    sell(fruit) requires fruit.price < 30

variant generous "Everybody is paid more.":
    drop rule cheap
"""
FRUIT = "name,price\nApple,1\nPear,22\nPlum,5\nQuince,40\n"
FIREWORKS = """\
rulec 1

game "花火大会":
    players 1
    language "ja"

card 札

table:
    山札: pile of 札

player:
    手札: pile of 札

cards 札 from "cards.csv" into 山札

phase main:
    for p in players:
        draw 1 from 山札 to p.手札
        p acts: 上げる

action 上げる(玉 in me.手札)
"""


@pytest.fixture
def orchard(tmp_path):
    folder = tmp_path / "orchard"
    folder.mkdir()
    (folder / "orchard.rules").write_text(RULES)
    (folder / "fruit.csv").write_text(FRUIT)
    return folder


def translate(folder, code="pl"):
    outcome = run("translate", folder, "--language", code)
    assert (outcome.status, outcome.err) == (0, "")
    return polib.pofile(folder / f"{code}.po")


def fill(catalogue, **wordings):
    """By the start of each original."""
    for start, wording in wordings.items():
        entry = next(one for one in catalogue if one.msgid.lstrip("{").startswith(start))
        if isinstance(wording, list):
            entry.msgstr_plural = dict(enumerate(wording))
        else:
            entry.msgstr = wording
    catalogue.save()


def log_of(game):
    return [entry["text"] for entry in game.log(0)]


def test_a_new_catalogue_has_every_word_with_its_place(orchard):
    catalogue = translate(orchard)
    wanted = {"Orchard", "Pick fruit.", "fruit", "coins", "sell", "Sell a fruit.", "Quince"}
    wanted |= {"Dear fruit cannot be sold.", "generous", "Everybody is paid more."}
    assert wanted <= {one.msgid for one in catalogue}
    assert catalogue.find("Quince").occurrences == [("fruit.csv", "5")]
    assert catalogue.find("Sell a fruit.").comment == "Explains the action `sell`."
    assert catalogue.metadata["Plural-Forms"].startswith("nplurals=3;")
    assert polib.pofile(orchard / "rulec.pl.po").find("Player {n}").msgstr == ""
    assert run("validate", orchard, "--strict").status == 0


def test_a_language_that_ships_needs_no_file_for_rulecs_words(orchard):
    translate(orchard, "ja")
    assert [path.name for path in orchard.glob("*.po")] == ["ja.po"]


def test_a_bundled_game_is_not_written_to_by_its_name():
    outcome = run("translate", "hearts", "--language", "de")
    assert (outcome.status, "--from hearts" in outcome.err) == (2, True)
    assert rulec.load("hearts").languages == ("en",)


def test_a_game_speaks_the_catalogues_with_their_plurals(orchard):
    earns = ["{me}: 1 moneta", "{me}: {fruit.price} monety", "{me}: {fruit.price} monet"]
    fill(translate(orchard), me=earns, Pear="Gruszka", Dear="Za drogo.")
    fill(polib.pofile(orchard / "rulec.pl.po"), **{"Player {n}": "Gracz {n}"})
    ruleset = rulec.load(orchard)
    assert (ruleset.language, ruleset.languages) == ("en", ("en", "pl"))
    game = ruleset.start(seed=1)
    with ruleset.speaking("pl_PL"):
        game.play(0, "sell Pear")
        assert [reason.text for reason in game.why_not(1, "sell Quince")] == ["Za drogo."]
        game.play(1, "sell Plum")
        polish, save = log_of(game), game.save()
    assert {"Gracz 1: 22 monety", "Gracz 2: 5 monet"} <= set(polish)
    assert any("Gruszka" in line for line in polish)
    assert "Player 1 earns 22 coins." in log_of(game)
    assert save == ruleset.restore(save).save()


def test_an_update_loses_nothing(orchard):
    catalogue = translate(orchard)
    catalogue.find("Pear").tcomment = "Ask Ola."
    catalogue.metadata["Last-Translator"] = "Ola"
    fill(catalogue, Apple="Jabłko", Pear="Gruszka", Sell="Sprzedaj owoc.", Quince="Pigwa")
    file = orchard / "pl.po"
    file.write_text(file.read_text("utf-8") + "# The end.\n", "utf-8")
    (orchard / "fruit.csv").write_text(FRUIT.replace("Apple", "Fig"))
    (orchard / "orchard.rules").write_text(RULES.replace("Sell a fruit.", "Sell one fruit."))

    catalogue = translate(orchard)
    assert (catalogue.find("Pear").msgstr, catalogue.find("Pear").tcomment) == (
        "Gruszka",
        "Ask Ola.",
    )
    assert catalogue.metadata["Last-Translator"] == "Ola"
    assert "# The end." in file.read_text("utf-8")
    reworded = catalogue.find("Sell one fruit.")
    assert (reworded.msgstr, reworded.fuzzy) == ("Sprzedaj owoc.", True)
    assert rulec.load(orchard).describe("pl")["actions"][0]["text"] == "Sell one fruit."
    assert "Jabłko" in [one.msgstr for one in catalogue.obsolete_entries()]
    before = file.read_bytes()
    translate(orchard)
    assert file.read_bytes() == before

    (orchard / "fruit.csv").write_text(FRUIT)
    assert translate(orchard).find("Apple").msgstr == "Jabłko"


HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural={};"\n'
MISTAKES = {
    'msgid "{me} wins"\nmsgstr "{mee} gewinnt"': (2, "Did you mean `{me}`"),
    'msgid "{me} wins"\nmsgstr "Sieg"': (2, "leaves out the gap `{me}`"),
    'msgid "{me} wins"\nmsgstr "{me.__class__}"': (2, "has no gap"),
    'msgid "{me} wins"\nmsgstr "{me}{me}{me}{me}"': (2, "too often"),
    'msgid "Pear"\nmsgstr "Birne': (2, "one pair of quotes"),
    'msgid "Pear"\nmsgstr “Birne”': (2, "straight quotes"),
    'msgid "Pear"\nmsgstr ""Birne': (2, "one pair of quotes"),
    'msgid "Pear"\nBirne': (2, "no part of an entry"),
    'msgid "Pear"\n\nmsgid "Plum"\nmsgstr ""': (3, "unfinished"),
    'msgid "Pear"\nmsgstr "a"\nmsgid "Pear"\nmsgstr "b"': (3, "two entries"),
    'msgid "Pear"\nmsgstr "\x1b[2J"': (2, "U+001B"),
    'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\nmsgstr[1] ""': (3, "`msgstr[1]`"),
    HEADER.format("n"): (2, "Plural-Forms"),
    HEADER.format("1/(n-7)>9"): (2, "Plural-Forms"),
    HEADER.format("n**n**n"): (2, "Plural-Forms"),
    HEADER.format("exit()"): (2, "Plural-Forms"),
    HEADER.format("(" * 400 + "0" + ")" * 400): (2, "Plural-Forms"),
}


@pytest.mark.parametrize("text", MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_named_with_its_place(text):
    ruleset = rulec.load_files({"orchard.rules": RULES, "fruit.csv": FRUIT, "de.po": text})
    assert ruleset.describe()["title"] == "Orchard"
    with pytest.raises(rulec.InvalidRuleset) as raised:
        ruleset.describe("de")
    (found,), (line, words) = raised.value.diagnostics, MISTAKES[text]
    assert (found.file, found.line, found.code) == ("de.po", line, "bad-translation")
    assert words in found.message + found.help


def test_a_broken_file_is_reported_and_never_written_over(orchard):
    (orchard / "de.po").write_text(broken := 'msgid "Pear"\nmsgstr "Birne\n')
    for words in (["validate", orchard], ["translate", orchard, "--language", "de"]):
        outcome = run(*words)
        assert outcome.status == 1
        assert "de.po:2:1" in outcome.out + outcome.err
    assert (orchard / "de.po").read_text() == broken


@pytest.mark.parametrize("rule", ["nplurals=INTEGER; plural=EXPRESSION;", "nplurals=99; plural=0;"])
def test_a_catalogue_with_faulty_plural_forms_is_not_updated(orchard, rule):
    (orchard / "de.po").write_text(text := f'msgid ""\nmsgstr "Plural-Forms: {rule}"\n')
    outcome = run("translate", orchard)
    assert outcome.status == 1 and "de.po:2:1" in outcome.out + outcome.err
    assert (orchard / "de.po").read_text() == text


def test_a_file_that_is_only_a_path_is_not_followed(orchard):
    (orchard / "other.txt").write_text('msgid "Orchard"\nmsgstr "Obst"\n')
    (orchard / "de.po").write_text(str(orchard / "other.txt"))
    with pytest.raises(rulec.InvalidRuleset):
        rulec.load(orchard).describe("de")


@pytest.mark.parametrize("code", ["fr", "../pl", "", "Japanese"])
def test_an_unknown_language_is_refused(orchard, code):
    with pytest.raises(rulec.InvalidSettings, match="Give `en` or `ja`"):
        rulec.load(orchard).speaking(code)


def test_a_game_that_is_written_in_japanese_speaks_it():
    ruleset = rulec.load_files({"hanabi.rules": FIREWORKS, "cards.csv": "name\n花火\n"})
    game = ruleset.start()
    assert log_of(game) == ["花火が山札からプレイヤー1の手札へ移った。"]
    assert "いま選べません" in game.why_not(0, "捨てる")[0].text
    assert ruleset.describe()["language"] == "ja"
    with ruleset.speaking("en"):
        assert log_of(game)[0].startswith("花火 goes from")


def test_the_standard_library_is_translated():
    out = run("play", "hearts", "--language", "ja", "--watch", "--bots", "random", "--seed", 1).out
    assert "スペードのクイーン" in out.replace("\n", "").replace(" ", "")
    assert "がトリックを取った。" in out


def test_a_japanese_line_breaks_neither_a_number_nor_before_a_stop(capsys):
    screen = Screen()
    for screen.width in range(30, 44):
        screen.line(sentence := "このモンスターは、勝利点1600を得る。" * 3)
        lines = capsys.readouterr().out.splitlines()
        assert "".join(lines) == sentence
        assert not any(re.match("[、。ー06]", line) for line in lines)


def test_a_japanese_game_is_translated_into_english(tmp_path):
    (tmp_path / "hanabi.rules").write_text(FIREWORKS, "utf-8")
    (tmp_path / "cards.csv").write_text("name\n花火\n", "utf-8")
    assert "need no catalogue" in run("translate", tmp_path, "--language", "ja").out
    fill(translate(tmp_path, "en"), 花火大会="Fireworks", 山札="deck", 手札="hand")
    ruleset = rulec.load(tmp_path)
    with ruleset.speaking("en"):
        assert log_of(ruleset.start()) == ["花火 goes from the deck to Player 1's hand."]


def test_the_manuals_examples(capsys):
    page = (ROOT / "docs/translating.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.endswith("\nギフトクラフト\n")
    german, polish = re.findall(r"```po\n(.*?)```", page, re.DOTALL)
    three_forms = HEADER.format("n % 3").replace("=2", "=3")
    for text in (german, three_forms + polish):
        assert read_po("manual.po", text.encode()).diagnostics == []
    head = re.search(r"```rules-part\n(.*?)```", page, re.DOTALL)[1]
    rules = f'rulec 1\n{head}phase main:\n    tell "はい"\n'
    assert rulec.load_files({"hanabi.rules": rules}).language == "ja"
