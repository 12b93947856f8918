"""The API's objects as JSON data, and its errors as JSON-RPC's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import rulec
from rulec.common.described import Json
from rulec.common.text import as_json
from rulec.engine.wire import INVALID_PARAMS, Failure

INVALID_RULESET, ILLEGAL_MOVE, RULE_FAILURE, INVALID_SAVE, INVALID_EDIT = 1, 2, 3, 4, 5

_OF_A_RULESET = (
    "name",
    "title",
    "about",
    "language",
    "languages",
    "variants",
    "options",
    "decks",
    "strategies",
    "examples",
)


def _members(thing: object, *names: str) -> Json:
    return {name: getattr(thing, name) for name in names}


def ruleset(one: rulec.Ruleset) -> Json:
    path = one.path and str(one.path)
    return _members(one, *_OF_A_RULESET, "language", "languages") | {
        "players": list(one.players),
        "path": path,
    }


def status(game: rulec.Game) -> Json:
    return _members(game, "players", "waiting", "over", "scores", "winners")


def move(one: rulec.Move) -> Json:
    return _members(one, "text", "id", "parts", "action", "args", "weight")


def moves(some: Iterable[rulec.Move]) -> list[Json]:
    return list(map(move, some))


def reasons(some: Iterable[rulec.Reason]) -> list[Json]:
    return [_members(one, "rule", "text", "values", "compared", "facts") for one in some]


def offer(one: rulec.Offer) -> Json:
    own = {"move": move(one.move), "reasons": reasons(one.reasons)}
    return own | _members(one, "words", "places", "sets", "grids")


def amounts(run: rulec.Amounts) -> Json:
    numbers = run.numbers
    return {"action": run.action, "first": numbers[0], "last": numbers[-1], "step": numbers.step}


def actions(space: rulec.Actions) -> Json:
    return _members(space, "count", "longest", "steps", "pieces", "numbering")


def draw(one: rulec.Draw) -> Json:
    return _members(one, "seat", "card", "moves", "move")


def record(one: rulec.Record) -> Json:
    error = one.error and failure(one.error).as_json()
    return one._asdict() | {"offered": list(map(sorted, one.offered)), "error": error}


def failure(error: rulec.Error, restored: Json | None = None) -> Failure:
    """`restored` is the status of the game that an `InvalidSave` has."""
    data: Any
    match error:
        case rulec.InvalidRuleset():
            code = INVALID_EDIT if isinstance(error, rulec.InvalidEdit) else INVALID_RULESET
            data = {"diagnostics": list(map(as_json, error.diagnostics))}
        case rulec.IllegalMove():
            code, data = ILLEGAL_MOVE, {"reasons": reasons(error.reasons)}
        case rulec.RuleFailure():
            code, data = RULE_FAILURE, {"diagnostic": as_json(error.diagnostic)}
            data["chain"] = error.chain
        case rulec.InvalidSave():
            code, data = INVALID_SAVE, {"status": restored}
        case _:
            code, data = INVALID_PARAMS, None
    return Failure(code, str(error), data)
