"""Answers `explain`: how a number came about, or which rule is behind a line of the log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

import rulec
from rulec.common import by_hand
from rulec.common.described import Holder, Json
from rulec.common.labels import label_of
from rulec.common.narration import Line
from rulec.common.text import say, say_as, term
from rulec.terminal.match import Match
from rulec.terminal.numbers import bare_number
from rulec.terminal.output import print_diagnostics
from rulec.terminal.wording import describe, fold, player

_Path = tuple[str | int, ...]


def explain(match: Match, seat: int, rest: str) -> None:
    lines, number = match.lines, bare_number(rest)
    if not rest:
        _rules_behind(match, _since_own_move(lines, seat))
    elif number is None:
        _value(match, seat, rest)
    elif 1 <= number <= len(lines):
        _rules_behind(match, [lines[number - 1]])
    else:
        match.screen.line(say("There is no line {n}. Type `log` to see them.", n=number))


def _since_own_move(lines: Sequence[Line], seat: int) -> list[Line]:
    own = (at for at, line in enumerate(lines) if line.type == "move" and line.seat == seat)
    return [line for line in lines[max(own, default=0) :] if line.rule or not line.bookkeeping]


def _rules_behind(match: Match, lines: Sequence[Line]) -> None:
    for line in lines:
        match.screen.line(line.text)
        if line.rule:
            words = {"rule": _rule(match, line.rule), "sentence": line.why}
            why = say("{rule}: {sentence}", **words) if line.why else words["rule"]
        else:
            why = line.why or say("That is the game's usual course.") * (len(lines) == 1)
        if why:
            match.screen.line(why, indent=4, style="cyan")
    if not lines:
        match.screen.line(say("Nothing has happened yet."))


def _rule(match: Match, name: str) -> str:
    return term(name) if name in match.wording.printed else match.wording.name(name)


def number_called(match: Match, seat: int, typed: str) -> _Path | None:
    """`crowns`, `Player 2 crowns`, `Mist Whale vp`, `free points forest` or `score`."""
    key = fold(typed.replace("'s ", " ").removesuffix("?"))
    return next((path for name, path in _numbers(match, seat) if fold(name) == key), None)


def _numbers(match: Match, seat: int) -> Iterator[tuple[str, _Path]]:
    game, view = match.wording.game, match.game.view(seat)
    waiting: list[tuple[Sequence[str], _Path, Json, Holder]] = []
    for one in sorted(range(match.game.players), key=lambda one: one != seat):
        owners = [player(one), f"player {one + 1}", *[""] * (one == seat)]
        waiting.append((owners, ("players", one), view["players"][one], game.player))
        for word in ("score", say_as("points", "score")):
            yield from ((f"{owner} {word}", ("result", "scores", one)) for owner in owners)
    waiting.append(([""], ("table",), view["table"], game.table))
    for names, at, values, holder in waiting:
        for name, field in holder.fields.items():
            for whole in (f"{n} {words}" for n in names for words in (name, label_of(game, field))):
                if name in values and not field["index"]:
                    yield whole, (*at, name)
                for member in game.enums[field["index"]] if field["index"] else ():
                    for words in (member, match.wording.name(member)):
                        yield f"{whole} {words}", (*at, name, member)
        for name, pile in holder.piles.items():
            for row, cards in values[name].items() if pile["index"] else [(None, values[name])]:
                place = (*at, name) if row is None else (*at, name, row)
                waiting += [
                    (
                        [c["name"], term(c["name"])],
                        (*place, n, "fields"),
                        c["fields"],
                        game.kinds[c["kind"]],
                    )
                    for n, c in enumerate(cards)
                    if c
                ]


def _value(match: Match, seat: int, typed: str) -> None:
    screen, path = match.screen, number_called(match, seat, typed)
    try:
        text = by_hand.expression(match.game, seat, path) if path else typed
        answer = match.game.explain(text, seat)
    except rulec.InvalidEdit as error:
        # Whoever writes no code is not shown any.
        if any(mark in typed for mark in ".(["):
            print_diagnostics(error.diagnostics)
        screen.line(say("You can see no number called `{name}`.", name=typed))
        return
    except rulec.RuleFailure as failure:
        print_diagnostics([failure.diagnostic])
        return
    if not answer.get("known", True):
        screen.line(say("You cannot know that."))
        return
    screen.line(say("{name}: {value}", name=typed, value=describe(answer["value"])), style="bold")
    screen.details([_step(match, step) for step in answer["steps"]], 2)


def _step(match: Match, step: dict[str, Any]) -> tuple[Text, Text]:
    words = {"n": describe(step.get("amount")), "total": describe(step["value"])}
    change = {
        "base": words["total"],
        "set": say("set to {total}", **words),
        "increase": say("+{n} makes {total}", **words),
        "decrease": say("-{n} makes {total}", **words),
        "multiply": say("times {n} makes {total}", **words),
        "at_least": say("at least {n} makes {total}", **words),
        "at_most": say("at most {n} makes {total}", **words),
    }[step["operation"]]
    source = step.get("card") or step["rule"]
    name = _rule(match, source) if source else ""
    both = say("{rule}: {sentence}", rule=name, sentence=step["text"])
    return Text(change, "cyan"), Text(both if name and step["text"] else name or step["text"])
