"""The lines of one move, while they are being written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rulec.common.conditions import rule_sentence
from rulec.common.described import Json
from rulec.common.narration.english import is_discard
from rulec.common.narration.gaps import filled
from rulec.common.narration.lines import GameVoice, Line, joined
from rulec.common.text import Said, all_of, fill, gaps_in, say, term


class Draft:
    """`entries` run up to a `pause`. `view` is the seat's, as far as they have been told."""

    def __init__(self, entries: list[Json], move: int, view: Json, voice: GameVoice) -> None:
        self.entries, self.move, self.view, self.voice = entries, move, view, voice
        self.wording, self.game = voice.wording, voice.wording.game
        self.lines: list[Line] = []
        # The last entry that is being told, and its place among all the changes.
        self.entry: Json = {}
        self.change = 0
        # By seat: the picks of its move, whose plain results need no telling, and its cards.
        self.picks: dict[int, list[Said]] = {}
        self.named: dict[int, Counter[str | None]] = {}
        # Where those cards have gone, so that other copies are not taken for them.
        self._lying: dict[tuple[int, str], Json] = {}
        self.is_by_hand = any(entry["type"] == "edit" for entry in entries)
        # Whose `{paid}` has been told, under which rule, and the lines that would tell it again.
        self.has_paid: set[tuple[int | None, str | None]] = set()
        self.payments: set[int] = set()

    @property
    def is_set_up(self) -> bool:
        return self.move == 0

    @property
    def all_picks(self) -> list[Said]:
        return [pick for picks in self.picks.values() for pick in picks]

    def add(self, words: str, cards: Sequence[str | None] = (), **marks: Any) -> None:
        rule = marks.setdefault("rule", self.entry.get("rule"))
        marks.setdefault("why", self._why(rule) if rule else "")
        marks.setdefault("type", self.entry["type"])
        if self.is_by_hand:
            marks["bookkeeping"] = False
        elif rule in self.game.cards and self.voice.card(rule) not in words:
            words = say("{card}: {result}", card=self.voice.card(rule), result=words)
        parts = self.voice.parts(words)
        mentioned = (part["card"] for part in parts if isinstance(part, dict) and "card" in part)
        names = tuple(filter(None, cards)) or tuple(dict.fromkeys(mentioned))
        self.lines.append(
            Line(joined(parts), parts, move=self.move, change=self.change, cards=names, **marks)
        )

    def tell(self, line: Json, given: Mapping[str, Said], plain: str, **marks: Any) -> None:
        """By a line of the ruleset's `wording`. If it is empty, `plain` is folded away."""
        if not line["log"]:
            self.add(plain, bookkeeping=True, **marks)
            return
        if "paid" in gaps_in(line["log"]) and "paid" not in given:
            if any(
                step["path"] == "/sealed" and "value" in step for step in self.entries[-1]["patch"]
            ):
                # A sealed move has cost nothing yet.
                self.add(plain, **marks)
                return
            given = {**given, "paid": self._paid(marks.get("seat"))}
        self.add(filled(line["log"], given, self.view, self.voice), key=line["key"], **marks)

    def _paid(self, seat: int | None) -> str:
        """By how much the player's numbers fall in this move, but for what other rules take."""
        fallen: Counter[str] = Counter()
        # A move that a rule has asked for runs under that rule.
        rule = next(one["rule"] for one in self.entries if one["type"] != "move")
        rule = rule if self.entry["type"] == "move" else self.entry["rule"]
        for entry in self.entries:
            is_own = seat is not None and entry.get("seat") == seat and entry["rule"] == rule
            if is_own and "was" in entry and entry["was"] > entry["value"]:
                fallen[entry.get("member") or entry["field"]] += entry["was"] - entry["value"]
                self.has_paid.add((seat, rule))
        return all_of(self.voice.amount(*one) for one in fallen.items()) or say("nothing")

    def is_in_a_move(self, entry: Json, seat: int | None) -> bool:
        """Whether a move has named these very cards. A hidden one is any one of its `seat`'s."""
        cards: Counter[str | None] = Counter(entry["cards"])
        source: Json = entry.get("from") or entry["in"]
        target: Json = entry.get("to") or source
        if entry["rule"] and not self.follows_a_move():
            return False
        for mover in sorted(self.named, key=lambda mover: mover != seat):
            named, keys = self.named[mover], [(mover, card) for card in cards if card]
            unnamed = (cards - named).total() + min(cards[None], named[None])
            # That it goes on to be discarded is news.
            there = None if is_discard(target["pile"]) else source
            are_there = all(self._lying.get(key, there) == there for key in keys)
            if are_there and unnamed <= (named[None] if mover == seat else 0):
                named[None] -= unnamed
                self._lying |= dict.fromkeys(keys, target)
                return True
        return False

    def follows_a_move(self) -> bool:
        told = (
            line for line in reversed(self.lines) if line.type == "move" or not line.bookkeeping
        )
        return next((line.type == "move" for line in told), False)

    def _why(self, rule: str) -> str:
        """An ability's sentence has gaps, which a card that the move has named may fill."""
        found = self.game.rules.get(rule)
        if not (found and found["parameters"]):
            return term(self.game.sentence(rule))
        printed = self.game.data["card_rules"]
        for card in (card for named in self.named.values() for card in named):
            for use in printed.get(card, ()):
                if use["name"] == rule:
                    return rule_sentence(self.game, use)
        return fill(term(found["text"]), dict.fromkeys(gaps_in(found["text"]), "…"))
