"""Spares an editor from checking a rule again when nothing that it rests on has changed.

A rule rests on the game's types, fields and options, and on what the words in it mean. It does not
rest on other declarations' bodies. A rule that has a diagnostic is always checked again.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import TypeAlias

from attrs import define, evolve, fields

from rulec_dsl import model as m
from rulec_dsl.check.cache import shape
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.symbols import Symbols
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.pieces import Piece

_Rule: TypeAlias = n.Rule | n.CardRule | n.Ability
# Every other part of the context counts as a whole, so a new one is safe without a word here.
_TREATED_APART = ("report", "symbols", "program", "signatures", "faces", "effect_names", "rules")


class _Surroundings:
    """All that a rule could rest on, at one check."""

    def __init__(self, ctx: Context) -> None:
        program = ctx.program
        whole = [
            getattr(ctx, one.name) for one in fields(Context) if one.name not in _TREATED_APART
        ]
        self.whole = shape([*whole, program.incomplete, bool(program.of(n.Decks))])
        self.by_word: tuple[Mapping[str, Hashable], ...] = (
            {name: shape(found) for name, found in ctx.signatures.items()},
            {name: (face.kind, face.text) for name, face in ctx.faces.items()},
            {name: type(node).__name__ for name, node in ctx.rules.items()},
            dict.fromkeys(ctx.effect_names),
            dict.fromkeys(program.broken_names),
            dict.fromkeys(program.spare_words),
        )

    def changed_words(self, before: _Surroundings) -> set[str] | None:
        """None if more than words have changed."""
        if self.whole != before.whole:
            return None
        pairs = zip(self.by_word, before.by_word, strict=True)
        return {word for now, old in pairs if now != old for word, _ in now.items() ^ old.items()}


@define
class _Known:
    """`excuses` are the kinds of declaration that were broken, which silence some errors."""

    rule: m.Rule
    symbols: Symbols
    words: frozenset[str]
    excuses: frozenset[str]
    surroundings: _Surroundings


class KnownRules:
    """Serves one check, once all is declared."""

    def __init__(self, ctx: Context, check: Callable[[_Rule, int], m.Rule]) -> None:
        self._ctx = ctx
        self._check = check
        self._changes: dict[_Surroundings, set[str] | None] = {}

    @cached_property
    def _now(self) -> _Surroundings:
        return _Surroundings(self._ctx)

    def checked(self, node: _Rule, tier: int) -> m.Rule:
        ctx, piece = self._ctx, node.span.source
        # An ability rests on the rows that name it too, and a game has few.
        if not isinstance(piece, Piece) or isinstance(node, n.Ability) or ctx.gone:
            return self._check(node, tier)
        key = _Known, node.span.line, ctx.program.applied
        known: _Known | None = piece.notes.get(key)
        if known and self._holds(known):
            known.surroundings = self._now
            if known.rule.tier != tier:
                known.rule = evolve(known.rule, tier=tier)
            ctx.symbols.extend(known.symbols)
            return known.rule
        reported, everything, own = len(ctx.report.diagnostics), ctx.symbols, Symbols()
        ctx.symbols = own
        try:
            rule = self._check(node, tier)
        finally:
            ctx.symbols = everything
            everything.extend(own)
        if len(ctx.report.diagnostics) == reported:
            words = known.words if known else _words_in(node)
            excuses = frozenset(ctx.program.broken_kinds)
            piece.notes[key] = _Known(rule, own, words, excuses, self._now)
        return rule

    def _holds(self, known: _Known) -> bool:
        if known.surroundings not in self._changes:
            self._changes[known.surroundings] = self._now.changed_words(known.surroundings)
        changed = self._changes[known.surroundings]
        return (
            changed is not None
            and changed.isdisjoint(known.words)
            and (not known.excuses or known.excuses == self._ctx.program.broken_kinds)
        )


def _words_in(node: n.Node) -> frozenset[str]:
    found = (inner for inner in n.walk(node) if isinstance(inner, n.Name | n.Text))
    return frozenset(one.text if isinstance(one, n.Name) else one.value for one in found)
