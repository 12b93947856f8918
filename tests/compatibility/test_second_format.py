"""Saves that hold their deal, and a table whose saves say who sat where."""

import json
import shutil

import rulec
from rulec.web.record import Occupant, read_seats
from tests.support import recordings
from tests.support.recordings import FROZEN

TABLE = FROZEN / "table_with_seats_in_saves"


def test_a_save_keeps_its_deal_under_another_table():
    folder = FROZEN / "format_2" / "by_seed"
    files = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    head, *rows = files["fruit.csv"].replace("Lime", "Yuzu").splitlines()
    files["fruit.csv"] = "\n".join([head, *reversed(rows)])
    opened = rulec.load_files(files).reopen(files["save.json"])
    assert [note["type"] for note in opened.notes] == ["renamed", "reordered", "kept"]
    assert list(opened.game.scores) == json.loads(files["result.json"])["scores"]


def test_the_table_resumes(tmp_path):
    recordings.assert_table_resumes(TABLE, shutil.copytree(TABLE / "store", tmp_path / "store"))


def test_a_save_from_the_table_still_says_who_sat_where():
    (earlier,) = TABLE.glob("store/games/*.json")
    assert read_seats(recordings.read(earlier)["seats"]) == (Occupant("North"), Occupant())
