"""Tells a broken game in a few lines, and saves it for `rulec replay`."""

from __future__ import annotations

import textwrap

import rulec
from rulec.testing.inside import program_of
from rulec.testing.trials import Finding
from rulec_dsl.words import counted, player_name
from rulec_interpreter.game import saves

_MOVES_TOLD = 6
_WIDTH = 96
_LINES_A_MOVE = 3


def settings_in_words(finding: Finding) -> str:
    plan = finding.plan
    parts = [counted(plan.players, "player")]
    parts += [f"variant {name}" for name in plan.variants]
    parts += [f"{name}={str(value).lower()}" for name, value in plan.options.items()]
    parts += [f"decks {' and '.join(plan.decks)}"] * bool(plan.decks)
    return ", ".join([*parts, f"seed {plan.seed}"])


def story(ruleset: rulec.Ruleset, finding: Finding) -> list[str]:
    """The last moves in full, secret or not, each with what a spectator saw follow."""
    try:
        game = finding.plan.start(ruleset)
    except rulec.RuleFailure:
        return ["It goes wrong before the first move."]
    moves = finding.moves
    untold = len(moves) - _MOVES_TOLD if len(moves) > _MOVES_TOLD + 1 else 0
    for made in moves[:untold]:
        game.play(*made)
    digits = len(str(len(moves)))
    told = len(game.log(None)) if untold else 0

    def news() -> list[str]:
        nonlocal told
        log, indent = game.log(None), " " * (digits + 4)
        texts, told = [e["text"] for e in log[told:] if e["type"] != "move"], len(log)
        lines = textwrap.wrap(" ".join(texts), _WIDTH - len(indent))
        if len(lines) > _LINES_A_MOVE:
            lines = [lines[0], "...", lines[-1]]
        return [indent + line for line in lines]

    lines = [f"After {untold:,} earlier moves:"] if untold else news()
    for number, (seat, move) in enumerate(moves[untold:], untold + 1):
        lines.append(f"{number:>{digits}}. {player_name(seat)}: {move}")
        if number == len(moves) and finding.refused:
            lines[-1] += "  <- this goes wrong"
        else:
            game.play(seat, move)
            lines += news()
    return lines


def saved(ruleset: rulec.Ruleset, finding: Finding) -> str:
    """It holds the move that fails, so a replay stops there until the rule is mended."""
    plan = finding.plan
    settings = ruleset._settings(plan.players, plan.options, plan.decks, "seeded")
    return saves.text_of(program_of(ruleset).components(settings), plan.seed, finding.moves)
