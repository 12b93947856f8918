"""The `game` block."""

from __future__ import annotations

from attrs import define

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.typing import written_types
from rulec_dsl.check.typing.context import Context, sentence_of
from rulec_dsl.check.typing.types import is_unknown
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.speech import language_code
from rulec_dsl.syntax import nodes as n


@define
class Head:
    span: Span
    title: str = ""
    about: str = ""
    language: str = "en"
    bot: n.Name | None = None
    standing: n.Name | None = None
    score_range: tuple[int, int] | None = None
    most_moves: int | None = None


def check_head(ctx: Context) -> Head:
    program, report = ctx.program, ctx.report
    games = program.of(n.Game)
    if not games:
        if not program.may_have("game"):
            help = 'A main file starts with `game "Title":`, and `players 2 to 4` under it.'
            report.error("no-game", "This file does not declare a game.", program.start, help)
        return Head(program.start)
    game = games[0]
    for other in games[1:]:
        first = Related("The first is here.", game.span)
        help = "Include only files that have no `game` of their own."
        report.error("duplicate-name", "A ruleset has one `game`.", other.span, help, first)
    head = Head(game.span, game.title.value, sentence_of(game.about))
    seen: dict[str, n.GameLine] = {}
    for line in game.lines:
        if (earlier := seen.setdefault(line.key, line)) is line:
            _line(line, head, ctx)
        else:
            first = Related("The first is here.", earlier.span)
            report.error("duplicate-name", f"`{line.key}` is given twice.", line.span, "", first)
    if "players" not in seen:
        help = "Add a line such as `players 2 to 4`."
        report.error("bad-game", "The game does not say how many can play.", game.span, help)
    return head


def check_standing(name: n.Name | None, ctx: Context) -> str | None:
    value = ctx.signature(name, "value") if name else None
    if not name or not value:
        return None
    types = [one.type for one in value.parameters]
    fits = types == [m.PLAYER] and isinstance(value.result, m.IntType)
    if not fits and not any(map(is_unknown, [*types, value.result])):
        ctx.report.error(
            "bad-game",
            f"`standing` needs a number for each player, and `{name.text}` is not one.",
            name.span,
            f"Write it like `value {name.text}(p: Player): int = p.score`.",
            Related("It is declared here.", value.span),
        )
    return name.text


def _line(line: n.GameLine, head: Head, ctx: Context) -> None:
    value = line.value
    if isinstance(value, n.Name) and line.key == "standing":
        head.standing = value
    elif isinstance(value, n.Name):
        head.bot = value
    elif isinstance(value, n.Text):
        head.language = language_code(value.value) or head.language
        if not language_code(value.value):
            help = 'Write it like `language "ja"`, `language "de"` or `language "pt-BR"`.'
            ctx.report.error("bad-game", "This is not the code of a language.", value.span, help)
    elif isinstance(value, n.Number):
        head.most_moves = value.value
        if not 1 <= value.value <= limits.MOVES_PER_GAME:
            message = f"A game has 1 to {limits.MOVES_PER_GAME:,} moves."
            ctx.report.error("out-of-range", message, value.span)
    elif value.low is None or value.high is None:
        message = f"`{line.key}` needs both ends of its range."
        ctx.report.error("bad-game", message, value.span, f"Write it like `{line.key} 2 to 4`.")
    elif not written_types.check_range(value, ctx):
        pass
    elif line.key == "scores":
        head.score_range = value.low, value.high
    elif value.low < 1 or value.high > limits.PLAYERS:
        ctx.report.error("out-of-range", f"A game has 1 to {limits.PLAYERS} players.", value.span)
    else:
        ctx.players = range(value.low, value.high + 1)
