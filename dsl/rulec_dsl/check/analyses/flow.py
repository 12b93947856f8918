"""What can lead to what: which phases, actions and reactions each piece of code sets off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from rulec_dsl import model as m
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context

# Stand in the graph beside phases, actions and events, whose names cannot be these.
_EFFECTS = "any effect"
_BEFORE = "any `before`"
# Each goes through the whole graph. An `end` that is not checked here fails when it runs.
_MOST_SEARCHES = 100
# After one of these, a link may be missing from the graph.
_GAPS = ("unknown-phase", "unknown-action", "unknown-event", "wrong-role", "duplicate-name")


def callers(survey: Survey) -> dict[str, set[object]]:
    """For each phase, action and event, the declarations that run, offer or announce it."""
    found = defaultdict(set)
    for do, home in survey.placed(m.Do):
        found[do.phase].add(home)
    for offer, home in survey.placed(m.Offer):
        found[offer.action].add(home)
    for announce, home in survey.placed(m.Announce):
        found[announce.event].add(home)
    return found


def _statements(block: m.Block) -> Iterator[m.Stmt]:
    """Without those of an `until`'s reactions, which run at another time."""
    waiting = list(block)
    while waiting:
        yield (statement := waiting.pop())
        waiting += (*getattr(statement, "body", ()), *getattr(statement, "otherwise", ()))
        for branch in getattr(statement, "branches", ()):
            waiting += branch.body


def _sets_off(statement: m.Stmt) -> list[str]:
    match statement:
        case m.Do(phase=name) | m.Announce(event=name):
            return [name]
        case m.Acts(offers=offers) | m.Secretly(offers=offers):
            return [offer.action for offer in offers]
    return [_EFFECTS] if isinstance(statement, m.Resolve) else []


def check_exits(model: m.Model, survey: Survey, ctx: Context) -> None:
    """`cancel` needs a `before` reaction to be running, and `end` needs its phase."""
    program = ctx.program
    if not survey.of(m.Cancel) and not survey.of(m.End):
        return
    if program.broken_kinds or program.incomplete or ctx.report.has(_GAPS):
        return
    bodies: dict[Hashable, m.Block] = {
        **{name: phase.body for name, phase in model.phases.items()},
        **{name: action.body for name, action in model.actions.items()},
        **{clause: clause.body for clause in survey.of(m.Reaction)},
        **{clause: clause.body for clause in survey.of(m.Effect)},
    }
    leads = defaultdict[Hashable, list[Hashable]](list)
    leads[_EFFECTS] += survey.of(m.Effect)
    for reaction in survey.of(m.Reaction):
        leads[reaction.subject].append(reaction)
        if reaction.timing == "before":
            leads[_BEFORE].append(reaction)
    exits: list[tuple[m.Cancel | m.End, Hashable]] = []
    for home, body in bodies.items():
        for statement in _statements(body):
            leads[home] += _sets_off(statement)
            if isinstance(statement, m.Cancel | m.End):
                exits.append((statement, home))
    under: dict[str, set[Hashable]] = {"main": _reached("main", leads)}
    for leaving, home in exits:
        needed = leaving.phase if isinstance(leaving, m.End) else _BEFORE
        if home == needed or home not in under["main"]:
            continue
        if needed not in under:
            if len(under) > _MOST_SEARCHES:
                continue
            under[needed] = _reached(needed, leads)
        if home not in under[needed]:
            _report(leaving, home, ctx)


def _reached(start: str, leads: dict[Hashable, list[Hashable]]) -> set[Hashable]:
    reached: set[Hashable] = {start}
    waiting = list(reached)
    while waiting:
        new = set(leads[waiting.pop()]) - reached
        reached |= new
        waiting += new
    return reached


def _report(leaving: m.Cancel | m.End, home: Hashable, ctx: Context) -> None:
    if isinstance(leaving, m.End):
        message = f"The phase `{leaving.phase}` is never running when this is reached."
        help = "`end` leaves a phase that has led here. To end the game, write `end main`."
        ctx.report.error("nothing-to-end", message, leaving.span, help)
        return
    help = "`cancel` stops an event from a rule's `before` reaction."
    if isinstance(home, m.Reaction):
        help = f"A `when` comes too late to stop anything. Write `before {home.subject}`."
    elif isinstance(home, str) and ctx.signatures[home].role == "phase":
        help += f" To leave the phase, write `end {home}`."
    elif isinstance(home, str):
        help += f" To forbid the move, write a rule: `{home} requires …`."
    message = "There is no event to cancel here: no `before` reaction leads to this line."
    ctx.report.error("nothing-to-cancel", message, leaving.span, help)
