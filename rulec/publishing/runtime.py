"""Pyodide, the Python that a page runs on: where it is fetched from, or a copy of it."""

from __future__ import annotations

import re
from pathlib import Path

import rulec

# The same as in clients/js/package.json.
VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
# For the progress bar, when the files are not at hand.
BYTES = 13_530_536
_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_ADVICE = (
    f"Unpack pyodide-core-{VERSION}.tar.bz2 from https://github.com/pyodide/pyodide/releases, "
    f"or run `npm install pyodide@{VERSION}`, and give the folder called `pyodide`."
)


def read_runtime(folder: Path) -> dict[str, bytes]:
    """Only the files that a page loads."""
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        fault = f"has no `{missing[0]}`" if folder.is_dir() else "is not a folder"
        raise rulec.InvalidSettings(f"`--runtime` needs Pyodide, but `{folder}` {fault}. {_ADVICE}")
    files = {name: (folder / name).read_bytes() for name in _FILES}
    if not re.search(rb"""["']%b["']""" % re.escape(VERSION).encode(), files["pyodide.mjs"]):
        raise rulec.InvalidSettings(f"The Pyodide in `{folder}` is not {VERSION}. {_ADVICE}")
    return files
