"""The language server, given an editor's messages in this process."""

from __future__ import annotations

import asyncio
import gc
import json
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.commands import _rules_bytes, processes
from benchmarks.report import Ratio
from benchmarks.scaling import write_workshop
from benchmarks.timing import Clock, Side, Timer
from rulec.api.folder import Folder, bundled, locate
from rulec.api.validation import validate

MANY_CARDS = 10_000


class _Editor:
    """Types a new line at the end of a file, or at its start. No text comes twice."""

    def __init__(self, file: Path, *, at_start: bool = False) -> None:
        from rulec.lsp.server import EditorServer

        self._protocol = EditorServer().protocol
        self._protocol.set_writer(self)
        self._document, self._text = {"uri": file.as_uri()}, file.read_text("utf-8")
        at = self._text.index("\n") + 1 if at_start else len(self._text)
        self._above, self._below = self._text[:at], self._text[at:]
        self._numbers = count(1)
        self._answered = asyncio.Event()
        self._answer = b""
        self._is_open = False

    def write(self, data: bytes) -> None:
        self._answer = data
        self._answered.set()

    def close(self) -> None:
        pass

    def _send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more})
        self._protocol.handle_message(
            json.loads(body, object_hook=self._protocol.structure_message)
        )

    def _type(self, line: str) -> str:
        if not self._is_open:
            self._is_open = True
            self._send("initialize", {"capabilities": {}}, id=0)
            item = {**self._document, "languageId": "rulec", "version": 0, "text": self._text}
            self._send("textDocument/didOpen", {"textDocument": item})
        number = next(self._numbers)
        # The blank lines move all that is below.
        typed = self._above + "\n" * (number % 2) + line.format(number)
        text = f"{typed}\n{self._below}"
        change = {"textDocument": {**self._document, "version": number}}
        self._answered = asyncio.Event()
        self._send("textDocument/didChange", {**change, "contentChanges": [{"text": text}]})
        return typed

    async def diagnostics(self) -> None:
        self._type("value typed: int = {}")
        await asyncio.wait_for(self._answered.wait(), 60)
        assert b"`typed`" in self._answer, self._answer

    async def completion(self) -> None:
        lines = self._type("value typed(p: Player): int = {} + p.").split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        params = {"textDocument": self._document, "position": position}
        self._send("textDocument/completion", params, id=next(self._numbers))
        assert b'"left"' in self._answer, self._answer


def _side(work: Callable[[], Any]) -> Side:
    async def run(repeats: int, clock: Clock) -> int:
        with clock:
            for _ in range(repeats):
                await work()
        return repeats

    return lambda repeats, clock: asyncio.run(run(repeats, clock))


def keystroke(timer: Timer) -> Iterator[Ratio]:
    """A keystroke in the largest file of the largest bundled game, against a warm validate."""
    folder = max(bundled().values(), key=_rules_bytes)
    main = locate(folder)
    editor = _Editor(max(folder.rglob("*.rules"), key=lambda file: file.stat().st_size))

    async def validate_again() -> None:
        validate(Folder(folder), main.name, name=folder.name)

    diagnostics, completion, command, function = timer.rates(
        _side(editor.diagnostics),
        _side(editor.completion),
        processes("-m", "rulec", "validate", str(folder)),
        _side(validate_again),
    )
    for work, ours in (("diagnostics", diagnostics), ("completion", completion)):
        measured = f"{1000 / ours:,.0f} against {1000 / command:,.0f} ms"
        yield Ratio(f"keystroke to {work} / `rulec validate`", command / ours, measured, at_most=1)
        measured = f"{1000 / ours:,.0f} against {1000 / function:,.0f} ms"
        yield Ratio("  the same / validate again in one process", function / ours, measured)


def many_cards(timer: Timer) -> Iterator[Ratio]:
    """A keystroke above 10,000 cards' rules in one file, against checking it all again."""
    from rulec.common.garbage import collect_seldom

    with tempfile.TemporaryDirectory() as folder:
        main = write_workshop(Path(folder), spare_types=MANY_CARDS)
        editor = _Editor(main, at_start=True)
        asyncio.run(editor.diagnostics())  # Opening the file checks it all.

        async def validate_again() -> None:
            validate(Folder(main.parent), main.name, name=main.stem)

        usual = gc.get_threshold()
        collect_seldom()
        try:
            *rates, whole = timer.rates(
                _side(editor.diagnostics), _side(editor.completion), _side(validate_again)
            )
        finally:
            gc.set_threshold(*usual)
    for work, ours in zip(("diagnostics", "completion"), rates, strict=True):
        measured = f"{1000 / ours:,.0f} against {1000 / whole:,.0f} ms"
        yield Ratio(
            f"{MANY_CARDS:,} cards: keystroke to {work} / all again", whole / ours, measured
        )
