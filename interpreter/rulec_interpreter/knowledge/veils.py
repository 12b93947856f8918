"""What a seat knows of fields, where that is not simply what their declarations say."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from typing import TypeAlias

from rulec_dsl import model as m

# A field's scope and name, its holder, and the index of a counter's entry.
Entry: TypeAlias = tuple[m.Scope, str, int, int]

# Among the names of what may have changed on a card. No field can be called so.
ABILITIES = "(abilities)"


def is_among(audience: m.Audience, seat: int | None, owner: int | None) -> bool:
    """As for piles, a spectator sees only what all see."""
    if audience in ("all", "nobody") or seat is None:
        return audience == "all"
    return (seat == owner) is (audience == "owner")


class Veils:
    """No collection here is ever changed in place, so a copy shares them all."""

    def __init__(self) -> None:
        # Hidden fields that were shown, and have not been set since.
        self.shown: frozenset[Entry] = frozenset()
        # By card: what may have changed since the seat last saw it.
        self.changed: dict[int, frozenset[str]] = {}
        # The cards that may differ from their copies.
        self.marked: frozenset[int] = frozenset()
        self.has_secret_scores = False

    def copy(self) -> Veils:
        return copy(self)

    def may_have_changed(self, cards: Collection[int], names: Collection[str]) -> None:
        old = self.changed
        self.changed = old | {card: frozenset(names).union(old.get(card, ())) for card in cards}

    def mark(self, card: int) -> None:
        if card not in self.marked:
            self.marked |= {card}

    def mix(self, cards: Collection[int]) -> None:
        """The seat can no longer tell which of these is which."""
        if names := {name for card in cards for name in self.changed.get(card, ())}:
            self.may_have_changed(cards, names)
        if self.shown:
            self.shown = frozenset(e for e in self.shown if e[0] != "card" or e[2] not in cards)

    def see(self, card: int) -> None:
        if card in self.changed:
            self.changed = {other: names for other, names in self.changed.items() if other != card}

    def cards_unlike(self, other: Veils) -> set[int]:
        """Those of whose fields the seat knows more or less than it does by the other."""
        shown = {entry[2] for entry in self.shown ^ other.shown if entry[0] == "card"}
        return shown.union(card for card, _ in self.changed.items() ^ other.changed.items())

    def moved(self, swap: Sequence[int]) -> Veils:
        """For a game that has card `swap[c]` in the place of each card `c`."""
        other = self.copy()
        other.changed = {swap[card]: names for card, names in self.changed.items()}
        other.marked = frozenset(swap[card] for card in self.marked)
        other.shown = frozenset(
            (scope, name, swap[holder] if scope == "card" else holder, index)
            for scope, name, holder, index in self.shown
        )
        return other
