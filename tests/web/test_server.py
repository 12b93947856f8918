"""`rulec serve` as a process: its links, its guards, and what survives a kill."""

import json
import re
import signal
import socket
import sys
from pathlib import Path

import pytest

from tests.support.cli import run
from tests.support.web import PATIENCE, Server, edit, names_in, write_swap_meet

errors = pytest.importorskip("websockets.exceptions")

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """For the tests that make no move."""
    parent = tmp_path_factory.mktemp("shared")
    folder = write_swap_meet(parent, '\nlook:\n    "Apple": image "apple.svg"\n')
    (folder / "apple.svg").write_text(PICTURE)
    started = Server(parent / "store", folder, "--people", 2)
    yield started
    assert started.stored_moves == []
    started.kill()
    assert not started.errors


def test_it_listens_on_loopback_and_gives_everybody_a_link(server):
    assert list(server.links) == ["Host", "Player 1", "Player 2", "Spectators"]
    assert len(set(server.links.values())) == 4
    assert all(link.startswith("http://127.0.0.1:") for link in server.links.values())
    assert [server.fetch(who).status for who in server.links] == [200] * 4


def test_each_link_is_sent_only_its_own_cards(server):
    hands = {"Player 1": ["Apple", "Brush", "Crown"], "Player 2": ["Drum", "Easel", "Flute"]}
    for seat, (who, hand) in enumerate(hands.items()):
        client = server.connect(who)
        assert names_in(client["players"][seat], "hand") == hand
        assert client["host"] is None
        others = [link.split("/")[-2] for name, link in server.links.items() if name != who]
        assert not any(token in "".join(client.heard) for token in others)
    assert server.connect("Spectators")["question"] is None


@pytest.mark.parametrize("path", ["/", "/t/0123/", "/t/%E3%83%AF/save", "/static/..%2Fapp.py"])
def test_there_is_nothing_without_a_link(server, path):
    response = server.fetch(None, path)
    assert response.status == 404
    assert b"needs your own link" in response.data


def test_a_socket_with_an_old_link_is_told_so(server):
    client = server.connect(f"http://127.0.0.1:{server.port}/t/0123/")
    with pytest.raises(errors.ConnectionClosed, match="4404"):
        client["seat"]


def test_host_and_origin_are_checked(server):
    assert server.fetch("Host", Host=f"localhost:{server.port}").status == 200
    assert server.fetch("Host", Host="elsewhere.example").status == 403
    assert server.fetch("Host", Host="[").status == 403
    assert server.fetch("Host", "save", b"{}", Origin="http://elsewhere.example").status == 403
    assert server.connect("Host", origin=f"http://127.0.0.1:{server.port}")["seat"] == 0
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        with pytest.raises(errors.InvalidStatus, match="403"):
            server.connect("Host", origin=origin)


def test_a_huge_message_closes_only_its_own_connection(server):
    client, bystander = server.connect("Player 1"), server.connect("Player 2")
    with pytest.raises(errors.ConnectionClosed):
        client.ask({"type": "name", "name": "x" * 70_000})
    assert bystander.ask({"type": "name", "name": "Bo"}) is None
    assert server.fetch("Host", "save", b" " * 20_000_001).status == 413


@pytest.mark.parametrize(
    "request_",
    ["", "[", "[" * 9000, b"\xff", "7", {"type": []}, {"type": "move", "move": 1, "ticket": None}],
    ids=range(7),
)
def test_nonsense_is_refused(server, request_):
    assert "does not understand" in server.connect("Host").ask(request_)


@pytest.mark.parametrize("who", ["Player 1", "Spectators"])
def test_undo_saves_and_seats_are_the_hosts(server, who):
    client = server.connect(who)
    by_hand = ("edit", "set number", "destinations", "move card", "example")
    for type_ in ("undo", "redo", "play on", "sit", "scores", "seats", "deal", "reopen", *by_hand):
        assert (
            client.ask({"type": type_, "seat": 1, "wanted": True}) == "Only the host can do that."
        )
    assert server.fetch(who, "save").status == 403
    assert server.fetch(who, "save", server.fetch("Host", "save").data).status == 403
    assert server.connect(f"{server.links[who]}socket?seat=1&")["seat"] != 1


def test_nobody_moves_for_another(server):
    move = {"type": "move", "move": "bid 1", "seat": 0}
    move["ticket"] = server.connect("Player 1")["question"]["ticket"]
    assert "moved on" in server.connect("Player 2").ask(move)
    assert "only watching" in server.connect("Spectators").ask(move)


