from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import fields
from hypothesis import given

from rulec_dsl import limits
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.fitting import soft_keywords
from rulec_dsl.syntax.tokens import RESERVED
from tests.support.syntax import SAMPLES, SEEDED, mutated, parsed, tree


def phase(*lines):
    return "rulec 1\nphase main:\n" + "".join(f"    {line}\n" for line in lines)


def statement(*lines):
    (found,) = tree(phase(*lines)).declarations[0].body
    return found


def expression(text):
    return statement(f"let it = {text}").value


def shape(node):
    """A node on one line, without what is absent."""
    if isinstance(node, n.Name | n.Number):
        return str(getattr(node, "text", None) or node.value)
    if isinstance(node, tuple):
        return f"[{' '.join(map(shape, node))}]"
    if not isinstance(node, n.Node):
        return str(node)
    parts = [getattr(node, field.name) for field in fields(type(node))[1:]]
    present = [part for part in parts if part is not None and part is not False and part != ()]
    return f"{type(node).__name__}({' '.join(map(shape, present))})"


def codes(text):
    return [diagnostic.code for diagnostic in parsed(text).diagnostics]


@pytest.mark.parametrize("text", SAMPLES, ids=range(len(SAMPLES)))
def test_the_reference_parses_and_each_name_knows_its_place(text):
    names = [node for node in n.walk(tree(text)) if isinstance(node, n.Name)]
    assert names
    assert [name.span.text for name in names] == [name.text for name in names]


@pytest.mark.parametrize(
    ("plain", "bracketed"),
    [
        ("a - b - c", "(a - b) - c"),
        ("a + b * c mod d", "a + ((b * c) mod d)"),
        ("a * b / c rounded up * d", "((a * b) / c rounded up) * d"),
        ("-a.b[1] * 2", "(-((a.b)[1])) * 2"),
        ("x in 1 to n + 1", "x in (1 to (n + 1))"),
        ("not a == b and c or d", "((not (a == b)) and c) or d"),
        ("a or b otherwise c", "(a or b) otherwise c"),
        ("if a then b else c otherwise d", "if a then b else (c otherwise d)"),
        ("a + b is not empty", "(a + b) is not empty"),
        ("count(c in xs where t)", "count((c in xs where t))"),
        ("player 1.hand", "(player 1).hand"),
    ],
)
def test_precedence(plain, bracketed):
    assert expression(plain) == expression(bracketed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("let a = (x in xs)", "Let(a Compare(in x xs))"),
        ("let a = (x in xs where t)", "Let(a Selection(Binder(x xs t)))"),
        ("let a = f(x in xs by k, j)", "Let(a Call(f [Selection(Binder(x xs) [k j])]))"),
        ("let a = (r for x in u for y in v where t)",
         "Let(a Comprehension(r [Binder(x u) Binder(y v t)]))"),
        ("let a = x and y and z", "Let(a Logic(and [x y z]))"),
        ("let a = x is not empty", "Let(a Is(x True Empty()))"),
        ("draw 1 from deck to draw", "Draw(1 deck draw)"),
        ("move card to top", "Move(card bottom top)"),
        ("move top to top of top", "Move(top top top)"),
        ("move before after after for p in ps", "Move(before after after [Binder(p ps)])"),
        ("score -1 for player", "Score(Negate(1) player)"),
        ("score score for player 2", "Score(score Seat(2))"),
        ("draw acts until until: pass", "Acts(draw [Use(until)] [Use(pass)])"),
        ("all (ps) secretly: a, b(1)", "Secretly(ps [Use(a) Use(b [1])])"),
        ("p chooses up in ups", "Choose(p one Binder(up ups))"),
        ("p chooses exactly in xs", "Choose(p one Binder(exactly xs))"),
        ('p looks and chooses up to n cards in xs "Go {n}"',
         "Choose(p True up to n Binder(cards xs) Template([Go  n]))"),
        (r'tell "{{a}} \"{c is \"X\"}\\"', 'Tell(Template([{a} " Is(c Text(X)) \\]))'),
    ],
)  # fmt: skip
def test_statements(text, expected):
    assert shape(statement(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("draw(c) requires t if able and u", "Requires(Subject(draw [c]) t True u)"),
        ("effect requires t if u", "Requires(Subject(effect) t u)"),
        ("when is at least 0", "Change(Subject(when) at least 0)"),
        ("cost is at", "Change(Subject(cost) is at)"),
        ("cost decreases by 1 if t", "Change(Subject(cost) decreases 1 t)"),
        ("use is allowed once per turn", "AllowedOnce(Subject(use) turn)"),
        ("decks require t for c in main", "DecksRequire(t Binder(c main))"),
        ("effect once per turn:\n  cancel", "Effect(turn [Cancel()])"),
        ("effect once once per turn if t:\n  cancel", "Effect(once turn t [Cancel()])"),
    ],
)
def test_clauses(text, expected):
    (rule,) = tree(f'rulec 1\nrule r "":\n {text}').declarations
    assert shape(rule.clauses) == f"[{expected}]"


