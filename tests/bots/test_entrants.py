from pathlib import Path

import pytest

from tests.support.cli import run
from tests.support.lab import simulate, write_duel

BOT = """\
class Clubber:
    def __init__(self, ruleset, seed):
        print("Hello")

    def choose(self, game, seat):
        return "pick Club"
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(BOT)
    return write_duel(tmp_path, "Club,1", "Club,50")


def test_commands_take_a_python_bot(duel):
    result = simulate(duel, "--bots", "bot.py:Clubber,random", "--games", 20)
    assert result["bots"]["bot.py:Clubber"]["mean_score"] > 50
    assert "Player 1 picks Club." in run("play", duel, "--watch", "--bots", "bot.py:Clubber").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return 1 / 0", "bot.py:6: ZeroDivisionError"),
        ("return 'pick Pike'", "'pick Pike', which is not a legal move"),
        ("game.play(seat, 'pick Axe')", "played in the game itself"),
    ],
)
def test_a_bots_fault_fails_its_game(duel, line, message):
    Path("bot.py").write_text(BOT.replace('return "pick Club"', line))
    result = simulate(duel, "--bots", "bot.py:Clubber", "--games", 3, status=1)
    assert result["failed"] == 3 and message in result["failures"][0]["message"]


@pytest.mark.parametrize(
    ("spec", "source", "message"),
    [
        ("bot.py", BOT, "bot.py:MyBot"),
        ("other.py:Clubber", BOT, "does not exist"),
        ("bot.py:Club", BOT, "no class or function `Club`"),
        ("bot.py:Clubber", BOT.replace(", ruleset, seed", ""), "`Clubber(ruleset, seed)`"),
        ("bot.py:Clubber", "class (", "SyntaxError"),
    ],
)
def test_a_bot_that_cannot_be_made_is_explained(duel, spec, source, message):
    Path("bot.py").write_text(source)
    outcome = run("simulate", duel, "--bots", spec)
    assert outcome.status and not outcome.out and message in outcome.err
