import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulec_dsl.diagnostics import Source
from rulec_dsl.formatter import format_source
from tests.support import fairground
from tests.support.syntax import SAMPLES, SEEDED, mutated, parsed, tree


def formatted(text):
    return format_source(Source("game.rules", text))


@pytest.mark.parametrize("text", SAMPLES, ids=range(len(SAMPLES)))
def test_the_reference_is_in_the_standard_layout(text):
    assert formatted(text) == text


def test_sets_grids_and_amounts():
    tidy = f"rulec 1\n{fairground.RULES}".partition("\nexample")[0]
    cramped = re.sub(r" ?([-+,:=]) ", r"\1", tidy).replace("(", " ( ").replace("    ", "\t")
    assert formatted(cramped) == tidy


def test_spacing_indentation_and_look_alikes():
    typed = (
        "\n\nrulec 1\ncards K from “k.csv” into each player’s hand\n\n\n\n"
        "phase main （p：Player） :\n\n"
        "\tif a≥ − 1 :  \n\t\tmove(x)to y [ 007 ] . z#why\n"
        "\telif f (a,b)-1==2:\n\t\tcancel\naction pass"
    )
    expected = """\
rulec 1

cards K from "k.csv" into each player's hand

phase main(p: Player):
    if a >= -1:
        move (x) to y[7].z  #why
    else if f(a, b) - 1 == 2:
        cancel

action pass
"""
    assert formatted(typed) == expected


def test_line_breaks_and_comments_stay_with_their_code():
    typed = """\
# Title
rulec 1
phase main:
# first
  let a = f(1,
                 g(
    # inner
  2,
        # last
            ),
  3)
  if a
  and b:
     cancel
     # end of the if
  # end of the phase
# about pass
action pass
  # the end
"""
    expected = """\
# Title
rulec 1

phase main:
    # first
    let a = f(1,
        g(
            # inner
            2,
            # last
        ),
        3)
    if a
            and b:
        cancel
        # end of the if
    # end of the phase

# about pass
action pass
# the end
"""
    assert formatted(typed) == expected


def test_a_file_with_a_syntax_error_is_not_formatted():
    assert formatted("rulec 1\nphase main\n    cancel\n") is None


@st.composite
def untidy(draw, *, keep_lines):
    """A sample, and the same with other spacing; or with comments and line breaks too."""
    text = draw(st.sampled_from(SAMPLES))
    random = draw(st.randoms(use_true_random=True))
    unit = random.choice([" ", "  ", "\t", "\u3000", " " * 7])
    count = iter(range(10_000))

    def gap():
        remark = random.choice(["", f" # note {next(count)}"])
        above = random.choice(["", "\n", f"\n{unit * random.randrange(4)}# note {next(count)}"])
        return f"{remark}{above}\n"

    lines = []
    for line in text.splitlines():
        out, depth = unit * ((len(line) - len(line.lstrip())) // 4), 0
        for piece in re.findall(r'"(?:[^"\\]|\\.)*"|\.\.\.|[=!<>]=|\w+(?:\'s)?| |\S', line.strip()):
            breakable = (depth > 0 or piece in ("and", "or")) and not out.rstrip().endswith(":")
            if breakable and not keep_lines and random.random() < 0.15:
                out += gap() + " " * random.randrange(1, 12)
            depth += (piece in "([") - (piece in ")]")
            out += piece + random.choice(["", "", " ", "\u3000"])
        lines.append(out + ("\n" if keep_lines else gap()))
    return text, "".join(lines)


@SEEDED
@given(untidy(keep_lines=True))
def test_there_is_one_layout(texts):
    clean, typed = texts
    assert formatted(typed) == clean


@SEEDED
@given(untidy(keep_lines=False))
def test_meaning_and_comments_are_kept_and_a_second_run_changes_nothing(texts):
    clean, typed = texts
    once = formatted(typed)
    assert tree(once) == tree(typed) == tree(clean)
    assert re.findall(r"# note \d+", once) == re.findall(r"# note \d+", typed)
    assert formatted(once) == once


@SEEDED
@given(mutated())
def test_whatever_parses_keeps_its_meaning(text):
    once = formatted(text)
    assert (once is None) == bool(parsed(text).diagnostics)
    if once is not None:
        assert tree(once) == tree(text)
        assert formatted(once) == once
