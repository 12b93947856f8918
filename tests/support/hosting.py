"""A table with no server, at which Swap Meet is played."""

import json
from functools import reduce
from operator import getitem

from rulec.web import requests
from rulec.web.games import NewGame
from rulec.web.opening import Wish, open_table
from rulec.web.page import OpenPage
from rulec.web.source import RulesetSource
from rulec.web.store import Store
from rulec.web.table import Role
from tests.support.web import edit

OPENING = [(0, "bid 0"), (1, "bid 1"), (0, "sell Brush"), (1, "sell Drum")]
HOST = Role(is_host=True)
TWO_PEOPLE = Wish(NewGame(), people=2)


class Host:
    """Opens and reopens one store, and runs the table's coroutines."""

    def __init__(self, folder, runner):
        self.folder, self.run, self.table = folder, runner.run, None
        self.rules, self.goods = folder / "swap_meet.rules", folder / "goods.csv"
        self.file = folder.parent / "store" / "table.json"
        self._store = None

    def open(self, wish=TWO_PEOPLE):
        self.close()
        self._store = Store(self.file.parent)
        self.table, news = open_table(RulesetSource(self.rules, {}), self._store, wish)
        self._store.write(self.table.record)
        return news

    def close(self):
        if self._store:
            self._store.close()

    def play(self, *moves):
        for seat, move in moves:
            self.run(self.table.play(seat, move, self.table.ticket(seat), by_person=True))

    def change(self, file, old, new):
        edit(file, old, new)
        self.run(self.table.reload())

    def ask(self, role=HOST, **request):
        page = OpenPage(self.table, role)
        return self.run(requests.handle(self.table, page, json.dumps(request)))

    def step(self, way):
        self.ask(type=way, ticket=self.news(HOST)["host"][way])

    def news(self, role):
        return OpenPage(self.table, role).news()

    def notice(self, role):
        notice = self.news(role)["notice"]
        return " ".join([notice["title"], *notice["lines"]]) if notice else ""

    def names(self, pile):
        return [card["name"] for card in reduce(getitem, pile, self.table.game.state())]

    def deal(self, **changes):
        seats = [{"name": "", "bot": None}] * 2
        usual = {"seats": seats, "seed": "", "variants": [], "options": {}, "decks": []}
        self.ask(type="deal", **usual | changes)

    def problems(self, role):
        return self.news(role)["problems"]

    @property
    def made(self):
        return list(self.table.game.history)

    @property
    def stored(self):
        return [tuple(move) for move in json.loads(self.file.read_text())["save"]["moves"]]

    @property
    def put_aside(self):
        files = self.table.store.earlier_games().values()
        return [[tuple(move) for move in json.loads(file.read_text())["moves"]] for file in files]
