"""Pictures in, pictures and saved objects out, and mistakes on the command line."""

import base64
import csv
import io
import json
import sys
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import run
from tests.support.printing import RULES, printed, write_zoo

needs.module("PIL", "print")

from PIL import Image  # noqa: E402

from rulec.printing.folder import file_stems  # noqa: E402
from rulec.printing.pictures import UnusablePicture, cleaned  # noqa: E402
from rulec.printing.sheets import Size  # noqa: E402
from rulec.printing.tabletop import Piece, saved_object  # noqa: E402


def png(colour, size=(6, 8), mode="RGB"):
    written = io.BytesIO()
    Image.new(mode, size, colour).save(written, "PNG")
    return written.getvalue()


def svg(inside):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'<svg {names} viewBox="0 0 9 9">{inside}</svg>'.encode()


def embedded(kind, data):
    address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return svg(f'<image width="9" height="9" x:href="{address}"/>')


def test_pictures_of_the_cards(zoo):
    look = '    Beast: back "back.png"\n    "Badger": image "badger.svg"\n'
    pictures = {"back.png": png("lime"), "badger.svg": embedded("png", png("blue"))}
    write_zoo(zoo, rules=RULES + look, **pictures)
    outcome = run("print", zoo, "--format", "png", "--bleed", "3", "--output", "out/cards")
    assert (outcome.status, outcome.err) == (0, "")
    table = Path("out/cards/copies.csv").read_text("utf-8-sig").splitlines()
    assert list(csv.reader(table))[1:] == [
        ["Otter", "Otter.png", "Heron.png", "2"],
        ["Badger", "Badger.png", "back.png", "3"],
    ]
    badger, back = Image.open("out/cards/Badger.png"), Image.open("out/cards/back.png")
    assert badger.size == (round(69 / 25.4 * 300), round(94 / 25.4 * 300))
    assert badger.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert badger.getpixel((400, 450)) == (0, 0, 255)
    assert back.getpixel((2, 2)) == back.getpixel((400, 450)) == (0, 255, 0)


def test_a_folder_loses_nothing(zoo):
    command = ("print", zoo, "--format", "png", "--size", "30x40", "--output", "cards")
    assert run(*command).status == 0
    write_zoo(zoo, [("Otter", 1, 9, "", "Swim."), ("Stoat", 1, 1, "", "Pounce.")])
    Path("cards/Stoat.png").write_text("My own drawing")
    before = {file: file.read_bytes() for file in Path("cards").iterdir()}
    refused = run(*command)
    assert refused.status == 2 and "Stoat.png` is in the way" in refused.err
    assert {file: file.read_bytes() for file in Path("cards").iterdir()} == before
    Path("cards/Stoat.png").unlink()
    assert "still there: Heron.png and Badger.png" in run(*command).out
    assert Path("cards/Otter.png").read_bytes() != before[Path("cards/Otter.png")]


def test_file_names_are_safe_and_distinct():
    names = ["../up", "A/B", "a:b", "A B 2", "CON", "?", "!", "花火", "é" * 200, "e\u0301" * 201]
    assert file_stems(names) == [
        *("up", "A-B", "a-b-2", "A-B-2-2", "CON-card", "card", "card-2", "花火"),
        *("é" * 60, "é" * 60 + "-2"),
    ]


def test_a_saved_objects_ids_lead_to_its_cards():
    grey = png("grey")
    pieces = [Piece(str(n), "", "Deck", 1, png((n, 0, 0)), grey, grey, False) for n in range(41)]
    pieces.append(Piece("50", "", "Deck", 2, png((50, 0, 0)), png("blue"), grey, False))
    pieces.append(Piece("60", "[b]", "Odd", 1, png((60, 0, 0), (8, 6)), grey, grey, True))
    files = saved_object("zoo", "Zoo", pieces, Size(63, 88), "here/")
    opened = {f"here/{n}": Image.open(io.BytesIO(d)) for n, d in files.items() if ".png" in n}
    deck, odd = json.loads(files["zoo.json"])["ObjectStates"]

    def colour(sheet, key, place):
        picture, (row, column) = opened[sheet[key]], divmod(place, sheet["NumWidth"])
        x, y = (column + 0.5) / sheet["NumWidth"], (row + 0.5) / sheet["NumHeight"]
        return picture.getpixel((int(x * picture.width), int(y * picture.height)))

    assert all(one.mode == "RGB" and max(one.size) <= 4096 for one in opened.values())
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert (deck["Name"], len(deck["DeckIDs"]), len(deck["CustomDeck"])) == ("DeckCustom", 43, 3)
    assert (odd["Name"], odd["SidewaysCard"], odd["Description"]) == ("Card", True, "［b］")
    for card in (*deck["ContainedObjects"], odd):
        number, place = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(number)]
        assert sheet == deck["CustomDeck"][str(number)]
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
        assert colour(sheet, "FaceURL", place) == (int(card["Nickname"]), 0, 0)
        assert colour(sheet, "FaceURL", sheet["NumWidth"] * sheet["NumHeight"] - 1) == (128,) * 3
        assert sheet["UniqueBack"] == (card["Nickname"] == "50") != sheet["BackIsHidden"]
        assert colour(sheet, "BackURL", place) == (
            (0, 0, 255) if sheet["UniqueBack"] else (128,) * 3
        )


