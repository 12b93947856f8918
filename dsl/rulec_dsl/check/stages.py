"""Runs the stages of the check in order, and puts the model together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

from attrs import evolve, frozen

from rulec_dsl import model as m
from rulec_dsl.check import repeated_errors
from rulec_dsl.check.analyses import (
    at_once,
    early_code,
    exits,
    gone_cards,
    strategy_sight,
    value_cycles,
)
from rulec_dsl.check.analyses.leads import Leads
from rulec_dsl.check.by_hand import Reader
from rulec_dsl.check.cache import CheckCache
from rulec_dsl.check.declarations import (
    card_names,
    cards,
    definitions,
    examples,
    game,
    looks,
    state,
    strategies,
    wordings,
)
from rulec_dsl.check.declarations.rules import RuleChecker, check_owners
from rulec_dsl.check.lints import dead_rules, leaving_play, old_wordings, open_secrets, unused
from rulec_dsl.check.load.fingerprint import fingerprint
from rulec_dsl.check.load.sources import SourceProgram, gather
from rulec_dsl.check.report import Report, TooManyErrors
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context, sentence_of
from rulec_dsl.check.typing.symbols import Symbols
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.files import Files
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.pieces import Placement, noted

# After one of these, a link may be missing from `Leads`.
_GAPS = ("unknown-phase", "unknown-action", "unknown-event", "wrong-role", "duplicate-name")


@frozen(eq=False)
class Checked:
    """There is a model exactly when no diagnostic is an error. There are always symbols.

    `playable` is the model too, but it is also there when the only errors are in examples, or
    in lines that fail when they run.
    """

    model: m.Model | None
    diagnostics: tuple[Diagnostic, ...]
    symbols: Symbols
    playable: m.Model | None = None

    @property
    def placement(self) -> Placement:
        return self.symbols.placement


def check_ruleset(
    files: Files,
    main: str,
    *,
    name: str,
    variants: Sequence[str] = (),
    tables: Mapping[str, tuple[str, bytes]] = MappingProxyType({}),
    report: Report | None = None,
    cache: CheckCache | None = None,
) -> Checked:
    """Checks the ruleset whose main file is `main`. Bad input gives diagnostics, never a raise.

    `tables` maps a card table's file stem to the shown path and bytes to read instead.
    An editor may pass its own `report`, to learn which names could stand at a place, and
    a `cache`, to check only what has changed. The model's spans then need the `placement`.
    """
    report = report or Report()
    program = gather(files, main, variants, report, cache)
    ctx = Context(report, Symbols(program.placement), program)
    model, playable = None, False
    with suppress(TooManyErrors):
        report.limited = True
        model = _check(ctx, name, tables)
        errors = {found for found in report.diagnostics if found.severity == "error"}
        playable = errors <= {*model.example_faults, *report.errors_when_run}
    report.diagnostics = program.placement.diagnostics(
        [*map(program.brought_home, report.diagnostics)]
    )
    diagnostics = repeated_errors.fold(report.finished(), ctx.symbols)
    if not model or not playable:
        return Checked(None, diagnostics, ctx.symbols)
    if model.example_faults:
        faults = tuple(found for found in diagnostics if found.severity == "error")
        return Checked(None, diagnostics, ctx.symbols, evolve(model, example_faults=faults))
    return Checked(None if report.errors_when_run else model, diagnostics, ctx.symbols, model)


def _check(ctx: Context, name: str, tables: Mapping[str, tuple[str, bytes]]) -> m.Model:
    program = ctx.program
    head = game.check_head(ctx)
    for variant in program.variants.values():
        sentence = sentence_of(variant.sentence)
        ctx.symbols.define("variant", variant.name.text, variant.name.span, sentence=sentence)

    # What things are called, and what they take.
    state.declare_types(ctx)
    state.declare_fields(ctx, set(_assigned_names(program)))
    state.declare_options(ctx)
    defined, rules, tabled = (
        definitions.Definitions(ctx),
        RuleChecker(ctx),
        cards.CardChecker(ctx, tables),
    )
    defined.declare()
    rules.declare()
    cards.declare_sections(ctx)
    tabled.read()
    rules.attach(tabled.rows)
    defined.check_action_heads()

    # What they do.
    state.check_in_play(ctx)
    defined.check_bodies()
    checked_rules = rules.check([*defined.phases.values(), *defined.actions.values()])
    idle = strategies.by_name(Survey(rules.unused))
    ctx.idle_choices = frozenset().union(*idle.values())
    sources = tuple(tabled.sources())
    deck_lists = tuple(cards.deck_lists(ctx))
    checked_examples, example_faults = examples.check_all(ctx)
    survey = Survey(
        [
            *(field.in_play for own in ctx.fields.values() for field in own.values()),
            *sources,
            *defined.values.values(),
            *defined.phases.values(),
            *defined.actions.values(),
            *defined.events.values(),
            *checked_rules.values(),
        ]
    )
    model = m.Model(
        name=name,
        title=head.title,
        about=head.about,
        players=ctx.players,
        span=head.span,
        fingerprint="",
        enums=ctx.enums,
        options=ctx.options,
        table=ctx.fields["table"],
        player=ctx.fields["player"],
        kinds=_kinds(survey, checked_examples, ctx),
        faces=ctx.faces,
        card_sources=sources,
        values=defined.values,
        phases=defined.phases,
        actions=defined.actions,
        events=defined.events,
        rules=checked_rules,
        invariants=tuple(definitions.invariants(ctx)),
        strategies=strategies.check_all(survey, head.bot, ctx),
        examples=tuple(checked_examples),
        deck_sections=tuple(ctx.sections.values()),
        deck_lists=deck_lists,
        variants={key: sentence_of(found.sentence) for key, found in program.variants.items()},
        applied=program.applied,
        looks=looks.check_all(ctx),
        bot=head.bot.text if head.bot else None,
        language=head.language,
        standing=game.check_standing(head.standing, ctx),
        score_range=head.score_range,
        most_moves=head.most_moves,
        example_faults=tuple(example_faults),
        tables=tuple(tabled.readings),
        recursive=value_cycles.recursive_values(defined.values),
        makeable=card_names.makeable(survey, ctx),
        bookkeeping=frozenset(
            node.name.text
            for node in program.declarations
            if isinstance(node, n.Phase | n.Value) and node.sentence and not node.sentence.value
        ),
    )
    _check_whole(model, survey, rules.unused, ctx)
    model = evolve(model, wordings=wordings.check_all(model, ctx))
    if ctx.gone:
        model = gone_cards.removed(model, ctx)
    digest = fingerprint(program.declarations, model.faces.values(), model.deck_lists)
    return evolve(model, reader=Reader(ctx), fingerprint=digest)


def _check_whole(model: m.Model, survey: Survey, spare: list[m.Rule], ctx: Context) -> None:
    if not (ctx.program.broken_kinds or ctx.program.incomplete or ctx.report.has(_GAPS)):
        leads = Leads(model, survey)
        exits.check_exits(leads, ctx)
        at_once.check_at_once(model, leads, ctx)
    check_owners(model, ctx)
    if value_cycles.check_values(model, survey, ctx):
        early_code.check_early_code(model, survey, ctx)
        strategy_sight.check_strategies(model, survey, ctx)
    # Code with an error is missing from the survey, and what it uses would look unused.
    if not ctx.report.failed:
        unused.warn_all(model, survey, spare, ctx)
        dead_rules.warn_all(model, survey, ctx)
        leaving_play.warn_all(model, survey, ctx)
        old_wordings.warn_all(model, survey, ctx)
        open_secrets.warn_all(survey, ctx)


def _assigned_names(program: SourceProgram) -> Iterator[str]:
    """What follows the dot in any `set`. Tables are read before statements are typed."""
    for found in (*program.declarations, *program.set_aside):
        yield from noted(_assigned_in, found, found.span)


def _assigned_in(declaration: n.Node) -> list[str]:
    names, waiting = list[str](), [declaration]
    while waiting:
        node = waiting.pop()
        if isinstance(node, n.Assign) and isinstance(node.target, n.Attribute):
            names.append(node.target.name.text)
        elif isinstance(node, n.Broken):
            names += node.words
        elif isinstance(node, n.Replace):
            waiting.append(node.declaration)
        for part in ("clauses", "branches", "body", "otherwise"):
            waiting += getattr(node, part, ())
    return names


def _is_state(field: m.Field) -> bool:
    return field.is_secret or isinstance(field.type, m.PileType)


def _kinds(
    survey: Survey, checked: Sequence[m.Example | m.DeckExample], ctx: Context
) -> dict[str, m.Kind]:
    given = (line for one in checked if isinstance(one, m.Example) for line in one.given)
    places = [
        *(assign.place for assign in survey.of(m.Assign)),
        *(line.place for line in given if isinstance(line, m.GivenValue)),
    ]
    changed = {one.name for one in places if isinstance(one, m.FieldRead) and one.scope == "card"}
    said = {node.name.text: sentence_of(node.sentence) for node in ctx.program.of(n.Kind)}
    return {
        kind: m.Kind(
            kind,
            {
                name: evolve(field, changes=name in changed or _is_state(field))
                for name, field in ctx.fields[kind].items()
            },
            span,
            said[kind],
        )
        for kind, span in ctx.kinds.items()
    }
