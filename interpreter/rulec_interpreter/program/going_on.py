"""What a game does after an example's phase: the frames of that phase's callers.

They are found from the inside outwards, for as long as each phase's place is plain: one line runs
it, and all that the caller still needs follows from the example.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.labels import label
from rulec_dsl.model.walking import free_locals, walk
from rulec_dsl.speech import say
from rulec_dsl.words import counted
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.plan import Plan
from rulec_interpreter.lower.plan.steps import callees_of
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.program.arranging import Build, Unarrangeable
from rulec_interpreter.runtime.state import GAME_END, Record, State

_Known: TypeAlias = dict[m.Local, Any]


class Doubt(Enum):
    NOT_RUN = auto()
    SEVERAL_PLACES = auto()
    AT_ONCE = auto()
    TURNS_LEFT = auto()
    FORGOTTEN = auto()


class Rest(NamedTuple):
    """`frame` is where the example's phase returns to. The others are None if all is plain."""

    frame: Record
    ends_with: str | None = None
    doubt: Doubt | None = None
    caller: str = ""

    def reason(self, model: m.Model) -> str:
        names = {"phase": label(model, self.ends_with or ""), "caller": label(model, self.caller)}
        match self.doubt:
            case Doubt.NOT_RUN:
                return say("It ends with “{phase}”, which no other phase leads to.", **names)
            case Doubt.SEVERAL_PLACES:
                return say("It ends with “{phase}”, which has several places in the game.", **names)
            case Doubt.AT_ONCE:
                return say("It ends with “{phase}”, which all players do at once.", **names)
            case Doubt.TURNS_LEFT:
                return say(
                    "It ends with “{phase}”, as the example does not say how many more times "
                    "“{caller}” repeats that.",
                    **names,
                )
        return say(
            "It ends with “{phase}”, as the example does not say how far “{caller}” has come.",
            **names,
        )


def name_of(procedure: plan.Procedure) -> str:
    return procedure.origin.name if procedure.origin else ""


def is_counted(loop: m.For | m.Repeat, call: plan.Step) -> bool:
    """Whether only `repeat … more times` can tell how far a loop round this call has come."""
    assert isinstance(call.exit, plan.Invoke)
    passed = [one.local for one in call.exit.arguments if isinstance(one, m.LocalRead)]
    return isinstance(loop, m.Repeat) or loop.binder.local not in passed


def rest_of_game(game: State, setup: Build, example: m.Example, arguments: Sequence[Any]) -> Rest:
    callee = setup.plan.phases[example.phase]
    known = dict(zip(callee.parameters, arguments, strict=True))
    calls, doubt = _calls_round(setup.plan, callee, example, known)
    for call in reversed(calls):
        _pass_down(call, known)
    repeats, frames = list(example.repeats), list[tuple[Any, ...]]()
    for call in calls:
        back = call.targets[0]
        if lacking := _count_loops(game, setup, call, known, repeats):
            doubt = lacking
        elif not known.keys() >= set(back.live) or setup.steps[back.number] is None:
            doubt = Doubt.FORGOTTEN
        else:
            frames.append((back.number, *(known[local] for local in back.live)))
            callee = call.procedure
            continue
        break
    if repeats and doubt is None:
        message = f"`{repeats[0][0]}` has no such loop round `{example.phase}`."
        raise Unarrangeable(message, example.span)
    frame: Record = (GAME_END, None)
    for step, *values in reversed(frames):
        frame = (step, frame, *values)
    if doubt is None:
        return Rest(frame)
    caller = name_of(calls[len(frames)].procedure) if calls[len(frames) :] else ""
    return Rest(frame, name_of(callee), doubt, caller)


