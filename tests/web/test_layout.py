"""Where things lie on the page, and how the keyboard reaches them."""

from collections import Counter
from itertools import pairwise

import pytest

import rulec
from rulec.common.described import described
from rulec.web.looks import Looks
from rulec.web.scene import Scene
from tests.support.moments import SIZES, at_moment, played_by_bots, table_at
from tests.support.web import edit, write_swap_meet

PARLOUR = """
table:
    shelf: pile of Good
    attic: pile of Good
    cellar: pile of Good
    day: int = 3
    chores: int = 9

player:
    debts: int = 2

phase furnish:
    move last(player 2.hand) to cellar
    move last(player 2.hand) to attic
    shuffle deck
    draw 2 from deck to player 2.hand
    show first(player 2.hand)
    move (good in player 1.hand where good.price < 7) to shelf

look:
    shelf: label "mantelpiece", as stack, at right
    attic: at top
    cellar: hidden
    sold: at left
    day: label "market day", at bottom
    chores: hidden
    debts: at bottom
"""
BOXES = "found => found.map((one) => one.getBoundingClientRect().toJSON())"
FOCUS = """() => {
  const one = document.activeElement;
  const {outlineStyle, outlineWidth} = getComputedStyle(one);
  const isMarked = outlineStyle === "solid" && parseFloat(outlineWidth) >= 2;
  return {name: one.ariaLabel ?? one.textContent, isMarked, isLast: !!one.closest("#dock")};
}"""


@pytest.fixture
def parlour(tmp_path):
    folder = write_swap_meet(tmp_path, PARLOUR)
    edit(folder / "swap_meet.rules", "    all players", "    do furnish\n    all players")
    return folder


@pytest.fixture
def sit(tmp_path, visit):
    """Gives a server at this game's position, and the first player's page."""
    servers = []

    def open_(name, game, size):
        servers.append(table_at(tmp_path / "moment", name, game))
        me = visit(servers[-1].links["Player 1"], phone=size != "desk")
        resize(me.page, size)
        return servers[-1], me

    yield open_
    for server in servers:
        server.kill()


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    page.evaluate("() => new Promise(requestAnimationFrame)")


def pile(page, *at):
    path = ",".join(f'"{key}"' if isinstance(key, str) else str(key) for key in at)
    return page.locator(f".pile[data-pile='[{path}]']")


def drawn_hand(game, ruleset, seat, **more):
    scene = Scene(Looks(described(ruleset), ""), game.view(seat), **more)
    (hand,) = (one for one in scene.players[1]["piles"] if one["at"][-1] == "hand")
    return [[card.get("name") for card in hand[part]] for part in ("cards", "remembered")]


def test_a_hand_lies_face_up_only_for_those_who_see_it(parlour):
    ruleset = rulec.load(parlour)
    game = ruleset.start(2, seed=1)
    for seat in (0, None):
        assert drawn_hand(game, ruleset, seat) == [[None] * 3, ["Drum"]]
    held = sorted(card["name"] for card in game.state()["players"][1]["hand"])
    assert drawn_hand(game, ruleset, 1) == [held, []]
    assert drawn_hand(game, ruleset, 0, open_hands=True) == [["Drum", None, None], []]

    edit(parlour / "swap_meet.rules", "seen by owner", "seen by others")
    ruleset = rulec.load(parlour)
    game = ruleset.start(2, seed=1)
    faces, remembered = drawn_hand(game, ruleset, 0)
    assert (sorted(faces), remembered) == (held, [])
    assert drawn_hand(game, ruleset, 1) == [[None] * 3, ["Drum"]]


