"""Renames a name everywhere, or says why not. The result is checked before it is offered."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from attrs import frozen

from rulec.lsp.analysis import Analysis, is_standard, path_of
from rulec.lsp.index import Entity, place_of
from rulec.lsp.workspace import Workspace, is_rules
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.encodings import is_utf8
from rulec_dsl.model.walking import innermost
from rulec_dsl.syntax.tokens import tokenise
from rulec_dsl.tables import WORKBOOKS
from rulec_dsl.words import quote
from rulec_interpreter.game.examples import run_example
from rulec_interpreter.program.program import Program


class Refusal(Exception):
    """Its message is for people."""


@frozen
class Edit:
    span: Span
    text: str


def renamable(analysis: Analysis, file: str, line: int, column: int) -> tuple[Entity, Span]:
    """What a rename from this place would change. Raises `Refusal`."""
    errors = (
        d for checked in analysis.checks for d in checked.diagnostics if d.severity == "error"
    )
    if error := next(errors, None):
        raise Refusal(
            f"Mend the error at {_where(error.span)} first, or some uses of the name may be missed."
        )
    found = analysis.index.at(file, line, column)
    if found is None:
        raise Refusal("There is no name of this game's own here.")
    name = found[0].symbol.name
    for span in analysis.index.mentions(found[0]):
        _check_editable(analysis, name, span)
    for doubtful, span in analysis.index.doubts:
        if doubtful == name and found[0].symbol.kind != "local":
            raise Refusal(f"The move at {_where(span)} may mean either of two things by `{name}`.")
    return found


def rename(workspace: Workspace, path: Path, line: int, column: int, new: str) -> list[Edit]:
    """The edits for all the games that share the name. Raises `Refusal`."""
    first = workspace.about(path)
    if first is None:
        raise Refusal("This file is no part of a game.")
    new = unicodedata.normalize("NFC", new.strip())
    entity, _ = renamable(first, str(path), line, column)
    is_card = entity.symbol.kind == "card"
    if is_card and not (new and new.isprintable()):
        raise Refusal("A card's name is one line of text.")
    if not is_card and [token[:2] for token in tokenise(new, 1)[0]] != [("NAME", new)]:
        raise Refusal(f"`{new}` cannot be a name. Use one word of letters, digits and `_`.")
    spans = {place_of(span): span for span in first.index.mentions(entity)}
    games = {first.main: first}
    for file in {path_of(span.source) for span in spans.values()}:
        games |= {other.main: other for other in workspace.owners(file)}
    for other in games.values():
        for place in [place for place in spans if other is not first and other.index.at(*place)][
            :1
        ]:
            same = renamable(other, *place)[0]
            spans |= {place_of(span): span for span in other.index.mentions(same)}
    edits = [Edit(span, _card_name(new, span) if is_card else new) for span in spans.values()]
    for game in games.values():
        _verify(game, edits)
    return edits


def _verify(analysis: Analysis, edits: Sequence[Edit]) -> None:
    """Raises `Refusal` unless the game is the same after the edits, but for its words."""
    after = analysis.with_texts(_applied(edits))
    known = {(d.code, d.file, d.line) for d in analysis.validated}
    for found in after.validated:
        if found.severity == "error" and (found.code, found.file, found.line) not in known:
            advice = _workbook_advice(found.span)
            raise Refusal(f"This would break {_where(found.span)}: {found.message}{advice}")
    for old, new in zip(analysis.index.pattern(), after.index.pattern(), strict=False):
        if old != new:
            file, line, _ = min(old, new)
            raise Refusal(f"The new name would get another meaning at {Path(file).name}:{line}.")
    for before, now in zip(analysis.checks, after.checks, strict=True):
        # A kind's name may be what picks its rows, so cards can also be lost.
        changed = chain(_cards(now.model), repeat((None, None))) if now.model else ()
        for (span, printed), (_, same) in zip(_cards(before.model), changed, strict=False):
            if printed != same:
                raise Refusal(
                    f"This would change the card at {_where(span)}.{_workbook_advice(span)}"
                )
    if failing := {place_of(span): span for span in _failing_examples(after)}:
        for place in sorted(failing.keys() - map(place_of, _failing_examples(analysis))):
            raise Refusal(f"This would make the example at {_where(failing[place])} fail.")


def _where(span: Span) -> str:
    return f"{Path(span.source.name).name}:{span.line}"


def _is_workbook(span: Span) -> bool:
    return span.source.name.lower().endswith(WORKBOOKS)


def _workbook_advice(span: Span) -> str:
    return " An editor cannot change a workbook: rename by hand." if _is_workbook(span) else ""


def _check_editable(analysis: Analysis, name: str, span: Span) -> None:
    path = path_of(span.source)
    if is_standard(span.source):
        raise Refusal(f"`{name}` is in the standard library's {path.name}, which cannot change.")
    if _is_workbook(span):
        raise Refusal(f"`{name}` stands in {path.name}.{_workbook_advice(span)}")
    # The editor would open the file as UTF-8, and damage the rest of it.
    if not is_utf8(analysis.files.read(analysis.files.name_of(path))):
        raise Refusal(f"`{name}` stands in {path.name}. Save that file as UTF-8 first.")


def _card_name(name: str, span: Span) -> str:
    """The name as this file must write it."""
    path = Path(span.source.name)
    if is_rules(path):
        return quote(name)[1:-1]
    line = span.source.lines[span.line - 1]
    is_quoted = line[: span.column - 1].rstrip().endswith('"')
    if path.suffix.lower() == ".csv" and set(name) & set(',;|"'):
        doubled = name.replace('"', '""')
        return doubled if is_quoted else f'"{doubled}"'
    return name


def _applied(edits: Sequence[Edit]) -> dict[Path, str]:
    by_file: dict[Path, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_file[path_of(edit.span.source)].append(edit)
    texts = {}
    for path, own in by_file.items():
        lines = list(own[0].span.source.lines)
        for edit in sorted(own, key=lambda edit: place_of(edit.span), reverse=True):
            span, line = edit.span, lines[edit.span.line - 1]
            lines[span.line - 1] = line[: span.column - 1] + edit.text + line[span.end_column - 1 :]
        texts[path] = "\n".join(lines)
    return texts


def _cards(model: m.Model | None) -> Iterator[tuple[Span, object]]:
    """What the tables and deck lists say, without any names."""
    if model is None:
        return
    faces = {name: at for at, name in enumerate(model.faces)}

    def nameless(value: m.Constant, type: m.Type) -> object:
        if isinstance(value, tuple):
            return [nameless(one, type) for one in value]
        is_name = isinstance(value, str) and isinstance(innermost(type), m.NameType)
        return faces[str(value)] if is_name else value

    for face in model.faces.values():
        declared = model.kinds[face.kind].fields
        values = [nameless(value, declared[name].type) for name, value in face.fields.items()]
        for use in face.rules:
            pairs = zip(use.arguments, model.rules[use.rule].parameters, strict=True)
            values.append([nameless(value, local.type) for value, local in pairs])
        yield face.span, (face.copies, values)
    sections = [section.name for section in model.deck_sections]
    for entry in (entry for deck in model.deck_lists for entry in deck.entries):
        yield entry.span, (sections.index(entry.section), faces[entry.face], entry.count)


def _failing_examples(analysis: Analysis) -> Iterator[Span]:
    for checked in analysis.checks:
        if checked.model:
            program = Program(checked.model, {})
            failing = (one for one in checked.model.examples if run_example(program, one).failure)
            yield from (checked.placement.span(one.span) for one in failing)
