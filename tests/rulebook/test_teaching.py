import io
import re
from functools import cache

import pytest

import rulec
from rulec.cli.rulebook import html_of
from rulec.rulebook.book import aid_alone, book
from rulec.rulebook.check import unexplained
from rulec.rulebook.html import as_html
from rulec.rulebook.markdown import as_markdown
from tests.rulebook.test_rulebook import MARKDOWN, Page, rulebook, section
from tests.support import needs
from tests.support.cli import run, write_market

MAIN_GAMES = ("gift_craft", "carnival_of_monsters", "nightmare_tcg")
BAKERY = """\
rulec 1
game "Bakery":
    players 2
enum Grain: rye, oat "Rye is dearer."
card Loaf "Loaves are baked.":
    grain: Grain "What it is made of."
    size: int = 1
        "How many it feeds."
table:
    oven: pile of Loaf, seen by nobody "Loaves come from here."
    tally: int ""
player:
    shelf: pile of Loaf "What you have baked."
cards Loaf from "loaves.csv" into oven
value portions(p: Player): int "The sizes of your loaves." = sum(one.size for one in p.shelf)
phase main "Everybody bakes once.":
    do turn(p) for p in players
phase turn(p: Player) "":
    increase tally by 1
    p acts: bake
action bake "Take a loaf from the oven.":
    draw tally from oven to me.shelf
rule feeding "Your portions score.":
    when bake:
        score portions(me) for me
example "Only a test":
    given 2 players in main
    expect tally == 1
example "A big loaf"
        "You bake Cob, and score 3.":
    given 2 players in main:
        oven: "Cob", "Bun"
    player 1 plays "bake"
    expect points(player 1, feeding) == 3
"""


def bakery(*changes):
    rules = BAKERY
    for old, new in changes:
        assert old in rules
        rules = rules.replace(old, new)
    loaves = "name,copies,grain,size\nCob,1,rye,3\nBun,4,oat,1\n"
    return rulec.load_files({"bakery.rules": rules, "loaves.csv": loaves})


def holes(*changes):
    return [(hole.line, hole.problem) for hole in unexplained(book(bakery(*changes), {}))]


@cache
def main_book(name):
    return book(rulec.load(name), {})


def test_sentences_change_nothing_in_play():
    bare = re.sub(r'\s+"[A-Z][^"]*\."| ""', "", BAKERY.partition("value")[0])
    assert bare.count('"') == 4
    plain = bakery((BAKERY.partition("value")[0], bare))
    assert plain.describe()["fingerprint"] == bakery().describe()["fingerprint"]


def test_each_thing_has_its_sentence_and_bookkeeping_is_left_out():
    text = as_markdown(book(bakery(), {}))
    assert "**Size.** How many it feeds." in section(text, "Loaf cards")
    assert "**Oven**: Loaf cards (5)" in section(text, "Setting up")
    assert "**Bake.** Take a loaf" in section(text, "How to play")
    terms = re.findall(r"^- \*\*(\w+)", section(text, "Glossary"), re.MULTILINE)
    assert terms == ["Grain", "Loaf", "Oven", "Portions", "Shelf", "Size"]
    assert not re.search("tally|turn", text, re.IGNORECASE)
    assert holes() == []


def test_a_look_hides_a_phase_unless_it_is_about_a_field():
    told = ('Player) ""', 'Player) "Bake."')
    hidden = ('example "Only', 'look:\n    turn: hidden\nexample "Only')
    field = ('    tally: int ""', '    tally: int ""\n    turn: int')
    books = (as_markdown(book(bakery(told, *more), {})) for more in ([], [hidden], [hidden, field]))
    assert ["### Turn" in text for text in books] == [True, False, True]


def test_a_worked_case_stands_under_its_rule_with_the_cards_that_it_names():
    written = book(bakery(), {})
    text = as_markdown(written)
    assert re.search(r"Your portions score\.\s+> \*\*Example\.\*\* You bake Cob, and", text)
    assert text.count("Example") == 1
    example = as_html(written).partition('class="example"')[2].partition("</li>")[0]
    assert re.findall('"title">(.*?)<', example) == ["Cob"]


