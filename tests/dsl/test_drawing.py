import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from rulec_dsl.diagnostics import Diagnostic, Related, Source, Span
from rulec_dsl.drawing import as_json, draw, harmless


def span_of(text, word, name="game.rules"):
    before = text[: text.index(word)].split("\n")
    line, column = len(before), len(before[-1]) + 1
    return Span(Source(name, text), line, column, line, column + len(word))


def error(span, message="Wrong.", **more):
    return Diagnostic("error", "wrong", message, span, **more)


def test_a_diagnostic_shows_the_place_the_line_and_the_help():
    span = span_of("\n" * 13 + "    play(card) requires card.rnak > 3\n", "rnak")
    assert draw(error(span, "A Number has no field `rnak`.", help="Did you mean `rank`?")) == (
        "error[wrong]: A Number has no field `rnak`.\n"
        "  --> game.rules:14:30\n"
        "   |\n"
        "14 |     play(card) requires card.rnak > 3\n"
        "   |                              ^^^^\n"
        "   = help: Did you mean `rank`?"
    )


@pytest.mark.parametrize("before", ["ワタ + ", "e\u0301 か\u3099 ", "\t\tx\t", "🌲　", "\x1b[2J"])
@pytest.mark.parametrize("word", ["here", "ヌノ"])
@pytest.mark.parametrize("padding", [0, 300])
def test_the_mark_stands_under_the_word(before, word, padding):
    line = "ケ" * padding + before + word + " z" * padding
    *_, excerpt, marks = draw(error(span_of(line, word))).split("\n")
    assert marks.index("^") == cell_len(excerpt[: excerpt.index(word)])
    assert marks.count("^") == cell_len(word)
    assert cell_len(excerpt) <= 110
    assert excerpt.count("...") == (2 if padding else 0)


def test_a_related_place_has_its_own_line_and_label():
    first = span_of("\n" * 99 + "value limit: int = 7", "limit", "other.rules")
    drawn = draw(error(span_of("value limit", "limit"), related=(Related("The first.", first),)))
    assert drawn.endswith(
        "  1 | value limit\n"
        "    |       ^^^^^\n"
        "   --> other.rules:100:7\n"
        "    |\n"
        "100 | value limit: int = 7\n"
        "    |       ----- The first."
    )


def test_a_span_of_several_lines_is_marked_to_the_end_of_its_first():
    span = Span(Source("a", "if (x\n  and y)"), 1, 4, 2, 9)
    assert draw(error(span)).endswith(" 1 | if (x\n   |    ^^")


def test_a_file_with_no_text_gets_no_excerpt():
    assert draw(error(Span(Source("a", ""), 1, 1, 1, 1))) == "error[wrong]: Wrong.\n  --> a:1:1"


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.text(st.sampled_from("a ワ\n\r\t\x1b\x07\x9b\u202e\u0301")), st.data())
def test_no_control_character_gets_through_from_any_part(text, data):
    span = Span(Source(text, text), *(data.draw(st.integers(0, 5)) for _ in range(4)))
    diagnostic = error(span, text, help=text, related=(Related(text, span),))
    assert not re.search("[\r\t\x1b\x07\x9b\u202e]", draw(diagnostic))
    assert re.sub(r"\x1b\[[\d;]+m", "", draw(diagnostic, colour=True)) == draw(diagnostic)
    assert len(harmless(text)) == len(text)


def test_json_keeps_the_text_as_it_is():
    found = as_json(error(span_of("\n ワタ", "ワタ"), "a\tb", help="Mend it."))
    expected = {"message": "a\tb", "file": "game.rules", "line": 2, "column": 2, "help": "Mend it."}
    assert found.items() >= expected.items()
