"""Cards are true, in Chromium."""

import colorsys
import shutil
from pathlib import Path

import pytest

import rulec
from tests.support.moments import table_at
from tests.support.web import edit

ROOT = Path(__file__).parents[2]
LANTERNS = ROOT / "examples" / "games" / "sky_lanterns"
# Through a canvas, since a computed colour may be in any colour space.
GROUND = """element => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = getComputedStyle(element).backgroundColor;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""
CUT_OFF = """texts => texts
  .filter((text) => !text.clientHeight || text.scrollHeight > text.clientHeight + 1)
  .map((text) => text.textContent)"""
HUES = {"red": 0, "gold": 50, "green": 120, "blue": 240, "purple": 300}


def looks_like(element, colour):
    hue, light, saturation = colorsys.rgb_to_hls(*(n / 255 for n in element.evaluate(GROUND)))
    if colour == "white":
        return light > 0.95
    return saturation > 0.5 and abs((hue * 360 - HUES[colour] + 180) % 360 - 180) < 20


@pytest.fixture
def look_at(tmp_path, visit):
    """Opens the first seat's page of a game as it stands."""
    servers = []

    def open_(name, game):
        servers.append(table_at(tmp_path / "store", name, game))
        return visit(servers[-1].links["Player 1"])

    yield open_
    for server in servers:
        server.kill()


def test_the_starter_games_fruit_have_their_colours_and_the_preview_follows(
    tmp_path, look_at, expect
):
    folder = shutil.copytree(ROOT / "rulec" / "template", tmp_path / "template")
    ruleset = rulec.load(folder)

    def has_each_colour(game):
        market = {
            card["name"]: card["fields"]["colour"] for card in game.view(0)["table"]["market"]
        }
        return "Cherry" in market and len(set(market.values())) == 3

    game = next(filter(has_each_colour, (ruleset.start(2, seed) for seed in range(200))))
    me = look_at(folder, game)
    for card in game.view(0)["table"]["market"]:
        drawn, colour = me.card(card["name"]), card["fields"]["colour"]
        assert looks_like(drawn.locator(".name"), colour)
        expect(drawn.locator(".suit")).to_have_text(colour, use_inner_text=True)

    preview = me.page.locator("#preview")
    # By keyboard, since a pointer that rests on a card comes over it anew when it is redrawn.
    me.card("Cherry").focus()
    expect(preview.locator('[data-field="points"] b')).to_have_text("3")
    edit(folder / "cards.csv", "Cherry,3,red,3", "Cherry,3,red,8")
    expect(preview.locator('[data-field="points"] b')).to_have_text("8")
    me.page.locator("#bar").hover()
    expect(preview.locator(".card")).to_have_count(0)


def test_lanterns_have_their_colours_and_whispers_lie_on_them(look_at, expect):
    game = rulec.load(LANTERNS).start(2, 1)
    mine, theirs = ([c["fields"] for c in p["hand"]] for p in game.state()["players"])
    height, colour = theirs[0]["height"], mine[1]["colour"]
    game.play(0, f"whisper_height Player 2 {height}")
    game.play(1, f"whisper_colour Player 1 {colour}")
    page = look_at(LANTERNS, game).page

    for number, fields in enumerate(theirs):
        card = page.locator(f"""[data-card='["players",1,"hand",{number}]']""")
        assert looks_like(card.locator(".face"), fields["colour"])
        expect(card.locator(".suit")).to_have_text(fields["colour"])
        told = [str(height)] * (fields["height"] == height)
        expect(card.locator(".notes > span")).to_have_text(told)
    for number, fields in enumerate(mine):
        card = page.locator(f""".back[data-card='["players",0,"hand",{number}]']""")
        expect(card.locator(".notes > span")).to_have_text([colour] * (fields["colour"] == colour))
        assert (colour in card.get_attribute("aria-label")) == (fields["colour"] == colour)
    expect(page.locator('#felt .fact[data-field="colours"]')).to_have_count(0)


def test_a_plush_has_a_cost_and_its_text_and_a_laid_card_its_back(look_at, expect):
    game = rulec.load("gift_craft").start(2, 1)
    for side in ("face_down", "face_up"):
        for seat in (0, 1):
            game.play(seat, next(move for move in game.moves(seat) if str(move).endswith(side)))
    view = game.view(0)
    me = look_at("gift_craft", game)

    down, up = (me.page.locator(f"""[data-card='["players",0,"drafted",{n}]']""") for n in (0, 1))
    name = view["players"][0]["drafted"][0]["name"]
    assert down.inner_text().split("\n") == [name, "face down"]
    expect(down.locator(".pips")).to_be_hidden()
    expect(up.locator(".pips")).to_be_visible()
    expect(up.locator(".cost")).to_have_count(0)
    down.hover()
    expect(me.page.locator("#preview .pips")).to_be_visible()

    for plush in view["table"]["display"]:
        card, fields = me.card(plush["name"]), plush["fields"]
        needed = [str(n) for one in ("cotton", "cloth", "deco", "yarn") if (n := fields[one])]
        expect(card.locator(".cost > small")).to_have_text("Cost")
        expect(card.locator(".cost b")).to_have_text(needed)
        expect(card.locator('.badges [data-field="points"] b')).to_have_text(str(fields["points"]))
        expect(card.locator('[data-field="card"]')).to_be_hidden()
    texts = me.page.locator('[aria-label^="display"] .text')
    assert texts.count() and texts.evaluate_all(CUT_OFF) == []


def test_a_locales_functions_are_alternatives(look_at, expect):
    game = rulec.load("nightmare_tcg").start(2, 1)
    name = game.view(0)["players"][0]["row"][0]["name"]
    me = look_at("nightmare_tcg", game)
    locale = me.page.locator(f'.near .card[data-name="{name}"]')
    assert locale.locator(".text").evaluate_all(CUT_OFF) == []
    expect(locale.locator('[data-field="opening_hand"]')).to_be_hidden()
    locale.hover()
    lines = me.page.locator("#preview .text > span")
    assert [line.split()[:2] for line in lines.all_text_contents()][1:] == [
        ["or", "Gain"],
        ["or", "Make"],
    ]
    expect(me.page.locator('#preview [data-field="opening_hand"]')).to_be_visible()