@pytest.mark.parametrize(
    "cards", ['2 of "A"', '"A", "B", 2 of "C", "D"', '"A", ...', '2 of "A", "B", ...', "..."]
)
def test_the_cards_of_a_given_pile_may_stand_in_brackets(cards):
    example = 'rulec 1\nexample "":\n given 2 players in main:\n  deck: {}'
    assert tree(example.format(f"[\n{cards},\n]")) == tree(example.format(cards))


def test_a_cards_line_keeps_its_parts_apart():
    line = 'cards K from "f" sheet "s" encoding "e" into each player\'s h where w copies c'
    (cards,) = tree(f"rulec 1\n{line}").declarations
    assert (cards.sheet.value, cards.encoding.value, cards.each_player) == ("s", "e", True)
    assert (cards.into.text, cards.where.text, cards.copies.text) == ("h", "w", "c")


NAME_EVERYWHERE = """\
rulec 1
enum E: NAME, other
table:
    NAME: int per E = NAME
value NAME(NAME: int): int = NAME + NAME.NAME[NAME] * NAME(NAME)
action NAME(NAME in NAME where NAME):
    let NAME = NAME
    set NAME to NAME
    move NAME to NAME
    draw NAME from NAME to NAME
    NAME acts until NAME: NAME
    NAME.NAME chooses NAME in NAME
    NAME chooses up to NAME NAME in NAME
    for NAME in NAME where NAME:
        repeat NAME times:
            score NAME for NAME
rule NAME "":
    NAME(NAME) requires NAME
    NAME is NAME if NAME
    when NAME(NAME):
        end NAME
"""


def test_every_word_but_the_reserved_ones_can_be_a_name():
    plain = shape(tree(NAME_EVERYWHERE.replace("NAME", "zzz")))
    assert len(soft_keywords()) > 80
    for word in soft_keywords():
        assert shape(tree(NAME_EVERYWHERE.replace("NAME", word))) == plain.replace("zzz", word)
    for word in RESERVED:
        assert codes(f"rulec 1\naction {word}") == ["reserved-word"]


def test_a_word_can_be_a_keyword_and_a_name_in_one_line():
    """Each `player` is first tried as the keyword of `player 1`."""
    items = expression("[1, 2, player, 3, player, player 2, player]").items
    kinds = [type(item).__name__ for item in items]
    assert kinds == ["Number", "Number", "Name", "Number", "Name", "Seat", "Name"]


@pytest.mark.parametrize("name", ["ワタ", "खिलाड़ी", "ผู้เล่น", "Größe", "カード・山", "_", "topile"])
def test_names_in_any_script(name):
    assert expression(name).text == name


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ｆ（１２，\u3000ａ．ｂ）", "f(12, a.b)"),
        ("a − 1 ≤ b × 2", "a - 1 <= b * 2"),
        ("a\u00a0≠ “x：１”", 'a != "x：１"'),
        ("[1、2,]", "[1, 2]"),
        ("(a +\n # why\n\nb)", "a + b"),
        ("a  # why\n\n    # more\n    and b\n or c", "a and b or c"),
        ("a and\n        b", "a and b"),
        ("\n        a", "a"),
    ],
)
def test_what_has_one_meaning_is_accepted(typed, plain):
    assert expression(typed) == expression(plain)


