"""One print, in each of the formats."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from rulec.common.described import Json
from rulec.common.spreadsheets import as_text
from rulec.common.text import say
from rulec.printing import tabletop
from rulec.printing.designs import Designs
from rulec.printing.folder import file_stems
from rulec.printing.sheets import Grid, pages
from rulec.printing.stock import Card
from rulec.printing.typesetter import Style, Typesetter

PIXELS_PER_INCH = 300


class Job:
    """Without `backs`, a second side is printed like any other front. `scratch` is a folder."""

    def __init__(
        self, cards: Sequence[Card], designs: Designs, style: Style, scratch: Path, *, backs: bool
    ) -> None:
        self._cards, self._designs, self._style, self._backs = cards, designs, style, backs
        self._title = designs.game.data["title"]
        names = dict.fromkeys(name for card in cards for name in card.faces)
        self._front = {name: number for number, name in enumerate(names)}
        sides = list(map(designs.front, names))
        shared: list[Json] = []
        self._back: dict[str, int] = {}
        for name in (card.front for card in cards if backs):
            if (back := designs.back(name)) not in shared:
                shared.append(back)
            self._back[name] = len(sides) + shared.index(back)
        self._typesetter = Typesetter(scratch, style, sides + shared, designs.pictures)
        self.warnings = self._typesetter.warnings

    def _behind(self, card: Card) -> int:
        return self._front[card.second_side] if card.second_side else self._back[card.front]

    def pdf(self, grid: Grid, *, marks: bool) -> tuple[bytes, int]:
        """The file, and how many sheets of paper it takes."""
        laid: list[tuple[int, ...]] = []
        for card in self._cards:
            if self._backs:
                laid += [(self._front[card.front], self._behind(card))] * card.copies
            else:
                laid += [(self._front[name],) for name in card.faces] * card.copies
        sheets = list(pages(grid, laid, self._typesetter.sides, self._title, marks=marks))
        return self._typesetter.pdf(sheets, self._title), len(sheets) // len(laid[0])

    def pngs(self) -> dict[str, bytes]:
        """A picture of each side, and a table of how many to print with which back."""
        # Every card of the game is named, so that a file keeps its name in a print of a few.
        every = list(self._designs.printed)
        backs = [side["name"] for side in self._typesetter.sides[len(self._front) :]]
        stems = file_stems([*every, *backs])
        own = dict(zip(every, stems, strict=False))
        names = [f"{stem}.png" for stem in (*map(own.get, self._front), *stems[len(every) :])]
        rows = Counter[tuple[str, str, str]]()
        for card in self._cards:
            behind = names[self._behind(card)] if self._backs or card.second_side else ""
            rows[as_text(card.front), names[self._front[card.front]], behind] += card.copies
        table = io.StringIO()
        csv.writer(table).writerows(
            [("name", "front", "back", "copies"), *((*row, n) for row, n in rows.items())]
        )
        needed = {name for row in rows for name in row[1:]}
        drawn = zip(names, self._typesetter.pngs(PIXELS_PER_INCH), strict=True)
        files = {name: _with_resolution(png) for name, png in drawn if name in needed}
        return files | {"copies.csv": table.getvalue().encode("utf-8-sig")}

    def tabletop(self, stem: str, address: str) -> dict[str, bytes]:
        size, sides = self._style.size, self._typesetter.sides
        pngs = self._typesetter.pngs(tabletop.cell_of(size)[0] / size.width * 25.4)
        pieces = []
        for card in self._cards:
            face, *others = (self._designs.face(self._designs.printed[n]) for n in card.faces)
            name, text = face["title"], face["text"]
            if others:
                # Either side may be up, so the tooltip tells neither's rules.
                name, text = say("{front} / {back}", front=name, back=others[0]["title"]), ""
            front = self._front[card.front]
            pictures = pngs[front], pngs[self._behind(card)], pngs[self._back[card.front]]
            pieces.append(
                tabletop.Piece(
                    name, text, card.stack, card.copies, *pictures, sides[front]["sideways"]
                )
            )
        return tabletop.saved_object(stem, self._title, pieces, size, address)


def _with_resolution(png: bytes) -> bytes:
    """So that other programs know how large it is."""
    written, dots = io.BytesIO(), (PIXELS_PER_INCH, PIXELS_PER_INCH)
    Image.open(io.BytesIO(png)).convert("RGB").save(written, "PNG", dpi=dots, compress_level=3)
    return written.getvalue()
