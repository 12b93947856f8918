"""Runs a ruleset's examples, and those of each of its variants."""

from __future__ import annotations

from attrs import frozen

from rulec.api.ruleset import Ruleset, model_of, program_of, with_variants
from rulec_dsl.diagnostics import Diagnostic
from rulec_interpreter.errors import InvalidRuleset
from rulec_interpreter.examples import run_example


@frozen
class ExampleResult:
    title: str
    failure: Diagnostic | None


@frozen
class ExampleReport:
    """`rules` has how often each rule, card rule and ability decided something."""

    results: list[ExampleResult]
    rules: dict[str, int]


def run_examples(ruleset: Ruleset) -> ExampleReport:
    report = ExampleReport([], {})
    variants = () if model_of(ruleset).applied else ruleset.variants
    for one in (ruleset, *(with_variants(ruleset, [variant]) for variant in variants)):
        for rule in model_of(one).rules:
            report.rules.setdefault(rule, 0)
        if faults := model_of(one).example_faults:
            raise InvalidRuleset(faults)
        for example in model_of(one).examples:
            outcome = run_example(program_of(one), example)
            report.results.append(ExampleResult(example.title, outcome.failure))
            for rule, times in outcome.rules.items():
                report.rules[rule] += times
    return report
