"""A seat's view as a vector of numbers, laid out by the ruleset's description.

Only the view is read, so a vector tells no more than the view does. `Encoder.names` and the table
in `docs/adapters.md` say what each entry is.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import Any, TypeAlias

import rulec
from rulec.common import limits
from rulec.common.described import Described, Holder, Json

MOST_ENTRIES = 2_000_000
_MOST_COUNTED = 20
# The spaces of a growing grid that have ids.
_NEAR = range(-10, 11)

# A list of floats, or the memory of an array. Either is quicker to index than an array.
Vector: TypeAlias = Any
# Adds one value of a view to the vector, for the seat that sees it.
Writer: TypeAlias = Callable[[Vector, Any, int], None]


class Entries:
    """The names and bounds of a vector's numbers."""

    def __init__(self, described: Described, players: int) -> None:
        self._described = described
        self.names: list[str] = []
        self.bounds: list[tuple[float, float]] = []
        self._seats = ["me", *(f"left {steps}" for steps in range(1, players))]
        members = (member for enum in described.enums.values() for member in enum)
        self._words = list(dict.fromkeys([*described.cards, *members]))

    def _entry(self, name: str, low: float, high: float) -> int:
        if len(self.names) == MOST_ENTRIES:
            raise rulec.InvalidSettings(
                f"An observation of {self._described.data['title']} would have more than "
                f"{MOST_ENTRIES:,} numbers. Declare each pile with only the kinds of card that it "
                "holds."
            )
        self.names.append(name)
        self.bounds.append((low, high))
        return len(self.names) - 1

    def _one_hot(self, name: str, keys: Iterable[Any], most: float = 1) -> dict[Any, int]:
        return {key: self._entry(f"{name}/{key}", 0, most) for key in keys}


