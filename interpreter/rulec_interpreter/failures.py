"""Gives whatever went wrong in generated code its `.rules` line, and the chain that led there."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from traceback import walk_tb
from typing import TYPE_CHECKING

from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.generate.module import SITES, Site
from rulec_interpreter.lowering.ir import Origin
from rulec_interpreter.runtime.control import TOO_DEEP
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.state import Record

if TYPE_CHECKING:
    from rulec_interpreter.setups import Setup

_LONGEST_CHAIN = 24
_RULES = ("rule", "card", "ability")


def placed(error: Exception, setup: Setup | None, fallback: Span | None = None) -> RuleFailure:
    if isinstance(error, RuleFailure):
        return error
    site: Site | None = None
    links: list[tuple[Origin, int | None]] = []
    for frame, line in walk_tb(error.__traceback__):
        if SITES in frame.f_globals:
            site = frame.f_globals[SITES][line - 1]
            assert site
            if "k" in frame.f_locals and setup:
                links = list(_links(frame.f_locals["k"], setup))[::-1]
            links += [(origin, frame.f_locals.get("this")) for origin in site.origins]
    names = [_name(origin, this, setup) for origin, this in links]
    fault = error if isinstance(error, Fault) else _as_fault(error, site)
    message = fault.message
    if fault.code == TOO_DEEP:
        recent = list(zip(links, names, strict=True))[len(links) // 2 :]
        culprits = [name for (origin, _), name in recent if origin.kind in _RULES]
        message += f": {', '.join(sorted(set(culprits or (name for _, name in recent))))}."
    span = fault.span or (site.span if site else setup.model.span if setup else fallback)
    assert span
    return RuleFailure(Diagnostic("error", fault.code, message, span, fault.help), _short(names))


def _as_fault(error: Exception, site: Site | None) -> Fault:
    if site and site.empty and isinstance(error, IndexError | ValueError):
        return Fault("empty-list", site.empty, "Test with `is not empty` first.")
    if isinstance(error, ZeroDivisionError):
        return Fault("division-by-zero", "This divides by zero.")
    if isinstance(error, RecursionError | MemoryError):
        return Fault("too-large", "This needs more memory than there is.")
    return Fault(
        "unexpected",
        f"rulec could not run this line ({type(error).__name__}: {error}).",
        "The fault is rulec's own. Please report it, with the ruleset.",
    )


def _links(frame: Record | None, setup: Setup) -> Iterator[tuple[Origin, int | None]]:
    """What each waiting frame runs, innermost first, with the card if it is a card's rule."""
    while frame is not None:
        shape = setup.lowered.shapes[frame[0]]
        if shape.origin:
            has_card = shape.this in shape.locals
            yield shape.origin, frame[2 + shape.locals.index(shape.this)] if has_card else None
        frame = frame[1]


def _name(origin: Origin, this: int | None, setup: Setup | None) -> str:
    if origin.kind == "ability" and this is not None and setup:
        return f'{origin} of "{setup.layout.names[this]}"'
    return str(origin)


def _short(names: list[str]) -> list[str]:
    chain = [name for name, _ in groupby(names)]
    half = _LONGEST_CHAIN // 2
    if len(chain) > _LONGEST_CHAIN:
        return [*chain[:half], f"({len(chain) - 2 * half:,} more)", *chain[-half:]]
    return chain
