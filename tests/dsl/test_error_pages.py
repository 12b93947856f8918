"""The manual has an entry for each code, and the corpus a case."""

import ast
import re

from rulec_dsl import limits
from tests.support.cases import read_cases
from tests.support.checking import ROOT

# These need more than a ruleset's text, so test_limits.py and the tests of tables give them.
NOT_IN_THE_CORPUS = {
    *("too-many-files", "too-many-variants", "too-many-errors", "too-deep", "file-too-large"),
    *("unknown-table", "replaced-card", "bad-edit", "bad-translation"),
}


def entries(page):
    return set(re.findall(r"^### (\S+)", (ROOT / "docs/errors" / page).read_text("utf-8"), re.M))


def codes_of_the_checker():
    found = {f"unknown-{role}" for role in ("value", "phase", "action", "event")}
    found |= {"misplaced", "unreachable", "bad-translation"}
    for path in (ROOT / "dsl/rulec_dsl/check").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and re.fullmatch("[a-z]+(-[a-z]+)+", str(node.value)):
                found.add(node.value)
    return found


def test_each_code_of_the_checker_has_an_entry_and_no_entry_is_left_over():
    codes = codes_of_the_checker()
    assert entries("rules.md") <= codes
    assert codes <= entries("rules.md") | entries("syntax.md") | entries("tables.md")


def test_the_corpus_has_each_code_of_the_checker():
    expected = {item.code for case in read_cases("check*.rules") for item in case.expected}
    assert entries("rules.md") - expected <= NOT_IN_THE_CORPUS
    assert expected <= entries("rules.md") | entries("tables.md")


def test_the_index_links_each_page():
    index = (ROOT / "docs/errors/README.md").read_text("utf-8")
    pages = {path.name for path in (ROOT / "docs/errors").glob("*.md")} - {"README.md"}
    assert set(re.findall(r"\]\((\w+\.md)\)", index)) == pages


def test_the_manual_states_each_limit():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", page)
    stated = {name: int(number.replace(",", "")) for number, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
