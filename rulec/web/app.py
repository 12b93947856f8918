"""The routes. Everything about a game lies under a secret link, `/t/TOKEN/`."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from html import escape
from pathlib import Path, PurePath
from string import Template
from typing import TypeAlias

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import rulec
from rulec.common.described import described
from rulec.common.limits import SAVE_BYTES
from rulec.common.text import say, spoken
from rulec.web import games
from rulec.web.bots import run_bots
from rulec.web.connection import Connection
from rulec.web.hosting import describe
from rulec.web.looks import picture_key
from rulec.web.page import OpenPage
from rulec.web.table import Table

UNKNOWN_LINK = 4404

_STATIC = Path(__file__).with_name("static")
# Python's own guesses come from the system, and Windows often has `.js` wrong.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
_PICTURE_HEADERS = {
    # An SVG that is opened by itself must run no script.
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "cache-control": "private, max-age=86400",
}
_BOOK_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
    )
}
# Writes a ruleset's book as one page. Front ends do not know each other, so it is handed in.
Rulebook: TypeAlias = Callable[[rulec.Ruleset], str]
_log = logging.getLogger(__name__)


def make_app(table: Table, pause: float, url: str | None, rulebook: Rulebook) -> Starlette:
    """`url` starts the links that the host hands out, in place of the page's own address."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in (run_bots(table, pause), _reload(table))]
            yield
            for task in tasks:
                task.cancel()

    app = Starlette(
        routes=[
            Route("/static/{name}", _static),
            Route("/t/{token}/", _page),
            Route("/t/{token}/rulebook.html", _rulebook),
            Route("/t/{token}/art/{key}", _picture),
            Route("/t/{token}/save", _download),
            Route("/t/{token}/save", _upload, methods=["POST"]),
            WebSocketRoute("/t/{token}/socket", _socket),
        ],
        exception_handlers={404: lambda *_: _no_link(table)},
        lifespan=lifespan,
    )
    app.state.table, app.state.url, app.state.rulebook = table, url, rulebook
    return app


async def _reload(table: Table) -> None:
    async for _ in table.source.changes():
        try:
            await table.reload()
        except Exception as error:
            _log.exception("rulec itself failed while reloading.")
            table.fail(error)


def _file(name: str) -> Response:
    return FileResponse(_STATIC / name, media_type=_TYPES[PurePath(name).suffix])


def _no_link(table: Table) -> Response:
    with table.speaking():
        words = {
            "language": spoken().code,
            "title": say("This table needs your own link"),
            "guest": say("Ask the host for it, and copy it whole."),
            "host": say("If you are the host, it is in the terminal where `rulec serve` runs."),
        }
    page = Template((_STATIC / "no-link.html").read_text("utf-8"))
    return HTMLResponse(page.substitute({key: escape(one) for key, one in words.items()}), 404)


def _admit(request: Request, *, host_only: bool = False) -> Table:
    table: Table = request.app.state.table
    role = table.role(request.path_params["token"])
    if role is None:
        raise HTTPException(404)
    if host_only and not role.is_host:
        with table.speaking():
            raise HTTPException(403, say("Only the host can do that."))
    return table


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in {path.name for path in _STATIC.iterdir() if path.suffix in _TYPES}:
        raise HTTPException(404)
    return _file(name)


async def _page(request: Request) -> Response:
    _admit(request)
    return _file("table.html")


async def _rulebook(request: Request) -> Response:
    table = _admit(request)
    with table.speaking():
        try:
            page = await table.work(request.app.state.rulebook, table.played.ruleset)
        except rulec.Error:
            return PlainTextResponse(say("A rule went wrong, so there is no rulebook."), 500)
    return HTMLResponse(page, headers=_BOOK_HEADERS)


async def _picture(request: Request) -> Response:
    ruleset = _admit(request).played.ruleset
    for image in (look["image"] for look in described(ruleset).data["looks"].values()):
        if image and picture_key(image) == request.path_params["key"]:
            with suppress(rulec.InvalidSettings):
                data = await asyncio.to_thread(ruleset.file, image)
                type_ = _TYPES[PurePath(image).suffix.lower()]
                return Response(data, headers=_PICTURE_HEADERS, media_type=type_)
    raise HTTPException(404)


async def _download(request: Request) -> Response:
    table = _admit(request, host_only=True)
    save = table.whole_save()
    name = games.file_name(table.played.ruleset, save)
    headers = {
        "content-disposition": f'attachment; filename="{name}"',
        "cache-control": "no-store",
    }
    return Response(games.written(save), headers=headers, media_type="application/json")


async def _upload(request: Request) -> Response:
    table, data = _admit(request, host_only=True), bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > SAVE_BYTES:
                with table.speaking():
                    words = say("A save has at most {n} bytes.", n=f"{SAVE_BYTES:,}")
                return PlainTextResponse(words, 413)
        with table.speaking():
            await table.load(bytes(data))
    except ClientDisconnect:
        return Response(status_code=400)
    except rulec.Error as error:
        return PlainTextResponse(describe(error, table), 400)
    return Response(status_code=204)


async def _socket(socket: WebSocket) -> None:
    table: Table = socket.app.state.table
    role = table.role(socket.path_params["token"])
    await socket.accept()
    if role is None:
        # A browser cannot tell a refused handshake from a server that is down.
        await socket.close(UNKNOWN_LINK)
        return
    page = OpenPage(table, role, socket.app.state.url or "")
    with suppress(ValueError):
        # The host's page says where it sat before it lost the connection.
        if role.is_host and (seat := socket.query_params.get("seat")):
            page.wanted_seat = None if seat == "null" else int(seat)

    async def send(news: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(news)

    async def requests() -> AsyncIterator[str | None]:
        while (message := await socket.receive())["type"] == "websocket.receive":
            yield message.get("text")

    await Connection(table, page, send).run(requests())
