"""Plays a save under changed rules in several ways, and takes the one that keeps most of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, NamedTuple

from rulec_interpreter.errors import Error
from rulec_interpreter.game.carrying.cards import Tables
from rulec_interpreter.game.carrying.settings import Choices, Wish
from rulec_interpreter.game.carrying.steering import Steerer, Way
from rulec_interpreter.game.chronicle import pile_key, piles_of
from rulec_interpreter.game.game import Game, check_seed
from rulec_interpreter.game.rows import copies_in
from rulec_interpreter.layout.cards import BY_NOBODY
from rulec_interpreter.layout.fields import HOST
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.edits import with_room_for
from rulec_interpreter.program.program import Program

# A stand-in can make a later move illegal, or rule out a later pick. Then others are tried.
_STAND_INS_TRIED = 8
_PLACE = re.compile(r" \([^()]*\)")


class Difference(NamedTuple):
    """Between a pile as it was saved and as it is now."""

    pile: int
    lost: list[str]
    gained: list[str]


class Trial:
    """`moves` are the save's, in today's words. `made` of them are legal; -1 if it cannot start."""

    def __init__(
        self,
        program: Program,
        save: dict[str, Any],
        tables: Tables,
        choices: Choices,
        followed: Collection[Wish],
        way: Way,
    ) -> None:
        self.followed, self.settings = followed, choices.settings(followed)
        self._tables = tables
        edits = (tables.statement_now(text) for seat, text in save["moves"] if seat == HOST)
        parts = with_room_for(program.components(self.settings), edits)
        game = Game._laid_out(parts.setup(Tracing.ON), check_seed(int(save["seed"])))
        self.layout = game._setup.layout
        copies = copies_in(self.layout)
        self.more, self.fewer = copies - tables.copies, tables.copies - copies
        steerer = Steerer(game, save["outcomes"], tables, way)
        self.key, self.replaced = steerer.key, steerer.replaced
        self.moves: list[tuple[int, str]] = list(map(tuple, save["moves"]))
        self.made = -1
        try:
            steerer.begin(game)
            self.made = 0
            for seat, text in save["moves"]:
                steerer.clear()
                steerer.move += 1
                self.moves[self.made] = (seat, self._meant(game, seat, text))
                game.play(*self.moves[self.made])
                self.made += 1
        except Error:
            # Whoever plays `moves` meets the same error, and words it.
            pass
        self.key.is_ready, self.has_met_new_cards = True, steerer.has_met_new_cards
        self.is_whole = self.made == len(self.moves)
        # Somebody may have taken moves out of the save.
        self.is_comparable = self.is_whole and save["position"]["moves"] == self.made
        then = save["position"]["piles"]
        self.differences = list(self._differences(game, then)) if self.is_comparable else []

    def _meant(self, game: Game, seat: int, text: str) -> str:
        if seat == HOST:
            return self._tables.statement_now(text)
        legal, action = game.moves(seat), text.partition(" ")[0] + " " if seat >= 0 else ""
        is_plain = not text.startswith(action)
        readings = [text] if is_plain else self._tables.readings(text.removeprefix(action))
        texts = [one if is_plain else action + one for one in readings]
        for one in texts:
            if one in legal or game._meant(one, legal):
                return one
        # A card that has lost its other copies needs no place to tell it from them.
        bare = _PLACE.sub("", texts[0])
        is_alone = any(self._tables.now(name) in self.fewer for name in self._tables.named_in(text))
        return bare if is_alone and bare in legal else texts[0]

    def _differences(self, game: Game, then: dict[str, list[str]]) -> Iterator[Difference]:
        """What a stock has of new cards, and lacks of old ones, is no difference."""
        layout, now = self.layout, piles_of(game)
        swaps = [one for one in self.replaced if one.is_card and isinstance(one.was, str)]
        told = {str(name) for one in swaps for name in (one.was, one.now)}
        starts = {
            (pile, layout.names[face])
            for face, pile in zip(layout.face_of, layout.where, strict=True)
        }
        piles = {pile_key(layout, pile): pile for pile in range(len(game._P))}
        for key, pile in piles.items():
            old, new = Counter(map(self._tables.now, then.get(key, ()))), Counter(now.get(key, ()))
            is_unseen = layout.sights[pile] == BY_NOBODY
            is_stock = is_unseen or (pile in layout.where and layout.seats[pile] is None)
            lost = [n for n in (old - new).elements() if not (is_stock and n in self.fewer)]
            gained = [
                name
                for name in (new - old).elements()
                if not (name in self.more and (is_unseen or (pile, name) in starts))
            ]
            lost, gained = ([n for n in names if n not in told] for names in (lost, gained))
            if lost or gained:
                yield Difference(pile, lost, gained)

    @property
    def merit(self) -> tuple[int, int]:
        astray = sum(len(one.lost) + len(one.gained) for one in self.differences)
        return self.made, -len(self.replaced) - astray

    @property
    def could_be_better(self) -> bool:
        """A card that is gone must be replaced, and a move that names one cannot be made."""
        is_stuck = 0 <= self.made < len(self.moves) and any(
            name in self._tables.removed for name in self._tables.named_in(self.moves[self.made][1])
        )
        needless = any(one.is_card and str(one.was) not in self.fewer for one in self.replaced)
        return needless or bool(self.differences) or not (self.is_whole or is_stuck)


def best_trial(program: Program, save: dict[str, Any], tables: Tables, choices: Choices) -> Trial:
    """A changed default or deck list is followed unless that costs moves."""

    def following(wishes: Collection[Wish]) -> Trial:
        best = first = Trial(program, save, tables, choices, wishes, Way())
        has_stand_ins = any(one.is_card for one in first.replaced)
        lucks = range(_STAND_INS_TRIED if has_stand_ins else 1)
        waits = (False, True) if first.has_met_new_cards else (False,)
        for luck, is_waiting in list(product(lucks, waits))[1:]:
            if not best.could_be_better:
                break
            trial = Trial(program, save, tables, choices, wishes, Way(is_waiting, luck))
            best = trial if trial.merit > best.merit else best
        return best

    with_all = following(choices.wishes)
    if with_all.is_whole or not choices.wishes:
        return with_all
    best = following(())
    if with_all.made >= best.made:
        return with_all
    for wish in choices.wishes if len(choices.wishes) > 1 else ():
        trial = following([*best.followed, wish])
        best = trial if trial.made >= best.made else best
    return best