def test_backs_looks_and_the_keyboard(serve, visit, expect, parlour):
    page = visit(serve(parlour, "--people", 2).links["Host"]).page
    dialog, keys = page.get_by_role("dialog"), page.keyboard

    theirs = pile(page, "players", 1, "hand")
    expect(theirs.locator(".card.back")).to_have_count(3)
    assert "Drum" not in page.locator("#felt").inner_html()
    theirs.get_by_role("button", name="hand: you remember 1 card").click()
    expect(dialog.get_by_role("region", name="Remembered")).to_contain_text("Drum")
    expect(dialog).to_contain_text("You do not know 2 cards of this pile.")
    keys.press("Escape")

    attic, sold, deck, shelf = (
        pile(page, "table", name).bounding_box() for name in ("attic", "sold", "deck", "shelf")
    )
    day = page.get_by_role("button", name="Market day: 3").bounding_box()
    assert sold["x"] < deck["x"] < shelf["x"]
    assert attic["y"] + attic["height"] <= deck["y"] <= day["y"] - deck["height"]
    debts = page.locator(".opposite [data-field=debts]").bounding_box()
    assert debts["y"] > theirs.bounding_box()["y"]
    expect(page.get_by_role("group", name="mantelpiece, 2 cards").locator(".card")).to_have_count(1)
    expect(page.locator("#felt")).not_to_contain_text("cellar")
    expect(page.locator("#felt")).not_to_contain_text("chores")

    def walk(key, until):
        met = []
        while not (met and until(met[-1])):
            assert len(met) < 40, met
            keys.press(key)
            met.append(page.evaluate(FOCUS))
        assert [one for one in met if not (one["isMarked"] and one["name"])] == []
        return " | ".join(one["name"] for one in met)

    page.locator("#bar :is(button, select):visible").first.focus()
    tools = page.locator("#bar button:enabled:visible").all_inner_texts()
    met = walk("Tab", lambda one: one["name"].startswith("Coins"))
    assert [tool for tool in tools if tool not in met] == []
    met = walk("ArrowRight", lambda one: one["isLast"])
    wanted = [
        *("hand, 3 cards", "hand: you remember 1 card", "Debts: 2", "Easel", "sold, 0 cards"),
        *("Top of deck: face down", "Top of mantelpiece: Brush", "Market day: 3", "Crown"),
    ]
    assert [words for words in wanted if words not in met] == []

    walk("ArrowLeft", lambda one: one["name"] == "mantelpiece, 2 cards")
    keys.press("Enter")
    walk("ArrowRight", lambda one: one["name"].startswith("Apple"))
    keys.press("Enter")
    expect(dialog.get_by_role("heading")).to_have_text("Apple")
    walk("Tab", lambda one: one["name"] == "Price: 1")
    keys.press("Escape")
    assert page.evaluate(FOCUS)["name"] == "mantelpiece, 2 cards"
    walk("ArrowRight", lambda one: one["name"].startswith("Crown"))
    keys.press("i")
    expect(dialog.get_by_role("heading")).to_have_text("Crown")
    keys.press("Escape")

    keys.press("l")
    keys.press("Home")
    assert page.locator("#log :focus").count() == 1
    keys.press("End")
    walk("ArrowUp", lambda one: "Drum" in one["name"])
    keys.press("Escape")
    expect(page.locator("#dock :focus")).to_have_count(1)


def fourth_season(players):
    """The first pick, with a full hand, and one of the last, with a full table."""
    played = played_by_bots("carnival_of_monsters", players)
    picks = [n for n, (seat, move) in enumerate(played.history) if (seat, move[:5]) == (0, "pick ")]
    return [played.rewound(picks[n]) for n in (24, 30)]


def test_the_fourth_season_of_carnival_fits_with_lands_by_terrain(sit, expect):
    games = [*fourth_season(5), fourth_season(2)[0]]
    server, me = sit("carnival_of_monsters", games[0], "desk")
    page = me.page
    for game in games:
        view = game.view(0)
        assert view["table"]["season_number"] == 4
        if game is not games[0]:
            server.fetch("Host", "save", game.save().encode())
        expect(page.locator(".player")).to_have_count(game.players)
        hand = pile(page, "players", 0, "hand").locator(".card")
        expect(hand).to_have_count(len(view["players"][0]["hand"]))

        felt = page.locator("#felt").bounding_box()
        for box in page.locator("#felt :is(.card, .caption, .fact):visible").evaluate_all(BOXES):
            assert felt["y"] <= box["top"] < box["bottom"] <= felt["y"] + felt["height"]
            assert felt["x"] <= box["left"] < box["right"] <= felt["x"] + felt["width"]
        for seat, player in enumerate(view["players"]):
            lands = Counter(land["fields"]["terrain"].replace("_", " ") for land in player["lands"])
            tallies = pile(page, "players", seat, "lands").locator(".tally:visible")
            labels = tallies.evaluate_all("found => found.map((one) => one.ariaLabel)")
            assert sorted(label.removesuffix("s").lower() for label in labels) == sorted(
                f"{terrain}, {count} card" for terrain, count in lands.items()
            )
        for box in page.locator(".player .laid .row .card:visible").evaluate_all(BOXES):
            assert box["width"] >= 50


def test_late_nightmare_fits_a_desk_and_a_row_keeps_its_order_on_a_phone(sit):
    game = at_moment(played_by_bots("nightmare_tcg", 4), "end")
    _, me = sit("nightmare_tcg", game, "desk")
    assert me.page.evaluate("() => felt.scrollHeight <= felt.clientHeight")
    for size in ("phone", "sideways"):
        resize(me.page, size)
        for seat, player in enumerate(game.view(0)["players"]):
            cards = pile(me.page, "players", seat, "row").locator("> .cards > .spot > .card")
            names = cards.evaluate_all("found => found.map((one) => one.dataset.name)")
            boxes = cards.evaluate_all(BOXES)
            assert len(names) > 6 and names == [card["name"] for card in player["row"]]
            assert len({box["top"] for box in boxes}) == 1
            assert all(a["right"] <= b["left"] for a, b in pairwise(boxes))
            cards.last.scroll_into_view_if_needed()
            assert cards.last.evaluate_all(BOXES)[0]["right"] <= SIZES[size][0]


def test_a_pile_is_in_line_only_if_play_asks_where_its_cards_lie():
    def in_line(name):
        return described(rulec.load(name)).used_as("in_line")

    assert in_line("nightmare_tcg") == {"row"}
    # Only an invariant asks for a land's position.
    assert in_line("carnival_of_monsters") == set()
