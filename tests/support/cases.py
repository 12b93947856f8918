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


def read_cases(pattern, folder=MISTAKES):
    """The cases of the folder's files that match, such as `syntax*.rules`."""
    cases = []
    for path in sorted(folder.glob(pattern)):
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


def assert_reports(case, diagnostics, line_of):
    """The diagnostics are exactly those expected. `line_of` gives one's line in the case.

    The expected words may stand in the message or in the help.
    """
    found = sorted(diagnostics, key=lambda d: (line_of(d), d.severity, d.code))
    expected = sorted(case.expected)
    said = "\n".join(f"{line_of(d)}: [{d.code}] {d.message} {d.help}" for d in found)
    places = [(line_of(d), d.severity, d.code) for d in found]
    assert places == [item[:3] for item in expected], f"{case.id} gave:\n{said}"
    for diagnostic, item in zip(found, expected, strict=True):
        assert item.words in f"{diagnostic.message} {diagnostic.help}", f"{case.id} gave:\n{said}"


def mend(text, diagnostic):
    """The text with the diagnostic's replacement in place of its span."""
    span, lines = diagnostic.span, text.split("\n")
    before = "\n".join([*lines[: span.line - 1], lines[span.line - 1][: span.column - 1]])
    after = "\n".join([lines[span.end_line - 1][span.end_column - 1 :], *lines[span.end_line :]])
    return before + diagnostic.replacement + after


def split_files(text):
    """The text before the first `# file NAME` line, and the texts after such lines by name."""
    own, *parts = re.split(r"^# file (\S+)\n", text, flags=re.MULTILINE)
    return own, dict(zip(parts[::2], parts[1::2], strict=True))
