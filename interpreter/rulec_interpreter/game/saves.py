"""Saved games: the settings, the seed and the moves' texts, as JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.errors import InvalidSave
from rulec_interpreter.program.settings import Settings

FORMAT = 1


def text_of(
    model: m.Model,
    tables: Mapping[str, str],
    settings: Settings,
    seed: int,
    history: Sequence[tuple[int, str]],
) -> str:
    """The game need not be playable: a save may show how a rule fails."""
    options = zip(model.options.values(), settings.options, strict=True)
    head = {
        "format": FORMAT,
        "ruleset": model.name,
        "fingerprint": model.fingerprint,
        "variants": model.applied,
        "tables": tables,
        "players": settings.players,
        "options": {option.name: _written(model, option, value) for option, value in options},
        "decks": [deck._asdict() for deck in settings.decks] or None,
        "chance": settings.chance.name.lower(),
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


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    schema = json.loads((resources.files("rulec_schemas") / "save.json").read_bytes())
    # Moves are many, so `parse` checks them itself.
    del schema["properties"]["moves"]["items"]
    return Draft202012Validator(schema)


def parse(text: str | bytes) -> dict[str, Any]:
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
