"""Sets, places, amounts and claims, in Chromium."""

import re

import pytest

import rulec
from rulec.bots import default_bot
from tests.support.classics import CLASSICS, write_yard

_DEAL = "() => import('/static/state.js').then(({game}) => game.epoch)"
_IS_ASKED = """([before, seat]) => {
  const [deal, asked] = dock.dataset.ticket.split(".");
  return deal !== before && asked === seat;
}"""


@pytest.mark.parametrize(("name", "seed", "actions"), CLASSICS.values(), ids=CLASSICS)
def test_each_kind_of_move_and_the_end_are_reached_by_clicks(name, seed, actions, serve, visit):
    """To save time, the moves between these are loaded."""
    ruleset = rulec.load(name)
    whole, bot = ruleset.start(seed=seed), rulec.make_bot(default_bot(ruleset), ruleset, seed)
    stops = {}
    while not whole.over:
        seat, number = whole.waiting[0], len(whole.history)
        move = bot.choose(whole, seat)
        if not whole.view(seat)["asking"]["chosen"]:
            stops.setdefault(move.action, (number, seat, move))
            stops[None] = number, seat, move
        whole.play(seat, move)
    assert stops.keys() >= actions

    server = serve(name, "--people", whole.players, "--seed", seed)
    me = visit(server.links["Host"], phone=name in ("dou_dizhu", "klondike"))
    for number, seat, move in sorted(set(stops.values())):
        game = whole.rewound(number)
        origin, before = f"http://127.0.0.1:{server.port}", me.page.evaluate(_DEAL)
        assert server.fetch("Host", "save", game.save().encode(), Origin=origin).status < 300
        me.page.get_by_label("Your seat").select_option(str(seat), force=True)
        me.wait(_IS_ASKED, [before, str(seat)])
        me.play_as(bot, game, seat, move)
        assert server.stored_moves == [list(made) for made in game.history]
    assert game.over
    me.page.wait_for_selector(".sheet tfoot td, .ending")
    totals = [] if name == "cheat" else [*map(str, game.scores)]
    assert me.page.locator(".sheet tfoot td").all_inner_texts() == totals
    assert me.page.evaluate("() => felt.scrollWidth <= felt.clientWidth")


def test_picking_sets_places_and_amounts(serve, visit, expect, tmp_path):
    server = serve(write_yard(tmp_path))
    me = visit(server.links["Player 1"])
    page, dock = me.page, me.page.locator("#dock")

    def pick(*cards):
        for card in cards:
            me.pick(f"players/0/hand/{card}")

    def made(move):
        me.wait('() => !("busy" in document.body.dataset)')
        assert server.stored_moves[-1] == [0, move]

    # Any copies will do. Only cards that lead to a move glow, and a card can be put back.
    pick("3:3", "1:3")
    expect(page.locator(".card.next .index:first-child")).to_have_text(["2", "3", "4", "5", "6"])
    pick("1:7")
    expect(dock.locator(".reason")).to_have_text(
        re.compile("Not allowed: Lay 3, 3 and 7. A seven lies alone")
    )
    pick("1:7")
    me.button("Lay 3 and 3").click()
    made("lay 3, 3")

    # Piles are picked in the move's order, and a barred one says why.
    me.place("table/heaps/2")
    me.place("table/heaps/3")
    expect(dock).to_contain_text("Nothing goes onto a king.")
    me.place("table/heaps/1")
    made("shift heaps 2, heaps 1")
    jack, queen, king = (me.card(name).bounding_box() for name in "JQK")
    assert jack["x"] == queen["x"] < king["x"] and king["y"] == jack["y"] < queen["y"]

    me.pick("table/used/1:3")
    me.place("table/field/3,2")
    made("put 3 3,2")
    first, last = (page.locator(f'.space[title="{at}"]') for at in ("1,1", "3,2"))
    expect(last.locator(".card")).to_have_attribute("data-name", "3")
    assert all(first.bounding_box()[axis] < last.bounding_box()[axis] for axis in "xy")

    box = page.get_by_label("Pay: amount")
    page.get_by_role("slider").press("End")
    expect(box).to_have_value("9000000")
    box.fill("125")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("in steps of 50")
    box.fill("1,250")
    expect(page.get_by_role("slider")).to_have_value(str((1250 - 100) // 50))
    box.press("Enter")
    made("pay 1250")

    me.pick("table/used/1:3")
    page.get_by_role("slider", name="Tip").fill("12")
    me.button("Tip: 3, 14").click()
    made("tip 3 14")

    me.button("Grab").click()
    expect(me.button("Take back")).to_be_visible()
    pick("1:6")
    expect(dock.locator("button.move")).to_have_count(0)
    pick("1:2", "1:4", "1:5")
    expect(dock).to_contain_text("Choose at most 3 cards.")
    pick("1:4", "1:5")
    me.button("Choose 6 and 2").click()
    made("skip")
    assert [move for _, move in server.stored_moves[-3:]] == ["choose 6", "choose 2", "skip"]
