"""Runs the commands of the lab's pages, with fewer games."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from rulec.api.folder import bundled
from tests.support.cli import run

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", ["balance.md", "study.md"])
def test_the_commands_run(name):
    shutil.copytree(bundled()["gift_craft"], "draft")
    text, commands = (DOCS / name).read_text(encoding="utf-8"), 0
    for language, file, body in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```$", text, re.M | re.S):
        if language == "python":
            Path(file).write_text(body, encoding="utf-8")
        elif language == "diff":
            table = Path(file).read_text(encoding="utf-8")
            for old, new in re.findall(r"^-(.*\n)\+(.*\n)", body, re.M):
                assert old in table
                table = table.replace(old, new)
            Path(file).write_text(table, encoding="utf-8")
        elif "--scheduler" not in body:
            for command in re.findall(r"^(?:\$ )?rulec (.*)", body, re.M):
                outcome = run(*shlex.split(command), "--games", 2, "--jobs", 1)
                assert outcome.status == 0, (command, outcome)
                commands += 1
    assert commands >= 3
