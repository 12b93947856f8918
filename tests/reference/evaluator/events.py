"""Events and their reactions. Phases and actions are events too."""

from itertools import groupby

from rulec_dsl import model as m
from tests.reference.evaluator import choices, rules, statements
from tests.reference.evaluator.expressions import evaluate, passes
from tests.reference.evaluator.past import Past
from tests.reference.evaluator.questions import Event
from tests.reference.evaluator.state import MOST_DEPTH, GaveUp


class PhaseEnded(Exception):
    """Leaves the innermost phase of this name."""

    def __init__(self, phase):
        self.phase = phase


class GameEnded(Exception):
    pass


def happen(subject, instant, place, world):
    """`instant` has each event's arguments and block. A block takes a place, and runs what
    happens unless it is cancelled."""
    if place.depth > MOST_DEPTH:
        raise GaveUp
    if not instant:
        return
    place, happening, leading = place.but(depth=place.depth + 1), [], instant[0][0]
    for arguments, block in instant:
        event = Event()
        rules.check_invariants("before", world, subject.name, arguments)
        listening = _listening("before", subject, leading, world)
        hearing = _Hearing([arguments], None, event, place.but(cancellable=event), world)
        yield from hearing.run(listening, subject.reactions)
        if not event.cancelled:
            happening.append((arguments, block))
    if not happening:
        return
    past = Past(world) if subject.reactions.looks_back else None
    listening = past and _listening("when", subject, leading, world)
    for _, block in happening:
        yield from block(place)
    if not past:
        listening = _listening("when", subject, leading, world)
    heard = [arguments for arguments, _ in happening]
    yield from _Hearing(heard, past, Event(), place, world).run(listening, subject.reactions)
    for arguments in heard:
        rules.check_invariants("when", world, subject.name, arguments)


def parameters_of(subject):
    if isinstance(subject, m.Action):
        return (subject.me, *subject.given, *(binder.local for binder in subject.chosen))
    return subject.parameters


def _listening(timing, subject, arguments, world):
    how, first, listed = subject.reactions, world.latest_mover, ()
    goes_round = how.owners_choose
    if how.first:
        names = dict(zip(parameters_of(subject), arguments, strict=True))
        given = evaluate(how.first, names, world)
        if how.first.type == m.PLAYER:
            first, goes_round = given, True
        else:
            listed = given
        world.reached.add("reactions from" if how.first.type == m.PLAYER else "reactions in order")
    owners = (None, *world.clockwise(first))

    def order(held):
        return owners.index(held.owner) * goes_round, (*listed, held.this).index(held.this)

    return rules.holding(
        m.Reaction,
        subject.name,
        world,
        lambda clause: clause.timing == timing,
        world.latest_mover,
        order,
    )


class _Hearing:
    """The `before` reactions of one event, or the `when` reactions of all at one instant."""

    def __init__(self, heard, past, event, place, world):
        self.heard, self.past, self.event, self.place, self.world = heard, past, event, place, world

    def run(self, listening, how):
        def chooser(held):
            if how.owners_choose and held.in_play and held.owner is not None:
                return held.owner, self.world.model.rules[held.source].tier
            return None

        for turn, some in groupby(listening, chooser):
            due = list(some)
            yield from self._in_chosen_order(turn[0], due) if turn else self._in_order(due)

    def _in_chosen_order(self, seat, listening):
        due = [
            held
            for held in listening
            if any(self._applies(held, arguments) is not None for arguments in self.heard)
        ]
        while due and not self.event.cancelled:
            card, *others = cards = list(dict.fromkeys(held.this for held in due))
            if others:
                self.world.reached.add("owners choose")
                card = yield from choices.pick_card(seat, cards, self.place, self.world)
            yield from self._in_order([held for held in due if held.this is card])
            due = [held for held in due if held.this is not card]

    def _in_order(self, listening):
        for held in listening:
            for arguments in self.heard:
                if (names := self._applies(held, arguments)) is not None:
                    self.world.reached.add(m.Reaction)
                    inside = self.place.but(source=held.source, this=held.this)
                    yield from statements.run(held.clause.body, names, inside, self.world)

    def _applies(self, held, arguments):
        """The reaction's names, if it is to run now."""
        if self.event.cancelled:
            return None
        if held.in_play and not self.past and not rules.is_in_play(held.this, self.world):
            return None
        names = held.about(arguments) | {held.clause.past: self.past}
        return names if passes(held.clause.guard, names, self.world) else None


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
    yield from happen(phase, [(arguments, body)], place, world)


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
    world.grants = [grant for grant in world.grants if not is_over(grant)]


def run_action(seat, move, place, world):
    action = world.model.actions[move.action]
    arguments = (seat, *move.given, *move.arguments)

    def body(place):
        names = dict(zip(parameters_of(action), arguments, strict=True))
        return statements.run(action.body, names, place.but(source=action.name, this=None), world)

    yield from happen(action, [(arguments, body)], place, world)


def run_effect(effect, owner, place, world):
    if place.depth > MOST_DEPTH:
        raise GaveUp
    world.reached.add(m.Effect)
    if effect.clause.once_per:
        world.used[effect.clause.once_per].add(rules.mark_of(effect, owner))
    source = rules.rule_of(effect, world).name
    inside = place.but(source=source, this=effect.card, depth=place.depth + 1)
    names = rules.effect_names(effect, owner, world)
    yield from statements.run(effect.clause.body, names, inside, world)
