"""Draws a face for every token of a trail, so that each card turns up where the seat saw it.

It goes through the mixes from the last to the first, and asks of each output which input it was.
What is demanded of the output is then demanded of that input. Every fitting set of routes should
be as likely as any other, so a draw is weighed by how hard it was to come by.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import log
from random import Random
from statistics import median

from rulec_interpreter.game.imagining.stages import Stage
from rulec_interpreter.game.imagining.tables import Luck
from rulec_interpreter.game.imagining.trail import Mix, Trail
from rulec_interpreter.layout.cards import Layout

_PILOTS, _TRIES = 12, 100
# A draw that weighs more than six typical ones comes up less often than it should.
_HEAVIEST = log(6)


class _Part:
    """Stages that share cards only with each other. Each part is drawn, and drawn again, alone."""

    def __init__(self, stages: list[Stage], masks: list[int]) -> None:
        self._stages, self._masks = stages, masks
        self._tokens = [token for stage in stages for token in stage.tokens]
        luck, weights = Random(0).random, list[float]()
        demands, sources = masks[:], masks[:]
        for _ in range(_TRIES):
            if (weight := self._propose(demands, sources, luck)) is not None:
                weights.append(weight)
            # Weights that never differ need no more looking at.
            if len(weights) == _PILOTS or (
                len(weights) == 4 and max(weights) - min(weights) < 1e-6
            ):
                break
        self.exists = bool(weights)
        self._heaviest = min(max(weights), median(weights) + _HEAVIEST) if weights else 0.0
        # Where draws are scarce, any will do.
        self._is_choosy = len(weights) >= 4

    def draw(self, demands: list[int], sources: list[int], luck: Luck) -> bool:
        for attempt in range(4 * _TRIES):
            weight = self._propose(demands, sources, luck)
            is_choosy = self._is_choosy and attempt < _TRIES
            if weight is not None and (not is_choosy or log(1 - luck()) < weight - self._heaviest):
                for stage in self._stages:
                    for output in stage.outputs:
                        demands[output] = demands[sources[output]]
                return True
        return False

    def _propose(self, demands: list[int], sources: list[int], luck: Luck) -> float | None:
        total, masks = 0.0, self._masks
        for token in self._tokens:
            demands[token] = masks[token]
        for stage in reversed(self._stages):
            weight = stage.match(demands, sources, luck)
            if weight is None:
                return None
            total += weight
        return total


class Routes:
    def __init__(self, trail: Trail, layout: Layout) -> None:
        self._masks = trail.masks[:]
        # The mixes of cards that were already as mixed as can be.
        self._idle: list[Mix] = []
        stages = self._stages(self._without_idle(_in_a_fair_order(trail)), layout)
        self._parts = [_Part(own, self._masks) for own in _connected(stages)]
        self.exist = all(part.exists for part in self._parts)

    def _without_idle(self, mixes: Iterable[Mix]) -> list[Mix]:
        """An idle mix's outputs take the place of its inputs, in the mix that made those."""
        masks, kept, made_by = self._masks, list[Mix](), dict[int, int]()
        for mix in mixes:
            (maker, mask), *others = {(made_by.get(one), masks[one]) for one in mix.inputs}
            if maker is None or others:
                maker = len(kept)
                kept.append(mix)
            else:
                inputs, outputs = kept[maker]
                stay = (one for one in outputs if one not in mix.inputs)
                kept[maker] = Mix(inputs, (*stay, *mix.outputs))
                self._idle.append(mix)
                for output in mix.outputs:
                    masks[output] &= mask
            made_by |= dict.fromkeys(mix.outputs, maker)
        return kept

    def _stages(self, mixes: list[Mix], layout: Layout) -> Iterator[Stage]:
        faces, made_by = len(layout.faces), dict[int, Stage]()
        is_single = (len(copies) == 1 and not layout.living.faces for copies in layout.copies)
        unique = sum(is_so << face for face, is_so in enumerate(is_single))
        # By stage: the cards with no copy that the seat has seen, and lost again, since then.
        stale: dict[Stage, int] = {}
        for mix in mixes:
            if lost := unique & sum(1 << token for token in set(mix.inputs) if token < faces):
                stale = {stage: mask | lost for stage, mask in stale.items()}
            stage = Stage(mix, self._masks, made_by, stale.__getitem__, faces)
            for token in mix.inputs:
                made_by.pop(token, None)
            made_by |= dict.fromkeys(mix.outputs, stage)
            stale = {one: stale.get(one, 0) for one in made_by.values()}
            yield stage

    def draw_last(self, luck: Luck) -> list[int] | None:
        """As `draw`, but only sure of the tokens that no mix has used up."""
        masks, sources = self._masks[:], self._masks[:]
        return masks if all(part.draw(masks, sources, luck) for part in self._parts) else None

    def draw(self, luck: Luck) -> list[int] | None:
        """A mask for each token, of one face unless the rules made its card unseen."""
        if (masks := self.draw_last(luck)) is not None:
            for inputs, outputs in reversed(self._idle):
                for one, other in zip(inputs, sorted(outputs, key=lambda _: luck()), strict=True):
                    masks[one] = masks[other]
        return masks


def _in_a_fair_order(trail: Trail) -> Iterator[Mix]:
    """One that the real cards have no part in."""
    never, ranks = len(trail.first_use), dict[int, int]()
    for inputs, outputs in trail.mixes:
        in_order = sorted(outputs, key=lambda token: trail.first_use.get(token, never))
        ranks |= zip(in_order, outputs, strict=True)
        yield Mix(tuple(sorted(inputs, key=lambda one: ranks.get(one, one))), tuple(in_order))


def _connected(stages: Iterable[Stage]) -> list[list[Stage]]:
    in_order = list(stages)
    parts = {stage: [stage] for stage in in_order}
    for stage in in_order:
        for parent in stage.parents:
            if parts[parent] is not parts[stage]:
                parts[parent] += parts[stage]
                parts |= dict.fromkeys(parts[stage], parts[parent])
    found: dict[int, list[Stage]] = {}
    for stage in in_order:
        found.setdefault(id(parts[stage]), []).append(stage)
    return list(found.values())
