"""Unpacking a workbook within limits, before any library parses it."""

from __future__ import annotations

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.problems import too_large

_CELL_PARTS = re.compile(r"xl/(worksheets/[^/]*|sharedStrings\.xml)|content\.xml")
_UNUSED_PARTS = re.compile(
    r"xl/(media/|drawings/|pivotCache/|calcChain|vbaProject)|docProps/"
    r"|Pictures/|Thumbnails/|Object|media/|(styles|settings)\.xml"
)
# Strict Open XML is the usual kind under other names, which openpyxl does not know.
_STRICT = re.compile(rb"""(?<=["'])http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/""")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# An element of the styles or the like takes many times as long to load as a cell does.
_OTHER_WEIGHT = 10


def unpack(data: bytes, start: Span) -> BytesIO:
    """The archive again without compression, so that it holds no more than it seems to."""
    unpacked = BytesIO()
    size = elements = 0
    with ZipFile(BytesIO(data)) as source, ZipFile(unpacked, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            if _UNUSED_PARTS.match(name):
                continue
            # The other methods cannot be unpacked a piece at a time.
            if source.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile(name)
            with source.open(name) as stream:
                part = stream.read(limits.WORKBOOK_BYTES - size + 1)
            size += len(part)
            if size > limits.WORKBOOK_BYTES:
                raise too_large(limits.WORKBOOK_BYTES, "bytes once it is unpacked", start)
            markup = part.replace(b"\0", b"")
            # Entities could expand without bound, and no spreadsheet program writes them.
            if b"<!DOCTYPE" in markup:
                raise BadZipFile(name)
            weight = 1 if _CELL_PARTS.fullmatch(name) else _OTHER_WEIGHT
            elements += weight * (markup.count(b"<") - markup.count(b"</"))
            if elements > limits.WORKBOOK_ELEMENTS:
                raise too_large(limits.WORKBOOK_ELEMENTS, "cells, values and styles", start)
            target.writestr(name, _STRICT.sub(_USUAL, part))
    return unpacked
