"""Keeps a game going while its rules and tables are edited."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

import rulec
from rulec.common.text import say
from rulec.common.watching import stamps
from rulec.terminal.match import Match
from rulec.terminal.output import print_diagnostics
from rulec.terminal.saves import Restored


class Reloader:
    def __init__(self, match: Match, seat: int, speak: Callable[[rulec.Ruleset], None]) -> None:
        self._match, self._seat, self._speak = match, seat, speak
        save = json.loads(match.game.save())
        assert match.ruleset.path
        self._main, self._variants = match.ruleset.path, save["variants"]
        self._tables = {name: Path(file) for name, file in save["tables"].items()}
        self._seen = stamps(self._main.parent, self._tables.values())
        self._is_behind = False
        # Until somebody moves, each change is tried on the same save, so a bad one can be undone.
        self._kept = None if match.uncut is None else (match.game.history, match.uncut)

    def follow(self) -> bool:
        """Whether the match has other rules now."""
        match, now = self._match, stamps(self._main.parent, self._tables.values())
        if now == self._seen:
            return False
        self._seen = now
        if self._kept is None or self._kept[0] != match.game.history:
            self._kept = (match.game.history, match.game.save())
        try:
            return self._reopen(self._kept[1])
        except rulec.InvalidRuleset as error:
            print_diagnostics(error.diagnostics)
        except rulec.Error as error:
            match.screen.line(str(error), style="yellow")
        words = say("The changed files cannot be played, so the game keeps its earlier rules.")
        match.screen.line(words, style="bold yellow")
        self._is_behind = True
        return False

    def _reopen(self, save: str) -> bool:
        match = self._match
        ruleset = rulec.load(self._main, self._variants, self._tables)
        before = match.ruleset.describe()
        self._speak(ruleset)
        # A save that is written beside the rules changes nothing.
        is_alike = not self._is_behind and ruleset.describe() == before
        if is_alike and not ruleset.reopen(match.game.save()).rules_changed:
            return False
        opened = Restored.of(ruleset, save)
        match.adopt(ruleset, opened.game)
        match.is_cut = opened.stopped is not None
        match.uncut = save if match.is_cut else match.uncut
        match.skip_old_news()
        self._kept, self._is_behind = (opened.game.history, save), False
        match.screen.line(say("The rules were read again."), style="bold yellow")
        notes = opened.notes_for(self._seat)
        lines = [note["text"] for note in notes]
        if opened.rules_changed and not any(note["type"] in ("kept", "cut") for note in notes):
            lines.append(say("Its moves are all still legal, but results may differ."))
        for line in lines or [say("The game is kept.")]:
            match.screen.line(line, indent=2, style="yellow")
        if opened.stopped and json.loads(save)["moves"][len(opened.game.history)][0] == self._seat:
            match.screen.line(opened.stopped, indent=2, style="yellow")
        return True
