"""`attrs.frozen` at half the cost to import, for the two hundred classes of the tree and model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import fields, frozen

__all__ = ["record"]

if TYPE_CHECKING:
    from attrs import frozen as record
else:

    def _show(self):
        parts = (
            f"{one.name}={getattr(self, one.name)!r}" for one in fields(type(self)) if one.repr
        )
        return f"{type(self).__name__}({', '.join(parts)})"

    def record(cls):
        """Only `__init__` is generated. Equality is inherited, and so by identity at first."""
        cls.__repr__ = _show
        return frozen(cls, eq=False, repr=False)