@pytest.mark.parametrize(
    ("sentence", "hole"),
    [
        (' "Loaves are baked."', (5, "The kind of card `Loaf` has no sentence.")),
        (' "What it is made of."', (6, "The field `Loaf.grain` has no sentence.")),
        (' "Loaves come from here."', (10, "The pile `table.oven` has no sentence.")),
        (' "The sizes of your loaves."', (15, "The value `portions` has no sentence.")),
    ],
)
def test_a_term_without_its_sentence_is_listed(sentence, hole):
    assert holes((sentence, "")) == [hole]


def test_a_value_that_nothing_mentions_needs_no_sentence():
    assert holes((' "The sizes of your loaves."', ""), ("Your portions", "Your loaves")) == []


def test_code_is_listed_and_never_printed():
    tangle = "1 - (2 - (3 - (4 - (5 - (6 - tally)))))"
    change = ' "Take a loaf from the oven.":\n    draw tally', f":\n    draw {tangle}"
    written = book(bakery(change), {})
    assert [(hole.file, hole.line) for hole in unexplained(written)] == [("bakery.rules", 22)]
    assert "(not explained)" in as_markdown(written) and "tally" not in as_markdown(written)


def test_the_check_names_places_and_the_starter_game_passes_it(tmp_path):
    folder = write_market(tmp_path)
    outcome = run("rulebook", folder, "--check")
    assert outcome.status == 1
    assert "market.rules:13: The field `Good.price` has no sentence." in outcome.out
    assert run("rulebook", folder, "--check", "--aid").status == 2
    assert run("new", tmp_path / "fresh").status == 0
    assert "explains every term" in rulebook(tmp_path / "fresh", "--check")


def test_the_main_games_say_what_a_stranger_needs():
    gifts, carnival, nightmare = (as_markdown(main_book(name)) for name in MAIN_GAMES)
    assert "**Materials.** Cotton, cloth, deco and yarn." in gifts
    assert "| Cost |" in gifts and "Plush cards (25)" in section(gifts, "Setting up")
    deck = "in all 206\n  - Land cards (72)\n  - Monster cards (78)\n  - Staff cards (13)"
    assert deck in section(carnival, "Setting up")
    assert "Draw 2 cards. Or: Gain 3 pumpkins. Or: Make up to 3 moves." in nightmare
    assert not re.search("laid face down\\.\\*|Arriving|Cards brought", gifts + nightmare)


def test_a_card_that_starts_in_two_piles_is_counted_in_each():
    set_up = section(rulebook("deck_builder"), "Setting up")
    assert "in all 10\n  - Penny (7)\n  - Cottage (3)" in set_up
    assert "Penny (46 with 2 players, 39 with 3 players, 32 with 4 players)" in set_up


def test_the_page_for_other_commands_is_in_the_language_being_spoken():
    ruleset = rulec.load("gift_craft")
    with ruleset.speaking("ja"):
        page = html_of(ruleset)
    assert '<html lang="ja">' in page
    assert page == rulebook("gift_craft", "--language", "ja", "--format", "html")
    text = Page(MARKDOWN.render(rulebook("gift_craft", "--language", "ja"))).text
    assert not re.search(r"[A-Za-z*]", text)


def crowded(rules, words):
    more = (f'rule r{n} "{words}":\n    bake requires tally > -{n}\n' for n in range(1, rules))
    return book(bakery(('example "Only', "".join(more) + 'example "Only')), {})


def test_the_aid_fills_one_page_and_the_book_fits_a_phone():
    needs.module("playwright", "dev")
    from playwright.sync_api import sync_playwright
    from pypdf import PdfReader

    books = [*map(main_book, MAIN_GAMES), crowded(40, "Mind the oven. " * 10)]
    books += [crowded(40, "かまどに気をつける。" * 8), crowded(90, "Mind the oven. " * 30)]
    cut = ["has the rest" in Page(as_html(aid_alone(one))).text for one in books]
    assert cut[:3] == [False] * 3 and cut[-1]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.program("chromium", "Chromium"))
        page = browser.new_page(viewport={"width": 320, "height": 700})
        for written in books:
            page.set_content(as_html(aid_alone(written)))
            # As narrow as A4, and as short as Letter.
            printed = page.pdf(width="210mm", height="11in")
            assert len(PdfReader(io.BytesIO(printed)).pages) == 1
        for written in books[1:3]:
            page.set_content(as_html(written))
            too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
            assert page.locator("html, .table").evaluate_all(too_wide) == 0
        browser.close()
