"""Saved games: the settings, the seed and the moves' texts, as JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Source, Span
from rulec_interpreter.errors import Error, InvalidSave, InvalidSettings
from rulec_interpreter.game import Game, check_seed
from rulec_interpreter.settings import (
    Deck,
    Settings,
    check_options,
    check_players,
    default_decks,
    unknown,
)
from rulec_interpreter.slots import CHANCE
from rulec_interpreter.words import player

if TYPE_CHECKING:
    from rulec_interpreter.program import Program

FORMAT = 1
_LONGEST_QUOTE = 400


def write(game: Game) -> str:
    components = game._setup.components
    return text_of(components.program, components.settings, int(game._key), game.history)


def text_of(
    program: Program, settings: Settings, seed: int, history: Sequence[tuple[int, str]]
) -> str:
    """The game need not be playable: a save may show how a rule fails."""
    model = program.model
    options = zip(model.options.values(), settings.options, strict=True)
    head = {
        "format": FORMAT,
        "ruleset": model.name,
        "fingerprint": model.fingerprint,
        "variants": model.applied,
        "tables": program.tables,
        "players": settings.players,
        "options": {option.name: _written(model, option, value) for option, value in options},
        "decks": [deck._asdict() for deck in settings.decks] or None,
        "chance": "manual" if settings.manual else "seeded",
        # JavaScript would round a larger number, and so deal other cards.
        "seed": seed if abs(seed) <= 2**53 else str(seed),
    }
    # A line for each setting and each move, so that people can read and compare saves.
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in head.items()]
    moves = ",\n".join(f"  {json.dumps(move, ensure_ascii=False)}" for move in history)
    text = "\n".join(["{", *lines, ' "moves": [', *[moves] * bool(moves), " ]", "}", ""])
    # A file's name may hold half a surrogate pair, which UTF-8 cannot. This gives its JSON escape.
    data = text.encode(errors="backslashreplace")
    if len(data) > limits.SAVE_BYTES:
        raise InvalidSave(f"This game is too long: a save has at most {limits.SAVE_BYTES:,} bytes.")
    return data.decode()


def _written(model: m.Model, option: m.Option, value: Any) -> Any:
    if isinstance(option.type, m.EnumType):
        return model.enums[option.type.name].members[value]
    return value


def restore(program: Program, text: str | bytes, traced: bool) -> Game:
    save = _parse(text)
    try:
        game = Game._start(
            program.setup(_settings(program, save), traced), check_seed(int(save["seed"]))
        )
    except Error as error:
        raise InvalidSave(f"The saved game cannot be started. {_short(error)}") from error
    for number, (seat, move) in enumerate(save["moves"], 1):
        try:
            game.play(seat, move)
        except Error as error:
            mover = "chance" if seat == CHANCE else player(seat)
            message = f"Move {number}, `{_short(move)}` by {mover}, cannot be replayed. "
            message += _short(error)
            if save["ruleset"] != (name := program.model.name):
                message += f" This is a save of `{_short(save['ruleset'])}`, not `{name}`."
            raise InvalidSave(message, game) from error
    return game


def _short(words: object) -> str:
    """A message quotes the save, which may hold anything."""
    text = str(words)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    schema = json.loads((resources.files("rulec_schemas") / "save.json").read_bytes())
    # Moves are many, so `_parse` checks them itself.
    del schema["properties"]["moves"]["items"]
    return Draft202012Validator(schema)


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidSave("A save is text, as `game.save()` gives it.")
    if len(text) > limits.SAVE_BYTES:
        raise InvalidSave(f"A save has at most {limits.SAVE_BYTES:,} bytes.")
    try:
        # A number such as 2.0 would pass for an integer.
        save = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text, parse_float=str
        )
        if not isinstance(save, dict) or "format" not in save:
            raise InvalidSave("This is not a saved game.")
        if type(save["format"]) is int and save["format"] > FORMAT:
            raise InvalidSave(f"This save has format {save['format']}. It needs a newer rulec.")
        fault = next(_validator().iter_errors(save), None)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidSave(f"This is not a saved game, or it is damaged at {place}.") from None
    except (ValueError, RecursionError):
        raise InvalidSave("This is not a saved game.") from None
    if fault is not None:
        cause = f"`{fault.path[0]}` is not as rulec writes it" if fault.path else fault.message
        raise InvalidSave(f"This save is damaged: {cause}.")
    for number, move in enumerate(save["moves"], 1):
        if type(move) is not list or list(map(type, move)) != [int, str]:
            raise InvalidSave(f"This save is damaged: move {number} is not a seat and a text.")
    return save


def _settings(program: Program, save: dict[str, Any]) -> Settings:
    model = program.model
    players = check_players(model, save["players"])
    options = save["options"]
    if save["fingerprint"] != model.fingerprint:
        options = {name: value for name, value in options.items() if name in model.options}
    decks = default_decks(model, players) if not save["decks"] or not model.deck_sections else ()
    if save["decks"] and model.deck_sections:
        if len(save["decks"]) != players:
            raise InvalidSettings(f"It has {len(save['decks'])} decks for {players} players.")
        decks = tuple(_deck(program, saved) for saved in save["decks"])
    return Settings(players, check_options(model, options), decks, save["chance"] == "manual")


def _deck(program: Program, saved: dict[str, Any]) -> Deck:
    model = program.model
    span = Span(Source(saved["name"], ""), 1, 1, 1, 1)
    sections = [section.name for section in model.deck_sections]
    for section, name, _ in saved["entries"]:
        if section not in sections:
            raise unknown("deck section", section, sections)
        if name not in model.faces:
            raise unknown("card", name, model.faces)
    entries = tuple(m.DeckEntry(section, name, n, span) for section, name, n in saved["entries"])
    deck = m.DeckList(saved["name"], entries, span)
    for breach in program.deck_rules().breaches(deck):
        raise InvalidSettings(f"Deck `{deck.name}`: {breach.diagnostic.message}")
    return Deck.of(deck)
