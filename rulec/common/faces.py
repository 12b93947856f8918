"""What a card's face holds, for whatever draws it: a page, a terminal or a printer.

| Key | Holds |
|---|---|
| `name`, `title` | Its name in the rules, and as it is read |
| `colour`, `light` | A CSS colour, and whether dark ink must stand on it |
| `image`, `icon`, `pips` | Its picture, which is the first of these that it has. Pips are icons |
| `corner` | A small icon for its sort |
| `suit`, `initial` | A word for its sort, where only the colour would tell; and its first letters |
| `index` | Only if it is just a rank and a suit, and is drawn as a playing card: the rank |
| `facts` | Its fields, each at a `place`: `cost`, `corner`, `middle`, `line` or `foot` |
| `kind`, `line` | Its kind, if that tells anything; and the type line |
| `paragraphs`, `text` | Its rules, each with `text` and `is_alternative`; and all as one |
| `tags`, `marks`, `down` | Keywords and what has become of it (`conditions.Mark`); their texts |
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from rulec.common.conditions import marks, paragraphs, text_now
from rulec.common.described import Described, Holder, Json, innermost
from rulec.common.facts import Facts
from rulec.common.hidden import HIDDEN
from rulec.common.labels import label, look_of
from rulec.common.text import capital, colour_named, spoken, term

_PALETTE = ("#3b6ea5", "#b5532f", "#3f8560", "#86539b", "#a3762a", "#2f8088", "#ad4468", "#5d6b7a")
_LONGEST_INDEX = 3
_COURT = ("Jack", "Queen", "King", "Ace")
_MOST_PIPS = 6
# White has less than 3:1 of contrast on a colour that is brighter.
_LIGHT = 0.3


class Faces(Facts):
    def __init__(self, game: Described) -> None:
        super().__init__(game)
        self.printed = game.cards
        self._faces: dict[tuple[str, str], Json] = {}
        self._wordy = {card["kind"] for card in self.printed.values() if card["text"]}
        # The colour of each enum member that has no look.
        self.members = {
            member: _PALETTE[number % len(_PALETTE)]
            for members in game.enums.values()
            for number, member in enumerate(members)
        }

    def face(self, card: Mapping[str, Any], in_closed_pile: bool = False) -> Json:
        """For a card as a view or `Ruleset.cards` gives it. The result may be shared.

        In a pile that not all see, a card lies face down unless it was turned.
        """
        card = {"facing": "down", **card} if in_closed_pile else card
        is_changed = any(card.get(key) for key in ("token", "gained", "lost", "facing"))
        if is_changed or card["fields"] != self.printed[card["name"]]["fields"]:
            return self._face(card)
        key = spoken().code, card["name"]
        if key not in self._faces:
            self._faces[key] = self._face(card)
        return self._faces[key]

    def _face(self, card: Mapping[str, Any]) -> Json:
        game, name, kind = self.game, card["name"], card["kind"]
        holder = game.kinds[kind]
        facts = list(self._placed(card, holder))
        members = self._members(card, holder)
        tags = marks(game, card)
        kind_words = label(game, kind) if len(game.kinds) > 1 else ""
        line = [fact["value"] for fact in facts if fact["place"] == "line"] + [kind_words]
        face = {
            "name": name,
            "title": term(name),
            "kind": capital(kind_words),
            "line": " · ".join(capital(words) for words in line if words),
            "text": text_now(game, card),
            "paragraphs": [one._asdict() for one in paragraphs(game, card)],
            "facts": facts,
            **self._picture(card, members, facts),
        }
        if tags:
            face["tags"], face["marks"] = [t._asdict() for t in tags], [t.text for t in tags]
            face["down"] = card.get("facing") == "down"
        # A board's square that only shows a playing card, and takes a chip, looks like that card.
        others = self._cards_named(card)
        fields = [one for one in holder.fields.values() if innermost(one["type"])["is"] != "player"]
        is_square = len(others) == len(fields) == 1 and kind not in self._wordy
        index = self._rank(others[0] if is_square else card)
        return face | {"index": index} if index and not face["image"] else face

    def _rank(self, card: Mapping[str, Any]) -> str | None:
        """Only for a card that is no more than a rank and a suit."""
        kind, holder = card["kind"], self.game.kinds[card["kind"]]
        facts, members = list(self._placed(card, holder)), self._members(card, holder)
        numbers = [fact for fact in facts if fact["type"] == "number"]
        is_simple = len(numbers) <= 1 and len(facts) == len(numbers) + len(members) <= 2
        is_simple &= all(field["seen_by"] == "all" for field in holder.fields.values())
        is_simple &= all(fact["place"] != "cost" for fact in facts)
        is_only_sort = len(self.game.kinds) == 1 or kind == "PlayingCard"
        is_plain = is_simple and is_only_sort and kind not in self._wordy
        return _index(card["name"], members, numbers) if is_plain else None

    def _cards_named(self, card: Mapping[str, Any]) -> list[Json]:
        """The cards whose names it prints."""
        fields = self.game.kinds[card["kind"]].fields.values()
        names = (
            one["name"] for one in fields if one["type"]["is"] == "name" and not one["changes"]
        )
        values = (card["fields"][name] for name in names)
        return [self.printed[one] for one in values if isinstance(one, str) and one in self.printed]

    def _placed(self, card: Mapping[str, Any], holder: Holder) -> Iterator[Json]:
        shown = (holder.fields[name] for name in card["fields"] if name in holder.fields)
        # A creature's strength takes the place of the power that it is worked out from.
        sources = {
            source
            for field in shown
            if "hidden" not in look_of(self.game, field) and field["type"]["is"] == "int"
            for source in field["computed_from"] or ()
        }
        for fact in self.facts(card["fields"], holder):
            field = holder.fields[fact["name"]]
            given = look_of(self.game, field).get("place")
            if given == "cost" or (not given and "cost" in field["uses"]):
                yield from self._cost(fact, field, is_guessed=not given)
            elif given in ("corner", "middle", "foot"):
                yield fact | {"place": given}
            elif (
                fact["type"] == "member" and field["type"]["is"] == "enum" and not field["changes"]
            ):
                yield fact | {"place": "line"}
            else:
                is_source = fact["type"] == "number" and fact["name"] in sources
                is_minor = is_source or "backstage" in field["uses"]
                yield fact | {"place": "foot" if is_minor else "middle"}

    def _cost(self, fact: Json, field: Json, *, is_guessed: bool) -> Iterator[Json]:
        """A cost is given in what it is paid with. Its `label` is empty if that is not known."""
        purse, is_only_cost = field.get("paid_from"), fact["name"] in ("cost", "price")
        if fact["type"] == "number" and fact["value"] < 0:
            yield fact | {"place": "middle"}
        elif purse and not (field["group"] or field["index"]):
            own = {"icon": fact["icon"]} if is_only_cost and "icon" in fact else {}
            bare = {key: part for key, part in fact.items() if key not in ("icon", "image")}
            unit = {"label": label(self.game, purse, "player"), **self.hints(purse), **own}
            yield bare | unit | {"place": "cost"}
            if is_guessed and not is_only_cost:
                yield fact | {"place": "middle"}
        else:
            is_bare = is_only_cost and "label" not in look_of(self.game, field)
            yield fact | {"place": "cost"} | ({"label": ""} if is_bare else {})

    def _members(self, card: Mapping[str, Any], holder: Holder) -> list[str]:
        """Those that say what sort of card it is. They are the same for all who see it."""
        return [
            value
            for name, field in holder.fields.items()
            if innermost(field["type"])["is"] == "enum" and field["seen_by"] == "all"
            if field["computed_from"] is None and not field["group"]
            if isinstance(value := card["fields"][name], str) and value is not HIDDEN
            if field["type"]["is"] == "enum" or colour_named(value)
        ]

    def _picture(self, card: Mapping[str, Any], members: list[str], facts: list[Json]) -> Json:
        # A card that stands for another takes its suit.
        kind, others = card["kind"], self._cards_named(card)
        sorts = members + [m for o in others for m in self._members(o, self.game.kinds[o["kind"]])]
        suit: Json = {}
        for member in reversed(sorts):
            suit |= self.hints(member)
        own, of_kind = self.hints(card["name"]), self.hints(kind)
        amounts = [f for f in facts if f["type"] == "number" and f["place"] == "middle"]
        most = max((f for f in amounts if "group" in f), key=lambda f: f["value"], default={})
        plain = _PALETTE[list(self.game.kinds).index(kind) % len(_PALETTE)]
        hinted = (one["colour"] for one in (own, suit, of_kind, most) if "colour" in one)
        colour = next(hinted, self.members[members[0]] if members else plain)
        coloured = next((one for one in members if "colour" in self.hints(one)), None)
        named = coloured or next(iter(members), None)
        needs_words = named and "icon" not in self.hints(named) and (coloured or not own | of_kind)
        words = label(self.game, named) if named and needs_words else ""
        pictured = [fact for fact in amounts if "icon" in fact and fact["value"] > 0]
        has_pips = sum(fact["value"] for fact in pictured) <= _MOST_PIPS
        return {
            "colour": colour,
            "light": _luminance(colour) > _LIGHT,
            "image": own.get("image") or of_kind.get("image") or suit.get("image"),
            "icon": own.get("icon") or of_kind.get("icon") or suit.get("icon"),
            "pips": [f["icon"] for f in pictured for _ in range(f["value"])] if has_pips else [],
            "corner": suit.get("icon") or own.get("icon") or of_kind.get("icon"),
            "suit": words,
            "initial": self._initial(named) if named and words else "",
        }

    def _initial(self, member: str) -> str:
        """`R` for red, but `Go` and `Gr` for gold and green."""
        enum = next(members for members in self.game.enums.values() if member in members)
        words, others = label(self.game, member), [label(self.game, n) for n in enum if n != member]
        starts = (words[:length] for length in range(1, _LONGEST_INDEX))
        own = (start for start in starts if not any(one.startswith(start) for one in others))
        return capital(next(own, words[:_LONGEST_INDEX]))


def _luminance(colour: str) -> float:
    digits = (colour if colour.startswith("#") else colour_named(colour) or "#000")[1:]
    digits = "".join(2 * digit for digit in digits) if len(digits) == 3 else digits
    red, green, blue = (float((part / 255) ** 2.2) for part in bytes.fromhex(digits))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _index(name: str, members: list[str], numbers: list[Json]) -> str:
    """The corner of a card that is only a rank and a suit: `QS` has Q, and `Blue 4` has 4."""
    rank = str(numbers[0]["value"]) if numbers else ""
    if len(name) > _LONGEST_INDEX:
        last = name.split()[-1]
        return "★" if last == "Joker" else last[0] if last in _COURT else rank or name[0]
    if members and len(name) > 1 and name[-1].lower() == members[0][0].lower():
        name = name[:-1]
    return rank if (name, rank) == ("T", "10") else name
