"""A saved object for Tabletop Simulator, and the sheets that it cuts its cards from.

The format is that of Berserk Games' knowledge base: "Custom Deck", "Asset Creation" and
"Save File Format".
"""

from __future__ import annotations

import hashlib
import io
import json
import math
from collections.abc import Sequence

from attrs import frozen
from PIL import Image

from rulec.common.described import Json
from rulec.printing.sheets import Size

MOST_PIXELS, MOST_COLUMNS, MOST_ROWS = 4096, 10, 7
_FEWEST = 2
_CARD_PIXELS = 512
_THUMBNAIL = 256
_APART = 3.5
# Square brackets would be read as BBCode.
_AS_TEXT = str.maketrans("[]", "［］")
_Pictures = tuple[bytes, bytes, bytes]


@frozen
class Piece:
    """`front`, `back` and `hidden` are PNG files. `hidden` is what others see in a hand."""

    name: str
    text: str
    stack: str
    copies: int
    front: bytes
    back: bytes
    hidden: bytes
    is_sideways: bool

    @property
    def pictures(self) -> _Pictures:
        return self.front, self.back, self.hidden


def cell_of(size: Size) -> tuple[int, int]:
    """A card's pixels on a sheet."""
    scale = min(_CARD_PIXELS / min(size.whole), MOST_PIXELS / _FEWEST / max(size.whole))
    return round(size.width * scale), round(size.height * scale)


def saved_object(
    stem: str, title: str, pieces: Sequence[Piece], size: Size, address: str
) -> dict[str, bytes]:
    """Its files, by name. It looks for its sheets at `address`."""
    cell, files = cell_of(size), dict[str, bytes]()

    def url(word: str, picture: Image.Image) -> str:
        data = _png(picture)
        # The program keeps a picture by its address, and would go on showing the old one.
        name = f"{word}-{hashlib.sha256(data).hexdigest()[:12]}.png"
        files[name] = data
        return address + name

    columns = min(MOST_COLUMNS, MOST_PIXELS // cell[0])
    rows = min(MOST_ROWS, MOST_PIXELS // cell[1])
    alike: dict[tuple[bytes, bool], dict[_Pictures, Piece]] = {}
    for piece in pieces:
        alike.setdefault((piece.hidden, piece.back != piece.hidden), {})[piece.pictures] = piece
    ids: dict[_Pictures, int] = {}
    sheets: dict[int, Json] = {}
    for (hidden, is_two_sided), by_pictures in alike.items():
        # A sheet's last place is kept for the picture of a hidden card.
        distinct, room = list(by_pictures.values()), columns * rows - 1
        for batch in (distinct[at : at + room] for at in range(0, len(distinct), room)):
            number, shape = len(sheets) + 1, _shape(len(batch) + 1, columns)
            fronts = _sheet([one.front for one in batch], hidden, shape, cell, 90)
            backs = (
                _sheet([one.back for one in batch], hidden, shape, cell, -90)
                if is_two_sided
                else _upright(hidden, cell, -90)
            )
            sheets[number] = {
                "FaceURL": url("faces", fronts),
                "BackURL": url("backs", backs),
                "NumWidth": shape[0],
                "NumHeight": shape[1],
                "BackIsHidden": not is_two_sided,
                "UniqueBack": is_two_sided,
            }
            ids |= {one.pictures: 100 * number + place for place, one in enumerate(batch)}
    stacks: dict[str, list[Json]] = {}
    for piece in pieces:
        card = _card(piece, ids[piece.pictures], sheets)
        stacks.setdefault(piece.stack, []).extend([card] * piece.copies)
    objects = [_stack(name, cards, place) for place, (name, cards) in enumerate(stacks.items())]
    blanks = dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules"), "")
    saved = {"SaveName": title.translate(_AS_TEXT), **blanks, "ObjectStates": objects}
    thumbnail = _upright(pieces[0].front, cell, 90)
    thumbnail.thumbnail((_THUMBNAIL, _THUMBNAIL))
    text = json.dumps(saved, indent=2, ensure_ascii=False)
    return files | {f"{stem}.png": _png(thumbnail), f"{stem}.json": f"{text}\n".encode()}


def _shape(places: int, most_columns: int) -> tuple[int, int]:
    rows = max(_FEWEST, math.ceil(places / most_columns))
    return max(_FEWEST, math.ceil(places / rows)), rows


def _upright(png: bytes, cell: tuple[int, int], turn: int) -> Image.Image:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    if (picture.width - picture.height) * (cell[0] - cell[1]) < 0:
        picture = picture.rotate(turn, expand=True)
    return picture.resize(cell)


def _sheet(
    pngs: Sequence[bytes], last: bytes, shape: tuple[int, int], cell: tuple[int, int], turn: int
) -> Image.Image:
    columns, rows = shape
    sheet = Image.new("RGB", (columns * cell[0], rows * cell[1]), "white")
    for place, png in (*enumerate(pngs), (columns * rows - 1, last)):
        row, column = divmod(place, columns)
        sheet.paste(_upright(png, cell, turn), (column * cell[0], row * cell[1]))
    return sheet


def _png(picture: Image.Image) -> bytes:
    written = io.BytesIO()
    picture.save(written, "PNG", compress_level=3)
    return written.getvalue()


def _lying(place: int) -> Json:
    """Face down, in a row."""
    position = {"posX": _APART * place, "posY": 1.0, "posZ": 0.0}
    turn = {"rotX": 0.0, "rotY": 180.0, "rotZ": 180.0}
    return {"Transform": position | turn | {"scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0}}


def _card(piece: Piece, card_id: int, sheets: dict[int, Json]) -> Json:
    return {
        "Name": "Card",
        **_lying(0),
        "Nickname": piece.name.translate(_AS_TEXT),
        "Description": piece.text.translate(_AS_TEXT),
        "CardID": card_id,
        "SidewaysCard": piece.is_sideways,
        "CustomDeck": {str(card_id // 100): sheets[card_id // 100]},
    }


def _stack(name: str, cards: list[Json], place: int) -> Json:
    """A deck has two cards or more."""
    if len(cards) == 1:
        return cards[0] | _lying(place)
    return {
        "Name": "DeckCustom",
        **_lying(place),
        "Nickname": name.translate(_AS_TEXT),
        "Description": "",
        "SidewaysCard": all(card["SidewaysCard"] for card in cards),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }
