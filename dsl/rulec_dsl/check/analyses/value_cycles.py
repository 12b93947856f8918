"""Which values each value reads: through its base, its rules, and what puts those rules in play."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.declarations.rules import piles_in_play
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.model.walking import walk

# `effects(…)` tests the `if` of every effect, so it counts as a value that reads those.
_EFFECTS = "effects(…)"
_MOST_SEARCHED = 500


@frozen
class Changer:
    """A clause that changes a value. `rule` is None inside an `until`."""

    clause: m.Change
    rule: m.Rule | None


@frozen
class _Read:
    value: str
    span: Span
    why: str


def changers(survey: Survey) -> dict[str, list[Changer]]:
    lasting = {clause for until in survey.of(m.Lasting) for clause in until.clauses}
    found = defaultdict(list)
    for clause, home in survey.placed(m.Change):
        rule = home if isinstance(home, m.Rule) and clause not in lasting else None
        found[clause.subject].append(Changer(clause, rule))
    return found


def _reads(why: str, *code: object) -> Iterator[_Read]:
    for node in walk(*code):
        if isinstance(node, m.ValueCall):
            yield _Read(node.name, node.span, why)
        elif isinstance(node, m.Builtin) and node.name == "effects":
            yield _Read(_EFFECTS, node.span, why)


def _graph(model: m.Model, survey: Survey, ctx: Context) -> dict[str, list[_Read]]:
    graph = {name: list(_reads("", value.base)) for name, value in model.values.items()}
    guards = (effect.guard for effect in survey.of(m.Effect))
    graph[_EFFECTS] = list(_reads(", to tell whether this effect can be used", *guards))
    for name, changes in changers(survey).items():
        piles: dict[m.Field, m.Rule] = {}
        for change in changes:
            why = f", in the rule `{change.rule.name}`" if change.rule else ", in this `until`"
            graph[name] += _reads(why, change.clause)
            if change.rule:
                piles |= dict.fromkeys(piles_in_play(change.rule, ctx), change.rule)
        for pile, rule in piles.items():
            why = f", to tell whether `{rule.name}`, which changes it, is in play"
            graph[name] += _reads(why, pile.in_play)
    return graph


def recursive_values(values: Mapping[str, m.Value]) -> dict[str, frozenset[str]]:
    """Those with parameters whose bases lead back to them, each with all that its cycle passes."""
    calls = {
        name: {read.value for read in _reads("", value.base)}
        for name, value in values.items()
        if value.parameters
    }
    # Most values are in no cycle, and go with the leaves.
    for _ in range(limits.VALUE_DEPTH):
        calls = {name: called & calls.keys() for name, called in calls.items() if called}
    reached: dict[str, set[str]] = {}
    for start in list(calls)[:_MOST_SEARCHED]:
        found, waiting = reached.setdefault(start, set()), [start]
        while waiting:
            new = calls.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
    return {
        name: frozenset(other for other in found if name in reached.get(other, ()))
        for name, found in reached.items()
        if name in found
    }


def check_values(model: m.Model, survey: Survey, ctx: Context) -> bool:
    """Reports values that depend on themselves and may not, or on too long a chain.

    True if none does.
    """
    graph, sound = _graph(model, survey, ctx), True
    for name, group in model.recursive.items():
        # Each reads what the whole cycle does, but for the cycle's own calls.
        graph[name] = [read for read in graph[name] if read.why or read.value not in group]
    for name, group in model.recursive.items():
        graph[name] = list(dict.fromkeys(read for one in sorted(group) for read in graph[one]))
    depths: dict[str, int] = {}
    recursions: dict[str, int] = {}
    blamed: set[str] = set()
    for root in graph:
        if root in depths:
            continue
        trail, open_at = [(root, iter(graph[root]))], {root: 0}
        taken: list[_Read] = []
        while trail:
            name, reads = trail[-1]
            read = next(reads, None)
            if read is None:
                depths[name] = 1 + max((depths.get(one.value, 0) for one in graph[name]), default=0)
                below = max((recursions.get(one.value, 0) for one in graph[name]), default=0)
                recursions[name] = below + (name in model.recursive)
                if sound and name != _EFFECTS:
                    sound = _is_shallow(model.values[name], depths[name], recursions[name], ctx)
                del open_at[trail.pop()[0]], taken[-1:]
            elif read.value in open_at:
                sound = False
                if read.value not in blamed and name not in blamed:
                    cycle = [*taken[open_at[read.value] :], read]
                    blamed.update(step.value for step in cycle)
                    _report_cycle(cycle, ctx)
            elif read.value not in depths:
                open_at[read.value] = len(trail)
                trail.append((read.value, iter(graph[read.value])))
                taken.append(read)
    return sound


def _is_shallow(value: m.Value, depth: int, recursions: int, ctx: Context) -> bool:
    if depth > limits.VALUE_DEPTH:
        excess = f"{limits.VALUE_DEPTH} values"
    elif recursions > limits.RECURSIONS_IN_CHAIN:
        excess = f"{limits.RECURSIONS_IN_CHAIN} values that read themselves"
    else:
        return True
    message = f"`{value.name}` rests on a chain of more than {excess}."
    ctx.report.error("too-deep", message, value.span, "Join some of them.")
    return False


def _report_cycle(cycle: list[_Read], ctx: Context) -> None:
    # A rule is likelier to be the new line than a value's own definition.
    at = next((at for at, read in enumerate(cycle) if read.why), 0)
    cycle = cycle[at:] + cycle[:at]
    names = [cycle[-1].value, *(read.value for read in cycle)]
    shown = names if len(names) <= 12 else [*names[:10], "…", names[-1]]
    ctx.report.error(
        "value-cycle",
        f"`{names[0]}` depends on itself: {' → '.join(shown)}.",
        cycle[0].span,
        f"It reads `{cycle[0].value}` here{cycle[0].why}. Only a value with parameters can "
        "read itself, and not through a rule: read a field, or a second value that these rules do "
        "not change.",
        *(
            Related(f"`{name}` reads `{read.value}` here{read.why}.", read.span)
            for name, read in zip(names[1:10], cycle[1:], strict=False)
        ),
    )
