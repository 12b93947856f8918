import re

import pytest

from tests.support.cases import assert_reports, mend, read_cases, split_files
from tests.support.checking import check, fair, said

CASES = read_cases("check*.rules")


def laid_out(case):
    """The game's files, the case's line before the first of each, and the variants to apply."""
    own, others = split_files(case.text)
    files, offsets, line = fair(own), {"case.rules": -1}, own.count("\n")
    for path, text in others.items():
        if path == "fair.rules":
            files = {}
        files[path], offsets[path] = text, line + 1
        line += 1 + text.count("\n")
    chosen = re.match(r"# variants (.*)", own)
    return files, offsets, chosen[1].split() if chosen else []


def test_the_game_itself_is_clean():
    assert said(check(fair())) == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_each_mistake_is_named_once(case):
    files, offsets, variants = laid_out(case)
    checked = check(files, variants=variants)
    assert_reports(case, checked.diagnostics, lambda d: d.line + offsets.get(d.file, -1000))
    assert (checked.model is None) == any(item.severity == "error" for item in case.expected)
    for found in checked.diagnostics:
        assert not re.search(r"Type\b|Error|frozenset|object at|\?`", found.message + found.help)
        if found.code.startswith("duplicate-") or found.code.endswith(("-clash", "-overlap")):
            assert found.related, "A clash points at both places"


def test_each_replacement_mends_its_mistake():
    mended = 0
    for case in CASES:
        if len(case.expected) != 1 or not re.search("Did you mean|Write", case.expected[0].words):
            continue
        files, _, variants = laid_out(case)
        (found,) = check(files, variants=variants).diagnostics
        if found.replacement is not None:
            files[found.file] = mend(files[found.file], found)
            assert check(files, variants=variants).model, case.id
            mended += 1
    assert mended >= 30
