"""How many cards there are, in all and in each pile at the start."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import rulec
from rulec.common.described import Described, Json, described
from rulec.common.labels import look
from rulec.common.text import in_a_row, say, say_as, say_n


class Counts:
    """The copies of each card for each number of players, with the options as they start."""

    def __init__(self, ruleset: rulec.Ruleset) -> None:
        game = self._game = described(ruleset)
        self._ruleset = ruleset
        self._by_players = {players: _copies(ruleset, players) for players in ruleset.players}
        self.dealt = {name for supply in game.data["supplies"] for name in supply["cards"]}
        self.tokens = {name for name, card in game.cards.items() if "token" in card}
        self.backs = set[str]()
        for name, card in game.cards.items():
            if "other_side" in card and name not in self.backs:
                self.backs.add(card["other_side"])
        self.paired = set(_second_sides(game))

    @cached_property
    def left_out(self) -> set[str]:
        """The rows of a table that no game holds, whatever its options."""
        data = self._game.data
        if data["deck_sections"] or any(supply["reads_options"] for supply in data["supplies"]):
            return set()
        held = {name for copies in self._by_players.values() for name in +copies}
        return self.dealt - held - set(data["makeable"]) - self.backs

    def of_row(self, name: str) -> str:
        if name in self.dealt:
            return self.of([name])
        if name in self.tokens:
            return say_as("card", "token")
        return say("other side") if name in self.backs else ""

    def of(self, names: Sequence[str]) -> str:
        by_players = self._by_players.items()
        return amount({n: sum(copies[name] for name in names) for n, copies in by_players})

    def has_one_pile(self, name: str) -> bool:
        supplies = (one for one in self._game.data["supplies"] if name in one["cards"])
        return len({(one["per_player"], one["pile"]) for one in supplies}) == 1

    def in_pile(self, supplies: Sequence[Json]) -> dict[str, Counter[int]] | None:
        """By card and number of players, what these put in their pile, if that can be told."""
        found: dict[str, Counter[int]] = defaultdict(Counter)
        for players in self._by_players:
            if (names := self._laid(supplies, players)) is None:
                return None
            for name in (name for name in +names if name not in self.paired):
                found[name][players] = names[name]
        every = list(self._by_players)
        ordered = sorted(found, key=self._game.order.__getitem__)
        return {name: Counter({n: found[name][n] for n in every}) for name in ordered}

    def _laid(self, supplies: Sequence[Json], players: int) -> Counter[str] | None:
        cards, first = self._game.cards, supplies[0]
        if all(supply["as_printed"] for supply in supplies):
            names = Counter(name for supply in supplies for name in supply["cards"])
            return Counter({name: n * cards[name]["copies"] for name, n in names.items()})
        # A game that waits for its first shuffle has usually moved nothing yet.
        game = self._ruleset.start(players, chance="manual")
        start = {one["path"].lstrip("/"): one["value"] for one in game.changes(None)[0]["patch"]}
        then, now = (
            (view["players"][0] if first["per_player"] else view["table"])[first["pile"]]
            for view in (start, game.state())
        )
        is_untouched = isinstance(now, list) and len(then) == len(now)
        return Counter(card["name"] for card in now) if is_untouched else None


def amount(totals: Mapping[int, int]) -> str:
    """`12`, `13 for each player`, or `8 with 2 players, 12 with 3 or 4 players`."""
    if len(set(totals.values())) == 1:
        return str(min(totals.values()))
    fewest, *more = totals
    each = totals[more[0]] - totals[fewest]
    shared = totals[fewest] - each * fewest
    if each > 0 <= shared and all(totals[n] == shared + each * n for n in more):
        if shared:
            return say("{shared}, and {n} for each player", shared=shared, n=each)
        return say("{n} for each player", n=each)
    return in_a_row(
        say("{n} with {players}", n=total, players=players_text(list(group)))
        for total, group in groupby(totals, totals.__getitem__)
    )


def players_text(counts: Sequence[int]) -> str:
    if len(counts) == 1:
        return say_n("{n} player", "{n} players", counts[0])
    if len(counts) == 2:
        return say("{low} or {high} players", low=counts[0], high=counts[1])
    return say("{low} to {high} players", low=counts[0], high=counts[-1])


def _second_sides(game: Described) -> Iterator[str]:
    """The rows that a look prints on the back of an earlier one."""
    fronts = set[tuple[str, str]]()
    for name, card in game.cards.items():
        field = look(game, card["kind"]).get("paired_by")
        if field and (value := card["fields"][field]) is not None:
            fronts ^= {key := (card["kind"], str(value))}
            yield from [name] * (key not in fronts)


def _copies(ruleset: rulec.Ruleset, players: int) -> Counter[str]:
    game, copies = described(ruleset), Counter[str]()
    if not all(supply["as_printed"] for supply in game.data["supplies"]):
        return Counter(_names_in(ruleset.start(players, seed=0, trace=False).state(), game))
    for supply in game.data["supplies"]:
        for name in supply["cards"]:
            copies[name] += game.cards[name]["copies"] * (players if supply["per_player"] else 1)
    return copies


def _names_in(state: Mapping[str, Any], game: Described) -> Iterator[str]:
    """Every card in every pile of a game."""
    waiting = [(state["table"], game.table), *((one, game.player) for one in state["players"])]
    for values, holder in waiting:
        piles = holder.piles.items()
        rows = (values[name].values() if pile["index"] else [values[name]] for name, pile in piles)
        for card in (card for row in rows for pile in row for card in pile):
            yield card["name"]
            waiting.append((card["fields"], game.kinds[card["kind"]]))
