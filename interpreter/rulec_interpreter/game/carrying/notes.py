"""Says what was kept of a saved game and what changed, as data and as sentences.

A note is `secret` if it could tell a player something hidden, even by being there.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rulec_dsl.speech import all_of, say, say_n, term
from rulec_dsl.words import shortened, spaced
from rulec_interpreter.game.carrying.cards import Tables
from rulec_interpreter.game.carrying.settings import Choices, breaches_of
from rulec_interpreter.game.carrying.trials import Difference, Trial
from rulec_interpreter.game.game import Game
from rulec_interpreter.game.rows import copies_in
from rulec_interpreter.game.saves import defaults_of, options_of
from rulec_interpreter.program.program import Program
from rulec_interpreter.runtime.kept_chance import waiting_cards

Note = dict[str, Any]

_MOST_NAMED = 8


def _note(kind: str, text: str, secret: bool = False, **data: Any) -> Note:
    return {"type": kind, "text": text, "secret": secret, **data}


def _name(value: object) -> str:
    """A save may hold anything."""
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return (
        all_of(map(_name, value)) if isinstance(value, list) else term(shortened(str(value), 100))
    )


def _names(names: Iterable[str]) -> str:
    shown = list(map(_name, names))
    if len(shown) > _MOST_NAMED + 1:
        shown[_MOST_NAMED:] = [say_n("{n} more", "{n} more", len(shown) - _MOST_NAMED)]
    return all_of(shown)


def _player(seat: int) -> str:
    return say("Player {number}", number=seat + 1)


def of_cut(made: int, saved: int) -> Note:
    text = say_n(
        "The game goes back, and keeps {made} of its {n} move.",
        "The game goes back, and keeps {made} of its {n} moves.",
        saved,
        made=made,
    )
    return _note("cut", text, moves=made, saved_moves=saved)


def of_old_format() -> Note:
    text = say("This save does not hold what chance gave, so other cards may have been dealt.")
    return _note("old_format", text)


def of_example(title: str) -> Note:
    text = say(
        "The example “{title}”, which this game starts from, has changed.", title=term(title)
    )
    return _note("example", text, title=title)


def of_options(save: dict[str, Any], game: Game) -> Iterator[Note]:
    model, settings = game._setup.model, game._setup.components.settings
    for name, value in options_of(model, settings.options).items():
        was, default = save["options"].get(name, value), defaults_of(model)[name]
        data = {"option": name, "was": was, "value": value, "default": default}
        words = {key: _name(spaced(one) if type(one) is str else one) for key, one in data.items()}
        if was != value:
            text = say("The option {option} follows its new default: {value}, not {was}.", **words)
        elif value == default:
            continue
        elif name not in settings.chosen:
            text = say(
                "The option {option} stays {value} in this game, since its new default, {default}, "
                "does not fit the moves that were made.",
                **words,
            )
        elif "defaults" not in save:
            text = say("The option {option} stays {value}. Its default is {default}.", **words)
        elif save["defaults"].get(name) != default:
            text = say(
                "The option {option} stays {value}, as chosen. Its new default is {default}.",
                **words,
            )
        else:
            continue
        yield _note("option", text, False, followed=was != value, **data)


def of_tables(tables: Tables, trial: Trial) -> Iterator[Note]:
    for old, new in tables.renames.items():
        names = {"old": _name(old), "new": _name(new)}
        if old in tables.guessed:
            text = say("{new} is taken to be {old} under a new name. That is a guess.", **names)
        else:
            text = say("{old} is now called {new}.", **names)
        yield _note("renamed", text, was=old, card=new, guessed=old in tables.guessed)
    if cards := tables.added:
        text = say_n("{cards} is new.", "{cards} are new.", len(cards), cards=_names(cards))
        yield _note("added", text, cards=cards)
    if cards := tables.removed:
        text = say_n("{cards} is gone.", "{cards} are gone.", len(cards), cards=_names(cards))
        yield _note("removed", text, cards=cards)
    if cards := tables.changed:
        text = say_n(
            "{cards} has changed.", "{cards} have changed.", len(cards), cards=_names(cards)
        )
        yield _note("changed", text, cards=cards)
    copies, told = copies_in(trial.layout), {*tables.added, *tables.removed}
    for name in (one for one in (*trial.more, *trial.fewer) if one not in told):
        was = tables.copies[name]
        text = say_n(
            "The game has {n} copy of {card}, and had {was}.",
            "The game has {n} copies of {card}, and had {was}.",
            copies[name],
            card=_name(name),
            was=was,
        )
        # The players' deck lists are their own affair.
        yield _note(
            "copies", text, bool(trial.settings.decks), card=name, was=was, value=copies[name]
        )
    if tables.is_reordered:
        yield _note("reordered", say("Rows have changed places. This game keeps their old order."))


def of_decks(program: Program, choices: Choices, trial: Trial) -> Iterator[Note]:
    for seat, deck in enumerate(trial.settings.decks):
        words = {"player": _player(seat), "deck": _name(deck.name)}
        if seat in trial.followed:
            text = say("{player} plays the deck list {deck} as it is now.", **words)
            yield _note("deck", text, True, seat=seat, followed=True)
        elif seat in choices.wishes:
            text = say(
                "{player} keeps the deck list {deck} as it was, since the new one does not fit "
                "the moves that were made.",
                **words,
            )
            yield _note("deck", text, True, seat=seat, followed=False)
        for breach in breaches_of(program, deck)[:1]:
            cause = breach.diagnostic.message
            text = say(
                "{player} plays on with a deck that breaks a rule. {cause}", **words, cause=cause
            )
            yield _note("illegal_deck", text, True, seat=seat)


def of_deal(save: dict[str, Any], trial: Trial, game: Game) -> Iterator[Note]:
    """`game` is the trial's, played as far as it goes."""
    made = len(game.history)
    replaced = [one for one in trial.replaced if one.move <= made]
    is_comparable = trial.is_comparable and made == trial.made
    differences = trial.differences if is_comparable else []
    name, stocks = game._setup.words.openly(game._s), Counter(trial.more)
    waiting = [str(name(card)) for card in waiting_cards(game)]
    # That a card which is gone had not been dealt is itself a secret.
    if is_comparable and not replaced and not any(one.lost for one in differences):
        yield _note("kept", say("All that was dealt stays as it was."), bool(trial.fewer))
    elif is_comparable and not differences:
        yield _note("kept", say("All that was dealt stays, but for what is named below."), True)
    # An example may have put a new card aside for good.
    stocks.subtract(str(name(card)) for card in game._P[trial.layout.slots.outside])
    stocks.subtract(str(one.now) for one in replaced)
    stocks.subtract(card for one in differences for card in one.gained)
    if is_comparable and (cards := list(+stocks)):
        text = say_n(
            "{cards} joins what is still undealt.",
            "{cards} join what is still undealt.",
            len(cards),
            cards=_names(cards),
        )
        yield _note(
            "joined", text, bool(trial.fewer or trial.settings.decks or differences), cards=cards
        )
    if cards := list(dict.fromkeys(waiting)):
        text = say_n(
            "{cards} waits outside the game, and joins at the next shuffle.",
            "{cards} wait outside the game, and join at the next shuffle.",
            len(cards),
            cards=_names(cards),
        )
        yield _note("waiting", text, bool(trial.fewer or trial.settings.decks), cards=cards)
    for one in {str(one[1:]): one for one in replaced}.values():
        words = {"old": _name(one.was), "new": _name(one.now)}
        if not one.is_card:
            text = say("Chance can no longer give {old}, and gives {new}.", **words)
        elif one.now is None:
            text = say("{old} had been dealt, and no card is left to take its place.", **words)
        else:
            text = say("{old} had been dealt, and {new} takes its place.", **words)
        yield _note("replaced", text, True, was=one.was, value=one.now)
    for difference in differences:
        yield _of_pile(trial, difference)
    then = save["position"]["scores"]
    for seat, (was, now) in enumerate(
        zip(then, game.scores, strict=False) if is_comparable else ()
    ):
        if was != now:
            text = say(
                "{player} has a score of {now}, and had {was}.",
                player=_player(seat),
                now=now,
                was=was,
            )
            yield _note("score", text, True, seat=seat, was=was, value=now)


def _of_pile(trial: Trial, difference: Difference) -> Note:
    own, (_, lost, gained) = trial.layout.piles[difference.pile], difference
    label = term(spaced(own.label))
    if own.seat is not None:
        label = say("{player}'s {pile}", player=_player(own.seat), pile=label)
    words = {"pile": label, "lost": _names(lost), "gained": _names(gained)}
    if lost and gained:
        text = say("In {pile}: {gained} in place of {lost}.", **words)
    elif lost:
        text = say("No longer in {pile}: {lost}.", **words)
    else:
        text = say("Now also in {pile}: {gained}.", **words)
    return _note("pile", text, True, pile=own.label, seat=own.seat, lost=lost, gained=gained)
