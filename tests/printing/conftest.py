import pytest

from tests.support import needs
from tests.support.printing import write_zoo


@pytest.fixture(autouse=True)
def extra():
    needs.module("typst", "print")


@pytest.fixture
def zoo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_zoo(tmp_path / "zoo")
