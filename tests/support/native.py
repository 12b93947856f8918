"""Plays one game in Python and natively, and compares all that is left of it."""

from typing import Any

from rulec_interpreter.program.runner import Runner
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.driver import first_luck, play_out
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.positions import copy_of, history_of
from rulec_interpreter.runtime.state import State

PARTS = ("moves", "failed", "budgets", "scores", "winners", "values", "piles", "places", "lasting")


def played_out(
    game: State, luck: int
) -> tuple[list[tuple[int, Move]], bool, list[int], list[int], tuple[int, ...], Any, Any, Any, Any]:
    copy, has_failed = copy_of(game), False
    try:
        play_out(copy, luck)
    except Fault:
        has_failed = True
    budgets = [copy._steps, copy._work, copy._changes, copy._moves_left]
    made = history_of(copy)
    return (
        made,
        has_failed,
        budgets,
        scores(copy),
        winners(copy),
        copy._s,
        copy._P,
        copy._w,
        copy._lasting,
    )


def natively(runner, entry, *arguments):
    before = runner.fallbacks
    result = runner.run(entry, *arguments)
    assert runner._instance and runner.fallbacks == before, "it did not run natively"
    return result


def _as_words(value, texts):
    if isinstance(value, list | tuple):
        return tuple(_as_words(one, texts) for one in value)
    return texts[value] if type(value) is str else value


def native_playout(game, seed):
    """The moves of `game.playout(seed)` as native code makes them, and whether the last failed."""
    game, luck = game.clone(trace=False), first_luck(seed)
    runner = game._setup.runner(played_out, lambda: Runner(game._setup, [played_out]))
    found, expected = natively(runner, played_out, game, luck), played_out(game, luck)
    texts = runner._instance._data.texts
    for part, native, python in zip(PARTS, found, expected, strict=True):
        assert _as_words(native, texts) == _as_words(python, texts), f"the {part} differ"
    return found[:2]
