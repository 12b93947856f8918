"""Ranks a seat's legal moves by one of the ruleset's strategies."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from rulec_interpreter.lower.strategies import PICKS, RANK, Ranking
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.hidden_cards import as_seen, pointing_slots
from rulec_interpreter.runtime.state import Record, State


def ranking(setup: Setup, name: str, step: int) -> Callable[..., Any]:
    """A function from (game, frame, seat, legal moves) to the best of those moves."""
    wanted = Ranking(setup.model.strategies[name], setup.plan.pauses[step], setup.plan.domains)
    answers = setup.components.answers((Ranking, name, step), wanted.write)
    rank, slots = answers[RANK], lru_cache(1)(partial(pointing_slots, setup.layout))

    def rank_as_seen(game: State, frame: Record, seat: int, legal: Any) -> Any:
        picks = answers[PICKS](game, frame, seat, legal)
        return rank(as_seen(game, seat, slots(len(game._w))), frame, seat, legal, picks)

    setup.rankings[name, step] = rank_as_seen if PICKS in answers else rank
    return setup.rankings[name, step]
