"""Finds a strategy whose bots never finish a game. Other styles of play stray from theirs."""

from __future__ import annotations

from contextlib import suppress

import rulec
from rulec.bots.loops import BotLoops, LoopWatch
from rulec.testing import endless_games
from rulec.testing.inside import model_of
from rulec.testing.plans import Plan
from rulec.testing.trials import Finding
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.words import listed_names

_GAMES = 2
_MOST_MOVES = 2_000


def look(ruleset: rulec.Ruleset, plan: Plan) -> list[Finding]:
    found = (_stuck(ruleset, plan, name) for name in ruleset.strategies)
    return [finding for finding in found if finding]


def _stuck(ruleset: rulec.Ruleset, plan: Plan, name: str) -> Finding | None:
    # The search reports what fails.
    with suppress(rulec.RuleFailure):
        for seed in range(_GAMES):
            game, watch = plan.start(ruleset), LoopWatch()
            bot = rulec.make_bot(name, ruleset, plan.seed + seed)
            try:
                for _ in range(_MOST_MOVES):
                    if game.over:
                        break
                    move = bot.choose(game, seat := game.waiting[0])
                    watch.check(game, seat, move, name)
                    game.play(seat, move)
            except BotLoops as loop:
                message = f"The bot `{name}` plays {listed_names(loop.moves[:6])} over and over."
                help = (
                    "Its games never end. Give it a line to `avoid` that, or to `prefer` a way out."
                )
                span = model_of(ruleset).strategies[name].span
                fault = Diagnostic("error", endless_games.CODE, message, span, help)
                return Finding(fault, plan, game.history)
    return None
