"""What can lead to what: which phases, actions and effects each piece of code sets off."""

from __future__ import annotations

from collections import defaultdict

from rulec_dsl import model as m
from rulec_dsl.check.context import Context
from rulec_dsl.check.survey import Survey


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


def check_cancels(model: m.Model, survey: Survey, ctx: Context) -> None:
    """`cancel` needs a `before` reaction to be running, so some reaction must lead to it."""
    cancels = [(node, home) for node, home in survey.placed(m.Cancel) if isinstance(home, m.Phase)]
    if not cancels or ctx.program.broken_kinds or ctx.program.incomplete:
        return
    callees = defaultdict(list)
    for name, homes in callers(survey).items():
        for home in homes:
            callees[home].append(model.phases.get(name) or model.actions.get(name))
    reacting = {home for _, home in survey.placed(m.Reaction)}
    reached: set[object] = {*reacting, *model.rules.values()}
    waiting = list(reached)
    while waiting:
        new = set(callees[waiting.pop()]) - reached
        reached |= new
        waiting += new
    for cancel, phase in cancels:
        if phase not in reached and phase.name not in ctx.program.spare_words:
            ctx.report.error(
                "nothing-to-cancel",
                f"There is no event to cancel: no reaction leads to the phase `{phase.name}`.",
                cancel.span,
                f"`cancel` stops an event from a `before` reaction. To leave the phase, write "
                f"`end {phase.name}`.",
            )
