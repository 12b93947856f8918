"""Makes the text for `game.edit` or `game.explain` from places in a view.

A *path* has the keys that lead to something in a view: `("players", 0, "hand", 2)`. The texts
for `edit` may tell where a card lies in a hand, so they are for the host alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import rulec
from rulec.common.text import quote

Path: TypeAlias = Sequence[str | int]
# In place of a seat, for paths into `game.state()`.
REFEREE: Literal["referee"] = "referee"
Viewer: TypeAlias = int | Literal["referee"] | None


def move(
    game: rulec.Game,
    seat: Viewer,
    card: Path,
    pile: Path,
    index: int | None = None,
    space: Sequence[int] | None = None,
    facing: str | None = None,
) -> str:
    """The card goes before the one that is now at `index`, or else to the bottom."""
    places = _Places(game, seat)
    (what, _), (where, cards) = places.card(card), places.pile(pile)
    if facing not in (None, "up", "down"):
        raise rulec.InvalidSettings(f'`facing` is "up" or "down", not {facing!r}.')
    if index is not None and (type(index) is not int or index < 0):
        raise rulec.InvalidSettings(f"`index` counts from 0, and is not {index!r}.")
    if index is not None and [*pile, index] == list(card):
        index += 1
    if space is not None:
        if len(space) != 2 or not all(type(number) is int for number in space):
            raise rulec.InvalidSettings(f"`space` is a column and a row, not {space!r}.")
        target = f"to {where} at space({space[0]}, {space[1]})"
    elif index is None or index >= len(cards):
        target = f"to {where}"
    else:
        target = f"before {places.card([*pile, index])[0]}" if index else f"to top of {where}"
    return f"move {what} {target}" + (f" face {facing}" if facing else "")


def set_number(game: rulec.Game, seat: Viewer, path: Path, number: int) -> str:
    if type(number) is not int:
        raise rulec.InvalidSettings(f"A whole number is needed, not {number!r}.")
    if (scorer := _scorer(game, path)) is not None:
        return f"score {number - game.scores[scorer]} for player {scorer + 1}"
    return f"set {_Places(game, seat).value(path)} to {number}"


def expression(game: rulec.Game, seat: Viewer, path: Path) -> str:
    """For a seat or a spectator it depends on nothing that they do not know."""
    if (scorer := _scorer(game, path)) is not None:
        return f"player {scorer + 1}.score"
    return _Places(game, seat, is_for_seat=seat != REFEREE).value(path)


def _scorer(game: rulec.Game, path: Path) -> int | None:
    return next((n for n in range(game.players) if list(path) == ["result", "scores", n]), None)


def _true_order(seen: list[Any], cards: list[Any]) -> list[int]:
    """Where each card of a view's pile really lies. A view sorts what it knows of a hand."""
    free, found = list(range(len(cards))), dict[int, int]()
    for key in ("fields", "name"):
        for at, card in enumerate(seen):
            if card and at not in found:
                fits = [
                    n
                    for n in free
                    if (cards[n]["name"], cards[n][key]) == (card["name"], card[key])
                ]
                if fits:
                    found[at] = at if at in fits else fits[0]
                    free.remove(found[at])
    rest = iter(free)
    return [found[at] if at in found else next(rest) for at in range(len(seen))]


class _Places:
    def __init__(self, game: rulec.Game, seat: Viewer, is_for_seat: bool = False) -> None:
        self._game, self._state = game, game.state()
        self._view = self._state if isinstance(seat, str) else game.view(seat)
        self._is_for_seat, self._seat = is_for_seat, None if isinstance(seat, str) else seat

    def card(self, path: Path) -> tuple[str, Any]:
        text, found = self._follow(path)
        if not _is_card(found):
            raise rulec.InvalidSettings(f"There is no card at {list(path)!r}.")
        return text, found

    def pile(self, path: Path) -> tuple[str, list[Any]]:
        text, found = self._follow(path)
        if not isinstance(found, list) or not all(map(_is_card, found)):
            raise rulec.InvalidSettings(f"There is no pile at {list(path)!r}.")
        return text, found

    def value(self, path: Path) -> str:
        text, found = self._follow(path)
        if isinstance(found, dict):
            raise rulec.InvalidSettings(f"There is no single value at {list(path)!r}.")
        return text

    def _follow(self, path: Path) -> tuple[str, Any]:
        """Its words, and what really is there."""
        try:
            return self._followed(list(path))
        except (LookupError, TypeError):
            raise rulec.InvalidSettings(f"The view has nothing at {path!r}.") from None

    def _followed(self, keys: list[Any]) -> tuple[str, Any]:
        start = {"table": 1, "players": 2}[keys[0]]
        seen, real = self._view, self._state
        for key in keys[:start]:
            seen, real = seen[key], real[key]
        if any(isinstance(key, int) and key < 0 for key in keys) or len(keys) == start:
            raise IndexError
        text, has_names = "" if start == 1 else f"player {keys[1] + 1}", True
        for key in keys[start:]:
            at = key
            if isinstance(seen, list):
                at = _true_order(seen, real)[key] if all(map(_is_card, real)) else key
                if self._is_for_seat:
                    text = self._as_seen(text, key, seen[key])
                else:
                    text = _among(text, real, at, is_known=_is_card(seen[key]))
            elif has_names:
                text = f"{text}.{key}" if text else key
            elif not _is_card(real):
                key = at = str(key)
                text = f"{text}[{key}]"
            elif key != "fields":
                raise KeyError(key)
            has_names = key == "fields" and not has_names
            seen, real = seen[key], real[at]
        return text, real

    def _as_seen(self, pile: str, shown_at: int, card: Any) -> str:
        placed = f"{pile}[{shown_at + 1}]"
        is_watching = self._seat is None
        if not _is_card(card) or self._game.explain(placed, self._seat, is_watching)["known"]:
            return placed
        return quote(card["name"])


def _among(pile: str, items: list[Any], at: int, *, is_known: bool) -> str:
    """A card that was picked for what it is goes by its name: changed tables may shift it."""
    if not is_known:
        return f"{pile}[{at + 1}]"
    name = items[at]["name"]
    copy = sum(card["name"] == name for card in items[: at + 1])
    return f"(one in {pile} where one is {quote(name)})[{copy}]"


def _is_card(found: Any) -> bool:
    return isinstance(found, dict) and isinstance(found.get("fields"), dict)
