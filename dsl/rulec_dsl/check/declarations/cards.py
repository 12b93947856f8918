"""`cards` lines and their tables, and deck lists."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from functools import partial

from attrs import Factory, define, evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.declarations import card_names, table_lines
from rulec_dsl.check.load.sources import Location
from rulec_dsl.check.typing import expressions
from rulec_dsl.check.typing.context import Context, Scope
from rulec_dsl.check.typing.types import UNKNOWN, is_unknown
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.suggestions import fold
from rulec_dsl.syntax import nodes as n
from rulec_dsl.tables import CardTable, Row, read_deck, read_table
from rulec_dsl.tables.stated import Stated
from rulec_dsl.words import listed_names, quote


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path.replace("\\", "/")))[0]


@define(eq=False)
class _Use:
    """One way to read a table. A line with no block of its own joins the first of its kind."""

    location: Location
    kind: m.Kind
    stated: Stated
    lines: list[n.Cards]
    faces: tuple[str, ...] | None = None


@define
class CardChecker:
    """Reads each table once for a kind. `overrides` are read instead of files with their stems."""

    ctx: Context
    overrides: Mapping[str, tuple[str, bytes]]
    rows: dict[str, Row] = Factory(dict)
    readings: list[m.TableReading] = Factory(list)
    _lines: list[tuple[n.Cards, tuple[str, ...]]] = Factory(list)
    _tables: dict[tuple[Location, str | None], list[_Use]] = Factory(dict)
    _replaced: list[_Use] = Factory(list)
    _rows_used: int = 0
    _folded: dict[str, m.Face] = Factory(dict)
    _said: set[tuple[str, int, int, str]] = Factory(set)

    def read(self) -> None:
        ctx = self.ctx
        ctx.faces_missing = ctx.program.may_have("cards")
        lines = ctx.program.of(n.Cards)
        by_block = sorted(range(len(lines)), key=lambda at: not _has_block(lines[at]))
        uses = {at: self._use(lines[at]) for at in by_block}
        for use in dict.fromkeys(filter(None, uses.values())):
            use.stated = table_lines.as_used(use.stated, use.lines)
        ctx.faces_missing |= None in uses.values()
        self._lines = [(node, self._faces(node, uses[at])) for at, node in enumerate(lines)]
        for use in self._replaced:
            self._recall(use)
        ctx.tables_read = True
        card_names.CardNames(ctx).check_all()
        stems = dict.fromkeys(stem(node.file.value) for node in lines)
        for name in self.overrides:
            if name not in stems and not ctx.program.may_have("cards"):
                message = f"The game has no card table called `{name}`."
                help = f"It has {listed_names(stems) or 'none'}."
                ctx.report.unknown("unknown-table", message, name, ctx.program.start, stems, help)

    def _use(self, node: n.Cards) -> _Use | None:
        ctx, name = self.ctx, node.kind.text
        if name in ctx.kinds:
            ctx.symbols.refer("kind", name, node.kind.span)
        else:
            help = f"Declare it with `card {name}:` and its fields."
            message = f"There is no kind of card called `{name}`."
            ctx.unknown("unknown-kind", message, node.kind, ctx.kinds, help)
        location = ctx.program.locate(node.file)
        if not location or name not in ctx.kinds:
            return None
        kind = m.Kind(name, ctx.fields[name], ctx.kinds[name])
        if ctx.program.may_declare(name) or any(is_unknown(f.type) for f in kind.fields.values()):
            ctx.program.read(location, node.file.span)
            return None
        stated = table_lines.check_block(node, kind, ctx)
        if stated is None:
            return None
        uses = self._tables.setdefault((location, node.sheet.value if node.sheet else None), [])
        for use in uses:
            if use.kind.name == name and (use.stated == stated or not _has_block(node)):
                use.lines.append(node)
                return use
        if len(uses) == limits.TABLE_READINGS:
            message = f"A table may be read in at most {limits.TABLE_READINGS} different ways."
            ctx.report.error("too-many-cards", message, node.span, "Split the table.")
            return None
        uses.append(_Use(location, kind, stated, [node]))
        return uses[-1]

    def _faces(self, node: n.Cards, use: _Use | None) -> tuple[str, ...]:
        if use is None:
            return ()
        if use.faces is None:
            replacement = self.overrides.get(stem(node.file.value))
            if replacement:
                self._replaced.append(use)
            rows = self._rows(use, replacement)
            use.faces = tuple(row.name for row in rows if self._add(row, use.kind.name))
        if self._rows_used <= limits.ROWS_USED < self._rows_used + len(use.faces):
            message = f"The `cards` lines may go through at most {limits.ROWS_USED:,} rows in all."
            self.ctx.report.error("too-many-cards", message, node.span, "Join some of the lines.")
        self._rows_used += len(use.faces)
        return use.faces

    def _recall(self, use: _Use) -> None:
        """Adds the cards of a table that was replaced, so that what names them still checks."""
        ctx = self.ctx
        reported, read, missing = len(ctx.report.diagnostics), len(self.readings), ctx.faces_missing
        for row in self._rows(use, None):
            if row.name not in ctx.faces:
                face = m.Face(use.kind.name, row.name, 0, row.fields, (), row.text, row.span)
                ctx.faces[row.name], self.rows[row.name] = face, row
                ctx.gone.add(row.name)
        del ctx.report.diagnostics[reported:], self.readings[read:]
        ctx.faces_missing = missing

    def _rows(self, use: _Use, replacement: tuple[str, bytes] | None) -> tuple[Row, ...]:
        ctx, node = self.ctx, use.lines[0]
        sheet = node.sheet.value if node.sheet else None
        others = [(u.kind, u.stated) for u in self._tables[use.location, sheet] if u is not use]
        encoding = node.encoding.value if node.encoding and not replacement else None
        file = replacement or ctx.program.read(use.location, node.file.span)
        if not file:
            ctx.faces_missing = True
            return ()
        reader = ctx.program.cache.remembering(read_table) if ctx.program.cache else read_table
        read = partial(reader, *file, use.kind, ctx.enums, sheet=sheet, encoding=encoding)
        table = read(stated=use.stated, others=others)
        absent = list(table_lines.absent_headings(node, table.headings)) if table.headings else []
        if absent and replacement:
            # Another file may have the plain headings.
            table = read(stated=table_lines.without(use.stated, absent), others=others)
        elif absent:
            for text in absent:
                table_lines.report_absent(text, table.headings, ctx)
            table = CardTable(
                (), tuple(d for d in table.diagnostics if d.code == "guessed-encoding")
            )
            ctx.faces_missing = True
        if not table.rows and any(found.severity == "error" for found in table.diagnostics):
            ctx.faces_missing = True
        # Kinds that share a table find the same faults in it.
        said = {(d.file, d.line, d.column, d.message): d for d in table.diagnostics}
        new = tuple(found for key, found in said.items() if key not in self._said)
        self._said.update(said)
        ctx.report.diagnostics += new
        self.readings.append(
            m.TableReading(
                use.kind.name, file[0], sheet, table.renamed, table.unread, table.unread_rows, new
            )
        )
        return table.rows

    def _add(self, row: Row, kind: str) -> bool:
        ctx = self.ctx
        face = m.Face(kind, row.name, row.copies, row.fields, (), row.text, row.span)
        first = self._folded.setdefault(fold(row.name), face)
        if first is not face and first.kind == kind and _is_same(self.rows[first.name], row):
            return True
        if first is not face and first.kind != kind and _place(first.span) == _place(row.span):
            message = f"This row is read as two kinds of card, {first.kind} and {kind}."
            help = "Give each kind's `cards` line a `rows where` that leaves out the other's rows."
            ctx.report.error("duplicate-card", message, row.span, help)
            return False
        if first is not face:
            ctx.report.error(
                "duplicate-card",
                f"There is already a card called {quote(first.name)}.",
                row.span,
                "A name belongs to one row in the whole game. Rename one of the two.",
                Related("The first is here.", first.span),
            )
            return False
        if len(ctx.faces) == limits.CARD_NAMES:
            message = f"A game may have at most {limits.CARD_NAMES:,} different cards."
            ctx.report.error("too-many-cards", message, row.span)
        ctx.faces[row.name], self.rows[row.name] = face, row
        ctx.symbols.define("card", row.name, row.span, m.CardType(frozenset({kind})), row.text)
        return True

    def sources(self) -> Iterator[m.CardSource]:
        ctx, total = self.ctx, 0
        for node, faces in self._lines:
            scope, kind = Scope(ctx), node.kind.text
            faces = card_names.fronts(faces, ctx)
            card = m.CardType(frozenset({kind})) if kind in ctx.kinds else UNKNOWN
            this = scope.provide("this", card, node.span)
            condition = expressions.guard(node.where, scope)
            copies = expressions.expect(node.copies, scope, m.INT) if node.copies else None
            pile = node.into and _pile(node.into, node.each_player, ctx)
            if node.into and pile and kind in ctx.kinds and kind not in _kinds_in(pile):
                ctx.report.error(
                    "wrong-pile",
                    f"`{pile.name}` is {ctx.describe(pile.type)}, "
                    f"so it cannot take {ctx.describe(card)}.",
                    node.into.span,
                    "Use another pile, or add the kind to this pile's type.",
                    Related("The pile is declared here.", pile.span),
                )
            if (
                pile
                and not condition
                and self._rows_used <= limits.ROWS_USED
                and total <= limits.CARDS_IN_GAME
            ):
                total += _size(faces, copies, ctx) * (ctx.players[-1] if node.each_player else 1)
                if total > limits.CARDS_IN_GAME:
                    message = (
                        f"With this line the game has {total:,} cards, "
                        f"and it may have at most {limits.CARDS_IN_GAME:,}."
                    )
                    ctx.report.error("too-many-cards", message, node.span, "Use fewer copies.")
            into = pile.name if pile else None
            yield m.CardSource(faces, into, node.each_player, this, condition, copies, node.span)


def _has_block(node: n.Cards) -> bool:
    return bool(node.headings or node.rows)


def _place(span: Span) -> tuple[str, int, int, str]:
    """Each reading of a table has a `Source` of its own. Sheets differ by their text."""
    return span.source.name, span.line, span.column, span.source.text


def _is_same(first: Row, row: Row) -> bool:
    """Whether two lines have read one row alike."""
    places = {(one.span.source.name, one.span.line, one.span.column) for one in (first, row)}
    moved = evolve(row, span=first.span, abilities_span=first.abilities_span)
    return len(places) == 1 and moved == first


def _size(faces: tuple[str, ...], copies: m.Expr | None, ctx: Context) -> int:
    """How many cards a line makes, or 0 if that depends on the settings."""
    if copies is None:
        return sum(ctx.faces[name].copies for name in faces)
    fixed = copies.value if isinstance(copies, m.Literal) else 0
    return len(faces) * fixed if isinstance(fixed, int) else 0


def _kinds_in(pile: m.Field) -> frozenset[str]:
    return pile.type.kinds if isinstance(pile.type, m.PileType) else frozenset()


def _pile(name: n.Name, of_player: bool, ctx: Context, for_deck: bool = False) -> m.Field | None:
    owner, other = ("player", "table") if of_player else ("table", "player")
    field, text = ctx.fields[owner].get(name.text), name.text
    if field:
        ctx.symbols.refer("field", text, name.span, owner)
        if isinstance(field.type, m.PileType) and (field.index or field.grid):
            message = f"`{text}` has many places, so cards cannot start there."
            help = "Start them in a plain pile, and lay them out in `phase main`."
            ctx.report.error("wrong-pile", message, name.span, help)
        if isinstance(field.type, m.PileType):
            return field
        if not is_unknown(field.type):
            message = f"`{text}` is {ctx.describe(field.type)}, but a pile is needed here."
            ctx.report.error("wrong-type", message, name.span)
        return None
    piles = [one.name for one in ctx.fields[owner].values() if _kinds_in(one)]
    help = f"Declare it in the `{owner}` block: `{text}: pile of Card`."
    if text in ctx.fields[other] and not for_deck:
        piles = []
        help = f"Write `into {text}`." if of_player else f"Write `into each player's {text}`."
    message = f"{'A player' if of_player else 'The table'} has no pile `{text}`."
    ctx.unknown("unknown-field", message, name, piles, help)
    return None


def declare_sections(ctx: Context) -> None:
    spans: dict[str, Span] = {}
    for decks in ctx.program.of(n.Decks):
        for section in decks.sections:
            name = section.name
            _pile(section.pile, True, ctx, for_deck=True)
            if name.text in ctx.sections:
                ctx.report.duplicate(name.text, name.span, "a section", spans[name.text])
                continue
            spans[name.text] = name.span
            ctx.sections[name.text] = m.DeckSection(name.text, section.pile.text)
            ctx.symbols.define("section", name.text, name.span, m.ListType(ctx.any_card))
    for decks in ctx.program.of(n.Decks)[:1]:
        if not ctx.sections and not ctx.program.may_have("decks"):
            help = "Say where a list's cards start: `main into deck`."
            ctx.report.error("no-decks", "The decks have no sections.", decks.span, help)


def section_kinds(ctx: Context) -> dict[str, frozenset[str]]:
    """The kinds that each section takes. One whose pile has an error takes all."""
    piles = {name: ctx.fields["player"].get(found.pile) for name, found in ctx.sections.items()}
    return {name: (pile and _kinds_in(pile)) or ctx.every_kind for name, pile in piles.items()}


def deck_lists(ctx: Context) -> Iterator[m.DeckList]:
    sections, named = section_kinds(ctx), dict[str, n.Text]()
    for path in (path for decks in ctx.program.of(n.Decks) for path in decks.lists):
        first = named.setdefault(stem(path.value), path)
        if first is not path:
            ctx.report.duplicate(stem(path.value), path.span, "a deck list", first.span)
            continue
        location = ctx.program.locate(path)
        file = location and ctx.program.read(location, path.span)
        if file and sections and not ctx.faces_missing and not ctx.program.may_have("decks"):
            deck, problems = read_deck(*file, sections, ctx.faces)
            ctx.report.diagnostics += problems
            if deck:
                yield evolve(deck, name=stem(path.value))
