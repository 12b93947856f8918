"""What could stand at the cursor. The grammar gives the keywords, and the checker the names."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from rulec.lsp import wording
from rulec.lsp.analysis import Analysis
from rulec.lsp.complete_line import HOLE, CompletedText, mend, without_open_calls
from rulec_dsl.check import Symbol, Symbols, check_ruleset
from rulec_dsl.check.report import Report
from rulec_dsl.check.typing.functions import EXAMPLE_FORMS, FORMS
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.tokens import tokenise
from rulec_dsl.words import quote

_TABLES = (".csv", ".tsv", ".xlsx", ".ods", ".yaml", ".yml", ".json")
_FILES = {
    "include": (".rules",),
    "from": _TABLES,
    "list": (".txt", ".yaml", ".yml"),
    "image": (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
}


@frozen
class Completion:
    """`kind` is a symbol's, or one of: keyword, function, property, file."""

    text: str
    kind: str
    detail: str = ""
    sentence: str = ""


@frozen
class Completions:
    """Any of the offers, the likeliest first, takes the place of `span`."""

    span: Span
    offers: list[Completion]


class _Listener(Report):
    """Hears what the checker would have accepted in place of the hole."""

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[str, None] = {}

    def suggest(self, name: str, candidates: Iterable[str]) -> None:
        if name == HOLE:
            self.names.update(dict.fromkeys(candidates))


def complete(analysis: Analysis, path: Path, source: Source, row: int, column: int) -> Completions:
    line = source.lines[row - 1]
    left, right = line[: column - 1], line[column - 1 :]
    tokens, comment = tokenise(left, row)
    in_text = bool(tokens) and tokens[-1].kind == "UNCLOSED"
    in_gap = in_text and tokens[-1].text.rfind("{") > tokens[-1].text.rfind("}")
    is_closed = in_text and tokenise(line, row)[0][len(tokens) - 1].kind == "TEXT"
    if in_text and not in_gap:
        start = tokens[-1].column
        rest = line[tokenise(line, row)[0][len(tokens) - 1].end_column - 2 :] if is_closed else '"'
    else:
        start, end = _word_around(line, column - 1)
        rest = line[end:] if is_closed or not in_gap else '}"'
        rest = "}" + rest if in_gap and "}" not in rest else rest
    span = Span(source, row, start + 1, row, column)
    # A closing quote asks for completions as an opening one does, and Enter would then take one.
    follows_text = bool(tokens) and tokens[-1].kind == "TEXT" and tokens[-1].end_column == column
    if comment or follows_text or (not in_text and left[start : start + 1].isdigit()):
        return Completions(span, [])
    lines = list(source.lines)
    lines[row - 1] = line[:start] + HOLE + rest
    mended = mend(lines, row)
    finder = _Finder(analysis, path, mended, span)
    if in_gap:
        return Completions(span, list(finder.names(after_dot=line[:start].endswith("."))))
    if not in_text:
        return Completions(span, _once(finder.words()))
    if mended.before and mended.before[-1].text in ("plays", "can", "cannot"):
        typed = left[start:]
        skipped = typed.index(" ") + 1 if " " in typed else 0
        span = Span(source, row, start + skipped + 1, row, column)
        return Completions(span, list(finder.moves(started=bool(skipped))))
    closing = "" if is_closed or right.strip() else '"'
    texts = finder.texts()
    return Completions(
        span, [Completion(o.text + closing, o.kind, o.detail, o.sentence) for o in texts]
    )


def _word_around(line: str, at: int) -> tuple[int, int]:
    start = end = at
    while start and f"a{line[start - 1]}".isidentifier():
        start -= 1
    while end < len(line) and f"a{line[end]}".isidentifier():
        end += 1
    return start, end


def _once(offers: Iterable[Completion]) -> list[Completion]:
    first: dict[str, Completion] = {}
    for offer in offers:
        first.setdefault(offer.text, offer)
    return list(first.values())


def _offer(symbol: Symbol) -> Completion:
    text = quote(symbol.name)[1:-1] if symbol.kind == "card" else symbol.name
    return Completion(text, symbol.kind, wording.signature(symbol), symbol.sentence)


