import pytest

from tests.support.cli import write_market


@pytest.fixture
def market(tmp_path, monkeypatch):
    """The small game of `write_market`, in a fresh working folder."""
    monkeypatch.chdir(tmp_path)
    return write_market(tmp_path).name
