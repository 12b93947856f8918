"""What is kept of a table, wherever it is kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import asdict, frozen


@frozen
class Occupant:
    """A person's, unless it has a `bot`. An empty name stands for "Player N"."""

    name: str = ""
    bot: str | None = None


@frozen
class StoredTable:
    """All that a restarted server needs. `command` is the game that the command line asked for."""

    secret: str
    port: int
    command: dict[str, Any]
    seats: tuple[Occupant, ...]
    save: dict[str, Any]


def read_seats(data: object) -> tuple[Occupant, ...] | None:
    if not isinstance(data, list):
        return None
    seats = tuple(filter(None, map(_read_seat, data)))
    return seats if len(seats) == len(data) else None


def _read_seat(data: object) -> Occupant | None:
    match data:
        case {"name": str(name), "bot": None | str() as bot}:
            return Occupant(name, bot)
    return None


def with_seats(save: dict[str, Any], seats: Sequence[Occupant]) -> dict[str, Any]:
    """A save that leaves the table says who sat where."""
    head = {key: value for key, value in save.items() if key != "moves"}
    return {**head, "seats": [asdict(seat) for seat in seats], "moves": save["moves"]}