class Encoder(Entries):
    def __init__(self, described: Described, players: int, actions: rulec.Actions) -> None:
        super().__init__(described, players)
        self._kinds = {kind["name"]: kind for kind in described.data["kinds"]}
        self._own_seat = self._one_hot("seat", range(players))
        self._over, self._sealed = self._entry("over", 0, 1), self._entry("sealed", 0, 1)
        self._waiting = self._player("waiting", 1)
        self._phase = self._one_hot("phase", described.phases, inf)
        self._chosen_count = self._entry("chosen/count", 0, inf)
        self._chosen = self._one_hot("chosen/holds", self._words, inf)
        self._table = self._holder("table", described.table)
        self._holders = [self._holder(name, described.player) for name in self._seats]
        self._pending = [
            self._entry(f"pending/{step}", 0, actions.count) for step in range(1, actions.steps)
        ]
        self._pieces = self._one_hot("pending/holds", actions.pieces, inf)

    def write(self, out: Vector, view: Json, seat: int, pending: tuple[int, ...]) -> None:
        """`out` holds zeros, and `pending` are the actions of the move that is begun."""
        out[self._own_seat[seat]] = 1.0
        out[self._over] += "result" in view
        out[self._sealed] += "sealed" in view
        for other in view["waiting"]:
            self._waiting(out, other, seat)
        for phase in view["phase"]:
            out[self._phase[phase]] += 1
        for item in view["asking"]["chosen"] if "asking" in view else ():
            out[self._chosen_count] += 1
            if isinstance(item, str) and item in self._chosen:
                out[self._chosen[item]] += 1
        self._table(out, view["table"], seat)
        for other, write in enumerate(self._holders, seat - len(self._holders)):
            write(out, view["players"][other], seat)
        for step, action in enumerate(pending):
            if pending[0] in self._pieces:
                out[self._pieces[action]] += 1
            else:
                out[self._pending[step]] += action + 1

    def _faces(self, kinds: Iterable[str]) -> list[str]:
        return [name for name, card in self._described.cards.items() if card["kind"] in kinds]

    def _holder(self, name: str, holder: Holder) -> Writer:
        """The table or a player. The state of its cards is summed by their names."""
        cards: dict[str, Writer] = {}
        write = self._fields(name, holder, cards, False)
        kinds = [kind for pile in holder.piles.values() for kind in pile["holds"]]
        for kind in kinds:
            piles = self._described.kinds[kind].piles.values()
            kinds += {one for pile in piles for one in pile["holds"]}.difference(kinds)
        for face in self._faces(kinds):
            if write_card := self._card(f"{name}/cards/{face}", face, cards):
                cards[face] = write_card
        return write

    def _card(self, name: str, face: str, cards: Mapping[str, Writer]) -> Writer | None:
        """None if the card's name tells all."""
        described, parts = self._described, dict[str, Writer]()
        kind = self._kinds[described.cards[face]["kind"]]
        piles, fields = described.kinds[kind["name"]]
        state = Holder(piles, {key: field for key, field in fields.items() if field["changes"]})
        if any(state):
            parts["fields"] = self._fields(name, state, cards, True)
        # In any other pile, a card that lies face up is just a known card.
        turning = (pile["holds"] for pile in described.data["piles"] if pile["face_down_seen_by"])
        if kind["may_turn"] and any(kind["name"] in holds for holds in turning):
            parts["facing"] = _counting(self._one_hot(f"{name}/facing", ("up", "down"), inf))
        if kind["may_be_token"]:
            parts["token"] = _adding(self._entry(f"{name}/token", 0, inf))
        printed = (rule["name"] for rule in described.data["card_rules"].get(face, ()))
        lost = [rule for rule in printed if rule in kind["may_lose"]]
        for key, rules in {"gained": kind["may_gain"], "lost": lost}.items():
            if rules:
                parts[key] = _naming(self._one_hot(f"{name}/{key}", dict.fromkeys(rules), inf))
        return _by_key(parts, {}) if parts else None

    def _fields(
        self, name: str, holder: Holder, cards: Mapping[str, Writer], summed: bool
    ) -> Writer:
        def one(path: str, part: Json) -> Writer:
            if "holds" in part:
                return self._pile(path, part, cards, not summed and part["seen_by"] != "owner")
            return self._value(path, part["type"], summed)

        def keyed(path: str, parts: Mapping[str, Json], is_entry: bool) -> Writer:
            writers, unknown = dict[str, Writer](), dict[str, int]()
            for key, part in parts.items():
                if part["index"] and not is_entry:
                    entries = dict.fromkeys(self._described.enums[part["index"]], part)
                    writers[key] = keyed(f"{path}/{key}", entries, True)
                    continue
                writers[key] = one(f"{path}/{key}", part)
                if "type" in part and self._may_be_unknown(name, part):
                    unknown[key] = self._entry(f"{path}/{key}/unknown", 0, inf if summed else 1)
            return _by_key(writers, unknown)

        write, piles = keyed(name, holder.fields | holder.piles, False), holder.piles.items()
        grids = [self._grid(f"{name}/{key}", pile) for key, pile in piles if pile["grid"]]
        return _in_turn([write, *grids]) if grids else write

    @staticmethod
    def _may_be_unknown(holder: str, field: Json) -> bool:
        if field["owner"] == "card":
            # Any may have changed out of sight. A `maybe` has `known` for that.
            return bool(field["seen_by"] != "all" or field["type"]["is"] != "maybe")
        return field["seen_by"] not in ("all", "owner" if holder == "me" else "others")

    def _grid(self, name: str, pile: Json) -> Writer:
        """It is given all the holder's fields, since the cards and their spaces are two of them."""
        faces, key, size = self._faces(pile["holds"]), pile["name"], pile["grid"]["size"]
        across, down = (range(1, side + 1) for side in size) if size else (_NEAR, _NEAR)
        spaces = {
            (column, row): (
                self._entry(f"{name}/at/{column},{row}/count", 0, 1),
                self._one_hot(f"{name}/at/{column},{row}/holds", faces),
            )
            for row in down
            for column in across
        }

        def write(out: Vector, fields: Mapping[str, Any], seat: int) -> None:
            for card, (column, row) in zip(fields[key], fields[f"{key}.spaces"], strict=True):
                if (column, row) in spaces:
                    filled, holds = spaces[column, row]
                    out[filled] = 1.0
                    if card is not None:
                        out[holds[card["name"]]] = 1.0

        return write

    def _pile(self, name: str, pile: Json, cards: Mapping[str, Writer], ordered: bool) -> Writer:
        faces, most = self._faces(pile["holds"]), limits.CARDS_IN_GAME
        size, unknown = (self._entry(f"{name}/{what}", 0, most) for what in ("count", "unknown"))
        copies = self._one_hot(f"{name}/holds", faces, most)
        self._one_hot(f"{name}/position", faces if ordered else (), most)
        gap = len(faces)

        def write(out: Vector, held: list[Any], seat: int) -> None:
            if not held:
                return
            out[size] += len(held)
            if not any(held):
                out[unknown] += len(held)
                return
            position = 0.0
            for card in held:
                position += 1.0
                if card is None:
                    out[unknown] += 1.0
                    continue
                index = copies[card["name"]]
                # An ordered pile is written only once.
                if ordered and not out[index]:
                    out[index + gap] = position
                out[index] += 1.0
            for card in held if cards else ():
                if card and card["name"] in cards:
                    cards[card["name"]](out, card, seat)

        return write

    def _value(self, name: str, type_: Json, summed: bool) -> Writer:
        """`summed` entries may be added to more than once."""
        most = inf if summed else 1
        match type_:
            case {"is": "int", "low": low, "high": high}:
                # A value that is not there reads as 0.
                least = 0 if low is not None and low >= 0 else (-inf if summed else low or -inf)
                greatest = inf if summed or high is None else max(high, 0)
                return _adding(self._entry(name, least, greatest))
            case {"is": "bool"}:
                return _adding(self._entry(name, 0, most))
            case {"is": "space"}:
                x, y = (_adding(self._entry(f"{name}/{axis}", -inf, inf)) for axis in "xy")
                return _in_turn([lambda o, at, s: x(o, at[0], s), lambda o, at, s: y(o, at[1], s)])
            case {"is": "enum", "enum": enum}:
                return _counting(self._one_hot(name, self._described.enums[enum], most))
            case {"is": "card" | "name", "kinds": kinds}:
                return _counting(self._one_hot(name, self._faces(kinds), most))
            case {"is": "target"}:
                card = self._value(f"{name}/card", type_ | {"is": "card"}, summed)
                player = self._player(f"{name}/player", most)
                return lambda out, one, seat: (card if type(one) is str else player)(out, one, seat)
            case {"is": "effect"}:
                faces = self._one_hot(name, self._described.cards, most)
                count = _counting(faces)
                return lambda out, text, seat: count(
                    out, text if text in faces else text.rpartition(": ")[0], seat
                )
            case {"is": "player"}:
                return self._player(name, most)
            case {"is": "maybe", "item": item}:
                write = self._items(f"{name}/known", self._value(f"{name}/is", item, summed), most)
                return lambda out, value, seat: write(out, [value], seat)
            case {"is": "list", "item": item}:
                return self._items(f"{name}/count", self._held(f"{name}/holds", item))
        return _in_turn([])

    def _held(self, name: str, item: Json) -> Writer:
        """The items of a list. Small numbers, such as dice, are counted as well as summed."""
        add, low, high = self._value(name, item, True), item.get("low"), item.get("high")
        if low is None or high is None or high - low >= _MOST_COUNTED:
            return add
        counts = self._one_hot(name, range(low, high + 1), inf)

        def write(out: Vector, number: int, seat: int) -> None:
            add(out, number, seat)
            # Nothing holds a list's items to their range.
            if number in counts:
                out[counts[number]] += 1

        return write

    def _player(self, name: str, most: float) -> Writer:
        entries = list(self._one_hot(name, self._seats, most).values())

        def write(out: Vector, other: int, seat: int) -> None:
            if other != rulec.CHANCE:
                out[entries[(other - seat) % len(entries)]] += 1

        return write

    def _items(self, name: str, write_item: Writer, most: float = inf) -> Writer:
        count = self._entry(name, 0, most)

        def write(out: Vector, items: list[Any], seat: int) -> None:
            for item in items:
                out[count] += 1
                if item is not None:
                    write_item(out, item, seat)

        return write


def _by_key(writers: Mapping[str, Writer], unknown: Mapping[str, int]) -> Writer:
    pairs = list(writers.items())

    def write(out: Vector, values: Mapping[str, Any], seat: int) -> None:
        for key, write_one in pairs:
            if (value := values.get(key)) is not None:
                write_one(out, value, seat)
            elif key in unknown:
                out[unknown[key]] += 1

    return write


def _naming(indexes: Mapping[str, int]) -> Writer:
    def write(out: Vector, abilities: Iterable[Mapping[str, str]], seat: int) -> None:
        for ability in abilities:
            out[indexes[ability["name"]]] += 1

    return write


def _in_turn(writers: list[Writer]) -> Writer:
    def write(out: Vector, value: Any, seat: int) -> None:
        for write_one in writers:
            write_one(out, value, seat)

    return write


def _adding(index: int) -> Writer:
    def write(out: Vector, number: int, seat: int) -> None:
        out[index] += number

    return write


def _counting(indexes: Mapping[Any, int]) -> Writer:
    def write(out: Vector, key: Any, seat: int) -> None:
        out[indexes[key]] += 1

    return write
