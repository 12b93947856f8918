"""A task as OpenSpiel's parameters, from which OpenSpiel loads a serialised game again."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary

import rulec
from rulec.adapters.task import Task
from rulec.common.described import described

DEFAULTS = {
    "game": "",
    "variants": "",
    "tables": "",
    "fingerprint": "",
    "numbering": 1,
    "players": 0,
    "options": "",
    "decks": "",
    "reward": "",
    "zero_sum": False,
    "chance": "manual",
}
_OF_RULESET = ("game", "variants", "tables", "fingerprint")
# OpenSpiel would read a fingerprint that happens to have no letter as a number.
_PREFIX = "x"
# Where a bundled game lists its released forms in which every action meant what it does now.
_EARLIER = "earlier.fingerprints"

# Reading a state back loads its game, and a ruleset that is in use need not be read again.
_in_use: WeakValueDictionary[tuple[str, ...], rulec.Ruleset] = WeakValueDictionary()


def checked(chance: object) -> Literal["manual", "lazy"]:
    if chance not in ("manual", "lazy"):
        raise rulec.InvalidSettings(f'`chance` is "manual" or "lazy" here, not {chance!r}.')
    return "lazy" if chance == "lazy" else "manual"


def parameters_of(task: Task, zero_sum: bool) -> dict[str, Any]:
    ruleset, settings = task.ruleset, json.loads(task.sample.save())
    main = task.located(ruleset.path) if ruleset.path and not _folder(ruleset) else ruleset.name
    parameters = {
        "game": _escaped(main),
        "variants": _joined(settings["variants"]),
        "tables": _joined_pairs({s: task.located(path) for s, path in settings["tables"].items()}),
        "fingerprint": _PREFIX + settings["fingerprint"],
        "numbering": task.actions.numbering if task.actions.numbering > 1 else "",
        "players": task.players,
        "options": _joined_pairs(task.options),
        "decks": _joined(task.decks),
        "reward": task.reward,
        "zero_sum": bool(zero_sum),
        "chance": "" if task.chance == DEFAULTS["chance"] else task.chance,
    }
    keep_in_use(ruleset, parameters)
    return {name: value for name, value in parameters.items() if value != ""}


def keep_in_use(ruleset: rulec.Ruleset, parameters: Mapping[str, Any]) -> None:
    _in_use[tuple(parameters.get(name, "") for name in _OF_RULESET)] = ruleset


def task_of(given: Mapping[str, Any]) -> Task:
    parameters: dict[str, Any] = {**DEFAULTS, **given}
    if not parameters["game"]:
        raise rulec.InvalidSettings("Name a ruleset: `rulec(game=kuhn_poker)`.")
    ruleset = _in_use.get(tuple(parameters[name] for name in _OF_RULESET)) or rulec.load(
        unquote(parameters["game"]), _split(parameters["variants"]), _pairs(parameters["tables"])
    )
    stored = parameters["fingerprint"].removeprefix(_PREFIX)
    if stored and stored not in _fingerprints(ruleset):
        raise rulec.InvalidSettings(
            f"The rules of {ruleset.title} have changed since this was stored."
        )
    settings = _pairs(parameters["options"]), _split(parameters["decks"])
    reward, chance = parameters["reward"] or None, checked(parameters["chance"])
    task = Task(ruleset, parameters["players"] or None, *settings, reward, chance)
    if stored and parameters["numbering"] != task.actions.numbering:
        raise rulec.InvalidSettings(
            f"The actions of {ruleset.title} were numbered otherwise when this was stored."
        )
    return task


def _folder(ruleset: rulec.Ruleset) -> Path | None:
    """If it is a bundled game."""
    folder = rulec.bundled().get(ruleset.name)
    return folder if ruleset.path and folder == ruleset.path.parent else None


def _fingerprints(ruleset: rulec.Ruleset) -> Iterator[str]:
    yield described(ruleset).data["fingerprint"]
    if (folder := _folder(ruleset)) and (folder / _EARLIER).exists():
        yield from (folder / _EARLIER).read_text("utf-8").splitlines()


def _escaped(value: object) -> str:
    """A game's string has no escapes of its own for `,`, `=` and brackets."""
    return quote(str(value))


def _joined(items: Iterable[str]) -> str:
    # A deck may be called `2024`, which would be read as a number.
    text = ";".join(map(_escaped, items))
    is_mistakable = text in ("true", "false") or not text.strip("-.0123456789")
    return f"{text};" if text and is_mistakable else text


def _joined_pairs(pairs: Mapping[str, object]) -> str:
    return ";".join(f"{_escaped(name)}:{_escaped(value)}" for name, value in pairs.items())


def _split(text: str) -> list[str]:
    return [unquote(item) for item in text.split(";") if item]


def _pairs(text: str) -> dict[str, str]:
    pairs = (item.partition(":") for item in text.split(";") if item)
    return {unquote(name): unquote(value) for name, _, value in pairs}
