"""Writes a site as a folder or a zip. It replaces only what an earlier site of the game lists."""

from __future__ import annotations

import json
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import rulec
from rulec.common.writing import write_atomically
from rulec.publishing.archives import zipped

LIST = "rulec-site.json"
FORMAT = 1
_OWN_PATH = re.compile(r"(index|rulebook)\.html|(art|app-\w+|pyodide-[\w.]+)/\w[\w.-]*", re.ASCII)
_ANOTHER = "Give `--output` a new or empty folder."
# From itch.io's page on HTML5 games. Its limit on a path's length is out of a site's reach.
_ITCH_FILES, _ITCH_BYTES, _ITCH_FILE_BYTES = 1000, 500_000_000, 200_000_000


def is_zip(output: Path) -> bool:
    return output.suffix.lower() == ".zip"


def write_site(output: Path, game: str, files: Mapping[str, bytes]) -> None:
    if is_zip(output):
        _write_zip(output, game, files)
    else:
        _write_folder(output, game, files)


def too_much_for_itch(files: Mapping[str, bytes]) -> str | None:
    sizes = [len(data) for data in files.values()]
    if len(files) + 1 > _ITCH_FILES:
        return f"itch.io takes {_ITCH_FILES:,} files at most, and this has {len(files) + 1:,}."
    if sum(sizes) > _ITCH_BYTES or max(sizes) > _ITCH_FILE_BYTES:
        return "itch.io takes 500 MB at most, and 200 MB in one file. This has more."
    return None


def _listing(game: str, paths: Iterable[str]) -> bytes:
    return json.dumps({"format": FORMAT, "game": game, "files": sorted(paths)}, indent=1).encode()


def _listed(data: bytes, place: Path, game: str) -> set[str]:
    try:
        listing = json.loads(data)
    except (ValueError, RecursionError):
        listing = None
    match listing:
        case {"format": int(found)} if found > FORMAT:
            fault = "was published by a newer rulec"
        case {"format": 1, "game": str(name)} if name != game:
            fault = f"holds another game, `{name}`"
        case {"format": 1, "game": str(), "files": list(paths)} if all(
            isinstance(path, str) and _OWN_PATH.fullmatch(path) for path in paths
        ):
            return set(paths)
        case _:
            fault = f"has a damaged `{LIST}`, so its files cannot be told from yours"
    raise rulec.InvalidSettings(f"`{place}` {fault}. Move it, or give another `--output`.")


def _write_zip(file: Path, game: str, files: Mapping[str, bytes]) -> None:
    if file.exists():
        try:
            with zipfile.ZipFile(file) as old:
                own = _listed(old.read(LIST), file, game) | {LIST}
                is_own = own.issuperset(old.namelist())
        except (zipfile.BadZipFile, KeyError):
            is_own = False
        if not is_own:
            raise rulec.InvalidSettings(
                f"`{file}` holds what rulec did not write. Give `--output` another name."
            )
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, zipped({**files, LIST: _listing(game, files)}))


def _write_folder(folder: Path, game: str, files: Mapping[str, bytes]) -> None:
    old = _earlier_files(folder, game)
    for path in sorted({*old, *files, LIST}):
        file = folder / path
        is_linked = file.is_symlink() or (file.parent != folder and file.parent.is_symlink())
        if is_linked or (path not in (*old, LIST) and file.exists()):
            raise rulec.InvalidSettings(f"rulec did not write `{file}`. Move it away. {_ANOTHER}")
    folder.mkdir(parents=True, exist_ok=True)
    # Whenever this is interrupted, the list has every file and the old page still has its own.
    write_atomically(folder / LIST, _listing(game, {*old, *files}))
    for path in sorted(files, key=lambda path: path == "index.html"):
        (folder / path).parent.mkdir(exist_ok=True)
        write_atomically(folder / path, files[path])
    for path in old - files.keys():
        (folder / path).unlink(missing_ok=True)
    for emptied in {(folder / path).parent for path in old} - {folder}:
        with suppress(OSError):
            emptied.rmdir()
    write_atomically(folder / LIST, _listing(game, files))


def _earlier_files(folder: Path, game: str) -> set[str]:
    """A folder with only hidden entries, such as a new repository, counts as empty."""
    if (folder / LIST).is_file():
        return _listed((folder / LIST).read_bytes(), folder, game)
    if folder.exists() and not folder.is_dir():
        raise rulec.InvalidSettings(f"`{folder}` is a file. {_ANOTHER}")
    if folder.exists() and (names := [one for one in os.listdir(folder) if one[0] != "."]):
        raise rulec.InvalidSettings(
            f"`{folder}` holds files that rulec did not write, such as `{min(names)}`. {_ANOTHER}"
        )
    return set()
