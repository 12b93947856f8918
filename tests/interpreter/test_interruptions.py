"""After any exception, at any point, a game is as it was."""

import sys
from itertools import count
from pathlib import Path

import pytest

import rulec
import rulec_interpreter
from tests.support.yard import yard

HOME = str(Path(rulec_interpreter.__file__).parent)
RULES = """
action pass_on(card in me.hand):
    move card to me.left.hand
    shuffle me.left.hand
    increase me.coins by 1
action overdraw:
    draw 1 from deck to me.hand
    decrease me.coins by 9
phase main:
    shuffle deck
    draw 3 from deck to player 1.hand
    repeat 2 times:
        for p in players:
            p acts: pass_on, overdraw
"""


def interrupted(act, line):
    """Whether Ctrl-C came at that line of the interpreter, counting all that `act` runs."""
    lines = count()

    def tracer(frame, event, _):
        if not frame.f_code.co_filename.startswith((HOME, "<rules>")):
            return None
        if event in ("call", "line") and next(lines) == line:
            raise KeyboardInterrupt
        return tracer

    outer = sys.gettrace()
    sys.settrace(tracer)
    try:
        act()
    except KeyboardInterrupt:
        return True
    except rulec.RuleFailure:
        pass
    finally:
        sys.settrace(outer)
    return False


def under_way(ruleset):
    game = ruleset.start(2, 1)
    game.play(0, game.moves(0)[0])
    game.view(0)
    game.play(1, game.moves(1)[0])
    return game


def everything(game):
    seen = [(game.view(seat), game.log(seat), game.moves(seat)) for seat in range(2)]
    return game.over, game.waiting, game.state(), game.save(), seen


def fails_and_is_read(game):
    try:
        game.play(0, "overdraw")
    finally:
        game.moves(0)


@pytest.mark.parametrize(
    "act",
    [
        lambda game: game.play(0, game.moves(0)[0]),
        lambda game: game.playout(1),
        fails_and_is_read,
        lambda game: (game.view(0), game.log(1), game.offers(0), game.resample(0, 1), game.clone()),
    ],
    ids=["a move", "a playout", "a failure and its undoing", "looking"],
)
def test_ctrl_c_at_any_line_changes_nothing(act):
    ruleset = yard(RULES)
    expected = everything(under_way(ruleset))
    # Whatever is compiled when first needed is there before the counting starts.
    interrupted(lambda: act(under_way(ruleset)), -1)
    for line in count():
        game = under_way(ruleset)
        if not interrupted(lambda game=game: act(game), line):
            break
        assert everything(game) == expected, line
        assert type(game) is rulec.Game
    assert line > 50


def test_changes_survive_ctrl_c():
    ruleset = yard(RULES)

    def behind():
        game = ruleset.start(2, 1)
        game.changes(1)
        for seat in range(2):
            game.play(seat, game.moves(seat)[0])
        return game

    expected = behind().changes(1)
    for line in count(step=7):
        game = behind()
        if not interrupted(lambda game=game: game.changes(1), line):
            break
        assert game.changes(1) == expected, line
    assert line > 50


def test_a_resample_survives_ctrl_c_while_its_knowledge_is_read():
    ruleset = yard(RULES)

    def guess():
        game = under_way(ruleset).resample(0, 1)
        game.play(0, game.moves(0)[0])
        return game

    expected = guess().view(1), guess().log(1)
    for line in count():
        game = guess()
        if not interrupted(lambda game=game: game.log(1), line):
            break
        assert (game.view(1), game.log(1)) == expected, line
    assert line > 50
