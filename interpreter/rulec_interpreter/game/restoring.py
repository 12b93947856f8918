"""Plays a saved game again."""

from __future__ import annotations

from functools import partial
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.words import player_name, shortened
from rulec_interpreter.errors import Error, InvalidSave, InvalidSettings
from rulec_interpreter.game.game import Game, check_seed
from rulec_interpreter.game.saves import parse
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import (
    Deck,
    Settings,
    check_chance,
    check_options,
    check_players,
    default_decks,
    unknown,
)

# A message quotes the save, which may hold anything.
_short = partial(shortened, most=400)


def restore(program: Program, text: str | bytes, traced: bool) -> Game:
    save = parse(text)
    try:
        game = Game._start(
            program.setup(_settings(program, save), traced), check_seed(int(save["seed"]))
        )
    except Error as error:
        raise InvalidSave(f"The saved game cannot be started. {_short(error)}") from error
    for number, (seat, move) in enumerate(save["moves"], 1):
        try:
            game.play(seat, move)
        except Error as error:
            mover = "chance" if seat == CHANCE else player_name(seat)
            message = f"Move {number}, `{_short(move)}` by {mover}, cannot be replayed. "
            message += _short(error)
            if save["ruleset"] != (name := program.model.name):
                message += f" This is a save of `{_short(save['ruleset'])}`, not `{name}`."
            raise InvalidSave(message, game) from error
    return game


def _settings(program: Program, save: dict[str, Any]) -> Settings:
    model = program.model
    players = check_players(model, save["players"])
    options = save["options"]
    if save["fingerprint"] != model.fingerprint:
        options = {name: value for name, value in options.items() if name in model.options}
    decks = default_decks(model, players) if not save["decks"] or not model.deck_sections else ()
    if save["decks"] and model.deck_sections:
        if len(save["decks"]) != players:
            raise InvalidSettings(f"It has {len(save['decks'])} decks for {players} players.")
        decks = tuple(_deck(program, saved) for saved in save["decks"])
    return Settings(players, check_options(model, options), decks, check_chance(save["chance"]))


def _deck(program: Program, saved: dict[str, Any]) -> Deck:
    model = program.model
    span = Span(Source(saved["name"], ""), 1, 1, 1, 1)
    sections = [section.name for section in model.deck_sections]
    for section, name, _ in saved["entries"]:
        if section not in sections:
            raise unknown("deck section", section, sections)
        if name not in model.faces:
            raise unknown("card", name, model.faces)
    entries = tuple(m.DeckEntry(section, name, n, span) for section, name, n in saved["entries"])
    deck = m.DeckList(saved["name"], entries, span)
    for breach in program.deck_rules().breaches(deck):
        raise InvalidSettings(f"Deck `{deck.name}`: {breach.diagnostic.message}")
    return Deck.of(deck)