def test_a_name_that_starts_like_or_does_not_continue_a_line():
    assert len(tree(phase("shuffle a", "order acts: b")).declarations[0].body) == 2


def test_else_joins_the_statement_that_it_lines_up_with():
    found = statement("if a:", " if b:", "  cancel", "elif c:", " end x", "else:", " end y")
    inner = "If([Branch(b [Cancel()])])"
    assert shape(found) == f"If([Branch(a [{inner}]) Branch(c [End(x)])] [End(y)])"


def test_a_broken_declaration_says_what_it_probably_declared():
    text = """\
rulec 1
card Land:
    remote int
    terrain: Terrain
shown value limit: int = base +
enum Suit: hearts spades
variant v:
    acton pass
    action fine
"""
    land, limit, suit, variant = parsed(text).file.declarations
    assert shape((land.kind, land.name, land.members)) == "[card Land [remote terrain]]"
    assert (limit.kind, limit.name.text, "base" in limit.words) == ("value", "limit", True)
    assert shape(suit.members) == "[hearts spades]"
    mistyped, fine = variant.declarations
    assert (mistyped.kind, mistyped.name.text, shape(fine)) == ("action", "pass", "Action(fine)")


def nested(depth):
    return phase(*(" " * level + "if a:" for level in range(depth - 1)), " " * depth + "cancel")


def test_block_depth():
    assert codes(nested(limits.BLOCK_DEPTH)) == []
    assert codes(nested(limits.BLOCK_DEPTH + 1)) == codes(nested(1500)) == ["too-deep"]


@pytest.mark.parametrize(
    "deep",
    [
        lambda depth: "a" + " + a" * (depth - 1),
        lambda depth: "not " * (depth - 1) + "a",
        lambda depth: "[" * depth + "]" * depth,
        lambda depth: "a" + ".b" * (depth - 1),
        lambda depth: "if a then b else " * (depth - 1) + "c",
    ],
)
def test_expression_depth(deep):
    assert codes(phase(f"let a = {deep(limits.EXPRESSION_DEPTH)}")) == []
    for depth in (limits.EXPRESSION_DEPTH + 1, 3000):
        assert codes(phase(f"let a = {deep(depth)}")) == ["too-deep"]
        assert codes(phase(f'tell "{{{deep(depth)}}}"')) == ["too-deep"]


def test_chains_of_or_and_of_else_if_are_flat():
    assert len(expression(" or ".join(["player is empty"] * 2000)).operands) == 2000
    assert len(statement("if a:", " cancel", *["else if a:", " cancel"] * 2000).branches) == 2001


def test_a_line_with_many_readings_still_fails_promptly():
    assert codes(phase("let a = " + "x is empty or " * 80)) == ["unfinished-line"]


def test_errors_stop_at_the_limit_and_the_rest_counts_as_broken():
    result = parsed("rulec 1\n" + "action 1\n" * 500 + "action last\n")
    assert len(result.diagnostics) == limits.SYNTAX_ERRORS
    assert result.file.declarations[-1].kind == ""


def test_threads_share_the_parser():
    texts = [phase(f"let a = {'b + ' * (index % 40)}{index}") for index in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tree, texts)) == [tree(text) for text in texts]


@SEEDED
@given(mutated())
def test_mutated_text_gives_a_tree_and_errors_inside_the_file(text):
    result = parsed(text)
    lines = text.split("\n")
    for diagnostic in result.diagnostics:
        span = diagnostic.span
        assert (1, 1) <= (span.line, span.column) <= (span.end_line, span.end_column)
        assert span.end_column <= len(lines[span.end_line - 1]) + 1
    if any(isinstance(node, n.Broken) for node in n.walk(result.file)):
        assert result.diagnostics
