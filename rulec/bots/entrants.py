"""The bots that a command line names, the user's own Python among them."""

from __future__ import annotations

import hashlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any, cast

from attrs import frozen

import rulec
from rulec.api.folder import read_file
from rulec.bots import Bot, Chooser, make_bot
from rulec.common.paths import on_disk
from rulec_dsl.files import Unreadable

_LOADING = Lock()


class BotFailure(rulec.Error):
    """A user's bot raised an exception or broke the protocol."""


@frozen
class Entrant:
    """A Python bot carries its file's text, so that another machine can make it too."""

    spec: str
    source: bytes | None = None

    @classmethod
    def named(cls, spec: str) -> Entrant:
        """A `make_bot` name, or `FILE.py:NAME`."""
        if spec.endswith(".py"):
            raise rulec.InvalidSettings(f"Name the bot's class too, as in `{spec}:MyBot`.")
        path = spec.rpartition(":")[0]
        if not path.endswith(".py"):
            return cls(spec)
        try:
            return cls(spec, read_file(Path(path).expanduser()))
        except Unreadable as problem:
            raise rulec.InvalidSettings(problem.message) from None

    @property
    def folder(self) -> Path:
        """Of a Python bot's file."""
        return _folder_of(self.spec.rpartition(":")[0])

    def make(self, ruleset: rulec.Ruleset, seed: int) -> Chooser:
        if self.source is None:
            return make_bot(self.spec, ruleset, seed)
        path, _, name = self.spec.rpartition(":")
        with _LOADING, _blaming(path):
            factory = getattr(_module(path, self.source), name, None)
        if not callable(factory):
            raise rulec.InvalidSettings(f"`{path}` has no class or function `{name}`.")
        with _blaming(path, f" A bot is made by `{name}(ruleset, seed)`."):
            return _Watched(factory(ruleset, seed), path)


def parse_bots(text: str | None) -> list[Entrant]:
    return [Entrant.named(spec.strip()) for spec in (text or "").split(",") if spec.strip()]


def _folder_of(path: str) -> Path:
    return on_disk(Path(path).expanduser()).resolve().parent


def forget_modules() -> None:
    """Each bot's file will be run again, and import its neighbours afresh."""
    _module.cache_clear()


@cache
def _module(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"rulec_bot_{hashlib.sha256(source).hexdigest()[:16]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    # Like a script, it may import its neighbours.
    sys.path.append(str(_folder_of(path)))
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


@contextmanager
def _blaming(path: str, hint: str = "") -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == path]
        place = f"{path}:{lines[-1]}" if lines else path
        cause = f"{type(error).__name__}: {error}".rstrip(".")
        raise BotFailure(f"{place}: {cause}.{'' if lines else hint}") from error


class _Narrowed:
    """A game that lists only some of its moves. A bot may still find the others in a resample."""

    def __init__(self, game: rulec.Game, among: Sequence[rulec.Move]) -> None:
        self._game, self._among = game, tuple(among)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def moves(self, seat: int) -> tuple[rulec.Move, ...]:
        return self._among

    def shortlist(self, seat: int, most: int = 0) -> tuple[rulec.Move, ...]:
        return self._among

    def preferred(self, seat: int, strategy: str) -> tuple[rulec.Move, ...]:
        return self._game.preferred(seat, strategy, self._among)


class _Watched:
    def __init__(self, bot: Bot, path: str) -> None:
        self._bot, self._path = bot, path

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        moves, made = game.moves(seat), len(game.history)
        with _blaming(self._path):
            move = self._bot.choose(
                cast(rulec.Game, _Narrowed(game, among)) if among else game, seat
            )
        if len(game.history) != made:
            raise BotFailure(f"{self._path}: `choose` played in the game itself. Use a `resample`.")
        if not isinstance(move, str) or move not in moves:
            raise BotFailure(f"{self._path}: `choose` gave {move!r}, which is not a legal move.")
        return moves[moves.index(move)]
