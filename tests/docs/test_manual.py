"""Follows the tutorial step by step, and plays every recipe."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.cli import run

ROOT = Path(__file__).parents[2]


def blocks(text):
    """Each fenced block's language, the word after it, and its lines."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```$", text, flags=re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def check_session(session, status=0):
    """`...` in the output stands for anything."""
    for command, shown in re.findall(r"^\$ rulec (.*)\n((?:[^$].*\n|\n)*)", session, re.MULTILINE):
        got, out, err = run(*shlex.split(command))
        pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
        assert got == status, f"{command}\n{out}{err}"
        assert re.fullmatch(pattern, out.strip("\n"), re.DOTALL), f"{command}\n{out}{err}"


def apply_diff(path, diff):
    old, new = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] == sign)
        for sign in "-+"
    )
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_the_tutorial(tmp_path, monkeypatch):
    (tmp_path / "night_market").mkdir()
    monkeypatch.chdir(tmp_path / "night_market")
    for language, word, text in blocks(page("docs/tutorial.md")):
        if language == "console":
            check_session(text, status=int(word == "fails"))
        elif language == "diff":
            apply_diff(Path(word), text)
        elif word == "add":
            with open("night_market.rules", "a", encoding="utf-8") as rules:
                rules.write(f"\n{text}")
        else:
            Path(word).write_text(text, encoding="utf-8")
    assert "Fireworks" in Path("balance.html").read_text(encoding="utf-8")
    assert "to pay for a stall" in Path("rulebook.html").read_text(encoding="utf-8")
    printed = "".join(sheet.extract_text() for sheet in PdfReader("cards.pdf").pages)
    assert printed.count("Fireworks") == 2
    assert "they buy stalls" in Path("site/rulebook.html").read_text(encoding="utf-8").lower()


RECIPES = dict(part.split("\n", 1) for part in page("docs/recipes.md").split("\n## ")[1:])


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe(name, tmp_path):
    for _, file, text in blocks(RECIPES[name]):
        (tmp_path / (file or "recipe.rules")).write_text(text, encoding="utf-8")
    for command in (["validate", "--strict"], ["fmt", "--check"], ["test", "--games", "5"]):
        status, out, err = run(*command, str(tmp_path))
        assert status == 0, out + err
    assert "1 example passed" in out


def anchors(path):
    text = re.sub(r"^```.*?^```$", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", text, flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("editors/*.md")]
    pages += [
        path for top in ("docs", "rulesets", "examples") for path in (ROOT / top).rglob("*.md")
    ]
    broken = []
    for path in pages:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", path.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.relative_to(ROOT)}: {link}")
    assert len(pages) > 20
    assert broken == []


def test_the_readme_lists_every_page():
    readme = page("README.md")
    pages = [f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")]
    assert [name for name in pages if f"({name})" not in readme.split("## The manual")[1]] == []


def test_the_readme_shows_a_real_rule_a_real_error_and_a_working_program(
    tmp_path, monkeypatch, capsys
):
    shown = {language: text for language, _, text in blocks(page("README.md"))}
    monkeypatch.chdir(tmp_path)
    game = shutil.copytree(ROOT / "rulesets" / "carnival_of_monsters", Path("carnival_of_monsters"))
    main = game / "carnival_of_monsters.rules"
    rules = main.read_text(encoding="utf-8")
    assert shown["rules"] in rules
    main.write_text(rules.replace(">= land.remote if", ">= land.remot if"), encoding="utf-8")
    status, out, _ = run("validate", str(game))
    assert (status, out.split("\n\n")[0]) == (1, shown["text"].rstrip())

    exec(shown["python"], {})
    assert re.fullmatch(r"\((-?\d+, ){3}-?\d+\) \(\d.*\)\n", capsys.readouterr().out)
