"""Lark's parser for grammar.lark.

Building it takes longer than checking a large game, so it is kept in the user's cache folder.
"""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import lark
from platformdirs import user_cache_path

GRAMMAR = Path(__file__).with_name("grammar.lark").read_text("utf-8")
# Lark's lexer is never run: its parser is fed the tokens of tokens.py.
OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "lexer": "basic",
    "start": re.findall(r"^\??(\w+_line):", GRAMMAR, re.MULTILINE),
    "propagate_positions": True,
}


@cache
def line_parser() -> lark.Lark:
    """Lark's own `cache` is not used: two processes that start together would write one file."""
    key = hashlib.sha256(repr((GRAMMAR, OPTIONS, lark.__version__)).encode()).hexdigest()[:16]
    file = user_cache_path("rulec", appauthor=False) / f"grammar-{key}.pickle"
    # A damaged pickle can raise anything.
    with suppress(Exception), file.open("rb") as stored:
        # A pickle is code, so one that somebody else wrote is not read.
        if not hasattr(os, "geteuid") or os.fstat(stored.fileno()).st_uid == os.geteuid():
            return lark.Lark.load(stored)
    parser = lark.Lark(GRAMMAR, **OPTIONS)
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            parser.save(draft)
        os.replace(draft.name, file)
    return parser
