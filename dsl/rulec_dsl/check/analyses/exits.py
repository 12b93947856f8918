"""`cancel` needs a `before` reaction to be running, and `end` needs its phase."""

from __future__ import annotations

from collections.abc import Collection, Hashable

from rulec_dsl import model as m
from rulec_dsl.check.analyses.leads import ANY_BEFORE, MOST_SEARCHES, Leads
from rulec_dsl.check.typing.context import Context


def check_exits(leads: Leads, ctx: Context) -> None:
    under: dict[str, Collection[Hashable]] = {"main": leads.in_game}
    for home in leads.in_game:
        for leaving in leads.statements.get(home, ()):
            if not isinstance(leaving, m.Cancel | m.End):
                continue
            needed = leaving.phase if isinstance(leaving, m.End) else ANY_BEFORE
            if home != needed and needed not in under and len(under) <= MOST_SEARCHES:
                under[needed] = leads.reached([needed])
            if needed in under and home not in under[needed]:
                _report(leaving, home, ctx)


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
