"""What a guest does and sees happen, in Chromium."""

import pytest

import rulec
from tests.support.bazaar import write_bazaar
from tests.support.moments import table_at

TRICK = '[data-pile=\'["table","trick"]\'] .card[data-name]'


@pytest.fixture
def bazaar(tmp_path):
    return write_bazaar(tmp_path)


@pytest.fixture
def table(tmp_path):
    servers = []

    def start(name, game):
        servers.append(table_at(tmp_path / "moment", name, game))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        assert server.errors == ""


def moves(server):
    return [move for _, move in server.stored_moves]


def test_a_payment_is_one_form_and_nobody_sees_it_until_it_is_paid(serve, visit, expect, bazaar):
    server = serve(bazaar, "--people", 2)
    me, other = visit(server.links["Player 1"]), server.connect("Player 2")
    other.until(lambda parts: parts["seats"][0]["present"])
    me.play("buy Carpet")
    me.wait_for_question()
    me.button("Take back").click()
    me.play("buy Lamp")
    form = me.page.get_by_role("form", name="Payment")
    expect(form.locator(".what")).to_have_text(["tinup to 3", "silverup to 1", "goldup to 4"])
    expect(me.page.locator(".near")).to_contain_text("Lamp")
    for source in ("tin", "gold", "gold"):
        me.button(f"One more from {source}").click()
    me.button("Choose 1 more").click(force=True)
    other.heard.clear()
    assert other.ask({"type": "nonsense"}) and "Lamp" not in other.heard[-1]
    assert moves(server) == []

    me.button("One more from gold").click()
    me.button("Pay 4").click()
    expect(form).to_have_count(0)
    assert moves(server) == ["buy Lamp", "pay 1 tin", "pay 0 silver", "pay 3 gold"]


def test_a_pass_can_be_changed_until_it_is_confirmed(serve, visit, expect):
    server = serve("hearts", "--people", 4, "--seed", 1)
    me = visit(server.links["Player 1"])
    hand = [card["name"] for card in rulec.load("hearts").start(4, 1).view(0)["players"][0]["hand"]]
    ids = {one["move"]: one["picks"][0]["cards"][0] for one in me.wait_for_question()["offers"]}
    for name in (hand[0], hand[1], hand[2], hand[1]):
        me.pick(ids[f"pass {name}"])
    expect(me.page.locator("#dock")).to_contain_text("Pick 1 more card.")
    expect(me.page.locator("#dock button.move")).to_have_count(0)
    me.pick(ids[f"pass {hand[3]}"])
    assert moves(server) == []
    me.page.locator("#dock button.move").click()
    expect(me.page.locator("#dock")).to_contain_text("Waiting for")
    assert moves(server) == [f"pass {hand[n]}" for n in (0, 2, 3)]


def test_a_forced_step_is_taken_at_once_unless_its_speed_could_tell(serve, visit, expect, bazaar):
    server = serve(bazaar, "--people", 2, "--seed", 1)
    one, two = (visit(server.links[f"Player {n}"], hurried=True, still=True) for n in (1, 2))
    # With no secrets, the payment and the bow are plain to everybody.
    one.play("buy Carpet")
    one.page.clock.run_for(2000)
    one.play("end_turn")
    expect(one.page.locator(".onward")).to_have_text(
        "You have only one move: Bow. It is made for you."
    )
    one.page.clock.run_for(1200)
    two.see_question()
    assert moves(server)[1:] == ["pay 3 tin", "pay 1 silver", "pay 5 gold", "end_turn", "bow"]

    # Player 2 holds a hidden card, and takes ten seconds over every choice.
    for move in ("rummage", "choose tin", "end_turn"):
        two.see_question()
        two.page.clock.run_for(10_000)
        two.play(move)
    expect(two.page.locator(".onward")).to_contain_text("at your usual pace")
    two.page.clock.run_for(8000)
    assert "bow" not in two.played.values()
    two.page.clock.run_for(4000)
    expect(two.page.locator(".sheet")).to_be_visible()


