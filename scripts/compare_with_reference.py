"""Plays generated rulesets on every build and on the reference evaluator, and compares them.

    python scripts/compare_with_reference.py --rulesets 20000 --jobs 2

Ruleset number N is the same in every run, so `--seed N --rulesets 1` shows one again.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulec
from tests.reference.builds import BUILDS, some_builds
from tests.reference.comparison import Disagreement, Tally
from tests.reference.generator import seeded_case
from tests.reference.shrinking import shrink


def try_ruleset(seed: int, builds: int) -> tuple[int, Tally, Disagreement | None, float]:
    tally, disagreement, start = Tally(), None, time.process_time()
    try:
        seeded_case(seed).compare(builds=some_builds(seed, builds), tally=tally)
    except Disagreement as found:
        disagreement = found
    except rulec.InvalidRuleset:
        pass
    return seed, tally, disagreement, time.process_time() - start


def show(seed: int, disagreement: Disagreement, shrinks: bool) -> None:
    case = seeded_case(seed)
    if shrinks:
        case, disagreement = shrink(case, disagreement)
    print(f"\nRuleset {seed} disagrees on {disagreement}\n{case!r}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rulesets", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first ruleset's number")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--builds", type=int, default=len(BUILDS), help="how many play each ruleset, in rotation"
    )
    parser.add_argument("--show", type=int, default=1, help="how many of each kind to print")
    parser.add_argument("--no-shrink", action="store_true")
    parser.add_argument("--stop", action="store_true", help="at the first that disagrees")
    options = parser.parse_args()

    total, valid, seconds, failing = Tally(), 0, 0.0, defaultdict(list)
    seeds = range(options.seed, options.seed + options.rulesets)
    work = partial(try_ruleset, builds=options.builds)
    with Pool(options.jobs) as pool:
        for seed, tally, disagreement, spent in pool.imap(work, seeds, chunksize=10):
            total.add(tally)
            valid, seconds = valid + bool(tally.games), seconds + spent
            if disagreement:
                failing[disagreement.about].append(seed)
                if len(failing[disagreement.about]) <= options.show:
                    show(seed, disagreement, not options.no_shrink)
                if options.stop:
                    return 1

    print(f"\n{valid:,} of {len(seeds):,} rulesets were valid, in {seconds:,.0f} s of CPU.")
    print(f"{total.games:,} games had {total.moves:,} moves.")
    print(f"{total.merges:,} moves were merged, and {total.trials:,} of those were played on.")
    print(f"The games' endings: {counted(total.endings)}.")
    print(f"Failures that were agreed on: {counted(total.failures)}.")
    print(f"{sum(map(len, failing.values())):,} rulesets disagreed.")
    for about, found in failing.items():
        print(f"  {len(found):,} on {about}: {' '.join(map(str, found[:20]))}")
    return int(bool(failing))


def counted(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


if __name__ == "__main__":
    sys.exit(main())
