"""What chance gave in a game, by cards' names, for its save.

A move records nothing of this. The moves are played again when a save is asked for, from where
the last save left off.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.sight import cards_of
from rulec_interpreter.layout.cards import BY_NOBODY, UP, Layout
from rulec_interpreter.layout.fields import DRAWS, ChanceMode
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.kept_chance import waiting_for

Outcome = dict[str, Any]


class Chronicle(NamedTuple):
    """Up to the position `still`. Nothing in it changes, so clones share it."""

    still: Any
    history: Any
    moves: int
    outcomes: list[Outcome]
    # For each card that lies as a shuffle left it: that outcome, and its place in it.
    undealt: dict[int, tuple[int, int]]


def pile_key(layout: Layout, pile: int) -> str:
    """What a save calls it. All cards' piles of one name count as one."""
    own = layout.piles[pile]
    if layout.hosts[pile] is not None:
        return f"card.{own.label}"
    return own.label if own.seat is None else f"{own.seat + 1}.{own.label}"


def piles_of(game: Position) -> dict[str, list[str]]:
    layout, name = game._setup.layout, game._setup.words.openly(game._s)
    found = defaultdict[str, list[str]](list)
    for pile, cards in enumerate(game._P):
        if cards and pile != layout.slots.outside:
            found[pile_key(layout, pile)] += map(str, map(name, cards))
    return dict(found)


def rolled_for(game: Position, family: int) -> m.Local:
    return game._setup.plan.families[family].parameters[0].binder.local


def values_of(game: Position, type_: m.Type, items: Sequence[Any]) -> Sequence[Any]:
    """The items of a roll, as JSON. A long range of numbers stays a range."""
    if isinstance(type_, m.IntType):
        return items
    words = game._setup.words
    name = words.openly(game._s)
    if isinstance(type_, m.PileType):
        return [pile_key(game._setup.layout, pile) for pile in items]
    return [words.data(item, type_, name) for item in items]


def outcomes_of(game: Position) -> list[Outcome]:
    """Where the host supplies chance, it is among the moves instead."""
    if game._setup.components.settings.chance != ChanceMode.SEEDED:
        return []
    known: Chronicle | None = game._chronicle
    links, link = [], game._history
    while link is not None and not (known and link is known.history):
        links.append(link)
        link = link[0]
    recorder = _Recorder(game, known if known and link is known.history else None)
    for _, seat, move in reversed(links):
        recorder.play(seat, move)
    game._chronicle = Chronicle(
        recorder.game, game._history, recorder.moves, recorder.outcomes, recorder.undealt
    )
    return recorder.outcomes


class _Recorder(Director):
    def __init__(self, real: Position, known: Chronicle | None) -> None:
        self.moves = known.moves if known else 0
        self.outcomes = known.outcomes[:] if known else []
        self.undealt = known.undealt.copy() if known else {}
        if known:
            self.game = game = known.still._copy(bare=True)
            game._events, game._fired = self, known.still._fired[:]
            self._counter = game._s[DRAWS]
        else:
            self.game, self._counter = real._blank(real._setup.components.setup(Tracing.ON)), 0
            self.begin(self.game)

    def play(self, seat: int, move: str) -> None:
        self.clear()
        self.moves += 1
        self.game.play(seat, move)

    def _has_drawn(self) -> bool:
        """Chance has no part in a shuffle of one card, or in a roll that an example fixes."""
        before, self._counter = self._counter, self.game._s[DRAWS]
        return bool(before != self._counter)

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        if self._has_drawn():
            local, index = rolled_for(self.game, family), items.index(item)
            values = values_of(self.game, local.type, items)
            made = {"move": self.moves, "roll": local.name, "gave": values[index]}
            copy = 0 if values is items else values[:index].count(values[index])
            self.outcomes.append(made | ({"copy": copy} if copy else {}))
        return item

    def append(self, event: tuple[Any, ...]) -> None:
        super().append(event)
        kind = event[0]
        if kind == events.SHUFFLE and self._has_drawn():
            self._note_shuffle(event[1])
        elif kind in (events.CARD, events.SHOW, events.TRANSFORM):
            self._deal(cards_of(event))
        elif kind == events.TELL:
            self._deal(event[3])
        elif kind == events.CARDS:
            for cards, spot in event[1]:
                if not self._stays_a_stock(cards, spot):
                    self._deal(cards)

    def _note_shuffle(self, pile: int) -> None:
        game = self.game
        cards, waiting = game._P[pile], waiting_for(game, pile)
        name, seen, copies = game._setup.words.openly(game._s), Counter[str](), {}
        for card in sorted([*cards, *waiting]):
            copies[card] = seen[name(card)]
            seen[name(card)] += 1
        made = {"move": self.moves, "shuffle": pile_key(game._setup.layout, pile)}
        made |= {"dealt": "0" * len(cards), "cards": list(map(name, cards))}
        if waiting:
            made["waiting"] = list(map(name, waiting))
        if any(copies.values()):
            made["copies"] = [copies[card] for card in (*cards, *waiting)]
        self.undealt |= {card: (len(self.outcomes), place) for place, card in enumerate(cards)}
        self.outcomes.append(made)

    def _stays_a_stock(self, cards: Sequence[int], spot: int) -> bool:
        """All that is left of a shuffle may go unseen to another pile, to be dealt from there."""
        layout = self.game._setup.layout
        pile, facing = layout.opened(spot)
        if len(cards) < 2 or layout.sights[pile] != BY_NOBODY or facing == UP:
            return False
        shuffles = Counter(self.undealt[card][0] for card in cards if card in self.undealt)
        return all(self.outcomes[at]["dealt"].count("0") == n for at, n in shuffles.items())

    def _deal(self, cards: Iterable[int]) -> None:
        for card in cards:
            if card in self.undealt:
                at, place = self.undealt.pop(card)
                dealt = self.outcomes[at]["dealt"]
                marked = f"{dealt[:place]}1{dealt[place + 1 :]}"
                self.outcomes[at] = self.outcomes[at] | {"dealt": marked}
