"""One mix, run backwards: which input was each of its outputs?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from math import log

from rulec_interpreter.game.imagining.tables import Luck, Table
from rulec_interpreter.game.imagining.trail import ANY, Mix

# Keeps the odds of a face that is possible from rounding to nothing.
_TRACE = 1e-12
_MOST_TABLES = 32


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


class Stage:
    """A mix. Of the outputs that were never seen, `most` bounds the cards of each face, and `usual`
    guesses them. `stale` gives the faces that an earlier stage had, but that have turned up since.
    """

    def __init__(
        self,
        mix: Mix,
        masks: list[int],
        made_by: dict[int, Stage],
        stale: Callable[[Stage], int],
        faces: int,
    ) -> None:
        self.outputs = mix.outputs
        most = Counter(token for token in mix.inputs if token < faces)
        usual: dict[int, float] = dict(most)
        self._known = {1 << face: count for face, count in most.items()}
        alike: dict[tuple[Stage | None, int], list[int]] = {}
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
        if not alike:
            # The outputs that were seen can only have been the known inputs with their faces.
            self.outputs = tuple(one for one in mix.outputs if not is_single(masks[one]))
            self._known = {1 << face: count for face, count in self.most.items()}
        self._possible = sum(1 << face for face in self.most)
        self._tables: dict[object, Table] = {}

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
            self._tables[key] = Table(*key)
        dealt = self._tables[key].deal(list(classes.values()), luck)
        if dealt is None:
            return None
        inputs = iter(dealt[0])
        for mask in masks:
            for output in groups[mask]:
                sources[output] = source = next(inputs)
                demands[source] &= mask
        return dealt[1]
