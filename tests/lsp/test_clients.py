"""Editors that support little, and the end of a session. No library builds the messages."""

import json
import subprocess
import sys
from subprocess import PIPE
from unicodedata import normalize

import pytest

from tests.support.editor import SHOP, position, write_shop


class Session:
    def __init__(self, file, capabilities):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rulec", "lsp"], stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        self.document = {"uri": file.as_uri()}
        self.ask("initialize", capabilities={"textDocument": capabilities})

    def send(self, method, params=None, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, key):
        while True:
            size = int(self.process.stdout.readline().split()[1])
            while self.process.stdout.readline().strip():
                pass
            if key in (message := json.loads(self.process.stdout.read(size))):
                return message[key]

    def ask(self, method, **params):
        self.send(method, params or None, id=1)
        return self.receive("result")

    def open(self, text):
        """Gives its diagnostics."""
        item = {**self.document, "languageId": "rulec", "version": 0, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        while (published := self.receive("params"))["uri"] != self.document["uri"]:
            pass
        return published["diagnostics"]

    def about(self, request, **params):
        return self.ask(f"textDocument/{request}", textDocument=self.document, **params)

    def end(self):
        _, err = self.process.communicate(timeout=60)
        return self.process.returncode, err.decode()


@pytest.fixture
def start(tmp_path):
    sessions = []

    def start(**capabilities):
        sessions.append(Session(write_shop(tmp_path) / "shop.rules", capabilities))
        return sessions[-1]

    yield start
    for session in sessions:
        session.process.kill()
        session.process.wait()


RULES = SHOP["shop.rules"]


def at(marked):
    place = position(RULES, marked)
    return {"line": place.line, "character": place.character}


@pytest.mark.parametrize(
    ("last", "status"), [(["shutdown", "exit"], 0), (["shutdown"], 0), (["exit"], 1)]
)
def test_a_session_ends_quietly_with_the_protocols_status(start, last, status):
    session = start()
    session.open(RULES)
    if "shutdown" in last:
        assert session.ask("shutdown") is None
    if "exit" in last:
        session.send("exit")
    assert session.end() == (status, "")


def test_an_editor_that_claims_nothing_gets_the_plainest_answers(start):
    session = start()
    session.open(RULES)
    shown = session.about("hover", position=at("score wor|th(me"))["contents"]
    assert shown["kind"] == "plaintext"
    assert "Changed by:\n\n- sale (variant credit): All is worth double.\n" in shown["value"]
    assert "worth *one* less" in shown["value"] and "`" not in shown["value"]

    symbols = session.about("documentSymbol")
    assert all("location" in one and "children" not in one for one in symbols)
    assert ("dark_blue", "Colour") in [(one["name"], one.get("containerName")) for one in symbols]
    items = session.about("completion", position=at("if side == |face_up"))["items"]
    assert "face_down" in [one["label"] for one in items]
    assert max(one["kind"] for one in symbols + items) <= 18

    (twice,) = session.open(RULES + "enum Side: left_up\n")
    assert "relatedInformation" not in twice
    assert twice["message"].endswith("\nshop.rules:10: The first is here.")
    (slip,) = session.open(RULES.replace("good.price", "good.prize"))
    assert session.about("codeAction", range=slip["range"], context={"diagnostics": []}) == []


def test_an_editor_gets_what_it_prefers_and_asks_for(start):
    session = start(
        hover={"contentFormat": ["plaintext", "markdown"]},
        codeAction={"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    )
    (slip,) = session.open(RULES.replace("good.price", "good.prize"))
    assert session.about("hover", position=at("score wor|th(me"))["contents"]["kind"] == "plaintext"
    context = {"diagnostics": []}
    (fix,) = session.about("codeAction", range=slip["range"], context=context)
    assert fix["title"] == "Change to `price`" and "isPreferred" not in fix
    context["only"] = ["source.organizeImports"]
    assert session.about("codeAction", range=slip["range"], context=context) == []


def test_unsaved_text_counts_when_the_editor_composes_a_decomposed_name(start, tmp_path):
    session = start()
    folder = tmp_path / "shop"
    (folder / "shop.rules").write_text(RULES.replace("prices.rules", "ねだん.rules"), "utf-8")
    (folder / "parts/prices.rules").rename(folder / normalize("NFD", "parts/ねだん.rules"))
    session.document = {"uri": (folder / "parts/ねだん.rules").as_uri()}
    (slip,) = session.open(SHOP["parts/prices.rules"].replace("good.price", "good.prize"))
    assert slip["code"] == "unknown-field"
