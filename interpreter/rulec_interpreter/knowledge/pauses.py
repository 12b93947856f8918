"""Ends a move's patches with whatever its entries have not said, so that the view is exact.

It looks only where the move can have changed something.
"""

from __future__ import annotations

from copy import copy
from itertools import compress, count, pairwise
from operator import ne
from typing import Any, Self

from rulec_interpreter.knowledge.forms import Form, Forms, Shown
from rulec_interpreter.knowledge.mirror import Data, Mirror, differences
from rulec_interpreter.knowledge.observer import Events, Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.knowledge.upkeep import ALWAYS, ANY_PILE, NAMES, SCORES, Group, Slot, Upkeep
from rulec_interpreter.knowledge.views import View, is_shown, shown_value
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime import events

_OF_FACES = (events.CREATE, events.TRANSFORM)


class _Faces(View):
    """A view whose piles are all empty: the mirror fills them."""

    def _pile(self, pile: int) -> list[Any]:
        return []

    def _spaces(self, pile: int) -> list[list[int]]:
        return []


class Pauses:
    """A game that it is given must not change afterwards."""

    def __init__(self, game: Running, observer: Observer) -> None:
        setup = game._setup
        self._layout = layout = setup.layout
        self._forms = prepared(Forms, setup)
        self._groups = prepared(Upkeep, setup).groups
        # An outcome of the host's chance puts a card in its place with no event.
        self._is_seeded = setup.components.settings.chance == ChanceMode.SEEDED
        self._before = self._game = game
        self._observer = self._after = observer.as_seen()
        self._view = view = _Faces(game, observer)
        # In this move: the piles that changed, and the cards that may look otherwise.
        self._touched: set[int] = set()
        self._stale: set[int] = set()
        self._has_host_moved = False
        self._looks: dict[int, Data] = {}
        self.mirror = mirror = Mirror(layout, self._forms)
        for pile, cards in enumerate(game._P):
            mirror.piles.append([None] * len(cards))
            for index, card in enumerate(View(game, observer).in_order(pile) if cards else ()):
                if card is not None:
                    mirror.relabel(pile, index, card, view.card(card))
            if layout.grids[pile]:
                mirror.spaces[pile] = view.places(pile)
        # By path, what the view has for each place of the groups.
        places = (place for group in self._groups for place in group.places)
        self._told = {path: self._read(form, source) for path, form, source in places}
        self._veils = self._after.veils.copy()
        self._heading = view.heading()

    def copy(self) -> Self:
        other = copy(self)
        other.mirror, other._told = self.mirror.copy(), self._told.copy()
        other._view = copy(self._view)
        return other

    def begin(self, game: Running, observer: Observer) -> None:
        """Of the move that led to this game."""
        self._before, self._game = self._game, game
        self._observer, self._after = observer, observer.as_seen()
        self._view.turn_to(game, self._after)
        self._touched, self._stale, self._has_host_moved = set(), set(), False
        self._looks, self.mirror.has_new_names = {}, False

    def _final_look(self, card: int) -> Data:
        """After the move. The caller must not change it."""
        if card not in self._looks:
            self._looks[card] = self._view.card(card)
        return self._looks[card]

    def pause(self, recorded: Events) -> None:
        """`recorded` has the move's events."""
        mirror, after, game, touched = self.mirror, self._after, self._game, self._touched
        if not self._is_seeded:
            touched.update(compress(count(), map(ne, self._before._P, game._P)))
        gaps: set[int] = set()
        if after is not self._observer or after.count_known() != len(mirror.cards):
            known = set(after.known(range(len(game._w))))
            gaps = {game._w[card] for card in known.symmetric_difference(mirror.cards)}
            mirror.forget(mirror.cards.keys() - known)
            mirror.has_new_names = True
        if self._has_host_moved:
            for pile in range(len(self._layout.slots.piles), len(game._P)):
                if game._P[pile]:
                    touched.add(pile)
                    self._stale.update(game._P[pile])
        veils = after.veils
        if veils.shown is not self._veils.shown or veils.changed is not self._veils.changed:
            self._stale.update(veils.cards_unlike(self._veils))
            self._veils = veils.copy()
        due = self._due(recorded) if self._groups or self._layout.slots.card_width else ()
        if self._stale:
            self._look_again()
        for pile in touched:
            if not self._is_right(pile):
                gaps.add(pile)
        if gaps:
            self._arrange(gaps)
        for group in due:
            for path, form, source in group.places:
                if (value := self._read(form, source)) != self._told[path]:
                    self._told[path] = value
                    mirror.patch.append({"op": "replace", "path": path, "value": value})
        heading = self._view.heading()
        if heading != self._heading:
            mirror.patch += differences("", self._heading, heading)
            self._heading = heading

    def _due(self, recorded: Events) -> list[Group]:
        """The groups that the move has stirred. Their cards, and any that it reset, go stale."""
        layout, game, stirred = self._layout, self._game, {ALWAYS}
        is_all = self._has_host_moved
        for event in recorded:
            kind = event[0]
            if kind == events.SET:
                stirred.add(event[2].name)
            elif kind == events.SCORE:
                stirred.add(SCORES)
            elif kind in _OF_FACES or (kind == events.UNSEEN and len(event) > 1):
                self._stale.add(event[1])
                is_all = True
        if game._lasting is not self._before._lasting and game._lasting != self._before._lasting:
            is_all = True
            if layout.living.grants:
                altered = game._s[layout.slots.altered :: layout.slots.card_width]
                self._stale.update(compress(count(), altered))
        if not self._groups:
            return []
        for pile in self._touched:
            stirred.add(ANY_PILE)
            stirred.add(layout.piles[pile].field.name)
            is_all |= layout.forgets[pile]
        if self.mirror.has_new_names:
            stirred.add(NAMES)
        due = [one for one in self._groups if is_all or not stirred.isdisjoint(one.reads)]
        if of_cards := [group for group in due if group.kinds]:
            self._check_cards(of_cards)
        return due

    def _check_cards(self, groups: list[Group]) -> None:
        numbers, stale = self._layout.numbers, self._stale
        kinds = {kind for group in groups for kind in group.kinds}
        names = {group.name for group in groups}
        pointing = groups[-1].kinds if "" in names else ()
        for card, data in self.mirror.cards.items():
            if data["kind"] not in kinds or card in stale:
                continue
            form = self._forms.card(card, numbers[data["name"]])
            if data["kind"] in pointing:
                held = [self._game._s[slot] for (_, type_), slot in form.slots if type_]
                if form.counters or held.count(None) < len(held):
                    stale.add(card)
                    continue
            for shown in form.shown:
                if (name := shown.value.name) in names:
                    told = data["fields"][name]
                    if self._read(form, shown) != (told[shown.member] if shown.member else told):
                        stale.add(card)
                        break

    def _read(self, form: Form, source: Shown | Slot) -> Any:
        if isinstance(source, Shown):
            if not is_shown(source, form, self._after):
                return None
            return self._view.value(shown_value(self._game, source), source.value.type)
        if not self._after.knows_field(form.scope, source.field, form.holder, source.entry):
            return None
        return self._view.value(self._game._s[source.number], source.field.type)

    def _look_again(self) -> None:
        mirror, cards = self.mirror, self.mirror.cards
        looks = {card: self._final_look(card) for card in self._stale if card in cards}
        for card in mirror.in_order([card for card in looks if looks[card] != cards[card]]):
            mirror.change(card, looks[card])
            self._touched.add(mirror.where[card])

    def _is_right(self, pile: int) -> bool:
        """Given that the mirror has the right cards in it. In doubt, the answer is no."""
        held, cards = self.mirror.piles[pile], self._game._P[pile]
        if self._layout.grids[pile]:
            return False
        if not held or (held[0] is None and held.count(None) == len(held)):
            return True
        if not self._after.is_closed_hand(pile):
            pairs = zip(held, cards, strict=True)
            return held == cards or all(one is None or one == card for one, card in pairs)
        known = len(held) - held.count(None)
        if None in held[:known]:
            return False
        looks = [self.mirror.cards[card] for card in held[:known] if card is not None]
        can_hold = self._layout.pile_columns
        return all(a["name"] < b["name"] or (a == b and not can_hold) for a, b in pairwise(looks))

    def _arrange(self, piles: set[int]) -> None:
        mirror, whole = self.mirror, View(self._game, self._after)

        def deepest_first(pile: int) -> tuple[bool, int, str]:
            path = mirror.path(pile) or ""
            return bool(path), -path.count("/"), path

        for pile in sorted(piles, key=deepest_first):
            wanted = whole.in_order(pile)
            if wanted != mirror.piles[pile]:
                looks = {
                    card: mirror.cards.get(card) or self._view.card(card)
                    for card in wanted
                    if card is not None
                }
                mirror.arrange(pile, wanted, looks)
            if self._layout.grids[pile]:
                mirror.lay_all(pile, whole.places(pile))
