"""Folds moves that are too many to list into one line with a blank: an amount, a space or cards."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

import rulec
from rulec.common.amounts import Amount, around
from rulec.common.places import is_set, is_space
from rulec.common.text import say, say_as, term

_MOST_SETS = 12
_MOST_SPACES = 8
_MOST_SPACES_NAMED = 12


@frozen
class Blank:
    """What a person types in answer to `question` goes between `before` and `after`.

    `name` tells what is missing, and `picks` are the move's picks as they are shown.
    """

    action: str
    before: str
    name: str
    after: str
    about: str
    question: str
    picks: tuple[str, ...]
    moves: tuple[rulec.Move, ...] = ()

    @property
    def text(self) -> str:
        return self.filled(self.name)

    def filled(self, typed: str) -> str:
        if self.name == "SPACE":
            typed = ",".join(typed.replace(",", " ").split())
        return self.before + typed + self.after


def amount_blank(amount: Amount) -> Blank:
    action, extent = amount.offer.move.action, amount.extent
    question = say("How much? ({amounts})", amounts=extent)
    picks = _picks(amount.offer, amount.index, say_as("blank", "AMOUNT"))
    return Blank(action, amount.before, "AMOUNT", amount.after, extent, question, picks)


def _picks(offer: rulec.Offer, index: int, blank: str) -> tuple[str, ...]:
    return tuple(blank if at == index else term(word) for at, word in enumerate(offer.words))


def folded(offers: Sequence[rulec.Offer]) -> list[rulec.Move | Blank]:
    """For the legal offers of one action."""
    moves = tuple(offer.move for offer in offers)
    action, args = moves[0].action, moves[0].args
    if any(map(is_set, args)) and len(moves) > _MOST_SETS:
        example = sorted(moves, key=len)[len(moves) // 2]
        card = next(name for one in example.args if is_set(one) for name in (*one, "CARDS"))
        about = say(
            "{n} ways, such as `{move}`. `moves {card}` lists those with {card}.",
            n=len(moves),
            move=example,
            card=term(card),
        )
        question, picks = say("Which cards, in any order?"), (say_as("blank", "CARDS"),)
        return [Blank(action, f"{action} ", "CARDS", "", about, question, picks, moves)]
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
    about = "  ".join(spaces[:_MOST_SPACES_NAMED])
    about = say("{some} and {n} more", some=about, n=more) if more > 0 else about
    before, after = around(offers[0], index)
    moves, question = tuple(offer.move for offer in offers), say("Which space? (column,row)")
    picks = _picks(offers[0], index, say_as("blank", "SPACE"))
    return Blank(moves[0].action, before, "SPACE", after, about, question, picks, moves)
