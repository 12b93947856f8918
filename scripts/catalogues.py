"""Updates the catalogues that ship with rulec, and lists what is still to be translated.

python scripts/catalogues.py
"""

from __future__ import annotations

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

import rulec
from rulec.api.translating.templates import all_terms, entries_of, is_of_the_library
from rulec.api.translating.updating import entry_for, updated
from rulec.cli import main as rulec_command
from rulec_dsl import catalogues
from rulec_dsl.po_files import is_in_use, read_po

ROOT = Path(__file__).parent.parent
SOURCES = ("dsl/rulec_dsl", "interpreter", "rulec")
# How many of each function's arguments are its message.
TEXTS = {"say": 1, "say_n": 2, "say_as": 2, "sayN": 2, "sayAs": 2}
JS_TEXT = r'\s*("(?:[^"\\\n]|\\.)*")\s*(?=[,)])'
JS_CALL = re.compile(rf"(?<![\w.])(?<!function )(say|sayN|sayAs)\((?:{JS_TEXT}(?:,{JS_TEXT})?)?")
NOTE = re.compile(r"(?:#|//) Translators: (.*)")


class Call(NamedTuple):
    function: str
    texts: list[str]
    file: str
    line: int


def calls_in_python(text: str, file: str) -> Iterator[Call]:
    tree = ast.parse(text)
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    # The commands have a `say` of their own, which only prints.
    names = {
        alias.asname or alias.name: alias.name
        for node in imports
        if node.module in ("rulec_dsl.speech", "rulec.common.text")
        for alias in node.names
    } | ({name: name for name in TEXTS} if file.endswith("/speech.py") else {})
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Call)
            and (name := names.get(getattr(node.func, "id", ""))) in TEXTS
        ):
            texts = [one.value for one in node.args[: TEXTS[name]] if isinstance(one, ast.Constant)]
            yield Call(name, texts, file, node.lineno)


def calls_in_javascript(text: str, file: str) -> Iterator[Call]:
    for match in JS_CALL.finditer(text):
        texts = [json.loads(one) for one in match.groups()[1 : 1 + TEXTS[match[1]]] if one]
        yield Call(match[1], texts, file, text.count("\n", 0, match.start()) + 1)


def messages() -> list[polib.POEntry]:
    """Raises for a message that is no literal, since no catalogue could have it."""
    found: dict[tuple[str | None, str], polib.POEntry] = {}
    readers = {".py": calls_in_python, ".js": calls_in_javascript}
    for path in sorted(path for source in SOURCES for path in (ROOT / source).rglob("*")):
        text = path.read_text("utf-8") if path.suffix in readers else ""
        calls = (
            readers[path.suffix](text, path.relative_to(ROOT).as_posix()) if "say" in text else ()
        )
        for call in sorted(calls, key=lambda call: call.line):
            if len(call.texts) != TEXTS[call.function]:
                raise ValueError(f"{call.file}:{call.line}: the message is no literal.")
            context = call.texts.pop(0) if call.function in ("say_as", "sayAs") else None
            entry = found.setdefault(
                (context, call.texts[0]), entry_for(call.texts[0], "", context)
            )
            entry.msgid_plural = "".join(call.texts[1:]) or entry.msgid_plural
            entry.occurrences = list(dict.fromkeys([*entry.occurrences, (call.file, "")]))
            if note := NOTE.search(text.split("\n")[call.line - 2]):
                entry.comment = note[1]
    return list(found.values())


def standard_terms() -> list[polib.POEntry]:
    """As far as the bundled games use the library, which is all of it."""
    library = "".join(one.read_text("utf-8") for one in (ROOT / "dsl/rulec_dsl/standard").iterdir())
    terms = [
        term
        for game in rulec.bundled()
        for term in all_terms(rulec.load(game))
        if is_of_the_library(term) or (term.span is None and f'"{term.text}"' in library)
    ]
    entries = entries_of(terms)
    for entry in entries:
        entry.msgctxt = catalogues.STANDARD
        entry.occurrences = list(dict.fromkeys((file, "") for file, _ in entry.occurrences))
    return entries


def without_obsolete(path: Path, catalogue: polib.POFile) -> int:
    """Version control keeps what has gone. Gives how many entries are still to be done."""
    catalogue[:] = [one for one in catalogue if not one.obsolete]
    path.write_text(str(catalogue), "utf-8", newline="\n")
    left = [one for one in catalogue if not is_in_use(one)]
    for entry in left:
        print(f"{path.relative_to(ROOT)}: {entry.msgid}")
    return len(left)


def main() -> int:
    left = 0
    for code in catalogues.shipped_codes()[1:]:
        old = catalogues.shipped_file(code)
        if not old.is_whole:
            raise rulec.InvalidRuleset(old.diagnostics)
        new = updated(old.entries, [*messages(), *standard_terms()], code)
        left += without_obsolete(ROOT / f"dsl/rulec_dsl/languages/{code}.po", new)
    catalogues.every_message.cache_clear()
    for path in sorted((ROOT / "rulesets").glob("*/*.po")):
        if rulec_command(["translate", str(path.parent), "--language", path.stem]):
            return 1
        left += without_obsolete(path, read_po(path.name, path.read_bytes()).entries)
    return int(left > 0)


if __name__ == "__main__":
    sys.exit(main())
