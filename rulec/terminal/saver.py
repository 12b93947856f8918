"""The `save` command, and the offer to save on leaving."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

import rulec
from rulec.common.text import say
from rulec.terminal.keyboard import Keyboard, first_word, is_no, is_yes
from rulec.terminal.match import Match
from rulec.terminal.output import describe_os_error


class Saver:
    def __init__(self, match: Match, keyboard: Keyboard, *, saves_on_leaving: bool) -> None:
        self._match, self._screen, self._keyboard = match, match.screen, keyboard
        self._saves_on_leaving = saves_on_leaving
        self._saved = self._moves_to_save()

    def save(self, rest: str) -> None:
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

    def offer(self) -> None:
        if not self._keyboard.is_terminal or self._saves_on_leaving:
            return
        question = say("Save first? Type a file's name, or press Enter to leave:")
        with suppress(EOFError):
            while self._moves_to_save() != self._saved:
                name = self._keyboard.read(f"{question} ")
                word, rest = first_word(name)
                if (word in ("", "quit") and not rest) or is_no(name):
                    return
                self.save("" if is_yes(name) else rest if word == "save" and rest else name)

    def _moves_to_save(self) -> object:
        return json.loads(self._match.save())["moves"]
