"""The modules beside a Python bot: found here, and made importable on a cluster's worker."""

from __future__ import annotations

import ast
import importlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from rulec.bots.entrants import Entrant, forget_modules


def neighbours_of(bots: Iterable[Entrant]) -> dict[str, bytes]:
    """The files, by path, that the bots import from their own folders. The bots have been made."""
    files: dict[str, bytes] = {}
    for bot in bots:
        waiting = [bot.source] if bot.source else []
        while waiting:
            for name in _imported_by(waiting.pop()):
                for file in _files_of(name, bot.folder):
                    path = file.relative_to(bot.folder).as_posix()
                    if path not in files:
                        files[path] = file.read_bytes()
                        waiting.append(files[path])
    return files


def _imported_by(source: bytes) -> Iterator[str]:
    """Those inside functions too, which may not have run yet."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return  # If it is ever imported, that is reported as the bot's failure.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _files_of(name: str, folder: Path) -> list[Path]:
    """A module's file or a package's files, if importing the name leads to the folder."""
    module, package = folder / f"{name}.py", folder / name
    spec = find_spec(name) if name != "rulec" and (module.exists() or package.exists()) else None
    if spec and package in map(Path, spec.submodule_search_locations or ()):
        return sorted(package.rglob("*.py"))
    return [module] if spec and spec.origin == str(module) else []


class Received:
    """A worker outlives a run, and the next run may bring other modules of the same names."""

    def __init__(self) -> None:
        self._files: Mapping[str, bytes] = {}
        self._folder: TemporaryDirectory[str] | None = None

    def install(self, files: Mapping[str, bytes]) -> None:
        if files == self._files:
            return
        if self._folder:
            sys.path.remove(self._folder.name)
            self._folder.cleanup()
        self._folder = TemporaryDirectory(prefix="rulec-bot-")
        for path, data in files.items():
            file = Path(self._folder.name, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        sys.path.insert(0, self._folder.name)
        names = {path.partition("/")[0].removesuffix(".py") for path in (*self._files, *files)}
        for name in [name for name in sys.modules if name.partition(".")[0] in names]:
            del sys.modules[name]
        importlib.invalidate_caches()
        forget_modules()
        self._files = files
