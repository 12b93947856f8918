"""A ruleset's files, held in memory."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from pathlib import PurePath, PurePosixPath

from attrs import frozen

from rulec.api.folder import has_game_line, too_large
from rulec_dsl import limits
from rulec_dsl.files import Unreadable, composed, folded
from rulec_dsl.suggestions import nearest
from rulec_interpreter.errors import InvalidSettings


@frozen(eq=False)
class MemoryFiles:
    """The folder `root` among the `contents`, which are keyed by their plain paths."""

    contents: Mapping[str, bytes]
    root: str = ""

    def read(self, path: str) -> bytes:
        return self.given(self.shown(path))

    def shown(self, path: str) -> str:
        return posixpath.join(self.root, path)

    def paths(self) -> list[str]:
        start = self.shown("")
        return sorted(one.removeprefix(start) for one in self.contents if one.startswith(start))

    def holds(self, path: str) -> bool:
        return _plain(path) in self.contents

    def given(self, path: str) -> bytes:
        """By its path among all the files."""
        if not self.holds(path):
            raise Unreadable("missing-file", f"`{path}` is not among the files.")
        data = self.contents[_plain(path)]
        if len(data) > limits.FILE_BYTES:
            raise too_large(path)
        return data


def in_memory(files: Mapping[str, str | bytes], main: str | None) -> tuple[MemoryFiles, str]:
    """The ruleset's folder, and its main file there."""
    contents = _contents(files)
    path = _main_among(contents) if main is None else _plain(str(main))
    if path not in contents:
        near = nearest(path, contents)
        raise InvalidSettings(
            f"`{main}` is not among the files." + (f" Did you mean `{near}`?" if near else "")
        )
    root, name = posixpath.split(path)
    return MemoryFiles(contents, root), name


def _plain(path: str) -> str:
    return posixpath.normpath(composed(path).replace("\\", "/"))


def _contents(files: Mapping[str, str | bytes]) -> dict[str, bytes]:
    if not isinstance(files, Mapping):
        kind = type(files).__name__
        raise InvalidSettings(f"`files` maps paths to text or bytes, and is not a {kind}.")
    contents: dict[str, bytes] = {}
    for given, content in files.items():
        if not isinstance(given, str | PurePath):
            raise InvalidSettings(f"The path of a file is a text, not {given!r}.")
        path = _plain(str(given))
        if path.split("/")[0] in ("", ".", "..") or path[1:2] == ":":
            raise InvalidSettings(f"`{given}` is not a relative path to a file inside a folder.")
        if path in contents:
            raise InvalidSettings(f"`{given}` is given twice, as another way to write `{path}`.")
        if not isinstance(content, str | bytes | bytearray | memoryview):
            raise InvalidSettings(f"`{given}` must be text or bytes, not {type(content).__name__}.")
        contents[path] = _encoded(path, content) if isinstance(content, str) else bytes(content)
    return contents


def _encoded(path: str, text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise InvalidSettings(
            f"`{path}` has a broken character in line {line}. Give the file as bytes."
        ) from None


def _main_among(contents: Mapping[str, bytes]) -> str:
    """As on disk: the outermost file with a `game` line, or else the likeliest."""
    paths = [PurePosixPath(path) for path in sorted(contents)]
    rules = [path for path in paths if path.suffix.lower() == ".rules" and path.name[0] != "."]
    if not rules:
        raise InvalidSettings("There is no `.rules` file among the files.")
    declaring = [path for path in rules if has_game_line(path.name, contents[str(path)])]
    named = [path for path in rules if folded(path.stem) == folded(path.parent.name)]
    likely = declaring or named or [min(rules, key=lambda path: len(path.parts))]
    depth = min(len(path.parts) for path in likely)
    mains = [str(path) for path in likely if len(path.parts) == depth]
    if len(mains) > 1:
        raise InvalidSettings(f"The files hold several games. Give as `main`: {', '.join(mains)}.")
    return mains[0]
