"""What a page may ask for, and who may ask."""

from __future__ import annotations

import asyncio
import json
import re
from typing import Any

from attrs import evolve

from rulec.web import reference
from rulec.web.games import NewGame
from rulec.web.page import OpenPage
from rulec.web.store import Occupant, read_seat
from rulec.web.table import Refused, Table

_NOT_UNDERSTOOD = "The table does not understand this request."


async def handle(table: Table, page: OpenPage, text: str | None) -> None:
    """Raises `rulec.Error` with what to tell the page."""
    try:
        request = json.loads(text or "")
    except (ValueError, RecursionError):
        raise Refused(_NOT_UNDERSTOOD) from None
    match request:
        case {"type": "move", "move": str(move), "ticket": str(ticket)}:
            await table.play(_own_seat(table, page), move, ticket, by_person=True)
        case {"type": "move", "move": [_, *_] as picks, "ticket": str(ticket)} if all(
            isinstance(pick, str) for pick in picks
        ):
            await table.play(_own_seat(table, page), list(picks), ticket, by_person=True)
        case {"type": "name", "name": str(name)}:
            seat = _own_seat(table, page)
            await table.reseat(
                lambda seats: [
                    evolve(s, name=name) if n == seat else s for n, s in enumerate(seats)
                ]
            )
        case {"type": "undo" | "play on" | "sit" | "scores" | "seats" | "deal" | "reopen"}:
            if not page.role.is_host:
                raise Refused("Only the host can do that.")
            await _for_host(table, page, request)
        case _:
            raise Refused(_NOT_UNDERSTOOD)


async def _for_host(table: Table, page: OpenPage, request: dict[str, Any]) -> None:
    match request:
        case {"type": "undo", "ticket": str(ticket)}:
            await table.undo(ticket)
        case {"type": "play on"}:
            await table.play_on()
        case {"type": "sit", "seat": None | int() as seat} if not isinstance(seat, bool):
            page.wanted_seat = table.visitors[page] = seat
            table.announce()
        case {"type": "scores", "wanted": bool(wanted)}:
            page.wants_scores = wanted
            table.announce()
        case {"type": "seats", "seats": list(listed)}:
            await table.reseat(lambda _: _seats(listed))
        case {"type": "deal", "seats": list(listed)}:
            await table.deal(_settings(table, request, len(listed)), _seats(listed))
        case {"type": "reopen", "name": str(name)} if name in table.store.earlier_games():
            await table.load(await asyncio.to_thread(table.store.earlier_games()[name].read_bytes))
        case _:
            raise Refused(_NOT_UNDERSTOOD)


def _own_seat(table: Table, page: OpenPage) -> int:
    if page.seat is None or not table.is_person(page.seat):
        raise Refused("This page is only watching.")
    return page.seat


def _seats(listed: list[object]) -> list[Occupant]:
    seats = [seat for seat in map(read_seat, listed) if seat]
    if len(seats) != len(listed):
        raise Refused(_NOT_UNDERSTOOD)
    return seats


def _settings(table: Table, request: dict[str, Any], players: int) -> NewGame:
    match request:
        case {
            "seed": str(seed),
            "variants": list(variants),
            "options": dict(options),
            "decks": list(decks),
        } if all(isinstance(text, str) for text in (*variants, *options.values(), *decks)):
            # A seed comes as text, since a browser's numbers are too short for it.
            if not re.fullmatch(r"\s*(-?\d{1,80})?\s*", seed):
                raise Refused("A seed is a whole number. Leave it empty for a fresh shuffle.")
            if not set(decks) <= set(reference.decks(table)):
                raise Refused("Choose among the listed decks.")
            return NewGame(players, int(seed) if seed.strip() else None, variants, options, decks)
    raise Refused(_NOT_UNDERSTOOD)
