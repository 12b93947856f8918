import errno
import os
from pathlib import Path

import pytest

from tests.support.cli import run

UNTIDY = "rulec 1\n\nvalue  limit:int=7"
TIDY = "rulec 1\n\nvalue limit: int = 7\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game" / "main.rules"
    path.parent.mkdir()
    path.write_text(UNTIDY)
    return path


def test_a_folder_is_searched_and_formatted(file, tmp_path):
    outcome = run("fmt", tmp_path, file)
    assert (outcome.status, file.read_text()) == (0, TIDY)
    assert "1 file changed, 0 already tidy" in outcome.out
    assert run("fmt", "--check", tmp_path).status == 0


def test_check_and_diff_change_nothing(file):
    checked, compared = run("fmt", "--check", file), run("fmt", "--diff", file)
    assert (checked.status, compared.status, file.read_text()) == (1, 1, UNTIDY)
    assert str(file) in checked.out
    assert (
        "-value  limit:int=7\n\\ No newline at end of file\n+value limit: int = 7\n" in compared.out
    )


def test_windows_line_ends_stay(file):
    file.write_bytes(UNTIDY.replace("\n", "\r\n").encode())
    assert run("fmt", file).status == 0
    assert file.read_bytes() == TIDY.replace("\n", "\r\n").encode()
    assert run("fmt", "--check", file).status == 0


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"rulec 1\nphase main\n  cancel", "missing-colon"),
        ("rulec 1\naction  ワタ".encode("cp932"), "guessed-encoding"),
    ],
)
def test_a_file_in_doubt_is_left_alone_and_the_others_are_formatted(file, data, code):
    bad = file.with_name("bad.rules")
    bad.write_bytes(data)
    outcome = run("fmt", file.parent)
    assert (outcome.status, bad.read_bytes(), file.read_text()) == (1, data, TIDY)
    assert code in outcome.err


def test_a_failed_write_leaves_the_file_whole(file, monkeypatch):
    def full_disk(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    outcome = run("fmt", file)
    assert (outcome.status, file.read_text(), list(file.parent.iterdir())) == (1, UNTIDY, [file])
    assert f"{file}: No space left" in outcome.err


def test_a_search_follows_no_link_out_of_the_folder(file, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "link.rules").symlink_to(file)
    assert (run("fmt", other).status, file.read_text()) == (2, UNTIDY)


def test_a_wrong_path_is_a_mistake_in_the_command(tmp_path):
    (tmp_path / "cards.csv").write_text("name\n")
    assert run("fmt", tmp_path / "missing").status == run("fmt", tmp_path / "cards.csv").status == 2


@pytest.mark.parametrize("folder", ["rulesets", "examples", "dsl/rulec_dsl/standard"])
def test_the_rules_that_ship_are_formatted(folder):
    outcome = run("fmt", "--diff", Path(__file__).parents[2] / folder)
    assert (outcome.status, outcome.out) == (0, "")
