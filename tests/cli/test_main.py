"""What all commands share: exit statuses, streams and imports."""

import errno
import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from rulec.cli import COMMANDS
from rulec.cli.failures import exit_status_of
from rulec.terminal.console import make_console
from rulec.terminal.output import wants_colour
from tests.support.cli import check_schema, run, write_market


def process(*words, stdout=subprocess.PIPE, flags=(), **environment):
    return subprocess.run(
        [sys.executable, *flags, "-m", "rulec", *words],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        check=False,
    )


def test_help_lists_every_command():
    assert set(COMMANDS) <= set(run().out.split())
    assert run("--version") == (0, f"rulec {version('rulec')}\n", "")


def test_help_shows_arguments_as_they_are_typed():
    helps = {command: run(command, "--help").out for command in COMMANDS}
    assert helps["compare"].startswith("Usage: rulec compare [OPTIONS] GAME [OTHER]\n")
    assert helps["fmt"].startswith("Usage: rulec fmt [OPTIONS] [PATH]...\n")
    assert re.findall(r"\{[A-Z].*|\[\[.*|<[^|\n]*>", "".join(helps.values())) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("valdate", "validate"),
        ("cards", "GAME"),
        ("play", "gift_craft"),
        ("play markt", "markt"),
        ("play market --players 9", "9"),
        ("play market --players two", "two"),
        ("play market --seat 0", "1 to 2"),
        ("play market --option bonus", "NAME=VALUE"),
        ("play market --option bonus=1 --option bonus=2", "twice"),
        ("play market --option bonus=10", "bonus"),
        ("play market --variant credt", "credit"),
        ("play market --bots clever", "dear"),
        ("play market --bots dear,dear", "2 bots for 1 seat"),
        ("play --load game.json --seed 1", "--load"),
        ("play market --save market/market.rules", "not a saved game"),
        ("cards market --table goods=none.csv", "none.csv"),
        ("cards market --kind Land", "Good, Stall"),
        ("validate nowhere", "nowhere"),
        ("validate market --table goods=none.csv", "none.csv"),
        ("validate market --deck mine.txt", "not played with deck lists"),
        ("code market --players 9", "9"),
        ("replay none.json", "none.json"),
    ],
)
def test_a_mistake_in_the_command_line_is_named_with_status_2(market, words, cause):
    status, out, err = run(*words.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("flag", [["--format", "json"], ["--format=json"]])
def test_errors_are_json_when_json_is_asked_for(market, tmp_path, flag):
    assert check_schema("error", run("cards", "--what", *flag).json)["error"]["kind"] == "usage"
    write_market(tmp_path, "me.coins", "me.coin")
    outcome = run("cards", market, *flag)
    assert (outcome.status, outcome.err) == (1, "")
    assert len(check_schema("error", outcome.json)["diagnostics"]) == 1


def test_a_missing_extra_gets_its_install_command(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert exit_status_of(lambda: __import__("uvicorn"), as_json=False) == 2
    assert 'pip install ".[web]"' in capsys.readouterr().err


def test_validate_imports_only_what_it_uses(market):
    done = process("validate", market, flags=["-X", "importtime"])
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "rulec_dsl.check" in imported
    assert not imported & {"rich.console", "hypothesis", "openpyxl"}
    assert "rulec_interpreter.game" not in imported


@pytest.mark.parametrize("words", [("cards",), ("validate",)])
def test_a_closed_pipe_is_no_error_message(market, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(*words, market, stdout=writer)
    os.close(writer)
    assert done.stderr == b""


def test_a_search_prints_no_librarys_warning(market):
    done = process("test", market, "--games", "2")
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_terminal_without_japanese_gets_escapes_and_true_json(market):
    played = process("play", market, PYTHONIOENCODING="ascii")
    assert (played.returncode, played.stderr) == (0, b"")
    assert rb"Sell \u30ef\u30bf" in played.stdout
    listed = process("cards", market, "--format", "json", PYTHONIOENCODING="cp932")
    assert json.loads(listed.stdout)["cards"][1]["name"] == "ワタ"


def test_colour_needs_a_terminal_and_no_objection(monkeypatch):
    class Terminal:
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert wants_colour(Terminal())
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(Terminal())


def test_the_console_obeys_nothing_in_the_text(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    make_console().print("[red]a[/red] :smile: \x1b[2J 12", style="bold")
    assert capsys.readouterr().out == "[red]a[/red] :smile: ␛[2J 12\n"


def redirected(redirection, *words):
    line = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "rulec", *words]
    return subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True)


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs `sh` and /dev/full.")


@linux_only
@pytest.mark.parametrize(
    ("redirection", "words", "status", "said"),
    [
        (">&-", "validate market", 1, "error: The output could not be written. It is closed."),
        (">&-", "simulate market --games 2", 1, "It is closed."),
        ("<&-", "play market", 0, ""),
        ("<&-", "engine", 0, ""),
        ("<&- >&- 2>&-", "play market", 1, ""),
        (">/dev/full", "validate market", 1, "No space left"),
        (">/dev/full", "code market", 1, "No space left"),
        (">/dev/full", "cards market --format json", 1, "No space left"),
        (">/dev/full 2>&1", "rulebook market", 1, ""),
        ("2>/dev/full", "validate nowhere", 2, ""),
    ],
)
def test_a_closed_or_full_stream(market, redirection, words, status, said):
    done = redirected(redirection, *words.split())
    assert done.returncode == status
    assert said in done.stderr and len(done.stderr.splitlines()) == bool(said)


@linux_only
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_results_need_no_standard_error(market, redirection):
    words = "simulate market --games 4 --jobs 2 --report r.html --format json"
    done = redirected(redirection, *words.split())
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 4)


@pytest.mark.parametrize(
    "words",
    ["rulebook market --output b.md", "play market --watch --save g.json"],
)
def test_a_full_disk_is_not_the_command_lines_fault(market, tmp_path, monkeypatch, words):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    outcome = run(*words.split())
    assert outcome.status == 1
    assert words.split()[-1] in outcome.err and "No space left" in outcome.err
    assert os.listdir(tmp_path) == [market]
