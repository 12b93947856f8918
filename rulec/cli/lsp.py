"""`rulec lsp`."""

from __future__ import annotations

from typing import Annotated

import typer


def command(
    # Many clients add this flag by themselves.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,
) -> None:
    """Serve an editor with the Language Server Protocol, on standard input and output."""
    from rulec.lsp.server import serve

    raise typer.Exit(serve())
