"""Makes each shuffle and roll give what a save says that it gave, as far as the cards allow."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost
from rulec_interpreter.game.carrying.cards import Tables
from rulec_interpreter.game.chronicle import Outcome, pile_key, rolled_for, values_of
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.game import Game
from rulec_interpreter.game.rows import copies_in
from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.kept_chance import KeptKey, Order, arrange, waiting_for

_CARDS = m.CardType | m.TargetType | m.EffectType | m.NameType


class Way(NamedTuple):
    """Whether new cards wait for a pile's latest shuffle, and which stand-ins are picked."""

    waits: bool = False
    luck: int = 0


class Replaced(NamedTuple):
    """Chance gave `was` during this move. `now` is None if no card was left to stand in."""

    move: int
    was: Any
    now: Any
    is_card: bool


class Steerer(Director):
    """It plays a laid-out game, and fills `key`, with which the same game needs no director."""

    def __init__(self, game: Game, outcomes: Sequence[Outcome], tables: Tables, way: Way) -> None:
        self.game, self.key = game, KeptKey(game._key)
        game._key = self.key
        self.move = 0
        self.has_met_new_cards = False
        self.replaced: list[Replaced] = []
        self._tables, self._way = tables, way
        self._random = Random(b"%b/%d" % (self.key, way.luck))
        self._new = copies_in(game._setup.layout) - tables.copies
        self._counter = 0
        self._unused = defaultdict[tuple[str, str], deque[Outcome]](deque)
        for outcome in outcomes:
            kind = "roll" if "roll" in outcome else "shuffle"
            self._unused[kind, outcome[kind]].append(outcome)
        layout = game._setup.layout
        names = {("shuffle", pile_key(layout, pile)) for pile in range(len(game._P))}
        for family in game._setup.plan.families:
            if family.is_chance:
                names.add(("roll", rolled_for(game, family.number).name))
        # The rules may call a pile or a die something else now.
        self._orphans = [name for name in self._unused if name not in names]

    def _has_drawn(self) -> bool:
        before, self._counter = self._counter, self.game._s[DRAWS]
        self.key.last = self._counter
        return bool(before != self._counter)

    def _saved(self, kind: str, name: str) -> Outcome | None:
        """The next of this move. A shuffle that the rules have put off is still that shuffle."""
        for key in [(kind, name), *(one for one in self._orphans if one[0] == kind)]:
            unused, late = self._unused[key], None
            while unused and unused[0]["move"] < self.move:
                late = unused.popleft()
            if unused and unused[0]["move"] == self.move:
                return unused.popleft()
            if late and kind == "shuffle":
                return late
        return None

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        local = rolled_for(self.game, family)
        saved = self._saved("roll", local.name) if self._has_drawn() else None
        if saved is None:
            return item
        is_card = isinstance(innermost(local.type), _CARDS)
        values = values_of(self.game, local.type, items)
        wanted = self._tables.value_now(saved["gave"]) if is_card else saved["gave"]
        if values is items:
            fitting = [items.index(wanted)] if type(wanted) is int and wanted in items else []
        else:
            fitting = [at for at, value in enumerate(values) if value == wanted]
        if fitting:
            index = fitting[min(saved.get("copy", 0), len(fitting) - 1)]
        else:
            index = self._spare_index(values, local.name) if is_card else items.index(item)
            self.replaced.append(Replaced(self.move, wanted, values[index], is_card))
        self.key.rolls[self._counter] = (len(items), index)
        return items[index]

    def _spare_index(self, values: Sequence[Any], name: str) -> int:
        """If it can be helped, not of a card that a later roll must give."""
        later = {str(self._tables.value_now(one["gave"])) for one in self._unused["roll", name]}
        spare = [at for at, value in enumerate(values) if str(value) not in later]
        return self._random.choice(spare or range(len(values)))

    def append(self, event: tuple[Any, ...]) -> None:
        if event[0] == events.SHUFFLE and self._has_drawn():
            self._steer(event[1])
        super().append(event)

    def _steer(self, pile: int) -> None:
        game, key = self.game, self.key
        name, cards = pile_key(game._setup.layout, pile), game._P[pile]
        waiting, saved = waiting_for(game, pile), self._saved("shuffle", name)
        wanted = cards[:]
        if saved is not None:
            wanted = self._order(
                saved, [*sorted(cards), *waiting], not self._unused["shuffle", name]
            )
        kept = set(wanted)
        leaving = tuple(card for card in cards if card not in kept)
        joining = tuple(card for card in waiting if card in kept)
        places = {card: at for at, card in enumerate([*filter(kept.__contains__, cards), *joining])}
        key.waiting |= dict.fromkeys(leaving, (pile, frozenset(kept)))
        key.orders[self._counter] = Order(tuple(map(places.__getitem__, wanted)), leaving, joining)
        arrange(game, pile, key.orders[self._counter])

    def _order(self, saved: Outcome, cards: list[int], is_latest: bool) -> list[int]:
        """The cards, top first, but for those that wait."""
        naming = self.game._setup.words.openly(self.game._s)
        names = list(map(self._tables.now, [*saved["cards"], *saved.get("waiting", ())]))
        dealt = [mark == "1" for mark in saved["dealt"]]
        start, stop = _undealt_run(dealt)
        # Which dealt copy goes without, if one must, is a matter of luck too.
        ranking = self._random.sample(range(len(names)), len(names))
        named = {card: str(naming(card)) for card in cards}
        places, extra = _matched(names, saved, named, ranking)
        self._random.shuffle(extra)
        new = [card for card in extra if self._is_new(card, str(naming(card)))]
        self.has_met_new_cards |= bool(new)
        # A card that stood in at an earlier shuffle is here in place of the same card again.
        strays = [card for card in extra if not self._is_new(card, str(naming(card)))]
        stock = [card for card in places[start:stop] if card is not None]
        for at in (*range(start), *range(stop, len(dealt))):
            if places[at] is None:
                source = strays or stock or new
                card = places[at] = (
                    source.pop(self._random.randrange(len(source))) if source else None
                )
                if dealt[at]:
                    now = None if card is None else naming(card)
                    self.replaced.append(Replaced(self.move, names[at], now, is_card=True))
        waits = self._way.waits and not (is_latest and start < stop)
        for card in strays if waits else strays + new:
            stock.insert(self._random.randint(0, len(stock)), card)
        order = (*places[:start], *stock, *places[stop : len(dealt)])
        return [card for card in order if card is not None]

    def _is_new(self, card: int, name: str) -> bool:
        """For a card that a saved shuffle lacks. It may be new only to its first pile."""
        where = self.game._setup.layout.where
        is_at_its_start = not self.move and where[card : card + 1] == [self.game._w[card]]
        return name in self._new or card in self.key.waiting or is_at_its_start


