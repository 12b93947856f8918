"""How moves are named and numbered, and how a game's numbers are put into words."""

# Moves that were pickled by the first release look for their class here.
from rulec_interpreter.runtime.move import Move

__all__ = ["Move"]
