"""Runs Typst on our templates, in a folder that holds nothing but them and the cleaned pictures.

A ruleset's words reach the templates as JSON, and are never read as markup.
"""

from __future__ import annotations

import json
import shutil
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import typst
from attrs import frozen

import rulec
from rulec.common.described import Json
from rulec.common.text import listed, nearest, spoken
from rulec.printing.pictures import UnusablePicture, cleaned
from rulec.printing.sheets import Size, alone

_TEMPLATES = Path(__file__).with_name("templates")
# Typst brings these, so most cards look the same on every computer.
_TEXT, _SYMBOLS = "Libertinus Serif", "DejaVu Sans Mono"
_EMOJI = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
# These share characters, but draw them differently.
_BY_LANGUAGE = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAGothic"),
    "ko": ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "zh": ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei"),
}
_NOT_PRINTED = ("name", "style", "colour", "image")
_MOST_NAMED = 8


@frozen
class Style:
    size: Size
    saves_ink: bool = False
    font: str | None = None


class Typesetter:
    """Draws `sides`. `warnings` names all that will not come out as it was written."""

    def __init__(
        self,
        folder: Path,
        style: Style,
        sides: Sequence[Json],
        pictures: Mapping[str, tuple[str, bytes]],
    ) -> None:
        self.warnings: list[str] = []
        self._folder, self._style, self._fonts = folder, style, typst.Fonts()
        for template in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(template, folder / template.name)
        self._job = self._settings()
        used = {text for side in sides for key, text in _texts(side) if key == "image"}
        self._files = {one: self._put(one, *pictures[one]) for one in pictures if one in used}
        self._lacking = self._without_glyphs(sides)
        self.sides = [self._drawable(side) for side in sides]
        self._warn_of_glyphs(sides)

    def pdf(self, pages: Sequence[Json], title: str) -> bytes:
        compiler = self._compiler("pages.typ", pages=pages, sides=self.sides, title=title)
        data = compiler.compile(format="pdf", pdf_tags=False)
        self._warn_of_overflows(compiler)
        assert isinstance(data, bytes)
        return data

    def pngs(self, pixels_per_inch: float) -> list[bytes]:
        """One for each side."""
        pages = [alone(self._style.size, n, side["sideways"]) for n, side in enumerate(self.sides)]
        compiler = self._compiler("pages.typ", pages=pages, sides=self.sides, title="")
        data = compiler.compile(format="png", ppi=pixels_per_inch)
        self._warn_of_overflows(compiler)
        assert data is not None
        return data if isinstance(data, list) else [data]

    def _settings(self) -> Json:
        style, families = self._style, {name.lower(): name for name in self._fonts.families()}
        if style.font and style.font.lower() not in families:
            near = nearest(style.font, list(families.values()))
            help = f"Did you mean `{near}`?" if near else "Give the name of an installed family."
            raise rulec.InvalidSettings(f"This computer has no font called `{style.font}`. {help}")
        language = spoken().code.replace("-", "_").partition("_")[0].lower()
        local = _BY_LANGUAGE.get(language, ())
        wanted = (style.font or "", *local, _TEXT, *_BY_LANGUAGE["ja"], *_EMOJI, _SYMBOLS)
        return {
            "width": style.size.width,
            "height": style.size.height,
            "bleed": style.size.bleed,
            "saves_ink": style.saves_ink,
            "language": language if len(language) in (2, 3) else "en",
            "fonts": [name for name in wanted if name.lower() in families],
            "emoji_fonts": [name for name in _EMOJI if name.lower() in families],
        }

    def _compiler(self, template: str, **data: Any) -> typst.Compiler:
        return typst.Compiler(
            self._folder / template,
            root=self._folder,
            font_paths=self._fonts,
            sys_inputs={"job": json.dumps(self._job), "data": json.dumps(data)},
        )

    def _put(self, address: str, path: str, data: bytes) -> str | None:
        try:
            kind, data = cleaned(path, data)
            (self._folder / f"{address}.{kind}").write_bytes(data)
            if kind == "svg":
                self._compiler("proofs.typ", picture=f"{address}.svg").compile(format="pdf")
        except (UnusablePicture, typst.TypstError) as problem:
            self.warnings.append(f"`{path}` is left out. {problem}")
            return None
        return f"{address}.{kind}"

    def _without_glyphs(self, sides: Sequence[Json]) -> set[str]:
        letters = sorted({letter for side in sides for letter in _letters(side)})
        compiler = self._compiler("proofs.typ", letters=letters)
        return set(json.loads(compiler.query("<lacking>", field="value", one=True)))

    def _drawable(self, part: Any, key: str = "") -> Any:
        """An icon that cannot be drawn gives way to words, and a picture to the icon."""
        if isinstance(part, dict):
            return {name: self._drawable(inner, name) for name, inner in part.items()}
        if key == "pips":
            return part if self._lacking.isdisjoint("".join(part)) else []
        if isinstance(part, list):
            return [self._drawable(inner) for inner in part]
        if part and key in ("icon", "corner"):
            return part if self._lacking.isdisjoint(part) else None
        return self._files[part] if part and key == "image" else part

    def _warn_of_glyphs(self, sides: Sequence[Json]) -> None:
        for side in sides:
            lacking = [one for one in dict.fromkeys(_letters(side)) if one in self._lacking]
            named = [f"{one} (U+{ord(one):04X})" for one in lacking[:_MOST_NAMED]]
            named += [f"{len(lacking) - _MOST_NAMED} more"] * (len(lacking) > _MOST_NAMED)
            if named:
                self.warnings.append(f"{_called(side)} needs {listed(named)}, which no font has.")
        if self._lacking:
            self.warnings.append(
                "Install the fonts that are lacking, such as Noto Color Emoji or Noto Sans CJK."
            )

    def _warn_of_overflows(self, compiler: typst.Compiler) -> None:
        found = {tuple(one) for one in json.loads(compiler.query("<overflow>", field="value"))}
        for side in self.sides:
            for part in ("name", "numbers", "type line", "text"):
                if (side["name"], part) in found:
                    self.warnings.append(
                        f"{_called(side)} has no room for all of its {part}, even in small type. "
                        "Shorten that, or give a larger `--size`."
                    )


def _called(side: Json) -> str:
    return "The back" if side["style"] == "back" else f'"{side["name"]}"'


def _texts(part: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(part, dict):
        for name, inner in part.items():
            yield from _texts(inner, name)
    elif isinstance(part, list):
        for inner in part:
            yield from _texts(inner, key)
    elif isinstance(part, str):
        yield key, part


def _letters(side: Json) -> Iterator[str]:
    """Spaces, joiners and variation selectors need no glyph."""
    for text in (text for key, text in _texts(side) if key not in _NOT_PRINTED):
        for letter in text:
            is_unseen = letter.isspace() or unicodedata.category(letter) == "Cf"
            if not is_unseen and "VARIATION SELECTOR" not in unicodedata.name(letter, ""):
                yield letter
