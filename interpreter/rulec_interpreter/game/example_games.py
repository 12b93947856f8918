"""Makes the moves that are part of an example's position."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_interpreter.errors import IllegalMove, InvalidRuleset, InvalidSettings
from rulec_interpreter.game.game import Game
from rulec_interpreter.layout.fields import HOST


def as_offered(game: Game, seat: int, text: str) -> str:
    """Rules say `player 2` where moves say `Player 2`."""
    return text if text in game.moves(seat) else text.replace(" player ", " Player ")


def led_in(game: Game, example: m.Example) -> Game:
    for step in example.lead_in:
        try:
            if step.seat is None:
                game.play(HOST, step.move)
            else:
                game.play(step.seat, as_offered(game, step.seat, step.move))
        except (IllegalMove, InvalidRuleset) as error:
            place = f"{step.span.source.name}:{step.span.line}"
            raise InvalidSettings(
                f"{place}: The example `{example.title}` cannot be reached. {error}"
            ) from None
    return game