class _Finder:
    def __init__(self, analysis: Analysis, path: Path, mended: CompletedText, span: Span) -> None:
        self.analysis, self.path, self.mended, self.span = analysis, path, mended, span
        self.previous = mended.before[-1].text if mended.before else ""
        self.heard: dict[str, None] = {}
        self.symbols = Symbols()

    def check(self) -> None:
        self._check(self.mended.text)
        if not self.heard and (plainer := without_open_calls(self.mended)) != self.mended.text:
            self._check(plainer)

    def _check(self, text: str) -> None:
        # Examples declare nothing, and may be half of a game's text.
        emptied = {
            path: "rulec 1"
            for path, source in self.analysis.sources.items()
            if all(
                isinstance(found, n.Example)
                for part in self.analysis.cache.parts(source)
                for found in part.parsed.file.declarations
            )
        }
        changed = self.analysis.with_texts({**emptied, self.path: text})
        variant = self.mended.variant or changed.variant_with(self.path)
        listener = _Listener()
        self.symbols = check_ruleset(
            changed.files,
            changed.main.name,
            name=changed.name,
            variants=[variant] if variant else [],
            report=listener,
            cache=changed.cache,
        ).symbols
        self.heard = listener.names

    def words(self) -> Iterator[Completion]:
        mended = self.mended
        if [token.text for token in mended.before[-2:]] == ["names", "("]:
            self.check()
            yield from map(_offer, self._symbols("kind"))
            return
        if "NAME" in mended.expected:
            yield from self.names(after_dot=self.previous == ".")
        if mended.sort == "clause_line" and not mended.before:
            yield from map(_offer, self._symbols("action", "value", "field"))
        words = sorted(word for word in mended.expected if word.isalpha() and word.islower())
        yield from (Completion(word, "keyword") for word in words)

    def names(self, *, after_dot: bool) -> Iterator[Completion]:
        self.check()
        if after_dot:
            yield from self._fields()
            return
        is_expression = "players" in self.heard and "true" in self.heard
        known = self._by_name(is_expression)
        for name in self.heard:
            if name in known and (is_expression or known[name].kind != "local"):
                yield _offer(known[name])
            elif name not in ("true", "false", "nothing"):
                yield Completion(
                    name, "local", "", wording.NAMES.get(name, "") if is_expression else ""
                )
        if is_expression:
            for name in [*FORMS, *(EXAMPLE_FORMS if "waiting" in self.heard else ())]:
                forms = ", ".join(wording.forms_of(name))
                yield Completion(name, "function", forms, wording.FUNCTIONS.get(name, ""))

    def _fields(self) -> Iterator[Completion]:
        symbols, span = self.symbols, self.span
        dot = span.source.name, span.line, span.column - 1
        holders = [
            (place.column, type)
            for place, type in symbols.types.items()
            if (place.source.name, place.end_line, place.end_column) == dot
        ]
        holder = max(holders, key=lambda found: found[0])[1] if holders else None
        owners = symbols.write(holder).removeprefix("maybe ").split(" or ") if holder else []
        found = [one for one in symbols.definitions if one.kind in ("field", "member")]
        found.sort(
            key=lambda one: (one.owner.lower() in map(str.lower, owners), one.owner != "table")
        )
        known = {one.name: one for one in found}
        # What can be read as it is comes before what needs a test of the card's kind.
        for name in dict.fromkeys([*(symbols.after_dot(holder) if holder else ()), *self.heard]):
            symbol = known.get(name)
            if holder and name in wording.PROPERTIES and not (symbol and symbol.owner in owners):
                yield Completion(name, "property", "", wording.PROPERTIES[name])
            elif symbol:
                yield _offer(symbol)

    def texts(self) -> Iterator[Completion]:
        if self.mended.sort == "cards_line":
            self.check()
            yield from (Completion(quote(heading)[1:-1], "property") for heading in self.heard)
            return
        if endings := _FILES.get(self.previous):
            files = self.analysis.files
            here = posixpath.dirname(files.name_of(self.path))
            for path in files.paths():
                if path.lower().endswith(endings) and files.root / path != self.path:
                    yield Completion(posixpath.relpath(f"/{path}", f"/{here}"), "file")
            return
        self.check()
        yield from (_offer(one) for one in self._symbols("card") if one.name in self.heard)

    def moves(self, *, started: bool) -> Iterator[Completion]:
        self.check()
        for symbol in self._symbols(*(("card", "member") if started else ("action",))):
            yield _offer(symbol)
        if not started:
            yield from (Completion(word, "keyword") for word in ("choose", "accept", "skip", "pay"))

    def _symbols(self, *kinds: str) -> Iterator[Symbol]:
        return (one for one in self.symbols.definitions if one.kind in kinds)

    def _by_name(self, is_expression: bool) -> dict[str, Symbol]:
        """The likeliest meaning of each name here: `round` may be a field and a phase."""
        here, top = self.span, self.mended.first_line

        def rank(symbol: Symbol) -> tuple[int, int]:
            span = symbol.span
            if symbol.kind == "local":
                is_near = span.source.name == here.source.name and top <= span.line <= here.line
                return (3 if is_expression and is_near else 0), span.line
            is_read = symbol.kind in ("value", "member", "option") or symbol.owner == "table"
            return (2 if is_read == is_expression else 1), 0

        return {one.name: one for one in sorted(self.symbols.definitions, key=rank)}
