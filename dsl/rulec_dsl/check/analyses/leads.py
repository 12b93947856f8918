"""What can lead to what: which phases, actions and reactions each piece of code sets off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator

from rulec_dsl import model as m
from rulec_dsl.check.survey import Survey

# Stand in the graph beside phases, actions and events, whose names cannot be these.
ANY_EFFECT = "any effect"
ANY_BEFORE = "any `before`"
# Each goes through the whole graph. An `end` that is not checked fails when it runs.
MOST_SEARCHES = 100


class Leads:
    """A graph that may have links which no game takes, but lacks none.

    A *home* is the name of a phase, action or event, a reaction, an effect, or an `at once`.
    """

    def __init__(self, model: m.Model, survey: Survey) -> None:
        bodies: dict[Hashable, m.Block] = {
            **{name: phase.body for name, phase in model.phases.items()},
            **{name: action.body for name, action in model.actions.items()},
            **{clause: clause.body for clause in survey.of(m.Reaction)},
            **{clause: clause.body for clause in survey.of(m.Effect)},
            **{at_once: at_once.body for at_once in survey.of(m.AtOnce)},
        }
        self.statements = {home: list(_statements(body)) for home, body in bodies.items()}
        self.links = defaultdict[Hashable, list[Hashable]](list)
        self.links[ANY_EFFECT] += survey.of(m.Effect)
        for reaction in survey.of(m.Reaction):
            self.links[reaction.subject].append(reaction)
            if reaction.timing == "before":
                self.links[ANY_BEFORE].append(reaction)
        for home, statements in self.statements.items():
            self.links[home] += (led for statement in statements for led in _sets_off(statement))
        self.in_game = self.reached(["main"])

    def reached(
        self, starts: Iterable[Hashable], avoiding: Collection[Hashable] = ()
    ) -> dict[Hashable, Hashable]:
        """Each home that the starts lead to, with one start that does."""
        reached = {start: start for start in starts}
        waiting = list(reached)
        for home in waiting:
            for led in self.links[home]:
                if led not in reached and led not in avoiding:
                    reached[led] = reached[home]
                    waiting.append(led)
        return reached


def _statements(block: m.Block) -> Iterator[m.Stmt]:
    """Without those of an `until`'s reactions or an `at once`, which are homes of their own."""
    waiting = list(block)
    while waiting:
        yield (statement := waiting.pop())
        if not isinstance(statement, m.AtOnce):
            waiting += (*getattr(statement, "body", ()), *getattr(statement, "otherwise", ()))
        for branch in getattr(statement, "branches", ()):
            waiting += branch.body


def _sets_off(statement: m.Stmt) -> list[Hashable]:
    match statement:
        case m.Do(phase=name) | m.Announce(event=name):
            return [name]
        case m.Acts(offers=offers) | m.Secretly(offers=offers):
            return [offer.action for offer in offers]
        case m.AtOnce():
            return [statement]
    return [ANY_EFFECT] if isinstance(statement, m.Resolve) else []


def callers_in(survey: Survey) -> dict[str, set[object]]:
    """For each phase, action and event, the declarations that run, offer or announce it."""
    found = defaultdict(set)
    for do, home in survey.placed(m.Do):
        found[do.phase].add(home)
    for offer, home in survey.placed(m.Offer):
        found[offer.action].add(home)
    for announce, home in survey.placed(m.Announce):
        found[announce.event].add(home)
    return found
