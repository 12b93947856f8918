"""What the editor has said that it understands. Silence means the protocol's first version."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

from attrs import frozen
from lsprotocol import types as lsp

# Both the kinds of symbol and the kinds of completion began as these.
_FIRST_KINDS = range(1, 19)


@frozen
class Supports:
    markdown_hover: bool
    related_places: bool
    nested_symbols: bool
    quick_fixes: bool
    preferred_fixes: bool
    symbol_kinds: Collection[int]
    completion_kinds: Collection[int]

    @classmethod
    def of(cls, capabilities: lsp.ClientCapabilities) -> Supports:
        says = partial(_said, capabilities)
        # The formats come in the editor's order of preference.
        formats = says("hover.content_format") or [lsp.MarkupKind.PlainText]
        return cls(
            markdown_hover=formats[0] == lsp.MarkupKind.Markdown,
            related_places=bool(says("publish_diagnostics.related_information")),
            nested_symbols=bool(says("document_symbol.hierarchical_document_symbol_support")),
            quick_fixes=says("code_action.code_action_literal_support") is not None,
            preferred_fixes=bool(says("code_action.is_preferred_support")),
            symbol_kinds=says("document_symbol.symbol_kind.value_set") or _FIRST_KINDS,
            completion_kinds=says("completion.completion_item_kind.value_set") or _FIRST_KINDS,
        )


def _said(capabilities: lsp.ClientCapabilities, name: str) -> Any:
    found: Any = capabilities.text_document
    for part in name.split("."):
        found = None if found is None else getattr(found, part)
    return found
