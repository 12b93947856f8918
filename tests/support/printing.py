"""A small model-made game to print, and a reader that measures a PDF's cards."""

import csv
from typing import NamedTuple

from pypdf import PdfReader

from tests.support.checking import write
from tests.support.cli import run

RULES = """rulec 1
game "Zoo":
    players 2 to 3
card Beast:
    cost: int = 1
    number: maybe int
table:
    deck: pile of Beast, seen by nobody
cards Beast from "beasts.csv" into deck
phase main:
    shuffle deck
look:
    Beast: paired by number
"""
BEASTS = [
    ("Otter", 2, 3, 1, "Draw a card."),
    ("Heron", 2, 4, 1, "Fly away."),
    ("Badger", 3, 5, "", "Dig."),
]


def write_zoo(folder, beasts=BEASTS, rules=RULES, **files):
    write({"zoo.rules": rules, **files}, folder)
    with open(folder / "beasts.csv", "w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("name", "copies", "cost", "number", "text"), *beasts])
    return folder


class Printed(NamedTuple):
    """Millimetres from the page's bottom left. `up` is where its letters' tops point."""

    x: float
    y: float
    width: float
    height: float
    text: str
    up: tuple[int, int]
    smallest: float


def millimetres(x, y, matrix):
    a, b, c, d, e, f = matrix
    return (a * x + c * y + e) * 25.4 / 72, (b * x + d * y + f) * 25.4 / 72


def read_page(page):
    """Its cards, which are the outermost clipped areas that are large enough; and its lines."""
    boxes, lines, words, path = [], [], [], []

    def operator(name, operands, matrix, _):
        if name in (b"m", b"l"):
            path.append(millimetres(*map(float, operands), matrix))
        elif name == b"W" and path:
            xs, ys = zip(*path, strict=True)
            box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
            middle = box[0] + box[2] / 2, box[1] + box[3] / 2
            if min(box[2:]) > 29 and not any(holds(one, *middle) for one in boxes):
                boxes.append(box)
        elif name in (b"S", b"f", b"n", b"B", b"f*"):
            lines.extend([tuple(path)] * (name == b"S" and len(path) == 2))
            path.clear()

    def text(piece, matrix, inner, _, size):
        x, y = millimetres(*inner[4:], matrix)
        above = millimetres(inner[4] + inner[2], inner[5] + inner[3], matrix)
        up = round((above[0] - x) * 72 / 25.4), round((above[1] - y) * 72 / 25.4)
        words.extend([(x, y, piece.strip(), up, size)] * bool(piece.strip()))

    def holds(box, x, y):
        return box[0] < x < box[0] + box[2] and box[1] < y < box[1] + box[3]

    page.extract_text(visitor_operand_before=operator, visitor_text=text)
    cards = []
    for box in boxes:
        *_, texts, ups, sizes = zip(*(one for one in words if holds(box, *one[:2])), strict=True)
        cards.append(Printed(*box, " ".join(texts), ups[0], min(sizes)))
    return cards, lines


def printed(game, *options):
    """The command's outcome, and the pages that it wrote."""
    outcome = run("print", game, "--output", "cards.pdf", *options)
    assert outcome.status == 0, outcome.err
    return outcome, PdfReader("cards.pdf").pages


def cards_on(*pages):
    return [card for page in pages for card in read_page(page)[0]]


def names(cards):
    return [card.text.split()[0] for card in cards]
