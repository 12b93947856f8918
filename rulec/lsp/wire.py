"""Our results in the protocol's shapes, and positions both ways."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from rulec.common.paths import on_disk
from rulec.lsp.analysis import path_of
from rulec.lsp.completion import Completions
from rulec.lsp.outline import Heading
from rulec.lsp.overlay import Overlay
from rulec.lsp.supports import Supports
from rulec.lsp.workspace import Workspace, is_rules
from rulec_dsl.diagnostics import Diagnostic, Source, Span
from rulec_dsl.files import Unreadable

_Symbol, _Item = lsp.SymbolKind, lsp.CompletionItemKind
_KINDS = {
    "game": (_Symbol.Module, _Item.Module),
    "variant": (_Symbol.Namespace, _Item.Module),
    "enum": (_Symbol.Enum, _Item.Enum),
    "member": (_Symbol.EnumMember, _Item.EnumMember),
    "kind": (_Symbol.Class, _Item.Class),
    "state": (_Symbol.Struct, _Item.Struct),
    "field": (_Symbol.Field, _Item.Field),
    "section": (_Symbol.Field, _Item.Field),
    "property": (_Symbol.Property, _Item.Property),
    "option": (_Symbol.Constant, _Item.Constant),
    "local": (_Symbol.Variable, _Item.Variable),
    "value": (_Symbol.Function, _Item.Function),
    "chart": (_Symbol.Function, _Item.Function),
    "function": (_Symbol.Function, _Item.Function),
    "phase": (_Symbol.Method, _Item.Method),
    "action": (_Symbol.Operator, _Item.Operator),
    "event": (_Symbol.Event, _Item.Event),
    "rule": (_Symbol.Interface, _Item.Interface),
    "ability": (_Symbol.Interface, _Item.Interface),
    "card": (_Symbol.Object, _Item.Value),
    "cards": (_Symbol.File, _Item.File),
    "file": (_Symbol.File, _Item.File),
    "example": (_Symbol.String, _Item.Text),
    "invariant": (_Symbol.Boolean, _Item.Text),
    "keyword": (_Symbol.Key, _Item.Keyword),
}
_OTHER_KIND = (_Symbol.Object, _Item.Reference)
# The codec that counts each of the protocol's units, and the bytes in one.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_from(uri: str) -> Path:
    """A document that is no file, such as an untitled one, gets a path where nothing lies."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return on_disk(os.path.abspath(path or Path(os.devnull) / f"{quote(uri, safe='')}" / "a.rules"))


class Wire:
    """Serves one request.

    The parser counts characters of text in NFC. An editor counts units of the text as it holds
    it, where `が` may be two characters and an emoji two units.
    """

    def __init__(
        self, workspace: Workspace, uris: dict[Path, str], encoding: str, supports: Supports
    ) -> None:
        self.supports = supports
        self._workspace = workspace
        self._uris = uris
        self._codec, self._unit = _UNITS[encoding]
        self._lines: dict[Path, list[str]] = {}

    def uri(self, path: Path) -> str:
        return self._uris.get(path) or path.as_uri()

    def place(self, path: Path, position: lsp.Position) -> tuple[int, int]:
        """The line and column of a position, as a `Span` counts them."""
        lines = self._held(path) or [""]
        row = min(position.line, len(lines) - 1)
        data = lines[row].encode(self._codec, "replace")[: position.character * self._unit]
        return row + 1, len(_as_read(data.decode(self._codec, "ignore"), path, row)) + 1

    def range(self, span: Span) -> lsp.Range:
        start = self._position(span.source, span.line, span.column)
        return lsp.Range(start, self._position(span.source, span.end_line, span.end_column))

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(path_of(span.source)), self.range(span))

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        severities, lines, related = lsp.DiagnosticSeverity, [found.message, found.help], None
        if self.supports.related_places:
            related = [
                lsp.DiagnosticRelatedInformation(self.location(other.span), other.message)
                for other in found.related
            ]
        else:
            lines += [
                f"{path_of(other.span.source).name}:{other.span.line}: {other.message}"
                for other in found.related
            ]
        return lsp.Diagnostic(
            self.range(found.span),
            "\n".join(filter(None, lines)),
            severities.Error if found.severity == "error" else severities.Warning,
            code=found.code,
            source="rulec",
            related_information=related,
        )

    def completions(self, found: Completions) -> lsp.CompletionList:
        replaced = self.range(found.span)
        items = [
            lsp.CompletionItem(
                offer.text.removesuffix('"') if not offer.text.endswith('\\"') else offer.text,
                kind=self._completion_kind(offer.kind),
                detail=offer.detail or None,
                documentation=offer.sentence or None,
                sort_text=f"{order:05}",
                text_edit=lsp.TextEdit(replaced, offer.text),
            )
            for order, offer in enumerate(found.offers)
        ]
        return lsp.CompletionList(is_incomplete=False, items=items)

    def symbol(self, heading: Heading) -> lsp.DocumentSymbol:
        return lsp.DocumentSymbol(
            heading.name,
            self._symbol_kind(heading.kind),
            self.range(heading.whole),
            self.range(heading.span),
            detail=heading.sentence or None,
            children=[self.symbol(inner) for inner in heading.inner],
        )

    def flat_symbols(
        self, headings: Iterable[Heading], outer: str | None = None
    ) -> Iterator[lsp.SymbolInformation]:
        for heading in headings:
            yield lsp.SymbolInformation(
                location=self.location(heading.whole),
                name=heading.name,
                kind=self._symbol_kind(heading.kind),
                container_name=outer,
            )
            yield from self.flat_symbols(heading.inner, heading.name)

    def _symbol_kind(self, kind: str) -> lsp.SymbolKind:
        best = _KINDS.get(kind, _OTHER_KIND)[0]
        return best if best in self.supports.symbol_kinds else _Symbol.Variable

    def _completion_kind(self, kind: str) -> lsp.CompletionItemKind:
        best = _KINDS.get(kind, _OTHER_KIND)[1]
        return best if best in self.supports.completion_kinds else _Item.Value

    def _position(self, source: Source, line: int, column: int) -> lsp.Position:
        row, path = min(line, len(source.lines)) - 1, path_of(source)
        read, held = source.lines[row], self._held(path)
        before = read[: column - 1]
        if row < len(held) and held[row] != read and _as_read(held[row], path, row) == read:
            ends = range(len(held[row]) + 1)
            count = bisect_right(
                ends, len(before), key=lambda end: len(_as_read(held[row][:end], path, row))
            )
            before = held[row][: count - 1]
        return lsp.Position(row, len(before.encode(self._codec, "replace")) // self._unit)

    def _held(self, path: Path) -> list[str]:
        """A file's lines as the editor holds them, or would."""
        if path not in self._lines:
            text = self._workspace.buffers.get(path)
            if text is None:
                try:
                    data = Overlay(path.parent, {}).read(path.name)
                except Unreadable:
                    data = b""
                text = data.removeprefix(codecs.BOM_UTF8).decode(errors="replace")
            self._lines[path] = re.split("\r\n|\r|\n", text)
        return self._lines[path]


def _as_read(text: str, path: Path, row: int) -> str:
    text = text if row else text.lstrip("\ufeff")
    return unicodedata.normalize("NFC", text) if is_rules(path) else text
