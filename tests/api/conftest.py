import pytest

import rulec
from tests.support.embedding import dealt, write_fair


@pytest.fixture(scope="session")
def fair(tmp_path_factory):
    return rulec.load(write_fair(tmp_path_factory.mktemp("api")))


@pytest.fixture
def sealing(fair):
    """Seat 0 holds Gold and Lead, seat 1 holds two Tin, and both are to stake."""
    return dealt(fair)


@pytest.fixture
def betting(sealing):
    """Gold and Tin are staked, and seat 0 is to gamble, rest or faint."""
    sealing.play(0, "stake Gold")
    sealing.play(1, "stake Tin")
    return sealing
