"""`rulec serve`."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulec.cli.options import (
    Decks,
    From,
    GameName,
    Language,
    Options,
    Players,
    SeatedBots,
    Seed,
    Tables,
    Variants,
    parse_options,
    parse_tables,
    warn_of_decks,
)
from rulec.terminal.output import say
from rulec_dsl.words import counted, player_name

if TYPE_CHECKING:
    from rulec.web.table import Table


def command(
    game: GameName,
    players: Players = None,
    people: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="How many seats are for people. By default, one."),
    ] = None,
    bots: SeatedBots = None,
    seed: Seed = None,
    variant: Variants = None,
    option: Options = None,
    table: Tables = None,
    deck: Decks = None,
    example: From = None,
    language: Language = None,
    pause: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="The wait before a bot moves.")
    ] = 0.6,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default, the same as last time."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that a proxy or tunnel gives it."),
    ] = None,
    store: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to keep the table's games.")
    ] = None,
) -> None:
    """Play in a browser. The game resumes after a restart, and follows edits to its rules."""
    from attrs import evolve

    from rulec.api.folder import locate
    from rulec.cli.rulebook import html_of
    from rulec.web import server
    from rulec.web.games import NewGame
    from rulec.web.opening import Wish, open_table
    from rulec.web.source import RulesetSource
    from rulec.web.store import Store, default_folder

    settings = NewGame(players, seed, variant or (), parse_options(option), deck or (), example)
    wish = Wish(
        settings, people, [spec.strip() for spec in (bots or "").split(",") if spec.strip()]
    )
    # To a socket, an empty address would mean every network.
    host, url, main = host or "127.0.0.1", url and server.check_url(url), locate(game)
    source = RulesetSource(main, parse_tables(table), language)
    with closing(Store(store.expanduser() if store else default_folder(main))) as stored:
        opened, news = open_table(source, stored, wish)
        if deck:
            warn_of_decks(source.load(settings.variants), deck)
        with server.listen(host, port, opened.record.port) as listener:
            opened.record = evolve(opened.record, port=listener.getsockname()[1])
            stored.write(opened.record)
            _print_links(opened, url or server.address(host, opened.record.port), news)
            server.run(opened, listener, host, url, pause, html_of)


def _print_links(table: Table, address: str, news: str) -> None:
    from rulec.web.table import Role

    say(f"{table.played.ruleset.title}, {counted(len(table.seats), 'player')}. {news}".strip())
    rows = {"Host": address + table.path(Role(is_host=True))}
    for number, seat in enumerate(table.seats):
        link = address + table.path(Role(seat=number))
        rows[player_name(number)] = link if seat.bot is None else f"bot: {seat.bot}"
    rows["Spectators"] = address + table.path(Role())
    say("\n" + "\n".join(f"  {label:<12}{link}" for label, link in rows.items()) + "\n")
    say("Open the host's link yourself, and send each other person theirs.")
    say(f"Every move is kept in {table.store.folder}. Ctrl-C stops the server.")
    sys.stdout.flush()
