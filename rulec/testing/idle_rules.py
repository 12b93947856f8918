"""Notes the rules and cards that never matter in a search's games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

import rulec
from rulec_dsl import model as m
from rulec_interpreter.game.twins import picked_cards
from rulec_interpreter.runtime import events


class Usage:
    """A card matters when it is played, shown, or put in play.

    To be *played* is to be picked by an action that some rule restricts, or to get where such
    picks of its kind go. For a kind with no such action, any pick or move face up will do.
    """

    def __init__(self, model: m.Model) -> None:
        self._rules = Counter(dict.fromkeys(model.rules, 0))
        # These judge deck lists, before any game.
        self._for_decks = {
            name
            for name, rule in model.rules.items()
            if all(isinstance(clause, m.DeckRequirement) for clause in rule.clauses)
        }
        self._kinds = {name: face.kind for name, face in model.faces.items()}
        # A table may have rows that the game leaves in the box.
        self._held = set(model.makeable)
        self._sure: set[str] = set()
        self._touched: set[str] = set()
        self._reached: dict[str, set[str]] = defaultdict(set)
        self._played_to: dict[str, set[str]] = defaultdict(set)

    def add(self, game: rulec.Game) -> None:
        self._rules.update(game.rule_counts)
        layout, hooks = game._setup.layout, game._setup.plan.hooks
        names = [layout.names[face] for face in layout.face_of]
        kinds = [layout.kinds[face] for face in layout.face_of]
        self._kinds.update(zip(names, kinds, strict=True))
        self._held.update(names)
        for card, start in enumerate(layout.where):
            if layout.piles[start].field.in_play:
                self._sure.add(names[card])
        picks = iter(picked_cards(game))
        playing: set[int] = set()
        for event in game._events:
            moves: Sequence[tuple[Sequence[int], int]] = ()
            if event[0] in (events.MOVE, events.SEAL):
                cards: Sequence[int] = next(picks)
                self._touched.update(names[card] for card in cards)
                if hooks.stages("requires", event[2].action):
                    self._sure.update(names[card] for card in cards)
                    playing.update(cards)
            elif event[0] == events.SHOW:
                self._sure.update(names[card] for card in event[1])
            elif event[0] in (events.CARD, events.CARDS):
                moves = event[1] if event[0] == events.CARDS else [([event[1]], event[2])]
            elif event[0] in (events.CREATE, events.TRANSFORM):
                own = slice(event[1], event[1] + 1)
                names[own], kinds[own] = [layout.names[event[2]]], [layout.kinds[event[2]]]
                self._sure.add(names[event[1]])
            for cards, spot in moves:
                number = layout.opened(spot)[0]
                pile, host = layout.piles[number], layout.hosts[number]
                if host is not None:
                    self._sure.add(names[host])
                for card in cards:
                    self._reached[names[card]].add(pile.field.name)
                    if card in playing:
                        self._played_to[kinds[card]].add(pile.field.name)
                        playing.remove(card)
                    if pile.field.in_play:
                        self._sure.add(names[card])
                    elif pile.field.seen_by == "all":
                        self._touched.add(names[card])

    def idle_rules(self) -> list[str]:
        return [name for name, n in self._rules.items() if not n and name not in self._for_decks]

    def idle_cards(self) -> list[str]:
        held = ((name, kind) for name, kind in self._kinds.items() if name in self._held)
        return [name for name, kind in held if not self._matters(name, kind)]

    def _matters(self, name: str, kind: str) -> bool:
        if name in self._sure:
            return True
        if places := self._played_to.get(kind):
            return not places.isdisjoint(self._reached[name])
        return name in self._touched
