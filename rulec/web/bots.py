"""Makes the bots' moves. Each thinks in a thread of its own, on a copy of the game."""

from __future__ import annotations

import asyncio
import random
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import TypeAlias

import rulec
from rulec.bots import make_bot
from rulec.bots.loops import BotLoops, LoopWatch
from rulec.common.described import described
from rulec.common.steps import Pace, only_move
from rulec.common.undoing import last_own
from rulec.web.moments import Moments
from rulec.web.table import Refused, Stale, Table

Think: TypeAlias = Callable[[rulec.Ruleset, rulec.Game, int, str], Awaitable[str]]
_PAUSES_BEFORE_A_CLAIM = 8
_PAUSES_AFTER_A_MOMENT = 3


class _Loops:
    """Watches the bots' moves since a person's last."""

    def __init__(self) -> None:
        self._since: object = None
        self._watch = LoopWatch()

    def check(self, table: Table, game: rulec.Game, seat: int, move: str, spec: str) -> None:
        if (since := (table.epoch, last_own(game, table.is_person))) != self._since:
            self._since, self._watch = since, LoopWatch()
        try:
            self._watch.check(game, seat, move, spec)
        except BotLoops:
            self._since = None
            raise


async def run_bots(table: Table, pause: float, think: Think | None = None) -> None:
    """Bots play only while a page is open, so that nobody misses the game."""
    thinking: dict[tuple[int, str, str], asyncio.Task[None]] = {}
    paces, moments = defaultdict[tuple[int, str], Pace](Pace), Moments()
    loops = _Loops()
    async with asyncio.TaskGroup() as group:
        with table.listening() as changed:
            while await changed.wait():
                changed.clear()
                due = _due(table)
                for old in thinking.keys() - due:
                    thinking.pop(old).cancel()
                rules = described(table.played.ruleset)
                is_lingering = pause > 0 and moments.passed(rules, table.game, None, table.epoch)
                wait = pause * (_PAUSES_AFTER_A_MOMENT if is_lingering else 1)
                for new in due - thinking.keys() if table.visitors else ():
                    thinking[new] = group.create_task(
                        _move(table, *new, wait, paces[new[:2]], loops, think or _in_thread)
                    )


def _due(table: Table) -> set[tuple[int, str, str]]:
    """The seat, bot and ticket of each move that a bot should make now."""
    if table.bots_held:
        return set()
    return {
        (seat, "" if seat == rulec.CHANCE else table.seats[seat].bot or "", table.ticket(seat))
        for seat in table.game.waiting
        if not table.is_person(seat)
    }


async def _move(
    table: Table,
    seat: int,
    spec: str,
    ticket: str,
    pause: float,
    pace: Pace,
    loops: _Loops,
    think: Think,
) -> None:
    try:
        while True:
            game, ruleset = table.game.clone(), table.played.ruleset
            # The pause lets people follow a turn. There is nothing to follow in a crowd.
            is_alone = len(game.waiting) == 1 and seat != rulec.CHANCE
            move, _ = await asyncio.gather(
                _think(ruleset, game, seat, spec, pace, think),
                asyncio.sleep(pause * is_alone),
            )
            loops.check(table, game, seat, move, spec)
            if move.partition(" ")[0] in table.claims:
                await _let_people_claim(table, pause)
            # Once it is being written, a move must be finished.
            if await asyncio.shield(_play(table, seat, move, ticket)):
                return
    except Exception as error:
        table.fail(error)


async def _think(
    ruleset: rulec.Ruleset, game: rulec.Game, seat: int, spec: str, pace: Pace, think: Think
) -> str:
    """A bot with one move takes as long as it does over a choice, or people could tell."""
    is_forced, start = only_move(game, seat) is not None, time.monotonic()
    move = await think(ruleset, game, seat, spec)
    taken = time.monotonic() - start
    if is_forced:
        await asyncio.sleep(pace.usual() - taken)
    else:
        pace.note(taken)
    return move


async def _let_people_claim(table: Table, pause: float) -> None:
    """A bot would win every race, so people get some time to answer first."""
    for _ in range(_PAUSES_BEFORE_A_CLAIM):
        await asyncio.sleep(pause)
        if not any(map(table.is_person, table.game.waiting)):
            return


async def _play(table: Table, seat: int, move: str, ticket: str) -> bool:
    """False if the bot must think again, as somebody else's move has barred this one."""
    try:
        await table.play(seat, move, ticket, by_person=False)
    except rulec.IllegalMove:
        return False
    except Stale:
        pass
    except Refused as refusal:
        table.fail(table.move_error or refusal)
    return True


def choose(ruleset: rulec.Ruleset, game: rulec.Game, seat: int, spec: str) -> str:
    """Seeded by the position, so that a restart changes nothing."""
    own_moves = sum(mover == seat for mover, _ in game.history)
    chance = random.Random(f"bot {game.seed} {seat} {own_moves}")
    if seat == rulec.CHANCE:  # Only a loaded game can have manual chance.
        outcomes = game.moves(seat)
        return chance.choices(outcomes, [outcome.weight for outcome in outcomes])[0].text
    return str(make_bot(spec, ruleset, chance.getrandbits(63)).choose(game, seat))


async def _in_thread(ruleset: rulec.Ruleset, game: rulec.Game, seat: int, spec: str) -> str:
    """Unlike a pool's thread, this one holds up neither the disk's work nor Ctrl-C."""
    future: Future[str] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(choose(ruleset, game, seat, spec))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
