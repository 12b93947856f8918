"""What the host can do to a game in play, and what each page is then told."""

import json

import pytest

import rulec
from rulec.web.games import NewGame, written
from rulec.web.opening import Wish
from rulec.web.record import Occupant
from rulec.web.table import Refused, Role, Stale
from tests.support.hosting import HOST, OPENING
from tests.support.recordings import FROZEN
from tests.support.web import edit

ANN, BO, WATCHER = Role(seat=0), Role(seat=1), Role()
FIRST_SAVE = FROZEN / "format_1" / "kuhn_poker" / "save.json"
HAND = ["players", 0, "hand"]


def test_a_cut_game_is_downloaded_whole_and_no_guest_can_make_the_cut_final(host):
    host.play(*OPENING)
    host.change(host.goods, "Brush,blue,3", "Brush,blue,30")
    assert [tuple(move) for move in host.table.whole_save()["moves"]] == OPENING
    assert host.news(ANN)["question"] is None
    assert "of its 4 moves" in host.notice(HOST) and "moves" not in host.notice(ANN)
    with pytest.raises(Refused, match="waits for the host"):
        host.ask(ANN, type="move", move="sell Apple", ticket=host.table.ticket(0))
    assert (host.stored, host.put_aside) == (OPENING, [])
    host.ask(type="play on")
    assert host.news(ANN)["question"]


@pytest.mark.parametrize("way", ["download", "earlier game"])
def test_a_loaded_game_has_its_own_company_and_its_bots_wait(host, way):
    company = [{"name": "", "bot": "greedy"}, {"name": "Bo", "bot": None}]
    company.append({"name": "Cy", "bot": None})
    host.deal(seats=company)
    host.play((1, "bid 1"))
    download = written(host.table.whole_save())
    host.deal(seats=[{"name": "Di", "bot": None}, {"name": "", "bot": "random"}])
    if way == "download":
        host.run(host.table.load(download))
    else:
        host.ask(type="reopen", name=next(iter(host.table.store.earlier_games())))
    assert host.table.seats == tuple(Occupant(**seat) for seat in company)
    with pytest.raises(Stale):
        host.run(host.table.play(0, "bid 0", host.table.ticket(0), by_person=False))
    host.play((2, "bid 0"))
    host.run(host.table.play(0, "bid 0", host.table.ticket(0), by_person=False))
    assert host.table.played.ruleset.restore(download).history == ((1, "bid 1"),)


@pytest.mark.parametrize("seats", [None, 7, [], [{"name": 3}], ["Ann"]])
def test_a_save_without_proper_seats_keeps_those_at_the_table_and_says_so(host, seats):
    host.ask(BO, type="name", name="Bo")
    host.run(host.table.load(json.dumps(host.table.whole_save() | {"seats": seats}).encode()))
    assert host.table.seats == (Occupant(), Occupant("Bo"))
    assert "who sat where" in host.notice(HOST)


@pytest.mark.parametrize("was_edited", [False, True])
def test_a_table_with_a_first_save_gains_its_deal_unless_that_would_lose_it(host, was_edited):
    edit(host.rules, "phase main:\n", "phase main:\n    shuffle deck\n")
    host.deal(seed="1")
    host.play(*OPENING[:2])
    hand, stored = host.names(HAND), json.loads(host.file.read_text())
    first = {key: stored["save"][key] for key in json.loads(FIRST_SAVE.read_text())}
    host.file.write_text(json.dumps(stored | {"save": first | {"format": 1}}))
    without, added = "Apple,", "Jar,red,1,\nApple,"
    if was_edited:
        edit(host.goods, without, added)
    host.open()
    host.change(host.goods, *((added, without) if was_edited else (without, added)))
    assert host.names(HAND) == hand


def test_the_seats_dialog_changes_only_what_it_names(host):
    host.ask(BO, type="name", name="Bo")
    host.ask(type="seats", seats=[{"name": "Ann"}, {}])
    assert host.table.seats == (Occupant("Ann"), Occupant("Bo"))
    host.deal(seats=[{}, {}, {"bot": "random"}])
    assert host.table.seats == (Occupant("Ann"), Occupant("Bo"), Occupant(bot="random"))


