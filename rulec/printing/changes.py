"""What must be printed to bring an earlier print up to date."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from rulec.common.described import Json
from rulec.printing.designs import Designs
from rulec.printing.stock import Card

Faces = frozenset[str]


@frozen
class Printed:
    """By the faces of a card: how many there are, and what its sides hold."""

    copies: Counter[Faces]
    sides: dict[Faces, list[Json]]


@frozen
class Changes:
    """`spare` counts the earlier cards that nothing replaces."""

    cards: list[Card]
    spare: Counter[Faces]


def as_printed(cards: Sequence[Card], designs: Designs, *, backs: bool) -> Printed:
    printed = Printed(Counter(), {})
    for card in cards:
        back = [designs.back(card.front)] if backs and not card.second_side else []
        printed.copies[frozenset(card.faces)] += card.copies
        printed.sides[frozenset(card.faces)] = [*map(designs.front, sorted(card.faces)), *back]
    return printed


def changes(before: Printed, now: Printed, cards: Sequence[Card]) -> Changes:
    alike = {faces for faces, sides in now.sides.items() if before.sides.get(faces) == sides}
    usable, wanted = Counter({faces: before.copies[faces] for faces in alike}), []
    for card in cards:
        faces = frozenset(card.faces)
        kept = min(usable[faces], card.copies)
        usable[faces] -= kept
        if kept < card.copies:
            wanted.append(evolve(card, copies=card.copies - kept))
    return Changes(wanted, before.copies - now.copies)
