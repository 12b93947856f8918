"""Records whole games and a browser table, for `tests/compatibility/`.

    RELEASE/.venv/bin/python scripts/record_release.py tests/compatibility/release_0_1

Run it with a Python that has the release installed. The folder's `rulesets/` holds copies of the
rulesets that are not bundled. `tests/support/recordings.py` describes what is written.
"""

import json
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

import rulec

# Only now, so that `rulec` is the installed release and not this checkout.
sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.support import recordings
from tests.support.web import Server

MOST_MOVES = 1000
VIEWS_PER_GAME = 8

MORE_SETTINGS = {
    "carnival_of_monsters": [{"players": 3, "options": {"late_monsters": True}}],
    "gift_craft": [
        {"players": 3, "options": {"beginner": True}},
        {"players": 4},
        {"chance": "manual"},
    ],
    "goofspiel": [{"players": 3, "options": {"cards": 5}}, {"chance": "manual"}],
    "hearts": [
        {"options": {"passing": "none"}},
        {"options": {"passing": "across"}},
        {"chance": "manual"},
    ],
    "kuhn_poker": [{"chance": "manual"}],
    "leduc_poker": [{"chance": "manual"}],
    "nightmare_tcg": [
        {"decks": ["creations", "surprises"]},
        {"decks": ["surprises", "christmas", "creations"]},
    ],
    "sunken_galleon": [{"players": 4, "options": {"dives": 2}}],
}


def add_keys(tree, data):
    if isinstance(data, dict):
        for key, value in data.items():
            add_keys(tree.setdefault(key, {}), value)
    elif isinstance(data, list):
        for item in data:
            add_keys(tree, item)


class Recorder:
    def __init__(self, folder):
        self.folder = folder
        self.texts, self.keys, self.games = {}, {"state": {}, "view": {}, "log": {}}, []

    def record_all(self):
        ruleset = rulec.load(self.folder)
        for players in (ruleset.players[0], ruleset.players[-1]):
            self.record(players=players)
        for variant in ruleset.variants:
            self.record(variants=[variant])
        for settings in MORE_SETTINGS.get(ruleset.name, ()):
            self.record(**settings)

    def record(self, variants=(), **settings):
        """Every second game mostly follows a strategy, which gets further than chance does."""
        ruleset, seed = rulec.load(self.folder, variants), len(self.games) + 1
        game, dice = ruleset.start(seed=seed, **settings), random.Random(seed)
        while not game.over and len(game.history) < MOST_MOVES:
            seat = dice.choice(game.waiting)
            moves = game.moves(seat)
            if ruleset.strategies and seed % 2 == 0 and dice.random() < 0.8:
                moves = game.preferred(seat, ruleset.strategies[0])
            game.play(seat, dice.choice(sorted(moves)))

        again, positions = game.rewound(0), []
        stride = max(1, len(game.history) // VIEWS_PER_GAME)
        for number, move in enumerate(game.history):
            positions.append(self.position(again, with_views=number % stride == 0))
            again.play(*move)
        self.games.append(
            {
                "save": json.loads(game.save()),
                "over": game.over,
                "winners": game.winners,
                "ledger": [[entry.seat, entry.rule, entry.points] for entry in game.ledger],
                "positions": [*positions, self.position(again, with_views=True)],
            }
        )

    def position(self, game, with_views):
        found = {
            "legal": {seat: sorted(map(self.place, game.moves(seat))) for seat in game.waiting},
            "scores": game.scores,
            "state": self.digest("state", recordings.wordless_view(game.state())),
        }
        if with_views:
            seats = recordings.watchers(game)
            views = (recordings.wordless_view(game.view(seat)) for seat in seats)
            logs = (recordings.wordless_log(game.log(seat)) for seat in seats)
            found["views"] = [self.digest("view", view) for view in views]
            found["logs"] = [self.digest("log", log) for log in logs]
        return found

    def place(self, move):
        return self.texts.setdefault(move.text, len(self.texts))

    def digest(self, what, data):
        add_keys(self.keys[what], data)
        return recordings.digest(data)


def record_games(folder, is_bundled, target):
    recorder = Recorder(folder)
    recorder.record_all()
    recording = {
        "ruleset": folder.relative_to(recordings.FROZEN).as_posix(),
        "bundled": is_bundled,
        "texts": list(recorder.texts),
        "keys": recorder.keys,
        "games": recorder.games,
    }
    text = json.dumps(recording, separators=(",", ":"))
    for start in ('{"save":', '{"legal":'):
        text = text.replace(start, "\n" + start)
    (target / f"{folder.name}.json").write_text(text + "\n", encoding="utf-8")


def record_table(target):
    """A game that was put aside, and one in which a player has sealed a bid."""
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        store = Path(scratch) / "store"
        for seed, bids in (("1", [2, 3]), ("2", [7, 9, 4])):
            command = ["goofspiel", "--people", "2", "--seed", seed]
            server = Server(store, *command)
            people = [server.connect("Player 1"), server.connect("Player 2")]
            people[0].ask({"type": "name", "name": "North"})
            for number, bid in enumerate(bids):
                ticket = people[number % 2].until(lambda parts: parts["question"])["question"]
                people[number % 2].play(f"bid {bid}")
                people[number % 2].until(lambda parts, old=ticket: parts["question"] != old)
            seats = server.connect("Spectators")["seats"]
            server.kill()
        shutil.copytree(store, target / "store", ignore=shutil.ignore_patterns("lock*"))
    expected = {
        "command": command,
        "links": {who: link.split("/", 3)[3] for who, link in server.links.items()},
        "seats": [[seat["name"], seat["bot"]] for seat in seats],
        "next": ["Player 2", "bid 7"],
    }
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


def main(target):
    (target / "games").mkdir()
    for folder in sorted(recordings.FROZEN.glob("format_1/*")):
        record_games(folder, True, target / "games")
    for folder in sorted(target.glob("rulesets/*")):
        record_games(folder, False, target / "games")
    record_table(target / "table")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
