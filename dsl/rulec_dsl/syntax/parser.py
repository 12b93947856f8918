"""Reads each line by the block that it stands in, and puts the blocks together.

A line that fails does not stop the others. Its declaration becomes a `Broken`.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Source, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.broken_declarations import broken, probable_kind
from rulec_dsl.syntax.builders import Edition, Else
from rulec_dsl.syntax.lines import read_line
from rulec_dsl.syntax.mistakes import missing_colon
from rulec_dsl.syntax.outline import Line, outline
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.source import REMEMBERED_SIZE
from rulec_dsl.syntax.tokens import DECLARATION_WORDS, span_after, span_of
from rulec_dsl.syntax.wording import LONG_LINES

EDITION = 1

# For each head: the grammar's rule for the lines of its block, and the field that they fill.
_BLOCKS: dict[type, tuple[str, str]] = {
    n.Game: ("game_line", "lines"),
    n.Kind: ("field_line", "fields"),
    n.State: ("field_line", "fields"),
    n.Cards: ("cards_line", "headings"),
    n.Value: ("value_line", "lets"),
    n.Chart: ("chart_line", "rows"),
    n.Decks: ("decks_line", "sections"),
    n.Invariant: ("test_line", "tests"),
    n.Example: ("example_line", "steps"),
    n.Given: ("given_line", "lines"),
    n.Strategy: ("strategy_line", "lines"),
    n.Look: ("look_line", "lines"),
    n.Wording: ("wording_line", "lines"),
    **dict.fromkeys((n.Rule, n.CardRule, n.Ability, n.Until), ("clause_line", "clauses")),
}
_STATEMENTS = ("statement_line", "body")
# The same for a head that could not be read, by its first word.
_LIKELY_BLOCKS = {
    "game": "game_line",
    "table": "field_line",
    "player": "field_line",
    "cards": "cards_line",
    "chart": "chart_line",
    "decks": "decks_line",
    "invariant": "test_line",
    "example": "example_line",
    "strategy": "strategy_line",
    "look": "look_line",
    "wording": "wording_line",
    "rule": "clause_line",
    "ability": "clause_line",
    "phase": "statement_line",
    "action": "statement_line",
}
_ASTRAY = ("misplaced-line", "unknown-line", "unexpected-word")
_MISALIGNED = ("unexpected-indent", "uneven-indent")


@frozen
class Parsed:
    """`mistakes` also counts those that only echo another, and so have no diagnostic."""

    file: n.File
    diagnostics: tuple[Diagnostic, ...]
    mistakes: int


def parse(source: Source) -> Parsed:
    """The tree and the syntax errors. The same small `Source` is parsed only once."""
    return (_remembered if len(source.text) <= REMEMBERED_SIZE else _parse)(source)


def _parse(source: Source) -> Parsed:
    return parse_outline(source, outline(source)[0])


_remembered = lru_cache(maxsize=128)(_parse)


def parse_outline(source: Source, lines: list[Line], *, is_start: bool = True) -> Parsed:
    """Also notes in each line the roles of its tokens. Only a file's start has the edition."""
    reader = _Reader(source)
    declarations = (
        reader.file(lines) if is_start else reader.declarations(lines, inside_variant=False)
    )
    whole = Span(source, 1, 1, len(source.lines), len(source.lines[-1]) + 1)
    diagnostics = sorted(reader.diagnostics, key=lambda found: (found.line, found.column))
    return Parsed(
        n.File(whole, declarations), _without_echoes(diagnostics, lines), len(diagnostics)
    )


def parse_lines(source: Source, start: str) -> tuple[tuple[Any, ...], list[Diagnostic]]:
    """Lines that stand in no declaration, each by this rule of the grammar, and their mistakes."""
    reader, around = _Reader(source), Line("", [])
    around.block = outline(source)[0]
    if tangles := [line.tangle.diagnostic for line in around.block if line.tangle]:
        return (), tangles
    return reader.join_elses(reader.block(start, around, 1)), reader.diagnostics


