"""The helpers for text that front ends share with the checker. None knows any ruleset."""

from rulec_dsl.drawing import as_json, draw, harmless
from rulec_dsl.files import composed, folded
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.words import capital, counted, listed, player_name, prose, spaced

__all__ = [
    "as_json",
    "capital",
    "composed",
    "counted",
    "draw",
    "fold",
    "folded",
    "harmless",
    "listed",
    "nearest",
    "player_name",
    "prose",
    "spaced",
]
