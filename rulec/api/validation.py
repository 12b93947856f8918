"""Checks a ruleset whole: the plain game, each variant, and the deck lists under each."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from attrs import evolve

from rulec.api.deck_typos import RetypedFiles, mended
from rulec_dsl import model as m
from rulec_dsl.check import Checked, check_ruleset
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.files import Files

Tables = Mapping[str, tuple[str, bytes]]
# `check_ruleset`, or an editor's that remembers.
Checker = Callable[..., Checked]
_NO_TABLES: Tables = MappingProxyType({})


def check(
    files: Files,
    main: str,
    *,
    name: str,
    variants: Sequence[str] = (),
    tables: Tables = _NO_TABLES,
    checker: Checker = check_ruleset,
) -> Checked:
    """One choice of variants."""
    checked = meant = checker(files, main, name=name, variants=variants, tables=tables)
    if lists := mended(checked.diagnostics):
        retyped = RetypedFiles(files, lists)
        meant = checker(retyped, main, name=name, variants=variants, tables=tables)
    faults = meant.placement.diagnostics(_deck_faults(meant.playable)) if meant.playable else []
    if tables:
        # The game's own deck lists were made for its own tables.
        warnings = (evolve(fault, severity="warning") for fault in faults)
        return evolve(checked, diagnostics=(*checked.diagnostics, *warnings))
    if faults:
        return Checked(None, (*checked.diagnostics, *faults), checked.symbols)
    return checked


def _deck_faults(model: m.Model) -> list[Diagnostic]:
    if not model.deck_lists:
        return []
    from rulec_interpreter.program.compiler import Compiler
    from rulec_interpreter.program.deck_rules import DeckRules

    rules = DeckRules(Compiler(model))
    return [breach.diagnostic for deck in model.deck_lists for breach in rules.breaches(deck)]


def validate(
    files: Files,
    main: str,
    *,
    name: str,
    variants: Sequence[str] = (),
    tables: Tables = _NO_TABLES,
    checker: Checker = check_ruleset,
) -> list[Diagnostic]:
    """Every diagnostic, once: of the game with `variants`, or else with none and each in turn."""
    check_with = partial(check, files, main, name=name, tables=tables, checker=checker)
    if variants:
        return list(check_with(variants=variants).diagnostics)
    plain = check_with()
    found: dict[object, Diagnostic] = {}
    for variant in (None, *plain.symbols.names("variant")):
        checked = check_with(variants=[variant]) if variant else plain
        for one in checked.diagnostics:
            found.setdefault(
                (posixpath.normpath(one.file), one.line, one.column, one.code, one.message), one
            )
    # A variant that drops a faulty rule finds unused whatever that rule meant to name.
    is_faulty = any(one.severity == "error" for one in plain.diagnostics)
    return [
        one
        for one in found.values()
        if not (is_faulty and one.code.startswith("unused-") and one not in plain.diagnostics)
    ]
