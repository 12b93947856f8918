"""The picks that one page has made and may still take back. Nobody else knows of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import rulec
from rulec.common import runs
from rulec.web.table import Stale, Table


class Picking:
    def __init__(self, table: Table) -> None:
        self._table = table
        # All the moves that were held after each click, and the table's ticket for the first.
        self._clicks: list[tuple[str, ...]] = []
        self._begun = ""
        self._turns = 0
        self._ahead: tuple[rulec.Game, rulec.Game] | None = None

    def held(self, seat: int | None) -> tuple[str, ...]:
        if self._clicks and (seat is None or self._begun != self._table.ticket(seat)):
            self._hold([])
        return self._clicks[-1] if self._clicks else ()

    def ticket(self, seat: int) -> str:
        """Each pick, and each one taken back, makes another question."""
        return self._table.ticket(seat) + (f"/{self._turns}" if self.held(seat) else "")

    def game(self, seat: int | None) -> rulec.Game:
        """What the page shows: the game, or an imagined one in which the picks are made."""
        real = self._table.game
        if seat is None or not (held := self.held(seat)):
            return real
        if self._ahead is None or self._ahead[0] is not real:
            # In simultaneous play the others go on meanwhile, and may take what was picked.
            try:
                ahead = runs.pick(real, seat, held).ahead
            except rulec.IllegalMove:
                ahead = None
            if ahead is None:
                self._hold([])
                return real
            self._ahead = (real, ahead)
        return self._ahead[1]

    async def pick(self, seat: int, new: str | Sequence[str], ticket: str, hurried: bool) -> None:
        table = self._table
        if ticket != self.ticket(seat):
            raise Stale
        real, begun = table.game, table.ticket(seat)
        look_ahead = partial(runs.pick, real.clone(), seat, self.held(seat), new, hurried=hurried)
        run = await table.work(look_ahead)
        if run.ahead is None:
            make = partial(runs.make, seat=seat, moves=run.moves)
            await table.play(seat, make, begun, by_person=True)
        else:
            self._hold([*self._clicks, run.moves])
            self._begun, self._ahead = begun, (real, run.ahead)

    def take_back(self, seat: int, ticket: str) -> None:
        if ticket != self.ticket(seat):
            raise Stale
        self._hold(self._clicks[:-1])

    def _hold(self, clicks: list[tuple[str, ...]]) -> None:
        self._clicks, self._ahead = clicks, None
        self._turns += 1
