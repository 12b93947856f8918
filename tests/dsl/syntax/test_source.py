import codecs
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulec_dsl import limits
from rulec_dsl.syntax import parse, read_source
from tests.support.syntax import SEEDED

JAPANESE = 'rulec 1\naction ボタン "①を引く。"\n'
WESTERN = 'rulec 1\naction draw "Pokémon’s “größte” Tür – déjà vu"\n'


@pytest.mark.parametrize(
    "data",
    [
        JAPANESE.encode("utf-8-sig"),
        JAPANESE.encode("utf-16"),
        codecs.BOM_UTF16_BE + JAPANESE.encode("utf-16-be"),
        JAPANESE.encode("utf-16-le"),
        JAPANESE.encode("utf-32"),
        JAPANESE.replace("\n", "\r\n").encode(),
        JAPANESE.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", JAPANESE).encode(),
    ],
)
def test_a_file_as_saved_reads_as_the_clean_one(data):
    source, diagnostics = read_source("a.rules", data)
    assert (source.text, diagnostics) == (JAPANESE, ())


@pytest.mark.parametrize(
    ("text", "encoding", "called"),
    [
        (JAPANESE, "cp932", "Shift-JIS"),
        ('rulec 1\naction 山札 "火山のカードを引く。"\n', "cp932", "Shift-JIS"),
        (WESTERN, "cp1252", "Windows-1252"),
        ('rulec 1\naction a "Draw – then rest"\n', "cp1252", "Windows-1252"),
        ('rulec 1\naction a "Pokémon"\n', "cp1252", "Windows-1252"),
    ],
)
def test_an_old_encoding_is_read_with_a_warning_that_names_it(text, encoding, called):
    source, (warning,) = read_source("a.rules", text.encode(encoding))
    assert (source.text, warning.severity, warning.line) == (text, "warning", 2)
    assert called in warning.message


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (JAPANESE.encode() + b"# \xe9\n", "unknown-encoding"),
        (b"{\\rtf1 rulec 1}", "not-text"),
        (b"\0\0\0\1", "not-text"),
        (b"#" * (limits.FILE_BYTES + 1), "file-too-large"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused(data, code):
    _, (error,) = read_source("a.rules", data)
    assert (error.severity, error.code) == ("error", code)


def test_the_warning_marks_a_word_as_it_was_read():
    _, (warning,) = read_source("a.rules", 'rulec 1\naction a "колода карт"'.encode("cp1251"))
    assert warning.span.text == "колода".encode("cp1251").decode("cp1252")


def test_an_unchanged_file_is_parsed_once():
    first, second = (parse(read_source("a.rules", JAPANESE.encode())[0]) for _ in range(2))
    assert first is second
    assert parse(read_source("b.rules", JAPANESE.encode())[0]).file.span.source.name == "b.rules"


@SEEDED
@given(st.sampled_from([b"", b"rulec 1\n", codecs.BOM_UTF16_LE]), st.binary(max_size=60))
def test_any_bytes_give_text(start, data):
    source, _ = read_source("a.rules", start + data)
    assert "\r" not in source.text
    assert parse(source).file.span.source is source
