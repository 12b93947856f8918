"""The table without a server: what it accepts, what it stores, and what a reload does."""

import asyncio
import errno
import json
import os
import stat

import pytest

import rulec
from rulec.web.bots import run_bots
from rulec.web.games import NewGame
from rulec.web.opening import Wish
from rulec.web.page import OpenPage
from rulec.web.record import Occupant
from rulec.web.store import default_folder
from rulec.web.table import Refused, Role, Stale
from tests.support.hosting import OPENING, TWO_PEOPLE
from tests.support.web import PATIENCE, edit


def test_a_doubled_click_makes_one_move(host):
    host.play(*OPENING[:2])
    edit(host.rules, "p acts: sell", "player 1 acts: sell")
    host.run(host.table.reload())
    ticket = host.table.ticket(0)

    async def click_twice():
        plays = [
            host.table.play(0, f"sell {x}", ticket, by_person=True) for x in ("Apple", "Brush")
        ]
        return await asyncio.gather(*plays, return_exceptions=True)

    first, second = host.run(click_twice())
    assert first is None and isinstance(second, Stale)
    assert host.stored == [*OPENING[:2], (0, "sell Apple")]


def test_another_players_move_does_not_spoil_a_simultaneous_choice(host):
    ticket = host.table.ticket(0)
    host.play((1, "bid 1"))
    host.run(host.table.play(0, "bid 2", ticket, by_person=True))
    assert host.stored == [(1, "bid 1"), (0, "bid 2")]


def test_a_click_from_before_an_undo_is_stale_and_so_is_a_second_undo(host):
    host.play(*OPENING[:3])
    click, undo = host.table.ticket(1), host.table.undo_ticket()
    host.ask(type="undo", ticket=undo)
    with pytest.raises(Stale):
        host.ask(type="undo", ticket=undo)
    host.play((0, "sell Apple"))
    with pytest.raises(Stale):
        host.run(host.table.play(1, "sell Drum", click, by_person=True))
    assert host.stored == [*OPENING[:2], (0, "sell Apple")]


def test_undo_goes_back_past_the_bots(host):
    host.play(*OPENING)
    host.run(host.table.reseat(lambda _: [Occupant(), Occupant(bot="random")]))
    host.ask(type="undo", ticket=host.table.undo_ticket())
    assert host.stored == host.made == OPENING[:2]


def test_a_move_is_not_shown_until_it_is_on_disk(host, monkeypatch):
    seen = []

    def full_disk(_):
        seen.append(host.made)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(Refused, match="No space left"):
        patch.setattr(os, "fsync", full_disk)
        host.play(OPENING[0])
    assert seen == [[]]
    assert host.stored == host.made == []
    host.play(OPENING[0])
    assert host.stored == OPENING[:1]


def test_a_reload_replays_the_game_under_the_new_rules(host):
    host.play(*OPENING)
    assert host.table.game.scores == (2, 2)
    host.change(host.goods, "Brush,blue,3", "Brush,blue,5")
    assert (host.made, host.table.game.scores) == (OPENING, (4, 2))
    assert host.problems(Role(True)) == []


def test_broken_rules_leave_the_last_good_game(host):
    host.play(*OPENING[:2])
    host.change(host.rules, "me.coins >=", "me.coinz >=")
    (problem,) = host.problems(Role(seat=1))
    assert "--> swap_meet.rules:39:" in problem["details"]
    assert "`coins`" in problem["details"]
    host.play(*OPENING[2:])
    host.change(host.rules, "coinz", "coins")
    assert (host.made, host.problems(Role(True))) == (OPENING, [])


def test_a_game_that_is_cut_short_comes_back_even_after_a_restart(host):
    host.play(*OPENING)
    host.change(host.goods, "Brush,blue,3", "Brush,blue,30")
    assert (host.made, host.stored) == (OPENING[:2], OPENING)
    assert "`sell Brush`" in host.problems(Role(True))[0]["details"]
    assert "Brush" not in json.dumps(host.problems(Role(seat=1)))

    assert "after move 2 of 4" in host.open()
    host.change(host.goods, "blue,30", "blue,3")
    assert host.made == OPENING


