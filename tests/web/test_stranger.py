"""What somebody meets who has only been sent a link."""

from pathlib import Path

import rulec
from rulec.common.described import described
from rulec.common.narration import Narrator
from rulec.common.sheet import score_sheet
from tests.support.bazaar import RULES, write_bazaar

LANTERNS = Path(__file__).parents[2] / "examples" / "games" / "sky_lanterns"


def test_a_phone_asks_one_thing_at_a_time_and_opens_a_card_under_a_finger(serve, visit, expect):
    server = serve(LANTERNS, "--people", 2, "--players", 2, "--seed", 1)
    me = visit(server.links["Player 1"], phone=True, still=True)
    page, buttons = me.page, me.page.locator("#dock button.move")
    expect(buttons).to_have_text(["Whisper a colour…", "Whisper a height…"])
    me.button("Whisper a height…").tap()
    expect(buttons).to_have_text([f"Tell Player 2: {height}" for height in range(1, 6)])
    me.button("Back").tap()
    lantern = rulec.load(LANTERNS).start(2, 1).view(0)["players"][1]["hand"][0]
    me.play(f"whisper_colour Player 2 {lantern['fields']['colour']}")
    expect(page.locator("#calls p")).to_have_count(1)

    # Only these events come in Safari. A finger that slides is scrolling.
    card = page.locator(".opposite .card").first
    for move, opened in ((30, 0), (2, 1)):
        card.dispatch_event("pointerdown", {"pointerType": "touch", "clientX": 50})
        card.dispatch_event("pointermove", {"pointerType": "touch", "clientX": 50 + move})
        expect(page.locator("#calls p")).to_have_count(0)
        page.clock.run_for(600)
        expect(page.locator("dialog[open] .close-up")).to_have_count(opened)
    expect(page.locator("dialog[open]")).to_contain_text(lantern["name"])


def test_actions_are_explained_and_a_game_without_points_shows_none(serve, visit, expect, tmp_path):
    folder = write_bazaar(tmp_path)
    rules = RULES.replace("buy, rummage, gamble", "buy, give_up")
    rules = rules.replace("score sum(ware.price for ware in p.owned) for p", "set p.luck to 0")
    rules += '\naction give_up "The other player wins.":\n    winners are me.left\n'
    (folder / "bazaar.rules").write_text(rules, encoding="utf-8")
    me = visit(serve(folder, "--people", 2).links["Player 1"])
    expect(me.page.locator("#dock")).to_contain_text("Give up: The other player wins.")
    me.play("give_up")
    expect(me.page.locator("dialog[open] .ending").first).to_have_text("Player 1 gives up.")
    expect(me.page.locator(".sheet, .nought, .score")).to_have_count(0)


def test_where_nobody_was_scored_the_sheet_gives_the_rule_that_ended_the_game():
    ruleset = rulec.load(LANTERNS)
    game, narrator = ruleset.start(2, 1), Narrator(ruleset, 0)
    while not game.over:
        seat = game.waiting[0]
        game.play(seat, next(move for move in game.moves(seat) if move.action == "launch"))
    narrator.follow(game)
    noughts = score_sheet(described(ruleset), game, narrator.lines).noughts
    assert len(noughts) == 2 and all("match" in nought.why for nought in noughts)


def test_an_amounts_button_says_all_that_the_move_does(serve, visit, expect):
    seat = rulec.load("texas_holdem").start(2, 1).waiting[0]
    server = serve("texas_holdem", "--people", 2, "--players", 2, "--seed", 1)
    me = visit(server.links[f"Player {seat + 1}"])
    me.page.locator(".amount > input").fill("9")
    expect(me.page.locator(".amount button")).to_have_text("Raise to 9")
