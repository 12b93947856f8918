"""What each measure is called, and how its figures are written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulec.common.text import player_name
from rulec.lab.statistics import Estimate


class Measure(NamedTuple):
    """One that is `per_player` is added up for a game, and shown for one of its players."""

    title: str
    is_share: bool = False
    per_player: bool = False


MEASURES = {
    "win_share": Measure("win share", is_share=True),
    "mean_score": Measure("mean score"),
    "score": Measure("mean score"),
    "winning_score": Measure("winning score"),
    "margin": Measure("winner's margin"),
    "shared_wins": Measure("shared wins", is_share=True),
    "no_winner": Measure("games that nobody won", is_share=True),
    "moves": Measure("moves a game"),
    "choices": Measure("choices a turn"),
    "forced": Measure("turns with no choice", is_share=True),
    "points": Measure("points a player", per_player=True),
    "times": Measure("times a game"),
    "offered": Measure("on offer", is_share=True, per_player=True),
    "taken": Measure("taken", is_share=True, per_player=True),
    "take_rate": Measure("taken if offered", is_share=True),
}
GAME_MEASURES = (
    "score",
    "winning_score",
    "margin",
    "shared_wins",
    "no_winner",
    "moves",
    "choices",
    "forced",
)
SCORE_MEASURES = ("score", "mean_score", "winning_score", "margin", "points")
RIVAL_MEASURES = ("margin", "shared_wins")
CARD_MEASURES = ("offered", "taken", "take_rate", "win_share", "mean_score")


def left_out(side: Mapping[str, Any]) -> set[str]:
    """The measures that mean nothing in the game of these results."""
    return {*SCORE_MEASURES * (not side["scored"]), *RIVAL_MEASURES * (not side["rivals"])}


def as_json(name: str, estimate: Estimate) -> dict[str, Any]:
    return {name: estimate.value, f"{name}_interval": estimate.interval and list(estimate.interval)}


def written(value: float | None, is_share: bool, *, signed: bool = False) -> str:
    """A `signed` share is a difference of shares, and so is in percentage points."""
    if value is None:
        return "-"
    return _to_places(value, _places(abs(value), is_share), is_share, signed)


def _places(size: float, is_share: bool) -> int:
    return 1 if is_share or size >= 10 else 3 if 0 < size < 0.1 else 2


def _to_places(value: float, places: int, is_share: bool, signed: bool) -> str:
    size = abs(value)
    text = f"{size * 100 if is_share else size:,.{places}f}"
    sign = "" if not text.strip("0.") else "-" if value < 0 else "+" * signed
    return f"{sign}{text}{(' points' if signed else '%') * is_share}"


def written_range(interval: Sequence[float], is_share: bool, *, signed: bool = False) -> str:
    """Without a unit. Both ends have the decimals of the larger."""
    places = _places(max(map(abs, interval)), is_share)
    ends = (_to_places(end, places, is_share, signed) for end in interval)
    return " to ".join(end.removesuffix("%").removesuffix(" points") for end in ends)


def subject_of(table: str, name: object, action: str | None = None) -> str:
    """A seat, bot, deck, rule or card, at the start of a sentence."""
    if table == "seats":
        return player_name(int(str(name)))
    if table == "cards":
        return f"{name} ({action})"
    return {"bots": "Bot ", "decks": "Deck ", "rules": "Rule "}.get(table, "") + str(name)
