"""The table on one device, which has no host: whoever holds it sits in a person's seat."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve

from rulec.common.described import Described, Json
from rulec.common.limits import PLAYERS
from rulec.publishing.page.opponents import quick_bots
from rulec.web import games
from rulec.web.connection import Connection
from rulec.web.looks import Looks
from rulec.web.page import OpenPage
from rulec.web.record import Occupant
from rulec.web.table import Role, Table

_Result = TypeVar("_Result")


class DeviceTable(Table):
    has_host = False

    async def work(self, job: Callable[..., _Result], *arguments: object) -> _Result:
        return job(*arguments)

    def bots(self) -> list[str]:
        return quick_bots(self.latest)

    def admitted(self, played: games.Played, seats: Sequence[Occupant]) -> tuple[Occupant, ...]:
        """A save may name a bot that is too slow here."""
        quick = quick_bots(played.ruleset)
        return tuple(
            seat if seat.bot in (None, *quick) else evolve(seat, bot=quick[0]) for seat in seats
        )


class _PublishedLooks(Looks):
    def __init__(self, game: Described, addresses: Mapping[str, str]) -> None:
        self._addresses = addresses
        super().__init__(game, "")

    def address(self, path: str) -> str:
        return self._addresses.get(path, "")


class DevicePage(OpenPage):
    def __init__(self, table: Table, pictures: Mapping[str, str]) -> None:
        super().__init__(table, Role(is_host=True))
        self.make_looks = lambda game: _PublishedLooks(game, pictures)
        self._seated_in: object = None
        # Nobody is away from a device that they share.
        table.visitors |= {seat: seat for seat in range(PLAYERS)}

    @property
    def seat(self) -> int | None:
        """Several people must say who holds the device, and again after an undo or a new deal."""
        table = self._table
        people = [seat for seat in range(len(table.seats)) if table.is_person(seat)]
        if self._seated_in != (table.epoch, people):
            self._seated_in, self.wanted_seat = (table.epoch, people), None
        if len(people) == 1:
            return people[0]
        return self.wanted_seat if self.wanted_seat in people else None


class DeviceConnection(Connection):
    """Saves take the same line as all else, since there are no routes."""

    async def handle(self, text: str | None) -> Json | None:
        match json.loads(text or ""):
            case {"type": "download"}:
                save = self._table.whole_save()
                name = games.file_name(self._table.played.ruleset, save)
                return {"name": name, "text": games.written(save).decode()}
            case {"type": "upload", "base64": str(data)}:
                await self._table.load(base64.b64decode(data))
                return None
        return await super().handle(text)
