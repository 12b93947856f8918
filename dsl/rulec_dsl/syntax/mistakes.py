"""Names the cause when a line does not fit the grammar.

Each guess mends the line in one way, and is believed only if the grammar then gets further.
"""

from __future__ import annotations

from collections.abc import Callable

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import wording
from rulec_dsl.syntax.english import plain_english
from rulec_dsl.syntax.fitting import END, Stuck
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.scene import Scene, is_line
from rulec_dsl.syntax.tokens import RESERVED
from rulec_dsl.syntax.typing_slips import bad_bracket, bad_token

# Guessing reads the line many times over.
_LONGEST_GUESSED = 150
_LOOK_BACK = 8
_SUBSTITUTES = [(typed.split(), meant) for typed, meant in wording.SUBSTITUTES.items()]
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def explain(source: Source, start: str, line: Line, stuck: Stuck) -> Problem:
    scene = Scene(source, start, line, stuck)
    if len(line.tokens) <= _LONGEST_GUESSED:
        for guess in _GUESSES:
            if problem := guess(scene):
                return problem
    return bad_token(scene) or bad_bracket(scene) or _unexpected(scene)


def missing_colon(span: Span) -> Problem:
    help = "A line that starts a block ends in `:`."
    return Problem("missing-colon", "This line needs a colon at its end.", span, help, ":")


def _colon(scene: Scene) -> Problem | None:
    at, end = scene.at, len(scene.tokens)
    if scene.at_end and scene.fits(end, end, ":"):
        return missing_colon(scene.span(end))
    if at == end - 1 and scene.word(at) in ("then", "do", "{", ";") and scene.fits(at, end, ":"):
        message = f"This line ends in a colon, not in {scene.quote(at)}."
        return Problem("missing-colon", message, scene.span(at), "Indentation marks a block.", ":")
    if scene.word(at) == "then" and scene.kind(at + 1) == ":" and scene.fits(at, at + 1):
        message = "An `if` with a block has no `then`."
        return Problem("extra-word", message, scene.span(at), "Delete it.", "")
    if not scene.at_end and scene.kind(at - 1) == ":" and scene.fits(at, end):
        message = "What follows this colon goes on a line of its own."
        indent = scene.line.indent + ("\t" if "\t" in scene.line.indent else "    ")
        rest = scene.span(at, end)
        sure = f"\n{indent}{rest.text}" if rest.line == rest.end_line else None
        return Problem("block-on-one-line", message, rest, "Start a new line, and indent it.", sure)
    if scene.at_end and scene.line.opens_block and scene.line.block:
        message = "What follows this colon goes on the same line."
        help = "Part the items with commas. A long line may go on after a comma."
        return Problem("list-as-block", message, scene.span(end - 1), help)
    if at == end - 1 and scene.kind(at) == ":" and scene.fits(at, end):
        help = "Delete the colon, and line up the lines that follow with this one."
        sure = None if scene.line.block else ""
        return Problem("extra-colon", "This line starts no block.", scene.span(at), help, sure)
    return None


def _assignment(scene: Scene) -> Problem | None:
    at, end = scene.at, len(scene.tokens)
    sign = scene.kind(at)
    if scene.start != "statement_line" or "acts" not in scene.expected or scene.at_end:
        return None
    if scene.word(0) in wording.FORMS[scene.start] and scene.kind(1) in ("NAME", "("):
        return None
    if scene.word(0) == "winners":
        return None
    target, value = scene.span(0, at).text, scene.span(at + 1, end).text
    mended = {
        "=": f"set {target} to {value}",
        ":=": f"set {target} to {value}",
        "+=": f"increase {target} by {value}",
        "-=": f"decrease {target} by {value}",
        "*=": f"set {target} to {target} * ({value})",
        "++": f"increase {target} by 1",
    }.get(sign)
    if sign == "-" and scene.kind(at + 1) == "-" and at + 2 == end:
        mended = f"decrease {target} by 1"
    if mended is None:
        return None
    help, sure = f"Write `{mended}`.", scene.fits(0, end, mended)
    if sign in ("=", ":=") and at == 1:
        help, sure = f"Write `{mended}`, or `let {target} = {value}` for a new name.", False
    message = "A change is written in words: `set`, `increase` or `decrease`."
    return Problem("assignment", message, scene.span(0, end), help, mended if sure else None)


