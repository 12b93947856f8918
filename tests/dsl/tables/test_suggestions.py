import pytest

from rulec_dsl.suggestions import edit_distance, nearest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("remot", "remote"),
        ("rmeote", "remote"),
        ("REMOTE", "remote"),
        ("handlimit", "hand_limit"),
        ("hnad", "hand"),
        ("ワダ", "ワタ"),
        ("terrain", None),
        ("q", None),
        ("", None),
    ],
)
def test_nearest(typed, meant):
    assert nearest(typed, ["p", "hand", "hand_limit", "remote", "ワタ"]) == meant


def test_nearest_among_many_alike():
    assert nearest("Crad 12345", (f"Card {n}" for n in range(20_000))) == "Card 12345"


def test_edit_distance():
    assert edit_distance("kitten", "sitting") == 3
    assert edit_distance("form", "from") == 1
