"""The lines that the benchmarks print."""

from __future__ import annotations

from dataclasses import dataclass

HEADING = f"{'Work':<58}{'Ratio':>7}  {'Target':<14}{'':<8}Measured"


@dataclass(frozen=True)
class Ratio:
    work: str
    value: float
    measured: str
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target = verdict = ""
        if self.at_least is not None:
            target = f"at least {self.at_least:g}"
            verdict = "met" if self.value >= self.at_least else "MISSED"
        elif self.at_most is not None:
            target = f"at most {self.at_most:g}"
            verdict = "met" if self.value <= self.at_most else "MISSED"
        return f"{self.work:<58}{self.value:>7.2f}  {target:<14}{verdict:<8}{self.measured}"


def per_second(first: float, second: float, unit: str) -> str:
    return f"{first:,.0f} against {second:,.0f} {unit} a second"


def microseconds(first_rate: float, second_rate: float, unit: str) -> str:
    return f"{1e6 / first_rate:,.2f} against {1e6 / second_rate:,.2f} µs a {unit}"
