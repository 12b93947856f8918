"""The helpers for text that front ends share with the checker. None knows any ruleset."""

from rulec_dsl.catalogues import page_words
from rulec_dsl.colours import colour_named
from rulec_dsl.drawing import as_json, draw, harmless
from rulec_dsl.files import composed, folded
from rulec_dsl.sentences import fill, gaps_in
from rulec_dsl.speech import (
    all_of,
    between_sentences,
    in_a_row,
    in_turn,
    is_english,
    is_speaking,
    one_of,
    say,
    say_as,
    say_n,
    spoken,
    term,
)
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.telling import chancing, pile_named, plain_sentence, setting, spoken_words, verdict
from rulec_dsl.voice import Said, Voice, is_plural
from rulec_dsl.words import capital, counted, listed, player_name, prose, quote, spaced

__all__ = [
    "Said",
    "Voice",
    "all_of",
    "as_json",
    "between_sentences",
    "capital",
    "chancing",
    "colour_named",
    "composed",
    "counted",
    "draw",
    "fill",
    "fold",
    "folded",
    "gaps_in",
    "harmless",
    "in_a_row",
    "in_turn",
    "is_english",
    "is_plural",
    "is_speaking",
    "listed",
    "nearest",
    "one_of",
    "page_words",
    "pile_named",
    "plain_sentence",
    "player_name",
    "prose",
    "quote",
    "say",
    "say_as",
    "say_n",
    "setting",
    "spaced",
    "spoken",
    "spoken_words",
    "term",
    "verdict",
]
