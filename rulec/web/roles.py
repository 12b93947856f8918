"""A table's `Player` field names the first player even before the rules give it to anybody."""

from __future__ import annotations

import rulec
from rulec.common.described import Described, Json


class Roles:
    """Follows one seat's changes, until every such field has come into use."""

    def __init__(self) -> None:
        self._of: object = None
        self._read = 0
        self._vacant: dict[str, set[str]] = {}

    def follow(self, rules: Described, game: rulec.Game, seat: int | None, epoch: str) -> None:
        if self._of != (rules, epoch, seat):
            self._of, self._read = (rules, epoch, seat), 0
            # An example's position has no past that would tell.
            fields = {} if game.example else rules.table.fields
            self._vacant = {
                name: set(one["used_from"]) for name, one in fields.items() if "used_from" in one
            }
        for entry in game.changes(seat, self._read) if self._vacant else ():
            self._read += 1
            begun = {entry.get("action"), *_phases(entry)}
            for name, starts in list(self._vacant.items()):
                if starts & begun or (entry.get("field") == name and "card" not in entry):
                    del self._vacant[name]

    def without_vacant(self, view: Json) -> Json:
        table = {name: one for name, one in view["table"].items() if name not in self._vacant}
        return view | {"table": table}


def _phases(entry: Json) -> list[str]:
    return [name for step in entry["patch"] if step["path"] == "/phase" for name in step["value"]]
