"""Ties each move on offer to the cards, piles and spaces that a page draws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import getitem
from typing import Any

import rulec
from rulec.common.amounts import Amount
from rulec.common.described import Json
from rulec.common.places import Space, is_set, is_space
from rulec.common.text import player_name, spaced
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
    ) -> None:
        """`several` has the fewest and the most cards, where the offers are picks of one choice."""
        self._looks, self._view = looks, view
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

    def _amount(self, amount: Amount) -> Json:
        offer = self._offer(amount.offer)
        runs = [[run[0], run[-1], run.step] for run in amount.runs]
        offer["picks"][amount.index] = {"word": "…"}
        text = {"before": amount.before, "after": amount.after, "extent": amount.extent}
        return offer | {"amount": text | {"runs": runs}}

    def _offer(self, offer: rulec.Offer) -> Json:
        return {
            "move": offer.move.text,
            "action": offer.move.action,
            "picks": [self._pick(offer, index) for index in range(len(offer.words))],
            "reasons": [
                {"text": reason.text or spaced(reason.rule or ""), "values": reason.compared}
                for reason in offer.reasons
            ],
        }

    def _pick(self, offer: rulec.Offer, index: int) -> Json:
        value, word, place = offer.move.args[index], offer.words[index], offer.places[index]
        scene, looks = self.scene, self._looks
        if is_set(value):
            cards = zip(value, self._set_places(offer, index), strict=True)
            return {"word": word, "set": [_pick(one, one, at, scene, looks) for one, at in cards]}
        if is_space(value):
            found = [(*grid, word) for grid in offer.grids[index]]
        elif place and type(place[-1]) is not int:
            found = [place]
        else:
            return _pick(value, word, place, scene, looks)
        ids = [id_ for one in found for id_ in scene.ids.get(one, ())]
        return {"word": spaced(word)} | ({"places": ids} if ids else {})

    def _set_places(self, offer: rulec.Offer, index: int) -> Iterator[Place | None]:
        """Unless the move tells copies apart, the first in a pile stands for them all."""
        value = offer.move.args[index]
        for name, place in zip(value, offer.sets[index] if value else (), strict=True):
            if place and f"{name} (" not in offer.words[index]:
                pile: Any = reduce(getitem, place[:-1], self._view)  # type: ignore[arg-type]
                if card := pile[place[-1]]:
                    place = (*place[:-1], pile.index(card))
            yield place


def _pick(value: Any, word: str, place: Place | None, scene: Scene, looks: Looks) -> Json:
    """A card that is not in sight, as in a search of the deck, comes with a face to show."""
    if type(value) is int and word == player_name(value) and value < len(scene.players):
        return {"word": word, "seat": value}
    ids = scene.ids.get(place or ())
    # A card may share its name with an enum member, and is then known by having a place.
    is_named = value in looks.printed and bool(place or value not in looks.members)
    if not ids and not is_named and "#" not in word:
        hints = looks.hints(word) if isinstance(value, str) else {}
        return {"word": {"true": "yes", "false": "no"}.get(word, spaced(word)), **hints}
    card, effect = word, ""
    if ": " in (rest := word.removeprefix(str(value))):
        card, _, effect = word.rpartition(": ")
    pick: Json = {"word": card if rest.startswith(" (") else value, "effect": spaced(effect)}
    if ids:
        return pick | {"cards": ids}
    loose = looks.face(looks.printed[value]) if is_named else {"position": card.rpartition("#")[2]}
    return pick | {"cards": [f"loose/{card}"], "loose": loose | {"id": f"loose/{card}"}}