@pytest.mark.parametrize("way", ["move", "play on", "undo", "deal"])
def test_going_on_from_a_cut_keeps_the_whole_game(host, way):
    host.play(*OPENING)
    host.change(host.goods, "Brush,blue,3", "Brush,blue,30")
    if way == "move":
        host.play((0, "sell Apple"))
    elif way == "deal":
        host.deal()
    else:
        host.ask(type=way, ticket=host.table.undo_ticket())
    assert host.put_aside == [OPENING]
    assert host.stored == host.made
    host.change(host.goods, "blue,30", "blue,3")
    host.ask(type="reopen", name=list(host.table.store.earlier_games())[-1])
    assert host.made == OPENING


def test_rules_that_the_game_cannot_start_under_still_offer_a_new_one(host):
    host.play(*OPENING)
    host.change(host.rules, "players 2 to 3", "players 3")
    assert host.made == OPENING
    assert "cannot be started" in host.problems(Role(True))[0]["details"]
    assert OpenPage(host.table, Role(True)).news()["host"]["settings"]["players"] == [3]
    host.deal(seats=[{"name": "", "bot": None}] * 3)
    assert (host.table.game.players, host.put_aside) == (3, [OPENING])
    assert host.problems(Role(True)) == []


def test_a_failing_rule_refuses_the_move_and_tells_only_the_host_why(host):
    host.change(host.rules, "move good to sold", "decrease me.coins by 9")
    host.play(*OPENING[:2])
    with pytest.raises(Refused, match="A rule went wrong"):
        host.play(OPENING[2])
    assert host.stored == OPENING[:2]
    assert "decrease me.coins by 9" in host.problems(Role(True))[0]["details"]
    assert host.problems(Role(seat=1))[0]["details"] == ""


def test_a_bot_that_goes_round_in_circles_is_stopped_and_named(host):
    edit(host.rules, "p acts: sell", "p acts until sell: fiddle")
    with host.rules.open("a", encoding="utf-8") as file:
        file.write("\naction fiddle\n\nstrategy busy:\n    prefer fiddle\n")
    table = host.table

    async def watch():
        await table.reload()
        bots = asyncio.create_task(run_bots(table, 0))
        table.visitors["somebody"] = None
        await table.reseat(lambda _: [Occupant(bot="busy")] * 2)
        async with asyncio.timeout(PATIENCE):
            while not table.bots_held:
                await asyncio.sleep(0.01)
        bots.cancel()

    host.run(watch())
    assert "`busy` plays `fiddle` over and over" in str(table.move_error)


def test_bots_wait_for_a_visitor_and_at_a_cut(host):
    host.play(*OPENING)
    host.change(host.goods, "Brush,blue,3", "Brush,blue,30")
    table = host.table

    async def watch():
        bots = asyncio.create_task(run_bots(table, 0))
        await table.reseat(lambda _: [Occupant(bot="random")] * 2)
        table.visitors["somebody"] = None
        table.announce()
        await asyncio.sleep(0.1)
        assert host.stored == OPENING
        edit(host.goods, "Crown,red,7", "Crown,red,1")
        await table.reload()
        table.visitors.clear()
        await table.play_on()
        await asyncio.sleep(0.1)
        assert host.stored == OPENING[:2]
        table.visitors["somebody"] = None
        table.announce()
        async with asyncio.timeout(PATIENCE):
            while not table.game.over:
                await asyncio.sleep(0.01)
        bots.cancel()

    host.run(watch())
    assert len(host.stored) == 6


def test_the_same_command_or_a_bare_one_resumes_and_another_deals(host):
    host.play(*OPENING)
    for wish in (TWO_PEOPLE, Wish(NewGame()), TWO_PEOPLE):
        assert host.open(wish) == "Resumed after move 4."
    link = host.table.path(Role(seat=0))
    assert "kept" in host.open(Wish(NewGame(seed=0), bots=["greedy", "random"]))
    assert (host.made, host.put_aside) == ([], [OPENING])
    assert [seat.bot for seat in host.table.seats] == [None, "greedy", "random"]
    assert host.table.path(Role(seat=0)) == link


