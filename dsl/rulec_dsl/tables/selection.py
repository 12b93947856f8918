"""Which rows of a table are cards of one kind."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from rulec_dsl.diagnostics import Span
from rulec_dsl.suggestions import nearest
from rulec_dsl.tables.cells import all_quoted, quoted
from rulec_dsl.tables.columns import Columns, loose
from rulec_dsl.tables.layout import Entry
from rulec_dsl.tables.problems import Problems, TableRefused
from rulec_dsl.tables.stated import heading_key, under_the_line

_IS = ' is "…" or "…"'


@frozen
class _Claim:
    """The rows with one of `values` under the header `key`. It is `guessed` from a kind's name."""

    key: str
    values: dict[str, str]
    guessed: bool = False

    def takes(self, entry: Entry) -> bool:
        return loose(entry.words(self.key)) in self.values


def own_rows(
    entries: Sequence[Entry], columns: Columns, start: Span, problems: Problems
) -> tuple[list[Entry], int, str | None]:
    """The kind's entries, how many no line takes, and the key of the header that decides."""
    readers = [columns, *columns.others]
    kinds = sorted({reader.kind.name for reader in readers})
    if not entries or not (kinds[1:] or columns.stated.rows):
        return list(entries), 0, None
    by_kind = _column_of_kinds(entries, columns, kinds)
    own, *others = (_claim(reader, columns, by_kind) for reader in readers)
    if own is None:
        raise TableRefused(
            "shared-table",
            f"This table is read as {all_quoted(kinds)} cards, "
            "and no column says which each row is.",
            start,
            f"For each kind, {under_the_line('rows where', 'Type', _IS)}, "
            "with your own column's heading and what it says of that kind.",
        )
    claims = [own, *filter(None, others)]
    left = [
        entry
        for entry in entries
        if not any(claim.takes(entry) for claim in claims) and not entry.is_total(columns.name)
    ]
    if None not in others:
        _report_left(left, claims, columns, problems)
    return [entry for entry in entries if own.takes(entry)], len(left), own.key


def _spellings(kind: str) -> dict[str, str]:
    return {loose(kind + ending): kind for ending in ("", "s", " card")}


def _column_of_kinds(entries: Sequence[Entry], columns: Columns, kinds: list[str]) -> str | None:
    """The header under which most rows name a kind."""
    names = {spelling for kind in kinds for spelling in _spellings(kind)}
    counts = dict.fromkeys(columns.headers, 0)
    for entry in entries:
        for key in entry.headed.keys() & counts.keys():
            counts[key] += loose(entry.words(key)) in names
    counts.pop(columns.sources.get(columns.name, ""), None)
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best and counts[best] else None


def _claim(reader: Columns, table: Columns, by_kind: str | None) -> _Claim | None:
    if rows := reader.stated.rows:
        return _Claim(heading_key(rows.heading), {loose(value): value for value in rows.values})
    if implied := reader.stated.implied:
        column = reader.by_title.get(implied.heading)
        keys = (key for key, cell in table.headers.items() if column in reader.meanings(cell.text))
        if (key := next(keys, None)) and by_kind in (None, key):
            named = _spellings(reader.kind.name) if by_kind else {}
            return _Claim(key, named | {loose(value): value for value in implied.values})
    return _Claim(by_kind, _spellings(reader.kind.name), guessed=True) if by_kind else None


def _report_left(
    left: Sequence[Entry], claims: Sequence[_Claim], columns: Columns, problems: Problems
) -> None:
    """A row that was probably not left out on purpose."""
    key = claims[0].key
    if key not in columns.headers:
        return
    heading = columns.headers[key].text
    known = [value for claim in claims if claim.key == key for value in claim.values.values()]
    firsts = {entry.words(key): entry for entry in reversed(left)}
    for words, entry in reversed(firsts.items()):
        if problems.is_full:
            break
        meant = nearest(words, known)
        is_guess = any(claim.guessed for claim in claims)
        if not (meant or is_guess or (not words and columns.others)):
            continue
        message = f"No `cards` line takes the rows whose {quoted(heading)} is "
        message += f"{quoted(words)}." if words else "blank."
        advice = under_the_line("rows where", heading, _IS)
        help = (
            f"Did you mean {quoted(meant)}?" if meant else f"To say what each kind takes, {advice}."
        )
        problems.warn("unread-row", message, entry.headed.get(key, entry.whole).span, help)
