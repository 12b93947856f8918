"""Gathers a ruleset's declarations: reads each included file once, and applies variants."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from importlib import resources
from typing import TypeVar

from attrs import Factory, define, evolve, frozen

from rulec_dsl import limits
from rulec_dsl.check.cache import CheckCache
from rulec_dsl.check.report import Report
from rulec_dsl.diagnostics import Diagnostic, Related, Source, Span
from rulec_dsl.files import Files, Unreadable, composed, folded
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax import parse, read_source
from rulec_dsl.syntax.pieces import Part, Placement
from rulec_dsl.words import listed_names

_D = TypeVar("_D")

_REPLACEABLE: dict[type, str] = {
    n.Rule: "rule",
    n.CardRule: "card rule",
    n.Ability: "ability",
    n.Value: "value",
    n.Chart: "value",
    n.Phase: "phase",
    n.Action: "action",
    n.Option: "option",
}
_TABLES = (".csv", ".tsv", ".xlsx", ".ods", ".yaml", ".yml", ".json")
_DECLARE_NOTHING = ("invariant", "look", "wording", "game", "cards", "rulec")


class StandardLibrary:
    """The files that ship with the language."""

    def read(self, path: str) -> bytes:
        if path not in self.paths():
            raise Unreadable("missing-file", f"The standard library has no file `{path}`.")
        return (resources.files("rulec_dsl") / "standard" / path).read_bytes()

    def shown(self, path: str) -> str:
        return f"standard/{path}"

    def paths(self) -> list[str]:
        folder = resources.files("rulec_dsl") / "standard"
        entries = folder.iterdir() if folder.is_dir() else ()
        return sorted(entry.name for entry in entries if entry.is_file())


STANDARD = StandardLibrary()


@frozen
class Location:
    """A file of the ruleset's folder, or of the standard library."""

    path: str
    standard: bool = False


