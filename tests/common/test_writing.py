import errno
import os

import pytest

from rulec.common.writing import write_atomically


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Disk full")])
def test_a_write_that_stops_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, mishap):
    def stop(descriptor):
        raise mishap

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", stop)
    with pytest.raises(type(mishap)):
        write_atomically(path, "new")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "ワタ\n")
    assert link.is_symlink()
    assert real.read_bytes() == "ワタ\n".encode()
    assert real.stat().st_mode & 0o777 == 0o640


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    path = tmp_path / "missing" / "game.json"
    with pytest.raises(FileNotFoundError) as caught:
        write_atomically(path, b"")
    assert caught.value.filename == str(path)
