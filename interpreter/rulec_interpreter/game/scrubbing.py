"""Wipes from a dealt game the secrets that no deal draws afresh: numbers, counters and points.

It serves when no imagined game fits. What it puts in their place suits their types, and no more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.observer import Events, Observer
from rulec_interpreter.knowledge.references import References
from rulec_interpreter.knowledge.veils import ABILITIES
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.layout.holdings import may_hide
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.state import Race, Record

_WIDEST_RANGE = 1000


def holds_secrets(game: Position, observer: Observer) -> bool:
    """Other than where cards lie. The answer itself follows from what the seat knows."""
    plan, veils = game._setup.plan, observer.veils
    if plan.has_secrets or veils.has_secret_scores or _changed_in_secret(game, observer):
        return True
    secret = plan.secrecy.locals
    return bool(secret) and any(
        not secret.isdisjoint(plan.shapes[record[0]].locals) for record in _records(game)
    )


def _changed_in_secret(game: Position, observer: Observer) -> set[str]:
    """Anybody who knows the rules can work out the other changes that they did not see."""
    names = {name for own in observer.veils.changed.values() for name in own}
    return names if ABILITIES in names else names & game._setup.plan.secrecy.card_fields


def _records(game: Position) -> Iterator[Record]:
    yield from game._lasting
    race = game._together
    for frame in (game._frame, *(race.frames.values() if isinstance(race, Race) else ())):
        while frame is not None:
            yield frame
            frame = frame[1]


def known_scores(game: Position, observer: Observer) -> Events:
    """The ledger, without the points that may have been given for something hidden."""
    is_secret = observer.veils.has_secret_scores and not game.over
    hidden = game._setup.plan.secrecy.scoring_rules if is_secret else set()
    scores = (event for event in game._events if event[0] == events.SCORE)
    return [event for event in scores if event[2] not in hidden]


def _fresh(type_: m.Type, default: Any, layout: Layout, luck: Callable[[], float]) -> Any:
    match type_:
        case m.IntType(low=low, high=high):
            usual = 2 * abs(default) or 1
            if low is None or high is None or high - low > _WIDEST_RANGE:
                least, most = min(0, 2 * default), max(usual, default)
                low = least if low is None else max(low, least)
                high = most if high is None else min(high, most)
            return low + int(luck() * (max(high - low, 0) + 1))
        case m.BoolType():
            return luck() < 0.5
        case m.PlayerType():
            return int(luck() * layout.players)
        case m.EnumType(name=name) if name:
            return int(luck() * len(layout.model.enums[name].members))
    return default


def _fresh_value(
    type_: m.Type, value: Any, is_tested: bool, game: Position, luck: Callable[[], float]
) -> Any:
    """For a name in a paused rule. A list keeps its length, and what `is_tested` its type."""
    layout = game._setup.layout
    match type_:
        case m.MaybeType(item=item) if is_tested and value is not None:
            return _fresh_value(item, value, is_tested, game, luck)
        case m.MaybeType():
            return None
        case m.ListType(item=item):
            return tuple(_fresh_value(item, one, is_tested, game, luck) for one in value)
        case m.TargetType() if is_tested and value < 0:
            return ~int(luck() * layout.players)
        case m.CardType(kinds=kinds) | m.TargetType(kinds=kinds):
            faces = layout.faces_in(game._s)
            kinds = frozenset([layout.kinds[faces[value]]]) if is_tested else kinds
            options = [c for cards in game._P for c in cards if layout.kinds[faces[c]] in kinds]
        case m.PileType():
            field = layout.piles[value].field
            options = [at for at in range(len(game._P)) if layout.piles[at].field is field]
        case _:
            return _fresh(type_, 0 if isinstance(type_, m.IntType) else value, layout, luck)
    return options[int(luck() * len(options))] if options else value


class Scrubber:
    def __init__(self, game: Position, observer: Observer, ledger: Events) -> None:
        self._layout = layout = game._setup.layout
        self._secret_locals = game._setup.plan.secrecy.locals
        slots, cards = layout.slots, range(len(game._w))
        self._scores = [sum(e[3] for e in ledger if e[1] == seat) for seat in range(layout.players)]
        self._slots = [
            (start + holder * slots.width(field) + index, field)
            for (scope, name), start in slots.offsets.items()
            if not is_pile(field := slots.field(scope, name))
            for holder in range(layout.players if scope == "player" else 1)
            for index in range(slots.width(field))
            if not observer.knows_field(scope, field, holder, index)
        ]
        changed = _changed_in_secret(game, observer)
        # By real card: the offsets of its values that the seat does not know.
        self._on_cards = [
            (card, start + index, field)
            for name, start in slots.card_offsets.items()
            if (field := slots.card_fields[name]).is_secret or name in changed
            for card in cards
            for index in range(slots.width(field))
            if not (observer.knows(card) and observer.knows_field("card", field, card, index))
        ]
        self._regranted = [
            card
            for card in (cards if ABILITIES in changed else ())
            if not observer.knows(card) or ABILITIES in observer.veils.changed.get(card, ())
        ]

    def forget(self, game: Position) -> None:
        """Unknown fields that point at cards must have no say in how those are dealt."""
        for slot, field in self._slots:
            game._s[slot] = field.default
        for card, offset, field in self._on_cards:
            if may_hide(field.type):
                game._s[offset + card * self._layout.slots.card_width] = field.default

    def scrub(self, game: Position, swap: Sequence[int], luck: Callable[[], float]) -> None:
        layout, slots, values = self._layout, self._layout.slots, game._s
        values[slots.scores : slots.scores + layout.players] = self._scores
        for slot, field in self._slots:
            values[slot] = _fresh(field.type, field.default, layout, luck)
        faces = layout.faces_in(values)
        for place, offset, field in self._on_cards:
            card = swap[place]
            printed = layout.blanks[faces[card]][offset - slots.first_card]
            is_drawn = field.is_secret and printed is not None
            values[offset + card * slots.card_width] = (
                _fresh(field.type, printed, layout, luck) if is_drawn else printed
            )
        cards, grants = {swap[place] for place in self._regranted}, game._setup.grants
        game._lasting = tuple(
            record
            for record in game._lasting
            if not ((grant := grants[record[0]]) and record[grant.at] in cards)
        )

        def fresh(local: m.Local, value: Any) -> Any:
            if local not in self._secret_locals or value is None:
                return value
            return _fresh_value(local.type, value, local in game._setup.plan.narrowed, game, luck)

        References(game, lambda card, _: card, fresh, secret_names=False).rewrite()
