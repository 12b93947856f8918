"""The settings of the games that a search plays, drawn by Hypothesis."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeAlias, TypeVar

import hypothesis
from attrs import Factory, evolve, frozen
from hypothesis import strategies as st

import rulec
from rulec.testing.inside import model_of, with_variants
from rulec_dsl import model as m

OptionValue: TypeAlias = int | bool | str
_T = TypeVar("_T")
_SEEDS = 16
_GAMES_A_SEARCH = 1_000_000
# A range wider than this is mostly a way to say "any number", so only its likely part is tried.
_WIDEST_RANGE = 100
# Hypothesis keeps every example that it has made, so it is asked for a few at a time.
_BATCH = 50


@frozen
class Pinned:
    """What the user has fixed. The search varies the rest."""

    players: int | None = None
    options: Mapping[str, OptionValue] = Factory(dict)
    decks: Sequence[str] = ()


@frozen
class Plan:
    """With no `decks`, the game's own are used in turn."""

    variants: tuple[str, ...]
    players: int
    options: Mapping[str, OptionValue]
    decks: tuple[str, ...]
    seed: int

    def start(self, ruleset: rulec.Ruleset) -> rulec.Game:
        return ruleset.start(self.players, self.seed, options=self.options, decks=self.decks)


def _one_of(items: Sequence[_T]) -> st.SearchStrategy[_T]:
    """Made of truths alone. For a number, Hypothesis also tries the constants of whatever modules
    are loaded: the same seed would not give the same games, and it would cache them on disk.
    """
    bits = st.tuples(*[st.booleans()] * ((len(items) - 1).bit_length() + 2))
    return bits.map(lambda drawn: items[sum(b << i for i, b in enumerate(drawn)) % len(items)])


def _values(option: m.Option, model: m.Model) -> Sequence[OptionValue]:
    match option.type, option.default:
        case m.EnumType(name=enum), _:
            return model.enums[enum].members
        case m.IntType(low=int(low), high=int(high)), _ if high - low <= _WIDEST_RANGE:
            return range(low, high + 1)
        case m.IntType(low=low, high=high), int(default):
            reach = abs(default) // 2 or 1
            near = default - reach * (default not in (0, 1)), default + reach
            return range(
                near[0] if low is None else max(low, near[0]),
                1 + (near[1] if high is None else min(high, near[1])),
            )
    return (False, True)


class Planner:
    def __init__(self, ruleset: rulec.Ruleset, pinned: Pinned) -> None:
        self._ruleset = ruleset
        self._model = model = model_of(ruleset)
        self.ruleset = cache(self._with_variants)
        players = pinned.players
        if players is None:
            players = len(pinned.decks) if len(pinned.decks) in model.players else model.players[0]
        self._pinned = evolve(pinned, players=players) if pinned.decks else pinned
        self.simplest = Plan(model.applied, players, pinned.options, tuple(pinned.decks), 0)

    def _with_variants(self, variants: tuple[str, ...]) -> rulec.Ruleset:
        if variants == self._model.applied:
            return self._ruleset
        return with_variants(self._ruleset, variants)

    def _variants(self) -> Sequence[tuple[str, ...]]:
        """Half the games are plain. The rest have one variant, or all if they go together."""
        if self._model.applied or not self._model.variants:
            return [self._model.applied]
        found: list[tuple[str, ...]] = [(name,) for name in self._model.variants]
        if len(found) > 1:
            with suppress(rulec.InvalidRuleset):
                found.append(model_of(self.ruleset(self._ruleset.variants)).applied)
        return [()] * len(found) + found

    def _plans(self) -> st.SearchStrategy[Plan]:
        model, pinned = self._model, self._pinned
        variants = _one_of(self._variants())
        counts = _one_of(model.players if pinned.players is None else [pinned.players])
        decks = _one_of(self._ruleset.decks or [""])
        seeds = _one_of(range(_SEEDS))

        @st.composite
        def plans(draw: st.DrawFn) -> Plan:
            chosen, players = draw(variants), draw(counts)
            varied = model_of(self.ruleset(chosen))
            options = {
                name: draw(_one_of(_values(option, varied)))
                for name, option in varied.options.items()
                if name not in pinned.options and draw(st.booleans())
            }
            lists = tuple(pinned.decks)
            if not lists and len(model.deck_lists) > 1:
                lists = tuple(draw(decks) for _ in range(players))
            return Plan(chosen, players, {**options, **pinned.options}, lists, draw(seeds))

        return plans()

    def plans(self, seed: int) -> Iterator[Plan]:
        """Without end. They start with the simplest."""
        drawn: list[Plan] = []
        made, strategy = 0, self._plans()
        while True:

            @hypothesis.seed(f"{seed}/{made}")
            @hypothesis.settings(
                hypothesis.settings.get_profile("default"),
                max_examples=_BATCH,
                database=None,
                deadline=None,
                derandomize=False,
                phases=[hypothesis.Phase.generate],
                suppress_health_check=list(hypothesis.HealthCheck),
            )
            @hypothesis.given(strategy)
            def draw(plan: Plan) -> None:
                drawn.append(plan)

            draw()
            # Hypothesis likes to draw a seed again, so each game has a range of its own.
            for number, plan in enumerate(drawn, seed % 2**32 * _GAMES_A_SEARCH + made):
                yield evolve(plan, seed=number * _SEEDS + plan.seed)
            made += len(drawn)
            drawn.clear()

    def simpler(self, plan: Plan) -> Iterator[Plan]:
        """Plans that are nearer to the simplest in one respect."""
        simplest = self.simplest
        if plan.variants != simplest.variants:
            for variants in dict.fromkeys([simplest.variants, *zip(plan.variants)]):
                known = self.ruleset(variants).options
                options = {name: value for name, value in plan.options.items() if name in known}
                if variants != plan.variants:
                    yield evolve(plan, variants=variants, options=options)
        for players in range(simplest.players, plan.players):
            yield evolve(plan, players=players, decks=plan.decks[:players])
        for name in plan.options:
            if name not in simplest.options:
                yield evolve(plan, options={k: v for k, v in plan.options.items() if k != name})
