"""What the host does by hand: moves a card, changes a number, or types a statement."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import rulec
from rulec.common import by_hand, places
from rulec.common.described import Described, Holder, Json, described
from rulec.common.text import capital
from rulec.web.pointing import Path, Pointed, look_up, part_at, read_path
from rulec.web.table import NotUnderstood, Refused, Stale, Table
from rulec.web.why import title_of

REQUESTS = ("edit", "set number", "set score", "destinations", "move card")


async def handle(table: Table, seat: int | None, request: Json) -> Json | None:
    rules = described(table.played.ruleset)
    match request:
        case {"type": "edit", "text": str(text)}:
            await table.edit(lambda _: text)
        case {"type": "set number", "value": int(value)} if type(value) is int:
            await _edit(table, partial(_setting, rules, Pointed.read(request, seat), value))
        case {"type": "set score", "seat": int(scorer), "value": int(value)}:
            path = ("result", "scores", scorer)
            await _edit(table, lambda game: by_hand.set_number(game, seat, path, value))
        case {"type": "destinations"}:
            card = Pointed.read(request, seat)
            return _destinations(rules, table.game.view(seat), card, table.names)
        case {"type": "move card", "to": dict(to)}:
            await _edit(table, partial(_moving, rules, Pointed.read(request, seat), to))
        case _:
            raise NotUnderstood
    return None


async def _edit(table: Table, statement: Callable[[rulec.Game], str]) -> None:
    """The host did not write this statement, so a refusal does not quote it."""
    try:
        await table.edit(statement)
    except rulec.InvalidEdit as error:
        raise Refused(error.diagnostics[0].message) from None
    except rulec.RuleFailure as failure:
        raise Refused(failure.diagnostic.message) from None


def _setting(rules: Described, number: Pointed, value: int, game: rulec.Game) -> str:
    number.value(rules, game.view(number.seat))
    return by_hand.set_number(game, number.seat, number.path, value)


def _moving(rules: Described, card: Pointed, to: Json, game: rulec.Game) -> str:
    view, pile = game.view(card.seat), read_path(to.get("at"))
    card.card(rules, view)
    if part_at(rules, view, pile).card != to.get("card"):
        raise Stale
    match to.get("index"), to.get("space"), to.get("facing"):
        case (None | int()) as index, (None | [int(), int()]) as space, (
            None | "up" | "down"
        ) as facing:
            # The page says which place the card is to have, and `move` wants whom it goes before.
            if index and pile == card.path[:-1] and int(card.path[-1]) < index:
                index += 1
            where = None if space is None else (space[0], space[1])
            return by_hand.move(game, card.seat, card.path, pile, index, where, facing)
    raise NotUnderstood


def _destinations(rules: Described, view: Json, pointed: Pointed, names: Sequence[str]) -> Json:
    """Every pile that may hold the card, empty and hidden ones too."""
    card = pointed.card(rules, view)
    kinds = {card["kind"]} if card else set(part_at(rules, view, pointed.path).declared["holds"])
    areas: list[tuple[Path, Holder]] = [(("table",), rules.table)]
    areas += [(("players", seat), rules.player) for seat in range(len(view["players"]))]
    found = []
    for at in (at for area in areas for at in _piles(rules, view, *area)):
        part = part_at(rules, view, at)
        pile = part.declared
        if kinds.isdisjoint(pile["holds"]) or at[: len(pointed.path)] == pointed.path:
            continue
        found.append(
            {
                "at": at,
                "card": part.card,
                "seat": part.seat,
                "title": capital(title_of(rules, part, names)),
                "name": capital(title_of(rules, part._replace(seat=None), names)),
                "count": len(look_up(view, at)),
                "holdsIt": at == pointed.path[:-1],
                # Where a person would lay a card down.
                "onTop": pile["seen_by"] == "nobody" or "grows_on_top" in pile["uses"],
                "spaces": _free_spaces(view, at, pile["grid"]) if pile["grid"] else None,
            }
        )
    turning = {kind["name"] for kind in rules.data["kinds"] if kind["may_turn"]}
    return {"piles": found, "mayTurn": kinds <= turning}


def _piles(rules: Described, view: Json, at: Path, holder: Holder) -> Iterator[Path]:
    for name, pile in holder.piles.items():
        members = [(member,) for member in look_up(view, (*at, name))] if pile["index"] else [()]
        for here in ((*at, name, *member) for member in members):
            yield here
            # A card in a hand or a deck holds nothing.
            for n, card in enumerate(look_up(view, here) if pile["seen_by"] == "all" else ()):
                if card and "heap" not in pile["uses"]:
                    yield from _piles(rules, view, (*here, n, "fields"), rules.kinds[card["kind"]])


def _free_spaces(view: Json, at: Path, grid: Json) -> list[places.Space]:
    """Of a growing grid, those next to a card."""
    filled = set(places.filled(look_up(view, at[:-1]), str(at[-1])))
    if size := grid["size"]:
        spaces = {(x + 1, y + 1) for x in range(size[0]) for y in range(size[1])}
    else:
        near = (-1, 0, 1)
        spaces = {(x + a, y + b) for x, y in filled for a in near for b in near} or {(0, 0)}
    return sorted(spaces - filled, key=lambda space: space[::-1])
