import re
from pathlib import Path

import pytest

import rulec_dsl.syntax
from rulec_dsl.diagnostics import Source
from rulec_dsl.syntax import parse
from tests.support.cases import assert_reports, mend, read_cases

CASES = read_cases("syntax*.rules")


def errors(text):
    return parse(Source("game.rules", text)).diagnostics


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_each_mistake_is_named_once(case):
    found = errors("rulec 1\n" + case.text)
    assert_reports(case, found, lambda diagnostic: diagnostic.line - 1)
    for diagnostic in found:
        assert not re.search(r"\$END|NUMBER|_line|Token", diagnostic.message + diagnostic.help)


def test_each_replacement_mends_its_mistake():
    mended = 0
    for case in CASES:
        text = "rulec 1\n" + case.text
        found = errors(text)
        if len(found) == 1 and found[0].replacement is not None:
            assert errors(mend(text, found[0])) == (), case.id
            mended += 1
    assert mended >= 45


def test_a_missing_edition_is_reported_and_the_rest_is_read():
    text = "# About\naction pass\n"
    parsed = parse(Source("game.rules", text))
    (found,) = parsed.diagnostics
    assert (found.code, found.line) == ("missing-edition", 2)
    assert parsed.file.declarations[0].name.text == "pass"
    assert errors(mend(text, found)) == ()
    assert [found.code for found in errors("")] == ["missing-edition"]


def test_a_later_edition_is_the_only_error():
    (found,) = errors("rulec 2\nsomething new {\n")
    assert found.code == "unknown-edition"
    assert "edition 2" in found.message


def test_every_code_is_in_the_manual_and_no_other():
    code = "".join(
        p.read_text("utf-8") for p in Path(rulec_dsl.syntax.__file__).parent.glob("*.py")
    )
    used = set(re.findall(r'(?:Problem\(|_refuse\(name,|"error",|"warning",)\s*"([a-z-]+)"', code))
    manual = (Path(__file__).parents[3] / "docs/errors/syntax.md").read_text("utf-8")
    assert set(re.findall(r"^### (\S+)", manual, re.MULTILINE)) == used
