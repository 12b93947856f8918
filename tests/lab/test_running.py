import json
import multiprocessing
import os
import pickle
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import rulec
from rulec.api.folder import bundled
from rulec.bots.entrants import parse_bots
from rulec.lab.failed_games import MishapFolder
from rulec.lab.neighbours import neighbours_of
from rulec.lab.recipes import make_recipe
from rulec.lab.running import Run
from rulec.lab.summary import summarise
from tests.support import needs
from tests.support.cli import run
from tests.support.lab import compare, simulate, write_duel

FIRST_MOVE = """\
class First:
    def __init__(self, ruleset, seed):
        pass

    def choose(self, game, seat):
        return game.moves(seat)[0]
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs signals and terminals.")


@pytest.fixture(params=["fork", "spawn"])
def method(request):
    """How processes start. Windows and macOS spawn them."""
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("Only Linux forks.")
    return request.param


def command(method):
    """`rulec` in a process of its own, which has no other thread and so can fork."""
    choose = f"from rulec.lab import pools; pools.start_method = lambda: {method!r}"
    return [sys.executable, "-c", f"{choose}; import rulec.cli; exit(rulec.cli.main())"]


def new_run(folder, games):
    recipe = make_recipe(rulec.load(folder))
    return Run([recipe], 1, games, MishapFolder(Path("failed"), ["duel"], 1))


def test_many_processes_give_what_one_does(tmp_path, method):
    failing = write_duel(tmp_path, "score face", "score 9 / (face - 1) rounded down", "failing")
    words = [write_duel(tmp_path), failing, "--games", 150, "--bots", "mcts:4,random"]
    flags = ["--jobs", "3", "--seed", "1", "--format", "json"]
    done = subprocess.run([*command(method), "compare", *map(str, words), *flags], stdout=PIPE)
    assert done.returncode == 1
    assert json.loads(done.stdout) == compare(*words, status=1)


@pytest.mark.parametrize("words", ["simulate --games 4 --jobs 2", "play --watch"])
def test_what_a_bot_prints_stays_out_of_the_json(tmp_path, method, words):
    noise = "print('by print'); os.write(1, b'by descriptor'); print('past', file=sys.__stdout__)"
    Path("bot.py").write_text(
        f"import os, sys; {noise}\n" + FIRST_MOVE.replace("return", f"{noise}; return")
    )
    flags = [write_duel(tmp_path), "--bots", "bot.py:First", "--seed", "1", "--format", "json"]
    done = subprocess.run([*command(method), *words.split(), *flags], capture_output=True)
    assert json.loads(done.stdout)["seed"] == 1
    assert b"by print" in done.stderr and b"by descriptor" in done.stderr


@posix_only
def test_ctrl_c_while_processes_are_starting_is_no_traceback(tmp_path):
    # Each spawned process imports this before it is a worker.
    Path("start.py").write_text(
        "import os, signal, sys, time\n"
        "from rulec.cli import main\n"
        "from rulec.lab import pools\n"
        "pools.start_method = lambda: 'spawn'\n"
        "if __name__ == '__main__':\n"
        "    sys.exit(main())\n"
        "os.kill(os.getpid(), signal.SIGINT)\n"
        "time.sleep(0.1)\n"
    )
    words = ["start.py", "simulate", write_duel(tmp_path), "--games", "2", "--jobs", "2"]
    done = subprocess.run([sys.executable, *words], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_killed_process_costs_no_games(tmp_path, monkeypatch, method):
    monkeypatch.setattr("rulec.lab.pools.start_method", lambda: method)
    disturbed, others, killed = (
        new_run(write_duel(tmp_path), 1500),
        multiprocessing.active_children(),
        [],
    )

    def kill_one(done, note):
        if done and not killed:
            killed.append(next(p for p in multiprocessing.active_children() if p not in others))
            killed[0].kill()

    disturbed.play(2, progress=kill_one)
    assert killed and summarise(disturbed) == simulate(tmp_path / "duel", "--games", 1500)


def test_what_a_run_holds_does_not_grow_with_its_games(tmp_path):
    sizes = []
    for games in (300, 2400):
        finished = new_run(write_duel(tmp_path), games)
        finished.play()
        sizes.append(len(pickle.dumps(finished.sides)))
    assert sizes[1] < 1.2 * sizes[0]


@posix_only
@pytest.mark.parametrize(("jobs", "method"), [(1, "spawn"), (2, "fork"), (2, "spawn")])
def test_ctrl_c_stops_the_progress_bar_and_gives_the_results_so_far(tmp_path, jobs, method):
    folder, (ours, theirs) = write_duel(tmp_path), os.openpty()
    words = f"--games 100000000 --seed 1 --jobs {jobs} --format json --report r.html".split()
    process = subprocess.Popen(
        [*command(method), "simulate", folder, *words],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "100"},
        start_new_session=True,
    )
    try:
        shown = b""
        while not re.search(rb"[1-9]\d*/100000000", shown):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        os.killpg(process.pid, signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
        assert b"Traceback" not in os.read(ours, 100_000)
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert process.returncode == 130 and result["stopped"] == "It was interrupted."
    assert "It was interrupted." in Path("r.html").read_text(encoding="utf-8")
    whole = simulate(folder, "--games", result["games"])
    assert {**result, "stopped": None, "games_wanted": result["games"]} == whole


@pytest.fixture(scope="module")
def cluster():
    distributed = needs.module("distributed", "cluster")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as started:
        yield started


def test_a_cluster_needs_none_of_the_files(cluster):
    # The workers have another working folder, so these relative paths mean nothing to them.
    shutil.copytree(bundled()["nightmare_tcg"], "mine")
    shutil.copy("mine/decks/christmas.yaml", "deck.yaml")
    shutil.copy("mine/cards/creations.csv", "table.csv")
    Path("bot.py").write_text(FIRST_MOVE)
    words = ["mine", "--deck", "deck.yaml", "--deck", "halloween", "--table", "creations=table.csv"]
    words += ["--bots", "bot.py:First,random", "--games", "8", "--seed", "3", "--format", "json"]
    remote = run("simulate", *words, "--scheduler", cluster.scheduler_address)
    assert remote.json["decks"]["deck.yaml"]["games"] == 8
    assert remote == run("simulate", *words, "--jobs", 1)


@pytest.mark.parametrize("words", [["rate", "--check-with", "random"], ["tune", "Bow.power=0..2"]])
def test_experiments_are_the_same_on_one_core_two_or_a_cluster(cluster, tmp_path, words):
    words = [words[0], write_duel(tmp_path, "Axe,1", "Axe,4"), *words[1:], "--games", 60]
    words += ["--bots", "best,random", "--seed", 3, "--format", "json"]
    here = run(*words, "--jobs", 1)
    assert here.status == 0 and here == run(*words, "--scheduler", cluster.scheduler_address)
    if sys.platform == "linux":
        done = subprocess.run([*command("fork"), *map(str, words), "--jobs", "2"], stdout=PIPE)
        assert json.loads(done.stdout) == here.json


def test_a_cluster_gets_a_bots_neighbours_as_they_are_now(cluster, tmp_path, monkeypatch):
    folder = write_duel(tmp_path, "Axe,1", "Axe,50")
    Path("bots/tactics").mkdir(parents=True)
    Path("bots/bot.py").write_text(
        FIRST_MOVE.replace("return", "import picking; return").replace("[0]", "[picking.PLACE]")
    )
    Path("bots/picking.py").write_text("from tactics.opening import PLACE")
    Path("bots/tactics/opening.py").write_text("from .numbers import PLACE")
    Path("bots/private.py").write_text("NOT_IMPORTED = 1")
    monkeypatch.setattr(sys, "path", [*sys.path])
    words = [folder, "--bots", "bots/bot.py:First", "--games", 6, "--format", "json"]
    for place, takes_axe in ((0, True), (-1, False)):
        Path("bots/tactics/numbers.py").write_text(f"PLACE = {place}")
        outcome = run("simulate", *words, "--scheduler", cluster.scheduler_address)
        assert outcome.status == 0, outcome
        assert [seat["mean_score"] > 50 for seat in outcome.json["seats"]] == [takes_axe] * 2
    assert "private.py" not in neighbours_of(parse_bots("bots/bot.py:First"))


@posix_only
def test_a_lost_worker_costs_no_games(cluster, tmp_path):
    disturbed, killed = new_run(write_duel(tmp_path), 2000), []

    def kill_one(done, note):
        busy = [w.address for w in list(cluster.scheduler.workers.values()) if w.processing]
        if done and busy and not killed:
            killed.append(done)
            nanny = next(one for one in cluster.workers.values() if one.worker_address == busy[0])
            os.kill(nanny.pid, signal.SIGKILL)

    disturbed.play(scheduler=cluster.scheduler_address, progress=kill_one)
    assert killed[0] < 2000
    assert summarise(disturbed) == simulate(tmp_path / "duel", "--games", 2000)


@pytest.fixture
def deaf_address():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch, deaf_address):
    needs.module("distributed", "cluster")
    monkeypatch.setattr("rulec.lab.pools._SECONDS_TO_CONNECT", 0.2)
    words = ["simulate", write_duel(tmp_path), "--scheduler", deaf_address]
    outcome = run(*words)
    assert outcome.status == 2 and f"No Dask scheduler answers at `{deaf_address}`" in outcome.err
    assert "not both" in run(*words, "--jobs", 2).err


def test_a_missing_extra_is_named(tmp_path, monkeypatch, deaf_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = run("simulate", write_duel(tmp_path), "--scheduler", deaf_address)
    assert outcome.status == 2 and 'pip install ".[cluster]"' in outcome.err
