"""Copies into a folder all the Python that the engine needs in a page, from what is installed.

python gather.py FOLDER
"""

from __future__ import annotations

import shutil
import sys
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

OWN = ("rulec", "rulec_dsl", "rulec_interpreter", "rulec_rulesets", "rulec_schemas")
OTHER_FRONT_ENDS = ("adapters", "cli", "lab", "lsp", "rulebook", "terminal", "testing", "web")
# chardet and PyYAML run without their compiled parts.
LIBRARIES = (
    "attrs",
    "chardet",
    "et_xmlfile",
    "jsonschema",
    "jsonschema-specifications",
    "lark",
    "openpyxl",
    "platformdirs",
    "polib",
    "pyyaml",
    "referencing",
)
UNUSED_FOLDERS = {"..", "__pycache__", "benchmarks", "tests"}
UNUSED_SUFFIXES = {".pyc", ".pyd", ".pyi", ".so"}
# What pip notes of an installation may name this machine's folders.
INSTALLERS_NOTES = {"INSTALLER", "RECORD", "REQUESTED", "WHEEL", "direct_url.json"}


def gather(folder: Path) -> None:
    for name in OWN:
        unused = shutil.ignore_patterns("__pycache__", ".*", "*.md")
        shutil.copytree(import_module(name).__path__[0], folder / name, ignore=unused)
    for name in OTHER_FRONT_ENDS:
        shutil.rmtree(folder / "rulec" / name)
    release = distribution("rulec").version
    (folder / f"rulec-{release}.dist-info").mkdir()
    (folder / f"rulec-{release}.dist-info" / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: rulec\nVersion: {release}\n"
    )
    for name in LIBRARIES:
        for file in distribution(name).files or ():
            is_unused = file.suffix in UNUSED_SUFFIXES or file.name in INSTALLERS_NOTES
            if not is_unused and UNUSED_FOLDERS.isdisjoint(file.parts):
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), folder / file)
    shutil.copy(Path(__file__).with_name("rpds.py"), folder)


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
