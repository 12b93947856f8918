"""Whole games between bots."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import rulec
from rulec.bots import Bot, make_bot
from rulec.bots.native_games import NativeGames
from rulec_interpreter.game.game import check_seed
from rulec_interpreter.runtime.driver import first_luck, next_luck
from rulec_interpreter.runtime.matches import Notes, Result, place_by, seeds_for

_BotMaker = Callable[["rulec.Ruleset", int], Bot]


class Record(NamedTuple):
    """How a game went. One that is not `over` has a `save`, unless it failed in its setup."""

    over: bool
    scores: Sequence[int] = ()
    winners: Sequence[int] = ()
    moves: int = 0
    choices: int = 0
    forced: int = 0
    offered: Sequence[Collection[rulec.Move]] = ()
    made: Sequence[Mapping[rulec.Move, int]] = ()
    points: Mapping[str, int] = {}
    rule_counts: Mapping[str, int] = {}
    error: rulec.Error | None = None
    save: str | None = None


class Autoplay:
    """A bot for each seat: a name, or a function of a ruleset and a seed that makes one."""

    def __init__(
        self, ruleset: rulec.Ruleset, bots: Sequence[str | _BotMaker], most_moves: int = 10_000
    ) -> None:
        self._ruleset = ruleset
        self._makers = [partial(make_bot, bot) if isinstance(bot, str) else bot for bot in bots]
        self._most_moves = most_moves
        blind = ("random", *ruleset.strategies)
        self._needs_trace = not all(
            bot in blind or str(bot).partition(":")[0] == "learned" for bot in bots
        )
        self._native = NativeGames(ruleset, bots, most_moves)

    def play(self, game: rulec.Game, seed: int) -> Iterator[tuple[int, rulec.Move]]:
        """Plays the game on. It gives each seat and move just before the move is made."""
        self._check_seats(game)
        foreseen = self._native.moves_to_end(game, _key(seed))
        if foreseen is None:
            yield from self._asking_bots(game, seed)
        for seat, move in foreseen or ():
            yield seat, move
            game.play(seat, move)

    def _asking_bots(self, game: rulec.Game, seed: int) -> Iterator[tuple[int, rulec.Move]]:
        """The plain loop, with which native games agree."""
        *seeds, last = seeds_for(_key(seed), game.players)
        bots = [make(self._ruleset, own) for make, own in zip(self._makers, seeds, strict=True)]
        luck = first_luck(last)
        for _ in range(self._most_moves):
            if game.over:
                return
            seat = game.waiting[0]
            if len(game.waiting) > 1:
                luck = next_luck(luck)
                seat = game.waiting[place_by(luck, len(game.waiting))]
            move = bots[seat].choose(game, seat)
            if not isinstance(move, rulec.Move):
                move = _legal(game, seat, move)
            yield seat, move
            game.play(seat, move)

    def games(
        self,
        seeds: Iterable[int],
        *,
        options: Mapping[str, int | bool | str] | None = None,
        decks: Sequence[str] | None = None,
    ) -> list[Record]:
        """A new game from each seed, which is also the bots' seed."""
        seeds = list(seeds)
        played = self._native.games(list(map(_key, seeds)), options, decks)
        return [
            _record(*match) if match else self._recorded(seed, options, decks)
            for seed, match in zip(seeds, played, strict=True)
        ]

    def finish(self, game: rulec.Game, seed: int) -> Record:
        """Plays a copy to its end. It notes only `over`, `scores`, `winners` and `error`."""
        self._check_seats(game)
        if result := self._native.finish(game, _key(seed)):
            return Record(True, *result)
        game = game.clone(None if self._needs_trace else False)
        try:
            for _ in self._asking_bots(game, seed):
                pass
        except rulec.InvalidSettings:
            raise
        except rulec.Error as error:
            return Record(False, error=error)
        return Record(game.over, game.scores, game.winners)

    def _check_seats(self, game: rulec.Game) -> None:
        if game.players != len(self._makers):
            raise rulec.InvalidSettings(
                f"Give a bot for each of the {game.players} seats, not {len(self._makers)}."
            )

    def _recorded(
        self, seed: int, options: Mapping[str, int | bool | str] | None, decks: Sequence[str] | None
    ) -> Record:
        offered: list[set[rulec.Move]] = [set() for _ in self._makers]
        made: list[Counter[rulec.Move]] = [Counter() for _ in self._makers]
        moves = choices = forced = 0
        game = last = None
        try:
            game = self._ruleset.start(len(self._makers), seed, options=options, decks=decks)
            for last in self._asking_bots(game, seed):
                seat, move = last
                count = len(game.moves(seat))
                offered[seat].update(game.shortlist(seat))
                made[seat][move] += 1
                moves += 1
                choices += count
                forced += count == 1
        except (rulec.InvalidSettings, rulec.InvalidRuleset):
            raise
        except rulec.Error as error:
            failed_move = last if game and len(game.history) < moves else None
            return Record(False, error=error, save=_saved(game, failed_move) if game else None)
        if not game.over:
            return Record(False, save=game.save())
        points: dict[str, int] = {}
        for entry in game.ledger:
            points[entry.rule] = points.get(entry.rule, 0) + entry.points
        counts = {rule: times for rule, times in game.rule_counts.items() if times}
        return Record(
            True, game.scores, game.winners, moves, choices, forced, offered, made, points, counts
        )


def _key(seed: int) -> bytes:
    return b"%d" % check_seed(seed)


def _record(result: Result, notes: Notes) -> Record:
    counts = notes.moves, notes.choices, notes.forced
    return Record(True, *result, *counts, notes.offered, notes.made, notes.points, notes.times)


def _legal(game: rulec.Game, seat: int, text: str) -> rulec.Move:
    """The move that a text means. Playing it in a copy raises why there is none."""
    moves = game.moves(seat)
    if text not in moves:
        copy = game.clone(False)
        copy.play(seat, text)
        text = copy.history[-1][1]
    return moves[moves.index(text)]


def _saved(game: rulec.Game, failed_move: tuple[int, str] | None) -> str:
    """The failing move is kept, so that a replay runs into the same failure."""
    if failed_move is None:
        return game.save()
    data = json.loads(game.save())
    data["moves"].append(failed_move)
    return json.dumps(data, ensure_ascii=False) + "\n"
