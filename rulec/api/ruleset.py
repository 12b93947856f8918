"""Loading a ruleset, and starting its games."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import reduce
from pathlib import Path, PurePosixPath
from textwrap import indent
from typing import Any, Literal, TypeAlias

from attrs import evolve

from rulec.api.deck_typos import RetypedFiles, mended
from rulec.api.description import description
from rulec.api.description.cards import printed_cards
from rulec.api.edits import Edit, as_read
from rulec.api.folder import Folder, locate, read_file
from rulec.api.languages import Languages
from rulec.api.memory import MemoryFiles, in_memory
from rulec.api.validation import Tables, check
from rulec.common.paths import on_disk
from rulec_dsl import model as m
from rulec_dsl.files import Files, Unreadable, composed
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.speech import by_default, is_speaking, speaking, spoken
from rulec_dsl.tables import read_deck
from rulec_interpreter.errors import InvalidRuleset, InvalidSettings
from rulec_interpreter.game.example_games import led_in
from rulec_interpreter.game.game import Game, check_seed
from rulec_interpreter.game.restoring import Reopened, reopen, restore
from rulec_interpreter.program.program import MOST_SETTINGS_KEPT, Program
from rulec_interpreter.program.settings import (
    Deck,
    Settings,
    check_chance,
    check_options,
    check_players,
    default_decks,
    example_called,
    examples_of,
    from_example,
    unknown,
)
from rulec_interpreter.program.setup import Setup

PathName: TypeAlias = str | os.PathLike[str]
_PATH = (str, os.PathLike)


def load(
    game: PathName, variants: Sequence[str] = (), tables: Mapping[str, PathName] | None = None
) -> Ruleset:
    """Read and check a ruleset: its folder, its main `.rules` file, or a bundled name.

    `tables` gives files to read in place of the card tables that have these file stems.
    """
    if not isinstance(game, _PATH):
        raise InvalidSettings(f"A ruleset is a folder, a file or a bundled name, not {game!r}.")
    main = locate(game)
    variants = _listed(variants, str, "`variants` is a list of names")
    name = main.resolve().parent.name
    return from_files(Folder(main.parent), main.name, name, variants, read_tables(tables or {}))


def load_files(
    files: Mapping[str, str | bytes],
    variants: Sequence[str] = (),
    tables: Mapping[str, str] | None = None,
    *,
    main: str | None = None,
    name: str | None = None,
) -> Ruleset:
    """`load` for files in memory, by their relative paths. `tables` and decks name such paths.

    `main` is needed only among several games. `name` is by default that of the main file's
    folder, or else of that file.
    """
    folder, main = in_memory(files, main)
    variants = _listed(variants, str, "`variants` is a list of names")
    name = name or PurePosixPath(folder.root).name or PurePosixPath(main).stem
    if not isinstance(name, str):
        raise InvalidSettings(f"`name` is a text, not {name!r}.")
    return from_files(folder, main, name, variants, read_tables(tables or {}, folder))


def _listed(given: Any, kind: Any, wanted: str) -> list[Any]:
    """One item will do for a list of one."""
    is_list = isinstance(given, Iterable) and not isinstance(given, kind)
    items = list(given) if is_list else [given] * (given is not None)
    if not all(isinstance(item, kind) for item in items):
        raise InvalidSettings(f"{wanted}, not {given!r}.")
    return items


def read_tables(tables: Mapping[str, PathName], files: Files | None = None) -> Tables:
    if not isinstance(tables, Mapping) or not all(
        isinstance(stem, str) and isinstance(path, _PATH) for stem, path in tables.items()
    ):
        raise InvalidSettings(f"`tables` has a file for each table's name, not {tables!r}.")
    return {composed(stem): (str(path), _read(path, files)) for stem, path in tables.items()}


def _read(path: PathName, files: Files | None) -> bytes:
    """A ruleset that lies in memory reads nothing from the disk."""
    try:
        return files.given(str(path)) if isinstance(files, MemoryFiles) else read_file(Path(path))
    except Unreadable as problem:
        raise InvalidSettings(problem.message) from None


def from_files(
    files: Files, main: str, name: str, variants: Sequence[str] = (), tables: Tables | None = None
) -> Ruleset:
    """Check the files, or raise."""
    checked = check(files, main, name=name, variants=variants, tables=tables or {})
    if checked.playable is None:
        errors = [found for found in checked.diagnostics if found.severity == "error"]
        if all(error.code in ("unknown-variant", "unknown-table") for error in errors):
            raise InvalidSettings(f"{errors[0].message} {errors[0].help}".strip())
        raise InvalidRuleset(checked.diagnostics)
    return Ruleset(checked.playable, files, main, tables or {})


class Ruleset:
    """A checked game, made by `load`. It never changes, and threads may share it."""

    def __init__(self, model: m.Model, files: Files, main: str, tables: Tables) -> None:
        self._model = model
        self._files, self._main, self._tables = files, main, tables
        self._languages = Languages(model, files)
        self._program = Program(model, {stem: path for stem, (path, _) in tables.items()})
        if model.language != "en":
            self._program.compiler.own_language = self._languages
        self._setups: dict[object, Setup] = {}
        self._unedited = self
        self._edits: tuple[Edit, ...] = ()

    @property
    def name(self) -> str:
        """The name of its folder."""
        return self._model.name

    @property
    def path(self) -> Path | None:
        """Its main file. None if it was loaded from memory."""
        return self._files.path / self._main if isinstance(self._files, Folder) else None

    @property
    def title(self) -> str:
        return self._model.title

    @property
    def about(self) -> str:
        return self._model.about

    @property
    def language(self) -> str:
        """The code of the language that it is written in."""
        return self._model.language

    @property
    def languages(self) -> tuple[str, ...]:
        """Its own language, and then each that it has a `.po` file for."""
        return self._languages.codes()

    def speaking(self, language: str | None = None) -> AbstractContextManager[None]:
        """In this `with` block, all that a player reads is in this language, or in its own."""
        return speaking(self._languages(language))

    @property
    def players(self) -> range:
        """The numbers of players that it is for."""
        return self._model.players

    @property
    def variants(self) -> tuple[str, ...]:
        """Every variant that `load` can apply."""
        return tuple(self._model.variants)

    @property
    def options(self) -> dict[str, int | bool | str]:
        """Each option's default."""
        model, found = self._model, dict[str, Any]()
        for name, option in model.options.items():
            default: Any = option.default
            is_enum = isinstance(option.type, m.EnumType)
            found[name] = model.enums[option.type.name].members[default] if is_enum else default  # type: ignore[union-attr]
        return found

    @property
    def decks(self) -> tuple[str, ...]:
        """The names of its own deck lists."""
        return tuple(deck.name for deck in self._model.deck_lists)

    @property
    def strategies(self) -> tuple[str, ...]:
        return tuple(self._model.strategies)

    @property
    def examples(self) -> tuple[str, ...]:
        """The titles of those that a game can start from."""
        return tuple(examples_of(self._model))

    @property
    def cards(self) -> list[dict[str, Any]]:
        """Each card as it was read: its `kind`, `name`, `copies`, `fields` and rule `text`."""
        return printed_cards(self._model)

    def describe(self, language: str | None = None) -> dict[str, Any]:
        """All that a front end needs to know of the game, as fresh JSON data."""
        if language is not None or not is_speaking():
            with self.speaking(language):
                return self.describe()
        # A deck list that was added is named by its path, and is one player's own.
        model = evolve(self._model, deck_lists=self._unedited._model.deck_lists)
        return description(model, self._files) | {"language": spoken().code}

    def file(self, path: PathName) -> bytes:
        """The bytes of a picture that the description's `looks` name."""
        path = Path(path).as_posix() if isinstance(path, os.PathLike) else path
        looks = self._model.looks.values()
        pictures = [one for look in looks for one in (look.image, look.back) if one]
        if path not in pictures:
            raise unknown("picture", path, dict.fromkeys(pictures))
        try:
            return self._files.read(path)
        except Unreadable as problem:
            raise InvalidSettings(problem.message) from None

    def edited(
        self,
        cells: Mapping[tuple[str, str], object] | None = None,
        *,
        seat: int | None = None,
        decks: Sequence[PathName] = (),
        invariants: bool = True,
    ) -> Ruleset:
        """A copy with other values in some `(card, column)` cells, for all seats or for one.

        The files in `decks` join its own deck lists. It pickles with all that it has read.
        """
        model, files = self._model, {}
        for deck in _listed(decks, _PATH, "`decks` is a list of files"):
            self._deck(deck)
            if deck not in self.decks:
                files[str(deck)] = _read(deck, self._files)
        return _with_edit(self, Edit.checked(model, cells or {}, seat, files, invariants))

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        *,
        options: Mapping[str, int | bool | str] | None = None,
        decks: Sequence[PathName] | None = None,
        chance: Literal["seeded", "manual", "lazy"] = "seeded",
        trace: bool = True,
        example: str | None = None,
    ) -> Game:
        """Start a game. `decks` has a deck list's name or file for each seat.

        With the title of an `example`, it starts at that position.
        """
        if example is not None:
            given = example_called(self._model, example)
            seats = given.players if players is None else players
            settings = self._settings(seats, options, decks, chance, example)
            arranged = self._program.setup(
                from_example(self._model, settings, example), bool(trace)
            )
            game = Game._laid_out(arranged, check_seed(seed))
            game._begin()
            return led_in(game, given)
        # Options are keyed by their text, since `True == 1`.
        key = (players, repr(options) if options else None, chance, trace)
        is_usual = not decks and type(chance) is str and (players is None or type(players) is int)
        setup = self._setups.get(key) if is_usual else None
        if setup is None:
            setup = self._program.setup(
                self._settings(players, options, decks, chance), bool(trace)
            )
            if is_usual and len(self._setups) < MOST_SETTINGS_KEPT:
                self._setups[key] = setup
        if type(seed) is not int or seed >> 64:
            seed = check_seed(seed)
        game = Game._laid_out(setup, seed)
        game._begin()
        return game

    def restore(self, text: str | bytes, *, trace: bool = True) -> Game:
        """Play a saved game again, up to where it was saved."""
        return restore(self._program, text, trace)

    def reopen(self, text: str | bytes, *, trace: bool = True) -> Reopened:
        """`restore` as far as the moves are legal, with what was kept and what has changed."""
        with by_default(self._program.compiler.own_language):
            return reopen(self._program, text, trace)

    def write_example(self, game: Game, title: str | None = None) -> str:
        """The text of an example that starts at the game's position. It tells every hidden card."""
        from rulec.api.positions.writing import write_example

        return write_example(self, game, title, self._with_examples)

    def _with_examples(self, text: str) -> Ruleset:
        model, source = self._model, self._model.span.source
        variants = list(model.applied)
        if variants:
            # Under variants, only their own examples count.
            variants.append("_".join(["examples", *model.variants]))
            text = f"variant {variants[-1]}:\n{indent(text, '    ')}"
        files = RetypedFiles(as_read(self._files), {source.name: f"{source.text}\n{text}".encode()})
        return from_files(files, self._main, model.name, variants, self._tables)

    def __copy__(self) -> Ruleset:
        return self

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Generated code cannot be pickled, so the files are read again."""
        files, model = self._files, self._model
        if self._edits:
            sources = (as_read(files), self._main, model.name, model.applied, dict(self._tables))
            return (_unpickled_edited, (self._edits, *sources))
        files = Folder(files.path.absolute()) if isinstance(files, Folder) else files
        sources = (files, self._main, model.name, model.applied, dict(self._tables))
        return (_unpickled, (model.fingerprint, *sources))

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    def _settings(
        self,
        players: int | None,
        options: Mapping[str, object] | None,
        decks: Sequence[PathName] | None,
        chance: str,
        example: str | None = None,
    ) -> Settings:
        model = self._model
        mode = check_chance(chance)
        if decks and not model.deck_sections:
            raise InvalidSettings(f"{model.title} is not played with deck lists.")
        decks = _listed(decks, _PATH, "`decks` has a deck list's name or file for each seat")
        if players is None and decks and len(decks) in model.players:
            players = len(decks)
        seats = check_players(model, players)
        if decks and len(decks) != seats:
            raise InvalidSettings(f"Give a deck for each of the {seats} seats, not {len(decks)}.")
        chosen = tuple(map(self._deck, decks)) if decks else default_decks(model, seats)
        values = check_options(model, options or {}, example)
        given = tuple(name for name in model.options if name in (options or ()))
        return Settings(seats, values, chosen, mode, chosen=given)

    def _deck(self, deck: PathName) -> Deck:
        model = self._model
        for listed in model.deck_lists:
            if deck == listed.name:
                return Deck.of(listed)
        files = self._files
        if not (
            files.holds(str(deck))
            if isinstance(files, MemoryFiles)
            else os.path.exists(on_disk(deck))
        ):
            raise unknown("deck list", deck, self.decks)
        name, data = str(deck), _read(deck, files)
        return self._program.once_lately(("deck", name, data), lambda: self._read_deck(name, data))

    def _read_deck(self, name: str, data: bytes) -> Deck:
        model = self._model
        sections = {one.name: kinds_in(model.player[one.pile].type) for one in model.deck_sections}
        deck, diagnostics = read_deck(name, data, sections, model.faces)
        meant = deck
        if lists := mended(diagnostics):
            meant, _ = read_deck(name, lists[name], sections, model.faces)
        rules = self._program.deck_rules()
        breaches = [breach.diagnostic for breach in rules.breaches(meant)] if meant else []
        if deck is None or breaches:
            raise InvalidRuleset([*diagnostics, *breaches])
        return Deck.of(deck)


def _unpickled(fingerprint: str, *sources: Any) -> Ruleset:
    ruleset = from_files(*sources)
    if ruleset._model.fingerprint != fingerprint:
        raise InvalidSettings(f"The rules of {ruleset.title} have changed since this was stored.")
    return ruleset


def _with_edit(ruleset: Ruleset, edit: Edit) -> Ruleset:
    other = Ruleset(edit.applied(ruleset._model), ruleset._files, ruleset._main, ruleset._tables)
    other._unedited, other._edits = ruleset._unedited, (*ruleset._edits, edit)
    return other


def _unpickled_edited(edits: Sequence[Edit], *sources: Any) -> Ruleset:
    return reduce(_with_edit, edits, from_files(*sources))
