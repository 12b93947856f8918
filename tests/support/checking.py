"""Rulesets held in memory, for the checker's tests."""

from functools import cache
from pathlib import Path

from rulec_dsl.check import check_ruleset
from rulec_dsl.files import Unreadable

ROOT = Path(__file__).parents[2]
GAMES = {
    folder.name: folder
    for parent in ("rulesets", "examples/mechanics")
    for folder in sorted((ROOT / parent).iterdir())
    if (folder / f"{folder.name}.rules").exists()
}
FAIR = ROOT / "tests" / "dsl" / "mistakes" / "fair"


class Memory:
    def __init__(self, files):
        self.files = files

    def read(self, path):
        if path not in self.files:
            raise Unreadable("missing-file", f"There is no file `{path}`.")
        content = self.files[path]
        return content.encode() if isinstance(content, str) else content

    def shown(self, path):
        return path

    def paths(self):
        return sorted(self.files)


@cache
def read_folder(folder):
    endings = (".rules", ".csv", ".txt", ".yaml", ".tsv")
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in endings)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def files_of(game):
    """A copy of a bundled game's files, by their paths."""
    return dict(read_folder(GAMES[game]))


def fair(rules="", **more):
    """The files of a small game with something of every type, and `rules` in `case.rules`."""
    return {**read_folder(FAIR), "case.rules": f"rulec 1\n{rules}", **more}


def check(files, name="fair", **settings):
    return check_ruleset(Memory(files), f"{name}.rules", name=name, **settings)


def said(checked):
    return [f"{d.file}:{d.line}: [{d.code}] {d.message} {d.help}" for d in checked.diagnostics]


def codes(checked):
    return [found.code for found in checked.diagnostics]


def write(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
