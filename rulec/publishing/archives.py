"""Zip files that depend on nothing but their contents."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix: anybody may read.
            opened.writestr(entry, files[path], zipfile.ZIP_DEFLATED)
    return archive.getvalue()
