"""Has Lark turn grammar.lark into LALR(1) tables, which are kept in grammar.json.

Run `python -m rulec_dsl.syntax.lalr` after a change to the grammar.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from lark import Lark
from lark.grammar import Rule
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from rulec_dsl.syntax.automaton import TABLES


def build_tables(grammar: str) -> str:
    """`states[state][symbol]` is the next state, or `~n` to reduce by `rules[n]`.

    Keywords and signs stand for themselves, and the names of rules start with `<`.
    """
    starts = re.findall(r"^\??(\w+_line):", grammar, re.MULTILINE)
    # `strict` makes a conflict in the grammar an error. The lexer is tokens.py, not Lark's.
    lark = Lark(grammar, parser="lalr", lexer=_NoLexer, start=starts, strict=True)
    table = lark.parse_interactive("", starts[0]).parser_state.parse_conf.parse_table
    symbols = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    symbols |= {rule.origin.name: f"<{rule.origin.name}>" for rule in lark.rules}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    # Lark numbers the states differently in each run, so they are numbered anew as they are met.
    met = [
        state for start in starts for state in (table.start_states[start], table.end_states[start])
    ]
    place = {state: number for number, state in enumerate(met)}
    states = []
    for state in met:
        actions = {symbols.get(symbol, symbol): act for symbol, act in table.states[state].items()}
        row = {}
        for symbol, (action, target) in sorted(actions.items()):
            if action is Shift and target not in place:
                place[target] = len(met)
                met.append(target)
            row[symbol] = place[target] if action is Shift else ~numbers[target]
        states.append(row)
    tables = {
        "states": states,
        "rules": [_describe(rule) for rule in lark.rules],
        "starts": {start: [2 * at, 2 * at + 1] for at, start in enumerate(starts)},
        "terminals": sorted(terminal.pattern.value for terminal in lark.terminals),
    }
    return json.dumps(tables, separators=(",", ":")) + "\n"


def _describe(rule: Rule) -> list[Any]:
    """The fields of an `automaton.Production`."""
    picks: list[int | None] = []
    symbols = iter(enumerate(rule.expansion))
    for absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if absent:
            picks.append(None)
            continue
        index, symbol = next(symbols)
        if not symbol.is_term:
            picks.append(~index if symbol.name.startswith("_") else index)
        elif rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            picks.append(index)
    name = str(rule.alias or rule.origin.name)
    if name.startswith("_"):
        name = "repetition"
    elif rule.options.expand1 and not rule.alias and len(picks) == 1:
        name = "same"
    return [f"<{rule.origin.name}>", len(rule.expansion), name, picks]


class _NoLexer(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Any]:
        return iter(())


if __name__ == "__main__":
    TABLES.write_text(build_tables(TABLES.with_suffix(".lark").read_text("utf-8")), "utf-8")
