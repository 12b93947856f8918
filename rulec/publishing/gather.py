"""All the Python that a page needs, from what is installed. It runs in Pyodide as it is.

The JavaScript package is built with: python -m rulec.publishing.gather FOLDER
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path, PurePath

_OWN = ("rulec", "rulec_dsl", "rulec_interpreter", "rulec_schemas")
_BENEATH_FRONT_ENDS = ("api", "bots", "common")
# chardet and PyYAML run without their compiled parts.
_LIBRARIES = (
    "attrs",
    "chardet",
    "et_xmlfile",
    "jsonpatch",
    "jsonpointer",
    "jsonschema",
    "jsonschema-specifications",
    "lark",
    "openpyxl",
    "platformdirs",
    "polib",
    "pyyaml",
    "referencing",
)
_UNUSED_FOLDERS = {"..", "__pycache__", "benchmarks", "sboms", "static", "tests"}
_UNUSED_SUFFIXES = {".pyc", ".pyd", ".pyi", ".so"}
# What pip notes of an installation may name this machine's folders.
_INSTALLERS_NOTES = {"INSTALLER", "RECORD", "REQUESTED", "WHEEL", "direct_url.json"}


def gathered(*front_ends: str, games: bool) -> dict[str, bytes]:
    """By their paths. `games` are the bundled ones."""
    folders = {*_BENEATH_FRONT_ENDS, *front_ends}
    files = {
        path.as_posix(): file.read_bytes()
        for name in (*_OWN, *["rulec_rulesets"] * games)
        for path, file in _package(name)
        if name != "rulec" or len(path.parts) == 2 or path.parts[1] in folders
    }
    files.setdefault("rulec_rulesets/__init__.py", b"")
    release = distribution("rulec").version
    metadata = f"Metadata-Version: 2.1\nName: rulec\nVersion: {release}\n"
    files[f"rulec-{release}.dist-info/METADATA"] = metadata.encode()
    for name in _LIBRARIES:
        listed = distribution(name).files or ()
        files |= {one.as_posix(): one.read_binary() for one in listed if _is_used(one)}
    files["rpds.py"] = Path(__file__).with_name("rpds.py").read_bytes()
    return files


def _package(name: str) -> Iterator[tuple[PurePath, Path]]:
    root = Path(import_module(name).__path__[0])
    for file in root.rglob("*"):
        path = name / file.relative_to(root)
        is_for_people = path.suffix == ".md" or any(part[0] == "." for part in path.parts)
        if _is_used(path) and not is_for_people and file.is_file():
            yield path, file


def _is_used(path: PurePath) -> bool:
    is_unused = path.suffix in _UNUSED_SUFFIXES or path.name in _INSTALLERS_NOTES
    return not is_unused and _UNUSED_FOLDERS.isdisjoint(path.parts)


if __name__ == "__main__":
    for path, content in gathered("engine", games=True).items():
        target = Path(sys.argv[1], path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
