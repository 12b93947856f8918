"""Who wins."""

from __future__ import annotations

from collections.abc import Callable

from rulec.common.described import Described
from rulec.common.text import one_of, say
from rulec.rulebook import document as d
from rulec.rulebook.steps import leads, phases_run, runs, sentence


def winning(game: Described, link: Callable[[str, str], d.Link]) -> d.Section:
    """`link` leads to a phase, an action or a rule, given its sort and its name."""
    final = game.phases["main"]
    for _ in game.phases:
        last = final["steps"][-1]
        final = game.phases[phases_run(last)[0]] if last["type"] == "phase" else final
    is_stated = last["type"] == "winners"
    usual = sentence(runs(last["words"])) if is_stated else []
    if final["text"] and any(isinstance(run, d.Unexplained) for run in usual):
        is_stated, usual = False, []
    elif not is_stated and game.data["gives_points"]:
        usual = [say("The highest score wins. Players who tie share the win.")]
    places = [
        [link(sort, holder["name"])]
        for sort in ("phases", "actions", "rules")
        for holder in game.data[sort]
        if list(leads(holder)).count({"type": "winners"}) > (is_stated and holder is final)
    ]
    said: list[d.Runs] = [usual or [say("Everybody shares the win.")]]
    if places:
        message = say("The winner is decided as {places} says.")
        if usual:
            message = say("The game can be decided by {places}. If it is not, this applies.")
        said = [d.fill(message, places=d.joined(places, one_of)), usual]
    return d.Section(say("Winning"), [d.Paragraph(d.sentences(*said), is_key=True)], key="winning")