def test_a_saved_object_finds_its_sheets(zoo):
    assert run("print", zoo, "--format", "tts", "--output", "tts").status == 0
    (deck,) = json.loads(Path("tts/zoo.json").read_text("utf-8"))["ObjectStates"]
    names = [card["Nickname"] for card in deck["ContainedObjects"]]
    assert names == ["Otter / Heron"] * 2 + ["Badger"] * 3
    for sheet in deck["CustomDeck"].values():
        for url in (sheet["FaceURL"], sheet["BackURL"]):
            assert url == Path("tts", url.rpartition("/")[2]).resolve(strict=True).as_uri()


TENFOLD = '<circle id="a0" r="1"/>' + "".join(
    f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9)
)
STYLED = "".join(
    f'<style>.p{n} {{ fill: url(#p{n + 1}) }}</style><pattern id="p{n}">'
    + f'<rect class="p{n}"/>' * 10
    + "</pattern>"
    for n in range(9)
)
UNUSABLE = {
    "styled.svg": (svg(STYLED), "shapes"),
    "file.svg": (svg('<image href="../secret.png"/>'), "links to"),
    "address.svg": (svg('<image x:href="https://example.invalid/a.png"/>'), "links to"),
    "filter.svg": (svg('<filter><feImage href="secret.png"/></filter>'), "links to"),
    "nested.svg": (embedded("svg+xml", svg('<image href="secret.png"/>')), "links to"),
    "disguised.svg": (embedded("png", svg('<image href="secret.png"/>')), "not a PNG"),
    "entity.svg": (b'<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]>' + svg("&b;"), "not an SVG"),
    "tenfold.svg": (svg(TENFOLD), "shapes"),
    "circle.svg": (svg('<g id="a"><use href="#a"/></g>'), "hold each other"),
    "drawing.png": (svg(""), "not a PNG"),
    "cut.png": (png("red", (99, 99))[:80], "damaged"),
    "huge.png": (png(0, (8000, 8000), "1"), "pixels"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_a_picture_that_is_refused(name):
    with pytest.raises(UnusablePicture, match=UNUSABLE[name][1]):
        cleaned(name, UNUSABLE[name][0])


def test_no_picture_from_outside_the_folder_is_printed(zoo):
    Path("secret.png").write_bytes(png("red"))
    look = '    "Otter": image "a.svg"\n    "Heron": image "b.png"\n    "Badger": image "c.svg"\n'
    linking = svg(f'<image width="9" height="9" href="{Path("secret.png").resolve()}"/>')
    write_zoo(zoo, rules=RULES + look, **{"a.svg": linking, "c.svg": "<html/>"})
    outcome, pages = printed(zoo)
    assert "`a.svg` is left out" in outcome.err and "`c.svg` is left out" in outcome.err
    assert [image for page in pages for image in page.images] == []
    (zoo / "b.png").symlink_to(Path("secret.png").resolve())
    _, pages = printed(zoo)
    assert [image for page in pages for image in page.images] == []


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--output cards.png", "takes a `.pdf` file"),
        ("--output cards.pdf --format png", "fills a folder"),
        ("--output nowhere/cards.pdf", "nowhere"),
        ("--output cards.pdf --size big", "`big` is not a size"),
        ("--output cards.pdf --size 2.5x3.5", "Inches are written"),
        ("--output cards.pdf --size 250x250", "does not fit on A4"),
        ("--output cards.pdf --bleed nan", "0 to 10 mm"),
        ("--output cards.pdf --deck mine", "not played with deck lists"),
        ("--output cards.pdf --players 9", "9"),
        ("--output cards.pdf --option a=1", "`a`"),
        ("--output cards.pdf --font Libertinus-Serf", "Libertinus Serif"),
        ("--output cards.pdf --changed-since nowhere", "nowhere"),
        ("--output cards --format tts --bleed 3", "Leave out `--bleed`"),
    ],
)
def test_a_mistake_writes_nothing(zoo, options, said):
    outcome = run("print", zoo, *options.split())
    assert outcome.status == 2 and said in outcome.err
    assert [file.name for file in Path().iterdir()] == ["zoo"]


def test_without_the_extra(zoo, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    for module in ("rulec.printing.job", "rulec.printing.typesetter", "rulec.cli.print"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    assert run("print", "--help").status == 0
    outcome = run("print", zoo, "--output", "cards.pdf")
    assert outcome.status == 2 and 'pip install ".[print]"' in outcome.err
