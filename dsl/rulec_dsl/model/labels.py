"""The words that a player reads for a name."""

from __future__ import annotations

from rulec_dsl.model.declarations import Model
from rulec_dsl.speech import term
from rulec_dsl.words import prose, spaced


def label(model: Model, name: str, owner: str | None = None) -> str:
    """`owner` is `table`, `player` or a kind. Front ends have this in `common/labels.py`."""
    looks = (model.looks.get(key) for key in (f"{owner}.{name}", name))
    given = next((look.label for look in looks if look and look.label), None)
    return term(given or (prose(name) if name in model.kinds or name.islower() else spaced(name)))
