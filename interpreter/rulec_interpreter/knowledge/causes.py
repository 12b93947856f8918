"""Which rule is running, as far as one seat may know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.lower.plan.secrets import reads_hidden
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events

# A rule's name, whether the seat may know it, and the card that it runs for.
_Running: TypeAlias = tuple[str, bool, int | None]


def _open_rules(setup: Setup) -> frozenset[str]:
    """The game's own rules that test nothing hidden. That another one ran could tell a secret."""

    def tests(rule: m.Rule) -> Iterator[m.Expr | None]:
        for node in walk(*(one for one in rule.clauses if isinstance(one, m.Reaction))):
            if isinstance(node, m.Reaction):
                yield node.guard
            elif isinstance(node, m.Branch | m.While):
                yield node.condition
            elif isinstance(node, m.For) and node.binder.condition:
                yield from (node.binder.source, node.binder.condition)

    model, hooks = setup.model, setup.plan.hooks
    return frozenset(
        name
        for name, rule in model.rules.items()
        if rule.origin == "game"
        and not any(test and reads_hidden(test, set(), model, hooks) for test in tests(rule))
    )


class Causes:
    def __init__(self, setup: Setup) -> None:
        self._open = prepared(_open_rules, setup)
        self._shapes = setup.plan.shapes
        # Innermost last.
        self.running: tuple[_Running, ...] = ()
        # During `at once`: whose stretch runs, and what runs in the others and, by None, around it.
        self._stretch: int | None = None
        self._paused: dict[int | None, tuple[_Running, ...]] = {}
        # A clause that lasts may no longer hold its card. The seat knows it if it saw its rule run.
        self._met: frozenset[str] = frozenset()

    def without_cards(self) -> Causes:
        """For a game whose hidden cards have changed places."""

        def bare(rules: tuple[_Running, ...]) -> tuple[_Running, ...]:
            return tuple((name, is_known, None) for name, is_known, _ in rules)

        other = copy(self)
        other.running = bare(self.running)
        other._paused = {stretch: bare(rules) for stretch, rules in self._paused.items()}
        return other

    def take(self, event: tuple[Any, ...], is_open: Callable[[int], bool]) -> None:
        kind = event[0]
        if kind == events.RULE:
            _, name, card = event
            is_known = name in self._open or (card is None and name in self._met)
            self.running += ((name, is_known, card),)
            self.rule(is_open)
        elif kind == events.RULE_ENDS:
            self.running = self.running[:-1]
        elif kind == events.STRETCH:
            self._switch(event[1])
        else:
            self._unwind(event[1])

    def rule(self, is_open: Callable[[int], bool]) -> str | None:
        """While any rule runs. A card's is known from when the seat can tell which card it is."""
        name, is_known, card = self.running[-1]
        if not is_known:
            if card is None or not is_open(card):
                return None
            self.running = (*self.running[:-1], (name, True, card))
            if name not in self._met:
                self._met |= {name}
        return name

    def moved(self, seat: int) -> None:
        if self._stretch is not None and seat >= 0:
            self._switch(seat)

    def _switch(self, stretch: int | None) -> None:
        paused = self._paused | {self._stretch: self.running}
        self.running = paused.get(stretch, paused[None])
        self._stretch, self._paused = stretch, {} if stretch is None else paused

    def _unwind(self, frame: Any) -> None:
        """A phase has been ended from within. Only the rules that wait for it go on."""
        waiting = []
        while frame is not None:
            if origin := self._shapes[frame[0]].origin:
                waiting.append(origin.name)
            frame = frame[1]
        kept = 0
        while kept < len(self.running) and self.running[kept][0] in waiting:
            waiting.remove(self.running[kept][0])
            kept += 1
        self.running = self.running[:kept]
