"""Plays one game, and says what went wrong in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

from attrs import frozen

import rulec
from rulec.testing import endless_games
from rulec.testing.inside import model_of
from rulec.testing.plans import Plan
from rulec.testing.play_styles import Made, Style, uniform
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.runtime.simultaneous import paused_frame

# After this many moves a game goes on untraced and uniformly at random. That is quicker, and no
# style's stubbornness can pass for a game that cannot end.
_PATIENCE = 3_000


@frozen
class Finding:
    """`moves` lead to the fault. If `refused`, the last of them is the one that failed."""

    diagnostic: Diagnostic
    plan: Plan
    moves: Sequence[Made]
    chain: Sequence[str] = ()
    refused: bool = False

    @property
    def fault(self) -> tuple[str, str, int]:
        """Equal for two games that show the same mistake."""
        return self.diagnostic.code, self.diagnostic.file, self.diagnostic.line


@frozen
class Trial:
    """`game` is traced and may be unfinished. There is none if it could not start."""

    game: rulec.Game | None
    length: int
    finding: Finding | None


def play(
    ruleset: rulec.Ruleset, plan: Plan, style: Style, most: int = limits.MOVES_PER_GAME + 1
) -> Trial:
    moves: list[Made] = []
    traced, playing = None, False
    try:
        game = traced = plan.start(ruleset)
        while not game.over and len(moves) < most:
            if len(moves) == _PATIENCE:
                game, style = game.clone(trace=False), uniform(Random(plan.seed))
            seat, move = style(game)
            # A prompt is worked out only when somebody looks, and it too can fail.
            View(game, None).asking(paused_frame(game, seat))
            moves.append((seat, str(move)))
            playing = True
            game.play(seat, move)
            playing = False
    except rulec.RuleFailure as failure:
        if failure.diagnostic.code == endless_games.CODE:
            diagnostic, shown = endless_games.explain(ruleset, plan, moves[:-1])
            return Trial(traced, len(moves), Finding(diagnostic, plan, moves[:shown]))
        finding = Finding(failure.diagnostic, plan, moves, failure.chain, playing)
        return Trial(traced, len(moves), finding)
    broken = _broken_promise(model_of(ruleset), game, len(moves)) if game.over else None
    return Trial(traced, len(moves), Finding(broken, plan, moves) if broken else None)


def _broken_promise(model: m.Model, game: rulec.Game, length: int) -> Diagnostic | None:
    help = "Learning toolkits count on this bound. Widen it, or mend the rule that went past it."
    if model.most_moves is not None and length > model.most_moves:
        message = f"This game took {length:,} moves, and may take at most {model.most_moves:,}."
        return Diagnostic("error", "past-move-bound", message, _line(model, "moves"), help)
    for seat, score in enumerate(game.scores if model.score_range else ()):
        assert model.score_range
        low, high = model.score_range
        if not low <= score <= high:
            message = f"Player {seat + 1} scored {score}, but scores go from {low} to {high}."
            return Diagnostic("error", "past-score-bound", message, _line(model, "scores"), help)
    return None


def _line(model: m.Model, word: str) -> Span:
    """The line of the `game` block that starts with the word."""
    source, first = model.span.source, model.span.line
    for number, line in enumerate(source.lines[first:], first + 1):
        if found := re.match(rf"\s+({word}\b[^#]*?)\s*(#|$)", line):
            return Span(source, number, found.start(1) + 1, number, found.end(1) + 1)
    return model.span
