"""All that a process needs to play one side's games, with no files of its own."""

from __future__ import annotations

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from attrs import frozen

import rulec
from rulec.bots.entrants import Entrant
from rulec.common import limits
from rulec.lab.seating import Seating

USUAL_MOVE_LIMIT = 10_000
MOST_SIDES = 21
_MOST_SEATINGS = 256
_BUILDING = Lock()

# A card and a column, and the value for that cell.
Cells = tuple[tuple[tuple[str, str], object], ...]


class _Unpacked:
    """A pickled ruleset, which is checked again only in a process that has not loaded it."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    @cached_property
    def ruleset(self) -> rulec.Ruleset:
        ruleset: rulec.Ruleset = pickle.loads(self._packed)
        return ruleset


_unpacked = lru_cache(MOST_SIDES)(_Unpacked)


@frozen(cache_hash=True)
class Recipe:
    """`cells` are changed for the `seat`, or for all."""

    packed: bytes
    tables: tuple[tuple[str, str], ...]
    players: int
    bots: tuple[Entrant, ...]
    decks: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    move_limit: int
    cells: Cells = ()
    seat: int | None = None


def make_recipe(
    ruleset: rulec.Ruleset,
    players: int | None = None,
    bots: Sequence[Entrant] = (),
    decks: Sequence[str] = (),
    options: Mapping[str, str] | None = None,
    move_limit: int | None = None,
    tables: Mapping[str, Path] | None = None,
) -> Recipe:
    """Raises what would be wrong with every game. `tables` are those that were loaded."""
    described = ruleset.describe()
    if players is None:
        named = max(len(bots), len(decks))
        players = named if named in ruleset.players else ruleset.players[0]
    if decks and not described["deck_sections"]:
        raise rulec.InvalidSettings(f"{ruleset.title} is not played with deck lists.")
    if described["deck_sections"] and not decks and not ruleset.decks:
        raise rulec.InvalidSettings(f"{ruleset.title} has no deck lists of its own. Use `--deck`.")
    if len(bots) > players and players in ruleset.players:
        raise rulec.InvalidSettings(
            f"`--bots` names {len(bots)} bots for {players} seats. Name fewer, or raise "
            "`--players`."
        )
    decks = decks or ruleset.decks
    # Invariants are `rulec test`'s job.
    ruleset = ruleset.edited(decks=decks, invariants=False)
    packed = pickle.dumps(ruleset)
    _unpacked(packed).ruleset = ruleset
    usual_limit = min(max(described["most_moves"] or 0, USUAL_MOVE_LIMIT), limits.MOVES_PER_GAME)
    recipe = Recipe(
        packed,
        tuple((stem, str(path)) for stem, path in (tables or {}).items()),
        players,
        tuple(bots or [Entrant("random")]),
        tuple(decks),
        tuple((options or {}).items()),
        move_limit or usual_limit,
    )
    # A failure in the setup may be a matter of luck, so it is counted when the games are played.
    with suppress(rulec.RuleFailure):
        seated = [decks[0]] * players if decks and players in ruleset.players else None
        ruleset.start(players, 0, options=options, decks=seated)
    for bot in recipe.bots:
        bot.make(ruleset, 0)
    return recipe


def warm_up(recipe: Recipe) -> None:
    """A bot that learns does so at its first move: once here, and not in every process."""
    table = table_for(recipe)
    with suppress(rulec.RuleFailure):
        game = table.start(0)
        for bot in recipe.bots:
            if bot.source is None and not game.over:
                seat = game.waiting[0]
                bot.make(table.ruleset, 0).choose(game, seat, [game.moves(seat)[0]])


class Dealer:
    """A recipe made ready to play."""

    def __init__(self, recipe: Recipe) -> None:
        self.ruleset = _unpacked(recipe.packed).ruleset
        if recipe.cells:
            self.ruleset = self.ruleset.edited(dict(recipe.cells), seat=recipe.seat)
        self.recipe = recipe
        self.options = dict(recipe.options)
        self.seating = Seating(recipe.players, recipe.bots, recipe.decks)
        self.autoplay = lru_cache(_MOST_SEATINGS)(self._autoplay)

    @cached_property
    def described(self) -> dict[str, Any]:
        return self.ruleset.describe()

    def start(self, seed: int) -> rulec.Game:
        decks = self.seating.of(seed).decks
        return self.ruleset.start(self.recipe.players, seed, options=self.options, decks=decks)

    def _autoplay(self, bots: tuple[Entrant, ...]) -> rulec.Autoplay:
        makers = [bot.spec if bot.source is None else bot.make for bot in bots]
        return rulec.Autoplay(self.ruleset, makers, self.recipe.move_limit)


_tables = lru_cache(2 * MOST_SIDES)(Dealer)


def table_for(recipe: Recipe) -> Dealer:
    with _BUILDING:
        return _tables(recipe)
