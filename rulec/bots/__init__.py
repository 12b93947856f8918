"""Players that the computer plays. Only `Bot` and `make_bot` are public, as `rulec`'s."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Protocol

import rulec
from rulec.bots.greedy import Greedy
from rulec.bots.mcts import TreeSearch
from rulec.bots.simple import Follower, RandomBot
from rulec.common.described import described
from rulec_dsl.suggestions import nearest
from rulec_interpreter.program.runner import is_native

MOST_PLAYOUTS = 1_000_000
_SEARCHES: dict[str, tuple[Callable[[int, int], Chooser], int]] = {
    "greedy": (Greedy, 3),
    "mcts": (TreeSearch, 100),
}
_LEARNERS = ("learned", "expert")
_MOST_EFFORT = 10_000
# Rules may change at every save, so it must not practise for long.
OPPONENT = "expert:25"


class Bot(Protocol):
    """Plays one seat of one game."""

    def choose(self, game: rulec.Game, seat: int) -> rulec.Move | str:
        """One of `game.moves(seat)`, or its text. It leaves the game as it is."""


class Chooser(Protocol):
    """Our own bots can also be held to some of the legal moves."""

    def choose(
        self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()
    ) -> rulec.Move: ...


def make_bot(spec: str, ruleset: rulec.Ruleset, seed: int) -> Chooser:
    """`random`, a strategy, or `learned`, `expert`, `greedy` or `mcts` with a budget or none.

    It never runs a file, so `spec` may come from anybody. A search needs a traced game.
    """
    if spec in ruleset.strategies:
        return Follower(spec, seed)
    if spec == "random":
        return RandomBot(seed)
    name, colon, budget = spec.partition(":")
    if name not in (*_SEARCHES, *_LEARNERS):
        known = ["random", *_SEARCHES, *_LEARNERS, *ruleset.strategies]
        if name in known:
            raise rulec.InvalidSettings(f"The bot `{name}` takes no budget. Write `{name}`.")
        near = nearest(name, known)
        hint = f"Did you mean `{near}`?" if near else f"This game has: {', '.join(known)}."
        raise rulec.InvalidSettings(f"There is no bot `{spec}`. {hint}")
    if name in _LEARNERS:
        return _learner(name, budget if colon else "100", ruleset, seed)
    search, usual = _SEARCHES[name]
    if colon and not (re.fullmatch("[0-9]{1,9}", budget) and 1 <= int(budget) <= MOST_PLAYOUTS):
        raise rulec.InvalidSettings(
            f"The budget in `{spec}` must be a number of playouts from 1 to {MOST_PLAYOUTS:,}, "
            f"as in `{name}:{usual}`."
        )
    return search(int(budget) if colon else usual, seed)


def _learner(name: str, effort: str, ruleset: rulec.Ruleset, seed: int) -> Chooser:
    from rulec.bots.expert import Expert
    from rulec.bots.learned import Learned

    if not (re.fullmatch("[0-9]{1,9}", effort) and 1 <= int(effort) <= _MOST_EFFORT):
        raise rulec.InvalidSettings(
            f"The budget in `{name}:{effort}` must be a percentage of the usual effort, from 1 to "
            f"{_MOST_EFFORT:,}, as in `{name}:10`."
        )
    return (Learned if name == "learned" else Expert)(ruleset, int(effort), seed)


def default_bot(ruleset: rulec.Ruleset) -> str:
    """Whom people play against."""
    return described(ruleset).data["bot"] or (OPPONENT if is_native() else "mcts")
