"""Decides what to practise and for how long, and does it once."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock

import rulec
from rulec.bots.learning import store
from rulec.bots.learning.descent import new_student
from rulec.bots.learning.policy import Mind
from rulec.bots.learning.practice import Pupil, Record, point_of, practised
from rulec.bots.learning.store import Learnt
from rulec.bots.learning.wiring import wiring_of
from rulec.common.text import harmless
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.runner import Runner, is_native
from rulec_interpreter.program.settings import Deck, Settings
from rulec_interpreter.program.setup import Components

# See `Eye.work`. A game with more to learn gets more practice, up to a point.
_WORK_A_ROW, _MOST_WORK = 280_000, 2_000_000_000
# One call, during which Ctrl-C is not heard.
_WORK_A_CALL = 12_000_000
# Python takes about 100 times as long as native code.
_MOST_WORK_IN_PYTHON = 25_000_000
_WORK_TO_COMPILE, _WORK_TO_ANNOUNCE = 200_000, 100_000_000
_MOST_DECKS = 4
_MOST_KEPT = 8

_TRAINING = Lock()
_known: dict[str, Learnt] = {}


def mind_for(ruleset: rulec.Ruleset, components: Components, effort: int) -> Mind:
    """For a game of this ruleset. An edited one is played with what the unedited one has taught."""
    learnt, wiring = _learnt(ruleset._unedited, components.settings, effort), wiring_of(components)
    names = wiring.names
    policy = store.network_of(learnt.policy, names)
    critic = store.network_of(learnt.critic, names[: wiring.senses.position_rows])
    return Mind(wiring.senses, policy, critic, learnt.point)


@cache
def _method() -> bytes:
    """What one version of this package has learnt is of no use to another."""
    files = sorted(Path(__file__).parent.glob("*.py"))
    return b"".join([version("rulec").encode(), *(file.read_bytes() for file in files)])


def _courses(ruleset: rulec.Ruleset, played: Settings) -> list[Settings]:
    """The ruleset's own decks take turns, so that no other deck needs more practice."""
    settings = played._replace(
        chance=ChanceMode.SEEDED, extra=None, chosen=(), order=(), example=None
    )
    decks = list(map(Deck.of, ruleset._model.deck_lists[:_MOST_DECKS])) or sorted(played.decks)
    seats = range(settings.players)
    return [
        settings._replace(decks=tuple(decks[(first + seat) % len(decks)] for seat in seats))
        for first in range(len(decks))
    ] or [settings]


def _learnt(ruleset: rulec.Ruleset, played: Settings, effort: int) -> Learnt:
    model, courses = ruleset._model, _courses(ruleset, played)
    about = (model.fingerprint, model.standing, courses, effort, _MOST_WORK)
    key = hashlib.sha256(ascii(about).encode() + _method()).hexdigest()[:32]
    with _TRAINING:
        if key not in _known:
            learnt = store.recalled(key)
            if learnt is None:
                learnt = _trained(ruleset, courses, effort)
                store.keep(key, learnt)
            if len(_known) == _MOST_KEPT:
                del _known[next(iter(_known))]
            _known[key] = learnt
        return _known[key]


def _trained(ruleset: rulec.Ruleset, courses: list[Settings], effort: int) -> Learnt:
    setups = [ruleset._program.components(one).setup(Tracing.OFF) for one in courses]
    wirings = [wiring_of(setup.components) for setup in setups]
    names, position_rows = wirings[0].names, wirings[0].senses.position_rows
    usual = min(len(names) * _WORK_A_ROW, _MOST_WORK)
    total = usual * effort // 100
    if total > _MOST_WORK_IN_PYTHON and not is_native():
        raise rulec.InvalidSettings(
            f"The native back end is off or absent here, and in Python the bots would take too "
            f"long to learn {ruleset.title}. Ask for less practice, as in "
            f"`learned:{100 * _MOST_WORK_IN_PYTHON // usual}`, or use `mcts`, which needs none."
        )
    tables = [
        (rulec.Game._laid_out(setup, 0), wiring.senses)
        for setup, wiring in zip(setups, wirings, strict=True)
    ]
    runners = [Runner(table[0]._setup, [practised], table) for table in tables]
    pupil = Pupil(
        new_student(len(names), position_rows),
        new_student(position_rows, position_rows),
        Record(0, 0, False, 0.0, 0.0, 0.0, 0.0, 0.0),
    )
    calls = -(-total // _WORK_A_CALL)
    with _progress(ruleset.title, total) as show:
        for call in range(calls):
            at, until = call % len(tables), total * (call + 1) // calls
            run = runners[at].run if total > _WORK_TO_COMPILE else runners[at].run_thriftily
            pupil = run(practised, *tables[at], pupil, until, total)
            show(until)
    policy, critic = (store.rows_of(one.network, names) for one in (pupil.policy, pupil.critic))
    return Learnt(policy, critic, point_of(pupil.record))


@contextmanager
def _progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """On stderr, since the output may be data. Where that is no terminal, it is one line."""
    words = f"The bots are learning {harmless(title)}. They will remember it."
    is_long = total >= (_WORK_TO_ANNOUNCE if is_native() else _WORK_TO_ANNOUNCE // 100)
    if not (is_long and sys.stderr.isatty()):
        if is_long:
            print(words, file=sys.stderr)
        yield lambda done: None
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(markup.escape(words), total=total)
        yield lambda done: bar.update(task, completed=done)
