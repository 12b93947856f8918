"""A damaged save gives a clear error or a working game, and never a Python exception."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulec
from rulec_dsl import limits
from tests.support.cli import run
from tests.support.games import load, play_on

GAMES = ["goofspiel", "hearts", "nightmare_tcg"]
FUZZ = settings(
    max_examples=250,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
ODD = [None, True, -1, 0, 2, 7, 10**9, 10**90, 1.5, float("nan"), "", "3", "-", "²", "\ud800", "\0"]
ODD += ["manual", "left", "main", "Night Porter", "9" * 5000, [], {}, [[]], [0, "play 2C"]]
VALUES = st.recursive(
    st.sampled_from(ODD),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@cache
def save_of(name):
    return play_on(load(name).start(seed=1), Random(1), 6).save()


def check(name, text):
    try:
        game = load(name).restore(text, trace=False)
    except rulec.InvalidSave as error:
        assert len(str(error)) < 1000
        assert "Python" not in str(error) and "rulec could not run" not in str(error)
        game = error.game
    if game is not None:
        assert load(name).restore(game.save(), trace=False).state() == game.state()


@FUZZ
@given(st.sampled_from(GAMES), st.randoms(use_true_random=True), VALUES)
def test_a_changed_value(name, random, value):
    holder = save = json.loads(save_of(name))
    # Only under changed rules is all of it read.
    save["fingerprint"] += random.choice(["", "0"])
    key = random.choice([*save, "decks", "decks", "moves", "options", "outcomes", "outcomes"])
    while holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.85:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if random.random() < 0.15:
        del holder[key]
    else:
        holder[key] = value
    check(name, json.dumps(save))


@FUZZ
@given(st.sampled_from(GAMES), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_changed_bytes(name, share, cut, added):
    data = save_of(name).encode()
    at = int(share * len(data))
    check(name, data[:at] + added + data[at + cut :])


@pytest.mark.parametrize("value", ODD)
def test_every_setting_with_every_odd_value(value):
    save = json.loads(save_of("hearts"))
    for key in save:
        check("hearts", json.dumps(save | {key: value}))
    check("hearts", json.dumps(save | {"options": {"passing": value}}))
    check("hearts", json.dumps(save | {"moves": [[0, value]]}))
    check("hearts", json.dumps(save | {"moves": [[value, "pass 2C"]]}))
    save = json.loads(save_of("nightmare_tcg"))
    for place in range(3):
        changed = json.loads(json.dumps(save))
        changed["decks"][0]["entries"][0][place] = value
        check("nightmare_tcg", json.dumps(changed))


@pytest.mark.parametrize(
    "text",
    ["[" * 200_000, '{"format":' + "9" * 9000 + "}", " " * (limits.SAVE_BYTES + 1), b"\xff"],
    ids=["deep", "long number", "large", "not text"],
)  # fmt: skip
def test_outsized_text_is_refused(text):
    with pytest.raises(rulec.InvalidSave):
        load("hearts").restore(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_save_that_an_editor_wrote_again_is_the_same_game(encoding, tmp_path):
    text = json.dumps(json.loads(save_of("hearts")), indent="\t", sort_keys=True)
    data = text.replace("\n", "\r\n").encode(encoding)
    assert load("hearts").restore(data).save() == save_of("hearts")
    (tmp_path / "game.json").write_bytes(data)
    assert run("replay", tmp_path / "game.json", "--format", "json").json["replayed_moves"] == 6
