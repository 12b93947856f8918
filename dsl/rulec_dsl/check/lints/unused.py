"""Warnings about what a ruleset declares and never uses."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.analyses.leads import callers_in
from rulec_dsl.check.declarations import cards
from rulec_dsl.check.load.sources import Location
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.types import present
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.files import Unreadable
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax import read_source
from rulec_dsl.words import quote

_GAME = re.compile(r'^game\s*["“]', re.MULTILINE)


def warn_all(model: m.Model, survey: Survey, spare: Sequence[m.Rule], ctx: Context) -> None:
    """`spare` are the abilities that no row names."""
    for ability in spare:
        # A variant's table may name it, and no table of a variant that is not chosen is read.
        if not ctx.program.has_spare(n.Cards):
            message = f"No card has the ability `{ability.name}`."
            help = "Name it in a card table's `abilities` column, or remove it."
            _warn("unused-ability", ability.name, message, ability.span, help, ctx)
    others = Survey([*model.invariants, *model.strategies.values(), *model.examples, *spare])
    _steps(model, survey, others, ctx)
    _values(model, survey, others, ctx)
    _fields(model, survey, others, ctx)
    _lets(survey, ctx)
    _cards(model, ctx)
    _files(ctx)


def _warn(
    code: str, name: str, message: str, span: Span, help: str, ctx: Context, *related: Related
) -> None:
    if not ctx.program.is_standard(span) and name not in ctx.program.spare_words:
        ctx.report.warn(code, message, span, help, *related)


def _steps(model: m.Model, survey: Survey, others: Survey, ctx: Context) -> None:
    callers, spare_callers = callers_in(survey), callers_in(others)
    clauses: dict[str, list[Related]] = {}
    for clause in (*survey.of(m.Reaction), *survey.of(m.Requirement)):
        clauses.setdefault(clause.subject, []).append(
            Related("So this never applies.", clause.span)
        )
    steps: list[m.Phase | m.Action | m.Event] = [
        *model.phases.values(),
        *model.actions.values(),
        *model.events.values(),
    ]
    for step in steps:
        name = step.name
        if name == "main" or callers[name] - {step} or spare_callers[name]:
            continue
        if isinstance(step, m.Phase):
            code, message = "never-run", f"The phase `{name}` is never run."
            help = f"Run it with `do {name}`, or remove it."
        elif isinstance(step, m.Action):
            code, message = "never-offered", f"The action `{name}` is never offered."
            help = f"Offer it with `p acts: {name}`, or remove it."
        else:
            code, message = "never-announced", f"The event `{name}` is never announced."
            help = f"Write `announce {name}` where it happens, or remove it."
        _warn(code, name, message, step.span, help, ctx, *clauses.get(name, [])[:3])


def _values(model: m.Model, survey: Survey, others: Survey, ctx: Context) -> None:
    read = {call.name for code in (survey, others) for call in code.of(m.ValueCall)}
    for name, value in model.values.items():
        if name not in read and not value.shown and name != model.standing:
            help = "Read it somewhere, mark it `shown` to display it, or remove it."
            _warn("unused-value", name, f"Nothing reads `{name}`.", value.span, help, ctx)
    read = {option.name for code in (survey, others) for option in code.of(m.OptionRead)}
    for name, option in model.options.items():
        if name not in read:
            message = f"Nothing reads the option `{name}`, so it changes nothing."
            _warn("unused-option", name, message, option.span, "Read it, or remove it.", ctx)


def _fields(model: m.Model, survey: Survey, others: Survey, ctx: Context) -> None:
    used = {
        *((read.scope, read.name) for code in (survey, others) for read in code.of(m.FieldRead)),
        *(("card", read.name) for code in (survey, others) for read in code.of(m.Printed)),
        *(("player", section.pile) for section in model.deck_sections),
        *(("player" if line.per_player else "table", line.pile) for line in model.card_sources),
    }
    drawn = {key.rpartition(".")[2] for key, look in model.looks.items() if not look.hidden}
    for owner, fields in ctx.fields.items():
        scope = "card" if owner in ctx.kinds else owner
        for name, field in fields.items():
            type = present(field.type)
            enum = type.name if isinstance(type, m.EnumType) else field.index
            words = (name, *(model.enums[enum].members if enum else ()))
            displayed = type == m.TEXT or not drawn.isdisjoint(words)
            displayed |= field.is_other_side
            spare = field.spread and not ctx.program.spare_words.isdisjoint(words)
            if (scope, name) not in used and not displayed and not spare:
                message = f"Nothing reads or changes the field `{name}`."
                help = "Use it or remove it. A field that is only for display can be `text`."
                _warn("unused-field", name, message, field.span, help, ctx)


def _lets(survey: Survey, ctx: Context) -> None:
    read = {one.local for one in survey.of(m.LocalRead)}
    for local in [
        *(let.local for let in survey.of(m.Let)),
        *(one.local for one in survey.of(m.Named)),
    ]:
        if local not in read and local.name != "_":
            help = (
                "`let` makes a new name, for the rest of its block only. "
                f"To change what is already there, write `set {local.name} to …`."
            )
            ctx.report.warn("unused-name", f"Nothing reads `{local.name}`.", local.span, help)


def _cards(model: m.Model, ctx: Context) -> None:
    dealt = {name for line in model.card_sources if line.pile for name in line.faces}
    for_decks = frozenset[str]().union(*cards.section_kinds(ctx).values())
    for line in model.card_sources:
        left = [name for name in line.faces if name not in dealt and name not in model.makeable]
        if left and (kind := model.faces[left[0]].kind) not in for_decks:
            message = f"These cards, such as {quote(left[0])}, never enter the game."
            help = "Add `into PILE`. Cards with no `into` are for deck lists and `create` to name."
            _warn("unused-cards", kind, message, line.span, help, ctx)
    having = {face.kind for face in model.faces.values()}
    for name, declared in model.kinds.items():
        if name not in having:
            help = f'Add `cards {name} from "….csv" into PILE`, with a row for each card.'
            _warn("unused-cards", name, f"There is no {name} card.", declared.span, help, ctx)


def _files(ctx: Context) -> None:
    """Another game's main file may include what lies beside and under it."""
    program = ctx.program
    paths = [path for path in program.files.paths() if path.endswith(".rules")]
    strays, other_games = {}, set()
    for path in [path for path in paths if Location(path) not in program.reached][: limits.FILES]:
        try:
            source, _ = read_source(program.files.shown(path), program.files.read(path))
        except Unreadable:
            continue
        if _GAME.search(source.text):
            other_games.add(posixpath.join(posixpath.dirname(path), ""))
        else:
            strays[path] = Span(source, 1, 1, 1, len(source.lines[0]) + 1)
    for path, span in strays.items():
        if not path.startswith(tuple(other_games)):
            message = "Nothing includes this file, so it is no part of the game."
            help = f"Add `include {quote(path)}` to the main file."
            ctx.report.warn("not-included", message, span, help)
