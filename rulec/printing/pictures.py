"""Makes a ruleset's picture safe to typeset: bounded, and with no link to a file or an address."""

from __future__ import annotations

import base64
import io
import math
import re
import warnings
from xml.etree import ElementTree

from PIL import Image, ImageOps

MOST_PIXELS = 50_000_000
MOST_SHAPES = 100_000
_LONGEST_SIDE = 1_800
_DEEPEST = 100
# A step of a filter, such as a blur, counts as so many shapes.
_FILTER = 100
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,(.*)", re.DOTALL)
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")


class UnusablePicture(Exception):
    """Says why, as a sentence."""


def cleaned(path: str, data: bytes) -> tuple[str, bytes]:
    """Its format, and bytes that were written here."""
    return ("svg", _drawing(data)) if path.lower().endswith(".svg") else _raster(data)


def _raster(data: bytes) -> tuple[str, bytes]:
    too_large = UnusablePicture(f"It has more than {MOST_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            picture: Image.Image = ImageOps.exif_transpose(opened)
        if picture.mode.startswith("I"):
            picture = picture.point(lambda level: level / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise UnusablePicture("It is damaged, or is not a PNG, JPEG, GIF or WebP file.") from None
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    written, is_photo = io.BytesIO(), opened.format in ("JPEG", "MPO")
    picture.save(written, "JPEG" if is_photo else "PNG", quality=93, compress_level=3)
    return "jpeg" if is_photo else "png", written.getvalue()


def _drawing(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UnusablePicture(f"It is not an SVG file: {error}.") from None
    for element in root.iter():
        for key, link in _links(element).items():
            if embedded := _EMBEDDED.fullmatch(link):
                element.set(key, _embedded(embedded[1]))
            elif _local(element.tag) == "a":
                del element.attrib[key]
            elif not link.startswith("#") or _local(element.tag) == "image":
                raise UnusablePicture(f"It links to `{link[:60]}`. Embed that as a PNG or a JPEG.")
    if _shapes(root) > MOST_SHAPES:
        raise UnusablePicture(f"It draws more than {MOST_SHAPES:,} shapes. Save it as a PNG.")
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _links(element: ElementTree.Element) -> dict[str, str]:
    return {key: link for key, link in element.attrib.items() if _local(key) == "href"}


def _embedded(encoded: str) -> str:
    try:
        kind, data = _raster(base64.b64decode(encoded))
    except ValueError:
        raise UnusablePicture("A picture inside it is damaged.") from None
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _shapes(root: ElementTree.Element) -> int:
    """A few lines that each repeat the last ten times would draw for hours."""
    named: dict[str, list[ElementTree.Element]] = {}
    for element in root.iter():
        named.setdefault(element.get("id", ""), []).append(element)
    counts: dict[ElementTree.Element, int] = {}

    def count(element: ElementTree.Element, depth: int) -> int:
        if depth > _DEEPEST:
            raise UnusablePicture("Its parts hold each other, or lie too deep. Save it as a PNG.")
        if element not in counts:
            names = [link[1:] for link in _links(element).values() if link.startswith("#")]
            names += _REFERENCE.findall(" ".join(element.attrib.values()))
            parts = [*element, *(one for name in names if name for one in named.get(name, ()))]
            own = _FILTER if _local(element.tag).startswith("fe") else 1
            counts[element] = own + sum(count(part, depth + 1) for part in parts)
        return counts[element]

    # A style sheet may give any of its patterns, masks and markers to the parts of any other.
    styles = " ".join("".join(one.itertext()) for one in root.iter() if _local(one.tag) == "style")
    styled = (one for name in set(_REFERENCE.findall(styles)) for one in named.get(name, ()))
    repeated = (one for one in styled if _local(one.tag) in ("pattern", "mask", "marker"))
    return count(root, 0) * math.prod(max(1, count(one, 0) - 1) for one in repeated)