def _substitute(scene: Scene) -> Problem | None:
    said = [scene.word(index) for index in range(len(scene.tokens))]
    guesses = [
        (first, first + len(words), meant)
        for first in range(scene.at, max(scene.at - _LOOK_BACK, -1), -1)
        for words, candidates in _SUBSTITUTES
        if said[first : first + len(words)] == words
        for meant in candidates
        if meant.split()[0] in scene.expected_at(first)
    ]
    for first, end, meant in guesses:
        if scene.fits(first, end, meant):
            return _substitution(scene, first, end, meant)
    for first, end, meant in guesses:
        if end >= scene.at and scene.helps(first, end, meant):
            return _substitution(scene, first, end, meant)
    return None


def _substitution(scene: Scene, first: int, end: int, meant: str) -> Problem:
    span = scene.span(first, end)
    if (scene.word(first), meant) == ("=", "=="):
        return Problem("single-equals", "To compare, write `==`, not `=`.", span, "", meant)
    text = scene.source.lines[span.line - 1]
    before, after = text[: span.column - 1][-1:], text[span.end_column - 1 :][:1]
    padded = meant
    if meant[0].isalpha():
        padded = " " * (before not in " \t([") + meant + " " * (after not in " \t:)],")
    message = f"Here the language says `{meant}`, not {scene.quote(first, end)}."
    return Problem("other-word", message, span, "", padded)


def _misspelling(scene: Scene) -> Problem | None:
    places = dict.fromkeys((scene.at, 0, scene.at - 1, scene.at - 2))
    guesses = [
        (index, meant)
        for index in places
        if scene.kind(index) == "NAME"
        for meant in wording.nearest(scene.word(index), filter(_is_word, scene.expected_at(index)))
        if meant != scene.word(index)
    ]
    for believed in (scene.fits, scene.helps):
        for index, meant in guesses:
            if believed(index, index + 1, meant):
                message = f"{scene.quote(index)} is not a word that can stand here."
                help = f"Did you mean `{meant}`?"
                if meant == scene.word(index).lower():
                    help += " The language's own words are in small letters."
                return Problem("misspelt-word", message, scene.span(index), help, meant)
    return None


def _is_word(terminal: str) -> bool:
    return terminal.isalpha() and terminal.islower()


def _division(scene: Scene) -> Problem | None:
    help = "Write `a / b rounded down` or `a / b rounded up`."
    message = "Numbers are whole, so a division says which way it rounds."
    if scene.kind(scene.at) == "//":
        return Problem("unrounded-division", message, scene.span(scene.at), help)
    if "rounded" in scene.expected:
        slash = max(index for index in range(scene.at) if scene.kind(index) == "/")
        return Problem("unrounded-division", message, scene.span(slash, scene.at), help)
    return None


def _reserved_name(scene: Scene) -> Problem | None:
    for index in (scene.at, scene.at - 1):
        word = scene.kind(index)
        named = index == scene.at or scene.kind(scene.at) in (":", "(", ".", "in")
        if word in RESERVED and named and scene.helps(index, index + 1, "name"):
            if index == scene.at - 1 and "NAME" not in scene.expected_at(index):
                continue
            if word in ("if", "for") and index == 0 and scene.start == "statement_line":
                continue
            message = f"`{word}` is one of the language's own words, so it cannot be a name."
            return Problem("reserved-word", message, scene.span(index), "Choose another name.")
    return None


def _misplaced(scene: Scene) -> Problem | None:
    stray_colon = scene.kind(scene.at) == ":" and scene.fits(scene.at, scene.at + 1)
    if stray_colon or scene.word(0) in ("winner", "winners"):
        return None
    for start, (called, home, _) in wording.LINES.items():
        if start in wording.PLAIN_LINES and (
            scene.start not in wording.PLAIN_LINES[start]
            or scene.word(0) in wording.FORMS.get(scene.start, ())
        ):
            continue
        if home and start != scene.start and is_line(start, scene.tokens):
            message = f"This is {called}, where {wording.LINES[scene.start][0]} should stand."
            help = f"It belongs {home}. Check its indentation."
            if (start, scene.start) == ("clause_line", "field_line"):
                help += ' For one card\'s rule, its name stands in quotes: `card "Name":`.'
            return Problem("misplaced-line", message, scene.span(0, len(scene.tokens)), help)
    return None


