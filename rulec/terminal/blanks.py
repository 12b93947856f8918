"""Folds moves that are too many to list into one line with a blank: an amount, a space or cards."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

import rulec
from rulec.common.amounts import Amount, around
from rulec.common.places import is_set, is_space

_MOST_SETS = 12
_MOST_SPACES = 8
_MOST_SPACES_NAMED = 12


@frozen
class Blank:
    """What a person types in answer to `question` goes between `before` and `after`."""

    action: str
    before: str
    name: str
    after: str
    about: str
    question: str
    moves: tuple[rulec.Move, ...] = ()

    @property
    def text(self) -> str:
        return self.filled(self.name)

    def filled(self, typed: str) -> str:
        if self.name == "SPACE":
            typed = ",".join(typed.replace(",", " ").split())
        return self.before + typed + self.after


def amount_blank(amount: Amount) -> Blank:
    action, question = amount.offer.move.action, f"How much? ({amount.extent})"
    return Blank(action, amount.before, "AMOUNT", amount.after, amount.extent, question)


def folded(offers: Sequence[rulec.Offer]) -> list[rulec.Move | Blank]:
    """For the legal offers of one action."""
    moves = tuple(offer.move for offer in offers)
    action, args = moves[0].action, moves[0].args
    if any(map(is_set, args)) and len(moves) > _MOST_SETS:
        example = sorted(moves, key=len)[len(moves) // 2]
        card = next(name for one in example.args if is_set(one) for name in (*one, "CARDS"))
        about = f"{len(moves)} ways, such as `{example}`. `moves {card}` lists those with {card}."
        question = "Which cards, in any order?"
        return [Blank(action, f"{action} ", "CARDS", "", about, question, moves)]
    index = next((n for n, one in enumerate(args) if is_space(one)), None)
    if index is None or len(moves) <= _MOST_SPACES:
        return list(moves)
    alike: dict[tuple[str, str], list[rulec.Offer]] = {}
    for offer in offers:
        alike.setdefault(around(offer, index), []).append(offer)
    return [_space_blank(same, index) if same[1:] else same[0].move for same in alike.values()]


def _space_blank(offers: Sequence[rulec.Offer], index: int) -> Blank:
    spaces = [offer.words[index] for offer in offers]
    more = len(spaces) - _MOST_SPACES_NAMED
    about = "  ".join(spaces[:_MOST_SPACES_NAMED]) + f" and {more} more" * (more > 0)
    before, after = around(offers[0], index)
    moves, question = tuple(offer.move for offer in offers), "Which space? (column,row)"
    return Blank(moves[0].action, before, "SPACE", after, about, question, moves)
