"""The host's hand and asking why, in Chromium."""

from tests.support.web import write_swap_meet

MORE = """
shown value fee(good: Good): int = good.price

rule blue_sale "A blue good is 1 cheaper.":
    fee(good) decreases by 1 if good.colour == blue

example "A full purse":
    given 2 players in main:
        player 1.coins: 9
    expect player 1.coins == 9
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 3


def drag(page, card, place):
    page.mouse.move(*middle(card))
    page.mouse.down()
    page.mouse.move(300, 300, steps=2)
    place.wait_for()
    page.mouse.move(*middle(place))
    page.mouse.up()


def test_the_host_changes_the_game_by_hand_and_a_guest_asks_why(serve, visit, expect, tmp_path):
    server = serve(write_swap_meet(tmp_path, MORE), "--people", 2, "--from", "A full purse")
    host, guest = visit(server.links["Host"]), visit(server.links["Player 2"], phone=True)
    page, keys = host.page, host.page.keyboard
    sold = guest.page.locator("""#felt [data-pile='["table","sold"]']""")
    own_hand = page.locator("""#felt [data-pile='["players",0,"hand"]']""")

    coins = guest.page.locator("""[data-holder='["players",0]'] [data-field=coins]""")
    expect(coins).to_contain_text("9")

    host.button("By hand").click()
    drag(page, host.card("Crown"), page.locator(".pile-tray").get_by_text("Sold"))
    expect(sold).to_contain_text("Crown")
    expect(guest.page.locator("#log")).to_contain_text("by hand")
    drag(page, page.locator("""[data-card='["table","deck",0]']"""), own_hand)
    expect(own_hand).to_contain_text("Globe")

    host.card("Apple").focus()
    keys.press("Enter")
    page.get_by_role("combobox", name="To", exact=True).select_option(label="Sold (1 card)")
    page.get_by_label("Where").select_option(index=0)
    host.button("Move it").press("Enter")
    expect(sold.locator("[data-name]")).to_contain_text(["Apple", "Crown"])

    page.locator(".near [data-field=coins]").click()
    expect(page.get_by_label("New value")).to_be_focused()
    keys.type("12\n")
    expect(coins).to_contain_text("12")

    statement = page.get_by_label("A statement of the rules")
    statement.fill("set player 1.coinz to 3")
    statement.press("Enter")
    expect(page.locator(".hand-strip pre")).to_contain_text("`coins`")
    statement.fill("set player 1.coins to 3")
    statement.press("Enter")
    expect(coins).to_contain_text("3")
    host.button("Undo").click()
    expect(coins).to_contain_text("12")
    expect(guest.page.locator(".announcement")).to_contain_text("took back a change by hand")
    host.button("Redo").click()
    expect(coins).to_contain_text("3")
    assert len(server.stored_moves) == 5

    statement.focus()
    keys.type("for p in players:\nscore 2 for p\n\n")
    expect(statement).to_have_value("")
    host.button("Scores").click()
    page.get_by_label("Whose score").select_option("1")
    page.get_by_label("New value").fill("7")
    keys.press("Enter")
    expect(page.locator(".sheet tfoot td")).to_have_text(["2", "7"])
    keys.press("Escape")

    host.button("Back to the game").click()
    host.card("Brush").focus()
    keys.press("i")
    host.button("Move to…").click()
    expect(page.locator("#dialog h2")).to_have_text("Move Brush")
    keys.press("Escape")

    guest.card("Flute").locator("[data-field=fee]").tap()
    rows = guest.page.locator(".why tr")
    expect(rows.locator("td:last-child")).to_have_text(["2", "1"])
    expect(rows.last).to_contain_text("A blue good is 1 cheaper.")
    expect(guest.page.locator(".why input")).to_have_count(0)

    host.button("Seats").click()
    page.get_by_label("Player 1's name").fill("Ann")
    server.connect("Player 2").ask({"type": "name", "name": "Bo"})
    host.button("Save").click()
    expect(page.locator(".player h2 bdi")).to_have_text(["Bo", "Ann"])

    host.button("Saves").click()
    host.button("Write as an example…").click()
    keys.type("Two sold\n")
    expect(page.get_by_label("The example", exact=True)).to_contain_text('example "Two sold":')
    keys.press("Escape")
    host.button("New game").click()
    page.get_by_label("Start from").select_option("A full purse")
    host.button("Deal").click()
    expect(coins).to_contain_text("9")
