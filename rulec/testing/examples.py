"""Runs a ruleset's examples, and those of each of its variants."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from attrs import frozen

from rulec.api.ruleset import Ruleset
from rulec.testing.coverage import Decisions, covered
from rulec.testing.inside import model_of, program_of, with_variants
from rulec_dsl.diagnostics import Diagnostic
from rulec_interpreter.errors import InvalidRuleset
from rulec_interpreter.game.examples import run_example


@frozen
class ExampleResult:
    title: str
    failure: Diagnostic | None


@frozen(slots=False)
class ExampleReport:
    results: list[ExampleResult]
    _runs: list[tuple[Ruleset, Decisions]]

    @cached_property
    def rules(self) -> dict[str, int]:
        """How often each rule, card rule and ability decided something, or 0 if none covers it."""
        times, checked = Counter[str](), set[str]()
        for ruleset, decisions in self._runs:
            names = model_of(ruleset).rules
            times.update(dict.fromkeys(names, 0))
            for counts in decisions.values():
                times.update(counts)
            checked |= covered(ruleset, (rule for rule in names if rule not in checked), decisions)
        return {rule: max(count, 1) if rule in checked else 0 for rule, count in times.items()}


def run_examples(ruleset: Ruleset) -> ExampleReport:
    results, runs = [], list[tuple[Ruleset, Decisions]]()
    variants = () if model_of(ruleset).applied else ruleset.variants
    for one in (ruleset, *(with_variants(ruleset, [variant]) for variant in variants)):
        if faults := model_of(one).example_faults:
            raise InvalidRuleset(faults)
        decisions = {}
        for example in model_of(one).examples:
            outcome = run_example(program_of(one), example)
            results.append(ExampleResult(example.title, outcome.failure))
            if outcome.failure is None:
                decisions[example] = outcome.rules
        runs.append((one, decisions))
    return ExampleReport(results, runs)
