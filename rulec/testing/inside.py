"""Reaches inside a `Ruleset`, for the tools that examine rules and do not just play them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from attrs import evolve

from rulec.api.ruleset import Ruleset, from_files
from rulec_dsl import model as m
from rulec_dsl.model.walking import rewritten, walk
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.ir.printer import print_module
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.optimise.pipeline import PASSES
from rulec_interpreter.program.compiler import Compiler
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import (
    Settings,
    check_options,
    check_players,
    default_decks,
)


def model_of(ruleset: Ruleset) -> m.Model:
    return ruleset._model


def program_of(ruleset: Ruleset) -> Program:
    return ruleset._program


def with_variants(ruleset: Ruleset, variants: Sequence[str]) -> Ruleset:
    return from_files(ruleset._files, ruleset._main, ruleset.name, variants, ruleset._tables)


def without_invariants(ruleset: Ruleset) -> Ruleset:
    model = evolve(ruleset._model, invariants=())
    return Ruleset(model, ruleset._files, ruleset._main, ruleset._tables)


def with_rules_emptied(ruleset: Ruleset, names: Collection[str]) -> Ruleset:
    """The rules keep their names, which cards and examples may use, but `has` finds none."""

    def untested(node: object) -> m.Expr | None:
        if isinstance(node, m.Has) and node.ability in names:
            return m.Literal(m.BOOL, node.span, False)
        return None

    model = ruleset._model
    rules = {
        name: evolve(rule, clauses=()) if name in names else rule
        for name, rule in model.rules.items()
    }
    model = evolve(model, rules=rules)
    for part in ("rules", "phases", "actions", "values", "table", "player"):
        declared = {
            name: rewritten(one, untested) if any(map(untested, walk(one))) else one
            for name, one in getattr(model, part).items()
        }
        model = evolve(model, **{part: declared})  # type: ignore[arg-type]
    return Ruleset(model, ruleset._files, ruleset._main, ruleset._tables)


def with_passes_off(ruleset: Ruleset, passes: Collection[str]) -> Ruleset:
    """It also verifies its IR after lowering, and after each pass that is left."""
    for name in passes:
        if name not in PASSES:
            raise InvalidSettings(f"There is no pass `{name}`. They are: {', '.join(PASSES)}.")
    other = Ruleset(ruleset._model, ruleset._files, ruleset._main, ruleset._tables)
    other._program.compiler = Compiler(ruleset._model, passes, verifying=True)
    return other


def generated_code(ruleset: Ruleset, players: int, trace: bool, as_ir: bool = False) -> str:
    program, tracing = ruleset._program, Tracing.ON if trace else Tracing.OFF
    seats = check_players(ruleset._model, players)
    decks = default_decks(ruleset._model, seats) if ruleset.decks else ()
    settings = Settings(seats, check_options(ruleset._model, {}), decks, ChanceMode.SEEDED)
    build = (program.components(settings).scale, settings.chance, tracing)
    compiler = program.compiler
    return print_module(compiler.game_ir(*build)) if as_ir else compiler.game(*build).source