def test_only_the_pictures_of_the_look_are_served(server):
    apple = server.connect("Player 1")["players"][0]["piles"][0]["cards"][0]
    response = server.fetch("Player 1", apple["image"])
    assert response.data.decode() == PICTURE
    assert "sandbox" in response.headers["content-security-policy"]
    assert server.fetch("Player 1", "art/goods.csv").status == 404


def test_a_second_server_may_not_share_the_store(server):
    outcome = run("serve", "hearts", "--store", server.store, "--port", 0)
    assert outcome.status == 2
    assert "in use by another `rulec serve`" in outcome.err


def test_a_killed_server_resumes_with_the_same_links(serve, swap_meet):
    first = serve(swap_meet, "--people", 2)
    ann, bo = first.connect("Player 1"), first.connect("Player 2")
    assert ann.ask({"type": "name", "name": "Ann"}) is None
    bo.play("bid 2")
    (fact,) = ann.until(lambda parts: not parts["seats"][1]["waiting"])["players"][1]["facts"]
    assert (fact["name"], fact["value"]) == ("coins", 5)
    first.kill()

    second = serve(swap_meet, "--people", 2, port=None)
    assert "Resumed after move 1." in second.greeting
    assert [link[-33:] for link in second.links.values()] == [
        link[-33:] for link in first.links.values()
    ]
    ann, bo = second.connect("Player 1"), second.connect("Player 2")
    assert (bo["sealed"], bo["seats"][0]["name"]) == ("Player 2 bids 2.", "Ann")
    ann.play("bid 0")
    assert ann["players"][1]["facts"][0]["value"] == 3


def test_the_command_in_the_docs(serve):
    docs = (Path(__file__).parents[2] / "docs" / "browser-table.md").read_text(encoding="utf-8")
    server = serve(*re.search(r"^rulec serve (.*)", docs, re.MULTILINE)[1].split())
    bots = [seat["bot"] for seat in server.connect("Player 2")["seats"]]
    assert bots == [None, None, "thrifty", "thrifty"]


def test_a_thinking_bot_holds_up_nobody(serve):
    server = serve("gift_craft", "--people", 2, "--bots", "mcts:1000000")
    host, other = server.connect("Host"), server.connect("Player 2")
    for client in (host, other):
        client.play(client["question"]["offers"][0]["move"])
    assert [seat["waiting"] for seat in other["seats"]] == [False, False, True]

    seats = [{"name": "", "bot": bot} for bot in (None, None, "random")]
    assert host.ask({"type": "seats", "seats": seats}) is None
    assert other.until(lambda parts: parts["question"])
    if sys.platform != "win32":
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 130


def test_a_table_given_on_the_command_line_is_watched_too(serve, swap_meet, tmp_path):
    other = tmp_path / "other.csv"
    other.write_text((swap_meet / "goods.csv").read_text())
    client = serve(swap_meet, "--table", f"goods={other}").connect("Host")
    assert client["reloads"] == 0
    edit(other, "Apple", "Apricot")
    assert names_in(client.until(lambda p: p["reloads"])["players"][0], "hand")[0] == "Apricot"


def test_a_proxy_is_named_by_url(serve, swap_meet):
    server = serve(swap_meet, "--url", "https://Table.example:443/")
    assert server.links["Host"].startswith("https://table.example/t/")
    server.port = json.loads((server.store / "table.json").read_text())["port"]
    headers = {"Host": "table.example", "Origin": "https://table.example"}
    assert server.fetch("Host", **headers).status == 200
    assert server.fetch("Host", Host="other.example").status == 403


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--bots", "randon"], "Did you mean `random`?"),
        (["--players", 2, "--people", 3], "3 people need more than 2 seats"),
        (["--players", 2, "--bots", "random,random"], "more bots than there are seats left"),
        (["--people", 9], "2 to 3"),
        (["--url", "table.example"], "`--url` takes an address"),
        (["--variant", "debit"], "debit"),
    ],
)
def test_mistakes_on_the_command_line(swap_meet, tmp_path, words, message):
    outcome = run("serve", swap_meet, "--store", tmp_path / "store", "--port", 0, *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert not (tmp_path / "store" / "table.json").exists()


def test_a_port_that_is_taken(swap_meet, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = run("serve", swap_meet, "--store", tmp_path / "store", "--port", port)
    assert outcome.status == 2
    assert f"Cannot listen on `127.0.0.1`, port {port}" in outcome.err
