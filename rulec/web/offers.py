"""Ties each move on offer to the cards, piles and spaces that a page draws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import getitem
from typing import Any

import rulec
from rulec.common.amounts import Amount
from rulec.common.described import Json
from rulec.common.narration import Narrator
from rulec.common.places import Space, is_set, is_space
from rulec.common.text import player_name, say, term
from rulec.web.looks import Looks
from rulec.web.scene import Offered, Place, Scene


class Offers:
    """For one view. It lays out the `scene` too, which gives room to what is on offer."""

    def __init__(
        self,
        looks: Looks,
        view: Json,
        offers: Sequence[rulec.Offer | Amount],
        several: tuple[int, int] | None,
        narrator: Narrator,
        names: Sequence[str],
    ) -> None:
        """`several` has the fewest and the most cards, where the offers are picks of one choice."""
        self.looks, self._view, self._narrator, self._names = looks, view, narrator, names
        self._players = {player_name(seat): name for seat, name in enumerate(names)}
        cards, sets_from, spaces = set[Place](), set[Place](), dict[Place, set[Space]]()
        for offer in (one.offer if isinstance(one, Amount) else one for one in offers):
            cards.update(place for place in offer.places if place and type(place[-1]) is int)
            for index, value in enumerate(offer.move.args):
                if is_set(value):
                    among = list(filter(None, self._set_places(offer, index)))
                    cards.update(among)
                    sets_from.update(place[:-1] for place in among)
                elif is_space(value):
                    for grid in offer.grids[index]:
                        spaces.setdefault(grid, set()).add(value)
        sets_from.update(place[:-1] for place in cards if several)
        self.scene = Scene(looks, view, Offered(cards, sets_from, spaces))
        self.listed = [
            self._amount(one) if isinstance(one, Amount) else self._offer(one) for one in offers
        ]
        # One card in the tray stands for all its copies, so those are chosen one at a time.
        picks = (pick for offer in self.listed for pick in offer["picks"])
        are_in_sight = all("cards" in pick and "loose" not in pick for pick in picks)
        self.several = several if are_in_sight else None

    def in_words(self, word: str) -> str:
        """A word of a move's text, as a player reads it."""
        if word in self._players:
            return self._players[word]
        if word in self.looks.printed:
            return self._narrator.card(word)
        return {"true": say("yes"), "false": say("no")}.get(word) or self._narrator.name(word)

    def _amount(self, amount: Amount) -> Json:
        offer = self._offer(amount.offer)
        runs = [[run[0], run[-1], run.step] for run in amount.runs]
        offer["picks"][amount.index] = {"word": "…", "isAmount": True}
        text = {"before": amount.before, "after": amount.after, "extent": amount.extent}
        words = self._narrator.label_around(amount.offer.move, amount.index, self._view)
        return offer | {"amount": text | {"runs": runs, "words": words}}

    def _offer(self, offer: rulec.Offer) -> Json:
        return {
            "move": offer.move.text,
            "action": offer.move.action,
            "label": self._narrator.label(offer.move, self._view),
            "picks": [self._pick(offer, index) for index in range(len(offer.words))],
            "reasons": [
                {"text": self._narrator.refusal(reason), "rule": term(reason.text)}
                for reason in offer.reasons
            ],
        }

    def _pick(self, offer: rulec.Offer, index: int) -> Json:
        value, word, place = offer.move.args[index], offer.words[index], offer.places[index]
        if is_set(value):
            cards = zip(value, self._set_places(offer, index), strict=True)
            return {"word": word, "set": [self._thing(one, one, at) for one, at in cards]}
        if is_space(value):
            found = [(*grid, word) for grid in offer.grids[index]]
        elif place and type(place[-1]) is not int:
            found = [place]
        else:
            return self._thing(value, word, place)
        ids = [id_ for one in found for id_ in self.scene.ids.get(one, ())]
        name = word if is_space(value) or not place else self._pile(place)
        return {"word": word, "name": name} | ({"places": ids} if ids else {})

    def _set_places(self, offer: rulec.Offer, index: int) -> Iterator[Place | None]:
        """Unless the move tells copies apart, the first in a pile stands for them all."""
        value = offer.move.args[index]
        for name, place in zip(value, offer.sets[index] if value else (), strict=True):
            if place and f"{name} (" not in offer.words[index]:
                pile: Any = reduce(getitem, place[:-1], self._view)  # type: ignore[arg-type]
                if card := pile[place[-1]]:
                    place = (*place[:-1], pile.index(card))
            yield place

    def _thing(self, value: Any, word: str, place: Place | None) -> Json:
        """A card that is not in sight, as in a search of the deck, comes with a face to show."""
        looks = self.looks
        if type(value) is int and word in self._players:
            return {"word": word, "name": self._names[value], "seat": value}
        ids = self.scene.ids.get(place or ())
        # A card may share its name with an enum member, and is then known by having a place.
        is_named = value in looks.printed and bool(place or value not in looks.members)
        if not ids and not is_named and "#" not in word:
            hints = looks.hints(word) if isinstance(value, str) else {}
            return {**hints, "word": word, "name": self.in_words(word)}
        card, effect = word, ""
        if ": " in (rest := word.removeprefix(str(value))):
            card, _, effect = word.rpartition(": ")
        pick: Json = {"word": value, "effect": effect and self._narrator.name(effect)}
        if rest.startswith(" ("):
            pick["word"] = card
            if place and place[0] == "players" and place[1] != self._view["seat"]:
                pick["pile"] = self._pile(place[:-1])
        if ids:
            return pick | {"cards": ids}
        blind = {"position": card.rpartition("#")[2]}
        loose = looks.face(looks.printed[value]) if is_named else blind
        return pick | {"cards": [f"loose/{card}"], "loose": loose | {"id": f"loose/{card}"}}

    def _pile(self, place: Place) -> str:
        """A pile of a row ends in its member, and one on a card has `fields` before its name."""
        is_owned = place[0] == "players"
        keys = place[2 if is_owned else 1 :]
        last_card = max((n + 2 for n, key in enumerate(keys) if type(key) is int), default=0)
        pile, *member = (self._narrator.name(str(key)) for key in keys[last_card:])
        if member:
            pile = say("{row} {member}", row=pile, member=member[0])
        if is_owned and place[1] != self._view["seat"]:
            return say("{player}'s {pile}", player=self._names[int(place[1])], pile=pile)
        return pile
