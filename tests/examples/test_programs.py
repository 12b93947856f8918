"""Runs each program of `examples/`, and the Python in the manuals for embedders."""

import io
import os
import re
import runpy
import subprocess
import sysconfig
from pathlib import Path

import pytest

import rulec
from rulec.bots import default_bot
from tests.support import needs
from tests.support.embedding import load

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, *arguments, typed=""):
        monkeypatch.setattr("sys.argv", [name, *arguments])
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def decimals(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text)]


def test_each_is_listed_and_tested():
    listing, tests = ((one.read_text("utf-8")) for one in (EXAMPLES / "README.md", Path(__file__)))
    for program in [*EXAMPLES.glob("*.py"), *EXAMPLES.glob("*.mjs")]:
        assert program.name in listing and f'"{program.name}"' in tests


def test_the_ten_line_embedding(run):
    assert len((EXAMPLES / "embed.py").read_text().splitlines()) <= 10
    assert re.fullmatch(r"Scores: \((-?\d+(, )?){4}\)\nWinning seats: \(\d.*\)\n", run("embed.py"))


def test_the_custom_bot_beats_random_play(run):
    own, others = decimals(run("custom_bot.py"))
    assert own > others + 2


def test_the_terminal_front_end(run):
    out = run("terminal_hearts.py", "1", typed="zz\n" + "\n" * 16)
    assert "`pass ZZ`" in out
    assert out.count("Hand: ") == 3 + 13
    scores = [int(number) for number in re.findall(r"-?\d+", out.splitlines()[-1])]
    assert sum(scores) in (-26, -78)
    assert "Scores" not in run("terminal_hearts.py", typed="\n")


def test_training_with_pettingzoo(run):
    needs.module("pettingzoo", "pettingzoo")
    untrained, *_, trained = decimals(run("train_pettingzoo.py"))
    assert trained > untrained + 0.5


def test_training_with_openspiel(run):
    needs.module("pyspiel", "openspiel")
    value, _, exploitability = decimals(run("train_openspiel.py"))
    assert value == pytest.approx(-1 / 18, abs=1e-3)
    assert exploitability < 0.01


def test_the_node_client():
    command = [needs.program("node", "Node.js 18 or later"), EXAMPLES / "engine_client.mjs"]
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    done = subprocess.run(
        [*command, "goofspiel"],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    expected = ["Goofspiel"]
    for seed in (1, 2, 3):
        game, ruleset = load("goofspiel").start(seed=seed), load("goofspiel")
        while not game.over:
            seat = game.waiting[0]
            bot = rulec.make_bot(default_bot(ruleset), ruleset, len(game.history))
            game.play(seat, bot.choose(game, seat) if seat else game.moves(0)[0])
        expected.append(f"Seed {seed}: scores {game.scores[0]} {game.scores[1]}")
    assert done.stdout.splitlines() == expected


@pytest.mark.parametrize("page", ["description", "python", "adapters"])
def test_the_manuals_python(page, tmp_path, monkeypatch):
    if page == "adapters":
        needs.module("pettingzoo", "pettingzoo"), needs.module("pyspiel", "openspiel")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    blocks, names = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE), {}
    assert blocks
    for block in blocks:
        exec(block, names)


def test_the_manual_has_every_public_name():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    members = {*dir(rulec.Game), *dir(rulec.Ruleset), *dir(rulec.Move)} - set(dir(str))
    for name in {*rulec.__all__, *members}:
        assert name.startswith("_") or re.search(rf"[`.]{name}\b", text), name
