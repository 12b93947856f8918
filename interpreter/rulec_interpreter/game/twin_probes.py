"""Tries each move of a played game with the hidden cards swapped, to find twins worth playing.

A twin plays the whole game to test one twist, and a probe plays one move.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from rulec_interpreter.errors import Error
from rulec_interpreter.game.game import Game
from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twins import Reshuffle, Side
from rulec_interpreter.knowledge.references import References
from rulec_interpreter.knowledge.sight import Sight
from rulec_interpreter.runtime.driver import advance
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move


def moves_made(game: Game) -> list[tuple[int, Move]]:
    made, link = [], game._history
    while link is not None:
        link, mover, move = link
        made.append((mover, move))
    return made[::-1]


def suspects(
    game: Game, seat: int | None, twists: Twists, numbers: Iterable[int], random: Random
) -> Iterator[Reshuffle]:
    """The twists under which one of these moves reveals the same, and yet looks different."""
    real, tries = Side(game, seat, None, False), Counter(numbers)
    for number, (mover, move) in enumerate(moves_made(game)[: max(tries, default=-1) + 1]):
        probes = [
            (twist, _probe(real.game, real.sight.copy(), twist, mover, move, seat))
            for _ in range(tries[number])
            for twist in twists.lasting_through(number, random)
        ]
        real.play(mover, move)
        for twist, seen in probes if not real.game.over else ():
            facts = [(fact.revealed, fact.content) for fact in real.facts]
            is_alike = seen and [one for revealed, one in seen[0] if revealed] == real.revealed
            if is_alike and seen != (facts, _asked(real.game, seat)):
                yield twist
                break


def _asked(game: Game, seat: int | None) -> Any:
    return game.waiting, () if seat is None else game.shortlist(seat)


def _probe(
    real: Game, sight: Sight, twist: Reshuffle, mover: int, move: Move, seat: int | None
) -> tuple[list[tuple[bool, Any]], Any] | None:
    game, swap = real._copy(bare=True), twist.swap
    game._events, game._fired = [], real._fired[:]
    for card, other in swap.items():
        pile = game._w[other] = sight.where[other] = real._w[card]
        game._P[pile][real._P[pile].index(card)] = other
    try:
        References(game, lambda card, _: swap.get(card, card)).rewrite()
        advance(game, mover, move, 0)
        facts = [fact for event in game._events for fact in sight.take(event)]
        return facts + [(True, one) for one in sight.counters(game._s)], _asked(game, seat)
    except (Fault, Error, LookupError, TypeError, ValueError, StopIteration):
        # A swap need not give a position that the rules can reach.
        return None
