"""The page, in Chromium."""

import json
from pathlib import Path

from tests.support.web import edit, write_swap_meet

MECHANICS = Path(__file__).parents[2] / "examples" / "mechanics"
MARKUP = "<img src=x onerror=x=1>"


def test_a_game_by_keyboard_alone(serve, visit, expect, swap_meet):
    server = serve(swap_meet)
    me = visit(server.links["Player 1"])
    keys, focus = me.page.keyboard, me.page.locator(":focus")
    me.wait_for_question()
    keys.press("3")
    me.wait_for_question()
    expect(focus).to_have_attribute("data-name", "Apple")

    for key in ("ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    expect(me.page.locator(".reason")).to_contain_text("You need as many coins as a good's price.")
    expect(me.page.locator(".reason")).not_to_contain_text("me.coins")
    for key in ("Escape", "ArrowLeft", "Enter"):
        keys.press(key)
    expect(focus).to_have_text("Sell Brush")
    keys.press("Enter")
    me.wait_for_question()
    keys.press("Enter")
    keys.press("Enter")

    rows = me.page.locator(".sheet tr")
    expect(rows.locator("td:nth-child(2)")).to_have_text(["4", "-1", "3"])
    expect(rows.nth(1)).to_contain_text("A good scores its price.")
    mine = [move for seat, move in server.stored_moves if seat == 0]
    assert mine == ["bid 2", "sell Brush", "sell Apple"]


def test_the_host_edits_undoes_saves_loads_and_deals(serve, visit, expect, swap_meet, tmp_path):
    server = serve(swap_meet, "--people", 2)
    host = visit(server.links["Host"])
    page, sold = host.page, host.page.get_by_role("group", name="sold,")
    page.get_by_label("Your seat").select_option("follow")
    for move in ("bid 0", "bid 1", "sell Brush"):
        host.play(move)
    expect(page.locator(".near h2")).to_contain_text("Player 2")

    edit(swap_meet / "goods.csv", "Brush,blue,3", "Brush,blue,three")
    expect(page.locator(".problem")).to_contain_text("goods.csv:3")
    expect(sold).to_contain_text("Brush")
    edit(swap_meet / "goods.csv", "three", "30")
    expect(page.locator(".problem")).to_contain_text("2 of its 3 moves")
    expect(sold).not_to_contain_text("Brush")
    edit(swap_meet / "goods.csv", "30,Soft.", "3,Bristly.")
    expect(sold).to_contain_text("Bristly.")
    expect(page.locator(".problem")).to_have_count(0)

    host.button("Saves").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this game").click()
    download.value.save_as(tmp_path / "game.json")
    host.button("Scores so far").click()
    expect(page.locator(".sheet tfoot td")).to_have_text(["2", "0"])
    host.button("Close").click()
    host.button("Undo").dblclick()
    expect(sold).not_to_contain_text("Brush")
    assert len(server.stored_moves) == 2

    host.button("New game").click()
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Seed").fill("lucky")
    host.button("Deal").click()
    expect(page.locator(".refusal")).to_contain_text("A seed is a whole number.")
    page.get_by_label("Seed").fill("7")
    host.button("Deal").click()
    expect(page.locator(".player")).to_have_count(3)
    host.button("Seats").click()
    expect(page.get_by_role("textbox", name="Player 2's link")).to_have_value(
        server.links["Player 2"]
    )
    host.button("Close").click()

    host.button("Saves").click()
    expect(page.locator(".earlier li")).to_contain_text(["2 moves"])
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(sold).to_contain_text("Brush")
    assert server.stored_moves == json.loads((tmp_path / "game.json").read_text())["moves"]


def test_a_page_finds_its_way_back_to_a_restarted_server(serve, visit, expect, swap_meet):
    first = serve(swap_meet)
    me = visit(first.links["Player 1"], phone=True)
    me.play("bid 1")
    me.wait_for_question()
    told = me.page.locator("#log p").count()
    first.kill()
    expect(me.page.locator(".problem")).to_contain_text("connection is lost")

    second = serve(swap_meet, port=first.port)
    me.wait_for_question()
    assert me.page.locator("#log p").count() == told
    me.card("Apple").dblclick()
    me.wait_for_question()
    assert [move for seat, move in second.stored_moves if seat == 0] == ["bid 1", "sell Apple"]


def test_names_and_card_text_stay_text_and_pictures_show(serve, visit, expect, tmp_path):
    look = f'\nlook:\n    red: icon "{MARKUP}"\n    "Brush": image "brush.svg", colour "nonsense"\n'
    folder = write_swap_meet(tmp_path, look)
    (folder / "brush.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9"/>')
    edit(folder / "goods.csv", "Apple,red,1,", f"{MARKUP} (.*,red,1,{MARKUP}")
    edit(folder / "swap_meet.rules", "Swap Meet", MARKUP)
    me = visit(serve(folder).links["Host"])
    me.button("You").click()
    me.page.get_by_label("Your name").fill(MARKUP)
    me.button("Done").click()
    expect(me.page.locator(".near h2")).to_contain_text(MARKUP)
    me.play("bid 0")
    me.play(f"sell {MARKUP} (.*")
    expect(me.page.locator("#log")).to_contain_text(f"{MARKUP} sells {MARKUP} (.*")
    assert me.page.locator("img:not([src^='art/'])").count() == 0
    assert me.wait("() => document.querySelector('.hand .art img').naturalWidth") == 9


def test_blind_picks_and_moves_of_several_steps(serve, visit, expect):
    server = serve(MECHANICS / "hints", "--people", 3, "--seed", 1)
    me = visit(server.links["Host"], phone=True)
    expect(me.page.locator(".hand .back.playable")).to_have_text(["1", "2", "3"])
    me.button("Host").click()
    me.page.get_by_label("Your seat").select_option("follow")
    moves = ["throw_away hand#2", "hint_height Player 1 3", "hint_colour Player 2 blue"]
    for move in moves:
        me.play(move)
    assert [move for _, move in server.stored_moves] == moves


RUMMAGE = """
action trade(mine in me.hand, theirs in me.left.hand):
    move mine to me.left.hand
    move theirs to me.hand

action compare(a in me.hand, b in me.hand where b != a)

phase rummage(p: Player):
    p looks and chooses found in deck "Take a good."
    move found to p.hand
    p acts: compare
    p acts: trade
    p chooses guess in 1 to 50
    p may "Ring the bell?":
        tell "{p} rings for {guess}."
"""


def test_searches_pairs_of_cards_long_lists_and_questions(serve, visit, expect, tmp_path):
    folder = write_swap_meet(tmp_path, RUMMAGE)
    edit(folder / "swap_meet.rules", "    all players", "    do rummage(player 1)\n    all players")
    server = serve(folder, "--people", 2)
    me = visit(server.links["Player 1"])
    expect(me.page.locator(".tray .name")).to_have_text(["Globe", "Harp", "Ink"])
    moves = ["choose Harp", "compare Harp, Apple"]
    for move in moves:
        me.play(move)
    trade = me.wait_for_question()["offers"][-1]
    me.card("Harp").click()
    me.pick(trade["picks"][1]["cards"][0])
    me.page.locator("#dock button.move").click()
    me.page.get_by_role("slider").fill("41")
    me.button("Choose 42").click()
    me.button("Yes").click()
    expect(me.page.locator("#log")).to_contain_text("Player 1 rings for 42.")
    assert [move for _, move in server.stored_moves][:3] == [*moves, trade["move"]]


def test_a_double_click_does_not_answer_the_next_question_too(serve, visit, tmp_path):
    folder = write_swap_meet(tmp_path)
    edit(folder / "swap_meet.rules", "all players secretly: bid", "player 1 acts until stop: bid")
    edit(folder / "swap_meet.rules", "action sell", "action stop\n\naction sell")
    server = serve(folder)
    me = visit(server.links["Player 1"])
    me.play("bid 1")
    me.wait_for_question()
    # The page measures the gap by the events' own clocks, so both are made at once.
    me.page.evaluate(
        """async () => {
          const [first, second] = [1, 2].map((detail) => new MouseEvent("click", {detail}));
          const button = document.querySelector("#dock button.move");
          button.dispatchEvent(first);
          while ("busy" in document.body.dataset) await new Promise(requestAnimationFrame);
          button.dispatchEvent(second);
        }"""
    )
    me.play("stop")
    assert [move for _, move in server.stored_moves] == ["bid 1", "bid 0", "stop"]
