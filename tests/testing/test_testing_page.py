"""docs/testing.md."""

import re

from tests.support.cli import run
from tests.support.games import ROOT
from tests.testing.planted import FAULTS

PAGE = (ROOT / "docs/testing.md").read_text(encoding="utf-8")


def test_the_report_is_what_the_command_prints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    next(fault for fault in FAULTS if fault.what == "A third raise").plant(tmp_path)
    printed = run("test", "leduc_poker", "--games", 20).out
    shown = PAGE.partition("```text\n")[2].partition("```")[0]

    def without_numbers(text):
        return re.sub(r"seed \d+|:\d+:|^\d+ \|", "", text, flags=re.MULTILINE)

    assert "this goes wrong" in shown
    assert without_numbers(shown) in without_numbers(printed)


def test_the_table_has_every_planted_fault():
    assert re.findall(r"^\| `(\w+)` \| ([^|]+) \|.*\|.*\|.*\|$", PAGE, re.MULTILINE) == [
        (fault.game, fault.what) for fault in FAULTS
    ]
