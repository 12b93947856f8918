"""A name that is missing, or misspelt where it is declared, is one mistake however it is used."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import groupby

from attrs import evolve

from rulec_dsl.check.typing.symbols import Symbols
from rulec_dsl.diagnostics import Diagnostic, Related
from rulec_dsl.words import counted

# A slip may well be made twice. Any more uses of one name point at its declaration.
_MOST_APART = 2
_MOST_SHOWN = 3


def fold(diagnostics: Sequence[Diagnostic], symbols: Symbols) -> tuple[Diagnostic, ...]:
    alike = defaultdict[Hashable, list[Diagnostic]](list)
    for found in diagnostics:
        alike[_key(found)].append(found)
    kept: dict[Diagnostic, Diagnostic] = {}
    unused = cache(symbols.unused)
    for group in alike.values():
        first, *rest = lines = [
            next(same) for _, same in groupby(group, lambda d: (d.file, d.line))
        ]
        if len(lines) > _MOST_APART:
            kept[first] = _joined(first, rest)
        else:
            kept.update(zip(lines, lines, strict=True))
        if first.replacement and _is_of_name(first) and (span := unused(first.replacement)):
            note = Related(f"`{first.replacement}` is declared here, and never used.", span)
            kept[first] = evolve(kept[first], related=(note, *kept[first].related))
    return tuple(kept[found] for found in diagnostics if found in kept)


def _is_of_name(found: Diagnostic) -> bool:
    return found.code.startswith("unknown-") and found.code != "unknown-line"


def _key(found: Diagnostic) -> Hashable:
    if found.code == "bad-cell" and found.replacement:
        return found.code, found.span.text, found.replacement
    words = found.severity, found.code, found.message, found.help
    return words if _is_of_name(found) else found


def _joined(first: Diagnostic, rest: list[Diagnostic]) -> Diagnostic:
    notes = [Related("It also stands here.", other.span) for other in rest[:_MOST_SHOWN]]
    if (more := len(rest) - _MOST_SHOWN) > 0:
        notes[-1] = Related(
            f"It also stands here, and on {counted(more, 'more line')}.", notes[-1].span
        )
    return evolve(first, related=(*first.related, *notes))
