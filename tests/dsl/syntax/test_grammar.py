import json
import os
from pathlib import Path

import pytest
from lark.exceptions import GrammarError

from rulec_dsl.syntax import lalr
from rulec_dsl.syntax.builders import BUILDERS
from rulec_dsl.syntax.cache import cached


def test_the_grammar_has_no_conflicts_and_a_builder_for_each_alternative():
    grammar = Path(lalr.__file__).with_name("grammar.lark").read_text("utf-8")
    needed = {rule[2] for rule in json.loads(lalr.build_tables(grammar))["rules"]}
    assert needed - {"same", "repetition", "template"} == set(BUILDERS)


def test_a_conflict_would_be_noticed():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        lalr.build_tables('sum_line: sum_line "+" sum_line | "1"')


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cached("recipe", lambda: "first") == "first"
    (path,) = (tmp_path / "rulec").iterdir()
    return path


def test_the_cache_is_used_for_the_same_recipe_only(entry):
    assert cached("recipe", lambda: "second") == "first"
    assert cached("another", lambda: "second") == "second"


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"\xff", lambda data: b""])
def test_a_damaged_entry_is_made_again(entry, damage):
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("recipe", lambda: "second") == "second"
    assert cached("recipe", lambda: "third") == "second"


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs POSIX permissions")
def test_a_cache_that_others_can_write_is_ignored(entry, monkeypatch):
    entry.parent.chmod(0o777)
    assert cached("recipe", lambda: "open") == "open"
    entry.parent.chmod(0o700)
    monkeypatch.setattr(os, "getuid", lambda: entry.stat().st_uid + 1)
    assert cached("recipe", lambda: "foreign") == "foreign"


def test_no_place_for_a_cache_is_no_error(entry, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(entry))
    assert cached("recipe", lambda: "second") == "second"
