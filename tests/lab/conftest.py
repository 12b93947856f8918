import pytest


@pytest.fixture(autouse=True)
def _working_folder(tmp_path, monkeypatch):
    """Failed games and reports are written there."""
    monkeypatch.chdir(tmp_path)
