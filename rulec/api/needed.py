"""Which of a folder's files a game is played with."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rulec.api.folder import Folder
from rulec.api.languages import Languages
from rulec.api.validation import check
from rulec_dsl.check.load.sources import gather
from rulec_dsl.check.report import Report
from rulec_dsl.diagnostics import Diagnostic

_UNREADABLE = ("missing-file", "outside-folder", "file-too-large")


class Needed(NamedTuple):
    files: dict[str, bytes]
    pictures: dict[str, bytes]
    # Of pictures that cannot be read. The game plays without them.
    warnings: list[Diagnostic]


def missing_pictures(main: Path, variants: Sequence[str]) -> list[Diagnostic]:
    found = check(Folder(main.parent), main.name, name="", variants=variants).diagnostics
    return [one for one in found if one.code in _UNREADABLE and one.severity == "warning"]


def needed(main: Path, variants: Sequence[str], language: str | None) -> Needed:
    """For the plain game and for each of these variants, in one language."""
    included, checked, spoken = (Folder(main.parent) for _ in range(3))
    pictures, warnings = set[str](), dict[str, Diagnostic]()
    for applied in ([], *([name] for name in variants)):
        gather(included, main.name, applied, Report())
        found = check(checked, main.name, name="", variants=applied)
        warnings |= {one.message: one for one in found.diagnostics if one.code in _UNREADABLE}
        if model := found.playable:
            pictures |= {look.image for look in model.looks.values() if look.image}
            Languages(model, spoken)(language)
    # The check also reads rules that nothing includes, and other languages, to warn of them.
    data = {
        path: content
        for path, content in checked.seen.items()
        if path not in pictures and not path.lower().endswith((".rules", ".po"))
    }
    return Needed(
        included.seen | data | spoken.seen,
        {path: checked.seen[path] for path in sorted(pictures)},
        list(warnings.values()),
    )