def test_undo_says_what_it_took_back_but_keeps_a_sealed_move_sealed(host):
    host.ask(BO, type="name", name="Bo")
    host.play((1, "bid 2"))
    host.step("undo")
    assert "Bo's move" in host.notice(BO) and "2" in host.notice(BO)
    for role in (HOST, ANN, WATCHER):
        assert "Bo's move" in host.notice(role) and "2" not in host.notice(role)
    host.play((1, "bid 0"))
    assert host.notice(BO) == "" != host.notice(ANN)


def test_redo_brings_back_moves_and_edits_until_somebody_moves(host):
    host.play(*OPENING[:3])
    host.ask(type="edit", text="set player 2.coins to 8")
    whole = host.made
    host.step("undo")
    assert "by hand" in host.notice(BO) and "8" in host.notice(BO)
    host.step("undo")
    assert host.stored == OPENING[:2] and "Brush" in host.notice(BO)
    ticket = host.table.redo_ticket()
    host.step("redo")
    with pytest.raises(Stale):
        host.ask(type="redo", ticket=ticket)
    host.step("redo")
    assert (host.stored, host.table.redo_ticket()) == (whole, None)
    host.step("undo")
    host.play(OPENING[3])
    assert host.table.redo_ticket() is None


def test_a_reload_says_what_changed_and_names_no_hidden_card_to_a_guest(host):
    edit(host.rules, "phase main:\n", "phase main:\n    shuffle deck\n")
    host.deal(seed="1")
    host.play(*OPENING[:2])
    hands = [host.names(["players", seat, "hand"]) for seat in (0, 1)]
    host.change(host.goods, "Ink,", "Jar,red,1,\nInk,")
    assert [host.names(["players", seat, "hand"]) for seat in (0, 1)] == hands
    assert "Jar" in host.notice(HOST) and "Jar" in host.notice(BO)
    (row,) = (row for row in host.goods.read_text().splitlines(True) if hands[0][0] in row)
    host.change(host.goods, row, "")
    instead = host.names(HAND)[0]
    assert instead in host.notice(HOST)
    assert instead not in json.dumps(host.news(BO)) or instead == "Jar"


@pytest.mark.parametrize(("chosen", "points"), [({}, 6), ({"bonus": "1"}, 3)])
def test_a_changed_default_is_followed_unless_the_option_was_chosen(host, chosen, points):
    host.deal(options=chosen)
    host.play(*OPENING[:3])
    host.change(host.rules, "0 to 9 = 0", "0 to 9 = 4")
    assert host.table.game.scores[0] == points
    assert "bonus" in host.notice(BO)
    (option,) = host.news(HOST)["host"]["settings"]["options"]
    assert option["value"] == (1 if chosen else 4)


def test_a_card_goes_by_hand_to_any_pile_and_survives_a_restart(host):
    piles = host.ask(type="destinations", at=[*HAND, 2], name="Crown")["piles"]
    assert [(pile["title"], pile["count"]) for pile in piles] == [
        ("Deck", 3),
        ("Sold", 0),
        ("Player 1: hand", 3),
        ("Player 2: hand", 3),
    ]
    to_deck = {"at": ["table", "deck"], "index": 0}
    host.ask(type="move card", at=[*HAND, 2], name="Crown", to=to_deck)
    host.ask(type="move card", at=["table", "deck", 1], name=None, to={"at": HAND})
    host.open()
    assert host.names(HAND) == ["Apple", "Brush", "Globe"]
    assert host.names(["table", "deck"]) == ["Crown", "Harp", "Ink"]


def test_all_are_told_of_a_change_by_hand_and_of_its_undo_but_of_no_hidden_card(host):
    edit(host.rules, "phase main:\n", "phase main:\n    shuffle deck\n")
    host.deal(seed="1")
    name = host.names(HAND)[0]
    host.ask(type="move card", at=[*HAND, 0], name=name, to={"at": ["table", "deck"]})
    for _ in ("after the change", "after its undo"):
        for role in (BO, WATCHER):
            heard = json.dumps(host.news(role))
            assert "by hand" in heard and name not in heard
        if host.made:
            host.step("undo")
    assert name in host.notice(ANN)


def test_a_card_that_has_gone_is_not_mistaken_for_the_one_in_its_place(host):
    host.play(*OPENING[:3])
    with pytest.raises(Stale):
        host.ask(type="move card", at=[*HAND, 1], name="Brush", to={"at": ["table", "deck"]})
    with pytest.raises(Stale):
        host.ask(type="set number", at=[*HAND, 1, "fields", "price"], name="Brush", value=1)


