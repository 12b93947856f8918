"""`Game.resample`: a copy that one seat cannot tell from the game itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulec_interpreter import events
from rulec_interpreter.knowledge.resampling import Dealer
from rulec_interpreter.slots import DRAWS

if TYPE_CHECKING:
    from rulec_interpreter.game import Game


def resample(game: Game, seat: int, seed: int, traced: bool) -> Game:
    game._check_seat(seat)
    observer = game._observer(seat).settled()
    dealer = observer.derived.get("dealer")
    if dealer is None:
        dealer = observer.derived["dealer"] = Dealer(game, observer)
    key = b"resample %d" % seed
    copy: Game
    copy, swap = dealer.deal(key)
    copy._key, copy._forced, copy._s[DRAWS] = key, (), 0
    if traced:
        copy._setup = game._setup
        copy._fired = [0] * len(game._fired)
        copy._events = [event for event in game._events if event[0] == events.SCORE]
        # The others remember only what everybody saw.
        spectator = game._observer(None).settled()
        copy._observers = {
            one: (observer if one == seat else spectator).transplanted(one, swap, copy._w)
            for one in (None, *range(game.players))
        }
        for one in copy._observers.values():
            one.read = len(copy._events)
    copy._become_base()
    return copy
