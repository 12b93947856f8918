import json
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from rulec_dsl.diagnostics import Source
from rulec_dsl.syntax.outline import outline
from rulec_dsl.syntax.parser import parse_outline
from tests.support import coven, fairground, needs
from tests.support.syntax import SAMPLES

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
KEYWORD_SCOPES = ("keyword", "storage", "constant.language")


@pytest.fixture
def npm():
    needs.program("node", "Node.js 20 or later")
    if not (EXTENSION / "node_modules").is_dir():
        needs.missing("The extension's packages are not installed. Run `npm ci` in editors/vscode.")
    return needs.program("npm", "npm")


def run(*command, typed=None):
    done = subprocess.run(
        command, cwd=EXTENSION, input=typed, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_extensions_own_tests(npm):
    run(npm, "test")


def test_the_grammar_takes_for_a_keyword_what_the_parser_does(npm):
    games = (
        "rulesets/gift_craft",
        "rulesets/nightmare_tcg",
        "rulesets/duel",
        "rulesets/cheat",
        "rulesets/klondike",
        "rulesets/gin_rummy",
        "dsl/rulec_dsl/standard",
    )
    files = [file for game in games for file in sorted((ROOT / game).glob("*.rules"))]
    texts = [
        *SAMPLES,
        coven.RULES,
        f"rulec 1{fairground.RULES}",
        *(file.read_text("utf-8") for file in files),
    ]
    coloured = json.loads(run("node", "test/scopes.js", typed=json.dumps(texts)))
    wrong, words = set(), 0
    for text, rows in zip(texts, coloured, strict=True):
        scopes = [[scope for piece, scope in row for _ in piece] for row in rows]
        source = Source("game.rules", text)
        lines = outline(source)[0]
        assert not parse_outline(source, lines).diagnostics
        # A look's hints are names to the parser, and the editor colours those that mean something.
        rules = (top for top in lines if top.tokens[0].text != "look")
        for line in (inner for top in rules for inner in top.walk()):
            for token, role in zip(line.tokens, line.roles, strict=True):
                scope = scopes[token.line - 1][token.column - 1]
                words += 1
                if role == "TEXT":
                    is_right = scope.startswith("string")
                else:
                    is_keyword = scope.startswith(KEYWORD_SCOPES)
                    is_right = not role.isalpha() or is_keyword == role.islower()
                if not is_right:
                    wrong.add(f"{token.text} as {scope}: {source.lines[token.line - 1]}")
    assert words > 5000
    assert sorted(wrong) == []


def test_the_package_holds_all_that_its_manifest_names(npm, tmp_path):
    run(npm, "run", "package", "--", "--out", str(tmp_path / "rulec.vsix"))
    with zipfile.ZipFile(tmp_path / "rulec.vsix") as package:
        manifest = json.loads(package.read("extension/package.json"))
        (language,), (grammar,) = (
            manifest["contributes"][key] for key in ("languages", "grammars")
        )
        for name in (language["configuration"], grammar["path"]):
            assert json.loads(package.read(f"extension/{name}"))
        code = package.read(f"extension/{manifest['main']}").decode()
        assert b"vscode-languageclient" in package.read("extension/dist/licences.txt")
    # The language client is inside, since the package has no node_modules.
    assert "textDocument/publishDiagnostics" in code
    assert "vscode-languageclient/node" not in re.findall(r'require\("([^"]+)"\)', code)
    assert f"rulec-{manifest['version']}.vsix" in (ROOT / "docs/editors.md").read_text("utf-8")


def test_the_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_text("utf-8"))["packages"]
    assert len(packages) > 1
    assert [name for name, package in packages.items() if "resolved" in package] == []
