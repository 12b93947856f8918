"""How definitions and built-in names read in hovers and in lists of completions."""

from __future__ import annotations

from rulec_dsl.check import Symbol
from rulec_dsl.check.report import call_text
from rulec_dsl.check.typing.functions import EXAMPLE_FORMS, FORMS
from rulec_dsl.model import built_ins
from rulec_dsl.words import quote

FUNCTIONS = {name: row.line for name, row in built_ins.FUNCTIONS.items()}
NAMES = {
    "me": "The player who acts.",
    "this": "The card that this is about.",
    "owner": "The player for whom this card's rule holds.",
    **{name: row.line for name, row in built_ins.NAMES.items()},
}
PROPERTIES = {name: row.line for name, row in built_ins.PROPERTIES.items()}


def forms_of(function: str) -> list[str]:
    return [f"{function}({form})" for form in {**FORMS, **EXAMPLE_FORMS}.get(function, ())]


def signature(symbol: Symbol) -> str:
    """A definition in one line, much as it is declared."""
    kind, name = symbol.kind, symbol.name
    if kind == "member":
        return f"{symbol.owner}.{name}"
    if kind == "field" and symbol.owner != "table":
        name = f"{symbol.owner}.{name}"
    keyword = {"local": "", "field": "", "kind": "card "}.get(kind, f"{kind} ")
    parameters = [f"{parameter}: {type}" for parameter, type in symbol.parameters]
    head = keyword + call_text(quote(name) if kind == "card" else name, parameters)
    return f"{head}: {symbol.type}" if symbol.type else head
