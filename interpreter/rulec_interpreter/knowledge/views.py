"""A game as JSON data: all of it, or what one observer knows."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.speech import spoken
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.knowledge import prompts
from rulec_interpreter.knowledge.forms import Form, Forms, Shown
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.layout.cards import FACINGS
from rulec_interpreter.layout.spaces import coordinates
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import NONE, Record, Sealing


def shown_value(game: Running, shown: Shown) -> Any:
    try:
        return game._setup.ask(game, shown.question, *shown.arguments)[0]
    except RuleFailure:
        # Such as the highest card of a trick that has not begun.
        return None


def is_shown(shown: Shown, form: Form, observer: Observer) -> bool:
    """One on a card that may have changed unseen could tell how."""
    if shown.value.shown_to != "all":
        return observer.sees_field(form.scope, shown.value.shown_to, form.holder)
    return form.scope != "card" or form.holder not in observer.veils.changed


def _order_in_a_hand(card: dict[str, Any]) -> tuple[str, str]:
    """Copies that differ must not show the hand's order either."""
    return card["name"], repr(card)


class View:
    """With no observer, the referee's."""

    def __init__(self, game: Running, observer: Observer | None) -> None:
        self._setup = setup = game._setup
        self._layout = setup.layout
        self._forms = prepared(Forms, setup)
        self.turn_to(game, observer and observer.as_seen())

    def turn_to(self, game: Running, observer: Observer | None) -> None:
        self._game, self._observer = game, observer
        self._naming = observer.name if observer else self._setup.words.openly(game._s)
        self._faces = self._layout.faces_in(game._s)

    def data(self) -> dict[str, Any]:
        table, players = self._forms.table, self._forms.players
        fields = {"table": self._filled(table), "players": list(map(self._filled, players))}
        return fields | self.heading()

    def heading(self) -> dict[str, Any]:
        """All but the table and the players."""
        game = self._game
        seat = self._observer.seat if self._observer else None
        frame = paused_frame(game, seat)
        view: dict[str, Any] = {
            "phase": self._phases(frame),
            "waiting": list(game.waiting),
            "seat": seat,
        }
        if seat in game.waiting:
            view["asking"] = self.asking(frame)
        elif isinstance(game._together, Sealing) and seat in game._together.sealed:
            view["sealed"] = game._together.sealed[seat].text
        if game.over:
            view["result"] = {"scores": scores(game), "winners": list(winners(game))}
        return view

    def _phases(self, frame: Record | None) -> list[str]:
        phases, names = [], self._forms.phases
        while frame is not None:
            if phase := names[frame[0]]:
                phases.append(phase)
            frame = frame[1]
        return phases[::-1]

    def asking(self, frame: Record) -> dict[str, Any]:
        if fixed := self._forms.prompts.get(key := (frame[0], spoken())):
            return fixed | {"chosen": []}
        asking = prompts.asking(self._game, frame, self._observer)
        ask = self._setup.plan.pauses[frame[0]].exit
        if isinstance(ask, plan.Ask) and prompts.is_fixed(ask):
            self._forms.prompts[key] = asking.copy()
        return asking

    def value(self, value: Any, type_: m.Type) -> Any:
        if type(type_) is m.IntType:
            return value
        if type(type_) is m.BoolType and value is not None:
            return bool(value)
        return self._setup.words.data(value, type_, self._naming)

    def _filled(self, form: Form) -> dict[str, Any]:
        fields, values, piles = form.fixed.copy(), self._game._s, self._game._P
        for (name, type_), slot in form.slots:
            fields[name] = self.value(values[slot], type_) if type_ else values[slot]
        for name, pile in form.piles:
            fields[name] = self._pile(pile) if piles[pile] else []
            if self._layout.grids[pile]:
                fields[f"{name}.spaces"] = self._spaces(pile)
        for name, members, start in form.rows:
            fields[name] = {member: self._pile(pile) for pile, member in enumerate(members, start)}
        for (name, type_), members, start in form.counters:
            fields[name] = {
                member: self.value(values[slot], type_) if type_ else values[slot]
                for slot, member in enumerate(members, start)
            }
        for name in form.lists:
            fields[name] = deepcopy(fields[name]) if fields[name] else fields[name].copy()
        for shown in form.shown:
            data = self.value(shown_value(self._game, shown), shown.value.type)
            if shown.member is None:
                fields[shown.value.name] = data
            else:
                fields[shown.value.name][shown.member] = data
        if (observer := self._observer) and (form.has_secrets or observer.veils.changed):
            for keys in self._unknown(form, observer):
                (fields[keys[0]] if len(keys) > 1 else fields)[keys[-1]] = None
        return fields

    def _unknown(self, form: Form, observer: Observer) -> Iterator[tuple[str, ...]]:
        for field in form.variables:
            for index in range(self._layout.slots.width(field)):
                if not observer.knows_field(form.scope, field, form.holder, index):
                    yield self._forms.keys(field, index)
        for shown in form.shown:
            if not is_shown(shown, form, observer):
                yield shown.value.name, *filter(None, [shown.member])

    def _spaces(self, pile: int) -> list[list[int]]:
        return [list(coordinates(place)) for place in self.places(pile)]

    def places(self, pile: int) -> list[int]:
        """Of each of a grid's cards, seen or not."""
        slots, values = self._layout.slots, self._game._s
        return [values[slots.place + card * slots.card_width] for card in self._game._P[pile]]

    def in_order(self, pile: int) -> list[int | None]:
        """The pile's cards as the view lists them."""
        cards, observer = self._game._P[pile], self._observer
        assert observer
        if not observer.is_closed_hand(pile):
            return [card if observer.knows(card) else None for card in cards]
        known = observer.known(cards)
        looks = dict(zip(known, map(_order_in_a_hand, self._cards(known)), strict=True))
        return [*sorted(known, key=looks.__getitem__), *[None] * (len(cards) - len(known))]

    def card(self, card: int) -> dict[str, Any]:
        found: dict[str, Any] = self._cards([card])[0]
        return found

    def new_card(self, card: int, face: int) -> dict[str, Any]:
        """The card with this face, as its table gives it."""
        layout = self._layout
        fields = self._forms.new_card(card, face)
        return {"kind": layout.kinds[face], "name": layout.names[face], "fields": fields}

    def _pile(self, pile: int) -> list[Any]:
        cards, observer = self._game._P[pile], self._observer
        if observer is None or observer.sees_in_order(pile):
            return self._cards(cards)
        known = observer.known(cards)
        if not known:
            return [None] * len(cards)
        if observer.is_closed_hand(pile):
            shown = sorted(self._cards(known), key=_order_in_a_hand)
            return shown + [None] * (len(cards) - len(known))
        return list(map(dict(zip(known, self._cards(known), strict=True)).get, cards))

    def _cards(self, cards: list[int]) -> list[Any]:
        faces, forms, living, found = self._faces, self._forms, self._layout.living, []
        blanks = forms.blanks
        for card in cards:
            data = blanks[faces[card]].copy()
            fixed = data["fields"]
            data["fields"] = (
                self._filled(forms.card(card, faces[card])) if fixed is None else fixed.copy()
            )
            found.append(data)
        if living.facing or living.tokens or living.grants:
            for card, data in zip(cards, found, strict=True):
                data.update(self._condition(card))
        return found

    def _condition(self, card: int) -> Iterator[tuple[str, Any]]:
        """What has become of the card, beyond its fields."""
        game, layout, observer = self._game, self._layout, self._observer
        slots, at = layout.slots, card * layout.slots.card_width
        if facing := FACINGS[layout.facing(card, game._s)]:
            yield "facing", facing
        # It may have changed unseen.
        if observer and not layout.sees_card(observer.seat, card, game._w, game._s):
            return
        if layout.living.tokens and game._s[slots.token + at]:
            yield "token", True
        if layout.living.grants and game._s[slots.altered + at]:
            yield from self._abilities(card)

    def _abilities(self, card: int) -> Iterator[tuple[str, Any]]:
        setup, rules = self._setup, list(self._setup.model.rules)
        printed = [(use.rule, use.arguments) for use in self._layout.faces[self._faces[card]].rules]
        kept, gained = printed, list[tuple[str, Any]]()
        for record in self._game._lasting:
            if (grant := setup.grants[record[0]]) and record[grant.at] == card:
                lost = rules if grant.rule == NONE else rules[grant.rule : grant.rule + 1]
                if grant.gains:
                    gained.append((rules[grant.rule], record[grant.at + 1 :]))
                elif grant.only_printed:
                    kept = []
                else:
                    kept, gained = (
                        [u for u in uses if u[0] not in lost] for uses in (kept, gained)
                    )
        for key, uses in (("gained", gained), ("lost", [u for u in printed if u not in kept])):
            if uses:
                yield key, [{"name": use[0], "text": setup.words.sentence(*use)} for use in uses]
