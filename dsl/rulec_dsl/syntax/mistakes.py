"""Names the cause when a line does not fit the grammar.

Each guess mends the line in one way, and is believed only if the grammar then gets further.
"""

from __future__ import annotations

from collections.abc import Callable

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import wording
from rulec_dsl.syntax.failed_line import FailedLine, is_line
from rulec_dsl.syntax.fitting import END, Stuck
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.plain_english import plain_english
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import RESERVED
from rulec_dsl.syntax.typing_slips import bad_bracket, bad_token

# Guessing reads the line many times over.
_LONGEST_GUESSED = 150
_LOOK_BACK = 8
_SUBSTITUTES = [(typed.split(), meant) for typed, meant in wording.SUBSTITUTES.items()]
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def explain(source: Source, start: str, line: Line, stuck: Stuck) -> Problem:
    failed = FailedLine(source, start, line, stuck)
    if len(line.tokens) <= _LONGEST_GUESSED:
        for guess in _GUESSES:
            if problem := guess(failed):
                return problem
    return bad_token(failed) or bad_bracket(failed) or _unexpected(failed)


def missing_colon(span: Span) -> Problem:
    help = "A line that starts a block ends in `:`."
    return Problem("missing-colon", "This line needs a colon at its end.", span, help, ":")


def _colon(failed: FailedLine) -> Problem | None:
    at, end = failed.at, len(failed.tokens)
    if failed.at_end and failed.fits(end, end, ":"):
        return missing_colon(failed.span(end))
    if at == end - 1 and failed.word(at) in ("then", "do", "{", ";") and failed.fits(at, end, ":"):
        message = f"This line ends in a colon, not in {failed.quote(at)}."
        return Problem("missing-colon", message, failed.span(at), "Indentation marks a block.", ":")
    if failed.word(at) == "then" and failed.kind(at + 1) == ":" and failed.fits(at, at + 1):
        message = "An `if` with a block has no `then`."
        return Problem("extra-word", message, failed.span(at), "Delete it.", "")
    if not failed.at_end and failed.kind(at - 1) == ":" and failed.fits(at, end):
        message = "What follows this colon goes on a line of its own."
        indent = failed.line.indent + ("\t" if "\t" in failed.line.indent else "    ")
        rest = failed.span(at, end)
        sure = f"\n{indent}{rest.text}" if rest.line == rest.end_line else None
        return Problem("block-on-one-line", message, rest, "Start a new line, and indent it.", sure)
    if failed.at_end and failed.line.opens_block and failed.line.block:
        message = "What follows this colon goes on the same line."
        help = "Part the items with commas. A long line may go on after a comma."
        return Problem("list-as-block", message, failed.span(end - 1), help)
    if at == end - 1 and failed.kind(at) == ":" and failed.fits(at, end):
        help = "Delete the colon, and line up the lines that follow with this one."
        sure = None if failed.line.block else ""
        return Problem("extra-colon", "This line starts no block.", failed.span(at), help, sure)
    return None


def _assignment(failed: FailedLine) -> Problem | None:
    at, end = failed.at, len(failed.tokens)
    sign = failed.kind(at)
    if failed.start != "statement_line" or "acts" not in failed.expected or failed.at_end:
        return None
    if failed.word(0) in wording.FORMS[failed.start] and failed.kind(1) in ("NAME", "("):
        return None
    if failed.word(0) == "winners":
        return None
    target, value = failed.span(0, at).text, failed.span(at + 1, end).text
    mended = {
        "=": f"set {target} to {value}",
        ":=": f"set {target} to {value}",
        "+=": f"increase {target} by {value}",
        "-=": f"decrease {target} by {value}",
        "*=": f"set {target} to {target} * ({value})",
        "++": f"increase {target} by 1",
    }.get(sign)
    if sign == "-" and failed.kind(at + 1) == "-" and at + 2 == end:
        mended = f"decrease {target} by 1"
    if mended is None:
        return None
    help, sure = f"Write `{mended}`.", failed.fits(0, end, mended)
    if sign in ("=", ":=") and at == 1:
        help, sure = f"Write `{mended}`, or `let {target} = {value}` for a new name.", False
    message = "A change is written in words: `set`, `increase` or `decrease`."
    return Problem("assignment", message, failed.span(0, end), help, mended if sure else None)


def _substitute(failed: FailedLine) -> Problem | None:
    said = [failed.word(index) for index in range(len(failed.tokens))]
    guesses = [
        (first, first + len(words), meant)
        for first in range(failed.at, max(failed.at - _LOOK_BACK, -1), -1)
        for words, candidates in _SUBSTITUTES
        if said[first : first + len(words)] == words
        for meant in candidates
        if meant.split()[0] in failed.expected_at(first)
        # A value that stops at its `=` is unfinished, though a colon would fit.
        and not (failed.at_end and failed.start == "declaration_line" and words == ["="])
    ]
    for first, end, meant in guesses:
        if failed.fits(first, end, meant):
            return _substitution(failed, first, end, meant)
    for first, end, meant in guesses:
        if end >= failed.at and failed.helps(first, end, meant):
            return _substitution(failed, first, end, meant)
    return None


