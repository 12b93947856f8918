"""One choice of the person's: shows it, and makes the move that they type."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from rich.text import Text

import rulec
from rulec.common.amounts import fold_amounts
from rulec.common.hidden import secret_note
from rulec.common.several import choose_all, how_many
from rulec.common.text import say, term
from rulec.terminal.at_one_go import AtOneGo, Unfit
from rulec.terminal.blanks import Blank
from rulec.terminal.board import Board
from rulec.terminal.keyboard import Keyboard
from rulec.terminal.match import Match
from rulec.terminal.menu import Menu
from rulec.terminal.numbers import bare_number
from rulec.terminal.output import describe_chain, print_diagnostics
from rulec.terminal.refusals import Refusing
from rulec.terminal.wording import describe, fold


class Turn:
    """`commands` are the other things that the person may mean to type."""

    def __init__(
        self, match: Match, seat: int, keyboard: Keyboard, commands: Collection[str]
    ) -> None:
        self._match, self._screen, self._seat, self._keyboard = match, match.screen, seat, keyboard
        game, narrator = match.game, match.narrator
        narrator.follow(game)
        self.view = match.wording.view(game, seat)
        offers = fold_amounts(game, seat, game.offers(seat))
        self.menu = menu = Menu(match.wording, narrator, offers, self.view)
        why_not = partial(game.why_not, seat)
        self.refusing = Refusing(match.screen, narrator, menu, offers, why_not, commands)
        self._at_one_go = AtOneGo(game, seat, menu, narrator)
        # A number that could mean two things, and was the last thing typed.
        self._in_doubt: int | None = None

    def show(self, since: Mapping[str, Any] | None = None, *, full: bool = False) -> None:
        """What is as it was in the view `since` is left out."""
        match, screen, menu, wording = self._match, self._screen, self.menu, self._match.wording
        phases = map(wording.name, self.view["phase"][1:])
        screen.heading(" > ".join(phases) or term(match.ruleset.title))
        board = Board(
            screen,
            wording,
            match.names,
            offered=menu.cards,
            picked_from=menu.piles,
            spaces=menu.spaces,
            full=full,
        )
        board.draw(self.view, self._seat, since)
        asking, question = self.view["asking"], match.narrator.prompt(match.game)
        screen.line()
        screen.line(question, style="bold green")
        if asking["chosen"]:
            screen.line(say("So far: {chosen}.", chosen=describe(asking["chosen"])), indent=1)
        screen.details(self._cards_named(question, board.described | menu.cards), 1)
        menu.show(screen, board.described)
        self.refusing.mention_barred()
        for action in dict.fromkeys(line.action for line in menu.lines):
            if note := secret_note(wording.game.actions.get(action)):
                note = say("{action}: {note}", action=match.narrator.action(action), note=note)
                screen.line(note, indent=1, style="dim")
        if hint := self._hint():
            screen.line(hint, indent=1, style="dim")

    def _hint(self) -> str:
        if self.menu.only_move and not self._at_one_go.hint():
            return say("Press Enter.")
        if how_many(self._match.game, self._seat):
            return say("Type all your cards on one line, or one at a time.")
        is_by_number = not (self.menu.is_numbered or self.menu.only_amount)
        return self._at_one_go.hint() or say("Type just the number.") * is_by_number

    def _cards_named(self, question: str, described: set[str]) -> list[tuple[Text, Text]]:
        wording = self._match.wording
        named = [name for name in wording.printed if term(name) in question]
        return [
            (Text(term(name)), wording.about(wording.printed[name]))
            for name in named
            if name not in described and not wording.is_plain(wording.printed[name])
            if not any(name in other and name != other for other in named)
        ]

    def is_about(self, typed: str) -> bool:
        """Whether the typing names a move of this choice, allowed or not."""
        menu = self.menu
        is_named = menu.find(typed) or menu.find_by_arguments(typed) or menu.picks.whole(typed)
        if is_named or self.refusing.barred_as(typed):
            return True
        reasons = self._match.game.why_not(self._seat, menu.spelt(typed))
        return not reasons or any(reason.rule for reason in reasons)

    def answer(self, typed: str) -> bool:
        """Whether a move was made."""
        menu, number = self.menu, bare_number(typed)
        move, is_repeat, self._in_doubt = menu.find(typed), number == self._in_doubt, None
        if number is not None:
            others = [one for one in menu.numbers.moves_with(number) if one != move]
            is_own = isinstance(move, str) and move in menu.numbers.moves_with(number)
            if len(others) == 1 and not is_own and (is_repeat or not menu.is_numbered):
                return self.play(others[0], typed)
            if isinstance(move, str) and not is_own and others:
                self._ask_which(number, move, others)
                return False
        if isinstance(move, Blank):
            answer = self._keyboard.read(f"{move.question} ")
            return bool(answer) and self._make(move.filled(answer.removeprefix(move.before)))
        if meant := move or menu.find_by_arguments(typed) or self.refusing.barred_as(typed):
            return self.play(meant, typed)
        is_pick = menu.only_amount or (menu.has_sets and menu.picks.read(typed)[1])
        if typed and (is_pick or not fold(typed).isdecimal()):
            return self._make(typed)
        if menu.is_numbered:
            self._screen.line(say("Type a number from 1 to {n}, or `help`.", n=len(menu.lines)))
        else:
            self._screen.line(say("Type one of the numbers on offer, or `help`."))
        return False

    def _ask_which(self, number: int, line: rulec.Move, others: Sequence[str]) -> None:
        words = {"n": number, "line": self.menu.label(line), "move": self.menu.to_type(others[0])}
        if others[1:]:
            self._screen.line(say("Type `{n}.` for “{line}”, or a whole move: `{move}`.", **words))
        else:
            self._screen.line(say("Type `{n}.` for “{line}”, or {n} again for `{move}`.", **words))
        self._in_doubt = number

    def _make(self, typed: str) -> bool:
        """For what is no number of a move, and no command."""
        menu = self.menu
        move = menu.with_amount(typed) or menu.find(typed) or menu.find_by_arguments(typed)
        if isinstance(move, str):
            return self.play(move, typed)
        several = [f"choose {name}" for name in menu.picks.read(typed)[1]]
        if several[1:] and set(several) <= set(menu.moves):
            return self._attempt(lambda game: choose_all(game, self._seat, several), typed)
        try:
            whole = self._at_one_go.read(typed)
        except Unfit as problem:
            self._screen.line(str(problem), style="yellow")
            return False
        if whole:
            return self._attempt(partial(self._play_all, whole.moves), typed, whole.question)
        return not self.refusing.explain_picks(typed) and self.play(menu.spelt(typed), typed)

    def play(self, move: str, typed: str) -> bool:
        return self._attempt(partial(self._play_all, [move]), typed)

    def _play_all(self, moves: Sequence[str], game: rulec.Game) -> None:
        for move in moves:
            game.play(self._seat, move)

    def _attempt(self, make: Callable[[rulec.Game], None], typed: str, question: str = "") -> bool:
        """All of it is made or none. With a `question`, only once that is confirmed."""
        try:
            make(self._match.game.clone())
        except rulec.IllegalMove as refusal:
            self.refusing.explain(typed, refusal.reasons)
            return False
        except rulec.RuleFailure as failure:
            print_diagnostics([failure.diagnostic])
            words = say("A rule went wrong, so no move was made.")
            self._screen.line(f"{words} {describe_chain(failure)}")
            return False
        if question and not self._keyboard.confirms(question):
            return False
        make(self._match.game)
        return True
