"""A ruleset's code in words: true, without code, and in any language."""

import re
from gettext import NullTranslations
from pathlib import Path

import pytest

import rulec
from rulec.common.narration.english import without_preposition
from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import walk
from rulec_dsl.speech import Language, speaking
from tests.reference.generator import seeded_case
from tests.support.cli import check_schema
from tests.support.embedding import BUNDLED, load

PHRASEBOOK = Path(__file__).parent / "phrasebook" / "phrasebook.rules"
LIKE_CODE = re.compile(r"[_=<>*`{}]|\w\(|\w\.\w")
SMALL = """\
rulec 1

game "Small" "A small game.":
    players 2

enum Crop: oats, rye

card Beast

table:
    n: int
    herd: pile of Beast

cards Beast from "beasts.csv" into herd

ability eats(crop: Crop, n: int) "It eats {n} sack(s) of {crop}."
ability naps "It naps."

value knot: int = 1 - (2 - (3 - (4 - (5 - (6 - n)))))
value told: int "What is left." = 1 - (2 - (3 - (4 - (5 - (6 - n)))))

phase main "All of it.":
    if knot + told > 1 - (2 - (3 - (4 - (5 - n)))):
        do feed(2)

phase feed(sacks: int):
    draw sacks from herd to herd
    end feed
"""
BEASTS = 'name,abilities,text\nOx,"eats(rye, 1); naps",\nHen,naps,It dozes.\n'
JAPANESE = """\
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: ja\\n"

msgid "It eats {n} sack(s) of {crop}."
msgstr "{crop}を{n}袋食べる。"

msgid "It naps."
msgstr "昼寝をする。"

msgid "It dozes."
msgstr "まどろむ。"

msgid "rye"
msgstr "ライ麦"

msgid "feed"
msgstr "餌やり"

msgid "All of it."
msgstr "すべて。"
"""


@pytest.fixture(scope="module")
def phrasebook():
    return rulec.load(PHRASEBOOK)


@pytest.fixture(scope="module")
def small():
    return rulec.load_files({"small.rules": SMALL, "beasts.csv": BEASTS, "ja.po": JAPANESE})


def named(items):
    return {item["name"]: item for item in items}


def all_words(data):
    """Each phrase of a description, in order."""
    if isinstance(data, dict):
        yield from (data[key] for key in ("words", "faces", "first") if data.get(key))
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from all_words(inner)


def text_of(words):
    return "".join(run if isinstance(run, str) else run["text"] for run in words)


def is_marked(words):
    return any(isinstance(run, dict) and run.get("code") for run in words)


def test_each_line_of_the_phrasebook_reads_as_it_should(phrasebook):
    described = phrasebook.describe()
    buy = named(described["actions"])["buy"]["steps"]
    assert [text_of(step["words"]) for step in buy[:2]] == [
        "choose one beast from the market whose cost is at most your coins",
        "choose one bid from 1 to 3, in secret",
    ]
    written = re.findall("  #: (.*)", PHRASEBOOK.read_text("utf-8"))
    assert [text_of(words) for words in all_words([buy[2:], described["phases"]])] == written
    assert text_of(named(described["values"])["spread"]["words"]) == (
        "(the highest of “costs”) minus (the lowest of “costs”)."
        " Here “costs” means that card's cost, for each card in the player's hand"
    )


def test_the_phrasebook_has_every_kind_of_node_and_every_built_in(phrasebook):
    model = phrasebook._model
    nodes = list(walk(*model.phases.values(), *model.actions.values(), *model.values.values()))
    kinds = {
        kind
        for kind in vars(m).values()
        if isinstance(kind, type) and issubclass(kind, m.Expr | m.Stmt | m.Hook)
    }
    # `walk` passes over a plain literal.
    assert kinds - set(map(type, nodes)) == {m.Expr, m.Stmt, m.Hook, m.Literal}
    unused = BUILT_INS.keys() - {node.name for node in nodes if isinstance(node, m.Builtin)}
    unused -= {node.function for node in nodes if isinstance(node, m.Ranked)}
    assert unused == {name for name, row in BUILT_INS.items() if row.reads == "host"}


@pytest.mark.parametrize("game", BUNDLED)
def test_no_bundled_game_has_code_in_its_words(game):
    phrases = list(all_words(load(game).describe()))
    assert phrases
    assert [words for words in phrases if is_marked(words)] == []
    assert list(filter(LIKE_CODE.search, map(text_of, phrases))) == []


def test_what_words_would_tangle_is_marked_with_its_place(small):
    described = check_schema("description", small.describe())
    (step,) = named(described["phases"])["main"]["steps"]
    (mark,) = step["words"]
    line = next(n for n, text in enumerate(SMALL.split("\n"), 1) if "if knot" in text)
    assert (mark["code"], mark["source"]) == (True, {"file": "small.rules", "line": line})
    assert text_of(step["steps"][0]["words"]) == "Feed, with 2 as the sacks"
    values = named(described["values"])
    assert is_marked(values["knot"]["words"])
    assert values["told"]["words"] == ["What is left"]


class Blotted(NullTranslations):
    """A language that keeps only the gaps of a message, in the opposite order."""

    def gettext(self, message):
        return "〜".join(["", *reversed(re.findall(r"\{\w+\}", message)), ""])

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, n):
        return self.gettext(many)


class BlottedTerms(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{[^}]*\})|[A-Za-z]", lambda found: found[1] or "あ", message)


def test_no_english_is_left_in_another_language(phrasebook):
    with speaking(Language("xx", Blotted(), BlottedTerms())):
        described = phrasebook.describe()
    texts = [text_of(words) for words in all_words(described)]
    assert len(texts) > 100
    assert [text for text in texts if re.search("[a-z]", text)] == []
    moving = named(described["phases"])["main"]["steps"][1]["steps"][0]["words"]
    assert [type(run) for run in moving] == [str, str, str, dict, str]
    assert moving[3]["phase"] == "moving"


def test_a_cards_text_is_translated_before_its_arguments_are_filled_in(small):
    described = small.describe("ja")
    assert {card["name"]: card["text"] for card in described["cards"]} == {
        "Ox": "ライ麦を1袋食べる。昼寝をする。",
        "Hen": "まどろむ。",
    }
    assert described["card_rules"]["Ox"][0] == {
        "name": "eats",
        "text": "ライ麦を1袋食べる。",
        "arguments": ["rye", 1],
    }
    main, feed = (named(described["phases"])[name] for name in ("main", "feed"))
    assert main["text"] == "すべて。"
    assert {"text": "餌やり", "phase": "feed"} in feed["steps"][1]["words"]
    assert described["translated_names"].items() >= {"rye": "ライ麦", "feed": "餌やり"}.items()
    assert small.describe()["translated_names"] == {}
    assert small.describe()["cards"][0]["text"] == "It eats 1 sack of rye. It naps."


@pytest.mark.parametrize("seed", range(100, 106))
def test_generated_rules_leave_no_gap_unfilled(seed):
    phrases = [one for one in all_words(seeded_case(seed).load().describe()) if not is_marked(one)]
    assert phrases
    assert [text for text in map(text_of, phrases) if "{" in text] == []


def test_a_name_keeps_a_last_word_that_is_part_of_it():
    assert list(map(without_preposition, ["raise to", "all in"])) == ["raise", "all in"]
