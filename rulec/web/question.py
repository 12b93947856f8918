"""What a seat is asked, in the words and the shape that its page needs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

import rulec
from rulec.common.amounts import Amount
from rulec.common.described import Json
from rulec.common.hidden import secret_note
from rulec.common.narration import Narrator
from rulec.common.payments import payment
from rulec.common.runs import times_asked
from rulec.common.several import how_many
from rulec.common.steps import has_secrets, only_move
from rulec.common.text import term
from rulec.web.offers import Offers
from rulec.web.table import Table


def several(
    game: rulec.Game, seat: int, offers: Sequence[rulec.Offer | Amount]
) -> tuple[int, int] | None:
    """The fewest and the most cards, where the seat can pick them all and then confirm."""
    if not offers or any(isinstance(one, Amount) for one in offers):
        return None
    if game.view(seat)["asking"]["kind"] == "choose_many":
        return how_many(game, seat)
    return (times, times) if (times := times_asked(game, seat)) > 1 else None


def question(table: Table, game: rulec.Game, seat: int, tied: Offers, narrator: Narrator) -> Json:
    """`game` is the one that the page shows, with the picks that it holds."""
    view, actions = game.view(seat), tied.looks.game.actions
    offered = sorted({offer["action"] for offer in tied.listed})
    # What was said since the last move, such as the claim that is to be answered.
    lately = takewhile(lambda line: line.type != "move", reversed(narrator.lines))
    told = next((line.text for line in lately if line.type == "tell"), None)
    return {
        "text": narrator.prompt(game),
        "is_worded": "words" in view["asking"],
        "chosen": [tied.in_words(item) for item in view["asking"]["chosen"]],
        "actions": {
            name: {
                "label": narrator.action(name, view),
                "about": term(actions.get(name, {}).get("text", "")),
                "asks": _asks(actions.get(name), narrator),
                "secret": secret_note(actions.get(name)),
            }
            for name in offered
        },
        "told": told if table.claims.intersection(offered) else None,
        "several": tied.several,
        "payment": _payment(game, seat, tied),
        "only": _only(table, game, seat),
        "offers": tied.listed,
    }


def _asks(action: Json | None, narrator: Narrator) -> list[str]:
    """What each pick is called, where there are several. A name of one letter would say nothing."""
    names = [one["name"] for one in action["arguments"]] if action else []
    return [narrator.name(name) if len(name) > 1 else "" for name in names if len(names) > 1]


def _payment(game: rulec.Game, seat: int, tied: Offers) -> Json | None:
    if not (found := payment(game, seat)):
        return None
    sources = [
        tied.looks.hints(one.word)
        | {"word": tied.in_words(one.word), "most": one.most}
        | {"before": "pay ", "after": f" {one.word}"}
        for one in found.sources
    ]
    return {"due": found.due, "sources": sources}


def _only(table: Table, game: rulec.Game, seat: int) -> Json | None:
    """While the table is held up, every move must be somebody's own."""
    if table.played.cut or table.bots_held or not (move := only_move(game, seat)):
        return None
    has_company = any(table.is_person(other) for other in range(game.players) if other != seat)
    return {"move": move.text, "secret": has_company and has_secrets(game, seat)}
