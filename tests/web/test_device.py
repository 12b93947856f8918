"""The Python of a published page, run here without a browser."""

import asyncio
import base64
import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import rulec
from rulec.publishing.page import keeping, opponents, running
from tests.support.cli import write_market

PERSON = {"name": "", "bot": None}
RECORDED = Path(__file__).parents[1] / "compatibility" / "site_1"


class Page:
    """`kept` stands for the browser's storage."""

    def __init__(self, folder, runner):
        self.folder, self._runner, self.kept, self._task = folder, runner, {}, None
        write_market(folder)

    def open(self, language="en"):
        self.close()
        game = {"main": "market/market.rules", "language": language, "pictures": {}}
        (self.folder / "game.json").write_text(json.dumps(game))
        self.parts, self._inbox = {}, asyncio.Queue()
        run = running.run(str(self.folder), json.dumps(self.kept), self._inbox.get, self._post)
        self._task = self._runner.get_loop().create_task(run)
        self.until(lambda: self.parts)
        return self

    def close(self):
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                self._runner.get_loop().run_until_complete(self._task)
            shutil.rmtree(self.folder / "table")

    def _post(self, text):
        match json.loads(text):
            case {"news": news}:
                self.parts |= json.loads(news)
            case {"keep": path, "text": None}:
                del self.kept[path]
            case {"keep": path, "text": text}:
                self.kept[path] = text

    def until(self, test):
        async def wait():
            while not test():
                if self._task.done():
                    self._task.result()
                await asyncio.sleep(0.001)

        self._runner.run(asyncio.wait_for(wait(), 120))

    def ask(self, **request):
        self.parts.pop("answer", None)
        self._inbox.put_nowait(json.dumps(request))
        self.until(lambda: "answer" in self.parts)
        return self.parts["answer"]

    def deal(self, *seats, seed=1, variants=()):
        settings = {"seed": str(seed), "variants": variants, "options": {}, "decks": []}
        assert self.ask(type="deal", seats=seats, **settings) == {}

    def play(self, move):
        self.until(lambda: self.parts["question"])
        assert self.ask(type="move", move=move, ticket=self.parts["question"]["ticket"]) == {}

    @property
    def moves(self):
        return json.loads(self.ask(type="download")["text"])["moves"]

    @property
    def earlier(self):
        return [json.loads(text) for path, text in self.kept.items() if path.startswith("games/")]


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_PAUSE", 0)
    with asyncio.Runner() as runner:
        opened = Page(tmp_path, runner)
        yield opened
        opened.close()


def test_a_lone_person_has_their_seat_and_no_other(page):
    page.open().deal({"bot": "dear"}, PERSON)
    page.ask(type="sit", seat=0)
    assert page.parts["seat"] == 1
    assert page.parts["host"]["settings"]["bots"] == ["dear", "mcts", "random"]


def test_several_people_are_shown_no_hand_until_they_sit(page):
    def shows_a_hand():
        return "Gold Crown" in json.dumps(page.parts["players"])

    page.open().deal(PERSON, PERSON)
    assert not shows_a_hand()
    page.ask(type="sit", seat=0)
    assert shows_a_hand() and all(seat["present"] for seat in page.parts["seats"])
    page.play("sell Apple")
    page.ask(type="sit", seat=1)
    page.ask(type="undo", ticket=page.parts["host"]["undo"])
    assert not shows_a_hand() and page.parts["notice"]["title"] == "A move was taken back."
    page.ask(type="sit", seat=0)
    page.open()
    assert not shows_a_hand()


def test_a_new_version_that_cuts_the_game_loses_nothing(page):
    page.open().deal(PERSON, {"bot": "dear"})
    page.play("sell Apple")
    page.play("sell ワタ")
    page.until(lambda: page.parts["result"])
    whole = page.moves
    write_market(page.folder, "ワタ,1,blue,3", "ワタ,1,blue,4")
    [problem] = page.open().parts["problems"]
    assert "kept under Saves" in problem["text"] and problem["details"] == ""
    page.ask(type="play on")
    assert [game["moves"] for game in page.earlier] == [whole]


