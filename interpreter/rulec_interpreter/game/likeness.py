"""Describes a position without its cards' numbers, so that two games can be compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.game.entrances import frames_of
from rulec_interpreter.game.game import Game
from rulec_interpreter.layout.fields import STRETCH, UNUSED, is_pile
from rulec_interpreter.lower.plan.nodes import RECORD, Shape
from rulec_interpreter.runtime.state import Race, Record, Sealing


def piles_in_use(game: Game) -> Iterator[int]:
    """The table's, the players' and those of the cards in them. A card's come after its own."""
    layout = game._setup.layout
    slots, faces = layout.slots, layout.faces_in(game._s)
    gone = (slots.outside, slots.removed, slots.removed_unseen)
    piles = [pile for pile in range(len(slots.piles)) if pile not in gone]
    for pile in piles:
        yield pile
        for card in game._P[pile]:
            own = (layout.pile_on(name, card, faces[card]) for name in sorted(layout.card_piles))
            piles += [one for one in own if one is not None]


def card_values(game: Game, card: int) -> Iterator[tuple[m.Field, int, Any, Any]]:
    """Each changing field of the card, with an entry's index, its value and what is printed."""
    layout = game._setup.layout
    slots, face = layout.slots, layout.faces_in(game._s)[card]
    for name, field in layout.model.kinds[layout.kinds[face]].fields.items():
        if name in slots.card_offsets:
            for index in range(slots.width(field)):
                at = slots.card_offsets[name] + index
                printed = layout.blanks[face][at - slots.first_card]
                yield field, index, game._s[at + card * slots.card_width], printed


def held_values(game: Game) -> Iterator[tuple[int | None, m.Field, int, Any]]:
    """Each field of the table and the players, with its seat, an entry's index and its value."""
    slots, model = game._setup.layout.slots, game._setup.model
    for seat in (None, *range(slots.players)):
        for name, field in (model.table if seat is None else model.player).items():
            if not is_pile(field):
                width = slots.width(field)
                start = slots.offsets["table" if seat is None else "player", name]
                for index in range(width):
                    yield seat, field, index, game._s[start + (seat or 0) * width + index]


def _places_of(shapes: Iterable[Shape]) -> Iterator[object]:
    """Where each comes from in the rules. Its number differs in a build that an edit widened."""
    seen = Counter[object]()
    for shape in shapes:
        place = (shape.span.source.name, shape.span.line, shape.span.column, shape.phase)
        seen[place] += 1
        yield place, seen[place]


class Likeness:
    """Games with equal `position`s go on alike, but for chance and what players remember.

    `spent` has the `once per` marks of phases that are not running, which their next start wipes.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._setup = game, game._setup
        self._name = self._setup.words.openly(game._s)
        self._shapes = list(_places_of(self._setup.plan.shapes))
        piles = list(piles_in_use(game))
        self._piles = {pile: number for number, pile in enumerate(piles)}
        self._cards = {
            card: (n, at) for n, p in enumerate(piles) for at, card in enumerate(game._P[p])
        }
        marks, self.spent = self._marks()
        fields = [self._value(value, field.type) for _, field, _, value in held_values(game)]
        self.position: dict[str, object] = {
            "cards": {place: self._card(card) for card, place in self._cards.items()},
            "fields": fields,
            "scores": game.scores,
            "waiting": (game.over, game.waiting, game.over and game.winners),
            "moves": [sorted(map(str, game.shortlist(seat))) for seat in game.waiting],
        }
        if not game.over:
            self.position |= {
                "lasting effects": [self._record(record) for record in game._lasting],
                "once per": marks,
                "events": game._s[STRETCH : self._setup.layout.slots.scores],
                "phases": self._phases(),
            }

    def _card(self, card: int) -> object:
        slots, values = self._setup.layout.slots, self._game._s
        own = (slots.facing, slots.first_owner, slots.token, slots.place)
        changed = {
            (field.name, index): self._value(value, field.type)
            for field, index, value, printed in card_values(self._game, card)
            if value != printed
        }
        conditions = [values[at + card * slots.card_width] for at in own if at != UNUSED]
        return self._name(card), changed, conditions

    def _running(self) -> list[Record]:
        if isinstance(race := self._game._together, Race):
            return [race.frames[seat] for seat in sorted(race.frames)]
        return [self._game._frame]

    def _phases(self) -> object:
        together = self._game._together
        sealed = together.sealed if isinstance(together, Sealing) else {}
        frames = [list(map(self._record, frames_of(frame))) for frame in self._running()]
        return frames, {seat: move.text for seat, move in sealed.items()}

    def _marks(self) -> tuple[set[object], set[object]]:
        plan = self._setup.plan
        frames = (one for frame in self._running() for one in frames_of(frame))
        running = {plan.shapes[frame[0]].phase for frame in frames}
        phases = plan.hooks.once_phases
        found = set[object](), set[object]()
        for site, card, seat in self._game._marks:
            if card is None or card in self._cards:
                place = None if card is None else self._cards[card]
                found[phases[site] not in running].add((site, place, seat))
        return found

    def _record(self, record: Record) -> object:
        shape = self._setup.plan.shapes[record[0]]
        held = zip(shape.locals, record[1 + shape.is_frame :], strict=False)
        return self._shapes[record[0]], [self._value(value, local.type) for local, value in held]

    def _value(self, value: Any, type_: m.Type) -> object:
        if value is None:
            return None
        if type_ is RECORD:
            return self._record(value)
        match type_:
            case m.MaybeType(item=item):
                return self._value(value, item)
            case m.ListType(item=item):
                return [self._value(one, item) for one in value]
            case m.CardType() | m.TargetType() if value >= 0:
                return self._cards.get(value) or self._name(value)
            case m.EffectType():
                card, effect = divmod(value, max(self._setup.plan.hooks.most_effects, 1))
                return self._cards.get(card) or self._name(card), effect
            case m.PileType():
                return self._piles.get(value)
            case m.PastType():
                # No example can lay one out, so it has come from playing the same moves.
                return None
        return value
