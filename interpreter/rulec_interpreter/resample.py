"""`Game.resample`: a copy that one seat cannot tell from the game itself."""

from __future__ import annotations

from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any

from rulec_dsl import limits
from rulec_interpreter import events
from rulec_interpreter.knowledge.resampling import Dealer
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.runtime.together import Sealing
from rulec_interpreter.slots import DRAWS

if TYPE_CHECKING:
    from rulec_interpreter.game import Game

_TRIES = 200


def resample(game: Game, seat: int, seed: int, traced: bool) -> Game:
    observer = game._observer(seat)
    original = game.clone(trace=False)
    dealer = Dealer(original, observer, Random(f"resample {seed}").random)
    shown = _shown(game, seat)
    # A deal may leave somebody without a move, or change what the seat is shown. The last resort
    # is to move no card.
    for swap in chain(dealer.swaps(_TRIES), [{}]):
        copy = original.clone()
        copy._fuel = limits.STEPS_PER_MOVE
        try:
            dealer.apply(copy, swap)
            if _shown(copy, seat) == shown:
                break
        except Exception:
            continue
    else:
        copy, swap = game.clone(trace=False), {}
    copy._key, copy._forced, copy._s[DRAWS] = b"resample %d" % seed, (), 0
    if traced:
        copy._setup = game._setup
        copy._fired = [0] * len(game._fired)
        copy._events = [event for event in game._events if event[0] == events.SCORE]
        # The others remember only what everybody saw.
        spectator = game._observer(None)
        copy._observers = {
            one: (observer if one == seat else spectator).transplanted(one, swap, copy._w)
            for one in (None, *range(game.players))
        }
        for one in copy._observers.values():
            one.read = len(copy._events)
    copy._become_base()
    return copy


def _shown(game: Game, seat: int) -> Any:
    view = View(game, None)
    sealing = game._together
    moves = sealing.offers.get(seat) if isinstance(sealing, Sealing) else game.moves(seat)
    return moves, [view.shown_values(holder) for holder in (None, *range(game.players))]
