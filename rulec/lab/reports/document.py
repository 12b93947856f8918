"""What a report says, apart from how it is drawn."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from attrs import evolve, frozen

from rulec.lab.vocabulary import MEASURES, written, written_range


@frozen
class Figure:
    """`mark` is where a chart draws its line: a fair share, or no change."""

    value: float | None
    interval: Sequence[float] | None = None
    is_share: bool = False
    signed: bool = False
    mark: float | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any], measure: str, mark: float | None = None) -> Figure:
        return cls(row[measure], row[f"{measure}_interval"], MEASURES[measure].is_share, mark=mark)

    @property
    def text(self) -> str:
        return written(self.value, self.is_share, signed=self.signed)

    @property
    def range(self) -> str:
        """Empty if there is no interval, or it is a point."""
        if not self.interval or self.interval[0] == self.interval[1]:
            return ""
        return written_range(self.interval, self.is_share, signed=self.signed)


@frozen
class Label:
    text: str
    detail: str = ""


Cell: TypeAlias = Label | Figure | int | str


@frozen
class ReportColumn:
    """A `minor` one is left out of the terminal, and of a phone's screen."""

    title: str
    chart: bool = False
    minor: bool = False


@frozen
class ReportRow:
    """`flag` is a word for why it stands out."""

    cells: Sequence[Cell]
    flag: str = ""


@frozen
class ReportTable:
    """`brief` has the rows for a terminal, where not all would fit. `look` is for a page."""

    title: str
    about: str
    columns: Sequence[ReportColumn]
    rows: Sequence[ReportRow]
    brief: Sequence[ReportRow] | None = None
    look: Literal["", "tiles", "folded"] = ""

    def without(self, titles: Collection[str]) -> ReportTable:
        """Without the columns of these titles."""
        kept = [number for number, one in enumerate(self.columns) if one.title not in titles]

        def cut(rows: Sequence[ReportRow]) -> list[ReportRow]:
            return [ReportRow([row.cells[number] for number in kept], row.flag) for row in rows]

        columns = [self.columns[number] for number in kept]
        return evolve(
            self, columns=columns, rows=cut(self.rows), brief=self.brief and cut(self.brief)
        )


@frozen
class Histogram:
    title: str
    unit: str
    bars: Sequence[Mapping[str, int]]


@frozen
class Verdict:
    """A list of findings, under a sentence."""

    title: str
    lead: str
    items: Sequence[str]


@frozen
class Document:
    title: str
    facts: Sequence[str]
    warnings: Sequence[str]
    verdicts: Sequence[Verdict]
    notes: Sequence[str]
    parts: Sequence[ReportTable | Sequence[Histogram]]
    method: Sequence[str]
    command: str
