"""Whole games as a release played them, and how today's engine is compared with them.

`scripts/record_release.py` writes a file for each ruleset, with these keys:

- `ruleset`: its frozen copy, from `tests/compatibility/`. `bundled`: whether it had a name.
- `texts`: every move's text. `keys`: the keys that its states, views and logs had, as trees.
- `games`: for each, its `save`, `over`, `winners`, `ledger`, and `positions`: one before each
  move and one at the end.

A position has `legal` (for each waiting seat, places in `texts`), `scores`, and a digest of the
`state`. Some also have digests of the `views` and `logs` of each seat and then of a spectator.
A digest leaves out sentences, and keys that the release did not have.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

import rulec

FROZEN = Path(__file__).parents[1] / "compatibility"
# Bundled games whose rules are worded anew since a release, and so have another fingerprint.
REWORDED = {"gift_craft"}
# The first release showed everybody the counters of the cards in these hidden piles, and logged
# each change to them. That was a leak, and its views are compared with those counters put back.
LEAKED = {"release_0_1/rulesets/secret": "screen"}


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


def wordless_view(view):
    view.get("asking", {}).pop("text", None)
    return view


def wordless_log(log):
    """Each entry lies under its type, since each type has keys of its own."""
    return [{entry["type"]: {k: v for k, v in entry.items() if k != "text"}} for entry in log]


def only_keys(data, tree):
    if isinstance(data, dict):
        return {key: only_keys(value, tree[key]) for key, value in data.items() if key in tree}
    return [only_keys(item, tree) for item in data] if isinstance(data, list) else data


def matches(data, tree, recorded):
    return digest(data) == recorded or digest(only_keys(data, tree)) == recorded


def watchers(game):
    return [*range(game.players), None]


@cache
def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@cache
def _load(ruleset, variants):
    return rulec.load(ruleset, variants)


def start(ruleset, save, trace):
    return _load(ruleset, tuple(save["variants"])).start(
        save["players"],
        save["seed"],
        options=save["options"],
        decks=[deck["name"] for deck in save["decks"] or ()],
        chance=save["chance"],
        trace=trace,
    )


def assert_replays(recording, then, trace):
    """Under the frozen rules, every position is as it was."""
    game = start(FROZEN / recording["ruleset"], then["save"], trace)
    for position, move in zip(then["positions"], [*then["save"]["moves"], None], strict=True):
        _assert_position(game, position, recording, trace)
        if move:
            game.play(*move)
    _assert_result(game, then, trace)


def _assert_position(game, then, recording, trace):
    where = f"after {len(game.history)} moves"
    texts, keys = recording["texts"], recording["keys"]
    legal = {int(seat): {texts[place] for place in then["legal"][seat]} for seat in then["legal"]}
    now = {seat: set(game.moves(seat)) for seat in game.waiting}
    # The first release made one move of some copies that the rules can tell apart.
    then_offered = {
        seat: {move for move in now[seat] if move in legal.get(seat, ()) or ", copy " not in move}
        for seat in now
    }
    assert then_offered == legal, f"The moves {where} are {now}, and were {legal}"
    assert list(game.scores) == then["scores"], f"The scores differ {where}"
    state = wordless_view(game.state())
    assert matches(state, keys["state"], then["state"]), f"The state differs {where}: {state}"
    if trace and "views" in then:
        for seat, seen, heard in zip(watchers(game), then["views"], then["logs"], strict=True):
            view, log = wordless_view(game.view(seat)), wordless_log(game.log(seat))
            if pile := LEAKED.get(recording["ruleset"]):
                _put_back(view, state, pile)
            assert matches(view, keys["view"], seen), f"Seat {seat}'s view differs {where}: {view}"
            is_as_heard = pile or matches(log, keys["log"], heard)
            assert is_as_heard, f"Seat {seat}'s log differs {where}: {log}"


def _put_back(view, state, pile):
    for seen, true in zip(view["players"], state["players"], strict=True):
        for card, whole in zip(seen[pile], true[pile], strict=True):
            fields = card["fields"]
            fields |= {name: whole["fields"][name] for name in fields if fields[name] is None}


def _assert_result(game, then, trace):
    assert (game.over, list(game.winners)) == (then["over"], then["winners"])
    assert list(game.scores) == then["positions"][-1]["scores"]
    if trace:
        assert [[entry.seat, entry.rule, entry.points] for entry in game.ledger] == then["ledger"]


def _restored(ruleset, save):
    game = _load(ruleset, tuple(save["variants"])).restore(json.dumps(save))
    assert list(map(list, game.history)) == save["moves"]
    if ruleset not in REWORDED:
        assert json.loads(game.save())["fingerprint"] == save["fingerprint"]
    return game


def assert_save_opens(recording, then):
    """A bundled game's save is opened by its name, so with the rules of the day."""
    ruleset = then["save"]["ruleset"] if recording["bundled"] else FROZEN / recording["ruleset"]
    _assert_result(_restored(ruleset, then["save"]), then, trace=True)


def assert_first_save_opens(folder):
    """For the saves in `format_1/`, with the bundled game of the day."""
    save, result = read(folder / "save.json"), read(folder / "result.json")
    then = {**result, "over": True, "positions": [result]}
    _assert_result(_restored(save["ruleset"], save), then, trace=True)


def assert_table_resumes(folder, store):
    """`store` is a copy of the table's folder, since a server writes to it."""
    from tests.support.web import Server

    then, table = read(folder / "expected.json"), read(folder / "store" / "table.json")
    server = Server(store, *then["command"])
    try:
        assert f"Resumed after move {len(table['save']['moves'])}." in server.greeting
        assert {who: link.split("/", 3)[3] for who, link in server.links.items()} == then["links"]
        seats = server.connect("Spectators")["seats"]
        assert [[seat["name"], seat["bot"]] for seat in seats] == then["seats"]
        assert server.stored_moves == table["save"]["moves"]
        # Merely opening it has noted its deal, which an edit of the cards then keeps.
        assert json.loads((store / "table.json").read_bytes())["save"]["outcomes"]
        server.connect(then["next"][0]).play(then["next"][1])
    finally:
        server.kill()
    (earlier,) = (folder / "store" / "games").iterdir()
    assert read(store / "games" / earlier.name) == read(earlier)
    _restored(table["save"]["ruleset"], read(earlier))
