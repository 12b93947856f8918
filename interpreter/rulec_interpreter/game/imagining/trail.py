"""A game as one seat followed it, with a *token* for each card that it lost track of.

A *mix* is a moment at which some cards could have changed places: a shuffle, or a hand taking in
cards. It uses up their tokens, and gives new ones. A known card's token is the number of its face.
A *mask* has a bit for each face that a token may have.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_interpreter.game.director import Director
from rulec_interpreter.game.imagining import clues
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.knowledge.references import Need, References
from rulec_interpreter.knowledge.secret_picks import piles_picked_from
from rulec_interpreter.knowledge.sight import Sight, cards_of
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.driver import advance
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import NOBODY

ANY = -1
# For a pick or an outcome that the seat is not told.
SECRET = object()


class Mix(NamedTuple):
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


class Arrangement(NamedTuple):
    """The tokens that a mix leaves at some places of a pile, and the cards in sight there."""

    pile: int
    places: dict[int, int]
    in_sight: dict[int, int]


class Cue(NamedTuple):
    """What a shuffle or a `chance` gives. An outcome that is a card has a token too."""

    arrangements: tuple[Arrangement, ...]
    outcome: Any = None
    token: int | None = None
    # Where that card lies, if it is hidden.
    pile: int | None = None


class Turn(NamedTuple):
    """A move, or the start of the game. With no `move`, it is one that is still sealed.

    For each parameter, `picks` has the tokens of the hidden cards that it names, or `SECRET`, or
    None if the seat was told what it is.
    """

    seat: int
    move: Move | None
    picks: tuple[Any, ...]
    before: tuple[Arrangement, ...]
    cues: list[Cue]
    facts: list[tuple[Any, ...]]
    after: list[Arrangement]


class _Bag:
    """Tokens whose faces the seat knows as a whole, so long as no card is made unseen."""

    def __init__(self) -> None:
        self.tokens: set[int] = set()
        self.faces = Counter[int]()


class Trail(Director):
    """It plays the real game again, and can go on from there when that has had more moves."""

    def __init__(self, setup: Setup, key: bytes, seat: int) -> None:
        self.seat = seat
        self.turns = [Turn(NOBODY, None, (), (), [], [], [])]
        self.mixes: list[Mix] = []
        self._layout = layout = setup.layout
        self.masks = [1 << face for face in range(len(layout.faces))]
        # By token: when something first happened to it. Those of one mix differ in nothing else.
        self.first_use: dict[int, int] = {}
        self.tokens = layout.face_of[:]
        self._game = Position._laid_out(setup, 0)
        self._game._key = key
        self._sight = Sight(setup, seat)
        self._history: Any = None
        self._bags: dict[int, _Bag] = {}
        self._sealed: dict[int, int] = {}
        self._unmixed = {pile for pile in layout.where if layout.is_hand(pile)}
        self._is_shuffling = self._has_changed_unseen = False
        self._picked: list[int] | None = None
        self._kind_masks: dict[frozenset[str], int] = {}
        self.begin(self._game)
        # Whether the masks are sure to make every move legal, and every `tell` true.
        self.has_every_clue = not clues.heard(self, seat)
        self._end_turn()

    def follow(self, history: Any) -> bool:
        """False if the history does not go on from the last that it followed."""
        made, link = [], history
        while link is not self._history:
            if link is None:
                return False
            link, *move = link
            made.append(move)
        for seat, move in reversed(made):
            self._play(seat, move)
        self._history = history
        return True

    def _play(self, seat: int, move: Move) -> None:
        game, count = self._game, len(self._layout.faces)
        self.clear()
        before, tokens, self._picked = game._copy(), self.tokens[:], None
        ask = game._setup.plan.pauses[paused_frame(game, seat)[0]].exit
        self._is_shuffling = isinstance(ask, plan.AskChance) and ask.is_shuffle
        self.turns.append(Turn(seat, move if seat == self.seat else None, (), (), [], [], []))
        advance(game, seat, move, 0)
        hidden = [card for card, token in enumerate(tokens) if token >= count]
        still_hidden = [card for card in hidden if self.tokens[card] >= count]
        judged = prepared(clues.judging, game._setup)[move._family]
        if seat != self.seat and judged is not clues.Judged.BY_NOTHING:
            picked, ruled_out = self._picked, None
            if seat != CHANCE and picked is not None and set(picked).isdisjoint(still_hidden):
                ruled_out = clues.from_legality(before, seat, move, hidden, picked)
                self._rule_out(tokens, ruled_out or {})
            self.has_every_clue &= ruled_out is not None and judged is clues.Judged.BY_ITS_PICK
        if told := clues.heard(self, self.seat):
            ruled_out = clues.from_tells(before, seat, move, still_hidden, self.seat, told)
            self._rule_out(tokens, ruled_out)
            self.has_every_clue = False
        self._end_turn()

    def _end_turn(self) -> None:
        self.turns[-1].facts.extend(self._sight.counters(self._game._s))
        self._mix_hands()

    def _rule_out(self, tokens: list[int], faces: dict[int, int]) -> None:
        for card, mask in faces.items():
            self.masks[tokens[card]] &= ~mask

    def append(self, event: tuple[Any, ...]) -> None:
        super().append(event)
        self.turns[-1].facts.extend(content for _, content in self._sight.take(event))
        match event:
            case (events.MOVE, seat, move, values):
                self._picked = self._note_move(
                    -1, -1, move, move._keys if seat == CHANCE else values
                )
            case (events.SEAL, seat, _):
                self._sealed[seat] = len(self.turns) - 1
            case (events.REVEAL, moves):
                for seat, move, values in moves:
                    self._note_move(self._sealed[seat], min(self._sealed.values()), move, values)
                self._sealed = {}
            case (events.SHUFFLE, pile):
                self.turns[-1].cues.append(Cue((self._mix_pile(pile),)))
            case (events.CREATE | events.TRANSFORM as kind, card, face, _):
                self.tokens += [face] * (kind == events.CREATE)
                self.tokens[card] = face if self._sight.sees(card) else self._unknown_face(kind)
                self._follow_cards([card])
            case (events.CARD | events.CARDS | events.SHOW, *_):
                self._follow_cards(cards_of(event))

    def _unknown_face(self, kind: int) -> int:
        layout, self._has_changed_unseen = self._layout, True
        is_made = kind == events.CREATE and not layout.living.copies
        names = layout.model.makeable if is_made else layout.names
        return self._new_token(sum(1 << layout.numbers[name] for name in names))

    def _follow_cards(self, cards: list[int]) -> None:
        layout, sight, tokens = self._layout, self._sight, self.tokens
        for card in cards:
            pile, token = sight.where[card], self._use(card)
            self.masks[token] &= self._mask_of(layout.piles[pile].kinds)
            if layout.is_hand(pile):
                self._unmixed.add(pile)
        for card in sight.just_seen(cards):
            self.masks[self._use(card)] = 1 << sight.faces[card]
            if bag := self._bags.pop(tokens[card], None):
                bag.tokens.remove(tokens[card])
                bag.faces[sight.faces[card]] -= 1
            tokens[card] = sight.faces[card]

    def _mask_of(self, kinds: frozenset[str]) -> int:
        if kinds not in self._kind_masks:
            others = (face for face, kind in enumerate(self._layout.kinds) if kind not in kinds)
            self._kind_masks[kinds] = ~sum(1 << face for face in others)
        return self._kind_masks[kinds]

    def _use(self, card: int) -> int:
        self.first_use.setdefault(self.tokens[card], len(self.first_use))
        return self.tokens[card]

    def _new_token(self, mask: int) -> int:
        self.masks.append(mask)
        return len(self.masks) - 1

    def _note_move(self, index: int, first: int, move: Move, values: Sequence[Any]) -> list[int]:
        """Gives the cards that it picks. `first` is the turn at which the choice began."""
        setup, sight, seat = self._game._setup, self._sight, self.turns[index].seat
        picks, picked = list[Any](), list[int]()
        parameters = setup.plan.families[move._family].parameters
        for parameter, value in zip(parameters, values, strict=True):
            cards = list(setup.words.cards_in(value, parameter.binder.local.type))
            picked += cards
            is_secret = parameter.binder.secret and seat != self.seat
            is_named = parameter.looking or seat == CHANCE
            is_named |= all(sight.is_seen_by(seat, card) for card in cards)
            is_hidden = seat != self.seat and is_named and not all(map(sight.sees, cards))
            if not (is_secret or is_hidden):
                picks.append(None)
                continue
            for pile in () if self._is_shuffling else self._unseen_piles(parameter, seat, value):
                if not self._layout.is_hand(pile):
                    turn, mixed = self.turns[first], self._mix_pile(pile)
                    self.turns[first] = turn._replace(before=(*turn.before, mixed))
            is_traced = is_hidden and parameter.binder.local not in setup.plan.picks_left_in_place
            picks.append(tuple(map(self._use, cards)) if is_traced else SECRET)
        self.turns[index] = self.turns[index]._replace(move=move, picks=tuple(picks))
        return picked

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        """A card that is left in place gets no token, which would tell where it really lies."""
        game_plan = self._game._setup.plan
        parameter = game_plan.families[family].parameters[0]
        binder = parameter.binder
        is_card = isinstance(binder.local.type, m.CardType | m.TargetType) and item >= 0
        is_hidden = is_card and not self._sight.sees(item)
        if is_hidden or binder.secret:
            cue = Cue(
                tuple(map(self._mix_pile, self._unseen_piles(parameter, CHANCE, item))), SECRET
            )
            if is_hidden and binder.local not in game_plan.picks_left_in_place:
                cue = Cue(cue.arrangements, None, self._use(item), self._game._w[item])
        else:
            cue = Cue((), item, self.tokens[item] if is_card else None)
        self.turns[-1].cues.append(cue)
        return item

    def _unseen_piles(self, parameter: plan.Parameter, seat: int, value: Any) -> list[int]:
        """Those in which a pick makes the seat lose track."""
        setup, sight = self._game._setup, self._sight
        if parameter.binder.secret:
            piles = piles_picked_from(setup, parameter, seat, sight.where, value)
            return [pile for pile in piles if sight.unseen_in(pile)]
        cards = setup.words.cards_in(value, parameter.binder.local.type)
        return sorted({sight.where[card] for card in cards if not sight.sees(card)})

    def _mix_pile(self, pile: int) -> Arrangement:
        return self._mix(pile, self._game._P[pile])

    def _mix(self, pile: int, cards: Iterable[int]) -> Arrangement:
        sight, tokens, wanted = self._sight, self.tokens, set(cards)
        places = {at: card for at, card in enumerate(self._game._P[pile]) if card in wanted}
        in_sight = {at: card for at, card in places.items() if sight.sees(card)}
        hidden = [card for at, card in places.items() if at not in in_sight]
        if len(hidden) > 1:
            inputs = list(map(self._use, hidden))
            for card in hidden:
                tokens[card] = self._new_token(ANY)
            self._add_mix(inputs, tuple(tokens[card] for card in hidden))
        sight.lose(hidden)
        return Arrangement(pile, {at: tokens[card] for at, card in places.items()}, in_sight)

    def _add_mix(self, inputs: list[int], outputs: tuple[int, ...]) -> None:
        """A whole bag goes in as its faces. What came before it then has no bearing on the rest."""
        joined, old = _Bag(), {id(self._bags[t]): self._bags[t] for t in inputs if t in self._bags}
        joined.faces.update(token for token in inputs if token < len(self._layout.faces))
        for bag in old.values():
            if bag.tokens.issubset(inputs) and not self._has_changed_unseen:
                inputs = [*(one for one in inputs if one not in bag.tokens), *bag.faces.elements()]
            else:
                joined.tokens |= bag.tokens.difference(inputs)
            joined.faces.update(bag.faces)
        joined.tokens.update(outputs)
        self._bags |= dict.fromkeys(joined.tokens, joined)
        self.mixes.append(Mix(tuple(inputs), outputs))

    def _mix_hands(self) -> None:
        """Nobody can follow a hand's order. But a paused rule may be holding some of its cards."""
        game, sight = self._game, self._sight
        hands = {pile: [c for c in game._P[pile] if not sight.sees(c)] for pile in self._unmixed}
        self._unmixed, held = set(), Counter[int]()

        def note(card: int, _: Need) -> int:
            held[card] += 1
            return card

        if any(len(cards) > 1 for cards in hands.values()):
            References(game, note, secret_names=False, hidden_fields=False).rewrite()
        for pile, cards in sorted(hands.items()):
            counts = sorted({held[card] for card in cards})
            if len(counts) > 1:
                self._unmixed.add(pile)
            for count in counts:
                if len(alike := [card for card in cards if held[card] == count]) > 1:
                    self.turns[-1].after.append(self._mix(pile, alike))
