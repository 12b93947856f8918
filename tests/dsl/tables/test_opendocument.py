"""The markup is as LibreOffice Calc 7.4 saves it."""

import io
import zipfile

import pytest

from rulec_dsl.model import TEXT
from tests.support.tables import cards, field, kind_of, table

KIND = kind_of(field("says", TEXT, ""))
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
CALC = 'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
HIDDEN = (
    '<office:automatic-styles><style:style style:name="ta2"><style:table-properties '
    'table:display="false"/></style:style></office:automatic-styles>'
)


def cell(shown, attributes='office:value-type="string"', before=""):
    return f"<table:table-cell {attributes}>{before}<text:p>{shown}</text:p></table:table-cell>"


def number(value, shown, type_="float", more=""):
    return cell(shown, f'office:value-type="{type_}" office:value="{value}" {more}')


def row(*cells, times=1):
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    start = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{start}{''.join(cells)}{rest}</table:table-row>"


def read(*rows, prologue="", **more):
    header = row(cell("name"), cell("copies"), cell("says"))
    content = (
        f"{prologue}<office:document-content {SPACES} {CALC}>{HIDDEN}"
        '<office:body><office:spreadsheet><table:table table:name="Lands">'
        f"{row(times=2)}{header}{''.join(rows)}{row(times=1048000)}</table:table>"
        f'<table:table table:name="Old" table:style-name="ta2">{header}{row(cell("Imp"))}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
    return table(saved.getvalue(), "cards.ods", KIND, **more)


def test_cells_are_read_as_in_excel():
    comment = "<office:annotation><text:p>Too strong</text:p></office:annotation>"
    words = 'a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c'
    result = read(
        row(cell("Glade", before=comment), number(1000, "1,000"), cell(words)),
        row(number(7, "007"), number(2, "2", more='table:number-columns-repeated="2"')),
        row(cell("Fen"), number(5, "5%"), number(0.05, "5.0%", "percentage")),
    )
    assert [found[:3] for found in cards(result)] == [
        ("Glade", 1000, {"says": "a  b\nc"}),
        ("007", 2, {"says": "2"}),
        ("Fen", 5, {"says": "5%"}),
    ]
    assert [found.span.line for found in result.rows] == [4, 5, 6]


def test_a_hidden_sheet_is_read_when_it_is_named():
    assert cards(read(sheet="old"))[0][0] == "Imp"


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        (cell("1/2/20", 'office:value-type="date" office:date-value="2020-01-02"'), "date-cell"),
        (cell("#DIV/0!", 'office:value-type="string" calcext:value-type="error"'), "formula-error"),
        ('<table:table-cell table:formula="of:=1+1"/>', "uncomputed-formula"),
        (
            number(1, "1", more='table:number-columns-spanned="2"') + "<table:covered-table-cell/>",
            "merged-cell",
        ),
        (number(1, "1", more='table:number-columns-repeated="999999999999"'), "table-too-large"),
        ("<table:table-cell>", "bad-workbook"),
    ],
)
def test_cells_without_a_plain_value_name_the_cause(cells, code):
    assert [d.code for d in read(row(cell("Fen"), cells)).diagnostics] == [code]


def test_repeats_and_entities_are_bounded():
    endless = row(cell("x" * 1000), times=10**12)
    assert [d.code for d in read(endless).diagnostics] == ["table-too-large"]
    entity = '<!DOCTYPE a [<!ENTITY b "c">]>'
    assert [d.code for d in read(prologue=entity).diagnostics] == ["bad-workbook"]
