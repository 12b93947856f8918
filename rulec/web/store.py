"""A table's folder: `table.json` holds the game in play, and `games/` the games put aside."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import time
from pathlib import Path

from attrs import asdict

import rulec
from rulec.common.writing import write_atomically
from rulec.web.record import StoredTable, read_seats, with_seats

FORMAT = 1


def default_folder(main: Path) -> Path:
    """One for each ruleset, so that a game resumes from any working folder."""
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or ""
    root = Path(base) if os.path.isabs(base) else Path.home() / ".local" / "state"
    main = main.resolve()
    name = main.parent.name
    if main.parent not in {folder.resolve() for folder in rulec.bundled().values()}:
        name += "-" + hashlib.sha256(os.fsencode(main)).hexdigest()[:8]
    return root / "rulec" / "tables" / name


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / "table.json"
        self._games = folder / "games"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._games.mkdir(mode=0o700, exist_ok=True)
        # SQLite's lock works on every system, and goes when its process dies.
        self._lock = sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            cause = "is in use by another `rulec serve`" if "locked" in str(error) else "is locked"
            raise rulec.InvalidSettings(
                f"`{folder}` {cause}. For a second table, give it a folder: `--store FOLDER`."
            ) from None
        for unfinished in (*folder.glob(".rulec-*.tmp"), *self._games.glob(".rulec-*.tmp")):
            unfinished.unlink()

    def close(self) -> None:
        self._lock.close()

    def read(self) -> StoredTable | None:
        try:
            data = json.loads(self.file.read_bytes())
        except FileNotFoundError:
            return None
        except (ValueError, RecursionError):
            data = None
        match data:
            case {"format": int(found)} if found > FORMAT:
                raise rulec.InvalidSave(f"{self.file} has format {found}. It needs a newer rulec.")
            case {
                "format": 1,
                "secret": str(secret),
                "port": int(port),
                "command": dict(command),
                "seats": list(listed),
                "save": {"ruleset": str(), "moves": list()} as save,
            } if secret and port in range(2**16):
                if (seats := read_seats(listed)) is not None:
                    return StoredTable(secret, port, command, seats, dict(save))
        raise rulec.InvalidSave(
            f"{self.file} is damaged. Move it away to start afresh, or give `--store FOLDER`."
        )

    def write(self, record: StoredTable) -> None:
        data = {"format": FORMAT, **asdict(record, recurse=False)}
        data["seats"] = [asdict(seat) for seat in record.seats]
        if not self.file.exists():
            # The file holds the links' secret, and an atomic write keeps its mode.
            first = self.folder / ".rulec-first.tmp"
            first.touch(mode=0o600)
            write_atomically(first, json.dumps(data))
            first.replace(self.file)
        else:
            write_atomically(self.file, json.dumps(data))
        _flush(self.folder)

    def put_aside(self, record: StoredTable) -> None:
        """Its game, as an ordinary save, once, and only if somebody has moved."""
        save = record.save
        text = json.dumps(with_seats(save, record.seats))
        ending = f"{len(save['moves'])}-moves_{hashlib.sha256(text.encode()).hexdigest()[:8]}.json"
        if save["moves"] and not any(self._games.glob(f"*_{ending}")):
            write_atomically(self._games / f"{time.strftime('%Y-%m-%d_%H.%M.%S')}_{ending}", text)
            _flush(self._games)

    def earlier_games(self) -> dict[str, Path]:
        """By name, the latest first."""
        return {path.stem: path for path in sorted(self._games.glob("[!.]*.json"), reverse=True)}


def _flush(folder: Path) -> None:
    """So that a replaced file's name outlives a power cut too. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
