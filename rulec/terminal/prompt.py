"""A person's side of `rulec play`: shows their turn, and carries out what they type."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text

import rulec
from rulec.common.amounts import fold_amounts
from rulec.common.hidden import secret_note
from rulec.common.several import choose_all, how_many
from rulec.common.text import spaced
from rulec.terminal.blanks import Blank
from rulec.terminal.board import Board
from rulec.terminal.match import Match
from rulec.terminal.menu import Menu
from rulec.terminal.narration import show_events
from rulec.terminal.output import describe_chain, describe_os_error, print_diagnostics
from rulec.terminal.refusals import Refusing
from rulec.terminal.saves import write_save
from rulec.terminal.wording import describe, fold

_HELP = {
    "NUMBER or MOVE": "Make a move. Enter alone makes an only move.",
    "CARDS": "Make the move that has these cards, in any order, or list those that have them.",
    "why not [MOVE]": "The rules that forbid a move, or all the barred ones.",
    "card NAME": "A card's fields and text. Part of its name will do.",
    "look [PILE]": "The table with its cards described, or all of one pile.",
    "moves [WORD]": "Your moves again, or those with a word in them.",
    "rules [WORD]": "The game's rules, or those with a word in them.",
    "log": "All that you have seen happen.",
    "undo": "Take back your last move.",
    "save FILE": "Save the game. Go on later with `rulec play --load FILE`.",
    "quit": "Leave.",
}


class _Left(Exception):
    """The player has left the game."""


class Prompt:
    def __init__(self, match: Match, seat: int, *, saves_on_leaving: bool) -> None:
        self._match = match
        self._screen = match.screen
        self._seat = seat
        self._saves_on_leaving = saves_on_leaving
        self._saved = list(match.game.history)
        self._at_terminal = sys.stdin.isatty()
        self._menu: Menu
        self._refusing: Refusing
        self._shown: Mapping[str, Any] | None = None
        self._shown_after: object = None
        # Each tells whether the game has changed.
        self._commands: dict[str, Callable[[str], bool | None]] = {
            "why": lambda rest: self._refusing.why_not(rest),
            "card": self._card,
            "look": self._look,
            "moves": self._moves,
            "rules": self._rules,
            "log": self._log,
            "undo": self._undo,
            "save": self._save,
            "help": self._help,
            "?": self._help,
            "quit": self._quit,
            "exit": self._quit,
        }

    def run(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self._at_terminal and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` line editing and history)
        self._screen.line(
            "Type a move, `look` to read the cards, or `help`. [3] is three hidden cards."
        )
        try:
            self._match.run_bots()
            while not self._match.game.over:
                self._show_turn()
                while not self._obey(self._read("> ")):
                    pass
                self._match.run_bots()
        except EOFError:
            self._screen.line("The input ended before the game did.")
        except _Left:
            self._offer_to_save()
        except (KeyboardInterrupt, rulec.RuleFailure):
            self._screen.line()
            self._offer_to_save()
            raise
        else:
            self._match.show_ending()

    def _read(self, question: str) -> str:
        try:
            typed = input(question).strip().removeprefix("\ufeff")
        except EOFError:
            self._screen.line()
            raise
        if not self._at_terminal:
            self._screen.line(typed)
        return typed

    def _show_turn(self, *, full: bool = False) -> None:
        match, screen = self._match, self._screen
        view = match.wording.view(match.game, self._seat)
        offers = fold_amounts(match.game, self._seat, match.game.offers(self._seat))
        self._menu = Menu(match.wording, offers, view)
        screen.heading(
            " > ".join(map(spaced, view["phase"][1:])) or match.wording.game.data["title"]
        )
        board = Board(
            screen,
            match.wording,
            match.names,
            offered=self._menu.cards,
            spaces=self._menu.spaces,
            full=full,
        )
        history = match.game.history
        follows_on = not full and history[:-1] == self._shown_after and len(history) > 0
        board.draw(view, self._seat, since=self._shown if follows_on else None)
        self._shown, self._shown_after = view, history
        asking = view.get("asking") or {}
        question = asking.get("text") or "Your move."
        if asking.get("chosen"):
            question += f" So far: {describe(asking['chosen'])}."
        screen.line()
        screen.line(question, style="bold green")
        screen.details(self._cards_named(question, board.described | self._menu.cards), 1)
        self._menu.show(screen, board.described)
        why_not = partial(match.game.why_not, self._seat)
        self._refusing = Refusing(screen, self._menu, offers, why_not, self._commands)
        self._refusing.mention_barred()
        for action in dict.fromkeys(line.action for line in self._menu.lines):
            if note := secret_note(match.wording.game.actions.get(action)):
                screen.line(f"{action}: {note}", indent=1, style="dim")
        if self._menu.only_move:
            screen.line("Press Enter.", indent=1, style="dim")
        elif how_many(match.game, self._seat):
            screen.line("Type all your cards on one line, or one at a time.", indent=1, style="dim")

    def _cards_named(self, question: str, described: set[str]) -> list[tuple[Text, Text]]:
        wording = self._match.wording
        return [
            (Text(name), wording.about(card))
            for name, card in wording.printed.items()
            if re.search(rf"\b{re.escape(name)}\b", question) and name not in described
            if not wording.is_plain(card)
        ]

    def _obey(self, typed: str) -> bool:
        """A legal move wins over a command of the same name, unless that starts with `/`."""
        word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
        move = self._menu.find(typed)
        if move is None and fold(word) in self._commands:
            return bool(self._commands[fold(word)](rest))
        menu = self._menu
        named = menu.find_by_arguments(typed)
        if menu.has_sets and fold(typed).isdecimal() and move and named and named != move:
            self._screen.line(f"Type `{typed}.` for `{move.text}`, or `{named}` for the card.")
            return False
        if isinstance(move, Blank):
            answer = self._read(f"{move.question} ")
            return bool(answer) and self._make(move.filled(answer.removeprefix(move.before)))
        if move or named:
            return self._play(move or named or "", typed)
        is_pick = menu.only_amount or (menu.has_sets and menu.picks.read(typed)[1])
        if not typed or (fold(typed).isdecimal() and not is_pick):
            numbers = "an amount" if menu.only_amount else f"a number from 1 to {len(menu.lines)}"
            self._screen.line(f"Type {numbers}, or `help`.")
            return False
        return self._make(typed)

    def _make(self, typed: str) -> bool:
        """For what is no number of a move, and no command."""
        menu = self._menu
        move = menu.with_amount(typed) or menu.find(typed) or menu.find_by_arguments(typed)
        if isinstance(move, str):
            return self._play(move, typed)
        several = [f"choose {name}" for name in menu.picks.read(typed)[1]]
        if several[1:] and set(several) <= set(menu.moves):
            return self._play(several, typed)
        return not self._refusing.explain_picks(typed) and self._play(menu.spelt(typed), typed)

    def _play(self, move: str | list[str], typed: str) -> bool:
        """A list has the picks of one choice of several cards."""
        try:
            if isinstance(move, str):
                self._match.game.play(self._seat, move)
            else:
                choose_all(trial := self._match.game.clone(), self._seat, move)
                self._match.game = trial
        except rulec.IllegalMove as refusal:
            self._refusing.explain(typed, refusal.reasons)
            return False
        except rulec.RuleFailure as failure:
            print_diagnostics([failure.diagnostic])
            self._screen.line(f"A rule went wrong, so no move was made. {describe_chain(failure)}")
            return False
        self._screen.line()
        return True

    def _card(self, rest: str) -> None:
        wording, key = self._match.wording, fold(rest)
        names = {name: fold(name) for name in wording.printed}
        near = get_close_matches(key, names.values())
        found = (
            [name for name, folded in names.items() if folded == key]
            or [name for name, folded in names.items() if key in folded]
            or [name for name, folded in names.items() if folded in near]
        )
        if not key:
            self._screen.line("Type `card` and then its name, or part of it.")
        elif not found:
            self._screen.line(f"There is no card `{rest}`.")
        else:
            rows = [(Text(n, "bold"), wording.about(wording.printed[n], whole=True)) for n in found]
            self._screen.details(rows, 0)

    def _look(self, rest: str) -> None:
        match = self._match
        game = match.wording.game
        piles = {fold(name): name for name in [*game.table.piles, *game.player.piles]}
        if not rest:
            self._show_turn(full=True)
        elif fold(rest) in piles:
            board = Board(self._screen, match.wording, match.names)
            board.draw_piles(match.wording.view(match.game, self._seat), piles[fold(rest)])
        else:
            self._screen.line(f"There is no pile `{rest}`. The piles are: {', '.join(piles)}.")

    def _moves(self, rest: str) -> None:
        if self._menu.containing(rest):
            self._menu.show(self._screen, containing=rest)
        else:
            self._screen.line(f"No move has `{rest}` in it.")

    def _rules(self, rest: str) -> None:
        rows = [
            (Text(spaced(name), "bold"), Text(sentence))
            for name, sentence in self._match.wording.sentences()
            if sentence and fold(rest) in fold(f"{name} {sentence}")
        ]
        self._screen.details(rows or [(Text("No rule says that."), Text())], 0)

    def _log(self, rest: str) -> None:
        show_events(self._screen, self._match.game.log(self._seat))

    def _undo(self, rest: str) -> bool:
        move = self._match.undo(self._seat)
        self._screen.line("You have made no move yet." if move is None else f"Took back `{move}`.")
        return move is not None

    def _save(self, rest: str) -> None:
        if not rest:
            self._screen.line("Type `save` and then a file's name, such as `save game.json`.")
            return
        try:
            path = Path(rest.strip("\"'")).expanduser()
            write_save(path, self._match.game)
        except OSError as error:
            self._screen.line(f"Not saved. {describe_os_error(error)}", style="yellow")
        except (ValueError, RuntimeError, rulec.Error) as error:
            self._screen.line(f"Not saved. {error}", style="yellow")
        else:
            self._saved = list(self._match.game.history)
            self._screen.line(f"Saved to {path}.")

    def _help(self, rest: str) -> None:
        self._screen.details([(Text(usage, "bold"), Text(job)) for usage, job in _HELP.items()], 0)
        self._screen.line("If a move has a command's name, put / before the command.")

    def _quit(self, rest: str) -> None:
        raise _Left

    def _offer_to_save(self) -> None:
        if not self._at_terminal or self._saves_on_leaving:
            return
        with suppress(EOFError):
            while list(self._match.game.history) != self._saved:
                name = self._read("Save first? Type a file's name, or press Enter to leave: ")
                if fold(name) in ("", "n", "no", "quit"):
                    return
                self._save("" if fold(name) in ("y", "yes") else name.removeprefix("save "))
