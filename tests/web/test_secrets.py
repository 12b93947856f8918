"""Hidden fields and secret picks, at the browser table."""

import json
import shutil

from tests.support.masks import write_masks


def test_a_secret_changes_no_message_to_anybody_else(serve, tmp_path):
    def messages(amount):
        server = serve(write_masks(tmp_path), "--people", 2, "--seed", 1)
        mover = server.connect("Player 2")
        others = [server.connect(who) for who in ("Player 1", "Spectators")]
        for client in others:
            client.until(lambda parts: all(seat["present"] for seat in parts["seats"]))
            client.heard.clear()
        mover.play(f"plot {amount}")
        for client in others:
            client.until(lambda parts: parts["seats"][0]["waiting"])
        refusal = others[0].ask({"type": "scores", "wanted": True})
        heard = json.dumps([refusal, *(client.heard for client in others)])
        server.kill()
        shutil.rmtree(server.store)
        return heard.replace(others[0]["epoch"], "")

    heard = messages(27)
    assert "Choose a number." in heard
    assert heard == messages(13)


def test_a_page_tells_hidden_from_private_from_shown(serve, visit, expect, tmp_path):
    server = serve(write_masks(tmp_path), "--people", 2, "--seed", 1)
    one, two = visit(server.links["Player 1"]), visit(server.links["Player 2"], phone=True)
    expect(two.page.locator("#dock")).to_contain_text("Your choice of amount is not announced.")
    two.play("plot 27")
    one.play("plot 0")

    def fact(person, area, name):
        return person.page.locator(f'{area} .fact[data-key="{name}"]')

    expect(fact(two, ".near", "coins")).to_have_text("coins27private")
    expect(fact(one, ".near", "coins")).to_have_text("coins0private")
    expect(fact(one, ".near", "spy")).to_have_text("spynoprivate")
    expect(fact(one, ".near", "brow")).to_have_text("brow?")
    expect(fact(two, ".near", "weight")).to_have_text("weight27")
    for name in ("coins", "spy", "friend", "vows", "opal", "worth", "side", "weight"):
        expect(fact(one, ".opposite", name)).to_have_text(f"{name}?")
    expect(fact(one, ".middle", "culprit")).to_have_text("culprit?")
    one.play("unmask")
    expect(fact(one, ".opposite", "coins")).to_have_text("coins27")
    expect(fact(two, ".near", "coins")).to_have_text("coins27")
