"""The card tables as a save notes them."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rulec_dsl import model as m
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.program.compiler import Compiler


class Row(NamedTuple):
    """`copies` is how many the game starts with. `digest` stands for all but the name and that."""

    name: str
    kind: str
    copies: int
    digest: str


def digests(compiler: Compiler) -> dict[str, str]:
    model = compiler.model
    return compiler.once(Row, lambda: {name: _digest(model, f) for name, f in model.faces.items()})


def _digest(model: m.Model, face: m.Face) -> str:
    """Empty cells do not count, so that a new column changes only the cards that use it."""
    fields, cells = model.kinds[face.kind].fields, []
    for name, value in sorted(face.fields.items()):
        if isinstance(type_ := fields[name].type, m.EnumType) and type(value) is int:
            value = model.enums[type_.name].members[value]
        is_empty = value is None or (not value and not isinstance(type_, m.MaybeType))
        if not is_empty and value != face.name:
            cells.append((name, value))
    rules = [("" if use.rule == face.name else use.rule, use.arguments) for use in face.rules]
    text = whole_words([face.name]).sub("", face.text)
    return hashlib.sha256(ascii((cells, rules, text)).encode()).hexdigest()[:8]


def whole_words(names: Sequence[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def copies_in(layout: Layout) -> Counter[str]:
    return Counter(layout.names[face] for face in layout.face_of)
