import math
import random

import pytest
from pytest import approx

from rulec.lab.statistics import Paired, Sums, beyond_chance, cumulants, share_z, student, sum_z
from tests.support import needs


def sums(parts):
    terms = [(1, x, n, x * x, x * n, n * n) for x, n in parts]
    return Sums(*map(sum, zip(*terms, strict=True)))


def paired(before, after):
    terms = map(Paired.terms, before, after)
    return Paired.from_terms(list(map(sum, zip(*terms, strict=True))))


def once(values):
    return [(value, 1) for value in values]


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (4, 2.776), (5, 2.571), (9, 2.262), (30, 2.042)]
)
def test_student_agrees_with_the_tables(freedom, tabled):
    assert student(freedom) == approx(tabled, abs=0.003)


def test_a_mean_has_the_t_interval():
    # The mean is 5, and the variance 32/7.
    estimate = sums(once([2, 4, 4, 4, 5, 5, 7, 9])).mean()
    reach = 2.365 * math.sqrt(32 / 7 / 8)
    assert estimate.value == 5
    assert estimate.interval == approx((5 - reach, 5 + reach), abs=0.002)


def test_too_few_games_give_no_interval():
    assert sums(once([3])).mean() == (3, None)
    assert Sums().mean() == Sums().share() == (None, None)


@pytest.mark.parametrize("wins", [0, 1, 7, 19, 20])
def test_each_end_of_a_share_solves_wilsons_equation(wins):
    share, ends = sums(once([1] * wins + [0] * (20 - wins))).share()
    assert ends[0] <= share == wins / 20 <= ends[1] and ends[0] < ends[1]
    for end in ends:
        assert (share - end) ** 2 == approx(1.959964**2 * end * (1 - end) / 20, abs=1e-7)


def test_shared_wins_narrow_a_share():
    # Half of the games are ties, which halves the variance.
    low, high = sums([(0, 2), (1, 2), (1, 2), (2, 2)] * 2500).share().interval
    assert (high - low) / 2 == approx(1.96 * math.sqrt(0.125 / 10_000), rel=0.001)


def test_seats_that_win_together_count_as_one_game():
    assert sums([(0, 4), (4, 4)] * 50).share() == sums(once([0, 1] * 50)).share()


def test_a_paired_difference_is_the_t_interval_of_the_differences():
    before, after = [10, 200, 35, 4, 90, 61], [11, 203, 39, 6, 91, 66]
    expected = sums(once([1, 3, 4, 2, 1, 5])).mean()
    found = paired(once(before), once(after)).difference()
    assert found.value == expected.value == 16 / 6
    assert found.interval == approx(expected.interval)


@pytest.mark.parametrize(
    ("games", "gained", "lost"),
    [
        (100, 0.01, 0),
        (100, 0.02, 0.01),
        (100, 0, 0),
        (100, 0.2, 0.1),
        (20, 0.15, 0),
        (30, 0.5, 0.5),
    ],
)
def test_a_difference_of_wins_holds_the_truth_19_times_in_20(games, gained, lost):
    # SciPy gives the exact chance of each count of games gained and lost.
    stats = needs.module("scipy.stats", "dev")
    counts = [(a, b, games - a - b) for a in range(games + 1) for b in range(games + 1 - a)]
    chances = stats.multinomial.pmf(counts, games, [gained, lost, max(0, 1 - gained - lost)])
    covered = width = 0
    for (up, down, same), chance in zip(counts, chances, strict=True):
        if chance > 1e-6:
            before, after = [0] * up + [1] * (down + same), [1] * up + [0] * down + [1] * same
            low, high = paired(once(before), once(after)).difference(whole=1).interval
            assert -1 <= low < high <= 1
            covered += chance * (low <= gained - lost <= high)
            width += chance * (high - low)
    assert covered > 0.935
    # It is not bought with width: two more games that differ are all that is added.
    spread = math.sqrt((gained + lost - (gained - lost) ** 2 + 2 / games) / games)
    assert width < 1.05 * 2 * stats.norm.ppf(0.975) * spread


