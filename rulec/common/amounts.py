"""Folds the offers that differ only in a number into one, for a person to type or slide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from rulec.common.text import one_of, say

if TYPE_CHECKING:
    from rulec import Game, Offer

_MOST_LISTED = 10


@frozen
class Amount:
    """Moves that are `before`, a number and `after`. `offer` is the first, and `index` its pick."""

    offer: Offer
    index: int
    before: str
    after: str
    runs: tuple[range, ...]

    @property
    def extent(self) -> str:
        """`4 to 200`, `10 to 90 by 10 or 95`."""
        return one_of(words for run in self.runs for words in _in_words(run))


def _in_words(run: range) -> list[str]:
    if len(run) <= 2:
        return list(map(str, run))
    if run.step == 1:
        return [say("{low} to {high}", low=run[0], high=run[-1])]
    return [say("{low} to {high} by {step}", low=run[0], high=run[-1], step=run.step)]


def fold_amounts(game: Game, seat: int, offers: Sequence[Offer]) -> list[Offer | Amount]:
    """Barred amounts are folded too, apart from the legal ones and by the rules in their way."""
    alike: dict[object, list[Offer]] = {}
    for offer in offers:
        index = _number_in(offer)
        alike.setdefault(offer.move if index is None else around(offer, index), []).append(offer)
    found: list[Offer | Amount] = []
    for same in alike.values():
        index = _number_in(same[0])
        is_alone = index is not None and len(same[0].words) == 1
        long = _legal_runs(game, seat, same[0].move.action) if is_alone else []
        numbers = [] if index is None else [offer.move.args[index] for offer in same]
        # Of a long run that is barred, only the ends are offered.
        is_wide = len(numbers) == 2 and abs(numbers[1] - numbers[0]) > _MOST_LISTED
        is_sampled = is_wide and all(one.reasons for one in same)
        if index is None or not (is_sampled or max(sum(map(len, long)), len(same)) > _MOST_LISTED):
            found += same
            continue
        by_rules: dict[tuple[object, ...], list[Offer]] = {}
        for offer in same:
            by_rules.setdefault(tuple(one.rule for one in offer.reasons), []).append(offer)
        for rules, some in sorted(by_rules.items(), key=lambda item: bool(item[0])):
            known = [] if rules else long
            numbers = sorted(offer.move.args[index] for offer in some)
            rest = _runs([n for n in numbers if not any(n in run for run in known)])
            runs = tuple(sorted([*known, *rest], key=lambda run: run.start))
            found.append(Amount(some[0], index, *around(some[0], index), runs))
    order = {offer.move: number for number, offer in enumerate(offers)}
    return sorted(
        found, key=lambda one: order[(one.offer if isinstance(one, Amount) else one).move]
    )


def around(offer: Offer, index: int) -> tuple[str, str]:
    """The move's text before and after one of its picks."""
    text, end = offer.move.text, len(offer.move.action)
    for word in offer.words[: index + 1]:
        end = text.index(word, end) + len(word)
    return text[: end - len(offer.words[index])], text[end:]


def _legal_runs(game: Game, seat: int, action: str) -> list[range]:
    """The amounts of an action with no other pick. Of many, the offers have only a few."""
    if unlisted := game.amounts(seat):
        runs = (one.numbers for one in unlisted if one.action == action)
        return [run if run.step > 0 else run[::-1] for run in runs]
    return list(_runs(sorted(move.args[0] for move in game.moves(seat) if move.action == action)))


def _number_in(offer: Offer) -> int | None:
    """The last pick that is a number. A seat is none."""
    picks = reversed(list(enumerate(zip(offer.move.args, offer.words, strict=True))))
    return next((n for n, (one, word) in picks if type(one) is int and word == str(one)), None)


def _runs(numbers: Sequence[int]) -> Iterator[range]:
    start = 0
    while start < len(numbers):
        end = start + 1
        step = numbers[end] - numbers[start] if end < len(numbers) else 1
        while end < len(numbers) and numbers[end] - numbers[end - 1] == step:
            end += 1
        end = end if end - start > 2 else start + 1
        yield range(numbers[start], numbers[end - 1] + 1, step)
        start = end
