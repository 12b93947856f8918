"""A real `rulec serve` on a free loopback port, a client for its socket, and a game to serve."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support import needs

needs.module("starlette", "web")
needs.module("uvicorn", "web")
sockets = needs.module("websockets", "web") and needs.module("websockets.sync.client", "web")

# Only a failing test waits this long.
PATIENCE = 120

SWAP_MEET = """\
rulec 1

game "Swap Meet" "Bid in secret, and then sell.":
    players 2 to 3

option bonus: 0 to 9 = 0 "Extra points for each sale."

enum Colour: red, blue

card Good:
    colour: Colour
    price: int

table:
    deck: pile of Good, seen by nobody
    sold: pile of Good

player:
    hand: pile of Good, seen by owner
    coins: 0 or more = 5

cards Good from "goods.csv" into deck

phase main:
    for p in players:
        draw 3 from deck to p.hand
    all players secretly: bid
    repeat 2 times:
        for p in players:
            p acts: sell

action bid(amount in 0 to 2) "Bid some coins.":
    decrease me.coins by amount

action sell(good in me.hand) "Sell a good.":
    move good to sold

rule affordable "You need as many coins as a good's price.":
    sell(good) requires me.coins >= good.price

rule sales "A good scores its price.":
    when sell(good):
        score good.price + bonus for me

rule blue_tax "A blue good costs a point.":
    when sell(good) if good.colour == blue:
        score -1 for me

variant credit "Anything can be sold.":
    drop rule affordable
"""

# There is no shuffle: Player 1 holds the first three, and Player 2 the next three.
GOODS = """\
name,colour,price,text
Apple,red,1,
Brush,blue,3,Soft.
Crown,red,7,
Drum,red,2,
Easel,blue,1,
Flute,blue,2,
Globe,red,1,
Harp,red,1,
Ink,blue,1,
"""


def write_swap_meet(parent, more=""):
    folder = parent / "swap_meet"
    folder.mkdir(exist_ok=True)
    (folder / "swap_meet.rules").write_text(SWAP_MEET + more, encoding="utf-8")
    (folder / "goods.csv").write_text(GOODS, encoding="utf-8")
    return folder


def edit(file, old, new):
    """In one step, so that a server never reads half of it."""
    text = file.read_text(encoding="utf-8")
    assert old in text
    draft = file.with_name(".draft")
    draft.write_text(text.replace(old, new), encoding="utf-8")
    os.replace(draft, file)


class Server:
    def __init__(self, store, *words, port=0):
        self.store, self._errors = store, store.with_name(f"{store.name}.errors")
        self._clients = ExitStack()
        command = ["serve", *words, "--store", store, "--pause", 0]
        command += [] if port is None else ["--port", port]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "rulec", *map(str, command)],
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.errors
            self.greeting += line
        self.links = dict(re.findall(r"^  (\S+(?: \d+)?) +(http\S+)$", self.greeting, re.M))
        self.port = urlsplit(self.links["Host"]).port

    @property
    def errors(self):
        return self._errors.read_text()

    @property
    def stored_moves(self):
        return json.loads((self.store / "table.json").read_text())["save"]["moves"]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._clients.close()

    def connect(self, who, **more):
        address = self.links.get(who, who).replace("http", "ws", 1) + "socket"
        opened = sockets.connect(address, open_timeout=PATIENCE, proxy=None, max_size=None, **more)
        return Client(self._clients.enter_context(opened))

    def fetch(self, who, path="", body=None, **headers):
        """Gives the response, with its `data` read."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        path = (urlsplit(self.links[who]).path if who else "") + path
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response


class Client:
    """Keeps what a page would: the latest of each part, and every message's text."""

    def __init__(self, socket):
        self.socket, self.parts, self.heard = socket, {}, []

    def __getitem__(self, part):
        self.until(lambda parts: part in parts)
        return self.parts[part]

    def until(self, test):
        while not (self.parts and test(self.parts)):
            self.heard.append(self.socket.recv(PATIENCE))
            self.parts |= json.loads(self.heard[-1])
        return self.parts

    def ask(self, request):
        """Gives the refusal, or None."""
        self.parts.pop("answer", None)
        self.socket.send(request if isinstance(request, str | bytes) else json.dumps(request))
        return self["answer"].get("refused")

    def play(self, move):
        ticket = self.until(lambda parts: parts["question"])["question"]["ticket"]
        assert self.ask({"type": "move", "move": move, "ticket": ticket}) is None


def names_in(area, pile):
    (found,) = (one for one in area["piles"] if one["name"] == pile)
    return [card.get("name") for card in found["cards"]]
