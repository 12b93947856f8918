"""The quick part of the planted faults. `python -m tests.testing.planted` runs them all."""

import pytest

import rulec
from rulec.testing.plans import Pinned, Planner
from rulec.testing.search import search
from tests.testing.planted import FAULTS

# For each fault, its code and some words of the line that must be pointed at.
QUICK = {
    "Three face-down cards": ("broken-invariant", "laid_face_down <= 2"),
    "A face-down card adds its own mice": ("leak", "increase me[resource]"),
    "The two of clubs leads without being shown": ("leak", "set leader"),
    "Hand strength is shown": ("leak", "shown value strength"),
    "A rule peeks at the next prize": ("leak", "rule thrift"),
    "A roll is copied to an open field": ("leak", "set bid_face to roll"),
    "Only a bid that could stand can be made": ("leak", "rule bidding"),
    "Wealth is shown to all": ("leak", "shown value wealth"),
    "The lowest bidder is the next auctioneer": ("leak", "set auctioneer to first(lowest"),
    "Too few cards for three": ("empty-list", "first(p.hand)"),
}


def test_every_fault_can_still_be_planted(tmp_path):
    assert len(FAULTS) >= 20
    for number, fault in enumerate(FAULTS):
        fault.plant(tmp_path / str(number))


@pytest.mark.parametrize("what", QUICK)
def test_the_search_finds(what, tmp_path, monkeypatch):
    monkeypatch.setattr("rulec.testing.shrinking._MOVES_A_STAGE", 200)
    monkeypatch.setattr("rulec.testing.search._MOST_FINDINGS", 1)
    (fault,) = (fault for fault in FAULTS if fault.what == what)
    ruleset = rulec.load(fault.plant(tmp_path))
    [finding] = search(Planner(ruleset, Pinned()), None, 0).findings
    span, (code, words) = finding.diagnostic.span, QUICK[what]
    assert finding.diagnostic.code == code
    assert words in span.source.lines[span.line - 1]
