"""Secrets other than cards. A view has null both for a hidden value and for `nothing`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulec.common.described import Described, Holder, Json
from rulec.common.text import all_of, say, spaced, term

if TYPE_CHECKING:
    import rulec


class _Hidden(str):
    """Compare it with `is`: a text field may hold a question mark too."""


HIDDEN = _Hidden("?")
PRIVATE = ".private"


def seen(
    described: Described, game: rulec.Game, seat: int | None, view: Json | None = None
) -> Json:
    """The seat's view, with `HIDDEN` for each field or entry that it does not know.

    The table and each player list under `PRIVATE` what the seat knows and spectators do not.
    `view` is an earlier one of the seat's, to mark in place of the present one.
    """
    view = view or game.view(seat)
    waiting: list[tuple[Json, Holder, int | None]] = [(view["table"], described.table, None)]
    waiting += [(values, described.player, n) for n, values in enumerate(view["players"])]
    for values, holder, owner in waiting:
        for name, field in holder.fields.items():
            if field["changes"] and not _may_be_nothing(field, seat, owner):
                values[name] = _marked(values[name])
        for name, pile in holder.piles.items():
            for cards in values[name].values() if pile["index"] else [values[name]]:
                waiting += [(c["fields"], described.kinds[c["kind"]], owner) for c in cards if c]
    if any(field["seen_by"] != "all" for field in described.data["fields"]):
        public = game.view(None)
        _note_private(view["table"], public["table"], described.table)
        for values, same in zip(view["players"], public["players"], strict=True):
            _note_private(values, same, described.player)
    return view


def _note_private(values: Json, public: Json, holder: Holder) -> None:
    secrets = (name for name, field in holder.fields.items() if field["seen_by"] != "all")
    known = (name for name in secrets if values[name] is not HIDDEN)
    values[PRIVATE] = [name for name in known if values[name] != _marked(public[name])]


def _may_be_nothing(field: Json, seat: int | None, owner: int | None) -> bool:
    """A shown value that fails is `nothing` too."""
    audience = field["seen_by"]
    is_seen = audience == "all" or (
        seat is not None and audience == ("owner" if seat == owner else "others")
    )
    return is_seen and (field["type"]["is"] == "maybe" or field["computed_from"] is not None)


def _marked(value: Any) -> Any:
    if isinstance(value, dict):
        entries = {member: _marked(entry) for member, entry in value.items()}
        return HIDDEN if all(entry is HIDDEN for entry in entries.values()) else entries
    return HIDDEN if value is None else value


def secret_note(action: Json | None) -> str:
    """What an action keeps from the other players, if anything."""
    arguments = (action or {}).get("arguments", ())
    names = [term(spaced(one["name"])) for one in arguments if one["secret"]]
    return say("Your choice of {what} is not announced.", what=all_of(names)) if names else ""