@define(slots=False)
class SourceProgram:
    """The declarations that count, in order, with what is known of those that do not."""

    files: Files
    report: Report
    start: Span
    cache: CheckCache | None = None
    placement: Placement = Factory(Placement)
    declarations: list[n.Declaration] = Factory(list)
    locations: dict[Source, Location] = Factory(dict)
    reached: set[Location] = Factory(set)
    # For each file of the standard library, the ruleset's own `include` that led to it.
    borrowed: dict[Source, Span] = Factory(dict)
    variants: dict[str, n.Variant] = Factory(dict)
    applied: tuple[str, ...] = ()
    # Of variants that were not chosen, and what the chosen ones took out.
    set_aside: list[n.Node] = Factory(list)
    dropped: set[str] = Factory(set)
    replaced: set[str] = Factory(set)
    from_variants: set[Span] = Factory(set)
    broken_names: set[str] = Factory(set)
    broken_kinds: set[str] = Factory(set)
    broken_examples: list[Span] = Factory(list)
    # A whole file is missing, so any name may be declared in it.
    incomplete: bool = False

    def of(self, kind: type[_D]) -> list[_D]:
        return [found for found in self.declarations if isinstance(found, kind)]

    @cached_property
    def spare_words(self) -> frozenset[str]:
        """The names in what is set aside. Another choice of variants may use them."""
        nodes = (node for found in self.set_aside for node in n.walk(found))
        return frozenset(node.text for node in nodes if isinstance(node, n.Name))

    @cached_property
    def _spare_sorts(self) -> frozenset[type]:
        return frozenset(type(node) for found in self.set_aside for node in n.walk(found))

    def has_spare(self, sort: type[n.Node]) -> bool:
        return sort in self._spare_sorts

    def has_lapsed(self, invariant: n.Invariant) -> bool:
        """Whether a chosen variant took out the rule that it stands under."""
        return bool(invariant.under and invariant.under.text in self.dropped | self.replaced)

    def may_declare(self, name: str) -> bool:
        return self.incomplete or name in self.broken_names

    def may_have(self, keyword: str) -> bool:
        """Whether a declaration that starts with this word may be among those not read."""
        return self.incomplete or keyword in self.broken_kinds or "" in self.broken_kinds

    def is_standard(self, span: Span) -> bool:
        location = self.locations.get(span.source)
        return location is not None and location.standard

    def advice_on_duplicate(self, declaration: n.Node) -> str:
        if declaration.span in self.from_variants:
            return "To take its place in this variant, write `replace` at the start of the line."
        return ""

    def brought_home(self, found: Diagnostic) -> Diagnostic:
        """A designer cannot mend the standard library, so its errors stand at their own lines."""
        include = self.borrowed.get(found.span.source)
        if include is None:
            firsts = found.related if found.code == "duplicate-name" else ()
            theirs = next((self.borrowed.get(one.span.source) for one in firsts), None)
            return evolve(found, help=_advice(theirs)) if theirs else found
        there = Related("The standard library has it here.", found.span)
        for own in found.related:
            if own.span.source not in self.borrowed and found.code == "duplicate-name":
                return evolve(found, span=own.span, help=_advice(include), related=(there,))
        message = f"The standard library's `{include.text}` does not fit this game. {found.message}"
        help = "Declare what it needs. The manual's page on the standard library lists that."
        if found.code == "duplicate-name":
            help = "Another of the library's files declares the same. Include only one of them."
        elif any(one.span.source in self.borrowed for one in self.set_aside):
            help += " What you `replace` must keep its parameters and its type."
        related = (there, *found.related)
        return Diagnostic(found.severity, found.code, message, include, help, related)

    def locate(self, path: n.Text) -> Location | None:
        """The file that a path means, from the file that it is written in."""
        here = self.locations[path.span.source]
        written = path.value.replace("\\", "/")
        found = posixpath.normpath(posixpath.join(posixpath.dirname(here.path), written))
        if found.split("/")[0] in ("", "..") or written[1:2] == ":":
            self.report.error(
                "outside-folder",
                f"`{path.value}` is outside the ruleset's folder.",
                path.span,
                "Copy the file into the folder, and give its path from this file.",
            )
            return None
        if here.standard:
            return Location(found, standard=True)
        meant = self.paths_like(found)
        if len(meant) > 1:
            message = f"`{path.value}` could mean {listed_names(meant, 'or')}."
            help = "Remove or rename one. A Mac or Windows cannot tell such names apart."
            self.report.error("missing-file", message, path.span, help)
            return None
        return Location(meant[0] if meant else found)

    def paths_like(self, path: str) -> list[str]:
        """The files that fit a path best, so that a ruleset loads alike on every system."""
        alike = self._paths_by_fold.get(folded(path), [])
        if path in alike:
            return [path]
        return [one for one in alike if composed(one) == composed(path)] or alike

    @cached_property
    def _paths_by_fold(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.files.paths():
            paths.setdefault(folded(path), []).append(path)
        return paths

    def read(self, location: Location, span: Span) -> tuple[str, bytes] | None:
        """A file's shown path and its bytes. A failure is reported at `span`."""
        files = STANDARD if location.standard else self.files
        try:
            return files.shown(location.path), files.read(location.path)
        except Unreadable as problem:
            help, near = problem.help, None
            if span.source in self.locations and location.path not in (paths := files.paths()):
                meant = (path for path in paths if _same_file(path, location.path))
                near = next(meant, None) or self.report.suggest(location.path, paths)
            if near:
                folder = posixpath.dirname(self.locations[span.source].path)
                near = f'"{posixpath.relpath(f"/{near}", f"/{folder}")}"'
                help = f"Did you mean {near}?"
            self.report.error(problem.code, problem.message, span, help, replacement=near)
            return None


def _same_file(path: str, written: str) -> bool:
    """But for its folder, or an ending that was left out or has changed."""
    stems = (folded(posixpath.basename(one).split(".")[0]) for one in (path, written))
    is_table = {posixpath.splitext(one)[1] in _TABLES for one in (path, written)}
    return len(set(stems)) == 1 and (len(is_table) == 1 or "." not in written)


def gather(
    files: Files,
    main: str,
    variants: Sequence[str],
    report: Report,
    cache: CheckCache | None = None,
) -> SourceProgram:
    program = SourceProgram(files, report, Span(Source(files.shown(main), ""), 1, 1, 1, 1), cache)
    reader = _Reader(program, frozenset(variants))
    reader.add(reader.open(Location(posixpath.normpath(main)), program.start), None)
    if source := next(iter(program.locations), None):
        program.start = Span(source, 1, 1, 1, len(source.lines[0]) + 1)
    program.applied = tuple(name for name in dict.fromkeys(variants) if name in program.variants)
    _report_unknown_variants(program, variants)
    _edit(program, reader.adjustments, is_variant=False)
    _edit(program, reader.edits, is_variant=True)
    if program.applied:
        program.declarations = [
            found
            for found in program.declarations
            if not isinstance(found, n.Example) or found.span in program.from_variants
        ]
    program.set_aside += [*reader.examples, *filter(program.has_lapsed, program.of(n.Invariant))]
    reader.skim_other_variants()
    return program


class _Reader:
    def __init__(self, program: SourceProgram, chosen: frozenset[str]) -> None:
        self.program = program
        self.chosen = chosen
        self.edits: list[n.Drop | n.Replace] = []
        # Those outside any variant, which come first.
        self.adjustments: list[n.Drop | n.Replace] = []
        self.examples: list[n.Node] = []
        self.surplus = 0
        self.size = 0

    def open(self, location: Location, span: Span) -> tuple[n.Declaration, ...]:
        program = self.program
        if location in program.reached:
            return ()
        program.reached.add(location)
        if len(program.reached) > limits.FILES:
            if len(program.reached) == limits.FILES + 1:
                message = f"A ruleset may have at most {limits.FILES} `.rules` files."
                program.report.error("too-many-files", message, span, "Join some of them.")
            program.incomplete = True
            return ()
        read = program.read(location, span)
        if read is None:
            program.incomplete = True
            return ()
        source, problems = read_source(*read)
        program.locations[source] = location
        if location.standard:
            program.borrowed[source] = program.borrowed.get(span.source, span)
        program.report.diagnostics += problems
        if any(problem.severity == "error" for problem in problems):
            program.incomplete = True
            return ()
        self.size, before = self.size + len(source.text), self.size
        if self.size > limits.RULES_CHARACTERS:
            if before <= limits.RULES_CHARACTERS:
                most = f"{limits.RULES_CHARACTERS:,} characters"
                message = f"A ruleset's `.rules` files may have at most {most} in all."
                help = "Give cards that are alike one `ability`, with its numbers in a card table."
                program.report.error("file-too-large", message, span, help)
            program.incomplete = True
            return ()
        parts = self.parts(source, location)
        problems = tuple(found for part in parts for found in part.parsed.diagnostics)
        declarations = tuple(found for part in parts for found in part.parsed.file.declarations)
        program.report.diagnostics += problems
        if problems and not declarations:
            program.incomplete = True
        return declarations

    def parts(self, source: Source, location: Location) -> list[Part]:
        program = self.program
        if program.cache is None or location.standard:
            return [Part(source, parse(source))]
        parts = program.cache.parts(source)
        program.placement.add(source, parts)
        program.locations |= {part.source: location for part in parts}
        return parts

    def include(self, target: n.Text | n.Name) -> tuple[n.Declaration, ...]:
        location = None
        if isinstance(target, n.Text) and target.value.lower().endswith(_TABLES):
            help = f"A card table is read with `cards KIND from {target.span.text} into PILE`."
            message = "Only a `.rules` file can be included."
            self.program.report.error("misplaced", message, target.span, help)
        elif isinstance(target, n.Text):
            location = self.program.locate(target)
        elif f"{target.text}.rules" in STANDARD.paths():
            location = Location(f"{target.text}.rules", standard=True)
        else:
            names = [path[:-6] for path in STANDARD.paths() if path.endswith(".rules")]
            self.program.report.unknown(
                "unknown-library",
                f"The standard library has no `{target.text}`.",
                target.text,
                target.span,
                names,
                f"It has {listed_names(names)}.",
            )
        if location is None:
            self.program.incomplete = True
            return ()
        return self.open(location, target.span)

    def add(self, declarations: Iterable[n.Declaration], variant: n.Variant | None) -> None:
        program = self.program
        for found in declarations:
            match found:
                case n.Include():
                    self.add(self.include(found.target), variant)
                case n.Variant():
                    self.add_variant(found, variant)
                case n.Broken():
                    self.add_broken(found)
                case n.Drop() | n.Replace():
                    (self.edits if variant else self.adjustments).append(found)
                case _:
                    program.declarations.append(found)
                    if variant:
                        program.from_variants.add(found.span)
                    elif self.chosen and isinstance(found, n.Example):
                        self.examples.append(found)

    def add_variant(self, variant: n.Variant, outer: n.Variant | None) -> None:
        program, name = self.program, variant.name
        if outer:
            program.report.error(
                "misplaced",
                "A variant cannot stand inside another.",
                name.span,
                "Include this file outside the variant.",
                Related("This variant includes the file.", outer.name.span),
            )
        elif first := program.variants.get(name.text):
            program.report.duplicate(name.text, name.span, "a variant", first.name.span)
        elif len(program.variants) == limits.VARIANTS:
            self.surplus += 1
            if self.surplus == 1:
                message = f"A ruleset may have at most {limits.VARIANTS} variants."
                help = "A choice between numbers or names can be an `option`."
                program.report.error("too-many-variants", message, name.span, help)
        else:
            program.variants[name.text] = variant
            if name.text in self.chosen:
                self.add(variant.declarations, variant)

    def add_broken(self, broken: n.Broken) -> None:
        program = self.program
        if broken.kind == "example":
            program.broken_examples.append(broken.span)
            return
        program.broken_kinds.add(broken.kind)
        program.broken_names.update(member.text for member in broken.members)
        if broken.kind == "include":
            program.incomplete = True
        elif broken.kind in _DECLARE_NOTHING:
            pass
        elif broken.name and broken.kind:
            program.broken_names.add(_text(broken.name))
        elif broken.kind and not broken.members:
            program.incomplete = True
        else:
            program.broken_names |= broken.words

    def skim_other_variants(self) -> None:
        """Reads what the other variants include. Its faults show when they are chosen."""
        program = self.program
        reported, incomplete = len(program.report.diagnostics), program.incomplete
        others = [found for name, found in program.variants.items() if name not in self.chosen]
        waiting = [inner for variant in others for inner in variant.declarations]
        while waiting:
            found = waiting.pop()
            program.set_aside.append(found)
            if isinstance(found, n.Include):
                waiting += self.include(found.target)
        del program.report.diagnostics[reported:]
        program.incomplete = incomplete


def _report_unknown_variants(program: SourceProgram, wanted: Sequence[str]) -> None:
    game = next(iter(program.of(n.Game)), None)
    for name in wanted:
        if name not in program.variants and not program.may_declare(name):
            program.report.unknown(
                "unknown-variant",
                f"There is no variant called `{name}`.",
                name,
                game.span if game else program.start,
                program.variants,
                f"The game has {listed_names(program.variants) or 'no variants'}.",
            )


def _text(name: n.Name | n.Text) -> str:
    return name.text if isinstance(name, n.Name) else name.value


def _advice(include: Span) -> str:
    return (
        f"The standard library's `{include.text}` has it. Rename yours or, to change one of its "
        "values, phases, actions or rules, start the line with `replace`."
    )


def _named(declarations: Iterable[n.Declaration]) -> Iterator[tuple[int, str, n.Name | n.Text]]:
    """The position, sort and name of each declaration that a variant can replace."""
    for position, found in enumerate(declarations):
        if isinstance(found, n.CardRule):
            yield position, _REPLACEABLE[n.CardRule], found.card
        elif isinstance(
            found, n.Rule | n.Ability | n.Value | n.Chart | n.Phase | n.Action | n.Option
        ):
            yield position, _REPLACEABLE[type(found)], found.name


def _file(declaration: n.Node, program: SourceProgram) -> Location:
    return program.locations[declaration.span.source]


def _edit(program: SourceProgram, edits: list[n.Drop | n.Replace], is_variant: bool) -> None:
    if not edits:
        return
    declarations = program.declarations
    positions = {(sort, _text(name)): at for at, sort, name in _named(declarations)}
    edited: dict[int, n.Drop | n.Replace] = {}
    for edit in edits:
        if isinstance(edit, n.Replace):
            _, sort, name = next(_named([edit.declaration]))
        else:
            name, sort = edit.name, "rule" if isinstance(edit.name, n.Name) else "card rule"
        text, verb = _text(name), type(edit).__name__.lower()
        at = positions.get((sort, text))
        if at is None and isinstance(edit, n.Drop):
            at = positions.get(("ability", text))
        if at is None:
            if not program.may_declare(text):
                program.report.unknown(
                    "nothing-to-replace",
                    f"There is no {sort} called `{text}` to {verb}.",
                    text,
                    name.span,
                    (other for its_sort, other in positions if its_sort == sort),
                    "To add a new one, leave out `replace`." if verb == "replace" else "",
                )
            program.broken_names.add(text)
        elif not is_variant and _file(declarations[at], program) == _file(edit, program):
            program.report.error(
                "misplaced",
                f"Outside a variant, `{verb}` is for what another file declares.",
                name.span,
                "Change the declaration itself, or put this line in a `variant`.",
                Related("It is declared here.", declarations[at].span),
            )
        elif at in edited and edited[at] != edit:
            program.report.error(
                "variant-clash",
                f"The {sort} `{text}` is changed in two ways at once.",
                name.span,
                "Variants that change the same thing cannot be played together."
                if is_variant
                else "Keep one.",
                Related("The other change is here.", edited[at].span),
            )
        else:
            edited[at] = edit
            if isinstance(edit, n.Drop):
                program.dropped.add(text)
            elif sort in ("rule", "ability") and is_variant:
                program.replaced.add(text)
    program.set_aside += [declarations[at] for at in edited]
    program.declarations = []
    for at, found in enumerate(declarations):
        change = edited.get(at)
        if change is None:
            program.declarations.append(found)
        elif isinstance(change, n.Replace):
            program.declarations.append(change.declaration)
            program.from_variants.add(change.declaration.span)
