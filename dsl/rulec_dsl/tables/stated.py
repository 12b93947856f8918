"""What a ruleset says about how to read a table."""

from __future__ import annotations

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.suggestions import fold
from rulec_dsl.tables.cells import as_text, tidy


@frozen
class RowFilter:
    """The rows that have one of `values` under `heading`."""

    heading: str
    values: tuple[str, ...]


@frozen
class Stated:
    """`columns` pairs a column's title with the heading that it is read from.

    `implied` is what the lines' `where` says of a field, whose title is its `heading`. It picks
    the kind's rows in a shared table if nothing else does. `counted` is false if no line uses the
    table's copies.
    """

    columns: tuple[tuple[str, str], ...] = ()
    ignored: tuple[str, ...] = ()
    rows: RowFilter | None = None
    implied: RowFilter | None = None
    counted: bool = True

    def reads(self, heading: str) -> bool:
        headings = [*(one for _, one in self.columns), *([self.rows.heading] if self.rows else [])]
        return any(heading_key(one) == heading_key(heading) for one in headings)


NOTHING_STATED = Stated()


def heading_key(heading: str) -> str:
    return fold(tidy(heading[: limits.CARD_NAME_CHARACTERS]))


def under_the_line(words: str, heading: str, rest: str = "") -> str:
    """Advice to add a line to the block of a `cards` line."""
    line = f"{words} {as_text(heading)}{rest}"
    return f"end the `cards` line with a colon and write `{line}` under it"