def test_a_number_that_is_changed_by_hand_changes_the_moves_and_spoils_an_old_click(host):
    host.play(*OPENING[:2])
    ticket = host.table.ticket(0)
    host.ask(type="set number", at=["players", 0, "coins"], value=7)
    with pytest.raises(Stale):
        host.ask(ANN, type="move", move="sell Apple", ticket=ticket)
    host.play((0, "sell Crown"))
    with pytest.raises(Refused, match="0 or more") as refusal:
        host.ask(type="set number", at=["players", 0, "coins"], value=-1)
    assert "set player" not in str(refusal.value)
    assert host.table.game.scores == (7, 0)


SECRET_TAX = """
shown value fee(good: Good): int = good.price
shown value wealth(p: Player): int = p.coins + sum(good.price for good in p.hand)

rule blue_sale "A blue good is 1 cheaper.":
    fee(good) decreases by 1 if good.colour == blue

rule hoarding "Whoever holds the Crown counts double.":
    wealth(p) is multiplied by 2 if any(good is "Crown" for good in p.hand)

variant credit"""


def why(host, role, *at, name=None):
    rows = host.ask(role, type="why", at=at, name=name)["rows"]
    return [(row["source"], row["change"], row["value"]) for row in rows]


def test_anybody_may_ask_why_and_learns_nothing_hidden(host):
    host.change(host.rules, "\nvariant credit", SECRET_TAX)
    host.play(*OPENING[:3])
    host.ask(type="edit", text="increase player 2.coins by 5")
    for role in (HOST, BO, WATCHER):
        fee = why(host, role, "table", "sold", 0, "fields", "fee", name="Brush")
        assert fee == [("Base", "", "3"), ("Blue sale", "\N{MINUS SIGN}1", "2")]
        coins = why(host, role, "players", 1, "coins")
        assert [row[2] for row in coins] == ["5", "4", "9"] and "host" in coins[2][0]
    # Five coins, the Apple at 1 and the Crown at 7.
    assert [row[2] for row in why(host, ANN, "players", 0, "wealth")] == ["13", "26"]
    for role in (BO, WATCHER):
        answer = host.ask(role, type="why", at=["players", 0, "wealth"])
        assert (answer["value"], answer["rows"]) == ("26", [])
        assert "cannot see" in answer["note"]


def test_a_card_takes_the_place_in_its_own_pile_that_was_asked_for(host):
    deck = ["table", "deck"]
    host.ask(type="move card", at=[*deck, 0], name=None, to={"at": deck, "index": 1})
    assert host.names(deck) == ["Harp", "Globe", "Ink"]
    host.ask(type="move card", at=[*deck, 2], name=None, to={"at": deck, "index": 1})
    assert host.names(deck) == ["Harp", "Ink", "Globe"]


@pytest.mark.parametrize(
    "at",
    [None, [], ["table"], ["seat"], ["players", 9, "coins"], [*HAND, -1], [*HAND, 0, "name"],
     [*HAND, 0, "fields"], [*HAND, 0, "name", 0], ["players", True, "coins"], [{}], ["waiting", 0],
     ["players", 1, "hand", 0, "fields", "price"], ["table", 0, "fields", "price"]],
)  # fmt: skip
def test_a_place_that_is_none_is_refused(host, at):
    for type_ in ("why", "set number", "destinations", "move card"):
        with pytest.raises(Refused):
            host.ask(type=type_, at=at, name="Apple", value=1, to={"at": HAND})
    with pytest.raises(rulec.Error):
        host.ask(type="move card", at=[*HAND, 0], name="Apple", to={"at": at})
    assert host.stored == []


def test_a_position_is_written_as_an_example_and_a_table_starts_from_it(host):
    host.play(*OPENING[:3])
    text = host.ask(type="example", title="After the brush")["text"]
    host.change(host.rules, "variant credit", f"{text}\nvariant credit")
    assert host.news(HOST)["host"]["settings"]["examples"] == ["After the brush"]
    for start in (
        lambda: host.deal(example="After the brush", seats=[{}, {}, {"bot": "random"}]),
        lambda: host.open(Wish(NewGame(example="After the brush"), people=2)),
    ):
        start()
        assert (host.names(["table", "sold"]), host.table.game.waiting) == (["Brush"], (1,))
        assert len(host.table.seats) == 2 and "After the brush" in host.notice(BO)
    host.play(OPENING[3])
    assert host.open(Wish(NewGame())).startswith("Resumed")
    assert host.names(["table", "sold"]) == ["Brush", "Drum"]
