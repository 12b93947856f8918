"""Which diagnostics the editor shows."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from rulec.lsp.workspace import Workspace, is_rules
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.syntax import parse


def problems(workspace: Workspace, *, thorough: bool) -> list[Diagnostic]:
    """Those of every ruleset with an open file. Only `thorough` checks variants and deck lists."""
    found: list[Diagnostic] = []
    mains: dict[Path, None] = {}
    beside: dict[Path, list[Path]] = {}
    for path in workspace.buffers:
        if path.parent not in beside:
            beside[path.parent] = list(workspace.mains_around(path))
            mains.update(dict.fromkeys(beside[path.parent]))
    analyses = {main: workspace.analysis(main) for main in mains}
    shown: dict[Path, None] = {}
    for path in workspace.buffers:
        around = beside[path.parent]
        owners = [main for main in around if analyses[main].uses(path)]
        if is_rules(path) and not owners:
            # The nearest game may say that it does not include the file.
            owners = around[:1]
            found += parse(workspace.source(path)).diagnostics
        shown.update(dict.fromkeys(owners))
    for main in shown:
        found += analyses[main].validated if thorough else analyses[main].plain.diagnostics
    workspace.keep_only({*mains, *workspace.buffers})
    return list(distinct(found).values())


def distinct(diagnostics: Iterable[Diagnostic]) -> dict[object, Diagnostic]:
    return {(one.file, one.line, one.column, one.code, one.message): one for one in diagnostics}
