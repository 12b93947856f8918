"""The engine's methods. Each takes its parameters by name, and gives JSON data."""

from __future__ import annotations

import secrets
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version
from itertools import count
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from attrs import asdict

import rulec
from rulec.common.described import Json, described
from rulec.engine import shapes
from rulec.engine.long_runs import listed

PROTOCOL = 1
_PAGE = 10_000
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
        self._languages = WeakKeyDictionary[rulec.Ruleset, str | None]()

    def _language_for(self, params: Json) -> AbstractContextManager[None]:
        if "game" in params:
            ruleset = self._games[params["game"]][0]
        elif "ruleset" in params:
            ruleset = self._rulesets[params["ruleset"]]
        else:
            return nullcontext()
        language = self._languages.get(ruleset)
        return ruleset.speaking(language) if language else nullcontext()

    def version(self) -> Json:
        return {"protocol": PROTOCOL, "rulec": version("rulec")}

    def bundled(self) -> list[str]:
        return list(rulec.bundled())

    def load(self, path: str, **changes: Any) -> Json:
        return self._hold(rulec.load(path, **changes))

    def load_files(self, files: dict[str, str | dict[str, str]], **changes: Any) -> Json:
        contents = {
            path: content if isinstance(content, str) else _decoded(path, content["base64"])
            for path, content in files.items()
        }
        return self._hold(rulec.load_files(contents, **changes))

    def unload(self, ruleset: str) -> None:
        self._rulesets.remove(ruleset)

    def cards(self, ruleset: str) -> list[Json]:
        return self._rulesets[ruleset].cards

    def describe(self, ruleset: str, language: str | None = None) -> Json:
        return self._rulesets[ruleset].describe(language)

    def speaking(self, ruleset: str, language: str | None = None) -> None:
        rules = self._rulesets[ruleset]
        with rules.speaking(language):
            self._languages[rules] = language

    def file(self, ruleset: str, path: str) -> dict[str, str]:
        return {"base64": b64encode(self._rulesets[ruleset].file(path)).decode()}

    def edited(self, ruleset: str, cells: Sequence[Json] = (), **settings: Any) -> Json:
        values = {(cell["card"], cell["column"]): cell["value"] for cell in cells}
        return self._hold(self._rulesets[ruleset].edited(values, **settings))

    def start(self, ruleset: str, **settings: Any) -> Json:
        rules = self._rulesets[ruleset]
        return self._open(rules, rules.start(**settings))

    def restore(self, ruleset: str, text: str, trace: bool = True) -> Json:
        rules = self._rulesets[ruleset]
        try:
            return self._open(rules, rules.restore(text, trace=trace))
        except rulec.InvalidSave as error:
            status = self._open(rules, error.game) if error.game else None
            raise shapes.failure(error, status) from None

    def reopen(self, ruleset: str, text: str, trace: bool = True) -> Json:
        rules = self._rulesets[ruleset]
        opened = rules.reopen(text, trace=trace)
        return {
            "game": self._open(rules, opened.game),
            "saved_moves": opened.saved_moves,
            "rules_changed": opened.rules_changed,
            "cut": opened.cut,
            "notes": opened.notes,
        }

    def close(self, game: str) -> None:
        self._games.remove(game)

    def status(self, game: str) -> Json:
        return {"game": game, **shapes.status(self._game(game))}

    def seed(self, game: str) -> str | None:
        seed = self._game(game).seed
        return None if seed is None else str(seed)

    def example(self, game: str) -> Json | None:
        example = self._game(game).example
        return asdict(example) if example else None

    def write_example(self, game: str, title: str | None = None) -> str:
        ruleset, found = self._games[game]
        return ruleset.write_example(found, title)

    def moves(self, game: str, seat: int) -> list[Json]:
        return shapes.moves(listed(self._game(game), seat))

    def shortlist(self, game: str, seat: int, **settings: Any) -> list[Json]:
        return shapes.moves(self._game(game).shortlist(seat, **settings))

    def amounts(self, game: str, seat: int) -> list[Json]:
        return list(map(shapes.amounts, self._game(game).amounts(seat)))

    def play(self, game: str, seat: int, move: str) -> Json:
        self._game(game).play(seat, move)
        return self.status(game)

    def edit(self, game: str, text: str) -> Json:
        self._game(game).edit(text)
        return self.status(game)

    def explain(
        self, game: str, text: str, seat: int | None = None, spectator: bool = False
    ) -> Json:
        return self._game(game).explain(text, seat, spectator)

    def why_not(self, game: str, seat: int, move: str) -> list[Json]:
        return shapes.reasons(self._game(game).why_not(seat, move))

    def offers(self, game: str, seat: int) -> list[Json]:
        return list(map(shapes.offer, self._game(game).offers(seat)))

    def preferred(self, game: str, seat: int, **settings: Any) -> list[Json]:
        return shapes.moves(self._game(game).preferred(seat, **settings))

    def choose(self, game: str, seat: int, bot: str | None = None, seed: int | None = None) -> Json:
        ruleset, found = self._games[game]
        legal = found.moves(seat)
        if not legal or seat == rulec.CHANCE:
            raise rulec.InvalidSettings(f"No player is waiting to move in seat {seat}.")
        seed = secrets.randbits(64) if seed is None else seed
        chooser = rulec.make_bot(bot or described(ruleset).data["bot"] or "random", ruleset, seed)
        return shapes.move(legal[legal.index(chooser.choose(found, seat))])

    def id_counts(self, game: str) -> dict[str, int]:
        found = self._game(game)
        return {"moves": len(found.all_moves), "outcomes": len(found.all_outcomes)}

    def all_moves(self, game: str, start: int = 0, count: int = _PAGE) -> list[Json]:
        return shapes.moves(self._game(game).all_moves[start : start + count])

    def all_outcomes(self, game: str, start: int = 0, count: int = _PAGE) -> list[Json]:
        return shapes.moves(self._game(game).all_outcomes[start : start + count])

    def actions(self, game: str) -> Json:
        return shapes.actions(rulec.Actions(self._game(game)))

    def actions_name(self, game: str, action: int) -> str:
        return rulec.Actions(self._game(game)).name(action)

    def actions_of(self, game: str, seat: int, move: str) -> Sequence[int]:
        found = self._game(game)
        return rulec.Actions(found).of(found, seat, move)

    def actions_following(self, game: str, seat: int, begun: Sequence[int] = ()) -> list[int]:
        found = self._game(game)
        return rulec.Actions(found).following(found, seat, tuple(begun))

    def actions_take(self, game: str, seat: int, action: int, begun: Sequence[int] = ()) -> Json:
        found = self._game(game)
        longer = rulec.Actions(found).take(found, seat, tuple(begun), action)
        return {"begun": longer, "status": self.status(game)}

    def view(self, game: str, seat: int | None) -> Json:
        return self._game(game).view(seat)

    def log(self, game: str, seat: int | None, start: int = 0) -> list[Json]:
        return self._game(game).log(seat, start)

    def changes(self, game: str, seat: int | None, since: int = 0) -> list[Json]:
        return self._game(game).changes(seat, since)

    def state(self, game: str) -> Json:
        return self._game(game).state()

    def history(self, game: str) -> tuple[tuple[int, str], ...]:
        return self._game(game).history

    def ledger(self, game: str) -> list[Json]:
        return [asdict(points) for points in self._game(game).ledger]

    def rule_counts(self, game: str) -> dict[str, int]:
        return self._game(game).rule_counts

    def clone(self, game: str, trace: bool | None = None) -> Json:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.clone(trace))

    def resample(self, game: str, seat: int, **settings: Any) -> Json:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.resample(seat, **settings))

    def rewound(self, game: str, moves: int) -> Json:
        ruleset, found = self._games[game]
        return self._open(ruleset, found.rewound(moves))

    def draws(self, game: str) -> list[Json]:
        return list(map(shapes.draw, self._game(game).draws))

    def redrawn(self, game: str, draw: int) -> Json | None:
        ruleset, found = self._games[game]
        if draw >= len(draws := found.draws):
            raise rulec.InvalidSettings(f"There is no draw {draw}. This game has {len(draws)}.")
        other = found.redrawn(draws[draw])
        return None if other is None else self._open(ruleset, other)

    def playout(self, game: str, seed: int | None = None) -> Json:
        self._game(game).playout(seed)
        return self.status(game)

    def playouts(self, game: str, **settings: Any) -> list[Json]:
        return list(map(asdict, self._game(game).playouts(**settings)))

    def autoplay_games(self, ruleset: str, **settings: Any) -> list[Json]:
        autoplay = _autoplay(self._rulesets[ruleset], settings)
        return list(map(shapes.record, autoplay.games(**settings)))

    def autoplay_finish(self, game: str, seed: int, **settings: Any) -> Json:
        ruleset, found = self._games[game]
        return shapes.record(_autoplay(ruleset, settings).finish(found, seed))

    def autoplay_play(self, game: str, seed: int, **settings: Any) -> Json:
        ruleset, found = self._games[game]
        made = list(_autoplay(ruleset, settings).play(found, seed))
        return {"moves": made, "status": self.status(game)}

    def save(self, game: str) -> str:
        return self._game(game).save()

    def _hold(self, ruleset: rulec.Ruleset) -> Json:
        return {"ruleset": self._rulesets.add(ruleset), **shapes.ruleset(ruleset)}

    def _game(self, handle: str) -> rulec.Game:
        return self._games[handle][1]

    def _open(self, ruleset: rulec.Ruleset, game: rulec.Game) -> Json:
        return self.status(self._games.add((ruleset, game)))


def _autoplay(ruleset: rulec.Ruleset, settings: Json) -> rulec.Autoplay:
    """It takes its own settings out."""
    own = {name: settings.pop(name) for name in ("bots", "most_moves") if name in settings}
    return rulec.Autoplay(ruleset, **own)


def _decoded(path: str, text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise rulec.InvalidSettings(f"The `base64` of `{path}` is not Base64.") from None
