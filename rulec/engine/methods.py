"""The engine's methods. Each takes its parameters by name, and gives JSON data."""

from __future__ import annotations

import secrets
from base64 import b64decode, b64encode
from importlib.metadata import version
from itertools import count
from typing import Any, Generic, TypeVar

from attrs import asdict

import rulec
from rulec.bots import default_bot
from rulec.common.long_runs import listed

PROTOCOL = 1
_T = TypeVar("_T")


class _Handles(Generic[_T]):
    """Things that the client holds by name. No name is given out twice."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._numbers = count(1)
        self._held: dict[str, _T] = {}

    def add(self, thing: _T) -> str:
        handle = f"{self._noun[0]}{next(self._numbers)}"
        self._held[handle] = thing
        return handle

    def __getitem__(self, handle: str) -> _T:
        if handle not in self._held:
            raise rulec.InvalidSettings(f"No {self._noun} is open with the handle `{handle[:80]}`.")
        return self._held[handle]

    def remove(self, handle: str) -> None:
        self[handle]
        del self._held[handle]


class Methods:
    def __init__(self) -> None:
        self._rulesets = _Handles[rulec.Ruleset]("ruleset")
        self._games = _Handles[tuple[rulec.Ruleset, rulec.Game]]("game")

    def version(self) -> dict[str, Any]:
        return {"protocol": PROTOCOL, "rulec": version("rulec")}

    def bundled(self) -> list[str]:
        return list(rulec.bundled())

    def load(self, path: str, **changes: Any) -> dict[str, Any]:
        return self._hold(rulec.load(path, **changes))

    def load_files(self, files: dict[str, str | dict[str, str]], **changes: Any) -> dict[str, Any]:
        contents = {
            path: content if isinstance(content, str) else _decoded(path, content["base64"])
            for path, content in files.items()
        }
        return self._hold(rulec.load_files(contents, **changes))

    def unload(self, ruleset: str) -> None:
        self._rulesets.remove(ruleset)

    def cards(self, ruleset: str) -> list[dict[str, Any]]:
        return self._rulesets[ruleset].cards

    def describe(self, ruleset: str, language: str | None = None) -> dict[str, Any]:
        return self._rulesets[ruleset].describe(language)

    def file(self, ruleset: str, path: str) -> dict[str, str]:
        return {"base64": b64encode(self._rulesets[ruleset].file(path)).decode()}

    def start(self, ruleset: str, **settings: Any) -> dict[str, Any]:
        rules = self._rulesets[ruleset]
        return self._open(rules, rules.start(**settings))

    def restore(self, ruleset: str, text: str, trace: bool = True) -> dict[str, Any]:
        rules = self._rulesets[ruleset]
        try:
            return self._open(rules, rules.restore(text, trace=trace))
        except rulec.InvalidSave as error:
            status = self._open(rules, error.game) if error.game else None
            raise PartlyRestored(str(error), status) from None

    def close(self, game: str) -> None:
        self._games.remove(game)

    def status(self, game: str) -> dict[str, Any]:
        found = self._game(game)
        return {
            "game": game,
            "players": found.players,
            "waiting": found.waiting,
            "over": found.over,
            "scores": found.scores,
            "winners": found.winners,
        }

    def moves(self, game: str, seat: int) -> list[dict[str, Any]]:
        return [_move_as_json(move) for move in listed(self._game(game), seat)]

    def amounts(self, game: str, seat: int) -> list[dict[str, Any]]:
        runs = ((run.action, run.numbers) for run in self._game(game).amounts(seat))
        return [
            {"action": action, "first": numbers[0], "last": numbers[-1], "step": numbers.step}
            for action, numbers in runs
        ]

    def play(self, game: str, seat: int, move: str) -> dict[str, Any]:
        self._game(game).play(seat, move)
        return self.status(game)

    def why_not(self, game: str, seat: int, move: str) -> list[dict[str, Any]]:
        return [reason_as_json(reason) for reason in self._game(game).why_not(seat, move)]

    def offers(self, game: str, seat: int) -> list[dict[str, Any]]:
        return [
            {
                "move": _move_as_json(offer.move),
                "reasons": [reason_as_json(reason) for reason in offer.reasons],
                "words": offer.words,
                "places": offer.places,
                "sets": offer.sets,
                "grids": offer.grids,
            }
            for offer in self._game(game).offers(seat)
        ]

    def preferred(self, game: str, seat: int, strategy: str) -> list[dict[str, Any]]:
        return [_move_as_json(move) for move in self._game(game).preferred(seat, strategy)]

    def choose(
        self, game: str, seat: int, bot: str | None = None, seed: int | None = None
    ) -> dict[str, Any]:
        ruleset, found = self._games[game]
        legal = found.moves(seat)
        if not legal or seat == rulec.CHANCE:
            raise rulec.InvalidSettings(f"No player is waiting to move in seat {seat}.")
        seed = secrets.randbits(64) if seed is None else seed
        chooser = rulec.make_bot(bot or default_bot(ruleset), ruleset, seed)
        return _move_as_json(legal[legal.index(chooser.choose(found, seat))])

    def id_counts(self, game: str) -> dict[str, int]:
        found = self._game(game)
        return {"moves": len(found.all_moves), "outcomes": len(found.all_outcomes)}

    def view(self, game: str, seat: int | None) -> dict[str, Any]:
        return self._game(game).view(seat)

    def log(self, game: str, seat: int | None, start: int = 0) -> list[dict[str, Any]]:
        return self._game(game).log(seat, start)

    def changes(self, game: str, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        return self._game(game).changes(seat, since)

    def state(self, game: str) -> dict[str, Any]:
        return self._game(game).state()

    def history(self, game: str) -> tuple[tuple[int, str], ...]:
        return self._game(game).history

    def ledger(self, game: str) -> list[dict[str, Any]]:
        return [asdict(points) for points in self._game(game).ledger]

    def rule_counts(self, game: str) -> dict[str, int]:
        return self._game(game).rule_counts

    def clone(self, game: str, trace: bool | None = None) -> dict[str, Any]:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.clone(trace))

    def resample(self, game: str, seat: int, **settings: Any) -> dict[str, Any]:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.resample(seat, **settings))

    def rewound(self, game: str, moves: int) -> dict[str, Any]:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.rewound(moves))

    def playout(self, game: str, seed: int | None = None) -> dict[str, Any]:
        self._game(game).playout(seed)
        return self.status(game)

    def save(self, game: str) -> str:
        return self._game(game).save()

    def _hold(self, ruleset: rulec.Ruleset) -> dict[str, Any]:
        return {
            "ruleset": self._rulesets.add(ruleset),
            "name": ruleset.name,
            "title": ruleset.title,
            "about": ruleset.about,
            "players": list(ruleset.players),
            "variants": ruleset.variants,
            "options": ruleset.options,
            "decks": ruleset.decks,
            "strategies": ruleset.strategies,
        }

    def _game(self, handle: str) -> rulec.Game:
        return self._games[handle][1]

    def _open(self, ruleset: rulec.Ruleset, game: rulec.Game) -> dict[str, Any]:
        return self.status(self._games.add((ruleset, game)))


class PartlyRestored(Exception):
    """An `InvalidSave`, with the status of its game if it has one."""

    def __init__(self, message: str, status: dict[str, Any] | None) -> None:
        super().__init__(message)
        self.status = status


def _decoded(path: str, text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise rulec.InvalidSettings(f"The `base64` of `{path}` is not Base64.") from None


def reason_as_json(reason: rulec.Reason) -> dict[str, Any]:
    return {"rule": reason.rule, "text": reason.text, "values": reason.values}


def _move_as_json(move: rulec.Move) -> dict[str, Any]:
    return {
        "text": move.text,
        "id": move.id,
        "parts": move.parts,
        "action": move.action,
        "args": move.args,
        "weight": move.weight,
    }
