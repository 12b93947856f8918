"""The numbered list of a player's moves, and what their typing means."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from rich.text import Text

import rulec
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Card, Wording
from rulec_dsl.model import Action, EffectType
from rulec_dsl.model.walking import kinds_in

_MOST_SHOWN = 60


def fold(text: str) -> str:
    """Typing without its case, its width, its spacing, and `_` for a space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


class Menu:
    def __init__(
        self, wording: Wording, offers: Sequence[rulec.Offer], view: Mapping[str, Any]
    ) -> None:
        self._wording, self._view = wording, view
        self._offers = {offer.move: offer for offer in offers if not offer.reasons}
        # A name that a move must follow with its place stands for cards that differ.
        self._clashing = {
            name
            for offer in self._offers.values()
            for name, word in zip(offer.move.args, offer.words, strict=True)
            if word.startswith(f"{name} (") and ", copy " in word
        }
        moves, own = list(self._offers), view["players"][view["seat"]]
        held = {card["name"] for name in wording.hands for card in own[name] if card}
        self.moves: list[rulec.Move] = []
        for action in dict.fromkeys(move.action for move in moves):
            named = {move: next(self._cards(move), "") for move in moves if move.action == action}
            # Cards from the hand come in the order that the hand is shown in.
            from_hand = held.issuperset(named.values())
            self.moves += sorted(named, key=lambda m: wording.order[named[m]] if from_hand else 0)
        self.cards = {name for move in moves for name in self._cards(move)}

    def show(
        self, screen: Screen, described: Collection[str] = (), containing: str | None = None
    ) -> None:
        """Actions, and cards that are not `described` yet, are described where they first come."""
        listed = self.containing(containing or "")
        shown = listed[:_MOST_SHOWN] if containing is None else listed
        digits = len(str(len(self.moves)))
        seen, explained = set(described), set[str]()
        several = len({move.action for move in self.moves}) > 1
        rows = []
        for number, move in shown:
            about = self._about(move, seen)
            action = self._wording.model.actions.get(move.action)
            if action and action.sentence and move.action not in explained:
                explained.add(move.action)
                is_clear = not several and len(move.args) == len(list(self._cards(move))) == 1
                is_alone = sum(other.action == move.action for other in self.moves) == 1
                if is_alone and not about and not is_clear:
                    about = Text(action.sentence, "dim")
                elif not is_clear and not _uses_effect(action):
                    rows.append((Text(" " * (digits + 2) + action.sentence, "dim"), Text()))
            rows.append((Text.assemble((f"{number:>{digits}}.", "bold"), " ", move.text), about))
        if any(about for _, about in rows):
            screen.details(rows, 1)
        else:
            screen.grid([label for label, _ in rows], 1)
        if len(shown) < len(listed):
            more = len(listed) - len(shown)
            screen.line(f"and {more} more: type `moves` for all, or `moves WORD`.", indent=1)

    def containing(self, typed: str) -> list[tuple[int, rulec.Move]]:
        """The moves that have all these words in them, with their numbers."""
        words = fold(typed).split()
        numbered = enumerate(self.moves, 1)
        return [(n, move) for n, move in numbered if all(w in fold(move.text) for w in words)]

    def find(self, typed: str) -> rulec.Move | None:
        """The one move that has this number or this text."""
        key = fold(typed).removesuffix(".")
        if key.isdecimal():
            number = int(key) if len(key) < 10 else 0
            return self.moves[number - 1] if 1 <= number <= len(self.moves) else None
        if not typed:
            return self.moves[0] if len(self.moves) == 1 else None
        for matches in (
            [move for move in self.moves if move.text == typed],
            [move for move in self.moves if fold(move.text) == fold(typed)],
        ):
            if len(matches) == 1:
                return matches[0]
        return None

    def find_by_arguments(self, typed: str) -> rulec.Move | None:
        """`2c` for `play 2C`, where no other move has these arguments."""
        matches = [m for m in self.moves if fold(m.text.partition(" ")[2]) == fold(typed)]
        return matches[0] if len(matches) == 1 and fold(typed) else None

    def spelt(self, typed: str) -> str:
        """The typing, with each action, card and enum member spelt as the ruleset spells it."""
        model = self._wording.model
        members = [member for enum in model.enums.values() for member in enum.members]
        actions = {fold(name): name for name in [*model.actions, *(m.action for m in self.moves)]}
        names = {fold(name): name for name in ["Player", *members, *model.faces]}
        words, spelt = fold(typed).split(), list[str]()
        while words:
            known = names if spelt else actions
            sizes = range(min(len(words), 20), 0, -1)
            size = next((n for n in sizes if " ".join(words[:n]) in known), 1)
            phrase, words = " ".join(words[:size]), words[size:]
            spelt.append(known.get(phrase, phrase))
        return " ".join(spelt)

    def _about(self, move: rulec.Move, seen: set[str]) -> Text:
        wording, names = self._wording, list(self._cards(move))
        picked = list(self._picked(move))
        if copies := [self._copy(*one) for one in picked if one[0]["name"] in self._clashing]:
            return Text("; ".join(copies), "cyan")
        if len(names) != 1:
            return Text()
        card, action = wording.printed[names[0]], wording.model.actions.get(move.action)
        if action and _uses_effect(action):
            return wording.effect(picked[0][0] if picked else card, move.text.rpartition(": ")[2])
        if card["name"] in seen or wording.is_plain(card):
            return Text()
        seen.add(card["name"])
        types = [binder.local.type for binder in action.chosen] if action else []
        is_one_kind = any(len(kinds_in(one)) == 1 for one in types)
        return wording.about(picked[0][0] if picked else card, kind=not is_one_kind)

    def _picked(self, move: rulec.Move) -> Iterator[tuple[Card, list[Card | None]]]:
        """The move's cards as they are now, each with its pile."""
        for place in filter(None, self._offers[move].places):
            pile: Any = reduce(getitem, place[:-1], self._view)  # type: ignore[arg-type]
            if card := pile[place[-1]]:
                yield card, pile

    def _copy(self, card: Card, pile: Sequence[Card | None]) -> str:
        """`Rat 2 of 3: damage 1`, counted from the left of its pile."""
        same = [one for one in pile if one and one["name"] == card["name"]]
        number = next(at for at, one in enumerate(same, 1) if one is card)
        facts = ", ".join(self._wording.brief_facts(card, False, {}))
        which = card["name"] + f" {number} of {len(same)}" * (len(same) > 1)
        return f"{which}: {facts}" if facts else which

    def _cards(self, move: rulec.Move) -> Iterator[str]:
        return (a for a in move.args if isinstance(a, str) and a in self._wording.printed)


def _uses_effect(action: Action) -> bool:
    return any(isinstance(binder.local.type, EffectType) for binder in action.chosen)
