"""The ways to get a game for the table: deal a new one, or replay a save."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from attrs import frozen

import rulec
from rulec.bots import default_bot, make_bot
from rulec.common.described import Json, described
from rulec.common.text import say
from rulec.web.record import Occupant

if TYPE_CHECKING:
    from rulec.web.source import RulesetSource

_NAME_CHARACTERS = 24


@frozen
class NewGame:
    players: int | None = None
    seed: int | None = None
    variants: Sequence[str] = ()
    options: Mapping[str, int | bool | str] | None = None
    decks: Sequence[str] = ()
    example: str | None = None


@frozen
class Played:
    """`save` may have more moves than `game`. Then `cut` says why the next one is refused.

    `notes` say what became of the save under these rules.
    """

    ruleset: rulec.Ruleset
    game: rulec.Game
    save: dict[str, Any]
    cut: str = ""
    notes: Sequence[Json] = ()

    @staticmethod
    def of(ruleset: rulec.Ruleset, game: rulec.Game) -> Played:
        return Played(ruleset, game, json.loads(game.save()))


def deal(source: RulesetSource, settings: NewGame) -> Played:
    ruleset = source.load(settings.variants)
    game = ruleset.start(
        settings.players,
        settings.seed,
        options=settings.options,
        decks=settings.decks or None,
        example=settings.example,
    )
    return Played.of(ruleset, game)


def replay(source: RulesetSource, save: dict[str, Any]) -> Played:
    """Under the rules as they are on disk now, as far as its moves are legal."""
    variants = save.get("variants")
    if not isinstance(variants, list) or not all(isinstance(name, str) for name in variants):
        raise rulec.InvalidSave("This save is damaged: its `variants` are not names.")
    ruleset = source.load(variants)
    with ruleset.speaking(source.language):
        opened = ruleset.reopen(json.dumps(save))
    if save["format"] == 1 and not (opened.cut or opened.rules_changed):
        # That format has no deal, which the next edit of the cards would then change.
        save = json.loads(opened.game.save())
    # Otherwise the save stays as it is, so that taking an edit back gives the old game back.
    return Played(ruleset, opened.game, save, opened.cut, opened.notes)


def read_save(data: bytes, ruleset: rulec.Ruleset) -> dict[str, Any]:
    try:
        save = json.loads(data)
    except json.JSONDecodeError as error:
        raise rulec.InvalidSave(
            say(
                "This is not a saved game, or is damaged at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError):
        save = None
    match save:
        case {"ruleset": str(name), "moves": list()}:
            # A renamed folder still has the same rules.
            fingerprint = described(ruleset).data["fingerprint"]
            if name == ruleset.name or save.get("fingerprint") == fingerprint:
                return dict(save)
            raise rulec.InvalidSave(
                say("This is a game of `{other}`, not of `{game}`.", other=name, game=ruleset.name)
            )
    raise rulec.InvalidSave(say("This is not a saved game."))


def file_name(ruleset: rulec.Ruleset, save: dict[str, Any]) -> str:
    return f"{re.sub(r'[^A-Za-z0-9_-]', '', ruleset.name) or 'game'}-{len(save['moves'])}.json"


def written(save: dict[str, Any]) -> bytes:
    """With a line for each setting and each move, as `game.save()` has."""
    text = partial(json.dumps, ensure_ascii=False)
    head = (f" {text(key)}: {text(save[key])}," for key in save if key != "moves")
    moves = ",\n".join(f"  {text(move)}" for move in save["moves"])
    lines = ["{", *head, ' "moves": [', *[moves] * bool(moves), " ]", "}", ""]
    return "\n".join(lines).encode(errors="backslashreplace")


def first_seats(played: Played, people: int, bots: Sequence[str]) -> tuple[Occupant, ...]:
    """People take the first seats, and the bots the rest in turn."""
    left = played.game.players - people
    if left < 0:
        raise rulec.InvalidSettings(f"{people} people need more than {played.game.players} seats.")
    if len(bots) > left:
        raise rulec.InvalidSettings(
            f"`--bots` names more bots than there are seats left ({left}). Raise `--players`."
        )
    specs = islice(cycle(bots or [default_bot(played.ruleset)]), left)
    return checked_seats(played, [*[Occupant()] * people, *(Occupant(bot=spec) for spec in specs)])


def checked_seats(played: Played, seats: Sequence[Occupant]) -> tuple[Occupant, ...]:
    if len(seats) != played.game.players:
        raise rulec.InvalidSettings(f"This game has {played.game.players} seats.")
    for seat in seats:
        if seat.bot is not None:
            make_bot(seat.bot, played.ruleset, 0)
    return tuple(Occupant(tidy_name(seat.name), seat.bot) for seat in seats)


def fitted_seats(played: Played, seats: Sequence[Occupant]) -> tuple[Occupant, ...]:
    """The same company at another game. The game's own bot fills in."""
    spare = default_bot(played.ruleset)
    kept = (
        Occupant(tidy_name(seat.name), seat.bot if _can_play(seat, played.ruleset) else spare)
        for seat in seats
    )
    return (*kept, *[Occupant(bot=spare)] * played.game.players)[: played.game.players]


def _can_play(seat: Occupant, ruleset: rulec.Ruleset) -> bool:
    try:
        return seat.bot is None or make_bot(seat.bot, ruleset, 0) is not None
    except rulec.InvalidSettings:
        return False


def tidy_name(name: str) -> str:
    # The joiner holds emoji together.
    kept = (c for c in " ".join(name.split()) if c.isprintable() or c == "\u200d")
    return "".join(kept)[:_NAME_CHARACTERS]
