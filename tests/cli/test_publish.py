"""What `rulec publish` writes, and what it leaves alone. tests/web/test_site.py plays a site."""

import html
import json
import re
import shlex
import zipfile
from pathlib import Path

import pytest

import rulec
from rulec.publishing import output, runtime, site
from rulec.publishing.gather import gathered
from tests.support import needs
from tests.support.cli import run, write_market
from tests.support.static_host import PYODIDE

ROOT = Path(__file__).parents[2]
MORE = """
look:
    "Apple": image "art/My Apple.PNG"
    "Gold Crown": image "art/gone.png"

variant autumn "With pears.":
    cards Good from "autumn/pears.csv" into each player's hand
"""


@pytest.fixture(autouse=True)
def without_the_interpreter(monkeypatch):
    monkeypatch.setattr(site, "gathered", lambda *_, **__: {})


def publish(*words, status=0):
    got, out, err = run("publish", *words)
    assert got == status, out + err
    return out + err


def contents(folder):
    found = (file for file in Path(folder).rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def write(files):
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")


def settings_of(folder):
    page = Path(folder, "index.html").read_text("utf-8")
    return json.loads(html.unescape(re.search('data-settings="(.*?)"', page)[1]))


def games_files(folder):
    with zipfile.ZipFile(next(Path(folder).glob("app-*/python.zip"))) as archive:
        names = (name for name in archive.namelist() if name.startswith("game/"))
        return {name.split("/", 2)[2]: archive.read(name) for name in names}


def test_a_site_holds_only_what_the_game_needs(market):
    strays = ["notes.md", "draft.rules", "old.csv", "art/unused.png", ".env"]
    write({f"market/{name}": "# SECRET" for name in strays})
    write(
        {
            "market/market.rules": Path("market/market.rules").read_text("utf-8") + MORE,
            "market/autumn/pears.csv": "name,colour\nPear,red\n",
            "market/art/My Apple.PNG": "a picture",
            "market/de.po": "# SECRET\n",
        }
    )
    said = publish(market, "--output", "site")
    files = games_files("site")
    tables = {"goods.csv", "stalls.csv", "autumn/pears.csv"}
    assert files.keys() == {"market.rules", "art/My Apple.PNG", *tables}
    assert all(name in said for name in tables)
    assert said.count("gone.png` does not exist") == 1
    assert "can read the rules" in said and "hidden cards" in said
    assert "Pear" in [card["name"] for card in rulec.load_files(files, ["autumn"]).cards]
    written = contents("site")
    assert [data for path, data in written.items() if path.startswith("art/")] == [b"a picture"]
    assert not any(b"SECRET" in data for data in written.values())
    assert "Sell two goods." in written["rulebook.html"].decode()


@pytest.mark.parametrize("name", ["duel", "nightmare_tcg"])
def test_the_published_files_are_the_same_game(name, market):
    publish(name, "--output", "site")
    published, own = rulec.load_files(games_files("site"), name=name), rulec.load(name)
    assert published.decks == own.decks
    assert published.start(seed=1).save() == own.start(seed=1).save()


def test_the_pages_python_has_no_other_game_and_no_path_of_this_machine():
    files = gathered("web", "publishing", games=False)
    assert [path for path in files if "rulesets" in path] == ["rulec_rulesets/__init__.py"]
    assert not any(str(ROOT).encode() in data for data in files.values())


def test_pyodide_is_pinned_and_all_else_is_relative(market):
    pinned = json.loads((ROOT / "clients/js/package.json").read_bytes())["dependencies"]["pyodide"]
    publish(market, "--output", "site")
    assert settings_of("site")["pyodide"] == f"https://cdn.jsdelivr.net/pyodide/v{pinned}/full/"
    assert pinned in (ROOT / "docs" / "publishing.md").read_text("utf-8")
    addresses = re.findall('(?:href|src)="(.*?)"', Path("site/index.html").read_text("utf-8"))
    assert len(addresses) > 5
    assert set(addresses) <= contents("site").keys()


def test_a_runtime_is_checked(market):
    if not PYODIDE.is_dir():
        needs.missing("Pyodide is not installed. Run `npm ci` in clients/js.")
    files = runtime.read_runtime(PYODIDE)
    assert sum(map(len, files.values())) == runtime.BYTES
    words = (market, "--output", "site", "--runtime")
    assert "`nowhere` is not a folder" in publish(*words, "nowhere", status=2)
    assert "has no `pyodide.mjs`" in publish(*words, market, status=2)
    write({f"old/{name}": 'version = "0.26.4"' for name in files})
    assert f"is not {runtime.VERSION}" in publish(*words, "old", status=2)
    assert not Path("site").exists()


def test_a_title_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    title = "</title><script>$home /static/ <body> & 'x'"
    publish(write_market(tmp_path, '"Market"', f'"{title}"'), "--output", "site")
    page = Path("site/index.html").read_text("utf-8")
    assert page.count("<script") == page.count("<body>") == 1
    assert html.unescape(re.search("<h1>(.*)</h1>", page)[1]) == title


def test_a_language_takes_its_own_catalogue_along(market):
    write({"market/ja.po": 'msgid "Sell two goods."\nmsgstr "品物を二つ売る。"\n'})
    publish(market, "--output", "site", "--language", "ja")
    assert "ja.po" in games_files("site")
    for name in ("index.html", "rulebook.html"):
        page = Path("site", name).read_text("utf-8")
        assert 'lang="ja"' in page and "品物を二つ売る。" in page
    assert "no words in the language" in publish(
        market, "--output", "other", "--language", "xx", status=2
    )


def test_publishing_again_replaces_only_the_site(market, tmp_path):
    write({"site/.git/HEAD": "main"})
    publish(market, "--output", "site")
    first = set(Path("site").glob("app-*"))
    write({"site/CNAME": "example.org"})
    write_market(tmp_path, "Gold Crown,1,red,7", "Gold Crown,1,red,8")
    publish(market, "--output", "site")
    publish(market, "--output", "fresh")
    assert contents("site") == contents("fresh") | {"CNAME": b"example.org", ".git/HEAD": b"main"}
    assert first.isdisjoint(Path("site").glob("app-*"))


def listing(*files, game="market", number=1):
    return json.dumps({"format": number, "game": game, "files": files})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"site/index.html": "mine"}, "such as `index.html`"),
        ({"site": "mine"}, "is a file"),
        ({"site/rulec-site.json": listing(), "site/rulebook.html": "mine"}, "did not write"),
        ({"site/rulec-site.json": listing(game="hearts")}, "another game, `hearts`"),
        ({"site/rulec-site.json": listing(number=2)}, "newer rulec"),
        ({"site/rulec-site.json": listing("../market/goods.csv")}, "damaged"),
        ({"site/rulec-site.json": "{"}, "damaged"),
        ({"site.zip": "mine"}, "did not write"),
    ],
)
def test_somebody_elses_files_are_left_alone(files, cause, market):
    write(files)
    before = contents(".")
    assert cause in publish(market, "--output", next(iter(files)).split("/")[0], status=2)
    assert contents(".") == before


def test_a_zip_is_the_same_site(market, monkeypatch):
    publish(market, "--output", "site")
    assert "warning" not in publish(market, "--output", "site.zip")
    monkeypatch.setattr(output, "_ITCH_FILES", 20)
    assert "itch.io takes 20 files at most" in publish(market, "--output", "site.zip")
    with zipfile.ZipFile("site.zip", "a") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents("site")
        archive.writestr("mine.txt", "mine")
    assert "did not write" in publish(market, "--output", "site.zip", status=2)


def test_broken_rules_are_not_published(tmp_path):
    broken = write_market(tmp_path, "p acts: sell", "p acts: sel")
    assert "`sel`" in publish(broken, "--output", tmp_path / "site", status=1)
    assert not (tmp_path / "site").exists()


def test_the_manuals_commands(market):
    text = (ROOT / "docs" / "publishing.md").read_text("utf-8")
    for line in re.findall("^rulec publish (.*)", text, re.MULTILINE):
        publish(*shlex.split(line))
    assert Path("site/index.html").is_file() and zipfile.is_zipfile("gift_craft.zip")
