"""Games and tables of each release go on as they did. `tests/support/recordings.py` says how."""

import shutil

import pytest

from tests.support import recordings
from tests.support.recordings import FROZEN

GAMES = [
    pytest.param(recordings.read(path), game, id=f"{path.parts[-3]}/{path.stem}/{number}")
    for path in sorted(FROZEN.glob("release_*/games/*.json"))
    for number, game in enumerate(recordings.read(path)["games"])
]


def test_the_first_release_has_games_of_every_ruleset():
    assert len(list(FROZEN.glob("release_0_1/games/*.json"))) == 27


@pytest.mark.parametrize("trace", [True, False], ids=["traced", "untraced"])
@pytest.mark.parametrize(("recording", "game"), GAMES)
def test_a_released_game_replays(recording, game, trace):
    recordings.assert_replays(recording, game, trace)


@pytest.mark.parametrize(("recording", "game"), GAMES)
def test_the_save_of_a_released_game_opens(recording, game):
    recordings.assert_save_opens(recording, game)


@pytest.mark.parametrize("folder", sorted(FROZEN.glob("format_1/*")), ids=lambda path: path.name)
def test_a_first_save_opens_with_the_bundled_game_of_the_day(folder):
    recordings.assert_first_save_opens(folder)


def test_a_released_table_resumes(tmp_path):
    folder = FROZEN / "release_0_1" / "table"
    recordings.assert_table_resumes(folder, shutil.copytree(folder / "store", tmp_path / "store"))