def _substitution(failed: FailedLine, first: int, end: int, meant: str) -> Problem:
    span = failed.span(first, end)
    if (failed.word(first), meant) == ("=", "=="):
        return Problem("single-equals", "To compare, write `==`, not `=`.", span, "", meant)
    text = failed.source.lines[span.line - 1]
    before, after = text[: span.column - 1][-1:], text[span.end_column - 1 :][:1]
    padded = meant
    if meant[0].isalpha():
        padded = " " * (before not in " \t([") + meant + " " * (after not in " \t:)],")
    message = f"Here the language says `{meant}`, not {failed.quote(first, end)}."
    return Problem("other-word", message, span, "", padded)


def _misspelling(failed: FailedLine) -> Problem | None:
    places = dict.fromkeys((failed.at, 0, failed.at - 1, failed.at - 2))
    guesses = [
        (index, meant)
        for index in places
        if failed.kind(index) == "NAME"
        for meant in wording.nearest(
            failed.word(index), filter(_is_word, failed.expected_at(index))
        )
        if meant != failed.word(index)
    ]
    for believed in (failed.fits, failed.helps):
        for index, meant in guesses:
            if believed(index, index + 1, meant):
                message = f"{failed.quote(index)} is not a word that can stand here."
                help = f"Did you mean `{meant}`?"
                if meant == failed.word(index).lower():
                    help += " The language's own words are in small letters."
                return Problem("misspelt-word", message, failed.span(index), help, meant)
    return None


def _is_word(terminal: str) -> bool:
    return terminal.isalpha() and terminal.islower()


def _division(failed: FailedLine) -> Problem | None:
    help = "Write `a / b rounded down` or `a / b rounded up`."
    message = "Numbers are whole, so a division says which way it rounds."
    if failed.kind(failed.at) == "//":
        return Problem("unrounded-division", message, failed.span(failed.at), help)
    if "rounded" in failed.expected:
        slash = max(index for index in range(failed.at) if failed.kind(index) == "/")
        return Problem("unrounded-division", message, failed.span(slash, failed.at), help)
    return None


def _reserved_name(failed: FailedLine) -> Problem | None:
    for index in (failed.at, failed.at - 1):
        word = failed.kind(index)
        named = index == failed.at or failed.kind(failed.at) in (":", "(", ".", "in")
        if word in RESERVED and named and failed.helps(index, index + 1, "name"):
            if index == failed.at - 1 and "NAME" not in failed.expected_at(index):
                continue
            if word in ("if", "for") and index == 0 and failed.start == "statement_line":
                continue
            message = f"`{word}` is one of the language's own words, so it cannot be a name."
            return Problem("reserved-word", message, failed.span(index), "Choose another name.")
    return None


def _misplaced(failed: FailedLine) -> Problem | None:
    stray_colon = failed.kind(failed.at) == ":" and failed.fits(failed.at, failed.at + 1)
    if stray_colon or failed.word(0) in ("winner", "winners"):
        return None
    for start, (called, home, _) in wording.LINES.items():
        if start in wording.PLAIN_LINES and (
            failed.start not in wording.PLAIN_LINES[start]
            or failed.word(0) in wording.FORMS.get(failed.start, ())
        ):
            continue
        if home and start != failed.start and is_line(start, failed.tokens):
            message = f"This is {called}, where {wording.LINES[failed.start][0]} should stand."
            help = f"It belongs {home}. Check its indentation."
            if (start, failed.start) == ("clause_line", "field_line"):
                help += ' For one card\'s rule, its name stands in quotes: `card "Name":`.'
            return Problem("misplaced-line", message, failed.span(0, len(failed.tokens)), help)
    return None


