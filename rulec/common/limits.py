"""The numbers of `docs/limits.md` that front ends need."""

from rulec_dsl.limits import CARDS_IN_GAME, MOVES_PER_GAME, NUMBER, PLAYERS, SAVE_BYTES

__all__ = ["CARDS_IN_GAME", "MOVES_PER_GAME", "NUMBER", "PLAYERS", "SAVE_BYTES"]
