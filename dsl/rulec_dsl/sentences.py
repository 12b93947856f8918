"""Finishing a designer's sentences: their gaps, and their plurals."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rulec_dsl.speech import suited

_GAP = re.compile(r"\{\{|\}\}|\{\s*([^{}\s](?:[^{}]*[^{}\s])?)\s*\}")
_NUMBER_OR_PLURAL = re.compile(r"\d+|(?<=\w)\(s\)")


def agree(sentence: str) -> str:
    """`card(s)` becomes `card` if the last number before it is 1, and otherwise `cards`."""
    last = ""

    def one(match: re.Match[str]) -> str:
        nonlocal last
        if match[0] != "(s)":
            last = match[0]
            return last
        return "" if last == "1" else "s"

    return _NUMBER_OR_PLURAL.sub(one, sentence) if "(s)" in sentence else sentence


def gaps_in(sentence: str) -> list[str]:
    return [gap[1] for gap in _GAP.finditer(sentence) if gap[1]]


def in_pieces(sentence: str, values: Mapping[str, Any]) -> list[Any]:
    """Its pieces of text, with the values between them."""
    pieces, end, sentence = [], 0, suited(sentence, values)
    for gap in _GAP.finditer(sentence):
        pieces += [sentence[end : gap.start()], values.get(gap[1], gap[0]) if gap[1] else gap[0][0]]
        end = gap.end()
    return [piece for piece in [*pieces, sentence[end:]] if piece != ""]


def fill(sentence: str, words: Mapping[str, str]) -> str:
    sentence = suited(sentence, words)
    return agree(_GAP.sub(lambda gap: words.get(gap[1], gap[0]) if gap[1] else gap[0][0], sentence))
