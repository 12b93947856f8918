"""`rulec translate`."""

from __future__ import annotations

from typing import Annotated

import polib
import typer

import rulec
from rulec.api.folder import Folder
from rulec.api.translating.templates import own_entries, ruleset_entries
from rulec.api.translating.updating import name_of, progress, updated
from rulec.cli.options import GameName
from rulec.common.writing import write_atomically
from rulec.terminal.output import print_diagnostics, say
from rulec_dsl import catalogues
from rulec_dsl.po_files import PoFile, read_po
from rulec_dsl.speech import language_code

_ADVICE = (
    "Write each translation between the quotes after `msgstr`, and keep its {gaps} as they are.\n"
    "An entry that is empty or marked `fuzzy` is shown in the original."
)


def command(
    game: GameName,
    language: Annotated[
        str | None,
        typer.Option(
            "--language", metavar="CODE", help="Such as de or pt-BR. By default, all that it has."
        ),
    ] = None,
) -> None:
    """Write or update a ruleset's CODE.po, which has its names and sentences to translate."""
    ruleset = rulec.load(game)
    assert ruleset.path
    if ruleset.path.parent == rulec.bundled().get(game):
        raise rulec.InvalidSettings(
            f"`{game}` is part of rulec. Translate a copy: `rulec new FOLDER --from {game}`."
        )
    folder = Folder(ruleset.path.parent)
    had = [*catalogues.files_by_code(folder), *catalogues.files_by_code(folder, own_words=True)]
    codes = [_code(language)] if language is not None else list(dict.fromkeys(had))
    if not codes:
        raise rulec.InvalidSettings("Say which language to translate it into: `--language de`.")
    for code in codes:
        _translate(ruleset, folder, code)


def _code(language: str) -> str:
    if code := language_code(language):
        return code
    raise rulec.InvalidSettings(
        f"`--language` takes a language's code, such as ja, de or pt-BR, and not `{language}`."
    )


def _translate(ruleset: rulec.Ruleset, folder: Folder, code: str) -> None:
    name = name_of(code)
    if name is None:
        say(f"rulec knows no language with the code `{code}`. Check it, and `Plural-Forms`.")
    path = catalogues.files_by_code(folder).get(code)
    own = catalogues.files_by_code(folder, own_words=True).get(code)
    # Both are read before either is written.
    terms, messages = _read(folder, path), _read(folder, own)
    entries = ruleset_entries(ruleset, code, terms.entries)
    if entries or path:
        title = f"{ruleset.title} in {name or code}."
        _write(folder, path or f"{code}.po", terms, entries, code, title)
    else:
        say(f"{ruleset.title} is written in {name or code}, so its own words need no catalogue.")
    if own or code.partition("-")[0] not in catalogues.shipped_codes():
        title = f"rulec's own words in {name or code}. This file serves any game."
        _write(folder, own or f"rulec.{code}.po", messages, own_entries(), code, title)


def _read(folder: Folder, path: str | None) -> PoFile:
    file = catalogues.read_file(folder, path) if path else read_po("", b"")
    if not file.is_whole:
        raise rulec.InvalidRuleset(file.diagnostics)
    return file


def _write(
    folder: Folder, path: str, old: PoFile, entries: list[polib.POEntry], code: str, title: str
) -> None:
    new = updated(old.entries, entries, code)
    new.header = new.header or f"{title}\n{_ADVICE}"
    text = str(new)
    write_atomically(folder.path / path, text)
    print_diagnostics(read_po(folder.shown(path), text.encode()).diagnostics)
    done, to_check, empty = progress(new)
    counts = [f"{done:,} translated", f"{to_check:,} to check (fuzzy)", f"{empty:,} empty"]
    say(f"Wrote {folder.shown(path)}: {', '.join(counts)}.")
