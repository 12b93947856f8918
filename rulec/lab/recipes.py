"""All that a process needs to play one side's games, with no files of its own."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

from attrs import evolve, frozen

import rulec
from rulec.api.folder import Folder, locate, on_disk, read_file
from rulec.api.ruleset import from_files, model_of, read_tables
from rulec.bots.entrants import Entrant
from rulec.lab.cells import CellChange, with_cell
from rulec.lab.seating import Seating
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.files import Unreadable
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.tables import read_deck
from rulec_interpreter.program.settings import check_options, check_players, unknown

USUAL_MOVE_LIMIT = 10_000
MOST_SIDES = 21
_MOST_SEATINGS = 256
_BUILDING = Lock()


class _Recorder(Folder):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.files: dict[str, bytes] = {}

    def read(self, path: str) -> bytes:
        return self.files.setdefault(path, super().read(path))


@frozen(cache_hash=True)
class RulesetFiles:
    """A ruleset's files as they were read, and how to load them."""

    folder: str
    main: str
    name: str
    files: tuple[tuple[str, bytes], ...]
    variants: tuple[str, ...]
    tables: tuple[tuple[str, tuple[str, bytes]], ...]

    def read(self, path: str) -> bytes:
        for name, data in self.files:
            if name == path:
                return data
        raise Unreadable("missing-file", f"`{self.shown(path)}` does not exist.")

    def shown(self, path: str) -> str:
        return os.path.join(self.folder, path).removeprefix(f".{os.sep}")

    def paths(self) -> list[str]:
        return [name for name, _ in self.files]

    @property
    def model(self) -> m.Model:
        return _checked(self).model


class _Checked:
    """The model of some `RulesetFiles`, checked when it is first wanted."""

    def __init__(self, rules: RulesetFiles) -> None:
        self._rules = rules
        self.known: m.Model | None = None

    @property
    def model(self) -> m.Model:
        if self.known is None:
            rules = self._rules
            loaded = from_files(rules, rules.main, rules.name, rules.variants, dict(rules.tables))
            self.known = model_of(loaded)
        return self.known


_checked = lru_cache(MOST_SIDES)(_Checked)


def read_rules(game: str, variants: Sequence[str], tables: Mapping[str, Path]) -> RulesetFiles:
    main, replaced = locate(game), read_tables(tables)
    folder, name = _Recorder(main.parent), main.resolve().parent.name
    model = model_of(from_files(folder, main.name, name, variants, replaced))
    files = tuple(sorted(folder.files.items()))
    rules = RulesetFiles(
        str(main.parent), main.name, name, files, tuple(variants), tuple(replaced.items())
    )
    _checked(rules).known = model
    return rules


@frozen
class DeckChoice:
    """One of the ruleset's deck lists, or with `data` a file of the user's."""

    name: str
    data: bytes | None = None


@frozen(cache_hash=True)
class Recipe:
    rules: RulesetFiles
    players: int
    bots: tuple[Entrant, ...]
    decks: tuple[DeckChoice, ...]
    options: tuple[tuple[str, str], ...]
    move_limit: int
    cell: CellChange | None = None


def make_recipe(
    rules: RulesetFiles,
    players: int | None,
    bots: Sequence[Entrant],
    decks: Sequence[str],
    options: Mapping[str, str],
    move_limit: int | None,
    cell: CellChange | None = None,
) -> Recipe:
    """Raises what would be wrong with every game, before any is played."""
    model = rules.model
    if players is None and max(len(bots), len(decks)) in model.players:
        players = max(len(bots), len(decks))
    players = check_players(model, players)
    if len(bots) > players:
        raise rulec.InvalidSettings(
            f"`--bots` names {len(bots)} bots for {players} seats. Name fewer, or raise "
            "`--players`."
        )
    check_options(model, options)
    if decks and not model.deck_sections:
        raise rulec.InvalidSettings(f"{model.title} is not played with deck lists.")
    own = [deck.name for deck in model.deck_lists]
    if model.deck_sections and not decks and not own:
        raise rulec.InvalidSettings(f"{model.title} has no deck lists of its own. Use `--deck`.")
    usual_limit = min(max(model.most_moves or 0, USUAL_MOVE_LIMIT), limits.MOVES_PER_GAME)
    recipe = Recipe(
        rules,
        players,
        tuple(bots or [Entrant("random")]),
        tuple(_deck(name, own) for name in decks or own),
        tuple(options.items()),
        move_limit or usual_limit,
        cell,
    )
    table = table_for(recipe)
    for bot in recipe.bots:
        bot.make(table.ruleset, 0)
    for deck in recipe.decks:
        if deck.data is not None:
            _check_deck(rules, deck, players)
    return recipe


def _deck(name: str, own: Sequence[str]) -> DeckChoice:
    if name in own:
        return DeckChoice(name)
    if not os.path.exists(on_disk(name)):
        raise unknown("deck list", name, own)
    try:
        return DeckChoice(name, read_file(Path(name)))
    except Unreadable as problem:
        raise rulec.InvalidSettings(problem.message) from None


def _check_deck(rules: RulesetFiles, deck: DeckChoice, players: int) -> None:
    """Starting a game from the file holds it to the ruleset's `decks require`."""
    rulec.Ruleset(rules.model, rules, rules.main, {}).start(
        players, 0, decks=[deck.name] * players, trace=False
    )


class Dealer:
    """A recipe made ready to play. Invariants are `rulec test`'s job, and are left out."""

    def __init__(self, recipe: Recipe) -> None:
        rules = recipe.rules
        model = with_cell(rules.model, recipe.cell) if recipe.cell else rules.model
        lists = [
            _listed(deck, model) for deck in dict.fromkeys(recipe.decks) if deck.data is not None
        ]
        self.model = evolve(model, invariants=(), deck_lists=(*model.deck_lists, *lists))
        self.ruleset = rulec.Ruleset(self.model, rules, rules.main, dict(rules.tables))
        self.recipe = recipe
        self.options = dict(recipe.options)
        self.seating = Seating(recipe.players, recipe.bots, [deck.name for deck in recipe.decks])
        self.autoplay = lru_cache(_MOST_SEATINGS)(self._autoplay)

    def _autoplay(self, bots: tuple[Entrant, ...]) -> rulec.Autoplay:
        makers = [bot.spec if bot.source is None else bot.make for bot in bots]
        return rulec.Autoplay(self.ruleset, makers, self.recipe.move_limit)


def _listed(deck: DeckChoice, model: m.Model) -> m.DeckList:
    assert deck.data is not None
    sections = {one.name: kinds_in(model.player[one.pile].type) for one in model.deck_sections}
    listed, diagnostics = read_deck(deck.name, deck.data, sections, model.faces)
    if listed is None:
        raise rulec.InvalidRuleset(diagnostics)
    return evolve(listed, name=deck.name)


_tables = lru_cache(MOST_SIDES)(Dealer)


def table_for(recipe: Recipe) -> Dealer:
    with _BUILDING:
        return _tables(recipe)
