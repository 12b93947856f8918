"""The helpers for text that front ends share with the checker. None knows any ruleset."""

from rulec_dsl.colours import colour_named
from rulec_dsl.drawing import as_json, draw, harmless
from rulec_dsl.files import composed, folded
from rulec_dsl.speech import all_of, in_a_row, one_of, say, say_as, say_n, spoken, term
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.words import capital, counted, listed, player_name, prose, spaced

__all__ = [
    "all_of",
    "as_json",
    "capital",
    "colour_named",
    "composed",
    "counted",
    "draw",
    "fold",
    "folded",
    "harmless",
    "in_a_row",
    "listed",
    "nearest",
    "one_of",
    "player_name",
    "prose",
    "say",
    "say_as",
    "say_n",
    "spaced",
    "spoken",
    "term",
]
