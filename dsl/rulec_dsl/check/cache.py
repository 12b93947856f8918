"""What an editor keeps from one check of a ruleset to the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any, ParamSpec

from attrs import fields, has

from rulec_dsl import limits
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax.pieces import Part, Splitter
from rulec_dsl.tables import CardTable

# Each edit of a kind of card leaves a reading of its table behind.
_TABLES_KEPT = 256
_ROWS_KEPT = 2 * limits.CARD_NAMES


_P = ParamSpec("_P")


class CheckCache:
    """A check with it gives the diagnostics and symbols of a check without."""

    def __init__(self) -> None:
        self._splitters = defaultdict[str, Splitter](Splitter)
        self._tables: dict[Hashable, tuple[object, CardTable]] = {}

    def parts(self, source: Source) -> list[Part]:
        return self._splitters[source.name].parts(source)

    def remembering(self, read: Callable[_P, CardTable]) -> Callable[_P, CardTable]:
        """For a reader of tables, which takes a file's name and bytes first."""

        def remembered(*given: _P.args, **named: _P.kwargs) -> CardTable:
            name, data, *rest = given
            key = name, shape(rest), shape(named)
            known = self._tables.pop(key, None)
            result = known[1] if known and known[0] == data else read(*given, **named)
            # A diagnostic may point into the rules, whose places the key leaves out.
            spans = [found.span for found in result.diagnostics]
            spans += [one.span for found in result.diagnostics for one in found.related]
            if all(span.source.name == name for span in spans):
                self._tables[key] = data, result
                self._forget_oldest()
            return result

        return remembered

    def _forget_oldest(self) -> None:
        rows = sum(len(table.rows) for _, table in self._tables.values())
        while rows > _ROWS_KEPT or len(self._tables) > _TABLES_KEPT:
            rows -= len(self._tables.pop(next(iter(self._tables)))[1].rows)


def shape(value: Any) -> Hashable:
    """Equal for two values that say the same, wherever they stand."""
    kind = type(value)
    if kind is Span:
        return None
    if has(kind):
        return kind, *[shape(getattr(value, part.name)) for part in fields(kind)]
    if isinstance(value, tuple | list):
        return tuple(map(shape, value))
    if isinstance(value, Mapping):
        return tuple([(key, shape(item)) for key, item in value.items()])
    # `True` equals 1.
    return kind.__name__, frozenset(value) if isinstance(value, set) else value
