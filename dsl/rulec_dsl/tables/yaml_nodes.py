"""YAML as a tree of plain text, built from the parser's events so that its size can be bounded.

Nothing is given a type here: `No` and `007` stay as they were written.
"""

from __future__ import annotations

import re
from typing import Literal

import yaml
from attrs import Factory, define

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.cells import Cell, Fault, Page, quoted
from rulec_dsl.tables.problems import TableRefused, too_large

_QUOTE_IT = "Words that hold `: `, or that start with a sign such as `*` or `[`, need quotes."
LEVELS = "levels inside one another"
_ODD_SPACE = re.compile(r"^[- ]*+[\w ]*+:([\u00a0\u3000])", re.MULTILINE)
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")}
_MAPPING = Fault(
    "bad-cell", "holds `key: value` pairs, but should be a value.", "If it is words, quote them."
)


@define(eq=False)
class DataNode:
    """`size` and `characters` count what an alias to this node would stand for."""

    shape: Literal["text", "list", "mapping"]
    page: Page
    start: int
    end: int
    text: str = ""
    plain: bool = False
    items: list[DataNode] = Factory(list)
    pairs: list[tuple[DataNode, DataNode]] = Factory(list)
    size: int = 1
    characters: int = 0
    depth: int = 0

    @property
    def span(self) -> Span:
        return self.page.span(self.start, self.end)

    @property
    def is_null(self) -> bool:
        return self.plain and self.text in ("", "~", "null", "Null", "NULL")

    @property
    def cell(self) -> Cell:
        fault = _MAPPING if self.shape == "mapping" else None
        items = tuple(item.cell for item in self.items) if self.shape == "list" else None
        return Cell(self.text, self.page, self.start, self.end, fault, items, self.is_null)


