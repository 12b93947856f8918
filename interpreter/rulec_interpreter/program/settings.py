"""What a caller chooses at the start of a game, checked against the ruleset."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import NamedTuple

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.words import counted
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.layout.fields import ChanceMode

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Deck(NamedTuple):
    """A deck list without its places in a file. An entry is a section, a card and a count."""

    name: str
    entries: tuple[tuple[str, str, int], ...]

    @classmethod
    def of(cls, listed: m.DeckList) -> Deck:
        return cls(listed.name, tuple((e.section, e.face, e.count) for e in listed.entries))


class Settings(NamedTuple):
    """`options` has a value for each option, in the order that they are declared."""

    players: int
    options: tuple[m.Constant, ...]
    decks: tuple[Deck, ...]
    chance: ChanceMode
    # The cards that an example adds. Only an example has this, since it arranges the piles too.
    extra: tuple[str, ...] | None = None
    # The options that somebody gave. The others may follow a changed default.
    chosen: tuple[str, ...] = ()
    # Every row's name, for a game that began while the tables had another order.
    order: tuple[str, ...] = ()
    # The title of the example that the game starts from, and goes on after.
    example: str | None = None


def unknown(what: str, name: object, known: Iterable[str]) -> InvalidSettings:
    names = list(known)
    near = nearest(str(name), names)
    hint = f"Did you mean `{near}`?" if near else f"This game has: {', '.join(names) or 'none'}."
    return InvalidSettings(f"There is no {what} `{name}`. {hint}")


def examples_of(model: m.Model) -> dict[str, m.Example]:
    """Those that lay out a position, by title."""
    found: dict[str, m.Example] = {}
    for example in model.examples:
        if isinstance(example, m.Example):
            found.setdefault(example.title, example)
    return found


def example_called(model: m.Model, title: object) -> m.Example:
    examples = examples_of(model)
    if isinstance(title, str) and title in examples:
        return examples[title]
    if any(one.title == title for one in model.examples):
        raise InvalidSettings(f"The example `{title}` is about a deck, and has no position.")
    problem = unknown("example", title, examples)
    if model.example_faults:
        raise InvalidSettings(f"{problem} Those with a mistake are left out: see `rulec validate`.")
    raise problem


def extra_cards(model: m.Model, example: m.Example) -> tuple[str, ...]:
    dealt = {name for line in model.card_sources if line.pile for name in line.faces}
    extra = model.faces.keys() if model.deck_sections else model.makeable - dealt
    piles = (line for line in example.given if isinstance(line, m.GivenCards))
    return tuple(name for line in piles for name in line.names if name in extra)


def from_example(model: m.Model, settings: Settings, title: str) -> Settings:
    """The settings, for a game that starts at that example's position."""
    example = example_called(model, title)
    if settings.players != example.players:
        raise InvalidSettings(
            f"The example `{title}` is for {counted(example.players, 'player')}, "
            f"not {settings.players}."
        )
    if example.chance and settings.chance != ChanceMode.SEEDED:
        raise InvalidSettings(f'The example `{title}` fixes chance, so `chance` must be "seeded".')
    chosen = tuple(name for name in model.options if name in (*settings.chosen, *example.options))
    return settings._replace(extra=extra_cards(model, example), example=title, chosen=chosen)


def check_players(model: m.Model, players: object) -> int:
    allowed = model.players
    if players is None:
        return allowed[0]
    if isinstance(players, Integral) and not isinstance(players, bool) and int(players) in allowed:
        return int(players)
    counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
    who = "player" if counts == "1" else "players"
    raise InvalidSettings(f"{model.title} is for {counts} {who}, not {players!r}.")


def check_chance(chance: object) -> ChanceMode:
    for mode in ChanceMode:
        if chance == mode.name.lower():
            return mode
    raise InvalidSettings(f'`chance` is "seeded" or "manual" or "lazy", not {chance!r}.')


def check_options(
    model: m.Model, given: Mapping[str, object], example: str | None = None
) -> tuple[m.Constant, ...]:
    """Those that are not given are the example's, or else the defaults."""
    defaults = {} if example is None else example_called(model, example).options
    if not isinstance(given, Mapping):
        raise InvalidSettings(f"`options` has a value for each name, not {given!r}.")
    for name in given:
        if name not in model.options:
            raise unknown("option", name, model.options)
    return tuple(
        _option(model, option, given[name]) if name in given else defaults.get(name, option.default)
        for name, option in model.options.items()
    )


def _option(model: m.Model, option: m.Option, value: object) -> m.Constant:
    """Text will do for any value, as a command line has nothing else."""
    match option.type:
        case m.EnumType(name=enum):
            members = model.enums[enum].members
            for index, member in enumerate(members):
                if isinstance(value, str) and fold(value) == fold(member):
                    return index
            wanted = f"one of {', '.join(members)}"
        case m.IntType(low=low, high=high):
            low = -limits.NUMBER if low is None else low
            high = limits.NUMBER if high is None else high
            if (number := _number(value)) is not None and low <= number <= high:
                return number
            wanted = f"a whole number from {low:,} to {high:,}"
        case _:
            truth = _TRUTHS.get(value.lower()) if isinstance(value, str) else value
            # NumPy's truth is a class of its own.
            if type(truth).__name__ in ("bool", "bool_"):
                return bool(truth)
            wanted = "true or false"
    raise InvalidSettings(f"The option `{option.name}` is {wanted}, not {value!r}.")


def _number(value: object) -> int | None:
    if isinstance(value, bool) or not isinstance(value, Integral | str):
        return None
    try:
        return int(value)
    except ValueError:
        return None


def default_decks(model: m.Model, players: int) -> tuple[Deck, ...]:
    if not model.deck_sections:
        return ()
    if not model.deck_lists:
        raise InvalidSettings(
            f"{model.title} has no deck lists of its own. Give one for each seat."
        )
    lists = model.deck_lists
    return tuple(Deck.of(lists[seat % len(lists)]) for seat in range(players))
