"""`rulec new`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import rulec
from rulec.api.folder import Folder, locate
from rulec.common.windows import shell_line
from rulec.common.writing import naming
from rulec.terminal.output import say
from rulec_dsl.files import Unreadable
from rulec_dsl.words import quote

TEMPLATE = Path(rulec.__file__).parent / "template" / "template.rules"


def command(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The folder to make, or an empty one.")
    ],
    original: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Copy this game, and not the small one."),
    ] = None,
) -> None:
    """Start a game of your own: a small one with comments, or a copy of another."""
    folder = Path(name).expanduser()
    own_name = Path(os.path.abspath(folder)).name
    if not name.strip() or not own_name.isprintable() or own_name[:1] in ("", "."):
        raise rulec.InvalidSettings(f"`{name}` cannot name a game. Try `rulec new my_game`.")
    _check_free(folder)
    files = _copy_of(TEMPLATE if original is None else locate(original), own_name)
    if original is None:
        title = " ".join(word[:1].upper() + word[1:] for word in re.split("[-_ ]+", own_name))
        main = f"{own_name}.rules"
        files[main] = files[main].replace(b'"Template"', quote(title.strip() or own_name).encode())
    _write(folder, files)
    word = shell_line(f"./{name}" if name.startswith("-") else name)
    contents = " and ".join(files) if len(files) < 3 else f"{len(files)} files"
    say(f"Made {folder} with {contents}. Next:\n")
    say("\n".join(f"    rulec {verb} {word}" for verb in ("play", "test", "rulebook")))


def _check_free(folder: Path) -> None:
    """Hidden entries, such as `.git`, may be there already."""
    if folder.is_dir():
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise rulec.InvalidSettings(f"`{folder}` is not empty. Choose a new name.")
    elif os.path.lexists(folder):
        raise rulec.InvalidSettings(f"`{folder}` already exists. Choose a new name.")


def _copy_of(main: Path, name: str) -> dict[str, bytes]:
    """The game's files by path, with its main file named after the new folder."""
    source = Folder(main.parent)
    try:
        files = {path: source.read(path) for path in source.paths()}
    except Unreadable as problem:
        raise rulec.InvalidSettings(f"The game cannot be copied. {problem.message}") from None
    taken = {path.casefold() for path in files if path != main.name}
    if f"{name}.rules".casefold() not in taken:
        files = {f"{name}.rules": files.pop(main.name), **files}
        if "README.md" in files:
            # Its commands would otherwise run the original.
            old = re.escape(main.stem.encode())
            pattern = rb"(?:(?<=`)%b(?=\.rules`))|(?P<verb>rulec \w+ )%b\b" % (old, old)
            files["README.md"] = re.sub(
                pattern, lambda found: (found["verb"] or b"") + name.encode(), files["README.md"]
            )
    return files


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Makes them all or, on any failure, takes away what it made."""
    with ExitStack() as undo:
        for name, data in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with naming(path), path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        undo.pop_all()
