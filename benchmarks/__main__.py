"""`python -m benchmarks [ROW ...]`"""

from __future__ import annotations

import argparse
import platform
from collections.abc import Callable, Iterator

from benchmarks import (
    bundled,
    checking,
    commands,
    editing,
    lab,
    native,
    peers,
    reading,
    resampling,
    scaling,
)
from benchmarks.report import HEADING
from benchmarks.timing import Timer

ROWS: dict[str, Callable[[Timer], Iterator[object]]] = {
    "hearts": peers.hearts,
    "adapters": peers.adapters,
    "cfr": peers.cfr,
    "leduc": peers.leduc,
    "gin": peers.gin_rummy,
    "doudizhu": peers.dou_dizhu,
    "clone": peers.clone,
    "playout": bundled.playout,
    "playouts": native.playouts,
    "rollouts": native.rollouts,
    "compiling": native.compiling,
    "memory": native.memory,
    "traced": bundled.traced,
    "changes": reading.changes,
    "infer": resampling.inference,
    "duel": bundled.duel,
    "scaling": scaling.scaling,
    "validate": commands.validate,
    "checking": checking.checking,
    "keystroke": editing.keystroke,
    "bigfile": editing.many_cards,
    "pyminion": lab.pyminion,
    "jobs": lab.jobs,
    "mcts": lab.mcts,
    "games": bundled.games,
}
PEER_PACKAGES = {"pyspiel": "open_spiel", "rlcard": "rlcard", "pyminion": "pyminion"}
PEER_PACKAGES["lsprotocol"] = '".[lsp]"'


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Runs rulec and each peer in turn on one core, and prints the ratios.",
        epilog="rows:\n" + "\n".join(f"  {name:<10}{row.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the rows to run (default: all)")
    parser.add_argument("--rounds", type=int, default=5, help="the best counts (default: 5)")
    parser.add_argument("--seconds", type=float, default=0.2, help="of a round (default: 0.2)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}. The rows are {', '.join(ROWS)}")
    if arguments.rounds < 1 or arguments.seconds <= 0:
        parser.error("--rounds and --seconds must be more than 0")

    timer = Timer(arguments.rounds, arguments.seconds)
    print(
        f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}. "
        f"CPU time on one core, best of {timer.rounds} rounds of {timer.seconds:g} s.\n"
    )
    print(HEADING)
    for name in arguments.rows or ROWS:
        try:
            for line in ROWS[name](timer):
                print(line, flush=True)
        except ModuleNotFoundError as error:
            if error.name not in PEER_PACKAGES:
                raise
            print(f"{name}: not run. It needs `pip install {PEER_PACKAGES[error.name]}`.")


if __name__ == "__main__":
    main()
