"""Makes one card far too strong in each of three games, and sees if `rulec rate` puts it first.

    python scripts/plant_cards.py [GAME...] [--seeds 10] [-- OPTIONS OF RATE]

The planted cards are model-made. The status is 1 unless each comes first for nine seeds in ten.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rulec

# The table, the card, and its planted cells.
PLANTS = {
    "carnival_of_monsters": ("monsters.csv", "Lantern Ray", {"vp": 40}),
    "nightmare_tcg": (
        "cards/creations.csv",
        "Iron Umbrella",
        {
            "scare": 1,
            "abilities": "discount(characters, 9); discount(creations, 9); daily_card; daily_card",
        },
    ),
    "duel": ("cards/creatures.csv", "Spark Catcher", {"cost": 1, "power": 12, "toughness": 12}),
}


def planted(game: str, folder: Path) -> str:
    """Writes the changed table, and gives the value of `--table`."""
    table, card, cells = PLANTS[game]
    with (rulec.bundled()[game] / table).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    (row,) = (row for row in rows if row["name"] == card)
    row.update(cells)
    path = folder / f"{game}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerows(rows)
    return f"{Path(table).stem}={path}"


def comes_first(game: str, table: str, seed: int, options: list[str]) -> bool:
    command = [sys.executable, "-m", "rulec", "rate", game, "--table", table, "--seed", str(seed)]
    started, before = time.perf_counter(), os.times()
    done = subprocess.run([*command, *options, "--format", "json"], stdout=subprocess.PIPE)
    seconds, after = time.perf_counter() - started, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    result = json.loads(done.stdout)
    first, second = (f"{card['name']} {card['effect']:+.0%}" for card in result["cards"][:2])
    named = [finding["name"] for finding in result["findings"]]
    print(
        f"{game}, seed {seed}: {first}, then {second}. {len(named)} named. "
        f"{seconds:.0f} s, and {cpu:.0f} s of CPU.",
        flush=True,
    )
    return [result["cards"][0]["name"], *named[:1]] == [PLANTS[game][1]] * 2


def main() -> int:
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=list(PLANTS), metavar="GAME")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    given = parser.parse_args(words[:end])
    if unknown := set(given.games) - set(PLANTS):
        parser.error(f"No card is planted in {', '.join(unknown)}. Try: {', '.join(PLANTS)}.")
    is_met = True
    with tempfile.TemporaryDirectory() as folder:
        for game in given.games:
            table = planted(game, Path(folder))
            seeds = range(given.first_seed, given.first_seed + given.seeds)
            firsts = sum(comes_first(game, table, seed, words[end + 1 :]) for seed in seeds)
            print(f"{game}: {PLANTS[game][1]} came first for {firsts} of {len(seeds)}.")
            is_met &= firsts >= 0.9 * len(seeds)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
