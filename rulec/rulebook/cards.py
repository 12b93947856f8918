"""How many cards there are, and the card reference."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import rulec
from rulec.common.described import Described, Json, described, innermost
from rulec.common.text import counted, prose
from rulec.rulebook import document as d


def tagged(game: Described, name: str, text: str) -> d.Run:
    look = game.data["looks"].get(name)
    is_marked = look and (look["icon"] or look["colour"])
    return d.Tag(text, look["icon"], look["colour"]) if is_marked else text


def kind_title(kind: str) -> str:
    return d.title(kind).removesuffix(" card") + (" cards" if kind != "Card" else "s")


class Counts:
    """The copies of each card for each number of players, with the options as they start."""

    def __init__(self, ruleset: rulec.Ruleset) -> None:
        game = self._game = described(ruleset)
        self._by_players = {players: _copies(ruleset, players) for players in ruleset.players}
        self.dealt = {name for supply in game.data["supplies"] for name in supply["cards"]}
        self.tokens = {name for name, card in game.cards.items() if "token" in card}
        self.backs = set[str]()
        for name, card in game.cards.items():
            if "other_side" in card and name not in self.backs:
                self.backs.add(card["other_side"])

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
        return "token" if name in self.tokens else "other side" if name in self.backs else ""

    def of(self, names: Sequence[str]) -> str:
        """`12`, `13 for each player`, or `8 with 2 players; 12 with 3 to 4 players`."""
        totals = {
            players: sum(copies[name] for name in names)
            for players, copies in self._by_players.items()
        }
        if len(set(totals.values())) == 1:
            return str(min(totals.values()))
        fewest, *more = totals
        each = totals[more[0]] - totals[fewest]
        shared = totals[fewest] - each * fewest
        if each > 0 <= shared and all(totals[n] == shared + each * n for n in more):
            return f"{shared}, and " * bool(shared) + f"{each} for each player"
        runs = [(total, list(group)) for total, group in groupby(totals, totals.__getitem__)]
        return "; ".join(f"{total} with {players_text(group)}" for total, group in runs)


def players_text(counts: Sequence[int]) -> str:
    if len(counts) == 1:
        return counted(counts[0], "player")
    return f"{counts[0]} {'or' if len(counts) == 2 else 'to'} {counts[-1]} players"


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


def reference(game: Described, counts: Counts) -> Iterator[d.Section]:
    for kind, holder in game.kinds.items():
        cards = [card for card in game.cards.values() if card["kind"] == kind]
        cards = [card for card in cards if card["name"] not in counts.left_out]
        if not cards:
            continue
        names: list[d.Runs] = [[d.Strong(card["name"])] for card in cards]
        columns = [("Name", names)]
        copies = [counts.of_row(card["name"]) for card in cards]
        if set(copies) - {"1", ""}:
            columns.append(("Copies", [[text] for text in copies]))
        for name, field in {f["group"] or f["name"]: f for f in holder.fields.values()}.items():
            cells = [_cell(game, field, card["fields"]) for card in cards]
            # A field that only play fills in is printed on no card.
            if any(cell not in ([], ["0"]) for cell in cells):
                columns.append((d.title(name), cells))
        if any(card["text"] for card in cards):
            columns.append(("Text", [[card["text"]] for card in cards]))
        rows = list(zip(*(cells for _, cells in columns), strict=True))
        table = d.BookTable([head for head, _ in columns], rows)
        yield d.Section(kind_title(kind), [table], key=f"kind {kind}")


def _cell(game: Described, field: Json, printed: Json) -> d.Runs:
    """The fields of a group share one cell, as a counter's entries do."""
    value, type_ = printed.get(field["name"]), innermost(field["type"])["is"]
    if field["group"]:
        value = {member: printed[member] for member in game.enums[field["group"]]}
    if isinstance(value, dict):
        return d.joined(
            [tagged(game, member, _entry(type_, member, entry))]
            for member, entry in value.items()
            if entry
        )
    items = value if isinstance(value, list) else [value]
    return d.joined(
        [tagged(game, item, prose(item)) if type_ == "enum" else _in_words(type_, item)]
        for item in items
        if item is not None and item is not False and item != "" and type_ != "player"
    )


def _entry(type_: str, member: str, entry: Any) -> str:
    words = "" if entry is True else (" ×" if type_ == "int" else ": ") + _in_words(type_, entry)
    return prose(member) + words


def _in_words(type_: str, value: Any) -> str:
    return "yes" if value is True else prose(value) if type_ == "enum" else str(value)
