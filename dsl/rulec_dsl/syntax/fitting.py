"""Fits the tokens of one line to the grammar, by feeding them to Lark's parser.

Most of the language's words are not reserved. Such a word is fed as a keyword wherever the parser
offers that, and as a name if the line then makes no sense.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeAlias

import lark
from attrs import frozen
from lark.parsers.lalr_interactive_parser import InteractiveParser

from rulec_dsl.syntax.grammar import line_parser
from rulec_dsl.syntax.tokens import RESERVED, Token

END = "$END"
# Going back is bounded, so that no line takes more than this many tries for each token.
_TRIES = 8
# Each fork holds a copy of the parser's stack.
_FORKS = 100
_REMEMBERED_TOKENS = 100

# A token's position; a part that is left out; or a rule, how many children it has, and its tokens.
Step: TypeAlias = int | tuple[str, int, slice | None] | None


@frozen
class Fit:
    """What each token is in this line, and Lark's tree as steps, children first."""

    roles: tuple[str, ...]
    steps: tuple[Step, ...]


@frozen(slots=False)
class Stuck:
    """The furthest token that any reading reached, and the roles before it in those readings."""

    start: str
    position: int
    readings: tuple[tuple[str, ...], ...]

    @cached_property
    def expected(self) -> frozenset[str]:
        """What could have stood there."""
        accepted = {name for roles in self.readings for name in _fed(self.start, roles).accepts()}
        return frozenset(role for role, name in _terminals().items() if name in accepted)


def fit(start: str, tokens: Sequence[Token]) -> Fit | Stuck:
    """`start` is one of the grammar's `*_line` rules."""
    soft = soft_keywords()
    shape = tuple([t.text if t.kind == "NAME" and t.text in soft else t.kind for t in tokens])
    return (_remembered if len(shape) <= _REMEMBERED_TOKENS else _fit)(start, shape)


def expected_after(start: str, tokens: Sequence[Token]) -> frozenset[str]:
    """What can follow these tokens. Nothing can, if they are not the start of a line."""
    stuck = fit(start, [*tokens, Token("ODD", "", 0, 0, 0)])
    assert isinstance(stuck, Stuck)
    return stuck.expected if stuck.position == len(tokens) else frozenset()


@cache
def soft_keywords() -> frozenset[str]:
    return frozenset(filter(str.islower, filter(str.isalpha, _terminals()))) - RESERVED


@cache
def _terminals() -> dict[str, str]:
    """Lark's name for each role: a keyword, a sign, or a kind of token."""
    quoted = {terminal.pattern.value: terminal.name for terminal in line_parser().terminals}
    return quoted | {name: name for name in ("NAME", "NUMBER", "TEXT", END)}


def _fit(start: str, shape: tuple[str, ...]) -> Fit | Stuck:
    soft, terminals, words = soft_keywords(), _terminals(), (*shape, END)
    parser = line_parser().parse_interactive("", start)
    roles: list[str] = []
    forks: deque[tuple[int, InteractiveParser]] = deque(maxlen=_FORKS)
    furthest, readings = 0, list[tuple[str, ...]]()
    role = words[0]
    for _ in range(_TRIES * (len(words) + 10)):
        position = len(roles)
        if role in soft:
            if terminals[role] in parser.choices():
                forks.append((position, parser.copy(deepcopy_values=False)))
            else:
                role = "NAME"
        try:
            tree = parser.feed_token(_token(role, position))
        except lark.UnexpectedToken:
            if position > furthest:
                furthest, readings = position, []
            if position == furthest and len(readings) < _TRIES:
                readings.append(tuple(roles))
            if not forks:
                break
            position, parser = forks.pop()
            del roles[position:]
            role = "NAME"
            continue
        if role == END:
            if readings:
                # Copies of a parser share their trees, so a failed reading may have added to this.
                tree = _fed(start, roles).feed_token(_token(END, position))
            return Fit(tuple(roles), _steps(tree))
        roles.append(role)
        role = words[position + 1]
    return Stuck(start, furthest, tuple(readings))


# Lines of one shape are read alike, so an edited file costs little more than its edits.
_remembered = lru_cache(maxsize=8192)(_fit)


def _steps(root: lark.ParseTree) -> tuple[Step, ...]:
    """Without recursion, since a line's depth is not yet known."""
    waiting: list[Any] = [root]
    steps: list[Step] = []
    while waiting:
        branch = waiting.pop()
        if isinstance(branch, lark.Tree):
            waiting += branch.children
            extent = (
                None if branch.meta.empty else slice(branch.meta.start_pos, branch.meta.end_pos)
            )
            steps.append((str(branch.data), len(branch.children), extent))
        else:
            steps.append(None if branch is None else branch.start_pos)
    return tuple(reversed(steps))


def _fed(start: str, roles: Sequence[str]) -> InteractiveParser:
    parser = line_parser().parse_interactive("", start)
    for position, role in enumerate(roles):
        parser.feed_token(_token(role, position))
    return parser


def _token(role: str, position: int) -> lark.Token:
    return lark.Token(_terminals().get(role, "ODD"), role, position, end_pos=position + 1)
