"""The `abilities` cell of a card table: `discount(halloween, 1); draws(2)`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.declarations.card_names import CardNames
from rulec_dsl.check.report import call_text
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.types import UNKNOWN, in_range, write
from rulec_dsl.diagnostics import Span
from rulec_dsl.suggestions import fold
from rulec_dsl.words import counted, listed_names

_PUNCTUATION = str.maketrans("（）；，、“”", '();,,""')
_USE = re.compile(r'([^();,"\n]+)(?:\(((?:"[^"]*"|[^()"])*)\))?[ \t]*(?:[;,\n]|\Z)')
_BETWEEN = re.compile(r"[\s;,]*")
_ARGUMENT = re.compile(r'\s*"([^"]*)"\s*(?:,|\Z)|([^,]*)(?:,|\Z)')
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class AbilityCells:
    """Reads cells, given the parameters of each declared ability."""

    def __init__(self, abilities: Mapping[str, tuple[m.Local, ...]], ctx: Context) -> None:
        self.abilities = abilities
        self.ctx = ctx
        self.names = CardNames(ctx)
        self.by_fold = {fold(name): name for name in abilities}
        # Some cell could not be read, so an ability may be named unseen.
        self.unsure = False

    def uses(self, cell: str, span: Span) -> Iterator[m.RuleUse]:
        text, at = cell.translate(_PUNCTUATION), 0
        while (at := _skip(text, at)) < len(text):
            found = _USE.match(text, at)
            if not found:
                self.unsure = True
                help = "Write abilities like `draws(2); discount(forest, 1)`."
                rest = text[at : at + 50].split("\n")[0]
                self.ctx.report.error("bad-ability", f"`{rest}` cannot be read.", span, help)
                return
            at = found.end()
            if use := self._use(found[1].strip(), _split(found[2] or ""), span):
                yield use

    def _use(self, written: str, arguments: list[str], cell: Span) -> m.RuleUse | None:
        ctx, span = self.ctx, _within(cell, written)
        name = written if written in self.abilities else self.by_fold.get(fold(written))
        if name is None:
            if written not in ctx.program.dropped and not ctx.program.may_declare(written):
                self.unsure = True
                message = f"There is no ability called `{written}`."
                help = "Declare it with `ability`. Words for display go in the `text` column."
                ctx.report.unknown("unknown-ability", message, written, span, self.abilities, help)
            return None
        ctx.symbols.refer("ability", name, span)
        parameters = self.abilities[name]
        if len(arguments) != len(parameters):
            ctx.report.error(
                "wrong-arguments",
                f"`{name}` takes {counted(len(parameters), 'argument', zero='no')}, "
                f"but is given {len(arguments) or 'none'}.",
                span,
                f"Write `{call_text(name, [local.name for local in parameters])}`.",
            )
            return m.RuleUse(name, tuple(None for _ in parameters))
        pairs = zip(arguments, parameters, strict=True)
        return m.RuleUse(name, tuple(self._argument(*pair, name, cell) for pair in pairs))

    def _argument(self, written: str, local: m.Local, ability: str, cell: Span) -> m.Constant:
        type, members = local.type, tuple[str, ...]()
        if isinstance(type, m.IntType):
            digits = unicodedata.normalize("NFKC", written).replace("−", "-")
            number = int(digits) if _NUMBER.fullmatch(digits) else None
            if number is not None and abs(number) <= limits.NUMBER and in_range(number, type):
                return number
            wanted = "a whole number" + ("" if type == m.INT else f" in `{write(type)}`")
        elif isinstance(type, m.EnumType):
            members = self.ctx.enums[type.name].members
            same = [member for member in members if fold(member) == fold(written)]
            if same:
                member = written if written in same else same[0]
                self.ctx.symbols.refer("member", member, _within(cell, written), type.name)
                return members.index(member)
            wanted = listed_names(members, "or")
        elif type == m.BOOL:
            if fold(written) in _TRUTHS:
                return _TRUTHS[fold(written)]
            wanted = "`true` or `false`"
        elif isinstance(type, m.NameType):
            span = _within(cell, written)
            name = self.names.spelt(written, type, f"The `{local.name}` of `{ability}`", span)
            self.ctx.symbols.refer("card", str(name), span)
            return name
        else:
            return None if type is UNKNOWN else written
        message = f"The `{local.name}` of `{ability}` must be {wanted}, not `{written}`."
        self.ctx.report.unknown("bad-ability", message, written, _within(cell, written), members)
        return None


def _skip(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _split(arguments: str) -> list[str]:
    found, at = list[str](), 0
    while arguments[at:].strip() and len(found) <= limits.PARAMETERS:
        argument = _ARGUMENT.match(arguments, at)
        assert argument
        found.append(argument[2].strip() if argument[1] is None else argument[1])
        at = argument.end()
    return found


def _within(cell: Span, word: str) -> Span:
    """Where a word stands in a cell, if it stands there once; otherwise the whole cell."""
    lines = cell.source.lines
    if not word or cell.line != cell.end_line or cell.line > len(lines):
        return cell
    text = lines[cell.line - 1][cell.column - 1 : cell.end_column - 1]
    if text.count(word) != 1:
        return cell
    column = cell.column + text.index(word)
    return Span(cell.source, cell.line, column, cell.line, column + len(word))


def in_words(argument: m.Constant, type: m.Type, ctx: Context) -> str:
    """An argument as it reads in an ability's sentence."""
    if isinstance(type, m.EnumType) and isinstance(argument, int):
        return ctx.enums[type.name].members[argument].replace("_", " ")
    return ("yes" if argument else "no") if isinstance(argument, bool) else str(argument)
