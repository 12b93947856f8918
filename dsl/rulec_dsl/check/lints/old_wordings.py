"""Warnings about wording that is allowed, but probably does not give the game that was meant."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from rulec_dsl import model as m
from rulec_dsl.check.analyses.leads import MOST_SEARCHES, Leads
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.narrowing import path
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.model.walking import walk
from rulec_dsl.words import quote


def warn_all(model: m.Model, survey: Survey, ctx: Context) -> None:
    _stale_turns(model, survey, ctx)
    _unchecked_names(model, survey, ctx)


def _stale_turns(model: m.Model, survey: Survey, ctx: Context) -> None:
    """A loop's list is fixed at its start, and a turn that is left out never starts."""
    awaited = {until.phase: until for until in survey.of(m.Lasting) if until.arguments}
    loops = [loop for loop in survey.of(m.For) if loop.binder.local.type == m.PLAYER]
    leads: Leads | None = None
    for loop in loops[:MOST_SEARCHES]:
        player = loop.binder.local
        turns = [
            one.phase
            for one in loop.body
            if isinstance(one, m.Do) and player in map(path, one.arguments)
        ]
        fixed, fresh = (
            set(_flags(one, model)) for one in (loop.binder.source, loop.binder.condition)
        )
        if not turns or not fixed | fresh or ctx.program.is_standard(loop.span):
            continue
        leads = leads or Leads(model, survey)
        for flag, span in _set_for_others(turns, fixed | fresh, model, leads):
            related = Related(f"`{flag}` can be set here.", span)
            help = (
                f"Give every player their turn, and skip it with a rule: `before {turns[0]}(p) if "
                f"p.{flag}:` and `cancel`. For `turn` and `out`, `include standard turn_order`."
            )
            if flag not in fresh:
                message = (
                    f"{excerpt(loop.binder.source.span)} is fixed when the loop starts, so a "
                    f"player whose `{flag}` is set on the way still takes a turn."
                )
            elif until := awaited.get(turns[0]):
                message = f"A turn left out here never starts, so `until next {turns[0]}` goes on."
                related = Related("It is here.", until.span)
            else:
                continue
            ctx.report.warn("stale-turns", message, loop.span, help, related)
            break


def _flags(code: m.Expr | None, model: m.Model) -> Iterator[str]:
    """The truths of players that the code reads, itself or in a value that it names."""
    called = (model.values[one.name].base for one in walk(code) if isinstance(one, m.ValueCall))
    for node in walk(code, *called):
        if isinstance(node, m.FieldRead) and node.scope == "player" and node.type == m.BOOL:
            yield node.name


def _set_for_others(
    turns: list[str], flags: set[str], model: m.Model, leads: Leads
) -> Iterator[tuple[str, Span]]:
    own: set[Hashable] = {action.me for action in model.actions.values()}
    own |= {local for name in turns for local in model.phases[name].parameters}
    for home in leads.reached(turns):
        for statement in leads.statements.get(home, ()):
            match statement:
                case m.Assign(place=m.FieldRead(scope="player", name=flag, holder=holder)):
                    if flag in flags and path(holder) not in own:
                        yield flag, statement.span


def _unchecked_names(model: m.Model, survey: Survey, ctx: Context) -> None:
    """Text that is compared with cards' names, and is given a name that no card has."""
    as_names = {
        path(other)
        for test in survey.of(m.Binary)
        for name, other in ((test.left, test.right), (test.right, test.left))
        if isinstance(name, m.Builtin) and name.name == "name" and other.type == m.TEXT
    }
    if not as_names:
        return
    given: list[tuple[m.Local, m.Constant, Span]] = []
    calls = [(model.phases[one.phase].parameters, one.arguments) for one in survey.of(m.Do)]
    calls += [(model.values[one.name].parameters, one.arguments) for one in survey.of(m.ValueCall)]
    calls += [(model.actions[one.action].given, one.arguments) for one in survey.of(m.Offer)]
    for parameters, arguments in calls:
        pairs = zip(parameters, arguments, strict=False)
        given += [
            (local, one.value, one.span) for local, one in pairs if isinstance(one, m.Literal)
        ]
    for face in model.faces.values():
        for use in face.rules:
            cells = zip(model.rules[use.rule].parameters, use.arguments, strict=False)
            given += [(local, value, face.span) for local, value in cells]
    for local, text, span in given:
        if local in as_names and text and isinstance(text, str) and text not in model.faces:
            meant = ctx.report.suggest(text, model.faces)
            help = (
                f"Declare `{local.name}: name of Card`, and every name that it is given is checked."
            )
            ctx.report.warn(
                "unknown-card",
                f"There is no card called {quote(text)}, but `{local.name}` is used as a name.",
                span,
                f"Did you mean {quote(meant)}? {help}" if meant else help,
            )
