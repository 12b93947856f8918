import json

import pytest
from lark.exceptions import GrammarError

from rulec_dsl.syntax import lalr
from rulec_dsl.syntax.automaton import TABLES
from rulec_dsl.syntax.builders import BUILDERS


def test_the_tables_are_those_of_the_grammar():
    built = lalr.build_tables(TABLES.with_suffix(".lark").read_text("utf-8"))
    is_fresh = built == TABLES.read_text("utf-8")
    assert is_fresh, "Run `python -m rulec_dsl.syntax.lalr`."


def test_there_is_a_builder_for_each_alternative():
    needed = {rule[2] for rule in json.loads(TABLES.read_text("utf-8"))["rules"]}
    assert needed - {"same", "repetition", "template"} == set(BUILDERS)


def test_a_conflict_would_be_noticed():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        lalr.build_tables('sum_line: sum_line "+" sum_line | "1"')
