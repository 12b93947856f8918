"""A person's side of `rulec play`: goes from turn to turn, and carries out their commands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import rulec
from rulec.bots.loops import BotLoops
from rulec.common.steps import only_move
from rulec.common.text import in_a_row, in_turn, say
from rulec.common.undoing import Redo, Step, last_step, undone
from rulec.terminal import explaining, lookups
from rulec.terminal.keyboard import Keyboard, first_word
from rulec.terminal.match import Match
from rulec.terminal.output import print_diagnostics
from rulec.terminal.output import say as print_plainly
from rulec.terminal.reloading import Reloader
from rulec.terminal.saver import Saver
from rulec.terminal.turn import Turn

# A game may have had a card or an action of such a name before these were commands.
_YIELDING = ("redo", "edit", "example", "explain")
_WITHOUT_A_TURN = ("save", "quit", "exit", "log", "card", "rules")


class _Left(Exception):
    """The player has left the game."""


class Prompt:
    def __init__(
        self,
        match: Match,
        seat: int,
        speak: Callable[[rulec.Ruleset], None],
        *,
        saves_on_leaving: bool,
    ) -> None:
        """`speak` goes over to the words of rules that were read again."""
        self._match, self._screen, self._seat = match, match.screen, seat
        self._keyboard = Keyboard(match.screen)
        # A script cannot mend the files, so it plays on from the cut of a loaded game.
        match.is_cut = match.uncut is not None and self._keyboard.is_terminal
        self._saver = Saver(match, self._keyboard, saves_on_leaving=saves_on_leaving)
        self._reloader = Reloader(match, seat, speak)
        self._redo = Redo()
        self._turn: Turn
        self._shown_after: object = None
        # After an undo or an edit, even a step with nothing to choose waits.
        self._is_held = False
        self._has_reloaded = False
        # Each tells whether the game has changed.
        self._commands: dict[str, Callable[[str], bool | None]] = {
            "why": self._why,
            "explain": partial(explaining.explain, match, seat),
            "card": partial(lookups.card, match),
            "look": self._look,
            "moves": self._moves,
            "rules": partial(lookups.rules, match),
            "log": partial(lookups.log, match),
            "undo": self._undo,
            "redo": self._make_again,
            "edit": self._edit,
            "example": self._example,
            "save": self._saver.save,
            "help": partial(lookups.commands, match),
            "?": partial(lookups.commands, match),
            "quit": self._quit,
            "exit": self._quit,
        }

    def run(self) -> None:
        self._screen.line(
            say("Type a move, `look` to read the cards, or `help`. [3] is three hidden cards.")
        )
        try:
            while True:
                self._wait_while_cut()
                if not self._run_bots():
                    continue
                if self._match.game.over:
                    break
                if not self._follow_files():
                    self._take_turn()
        except EOFError:
            self._screen.line(say("The input ended before the game did."))
        except _Left:
            self._saver.offer()
        except (KeyboardInterrupt, rulec.RuleFailure, BotLoops):
            self._screen.line()
            self._saver.offer()
            raise
        else:
            self._match.show_ending()

    def _run_bots(self) -> bool:
        """If the designer's own change may be what fails, they get the chance to take it back."""
        match = self._match
        try:
            match.run_bots()
        except rulec.RuleFailure as failure:
            is_edited = any(seat == rulec.HOST for seat, _ in match.game.history)
            if not (self._keyboard.is_terminal and (is_edited or self._has_reloaded)):
                raise
            print_diagnostics([failure.diagnostic])
            self._wait_for_a_remedy()
            return False
        return True

    def _wait_for_a_remedy(self) -> None:
        while True:
            words = say(
                "The bots cannot go on. Type `undo` or `edit`, or mend the files and press Enter."
            )
            self._screen.line(words, style="bold yellow")
            word, rest = first_word(self._keyboard.read("> "))
            if self._follow_files() and (self._match.is_cut or not word):
                return
            if word in ("undo", "edit", "explain", *_WITHOUT_A_TURN) and self._commands[word](rest):
                return

    def _take_turn(self) -> None:
        """Until the game changes."""
        match, history = self._match, self._match.game.history
        forced = None if self._is_held else only_move(match.game, self._seat)
        self._is_held = False
        since = self._turn.view if history and history[:-1] == self._shown_after else None
        turn = self._turn = Turn(match, self._seat, self._keyboard, self._commands)
        if forced and self._keyboard.is_terminal and turn.play(forced, ""):
            self._shown_after = None
            return
        turn.show(since)
        self._shown_after = history
        while not self._step(forced):
            pass
        self._screen.line()

    def _step(self, forced: rulec.Move | None) -> bool:
        """A script may answer a step with nothing to choose, or go straight on to the next."""
        turn = self._turn
        try:
            typed = self._keyboard.read("> ")
        except EOFError:
            if forced and not self._keyboard.is_terminal and turn.play(forced, ""):
                return True
            raise
        if self._follow_files():
            self._pass_on(typed)
            return True
        if command := self._command(typed):
            return bool(command())
        if forced and not self._keyboard.is_terminal and not turn.is_about(typed):
            self._keyboard.put_back(typed)
            return turn.play(forced, "") or turn.answer(self._keyboard.read("> "))
        return turn.answer(typed)

    def _command(self, typed: str) -> Callable[[], bool | None] | None:
        """A legal move wins over a command of the same name, unless that starts with `/`."""
        word, rest = first_word(typed)
        if word not in self._commands or self._turn.menu.find(typed):
            return None
        if word in _YIELDING and not typed.startswith("/") and self._turn.is_about(typed):
            return None
        return partial(self._commands[word], rest)

    def _follow_files(self) -> bool:
        if has_changed := self._reloader.follow():
            self._shown_after, self._is_held, self._has_reloaded = None, True, True
        return has_changed

    def _pass_on(self, typed: str) -> None:
        """A move that was typed for the old table could be another on the new one."""
        if self._command(typed):
            self._keyboard.put_back(typed)
        elif typed:
            self._screen.line(say("So `{move}` was not played. Look again.", move=typed))

    def _wait_while_cut(self) -> None:
        """Nobody moves, so that the rest of the game comes back when the rules are mended."""
        match = self._match
        while match.is_cut:
            self._screen.line(
                say(
                    "Mend the files and press Enter to get the whole game back, or type `continue` "
                    "to play on from here. `save FILE` saves all of it."
                ),
                style="bold yellow",
            )
            word, rest = first_word(self._keyboard.read("> "))
            if self._follow_files():
                continue
            if word == "continue":
                match.is_cut = False
            elif word in _WITHOUT_A_TURN:
                self._commands[word](rest)

    def _why(self, rest: str) -> None:
        if explaining.number_called(self._match, self._seat, rest) and not self._turn.is_about(
            rest
        ):
            explaining.explain(self._match, self._seat, rest)
        else:
            self._turn.refusing.why_not(rest)

    def _look(self, rest: str) -> None:
        if rest:
            lookups.pile(self._match, self._seat, rest)
        else:
            self._turn.show(full=True)

    def _moves(self, rest: str) -> None:
        if self._turn.menu.containing(rest):
            self._turn.menu.show(self._screen, containing=rest)
        else:
            self._screen.line(say("No move has `{words}` in it.", words=rest))

    def _undo(self, rest: str) -> bool:
        match = self._match
        step = last_step(match.game, match.is_person)
        if step is None:
            self._screen.line(say("You have made no move yet."))
            return False
        words, earlier = self._in_words(step), undone(match.game, step)
        self._redo = self._redo.noting(step, match.game, earlier)
        self._screen.line(say("Taken back: {move} Type `redo` to make it again.", move=words))
        match.game, self._is_held = earlier, True
        match.skip_old_news()
        return True

    def _in_words(self, step: Step) -> str:
        if step.seat == rulec.HOST:
            return say("The edit `{statement}`.", statement=step.moves[0])
        own = [
            line.text
            for line in self._match.lines
            if line.move > step.start and line.type == "move" and line.seat == step.seat
        ]
        plain = say("`{move}`.", move=in_a_row(step.moves))
        return in_turn(own[: len(step.moves)]) or plain

    def _make_again(self, rest: str) -> bool:
        match = self._match
        if not self._redo.next(match.game, match.is_person):
            self._screen.line(say("There is nothing to redo."))
            return False
        try:
            match.game, self._redo = self._redo.redone(match.game)
        except rulec.Error:
            self._screen.line(say("The rules no longer allow that move."))
            return False
        self._is_held = True
        return True

    def _edit(self, rest: str) -> bool:
        if not rest:
            self._screen.line(
                say("Type `edit` and a statement, such as `edit score 3 for player 1`.")
            )
            return False
        try:
            self._match.game.edit("\n".join(self._keyboard.with_block(rest)))
        except rulec.InvalidEdit as error:
            print_diagnostics(error.diagnostics)
        except rulec.RuleFailure as failure:
            print_diagnostics([failure.diagnostic])
        else:
            self._is_held = True
            return True
        self._screen.line(say("Nothing was changed."))
        return False

    def _example(self, rest: str) -> None:
        try:
            text = self._match.ruleset.write_example(self._match.game, rest.strip('"') or None)
        except rulec.InvalidSettings as error:
            self._screen.line(str(error), style="yellow")
            return
        # The screen would wrap its lines.
        for line in ["", *text.splitlines(), ""]:
            print_plainly(line)
        self._screen.line(
            say("Paste this into a rules file. `rulec play GAME --from TITLE` then starts here.")
        )

    def _quit(self, rest: str) -> None:
        raise _Left
