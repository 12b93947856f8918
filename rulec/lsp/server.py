"""Answers an editor's requests."""

from __future__ import annotations

import asyncio
import gc
import logging
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulec.lsp import navigation
from rulec.lsp.analysis import path_of
from rulec.lsp.completion import complete
from rulec.lsp.hover import MARKDOWN, PLAIN, hover
from rulec.lsp.outline import outline
from rulec.lsp.problems import distinct, problems
from rulec.lsp.rename import Edit, Refusal, renamable, rename
from rulec.lsp.supports import Supports
from rulec.lsp.wire import Wire, path_from
from rulec.lsp.workspace import DATA_ENDINGS, Workspace, is_rules
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.formatter import format_source

# Changes that arrive together are checked once. Variants and deck lists wait for a pause.
_GATHER_SECONDS = 0.005
_PAUSE_SECONDS = 0.3

_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_FEATURES: list[tuple[str, Any, Callable[..., Any]]] = []


def _feature(method: str, options: Any = None) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return register


class EditorServer(LanguageServer):
    def __init__(self) -> None:
        # pygls would apply partial changes to lines split at more characters than the protocol's.
        super().__init__("rulec", version("rulec"), lsp.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.uris: dict[Path, str] = {}
        self.is_shut_down = False
        self.status = 0
        self._shown: dict[Path, list[lsp.Diagnostic]] = {}
        self._changed: set[Path] = set()
        self._slow: list[Diagnostic] = []
        self._timer: asyncio.TimerHandle | None = None
        for method, options, handler in _FEATURES:
            self.feature(method, options)(handler)

    def wire(self) -> Wire:
        encoding = self.workspace.position_encoding or "utf-16"
        supports = Supports.of(self.client_capabilities)
        return Wire(self.files, self.uris, getattr(encoding, "value", encoding), supports)

    def cursor(self, params: Any) -> tuple[Wire, Path, int, int]:
        wire, path = self.wire(), path_from(params.text_document.uri)
        return wire, path, *wire.place(path, params.position)

    def take(self, uri: str) -> None:
        path = path_from(uri)
        self.uris[path] = uri
        self.files.put(path, self.workspace.get_text_document(uri).source)
        self._changed.add(path)
        self.check_soon()

    def stop_checking(self) -> None:
        if self._timer:
            self._timer.cancel()

    def check_soon(self, *, thorough: bool = False) -> None:
        self.stop_checking()
        delay = _PAUSE_SECONDS if thorough else _GATHER_SECONDS
        self._timer = asyncio.get_running_loop().call_later(delay, self._check, thorough)

    def _check(self, thorough: bool) -> None:
        quick = distinct(problems(self.files, thorough=False))
        if thorough:
            found = distinct(problems(self.files, thorough=True))
            self._slow = [one for key, one in found.items() if key not in quick]
        # Until the next pause the slow ones stay, so that they do not flicker.
        self._publish((distinct(self._slow) | quick).values())
        if not thorough:
            self.check_soon(thorough=True)

    def _publish(self, diagnostics: Iterable[Diagnostic]) -> None:
        wire, now = self.wire(), defaultdict[Path, list[lsp.Diagnostic]](list)
        for found in diagnostics:
            now[path_of(found.span.source)].append(wire.diagnostic(found))
        # The file that was typed in comes last, so that a client can tell when all have come.
        others = {path for path in {*now, *self._shown} if now[path] != self._shown.get(path, [])}
        for path in [*sorted(others - self._changed), *self._changed]:
            self.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(wire.uri(path), now[path])
            )
        self._shown = {path: found for path, found in now.items() if found}
        self._changed = set()

    def fixable(self, path: Path) -> list[Diagnostic]:
        """A file's diagnostics, with places that are true now."""
        thorough = any(path_of(found.span.source) == path for found in self._slow)
        found = problems(self.files, thorough=thorough)
        return [one for one in found if path_of(one.span.source) == path]

    def edit(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        wire, changes = self.wire(), defaultdict[str, list[lsp.TextEdit]](list)
        for edit in edits:
            location = wire.location(edit.span)
            changes[location.uri].append(lsp.TextEdit(location.range, edit.text))
        return lsp.WorkspaceEdit(changes=dict(changes))


def serve() -> int:
    """Gives the exit status that the protocol asks for."""
    # pygls warns of each cancellation that comes after its answer, and editors send many.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = EditorServer()
    # The collector would otherwise walk the libraries' objects during every check.
    gc.freeze()
    # pygls closes the stream that it writes to, and the process still needs its own.
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return server.status


@_feature(lsp.SHUTDOWN)
def _shutdown(ls: EditorServer, params: None) -> None:
    ls.is_shut_down = True
    ls.stop_checking()


@_feature(lsp.EXIT)
def _exit(ls: EditorServer, params: None) -> None:
    ls.status = 0 if ls.is_shut_down else 1


@_feature(lsp.INITIALIZED)
def _initialized(ls: EditorServer, params: lsp.InitializedParams) -> None:
    """Asks for tables and deck lists too, but not to be their formatter or completer."""
    can, wanted = ls.client_capabilities, dict[str, object]()
    watching = can.workspace and can.workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        endings = ",".join(("rules", "xlsx", "xlsm", "ods", *DATA_ENDINGS))
        watchers = [{"globPattern": f"**/*.{{{endings}}}"}]
        wanted[lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES] = {"watchers": watchers}
    syncing = can.text_document and can.text_document.synchronization
    if syncing and syncing.dynamic_registration:
        data = {
            "documentSelector": [
                {"scheme": "file", "pattern": f"**/*.{{{','.join(DATA_ENDINGS)}}}"}
            ]
        }
        wanted[lsp.TEXT_DOCUMENT_DID_OPEN] = wanted[lsp.TEXT_DOCUMENT_DID_CLOSE] = data
        wanted[lsp.TEXT_DOCUMENT_DID_CHANGE] = {**data, "syncKind": lsp.TextDocumentSyncKind.Full}
        actions = can.text_document and can.text_document.code_action
        if actions and actions.dynamic_registration:
            wanted[lsp.TEXT_DOCUMENT_CODE_ACTION] = data
    if wanted:
        registrations = [lsp.Registration(method, method, how) for method, how in wanted.items()]
        ls.client_register_capability(lsp.RegistrationParams(registrations))


@_feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: EditorServer, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.take(params.text_document.uri)


@_feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(ls: EditorServer, params: lsp.DidChangeTextDocumentParams) -> None:
    ls.take(params.text_document.uri)


@_feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: EditorServer, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.files.close(path_from(params.text_document.uri))
    ls.check_soon()


@_feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: EditorServer, params: lsp.DidSaveTextDocumentParams) -> None:
    ls.check_soon()


