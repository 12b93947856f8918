"""Runs the grammar's LALR tables over one line.

Lark's own driver cannot go back. This one can, which lets a word be a keyword where that makes
sense of the line and a name otherwise. It also spares every start the import of Lark.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rulec_dsl.syntax.tokens import RESERVED, Token

END = "$END"
TABLES = Path(__file__).with_name("grammar.json")
# Going back is bounded, so that no line takes more than this many tries for each token.
_TRIES = 8
_REMEMBERED_TOKENS = 100

_Stack: TypeAlias = "tuple[int, _Stack] | tuple[int, None]"


class Production(NamedTuple):
    """`picks` are the builder's arguments: a child's index, `~index` to splice, None if absent."""

    symbol: str
    size: int
    builder: str
    picks: list[int | None]


class Derivation(NamedTuple):
    """How a line was read: what each token is, and the steps (None takes the next token)."""

    roles: tuple[str, ...]
    steps: tuple[Production | None, ...]


class Stuck(NamedTuple):
    """The furthest token that any reading reached, and the parser's stacks there."""

    position: int
    stacks: tuple[_Stack, ...]


class Automaton:
    def __init__(self, tables: str) -> None:
        data = json.loads(tables)
        self._states: list[dict[str, int]] = data["states"]
        self._rules = [Production(*rule) for rule in data["rules"]]
        self._starts: dict[str, list[int]] = data["starts"]
        self._terminals = frozenset([*data["terminals"], "NAME", "NUMBER", "TEXT", END])
        self.soft_keywords = frozenset(filter(str.isalpha, data["terminals"])) - RESERVED
        # Lines of one shape are read alike, so an edited file costs little more than its edits.
        self._remembered = lru_cache(maxsize=8192)(self._read)

    def read(self, start: str, tokens: Sequence[Token]) -> Derivation | Stuck:
        soft = self.soft_keywords
        shape = tuple([t.text if t.kind == "NAME" and t.text in soft else t.kind for t in tokens])
        return (self._remembered if len(shape) <= _REMEMBERED_TOKENS else self._read)(start, shape)

    def expected(self, start: str, stuck: Stuck) -> frozenset[str]:
        """What could have stood where the line got stuck."""
        final = self._starts[start][1]
        return frozenset(
            terminal
            for stack in stuck.stacks
            for terminal in self._terminals.intersection(self._states[stack[0]])
            if self._feed(stack, terminal, final, [])
        )

    def _read(self, start: str, shape: tuple[str, ...]) -> Derivation | Stuck:
        first, final = self._starts[start]
        words = (*shape, END)
        roles = list(words)
        steps: list[Production | None] = []
        stack: _Stack = (first, None)
        forks: list[tuple[int, _Stack, int]] = []
        furthest, stacks = 0, list[_Stack]()
        position, role = 0, words[0]
        for _ in range(_TRIES * (len(words) + 10)):
            if role in self.soft_keywords:
                if role in self._states[stack[0]]:
                    forks.append((position, stack, len(steps)))
                else:
                    role = "NAME"
            after = self._feed(stack, role, final, steps)
            if after:
                if role == END:
                    return Derivation(tuple(roles[:-1]), tuple(steps))
                roles[position] = role
                position += 1
                stack, role = after, words[position]
                continue
            if position > furthest:
                furthest, stacks = position, []
            if position == furthest and len(stacks) < _TRIES:
                stacks.append(stack)
            if not forks:
                break
            position, stack, done = forks.pop()
            del steps[done:]
            role = "NAME"
        return Stuck(furthest, tuple(stacks))

    def _feed(
        self, stack: _Stack, terminal: str, final: int, steps: list[Production | None]
    ) -> _Stack | None:
        states, rules = self._states, self._rules
        while (action := states[stack[0]].get(terminal)) is not None:
            if action >= 0:
                steps.append(None)
                return (action, stack)
            rule = rules[~action]
            symbol, size, builder, _ = rule
            if size != 1 or builder != "same":
                steps.append(rule)
            for _index in range(size):
                stack = stack[1]  # type: ignore[assignment]
            stack = (states[stack[0]][symbol], stack)
            if stack[0] == final and terminal == END:
                return stack
        return None


@cache
def automaton() -> Automaton:
    """`python -m rulec_dsl.syntax.lalr` writes the tables, which take Lark a second to make."""
    return Automaton(TABLES.read_text("utf-8"))
