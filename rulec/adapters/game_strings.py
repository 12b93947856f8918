"""A task as OpenSpiel's parameters, from which OpenSpiel loads a serialised game again."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary

import rulec
from rulec.adapters.task import Task
from rulec.api.folder import bundled
from rulec.api.ruleset import model_of, paths_of, require_unchanged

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
}
_OF_RULESET = ("game", "variants", "tables", "fingerprint")
# OpenSpiel would read a fingerprint that happens to have no letter as a number.
_PREFIX = "x"
# Bundled games as they were released, which have since changed but kept every action's meaning.
_REWORDED = ("x6e5c8fb0ca536ad44abec3ef098d1d04",)

# Reading a state back loads its game, and a ruleset that is in use need not be read again.
_in_use: WeakValueDictionary[tuple[str, ...], rulec.Ruleset] = WeakValueDictionary()


def parameters_of(task: Task, zero_sum: bool) -> dict[str, Any]:
    ruleset, model = task.ruleset, model_of(task.ruleset)
    main, tables = paths_of(ruleset)
    parameters = {
        "game": _escaped(ruleset.name if _is_bundled(ruleset) else os.path.abspath(main)),
        "variants": _joined(model.applied),
        "tables": _joined_pairs({stem: os.path.abspath(path) for stem, path in tables.items()}),
        "fingerprint": _PREFIX + model.fingerprint,
        "numbering": task.numbering if task.numbering > 1 else "",
        "players": task.players,
        "options": _joined_pairs(task.options),
        "decks": _joined(task.decks),
        "reward": task.reward,
        "zero_sum": bool(zero_sum),
    }
    _in_use[tuple(str(parameters[name]) for name in _OF_RULESET)] = ruleset
    return {name: value for name, value in parameters.items() if value != ""}


def task_of(given: Mapping[str, Any]) -> Task:
    parameters: dict[str, Any] = {**DEFAULTS, **given}
    if not parameters["game"]:
        raise rulec.InvalidSettings("Name a ruleset: `rulec(game=kuhn_poker)`.")
    ruleset = _in_use.get(tuple(parameters[name] for name in _OF_RULESET)) or rulec.load(
        unquote(parameters["game"]), _split(parameters["variants"]), _pairs(parameters["tables"])
    )
    is_reworded = parameters["fingerprint"] in _REWORDED and _is_bundled(ruleset)
    if parameters["fingerprint"] and not is_reworded:
        require_unchanged(ruleset, parameters["fingerprint"].removeprefix(_PREFIX))
    options, decks = _pairs(parameters["options"]), _split(parameters["decks"])
    task = Task(
        ruleset, parameters["players"] or None, options, decks, parameters["reward"] or None
    )
    if parameters["fingerprint"] and parameters["numbering"] != task.numbering:
        raise rulec.InvalidSettings(
            f"The actions of {ruleset.title} were numbered otherwise when this was stored."
        )
    return task


def _is_bundled(ruleset: rulec.Ruleset) -> bool:
    return bundled().get(ruleset.name) == Path(paths_of(ruleset)[0]).parent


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
