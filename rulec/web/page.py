"""All that one open page is told. It comes from its own seat's view, log and offers alone."""

from __future__ import annotations

import os
from collections import Counter
from functools import lru_cache
from itertools import takewhile

from attrs import asdict

import rulec
from rulec.common.amounts import Amount, fold_amounts
from rulec.common.described import Json, described
from rulec.common.hidden import secret_note, seen
from rulec.common.several import how_many
from rulec.common.text import spaced
from rulec.web import hosting, reference
from rulec.web.looks import Looks
from rulec.web.offers import Offers
from rulec.web.table import Role, Table


@lru_cache(maxsize=2)
def _presentation(ruleset: rulec.Ruleset) -> tuple[Looks, Json]:
    looks = Looks(described(ruleset), os.urandom(4).hex())
    return looks, reference.rules(looks.game)


class OpenPage:
    def __init__(self, table: Table, role: Role, url: str = "") -> None:
        self.role = role
        self._url = url
        self._table = table
        # The host may sit anywhere, and starts in the first person's seat.
        people = (seat for seat in range(len(table.seats)) if table.is_person(seat))
        self.wanted_seat = next(people, None) if role.is_host else role.seat
        self.wants_scores = False
        self._sent: Json = {}
        self._log: list[Json] = []

    @property
    def seat(self) -> int | None:
        """A link whose seat has gone, or has gone to a bot, only watches."""
        seat, table = self.wanted_seat, self._table
        may_look = self.role.is_host and seat in range(len(table.seats))
        return seat if may_look or table.is_person(seat) else None

    def news(self) -> Json:
        """The parts that have changed since the last news."""
        table, seat = self._table, self.seat
        looks, rules = _presentation(table.played.ruleset)
        view, log = seen(looks.game, table.game, seat), table.game.log(seat)
        offers = self._offers()
        several = how_many(table.game, seat) if offers and seat is not None else None
        tied = Offers(looks, view, offers, several)
        scene = tied.scene
        parts = {
            "rules": rules,
            "epoch": table.epoch,
            "seat": seat,
            "seats": self._seats(view["waiting"]),
            "table": scene.table,
            "players": scene.players,
            "phase": [spaced(name) for name in view["phase"][1:]],
            "question": self._question(view, tied, log, looks),
            "sealed": view.get("sealed"),
            "result": view.get("result"),
            "sheet": self._score_sheet(),
            "reloads": table.reloads,
            **hosting.parts(table, self.role, seat, self._url),
        }
        news = {key: part for key, part in parts.items() if self._sent.get(key, ...) != part}
        if log != self._log:
            pairs = enumerate(zip(log, self._log, strict=False))
            kept = next((n for n, (a, b) in pairs if a != b), min(len(log), len(self._log)))
            names = {name for entry in log[kept:] for name in entry.get("cards", ()) if name}
            faces = {name: looks.face(looks.printed[name]) for name in sorted(names)}
            news["log"] = {"kept": kept, "entries": log[kept:], "faces": faces}
        self._sent, self._log = parts, log
        return news

    def _offers(self) -> list[rulec.Offer | Amount]:
        table, seat = self._table, self.seat
        if seat is None or not table.is_person(seat) or not table.is_open_to(self.role):
            return []
        try:
            return fold_amounts(table.game, seat, table.game.offers(seat))
        except rulec.RuleFailure as failure:
            # In simultaneous play, a seat's moves are first worked out here.
            if table.move_error is None:
                table.fail(failure)
            return []

    def _seats(self, waiting: list[int]) -> list[Json]:
        present = set(self._table.visitors.values())
        return [
            asdict(seat) | {"waiting": number in waiting, "present": number in present}
            for number, seat in enumerate(self._table.seats)
        ]

    def _question(self, view: Json, tied: Offers, log: list[Json], looks: Looks) -> Json | None:
        if not (offers := tied.listed):
            return None
        actions, offered = looks.game.actions, {offer["action"] for offer in offers}
        # What was said since the last move, such as the claim that is to be answered.
        lately = takewhile(lambda entry: entry["type"] != "move", reversed(log))
        told = next((entry["text"] for entry in lately if entry["type"] == "tell"), None)
        return {
            "ticket": self._table.ticket(view["seat"]),
            **view["asking"],
            "about": {name: actions[name]["text"] for name in sorted(offered & actions.keys())},
            "secrets": {
                name: note for name in sorted(offered) if (note := secret_note(actions.get(name)))
            },
            "told": told if offered & self._table.claims else None,
            "several": tied.several,
            "offers": offers,
        }

    def _score_sheet(self) -> list[Json] | None:
        game = self._table.game
        if not (game.over or self.wants_scores):
            return None
        points: dict[str, Counter[int]] = {}
        for entry in game.ledger:
            points.setdefault(entry.rule, Counter())[entry.seat] += entry.points
        sentence = described(self._table.played.ruleset).sentence
        return [
            {
                "rule": spaced(rule),
                "text": sentence(rule),
                "points": [by_seat.get(seat) for seat in range(game.players)],
            }
            for rule, by_seat in points.items()
        ]