def _habit(failed: FailedLine) -> Problem | None:
    at, end, kind = failed.at, len(failed.tokens), failed.kind(failed.at)
    if failed.word(0) in wording.FOREIGN_WORDS and at <= 1:
        message = f"The language has no {failed.quote(0)}."
        return Problem(
            "foreign-word", message, failed.span(0), wording.FOREIGN_WORDS[failed.word(0)]
        )
    if kind in _COMPARISONS and "and" in failed.expected and failed.helps(at, at, "and name"):
        message = "Two comparisons cannot share a value."
        return Problem("chained-comparison", message, failed.span(at), "Write `a < b and b < c`.")
    if kind == "(" and failed.kind(at - 2) == ".":
        message = "A field cannot be given anything in brackets."
        help = f"If it is a function or a value, write it first: `{failed.word(at - 1)}(…)`."
        return Problem("method-call", message, failed.span(at - 1, at + 1), help)
    has_else = any(token.kind == "else" for token in failed.tokens[at:])
    if kind == "?" or (has_else and "+" in failed.expected and kind in ("if", "else")):
        message = "A choice between two values starts with its test."
        help = "Write `if TEST then A else B`, in brackets if it is part of something longer."
        return Problem("conditional-order", message, failed.span(at), help)
    if kind == "if" and failed.start == "statement_line" and failed.fits(at, end):
        message = "A statement cannot end in `if`."
        help = "Put `if TEST:` on the line above, and indent the statement under it."
        return Problem("trailing-if", message, failed.span(at, end), help)
    if kind in ("if", "not") and {"NAME", "NUMBER", "("} <= failed.expected:
        message = f"Here, a part that starts with `{kind}` needs brackets round it."
        return Problem("needs-brackets", message, failed.span(at), f"Write `({kind} …)`.")
    if kind in ("where", "for") and "," in failed.expected and failed.expected & {")", "]"}:
        message = f"Here, a list made with `{kind}` needs round brackets of its own."
        help = "Write it like `take(2, (c in hand where c.rank > 3))`."
        if failed.word(0) in ("do", "announce"):
            help = f"Write it like `{failed.word(0)} sweep((c in hand where c.rank > 3))`."
        return Problem("needs-brackets", message, failed.span(at), help)
    if failed.at_end and failed.start == "statement_line" and failed.fits(0, 0, "do"):
        if failed.word(0) in wording.FORMS[failed.start] and failed.kind(1) != "(":
            return None
        message = "A name alone is not a statement."
        help = "Write `do` before a phase, `announce` before an event, `p acts:` before an action."
        return Problem("bare-call", message, failed.span(0, end), help)
    return None


def _one_for_many(failed: FailedLine) -> Problem | None:
    """A line that tries to do for several things what it does for one."""
    at, end, kind = failed.at, len(failed.tokens), failed.kind(failed.at)
    is_loop = kind == "for" and failed.kind(at + 2) == "in"
    if failed.start == "statement_line" and is_loop and failed.fits(at, end):
        head = failed.span(at, end)
        message = "This statement cannot end in `for … in`."
        loop = head.text.removesuffix(":")
        help = f"Put `{loop}:` on the line above, and indent the statement under it."
        if failed.word(0) == "announce":
            message = "An `announce` takes only one `for`."
            help = "Make one list first: `let cards = (c for p in players for c in p.board)`."
        return Problem("trailing-for", message, head, help)
    if (
        failed.start == "clause_line"
        and kind in (",", "and", "or")
        and "requires" in failed.expected
    ):
        message = "A clause is about one action, value or event."
        help = "Write a clause for each. One rule can hold several."
        return Problem("unexpected-word", message, failed.span(at), help)
    if failed.start == "given_line" and failed.word(0) in ("each", "every", "all") and at == 1:
        message = "An example lays out one player at a time."
        help = "Write a line for each seat, such as `player 1.coins: 3`."
        return Problem("unexpected-word", message, failed.span(0, 2), help)
    return None


def _quotes(failed: FailedLine) -> Problem | None:
    at, end = failed.at, len(failed.tokens)
    if failed.word(0) == "rule" and at == 2 and failed.fits(at, at, '""'):
        message = "A rule needs its sentence, which players see when it refuses a move."
        return Problem("missing-sentence", message, failed.span(1), _form(failed))
    if failed.kind(at - 1) == "TEXT" and failed.kind(at) == "NAME":
        last = max(index for index in range(end) if failed.kind(index) == "TEXT")
        if last > at and failed.tokens[at - 1].end_column == failed.tokens[at].column:
            message = "This quote ends the text early."
            help = 'Inside a text, write a quote as `\\"`.'
            return Problem("quote-in-text", message, failed.span(at - 1, at + 1), help)
    if failed.start == "given_line" and failed.kind(at - 1) == failed.kind(at) == "NAME" and at > 2:
        message = "A card's name needs double quotes round it."
        return Problem("missing-quotes", message, failed.span(at - 1, at + 1), _form(failed))
    if failed.kind(at) == "TEXT" and "NAME" in failed.expected:
        if failed.helps(at, at + 1, "name") or failed.fits(at, at, "name"):
            message = "A name is needed here: one word, without quotes."
            return Problem("text-for-name", message, failed.span(at), _form(failed))
    elif "TEXT" in failed.expected and "NAME" not in failed.expected and failed.kind(at) == "NAME":
        stop = next((i for i in range(at + 1, end + 1) if failed.fits(at, i, '""')), None)
        if stop and (END not in failed.expected and ":" not in failed.expected):
            words = failed.span(at, stop)
            sure = None if set(words.text) & set('"\\') else f'"{words.text}"'
            return Problem("missing-quotes", "This needs double quotes round it.", words, "", sure)
    return None


