"""Finds, and replaces, every mention of a card outside the piles: in fields and frames.

A `once per` mark, and the `this` of an `until`, belong to the card itself and go where it goes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_interpreter.layout.holdings import may_hide, pointing_slots
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.state import Race, Record

# What a mention needs of a card that takes this one's place: to be of one of some kinds, to be of
# the same kind, or to be this very card.
Need: TypeAlias = frozenset[str] | str
SAME_KIND, SAME_CARD = "kind", "card"


def _may_mention(type_: m.Type) -> bool:
    is_records = type_ in (plan.RECORD, plan.RECORDS)
    return is_records or may_hide(type_)


class References:
    def __init__(
        self,
        game: Running,
        replace: Callable[[int, Need], int],
        others: Callable[[m.Local, Any], Any] | None = None,
        secret_names: bool = True,
        hidden_fields: bool = True,
    ) -> None:
        """`others` may replace the values of the names that hold no card.

        Without `secret_names`, those that come from secrets count as holding none.
        """
        self._hidden_fields = hidden_fields
        self._secret = set() if secret_names else game._setup.plan.secret_locals
        self._others = others
        self._game = game
        self._replace = replace
        self._layout = game._setup.layout
        self._plan = game._setup.plan

    def rewrite(self) -> None:
        game = self._game
        for slot, field in pointing_slots(self._layout, len(game._w)):
            if self._hidden_fields or not field.is_secret:
                game._s[slot] = self._value(game._s[slot], field.type, False)
        game._lasting = tuple(map(self._record, game._lasting))
        game._frame = self._frames(game._frame)
        if isinstance(race := game._together, Race):
            game._together = Race(
                {seat: self._frames(frame) for seat, frame in race.frames.items()},
                game._frame,
                tuple((seat, self._frames(frame)) for seat, frame in race.queued),
                race.rolling,
            )

    def _frames(self, frame: Record | None) -> Any:
        stack = []
        while frame is not None:
            stack.append(frame)
            frame = frame[1]
        for old in reversed(stack):
            frame = (old[0], frame, *self._locals(old[0], old[2:]))
        return frame

    def _record(self, record: Record) -> Record:
        return (record[0], *self._locals(record[0], record[1:]))

    def _locals(self, number: int, values: Record) -> Iterator[Any]:
        shape = self._plan.shapes[number]
        for local, value in zip(shape.locals, values, strict=True):
            if local is shape.this:
                yield self._replace(value, SAME_CARD) if shape.is_frame else value
            elif _may_mention(local.type) and local not in self._secret:
                yield self._value(value, local.type, local in self._plan.narrowed)
            else:
                yield self._others(local, value) if self._others else value

    def _value(self, value: Any, type_: m.Type, narrowed: bool) -> Any:
        if value is None:
            return None
        match type_:
            case m.MaybeType(item=item):
                return self._value(value, item, narrowed)
            case m.ListType(item=item):
                return tuple([self._value(one, item, narrowed) for one in value])
            case m.CardType(kinds=kinds) | m.TargetType(kinds=kinds) if value >= 0:
                return self._replace(value, SAME_KIND if narrowed else kinds)
            case m.EffectType():
                self._replace(value // max(self._plan.hooks.most_effects, 1), SAME_CARD)
            case m.PileType():
                if (host := self._layout.hosts[value]) is not None:
                    self._replace(host, SAME_CARD)
            case plan.RECORD:
                return self._record(value)
        return value
