"""Cards' faces and fields for a page, which fetches each picture by its address."""

from __future__ import annotations

import hashlib

from rulec.common.described import Described
from rulec.common.faces import Faces


class Looks(Faces):
    def __init__(self, game: Described, version: str) -> None:
        """`version` is part of each picture's address, so that an edited one is fetched again."""
        super().__init__(game)
        self._version = version

    def address(self, path: str) -> str:
        return f"art/{picture_key(path)}?{self._version}"


def picture_key(path: str) -> str:
    """A picture's address says nothing of the host's files."""
    return hashlib.sha256(path.encode(errors="replace")).hexdigest()[:16]
