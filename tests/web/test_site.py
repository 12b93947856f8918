"""A published Gift Craft in Chromium, from a plain file server. Python is started only once."""

import json
from contextlib import closing

import pytest

import rulec
from tests.support import needs
from tests.support.cli import run
from tests.support.static_host import PATIENCE, PYODIDE, StaticHost, in_table, new_context

# Makes the first legal move until DONE holds.
PLAY = """
  while (await until(() => game.question || DONE), !DONE) {
    const {offers, ticket} = game.question;
    const {move} = offers.find((one) => !one.reasons.length);
    const refusal = await ask({type: "move", move, ticket});
    if (refusal) throw new Error(refusal);
  }
"""
WHOLE = PLAY.replace("DONE", "game.result")
KEY = "rulec/gift_craft/table.json"


def publish(game, folder):
    if not PYODIDE.is_dir():
        needs.missing("Pyodide is not installed. Run `npm ci` in clients/js.")
    status, out, err = run("publish", game, "--output", folder, "--runtime", PYODIDE)
    assert status == 0, out + err


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    publish("gift_craft", folder / "my games" / "1")
    return folder


@pytest.fixture(scope="module")
def host(www):
    started = StaticHost(www)
    yield started.url
    started.close()


@pytest.fixture
def context(browsers):
    faults = []
    opened = new_context(browsers[0], faults, viewport={"width": 1100, "height": 700})
    opened.add_init_script('try { localStorage.setItem("always ask", "yes") } catch {}')
    yield opened
    opened.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()


def sit(page, name):
    """Gives the hand."""
    press(page, f"I am {name}")
    page.wait_for_selector("#curtain", state="hidden")
    return sorted(
        page.eval_on_selector_all("#felt .playable", "all => all.map(one => one.dataset.name)")
    )


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_text("utf-8")


def stored_by_an_earlier_version():
    """Two people have been dealt a game, in which one card had another name."""
    files = {
        file.name: file.read_bytes().replace(b"Jewel Dragon", b"Jade Dragon")
        for file in rulec.bundled()["gift_craft"].iterdir()
        if file.suffix in (".rules", ".csv")
    }
    game = rulec.load_files(files, name="gift_craft").start(2, seed=5)
    seats = [{"name": "Ann", "bot": None}, {"name": "<b>Bo", "bot": None}]
    table = {"format": 1, "secret": "s", "port": 0, "command": {}, "seats": seats}
    return game, json.dumps(table | {"save": json.loads(game.save())})


def test_a_visit(www, host, context, tmp_path):
    game, stored = stored_by_an_earlier_version()
    hands = [
        sorted(card["name"] for card in game.view(seat)["players"][seat]["hand"]) for seat in (0, 1)
    ]
    page = context.new_page()
    page.goto(host)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    # As on itch.io, it lies in a frame of another origin.
    (tmp_path / "index.html").write_text(
        f'<iframe src="{host}my games/1/index.html" width="1050" height="660"></iframe>'
    )
    with closing(StaticHost(tmp_path)) as outer:
        page.goto(outer.url)
    table = page.frames[1]
    table.evaluate("() => { document.documentElement.style.opacity = 0; }")

    table.wait_for_selector("#curtain[open], #loading pre:visible", timeout=5 * PATIENCE * 1000)
    assert table.inner_text("#loading pre") == ""
    assert sit(table, "Ann") == hands[0]
    assert "Jade Dragon" in table.inner_text("#problems")
    in_table(table, PLAY.replace("DONE", "!game.seats[0].waiting"))
    table.get_by_text("Pass the device to <b>Bo").wait_for()
    in_table(table, "await until(() => game.seat === null)")
    assert not [name for name in hands[0] if name in table.content()]
    assert sit(table, "<b>Bo") == hands[1]

    press(table, "Seats")
    table.locator("select.who").first.select_option("thrifty")
    press(table, "Save")
    table.wait_for_selector("#dialog", state="hidden")
    in_table(
        table, f"const {{redraw}} = ui; ui.redraw = () => {{}}; {WHOLE} (ui.redraw = redraw)()"
    )
    scores = table.locator(".sheet tfoot td")
    scores.first.wait_for()
    shown = list(map(int, scores.all_inner_texts()))
    press(table, "Close")
    press(table, "Saves")
    save = download(page, table.get_by_role("button", name="Download this game"))
    finished = rulec.load("gift_craft").restore(save)
    assert finished.over and list(finished.scores) == shown
    kept = json.loads(table.evaluate("key => localStorage.getItem(key)", KEY))
    assert kept["save"]["moves"] == json.loads(save)["moves"]
    press(table, "Close")

    table.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    in_table(table, 'await ask({type: "name", name: "Cy"})')
    warning = table.locator(".problem", has_text="not keeping the game")
    assert json.loads(download(page, warning.locator("button").first))["seats"][1]["name"] == "Cy"

    second = context.new_page()
    second.route("**/main.js", lambda route: route.abort())
    second.goto(f"{host}my games/1/")
    table.get_by_text("now open in another tab").wait_for()


def test_storage_may_be_off(host, www, context):
    page = context.new_page()
    [script] = www.glob("my games/1/app-*/storage.js")
    page.goto(host)
    kept = page.evaluate(
        """async path => {
          Object.defineProperty(window, "localStorage", {get() { throw new Error("Denied"); }});
          const storage = new (await import(path)).Storage("game", () => { throw new Error(); });
          const files = storage.open();
          storage.keep("table.json", "{}");
          dispatchEvent(new Event("pageshow"));
          return [files, storage.isWhole];
        }""",
        f"/{script.relative_to(www).as_posix()}",
    )
    assert kept == [{}, False]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("python.zip", {"body": "<!doctype html>"}),
        ("board.js", {"status": 404}),
    ],
)
def test_a_failure_to_load_is_told(name, answer, host, context):
    context.route(f"**/{name}", lambda route: route.fulfill(**answer))
    page = context.new_page()
    page.goto(f"{host}my games/1/")
    page.get_by_text("could not be loaded").wait_for()
    assert page.get_by_role("button", name="Try again").is_visible()
    assert not page.locator("progress").is_visible()


def test_a_site_that_is_opened_as_a_file_says_so(www, browsers):
    page = browsers[0].new_page()
    page.goto((www / "my games" / "1" / "index.html").as_uri())
    page.get_by_text("only from a web server").wait_for()
    page.context.close()
