"""Tries the ways to write a position, shortest first, and keeps the first that leads back to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from textwrap import indent
from typing import Protocol

from rulec.api.positions.given import Given, Unwritable, seat_name
from rulec_dsl import model as m
from rulec_dsl.words import counted, listed_names, quote
from rulec_interpreter.errors import Error, InvalidSettings
from rulec_interpreter.game.entrances import Entrance, entrances
from rulec_interpreter.game.examples import run_example
from rulec_interpreter.game.game import Game
from rulec_interpreter.game.likeness import Likeness
from rulec_interpreter.layout.fields import DRAWS, ChanceMode
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import example_called

_INDENT = "    "


class _Rules(Protocol):
    _model: m.Model
    _program: Program

    def start(self, *, seed: int, example: str) -> Game: ...


def write_example(
    ruleset: _Rules, game: Game, title: str | None, with_more: Callable[[str], _Rules]
) -> str:
    """`with_more` checks the ruleset again, with some examples added."""
    _check_game(ruleset, game)
    title = _title(ruleset, game, title)
    ways = list(_ways(game))
    tried = with_more("".join(_example(f"{title} {n}", body) for n, (_, body) in enumerate(ways)))
    wanted, lost = Likeness(game), "it cannot be laid out"
    for number, (entrance, body) in enumerate(ways):
        with suppress(Error):
            # Two seeds, as a shuffle may leave alike cards in the right order by luck.
            games = [tried.start(seed=seed, example=f"{title} {number}") for seed in (0, 1)]
            found = [Likeness(one).position for one in games]
            if wrong := [key for key, part in wanted.position.items() if _lacks(found, key, part)]:
                lost = f"its {listed_names(wrong)} would differ".replace("`", "")
                continue
            is_left_to_chance = games[0]._s[DRAWS] and not entrance.chance
            example = example_called(tried._model, f"{title} {number}")
            if not is_left_to_chance and not run_example(tried._program, example).failure:
                text = _example(title, body, list(_notes(ruleset, game, games[0], entrance)))
                return indent(text, _INDENT) if ruleset._model.applied else text
    raise InvalidSettings(
        f"This position cannot be written as an example: {lost}. Save the game instead."
    )


def _lacks(positions: Sequence[dict[str, object]], key: str, part: object) -> bool:
    return any(one.get(key) != part for one in positions)


def _check_game(ruleset: _Rules, game: Game) -> None:
    if not isinstance(game, Game) or game._setup.model.fingerprint != ruleset._model.fingerprint:
        raise InvalidSettings(f"This is not a game of these rules for {ruleset._model.title}.")
    if game.seed is None:
        raise InvalidSettings("A resampled game cannot be written as an example.")
    if game._setup.components.settings.chance != ChanceMode.SEEDED:
        raise InvalidSettings('Only a game whose `chance` is "seeded" can be written out.')


def _title(ruleset: _Rules, game: Game, given: str | None) -> str:
    taken = {example.title for example in ruleset._model.examples}
    if given is None:
        plain = f"The position after {counted(len(game.history), 'move')}"
        titles = (plain + f" ({number})" * (number > 1) for number in count(1))
        return next(title for title in titles if title not in taken)
    if not isinstance(given, str) or not given.strip() or given.splitlines() != [given]:
        raise InvalidSettings(f"An example's title is one line of text, not {given!r}.")
    if given in taken:
        raise InvalidSettings(f"There is an example called `{given}` already.")
    return given


def _ways(game: Game) -> Iterator[tuple[Entrance, list[str]]]:
    """The position as it is, in each running phase. Then each one's start, and the moves since."""
    running = entrances(game)
    present = [one._replace(position=game, moves=(), chance=()) for one in running if one.moves]
    for entrance in [*(() if game.over else present), *running]:
        with suppress(Unwritable):
            yield entrance, [*Given(entrance, game._forced).lines(), *_expectations(game)]


def _expectations(game: Game) -> Iterator[str]:
    if game.over:
        yield "expect over"
        return
    yield f"expect waiting == [{', '.join(map(seat_name, game.waiting))}]"
    seat = game.waiting[0]
    yield f"expect {seat_name(seat)} can {quote(game.shortlist(seat)[0].text)}"


def _example(title: str, body: Sequence[str], notes: Sequence[str] = ()) -> str:
    lines = [*(f"# {note}" for note in notes), f"example {quote(title)}:"]
    return "\n".join([*lines, *(_INDENT + line for line in body), ""])


def _notes(ruleset: _Rules, game: Game, again: Game, entrance: Entrance) -> Iterator[str]:
    if variants := ruleset._model.applied:
        yield f"This needs {listed_names(variants)}, so put it inside `variant {variants[-1]}:`."
    if entrance.moves:
        yield f"It starts where `{entrance.phase}` did, and has the moves that were made since."
    traced = game.clone(trace=True)
    if any(traced.view(seat) != again.view(seat) for seat in range(game.players)):
        yield "Not kept: what players remember of hidden cards and values."
    if not game.over and Likeness(game).spent != Likeness(again).spent:
        yield "Not kept: what was used `once per` a phase that has ended."
