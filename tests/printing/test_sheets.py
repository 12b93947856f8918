"""Measures the PDF."""

import io
from pathlib import Path

import pytest
from pytest import approx

from tests.support.cli import run
from tests.support.printing import RULES, cards_on, names, printed, read_page, write_zoo


def size_of(page):
    return [float(side) * 25.4 / 72 for side in (page.mediabox.width, page.mediabox.height)]


@pytest.mark.parametrize(
    ("options", "paper", "card", "bleed"),
    [
        ("", (210, 297), (63, 88), 0),
        ("--paper letter --size 2.5x3.5in --sideways", (215.9, 279.4), (63.5, 88.9), 0),
        # Eight fit if they are turned, and only six if not.
        ("--bleed 3", (210, 297), (88, 63), 3),
    ],
)
def test_sizes_marks_and_what_lies_behind_each_card(zoo, options, paper, card, bleed):
    _, (front, back) = printed(zoo, *options.split())
    (fronts, lines), backs = read_page(front), cards_on(back)
    assert size_of(front) == size_of(back) == approx(paper, abs=0.01)
    assert names(fronts) == ["Otter"] * 2 + ["Badger"] * 3
    across = {round(a[0], 1) for a, b in lines if a[0] == approx(b[0]) and a[1] > paper[1] - 18}
    for one in fronts:
        assert (one.width, one.height) == approx([side + 2 * bleed for side in card], abs=0.01)
        assert min(one.x, one.y, paper[0] - one.x - one.width, paper[1] - one.y - one.height) >= 5
        for edge in (one.x + bleed, one.x + one.width - bleed):
            assert any(abs(edge - mark) < 0.11 for mark in across)
        mirrored = approx((paper[0] - one.x - one.width, one.y), abs=0.01)
        (behind,) = (other for other in backs if (other.x, other.y) == mirrored)
        assert behind.text.split()[0] == {"Otter": "Heron", "Badger": "Zoo"}[names([one])[0]]
        assert behind.up == (-one.up[0], one.up[1])
        assert (one.up[0] != 0) == bool(options)


def test_without_backs_a_second_face_lies_beside_the_first(zoo):
    _, (page,) = printed(zoo, "--no-backs", "--no-cut-marks")
    cards, lines = read_page(page)
    assert names(cards) == ["Otter", "Heron", "Otter", "Heron", "Badger", "Badger", "Badger"]
    assert not [line for line in lines if line[0][1] > 282]
    assert "3" in cards[0].text.split() and "Draw a card." in cards[0].text


def test_a_sideways_card_has_the_same_back_as_the_others(zoo):
    beasts = [("Otter", 1, 1, "", "Swim."), ("Badger", 1, 1, "", "Dig.")]
    write_zoo(zoo, beasts, RULES + '    "Otter": sideways\n')
    _, (front, back) = printed(zoo, "--backs")
    assert [card.up for card in cards_on(front)] == [(1, 0), (0, 1)]
    assert [card.up for card in cards_on(back)] == [(0, 1), (0, 1)]


def test_text_stays_text_and_shrinks_and_what_is_lost_is_named(zoo):
    markup = '#read("/zoo") #import "@preview/a:1.0.0" *b* $c$ <d> // e \\'
    texts = {
        "Markup": markup,
        "Wordy": "Draw a card, then discard one. " * 30 + "Finis.",
        "Endless": "Draw a card, then discard one. " * 90,
        "Unbroken": "m" * 90,
        "Strange": "Gain a \U000f1234.",
    }
    rules = RULES + '    "Strange": icon "\U000f4321"\n'
    write_zoo(zoo, [(name, 1, 1, "", text) for name, text in texts.items()], rules)
    outcome, (page,) = printed(zoo)
    assert markup.replace(" ", "") in "".join(page.extract_text().split())
    wordy = cards_on(page)[1]
    assert "Finis." in wordy.text and 5.5 <= wordy.smallest < 8
    assert [name for name in texts if f'"{name}"' in outcome.err] == list(texts)[2:]
    assert '"Endless" has no room for all of its text' in outcome.err
    assert "(U+F1234)" in outcome.err and "(U+F4321)" in outcome.err
    assert "S" in cards_on(page)[4].text.split()


def test_saving_ink(zoo):
    from PIL import Image, ImageStat

    def ink(*options):
        assert run("print", zoo, "--format", "png", "--output", "cards", *options).status == 0
        pictures = (
            Image.open(io.BytesIO(file.read_bytes())) for file in Path("cards").glob("*.png")
        )
        return sum(255 - ImageStat.Stat(one.convert("L")).mean[0] for one in pictures)

    assert ink("--size", "30x40", "--save-ink") < ink("--size", "30x40") / 4


def test_japanese(zoo):
    po = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    po += 'msgid "Otter"\nmsgstr "かわうそ"\n\nmsgid "Draw a card."\nmsgstr "カードを引く。"\n'
    write_zoo(zoo, [("Otter", 1, 3, "", "Draw a card.")], **{"ja.po": po})
    outcome, (page,) = printed(zoo, "--language", "ja")
    text = cards_on(page)[0].text.replace(" ", "")
    assert outcome.err == ""
    assert "かわうそ" in text and "カードを引く。" in text and "コスト" in text
    assert not any(c.isascii() and c.isalpha() for c in text)


def test_a_playing_card_has_its_pips_and_two_corners(zoo):
    rules = RULES.partition("card Beast")[0] + "enum Suit: spades\ncard Pip:\n    suit: Suit\n"
    rules += '    rank: int\ntable:\n    deck: pile of Pip\ncards Pip from "pips.csv" into deck\n'
    rules += 'phase main:\n    shuffle deck\nlook:\n    spades: icon "♠"\n'
    write_zoo(zoo, rules=rules, **{"pips.csv": "name,suit,rank\n7S,spades,7\nCat,spades,5\n"})
    _, (page,) = printed(zoo)
    seven, cat = (card.text for card in cards_on(page))
    assert (seven.count("7"), seven.count("♠")) == (2, 7 + 2)
    assert "Cat" in cat and "5" in cat
