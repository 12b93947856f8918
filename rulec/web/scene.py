"""Lays a view out as a table: which piles are spread, fanned or stacked, and in what order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from attrs import frozen

from rulec.common import places
from rulec.common.described import Holder, Json, innermost
from rulec.common.hidden import HIDDEN
from rulec.common.labels import label, label_of, look, look_of
from rulec.common.text import say, say_as
from rulec.web.looks import Looks

Place: TypeAlias = tuple[str | int, ...]

_MOST_FANNED = 8
_MOST_BACKS = 30


@frozen
class Offered:
    """What the moves on offer name: cards, the piles that sets come from, and grids' spaces."""

    cards: Collection[Place]
    sets_from: Collection[Place]
    spaces: Mapping[Place, Collection[places.Space]]


_NOTHING = Offered((), (), {})


class Scene:
    """One view, laid out. `ids` has what is drawn for each card, pile and space in sight."""

    def __init__(
        self,
        looks: Looks,
        view: Mapping[str, Any],
        offered: Offered = _NOTHING,
        *,
        open_hands: bool = False,
    ) -> None:
        """With `open_hands`, as once the game is over, what is known of a hand lies face up."""
        self._sets_from, self._spaces = offered.sets_from, offered.spaces
        self._looks, self._game = looks, looks.game
        self._backstage = looks.game.used_as("backstage")
        self._seat = view["seat"]
        self._open_hands = open_hands or "result" in view
        self._offered: dict[Place, set[Any]] = {}
        for place in offered.cards:
            self._offered.setdefault(place[:-1], set()).add(place[-1])
        self.ids: dict[Place, list[str]] = {}
        self.table = self._area(("table",), view["table"], self._game.table)
        self.players = [
            self._area(("players", seat), fields, self._game.player)
            for seat, fields in enumerate(view["players"])
        ]
        # Who is the king, or the leader, shows best beside that player.
        for fact in [fact for fact in self.table["facts"] if fact["type"] == "seat"]:
            if fact["place"]:
                continue
            self.table["facts"].remove(fact)
            badge = {"type": "truth", "value": say("yes"), "holder": ["table"]}
            self.players[fact["seat"]]["facts"].insert(0, fact | badge)

    def _area(self, at: Place, values: Json, declared: Holder) -> Json:
        told = {name: value for name, value in values.items() if name not in self._backstage}
        return {
            "facts": [
                fact | {"place": look_of(self._game, declared.fields[fact["name"]]).get("place")}
                for fact in self._looks.facts(told, declared)
            ],
            "piles": self._piles(at, "/".join(map(str, at)), values, declared, True),
        }

    def _piles(
        self, at: Place, id_: str, values: Json, declared: Holder, in_sight: bool
    ) -> list[Json]:
        piles = []
        for name, field in declared.piles.items():
            here, own_id = (*at, name), f"{id_}/{name}"
            if field["index"]:
                row = label_of(self._game, field)
                for member, cards in values[name].items():
                    words = label(self._game, member)
                    piles.append(
                        self._pile((*here, member), f"{own_id}/{member}", cards, field, in_sight)
                        | {"name": say("{row} {member}", row=row, member=words), "row": row}
                        | {"member": words, "icon": look(self._game, member).get("icon")}
                    )
                continue
            notes = self._looks.notes(values, declared, name)
            piles.append(self._pile(here, own_id, values[name], field, in_sight, notes))
            if field["grid"]:
                piles[-1] |= self._grid(here, own_id, field["grid"], places.filled(values, name))
        return piles

    def _grid(self, at: Place, id_: str, grid: Json, filled: list[places.Space]) -> Json:
        """`card` counts among the pile's cards. A growing grid has only the spaces in use."""
        spaces = {*filled, *self._spaces.get(at, ())}
        columns, rows = places.axes(grid, spaces)
        numbers, drawn = {space: n for n, space in enumerate(filled)}, []
        for x, y in sorted(
            product(columns, rows) if grid["size"] else spaces, key=lambda s: s[::-1]
        ):
            name = f"{x},{y}"
            self.ids[(*at, name)] = [f"{id_}/{name}"]
            where = {"column": columns.index(x) + 1, "row": rows.index(y) + 1}
            drawn.append({"id": f"{id_}/{name}", "name": name, "card": numbers.get((x, y))} | where)
        return {"spaces": drawn, "across": len(columns), "down": len(rows)}

    def _pile(
        self,
        at: Place,
        id_: str,
        known: list[Json | None],
        field: Json,
        in_sight: bool,
        notes: Sequence[list[Json]] = (),
    ) -> Json:
        hints = look_of(self._game, field)
        cards = [card if card and self._is_seen(at, field, card) else None for card in known]
        is_held = "hand" in field["uses"] and field["seen_by"] in ("owner", "others")
        # Where a card lies there tells it from its copies.
        is_placed = bool(field["grid"] or field["index"])
        is_lined = bool(notes) or "in_line" in field["uses"]
        is_mine = is_held and at[:-1] == ("players", self._seat)
        sorts = [] if is_placed or notes else self._sorts(cards, hints.get("grouped_by"))
        order = list(range(len(cards)))
        if sorts or (is_mine and field["seen_by"] == "owner" and not is_lined):
            order.sort(key=lambda n: self._game.order.get((cards[n] or {}).get("name", ""), 0))
        if sorts:
            order.sort(key=lambda n: sorts[n]["order"])
        # Copies that look alike may differ by what no view shows, and are then offered apart.
        picked = [(n, cards[n]) for n in self._offered.get(at, ())]
        differing = [card for n, card in picked if card and cards.index(card) != n]
        is_spread = is_mine or is_placed or is_lined or at in self._sets_from
        groups = _groups(cards, order, lambda card: is_spread or card in differing)
        names = Counter(card["name"] for _, card in picked if card)
        wish = "row" if notes or sorts else hints.get("drawn")
        layout = self._layout(at, field, cards, len(groups), is_held, wish)
        # An open pile shows the card that came last.
        is_open = field["seen_by"] != "nobody" and "grows_on_top" not in field["uses"]
        top = len(cards) - 1 if is_open else 0
        if in_sight:
            self.ids[at] = [id_]
        drawn, seen, lies_closed = list[Json](), Counter[str](), self._lies_closed(at, field)
        for group in groups:
            card = cards[group[0]]
            is_spare = len(drawn) >= _MOST_BACKS and not is_placed
            if card is None and (layout == "stack" or is_spare):
                continue
            # A search of a stack is laid out elsewhere, top card and all.
            is_seen = in_sight and (
                layout != "stack" or {top, *self._offered.get(at, ())} <= {*group}
            )
            name = "" if card is None else card["name"]
            seen[name] += 1
            card_id = f"{id_}/{seen[name]}:{name}"
            if is_seen:
                # A move stands for every copy that nothing tells apart.
                for n in group:
                    self.ids[(*at, n)] = [card_id]
                first = (*at, cards.index(card))
                is_alike = card not in differing and (at in self._sets_from or not is_placed)
                if card is not None and first[-1] not in group and is_alike:
                    self.ids.setdefault(first, []).append(card_id)
            drawn.append({"id": card_id, "count": len(group), "at": [*at, group[0]]})
            drawn[-1] |= {"notes": notes[group[0]]} if group[0] < len(notes) else {}
            drawn[-1] |= {"group": sorts[group[0]]} if sorts else {}
            if card is None:
                drawn[-1]["position"] = group[0] + 1
            else:
                fields, declared = card["fields"], self._game.kinds[card["kind"]]
                inner, is_drawn = (*at, group[0], "fields"), in_sight and layout != "stack"
                piles = self._piles(inner, card_id, fields, declared, is_drawn)
                drawn[-1] |= self._looks.face(card, lies_closed) | {"piles": piles}
                drawn[-1] |= {"copy": seen[name]} if names[name] > 1 else {}
        pile = {
            "id": id_,
            "at": list(at),
            "name": label_of(self._game, field),
            "icon": hints.get("icon"),
            "place": hints.get("place"),
            "hidden": bool(hints.get("hidden")),
            "count": len(cards),
            "layout": layout,
            "cards": drawn,
            "held": is_held,
            "lined": is_lined and not is_placed and not sorts,
            "closed": field["seen_by"] == "nobody" or "backstage" in field["uses"],
            "remembered": self._remembered(at, known, cards),
        }
        if layout == "stack":
            pile["top"] = drawn[-1 if is_open else 0]["id"] if cards and cards[top] else None
            pile["top_index"] = top
        return pile

    def _is_seen(self, at: Place, field: Json, card: Json) -> bool:
        """A view also has the cards that its seat only remembers. A move may name those."""
        if card.get("facing") == "up" or at in self._offered:
            return True
        audience = ("facing" in card and field["face_down_seen_by"]) or field["seen_by"]
        if audience in ("all", "nobody"):
            return bool(audience == "all")
        if self._open_hands or at[0] != "players":
            return True
        return self._seat is not None and (at[1] == self._seat) == (audience == "owner")

    def _lies_closed(self, at: Place, field: Json) -> bool:
        """But for the hand, an owner takes a private pile up only to choose from it."""
        hand = next(
            (one for one in self._game.player.piles.values() if "hand" in one["uses"]), None
        )
        is_taken_up = field is hand or at in self._offered or at in self._sets_from
        return field["seen_by"] == "owner" and not (is_taken_up or self._open_hands)

    def _remembered(self, at: Place, known: list[Json | None], seen: list[Any]) -> list[Json]:
        order = [n for n, card in enumerate(known) if card and not seen[n]]
        return [
            self._looks.face(known[first] or {}) | {"count": 1 + len(rest), "at": [*at, first]}
            for first, *rest in _groups(known, order, lambda _: False)
        ]

    def _sorts(self, cards: list[Json | None], name: str | None) -> list[Json]:
        """Each card's group, by the field of this name. Cards that lack it come last."""
        if not (name and any(cards)):
            return []
        return [self._sort(card, name) for card in cards]

    def _sort(self, card: Json | None, name: str) -> Json:
        holder = self._game.kinds[card["kind"]] if card else Holder({}, {})
        if not card or name not in holder.fields or card["fields"][name] in (None, HIDDEN):
            return {"order": [1, 0, ""], "label": say_as("cards in no group", "other")}
        value, field = card["fields"][name], holder.fields[name]
        type_ = innermost(field["type"])
        if type_["is"] == "enum" and isinstance(value, str):
            hints, number = look(self._game, value), self._game.enums[type_["enum"]].index(value)
            shown = {"icon": hints.get("icon"), "colour": hints.get("colour")}
            return {"order": [0, number, ""], "label": label(self._game, value), **shown}
        words = {True: say("yes"), False: say("no")}[value] if type(value) is bool else str(value)
        return {
            "order": [0, value, ""] if isinstance(value, int) else [0, 0, words],
            "label": say("{field}: {value}", field=label_of(self._game, field), value=words),
        }

    def _layout(
        self,
        at: Place,
        field: Json,
        cards: list[Json | None],
        groups: int,
        is_held: bool,
        wish: str | None,
    ) -> str:
        is_blind, is_offered = all(card is None for card in cards), at in self._offered
        if field["grid"]:
            return "grid"
        if field["index"]:
            is_stack = wish == "stack" if wish else places.shows_tops_only(self._game, field)
            return "stack" if is_stack else "column"
        # Cards to choose from are laid open whatever the look says.
        if wish and not is_offered:
            return wish
        if is_held or (is_blind and is_offered and len(cards) <= _MOST_BACKS):
            return "row" if is_offered or at[:-1] == ("players", self._seat) else "fan"
        if field["face_down_seen_by"] and field["seen_by"] == "all" and len(cards) <= _MOST_BACKS:
            return "row"
        if field["seen_by"] == "nobody" or (cards and is_blind):
            return "stack"
        if "heap" in field["uses"] and not field["in_play"]:
            return "stack"
        if field["in_play"] or {"chosen_from", "in_line"} & {*field["uses"]} or wish == "row":
            return "row"
        if at in self._sets_from:
            return "row"
        if "weighed" in field["uses"] or groups <= _MOST_FANNED:
            return "row" if is_offered else "fan"
        return "stack"


def _groups(
    cards: Sequence[Json | None], order: list[int], is_apart: Callable[[Json], bool]
) -> list[list[int]]:
    """Identical cards that lie side by side are drawn once, with a count."""
    groups: list[list[int]] = []
    for n in order:
        card = cards[n]
        if groups and card is not None and card == cards[groups[-1][0]] and not is_apart(card):
            groups[-1].append(n)
        else:
            groups.append([n])
    return groups
