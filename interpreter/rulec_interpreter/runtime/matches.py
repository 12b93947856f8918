"""Whole games between bots that are written in the runtime's subset."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define

from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.amounts import MOST_LISTED
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.driver import LUCK_MODULUS, advance, first_luck, next_luck
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.positions import copy_of, history_of, legal_moves, start_of
from rulec_interpreter.runtime.primitives import memory_mark, random_below, tidy
from rulec_interpreter.runtime.shortlists import AMOUNTS_OFFERED, shortlist
from rulec_interpreter.runtime.state import NOT_KEPT, State
from rulec_interpreter.runtime.strategies import Strategy, preferred

# No game draws with this counter, so the bots' luck is apart from its chance.
_FOR_BOTS = -1


class Player(NamedTuple):
    """`choose` takes the game, the seat, its legal moves, `data` and this move's luck."""

    choose: Callable[[State, int, tuple[Move, ...], Any, int], Move]
    data: Any


class Result(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]


@define
class Notes:
    """What happened in a game. The lists go by seat, and the last two by rule."""

    moves: int
    choices: int
    forced: int
    offered: list[set[Move]]
    made: list[dict[Move, int]]
    points: dict[str, int]
    times: dict[str, int]


def place_by(luck: int, count: int) -> int:
    return luck * count // LUCK_MODULUS


def at_random(game: State, seat: int, legal: tuple[Move, ...], data: Any, luck: int) -> Move:
    return legal[place_by(luck, len(legal))]


def by_strategy(game: State, seat: int, legal: tuple[Move, ...], data: Strategy, luck: int) -> Move:
    best = preferred(game, seat, legal, data)
    return best[place_by(luck, len(best))]


def seeds_for(key: bytes, players: int) -> list[int]:
    """One for each seat's bot, and a last that says who moves first of several."""
    seeds = [1 + random_below(key, _FOR_BOTS, LUCK_MODULUS - 1)]
    for _ in range(players):
        seeds.append(next_luck(seeds[-1]))
    return seeds


def _play_on(
    game: State, players: Sequence[Player], key: bytes, most_moves: int, notes: Notes | None
) -> None:
    lucks = [first_luck(seed) for seed in seeds_for(key, len(players))]
    mark = memory_mark()
    for _ in range(most_moves):
        if game.over:
            return
        seat = game.waiting[0]
        if len(game.waiting) > 1:
            lucks[-1] = next_luck(lucks[-1])
            seat = game.waiting[place_by(lucks[-1], len(game.waiting))]
        legal, player = legal_moves(game, seat), players[seat]
        lucks[seat] = next_luck(lucks[seat])
        move = player.choose(game, seat, legal, player.data, lucks[seat])
        if notes is not None:
            _note_choice(notes, seat, legal, move)
        advance(game, seat, move, 0)
        if notes is not None:
            _note_events(notes, game)
        if mark:
            tidy(mark, (game, notes))


def _note_choice(notes: Notes, seat: int, legal: tuple[Move, ...], move: Move) -> None:
    notes.moves += 1
    notes.choices += len(legal)
    notes.forced += len(legal) == 1
    offered, made = notes.offered[seat], notes.made[seat]
    for one in shortlist(legal, AMOUNTS_OFFERED) if len(legal) > MOST_LISTED else legal:
        offered.add(one)
    made[move] = made.get(move, 0) + 1


def _note_events(notes: Notes, game: State) -> None:
    recorded: list[Any] = game._events
    for event in recorded:
        if event[0] == events.SCORE:
            notes.points[event[2]] = notes.points.get(event[2], 0) + event[3]
        elif event[0] == events.RULE:
            notes.times[event[1]] = notes.times.get(event[1], 0) + 1
    del recorded[:]


def _result(game: State) -> Result:
    return Result(tuple(scores(game)), winners(game))


def finish(game: State, players: Sequence[Player], key: bytes, most_moves: int) -> Result | None:
    """How a copy of the game ends, unless it fails or takes too many moves."""
    copy = copy_of(game)
    copy._history = NOT_KEPT
    try:
        _play_on(copy, players, key, most_moves, None)
    except Fault:
        return None
    return _result(copy) if copy.over else None


def moves_to_end(
    game: State, players: Sequence[Player], key: bytes, most_moves: int
) -> list[tuple[int, Move]] | None:
    """Those of `finish`."""
    copy = copy_of(game)
    try:
        _play_on(copy, players, key, most_moves, None)
    except Fault:
        return None
    return history_of(copy)


def _match(
    blank: State, players: Sequence[Player], key: bytes, most_moves: int
) -> tuple[Result, Notes] | None:
    offered: list[set[Move]] = [set() for _ in players]
    notes = Notes(0, 0, 0, offered, [{} for _ in players], {}, {})
    try:
        game = start_of(blank, key)
        game._history = NOT_KEPT
        _note_events(notes, game)
        _play_on(game, players, key, most_moves, notes)
    except Fault:
        return None
    rules = game._setup.rules
    for number in range(len(rules)):
        if game._fired[number]:
            notes.times[rules[number]] = notes.times.get(rules[number], 0) + game._fired[number]
    return (_result(game), notes) if game.over else None


def matches(
    blank: State, players: Sequence[Player], keys: Sequence[bytes], most_moves: int
) -> list[tuple[Result, Notes] | None]:
    """A traced game for each seed's key. One that fails or takes too many moves gives nothing."""
    found: list[tuple[Result, Notes] | None] = []
    mark = memory_mark()
    for key in keys:
        found.append(_match(blank, players, key, most_moves))
        tidy(mark, found)
    return found
