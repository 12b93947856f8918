"""Edits a bundled game's card tables in memory, as a designer would between two moves."""

import csv
import io
import re
from random import Random

import rulec
from tests.support.games import play_on
from tests.support.patches import Client

_STOCKS = ("deck", "box", "supply")


def files_of(name):
    folder = rulec.bundled()[name]
    found = (
        path for path in folder.rglob("*") if path.suffix in (".rules", ".csv", ".txt", ".yaml")
    )
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in found}


def with_rows(files, table, change):
    """`change` is given the rows, as lists of cells, and changes them in place."""
    head, *rows = csv.reader(io.StringIO(files[table]))
    change(rows)
    out = io.StringIO()
    csv.writer(out).writerows([head, *rows])
    return files | {table: out.getvalue()}


def renamed(files, old, new):
    """In its row, where rules quote it, and in deck lists."""
    name = re.escape(old)
    patterns = {
        "csv": rf"(?m)^{name}(?=,)",
        "rules": rf'(?<="){name}(?=")',
        "txt": rf"(?m)(?<=\d ){name}$",
        "yaml": rf"(?m)(?<=  ){name}(?=:)|(?<=- ){name}$",
    }
    return {path: re.sub(patterns[path.split(".")[-1]], new, text) for path, text in files.items()}


def piles(game, renames=None):
    """Each pile's names in order, and every other value, by its place in the state."""
    found = {}

    def visit(place, data):
        if isinstance(data, dict):
            for key, value in data.items():
                visit((*place, key), value)
        elif isinstance(data, list) and all(
            isinstance(one, dict) and "kind" in one for one in data
        ):
            found[place] = [(renames or {}).get(card["name"], card["name"]) for card in data]
        elif isinstance(data, list):
            visit(place, dict(enumerate(data)))
        else:
            found[place] = (renames or {}).get(data, data)

    state = game.state()
    visit((), {"table": state["table"], "players": state["players"]})
    return found


class Playtest:
    """Plays some moves, edits the tables, and checks the game that comes back. Then again."""

    def __init__(self, name, tables, seed):
        self.name, self.tables, self.random = name, tables, Random(seed)
        self.files = files_of(name)
        # The deck builder has an invariant that counts its kinds of card.
        if name == "deck_builder":
            self.files["examples.rules"] = "rulec 1\n"
        self.game = rulec.load(name).start(seed=seed)
        self.edits = 0

    def round(self, moves, kinds):
        before = play_on(self.game, self.random, moves)
        self.renames, self.added, self.removed = {}, set(), set()
        for kind in kinds:
            self.edits += 1
            getattr(self, f"_{kind}")(self.random.choice(self.tables))
        ruleset = rulec.load_files(self.files, name=self.name, main=f"{self.name}.rules")
        opened = ruleset.reopen(before.save())
        assert not opened.cut, opened.notes
        self.game = game = opened.game
        self._check_kept(before, game, opened.notes)
        check_lives(ruleset, game)
        return opened

    def _names(self, table):
        return [row[0] for row in csv.reader(io.StringIO(self.files[table]))][1:]

    def _add(self, table):
        row = self.random.choice(list(csv.reader(io.StringIO(self.files[table])))[1:])
        name = f"Novelty {self.edits}"
        self.added.add(name)
        at = self.random.randrange(len(self._names(table)))
        self.files = with_rows(self.files, table, lambda rows: rows.insert(at, [name, *row[1:]]))

    def _remove(self, table):
        """A card that nobody has been dealt, picked or shown, and that no rule names."""
        told = str([self.game.log(seat) for seat in range(self.game.players)])
        at_hand = str([cards for at, cards in piles(self.game).items() if at[-1] not in _STOCKS])
        rules = "".join(text for path, text in self.files.items() if not path.endswith(".csv"))
        # Beside a renamed row with its values, it would be a guess which of them is gone.
        rows = list(csv.reader(io.StringIO(self.files[table])))[1:]
        alike = [row[1:] for row in rows if row[0] in self.renames.values()]
        taken = told + at_hand + rules
        free = [name for name, *cells in rows if name not in taken and cells not in alike]
        if not free:
            return self._reorder(table)
        name = self.random.choice(free)
        self.removed.add(name)
        at = self._names(table).index(name)
        self.files = with_rows(self.files, table, lambda rows: rows.pop(at))

    def _rename(self, table):
        """Of a card that a move has named, if there is one."""
        names, moves = self._names(table), str(self.game.history)
        old = self.random.choice([name for name in names if name in moves] or names)
        self.renames[old] = f"Alias {self.edits}"
        self.files = renamed(self.files, old, self.renames[old])

    def _reorder(self, table):
        self.files = with_rows(self.files, table, self.random.shuffle)

    def _check_kept(self, before, after, notes):
        assert [seat for seat, _ in after.history] == [seat for seat, _ in before.history]
        assert (after.scores, after.waiting) == (before.scores, before.waiting)
        then, now = piles(before, self.renames), piles(after)
        for place, value in then.items():
            if not isinstance(value, list):
                assert now[place] == value or place[-1] == "deck_size", place
                continue
            assert [name for name in now[place] if name not in self.added] == [
                name for name in value if name not in self.removed
            ], place
            if self.added & set(now[place]):
                assert place[-1] in _STOCKS, place
        said = {note["was"]: note["card"] for note in notes if note["type"] == "renamed"}
        assert said == self.renames
        for kind, names in (("added", self.added), ("removed", self.removed)):
            assert {c for note in notes if note["type"] == kind for c in note["cards"]} == names
        assert not {"replaced", "pile", "score"} & {note["type"] for note in notes}


def check_lives(ruleset, game):
    """All that plays a game again must come to the same one."""
    state, history = game.state(), game.history
    again = ruleset.reopen(game.save(), trace=False)
    assert (again.notes, again.game.state(), again.game.save()) == ([], state, game.save())
    assert again.game.clone(trace=True).view(0) == game.view(0)
    earlier = game.rewound(len(history) // 2)
    for move in history[len(history) // 2 :]:
        earlier.play(*move)
    assert earlier.state() == state
    Client(0).check(game)
    if not game.over:
        seat = game.waiting[0]
        assert game.resample(seat, 1).view(seat) == game.view(seat)
        assert game.resample(seat, 1, infer=True).view(seat) == game.view(seat)
