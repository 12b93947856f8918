"""Lays out the position of an example's `given`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Protocol

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.layout.cards import FACINGS, Layout
from rulec_interpreter.lower.plan.plan import Plan
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.grids import put
from rulec_interpreter.runtime.living import lay
from rulec_interpreter.runtime.state import State

# What the ledger says of the points that an example starts with.
_EARLIER_PLAY = "earlier play"


class _Parts(Protocol):
    def answers(
        self, topic: Hashable, write: Callable[[Questions], None]
    ) -> Mapping[Hashable, Callable[..., Any]]: ...


class Build(Protocol):
    """What an example needs of the `Setup` that holds it."""

    layout: Layout
    plan: Plan
    named: dict[str, int]
    steps: list[Any]
    beginnings: dict[str, Any]

    @property
    def components(self) -> _Parts: ...

    def ask(self, game: State, question: Callable[..., Any], *arguments: Any) -> Any: ...


class Unarrangeable(InvalidSettings):
    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.span = span


def give_scores(game: State, example: m.Example) -> None:
    for seat, points in example.scores.items():
        game._s[game._setup.layout.slots.scores + seat] = points
        if game._events is not None:
            game._events.append((events.SCORE, seat, _EARLIER_PLAY, points))


class Arranger:
    """For a game whose cards lie where they start. Its setup learns what the names mean."""

    def __init__(self, game: State, setup: Build, example: m.Example) -> None:
        self._game, self._setup, self._example = game, setup, example
        self._answers = self._setup.components.answers((Arranger, example), self._write)

    def arrange(self) -> tuple[Any, ...]:
        """It gives the arguments of the example's phase."""
        given = self._example.given
        self._lay_piles([line for line in given if isinstance(line, m.GivenCards)])
        for line in given:
            if isinstance(line, m.GivenValue):
                self._lay_value(line)
        return tuple(self._ask(self._example))

    def _write(self, questions: Questions) -> None:
        example = self._example
        questions.values(example, example.span, (), example.arguments)
        for line in example.given:
            if isinstance(line, m.GivenCards):
                questions.values(line, line.span, (), [line.pile, *line.spaces])
            else:
                zero = m.Literal(m.INT, line.span, 0)
                parts = [line.place.holder or zero, line.place.index or zero, line.value]
                questions.values(line, line.span, (), parts)

    def _ask(self, key: object) -> Any:
        return self._setup.ask(self._game, self._answers[key])

    def _lay_piles(self, lines: Sequence[m.GivenCards]) -> None:
        game, layout = self._game, self._setup.layout
        taken: set[int] = set()
        laid = [[self._take(name, line, taken) for name in line.names] for line in lines]
        for cards in game._P:
            cards[:] = [card for card in cards if card not in taken]
        for line, cards in zip(lines, laid, strict=True):
            pile = self._ask(line)[0]
            if not line.keeps_rest:
                game._P[layout.slots.outside] += game._P[pile]
                game._P[pile] = []
            game._P[pile][:0] = cards
        for pile, cards in enumerate(game._P):
            for card in cards:
                game._w[card] = pile
        for line, cards in zip(lines, laid, strict=True):
            for card in cards:
                holders, host = {card}, layout.hosts[game._w[card]]
                while host is not None and host not in holders:
                    holders.add(host)
                    host = layout.hosts[game._w[host]]
                if host is not None:
                    raise Unarrangeable("A card cannot lie in itself.", line.span)
        for line, cards in zip(lines, laid, strict=True):
            for card, facing in zip(cards, line.facings, strict=True):
                self._settle(card, facing)
            for card, place in zip(cards, self._ask(line)[1:], strict=False):
                self._setup.ask(game, put, card, place)

    def _settle(self, card: int, facing: m.Facing | None) -> None:
        game, layout = self._game, self._setup.layout
        slots, owner = layout.slots, layout.owner(game._w[card], game._w)
        if facing:
            lay(game, card, FACINGS.index(facing))
        if layout.living.first_owners and owner is not None:
            game._s[slots.first_owner + card * slots.card_width] = owner

    def _take(self, name: str, line: m.GivenCards, taken: set[int]) -> int:
        """A spare copy comes first, then the player's own, then the table's."""
        layout, holder = self._setup.layout, line.pile.holder
        seat = holder.value if isinstance(holder, m.Literal) else None

        def distance(card: int) -> tuple[bool, bool, bool]:
            pile = layout.where[card]
            owner = layout.piles[pile].seat
            return pile != layout.slots.outside, owner != seat, owner is not None

        copies = [card for card, own in enumerate(layout.face_of) if layout.names[own] == name]
        card = min((card for card in copies if card not in taken), key=distance, default=None)
        if card is None:
            message = f'This game has {len(copies)} of "{name}", and the example needs more.'
            raise Unarrangeable(message, line.span)
        taken.add(card)
        self._setup.named.setdefault(name, card)
        return card

    def _lay_value(self, line: m.GivenValue) -> None:
        layout, place = self._setup.layout, line.place
        holder, index, value = self._ask(line)
        slots = layout.slots
        if place.scope == "card":
            start = slots.card_offsets[place.name] + holder * slots.card_width
        else:
            width = slots.width(slots.field(place.scope, place.name))
            start = slots.offsets[place.scope, place.name] + holder * width
        self._game._s[start + index] = value
