import errno
from pathlib import Path

import pytest

import rulec
from rulec.api.folder import bundled
from tests.support.cli import run


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_of(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def test_a_new_game_works_at_once():
    made = run("new", "my_game")
    assert (made.status, "rulec play my_game" in made.out) == (0, True)
    assert run("validate", "--strict", "my_game").status == 0
    assert run("fmt", "--check", "my_game").status == 0
    tested = run("test", "my_game", "--games", "10", "--format", "json")
    (report,) = tested.json["rulesets"]
    assert (tested.status, report["examples"]) == (0, {"passed": 2, "failed": 0})
    assert all(report["rules"].values())
    played = run("play", "my_game", "--seed", "1", typed="gamble\n" * 5)
    assert (played.status, " win" in played.out) == (0, True)


@pytest.mark.parametrize(
    ("name", "title"), [("games/deep-sea_dive", "Deep Sea Dive"), ('ワタ "2"', 'ワタ "2"')]
)
def test_the_name_gives_the_title(name, title):
    assert run("new", name).status == 0
    assert rulec.load(name).title == title


def test_an_empty_folder_can_be_filled(tmp_path):
    (tmp_path / ".git").mkdir()
    assert run("new", ".").status == 0
    assert rulec.load(".").name == tmp_path.name


@pytest.mark.parametrize("name", ["taken", "taken/cards.csv", "link", "", ".hidden", "a\nb"])
def test_nothing_is_overwritten(tmp_path, name):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/cards.csv").write_text("mine")
    (tmp_path / "link").symlink_to("nowhere")
    assert run("new", name).status == run("new", name, "--from", "hearts").status == 2
    assert files_of(tmp_path) == {"taken/cards.csv": b"mine"}


def test_a_copy_has_every_file_and_its_readme_runs_the_copy():
    assert run("new", "spooky", "--from", "nightmare_tcg").status == 0
    copy, original = files_of(Path("spooky")), files_of(bundled()["nightmare_tcg"])
    assert copy.pop("spooky.rules") == original.pop("nightmare_tcg.rules")
    readme = copy.pop("README.md")
    assert b"rulec play spooky" in readme and b"nightmare_tcg" not in readme
    assert copy == {name: data for name, data in original.items() if name != "README.md"}


def test_a_copy_may_be_named_as_one_of_its_files():
    assert run("new", "examples", "--from", "kuhn_poker").status == 0
    assert run("validate", "--strict", "examples").status == 0


def test_an_unknown_game_makes_nothing(tmp_path):
    outcome = run("new", "mine", "--from", "haerts")
    assert (outcome.status, "`hearts`" in outcome.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_failed_write_leaves_nothing_behind(tmp_path, monkeypatch):
    def full_at_the_table(path, mode="r", *more, real=Path.open, **named):
        if mode == "xb" and path.suffix == ".csv":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        return real(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", full_at_the_table)
    outcome = run("new", "games/mine")
    assert outcome.status and "No space left" in outcome.err
    assert list(tmp_path.iterdir()) == []
