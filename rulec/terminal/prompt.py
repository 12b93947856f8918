"""A person's side of `rulec play`: goes from turn to turn, and carries out their commands."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import rulec
from rulec.bots.loops import BotLoops
from rulec.common.steps import only_move
from rulec.common.text import in_a_row, in_turn, say, say_as
from rulec.common.undoing import Redo, Step, last_step, undone
from rulec.terminal import explaining, lookups
from rulec.terminal.keyboard import Keyboard, is_no, is_yes
from rulec.terminal.match import Match
from rulec.terminal.output import describe_os_error, print_diagnostics
from rulec.terminal.output import say as print_plainly
from rulec.terminal.reloading import Reloader
from rulec.terminal.turn import Turn
from rulec.terminal.wording import fold

# A game may have had a card or an action of such a name before these were commands.
_YIELDING = ("redo", "edit", "example", "explain")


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
        self._saves_on_leaving = saves_on_leaving
        self._keyboard = Keyboard(match.screen)
        # A script cannot mend the files, so it plays on from the cut of a loaded game.
        match.is_cut = match.uncut is not None and self._keyboard.is_terminal
        self._saved = self._moves_to_save()
        self._reloader = Reloader(match, seat, speak)
        self._redo = Redo()
        self._turn: Turn
        self._shown_after: object = None
        # After an undo or an edit, even a step with nothing to choose waits.
        self._is_held = False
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
            "save": self._save,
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
                self._match.run_bots()
                if self._match.game.over:
                    break
                if not self._follow_files():
                    self._take_turn()
        except EOFError:
            self._screen.line(say("The input ended before the game did."))
        except _Left:
            self._offer_to_save()
        except (KeyboardInterrupt, rulec.RuleFailure, BotLoops):
            self._screen.line()
            self._offer_to_save()
            raise
        else:
            self._match.show_ending()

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
        word, rest = _split(typed)
        if word not in self._commands or self._turn.menu.find(typed):
            return None
        if word in _YIELDING and not typed.startswith("/") and self._turn.is_about(typed):
            return None
        return partial(self._commands[word], rest)

    def _follow_files(self) -> bool:
        if has_changed := self._reloader.follow():
            self._shown_after, self._is_held = None, True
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
            word, rest = _split(self._keyboard.read("> "))
            if self._follow_files():
                continue
            if word == "continue":
                match.is_cut = False
            elif word in ("save", "quit", "exit", "log", "card", "rules"):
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
            self._match.game.edit("\n".join(self._with_block(rest)))
        except rulec.InvalidEdit as error:
            print_diagnostics(error.diagnostics)
        except rulec.RuleFailure as failure:
            print_diagnostics([failure.diagnostic])
        else:
            self._is_held = True
            return True
        self._screen.line(say("Nothing was changed."))
        return False

    def _with_block(self, line: str) -> Iterator[str]:
        yield line
        depth = int(line.endswith(":"))
        if depth:
            self._screen.line(say("Type what goes under it. An empty line ends a block."))
        while depth:
            indent = "    " * depth
            if line := self._keyboard.read(f"> {indent}"):
                yield indent + line
            depth += line.endswith(":") if line else -1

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

    def _save(self, rest: str) -> None:
        if not rest:
            self._screen.line(say("Type `save` and then a file's name, such as `save game.json`."))
            return
        try:
            path = Path(rest.strip("\"'")).expanduser()
            self._match.save_to(path)
        except (OSError, ValueError, RuntimeError, rulec.Error) as error:
            cause = describe_os_error(error) if isinstance(error, OSError) else error
            self._screen.line(say("Not saved. {cause}", cause=cause), style="yellow")
        else:
            self._saved = self._moves_to_save()

    def _moves_to_save(self) -> object:
        return json.loads(self._match.save())["moves"]

    def _quit(self, rest: str) -> None:
        raise _Left

    def _offer_to_save(self) -> None:
        if not self._keyboard.is_terminal or self._saves_on_leaving:
            return
        question = say("Save first? Type a file's name, or press Enter to leave:")
        with suppress(EOFError):
            while self._moves_to_save() != self._saved:
                name = self._keyboard.read(f"{question} ")
                word, rest = _split(name)
                if (word in ("", "quit") and not rest) or is_no(name):
                    return
                self._save("" if is_yes(name) else rest if word == "save" and rest else name)


def _split(typed: str) -> tuple[str, str]:
    word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
    spelt = {fold(words): command for command, words in _command_words().items()}
    return spelt.get(fold(word), fold(word)), rest


def _command_words() -> dict[str, str]:
    """The English ones work in every language."""
    return {
        # Translators: what is typed at the terminal. Use the same single words in its hints.
        "why": say_as("command", "why"),
        "explain": say_as("command", "explain"),
        "card": say_as("command", "card"),
        "look": say_as("command", "look"),
        "moves": say_as("command", "moves"),
        "rules": say_as("command", "rules"),
        "log": say_as("command", "log"),
        "undo": say_as("command", "undo"),
        "redo": say_as("command", "redo"),
        "edit": say_as("command", "edit"),
        "example": say_as("command", "example"),
        "save": say_as("command", "save"),
        "help": say_as("command", "help"),
        "quit": say_as("command", "quit"),
        "continue": say_as("command", "continue"),
    }
