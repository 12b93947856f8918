"""Lays text out to the terminal's width: wrapped lines, flowing lists and labelled rows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from rulec.common.text import in_a_row
from rulec.terminal.console import make_console

_NARROWEST = 30
_WIDEST = 120
_TALLEST = 6
_LONGEST_TIED = 20
# Stands for a space until a line is printed. `rich` would break a line at a no-break space.
_TIE = "\ue000"
# Japanese and Chinese have no spaces. A line may end after any of their characters, but not before
# what closes or lengthens it, and never inside a number.
_WIDE = "\u2e80-\ua4cf\uf900-\ufaff\uff01-\uff60"
_CLOSING = "、。，．・：；？！）」』】ー～ぁぃぅぇぉっゃゅょァィゥェォッャュョ々"
_UNBROKEN = re.compile(
    rf"[（「『【]*(?:[{_WIDE}]|[^\s{_WIDE}]+)(?:{_TIE}[^\s{_WIDE}]*|[{_CLOSING}])* *|\s"
)
_HAS_WIDE = re.compile(f"[{_WIDE}]").search


def unbroken(words: str) -> str:
    """Words that a `Screen` keeps on one line, such as `cost 3`."""
    return words.replace(" ", _TIE) if len(words) < _LONGEST_TIED else words


class Screen:
    def __init__(self) -> None:
        self.console = make_console()
        self.width = self.console.width = min(max(self.console.width, _NARROWEST), _WIDEST)

    def line(self, text: str | Text = "", *, indent: int = 0, style: str = "") -> None:
        self.hanging(Text(" " * indent), Text.assemble(text, style=style))

    def heading(self, title: str) -> None:
        dash = "-" if self.console.options.ascii_only else "─"
        text = Text.assemble((dash * 2, "dim"), (f" {title} ", "bold"))
        self.line(text.append(dash * (self.width - text.cell_len), "dim"))

    def hanging(self, lead: Text, text: Text, indent: int | None = None) -> None:
        """Text after a lead. Further lines are indented, by default to where the text starts."""
        indent = lead.cell_len if indent is None else indent
        for part in self._wrapped(text, self.width - max(indent, lead.cell_len)):
            self._print(lead + part)
            lead = Text(" " * indent)

    def flow(self, lead: Text, items: Sequence[Text], indent: int, comma: str = "") -> None:
        """Items between commas. A line breaks inside an item only if that alone is too long."""
        between = comma or in_a_row(["", ""])
        comma, space = between.rstrip(), " " * between.endswith(" ")
        *before, line = self._wrapped(lead, self.width)
        for part in before:
            self._print(part)
        for number, item in enumerate(items, 1):
            item = item + comma if number < len(items) else item
            if line.cell_len + len(space) + item.cell_len <= self.width:
                line += Text(space) + item
                continue
            *whole, last = self._wrapped(item, self.width - indent)
            self._print(line)
            for part in whole:
                self._print(Text(" " * indent) + part)
            line = Text(" " * indent) + last
        self._print(line)

    def details(self, rows: Sequence[tuple[Text, Text]], indent: int) -> None:
        """Labels, each with its description in a second column."""
        room = self.width // 2 - indent
        fitting = [label.cell_len for label, about in rows if about and label.cell_len <= room]
        column = indent + max(fitting, default=2) + 2
        for label, about in rows:
            lead = Text(" " * indent) + label
            if about and label.cell_len <= room:
                self.hanging(lead + " " * (column - lead.cell_len), about)
                continue
            self.line(label, indent=indent)
            if about:
                self.line(about, indent=column)

    def grid(self, items: Sequence[Text], indent: int) -> None:
        """Short items in columns, read downwards."""
        cell = max((item.cell_len for item in items), default=0) + 2
        across = max((self.width - indent + 2) // cell, 1)
        fewest = -(-len(items) // across)
        height = max(fewest, len(items) if len(items) <= _TALLEST else _TALLEST - 2)
        for row in range(height):
            cells = (item + " " * (cell - item.cell_len) for item in items[row::height])
            line = Text().join(cells)
            line.rstrip()
            self.line(line, indent=indent)

    def _wrapped(self, text: Text, width: int) -> list[Text]:
        """`rich` knows only spaces, and cuts a longer word wherever the line is full."""
        ends, used = list[int](), 0
        for piece in _UNBROKEN.finditer(text.plain) if _HAS_WIDE(text.plain) else ():
            if used and used + cell_len(piece[0].rstrip()) > width:
                ends.append(piece.start())
                used = 0
            used = 0 if piece[0] == "\n" else used + cell_len(piece[0])
        return [line for part in text.divide(ends) for line in part.wrap(self.console, width)]

    def _print(self, line: Text) -> None:
        line.rstrip()
        line.plain = line.plain.replace(_TIE, " ")
        self.console.print(line, soft_wrap=True)
