"""The card or number that somebody has pointed at, by its place in their own view."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from attrs import frozen

from rulec.common.described import Described, Holder, Json
from rulec.web.table import NotUnderstood, Stale

Path: TypeAlias = tuple[str | int, ...]

_MOST_KEYS = 64


def read_path(keys: object) -> Path:
    if not isinstance(keys, list) or len(keys) > _MOST_KEYS:
        raise NotUnderstood
    if not all(type(key) is str or (type(key) is int and key >= 0) for key in keys):
        raise NotUnderstood
    return tuple(keys)


def look_up(view: Json, path: Path) -> Any:
    found: Any = view
    for key in path:
        if isinstance(found, str):
            raise Stale
        try:
            found = found[key]
        except (LookupError, TypeError):
            raise Stale from None
    return found


class Part(NamedTuple):
    """A pile or a field: its declaration, its member if it has an index, and who has it."""

    declared: Json
    member: str | None
    seat: int | None
    card: str | None


def part_at(game: Described, view: Json, path: Path) -> Part:
    """The innermost pile or field on the way to a place."""
    seat, card, start = None, None, 1
    holder: Holder = game.table
    if path[:1] == ("players",) and len(path) > 1 and isinstance(path[1], int):
        seat, holder, start = path[1], game.player, 2
    elif path[:1] != ("table",):
        raise NotUnderstood
    for n in range(start, len(path)):
        if path[n] == "fields" and isinstance(path[n - 1], int):
            found = look_up(view, path[:n])
            if not isinstance(found, dict) or "kind" not in found:
                raise Stale
            card, holder, start = found["name"], game.kinds[found["kind"]], n + 1
    name, member = (*path[start:], None, None)[:2]
    if (declared := (holder.fields | holder.piles).get(str(name))) is None:
        raise Stale
    return Part(declared, str(member) if declared["index"] else None, seat, card)


@frozen
class Pointed:
    """`name` is of the card that was there. A move may since have put another in its place."""

    seat: int | None
    path: Path
    name: str | None

    @staticmethod
    def read(request: Json, seat: int | None) -> Pointed:
        if not isinstance(name := request.get("name"), str | None):
            raise NotUnderstood
        return Pointed(seat, read_path(request.get("at")), name)

    def card(self, game: Described, view: Json) -> Json | None:
        """None for a card that the seat does not know."""
        card = look_up(view, self.path)
        is_card = "holds" in part_at(game, view, self.path).declared
        if not (is_card and isinstance(self.path[-1], int) and isinstance(card, dict | None)):
            raise NotUnderstood
        # A back has no name, though the seat may remember the card.
        if self.name not in (None, card and card.get("name")):
            raise Stale
        return card

    def value(self, game: Described, view: Json) -> tuple[Part, Any]:
        """Of a field, or of one entry of an `each`. It is None if the seat does not know it."""
        value, part = look_up(view, self.path), part_at(game, view, self.path)
        if "holds" in part.declared or isinstance(value, dict):
            raise NotUnderstood
        if part.card != self.name:
            raise Stale
        return part, value