@pytest.mark.parametrize(("win", "whole"), [(1, 1), (10, None)])
def test_so_it_does_in_simulated_games_with_ties_and_for_a_rare_change_of_score(win, whole):
    stats = needs.module("scipy.stats", "dev")
    # One game in 50 goes from a tie to a win: a point of win share.
    outcomes = [(0, 0), (1, 1), (2, 2), (1, 2)]
    samples = stats.multinomial.rvs(100, [0.4, 0.18, 0.4, 0.02], size=300, random_state=1)
    covered = 0
    for counts in samples:
        games = [pair for pair, n in zip(outcomes, counts, strict=True) for _ in range(n)]
        before, after = ([(win * pair[side], 2) for pair in games] for side in (0, 1))
        low, high = paired(before, after).difference(whole).interval
        covered += low <= 0.01 * win <= high
    assert stats.binomtest(covered, 300, 0.95, alternative="less").pvalue > 0.01


def test_paired_wins_get_mcnemars_test():
    pairs = [(0, 1)] * 30 + [(1, 0)] * 10 + [(1, 1)] * 400 + [(0, 0)] * 60
    before, after = zip(*pairs, strict=True)
    assert paired(once(before), once(after)).z() == approx((30 - 10) / math.sqrt(30 + 10))


def test_games_without_a_measure_count_as_zero():
    everywhere = paired(once([3, 0, 0, 1]), once([0, 0, 2, 5]))
    assert paired([(3, 1), (0, 0), (1, 1)], [(0, 0), (2, 1), (5, 1)]).over(4) == everywhere


def test_intervals_of_paired_ratios_cover_the_truth_19_times_in_20():
    # Up to three players take a card. They win together, by luck that both sides share.
    chance, covered = random.Random(1), 0
    for _ in range(400):
        games = [(chance.random(), chance.randrange(4), chance.randrange(4)) for _ in range(150)]
        before = [(takers * (luck < 0.3), takers) for luck, takers, _ in games]
        after = [(takers * (luck < 0.45), takers) for luck, _, takers in games]
        low, high = paired(before, after).difference(whole=1).interval
        covered += low <= 0.15 <= high
    assert 0.92 < covered / 400 < 0.98


@pytest.mark.parametrize(
    ("won", "games", "chance"), [(3, 3, 1 / 6), (0, 12, 1 / 6), (9, 20, 0.1), (70, 100, 0.5)]
)
def test_the_test_of_wins_is_near_the_exact_binomial_tail(won, games, chance):
    tail = range(won, games + 1) if won > games * chance else range(won + 1)
    exact = sum(math.comb(games, k) * chance**k * (1 - chance) ** (games - k) for k in tail)
    found = math.erfc(abs(share_z(won, games * chance, games)) / math.sqrt(2)) / 2
    assert 0.75 * exact < found < 1.5 * exact


@pytest.mark.parametrize("hits", [2, 5, 14])
def test_the_test_of_scores_bounds_the_tail_of_a_rare_large_score(hits):
    # One score in 100 is 50, and the rest are 0. Of 40 scores, `hits` were 50.
    z = sum_z(hits * 50 - 40 * 0.5, [(40, cumulants({0: 99, 50: 1}, 1))])
    exact = sum(math.comb(40, k) * 0.01**k * 0.99 ** (40 - k) for k in range(hits, 41))
    assert exact <= math.erfc(z / math.sqrt(2)) / 2 < 12 * exact


def test_holms_method_steps_down():
    # For four tests the bars are 2.50, 2.39, 2.24 and 1.96.
    assert beyond_chance({"a": 2.6, "b": -2.45, "c": 2.2, "d": 2.1}) == {"a", "b"}
    assert beyond_chance({"a": 2.45, "b": 2.45, "c": 2.45, "d": 2.45}) == set()


def test_families_share_the_risk():
    many = dict.fromkeys(range(300), 0.0) | {"card": 3.0}
    assert beyond_chance({"seat": 2.3}, many) == {"seat"}
    assert beyond_chance({"seat": 2.2}, many) == set()
    assert beyond_chance({"seat": 2.2}, {}) == {"seat"}