def test_the_fourth_card_lies_on_the_table_and_a_click_meanwhile_counts(table, visit, expect):
    game = rulec.load("hearts").start(4, 1, options={"passing": "none"})
    while True:
        seat = game.waiting[0]
        move, after = game.moves(seat)[-1], game.clone()
        after.play(seat, move)
        if len(game.history) % 4 == 3 and after.waiting == (seat,):
            break
        game = after
    server = table("hearts", game)
    me = visit(server.links[f"Player {seat + 1}"], still=True)
    other = visit(server.links["Spectators"], still=True)
    me.play(move)
    for person in (me, other):
        expect(person.page.locator(TRICK)).to_have_count(4)
        expect(person.page.locator(TRICK).last).to_have_attribute("data-name", move.args[0])
    expect(me.page.locator(".status.yours")).to_have_text("Your move")
    other.page.clock.run_for(1300)
    expect(other.page.locator(TRICK)).to_have_count(0)

    me.play(lead := after.moves(seat)[0])
    expect(me.page.locator(TRICK)).to_have_count(1)
    assert moves(server)[-2:] == [move, lead]


def test_dice_news_the_log_and_the_sheet(serve, visit, expect, bazaar):
    server = serve(bazaar, "--people", 2, "--seed", 1)
    me, other = visit(server.links["Player 1"], still=True), server.connect("Player 2")
    name = "Player 2"  # No sentence is searched for names, so this one is as good as any.
    assert other.ask({"type": "name", "name": "Ann"}) is None
    me.button("You").click()
    me.page.get_by_label("Your name").fill(name)
    me.button("Done").click()
    me.card("Palace").click()
    reason = me.page.locator(".reason")
    expect(reason).to_contain_text("You need as many coins as a ware's price.")
    assert not {"_", "[", "`"} & {*reason.inner_text()} and "me." not in reason.inner_text()
    me.button("Back").click()
    for move in ("buy Lamp", ["pay 3 tin", "pay 1 silver"], "gamble"):
        me.play(move)

    game = rulec.load(bazaar).start(2, 1)
    for move in moves(server):
        game.play(0, move)
    rolled = [entry["value"] for entry in game.changes(0) if entry["type"] == "chance"]
    for where in ("#calls", "#log"):
        dice = me.page.locator(f"{where} .die")
        expect(dice).to_have_count(2)
        assert [die.locator("i").count() for die in dice.all()] == rolled
    expect(me.page.locator("#calls")).to_contain_text("Lamp")
    assert me.page.evaluate("() => getComputedStyle(calls).pointerEvents") == "none"
    me.page.clock.run_for(10_000)
    expect(me.page.locator("#calls p")).to_have_count(0)

    bought = me.page.locator("#log [data-type=move]").first
    expect(bought.locator(".sentence")).to_have_text(f"{name} buys Lamp.")
    expect(bought.locator(".why")).to_be_hidden()
    bought.click()
    expect(bought.locator(".why")).to_have_text("Buy a ware with coins of any metals.")
    expect(bought.locator(".why")).to_be_visible()
    folded = me.page.locator("#log .told:has(.fold)").first
    expect(folded.locator(".bookkeeping").first).to_be_hidden()
    folded.locator(".fold").click()
    expect(folded.locator(".bookkeeping").first).to_be_visible()

    for move in ("choose tin", "end_turn", "bow"):
        me.play(move)
    other.play("end_turn")
    other.play("bow")
    expect(me.page.locator(".sheet tfoot td")).to_have_text(["4", "0"])
    expect(me.page.locator(".nought")).to_have_text(
        "Ann goes home with nothing.Whoever has bought nothing is not scored."
    )


def test_a_second_press_does_not_end_the_turn(serve, visit, expect, bazaar):
    server = serve(bazaar, "--people", 2, "--seed", 1)
    me = visit(server.links["Player 1"], hurried=True, still=True)
    keys = me.page.keyboard
    me.wait_for_question()
    me.card("Carpet").focus()
    keys.press("Enter")
    keys.down("Enter")
    me.wait_for_question()
    # Nothing is left to buy, so the next question is all buttons.
    keys.down("Enter")
    keys.up("Enter")
    keys.press("Enter")
    assert len(me.played) == 1

    buttons = me.page.locator("#dock button.move").all_inner_texts()
    keys.press(str(buttons.index("Gamble") + 1))
    me.wait_for_question()
    digit = str(buttons.index("End turn") + 1)
    keys.press(digit)
    me.wait_for_question()
    keys.press(digit)
    expect(me.page.locator("#toast")).to_contain_text("second press")
    assert "end_turn" not in moves(server)
    keys.press(digit)
    me.wait_for_question()
    assert moves(server)[-1] == "end_turn"
