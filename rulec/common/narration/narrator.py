"""Follows a game for one seat. All its words come from what that seat is told, and no more."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulec.common.described import Json, described
from rulec.common.narration.draft import Draft
from rulec.common.narration.english import verb_phrase, within_a_sentence
from rulec.common.narration.lines import GameVoice, Line
from rulec.common.narration.moves import Made, action_label
from rulec.common.narration.refusals import refusal
from rulec.common.narration.story import tell
from rulec.common.narration.wording import Wording
from rulec.common.text import one_of, say, spoken, spoken_words, term

if TYPE_CHECKING:
    import rulec

_AMOUNT = "\N{OBJECT REPLACEMENT CHARACTER}"


class Narrator:
    def __init__(self, ruleset: rulec.Ruleset, seat: int | None) -> None:
        self.seat = seat
        self._ruleset, self._wordings = ruleset, dict[object, Wording]()
        self.lines: list[Line] = []
        self._start(None, ())

    @property
    def _wording(self) -> Wording:
        if spoken() not in self._wordings:
            self._wordings[spoken()] = Wording(described(self._ruleset))
        return self._wordings[spoken()]

    def _start(self, game: rulec.Game | None, names: Sequence[str]) -> None:
        self.lines.clear()
        self._game, self._names, self._language = game, tuple(names), spoken()
        self._voice = GameVoice(self._wording, self._names)
        self._view: Json = {}
        self._changes = self._moves = 0
        self._last: Draft | None = None

    def follow(
        self, game: rulec.Game, names: Sequence[str] = (), *, continues: bool = False
    ) -> int:
        """Brings `lines` up to date, and gives how many of the old ones still stand.

        Another game than the last is told from its start, unless it `continues` that one.
        """
        old, kept = None, len(self.lines)
        is_same = game is self._game or (continues and self._game is not None)
        if not is_same or (tuple(names), spoken()) != (self._names, self._language):
            old = self.lines[:]
            self._start(game, names)
        # If this is interrupted, the next call starts again.
        self._game, entries = None, list[Json]()
        for entry in game.changes(self.seat, self._changes):
            entries.append(entry)
            if entry["type"] == "pause":
                self._tell(entries)
                entries = []
        self._game = game
        if old is None:
            return kept
        pairs = enumerate(zip(old, self.lines, strict=False))
        return next((n for n, (a, b) in pairs if a != b), min(kept, len(self.lines)))

    def _tell(self, entries: list[Json]) -> None:
        draft = Draft(entries, self._moves, self._view, self._voice)
        # A sealed move is told to its maker at once, and takes effect when all are in.
        if self._last and "sealed" in self._view:
            draft.picks, draft.named = self._last.picks, self._last.named
        self.lines += tell(draft, self._changes)
        self._changes, self._moves = self._changes + len(entries), self._moves + 1
        self._last = draft

    def _speaking(self) -> GameVoice:
        return self._voice if spoken() == self._language else GameVoice(self._wording, self._names)

    def prompt(self, game: rulec.Game) -> str:
        """What the seat is to do now. The game need not be the one that is followed."""
        if self.seat is None or self.seat not in game.waiting:
            return ""
        view, voice = game.view(self.seat), self._speaking()
        asking = view["asking"]
        if "words" in asking:
            return voice.text(spoken_words(asking["words"], voice))
        if asking["kind"] not in ("act", "seal"):
            return str(asking["text"])
        names = list(dict.fromkeys(move.action for move in game.shortlist(self.seat, 2)))
        action = self._wording.game.actions[names[0]] if len(names) == 1 else None
        if action and action["arguments"] and action["text"]:
            return term(action["text"])
        labels = (action_label(name, view, voice) for name in names)
        choices = one_of(map(within_a_sentence, labels))
        if action and not action["arguments"]:
            return voice.text(say("Your only move: {choice}.", choice=choices))
        if action and action["arguments"][0]["type"]["is"] == "card" and verb_phrase(choices):
            return voice.text(say("Choose a card to {action}.", action=choices))
        if asking["kind"] == "seal":
            return voice.text(say("Choose in secret: {choices}.", choices=choices))
        return voice.text(say("Your move: {choices}.", choices=choices))

    def label(self, move: rulec.Move, view: Json | None = None) -> str:
        """`view` is for a position other than the one that is followed."""
        voice = self._speaking()
        return voice.text(
            Made(move.action, move.args, move.text, voice).label(view or self._seen())
        )

    def label_around(self, move: rulec.Move, index: int, view: Json) -> list[str]:
        """The pieces of a label that any amount can be put between, in place of that pick."""
        voice, args = self._speaking(), [*move.args[:index], _AMOUNT, *move.args[index + 1 :]]
        return voice.text(Made(move.action, args, move.text, voice).label(view)).split(_AMOUNT)

    def action(self, name: str, view: Json | None = None) -> str:
        """An action's button, before its picks are made."""
        voice = self._speaking()
        return voice.text(action_label(name, view or self._seen(), voice))

    def refusal(self, reason: rulec.Reason) -> str:
        return refusal(reason, self.seat, self._speaking())

    def card(self, name: str) -> str:
        """As it stands within a sentence."""
        return self._wording.card(name)

    def name(self, name: str) -> str:
        return self._wording.name(name)

    def _seen(self) -> Json:
        return self._view or {"seat": self.seat, "table": {}, "players": []}
