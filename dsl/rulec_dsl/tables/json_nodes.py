"""JSON as the tree that YAML gives. Python's `json` cannot say where in the file a value is."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

import yaml

from rulec_dsl import limits
from rulec_dsl.tables.cells import Page
from rulec_dsl.tables.problems import TableRefused, too_large
from rulec_dsl.tables.yaml_nodes import LEVELS, Builder, DataNode

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s,:\[\]{}]+')
_HELP = (
    "Keys and words stand in double quotes, with commas between items and none after the last. "
    "JSON has no comments."
)


def read_json(page: Page) -> DataNode | None:
    if not page.text.strip():
        return None
    try:
        json.loads(page.text, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        at = min(error.pos, len(page.text.rstrip()))
        message = "This cannot be read as JSON."
        raise TableRefused("bad-json", message, page.span(at, at + 1), _HELP) from None
    except RecursionError:
        raise too_large(limits.YAML_DEPTH, LEVELS, page.span()) from None
    builder = Builder(page)
    for event in _events(page.text):
        builder.take(event)
    return builder.documents[0]


def _events(text: str) -> Iterator[yaml.Event]:
    for token in _TOKEN.finditer(text):
        start, end = (yaml.Mark("", at, 0, 0, None, 0) for at in token.span())
        match token[0]:
            case "[":
                yield yaml.SequenceStartEvent(None, None, True, start, end)
            case "{":
                yield yaml.MappingStartEvent(None, None, True, start, end)
            case "]" | "}":
                yield yaml.CollectionEndEvent(start, end)
            case word:
                style = '"' if word[0] == '"' else None
                value = json.loads(word, strict=False) if style else word
                yield yaml.ScalarEvent(None, None, (True, True), value, start, end, style)
