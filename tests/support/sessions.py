"""Plays a small game in `rulec play`, from a script or as if at a terminal."""

import json
from unittest.mock import patch

from rulec.terminal.keyboard import Keyboard
from tests.support.cli import run

HEAD = 'rulec 1\n\ngame "Test":\n    players {players}\n\n'

BUSY = """\
player:
    fidgets: int

phase main:
    for p in players:
        p acts until done: fiddle

action done

action fiddle:
    set me.fidgets to 1 - me.fidgets

strategy busy:
    avoid done
"""


def write_game(parent, rules, players=1, **tables):
    folder = parent / "game"
    folder.mkdir(exist_ok=True)
    (folder / "game.rules").write_text(HEAD.format(players=players) + rules, encoding="utf-8")
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def at_a_terminal(is_terminal):
    def set_up(self, screen, as_usual=Keyboard.__init__):
        as_usual(self, screen)
        self.is_terminal = is_terminal

    return patch.object(Keyboard, "__init__", set_up)


class Session:
    """`screens` has what was printed before the first line and after each, on one line each.

    A line may be a function, which is called when its turn comes, and gives what is typed.
    """

    def __init__(self, tmp_path, game, *lines, words=(), terminal=False, seed=1):
        file = tmp_path / "session.json"

        def typed():
            yield from (line() if callable(line) else line for line in lines)
            yield "/quit"

        with at_a_terminal(terminal):
            words = (*words, *(("--seed", seed) if seed else ()))
            self.outcome = run("play", game, "--save", file, *words, typed=typed())
        assert (self.outcome.status, self.outcome.err) == (0, "")
        self.screens = [" ".join(one.split()) for one in self.outcome.out.split("\n> ")]
        self.text = " ".join(self.outcome.out.split())
        self.save = json.loads(file.read_text(encoding="utf-8"))
        self.moves = [move for seat, move in self.save["moves"] if seat == 0]