def _habit(scene: Scene) -> Problem | None:
    at, end, kind = scene.at, len(scene.tokens), scene.kind(scene.at)
    if scene.word(0) in wording.FOREIGN_WORDS and at <= 1:
        message = f"The language has no {scene.quote(0)}."
        return Problem("foreign-word", message, scene.span(0), wording.FOREIGN_WORDS[scene.word(0)])
    if kind in _COMPARISONS and "and" in scene.expected and scene.helps(at, at, "and name"):
        message = "Two comparisons cannot share a value."
        return Problem("chained-comparison", message, scene.span(at), "Write `a < b and b < c`.")
    if kind == "(" and scene.kind(at - 2) == ".":
        message = "A field cannot be given anything in brackets."
        help = f"If it is a function or a value, write it first: `{scene.word(at - 1)}(…)`."
        return Problem("method-call", message, scene.span(at - 1, at + 1), help)
    has_else = any(token.kind == "else" for token in scene.tokens[at:])
    if kind == "?" or (has_else and "+" in scene.expected and kind in ("if", "else")):
        message = "A choice between two values starts with its test."
        help = "Write `if TEST then A else B`, in brackets if it is part of something longer."
        return Problem("conditional-order", message, scene.span(at), help)
    if kind == "if" and scene.start == "statement_line" and scene.fits(at, end):
        message = "A statement cannot end in `if`."
        help = "Put `if TEST:` on the line above, and indent the statement under it."
        return Problem("trailing-if", message, scene.span(at, end), help)
    if kind in ("if", "not") and {"NAME", "NUMBER", "("} <= scene.expected:
        message = f"Here, a part that starts with `{kind}` needs brackets round it."
        return Problem("needs-brackets", message, scene.span(at), f"Write `({kind} …)`.")
    if kind in ("where", "for") and "," in scene.expected and scene.expected & {")", "]"}:
        message = f"Here, a list made with `{kind}` needs round brackets of its own."
        help = "Write it like `take(2, (c in hand where c.rank > 3))`."
        return Problem("needs-brackets", message, scene.span(at), help)
    if scene.at_end and scene.start == "statement_line" and scene.fits(0, 0, "do"):
        if scene.word(0) in wording.FORMS[scene.start]:
            return None
        message = "A name alone is not a statement."
        help = "Write `do` before a phase, `announce` before an event, `p acts:` before an action."
        return Problem("bare-call", message, scene.span(0, end), help)
    return None


def _one_for_many(scene: Scene) -> Problem | None:
    """A line that tries to do for several things what it does for one."""
    at, end, kind = scene.at, len(scene.tokens), scene.kind(scene.at)
    is_loop = kind == "for" and scene.kind(at + 2) == "in"
    if scene.start == "statement_line" and is_loop and scene.fits(at, end):
        head, message = scene.span(at, end), "Only a `move` can end in `for … in`."
        help = f"Put `{head.text}:` on the line above, and indent the statement under it."
        return Problem("trailing-for", message, head, help)
    if scene.start == "clause_line" and kind in (",", "and", "or") and "requires" in scene.expected:
        message = "A clause is about one action, value or event."
        help = "Write a clause for each. One rule can hold several."
        return Problem("unexpected-word", message, scene.span(at), help)
    if scene.start == "given_line" and scene.word(0) in ("each", "every", "all") and at == 1:
        message = "An example lays out one player at a time."
        help = "Write a line for each seat, such as `player 1.coins: 3`."
        return Problem("unexpected-word", message, scene.span(0, 2), help)
    return None


def _quotes(scene: Scene) -> Problem | None:
    at, end = scene.at, len(scene.tokens)
    if scene.word(0) == "rule" and at == 2 and scene.fits(at, at, '""'):
        message = "A rule needs its sentence, which players see when it refuses a move."
        return Problem("missing-sentence", message, scene.span(1), _form(scene))
    if scene.kind(at - 1) == "TEXT" and scene.kind(at) == "NAME":
        last = max(index for index in range(end) if scene.kind(index) == "TEXT")
        if last > at and scene.tokens[at - 1].end_column == scene.tokens[at].column:
            message = "This quote ends the text early."
            help = 'Inside a text, write a quote as `\\"`.'
            return Problem("quote-in-text", message, scene.span(at - 1, at + 1), help)
    if scene.start == "given_line" and scene.kind(at - 1) == scene.kind(at) == "NAME" and at > 2:
        message = "A card's name needs double quotes round it."
        return Problem("missing-quotes", message, scene.span(at - 1, at + 1), _form(scene))
    if scene.kind(at) == "TEXT" and "NAME" in scene.expected:
        if scene.helps(at, at + 1, "name") or scene.fits(at, at, "name"):
            message = "A name is needed here: one word, without quotes."
            return Problem("text-for-name", message, scene.span(at), _form(scene))
    elif "TEXT" in scene.expected and "NAME" not in scene.expected and scene.kind(at) == "NAME":
        stop = next((i for i in range(at + 1, end + 1) if scene.fits(at, i, '""')), None)
        if stop and (END not in scene.expected and ":" not in scene.expected):
            words = scene.span(at, stop)
            sure = None if set(words.text) & set('"\\') else f'"{words.text}"'
            return Problem("missing-quotes", "This needs double quotes round it.", words, "", sure)
    return None


