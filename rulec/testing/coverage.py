"""Which rules the examples cover. An example covers a rule if it fails without the rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from rulec.api.ruleset import Ruleset
from rulec.testing.inside import model_of, program_of, with_rules_emptied, without_invariants
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_interpreter.game.examples import run_example

Example: TypeAlias = m.Example | m.DeckExample
# For each example that passes, how often each rule decided something in it.
Decisions: TypeAlias = Mapping[Example, Mapping[str, int]]


def covered(ruleset: Ruleset, rules: Iterable[str], decisions: Decisions) -> set[str]:
    """Each set of missing rules is a new build, so rules that share no example go together."""
    # An invariant would fail for an example that checks nothing itself.
    ruleset = without_invariants(ruleset)
    model = model_of(ruleset)
    led_to = cache(lambda part: list(_led_to(part, model)))
    involved = {one: _involved(one, counts, model, led_to) for one, counts in decisions.items()}
    simplest_first = sorted(involved, key=lambda example: len(involved[example]))
    found = {rule for example in decisions for rule in _named_as_cause(example)}
    untried = {
        # What a rule decides within an `expect` is not counted, so the others are tried too.
        rule: sorted(
            (one for one in simplest_first if rule in involved[one]),
            key=lambda one: not decisions[one].get(rule),
        )
        for rule in rules
        if rule not in found
    }
    while untried := {rule: examples for rule, examples in untried.items() if examples}:
        batch = _apart(untried, involved)
        program = program_of(with_rules_emptied(ruleset, batch))
        for rule in batch:
            others = batch - {rule}
            alone = [one for one in untried[rule] if involved[one].isdisjoint(others)]
            if any(run_example(program, example).failure for example in alone):
                found.add(rule)
                del untried[rule]
            else:
                untried[rule] = [one for one in untried[rule] if one not in alone]
    return found


def _named_as_cause(example: Example) -> Iterable[str]:
    if isinstance(example, m.DeckExample):
        return example.because
    moves = (step for step in example.steps if isinstance(step, m.ExpectMove))
    return (step.because for step in moves if step.because)


def _involved(
    example: Example,
    counts: Mapping[str, int],
    model: m.Model,
    led_to: Callable[[object], list[m.Face | m.Rule]],
) -> set[str]:
    """The rules that may bear on it: those that decide, the game's own, and its cards'."""
    given = example.given if isinstance(example, m.Example) else ()
    cards = (name for line in given if isinstance(line, m.GivenCards) for name in line.names)
    decided = [model.rules[rule] for rule, times in counts.items() if times]
    own = [rule for rule in model.rules.values() if rule.origin == "game"]
    code = [*model.phases.values(), *model.actions.values(), *model.values.values()]
    found: set[str] = set()
    met: set[object] = set()
    waiting: list[object] = [*decided, *own, *code, *(model.faces[name] for name in cards)]
    for part in waiting:
        if part not in met:
            met.add(part)
            found |= {part.name} if isinstance(part, m.Rule) else set()
            waiting += led_to(part)
    return found


def _led_to(part: object, model: m.Model) -> Iterator[m.Face | m.Rule]:
    """A card's rules, and the cards and abilities that a card or some code can bring in."""
    names: list[m.Constant] = []
    if isinstance(part, m.Face):
        yield from (model.rules[use.rule] for use in part.rules)
        names += [*part.fields.values(), *(use.arguments for use in part.rules)]
    for node in () if isinstance(part, m.Face) else walk(part):
        if isinstance(node, m.Grant) and node.gains and node.ability:
            yield model.rules[node.ability]
        elif isinstance(node, m.CardName):
            names.append(node.value)
        elif isinstance(node, m.Builtin) and node.name == "names":
            names += model.makeable
    for name in names:
        if isinstance(name, tuple):
            names += name
        elif isinstance(name, str) and name in model.makeable:
            yield model.faces[name]


def _apart(untried: Mapping[str, list[Example]], involved: Mapping[Example, set[str]]) -> set[str]:
    """Rules that each have an example in which none of the others is involved."""
    batch, barred = set[str](), set[str]()
    for rule in sorted(untried, key=lambda rule: len(untried[rule])):
        fitting = (involved[one] for one in untried[rule] if involved[one].isdisjoint(batch))
        if rule not in barred and (beside := next(fitting, None)):
            batch.add(rule)
            barred |= beside
    return batch
