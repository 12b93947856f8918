"""Runs the table in the page's worker, as `rulec serve` does in a process."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from attrs import evolve, frozen

from rulec.common.garbage import collect_seldom
from rulec.common.text import say
from rulec.publishing.page.device import DeviceConnection, DevicePage, DeviceTable
from rulec.publishing.page.keeping import BrowserStore
from rulec.publishing.page.opponents import Thinker
from rulec.web.bots import run_bots
from rulec.web.games import NewGame
from rulec.web.notices import Notice, Reader
from rulec.web.opening import Wish, open_table
from rulec.web.source import RulesetSource
from rulec.web.table import Table

_PAUSE = 0.6


@frozen(eq=False)
class _NotResumed(Notice):
    def words(self, reader: Reader) -> list[str]:
        return [say("Your last game cannot go on in this version, so this is a new one.")]


async def run(
    home: str, kept: str, receive: Callable[[], Awaitable[str]], post: Callable[[str], None]
) -> None:
    """`home` has the site's archive, and `kept` the files that the browser has stored.

    Each file to keep is posted before the news that shows its change.
    """
    collect_seldom()
    game = json.loads(Path(home, "game.json").read_bytes())
    source = RulesetSource(Path(home, game["main"]), {}, game["language"])

    def keep(path: str, text: str | None) -> None:
        post(json.dumps({"keep": path, "text": text}))

    async def send(news: str) -> None:
        post(json.dumps({"news": news}))

    async def requests() -> AsyncIterator[str]:
        while True:
            yield await receive()

    stored = json.loads(kept)
    store = BrowserStore(Path(home, "table"), stored, keep)
    table = _opened(source, store, is_known=store.file.name in stored)
    connection = DeviceConnection(table, DevicePage(table, game["pictures"]), send)
    with table.speaking():
        async with asyncio.TaskGroup() as group:
            group.create_task(run_bots(table, _PAUSE, Thinker()))
            group.create_task(connection.run(requests()))


def _opened(source: RulesetSource, store: BrowserStore, *, is_known: bool) -> Table:
    table, _ = open_table(source, store, Wish(NewGame()), DeviceTable)
    table.record = evolve(table.record, seats=table.admitted(table.played, table.seats))
    store.write(table.record)
    if is_known and not (store.found and store.found.save.get("seed") == table.record.save["seed"]):
        table.notice = _NotResumed(at=0)
    return table
