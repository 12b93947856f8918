"""Questions that duelling games raise. Each case of `X.rules` is added to `X_game.rules`."""

from pathlib import Path

import pytest

from rulec.api.ruleset import from_files
from rulec.testing.examples import run_examples
from tests.support.cases import assert_reports, read_cases, split_files
from tests.support.checking import Memory, check

FOLDER = Path(__file__).parent / "interactions"
CASES = [
    pytest.param(game, case, id=case.id)
    for game in sorted(FOLDER.glob("*_game.rules"))
    for case in read_cases(game.name.replace("_game", ""), FOLDER)
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_case(game, case):
    rules, tables = split_files(case.text)
    files = {"game.rules": game.read_text("utf-8"), "case.rules": f"rulec 1\n{rules}", **tables}
    ruleset = from_files(Memory(files), "game.rules", "game")
    results = run_examples(ruleset).results
    assert results
    failures = [result.failure for result in results if result.failure]
    warnings = [found for found in check(files, "game").diagnostics if found.file == "case.rules"]
    assert_reports(case, failures + warnings, lambda found: found.line - 1)
