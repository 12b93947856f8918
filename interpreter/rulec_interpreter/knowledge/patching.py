"""Works out the patch for each thing that a seat observes in a move.

Events do not say where in a pile a card goes, nor what a card looked like in passing. Those are
taken from the view after the move, so a patch tells no more than the log and the views do.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Container, Sequence
from typing import Any

from rulec_interpreter.knowledge.lookahead import Lookahead
from rulec_interpreter.knowledge.mirror import Data
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.pauses import Pauses
from rulec_interpreter.knowledge.wording import MOVING, Entry, Note
from rulec_interpreter.layout.cards import FACINGS
from rulec_interpreter.program.setup import Running

_ABILITIES = ("gained", "lost")


class Patcher(Pauses):
    def __init__(self, game: Running, observer: Observer) -> None:
        super().__init__(game, observer)
        # Hidden cards that were picked by their place, which everybody can follow.
        self._pinned: frozenset[int] = frozenset()
        self.read([])

    def read(self, notes: list[Note]) -> None:
        """The move's notes, before any is patched."""
        self._ahead = Lookahead(notes, self._layout)
        # Piles with pinned cards, in their true order.
        self._true: dict[int, list[int]] = {}
        # Where the cards that the move has laid on a grid lie.
        self._places: dict[int, int] = {}
        # The last card that went straight to its place, and its note. The next often follows it.
        self._arrived = (-1, -1)
        is_brief = len(notes) < 2 or (len(notes) == 2 and notes[0][0]["type"] == "move")
        self._void = () if is_brief else self._ahead.overtaken()

    def is_open(self, card: int) -> bool:
        """Whether the seat can point at this very card."""
        pile = self.mirror.where.get(card)
        if pile is None or self._is_closed(pile, card):
            return self._observer.saw_picked(card)
        return True

    def _is_closed(self, pile: int, card: int) -> bool:
        is_up = self.mirror.cards[card].get("facing") == "up"
        return self._after.is_closed_hand(pile) and not is_up

    def pin(self, card: int) -> None:
        self._pinned |= {card}

    def mixed(self, cards: Sequence[int]) -> None:
        self._pinned = self._pinned.difference(cards)
        if known := self.mirror.cards.keys() & cards:
            self._touched.update(map(self.mirror.where.__getitem__, known))
            self.mirror.forget(known)

    def shuffle(self, entry: Entry, pile: int, at: int) -> None:
        self._touched.add(pile)

    def cards(self, entry: Entry, detail: Any, at: int) -> None:
        cards, source, target = detail
        layout, mirror = self._layout, self.mirror
        (origin, lay), (pile, facing) = layout.opened(source), layout.opened(target)
        self._touched.update((origin, pile))
        if self._void or self._pinned or origin == pile or layout.living.grids:
            self._move_with_care(entry, detail, at)
            return
        # The rest is the same for plain piles, with all that can be worked out once.
        held, known, is_closed = mirror.piles[origin], mirror.cards, self._after.is_closed_hand
        is_from_a_hand = is_closed(origin)
        is_last = self._game._P[pile][-len(cards) :] == cards and not is_closed(pile)
        for card, name in zip(cards, entry["cards"], strict=True):
            end = len(mirror.piles[pile])
            if name is None:
                mirror.move(origin, held.index(None), pile, end)
                continue
            if is_from_a_hand and held[0] is not None:
                self._take_for_a_copy(origin, card, name, lay, ())
            if not is_last:
                end = self._arrival(pile, card, name, at)
            mirror.move(origin, held.index(card if card in known else None), pile, end)
            if card not in known or lay != facing:
                self._show_arrival(pile, end, card, name, facing, at)
        self._have_moved(cards)

    def _move_with_care(self, entry: Entry, detail: Any, at: int) -> None:
        cards, source, target = detail
        layout, mirror = self._layout, self.mirror
        (origin, lay), (pile, facing) = layout.opened(source), layout.opened(target)
        is_turned = entry["type"] == "turn"
        for card, name in zip(cards, entry["cards"], strict=True):
            if (at, card) in self._void:
                continue
            start = end = self._find(origin, card, name, lay, is_turned)
            if not is_turned:
                end = self._arrival(pile, card, name, at, start if origin == pile else None)
                if layout.grids[origin]:
                    self._places[card] = mirror.spaces[origin][start]
                    mirror.lift(origin, start)
                mirror.move(origin, start, pile, end)
                if self._pinned:
                    self._true_order(origin).pop(start)
                    self._true_order(pile).insert(end, -1)
                    self._pinned -= {card}
                if layout.grids[pile]:
                    mirror.lay(pile, end, self._next_place(card, at))
            if name is not None:
                self._show_arrival(pile, end, card, name, facing, at)
        self._have_moved(cards)

    def _show_arrival(
        self, pile: int, index: int, card: int, name: str, facing: int, at: int
    ) -> None:
        if card in self.mirror.cards:
            self.mirror.change(card, _lying(self.mirror.cards[card], facing))
        else:
            self.mirror.put(pile, index, card, self._look(card, name, facing, at))

    def _have_moved(self, cards: list[int]) -> None:
        if self._layout.slots.card_width:
            self._stale.update(cards)
        if self._layout.pile_columns and any(map(self._holds_cards, cards)):
            self._has_host_moved = True

    def _true_order(self, pile: int) -> list[int]:
        if pile not in self._true:
            self._true[pile] = self._before._P[pile][:] if pile < len(self._before._P) else []
        return self._true[pile]

    def _find(
        self,
        pile: int,
        card: int,
        name: str | None,
        facing: int,
        stays: bool,
        taken: Container[int] = (),
    ) -> int:
        """Where the card lies in the view."""
        mirror = self.mirror
        held = mirror.piles[pile]
        if self._layout.grids[pile]:
            place = self._places.get(card)
            if place is None:
                place = self._before._s[self._place_slot(card)]
            return mirror.spaces[pile].index(place)
        if name is not None and self._after.is_closed_hand(pile):
            self._take_for_a_copy(pile, card, name, facing, taken)
        if card in mirror.cards:
            return held.index(card)
        wanted: Sequence[int] = ()
        if card in self._pinned:
            wanted = self._true_order(pile)
        elif stays and self._ends_in(pile, card) and not self._after.is_closed_hand(pile):
            wanted = self._game._P[pile]
        index = wanted.index(card) if card in wanted else len(held)
        return index if index < len(held) and held[index] is None else held.index(None)

    def _take_for_a_copy(
        self, pile: int, card: int, name: str, facing: int, taken: Container[int]
    ) -> None:
        """Nobody can tell which copy leaves a hand, so it is the first that the view has."""
        mirror = self.mirror
        held, cards = mirror.piles[pile], mirror.cards
        for index, other in enumerate(held):
            if other is None or other == card:
                break
            data = cards[other]
            if data["name"] != name or data.get("facing") != FACINGS[facing] or other in taken:
                continue
            if self._holds_cards(other) or self._holds_cards(card) or cards.get(card, data) != data:
                continue
            own = held.index(card) if card in cards else None
            if own is not None:
                mirror.relabel(pile, own, None, None)
            mirror.relabel(pile, index, card, data)
            if own is not None:
                mirror.relabel(pile, own, other, data)
            self._stale.update((card, other))
            break

    def _holds_cards(self, card: int) -> bool:
        for column in self._layout.pile_columns:
            if (pile := column[card]) is not None and self.mirror.piles[pile]:
                return True
        return False

    def _ends_in(self, pile: int, card: int) -> bool:
        return self._game._w[card] == pile and self._after.knows(card)

    def _arrival(
        self, pile: int, card: int, name: str | None, at: int, start: int | None = None
    ) -> int:
        """Where the card goes, among the pile's other cards. With a `start` it lies there now."""
        mirror = self.mirror
        held = mirror.piles[pile]
        if start is not None:
            held = held[:start] + held[start + 1 :]
        if name is None:
            return len(held)
        if self._after.is_closed_hand(pile):
            known = held.index(None) if None in held else len(held)
            return bisect(held, name, hi=known, key=lambda one: mirror.cards[one or 0]["name"])
        final = self._game._P[pile]
        if not self._ends_in(pile, card) or final[-1] == card:
            return len(held)
        end, hidden, place = len(held), 0, final.index(card)
        if place and self._arrived == (final[place - 1], at):
            self._arrived = card, at
            return held.index(final[place - 1]) + 1
        self._arrived = card, at
        for later in final[place + 1 :]:
            if not self._after.knows(later):
                hidden += 1
            elif mirror.where.get(later) == pile and self._ahead.last_of_card.get(later, 0) <= at:
                end = held.index(later)
                break
        while hidden and end and held[end - 1] is None:
            end, hidden = end - 1, hidden - 1
        return end

    def _place_slot(self, card: int) -> int:
        return self._layout.slots.place + card * self._layout.slots.card_width

    def _next_place(self, card: int, at: int) -> int:
        place = self._ahead.next_place(card, at)
        self._places[card] = self._places.get(card, 0) if place is None else place
        return self._places[card]

    def _look(self, card: int, name: str, facing: int, at: int) -> Data:
        """As it is after the move, but for what the seat has yet to see happen to it."""
        face, view = self._layout.numbers[name], self._view
        if self._after.name(card) != name:
            self._stale.add(card)
            return _lying(view.new_card(card, face), facing)
        data = self._final_look(card)
        if self._layout.slots.card_offsets:
            for (field, index), last in self._ahead.last_sets.get(card, {}).items():
                if last > at:
                    key = self._forms.keys(field, index)[0]
                    printed = view.new_card(card, face)["fields"][key]
                    data = data | {"fields": data["fields"] | {key: printed}}
        return _lying(data, facing) if self._layout.living.facing else data

    def create(self, entry: Entry, detail: Any, at: int) -> None:
        (card, spot), (name,), mirror = detail, entry["cards"], self.mirror
        pile, facing = self._layout.opened(spot)
        mirror.piles += [[] for _ in self._layout.pile_columns]
        end = self._arrival(pile, card, name, at)
        data = None if name is None else self._look(card, name, facing, at)
        mirror.add(pile, end, None if name is None else card, data)
        if self._pinned:
            self._true_order(pile).insert(end, -1)
        if self._layout.grids[pile]:
            mirror.lay(pile, end, self._next_place(card, at))
        self._touched.add(pile)
        self._stale.add(card)

    def transform(self, entry: Entry, card: int, at: int) -> None:
        if card in self.mirror.cards:
            facing = FACINGS.index(self.mirror.cards[card].get("facing"))
            self.mirror.change(card, self._look(card, entry["into"], facing, at))
            self._stale.add(card)

    def ability(self, entry: Entry, detail: Any, at: int) -> None:
        """Only what is left of it after the move is known."""
        card, cards = detail[0], self.mirror.cards
        if self._after.name(card) == entry["card"] and card in cards:
            kept = {key: value for key, value in cards[card].items() if key not in _ABILITIES}
            final = self._final_look(card)
            self.mirror.change(card, kept | {key: final[key] for key in _ABILITIES if key in final})

    def show(self, entry: Entry, detail: Any, at: int) -> None:
        (cards, pile), layout = detail, self._layout
        self._touched.add(pile)
        stays, shown = self._ahead.last_of_pile.get(pile, 0) <= at, set[int]()
        for card, name in zip(cards, entry["cards"], strict=True):
            facing = layout.facing(card, self._game._s) if self._ends_in(pile, card) else 0
            index = self._find(pile, card, name, facing, stays, shown)
            shown.add(card)
            if card not in self.mirror.cards:
                self.mirror.put(pile, index, card, self._look(card, name, facing, at))
                self._stale.add(card)

    def set(self, entry: Entry, detail: Any, at: int) -> None:
        field, _, scope, holder, index, _ = detail
        mirror = self.mirror
        if scope != "card":
            path = self._forms.paths[field][holder][index]
            if path in self._told:
                self._told[path] = entry["value"]
            mirror.patch.append({"op": "replace", "path": path, "value": entry["value"]})
        elif holder in mirror.cards:
            mirror.set(holder, ("fields", *self._forms.keys(field, index)), entry["value"])
            self._stale.add(holder)


def _lying(data: Data, facing: int) -> Data:
    kept = {key: value for key, value in data.items() if key != "facing"}
    return kept | {"facing": FACINGS[facing]} if facing else kept


PATCHERS: dict[str, Callable[[Patcher, Entry, Any, int], None]] = {
    **dict.fromkeys(MOVING, Patcher.cards),
    "shuffle": Patcher.shuffle,
    "create": Patcher.create,
    "transform": Patcher.transform,
    "ability": Patcher.ability,
    "show": Patcher.show,
    "set": Patcher.set,
}
