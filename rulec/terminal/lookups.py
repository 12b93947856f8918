"""The commands that only read: cards, piles, rules, the log and the help."""

from __future__ import annotations

from difflib import get_close_matches

from rich.text import Text

from rulec.common.text import in_a_row, say, say_as, term
from rulec.terminal.board import Board
from rulec.terminal.match import Match
from rulec.terminal.narration import show_log
from rulec.terminal.wording import fold


def card(match: Match, rest: str) -> None:
    wording, key = match.wording, fold(rest)
    names = {fold(words): name for name in wording.printed for words in (name, term(name))}
    found = (
        [name for name in wording.printed if key in (fold(name), fold(term(name)))]
        or [name for folded, name in names.items() if key in folded]
        or [names[folded] for folded in get_close_matches(key, names)]
    )
    if not key:
        match.screen.line(say("Type `card` and then its name, or part of it."))
    elif not found:
        match.screen.line(say("There is no card `{name}`.", name=rest))
    else:
        rows = [
            (Text(term(name), "bold"), wording.about(wording.printed[name], whole=True))
            for name in dict.fromkeys(found)
        ]
        match.screen.details(rows, 0)


def pile(match: Match, seat: int, rest: str) -> None:
    wording = match.wording
    owners = {"table": wording.game.table, "player": wording.game.player}
    labels = {
        name: wording.name(name, owner) for owner, own in owners.items() for name in own.piles
    }
    piles = {fold(words): name for name in labels for words in (labels[name], name)}
    if fold(rest) in piles:
        board = Board(match.screen, wording, match.names)
        board.draw_piles(wording.view(match.game, seat), piles[fold(rest)])
    else:
        words = {"name": rest, "piles": in_a_row(labels.values())}
        match.screen.line(say("There is no pile `{name}`. The piles are: {piles}.", **words))


def rules(match: Match, rest: str) -> None:
    rows = [
        (Text(name, "bold"), Text(sentence))
        for name, sentence in match.wording.sentences()
        if sentence and fold(rest) in fold(f"{name} {sentence}")
    ]
    match.screen.details(rows or [(Text(say("No rule says that.")), Text())], 0)


def log(match: Match, rest: str) -> None:
    show_log(match.screen, match.lines)
    match.screen.line(
        say("Type `explain` and a line's number for the rule behind it."), style="dim"
    )


def commands(match: Match, rest: str) -> None:
    jobs = {
        say("NUMBER or MOVE"): say("Make a move."),
        say("CARDS"): say(
            "Make the move that has these cards, in any order, or list those that have them."
        ),
        say("why not [MOVE]"): say("The rules that forbid a move, or all the barred ones."),
        say("explain [NAME]"): say(
            "How a number came about, as in `explain Player 2 coins`. With a line's number from "
            "`log`, or alone, the rules behind what happened."
        ),
        say("card NAME"): say("A card's fields and text. Part of its name will do."),
        say("look [PILE]"): say(
            "The table with its cards described, or all of one pile, and what you remember."
        ),
        say("moves [WORD]"): say("Your moves again, or those with a word in them."),
        say("rules [WORD]"): say("The game's rules, or those with a word in them."),
        say_as("command", "log"): say("All that you have seen happen, with the bookkeeping."),
        in_a_row([say_as("command", "undo"), say_as("command", "redo")]): say(
            "Take back your last move, or make it again."
        ),
        say("edit STATEMENT"): say("Change the game by hand, in the words of its rules files."),
        say("example [TITLE]"): say("Write this position as an example. It shows hidden cards."),
        say("save FILE"): say("Save the game. Go on later with `rulec play --load FILE`."),
        say_as("command", "quit"): say("Leave."),
    }
    match.screen.details([(Text(usage, "bold"), Text(job)) for usage, job in jobs.items()], 0)
    match.screen.line(say("If a move has a command's name, put / before the command."))
