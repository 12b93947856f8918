"""`rulec engine`."""

from __future__ import annotations

import sys

from rulec.terminal.output import say


def command() -> None:
    """Serve the API as JSON-RPC 2.0, a message a line, on standard input and output.

    It ends when its input does. docs/engine.md lists the methods. Try this line:

    \b
    {"jsonrpc": "2.0", "id": 1, "method": "load", "params": {"path": "kuhn_poker"}}
    """
    from rulec.engine.server import Server

    if sys.stdin.isatty():
        say("Waiting for JSON-RPC requests, one a line. Ctrl-C ends it.", stream=sys.stderr)
    Server().serve(sys.stdin.buffer, sys.stdout.buffer)
