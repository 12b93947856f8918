"""Two small networks: one scores each move by what the seat sees, and one foretells the result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulec.bots.learning.senses import Eye, Inputs, Senses, look, look_at_move, new_eye
from rulec_interpreter.runtime.driver import LUCK_MODULUS
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import AMOUNTS_OFFERED, shortlist, some_places
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import State
from rulec_interpreter.runtime.vectors import WIDTH, add_scaled, dot, rectify

# The first two rows of a network.
BIAS, OUTPUT = range(2)
_MOST_MOVES = 400
# Practice tries poor moves on purpose. In play, the scores count for this much more.
_RESOLVE = 3.0
_LEAST_POWER, _SQUARINGS = -30.0, 6


class Network(NamedTuple):
    """One hidden layer, with `WIDTH` weights for each row, and one more that goes round it."""

    hidden: list[float]
    direct: list[float]


class Mind(NamedTuple):
    """Its aim is to win, and to lead: a lead of one point is worth `point` wins."""

    senses: Senses
    policy: Network
    critic: Network
    point: float


class Choice(NamedTuple):
    """`layers` has the hidden layer for each move."""

    seen: Inputs
    moves: list[Inputs]
    layers: list[float]
    scores: list[float]


def _summed(network: Network, inputs: Inputs, layer: list[float], at: int) -> float:
    """Adds the inputs to a layer, and gives what goes round it."""
    hidden, direct, rows, values = network.hidden, network.direct, inputs.rows, inputs.values
    total = 0.0
    for index in range(len(rows)):
        row, value = rows[index], values[index]
        add_scaled(layer, at, hidden, row * WIDTH, value)
        total += direct[row] * value
    return total


def foretold(critic: Network, inputs: Inputs, layer: list[float]) -> float:
    """It fills the layer, which must be blank."""
    add_scaled(layer, 0, critic.hidden, BIAS * WIDTH, 1.0)
    direct = critic.direct[BIAS] + _summed(critic, inputs, layer, 0)
    rectify(layer, 0)
    return direct + dot(layer, 0, critic.hidden, OUTPUT * WIDTH)


def worth_weighing(game: State, legal: tuple[Move, ...]) -> Sequence[Move]:
    """The legal moves, with only a few amounts of each action, and only so many in all."""
    if len(legal) <= AMOUNTS_OFFERED:
        return legal
    moves, first = shortlist(legal, AMOUNTS_OFFERED), 0
    found: list[Move] = []
    for end in range(1, len(moves) + 1):
        family = moves[first]._family
        if end == len(moves) or moves[end]._family != family:
            count = end - first
            if game._setup.amounts[family]:
                found += [moves[first + at] for at in some_places(count, AMOUNTS_OFFERED)]
            else:
                kept = min(count, _MOST_MOVES)
                found += [moves[first + at * count // kept] for at in range(kept)]
            first = end
    return found


def weighed(
    game: State, seat: int, seen: Inputs, moves: Sequence[Move], mind: Mind, eye: Eye
) -> Choice:
    policy, frame = mind.policy, paused_frame(game, seat)
    shared = policy.hidden[BIAS * WIDTH : (BIAS + 1) * WIDTH]
    _summed(policy, seen, shared, 0)
    choice = Choice(seen, [], shared * len(moves), [0.0] * len(moves))
    for index in range(len(moves)):
        inputs, at = look_at_move(game, seat, frame, moves[index], mind.senses, eye, seen), index
        at *= WIDTH
        direct = _summed(policy, inputs, choice.layers, at)
        rectify(choice.layers, at)
        choice.scores[index] = direct + dot(choice.layers, at, policy.hidden, OUTPUT * WIDTH)
        choice.moves.append(inputs)
        eye.work += len(inputs.rows)
    return choice


def _exp(power: float) -> float:
    """Of a number that is not positive. Unlike `math.exp`, it is the same on every machine."""
    x = max(power, _LEAST_POWER) / (1 << _SQUARINGS)
    found = 1.0 + x * (1.0 + x * (0.5 + x * (1 / 6 + x / 24)))
    for _ in range(_SQUARINGS):
        found *= found
    return found


def chances_of(scores: list[float], resolve: float) -> list[float]:
    best, total = scores[0], 0.0
    for score in scores:
        best = max(best, score)
    chances = [_exp((score - best) * resolve) for score in scores]
    for chance in chances:
        total += chance
    return [chance / total for chance in chances]


def drawn(chances: list[float], luck: int) -> int:
    left = luck / LUCK_MODULUS
    for index in range(len(chances) - 1):
        left -= chances[index]
        if left < 0:
            return index
    return len(chances) - 1


def pick(scores: list[float], luck: int) -> int:
    return drawn(chances_of(scores, _RESOLVE), luck)


def scores_of(
    game: State, seat: int, legal: tuple[Move, ...], among: Sequence[Move], mind: Mind
) -> list[float]:
    eye = new_eye(mind.senses)
    seen = look(game, seat, worth_weighing(game, legal), mind.senses, eye)
    return weighed(game, seat, seen, among, mind, eye).scores


def by_policy(game: State, seat: int, legal: tuple[Move, ...], mind: Mind, luck: int) -> Move:
    if len(legal) == 1:
        return legal[0]
    moves = worth_weighing(game, legal)
    return moves[pick(scores_of(game, seat, legal, moves, mind), luck)]
