"""Draws a face for every token of a trail, so that each card turns up where the seat saw it.

It goes through the mixes from the last to the first, and asks of each output which input it was.
What is demanded of the output is then demanded of that input. Every fitting set of routes should
be as likely as any other, so a draw is weighed by how hard it was to come by.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import comb, lgamma, log, prod
from random import Random
from statistics import median
from typing import NamedTuple, TypeAlias

from rulec_interpreter.game.imagining.trail import ANY, Mix, Trail
from rulec_interpreter.layout.cards import Layout

Luck: TypeAlias = Callable[[], float]

_PILOTS, _TRIES = 12, 100
# Keeps the odds of a face that is possible from rounding to nothing.
_TRACE = 1e-12
# A draw that weighs more than this many typical ones comes up less often than it should.
_HEAVIEST = log(6)
_MOST_STATES_COUNTED, _MOST_TOKENS_COUNTED, _MOST_TABLES = 20_000, 200, 32


def is_single(mask: int) -> bool:
    return mask > 0 and not mask & (mask - 1)


class _Unknown:
    """Inputs that are alike. `odds` has a rough chance for each face that they may have."""

    def __init__(self, tokens: list[int], supply: dict[int, float]) -> None:
        self.tokens = tokens
        total = sum(supply.values())
        self.odds = {1 << face: count / total for face, count in supply.items()}
        self._chances: dict[int, float] = {ANY: 1.0}

    def chance(self, mask: int) -> float:
        if mask not in self._chances:
            self._chances[mask] = sum(odds for bit, odds in self.odds.items() if bit & mask)
        return self._chances[mask]


class _Step(NamedTuple):
    """`ways` weighs all that can follow. The others have an item for each class to draw from."""

    ways: float
    totals: list[float]
    logs: list[float]


class _Table:
    """Deals from classes of inputs to groups of outputs. The last group takes what is left."""

    def __init__(
        self, fits: tuple[tuple[float, ...], ...], sizes: tuple[int, ...], counts: tuple[int, ...]
    ) -> None:
        self._last = fits[-1]
        self._fits = [row for row, size in zip(fits[:-1], sizes, strict=False) for _ in range(size)]
        drawn = len(self._fits)
        states = min(prod(count + 1 for count in counts), comb(len(counts) + drawn, drawn))
        self._looks_ahead = states <= _MOST_STATES_COUNTED and drawn <= _MOST_TOKENS_COUNTED
        self._steps: dict[tuple[int, ...], _Step] = {}

    def _ways(self, at: int, counts: tuple[int, ...]) -> float:
        if at == len(self._fits):
            return float(all(fit or not n for fit, n in zip(self._last, counts, strict=True)))
        return self._step(at, counts).ways if self._looks_ahead else 1.0

    def _step(self, at: int, counts: tuple[int, ...]) -> _Step:
        if step := self._steps.get(counts):
            return step
        each = [
            fit * self._ways(at + 1, _less(counts, kind)) if fit and counts[kind] else 0.0
            for kind, fit in enumerate(self._fits[at])
        ]
        totals = list(accumulate(one * count for one, count in zip(each, counts, strict=True)))
        logs = [log(totals[-1] / one) if one else 0.0 for one in each]
        step = _Step(totals[-1] / sum(counts), totals, logs)
        if self._looks_ahead:
            self._steps[counts] = step
        return step

    def deal(self, classes: list[list[int]], luck: Luck) -> tuple[list[int], float] | None:
        """The inputs in the order of the outputs, and the logarithm of this deal's weight."""
        counts, dealt, weight = tuple(map(len, classes)), [], 0.0
        for at in range(len(self._fits)):
            ways, totals, logs = self._step(at, counts)
            if not ways:
                return None
            kind = bisect_right(totals, luck() * totals[-1])
            dealt.append(classes[kind].pop(int(luck() * counts[kind])))
            counts, weight = _less(counts, kind), weight + logs[kind]
        if not self._ways(len(self._fits), counts):
            return None
        rest = sorted([token for tokens in classes for token in tokens], key=lambda _: luck())
        return dealt + rest, weight + lgamma(len(rest) + 1)


def _less(counts: tuple[int, ...], kind: int) -> tuple[int, ...]:
    return (*counts[:kind], counts[kind] - 1, *counts[kind + 1 :])


