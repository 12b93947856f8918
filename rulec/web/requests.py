"""What a page may ask for, and who may ask."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import asdict, evolve

from rulec.common.described import Json
from rulec.common.text import say
from rulec.web import handling, reference, why
from rulec.web.games import NewGame
from rulec.web.pointing import Pointed
from rulec.web.record import Occupant, read_seats
from rulec.web.table import NotUnderstood, Refused, Table

if TYPE_CHECKING:
    from rulec.web.page import OpenPage

_FOR_THE_HOST = (
    *("undo", "redo", "play on", "sit", "scores", "seats", "deal", "reopen", "example"),
    *handling.REQUESTS,
)


async def handle(table: Table, page: OpenPage, text: str | None) -> Json | None:
    """Gives the answer to a question. Raises `rulec.Error` with what to tell the page."""
    try:
        request = json.loads(text or "")
    except (ValueError, RecursionError):
        raise NotUnderstood from None
    match request:
        case {"type": "move", "move": str(move), "ticket": str(ticket)}:
            await table.play(_mover(table, page), move, ticket, by_person=True)
        case {"type": "pick", "move": str() | [_, *_] as picks, "ticket": str(ticket)} if all(
            isinstance(pick, str) for pick in picks
        ):
            hurried = request.get("hurried") is True
            await page.picking.pick(_mover(table, page), picks, ticket, hurried)
        case {"type": "take back", "ticket": str(ticket)}:
            page.picking.take_back(_own_seat(table, page), ticket)
        case {"type": "name", "name": str(name)}:
            seat = _own_seat(table, page)
            await table.reseat(
                lambda seats: [
                    evolve(s, name=name) if n == seat else s for n, s in enumerate(seats)
                ]
            )
        case {"type": "why"}:
            game, ruleset = page.picking.game(page.seat).clone(), table.played.ruleset
            number = Pointed.read(request, page.seat)
            return await table.work(why.explained, ruleset, game, number, table.names)
        case {"type": str(type_)} if type_ in _FOR_THE_HOST:
            if not page.role.is_host:
                raise Refused(say("Only the host can do that."))
            return await _for_host(table, page, request)
        case _:
            raise NotUnderstood
    return None


async def _for_host(table: Table, page: OpenPage, request: dict[str, Any]) -> Json | None:
    match request:
        case {"type": "undo", "ticket": str(ticket)}:
            await table.undo(ticket)
        case {"type": "redo", "ticket": str(ticket)}:
            await table.redo(ticket)
        case {"type": "play on"}:
            await table.play_on()
        case {"type": "sit", "seat": None | int() as seat} if not isinstance(seat, bool):
            page.wanted_seat = table.visitors[page] = seat
            table.announce()
        case {"type": "scores", "wanted": bool(wanted)}:
            page.wants_scores = wanted
            table.announce()
        case {"type": "seats", "seats": list(listed)}:
            await table.reseat(lambda seats: _changed(seats, listed))
        case {"type": "deal", "seats": list(listed)}:
            settings = _settings(table, request, len(listed))
            await table.deal(settings, lambda seats: _changed(seats, listed))
        case {"type": "reopen", "name": str(name)} if name in table.store.earlier_games():
            await table.load(await table.work(table.store.earlier_games()[name].read_bytes))
        case {"type": "example", "title": str(title)}:
            write, game = table.played.ruleset.write_example, table.game.clone()
            return {"text": await table.work(write, game, title.strip() or None)}
        case _ if page.picking.held(page.seat):
            # The page shows the cards where they would lie, not where they do.
            raise Refused(say("First finish your move, or take it back."))
        case _:
            return await handling.handle(table, page.seat, request)
    return None


def _own_seat(table: Table, page: OpenPage) -> int:
    if page.seat is None or not table.is_person(page.seat):
        raise Refused(say("This page is only watching."))
    return page.seat


def _mover(table: Table, page: OpenPage) -> int:
    # A cut that comes after this check makes the move's ticket stale.
    if not table.is_open_to(page.role):
        raise Refused(say("The rules have changed under this game, so it waits for the host."))
    return _own_seat(table, page)


def _changed(seats: Sequence[Occupant], changes: list[object]) -> list[Occupant]:
    """A dialog sends only what was changed in it, so a name that was set meanwhile stays."""
    known = [*seats, *[Occupant()] * len(changes)]
    pairs = zip(known, changes, strict=False)
    changed = read_seats([isinstance(new, dict) and asdict(old) | new for old, new in pairs])
    if changed is None:
        raise NotUnderstood
    return list(changed)


def _settings(table: Table, request: dict[str, Any], players: int) -> NewGame:
    match request, request.get("example"):
        case {
            "seed": str(seed),
            "variants": list(variants),
            "options": dict(options),
            "decks": list(decks),
        }, (None | str()) as example if all(
            isinstance(text, str) for text in (*variants, *options.values(), *decks)
        ):
            # A seed comes as text, since a browser's numbers are too short for it.
            if not re.fullmatch(r"\s*(-?\d{1,80})?\s*", seed):
                raise Refused(say("A seed is a whole number. Leave it empty for a fresh shuffle."))
            if not set(decks) <= set(reference.decks(table)):
                raise Refused(say("Choose among the listed decks."))
            number = int(seed) if seed.strip() else None
            return NewGame(None if example else players, number, variants, options, decks, example)
    raise NotUnderstood