def _undealt_run(dealt: list[bool]) -> tuple[int, int]:
    """Where cards can come and go without shifting any that was dealt, from the top or bottom."""
    stop = len(dealt)
    while stop and dealt[stop - 1]:
        stop -= 1
    start = stop
    while start and not dealt[start - 1]:
        start -= 1
    return (start, stop) if stop else (len(dealt), len(dealt))


def _matched(
    names: list[str], saved: Outcome, cards: dict[int, str], ranking: list[int]
) -> tuple[list[int | None], list[int]]:
    """The card for each saved place, and the last copies that are left over.

    Undealt places go without first.
    """
    marks = saved["dealt"].ljust(len(names), "0")
    copies = saved.get("copies") or [0] * len(names)
    room, filled = Counter(cards.values()), []
    for at in sorted(ranking, key=lambda at: marks[at] == "0"):
        if room[names[at]]:
            room[names[at]] -= 1
            filled.append(at)
    extra, by_name = list[int](), defaultdict[str, deque[int]](deque)
    for card in reversed(cards):
        if room[cards[card]]:
            room[cards[card]] -= 1
            extra.append(card)
    for card in sorted(cards.keys() - extra):
        by_name[cards[card]].append(card)
    places: list[int | None] = [None] * len(names)
    for at in sorted(filled, key=copies.__getitem__):
        places[at] = by_name[names[at]].popleft()
    return places, extra
