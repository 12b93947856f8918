"""A copy of a position that holds only what one seat knows. To read the rest raises `Unknown`.

Code that runs on it to its end has read only what the seat knows. Nor does it tell anything by
stopping: up to there it ran as it would in any game that the seat cannot tell from this one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from rulec_dsl import model as m
from rulec_dsl.model.secrecy import Secrecy
from rulec_dsl.model.walking import all_fields, kinds_in, walk
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.layout.fields import UNUSED, is_pile
from rulec_interpreter.lower.plan.hooks import Batch, Listener
from rulec_interpreter.program.setup import Running, Setup
from rulec_interpreter.runtime.state import Record

# What an example may ask of a game, and a seat may not.
_OF_THE_REFEREE = ("moves", "knows", "points")


class Unknown(Exception):
    """The seat does not know it."""


class _Hidden:
    """Stands for a card, or for several. It can be counted in a list and passed on, and no more."""

    def _refuse(self, *_: object) -> NoReturn:
        raise Unknown

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __invert__ = _refuse
    __floordiv__ = __mod__ = __index__ = __contains__ = __iter__ = _refuse
    __len__ = __getitem__ = _refuse


class _Partly:
    """A list, of which only some entries may be read."""

    def __init__(self, items: list[Any], is_known: Callable[[int], bool]) -> None:
        self._items, self._is_known = items, is_known

    def __getitem__(self, at: Any) -> Any:
        if type(at) is not int or not self._is_known(at):
            raise Unknown
        return self._items[at]


def blindfold(game: Running, observer: Observer, code: m.Expr) -> None:
    """`game` is a copy, which is spoilt for all but running this code."""
    if any(isinstance(one, m.Builtin) and one.name in _OF_THE_REFEREE for one in walk(code)):
        raise Unknown
    real, hosts = game._w, game._setup.layout.hosts
    known_slots = set(_known_slots(game, observer))

    def is_placed(card: int) -> bool:
        host = hosts[real[card]]
        return observer.knows(card) and (host is None or observer.knows(host))

    def as_known(pile: int, cards: list[int]) -> list[Any]:
        # Nobody can follow the order of another's hand.
        has_order = len(cards) < 2 or not observer.is_closed_hand(pile)
        return [card if has_order and observer.knows(card) else _Hidden() for card in cards]

    spoilt: Any = game
    spoilt._lasting = tuple(_lasting(game, observer))
    spoilt._P = [as_known(pile, cards) for pile, cards in enumerate(game._P)]
    spoilt._s, spoilt._w = _Partly(game._s, known_slots.__contains__), _Partly(real, is_placed)
    spoilt._marks = _Hidden()


def _known_slots(game: Running, observer: Observer) -> Iterator[int]:
    setup = game._setup
    layout, slots = setup.layout, setup.layout.slots

    def of_field(scope: m.Scope, field: m.Field, holder: int, start: int) -> Iterator[int]:
        for index in range(slots.width(field)):
            if observer.knows_field(scope, field, holder, index) and all(
                map(observer.knows, setup.words.cards_in(game._s[start + index], field.type))
            ):
                yield start + index

    yield from range(slots.scores, slots.scores + slots.players) if game.over else ()
    for (scope, name), start in slots.offsets.items():
        field = slots.field(scope, name)
        for seat in () if is_pile(field) else range(1 if scope == "table" else slots.players):
            yield from of_field(scope, field, seat, start + seat * slots.width(field))
    for card in observer.known(range(len(game._w))) if slots.card_width else ():
        at = card * slots.card_width
        for name, start in slots.card_offsets.items():
            yield from of_field("card", slots.card_fields[name], card, start + at)
        own = [slots.face, slots.facing, slots.place]
        own += [slots.altered] * (card not in observer.veils.changed)
        own += [slots.token] * layout.sees_card(observer.seat, card, game._w, game._s)
        yield from (slot + at for slot in own if slot != UNUSED)


def _lasting(game: Running, observer: Observer) -> Iterator[Record]:
    """The grants, and the `until`s that change a value and began in the open."""
    setup = game._setup

    def held(value: Any, local: m.Local) -> Any:
        is_known = all(map(observer.knows, setup.words.cards_in(value, local.type)))
        return value if is_known else _Hidden()

    for record in game._lasting:
        if setup.grants[record[0]]:
            yield record
            continue
        listener = setup.plan.hooks.listeners[record[0]]
        if isinstance(listener.clause, m.Change) and not _may_be_secret(setup, listener):
            yield record[0], *map(held, record[1:], listener.captured)


def check_lasting(setup: Setup, batch: Batch) -> None:
    """Before these `until`s are looked for. Even that there is none may be a secret."""
    if any(_may_be_secret(setup, listener) for listener in batch.listeners):
        raise Unknown


def _secrecy(setup: Setup) -> Secrecy:
    return Secrecy(setup.model, with_cards=True, follows_calls=True)


def _may_be_secret(setup: Setup, listener: Listener) -> bool:
    rule, secrecy = listener.rule, prepared(_secrecy, setup)
    if listener.until in secrecy.lasting or not secrecy.locals.isdisjoint(listener.captured):
        return True
    fields = all_fields(setup.model)
    hidden = (kinds_in(one.type) for one in fields if one.in_play and one.all_seen_by != "all")
    reacts = rule and any(
        isinstance(clause, m.Reaction) and listener.until in walk(clause) for clause in rule.clauses
    )
    return bool(
        reacts and rule and rule.this and any(kinds_in(rule.this.type) & one for one in hidden)
    )
