"""Whatever Python can ask for, the engine can. A new member fails here until it is served."""

import inspect
import json
import subprocess
import sys

import pytest

import rulec
from tests.support.cli import schemas
from tests.support.embedding import FILES

DEFINITIONS = schemas()["engine.json"]["$defs"]

# Where each class's data is, and what its methods' names start with.
SERVED = {
    rulec.Ruleset: ("load.result", ""),
    rulec.Game: ("status", ""),
    rulec.Autoplay: (None, "autoplay_"),
    rulec.Actions: ("actions.result", "actions_"),
}
SHAPES = {
    rulec.Move: DEFINITIONS["move"],
    rulec.Reason: DEFINITIONS["reason"],
    rulec.Reopened: DEFINITIONS["reopen.result"],
    rulec.Record: DEFINITIONS["record"],
    rulec.Offer: DEFINITIONS["offers.result"]["items"],
    rulec.Points: DEFINITIONS["ledger.result"]["items"],
    rulec.Draw: DEFINITIONS["draws.result"]["items"],
    rulec.Example: DEFINITIONS["example.result"],
    rulec.Finish: DEFINITIONS["playouts.result"]["items"],
    rulec.Diagnostic: schemas()["diagnostic.json"],
}
OTHER_NAMES = {
    ("load", "game"): "path",
    ("why_not", "text"): "move",
    ("choose", "spec"): "bot",
    ("choose", "ruleset"): "game",
    ("autoplay_finish", "ruleset"): "game",
    ("autoplay_play", "ruleset"): "game",
}


def members(kind):
    built_in = (base for base in kind.__mro__ if base.__module__ == "builtins")
    inherited = {name for base in built_in for name in dir(base)}
    return {name for name in dir(kind) if name[0] != "_"} - inherited


def check_served(method, *functions):
    assert f"{method}.params" in DEFINITIONS, f"The engine lacks `{method}`."
    names = {name for one in functions for name in inspect.signature(one).parameters} - {"self"}
    wanted = {OTHER_NAMES.get((method, name), name) for name in names}
    assert wanted <= set(DEFINITIONS[f"{method}.params"]["properties"]), method


@pytest.mark.parametrize("kind", SERVED)
def test_every_member_is_served_with_all_its_arguments(kind):
    holder, prefix = SERVED[kind]
    for name in members(kind) - set(DEFINITIONS[holder]["required"] if holder else ()):
        member = getattr(kind, name)
        check_served(prefix + name, *[member] * callable(member), *[kind] * bool(prefix))


@pytest.mark.parametrize("kind", SHAPES)
def test_every_member_of_a_value_is_a_key(kind):
    # A diagnostic's span is given as its lines and columns.
    assert members(kind) - {"span"} <= set(SHAPES[kind]["required"])


def test_the_data_of_actions_is_served(fair_path):
    actions = rulec.Actions(rulec.load(fair_path).start())
    public = {name for name in vars(actions) if name[0] != "_"}
    assert public == set(DEFINITIONS["actions.result"]["required"])


def test_every_public_name_is_accounted_for():
    for name in set(rulec.__all__) - {"CHANCE", "HOST", "Bot", "Amounts"}:
        thing = getattr(rulec, name)
        if inspect.isfunction(thing):
            check_served("choose" if name == "make_bot" else name, thing)
        else:
            assert thing in SERVED or thing in SHAPES or issubclass(thing, rulec.Error), name


BARE = """
import json, sys
for name in ("wasmtime", "numpy", "scipy", "rich", "typer", "multiprocessing"):
    sys.modules[name] = None
from rulec.engine.server import Server

files, server, touched = json.loads(sys.argv[1]), Server(), []
sys.stdin = None
sys.addaudithook(lambda event, args: event == "open" and touched.append(str(args[0])))

def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(server.answer(json.dumps(request)))["result"]

ruleset = call("load_files", files=files)["ruleset"]
call("describe", ruleset=ruleset)
game = call("start", ruleset=ruleset, players=2, seed=1)["game"]
call("play", game=game, seat=0, move=call("choose", game=game, seat=0, bot="mcts:5")["text"])
call("changes", game=game, seat=0)
assert not [path for path in touched if path.endswith(tuple(files))]
print(len(call("playouts", game=game, n=2000, seed=1)))
"""


def test_it_needs_no_streams_no_files_and_no_compiled_library(monkeypatch):
    monkeypatch.setenv("RULEC_BACKEND", "python")
    files = FILES | {"fair.rules": FILES["fair.rules"].replace("rest, faint", "rest")}
    command = [sys.executable, "-c", BARE, json.dumps(files)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stderr, done.stdout) == ("", "2000\n")
