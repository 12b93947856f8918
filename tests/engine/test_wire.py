"""JSON-RPC 2.0 itself: the specification's cases, and lines as clients really send them."""

import json
import subprocess
import sys

import pytest

from rulec.engine import wire
from rulec.engine.methods import Methods


def request(number=1, method="version", **more):
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method} | more)


def outline(response):
    if isinstance(response, list):
        return [outline(one) for one in response]
    return response["id"], response["error"]["code"] if "error" in response else "ok"


NOTICE = '{"jsonrpc": "2.0", "method": "version"}'
PARSE, INVALID = (None, -32700), (None, -32600)

CASES = {
    "unfinished": ('{"jsonrpc": "2.0", "method": "version, "id": 1]', PARSE),
    "two on a line": (request() + request(), PARSE),
    "not UTF-8": (b'{"id": "\xff"}', PARSE),
    "UTF-16": (request().encode("utf-16"), PARSE),
    "NaN": (request(float("nan")), PARSE),
    "infinite": ('{"jsonrpc": "2.0", "id": 1e999, "method": "version"}', PARSE),
    "endless digits": ("9" * 10_000, PARSE),
    "deep": ("[" * 200_000, PARSE),
    "number": ("1", INVALID),
    "null": ("null", INVALID),
    "empty object": ("{}", INVALID),
    "method no string": ('{"jsonrpc": "2.0", "method": 1, "params": "bar"}', INVALID),
    "old version": ('{"id": 4, "method": "version"}', (4, -32600)),
    "params no structure": (request(params="x"), (1, -32600)),
    "id a truth": (request(True), INVALID),
    "id a list": (request([1]), INVALID),
    "id null": (request(None), (None, "ok")),
    "id zero": (request(0), (0, "ok")),
    "id a fraction": (request(1.5), (1.5, "ok")),
    "id huge": (request(2**80), (2**80, "ok")),
    "id any text": (request("ワ\n\u2028\ud800"), ("ワ\n\u2028\ud800", "ok")),
    "unknown method": (request(method="foobar"), (1, -32601)),
    "private method": (request(method="_open"), (1, -32601)),
    "by position": (request(method="load", params=["hearts"]), (1, -32602)),
    "empty list": (request(params=[]), (1, "ok")),
    "BOM and CRLF": (f"\ufeff{request()}\r", (1, "ok")),
    "empty batch": ("[]", INVALID),
    "batch of junk": ("[1, []]", [INVALID, INVALID]),
    "mixed batch": (
        f'[{request(1)}, {NOTICE}, {{"foo": "boo"}}, {request("5", "foo.get")}]',
        [(1, "ok"), INVALID, ("5", -32601)],
    ),
    "notification": (NOTICE, None),
    "failing notification": (NOTICE.replace("version", "foobar"), None),
    "batch of notifications": (f"[{NOTICE}, {NOTICE}]", None),
    "blank": (" \r", None),
}


@pytest.mark.parametrize("case", CASES)
def test_a_line_gets_the_specifications_answer_and_the_next_is_served(engine, case):
    line, expected = CASES[case]
    line = line.encode() if isinstance(line, str) else line
    responses = engine.send(line + b"\n" + request("next").encode())
    assert outline(responses) == [expected] * (expected is not None) + [("next", "ok")]


@pytest.mark.parametrize("length", [100, 101, 102, 201, 1000])
def test_a_line_that_is_too_long_is_passed_over(engine, monkeypatch, length):
    monkeypatch.setattr(wire, "MOST_LINE_BYTES", 100)
    responses = engine.send(f"{request().ljust(length - 1)}\n{request(2)}\n")
    assert outline(responses) == [(1, "ok") if length <= 100 else INVALID, (2, "ok")]


def test_a_fault_of_our_own_is_an_internal_error(engine, monkeypatch, capsys):
    monkeypatch.setattr(Methods, "cards", lambda self, ruleset: 1 / 0)
    load = request(0, "load", params={"path": "kuhn_poker"})
    responses = engine.send(
        f"{load}\n{request(1, 'cards', params={'ruleset': 'r1'})}\n{request(2)}"
    )
    assert outline(responses) == [(0, "ok"), (1, -32603), (2, "ok")]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_process_answers_at_once_and_ends_with_its_input():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "rulec", "engine"], **pipes) as process:
        for line, expected in [("nonsense", PARSE), (request("ワタ"), ("ワタ", "ok"))]:
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            assert outline(json.loads(process.stdout.readline())) == expected
        assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == 0
