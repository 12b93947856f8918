import csv
import json
import shlex
from html.parser import HTMLParser
from pathlib import Path

import pytest

from rulec.common.spreadsheets import as_text
from rulec.lab.vocabulary import written, written_range
from tests.support import needs
from tests.support.cli import run
from tests.support.lab import compare, simulate, write_duel

ODD_NAMES = ['<img src=x onerror="alert(1)">', "</script><b>&amp;", "=1+1", "[red]ワタ[/red]"]
REPORTS = ["--report", "r.html", "--report", "r.csv", "--report", "r.json"]


@pytest.fixture
def odd(tmp_path):
    folder = write_duel(tmp_path)
    rows = [[name, 30] for name in ODD_NAMES] + [[f"Tool {n}", n] for n in range(20)]
    with (folder / "tools.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "power"], *rows])
    return folder


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data.strip())


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_reports_hold_the_same_figures_and_names_stay_text(odd):
    result = simulate(odd, "--games", 400, *REPORTS)
    assert json.loads(Path("r.json").read_text(encoding="utf-8")) == result
    page = Page("r.html")
    assert set(ODD_NAMES) < set(page.texts)
    assert page.tags.count("script") == 1 and not {"img", "b", "link"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)
    assert f"{result['seats'][0]['win_share']:.1%}" in page.texts
    assert any("correlation" in text for text in page.texts)
    shares = {
        row["name"]: [float(row[key]) for key in ("value", "low", "high")]
        for row in rows_of("r.csv")
        if (row["table"], row["measure"]) == ("cards", "win_share")
    }
    assert shares == {
        card["name"].replace("=1", "'=1"): [card["win_share"], *card["win_share_interval"]]
        for card in result["cards"]
    }
    assert "[red]ワタ[/red] looks strong" in run("simulate", odd, "--games", 400, "--seed", 1).out


def test_a_comparison_is_reported_in_every_format(odd):
    result = compare(odd, "--sweep", "=1+1.power=0,5", "--games", 60, *REPORTS)
    rows = rows_of("r.csv")
    assert len(rows) == sum(len(change["differences"]) for change in result["changes"])
    assert rows[0]["change"] == "'=1+1.power=0"
    assert float(rows[0]["difference"]) == result["changes"][0]["differences"][0]["difference"]
    assert result["changes"][1]["verdict"] in Page("r.html").texts
    # A second run may replace its own reports.
    compare(odd, "--games", 1, *REPORTS)


def test_the_command_on_the_page_gives_the_same_results(odd):
    first = run("simulate", odd, "--games", 30, "--option", "sides=3", *REPORTS)
    (command,) = (text for text in Page("r.html").texts if text.startswith("rulec simulate"))
    assert run(*shlex.split(command)[1:]).out == first.out


@pytest.mark.parametrize("text", ["=A1", "+1", "-x", "@SUM(1)", " =1", "＝1", "007", "1/2", "TRUE"])
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Axe", "2C", "13", "A=B", "ワタ"])
def test_other_names_are_left_alone(text):
    assert as_text(text) == text


def test_figures_are_written_without_a_negative_zero():
    assert [written(x, True, signed=True) for x in (-0.0001, 0.015)] == [
        "0.0 points",
        "+1.5 points",
    ]
    assert [written(x, False) for x in (1234.56, -2.5, None)] == ["1,234.6", "-2.50", "-"]


def test_both_ends_of_an_interval_have_the_same_decimals():
    ranges = [written_range(ends, False) for ends in ((-1.13, 1e-9), (9.52, 10.31), (0, 0.025))]
    assert ranges == ["-1.13 to 0.00", "9.5 to 10.3", "0.000 to 0.025"]


def test_the_page_sorts_filters_and_fits_a_phone_in_a_browser(odd):
    needs.module("playwright", "dev")
    from playwright.sync_api import sync_playwright

    result = simulate(odd, "--games", 200, "--report", "r.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.program("chromium", "Chromium"))
        page, complaints = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("console", complaints.append)
        page.on("pageerror", complaints.append)
        page.goto(Path("r.html").resolve().as_uri())
        cards = page.locator(".sheet", has=page.get_by_role("heading", name="Cards"))

        def names():
            shown = cards.locator("tbody th:visible")
            return shown.evaluate_all("cells => cells.map(cell => cell.firstChild.data.trim())")

        assert len(names()) == 15
        cards.get_by_role("button", name="Show all 24 rows").click()
        share = {card["name"]: card["win_share"] for card in result["cards"]}
        for descending in (True, False):
            cards.get_by_role("button", name="Their win share").click()
            assert [share[name] for name in names()] == sorted(share.values(), reverse=descending)
        cards.get_by_role("searchbox").fill("ワタ")
        assert names() == ["[red]ワタ[/red]"]
        too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
        assert page.locator("html, .scroll").evaluate_all(too_wide) == 0
        browser.close()
    assert complaints == []


def test_paper_holds_the_folded_parts_and_repeats_the_heads(tmp_path):
    needs.module("playwright", "dev")
    pypdf = needs.module("pypdf", "dev")
    from playwright.sync_api import sync_playwright

    compare(write_duel(tmp_path), "--sweep", "Axe.power=0,5", "--games", 30, "--report", "r.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.program("chromium", "Chromium"))
        page = browser.new_page()
        page.goto(Path("r.html").resolve().as_uri())
        assert page.locator("details[open]").count() == 0
        page.pdf(path="r.pdf", width="210mm", height="110mm")
        assert page.locator("details[open]").count() == 0
        browser.close()
    pages = [" ".join(page.extract_text().split()) for page in pypdf.PdfReader("r.pdf").pages]
    with_rows = [text for text in pages if "(pick): " in text and "Axe.power=" not in text]
    assert with_rows and all("Measure Before After" in text for text in with_rows)
    assert " ".join(pages).count("Dart (pick): win share") == 2
