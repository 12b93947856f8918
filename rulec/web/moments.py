"""Finds what lay on the table only in the middle of a move, such as a full trick."""

from __future__ import annotations

import json
from collections.abc import Iterator
from copy import deepcopy

from jsonpatch import apply_patch

import rulec
from rulec.common.described import Described, Json

_MOST_AT_ONCE = 2


class Moments:
    """Follows one seat's changes, so a moment tells that seat nothing new."""

    def __init__(self) -> None:
        self._of: object = None
        self._view: Json = {}
        self._read = 0

    def passed(
        self, rules: Described, game: rulec.Game, seat: int | None, epoch: str
    ) -> list[Json]:
        """The views of the moments since the last call. Another epoch or seat starts afresh."""
        is_same, self._of = self._of == (epoch, seat), (epoch, seat)
        entries = game.changes(seat, self._read if is_same else 0)
        self._read = len(entries) + (self._read if is_same else 0)
        view, self._view = self._view, game.view(seat)
        views, applied = list[Json](), 0
        for end in list(_sweeps(rules, entries))[-_MOST_AT_ONCE:] if is_same else ():
            for entry in entries[applied:end]:
                apply_patch(view, entry["patch"], in_place=True)
            views.append(deepcopy(view))
            applied = end
        return views


def _sweeps(rules: Described, entries: list[Json]) -> Iterator[int]:
    """The entries that take away cards which came into sight in the same move."""
    arrived: dict[str, tuple[Json, set[str]]] = {}
    for number, entry in enumerate(entries):
        known = set(filter(None, entry.get("cards", ())))
        if entry["type"] == "pause":
            arrived.clear()
        if (source := entry.get("from")) and known & arrived.get(_key(source), ({}, set()))[1]:
            alike = sum(pile["pile"] == source["pile"] for pile, _ in arrived.values())
            # A card that passes through one player's pile is only on its way.
            if "seat" not in source or alike > 1:
                yield number
                arrived.clear()
        if (pile := entry.get("to") or entry.get("in")) and known and _is_open(rules, pile, entry):
            arrived.setdefault(_key(pile), (pile, set()))[1].update(known)


def _is_open(rules: Described, pile: Json, entry: Json) -> bool:
    if "card" in pile:
        return False
    declared = (rules.player if "seat" in pile else rules.table).piles[pile["pile"]]
    is_shown = entry["type"] in ("show", "turn") and "seat" not in pile
    return "backstage" not in declared["uses"] and (declared["seen_by"] == "all" or is_shown)


def _key(pile: Json) -> str:
    return json.dumps(pile, sort_keys=True)
