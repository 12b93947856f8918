"""Codecs for what a move may hold besides single cards: sets of them, piles and spaces."""

from __future__ import annotations

from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, game_code, walk
from rulec_dsl.words import player_name
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.spaces import coordinates, space_at, space_text
from rulec_interpreter.lower.plan.domains import PileSource
from rulec_interpreter.moves.codecs import Codec, PlacedCards
from rulec_interpreter.runtime.faults import Fault

# On a growing grid, the columns and the rows whose spaces have codes.
_NEAR = range(-10, 11)


class Sets(Codec):
    """A key is the cards' keys, in order. A set has no code: it is spelt with its cards'."""

    def __init__(self, cards: PlacedCards, is_alone: bool) -> None:
        self.cards = cards
        self._is_alone = is_alone
        # The last code ends a set.
        self.size = cards.size + 1
        self.is_complete = cards.is_complete

    def spelling(self, key: Any) -> list[int | None]:
        return [*map(self.cards.code, sorted(key)), self.cards.size]

    def piece(self, code: int) -> str:
        return self.cards.text(self.cards.key(code)) if code < self.cards.size else "no more"

    def text(self, key: Any) -> str:
        listed = ", ".join(map(self.cards.text, key))
        return listed if listed and self._is_alone else f"[{listed}]"

    def argument(self, key: Any) -> tuple[str, ...]:
        return tuple(map(self.cards.argument, key))


class _Some(Codec):
    """Only some keys have codes."""

    def __init__(self, keys: list[int]) -> None:
        self._keys = keys
        self._codes = {key: code for code, key in enumerate(keys)}
        self.size = len(keys)

    def code(self, key: int) -> int | None:
        return self._codes.get(key)

    def key(self, code: int) -> int:
        return self._keys[code]


class Piles(_Some):
    """A key is the pile's number."""

    def __init__(self, layout: Layout, kinds: frozenset[str], among: list[PileSource] | None):
        self._layout = layout
        names = {source.name for source in among or ()}
        self._is_own = bool(among) and all(one.own or one.scope != "player" for one in among or ())
        piles = enumerate(layout.slots.piles[: layout.slots.outside])
        super().__init__(
            [n for n, pile in piles if (pile.field.name in names if among else pile.kinds <= kinds)]
        )

    def text(self, key: int) -> str:
        layout, pile = self._layout, self._layout.piles[key]
        if layout.hosts[key] is not None:
            raise Fault(Failure.PILE_ON_CARD)
        if pile.seat is None or self._is_own:
            return pile.label
        return f"{player_name(pile.seat)}'s {pile.label}"


def numbered_spaces(grid: m.Grid) -> list[tuple[int, int]]:
    """The column and the row of each, in reading order."""
    across, down = (range(1, side + 1) for side in grid.size) if grid.size else (_NEAR, _NEAR)
    return [(column, row) for row in down for column in across]


class Spaces(_Some):
    def __init__(self, model: m.Model) -> None:
        grids = {field.grid for field in all_fields(model) if field.grid}
        super().__init__(sorted({space_at(*at) for grid in grids for at in numbered_spaces(grid)}))
        # A space that the rules make themselves need lie on no grid.
        self.is_complete = all(grid.size for grid in grids) and not any(
            isinstance(node, m.Builtin) and node.name == "space" for node in walk(*game_code(model))
        )

    def nearest_code(self, key: int) -> int:
        column, row = (max(_NEAR[0], min(one, _NEAR[-1])) for one in coordinates(key))
        return self._codes.get(key, self._codes.get(space_at(column, row), 0))

    def text(self, key: int) -> str:
        return space_text(key)

    def argument(self, key: int) -> tuple[int, int]:
        return coordinates(key)
