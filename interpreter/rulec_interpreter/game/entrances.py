"""Finds how a game stood when each of its running phases began, and what has happened since."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.game import Game
from rulec_interpreter.lower.plan.nodes import Invoke
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.going_on import is_counted, name_of
from rulec_interpreter.program.setup import Components
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.state import Race, Record


class Outcome(NamedTuple):
    """Of chance. A card is given by its name."""

    type: m.Type
    value: Any


class Entrance(NamedTuple):
    """`repeats` is as an example has it. `moves` and `chance` came after the `position`."""

    phase: str
    arguments: tuple[Any, ...]
    repeats: tuple[tuple[str, int], ...]
    position: Game
    moves: tuple[tuple[int, str], ...] = ()
    chance: tuple[Outcome, ...] = ()


class _Entered(NamedTuple):
    phase: str
    frame: Record
    position: Game
    moves: int
    outcomes: int


class _Outcomes(Director):
    def __init__(self, game: Game) -> None:
        self._game = game
        self.found: list[Outcome] = []

    def append(self, event: tuple[Any, ...]) -> None:
        super().append(event)
        game = self._game
        if event[0] == events.SHUFFLE:
            name = game._setup.words.openly(game._s)
            self.found += [Outcome(m.TEXT, name(card)) for card in game._P[event[1]]]
        elif event[0] in (events.CHANCE, events.SECRET_CHANCE):
            type_, value = event[1:3]
            if isinstance(type_, m.CardType):
                type_, value = m.TEXT, game._setup.words.openly(game._s)(value)
            self.found.append(Outcome(type_, value))


def frames_of(frame: Record | None) -> Iterator[Record]:
    while frame is not None:
        yield frame
        frame = frame[1]


def entrances(game: Game) -> list[Entrance]:
    """Innermost first. For a game that is over, those that were running before its last move."""
    parts = game._setup.components
    compiler = parts.compiler
    if parts.settings.example is None:
        compiler = compiler.for_going_on("main", parts.settings.chance)
    # A setup of its own, as its steps are about to be watched.
    setup = Components(compiler, parts.settings, parts.tables).setup(Tracing.ON)
    again = game._blank(setup)
    again._events = outcomes = _Outcomes(again)
    history, made = game.history, 0
    entered: list[_Entered] = []

    def watched(phase: str, step: Callable[..., Any]) -> Callable[..., Any]:
        def enter(state: Game, frame: Record) -> Any:
            entered.append(
                _Entered(phase, frame, state._copy(bare=True), made, len(outcomes.found))
            )
            return step(state, frame)

        return enter

    def forget_ended() -> None:
        if not again.over:
            race = again._together
            running = set(
                map(id, frames_of(race.after if isinstance(race, Race) else again._frame))
            )
            entered[:] = [one for one in entered if id(one.frame[1]) in running]

    for name, procedure in setup.plan.phases.items():
        if procedure.stepped and setup.steps[number := setup.plan.entries[procedure].number]:
            setup.steps[number] = watched(name, setup.steps[number])
    again._begin()
    forget_ended()
    for made, (seat, move) in enumerate(history, 1):  # noqa: B007  (`enter` reads it)
        again.play(seat, move)
        forget_ended()
    return [
        Entrance(
            one.phase,
            one.frame[2:],
            tuple(_repeats(again, one.frame[1])),
            one.position,
            history[one.moves :],
            tuple(outcomes.found[one.outcomes :]),
        )
        for one in reversed(entered)
        if not game.over or one.moves < len(history) or not history
    ]


def _repeats(game: Game, back: Record) -> Iterator[tuple[str, int]]:
    every = (step for steps in game._setup.plan.steps.values() for step in steps)
    calls = {step.targets[0].number: step for step in every if isinstance(step.exit, Invoke)}
    for frame in reversed(list(frames_of(back))):
        call = calls.get(frame[0])
        if call is None:
            continue
        values = dict(zip(call.targets[0].live, frame[2:], strict=True))
        for loop, counter in call.counters:
            if counter in values and is_counted(loop, call):
                left = values[counter]
                yield name_of(call.procedure), left if isinstance(loop, m.Repeat) else len(left)
