"""Warns where a hidden field is set to something that everybody has just seen being picked."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing import names
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related
from rulec_dsl.model.walking import kinds_in


def warn_all(survey: Survey, ctx: Context) -> None:
    picks = [
        *(one.binder for one in survey.of(m.Chance)),
        *(one.binder for one in survey.of(m.Choose)),
        *(binder for action in survey.of(m.Action) for binder in action.chosen),
    ]
    # A hidden card stays hidden when it is picked.
    open_ = {one.local for one in picks if not one.secret and not kinds_in(one.local.type)}
    for assign in survey.of(m.Assign):
        match assign:
            case m.Assign(
                place=m.FieldRead() as place, operation="set", value=m.LocalRead(local=pick)
            ) if pick in open_ and names.declaration(place, ctx).is_secret:
                ctx.report.warn(
                    "open-secret",
                    f"`{place.name}` is hidden, but everybody has seen `{pick.name}` being picked.",
                    assign.span,
                    f"Write `secret {pick.name} in …` where it is picked.",
                    Related("It is picked here.", pick.span),
                )
