"""What a seat knows of a pool in which a card was created or transformed unseen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Doubt(NamedTuple):
    """`plain` of the pool's cards have one of the `faces` each. The others could be anything.

    It follows from what the seat saw alone, and never from which card really is which.
    """

    faces: tuple[int, ...]
    plain: int

    @classmethod
    def of_all(cls, doubts: Iterable[Doubt]) -> Doubt:
        found = list(doubts)
        faces = sorted(face for doubt in found for face in doubt.faces)
        return cls(tuple(faces), sum(doubt.plain for doubt in found))

    def after_a_change(self) -> Doubt:
        return Doubt(self.faces, max(self.plain - 1, 0))

    def after_seeing(self, face: int) -> Doubt:
        """A card that could be a plain one is taken for one."""
        if not self.plain or face not in self.faces:
            return self
        at = self.faces.index(face)
        return Doubt(self.faces[:at] + self.faces[at + 1 :], self.plain - 1)
