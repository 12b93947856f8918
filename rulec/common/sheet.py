"""The score sheet: a row for each rule that gave points, and the reason for each score of 0."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

import rulec
from rulec.common.described import Described
from rulec.common.labels import label
from rulec.common.narration import Line
from rulec.common.text import Voice, say, term


@frozen
class Row:
    """`points` is by seat, with None for one whom the rule passed by."""

    rule: str
    text: str
    points: tuple[int | None, ...]


@frozen
class Nought:
    """Why a seat has no points. `why` is the sentence of the rule behind that, if there is one."""

    seat: int
    text: str
    why: str = ""


@frozen
class Sheet:
    rows: tuple[Row, ...]
    noughts: tuple[Nought, ...]


def score_sheet(
    rules: Described, game: rulec.Game, lines: Sequence[Line], names: Sequence[str] = ()
) -> Sheet:
    """`lines` is the reader's narration. Until the game is over, a sheet can tell secrets."""
    points: dict[str, Counter[int]] = {}
    for entry in game.ledger:
        points.setdefault(entry.rule, Counter())[entry.seat] += entry.points
    seats = range(game.players)
    rows = tuple(
        Row(_title(rules, rule), term(rules.sentence(rule)), tuple(map(by_seat.get, seats)))
        for rule, by_seat in points.items()
    )
    named = dict(enumerate(names))
    noughts = tuple(
        _nought(rules, rows, lines, seat, named.get(seat) or Voice().player(seat))
        for seat in seats
        if game.over and game.scores[seat] == 0 and rules.data["gives_points"]
    )
    return Sheet(rows, noughts)


def _title(rules: Described, rule: str) -> str:
    return term(rules.data["title"]) if rule == "main" else label(rules, rule)


def _nought(
    rules: Described, rows: Sequence[Row], lines: Sequence[Line], seat: int, player: str
) -> Nought:
    if gained := sum(max(row.points[seat] or 0, 0) for row in rows):
        return Nought(seat, say("{player} gained {n} and lost as many.", player=player, n=gained))
    # Whoever was never scored may have been told so, by a rule that stepped in.
    for line in reversed(lines):
        clauses = rules.rules.get(line.rule or "", {}).get("clauses", ())
        has_stepped_in = any(clause["type"] == "before" for clause in clauses)
        named = [part["seat"] for part in line.parts if isinstance(part, dict) and "seat" in part]
        if line.type == "tell" and named == [seat] and has_stepped_in:
            return Nought(seat, line.text, line.why)
    text = say("No rule gave {player} points, or took any.", player=player)
    if len(rows) == 1:
        return Nought(seat, text, rows[0].text)
    # Where nobody was scored, the rule that ended the game is the reason.
    return Nought(seat, text, lines[-1].why if lines and not rows else "")