def _without_echoes(diagnostics: list[Diagnostic], outer: list[Line]) -> tuple[Diagnostic, ...]:
    """A line that should have been indented leaves the one above unfinished, and is astray too."""
    unfinished = {d.line for d in diagnostics if d.code in ("missing-block", "unfinished-line")}
    if not unfinished:
        return tuple(diagnostics)
    astray = {found.line for found in diagnostics if found.code in _ASTRAY}
    echoes: set[tuple[int, str]] = set()
    owed: str | None = None
    for line in (line for top in outer for line in top.walk()):
        row = line.tokens[0].line
        if owed is not None and len(line.indent) > len(owed):
            echoes.update((row, code) for code in _MISALIGNED)
        elif owed is not None and (row in astray or line.block):
            echoes.update((row, code) for code in _ASTRAY)
            owed = line.indent if row in astray or not line.opens_block else None
        else:
            owed = None
        bare = not line.block and line.tokens[-1].kind in (":", "=")
        if bare and not unfinished.isdisjoint(token.line for token in line.tokens):
            owed = line.indent
    return tuple(found for found in diagnostics if (found.line, found.code) not in echoes)


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []

    def report(self, problem: Problem) -> None:
        self.diagnostics.append(problem.diagnostic)

    @property
    def exhausted(self) -> bool:
        return len(self.diagnostics) >= limits.SYNTAX_ERRORS

    def file(self, lines: list[Line]) -> tuple[n.Declaration, ...]:
        if not lines or not _is_edition(lines[0]):
            row = lines[0].tokens[0].line if lines else 1
            message = f"A rules file starts with the line `rulec {EDITION}`."
            help = "It says which edition of the language the file is written in."
            start = Span(self.source, row, 1, row, 1)
            self.report(Problem("missing-edition", message, start, help, f"rulec {EDITION}\n\n"))
            return self.declarations(lines, inside_variant=False)
        first, *rest = lines
        edition = self.head("declaration_line", first)
        if isinstance(edition, Edition) and edition.number.value != EDITION:
            message = (
                f"This file is in edition {edition.number.value} of the language, "
                f"and this rulec reads edition {EDITION}."
            )
            help = f"Use a newer rulec, or write `rulec {EDITION}`."
            self.report(Problem("unknown-edition", message, edition.number.span, help))
            return (broken(self.source, lines),)
        if first.block:
            self.report(self.unexpected_indent(first))
            return (broken(self.source, [first]), *self.declarations(rest, inside_variant=False))
        return self.declarations(rest, inside_variant=False)

    def declarations(self, lines: list[Line], *, inside_variant: bool) -> tuple[n.Declaration, ...]:
        found: list[n.Declaration] = []
        index = 0
        while index < len(lines):
            first = index
            declaration = self.declaration(lines[index], inside_variant)
            index += 1
            if declaration is None:
                # Lines that should have been indented under it are part of the same mistake.
                unindented = not lines[first].block and (
                    lines[first].opens_block or not probable_kind(lines[first])
                )
                while index < len(lines) and (
                    self.exhausted or (unindented and not _declares(lines[index]))
                ):
                    index += 1
                declaration = broken(self.source, lines[first:index])
                if self.exhausted:
                    declaration = evolve(declaration, kind="", name=None, members=())
            found.append(declaration)
        return tuple(found)

    def declaration(self, line: Line, inside_variant: bool) -> n.Declaration | None:
        errors = len(self.diagnostics)
        node = self.head("declaration_line", line)
        if line.tangle:
            # Under a line that strayed to the margin, nothing can line up.
            strayed = node is None and self.diagnostics[-1].code == "misplaced-line"
            if node is not None or (probable_kind(line) and not strayed):
                self.report(line.tangle)
            return None
        if node is not None:
            self.check_place(node, inside_variant)
        if isinstance(node, n.Variant) and not inside_variant:
            if not self.check_block(line):
                return None
            return evolve(node, declarations=self.declarations(line.block, inside_variant=True))
        if isinstance(node, n.Replace):
            node = evolve(node, declaration=self.fill(node.declaration, line, 0))
        elif node is None:
            self.search_block("declaration_line", line, 0)
        elif not isinstance(node, n.Variant):
            node = self.fill(node, line, 0)
        return node if len(self.diagnostics) == errors else None

    def check_place(self, node: n.Node, inside_variant: bool) -> None:
        if isinstance(node, Edition):
            message = "The edition is stated once, on the file's first line."
        elif isinstance(node, n.Variant) and inside_variant:
            message = "A variant cannot stand inside another."
        else:
            return
        self.report(Problem("misplaced-line", message, node.span))

    def head(self, start: str, line: Line) -> Any:
        """The line's own node, or None once its mistake is reported."""
        if self.exhausted:
            return None
        try:
            return read_line(self.source, start, line)
        except Problem as problem:
            self.report(problem)
            return None

    def fill(self, node: Any, line: Line, depth: int) -> Any:
        """The node with its block."""
        if not self.check_block(line):
            return node
        start, field = _BLOCKS.get(type(node), _STATEMENTS)
        errors = len(self.diagnostics)
        items = self.block(start, line, depth + 1)
        if len(self.diagnostics) > errors or self.exhausted:
            return node
        if isinstance(node, n.Decks):
            sections = tuple(item for item in items if isinstance(item, n.DeckSection))
            return n.Decks(node.span, sections, tuple(i for i in items if isinstance(i, n.Text)))
        if isinstance(node, n.Cards):
            rows = tuple(item for item in items if isinstance(item, n.RowsWhere))
            headings = tuple(item for item in items if not isinstance(item, n.RowsWhere))
            return evolve(node, headings=headings, rows=rows)
        if isinstance(node, n.Value):
            return self.value(node, items)
        if isinstance(node, n.Example):
            return self.example(node, items)
        return evolve(node, **{field: self.join_elses(items)})

    def check_block(self, line: Line) -> bool:
        """Whether the line has a block. Reports a colon without one, and one without a colon."""
        if line.opens_block and not line.block:
            message = "This line ends in a colon, but no indented lines follow it."
            help = "Indent the lines that belong to it."
            if _colon_is_optional(line):
                help += " If there are none, leave out the colon."
            self.report(Problem("missing-block", message, span_of(self.source, line.tokens), help))
        elif line.block and not line.opens_block:
            self.report(self.unexpected_indent(line))
        return line.opens_block and bool(line.block)

    def unexpected_indent(self, line: Line) -> Problem:
        if _colon_is_optional(line):
            return missing_colon(span_after(self.source, line.tokens[-1]))
        return Problem(
            "unexpected-indent",
            "This line is indented, but the line above it does not start a block.",
            span_of(self.source, line.block[0].tokens[:1]),
            f"Line it up with the line above. {LONG_LINES}",
        )

    def block(self, start: str, parent: Line, depth: int) -> list[Any]:
        if depth > limits.BLOCK_DEPTH:
            message = f"Blocks can be nested at most {limits.BLOCK_DEPTH} deep."
            span = span_of(self.source, parent.block[0].tokens)
            self.report(Problem("too-deep", message, span, "Move the inner part to a phase."))
            return []
        items = []
        for line in parent.block:
            node = self.head(start, line)
            if node is None:
                self.search_block(start, line, depth)
            else:
                items.append(self.fill(node, line, depth))
        return items

    def search_block(self, start: str, line: Line, depth: int) -> None:
        """Looks for further mistakes under a head that failed, if its kind is plain."""
        if not line.block or self.exhausted:
            return
        code = self.diagnostics[-1].code
        if code == "misplaced-line" or (not line.opens_block and code != "missing-colon"):
            return
        words = [token.text for token in line.tokens]
        inner = None
        if start == "declaration_line":
            kind = probable_kind(line)
            inner = _LIKELY_BLOCKS.get(kind)
            if kind == "variant" and not line.indent:
                self.declarations(line.block, inside_variant=True)
            elif kind == "card" and len(words) > 1:
                inner = "field_line" if len(words) <= 4 and line.tokens[1].kind == "NAME" else None
                inner = "clause_line" if line.tokens[1].kind == "TEXT" else inner
        elif start == "example_line" and words[0] == "given":
            inner = "given_line"
        elif start == "statement_line" and words[0] in ("if", "else", "elif", "for", "while"):
            inner = start
        elif start == "clause_line" and words[0] in ("when", "before", "effect"):
            inner = "statement_line"
        if inner:
            self.block(inner, line, depth + 1)

    def join_elses(self, items: list[Any]) -> tuple[Any, ...]:
        joined: list[Any] = []
        branches: list[n.Branch] = []
        for item in items:
            if isinstance(item, Else) and branches and item.test:
                branches.append(n.Branch(item.span, item.test, item.body))
                continue
            if branches:
                joined.append(n.If(branches[0].span, tuple(branches), ()))
                branches = []
            if isinstance(item, n.Branch):
                branches = [item]
            elif not isinstance(item, Else):
                joined.append(item)
            elif joined and _takes_else(joined[-1]) and not item.test:
                joined[-1] = evolve(joined[-1], otherwise=item.body)
            else:
                self.report(_stray_else(item))
                break
        if branches:
            joined.append(n.If(branches[0].span, tuple(branches), ()))
        return tuple(joined)

    def value(self, node: n.Value, items: list[Any]) -> n.Value:
        *lets, result = items
        for item in items:
            if isinstance(item, n.Let) == (item is result):
                message = "A value's block has `let` lines, and then one line with its result."
                help = "Write `let` before each line but the last."
                self.report(Problem("misplaced-line", message, item.span, help))
                break
        return evolve(node, base=result, lets=tuple(lets))

    def example(self, node: n.Example, items: list[Any]) -> n.Example:
        given, *steps = items
        for item in items:
            if isinstance(item, n.Given) != (item is given):
                message = "An example has one `given` line, and it comes first."
                help = "Start it like `given 2 players in main`, or with `given a deck:`."
                self.report(Problem("missing-given", message, item.span, help))
                return node
        return evolve(node, given=given, steps=tuple(steps))


