import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import rulec
from rulec.api.folder import bundled
from rulec.common import markup
from rulec.rulebook.book import book
from rulec.rulebook.check import unexplained
from rulec.rulebook.counts import Counts
from rulec.rulebook.html import as_html
from rulec.rulebook.markdown import as_markdown
from rulec.testing.inside import model_of
from rulec_dsl.words import quote
from tests.support.cli import run, write_market
from tests.support.fairground import write_fairground
from tests.support.masks import write_masks
from tests.support.syntax import SEEDED
from tests.support.yard import yard

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HOSTILE = r'1. <script>alert(1)</script> *a* [b](c) ![d](e) | `f` &amp; \ ~~g~~ "><img src=x> #'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids |= {value for name, value in attributes if name == "id"}
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


def rulebook(*words):
    outcome = run("rulebook", *words)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.out


def section(text, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", text, re.MULTILINE | re.DOTALL)[1]


@pytest.mark.parametrize("name", bundled())
def test_every_sentence_and_card_is_there_and_explained_and_every_link_leads_somewhere(name):
    ruleset = rulec.load(name)
    model, written = model_of(ruleset), book(ruleset, {})
    html, markdown = Page(as_html(written)), Page(MARKDOWN.render(as_markdown(written)))
    wanted = [rule.sentence for rule in model.rules.values() if rule.origin == "game"]
    wanted = [text for text in wanted if not text.startswith("The deck is counted before play.")]
    fields = (field for kind in model.kinds.values() for field in kind.fields.values())
    fields = (*fields, *model.table.values(), *model.player.values())
    wanted += [one.sentence or "" for one in (*fields, *model.kinds.values(), *model.examples)]
    wanted += [one.sentence for one in (*model.actions.values(), *model.options.values())]
    left_out = Counts(ruleset).left_out
    cards = (card for card in ruleset.cards if card["name"] not in left_out)
    wanted += [text for card in cards for text in (card["name"], *card["text"].split(". "))]
    assert unexplained(written) == []
    for page in (html, markdown):
        assert [text for text in wanted if text not in page.text] == []
        assert page.links and page.links <= {f"#{id}" for id in html.ids}


def test_only_the_cards_that_a_game_holds_are_listed():
    names = re.findall(r"^\| \*\*(.)[CDHS]\*\*", rulebook("euchre"), re.MULTILINE)
    assert "".join(names) == "9TJQKA" * 4


def test_sets_rows_grids_amounts_and_claims_are_put_in_words(tmp_path):
    text = rulebook(write_fairground(tmp_path))
    wanted = [
        "**Land.** It is a grid that grows as cards are laid.",
        "**Stalls.** They are numbered 1 to 2.",
        "**Board.** It is a grid, 2 wide and 2 high.",
        "to the board, at column 1, row 2, face down.",
        "Choose one lot among all the selections of 2 to 3 from the cards in your hand.",
        "Choose one stall among the stalls.",
        "from 15 to 900000000 in steps of 10.",
        "to the land pile, at the spot.",
        "Any player may take the action “snatch”, but only the first to do so.",
        "You must choose 1 to 2 of the cards in the stock, after looking at them all",
        "Move “spoils” to the “stalls” pile for 2.",
    ]
    assert [words for words in wanted if words not in text] == []


def test_a_rule_stands_where_it_applies():
    text = rulebook("carnival_of_monsters")
    assert "A remote land needs" in section(text, "Play or keep")
    assert "Each loan costs" in section(text, "Scoring")
    assert "0, 0, 0, 1, 1, 2" in section(text, "Danger check")
    assert "2. [Season](#season), 4 times" in section(text, "How to play")
    assert re.search("Play without:.*Remote land", section(text, "No remote lands"), re.DOTALL)
    assert re.findall("^### (.*)", text.partition("## How to play")[2], re.MULTILINE)[:3] == [
        *("Season", "Scoring", "Winning")
    ]


def test_a_game_without_sentences_is_told_step_by_step(tmp_path):
    text = rulebook(write_market(tmp_path))
    assert section(text, "How to play").split("\n")[1:6] == [
        "1. For each player:",
        "   1. Shuffle the player's hand.",
        "2. 2 times:",
        "   1. For each player, clockwise from the opener:",
        "      1. [Selling](#selling).",
    ]
    assert "Choose one good from your hand." in section(text, "Selling")
    assert "[Good cards](#good-cards-1): 5 for each player" in text
    assert "**Each player's coins**: 3" in section(text, "Setting up")
    assert "It is from 0 to 9, and usually 0." in section(text, "Options")


def test_charts_tie_breaks_and_cards_that_depend_on_the_players(tmp_path):
    folder = write_market(tmp_path, "good.price + bonus", "takings(good.price) + bonus")
    main = folder / "market.rules"
    rules = main.read_text("utf-8").replace("into stalls", "into stalls copies 5 - count(players)")
    end = "    winners are highest(p in players by p.score, -p.coins)\n\nphase selling"
    chart = "chart takings(price: int): int:\n    0 or less: -1\n    1 to 2: 1\n    3 or more: 5\n"
    main.write_text(rules.replace("\nphase selling", end) + chart, "utf-8")
    text = rulebook(folder)
    assert "| 0 or less | -1 |\n    | 1 to 2 | 1 |\n    | 3 or more | 5 |" in section(
        text, "Selling"
    )
    assert "with the highest score wins. A tie goes to the fewest coins." in section(
        text, "Winning"
    )
    assert "(#stall-cards-1): 6 with 2 players, 4 with 3 players" in text


def test_a_chosen_variant_is_built_in(tmp_path):
    text = rulebook(write_market(tmp_path), "--variant", "credit")
    assert "Anything can be sold." in text
    assert "You need as many coins" not in text and "## Variants" not in text


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_designers_text_stays_text(tmp_path, form):
    folder = write_market(tmp_path)
    main = folder / "market.rules"
    rules = main.read_text("utf-8") + f"look:\n    red: icon {quote(HOSTILE)}\n"
    for old in ("Market", "Sell two goods.", "A good scores its price.", "Anything can be sold."):
        rules = rules.replace(f'"{old}"', quote(HOSTILE))
    for old in ("card Good", "card Stall", 'example "A crown is too dear"'):
        rules = rules.replace(f"{old}:", f"{old} {quote(HOSTILE)}:")
    main.write_text(rules.replace("price: int = 0", f"price: int {quote(HOSTILE)}"), "utf-8")
    cell = '"' + HOSTILE.replace('"', '""') + '"'
    (folder / "stalls.csv").write_text(f"name,text\n{cell},{cell}\n")
    text = rulebook(folder, "--format", form)
    page = Page(text if form == "html" else MARKDOWN.render(text))
    # Eight sentences, two red goods, a name and a text. Wherever one starts, it is whole.
    assert page.text.count(HOSTILE) == page.text.count("alert(1)") >= 12
    assert not page.tags & {"script", "img", "em", "s", "code", "link"}
    assert all(link.startswith("#") for link in page.links)


@SEEDED
@given(st.text(st.sampled_from("ab1 \n\\`*_[]()<>!&#;|~-+=.:"), min_size=1).filter(str.strip))
def test_escaped_markdown_reads_as_the_text(text):
    page = Page(MARKDOWN.render(markup.escape(text)))
    assert (page.tags, page.text.strip()) == ({"p"}, " ".join(text.split()))


def test_the_output_files_ending_gives_its_format(tmp_path):
    folder = write_market(tmp_path)
    rulebook(folder, "--output", tmp_path / "book.html")
    assert (tmp_path / "book.html").read_text("utf-8") == rulebook(folder, "--format", "html")
    before = (folder / "market.rules").read_bytes()
    assert run("rulebook", folder, "--output", folder / "market.rules").status == 2
    assert run("rulebook", folder, "--output", tmp_path / "a.md", "--format", "html").status == 2
    assert (folder / "market.rules").read_bytes() == before


def test_a_cooperative_game_with_dropping_out_reads_well():
    rules = """
include standard turns
value rivals: list of Player = others(player 1)
phase main:
    while count(still_in) > 1 and rivals is not empty:
        player 1 acts: work, rest
    winners are players
action work "Toil."
action rest "Sit down."
rule fee "Both cost a coin.":
    work requires me.coins > 0
    rest requires me.coins > 0
phase leave(p: Player) "Whoever leaves is out.":
    set p.out to true
card "Axe" "You leave.":
    when work:
        do leave(owner)
"""
    text = as_markdown(book(yard(rules), {}))
    assert "“still in” is more than 1 and there is at least one player among the rivals" in text
    assert "Everybody wins together." in section(text, "Winning")
    assert "Whoever leaves is out." in section(text, "Leave")
    assert "See also: [Fee]" in text.partition("Sit down.")[2]


def test_it_says_what_is_secret(tmp_path):
    text = rulebook(write_masks(tmp_path))
    assert "**Culprit.** Nobody sees it." in section(text, "On the table")
    own = section(text, "Each player has")
    assert "**Coins.** Only its owner sees it." in own
    assert "**Brow.** Everybody but its owner sees it." in own
    assert "**Weight.** Only its owner sees it." in section(text, "Item cards")
    assert "Your choice of amount is not announced." in section(text, "How to play")
    assert "Twice your coins. Only its owner sees it." in section(text, "Glossary")
