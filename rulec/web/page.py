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
from rulec.common.text import draw, spaced
from rulec.web import reference
from rulec.web.looks import Looks
from rulec.web.offers import Offers
from rulec.web.table import Role, Table

_MOST_PROBLEMS = 10
_MOST_EARLIER_GAMES = 50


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
            "problems": self._problems(),
            "host": self._host() if self.role.is_host else None,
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
        if seat is None or not table.is_person(seat):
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

    def _problems(self) -> list[Json]:
        """What went wrong in a game may name hidden cards, so only the host gets the details."""
        table, found = self._table, list[Json]()

        def add(title: str, text: str, details: str, *, is_secret: bool, stops: bool) -> None:
            details = details if self.role.is_host or not is_secret else ""
            found.append({"title": title, "text": text, "details": details, "stops": stops})

        if error := table.reload_error:
            is_secret = not isinstance(error, rulec.InvalidRuleset)
            text = "The game goes on under the last rules that worked."
            title = "The saved rules cannot be used."
            add(title, text, describe(error, table), is_secret=is_secret, stops=False)
        if table.played.cut:
            made, stored = len(table.game.history), len(table.played.save["moves"])
            extent = f"{made} of its {stored} moves" if self.role.is_host else "only part of it"
            text = (
                f"They allow {extent}. Change them back and the rest returns. "
                "If you play on, the whole game is kept under Saves."
            )
            title = "The rules have changed under this game."
            add(title, text, table.played.cut, is_secret=True, stops=True)
        if failure := table.move_error:
            text = "The game is as it was before the move, and the bots are waiting."
            add("A move went wrong.", text, describe(failure, table), is_secret=True, stops=True)
        if table.bots_held and not any(problem["stops"] for problem in found):
            add("The bots are waiting.", "", "", is_secret=False, stops=True)
        return found

    def _host(self) -> Json:
        table = self._table
        return {
            "links": [self._url + table.path(Role(seat=seat)) for seat in range(len(table.seats))],
            "watch": self._url + table.path(Role()),
            "undo": table.undo_ticket(),
            "settings": reference.settings(table),
            "earlier": list(table.store.earlier_games())[:_MOST_EARLIER_GAMES],
        }


def describe(error: Exception, table: Table) -> str:
    """As the terminal would show it, but with the files named from the ruleset's folder."""
    if isinstance(error, rulec.InvalidRuleset):
        errors = [one for one in error.diagnostics if one.severity == "error"]
        text = "\n\n".join(map(draw, errors[:_MOST_PROBLEMS]))
        more = len(errors) - _MOST_PROBLEMS
        text += f"\n\nAnd {more} more." if more > 0 else ""
    elif isinstance(error, rulec.RuleFailure):
        text = draw(error.diagnostic) + f"\nIt happened in: {' > '.join(error.chain)}"
    else:
        text = str(error) or repr(error)
    return text.replace(f"--> {table.source.folder}{os.sep}", "--> ")
