"""The commands that docs/commands.md and the bundled games' READMEs show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from rulec.api.folder import bundled
from tests.support.cli import run

ROOT = Path(__file__).parents[2]


def commands_in(text, names):
    lines = re.findall(rf"^(?:\$ )?rulec ((?:{names}) .*)$", text, flags=re.MULTILINE)
    return list(map(shlex.split, lines))


@pytest.fixture(autouse=True)
def a_folder_with_a_deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "rulesets" / "nightmare_tcg" / "decks" / "halloween.txt", "my_deck.txt")


def test_the_manuals_commands_run_in_order():
    text = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = commands_in(text, "validate|play|replay|cards|code")
    assert len({words[0] for words in commands}) == 5
    for words in commands:
        status, out, err = run(*words)
        assert (status, err) == (0, ""), words
        assert out


@pytest.mark.parametrize("name", bundled())
def test_a_readmes_last_play_command_asks_for_a_move(name):
    text = (ROOT / "rulesets" / name / "README.md").read_text(encoding="utf-8")
    status, out, err = run(*commands_in(text, "play")[-1])
    assert (status, err) == (0, "")
    assert " 1. " in out or " AMOUNT" in out
