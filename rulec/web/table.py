"""The game in play and who sits at it. Every change is on disk before anybody can see it."""

from __future__ import annotations

import asyncio
import hmac
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from attrs import evolve, frozen

import rulec
from rulec.bots import default_bot
from rulec.common.described import described
from rulec.common.limits import PLAYERS
from rulec.common.text import say
from rulec.common.undoing import Redo, last_own, last_step, undone
from rulec.web import games, notices
from rulec.web.games import NewGame, Played
from rulec.web.record import Occupant, StoredTable, read_seats, with_seats

if TYPE_CHECKING:
    from rulec.web.source import RulesetSource
    from rulec.web.store import Store

_BUILT_IN_BOTS = ("random", "learned", "expert", "greedy", "mcts")
_Result = TypeVar("_Result")
Reseating: TypeAlias = Callable[[list[Occupant]], list[Occupant]]


class Refused(rulec.Error):
    """A request that changes nothing. Its message is safe for whoever asked."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(say("The game has moved on since that click, so nothing was done."))


class NotUnderstood(Refused):
    def __init__(self) -> None:
        super().__init__(say("The table does not understand this request."))


@frozen
class Role:
    """What a link is for: the host, one seat, or with neither, watching."""

    is_host: bool = False
    seat: int | None = None


class Table:
    """Lives on the event loop. Threads get clones, and a change takes the place of `played`."""

    # Without one, the players have the host's tools, and are told no secrets with them.
    has_host = True

    def __init__(
        self, source: RulesetSource, store: Store, record: StoredTable, played: Played
    ) -> None:
        self.source = source
        self.store = store
        self.record = record
        self.played = played
        # The last rules that loaded, even if the game in play cannot start under them.
        self.latest = played.ruleset
        self.reload_error: rulec.Error | None = None
        self.move_error: Exception | None = None
        self.bots_held = bool(played.cut)
        self.reloads = 0
        self.notice = notices.on_opening(played)
        # The seat that each open page plays or watches.
        self.visitors: dict[object, int | None] = {}
        # Changes whenever the game does other than by a move.
        self.epoch = secrets.token_hex(4)
        self._redo = Redo()
        self._lock = asyncio.Lock()
        self._listeners: set[asyncio.Event] = set()
        roles = [Role(is_host=True), Role(), *(Role(seat=seat) for seat in range(PLAYERS))]
        self._tokens = {role: _token(record.secret, role) for role in roles}

    @property
    def game(self) -> rulec.Game:
        return self.played.game

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self.record.seats

    @property
    def names(self) -> tuple[str, ...]:
        seats = enumerate(self.seats, 1)
        return tuple(seat.name or say("Player {number}", number=n) for n, seat in seats)

    @property
    def claims(self) -> frozenset[str]:
        actions = described(self.played.ruleset).actions
        return frozenset(name for name, action in actions.items() if action["claim"])

    def speaking(self) -> AbstractContextManager[None]:
        """Whatever words a page is sent are made in this."""
        return self.played.ruleset.speaking(self.source.language)

    async def work(self, job: Callable[..., _Result], *arguments: object) -> _Result:
        """The only way in which a table uses a thread."""
        return await asyncio.to_thread(job, *arguments)

    def bots(self) -> list[str]:
        """Those that are offered for a seat. The first is the default."""
        own = [default_bot(self.latest), *self.latest.strategies]
        return list(dict.fromkeys([*own, *_BUILT_IN_BOTS]))

    def admitted(self, played: Played, seats: Sequence[Occupant]) -> tuple[Occupant, ...]:
        """Who sits down in place of those who ask to."""
        return tuple(seats)

    def path(self, role: Role) -> str:
        return f"/t/{self._tokens[role]}/"

    def role(self, token: str) -> Role | None:
        given = token.encode(errors="replace")
        matches = [r for r, own in self._tokens.items() if hmac.compare_digest(own.encode(), given)]
        return matches[0] if matches else None

    def is_person(self, seat: int | None) -> bool:
        return seat is not None and 0 <= seat < len(self.seats) and self.seats[seat].bot is None

    def is_open_to(self, role: Role) -> bool:
        """A move would make a cut final, and that is for the host to decide."""
        return role.is_host or not self.played.cut

    def ticket(self, seat: int) -> str:
        """Names the seat's present choice. Others' moves leave it be, and it counts no secrets."""
        own = sum(mover in (seat, rulec.HOST) for mover, _ in self.game.history)
        if claims := self.claims:
            # Another's claim ends the choice with no move of the seat's.
            moves = (entry["move"] for entry in self.game.log(None) if entry["type"] == "move")
            own += sum(move.partition(" ")[0] in claims for move in moves)
        return f"{self.epoch}.{seat}.{own}"

    def undo_ticket(self) -> str | None:
        """None if there is nothing to take back."""
        point = last_own(self.game, self._is_undoable)
        return None if point is None else f"{self.epoch}.{point}"

    def redo_ticket(self) -> str | None:
        return self.epoch if self._redo.next(self.game, self._is_undoable) else None

    def whole_save(self) -> dict[str, Any]:
        """With the moves that the rules refuse for the moment."""
        played = self.played if self.played.cut else Played.of(self.played.ruleset, self.game)
        return with_seats(played.save, self.seats)

    @contextmanager
    def listening(self) -> Iterator[asyncio.Event]:
        """An event that is set at first, and after every change."""
        event = asyncio.Event()
        event.set()
        self._listeners.add(event)
        try:
            yield event
        finally:
            self._listeners.remove(event)

    def announce(self) -> None:
        for event in self._listeners:
            event.set()

    async def play(
        self, seat: int, move: str | Callable[[rulec.Game], None], ticket: str, *, by_person: bool
    ) -> None:
        """A function makes a whole run of the seat's picks."""
        async with self._lock:
            if ticket != self.ticket(seat) or by_person != self.is_person(seat):
                raise Stale
            if not by_person and self.bots_held:
                raise Stale
            game, ruleset = self.game.clone(), self.played.ruleset

            def played() -> Played:
                if isinstance(move, str):
                    game.play(seat, move)
                else:
                    move(game)
                return Played.of(ruleset, game)

            try:
                await self._commit(await self.work(played), keep_old=bool(self.played.cut))
            except rulec.RuleFailure as failure:
                self.fail(failure)
                # The failure may name hidden cards.
                raise Refused(say("A rule went wrong, so the move was not made.")) from None
            self.bots_held, self.move_error = False, None

    def fail(self, error: Exception) -> None:
        """Bots would only run into it again, so they wait."""
        self.move_error, self.bots_held = error, True
        self.announce()

    async def undo(self, ticket: str) -> None:
        async with self._lock:
            game, ruleset = self.game.clone(), self.played.ruleset
            step = await self.work(last_step, game, self._is_undoable)
            if step is None or ticket != self.undo_ticket():
                raise Stale
            earlier = await self.work(lambda: Played.of(ruleset, undone(game, step)))
            await self._replace(earlier, keep_old=bool(self.played.cut))
            self._redo = self._redo.noting(step, game, self.game)
            self.notice = notices.Undone(step, ruleset, game, at=len(self.game.history))
            self.bots_held = not self._has_people

    async def redo(self, ticket: str) -> None:
        async with self._lock:
            game, ruleset = self.game.clone(), self.played.ruleset
            step = self._redo.next(game, self._is_undoable)
            if step is None or ticket != self.epoch:
                raise Stale
            later, left = await self.work(self._redo.redone, game)
            played = await self.work(Played.of, ruleset, later)
            await self._replace(played, keep_old=bool(self.played.cut))
            self._redo = left
            self.notice = notices.Redone(step, ruleset, later.clone(), at=len(later.history))
            self.bots_held = not self._has_people

    async def edit(self, statement: Callable[[rulec.Game], str]) -> None:
        """The statement is made from the game as it is when its turn comes."""
        async with self._lock:
            game, ruleset = self.game.clone(), self.played.ruleset
            await self.work(lambda: game.edit(statement(game)))
            played = await self.work(Played.of, ruleset, game)
            await self._commit(played, keep_old=bool(self.played.cut))
            self.move_error, self.notice = None, notices.Notice(at=0)

    async def play_on(self) -> None:
        """Accept a game that was cut short, and let the bots go on."""
        async with self._lock:
            played = Played.of(self.played.ruleset, self.game)
            await self._commit(played, keep_old=bool(self.played.cut))
            self.bots_held, self.move_error = False, None

    async def deal(self, settings: NewGame, change: Reseating) -> None:
        async with self._lock:
            played = await self.work(games.deal, self.source, settings)
            seats: Sequence[Occupant] = change(list(self.seats))
            if settings.example:
                seats = games.fitted_seats(played, seats)
            await self._replace(played, games.checked_seats(played, seats), keep_old=True)
            self.reload_error, self._redo = None, Redo()
            self.notice = notices.on_opening(played)

    async def load(self, data: bytes) -> None:
        async with self._lock:
            save = await self.work(games.read_save, data, self.played.ruleset)
            seats = read_seats(save.pop("seats", None))
            played = await self.work(games.replay, self.source, save)
            fitted = games.fitted_seats(played, seats or self.seats)
            await self._replace(played, fitted, keep_old=True)
            self.reload_error, self._redo = None, Redo()
            self.notice = notices.Loaded(played.notes, bool(seats), at=len(self.game.history))
            # The host may have to hand out seats first.
            self.bots_held |= not self.game.over and any(seat.bot for seat in fitted)

    async def reseat(self, change: Reseating) -> None:
        async with self._lock:
            seats = games.checked_seats(self.played, change(list(self.seats)))
            await self._commit(self.played, seats)

    async def reload(self) -> None:
        """Replays every stored move, so mending the rules brings back what a slip cut off."""
        async with self._lock:
            try:
                played = await self.work(games.replay, self.source, self.record.save)
                were_held = self.bots_held and not (self.played.cut or self.move_error)
                await self._replace(played)
            except rulec.Error as error:
                self.reload_error = error
                if not isinstance(error, rulec.InvalidRuleset):
                    await self._load_latest()
            else:
                self.reload_error = None
                self.reloads += 1
                self.bots_held |= were_held
                self.notice = notices.Reloaded(played.notes, at=len(self.game.history))
            self.announce()

    async def _load_latest(self) -> None:
        try:
            self.latest = await self.work(self.source.load, ())
        except rulec.Error as error:
            self.reload_error = error

    @property
    def _has_people(self) -> bool:
        return any(seat.bot is None for seat in self.seats)

    def _is_undoable(self, seat: int) -> bool:
        return self.is_person(seat) or (seat != rulec.CHANCE and not self._has_people)

    async def _replace(
        self, played: Played, seats: tuple[Occupant, ...] | None = None, *, keep_old: bool = False
    ) -> None:
        await self._commit(played, seats or games.fitted_seats(played, self.seats), keep_old)
        self.epoch = secrets.token_hex(4)
        self.bots_held, self.move_error = bool(played.cut), None

    async def _commit(
        self, played: Played, seats: tuple[Occupant, ...] | None = None, keep_old: bool = False
    ) -> None:
        old = self.record
        record = evolve(old, seats=self.admitted(played, seats or self.seats), save=played.save)

        def write() -> None:
            if keep_old:
                self.store.put_aside(old)
            self.store.write(record)

        try:
            await self.work(write)
        except OSError as error:
            raise Refused(
                say(
                    "The game cannot be written to disk, so nothing changed: {cause}.",
                    cause=error.strerror,
                )
            ) from None
        if played.ruleset is not self.played.ruleset:
            self.latest = played.ruleset
        self.record, self.played = record, played
        self.announce()


def _token(secret: str, role: Role) -> str:
    name = "host" if role.is_host else "spectator" if role.seat is None else f"seat {role.seat}"
    return hmac.digest(secret.encode(errors="replace"), name.encode(), "sha256").hex()[:32]
