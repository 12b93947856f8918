"""Events and their reactions. Phases and actions are events too."""

from rulec_dsl import model as m
from tests.reference.evaluator import rules, statements
from tests.reference.evaluator.expressions import passes
from tests.reference.evaluator.questions import Event
from tests.reference.evaluator.state import MOST_DEPTH, GaveUp, Mark


class PhaseEnded(Exception):
    """Leaves the innermost phase of this name."""

    def __init__(self, phase):
        self.phase = phase


class GameEnded(Exception):
    pass


def happen(subject, arguments, block, place, world):
    """`block` takes a place, and runs what happens unless it is cancelled."""
    if place.depth > MOST_DEPTH:
        raise GaveUp
    place, event = place.but(depth=place.depth + 1), Event()
    rules.check_invariants("before", world, subject, arguments)
    for held in _listening("before", subject, world):
        yield from _react(held, arguments, place.but(cancellable=event), world)
        if event.cancelled:
            return
    yield from block(place)
    for held in _listening("when", subject, world):
        yield from _react(held, arguments, place, world)
    rules.check_invariants("when", world, subject, arguments)


def _listening(timing, subject, world):
    """They are fixed now, but a card that has left play by its turn is skipped."""
    fixed = rules.holding(
        m.Reaction, subject, world, lambda clause: clause.timing == timing, world.latest_mover
    )
    return (held for held in fixed if not held.in_play or rules.is_in_play(held.this, world))


def _react(held, arguments, place, world):
    names = held.about(arguments)
    if passes(held.clause.guard, names, world):
        world.reached.add(m.Reaction)
        inside = place.but(source=held.source, this=held.this)
        yield from statements.run(held.clause.body, names, inside, world)


def run_phase(name, arguments, place, world):
    phase = world.model.phases[name]

    def body(place):
        names = dict(zip(phase.parameters, arguments, strict=True))
        inside = place.but(source=name, this=None, phases=(*place.phases, name))
        try:
            yield from statements.run(phase.body, names, inside, world)
        except PhaseEnded as ended:
            if ended.phase != name:
                _end_durations(name, None, place, world)
                raise
        _end_durations(name, None, place, world)

    # Inside `at once`, what other players have used up stays so.
    world.used[name] = {mark for mark in world.used[name] if _is_anothers(mark.owner, place)}
    _end_durations(name, arguments, place, world)
    yield from happen(name, arguments, body, place, world)


def _is_anothers(seat, place):
    return None not in (seat, place.part) and seat != place.part


def _end_durations(phase, starting_with, place, world):
    """The phase starts with these arguments or, with None, ends."""

    def is_over(duration):
        until = duration.statement
        if until.phase != phase or until.next_start != (starting_with is not None):
            return False
        return not _is_anothers(duration.part, place) and duration.arguments in ((), starting_with)

    world.durations = [duration for duration in world.durations if not is_over(duration)]


def run_action(seat, move, place, world):
    action = world.model.actions[move.action]
    arguments = (seat, *move.given, *move.arguments)

    def body(place):
        parameters = (action.me, *action.given, *(binder.local for binder in action.chosen))
        names = dict(zip(parameters, arguments, strict=True))
        return statements.run(action.body, names, place.but(source=action.name, this=None), world)

    yield from happen(action.name, arguments, body, place, world)


def run_effect(effect, owner, place, world):
    if place.depth > MOST_DEPTH:
        raise GaveUp
    world.reached.add(m.Effect)
    if effect.clause.once_per:
        world.used[effect.clause.once_per].add(Mark(effect.clause, effect.card, None))
    source = rules.rule_of(effect, world).name
    inside = place.but(source=source, this=effect.card, depth=place.depth + 1)
    names = rules.effect_names(effect, owner, world)
    yield from statements.run(effect.clause.body, names, inside, world)
