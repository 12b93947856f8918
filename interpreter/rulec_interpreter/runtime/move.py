"""A move, as players and generated code both hold it."""

from __future__ import annotations

from typing import Any

# The id of a move that lies beyond those that are numbered.
NO_ID = -1


class Move(str):
    """A legal move, or an outcome of chance. As a string it is its own text."""

    __slots__ = ("_family", "_keys", "action", "args", "id", "parts", "weight")

    action: str
    args: tuple[Any, ...]
    id: int
    parts: tuple[int, ...]
    weight: int
    _family: int
    _keys: tuple[Any, ...]

    @property
    def text(self) -> str:
        return str(self)

    def __getstate__(self) -> object:
        # Pickle's oldest protocols take slots only from a class that defines this.
        return super().__getstate__()