def _split_name(scene: Scene) -> Problem | None:
    at = scene.at
    last = at + 1 if scene.kind(at) == "-" else at
    if scene.kind(at - 1) != "NAME" or scene.kind(last) != "NAME":
        return None
    if at < 2 and scene.start != "field_line":
        return None
    if "+" in scene.expected or not scene.fits(at - 1, last + 1, "name"):
        return None
    joined = f"{scene.word(at - 1)}_{scene.word(last)}"
    help = f"Write `{joined}`."
    if scene.fits(at, at, ","):
        help = f"Write `{joined}`, or put a comma between two names."
    elif scene.word(0) == "card":
        title = scene.span(1, last + 1).text
        help = f'Write `{joined}` for a kind of card, or `"{title}"` for one card.'
    message = "A name is one word, with no spaces or hyphens."
    return Problem("split-name", message, scene.span(at - 1, last + 1), help)


def _missing_word(scene: Scene) -> Problem | None:
    at = scene.at
    candidates = sorted(
        word for word in scene.expected if _is_word(word) or word in (",", ":", "=")
    )
    fitting = [word for word in candidates if scene.fits(at, at, word)]
    if fitting == ["exactly"]:
        message = "Before a number of things to choose, say `exactly` or `up to`."
        return Problem("missing-word", message, scene.span(at))
    if "+" in scene.expected:
        fitting = ["of"] if "of" in fitting else [","] if "," in fitting else fitting
    if at == 0 or len(fitting) != 1 or fitting[0] == scene.word(at - 1):
        return None
    if scene.fits(at, at, "name"):
        return None
    word = fitting[0]
    message = f"`{word}` is missing after {scene.quote(at - 1)}."
    padded = word if word in (",", ":") else f" {word}"
    return Problem("missing-word", message, scene.span(at, at), _form(scene), padded)


def _extra_word(scene: Scene) -> Problem | None:
    at = scene.at
    if at == 0 or scene.at_end:
        return None
    articles = ("the",) if "," in scene.expected else ("the", "a", "an")
    if scene.word(at - 1) in articles and scene.kind(at) == "NAME" and scene.fits(at - 1, at):
        at -= 1
    elif not scene.fits(at, at + 1) or (
        scene.kind(at) not in (";", ",", ".", ":")
        and scene.word(at)
        not in (
            "card",
            "cards",
            "point",
            "points",
            scene.word(at - 1),
        )
    ):
        return None
    message = f"{scene.quote(at)} is not needed here."
    return Problem("extra-word", message, scene.span(at), f"Delete it. {_form(scene)}".strip(), "")


def _form(scene: Scene) -> str:
    form = wording.FORMS.get(scene.start, {}).get(scene.word(0))
    if form:
        return f"The whole line looks like `{form}`."
    return "" if scene.start in wording.FORMS else wording.LINES[scene.start][2]


def _unexpected(scene: Scene) -> Problem:
    at = scene.at
    called, _, shape = wording.LINES[scene.start]
    known = scene.word(0) in wording.FORMS.get(scene.start, {})
    unknown_statement = at == 1 and "acts" in scene.expected and not known
    if at == 0 or (unknown_statement and scene.kind(0) == "NAME"):
        message = f"{scene.quote(0, at + 1)} is not how {called} starts."
        near = wording.nearest(scene.word(0), filter(_is_word, scene.expected_at(0)))
        help = f"Did you mean `{near[0]}`?" if near else shape
        return Problem("unknown-line", message, scene.span(0), help)
    # With a keyword that could also be a name, both readings' wishes would only confuse.
    expected = scene.expected
    if known and at == 1:
        expected -= {"acts", "chooses", "looks", "may", "pays", ".", "["}
        expected -= set() if "NUMBER" in expected else {"("}
    wanted = wording.describe(expected)
    if scene.at_end:
        message = f"This line stops early. After {scene.quote(at - 1)} should come {wanted}."
        help = wording.LONG_LINES if scene.line.block else _form(scene)
        return Problem("unfinished-line", message, scene.span(at - 1), help)
    message = f"After {scene.quote(at - 1)} should come {wanted}, not {scene.quote(at)}."
    return Problem("unexpected-word", message, scene.span(at), _form(scene))


_GUESSES: tuple[Callable[[Scene], Problem | None], ...] = (
    bad_token,
    bad_bracket,
    plain_english,
    _misplaced,
    _colon,
    _assignment,
    _substitute,
    _misspelling,
    _division,
    _habit,
    _one_for_many,
    _reserved_name,
    _quotes,
    _extra_word,
    _split_name,
    _missing_word,
)
