"""A strategy that never ends its turn stops each command, which names the bot and its move."""

import pytest

from tests.support.cli import run
from tests.support.sessions import BUSY, write_game

COUNTING = BUSY.replace("set me.fidgets to 1 - me.fidgets", "increase me.fidgets by 1")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (BUSY, ["play", "--watch", "--bots", "busy"]),
        (BUSY, ["play", "--watch", "--bots", "busy", "--format", "json"]),
        (BUSY, ["play", "--seat", 2, "--bots", "busy"]),
        (COUNTING, ["play", "--watch", "--bots", "busy", "--format", "json"]),
        (BUSY, ["test", "--games", 1]),
        (BUSY, ["simulate", "--bots", "busy", "--games", 1, "--jobs", 1, "--max-moves", 200]),
    ],
)
def test_it_is_named(tmp_path, monkeypatch, rules, words):
    monkeypatch.chdir(tmp_path)
    status, out, err = run(words[0], write_game(tmp_path, rules, 2), *words[1:])
    said = " ".join((out + err).split())
    assert (status, "`busy` play" in said, "`fiddle`" in said) == (1, True, True)


def test_a_long_run_of_one_move_that_does_end_is_no_loop(tmp_path):
    rules = BUSY.replace(
        "p acts until done: fiddle", "repeat 300 times:\n            p acts: done, fiddle"
    )
    folder = write_game(tmp_path, rules, 2)
    assert run("play", folder, "--watch", "--bots", "busy", "--format", "json").json["over"]
