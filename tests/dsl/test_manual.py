"""Each snippet of the language reference and of the page on tables is part of a game that plays."""

import re
from pathlib import Path

import pytest

from rulec.api.ruleset import from_files
from rulec.testing.examples import run_examples
from rulec.testing.inside import with_variants
from tests.support.cases import split_files
from tests.support.checking import ROOT, Memory
from tests.support.tables import workbook

PAGES = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("language.md", "tables.md"))
SNIPPETS = re.findall(r"```rules(?:-part)?\n(.*?)```", PAGES, re.DOTALL)
_, *_PARTS = re.split(
    r"^# --- (.*)\n",
    Path(__file__).with_name("manual_contexts.rules").read_text("utf-8"),
    flags=re.MULTILINE,
)
CONTEXTS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))
HEAD = 'rulec 1\ngame "Manual":\n    players 2 to 4\n'
LANDS = re.search(r"```csv\n(.*?)```", PAGES, re.DOTALL)[1]
PLAIN_LANDS = "name,terrain\nGlade,forest\n"


def files_around(snippet):
    (start,) = (start for start in CONTEXTS if snippet.startswith(start))
    own, others = split_files(CONTEXTS[start])
    files = {
        "lands.csv": LANDS if "ability draws" in own else PLAIN_LANDS,
        "plain_lands.csv": PLAIN_LANDS,
        "characters.csv": "name\nNight Porter\n",
        "manual.rules": ("" if snippet.startswith("rulec") else HEAD) + snippet + own,
        **others,
    }
    if ".xlsx" in snippet:
        files["cards.xlsx"] = workbook(
            Notes=[["name"]], Lands=[["name", "terrain"], ["Fen", "forest"]]
        )
    return files


@pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda snippet: snippet[:30])
def test_a_snippet_plays(snippet):
    plain = from_files(Memory(files_around(snippet)), "manual.rules", "manual")
    for ruleset in (plain, *(with_variants(plain, [variant]) for variant in plain.variants)):
        game = ruleset.start(2, seed=1)
        game.playout(1)
        assert game.over
    assert [result.failure for result in run_examples(plain).results if result.failure] == []


def test_each_context_has_its_snippet():
    assert len(SNIPPETS) == len(CONTEXTS)
