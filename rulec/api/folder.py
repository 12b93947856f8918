"""Finds rulesets on disk, and reads their files without leaving their folders."""

from __future__ import annotations

import os
import re
from importlib import import_module
from pathlib import Path

from rulec.common.paths import files_of_ruleset, files_under, on_disk, rules_files_in
from rulec_dsl import limits
from rulec_dsl.files import Unreadable, folded
from rulec_dsl.suggestions import nearest
from rulec_dsl.syntax import read_source
from rulec_interpreter.errors import InvalidSettings

_GAME_LINE = re.compile(r"^(game|ｇａｍｅ)\b", re.MULTILINE | re.IGNORECASE)


def read_file(path: Path) -> bytes:
    """Raises `Unreadable` for anything but a plain file within the size limit."""
    path = on_disk(path)
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise Unreadable("missing-file", f"`{path}` {cause}.")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Unreadable("missing-file", f"`{path}` cannot be read: {cause}.") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(path)
    return data


def too_large(path: object) -> Unreadable:
    message = f"`{path}` is too large: a file has at most {limits.FILE_BYTES:,} bytes."
    return Unreadable("file-too-large", message)


class Folder:
    """A ruleset's folder, as the checker reads it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.seen: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[type[Folder], tuple[Path]]:
        return Folder, (self.path,)

    def __setstate__(self, state: dict[str, Path]) -> None:
        """For the first release's pickles."""
        self.path, self.seen = state["path"], {}

    def read(self, path: str) -> bytes:
        file = on_disk(self.path / path)
        try:
            root = os.path.realpath(on_disk(self.path))
            inside = Path(os.path.realpath(file)).is_relative_to(root)
        except ValueError:
            raise Unreadable("missing-file", "This is not the name of a file.") from None
        if not inside:
            message = f"`{path}` leads out of the ruleset's folder."
            raise Unreadable("outside-folder", message, "Copy the file into the folder.")
        self.seen[path] = data = read_file(file)
        return data

    def shown(self, path: str) -> str:
        return str(self.path / path)

    def paths(self) -> list[str]:
        files = files_of_ruleset(self.path)
        return sorted(file.relative_to(self.path).as_posix() for file in files)


def bundled() -> dict[str, Path]:
    """The folder of each game that ships with rulec."""
    root = Path(import_module("rulec_rulesets").__path__[0])
    return {one.name: one for one in sorted(root.iterdir()) if (one / f"{one.name}.rules").exists()}


def declares_game(path: Path) -> bool:
    try:
        return has_game_line(path.name, Folder(path.parent).read(path.name))
    except Unreadable:
        return False


def has_game_line(name: str, data: bytes) -> bool:
    source, _ = read_source(name, data)
    return bool(_GAME_LINE.search(source.text))


def is_named_after(file: Path, folder: Path) -> bool:
    return folded(file.stem) == folded(folder.name)


def _mains(files: list[Path]) -> list[Path]:
    """Among one folder's files. A main file whose `game` line is mistyped is known by its name."""
    declaring = [file for file in files if declares_game(file)]
    return declaring or [file for file in files if is_named_after(file, file.resolve().parent)]


def find_rulesets(path: Path) -> list[Path]:
    """The main file of every ruleset at or under the path, or of the one that includes the file."""
    if not path.is_dir():
        return [_main_of(path)]
    folders: dict[Path, list[Path]] = {}
    for file in files_under(path):
        if file.suffix.lower() == ".rules":
            folders.setdefault(file.parent, []).append(file)
    mains: dict[Path, list[Path]] = {}
    for folder, files in folders.items():
        found = _mains(files)
        if not found and not any(parent in mains for parent in folder.parents):
            found = [_main_of(files[0])]
        if found:
            mains[folder] = found
    return list(dict.fromkeys(main for found in mains.values() for main in found))


def _main_of(file: Path) -> Path:
    if file.suffix.lower() == ".rules" and declares_game(file):
        return file
    for folder in (file.parent, Path(os.path.normpath(file.parent / ".."))):
        if mains := _mains(rules_files_in(folder)):
            return mains[0]
    return file


def locate(game: str | os.PathLike[str]) -> Path:
    """The main file of a folder, a file or a bundled name. A ruleset on disk comes first."""
    path, shipped = on_disk(game), bundled()
    if os.path.isfile(path) and (path.suffix or str(game) not in shipped):
        return _main_of(path)
    if os.path.isdir(path):
        files = rules_files_in(path)
        mains = _mains(files) or files[:1]
        if len(mains) > 1:
            names = ", ".join(main.name for main in mains)
            raise InvalidSettings(f"`{game}` holds several games. Name one file: {names}.")
        if mains:
            return mains[0]
    if str(game) in shipped:
        return shipped[str(game)] / f"{game}.rules"
    near = nearest(path.name, shipped)
    hint = f"Did you mean `{near}`?" if near else f"The bundled games are: {', '.join(shipped)}."
    raise InvalidSettings(f"There is no ruleset `{game}`. {hint}")
