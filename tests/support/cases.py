"""Reads files of mistakes: cases parted by `# ---`, each expectation on the line that causes it.

set x to  # error[unfinished-line]: part of the message
"""

import re
from pathlib import Path
from typing import NamedTuple

MISTAKES = Path(__file__).parents[1] / "dsl" / "mistakes"
_EXPECTATION = re.compile(
    r"\s*# (error|warning)\[([\w-]+)\]:? ?(.*?)(?=\s*# (?:error|warning)\[|$)"
)


class Expected(NamedTuple):
    line: int
    severity: str
    code: str
    words: str


class Case(NamedTuple):
    """`text` has the expectations taken out. Its lines count from the start of the case."""

    id: str
    text: str
    expected: list[Expected]


def read_cases(pattern):
    """The cases of the files in tests/dsl/mistakes that match, such as `syntax*.rules`."""
    cases = []
    for path in sorted(MISTAKES.glob(pattern)):
        first_line = 1
        for chunk in re.split(r"^# ---.*\n", path.read_text("utf-8"), flags=re.MULTILINE):
            lines = chunk.split("\n")
            expected = [
                Expected(number, *match.groups())
                for number, line in enumerate(lines, 1)
                for match in _EXPECTATION.finditer(line)
            ]
            text = "\n".join(_EXPECTATION.sub("", line) for line in lines)
            if any(line.strip() and not line.startswith("#") for line in lines):
                cases.append(Case(f"{path.name}:{first_line}", text, expected))
            first_line += len(lines)
    return cases


def assert_reports(case, diagnostics, lines_before=0):
    """The diagnostics are exactly those expected. `lines_before` were put before the case's text.

    The expected words may stand in the message or in the help.
    """
    found = sorted(diagnostics, key=lambda d: (d.line, d.severity, d.code))
    expected = sorted(case.expected)
    said = "\n".join(f"{d.line - lines_before}: [{d.code}] {d.message} {d.help}" for d in found)
    places = [(d.line - lines_before, d.severity, d.code) for d in found]
    assert places == [item[:3] for item in expected], f"{case.id} gave:\n{said}"
    for diagnostic, item in zip(found, expected, strict=True):
        assert item.words in f"{diagnostic.message} {diagnostic.help}", f"{case.id} gave:\n{said}"
