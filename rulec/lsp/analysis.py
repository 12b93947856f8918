"""One ruleset at one moment. Each stage is worked out when it is first needed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import rulec_dsl
from rulec.api.validation import validate
from rulec.lsp.index import NameIndex
from rulec.lsp.indexing import build_index
from rulec.lsp.overlay import Overlay
from rulec_dsl.check import Checked, check_ruleset
from rulec_dsl.check.cache import CheckCache
from rulec_dsl.check.load.sources import SourceProgram, gather
from rulec_dsl.check.report import Report
from rulec_dsl.diagnostics import Diagnostic, Source
from rulec_dsl.files import Files
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax import parse
from rulec_dsl.syntax.pieces import Piece


def path_of(source: Source) -> Path:
    """The file of a source. The standard library's are shown by a short name."""
    return Path(rulec_dsl.__file__).parent / source.name


def is_standard(source: Source) -> bool:
    return not Path(source.name).is_absolute()


class Analysis:
    def __init__(self, main: Path, buffers: Mapping[Path, str], cache: CheckCache) -> None:
        self.main = main
        self.name = main.parent.name
        self.files = Overlay(main.parent, buffers)
        self.cache = cache
        self._checked: dict[tuple[str, ...], Checked] = {}

    def with_texts(self, texts: Mapping[Path, str]) -> Analysis:
        """The same ruleset, if these files were changed."""
        return Analysis(self.main, {**self.files.buffers, **texts}, self.cache)

    @cached_property
    def program(self) -> SourceProgram:
        return gather(self.files, self.main.name, (), Report(), self.cache)

    @cached_property
    def sources(self) -> dict[Path, Source]:
        """Every rules file, those that only a variant includes too."""
        return {
            path_of(source): source
            for source in self.program.locations
            if not isinstance(source, Piece)
        }

    @cached_property
    def trees(self) -> list[n.File]:
        return [parse(source).file for source in self.sources.values()]

    def checked(self, variants: Sequence[str]) -> Checked:
        key = tuple(variants)
        if key not in self._checked:
            self._checked[key] = check_ruleset(
                self.files, self.main.name, name=self.name, variants=key, cache=self.cache
            )
        return self._checked[key]

    @property
    def plain(self) -> Checked:
        return self.checked(())

    @cached_property
    def checks(self) -> list[Checked]:
        """The plain game, then each variant."""
        return [self.plain, *(self.checked([variant]) for variant in self.program.variants)]

    @cached_property
    def validated(self) -> list[Diagnostic]:
        """All that `rulec validate` reports."""

        def checker(files: Files, main: str, variants: Sequence[str], **rest: Any) -> Checked:
            if files is self.files:
                return self.checked(variants)
            return check_ruleset(files, main, variants=variants, cache=self.cache, **rest)

        return validate(self.files, self.main.name, name=self.name, checker=checker)

    @cached_property
    def index(self) -> NameIndex:
        return build_index(self.checks, self.trees, self.program)

    def uses(self, path: Path) -> bool:
        if path.suffix.lower() == ".rules" or path in self.sources:
            return path in self.sources
        # A table that only a variant names is read only when that variant is checked.
        return bool(self.plain and self.files.has_read(path)) or bool(
            self.checks and self.files.has_read(path)
        )

    def variant_with(self, path: Path) -> str | None:
        """A variant that includes this file, if the plain game does not."""
        if not any(path_of(node.span.source) == path for node in self.program.set_aside):
            return None
        for variant in (None, *self.program.variants):
            chosen = [variant] if variant else []
            program = gather(self.files, self.main.name, chosen, Report(), self.cache)
            if any(node.span.source.name == str(path) for node in program.declarations):
                return variant
        return None
