"""The errors that embedders catch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from rulec_dsl.diagnostics import Diagnostic


@frozen
class Reason:
    """Why a move is refused. `rule` is None where no rule is involved, as out of turn.

    `values` goes by the rule's code, for designers. `facts` has those that can be told in words.
    """

    rule: str | None
    text: str
    values: dict[str, Any] = field(factory=dict)
    facts: list[dict[str, Any]] = field(factory=list, eq=False, repr=False)
    # For designers, since it quotes code.
    _note: str = field(default="", eq=False, repr=False)

    @property
    def compared(self) -> str:
        """The values, with their code."""
        return "; ".join(
            f"`{words}` is {str(value).lower() if isinstance(value, bool) else value}"
            for words, value in self.values.items()
        )

    def __str__(self) -> str:
        rule = f"{self.rule}: " if self.rule else ""
        detail = f"({self.compared})" if self.values else self._note
        return f"{rule}{self.text} {detail}".rstrip()


class Error(Exception):
    """The base of every error that rulec raises."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take more than a message, and must still cross between processes.
        return (_rebuild, (type(self), self.args), self.__dict__)


def _rebuild(kind: type[Error], arguments: tuple[Any, ...]) -> Error:
    error = kind.__new__(kind)
    error.args = arguments
    return error


def _located(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.file}:{diagnostic.line}:{diagnostic.column}: {diagnostic.message}"


class InvalidRuleset(Error):
    """The rules, a card table or a deck list has errors."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__("\n".join(_located(d) for d in diagnostics if d.severity == "error"))
        self.diagnostics = tuple(diagnostics)


class InvalidEdit(InvalidRuleset):
    """An edit, or an expression to explain, is refused. The game is as it was."""


class InvalidSettings(Error, ValueError):
    """The caller asked for something that the ruleset or this game does not have."""


class IllegalMove(Error):
    """A move was refused, and the game is as it was."""

    def __init__(self, message: str, reasons: Sequence[Reason]) -> None:
        super().__init__(message)
        self.reasons = tuple(reasons)


class RuleFailure(Error):
    """A rule went wrong while running, and the game is as it was before the move."""

    def __init__(self, diagnostic: Diagnostic, chain: Sequence[str]) -> None:
        trail = f"\n  in {' > '.join(chain)}" if chain else ""
        super().__init__(_located(diagnostic) + trail)
        self.diagnostic = diagnostic
        self.chain = tuple(chain)


class InvalidSave(Error):
    """A save cannot be opened. `game` is a `Game` as far as it could be replayed, or None."""

    def __init__(self, message: str, game: Any = None) -> None:
        super().__init__(message)
        self.game = game

    def __reduce__(self) -> tuple[Any, ...]:
        # A game cannot be pickled, and the message is still worth sending.
        return (_rebuild, (type(self), self.args), self.__dict__ | {"game": None})
