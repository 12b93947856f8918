"""Which cards to print, how many of each, and which two faces share a card."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

import rulec
from rulec.common.described import Described, described
from rulec.common.labels import label, look
from rulec.common.text import capital, listed, say

MOST_CARDS = 5_000


@frozen
class Order:
    """Without `players`, there are cards enough for any number. `tokens` is of each."""

    decks: Sequence[str] = ()
    players: int | None = None
    options: Mapping[str, str] = {}
    tokens: int | None = None


@frozen
class Card:
    """A piece of cardboard. `stack` names the heap that it belongs in."""

    front: str
    second_side: str | None
    copies: int
    stack: str

    @property
    def faces(self) -> tuple[str, ...]:
        return (self.front, self.second_side) if self.second_side else (self.front,)


def stock(ruleset: rulec.Ruleset, order: Order) -> list[Card]:
    game = described(ruleset)
    counted = list(_in_decks(ruleset, order) if order.decks else _in_the_box(ruleset, order))
    stacks: dict[str, Counter[str]] = defaultdict(Counter)
    for stack, name, copies in (*counted, *_tokens(game, order, {one[1] for one in counted})):
        stacks[stack][name] += copies
    partners = _partners(game)
    cards = []
    for stack, counts in stacks.items():
        for name in sorted(+counts, key=game.order.__getitem__):
            other = partners.get(name)
            if other and counts[other] and game.order[other] < game.order[name]:
                continue
            # Each side of a paired card has a row, and so the box counted the card twice.
            is_listed = order.decks and not game.cards[name].get("token")
            together = sum if is_listed or game.cards[name].get("other_side") else max
            cards.append(Card(name, other, together((counts[name], counts[other or ""])), stack))
    if (total := sum(card.copies for card in cards)) > MOST_CARDS:
        raise rulec.InvalidSettings(f"That is {total:,} cards. A print has at most {MOST_CARDS:,}.")
    return cards


def _in_the_box(ruleset: rulec.Ruleset, order: Order) -> Iterator[tuple[str, str, int]]:
    game = described(ruleset)
    supplies = game.data["supplies"]
    piles = {name: line for line in reversed(supplies) for name in line["cards"]}
    counts = _supplied(ruleset, order)
    for name, card in game.cards.items():
        other = card.get("other_side")
        if line := piles.get(name):
            owner = "player" if line["per_player"] else "table"
            yield capital(label(game, line["pile"], owner)), name, counts[name]
        elif not card.get("token") and other not in piles and not _is_second_side(game, name):
            yield capital(label(game, card["kind"])), name, card["copies"]


def _is_second_side(game: Described, name: str) -> bool:
    return game.order[game.cards[name].get("other_side", name)] < game.order[name]


def _supplied(ruleset: rulec.Ruleset, order: Order) -> Counter[str]:
    game = described(ruleset)
    supplies = game.data["supplies"]
    worked_out = {name for line in supplies if not line["as_printed"] for name in line["cards"]}
    seats = list(ruleset.players) if order.players is None else [order.players]
    counts = Counter[str]()
    for line in supplies:
        for name in set(line["cards"]) - worked_out:
            counts[name] += game.cards[name]["copies"] * (max(seats) if line["per_player"] else 1)
    if worked_out or order.options or order.players is not None:
        for players in seats if worked_out else seats[:1]:
            # With manual chance, it stops at its first shuffle.
            begun = ruleset.start(players, options=order.options, chance="manual")
            present = Counter(_names_in(begun.state()))
            present.subtract(name for _, _, name, n in _entries(begun) for _ in range(n))
            counts |= Counter({name: present[name] for name in worked_out})
    return counts


def _names_in(part: Any) -> Iterator[str]:
    if isinstance(part, dict) and isinstance(part.get("fields"), dict) and "kind" in part:
        yield part["name"]
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _names_in(inner)


def _entries(game: rulec.Game) -> Iterator[tuple[int, str, str, int]]:
    """The lines of the seats' deck lists: the seat, the section, a card and how many."""
    for seat, deck in enumerate(json.loads(game.save())["decks"] or ()):
        yield from ((seat, section, name, copies) for section, name, copies in deck["entries"])


def _in_decks(ruleset: rulec.Ruleset, order: Order) -> Iterator[tuple[str, str, int]]:
    game, players = described(ruleset), order.players or ruleset.players[0]
    for deck in order.decks:
        begun = ruleset.start(
            players, options=order.options, decks=[deck] * players, chance="manual"
        )
        title = capital(label(game, deck)) if deck in ruleset.decks else Path(deck).stem
        for seat, section, name, copies in _entries(begun):
            if seat == 0:
                part = say("{deck}: {section}", deck=title, section=label(game, section))
                yield part if len(game.data["deck_sections"]) > 1 else title, name, copies


def _tokens(game: Described, order: Order, others: set[str]) -> Iterator[tuple[str, str, int]]:
    needed = _can_appear(game, others) if order.decks else game.cards
    for name, card in game.cards.items():
        if card.get("token") and name in needed and not _is_second_side(game, name):
            usual = 0 if order.decks else card["copies"]
            yield say("Tokens"), name, usual if order.tokens is None else order.tokens


def _can_appear(game: Described, in_decks: set[str]) -> set[str]:
    """These, what every game has or makes, and the tokens that any of them can make."""
    makers, cards = game.data["made_by"], game.cards
    found = in_decks | {name for line in game.data["supplies"] for name in line["cards"]}
    # A card of another deck may be makeable too, and so lead on to its tokens.
    new = found | set(game.data["makeable"]) - set(makers)
    while new:
        found |= new
        new = {cards[name].get("other_side", name) for name in found} - found
        new |= {token for token in makers if not found.isdisjoint(makers[token])} - found
    return found


def _partners(game: Described) -> dict[str, str]:
    """By a face, the one on the other side of its card."""
    partners = {name: one["other_side"] for name, one in game.cards.items() if "other_side" in one}
    fields = {kind: look(game, kind).get("paired_by") for kind in game.kinds}
    rows: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, card in game.cards.items():
        value = card["fields"].get(fields[card["kind"]])
        if value not in (None, "") and name not in partners:
            rows[card["kind"], str(value)].append(name)
    for (kind, value), names in rows.items():
        if len(names) > 2:
            quoted = listed([f'"{name}"' for name in names])
            raise rulec.InvalidSettings(
                f"A card has two sides, but {quoted} all have {value} as their `{fields[kind]}`, "
                f"which `{kind}` is paired by. Give each card a value of its own."
            )
        if len(names) == 2:
            partners |= {names[0]: names[1], names[1]: names[0]}
    return partners
