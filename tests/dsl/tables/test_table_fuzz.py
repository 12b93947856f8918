import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulec_dsl import limits, tables
from rulec_dsl.tables.cells import CONTROL, Page
from rulec_dsl.tables.delimited import split
from tests.support.tables import PLAIN, RICH, deck, table, workbook

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
SAMPLES = {
    "cards.csv": b'T\nname,Qty,silk,cost cotton,home,borders\nA,2,1,3,sea,"sea, forest"\nB,,,,-,\n',
    "cards.yaml": b"- &a {name: A, cost: {silk: 1}}\n- <<: *a\n  name: B\n  steps:\n  - 1\n",
    "cards.json": b'[{"Title": "A", "Num": 2, "cost": {"silk": 1}, "steps": [1]}, {"silk": null}]',
    "cards.tsv": b"silk\thome\tNum\tAmount\n1\tsea\t2\t3\n1\tsea\t2\t\n",
    "deck.dec": b"Mine\n\nDeck\nFolk (2)\n2 No (A1) 7 *F*\n//Side\nSB: 1 No\n-Lands(2)-\n2 cards\n",
    "cards.xlsx": workbook(Lands=[["name", "copies"], ["A", 2]]),
    "deck.txt": b"main:\n4x Night Porter # good\n[locales]\nOld Mill x2\n",
    "deck.yaml": b"main:\n- 2 No\n- {name: No, qty: 1}\n- No: 2\nlocales: &a\n  Old Mill: 1\n",
}
PIECES = [
    *(sign.encode() for sign in "\"',;:\t\n\r -#[]{}&*!|>?~\\\0\x1b\x85\u2028\ufeffワ²٣"),
    *(b"\xff", b"\xff\xfe", b"\x83", b": ", b"\n- ", b"*a", b"<<: ", b"name", b"null", b"9" * 5000),
]
edits = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 6), st.sampled_from([b"", *PIECES])),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(edits=edits)
def test_mutated_files_give_cards_or_diagnostics(name, edits):
    data = SAMPLES[name]
    for where, cut, piece in edits:
        at = where * len(data) // 1000
        data = data[:at] + piece + data[at + cut :]
    if name.startswith("deck"):
        result, diagnostics = deck(data, name)
    else:
        read = table(data, name, RICH)
        result, diagnostics = read.rows, read.diagnostics
    assert result or diagnostics
    for problem in diagnostics:
        assert problem.column <= len(problem.span.source.lines[problem.line - 1]) + 1
        assert not CONTROL.search(problem.message + problem.help)


@seeded
@given(
    rows=st.lists(st.lists(st.text('a ",;\t\n', max_size=5), max_size=4), max_size=4),
    delimiter=st.sampled_from(",;\t"),
)
def test_cells_are_split_as_the_csv_module_wrote_them(rows, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, lineterminator="\n").writerows(rows)
    read = {
        (record.number, position): cell.text
        for record in split(Page("", saved.getvalue()), delimiter)
        for position, cell in record.cells.items()
    }
    assert read == {
        (number, position): text
        for number, row in enumerate(rows, 1)
        for position, text in enumerate(row)
        if text.strip()
    }


ALIASES = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)
)
TOO_LARGE = {
    "aliases.yaml": ALIASES,
    "nesting.yaml": "[" * 100_000,
    "bytes.csv": " " * (limits.FILE_BYTES + 1),
    "columns.csv": "name" + ",a" * limits.TABLE_COLUMNS,
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_limits(name):
    assert [d.code for d in table(TOO_LARGE[name], name, PLAIN).diagnostics] == ["table-too-large"]


def test_reading_stops_after_many_errors():
    found = table("name\n" + "A\n" * 1000, kind=PLAIN).diagnostics
    assert (len(found), found[-1].code) == (limits.TABLE_ERRORS + 1, "too-many-table-errors")


def test_every_code_is_documented():
    source = "".join(path.read_text("utf-8") for path in Path(tables.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'(?:Refused|Fault|\.error|\.warn)\(\s*"([a-z-]+)"', source))
    page = (Path(__file__).parents[3] / "docs/errors/tables.md").read_text("utf-8")
    assert codes == set(re.findall(r"^### (\S+)", page, re.MULTILINE))
