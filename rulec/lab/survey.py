"""Watches a few games, to learn how each card is got and how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import rulec
from rulec.lab.batches import Batch
from rulec.lab.measures import Key, Measurer, measurer_for
from rulec.lab.playing import Mishap, Turn, watched
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.tally import Tally

GAMES = 24
# `offers` is slow, and a few looks at each action tell where its cards lie.
_LOOKS_A_GAME = 2
_FEWEST_PASSED_ON = 2
# A drafted card is dealt a little more often than it can be picked, as a last card is no choice.
_CHOSEN_TO_DEALT = 0.6
_NEARLY_ALWAYS = 4

How = Literal["chosen", "dealt", "played"]


class Way(NamedTuple):
    """How a card is got: by these `actions`, or with none by chance; and how often in a game.

    One that is *played* is neither chosen nor dealt, so only the choice to use it can be tried.
    """

    how: How
    actions: frozenset[str]
    times: float


def survey(recipes: tuple[Recipe, ...], seeds: range) -> Batch:
    tally = Tally()
    for recipe in recipes:
        table = table_for(recipe)
        for seed in seeds:
            if not isinstance(played := watched(table, seed), Mishap):
                tally.finished += 1
                for key, count in Counter(_seen(*played, measurer_for(table))).items():
                    tally.count(key, count, 1)
    tally.settle()
    return Batch([tally, *(Tally() for _ in recipes[1:])], [], [])


def _seen(turns: Sequence[Turn], game: rulec.Game, uses: Measurer) -> Iterator[Key]:
    for draw in game.draws:
        yield "survey", "dealt", draw.card
    for player in game.state()["players"]:
        for name, value in player.items():
            if isinstance(value, list):
                yield "survey", "holding" if value else "empty", name
    looks: Counter[str] = Counter()
    # By action and seat, the cards that were last left.
    left: dict[str, dict[int, set[str]]] = {}
    for before, seat, made in turns:
        yield "survey", "moves"
        moves = before.shortlist(seat)
        offered: dict[str, set[str]] = {}
        for card, action in (use for move in moves for use in uses[move]):
            offered.setdefault(action, set()).add(card)
        for action, cards in offered.items():
            for card in cards:
                if any((card, action) not in uses[move] for move in moves):
                    yield "survey", "offered", card, action
            others = [rest for one, rest in left.setdefault(action, {}).items() if one != seat]
            if others := [rest for rest in others if len(rest) >= _FEWEST_PASSED_ON]:
                yield (
                    "survey",
                    "passed_on" if any(rest <= cards for rest in others) else "kept",
                    action,
                )
            looks[action] += 1
            if looks[action] <= _LOOKS_A_GAME:
                yield "survey", "shared" if _lie_on_table(before, seat, action) else "own", action
        if made.action in offered:
            taken = {card for card, _ in uses[made]}
            left[made.action][seat] = offered[made.action] - taken


def _lie_on_table(game: rulec.Game, seat: int, action: str) -> bool:
    for offer in game.offers(seat):
        if offer.move.action == action and not offer.reasons:
            places = [
                *offer.places,
                *(place for cards in offer.sets or () for place in cards or ()),
            ]
            if place := next(filter(None, places), None):
                return place[0] == "table"
    return False


def drawn_out(tally: Tally, described: Mapping[str, Any]) -> list[str]:
    """The players' own decks that nearly always run out. A card put at the bottom still comes."""
    own = {one["pile"] for one in described["deck_sections"]}
    own |= {one["pile"] for one in described["supplies"] if one["per_player"]}
    return [
        name
        for name in (pile["name"] for pile in described["piles"] if pile["seen_by"] == "nobody")
        if name in own
        and tally.of("survey", "empty", name).x
        > _NEARLY_ALWAYS * tally.of("survey", "holding", name).x
    ]


def ways_of(tally: Tally, cards: Iterable[tuple[str, str]]) -> dict[str, Way]:
    """For each name and kind that a player may get. A card goes with its kind where it can."""

    def times(*key: str) -> int:
        return tally.of("survey", *key).x

    def games(*key: str) -> int:
        return tally.of("survey", *key).games

    actions: dict[str, set[str]] = {}
    for card, action in tally.subjects("survey", "offered"):
        actions.setdefault(card, set()).add(action)
    taking = {
        action
        for action in set().union(*actions.values())
        if times("shared", action) > times("own", action)
        or times("passed_on", action) > times("kept", action) / 2
    }
    kinds: dict[str, list[str]] = {}
    for card, kind in cards:
        kinds.setdefault(kind, []).append(card)
    ways = {}
    for names in kinds.values():
        seen = {card: actions.get(card, set()) for card in names}
        chosen = sum(
            max([games("offered", card, one) for one in seen[card] & taking], default=0)
            for card in names
        )
        dealt = sum(games("dealt", card) for card in names)
        used = frozenset().union(*seen.values())
        by_how: dict[How, frozenset[str]] = {"chosen": used & taking, "dealt": frozenset()}
        if chosen < _CHOSEN_TO_DEALT * dealt:
            by_how = dict(reversed(by_how.items()))
        by_how["played"] = used - taking
        for card in names:
            counts = {
                how: sum(times("offered", card, one) for one in own) for how, own in by_how.items()
            } | {"dealt": times("dealt", card)}
            usual = next(iter(by_how)) if chosen or dealt else "played" if used else None
            how = next((how for how in by_how if counts[how]), usual)
            if how is not None:
                ways[card] = Way(how, by_how[how], counts[how] / tally.finished)
    return ways