@_feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(ls: EditorServer, params: lsp.DidChangeWatchedFilesParams) -> None:
    ls.check_soon()


@_feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", '"', "{"]))
def _completion(ls: EditorServer, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    wire, path, line, column = ls.cursor(params)
    analysis = ls.files.about(path) if is_rules(path) else None
    source = ls.files.source(path)
    if analysis is None or line > len(source.lines):
        return None
    return wire.completions(complete(analysis, path, source, line, column))


@_feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(ls: EditorServer, params: lsp.HoverParams) -> lsp.Hover | None:
    wire, path, line, column = ls.cursor(params)
    analysis = ls.files.about(path)
    kind, style = (
        (lsp.MarkupKind.Markdown, MARKDOWN)
        if wire.supports.markdown_hover
        else (lsp.MarkupKind.PlainText, PLAIN)
    )
    found = analysis and hover(analysis, str(path), line, column, style)
    if not found:
        return None
    return lsp.Hover(lsp.MarkupContent(kind, found[0]), wire.range(found[1]))


@_feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: EditorServer, params: lsp.DefinitionParams) -> list[lsp.Location]:
    wire, path, line, column = ls.cursor(params)
    analysis = ls.files.about(path)
    spans = navigation.definitions(analysis, path, line, column) if analysis else []
    return [wire.location(span) for span in spans]


@_feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(ls: EditorServer, params: lsp.ReferenceParams) -> list[lsp.Location]:
    wire, path, line, column = ls.cursor(params)
    analysis, whole = ls.files.about(path), params.context.include_declaration
    spans = navigation.references(analysis, path, line, column, whole) if analysis else []
    return [wire.location(span) for span in spans]


@_feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(
    ls: EditorServer, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    wire, path = ls.wire(), path_from(params.text_document.uri)
    analysis = ls.files.about(path) if is_rules(path) else None
    headings = outline(ls.files.source(path), analysis.cache) if analysis else []
    if wire.supports.nested_symbols:
        return list(map(wire.symbol, headings))
    return list(wire.flat_symbols(headings))


def _refused(refusal: Refusal) -> JsonRpcException:
    return JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed)


@_feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(
    ls: EditorServer, params: lsp.PrepareRenameParams
) -> lsp.PrepareRenameResult | None:
    wire, path, line, column = ls.cursor(params)
    analysis = ls.files.about(path)
    if analysis is None:
        return None
    try:
        entity, span = renamable(analysis, str(path), line, column)
    except Refusal as refusal:
        raise _refused(refusal) from None
    return lsp.PrepareRenamePlaceholder(wire.range(span), entity.symbol.name)


@_feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(ls: EditorServer, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    _, path, line, column = ls.cursor(params)
    try:
        return ls.edit(rename(ls.files, path, line, column, params.new_name))
    except Refusal as refusal:
        raise _refused(refusal) from None


@_feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(ls: EditorServer, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    wire, path = ls.wire(), path_from(params.text_document.uri)
    wanted = params.context.only or [lsp.CodeActionKind.QuickFix]
    if not wire.supports.quick_fixes or not {lsp.CodeActionKind.QuickFix, ""} & {*wanted}:
        return []
    first, last = params.range.start.line + 1, params.range.end.line + 1
    return [
        lsp.CodeAction(
            _title(found.span, found.replacement),
            lsp.CodeActionKind.QuickFix,
            [wire.diagnostic(found)],
            is_preferred=wire.supports.preferred_fixes or None,
            edit=ls.edit([Edit(found.span, found.replacement)]),
        )
        for found in ls.fixable(path)
        if found.replacement is not None and found.line <= last and first <= found.span.end_line
    ]


def _title(span: Span, replacement: str) -> str:
    if not replacement.strip():
        return f"Remove `{span.text}`" if span.text else "Mend the spacing"
    return f"{'Change to' if span.text else 'Add'} `{replacement.strip()}`"


@_feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _formatting(
    ls: EditorServer, params: lsp.DocumentFormattingParams
) -> list[lsp.TextEdit] | None:
    uri = params.text_document.uri
    path = path_from(uri)
    source = ls.files.source(path)
    text = format_source(source) if is_rules(path) else None
    if text is None or text == source.text:
        return None
    if "\r\n" in ls.workspace.get_text_document(uri).source:
        text = text.replace("\n", "\r\n")
    whole = Span(source, 1, 1, len(source.lines), len(source.lines[-1]) + 1)
    return [lsp.TextEdit(ls.wire().range(whole), text)]