def _split_name(failed: FailedLine) -> Problem | None:
    at = failed.at
    last = at + 1 if failed.kind(at) == "-" else at
    if failed.kind(at - 1) != "NAME" or failed.kind(last) != "NAME":
        return None
    if at < 2 and failed.start != "field_line":
        return None
    if "+" in failed.expected or not failed.fits(at - 1, last + 1, "name"):
        return None
    joined = f"{failed.word(at - 1)}_{failed.word(last)}"
    help = f"Write `{joined}`."
    if failed.fits(at, at, ","):
        help = f"Write `{joined}`, or put a comma between two names."
    elif failed.start == "field_line" and failed.word(0) in ("secret", "hidden", "private"):
        help = "To hide a field, end its line with `, seen by owner` or `, seen by nobody`."
    elif failed.word(0) == "card":
        title = failed.span(1, last + 1).text
        help = f'Write `{joined}` for a kind of card, or `"{title}"` for one card.'
    message = "A name is one word, with no spaces or hyphens."
    return Problem("split-name", message, failed.span(at - 1, last + 1), help)


def _missing_word(failed: FailedLine) -> Problem | None:
    at = failed.at
    candidates = sorted(
        word for word in failed.expected if _is_word(word) or word in (",", ":", "=")
    )
    fitting = [word for word in candidates if failed.fits(at, at, word)]
    for number in (at, at - 1):
        if failed.word(number - 1) == "chooses" and failed.fits(number, number, "exactly"):
            message = "Before a number of things to choose, say `exactly` or `up to`."
            return Problem("missing-word", message, failed.span(number))
    if "+" in failed.expected:
        fitting = ["of"] if "of" in fitting else [","] if "," in fitting else fitting
    if at == 0 or len(fitting) != 1 or fitting[0] == failed.word(at - 1):
        return None
    if failed.fits(at, at, "name"):
        return None
    word = fitting[0]
    message = f"`{word}` is missing after {failed.quote(at - 1)}."
    padded = word if word in (",", ":") else f" {word}"
    return Problem("missing-word", message, failed.span(at, at), _form(failed), padded)


def _extra_word(failed: FailedLine) -> Problem | None:
    at = failed.at
    if at == 0 or failed.at_end:
        return None
    articles = ("the",) if "," in failed.expected else ("the", "a", "an")
    if failed.word(at - 1) in articles and failed.kind(at) == "NAME" and failed.fits(at - 1, at):
        at -= 1
    elif not failed.fits(at, at + 1) or (
        failed.kind(at) not in (";", ",", ".", ":")
        and failed.word(at)
        not in (
            "card",
            "cards",
            "point",
            "points",
            failed.word(at - 1),
        )
    ):
        return None
    message = f"{failed.quote(at)} is not needed here."
    return Problem(
        "extra-word", message, failed.span(at), f"Delete it. {_form(failed)}".strip(), ""
    )


def _form(failed: FailedLine) -> str:
    form = wording.FORMS.get(failed.start, {}).get(failed.word(0))
    if form:
        return f"The whole line looks like `{form}`."
    return "" if failed.start in wording.FORMS else wording.LINES[failed.start][2]


def _unexpected(failed: FailedLine) -> Problem:
    at = failed.at
    called, _, shape = wording.LINES[failed.start]
    known = failed.word(0) in wording.FORMS.get(failed.start, {})
    unknown_statement = at == 1 and "acts" in failed.expected and not known
    if at == 0 or (unknown_statement and failed.kind(0) == "NAME"):
        message = f"{failed.quote(0, at + 1)} is not how {called} starts."
        near = wording.nearest(failed.word(0), filter(_is_word, failed.expected_at(0)))
        help = f"Did you mean `{near[0]}`?" if near else shape
        return Problem("unknown-line", message, failed.span(0), help)
    # With a keyword that could also be a name, both readings' wishes would only confuse.
    expected = failed.expected
    if known and at == 1:
        expected -= {"acts", "chooses", "looks", "may", "pays", ".", "["}
        expected -= set() if "NUMBER" in expected else {"("}
    wanted = wording.describe(expected)
    if failed.at_end:
        message = f"This line stops early. After {failed.quote(at - 1)} should come {wanted}."
        help = wording.LONG_LINES if failed.line.block else _form(failed)
        return Problem("unfinished-line", message, failed.span(at - 1), help)
    message = f"After {failed.quote(at - 1)} should come {wanted}, not {failed.quote(at)}."
    return Problem("unexpected-word", message, failed.span(at), _form(failed))


_GUESSES: tuple[Callable[[FailedLine], Problem | None], ...] = (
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
