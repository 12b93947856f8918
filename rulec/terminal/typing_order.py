"""Finds the moves that a person means by typing their cards and places, in any order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import rulec
from rulec.common.places import is_set, is_space
from rulec.common.text import term
from rulec.terminal.wording import fold

_SPACE = re.compile(r"(-?\d+),(-?\d+)")


class Picks:
    """For one choice. `cards` are the names of all the game's cards."""

    def __init__(self, offers: Sequence[rulec.Offer], cards: Iterable[str]) -> None:
        self._offers = offers
        self._has_spaces = any(is_space(one) for offer in offers for one in offer.move.args)
        actions = {offer.move.action for offer in offers}
        self._actions = {self._plain(words): one for one in actions for words in (term(one), one)}
        piles = {
            word: place[-1]
            for offer in offers
            for word, place in zip(offer.words, offer.places, strict=True)
            if place and isinstance(place[-1], str) and word.endswith(f" {place[-1]}")
        }
        # `3` will do for `columns 3`, unless it is also another pile.
        short = Counter(piles.values())
        self._words = {self._plain(words): name for name in cards for words in (term(name), name)}
        self._words |= {self._plain(end): word for word, end in piles.items() if short[end] == 1}
        # What an action picks wins over those.
        self._picks: dict[str | None, dict[str, str]] = {None: {}}
        for action, word in {(one.move.action, word) for one in offers for word in _picks(one)}:
            for key in (action, None):
                spellings = dict.fromkeys(map(self._plain, (term(word), word)), word)
                self._picks.setdefault(key, {}).update(spellings)
        self._longest = max(
            (len(key.split()) for key in self._words | self._picks[None]), default=1
        )

    def read(self, typed: str) -> tuple[str | None, list[str]]:
        """The action, if it is given, and the picks. There are none if a word is unknown."""
        text = self._plain(typed)
        starts = (key for key in self._actions if text.startswith(f"{key} "))
        action = max(starts, key=len, default="")
        words, picks = text.removeprefix(action).split(), list[str]()
        known = self._words | self._picks.get(self._actions.get(action), {})
        while words:
            sizes = range(min(len(words), self._longest), 0, -1)
            size = next((n for n in sizes if " ".join(words[:n]) in known), 0)
            if not size:
                return None, []
            picks.append(known[" ".join(words[:size])])
            del words[:size]
        return self._actions.get(action), picks

    def whole(self, typed: str) -> list[rulec.Offer]:
        """The offers, legal or barred, that are made of just what was typed."""
        picks = self.read(typed)[1]
        found = [offer for offer in self.having(typed) if len(_picks(offer)) == len(picks)]
        # Only a set's cards have no order: `attack Rat, Wolf` is not `attack Wolf, Rat`.
        return [offer for offer in found if _is_in_order(offer, picks)]

    def having(self, typed: str) -> list[rulec.Offer]:
        action, picks = self.read(typed)
        wanted = Counter(picks)
        return [
            offer
            for offer in (self._offers if picks else ())
            if action in (None, offer.move.action) and wanted <= Counter(_picks(offer))
        ]

    def _plain(self, text: str) -> str:
        text = _SPACE.sub(r"\1;\2", fold(text)) if self._has_spaces else fold(text)
        return " ".join(re.sub(r"[\[\],、]", " ", text).split())


def _picks(offer: rulec.Offer) -> list[str]:
    pairs = zip(offer.move.args, offer.words, strict=True)
    return [one for value, word in pairs for one in (value if is_set(value) else [word])]


def _is_in_order(offer: rulec.Offer, picks: Sequence[str]) -> bool:
    pairs = zip(offer.move.args, offer.words, strict=True)
    singles, left = [word for value, word in pairs if not is_set(value)], iter(picks)
    return all(word in left for word in singles)
