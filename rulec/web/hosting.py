"""What a page is told of the table itself: what has gone wrong, and the host's tools."""

from __future__ import annotations

import os
from functools import lru_cache

import rulec
from rulec.common.described import Described, Json, described
from rulec.common.text import draw, say, say_n, spoken
from rulec.web import reference
from rulec.web.notices import Notice, Reader
from rulec.web.table import Role, Table

_MOST_PROBLEMS = 10
_MOST_EARLIER_GAMES = 50


def parts(table: Table, role: Role, seat: int | None, url: str) -> Json:
    return {
        "problems": _problems(table, role),
        "notice": _notice(table, role, seat),
        "host": _host(table, url) if role.is_host else None,
    }


def _notice(table: Table, role: Role, seat: int | None) -> Json | None:
    notice = table.notice
    if table.is_person(seat) and any(mover == seat for mover, _ in table.game.history[notice.at :]):
        return None
    words = _words(
        notice, Reader(role.is_host and table.has_host, seat, table.names, table.has_host), spoken()
    )
    return {"id": notice.id, "title": words[0], "lines": words[1:]} if words else None


@lru_cache(maxsize=32)
def _words(notice: Notice, reader: Reader, language: object) -> list[str]:
    return notice.words(reader)


def _problems(table: Table, role: Role) -> list[Json]:
    """What went wrong in a game may name hidden cards, so only the host gets the details."""
    found = list[Json]()

    def add(title: str, text: str, details: str, *, is_secret: bool, stops: bool) -> None:
        details = details if (role.is_host and table.has_host) or not is_secret else ""
        found.append({"title": title, "text": text, "details": details, "stops": stops})

    if error := table.reload_error:
        is_secret = not isinstance(error, rulec.InvalidRuleset)
        title = say("The saved rules cannot be used.")
        text = say("The game goes on under the last rules that worked.")
        add(title, text, describe(error, table), is_secret=is_secret, stops=False)
    if table.played.cut:
        title = say("The rules have changed under this game.")
        add(title, _about_the_cut(table, role), table.played.cut, is_secret=True, stops=True)
    if failure := table.move_error:
        text = say("The game is as it was before the move, and the bots are waiting.")
        add(say("A move went wrong."), text, describe(failure, table), is_secret=True, stops=True)
    if table.bots_held and not any(problem["stops"] for problem in found):
        add(say("The bots are waiting."), "", "", is_secret=False, stops=True)
    return found


def _about_the_cut(table: Table, role: Role) -> str:
    if not table.has_host:
        return say("They allow only part of it. If you play on, the whole is kept under Saves.")
    if not role.is_host:
        return say("They allow only part of it. The game waits for the host, and nothing is lost.")
    return say_n(
        "They allow {made} of its {n} move. Change them back and the rest returns. "
        "Only you can play on, and then the whole game is kept under Saves.",
        "They allow {made} of its {n} moves. Change them back and the rest returns. "
        "Only you can play on, and then the whole game is kept under Saves.",
        len(table.played.save["moves"]),
        made=len(table.game.history),
    )


def _host(table: Table, url: str) -> Json:
    return {
        "links": [url + table.path(Role(seat=seat)) for seat in range(len(table.seats))],
        "watch": url + table.path(Role()),
        "undo": table.undo_ticket(),
        "redo": table.redo_ticket(),
        "statement": _sample_statement(described(table.played.ruleset)),
        "settings": reference.settings(table),
        "earlier": list(table.store.earlier_games())[:_MOST_EARLIER_GAMES],
    }


def _sample_statement(game: Described) -> str:
    fields = game.player.fields.values()
    numbers = (
        one["name"]
        for one in fields
        if one["type"]["is"] == "int" and not one["index"] and one["computed_from"] is None
    )
    return next((f"increase player 1.{name} by 1" for name in numbers), "score 1 for player 1")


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