def _calls_round(
    game: Plan, callee: plan.Procedure, example: m.Example, known: _Known
) -> tuple[list[plan.Step], Doubt | None]:
    """The steps that lead to it, innermost first. What they pass to it joins `known`."""
    found: list[plan.Step] = []
    steps, repeating = list(_steps_in_use(game)), {phase for phase, _ in example.repeats}
    while callee is not game.phases["main"]:
        calls = [one for one in steps if callee in callees_of(one.exit) and _fits(one, known)]
        if len(calls) > 1:
            calls = [c for c in calls if c.counters and name_of(c.procedure) in repeating] or calls
        if len(calls) != 1 or calls[0] in found:
            return found, Doubt.SEVERAL_PLACES if calls else Doubt.NOT_RUN
        (call,) = calls
        origin = call.procedure.origin
        if not isinstance(call.exit, plan.Invoke):
            return found[:-1], Doubt.AT_ONCE
        if origin is None or origin.kind != "phase":
            return found, Doubt.NOT_RUN
        for parameter, argument in zip(callee.parameters, call.exit.arguments, strict=True):
            if isinstance(argument, m.LocalRead) and parameter in known:
                known[argument.local] = known[parameter]
        found.append(call)
        callee = call.procedure
    return found, None


def _steps_in_use(game: Plan) -> Iterator[plan.Step]:
    reached = [game.phases["main"]]
    for procedure in reached:
        for step in game.steps.get(procedure, ()):
            yield step
            reached += [one for one in callees_of(step.exit) if one not in reached]


def _fits(call: plan.Step, known: _Known) -> bool:
    """`do betting(4)` is not where `betting(2)` is run."""
    if not isinstance(call.exit, plan.Invoke):
        return True
    return all(
        known.get(parameter, argument.value) == argument.value
        for parameter, argument in zip(
            call.exit.procedure.parameters, call.exit.arguments, strict=True
        )
        if isinstance(argument, m.Literal)
    )


def _pass_down(call: plan.Step, known: _Known) -> None:
    """Notes the caller's names and the arguments that are written out."""
    assert isinstance(call.exit, plan.Invoke)
    nodes = list(walk(*call.procedure.body))
    places = (one.place for one in nodes if isinstance(one, m.Assign))
    changing = {place.local for place in places if isinstance(place, m.LocalRead)}
    lets = [(n.local, n.value) for n in nodes if isinstance(n, m.Let) and n.local not in changing]
    passed = zip(call.exit.procedure.parameters, call.exit.arguments, strict=True)
    for local, value in (*lets, *passed):
        if isinstance(value, m.Literal):
            known.setdefault(local, value.value)
        elif isinstance(value, m.LocalRead) and value.local in known.keys() - changing:
            known.setdefault(local, known[value.local])


def _count_loops(
    game: State, setup: Build, call: plan.Step, known: _Known, repeats: list[tuple[str, int]]
) -> Doubt | None:
    """Notes what is left of each loop round the call. It takes from `repeats` those it uses."""
    phase = name_of(call.procedure)
    for loop, counter in call.counters:
        left = None
        if is_counted(loop, call):
            given = next((one for one in repeats if one[0] == phase), None)
            if given is None:
                return Doubt.TURNS_LEFT
            repeats.remove(given)
            left = given[1]
        if isinstance(loop, m.Repeat):
            known[counter] = left
            continue
        item, items = loop.binder.local, _items(game, setup, loop.binder.source, known)
        if items is None or (left is None and (item not in known or items.count(known[item]) != 1)):
            return Doubt.FORGOTTEN
        at = items.index(known[item]) if left is None else len(items) - left - 1
        if at < 0:
            message = f"This loop has {counted(len(items), 'turn')}, so {left} more cannot follow."
            raise Unarrangeable(message, loop.span)
        known[item], known[counter] = items[at], items[at + 1 :]
    return None


def _items(game: State, setup: Build, source: m.Expr, known: _Known) -> Any:
    """A `for`'s list, as it is in the example's position."""
    needed = free_locals(source)
    if not known.keys() >= set(needed):
        return None

    def write(questions: Questions) -> None:
        questions.values(source, source.span, needed, [source])

    question = setup.components.answers((Rest, source), write)[source]
    return setup.ask(game, question, *(known[local] for local in needed))[0]
