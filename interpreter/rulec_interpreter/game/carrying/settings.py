"""A save's settings under today's rules, and the changed defaults that they could follow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Source, Span
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.game.carrying.cards import Tables
from rulec_interpreter.game.saves import defaults_of
from rulec_interpreter.program.deck_rules import Breach
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import (
    Deck,
    Settings,
    check_chance,
    check_options,
    check_players,
    default_decks,
    from_example,
    unknown,
)

# An option by its name, or a seat's deck list by the seat.
Wish = str | int


def as_saved(program: Program, save: dict[str, Any]) -> Settings:
    """Nothing is followed: every option and deck list is what the save says."""
    model = program.model
    players, options = check_players(model, save["players"]), save["options"]
    if save["fingerprint"] != model.fingerprint:
        options = {name: value for name, value in options.items() if name in model.options}
    decks = _saved_decks(model, save, players)
    for deck in decks if save["decks"] else ():
        for _, name, _ in deck.entries:
            if name not in model.faces:
                raise unknown("card", name, model.faces)
        for breach in breaches_of(program, deck):
            raise InvalidSettings(f"Deck `{deck.name}`: {breach.diagnostic.message}")
    values, chance = check_options(model, options), check_chance(save["chance"])
    settings = Settings(players, values, decks, chance, chosen=_chosen(model, save))
    return _from_its_example(model, settings, save)


def _from_its_example(model: m.Model, settings: Settings, save: dict[str, Any]) -> Settings:
    example = save.get("example")
    return from_example(model, settings, example["title"]) if example else settings


def _chosen(model: m.Model, save: dict[str, Any]) -> tuple[str, ...]:
    """The first format does not say. There, what is not the default counts as chosen."""
    options = save["options"]
    return tuple(
        name
        for name, default in defaults_of(model).items()
        if name in options
        and (name in save["chosen"] if "chosen" in save else options[name] != default)
    )


def _saved_decks(model: m.Model, save: dict[str, Any], players: int) -> tuple[Deck, ...]:
    if not save["decks"] or not model.deck_sections:
        return default_decks(model, players)
    if len(save["decks"]) != players:
        raise InvalidSettings(f"It has {len(save['decks'])} decks for {players} players.")
    decks = tuple(Deck(one["name"], tuple(map(tuple, one["entries"]))) for one in save["decks"])
    sections = [section.name for section in model.deck_sections]
    for section in (entry[0] for deck in decks for entry in deck.entries):
        if section not in sections:
            raise unknown("deck section", section, sections)
    return decks


def breaches_of(program: Program, deck: Deck) -> list[Breach]:
    span = Span(Source(deck.name, ""), 1, 1, 1, 1)
    entries = tuple(m.DeckEntry(*entry, span) for entry in deck.entries)
    return program.deck_rules().breaches(m.DeckList(deck.name, entries, span))


class Choices:
    """`wishes` are what has changed of the unchosen options and the ruleset's own deck lists."""

    def __init__(self, program: Program, save: dict[str, Any], tables: Tables) -> None:
        self._model = model = program.model
        self._save = save
        self._players = check_players(model, save["players"])
        self._chance, self._chosen = check_chance(save["chance"]), _chosen(model, save)
        self._order = _order(model, save, tables)
        self._options = {
            name: value
            for name, value in save["options"].items()
            if name in self._chosen or _is_allowed(model, name, value)
        }
        self._decks = [
            Deck(deck.name, tuple(e for e in _renamed(deck, tables) if e[1] in model.faces))
            for deck in _saved_decks(model, save, self._players)
        ]
        own = {listed.name: Deck.of(listed) for listed in model.deck_lists}
        self._new_decks = {
            seat: _in_order_of(deck, own[deck.name])
            for seat, deck in enumerate(self._decks)
            if deck.name in own and _counts(deck) != _counts(own[deck.name])
        }
        self.wishes: list[Wish] = []
        if save["fingerprint"] != model.fingerprint:
            self.wishes += [
                name
                for name, default in defaults_of(model).items()
                if name not in self._chosen and self._options.get(name, default) != default
            ]
            self.wishes += self._new_decks

    def settings(self, followed: Collection[Wish]) -> Settings:
        options = {name: value for name, value in self._options.items() if name not in followed}
        decks = tuple(
            self._new_decks[seat] if seat in followed else deck
            for seat, deck in enumerate(self._decks)
        )
        values = check_options(self._model, options)
        settings = Settings(
            self._players, values, decks, self._chance, chosen=self._chosen, order=self._order
        )
        return _from_its_example(self._model, settings, self._save)


def _is_allowed(model: m.Model, name: str, value: object) -> bool:
    try:
        check_options(model, {name: value})
    except InvalidSettings:
        return False
    return True


def _renamed(deck: Deck, tables: Tables) -> list[tuple[str, str, int]]:
    return [(section, tables.now(name), count) for section, name, count in deck.entries]


def _counts(deck: Deck) -> Counter[tuple[str, str]]:
    counts = Counter[tuple[str, str]]()
    for section, name, count in deck.entries:
        counts[section, name] += count
    return counts


def _in_order_of(old: Deck, new: Deck) -> Deck:
    places = {entry[:2]: at for at, entry in enumerate(old.entries)}
    entries = sorted(new.entries, key=lambda entry: places.get(entry[:2], len(old.entries)))
    return Deck(new.name, tuple(entries))


def _order(model: m.Model, save: dict[str, Any], tables: Tables) -> tuple[str, ...]:
    """The rows as the game has had them, and then the new ones. Empty if the tables have it so."""
    then = map(tables.now, save.get("order") or [row[0] for row in save["cards"]])
    order = tuple(name for name in dict.fromkeys([*then, *model.faces]) if name in model.faces)
    return () if order == tuple(model.faces) else order