def _is_edition(line: Line) -> bool:
    """Even a misspelt one, whose mistake is then the only one."""
    kinds = [token.kind for token in line.tokens]
    return line.tokens[0].text.lower() == "rulec" or kinds == ["NAME", "NUMBER"]


def _declares(line: Line) -> bool:
    """Whether a line starts a declaration, and is not a field that has such a name."""
    first, *rest = line.tokens
    field = len(rest) > 1 and rest[0].kind == ":"
    return first.text in DECLARATION_WORDS and not field


def _colon_is_optional(line: Line) -> bool:
    roles = line.roles[1:] if line.roles[:1] == ("replace",) else line.roles
    if roles[:1] == ("cards",):
        # Otherwise what is indented is more likely the rest of a long line.
        words = {token.text for inner in line.block[:1] for token in inner.tokens}
        return not line.block or not words.isdisjoint(("from", "rows", "ignore"))
    heads = (("action",), ("ability",), ("announce",), ("given",))
    return roles[:1] in heads or roles[:2] == ("card", "NAME")


def _takes_else(statement: object) -> bool:
    return isinstance(statement, n.If | n.May | n.MayChoose) and not statement.otherwise


def _stray_else(item: Else) -> Problem:
    what = "`else if` does not follow an `if`" if item.test else "`else` follows no `if` or `may`"
    help = "Line it up with its `if`, straight after that block. A plain `else:` comes last."
    return Problem("stray-else", f"This {what}.", item.span, help)
