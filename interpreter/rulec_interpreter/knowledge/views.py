"""A game as JSON data: all of it, or what one observer knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.generate.questions import Questions
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.lowering import ir
from rulec_interpreter.runtime.control import scores
from rulec_interpreter.runtime.together import Sealing, paused_frame
from rulec_interpreter.slots import is_pile
from rulec_interpreter.state import Record, State
from rulec_interpreter.walking import kinds_in, read
from rulec_interpreter.words import gaps


class View:
    """With no observer, the referee's."""

    def __init__(self, game: State, observer: Observer | None) -> None:
        self._game = game
        self._observer = observer
        self._setup = setup = game._setup
        self._layout = setup.layout
        self._naming = observer.name if observer else setup.words.openly
        self._shown = [value for value in setup.model.values.values() if value.shown]
        self._on_cards = [v for v in self._shown if v.parameters and kinds_in(v.parameters[0].type)]

    def data(self) -> dict[str, Any]:
        game, model = self._game, self._setup.model
        seat = self._observer.seat if self._observer else None
        frame = paused_frame(game, seat)
        view: dict[str, Any] = {
            "table": self._holder("table", model.table, 0) | self.shown_values(None),
            "players": [
                self._holder("player", model.player, one) | self.shown_values(one)
                for one in range(self._layout.players)
            ],
            "phase": self._phases(frame),
            "waiting": list(game.waiting),
            "seat": seat,
        }
        if seat in game.waiting:
            view["asking"] = self._asking(frame)
        elif isinstance(game._together, Sealing) and seat in game._together.sealed:
            view["sealed"] = game._together.sealed[seat].text
        if game.over:
            view["result"] = {"scores": scores(game), "winners": list(game._winners)}
        return view

    def _phases(self, frame: Record | None) -> list[str]:
        phases = []
        while frame is not None:
            if phase := self._setup.lowered.shapes[frame[0]].phase:
                phases.append(phase)
            frame = frame[1]
        return phases[::-1]

    def _asking(self, frame: Record) -> dict[str, Any]:
        setup = self._setup
        block = setup.lowered.pauses[frame[0]]
        ask = block.exit
        assert isinstance(ask, ir.Ask)
        parts = gaps(ask.prompt) + ([ask.chosen] if ask.chosen else [])

        def write(questions: Questions) -> None:
            questions.values(ask, ask.span, block.live, parts)

        values: Record = ()
        if parts:
            answers = setup.components.answers(("prompt", frame[0]), write)
            values = setup.ask(self._game, answers[ask], *frame[2:])
        chosen = setup.words.data(values[-1], ask.chosen.type, self._naming) if ask.chosen else []
        return {"text": setup.words.fill(ask.prompt, values, self._naming), "chosen": chosen}

    def _holder(self, scope: m.Scope, fields: Mapping[str, m.Field], seat: int) -> dict[str, Any]:
        slots, found = self._layout.slots, dict[str, Any]()
        for name, field in fields.items():
            start = slots.offsets[scope, name] + seat * slots.width(field)
            if is_pile(field):
                found[name] = self._pile(start)
            else:
                self._add(found, field, self._game._s[start : start + slots.width(field)])
        return found

    def _add(self, found: dict[str, Any], field: m.Field, values: Any) -> None:
        """`values` has one item, or one for each entry of a counter."""
        data = [
            value if type(value) is int and type(field.type) is m.IntType
            else self._setup.words.data(value, field.type, self._naming)
            for value in values
        ]  # fmt: skip
        if not field.index:
            found[field.name] = data[0]
            return
        entries = dict(zip(self._setup.model.enums[field.index].members, data, strict=True))
        found.update(entries if field.spread else {field.name: entries})

    def _pile(self, pile: int) -> list[dict[str, Any] | None]:
        cards, observer = self._game._P[pile], self._observer
        if observer is None:
            return [self._card(card) for card in cards]
        if observer.is_closed_hand(pile):
            known = sorted(filter(observer.knows, cards), key=self._layout.names.__getitem__)
            return [*map(self._card, known), *[None] * (len(cards) - len(known))]
        return [self._card(card) if observer.knows(card) else None for card in cards]

    def _card(self, card: int) -> dict[str, Any]:
        layout = self._layout
        face = layout.faces[layout.face_of[card]]
        fields: dict[str, Any] = {}
        for name, field in layout.model.kinds[face.kind].fields.items():
            if name in layout.card_piles:
                pile = layout.card_piles[name][card]
                assert pile is not None
                fields[name] = self._pile(pile)
            elif name in layout.card_offsets:
                width = layout.slots.width(field)
                start = layout.card_offsets[name] + card * width
                self._add(fields, field, self._game._s[start : start + width])
            else:
                self._add(fields, field, face.fields[name] if field.index else [face.fields[name]])
        for value in self._on_cards:
            if face.kind in kinds_in(value.parameters[0].type):
                fields[value.name] = self._value(value, card)
        return {"kind": face.kind, "name": face.name, "fields": fields}

    def shown_values(self, seat: int | None) -> dict[str, Any]:
        """The table's, or a player's."""
        types, arguments = ([], ()) if seat is None else ([m.PLAYER], (seat,))
        found = {}
        for value in self._shown:
            match [parameter.type for parameter in value.parameters]:
                case [m.PlayerType(), m.EnumType(name=enum)] if seat is not None:
                    members = enumerate(self._setup.model.enums[enum].members)
                    found[value.name] = {name: self._value(value, seat, n) for n, name in members}
                case taken if taken == types:
                    found[value.name] = self._value(value, *arguments)
        return found

    def _value(self, value: m.Value, *arguments: int) -> Any:
        setup = self._setup
        try:
            question = setup.components.answers("shown", self._write_shown)[value]
            (result,) = setup.ask(self._game, question, *arguments)
        except RuleFailure:
            # Such as the highest card of a trick that has not begun.
            return None
        return setup.words.data(result, value.type, self._naming)

    def _write_shown(self, questions: Questions) -> None:
        for value in self._shown:
            call = m.ValueCall(
                value.type, value.span, value.name, tuple(map(read, value.parameters))
            )
            questions.values(value, value.span, value.parameters, [call])
