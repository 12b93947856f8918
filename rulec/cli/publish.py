"""`rulec publish`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from rulec.api.folder import locate
from rulec.api.needed import needed
from rulec.cli.options import GameName, Language, load_ruleset
from rulec.cli.rulebook import html_of
from rulec.publishing.output import is_zip, too_much_for_itch, write_site
from rulec.publishing.runtime import CDN, read_runtime
from rulec.publishing.site import Sources, site
from rulec.terminal.output import print_diagnostics, say
from rulec_dsl.words import counted


def command(
    game: GameName,
    output: Annotated[
        Path,
        typer.Option("--output", metavar="FOLDER", help="Where to write it. Or FILE.zip."),
    ],
    runtime: Annotated[
        Path | None,
        typer.Option(
            "--runtime",
            metavar="FOLDER",
            help="Copy Pyodide from here, so that the site loads nothing from elsewhere.",
        ),
    ] = None,
    language: Language = None,
) -> None:
    """Write a static site that plays the game, against bots or on one shared device.

    Whoever has the site can read the rules, the card tables and the hidden cards.
    """
    main, output = locate(game), output.expanduser()
    ruleset = load_ruleset(game)
    pyodide = read_runtime(runtime.expanduser()) if runtime else None
    # The page starts with this game, so a setup that fails must fail here.
    ruleset.start(seed=0)
    with ruleset.speaking(language):
        rulebook = html_of(ruleset, lambda variants: load_ruleset(game, variants))
        found = needed(main, ruleset.variants, language)
        sources = Sources(main.name, found.files, found.pictures)
        files = site(ruleset, sources, rulebook, pyodide)
    write_site(output, ruleset.name, files)
    print_diagnostics(found.warnings, stream=sys.stderr)

    size = sum(map(len, files.values())) / 1e6
    say(f"Wrote {output}: {ruleset.title}, in {counted(len(files) + 1, 'file')}, {size:.1f} MB.")
    if not is_zip(output):
        say("Put that folder on any static host. To try it first, run this in it, and open")
        say("http://localhost:8000:\n\n  python -m http.server --bind 127.0.0.1\n")
    elif fault := too_much_for_itch(files):
        say(f"warning: {fault} Use fewer or smaller pictures, or another host.")
    else:
        say("On itch.io, upload it to a project of the kind HTML.")
    say("It loads nothing from elsewhere." if pyodide else f"It loads Python from {CDN}")
    say("Whoever has the site can read the rules and the hidden cards.")
    pictures = [counted(len(sources.pictures), "picture")] if sources.pictures else []
    say(f"It holds these whole, comments too: {', '.join([*sorted(sources.files), *pictures])}")
