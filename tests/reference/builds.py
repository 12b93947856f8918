"""Every way of running a ruleset that must agree with the reference evaluator."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import rulec
from rulec.testing.inside import with_passes_off
from rulec_interpreter.optimise.pipeline import PASSES


class Build(NamedTuple):
    """`start` takes a ruleset, then `players`, `seed` and `options` by name, and gives a game.

    `swap` takes the ruleset and a game under way, and gives the game to go on with.
    """

    start: Callable
    traced: bool = False
    manual: bool = False
    swap: Callable | None = None
    plays_out: bool = False
    is_native: bool = False


def _usual(traced, manual=False, **more):
    def start(ruleset, **settings):
        chance = "manual" if manual else "seeded"
        return ruleset.start(trace=traced, chance=chance, **settings)

    return Build(start, traced, manual, **more)


def _without(passes, traced):
    """`passes` takes the game's seed. These builds also verify their IR after every pass."""

    def start(ruleset, **settings):
        return with_passes_off(ruleset, passes(settings["seed"])).start(trace=traced, **settings)

    return Build(start, traced)


def _some_passes(seed):
    return [name for name in PASSES if Random(f"{seed} {name}").random() < 0.3]


def _cloned(ruleset, game):
    """The original plays on, which must not disturb the copy."""
    copy = game.clone()
    try:
        game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    except rulec.RuleFailure as failure:
        assert failure.diagnostic.code != "unexpected", failure
    return copy


BUILDS = {
    "traced": _usual(traced=True),
    "untraced": _usual(traced=False),
    "manual chance": _usual(traced=False, manual=True),
    "cloned": _usual(traced=False, swap=_cloned),
    "restored": _usual(traced=True, swap=lambda ruleset, game: ruleset.restore(game.save())),
    "native playout": _usual(traced=False, plays_out=True, is_native=True),
    "no passes": _without(lambda seed: PASSES, traced=False),
    "some passes": _without(_some_passes, traced=True),
}


def some_builds(turn, count):
    """Compiling takes most of a comparison's time, so builds can take rulesets in rotation."""
    names = list(BUILDS)
    chosen = [names[(turn * count + step) % len(names)] for step in range(count)]
    return {name: BUILDS[name] for name in names if name in chosen}
