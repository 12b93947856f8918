"""Listens, and runs the table until it is stopped."""

from __future__ import annotations

import socket
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn
import websockets  # noqa: F401  (uvicorn would miss it only when a page connects)

import rulec
from rulec.web.app import Rulebook, make_app
from rulec.web.guard import Guard
from rulec.web.table import Table

USUAL_PORT = 8765
MESSAGE_BYTES = 64 * 1024
_EVERYWHERE = ("0.0.0.0", "::")


def check_url(url: str) -> str:
    """Gives it as a browser writes an Origin."""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and url.lower().rstrip("/").endswith(f"//{parts.netloc}"):
            place = parts.netloc.removesuffix(f":{usual}") if parts.port else parts.netloc
            return f"{parts.scheme}://{place}"
    raise rulec.InvalidSettings(f"`--url` takes an address such as https://example.org, not {url}")


def listen(host: str, port: int | None, last_port: int) -> socket.socket:
    """Without a port, the one that the links had last time is tried first."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [last_port or USUAL_PORT, 0] if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except (OSError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    place = f"`{host}`" + (f", port {port}" if port else "")
    raise rulec.InvalidSettings(f"Cannot listen on {place}: {cause}.")


def address(host: str, port: int) -> str:
    name = socket.gethostname() if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def run(
    table: Table,
    listener: socket.socket,
    host: str,
    url: str | None,
    pause: float,
    rulebook: Rulebook,
) -> None:
    names = {"localhost", host, urlsplit(url or "").hostname or host}
    if host in _EVERYWHERE:
        names |= {socket.gethostname(), f"{socket.gethostname()}.local"}
    config = uvicorn.Config(
        Guard(make_app(table, pause, url, rulebook), names, url),
        lifespan="on",
        ws_max_size=MESSAGE_BYTES,
        # An access log would hold the secret links.
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
