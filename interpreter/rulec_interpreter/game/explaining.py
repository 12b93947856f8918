"""`game.explain`: an expression's value, with its base and each rule that changed it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.errors import InvalidEdit
from rulec_interpreter.game.editing import cards_named, check_order_is_settled
from rulec_interpreter.game.following import followed
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.blindfold import Unknown, blindfold, check_lasting
from rulec_interpreter.knowledge.causes import Causes
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.lower.plan.hooks import Listener
from rulec_interpreter.program.readings import Reading, Recorder, Step, code_for
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE

Json = dict[str, Any]
_MOST_PARTS = 40


def explain(game: Position, text: str, observer: Observer | None) -> Json:
    """With no observer, it is the referee who asks."""
    parts = game._setup.components

    def read() -> m.Value:
        assert parts.layout.model.reader
        asked = parts.layout.model.reader.expression(text, parts.settings.players)
        if isinstance(asked, list):
            raise InvalidEdit(asked)
        return asked

    return explained(game, parts.lately((m.Value, text), read), observer)


def explained(game: Position, asked: m.Value, observer: Observer | None) -> Json:
    try:
        value, steps = _Explainer(game, asked, observer and observer.settled()).answer()
    except Unknown:
        return {"value": None, "known": False, "steps": []}
    return {"value": value, "known": True, "steps": steps}


def _step(operation: str, value: Any, rule: str | None = None, text: str = "", **more: Any) -> Json:
    found = {"rule": rule, "text": text, "card": None, "operation": operation, "amount": value}
    return found | {"value": value} | more


class _Explainer:
    def __init__(self, game: Position, asked: m.Value, observer: Observer | None) -> None:
        self._game, self._asked, self._observer = game, asked, observer
        self._setup = setup = game._setup
        self._naming = observer.name if observer else setup.words.openly(game._s)
        self._code = code_for(setup.components, asked)
        self._parts_left = _MOST_PARTS
        if observer:
            self._cards = [self._known_copy(one.name, observer) for one in asked.parameters]
        else:
            check_order_is_settled(game, asked.base, asked.span, asked.parameters)
            self._cards = cards_named(game, asked.parameters)

    def _known_copy(self, name: str, observer: Observer) -> int:
        """The first in the seat's view. Which copy is the game's own first, it does not know."""
        view, layout = View(self._game, observer), self._setup.layout
        piles = list(range(layout.slots.outside))
        for pile in piles:
            for card in view.in_order(pile):
                if card is not None and observer.name(card) == name:
                    return card
                held = (column[card] for column in layout.pile_columns if card is not None)
                piles += [one for one in held if one is not None]
        raise Unknown

    def _run(self, question: Callable[..., Any], about: m.Expr | None) -> tuple[Any, Reading]:
        """A seat runs it blindfold, unless it is `about` nothing."""
        game = self._game._copy(bare=bool(self._observer))
        game._events = recorder = Recorder(self._asked, game._events or ())
        game._work, game._fired = WORK_PER_MOVE, [0] * len(self._setup.model.rules)
        if self._observer and about:
            blindfold(game, self._observer, about)
            recorder.before_lasting = partial(check_lasting, self._setup)
        try:
            return question(game, *self._cards), recorder.whole
        except Unknown:
            raise
        except Exception as error:
            raise self._setup.explained(error) from None

    def _data(self, value: Any, type_: m.Type) -> Any:
        return self._setup.words.data(value, type_, self._naming)

    def answer(self) -> tuple[Any, list[Json]]:
        try:
            return self._worked_out(self._asked.base)
        except Unknown:
            return self._as_shown(self._asked.base), []

    def _worked_out(self, node: m.Expr) -> tuple[Any, list[Json]]:
        game = self._game
        (value,), reading = self._run(self._code.value, node)
        data = self._data(value, node.type)
        if game._events is not None and isinstance(node, m.Builtin) and node.name == "score":
            return data, list(self._scored(*self._run(self._code.operands, node)[0]))
        if isinstance(node, m.FieldRead) and not isinstance(node.type, m.PileType):
            return data, self._of_field(node, data, *self._run(self._code.operands, node)[0])
        reading.base.append(value)
        return data, self._steps(reading)

    def _as_shown(self, node: m.Expr) -> Any:
        """A value that the seat is shown, though it does not know all that goes into it."""
        assert self._observer
        value = self._setup.model.values[node.name] if isinstance(node, m.ValueCall) else None
        if not (isinstance(node, m.ValueCall) and value and value.shown):
            raise Unknown
        given, _ = self._run(self._code.operands, m.ListOf(node.type, node.span, node.arguments))
        on_card = bool(given) and isinstance(value.parameters[0].type, m.CardType)
        if on_card and (
            not self._observer.knows(given[0]) or given[0] in self._observer.veils.changed
        ):
            raise Unknown
        scope: m.Scope = "card" if on_card else "player"
        if value.shown_to != "all" and not self._observer.sees_field(
            scope, value.shown_to, given[0]
        ):
            raise Unknown
        return self._data(self._run(self._code.value, None)[0][0], node.type)

    def _steps(self, reading: Reading) -> list[Json]:
        value = reading.value
        if isinstance(value.base, m.ValueCall) and reading.last:
            steps = self._steps(reading.last)
            steps[0]["text"] = steps[0]["text"] or value.sentence
        else:
            steps = [_step("base", self._data(reading.base[0], value.type), None, value.sentence)]
            if parts := list(self._parts(reading.parts.values())):
                steps[0]["parts"] = parts
        return steps + [self._changed(step, value.type) for step in reading.steps]

    def _parts(self, readings: Iterable[Reading]) -> Iterator[Json]:
        for reading in readings:
            if (left := self._parts_left) > 0:
                self._parts_left, value = left - 1, reading.value
                given = zip(reading.arguments, value.parameters, strict=True)
                yield {
                    "name": value.name,
                    "args": [self._setup.words.text(x, one.type, self._naming) for x, one in given],
                    "value": self._data(reading.total, value.type),
                    "steps": self._steps(reading),
                }

    def _changed(self, step: Step, type_: m.Type) -> Json:
        holder, clause, origin = step.holder, step.holder.clause, step.holder.origin
        assert isinstance(clause, m.Change)
        text, card = origin.sentence, None
        if isinstance(holder, Listener) and holder.rule and holder.rule.this:
            names = dict(zip(holder.captured, step.captured, strict=True))
            card = self._data(names[holder.rule.this], holder.rule.this.type)
            if all(local in names for local in holder.rule.parameters):
                given = [names[local] for local in holder.rule.parameters]
                text = self._setup.words.sentence(origin.name, given)
        total, amount = self._data(step.total, type_), self._data(step.amount, clause.amount.type)
        return _step(clause.operation, total, origin.name, text, card=card, amount=amount)

    def _sentence(self, name: str | None) -> str:
        """An ability's has gaps, which a ledger cannot fill."""
        model = self._setup.model
        found = (
            model.rules.get(name or "")
            or model.phases.get(name or "")
            or model.actions.get(name or "")
        )
        return found.sentence if found and "{" not in found.sentence else ""

    def _scored(self, seat: int) -> Iterator[Json]:
        given: dict[str, int] = {}
        for event in self._game._events:
            if event[:2] == (events.SCORE, seat):
                given[event[2]] = given.get(event[2], 0) + event[3]
        total = 0
        yield _step("base", total)
        for rule, points in given.items():
            total += points
            operation = "decrease" if points < 0 else "increase"
            yield _step(operation, total, rule, self._sentence(rule), amount=abs(points))

    def _of_field(self, node: m.FieldRead, now: Any, holder: int, index: int) -> list[Json]:
        """What it started as, and what it was then set to. Settings by no rule are run together."""
        layout = self._setup.layout
        field = layout.slots.field(node.scope, node.name)
        start: Any = field.default
        if node.scope == "card":
            start = layout.faces[layout.faces_in(self._game._s)[holder]].fields[node.name]
            start = start[index] if field.index and isinstance(start, tuple) else start
        totals: list[tuple[str | None, Any]] = [(None, self._data(start, field.type))]
        for rule, value in (*self._settings(node.scope, field, holder, index), (None, now)):
            if value != totals[-1][1]:
                if len(totals) > 1 and totals[-1][0] == rule:
                    totals.pop()
                totals += [(rule, value)] * (value != totals[-1][1])
        steps = [_step("base", totals[0][1])]
        for rule, value in totals[1:]:
            step, was = _step("set", value, rule, self._sentence(rule)), steps[-1]["value"]
            if isinstance(field.type, m.IntType):
                step["operation"] = "decrease" if value < was else "increase"
                step["amount"] = abs(value - was)
            steps.append(step)
        return steps

    def _settings(
        self, scope: m.Scope, field: m.Field, holder: int, index: int
    ) -> Iterator[tuple[str | None, Any]]:
        """Each with its rule. Only a field that holds no card has values that stay true."""
        if self._game._events is None or isinstance(
            field.type, m.CardType | m.MaybeType | m.ListType
        ):
            return
        if self._observer is None:
            yield from self._settings_made(scope, field, holder, index)
        elif scope != "card":
            yield from self._settings_seen(field, holder if scope == "player" else None, index)

    def _settings_made(self, *place: Any) -> Iterator[tuple[str | None, Any]]:
        causes, interrupted = Causes(self._setup), None
        for event in self._game._events:
            if event[0] in events.RUNNING:
                causes.take(event, lambda _: True)
            elif event[0] in events.TURNS:
                interrupted = causes.running if event[0] == events.EDIT else None
                causes.moved(event[1] if event[1:] else -1)
            elif event[0] == events.SET and event[1:5] == place:
                rule = causes.running[-1][0] if causes.running else None
                value = self._data(event[5], place[1].type)
                yield m.BY_HAND if causes.running == interrupted else rule, value

    def _settings_seen(
        self, field: m.Field, seat: int | None, index: int
    ) -> Iterator[tuple[str | None, Any]]:
        assert self._observer
        member = self._setup.model.enums[field.index].members[index] if field.index else None
        by_hand = None
        for entry in followed(self._game, self._observer.seat).entries(0):
            if entry["type"] in ("edit", "pause"):
                by_hand = m.BY_HAND if entry["type"] == "edit" else None
            elif entry["type"] == "set" and "card" not in entry:
                place = entry["field"], entry.get("seat"), entry.get("member")
                if place == (field.name, seat, member) and entry["value"] is not None:
                    yield entry["rule"] or by_hand, entry["value"]
