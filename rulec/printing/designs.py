"""What each side of a card holds, as the templates read it. Equal designs print alike."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import rulec
from rulec.common.described import Json, described
from rulec.common.faces import Faces
from rulec.common.labels import label, look
from rulec.common.text import capital, colour_named, harmless, say, say_as, term

_BACKS = ("#7a2430", "#23466e", "#245a44", "#54346e", "#7a5420", "#22585e")
_GREY = "#5d6b7a"
# No card holds more, and measuring a book takes long.
_LONGEST_TEXT = 4_000
# A text field with more letters stands under the rules, and not among the numbers.
_BRIEF = 24
_NEARLY_ALL = 0.75


class Designs(Faces):
    def __init__(self, ruleset: rulec.Ruleset, *, sideways: bool = False) -> None:
        super().__init__(described(ruleset))
        self._ruleset, self._sideways = ruleset, sideways
        # By address: a picture's path in the ruleset, and its bytes.
        self.pictures: dict[str, tuple[str, bytes]] = {}
        self._addresses: dict[str, str] = {}

    def address(self, path: str) -> str:
        if path not in self._addresses:
            data = self._ruleset.file(path)
            self._addresses[path] = address = hashlib.sha256(data).hexdigest()[:24]
            self.pictures[address] = path, data
        return self._addresses[path]

    def front(self, name: str) -> Json:
        card = self.printed[name]
        face = self.face(card)
        design = {key: face[key] for key in ("light", "icon", "corner", "suit", "initial")} | {
            "name": name,
            "title": _printable(face["title"]),
            "colour": _hex(face["colour"]),
            "sideways": self._is_sideways(name),
        }
        if face.get("index"):
            return design | {"style": "plain"} | _rank_and_title(face)
        shown = [fact for fact in face["facts"] if self._tells(fact, card)]
        prose = [fact for fact in shown if _is_prose(fact)]
        brief = [fact for fact in shown if fact not in prose]
        return design | {
            "style": "rich",
            "image": face["image"],
            "pips": face["pips"],
            "line": face["line"] or capital(face["suit"]),
            "token": say_as("card", "token") if card.get("token") else "",
            "cost_word": say_as("card", "Cost"),
            "facts": {
                place: [_fact(fact) for fact in brief if fact["place"] == place]
                for place in ("cost", "corner", "middle", "foot")
            },
            "paragraphs": list(_bounded(_paragraphs(face, prose))),
        }

    def _tells(self, fact: Json, card: Json) -> bool:
        if fact["type"] == "number" and fact["blank"] and "group" not in fact:
            return (card["kind"], fact["name"]) in self._usual
        is_said = _repeats(fact, card) and (card["kind"], fact["name"]) in self._repeating
        return not (fact.get("blank") or is_said)

    @cached_property
    def _repeating(self) -> set[tuple[str, str]]:
        """The text fields that on most cards only repeat a part of the name, and so say nothing."""
        given, repeated = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for card in self.printed.values():
            for fact in self.face(card)["facts"]:
                given[card["kind"], fact["name"]] += not fact.get("blank")
                repeated[card["kind"], fact["name"]] += _repeats(fact, card)
        return {key for key, count in given.items() if repeated[key] >= _NEARLY_ALL * count}

    @cached_property
    def _usual(self) -> set[tuple[str, str]]:
        """The fields that nearly all cards of a kind have, so that a 0 would be missed."""
        cards = self.printed.values()
        kinds = Counter(card["kind"] for card in cards)
        given = Counter((c["kind"], name) for c in cards for name, n in c["fields"].items() if n)
        return {key for key, count in given.items() if count >= _NEARLY_ALL * kinds[key[0]]}

    def back(self, name: str) -> Json:
        kind = self.printed[name]["kind"]
        picture = look(self.game, kind).get("back")
        return self._backs[kind] | {"image": picture and self.address(picture)}

    @cached_property
    def _backs(self) -> dict[str, Json]:
        """By kind. Kinds that can lie hidden in one pile must look alike from behind."""
        game, heaps = self.game, [{kind} for kind in self.game.kinds]
        may_turn = {kind["name"] for kind in game.data["kinds"] if kind["may_turn"]}
        for pile in game.data["piles"]:
            held = set(pile["holds"])
            if pile["seen_by"] != "all" or held & may_turn:
                joined = set().union(*(heap for heap in heaps if heap & held))
                heaps = [heap for heap in heaps if not heap & held] + [joined] * bool(joined)
        heaps.sort(key=lambda heap: (-len(heap), min(map(list(game.kinds).index, heap))))
        backs: dict[str, Json] = {}
        for number, heap in enumerate(heaps):
            names = [name for name, card in self.printed.items() if card["kind"] in heap]
            caption = capital(label(game, *heap)) if len(heap) == 1 < len(heaps) else ""
            back = {
                "style": "back",
                "name": f"back {caption}".strip(),
                "title": _printable(game.data["title"]),
                "line": caption,
                "colour": _BACKS[number % len(_BACKS)],
                "light": False,
                "sideways": all(map(self._is_sideways, names)),
            }
            backs |= dict.fromkeys(heap, back)
        return backs

    def _is_sideways(self, name: str) -> bool:
        looks = (look(self.game, one) for one in (name, self.printed[name]["kind"]))
        return self._sideways or any("sideways" in one for one in looks)


def _repeats(fact: Json, card: Json) -> bool:
    """As a whole word, where words are spaced: grade `A` is no part of "Apple"."""
    if fact["type"] not in ("words", "card") or fact.get("blank"):
        return False
    whole = rf"(?<![^\W\u2e80-\uffff]){re.escape(fact['value'])}(?![^\W\u2e80-\uffff])"
    return bool(re.search(whole, term(card["name"])))


def _fact(fact: Json) -> Json:
    is_number = fact["type"] == "number"
    pictured = fact | fact.get("look", {})
    return {
        "label": _printable(fact["label"]),
        "value": "" if fact["type"] == "truth" else _printable(str(fact["value"])),
        "number": is_number,
        "icon": pictured.get("icon"),
        "image": pictured.get("image"),
        "colour": pictured.get("colour") and _hex(pictured["colour"]),
    }


def _rank_and_title(face: Json) -> Json:
    index, title = face["index"], _printable(face["title"])
    numbers = [str(fact["value"]) for fact in face["facts"] if fact["type"] == "number"]
    if index == face["name"] and len(index) > 1 and index.isalpha():
        # A short name is not a rank, and paper has no preview to give the number.
        return {"index": next(iter(numbers), title[0]), "title": title}
    # Where the name is only the suit and the rank, these say it.
    rest = title.lower().replace(face["suit"].lower(), "").strip()
    return {"index": index, "title": "" if len(face["name"]) <= 3 or rest == index else title}


def _is_prose(fact: Json) -> bool:
    return fact["type"] == "words" and fact["place"] == "middle" and len(fact["value"]) > _BRIEF


def _paragraphs(face: Json, prose: list[Json]) -> Iterator[Json]:
    for keyword in (tag["text"] for tag in face.get("tags", ()) if tag["sort"] == "keyword"):
        if keyword.lower() not in face["text"].lower():
            yield {"text": capital(keyword), "or": ""}
    for one in face["paragraphs"]:
        word = say_as("between a card's effects", "or") if one["is_alternative"] else ""
        yield {"text": one["text"], "or": word}
    for fact in prose:
        words = say("{name}: {value}", name=capital(fact["label"]), value=fact["value"])
        yield {"text": words, "or": "", "prose": True}


def _bounded(paragraphs: Iterable[Json]) -> Iterator[Json]:
    room = _LONGEST_TEXT
    for one in paragraphs:
        yield one | {"text": _printable(one["text"][:room])}
        if (room := room - len(one["text"])) < 0:
            yield {"text": "…", "or": "", "cut": True}
            return


def _printable(text: str) -> str:
    lines = text[:_LONGEST_TEXT].replace("\t", " ").splitlines()
    return "\n".join(map(harmless, lines))


def _hex(colour: str) -> str:
    return colour if colour.startswith("#") else colour_named(colour) or _GREY
