"""Every ruleset's patches give each seat's view after every move."""

from random import Random

import pytest

from tests.support.cli import check_schema
from tests.support.games import FOLDERS, tables
from tests.support.patches import follow


@pytest.mark.parametrize("name", FOLDERS)
def test_patches_give_the_view(name):
    clients = follow(tables(name)[0].start(1), Random(name), 60)
    check_schema("changes", clients[0].entries[:40])