def test_a_stored_game_that_no_longer_starts_is_put_aside(host):
    host.play(*OPENING)
    edit(host.rules, "players 2 to 3", "players 3")
    assert "cannot be resumed" in host.open()
    assert (host.table.game.players, host.put_aside) == (3, [OPENING])


def test_a_new_game_takes_its_settings_from_the_page(host):
    host.deal(seed=str(2**90 + 1), variants=["credit"], options={"bonus": "2"})
    host.play(*OPENING[:2], (0, "sell Crown"))
    host.open()
    assert (host.table.game.seed, host.table.game.scores) == (2**90 + 1, (9, 0))


def test_an_option_outlives_a_save_of_the_rules_without_it(host):
    host.deal(options={"bonus": "2"})
    host.play(*OPENING[:3])
    declared = 'option bonus: 0 to 9 = 0 "Extra points for each sale."'
    host.change(host.rules, declared, "value bonus: int = 0")
    assert host.table.game.scores == (2, 0)
    host.change(host.rules, "value bonus: int = 0", declared)
    assert host.table.game.scores == (4, 0)


def test_an_enum_member_is_not_taken_for_a_card_of_its_name(host):
    edit(host.goods, "Ink,", "blue,")
    host.change(host.rules, "bid(amount in 0 to 2)", "bid(amount in 0 to 2, colour in Colour)")
    offers = OpenPage(host.table, Role(seat=0)).news()["question"]["offers"]
    assert [(pick["word"], "cards" in pick) for pick in offers[1]["picks"]] == [
        ("0", False),
        ("blue", False),
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": "1e9"}, "whole number"),
        ({"options": {"bonus": "12"}}, "bonus"),
        ({"options": {"bonus": 1.5}}, "does not understand"),
        ({"decks": ["goods.csv", "goods.csv"]}, "listed decks"),
        ({"seats": []}, "2 to 3"),
        ({"seats": [{"name": "", "bot": "bot.py:Mine"}] * 2}, "no bot"),
    ],
)
def test_a_bad_new_game_leaves_the_old_one(host, changes, message):
    host.play(*OPENING)
    with pytest.raises(rulec.Error, match=message):
        host.deal(**changes)
    assert host.stored == host.made == OPENING


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_loads_however_an_editor_saved_it(host, encoding):
    host.play(*OPENING)
    save = host.table.game.save().replace("\n", "\r\n").encode(encoding)
    host.deal()
    host.run(host.table.load(save))
    assert host.stored == host.made == OPENING


def test_what_is_not_a_save_of_this_game_is_refused(host):
    host.play(*OPENING)
    good = host.table.game.save()
    saves = {
        "": "not a saved game",
        "[1]": "not a saved game",
        good[:30]: "damaged at line 3",
        good.replace('"variants": []', '"variants": 3'): "damaged",
        good.replace('"format": 2', '"format": 9'): "newer rulec",
        rulec.load("kuhn_poker").start().save(): "a game of `kuhn_poker`",
    }
    for save, message in saves.items():
        with pytest.raises(rulec.InvalidSave, match=message):
            host.run(host.table.load(save.encode()))
    assert (host.stored, host.put_aside) == (OPENING, [])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('{"format": 1, "secret"', '{"format": 2, "secret"', "needs a newer rulec"),
        ('"seats": [', '"seats": [7, ', "is damaged"),
        ("}}", "", "is damaged"),
    ],
)
def test_a_store_that_cannot_be_read_is_left_alone(host, old, new, message):
    edit(host.file, old, new)
    before = host.file.read_bytes()
    with pytest.raises(rulec.InvalidSave, match=f"table.json.*{message}"):
        host.open()
    assert host.file.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
def test_the_store_is_private(host):
    host.play(*OPENING)
    assert stat.S_IMODE(host.file.stat().st_mode) == 0o600


def test_each_ruleset_has_a_store_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    mine, copy = (default_folder(tmp_path / x / "hearts" / "hearts.rules") for x in "ab")
    bundled = default_folder(rulec.api.folder.locate("hearts"))
    assert bundled == tmp_path / "rulec" / "tables" / "hearts"
    assert len({mine, copy, bundled}) == 3
