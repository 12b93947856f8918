"""A `rich` console on which anybody's text stays text."""

from __future__ import annotations

import sys

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment

from rulec.common.text import harmless
from rulec.terminal.output import wants_colour


def make_console(*, stderr: bool = False, width: int | None = None) -> Console:
    """It reads no markup or emoji codes, passes no escape codes, and is plain in a pipe."""
    stream = sys.stderr if stderr else sys.stdout
    console = _Console(
        file=stream,
        width=width,
        markup=False,
        emoji=False,
        highlight=False,
        force_terminal=stream.isatty(),
        color_system="auto" if wants_colour(stream) else None,
    )
    console.push_render_hook(_Disarm())
    return console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        self.quiet = True
        raise BrokenPipeError


class _Disarm(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Harmless(renderable) for renderable in renderables]


class _Harmless:
    def __init__(self, renderable: ConsoleRenderable) -> None:
        self.renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self.renderable, options):
            if segment.control:
                yield segment
            else:
                yield Segment("\n".join(map(harmless, segment.text.split("\n"))), segment.style)
