"""The piles of a seat's view as its patches have left them. Each change here writes its own patch.

A card that the seat does not know is None, so no patch can tell such cards apart.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

from rulec_interpreter.knowledge.forms import Forms
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.spaces import coordinates

Data: TypeAlias = dict[str, Any]
Patch: TypeAlias = list[dict[str, Any]]


def differences(path: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Patch:
    """No name in a ruleset has a character that a JSON Pointer escapes."""
    patch: Patch = []
    for key in old:
        if key not in new:
            patch.append({"op": "remove", "path": f"{path}/{key}"})
    for key, value in new.items():
        if key not in old:
            patch.append({"op": "add", "path": f"{path}/{key}", "value": value})
        elif value != old[key]:
            if type(value) is dict and type(old[key]) is dict and key != "asking":
                patch += differences(f"{path}/{key}", old[key], value)
            else:
                patch.append({"op": "replace", "path": f"{path}/{key}", "value": value})
    return patch


def _with(data: Data, keys: Sequence[str], value: Any) -> Data:
    key, *deeper = keys
    return data | {key: _with(data[key], deeper, value) if deeper else value}


class Mirror:
    def __init__(self, layout: Layout, forms: Forms) -> None:
        self._layout = layout
        self._forms = forms
        self._paths = forms.pile_paths
        # It has every pile, even those on cards that the view does not show.
        self.piles: list[list[int | None]] = []
        # By grid: the place of each of its cards.
        self.spaces: dict[int, list[int]] = {}
        # By known card: its pile, and its data with the piles on it left empty.
        self.where: dict[int, int] = {}
        self.cards: dict[int, Data] = {}
        self.patch: Patch = []
        # Set when a card becomes known or unknown.
        self.has_new_names = False

    def copy(self) -> Mirror:
        other = copy(self)
        other.piles, other.patch = list(map(list.copy, self.piles)), []
        other.spaces = {pile: places[:] for pile, places in self.spaces.items()}
        other.where, other.cards = self.where.copy(), self.cards.copy()
        return other

    def path(self, pile: int) -> str | None:
        """None if the view does not show the pile."""
        if pile < len(self._paths):
            return self._paths[pile]
        host, name = self._layout.hosts[pile], self._layout.piles[pile].field.name
        if host not in self.cards or (name, pile) not in self.piles_on(host):
            return None
        path = self.card_path(host)
        return path and f"{path}/fields/{name}"

    def card_path(self, card: int) -> str | None:
        pile = self.where[card]
        path = self.path(pile)
        return path and f"{path}/{self.piles[pile].index(card)}"

    def in_order(self, cards: Collection[int]) -> list[int]:
        """By place, since the order of their numbers is not the seat's to know."""
        return sorted(cards, key=self._rank) if len(cards) > 1 else list(cards)

    def _rank(self, card: int) -> tuple[str, int]:
        pile = self.where[card]
        return self.path(pile) or "", self.piles[pile].index(card)

    def piles_on(self, card: int) -> list[tuple[str, int]]:
        return self._forms.card(card, self._layout.numbers[self.cards[card]["name"]]).piles

    def whole(self, card: int | None) -> Data | None:
        if card is None:
            return None
        data = self.cards[card]
        if not self._layout.pile_columns or not (piles := self.piles_on(card)):
            return data
        fields = data["fields"].copy()
        for name, pile in piles:
            fields[name] = list(map(self.whole, self.piles[pile]))
            if self._layout.grids[pile]:
                fields[f"{name}.spaces"] = self._coordinates(pile)
        return data | {"fields": fields}

    def _coordinates(self, pile: int) -> list[list[int]]:
        return [list(coordinates(place)) for place in self.spaces.get(pile, ())]

    def put(self, pile: int, index: int, card: int | None, data: Data | None = None) -> None:
        """The card there turns out to be this one, or is no longer known."""
        self.relabel(pile, index, card, data)
        if path := self.path(pile):
            self.patch.append(
                {"op": "replace", "path": f"{path}/{index}", "value": self.whole(card)}
            )

    def relabel(self, pile: int, index: int, card: int | None, data: Data | None) -> None:
        old, self.has_new_names = self.piles[pile][index], True
        if old is not None:
            del self.where[old], self.cards[old]
        self.piles[pile][index] = card
        if card is not None and data is not None:
            self.where[card], self.cards[card] = pile, data

    def forget(self, cards: Collection[int]) -> None:
        for card in self.in_order(cards):
            pile = self.where[card]
            self.put(pile, self.piles[pile].index(card), None)

    def change(self, card: int, data: Data) -> None:
        old, self.cards[card] = self.cards[card], data
        if old != data and (path := self.card_path(card)):
            self.patch += differences(path, old, data)

    def set(self, card: int, keys: Sequence[str], value: Any) -> None:
        self.cards[card] = _with(self.cards[card], keys, value)
        if path := self.card_path(card):
            self.patch.append({"op": "replace", "path": "/".join((path, *keys)), "value": value})

    def add(self, pile: int, index: int, card: int | None, data: Data | None) -> None:
        self.piles[pile].insert(index, None)
        self.relabel(pile, index, card, data)
        if path := self.path(pile):
            self.patch.append({"op": "add", "path": f"{path}/{index}", "value": self.whole(card)})

    def move(self, source: int, start: int, target: int, end: int) -> None:
        """`end` counts the target's cards without this one."""
        if source == target and start == end:
            return
        paths = self._paths
        origin = paths[source] if source < len(paths) else self.path(source)
        card = self.piles[source].pop(start)
        self.piles[target].insert(end, card)
        if card is not None:
            self.where[card] = target
        path, patch = paths[target] if target < len(paths) else self.path(target), self.patch
        if origin and path:
            if target >= len(paths) and path.startswith(f"{origin}/{start}/"):
                # It goes on to the card after it, and RFC 6902 lets no path begin with `from`.
                start += 1
                patch.append(
                    {"op": "move", "from": f"{origin}/{start - 1}", "path": f"{origin}/{start}"}
                )
            patch.append({"op": "move", "from": f"{origin}/{start}", "path": f"{path}/{end}"})
        elif origin:
            patch.append({"op": "remove", "path": f"{origin}/{start}"})
        elif path:
            patch.append({"op": "add", "path": f"{path}/{end}", "value": self.whole(card)})

    def lift(self, pile: int, index: int) -> None:
        del self.spaces[pile][index]
        if path := self.path(pile):
            self.patch.append({"op": "remove", "path": f"{path}.spaces/{index}"})

    def lay(self, pile: int, index: int, place: int) -> None:
        self.spaces.setdefault(pile, []).insert(index, place)
        if path := self.path(pile):
            space = list(coordinates(place))
            self.patch.append({"op": "add", "path": f"{path}.spaces/{index}", "value": space})

    def lay_all(self, pile: int, places: list[int]) -> None:
        if self.spaces.get(pile, []) != places:
            self.spaces[pile] = places
            if path := self.path(pile):
                spaces = self._coordinates(pile)
                self.patch.append({"op": "replace", "path": f"{path}.spaces", "value": spaces})

    def arrange(self, pile: int, wanted: list[int | None], data: Mapping[int, Data]) -> None:
        """Makes the pile this list. Cards that look the same are not told apart."""
        held, path = self.piles[pile], self.path(pile)
        have = [repr(self.whole(card)) for card in held]
        for card in held:
            if card is not None:
                del self.where[card], self.cards[card]
        self.piles[pile] = wanted[:]
        for card in wanted:
            if card is not None:
                self.where[card], self.cards[card] = pile, data[card]
        if path:
            self.patch += _rearranging(path, have, list(map(self.whole, wanted)))


def _rearranging(path: str, have: list[str], values: list[Data | None]) -> Patch:
    want, patch = list(map(repr, values)), Patch()
    spare, missing = Counter(have) - Counter(want), Counter(want) - Counter(have)

    def replace(index: int, wanted: int) -> None:
        spare[have[index]] -= 1
        missing[want[wanted]] -= 1
        have[index] = want[wanted]
        patch.append({"op": "replace", "path": f"{path}/{index}", "value": values[wanted]})

    for index in range(min(len(have), len(want))):
        if spare[have[index]] and missing[want[index]]:
            replace(index, index)
    for index, look in enumerate(want):
        if missing[look]:
            replace(next(at for at, one in enumerate(have) if spare[one]), index)
    for index, look in enumerate(want):
        if have[index] != look:
            start = have.index(look, index)
            have.insert(index, have.pop(start))
            patch.append({"op": "move", "from": f"{path}/{start}", "path": f"{path}/{index}"})
    return patch
