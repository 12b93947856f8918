"""The passes, in their order."""

from __future__ import annotations

from collections.abc import Callable, Collection

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.optimise.by_name import search_by_name
from rulec_interpreter.optimise.hoist import hoist
from rulec_interpreter.optimise.inline import inline
from rulec_interpreter.optimise.owner_shortcut import skip_other_owners
from rulec_interpreter.optimise.simplify import simplify
from rulec_interpreter.optimise.thread import thread

PASSES: dict[str, Callable[[ir.Module], None]] = {
    "simplify": simplify,
    "owner_shortcut": skip_other_owners,
    "inline": inline,
    "by_name": search_by_name,
    "hoist": hoist,
    "thread": thread,
}


def optimise(
    module: ir.Module, without: Collection[str], check: Callable[[ir.Module], None]
) -> None:
    """`check` sees the module after each pass."""
    for name, run in PASSES.items():
        if name not in without:
            run(module)
            check(module)
