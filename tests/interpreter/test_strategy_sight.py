"""A strategy learns nothing of a hidden card that a field, an argument or a name points at."""

import pytest

from tests.support.yard import yard

GAME = """
table:
    marked: maybe Tool
    noted: list of Tool
action wait
action react(threat: Tool)
action point(card in noted)
phase main:
    let axe = first(c in deck where c is Tool and c.size == 3)
    let awl = first(c in deck where c is Tool and c.size == 1)
    move [awl, axe] to {pile}
    set marked to axe
    set noted to [awl, axe]
    let both = [awl, axe]
    {choice}
strategy nosy:
    prefer {line}
"""
ACTS = "player 1 acts: wait, react(axe), point"
PEEKS = {
    "field": (ACTS, "wait if marked is not nothing and marked.size == 3"),
    "list": (ACTS, "wait if any(c.size == 3 for c in noted)"),
    "given": (ACTS, "react(threat) if threat.size == 3"),
    "picked from a field": (ACTS, "point(card) by card.size"),
    "picked from a name": ("player 1 chooses one in both", "choose(one) by one.size"),
}


@pytest.mark.parametrize(("choice", "line"), PEEKS.values(), ids=PEEKS)
@pytest.mark.parametrize("pile", ["pool", "player 1.hand", "player 2.hand", "deck"])
def test_a_line_decides_only_if_the_player_sees_the_card(pile, choice, line):
    game = yard(GAME.format(pile=pile, choice=choice, line=line)).start(2, 1)
    before = game.state()
    preferred = game.preferred(0, "nosy")
    assert len(preferred) == (1 if pile in ("pool", "player 1.hand") else len(game.moves(0)))
    assert game.state() == before
