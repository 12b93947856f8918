"""Ways to play. Uniformly random players seldom get far in a game, so a search mixes several."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from random import Random
from typing import TypeAlias

import rulec

Made: TypeAlias = tuple[int, str]
Style: TypeAlias = Callable[[rulec.Game], Made]

_WHIM = 0.15
_LOOKAHEAD = 8


def uniform(random: Random) -> Style:
    def choose(game: rulec.Game) -> Made:
        seat = random.choice(game.waiting)
        return seat, random.choice(game.moves(seat))

    return choose


def mixed(random: Random, strategies: Sequence[str], wishes: Collection[str] = ()) -> Style:
    """Each seat is uniformly random, or has a taste for some actions, or follows a strategy.

    Whoever can make one of the `wishes` mostly does.
    """
    tastes: dict[str, float] = defaultdict(lambda: random.choice((0.1, 1, 1, 10)))

    def by_taste(game: rulec.Game, seat: int) -> str:
        moves = game.shortlist(seat)
        actions = list(dict.fromkeys(move.action for move in moves))
        (action,) = random.choices(actions, [tastes[one] for one in actions])
        return random.choice([move for move in moves if move.action == action])

    def by_chance(game: rulec.Game, seat: int) -> str:
        return random.choice(game.moves(seat))

    def by_strategy(name: str) -> Callable[[rulec.Game, int], str]:
        return lambda game, seat: random.choice(
            game.moves(seat) if random.random() < _WHIM else game.preferred(seat, name)
        )

    ways: list[Callable[[rulec.Game, int], str]] = [by_chance, by_taste]
    if strategies:
        ways += [by_strategy(random.choice(strategies)) for _ in range(2)]
    if random.random() < 0.5:
        ways = [random.choice(ways)]
    seated: dict[int, Callable[[rulec.Game, int], str]] = defaultdict(lambda: random.choice(ways))

    def choose(game: rulec.Game) -> Made:
        seat = random.choice(game.waiting)
        wished = [wish for wish in wishes if wish in game.moves(seat)]
        if wished and random.random() > _WHIM:
            return seat, wished[-1]
        return seat, seated[seat](game, seat)

    return choose


def scripted(moves: Sequence[Made]) -> Style:
    """Keeps to the moves as well as it can, and otherwise makes the last on offer: often a pass."""
    script = deque(moves)

    def choose(game: rulec.Game) -> Made:
        for skipped, (seat, text) in enumerate(islice(script, _LOOKAHEAD)):
            if seat in game.waiting and text in game.moves(seat):
                for _ in range(skipped + 1):
                    script.popleft()
                return seat, text
        return game.waiting[0], game.moves(game.waiting[0])[-1]

    return choose
