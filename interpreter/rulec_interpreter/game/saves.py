"""Saved games: the settings, the seed, what chance gave and the moves' texts, as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.errors import InvalidSave
from rulec_interpreter.game.chronicle import outcomes_of, piles_of
from rulec_interpreter.game.position import Position
from rulec_interpreter.game.rows import copies_in, digests
from rulec_interpreter.program.settings import examples_of
from rulec_interpreter.program.setup import Components
from rulec_interpreter.runtime.control import scores
from rulec_interpreter.runtime.kept_chance import KeptKey

FORMAT = 2
# Only a game that is carried over a change of rules reads these.
_OF_THE_DEAL = ("cards", "order", "position", "outcomes")
_SINCE_FORMAT_2 = ("chosen", "defaults", "carried", *_OF_THE_DEAL)
_A_LINE_EACH = ("cards", "outcomes", "moves")


def save_of(game: Position, history: Sequence[tuple[int, str]]) -> str:
    parts, is_carried = game._setup.components, type(game._key) is KeptKey
    deal = {
        "position": {"moves": len(history), "scores": scores(game), "piles": piles_of(game)},
        "outcomes": outcomes_of(game),
        "carried": is_carried,
    }
    try:
        return text_of(parts, int(game._key), history, deal)
    except InvalidSave:
        if is_carried:
            raise
        return text_of(parts, int(game._key), history)


def text_of(
    parts: Components,
    seed: int,
    history: Sequence[tuple[int, str]],
    deal: Mapping[str, Any] | None = None,
) -> str:
    """The game need not be playable: a save may show how a rule fails. Then it has no `deal`."""
    model, settings, copies = parts.compiler.model, parts.settings, copies_in(parts.layout)
    save = {
        "format": FORMAT,
        "ruleset": model.name,
        "fingerprint": model.fingerprint,
        "variants": model.applied,
        "tables": parts.tables,
        "example": example_of(model, settings.example),
        "players": settings.players,
        "options": options_of(model, settings.options),
        "chosen": settings.chosen,
        "defaults": defaults_of(model),
        "decks": [deck._asdict() for deck in settings.decks] or None,
        "chance": settings.chance.name.lower(),
        # JavaScript would round a larger number, and so deal other cards.
        "seed": seed if abs(seed) <= 2**53 else str(seed),
        "carried": False,
        "cards": [
            (name, model.faces[name].kind, copies[name], digest)
            for name, digest in digests(parts.compiler).items()
        ],
        "order": settings.order,
        "position": None,
        "outcomes": None,
        **(deal or {}),
        "moves": history,
    }
    text = "{\n" + ",\n".join(_lines(key, value) for key, value in save.items()) + "\n}\n"
    # A file's name may hold half a surrogate pair, which UTF-8 cannot. This gives its JSON escape.
    data = text.encode(errors="backslashreplace")
    if len(data) > limits.SAVE_BYTES:
        raise InvalidSave(f"This game is too long: a save has at most {limits.SAVE_BYTES:,} bytes.")
    return data.decode()


_json = json.JSONEncoder(ensure_ascii=False).encode


def _lines(key: str, value: Any) -> str:
    """A line for each setting, card and move, so that people can read and compare saves."""
    if key not in _A_LINE_EACH or value is None:
        return f' "{key}": {_json(value)}'
    return f' "{key}": [' + ",".join(f"\n  {_json(item)}" for item in value) + "\n ]"


def example_of(model: m.Model, title: str | None) -> dict[str, str] | None:
    """As a save writes it. The rules' own fingerprint leaves examples out."""
    example = None if title is None else examples_of(model).get(title)
    return {"title": example.title, "fingerprint": example.fingerprint} if example else None


def options_of(model: m.Model, values: Iterable[Any]) -> dict[str, Any]:
    """As a save writes them."""
    return {
        option.name: model.enums[option.type.name].members[value]
        if isinstance(option.type, m.EnumType)
        else value
        for option, value in zip(model.options.values(), values, strict=True)
    }


def defaults_of(model: m.Model) -> dict[str, Any]:
    return options_of(model, (option.default for option in model.options.values()))


@cache
def _validator(of_the_deal: bool) -> Any:
    from jsonschema import Draft202012Validator

    schema = json.loads((resources.files("rulec_schemas") / "save.json").read_bytes())
    parts = schema["properties"]
    # Moves are many, so `parse` checks them itself.
    del parts["moves"]["items"]
    schema["properties"] = {
        key: parts[key] for key in parts if (key in _OF_THE_DEAL) is of_the_deal
    }
    return Draft202012Validator(schema)


def _check(save: dict[str, Any], of_the_deal: bool) -> None:
    if fault := next(_validator(of_the_deal).iter_errors(save), None):
        cause = f"`{fault.path[0]}` is not as rulec writes it" if fault.path else fault.message
        raise InvalidSave(f"This save is damaged: {cause}.")


def check_deal(save: dict[str, Any]) -> None:
    """It is long, and most saves open without it."""
    _check(save, of_the_deal=True)
    if save["position"] is None:
        raise InvalidSave("This save is damaged: it has `outcomes`, but no `position`.")
    for number, one in enumerate(save["outcomes"], 1):
        if "roll" not in one:
            count = len(one["cards"]) + len(one.get("waiting", ()))
            if (
                len(one["dealt"]) != len(one["cards"])
                or len(one.get("copies", [0] * count)) != count
            ):
                raise InvalidSave(
                    f"This save is damaged: the cards of outcome {number} do not add up."
                )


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
        _check(save, of_the_deal=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidSave(f"This is not a saved game, or it is damaged at {place}.") from None
    except (ValueError, RecursionError):
        raise InvalidSave("This is not a saved game.") from None
    for number, move in enumerate(save["moves"], 1):
        if type(move) is not list or list(map(type, move)) != [int, str]:
            raise InvalidSave(f"This save is damaged: move {number} is not a seat and a text.")
    if save["format"] == 1:
        return {key: value for key, value in save.items() if key not in _SINCE_FORMAT_2}
    return save
