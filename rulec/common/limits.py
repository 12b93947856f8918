"""The numbers of `docs/limits.md` that front ends need."""

from rulec_dsl.limits import MOVES_PER_GAME, NUMBER, PLAYERS, SAVE_BYTES

__all__ = ["MOVES_PER_GAME", "NUMBER", "PLAYERS", "SAVE_BYTES"]
