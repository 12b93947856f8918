"""One page's line to the table, whatever carries it: requests in, answers and news out."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import AsyncIterable, Awaitable, Callable

import rulec
from rulec.common.described import Json
from rulec.common.text import in_turn, say
from rulec.web import requests
from rulec.web.hosting import describe
from rulec.web.page import OpenPage
from rulec.web.table import Table

_log = logging.getLogger(__name__)


class Connection:
    """A slow page holds up nobody: it is sent the latest state whenever it is ready for more."""

    def __init__(
        self, table: Table, page: OpenPage, send: Callable[[str], Awaitable[None]]
    ) -> None:
        self._table, self._page, self._send = table, page, send
        self._sending = asyncio.Lock()

    async def run(self, asked: AsyncIterable[str | None]) -> None:
        table = self._table
        table.visitors[self._page] = self._page.wanted_seat
        table.announce()
        telling = asyncio.create_task(self._keep_telling())
        try:
            async for text in asked:
                await self._tell(answer=await self._answer(text))
        finally:
            telling.cancel()
            del table.visitors[self._page]
            table.announce()

    async def handle(self, text: str | None) -> Json | None:
        return await requests.handle(self._table, self._page, text)

    async def _answer(self, text: str | None) -> Json:
        with self._table.speaking():
            try:
                return await self.handle(text) or {}
            except rulec.IllegalMove as refusal:
                return {"refused": in_turn(map(self._page.narrator.refusal, refusal.reasons))}
            except (rulec.Error, OSError) as error:
                return {"refused": describe(error, self._table)}

    async def _keep_telling(self) -> None:
        with self._table.listening() as changed:
            while await changed.wait():
                changed.clear()
                await self._tell()

    async def _tell(self, **more: object) -> None:
        async with self._sending:
            try:
                news = self._page.news()
            except Exception:
                _log.exception("The table cannot be laid out.")
                with self._table.speaking():
                    refusal = (
                        say("The table cannot be shown. See the host's terminal.")
                        if self._table.has_host
                        else say("The table cannot be shown.")
                    )
                news = {"answer": {"refused": refusal}}
            if news or more:
                await self._send(json.dumps(more | news, separators=(",", ":")))
