"""All that one open page is told. It comes from its own seat's view, changes and offers alone."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import lru_cache

from attrs import asdict

import rulec
from rulec.common.amounts import Amount, fold_amounts
from rulec.common.described import Described, Json, described
from rulec.common.hidden import seen
from rulec.common.labels import bot_label
from rulec.common.narration import Narrator
from rulec.common.narration.english import without_preposition
from rulec.common.sheet import score_sheet
from rulec.common.text import page_words, spoken
from rulec.web import hosting, reference
from rulec.web.looks import Looks
from rulec.web.moments import Moments
from rulec.web.offers import Offers
from rulec.web.picking import Picking
from rulec.web.question import question, several
from rulec.web.roles import Roles
from rulec.web.scene import Scene
from rulec.web.table import Role, Table


def _served_looks(game: Described) -> Looks:
    return Looks(game, os.urandom(4).hex())


@lru_cache(maxsize=2)
def _presentation(
    ruleset: rulec.Ruleset, language: object, make_looks: Callable[[Described], Looks]
) -> tuple[Looks, Json, Json]:
    looks = make_looks(described(ruleset))
    return looks, reference.rules(looks.game), {"code": spoken().code, "words": page_words()}


class OpenPage:
    def __init__(self, table: Table, role: Role, url: str = "") -> None:
        self.role = role
        self._url = url
        self._table = table
        # The host may sit anywhere, and starts in the first person's seat.
        people = (seat for seat in range(len(table.seats)) if table.is_person(seat))
        self.wanted_seat = next(people, None) if role.is_host else role.seat
        self.wants_scores = False
        self.make_looks: Callable[[Described], Looks] = _served_looks
        self.picking = Picking(table)
        self._sent: Json = {}
        self._moments = Moments()
        self._roles = Roles()
        self._narrating: tuple[rulec.Ruleset, int | None] | None = None
        self._epoch = ""
        self.narrator = Narrator(table.played.ruleset, None)

    @property
    def seat(self) -> int | None:
        """A link whose seat has gone, or has gone to a bot, only watches."""
        seat, table = self.wanted_seat, self._table
        may_look = self.role.is_host and seat in range(len(table.seats))
        return seat if may_look or table.is_person(seat) else None

    def news(self) -> Json:
        """The parts that have changed since the last news."""
        with self._table.speaking():
            return self._news()

    def _news(self) -> Json:
        table, seat = self._table, self.seat
        looks, rules, language = _presentation(table.played.ruleset, spoken(), self.make_looks)
        names = list(table.names)
        log = self._narration(names, looks)
        game = self.picking.game(seat)
        view, offers = seen(looks.game, game, seat), self._offers(game)
        how_many = None if seat is None else several(game, seat, offers)
        self._roles.follow(looks.game, table.game, seat, table.epoch)
        view = self._roles.without_vacant(view)
        tied = Offers(looks, view, offers, how_many, self.narrator, names)
        scene, asked = tied.scene, None
        if offers and seat is not None:
            asked = question(table, game, seat, tied, self.narrator)
            asked |= {"ticket": self.picking.ticket(seat), "held": bool(self.picking.held(seat))}
        parts = {
            "language": language,
            "rules": rules,
            "epoch": table.epoch,
            "seat": seat,
            "seats": self._seats(view["waiting"]),
            "table": scene.table,
            "players": scene.players,
            "phase": [without_preposition(self.narrator.name(name)) for name in view["phase"][1:]],
            "question": asked,
            "sealed": self._last_move() if "sealed" in view else None,
            "result": view.get("result"),
            "sheet": self._sheet(names, looks),
            "reloads": table.reloads,
            **hosting.parts(table, self.role, seat, self._url),
        }
        news = {key: part for key, part in parts.items() if self._sent.get(key, ...) != part}
        self._sent = parts
        if log:
            news["log"] = log
        if passed := self._moments.passed(looks.game, table.game, seat, table.epoch):
            news["moments"] = [self._scene(looks, view) for view in passed]
        return news

    def _offers(self, game: rulec.Game) -> list[rulec.Offer | Amount]:
        table, seat = self._table, self.seat
        if seat is None or not table.is_person(seat) or not table.is_open_to(self.role):
            return []
        try:
            return fold_amounts(game, seat, game.offers(seat))
        except rulec.RuleFailure as failure:
            # In simultaneous play, a seat's moves are first worked out here.
            if table.move_error is None:
                table.fail(failure)
            return []

    def _seats(self, waiting: list[int]) -> list[Json]:
        present = set(self._table.visitors.values())
        rules = described(self._table.played.ruleset)
        return [
            asdict(seat)
            | {"waiting": number in waiting, "present": number in present}
            | ({"botLabel": bot_label(rules, seat.bot)} if seat.bot else {})
            for number, seat in enumerate(self._table.seats)
        ]

    def _scene(self, looks: Looks, view: Json) -> Json:
        view = seen(looks.game, self._table.game, self.seat, view)
        scene = Scene(looks, self._roles.without_vacant(view))
        return {"table": scene.table, "players": scene.players}

    def _narration(self, names: list[str], looks: Looks) -> Json | None:
        """The lines that are new, and how many of those before them stand."""
        table, told = self._table, len(self.narrator.lines)
        if is_afresh := self._narrating != (table.played.ruleset, self.seat):
            self._narrating = (table.played.ruleset, self.seat)
            self.narrator = Narrator(*self._narrating)
        continues, self._epoch = self._epoch == table.epoch, table.epoch
        kept = self.narrator.follow(table.game, names, continues=continues)
        lines = self.narrator.lines[kept:]
        if not (is_afresh or lines or kept < told):
            return None
        cards = {name for line in lines for name in line.cards}
        faces = {name: looks.face(looks.printed[name]) for name in sorted(cards)}
        return {"kept": kept, "entries": [asdict(line) for line in lines], "faces": faces}

    def _last_move(self) -> str | None:
        moves = (line for line in reversed(self.narrator.lines) if line.type == "move")
        return next((line.text for line in moves if line.seat == self.seat), None)

    def _sheet(self, names: list[str], looks: Looks) -> Json | None:
        game = self._table.game
        if not (game.over or self.wants_scores):
            return None
        return asdict(score_sheet(looks.game, game, self.narrator.lines, names))
