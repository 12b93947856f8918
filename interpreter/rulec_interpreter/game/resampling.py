"""Makes a game that one seat cannot tell from the real one.

Where only cards are hidden, dealing them afresh is enough. To draw secret numbers, or to agree with
what play has shown, a whole game is imagined and played. Each way falls back on the other.
"""

from __future__ import annotations

from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

from rulec_interpreter.game.dealing import Deal, Dealer, list_again, own_moves, shows_secrets
from rulec_interpreter.game.imagining.replay import Replay
from rulec_interpreter.game.imagining.search import Search
from rulec_interpreter.game.imagining.trail import Trail
from rulec_interpreter.game.position import Opening, Position
from rulec_interpreter.game.scrubbing import Scrubber, holds_secrets, known_scores
from rulec_interpreter.knowledge.observer import Events, Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.knowledge.references import Need, References
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.kept_chance import KeptKey
from rulec_interpreter.runtime.state import Sealing

_Game = TypeVar("_Game", bound=Position)


def resample(
    game: _Game, seeing: Observer, spectator: Observer | None, seed: int, infer: bool
) -> _Game:
    """With a spectator to go by, it is traced."""
    observer = seeing.settled()
    if _Worlds not in observer.derived:
        observer.derived[_Worlds] = _Worlds(game, seeing)
    worlds: _Worlds[_Game] = observer.derived[_Worlds]
    key = b"resample %d" % seed
    (copy, swap), scores = worlds.draw(key, infer)
    copy._key, copy._forced, copy._s[DRAWS] = key, (), 0
    if spectator:
        copy._setup = game._setup
        copy._fired = [0] * len(game._fired)
        copy._events = scores[:]
        # The others remember only what everybody saw.
        others = spectator.settled()
        copy._observers = {
            one: (observer if one == observer.seat else others).transplanted(one, swap, copy)
            for one in (None, *range(game._setup.layout.players))
        }
        for one in copy._observers.values():
            one.read = len(copy._events)
    copy._become_base(Opening(game._copy(), observer.seat) if spectator else None)
    return copy


def _shuffle_hands(game: Position, observer: Observer) -> bool:
    """A card that was picked from a hand is imagined in its true place there. False on a fault."""
    together = game._together
    # Sealed moves pick cards by their places.
    if type(together) is Sealing and set(together.sealed) - {observer.seat}:
        return True
    hands = [own for at, own in enumerate(game._P) if len(own) > 1 and observer.is_closed_hand(at)]
    if not hands:
        return True
    mentioned, faces = dict[int, int](), game._setup.layout.faces_in(game._s)

    def note(card: int, _: Need) -> int:
        mentioned.setdefault(card, len(mentioned))
        return card

    References(game, note).rewrite()
    luck = Random(game._key).random
    for cards in hands:
        cards.sort(key=lambda card: (faces[card], mentioned.get(card, -1)))
        cards.sort(key=lambda _: luck())
    try:
        if not game.over:
            list_again(game)
    except Fault:
        return False
    return True


class _Worlds(Generic[_Game]):
    """A tree search draws thousands from one position, so each way prepares all that it can."""

    def __init__(self, game: _Game, seeing: Observer) -> None:
        self._game, self._seeing, self._observer = game._copy(trace=False), seeing, seeing.settled()
        self._traced = game._setup
        self._holds_secrets = holds_secrets(game, self._observer)
        self._ledger = known_scores(game, self._observer)

    def draw(self, key: bytes, infer: bool) -> tuple[Deal[_Game], Events]:
        """Also gives the events of the ledger."""
        is_needed = infer or self._holds_secrets
        if infer and not self._holds_secrets and (deal := self._by_routes_alone(key)):
            return deal, self._ledger
        if is_needed and self._search and (found := self._search.find(key)):
            return found
        if deal := self._dealer.deal(key):
            return deal, self._ledger
        if not is_needed and self._search and (found := self._search.find(key)):
            return found
        return self._dealer.any_deal(key), self._ledger

    def _by_routes_alone(self, key: bytes) -> Deal[_Game] | None:
        """Where the clues are complete, and no game has ever misfitted, none need be played."""
        search, dealer = self._search, self._dealer
        if not (search and search.always_fits and self._has_every_clue and dealer.moves_freely):
            return None
        masks = search.routes.draw_last(Random(key).random)
        return dealer.deal_so([masks[token] for token in self._tokens], key) if masks else None

    @cached_property
    def _dealer(self) -> Dealer[_Game]:
        game, observer = self._game, self._observer
        scrubber = Scrubber(game, observer, self._ledger) if self._holds_secrets else None
        return Dealer(game, observer, scrubber)

    @cached_property
    def _search(self) -> Search[_Game, tuple[Deal[_Game], Events]] | None:
        """A resample or an example has no history to play again. Nor is an edit's text known."""
        game, seeing = self._game, self._seeing
        if game._base is not None or game._setup.example or game._is_edited or seeing.seat is None:
            return None
        # No imagined game would take a new card out of a shuffle, as this one did.
        if type(game._key) is KeptKey and game._key.waiting:
            return None
        # If this is interrupted, the half-made trail is not kept.
        trail, seeing.trail = seeing.trail, None
        if not (isinstance(trail, Trail) and trail.follow(game._history)):
            trail = Trail(self._traced, game._key, seeing.seat)
            trail.follow(game._history)
        seeing.trail = trail
        self._tokens, self._has_every_clue = trail.tokens[:], trail.has_every_clue
        return Search(type(game), self._traced, trail, self._accepted)

    @cached_property
    def _view(self) -> dict[str, Any] | None:
        """None where the facts of the trail settle all of it."""
        setup = self._game._setup
        may_differ = setup.layout.slots.card_width or prepared(shows_secrets, setup)
        return View(self._game, self._observer).data() if may_differ else None

    def _accepted(self, replay: Replay[_Game]) -> tuple[Deal[_Game], Events] | None:
        real, game, observer = self._game, replay.game, self._observer
        if (game.waiting, game.over) != (real.waiting, real.over):
            return None
        game = game._copy(trace=False)
        swap = self._swap(game) if _shuffle_hands(game, observer) else None
        if swap is None or own_moves(game, observer.seat) != own_moves(real, observer.seat):
            return None
        if self._view:
            seen = observer.transplanted(observer.seat, swap, game)
            if View(game, seen).data() != self._view:
                return None
        return (game, swap), replay.scores

    def _swap(self, game: _Game) -> list[int] | None:
        """The imagined card in the place of each real one. It has every known card's face."""
        real, observer, layout = self._game, self._observer, game._setup.layout
        if list(map(len, game._P)) != list(map(len, real._P)):
            return None
        faces, real_faces = layout.faces_in(game._s), layout.faces_in(real._s)
        swap = real._w[:]
        for pile, (cards, others) in enumerate(zip(real._P, game._P, strict=True)):
            if cards and observer.is_closed_hand(pile) and (known := observer.known(cards)):
                others = others[:]
                for card in known:
                    like = [one for one in others if faces[one] == real_faces[card]]
                    if not like:
                        return None
                    swap[card] = card if card in like else like[0]
                    others.remove(swap[card])
                cards = [card for card in cards if card not in known]
            for card, other in zip(cards, others, strict=True):
                swap[card] = other
        known = observer.known(range(len(swap)))
        return swap if all(faces[swap[card]] == real_faces[card] for card in known) else None
