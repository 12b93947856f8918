"""Why a number is what it is, as far as the seat that asks may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import rulec
from rulec.common import by_hand
from rulec.common.described import Described, Json, described, innermost
from rulec.common.labels import label, label_of
from rulec.common.text import capital, in_a_row, say, term
from rulec.web.pointing import Part, Pointed

_THE_HOST = "the host"


def explained(
    ruleset: rulec.Ruleset, game: rulec.Game, number: Pointed, names: Sequence[str]
) -> Json:
    rules, seat = described(ruleset), number.seat
    part, value = number.value(rules, game.view(seat))
    type_ = part.declared["type"]
    try:
        text = by_hand.expression(game, seat, number.path)
        answer = game.explain(text, seat, spectator=seat is None)
    except (rulec.RuleFailure, rulec.InvalidEdit):
        # The message is code, and may name hidden cards.
        answer = {"known": value is not None, "value": value, "steps": []}
    # A card may be asked about by its name, and another copy may differ.
    steps = answer["steps"] if answer["value"] == value else []
    words, is_known = _Words(rules, names), answer["known"] or value is not None
    rows = list(words.rows(steps, type_))
    return {
        "title": capital(title_of(rules, part, names)),
        "value": words.value(value, type_) if is_known else "?",
        "rows": rows,
        "note": _note(rows, is_known, part),
        "isChanged": len(rows) > 1,
        "isNumber": type_["is"] == "int",
    }


def _note(rows: list[Json], is_known: bool, part: Part) -> str:
    if not rows:
        return (
            say("It depends on something that you cannot see.")
            if is_known
            else say("This is hidden from you.")
        )
    if len(rows) > 1:
        return ""
    if part.declared["computed_from"] is not None:
        return say("It is worked out from how things stand, and no rule adjusts the result.")
    return say("No rule has changed it.")


def title_of(game: Described, part: Part, names: Sequence[str]) -> str:
    name = label_of(game, part.declared)
    if part.member is not None:
        name = say("{name} ({detail})", name=name, detail=label(game, part.member))
    if part.card is not None:
        return say("{owner}: {name}", owner=term(part.card), name=name)
    if part.seat is not None:
        return say("{owner}: {name}", owner=names[part.seat], name=name)
    return name


class _Words:
    def __init__(self, game: Described, names: Sequence[str]) -> None:
        self._game, self._names = game, names

    def value(self, value: Any, type_: Json) -> str:
        if isinstance(value, list):
            return in_a_row(self.value(item, type_) for item in value)
        if value is None:
            return say("nothing")
        if isinstance(value, bool):
            return say("yes") if value else say("no")
        if isinstance(value, int):
            is_seat = innermost(type_)["is"] in ("player", "target")
            return self._names[value] if is_seat else str(value)
        return label(self._game, value) if innermost(type_)["is"] == "enum" else term(value)

    def rows(self, steps: Sequence[Json], type_: Json, depth: int = 0) -> Iterator[Json]:
        """Under a base stand the values that went into it, if rules have changed them."""
        for step in steps:
            yield {
                "source": capital(self._source(step)),
                "text": term(step["text"]),
                "change": _change(step["operation"], step["amount"]),
                "value": self.value(step["value"], type_),
                "depth": depth,
            }
            for part in step.get("parts", ()):
                declared = self._game.values[part["name"]]
                base, *changes = self.rows(part["steps"], declared["type"], depth + 1)
                yield base | {"source": capital(self._call(part, declared))}
                yield from changes

    def _call(self, part: Json, declared: Json) -> str:
        name = label(self._game, part["name"])
        given = zip(part["args"], declared["parameters"], strict=True)
        detail = in_a_row(self.value(value, one["type"]) for value, one in given)
        return say("{name} ({detail})", name=name, detail=detail) if detail else name

    def _source(self, step: Json) -> str:
        rule = step["rule"]
        if step["operation"] == "base":
            return say("Base")
        if rule is None:
            return say("In the course of play")
        if rule == _THE_HOST:
            return say("The host, by hand")
        if step["card"] or rule in self._game.cards:
            return term(step["card"] or rule)
        return label(self._game, rule)


def _change(operation: str, amount: Any) -> str:
    if operation == "at_least":
        return say("at least {amount}", amount=amount)
    if operation == "at_most":
        return say("at most {amount}", amount=amount)
    if operation in ("increase", "decrease"):
        signed = amount if operation == "increase" else -amount
        return f"{signed:+}".replace("-", "\N{MINUS SIGN}")
    return f"\N{MULTIPLICATION SIGN}{amount}" if operation == "multiply" else ""
