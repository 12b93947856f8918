import datetime
import io
import zipfile

import pytest

from rulec_dsl import limits
from rulec_dsl.model import TEXT
from tests.support.tables import PLAIN, cards, field, kind_of, table, workbook

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Lands"], [], [None, "Name", "Qty"], [None, "Glade", 3.0], [], [None, "007", 2]]
CARDS = [("Glade", 3, {}, ""), ("007", 2, {}, "")]


def read(data, **more):
    return table(data, "cards.xlsx", PLAIN, **more)


def rewritten(data, old, new, where=SHEET):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(where)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == where else part)
    return saved.getvalue()


def test_the_sheet_with_cards_is_found_and_lines_are_rows():
    result = read(workbook(About=[["Read me"]], Lands=ROWS))
    assert cards(result) == CARDS
    assert [(row.span.line, row.span.text) for row in result.rows] == [(4, "Glade"), (6, "007")]


def test_one_of_several_sheets_must_be_named():
    data = workbook(Monsters=[["name"], ["Imp"]], Lands=ROWS)
    assert cards(read(data, sheet="lands")) == CARDS
    assert [d.code for d in read(data).diagnostics] == ["unknown-sheet"]
    assert read(data, sheet="Lnads").diagnostics[0].help == "Did you mean `Lands`?"


def test_a_formula_gives_its_saved_result():
    data = workbook(Lands=[["name", "copies"], ["Glade", "=0.1*30"]])
    (problem,) = read(data, sheet="Lands").diagnostics
    assert (problem.code, problem.line) == ("uncomputed-formula", 2)
    assert "sheet `Lands`" in problem.message
    computed = rewritten(data, b"</f><v", b"</f><v>3.0000000000000004</v><v")
    assert cards(read(computed)) == CARDS[:1]
    gave_no_text = rewritten(data, b'<c r="B2"', b'<c r="B2" t="str"')
    assert cards(read(gave_no_text)) == [("Glade", 1, {}, "")]


def test_a_wrong_size_drops_no_rows():
    assert cards(read(rewritten(workbook(Lands=ROWS), b'ref="A1:C6"', b'ref="A1:A1"'))) == CARDS


def test_a_number_keeps_the_zeros_that_are_shown():
    def pad(sheet):
        sheet["A2"].number_format = "000"

    assert cards(read(workbook(pad, Lands=[["name", "copies"], [7, 2]]))) == CARDS[1:]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda sheet: sheet.cell(6, 2, datetime.date(2020, 1, 2)), "date-cell"),
        (lambda sheet: sheet.cell(6, 3, "#DIV/0!"), "formula-error"),
        (lambda sheet: sheet.merge_cells("C4:C6"), "merged-cell"),
    ],
)
def test_cells_without_a_plain_value_name_the_cause(change, code):
    assert [(d.code, d.line) for d in read(workbook(change, Lands=ROWS)).diagnostics] == [(code, 6)]


def test_merged_titles_and_odd_notes_do_no_harm():
    def decorate(sheet):
        sheet.merge_cells("A1:C1")
        sheet["E4"], sheet["E6"] = datetime.date(2020, 1, 2), "=1/0"

    assert cards(read(workbook(decorate, Lands=ROWS))) == CARDS


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b"<sheetData>", lambda: b"<sheetData>" + b" " * limits.WORKBOOK_BYTES, "table-too-large"),
        (b"</row>", lambda: b"<c/>" * limits.WORKBOOK_ELEMENTS + b"</row>", "table-too-large"),
        (b'<row r="6"', lambda: b'<row r="6000000000"', "table-too-large"),
        (b"<worksheet", lambda: b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "bad-workbook"),
        (b"</sheetData>", lambda: b"", "bad-workbook"),
    ],
)
def test_damaged_and_swollen_workbooks_are_refused(old, new, code):
    data = rewritten(workbook(Lands=ROWS), old, new())
    assert [d.code for d in read(data).diagnostics] == [code]


def formatted(pattern, value):
    def change(sheet):
        sheet["B2"].number_format = pattern

    return workbook(change, Lands=[["name", "says"], ["Glade", value]])


def says(data):
    return table(data, "cards.xlsx", kind_of(field("says", TEXT, "")))


@pytest.mark.parametrize("number", [27, 31, 36, 50, 56, 58])
def test_the_built_in_east_asian_dates(number):
    old, new = b'numFmtId="14"', b'numFmtId="%d"' % number
    data = rewritten(formatted("mm-dd-yy", 46024), old, new, "xl/styles.xml")
    assert [d.code for d in says(data).diagnostics] == ["date-cell"]


@pytest.mark.parametrize("pattern", ['[$-411]ggge"年"', 'm"月"d"日"', "aaa"])
def test_written_out_japanese_dates(pattern):
    assert [d.code for d in says(formatted(pattern, 46024)).diagnostics] == ["date-cell"]


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        *((pattern, "5") for pattern in ("0\\%", '0"%"', "0_%", '0" gems"', "General\\%")),
        *((pattern, "500%") for pattern in ("0%", "0.0%_)", '0%" off";[Red]-0%')),
    ],
)
def test_only_a_real_percent_sign_scales(pattern, text):
    assert cards(says(formatted(pattern, 5)))[0][2] == {"says": text}


def test_strict_open_xml():
    data = workbook(Lands=ROWS)
    usual, strict = b"http://schemas.openxmlformats.org/%s/2006/", b"http://purl.oclc.org/ooxml/%s/"
    for family, parts in {
        b"spreadsheetml": (SHEET, "xl/workbook.xml", "xl/styles.xml"),
        b"officeDocument": ("xl/workbook.xml", "xl/_rels/workbook.xml.rels", "_rels/.rels"),
    }.items():
        for part in parts:
            data = rewritten(data, usual % family, strict % family, part)
    data = rewritten(data, b"<workbook ", b'<workbook conformance="strict" ', "xl/workbook.xml")
    assert cards(read(data)) == CARDS
