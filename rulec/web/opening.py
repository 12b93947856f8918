"""Sets the table up when the server starts: the stored game, or the one that was asked for."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve, frozen

import rulec
from rulec.web import games
from rulec.web.games import NewGame, Played
from rulec.web.record import StoredTable
from rulec.web.source import RulesetSource
from rulec.web.store import Store
from rulec.web.table import Table


@frozen
class Wish:
    """What the command line says about the game."""

    settings: NewGame
    people: int | None = None
    bots: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        given = {**asdict(self.settings), "people": self.people, "bots": self.bots}
        data: dict[str, Any] = json.loads(json.dumps(given))
        return {key: value for key, value in data.items() if value not in (None, [], {})}


def open_table(
    source: RulesetSource, store: Store, wish: Wish, kind: type[Table] = Table
) -> tuple[Table, str]:
    """Gives the table, and what became of the stored game.

    The same command resumes it, and so does one that says nothing about the game.
    """
    record, news = store.read(), ""
    if record is not None and wish.as_json() in ({}, record.command):
        try:
            played = games.replay(source, record.save)
        except (rulec.InvalidSave, rulec.InvalidSettings) as error:
            news = f"The last game cannot be resumed. {error} "
        else:
            record = evolve(
                record, seats=games.fitted_seats(played, record.seats), save=played.save
            )
            return kind(source, store, record, played), _resumed(played)

    played = games.deal(source, _with_room(source, wish))
    seats = games.first_seats(played, 1 if wish.people is None else wish.people, wish.bots)
    if record is not None and record.save["moves"]:
        store.put_aside(record)
        news += "The last game is kept, under Saves on the host's page."
    secret, port = (record.secret, record.port) if record else (secrets.token_hex(32), 0)
    record = StoredTable(secret, port, wish.as_json(), seats, played.save)
    return kind(source, store, record, played), news.strip()


def _with_room(source: RulesetSource, wish: Wish) -> NewGame:
    """Without `--players`, there are seats enough for the people and the bots."""
    settings = wish.settings
    wanted = (1 if wish.people is None else wish.people) + len(wish.bots)
    if settings.players is None and not (settings.decks or settings.example) and wanted > 1:
        return evolve(settings, players=max(wanted, source.load(settings.variants).players[0]))
    return settings


def _resumed(played: Played) -> str:
    made, stored = len(played.game.history), len(played.save["moves"])
    if played.cut:
        return f"Resumed after move {made} of {stored}: the rules have changed."
    return f"Resumed after move {made}." if made else ""
