"""A ruleset loads alike however its files' names are spelt on disk."""

import unicodedata
from pathlib import Path

import pytest

import rulec
from tests.support.cli import run

FILES = {
    "ゲーム.rules": """\
rulec 1
game "Names":
    players 2
include "パーツ/Règles.rules"
card Good:
    price: int
player:
    hand: pile of Good
cards Good from "Goods カード.csv"
decks:
    stock into hand
    list "パーツ/Red デッキ.txt"
look:
    Good: image "パーツ/Bébé.png"
""",
    "パーツ/Règles.rules": """\
rulec 1
phase main:
    for p in players:
        score sum(good.price for good in p.hand) for p
""",
    "Goods カード.csv": "name,price\nApple,2\n",
    "パーツ/Red デッキ.txt": "3 Apple\n",
    "パーツ/Bébé.png": "",
}


def decomposed(name):
    return unicodedata.normalize("NFD", name)


def write(spell):
    for name, text in FILES.items():
        file = Path(spell(f"ゲーム/{name}"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")


@pytest.fixture(autouse=True)
def _working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "spell", [decomposed, str.lower, str.upper, lambda name: decomposed(name).upper()]
)
def test_names_on_disk_may_be_decomposed_or_in_another_case(tmp_path, monkeypatch, spell):
    write(str)
    save = rulec.load("ゲーム").start(seed=1).save()
    (tmp_path / "copy").mkdir()
    monkeypatch.chdir(tmp_path / "copy")
    write(spell)
    assert run("validate", "--strict", "ゲーム") == (0, "Checked 1 ruleset: all well.\n", "")
    ruleset = rulec.load("ゲーム")
    assert (ruleset.decks, list(ruleset.start().scores)) == (("Red デッキ",), [6, 6])
    Path("save.json").write_text(save, "utf-8")
    replayed = run("replay", "save.json")
    assert replayed.status == 0 and "changed" not in replayed.out + replayed.err
    assert run("simulate", "ゲーム", "--games", 2, "--jobs", 1).status == 0
    Path("dear.csv").write_text("name,price\nApple,5\n")
    for name in ("Goods カード", decomposed("Goods カード")):
        assert list(rulec.load("ゲーム", tables={name: "dear.csv"}).start().scores) == [15, 15]


@pytest.mark.parametrize(
    "words",
    [
        ["validate", "ゲーム/Goods カード.csv"],
        ["validate", "ゲーム", "--deck", "ゲーム/パーツ/Red デッキ.txt"],
        ["simulate", "ゲーム", "--games", "2", "--deck", "ゲーム/パーツ/Red デッキ.txt"],
        ["cards", "ゲーム/ゲーム.rules", "--table", "Goods カード=ゲーム/Goods カード.csv"],
        ["fmt", "ゲーム/パーツ"],
    ],
)
def test_a_typed_path_finds_a_decomposed_name(words):
    write(decomposed)
    assert run(*words).status == 0


def test_a_file_that_is_included_in_two_spellings_counts_once():
    write(str)
    Path("ゲーム/ゲーム.rules").write_text(
        FILES["ゲーム.rules"] + 'include "パーツ/règles.rules"\n', "utf-8"
    )
    assert run("validate", "--strict", "ゲーム").status == 0


def test_the_exact_name_wins_and_two_near_ones_are_named():
    write(str)
    other = Path("ゲーム/GOODS カード.csv")
    if other.exists():
        pytest.skip("This disk cannot hold both.")
    other.write_text("name,price\nApple,9\n")
    assert list(rulec.load("ゲーム").start().scores) == [6, 6]
    Path("ゲーム/Goods カード.csv").rename("ゲーム/goods カード.csv")
    assert "could mean `GOODS カード.csv` or `goods カード.csv`" in run("validate", "ゲーム").out


def test_a_decomposed_link_leads_no_further_than_any_other(tmp_path):
    write(decomposed)
    table = Path(decomposed("ゲーム/Goods カード.csv"))
    table.rename("outside.csv")
    table.symlink_to(tmp_path / "outside.csv")
    assert "outside-folder" in run("validate", "ゲーム").out
