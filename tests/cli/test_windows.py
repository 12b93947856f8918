"""Windows, as far as another system can stand in for it."""

import errno
import html
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rulec.cli.failures import exit_status_of
from rulec.common import windows
from rulec.lab import pools
from rulec.lab.running import Run
from tests.support.cli import run, write_market


@pytest.fixture(autouse=True)
def console(monkeypatch):
    """Whether it has been told to obey escape codes."""
    told = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: told.append(True))
    monkeypatch.setattr(windows, "IS_HERE", True)
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    return told


@pytest.fixture
def held(monkeypatch):
    """The names of the files that Excel has open. They can be read, and nothing else."""
    names, usual = set(), os.open

    def refusing(path, flags, *rest, **more):
        if Path(path).name in names and flags & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))
        return usual(path, flags, *rest, **more)

    monkeypatch.setattr(os, "open", refusing)
    return names


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"games\ワタ\a.rules", r"games\ワタ\a.rules"),
        ("my game", '"my game"'),
        ("Tom's", '"Tom\'s"'),
        ("D&D(2)", '"D&D(2)"'),
        ("my games\\", r'"my games\\"'),
        ('a"b', r'"a\"b"'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_as_windows_reads_it(word, written):
    assert windows.shell_line("rulec", word) == f"rulec {written}"


def test_printed_commands_have_double_quotes(market):
    assert 'rulec play "my game"' in run("new", "my game").out
    run("simulate", "my game", "--games", 2, "--report", "r.html")
    assert 'rulec simulate "my game"' in html.unescape(Path("r.html").read_text("utf-8"))
    Path("my deck.txt").write_text("1 Apple")
    assert '--deck "my deck.txt"' in run("validate", "my deck.txt").err
    write_market(Path("a b"), "+ bonus for", "/ bonus rounded down for")
    assert f'--game "{Path("a b/market/market.rules")}"' in run("test", "a b", "--games", 5).out


def test_wildcards_are_expanded(market):
    write_market(Path("[old]"))
    assert "2 already tidy" in run("fmt", "--check", "*/*.rules", "[old]/*/*.rules").out
    assert "Checked 2 rulesets" in run("validate", "--strict", "**/market.rule?").out
    assert "Apple" in run("cards", "market/*.rules").out
    assert "`*.rule`" in run("fmt", "*.rule").err


def test_elsewhere_the_shell_has_done_that(market, monkeypatch):
    monkeypatch.setattr(windows, "IS_HERE", False)
    assert run("fmt", "*/*.rules").status == 2


def test_no_more_processes_are_asked_for_than_windows_allows(monkeypatch):
    asked = []

    def executor(jobs, *rest, **more):
        asked.append(jobs)
        return SimpleNamespace(shutdown=lambda: None)

    monkeypatch.setattr(pools, "ProcessPoolExecutor", executor)
    with pools.processes(128) as pool:
        assert asked == [pool.width()] == [61]


@pytest.mark.parametrize("words", ["simulate market --report r.json", "play market --save r.json"])
def test_a_file_that_is_open_elsewhere_fails_before_any_game(market, held, words):
    Path("r.json").touch()
    held.add("r.json")
    status, out, err = run(*words.split())
    assert (status, out) == (1, "")
    assert "r.json" in err and "such as Excel, close it" in err


def test_a_report_that_is_opened_during_the_run_is_written_beside(market, held, monkeypatch):
    usual = Run.play
    monkeypatch.setattr(Run, "play", lambda *given: (usual(*given), held.add("r.csv")))
    Path("r.csv").touch()
    Path("r-2.csv").write_text("mine")
    status, _, err = run("simulate", "market", "--games", 2, "--report", "r.csv")
    assert status == 1 and "Wrote r-3.csv." in err and "close it" in err
    assert Path("r-2.csv").read_text() == "mine"
    assert "measure" in Path("r-3.csv").read_text("utf-8")


def test_a_closed_pipe_is_no_error_message(tmp_path, monkeypatch, capsys):
    def write():
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert exit_status_of(write, as_json=False) == 1
    assert capsys.readouterr().err == ""


def test_the_console_is_told_to_obey_colours(console):
    run("--version")
    assert console
