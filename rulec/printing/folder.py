"""Names and writes the files of a print. Only an earlier print's files are ever replaced."""

from __future__ import annotations

import re
import tempfile
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

import rulec
from rulec.common.text import composed, folded
from rulec.common.writing import check_writable, naming

# The names of the files that prints have left in a folder.
RECORD = ".rulec-print"
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_LONGEST_BYTES = 120


def file_stems(names: Iterable[str]) -> list[str]:
    """They differ, and are allowed, on Windows and on a Mac too."""
    taken: dict[str, str] = {}
    for name in names:
        kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in composed(name))
        stem = "-".join(kept.split()).encode()[:_LONGEST_BYTES].decode(errors="ignore") or "card"
        stem += "-card" * bool(_DEVICES.fullmatch(stem))
        numbered = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        stem = next(one for one in numbered if folded(one) not in taken)
        taken[folded(stem)] = stem
    return list(taken.values())


def write_folder(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """All are written before any is replaced. Gives what is left over from earlier prints."""
    record = folder / RECORD
    earlier = record.read_text("utf-8", "replace").splitlines() if record.is_file() else []
    ours = set(map(folded, earlier))
    for name in files:
        if (folder / name).exists():
            if folded(name) not in ours:
                raise rulec.InvalidSettings(
                    f"`{folder / name}` is in the way, and no print wrote it. "
                    "Give `--output` another folder."
                )
            check_writable(folder / name)
    left = [name for name in earlier if name not in files and (folder / name).is_file()]
    listing = "".join(f"{name}\n" for name in (*left, *files)).encode()
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".rulec-", dir=folder) as waiting:
            everything = {RECORD: listing, **files}
            for name, data in everything.items():
                Path(waiting, name).write_bytes(data)
            for name in everything:
                Path(waiting, name).replace(folder / name)
    return left
