"""A game as JSON data: all of it, or what one observer knows."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.knowledge.forms import Form, Forms, Shown
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.moves.words import gaps
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import Record, Sealing


def shown_value(game: Running, shown: Shown) -> Any:
    try:
        return game._setup.ask(game, shown.question, *shown.arguments)[0]
    except RuleFailure:
        # Such as the highest card of a trick that has not begun.
        return None


class View:
    """With no observer, the referee's."""

    def __init__(self, game: Running, observer: Observer | None) -> None:
        self._game = game
        self._observer = observer = observer and observer.settled()
        self._setup = setup = game._setup
        self._layout = setup.layout
        self._forms = prepared(Forms, setup)
        self._naming = observer.name if observer else setup.words.openly

    def data(self) -> dict[str, Any]:
        game = self._game
        seat = self._observer.seat if self._observer else None
        frame = paused_frame(game, seat)
        view: dict[str, Any] = {
            "table": self._filled(self._forms.table),
            "players": list(map(self._filled, self._forms.players)),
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
        phases, shapes = [], self._setup.plan.shapes
        while frame is not None:
            if phase := shapes[frame[0]].phase:
                phases.append(phase)
            frame = frame[1]
        return phases[::-1]

    def asking(self, frame: Record) -> dict[str, Any]:
        setup = self._setup
        step = setup.plan.pauses[frame[0]]
        ask = step.exit
        assert isinstance(ask, plan.Ask)
        parts = gaps(ask.prompt) + ([ask.chosen] if ask.chosen else [])

        def write(questions: Questions) -> None:
            questions.values(ask, ask.span, step.live, parts)

        values: Record = ()
        if parts:
            answers = setup.components.answers(("prompt", frame[0]), write)
            values = setup.ask(self._game, answers[ask], *frame[2:])
        chosen = setup.words.data(values[-1], ask.chosen.type, self._naming) if ask.chosen else []
        return {"text": setup.words.fill(ask.prompt, values, self._naming), "chosen": chosen}

    def _data(self, value: Any, type_: m.Type) -> Any:
        if type(type_) is m.IntType:
            return value
        return self._setup.words.data(value, type_, self._naming)

    def _filled(self, form: Form) -> dict[str, Any]:
        fields, values = form.fixed.copy(), self._game._s
        for (name, type_), slot in form.slots:
            fields[name] = self._data(values[slot], type_) if type_ else values[slot]
        for name, pile in form.piles:
            fields[name] = self._pile(pile) if self._game._P[pile] else []
        for (name, type_), members, start in form.counters:
            fields[name] = {
                member: self._data(values[slot], type_) if type_ else values[slot]
                for slot, member in enumerate(members, start)
            }
        for name in form.lists:
            fields[name] = deepcopy(fields[name]) if fields[name] else fields[name].copy()
        for shown in form.shown:
            data = self._data(shown_value(self._game, shown), shown.value.type)
            if shown.member is None:
                fields[shown.value.name] = data
            else:
                fields[shown.value.name][shown.member] = data
        return fields

    def _pile(self, pile: int) -> list[Any]:
        cards, observer = self._game._P[pile], self._observer
        if observer is None or observer.sees[pile]:
            return self._cards(cards)
        known = observer.known(cards)
        if not known or observer.is_closed_hand(pile):
            known.sort(key=self._layout.names.__getitem__)
            return self._cards(known) + [None] * (len(cards) - len(known))
        return list(map(dict(zip(known, self._cards(known), strict=True)).get, cards))

    def _cards(self, cards: list[int]) -> list[Any]:
        kinds, names, forms = self._layout.kinds, self._layout.names, self._forms.cards
        found = []
        for card in cards:
            form = forms[card] or self._forms.card(card)
            fields = form.fixed.copy() if form.is_complete else self._filled(form)
            found.append({"kind": kinds[card], "name": names[card], "fields": fields})
        return found
