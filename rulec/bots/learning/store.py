"""Keeps what has been learnt in the user's cache folder. A file that is lost only costs time."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from rulec.bots.learning.policy import Network
from rulec.common.writing import write_atomically
from rulec_interpreter.runtime.vectors import WIDTH

_GRAIN = 2**20
_MOST_FILES = 40
_BLANK = (0,) * (1 + WIDTH)

# By a row's name: its direct weight and its hidden ones, in grains.
Rows = Mapping[str, Sequence[int]]


class Learnt(NamedTuple):
    policy: Rows
    critic: Rows
    point: float


def rows_of(network: Network, names: Sequence[str]) -> Rows:
    found = {}
    for row, direct in enumerate(network.direct):
        weights = [direct, *network.hidden[row * WIDTH : (row + 1) * WIDTH]]
        if any(weights):
            found[names[row]] = [round(weight * _GRAIN) for weight in weights]
    return found


def network_of(rows: Rows, names: Sequence[str]) -> Network:
    """A row that practice never met counts for nothing."""
    found = [rows.get(name, _BLANK) for name in names]
    hidden = [weight / _GRAIN for row in found for weight in row[1:]]
    return Network(hidden, [row[0] / _GRAIN for row in found])


def _folder() -> Path:
    return user_cache_path("rulec", appauthor=False) / "bots"


def recalled(key: str) -> Learnt | None:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        learnt = Learnt(*json.loads((_folder() / f"{key}.json").read_bytes()))
        rows = (*learnt.policy.values(), *learnt.critic.values())
        # Native code trusts the length of a row.
        if type(learnt.point) is float and all(
            len(row) == len(_BLANK) and type(sum(row)) is int for row in rows
        ):
            return learnt
    return None


def keep(key: str, learnt: Learnt) -> None:
    """Each change to a game's rules makes a new file, so the oldest go."""
    with suppress(OSError):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_folder() / f"{key}.json", json.dumps(learnt, separators=(",", ":")))
        files = sorted(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime)
        for file in files[:-_MOST_FILES]:
            file.unlink()
