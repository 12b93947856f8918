"""What a book uses and does not explain."""

from __future__ import annotations

from rulec.rulebook import document as d


def unexplained(book: d.Section) -> list[d.Unexplained]:
    """Each once, in the order of the files."""
    holes = {run for line in book.lines() for run in line if isinstance(run, d.Unexplained)}
    return sorted(holes, key=lambda hole: (hole.file, hole.line, hole.problem))
