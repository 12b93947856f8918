import signal

import pytest

import rulec
from rulec import bots
from rulec.bots.learning import store, training
from rulec.common.garbage import collect_seldom
from tests.support.failures import assert_not_internal


def pytest_configure():
    """A run in a shell's background ignores Ctrl-C, and so would the commands that tests stop."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    collect_seldom()


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no core is left waiting for them at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("clients", "web"))


@pytest.fixture(autouse=True, scope="session")
def little_practice(tmp_path_factory):
    """The bots get a fiftieth of the most practice, and keep nothing in the user's cache.

    People in tests play against `random`, which needs none.
    """
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "_MOST_WORK", training._MOST_WORK // 50)
        patch.setattr(store, "user_cache_path", lambda *_, **__: folder)
        patch.setattr(bots, "OPPONENT", "random")
        yield


@pytest.fixture(autouse=True)
def rule_failures(monkeypatch):
    """Fails a test in which rulec itself failed, even if that was caught: searches, simulations,
    examples and saves all take it for a rule's failure. A test that plants one clears this list.
    """
    made, make = [], rulec.RuleFailure.__init__

    def make_and_note(self, *arguments, **named):
        make(self, *arguments, **named)
        made.append(self.diagnostic)

    monkeypatch.setattr(rulec.RuleFailure, "__init__", make_and_note)
    yield made
    for diagnostic in made:
        assert_not_internal(diagnostic)