class _Stage:
    """A mix. Of the outputs that were never seen, `most` bounds the cards of each face, and `usual`
    guesses them. `stale` gives the faces that an earlier stage had, but that have turned up since.
    """

    def __init__(
        self,
        mix: Mix,
        masks: list[int],
        made_by: dict[int, _Stage],
        stale: Callable[[_Stage], int],
        faces: int,
    ) -> None:
        self.outputs = mix.outputs
        most = Counter(token for token in mix.inputs if token < faces)
        usual: dict[int, float] = dict(most)
        self._known = {1 << face: count for face, count in most.items()}
        alike: dict[tuple[_Stage | None, int], list[int]] = {}
        for token in (token for token in mix.inputs if token >= faces):
            alike.setdefault((made_by.get(token), masks[token]), []).append(token)
        self.tokens = [
            *mix.outputs,
            *(one for (by, _), own in alike.items() if not by for one in own),
        ]
        self.parents = [stage for stage, _ in alike if stage]
        self._unknown: list[_Unknown] = []
        for (stage, mask), tokens in alike.items():
            is_open = stage is None or is_single(mask)
            stock = dict.fromkeys(range(faces), 1.0) if is_open or not stage else stage.usual
            mask &= ANY if is_open or not stage else ~stale(stage)
            own = _Unknown(tokens, {face: one for face, one in stock.items() if mask >> face & 1})
            self._unknown.append(own)
            for bit, odds in own.odds.items():
                face, count = bit.bit_length() - 1, len(tokens)
                most[face] += count if is_open or not stage else min(count, stage.most[face])
                usual[face] = usual.get(face, 0.0) + count * odds
        seen = Counter(masks[one].bit_length() - 1 for one in mix.outputs if is_single(masks[one]))
        self.most: Counter[int] = most - seen
        self.usual: dict[int, float] = {
            face: usual[face] * count / most[face] + _TRACE for face, count in self.most.items()
        }
        self._possible = sum(1 << face for face in self.most)
        self._tables: dict[object, _Table] = {}

    def match(self, demands: list[int], sources: list[int], luck: Luck) -> float | None:
        """Gives each output its source. The result is the logarithm of the weight."""
        known, unknown = self._known.copy(), [one.tokens[:] for one in self._unknown]
        groups: dict[int, list[int]] = {}
        possible, weight = self._possible, 0.0
        for output in self.outputs:
            mask = demands[output]
            if mask < 0 or mask & (mask - 1):
                groups.setdefault(ANY if mask & possible == possible else mask, []).append(output)
                continue
            source, own = mask.bit_length() - 1, known.get(mask, 0)
            total, odds = float(own), 1.0
            for one, tokens in zip(self._unknown, unknown, strict=True):
                total += len(tokens) * one.odds.get(mask, 0.0)
            if not total:
                return None
            roll = luck() * total - own if unknown else -1.0
            if roll < 0:
                known[mask] = own - 1
            for one, tokens in zip(self._unknown, unknown, strict=True) if roll >= 0 else ():
                odds = one.odds.get(mask, 0.0)
                if roll < len(tokens) * odds:
                    source = tokens.pop(min(int(roll / odds), len(tokens) - 1))
                    demands[source] = mask
                    break
                roll -= len(tokens) * odds
            else:
                if roll >= 0:
                    return None
            sources[output] = source
            weight += log(total / odds)
        if not groups:
            return weight
        more = self._match_groups(groups, known, unknown, demands, sources, luck)
        return None if more is None else weight + more

    def _match_groups(
        self,
        groups: dict[int, list[int]],
        known: dict[int, int],
        unknown: list[list[int]],
        demands: list[int],
        sources: list[int],
        luck: Luck,
    ) -> float | None:
        masks = sorted(groups, key=lambda mask: ((mask & self._possible).bit_count(), mask))
        classes: dict[tuple[float, ...], list[int]] = {}
        for bit, count in known.items():
            if count:
                fits = tuple([1.0 if bit & mask else 0.0 for mask in masks])
                classes.setdefault(fits, []).extend([bit.bit_length() - 1] * count)
        for one, tokens in zip(self._unknown, unknown, strict=True):
            if tokens:
                classes.setdefault(tuple(map(one.chance, masks)), []).extend(tokens)
        sizes = tuple([len(groups[mask]) for mask in masks])
        key = tuple(zip(*classes, strict=True)), sizes, tuple(map(len, classes.values()))
        if key not in self._tables:
            if len(self._tables) == _MOST_TABLES:
                self._tables.clear()
            self._tables[key] = _Table(*key)
        dealt = self._tables[key].deal(list(classes.values()), luck)
        if dealt is None:
            return None
        inputs = iter(dealt[0])
        for mask in masks:
            for output in groups[mask]:
                sources[output] = source = next(inputs)
                demands[source] &= mask
        return dealt[1]


class _Part:
    """Stages that share cards only with each other. Each part is drawn, and drawn again, alone."""

    def __init__(self, stages: list[_Stage], masks: list[int]) -> None:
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
        self._parts = [
            _Part(stages, self._masks) for stages in _connected(self._stages(trail, layout))
        ]
        self.exist = all(part.exists for part in self._parts)

    def _stages(self, trail: Trail, layout: Layout) -> Iterator[_Stage]:
        faces, never = len(layout.faces), len(trail.first_use)
        made_by: dict[int, _Stage] = {}
        # By stage: the cards with no copy that the seat has lost sight of again since then.
        stale: dict[_Stage, int] = {}
        unique = (
            0
            if layout.living.faces
            else sum(1 << f for f in range(faces) if len(layout.copies[f]) == 1)
        )
        # Tokens are taken in an order that the real cards have no part in.
        ranks: dict[int, int] = {}
        for inputs, outputs in trail.mixes:
            if lost := unique & sum(1 << token for token in set(inputs) if token < faces):
                stale = {stage: mask | lost for stage, mask in stale.items()}
            in_order = sorted(outputs, key=lambda token: trail.first_use.get(token, never))
            ranks |= zip(in_order, outputs, strict=True)
            mix = Mix(tuple(sorted(inputs, key=lambda one: ranks.get(one, one))), tuple(in_order))
            stage = _Stage(mix, self._masks, made_by, stale.__getitem__, faces)
            for token in inputs:
                made_by.pop(token, None)
            made_by |= dict.fromkeys(outputs, stage)
            stale = {one: stale.get(one, 0) for one in made_by.values()}
            yield stage

    def draw(self, luck: Luck) -> Sequence[int] | None:
        """A mask for each token, of one face unless the rules made its card unseen."""
        masks, sources = self._masks[:], self._masks[:]
        return masks if all(part.draw(masks, sources, luck) for part in self._parts) else None


def _connected(stages: Iterable[_Stage]) -> list[list[_Stage]]:
    in_order = list(stages)
    parts = {stage: [stage] for stage in in_order}
    for stage in in_order:
        for parent in stage.parents:
            if parts[parent] is not parts[stage]:
                parts[parent] += parts[stage]
                parts |= dict.fromkeys(parts[stage], parts[parent])
    found: dict[int, list[_Stage]] = {}
    for stage in in_order:
        found.setdefault(id(parts[stage]), []).append(stage)
    return list(found.values())