def test_a_game_that_cannot_go_on_is_put_aside(page):
    page.open().deal(PERSON, {"bot": "dear"}, variants=["credit"])
    page.play("sell Gold Crown")
    write_market(page.folder, "variant credit", "variant debt")
    assert "cannot go on" in page.open().parts["notice"]["title"]
    assert page.earlier[0]["moves"][0] == [0, "sell Gold Crown"]
    assert page.open().parts["notice"] is None


@pytest.mark.parametrize("text", ["", "[1]", '{"format": 2}'])
def test_what_cannot_be_read_is_kept(page, text):
    page.kept = {"table.json": text, "../market/goods.csv": "", "games/../../game.json": ""}
    assert "cannot go on" in page.open().parts["notice"]["title"]
    assert page.kept[keeping.UNREADABLE] == text


def test_what_a_browser_has_stored_opens(page):
    page.kept = json.loads((RECORDED / "storage.json").read_bytes())
    page.open()
    assert [seat["name"] for seat in page.parts["seats"]] == ["Ann", "Bo"]
    assert page.moves == [[0, "sell ワタ"]]
    page.ask(type="reopen", name=page.parts["host"]["earlier"][0])
    assert page.moves == [[0, "sell Apple"]]


def test_only_the_latest_begun_games_are_kept(page, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_EARLIER_GAMES", 2)
    days = iter(range(10, 99))
    monkeypatch.setattr("time.strftime", lambda _: f"day-{next(days)}")
    page.open()
    for seed in range(4):
        page.deal({"bot": "dear"}, PERSON, seed=seed)
        page.until(lambda: page.parts["question"])
        if seed < 3:
            page.play("sell Apple")
    page.deal(PERSON, PERSON)
    assert [int(game["seed"]) for game in page.earlier] == [1, 2]


def test_a_loaded_save_gets_quick_bots(page):
    game = rulec.load(page.folder / "market").start(seed=3)
    game.play(0, "sell Apple")
    save = json.loads(game.save()) | {"seats": [PERSON, {"name": "Bo", "bot": "expert"}]}
    page.open().ask(type="upload", base64=base64.b64encode(json.dumps(save).encode()).decode())
    assert page.moves == [[0, "sell Apple"]]
    assert [seat["bot"] for seat in page.parts["seats"]] == [None, "dear"]
    assert "not a saved game" in page.ask(type="upload", base64="")["refused"]


def test_a_game_with_no_bot_gets_a_search_that_wins_points(page, monkeypatch):
    monkeypatch.setattr("rulec.bots.is_native", lambda: False)
    write_market(page.folder, "    bot dear\n", "")
    page.open()
    assert page.parts["seats"][1]["bot"] == "mcts"
    page.play("sell Apple")
    page.play("sell Apple")
    page.until(lambda: page.parts["result"])
    # The dearest goods that three coins allow.
    assert sorted(move for seat, move in page.moves if seat) == ["sell Apple", "sell ワタ"]


@pytest.mark.parametrize(("seconds", "playouts"), [(0.05, 20), (0.0001, 400), (2, 8)])
def test_a_search_is_as_long_as_the_device_allows(seconds, playouts, page, monkeypatch):
    class Clock:
        now = 0
        monotonic = staticmethod(lambda: Clock.now)

    def choose(ruleset, game, seat, spec):
        Clock.now += seconds * int(spec.removeprefix("mcts:"))

    monkeypatch.setattr(opponents, "time", Clock)
    monkeypatch.setattr(opponents, "choose", choose)
    ruleset, think = rulec.load(page.folder / "market"), opponents.Thinker()
    for _ in range(4):
        asyncio.run(think(ruleset, ruleset.start(), 0, "mcts"))
    assert think.playouts == pytest.approx(playouts, abs=1)


def test_the_table_speaks_the_sites_language(page):
    assert page.open("ja").parts["language"]["code"] == "ja"
