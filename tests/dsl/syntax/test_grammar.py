import os

import pytest
from lark import Lark
from lark.exceptions import GrammarError
from lark.lexer import Lexer

from rulec_dsl.syntax import grammar
from rulec_dsl.syntax.builders import BUILDERS


class NoLexer(Lexer):
    """With one of Lark's lexers, `strict` would need another package."""

    def __init__(self, configuration):
        pass

    def lex(self, text):
        return iter(())


def build_strictly(text):
    return Lark(text, **{**grammar.OPTIONS, "lexer": NoLexer, "strict": True})


def test_the_grammar_has_no_conflict_and_a_builder_for_each_alternative():
    rules = build_strictly(grammar.GRAMMAR).rules
    named = {rule.alias or rule.origin.name for rule in rules}
    built = {rule.alias or rule.origin.name for rule in rules if not rule.options.expand1}
    built |= {rule.alias for rule in rules if rule.alias}
    assert {name for name in built if name[0] != "_"} - {"template"} <= set(BUILDERS) <= named


def test_a_conflict_would_be_noticed():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        build_strictly(grammar.GRAMMAR + '\n%extend hint: hint "+" hint\n')


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Counts how often a parser is built, of a small grammar and with an empty cache."""
    made = []

    class Counting(Lark):
        def __init__(self, *arguments, **options):
            made.append(self)
            super().__init__(*arguments, **options)

    monkeypatch.setattr(grammar.lark, "Lark", Counting)
    monkeypatch.setattr(grammar, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(grammar, "GRAMMAR", 'start: "a"')
    monkeypatch.setattr(grammar, "OPTIONS", {"parser": "lalr"})
    return made


def parses(text):
    return grammar.line_parser.__wrapped__().parse(text).data == "start"


def test_the_parser_is_built_once_for_each_grammar(builds, monkeypatch):
    assert parses("a") and parses("a") and len(builds) == 1
    monkeypatch.setattr(grammar, "GRAMMAR", 'start: "b"')
    assert parses("b") and len(builds) == 2


def test_a_damaged_cache_is_written_again(builds, tmp_path):
    parses("a")
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:100])
    assert parses("a") and parses("a") and len(builds) == 2


def test_it_does_without_a_cache_folder(builds, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert parses("a") and parses("a") and len(builds) == 2


@pytest.mark.skipif(os.name != "posix", reason="Owners are compared on POSIX")
def test_a_cache_that_somebody_else_wrote_is_not_read(builds, monkeypatch):
    parses("a")
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert parses("a") and len(builds) == 2