def read_yaml(page: Page) -> DataNode | None:
    """The file's one document, if it has any."""
    builder = Builder(page)
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    if unprintable := yaml.reader.Reader.NON_PRINTABLE.search(page.text):
        message = f"There is an invisible control character here (U+{ord(unprintable[0]):04X})."
        raise TableRefused("bad-yaml", message, page.span(*unprintable.span()), "Delete it.")
    try:
        for event in yaml.parse(page.text, Loader=loader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise _unreadable(page, error) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise TableRefused("bad-yaml", "This cannot be read as YAML.", page.span()) from None
    documents = [node for node in builder.documents if not node.is_null]
    if documents[1:]:
        message = "A second YAML document starts here."
        raise TableRefused("bad-yaml", message, documents[1].span, "Remove the `---` above it.")
    return documents[0] if documents else None


def _unreadable(page: Page, error: yaml.MarkedYAMLError) -> TableRefused:
    context = error.context or ""
    # The parser notices an open quote or bracket, or a missing colon, only further on.
    opened = any(words in context for words in ("quoted", "flow", "simple key"))
    mark = (error.context_mark if opened else None) or error.problem_mark
    at = min(mark.index if mark else 0, len(page.text.rstrip()))
    span = page.span(at, at + 1)
    if "depth" in (error.problem or ""):
        return too_large(limits.YAML_DEPTH, LEVELS, span)
    line = page.source.lines[span.line - 1]
    indent = line[: len(line) - len(line.lstrip())]
    if odd_space := _ODD_SPACE.search(page.text, 0, at + len(line)):
        span = page.span(*odd_space.span(1))
        help = "This is a wide or non-breaking space. Type an ordinary one."
    elif line.startswith("```"):
        help = "Delete the lines of backticks."
    elif indent.strip(" "):
        help = "Indent with ordinary spaces, not with tabs or wide spaces."
    elif "escape" in (error.problem or ""):
        help = "Between double quotes, a backslash is written twice."
    elif "quoted" in context:
        help = "This quote is never closed."
    elif "flow" in context:
        help = "Check that this bracket is closed, and that commas stand between its items."
    elif opened:
        help = "A colon and a space should follow the key."
    else:
        help = f"Check that it lines up with the lines around it. {_QUOTE_IT}"
    return TableRefused("bad-yaml", "This line cannot be read as YAML.", span, help)


class Builder:
    def __init__(self, page: Page) -> None:
        self.documents: list[DataNode] = []
        self._page = page
        self._open: list[tuple[DataNode, str | None]] = []
        self._anchors: dict[str, DataNode] = {}
        self._size = self._characters = 0

    def take(self, event: yaml.Event) -> None:
        assert event.start_mark is not None and event.end_mark is not None
        start, end = event.start_mark.index, event.end_mark.index
        page = self._page
        tag = getattr(event, "tag", None)
        if tag is not None and tag not in _TAGS:
            message = "A value that starts with `!` is a YAML tag, and those are not read."
            raise TableRefused(
                "bad-yaml", message, page.span(start, end), "Put the words in quotes."
            )
        if isinstance(event, yaml.ScalarEvent):
            while end > start and page.text[end - 1] == "\n":
                end -= 1
            node = DataNode("text", page, start, end, event.value, not event.style and not tag)
            node.characters = len(node.text)
            self._count(node, start, end)
            self._attach(node, event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"Nothing above is marked {quoted(f'&{event.anchor}')}."
                raise TableRefused("bad-yaml", message, page.span(start, end), _QUOTE_IT)
            node = self._anchors[event.anchor]
            self._count(node, start, end)
            self._attach(node, None)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = DataNode("list" if is_list else "mapping", page, start, end, depth=1)
            self._count(node, start, end)
            self._open.append((node, event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            node, anchor = self._open.pop()
            # A block ends where the next thing starts; its last value is the better end.
            node.end = end if end > start else max([node.end, *(i.end for i in node.items)])
            if node.shape == "mapping":
                node.pairs, node.items = self._pairs(node.items), []
            self._attach(node, anchor)

    def _count(self, node: DataNode, start: int, end: int) -> None:
        self._size += node.size
        self._characters += node.characters
        for count, limit, things in (
            (self._size, limits.TABLE_CELLS, "values, counting what its aliases repeat"),
            (self._characters, limits.TABLE_CHARACTERS, "characters, with its aliases written out"),
            (len(self._open) + node.depth, limits.YAML_DEPTH, LEVELS),
        ):
            if count > limit:
                raise too_large(limit, things, self._page.span(start, end))

    def _attach(self, node: DataNode, anchor: str | None) -> None:
        if anchor is not None:
            self._anchors[anchor] = node
        if not self._open:
            self.documents.append(node)
            return
        parent = self._open[-1][0]
        parent.items.append(node)
        parent.size += node.size
        parent.characters += node.characters
        parent.depth = max(parent.depth, node.depth + 1)

    def _pairs(self, items: list[DataNode]) -> list[tuple[DataNode, DataNode]]:
        own: dict[str, tuple[DataNode, DataNode]] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if key.shape != "text":
                raise TableRefused("bad-yaml", "A key must be words.", key.span, _QUOTE_IT)
            if value.is_null and not value.text and not self._has_colon(key):
                raise TableRefused(
                    "bad-yaml",
                    f"{quoted(key.text)} should be followed by a colon, a space and a value.",
                    key.span,
                    "Between `{` and `}`, words that hold a comma need quotes.",
                )
            if key.text in own:
                message = f"{quoted(key.text)} is given twice."
                raise TableRefused("duplicate-key", message, key.span, first=own[key.text][0].span)
            own[key.text] = (key, value)
        if "<<" in own and own["<<"][0].plain:
            merged = own.pop("<<")[1]
            for base in merged.items if merged.shape == "list" else [merged]:
                if base.shape != "mapping":
                    raise TableRefused(
                        "bad-yaml", "`<<` can only merge `key: value` pairs.", base.span
                    )
                for pair in base.pairs:
                    own.setdefault(pair[0].text, pair)
        return list(own.values())

    def _has_colon(self, key: DataNode) -> bool:
        return self._page.text[key.end : key.end + 200].lstrip().startswith(":")
