"""Finishes half-written lines, so that the checker can say what fits at the cursor."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from rulec_dsl.check.typing.functions import EXAMPLE_FORMS, FORMS
from rulec_dsl.diagnostics import Source
from rulec_dsl.syntax.fitting import END, Fit, expected_after, fit
from rulec_dsl.syntax.outline import Line, outline, starts_declaration
from rulec_dsl.syntax.tokens import CLOSERS, Token, indent_of, tokenise

# Stands at the cursor. The checker does not know it, and so lists what it might be a slip for.
HOLE = "rulec_cursor"

_FILLERS = {"NAME": "x", "NUMBER": "0", "TEXT": '""'}
# Those that close something come first. Operators would only make the line longer.
_ENDINGS = (
    ")", "]", ":", "NUMBER", "NAME", "TEXT", "in", "to", "for", "from", "by", "then", "else", "=",
    "acts", "plays", "is", "as", "up", "times", "secretly", "rounded", "down", "into", "players",
    "face", "the", "game", "of", "copy", "seen", "all", "side", "back", "choose", "order", "owner",
    "grid", "may",
)  # fmt: skip
_MOST_TRIES = 1500
_MOST_TOKENS = 200
# For each sort of line: the sort in its block, by its first word.
_BLOCKS = {
    "declaration_line": {
        "game": "game_line",
        **dict.fromkeys(("table", "player", "card"), "field_line"),
        **dict.fromkeys(("rule", "ability"), "clause_line"),
        **{
            word: f"{word}_line"
            for word in ("chart", "decks", "example", "strategy", "look", "wording")
        },
        "cards": "cards_line",
        "invariant": "test_line",
        "value": "value_line",
        "variant": "declaration_line",
    },
    "example_line": {"given": "given_line"},
    "statement_line": {"until": "clause_line"},
}
_STUBS = {
    "game_line": "players 2",
    "field_line": "x: int",
    "cards_line": 'ignore ""',
    "chart_line": "0: 0",
    "decks_line": "x into x",
    "test_line": "true",
    "value_line": "0",
    "example_line": "given 2 players in main",
    "given_line": "chance: 0",
    "strategy_line": "avoid skip",
    "wording_line": 'action x: log ""',
    "look_line": 'x: icon ""',
    "clause_line": "x is 0",
    "statement_line": "let _ = 0",
    "declaration_line": "event x",
}
_BEFORE_A_HEAD = ("replace", "shown", "to", "owner", "others")


@frozen
class CompletedText:
    """`sort` is the grammar's rule for the cursor's line, and `before` its tokens up to there.

    `expected` is what the grammar allows next. `variant` is the one that the cursor is in, and
    `first_line` is where its declaration starts.
    """

    text: str
    sort: str
    before: tuple[Token, ...]
    expected: frozenset[str]
    variant: str | None
    first_line: int


def mend(lines: Sequence[str], row: int) -> CompletedText:
    """`lines` has the hole in it, on line `row` from 1. Only its declaration is mended."""
    mended = list(lines)
    mended[row - 1] += _closers(lines, row)
    outermost = outline(Source("", _around(mended, row)))[0]
    top = [line for line in outermost if line.tokens[0].line <= row][-1]
    words = [token.text for token in top.tokens]
    variant = words[1] if words[0] == "variant" and words[1:] else None
    here: tuple[str, tuple[Token, ...]] = ("", ())
    for line, sort in _sorted_lines(top, "declaration_line"):
        if sort == "value_line" and here[0] == sort:
            # The cursor's line has become the value's last.
            for token in line.tokens:
                mended[token.line - 1] = ""
            continue
        holes = [at for at, token in enumerate(line.tokens) if HOLE in token.text]
        if holes:
            here = sort, tuple(line.tokens[: holes[0]])
        _mend_line(line, sort, holes[0] + 1 if holes else 1, mended, may_grow=bool(here[0]))
        if holes and sort == "value_line" and line.tokens[0].text == "let":
            mended[line.tokens[-1].line - 1] += f"\n{line.indent}{_STUBS[sort]}"
    return CompletedText("\n".join(mended), *here, _expected(*here), variant, top.tokens[0].line)


def _around(lines: Sequence[str], row: int) -> str:
    """The text with only the declaration at a row left in it, so a long file costs no more."""

    def starts(at: int) -> bool:
        return starts_declaration(Line(indent_of(lines[at]), tokenise(lines[at], at + 1)[0]))

    first = next(filter(starts, range(row - 1, 0, -1)), 0)
    end = next(filter(starts, range(row, len(lines))), len(lines))
    return "\n" * first + "\n".join(lines[first:end])


def _closers(lines: Sequence[str], row: int) -> str:
    """What a row lacks to close brackets that began above it, and so to be read with them."""
    indent = len(indent_of(lines[row - 1]))
    above = (at for at in range(row - 1, 0, -1) if tokenise(lines[at - 1], at)[0])
    first = next((at for at in above if len(indent_of(lines[at - 1])) < indent), row)
    if first == row:
        return ""
    opened: list[Token] = []
    inner: list[Token] = []
    for at in range(first, len(lines) + 1):
        tokens = tokenise(lines[at - 1], at)[0]
        if at > row and tokens and len(indent_of(lines[at - 1])) < indent:
            # A closing bracket may stand on a line of its own.
            opened = opened[:-1] if tokens[0].kind in CLOSERS.values() else opened
            break
        opened = _open_brackets([*opened, *tokens])
        inner = opened if at == row else inner
    if not inner or inner[0].line != first:
        return ""
    return "".join(CLOSERS[token.kind] for token in inner[::-1][: len(opened)])


def _open_brackets(tokens: Sequence[Token]) -> list[Token]:
    opened = []
    for token in tokens:
        if token.kind in CLOSERS:
            opened.append(token)
        elif opened and token.kind in CLOSERS.values():
            opened.pop()
    return opened


def without_open_calls(mended: CompletedText) -> str:
    """The text, with an unknown name for each function that the cursor is in.

    The checker reads the arguments of those, but not of a built-in function that has too few.
    """
    lines, opened = mended.text.split("\n"), _open_brackets(mended.before)
    for name, bracket in pairwise(mended.before):
        if name.text in FORMS | EXAMPLE_FORMS and bracket in opened:
            at, line = name.line - 1, lines[name.line - 1]
            lines[at] = line[: name.column - 1] + name.text.upper() + line[name.end_column - 1 :]
    return "\n".join(lines)


def _sorted_lines(line: Line, sort: str) -> Iterator[tuple[Line, str]]:
    waiting = [(line, sort)]
    while waiting:
        line, sort = waiting.pop()
        yield line, sort
        waiting += [(inner, _inner_sort(line.tokens, sort)) for inner in reversed(line.block)]


def _inner_sort(tokens: Sequence[Token], sort: str) -> str:
    head = [token for token in tokens[:6] if token.text not in _BEFORE_A_HEAD] or tokens
    if (
        sort == "declaration_line"
        and head[0].text == "card"
        and head[1:]
        and head[1].kind == "TEXT"
    ):
        return "clause_line"
    return _BLOCKS.get(sort, {}).get(head[0].text, "statement_line")


def _mend_line(line: Line, sort: str, least: int, lines: list[str], *, may_grow: bool) -> None:
    """Keeps as many tokens as can be kept, and `least` at least.

    Above the cursor no row is added, so that the cursor stays where it is.
    """
    tokens, first, last = line.tokens, line.tokens[0], line.tokens[-1]
    reading = fit(sort, tokens)
    kept = len(tokens) if isinstance(reading, Fit) else reading.position
    ending = _ending(sort, tokens[:kept], bool(line.block)) if kept >= least else None
    if ending == [] and kept == len(tokens) and line.opens_block == bool(line.block):
        return
    is_bare_head = ":" in (ending or [tokens[kept - 1].kind])[-1:] and not line.block
    if ending is None or (is_bare_head and not may_grow):
        kept, ending = 0, [_STUBS[sort]]
    row, column = (tokens[kept - 1].line, tokens[kept - 1].end_column) if kept else (first.line, 1)
    indent = indent_of(lines[first.line - 1])
    start = lines[row - 1][: column - 1] if kept else indent
    text = f"{start} {' '.join(ending)}" if kept else start + ending[0]
    if text.rstrip().endswith(":") and not line.block:
        text += f"\n{indent}    {_STUBS[_inner_sort(tokens, sort)]}"
    lines[row - 1 : last.line] = [text, *[""] * (last.line - row)]
    if line.block and not text.rstrip().endswith(":"):
        for inner in line.block:
            for token in (token for one in inner.walk() for token in one.tokens):
                lines[token.line - 1] = ""
        line.block.clear()


def _ending(sort: str, tokens: Sequence[Token], needs_colon: bool) -> list[str] | None:
    """The fewest words that make a whole line of these tokens."""
    waiting: deque[list[Token]] = deque([[]])
    for _ in range(_MOST_TRIES if len(tokens) <= _MOST_TOKENS else 1):
        if not waiting:
            break
        added = waiting.popleft()
        line = [*tokens, *added]
        expected = _expected(sort, line)
        if END in expected and not (needs_colon and ":" in expected):
            return [token.text if token.kind != "TEXT" else '""' for token in added]
        fitting = [word for word in _ENDINGS if word in expected]
        # One operand is as good as another.
        operands = [word for word in fitting if word in _FILLERS]
        for word in [word for word in fitting if word not in operands[1:]][:3]:
            waiting.append([*added, *tokenise(_FILLERS.get(word, word), 0)[0]])
    return None


def _expected(sort: str, tokens: Sequence[Token]) -> frozenset[str]:
    return expected_after(sort, tokens) if sort else frozenset()
