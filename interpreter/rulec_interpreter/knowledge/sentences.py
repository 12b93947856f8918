"""The log's English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rulec_dsl.words import capital, listed, player_name
from rulec_interpreter.moves.words import HIDDEN_CARD

# Words that name a place by themselves. After any other, as in "their kept", "pile" is added.
_PLACES = re.compile(
    r".* (area|bag|bank|battlefield|bench|board|box|collection|crib|deck|display|field|graveyard"
    r"|grid|hand|heap|kitty|library|market|menagerie|pile|pool|pot|reserve|river|row|shop|stack"
    r"|stock|supply|table|tableau|talon|trash|trick|zone)"
)


def sentence(words: str) -> str:
    return f"{capital(words)}."


def _is_plural(pile: str) -> bool:
    return pile.endswith("s") and not pile.endswith("ss")


@lru_cache(maxsize=1024)
def _place(pile: str) -> str:
    is_clear = _is_plural(pile) or pile[-1].isdigit() or _PLACES.fullmatch(pile)
    return pile if is_clear else f"{pile} pile"


def _cards(cards: Sequence[str | None]) -> str:
    counts, hidden = Counter(filter(None, cards)), cards.count(None)
    names = [f"{count}x {name}" if count > 1 else name for name, count in counts.items()]
    if hidden > 1:
        names.append(f"{hidden} hidden cards")
    elif hidden:
        names.append(HIDDEN_CARD if names else HIDDEN_CARD.capitalize())
    return listed(names)


def _lying(facing: str | None) -> str:
    return f", face {facing}" if facing else ""


def creating(cards: Sequence[str | None], pile: str, facing: str | None) -> str:
    return f"{_cards(cards)} is created in {_place(pile)}{_lying(facing)}."


def removing(cards: Sequence[str | None], pile: str) -> str:
    return f"{_cards(cards)} in {_place(pile)} {'leave' if len(cards) > 1 else 'leaves'} the game."


def turning(cards: Sequence[str | None], pile: str, facing: str) -> str:
    verb = "are" if len(cards) > 1 else "is"
    return f"{_cards(cards)} in {_place(pile)} {verb} turned face {facing}."


def transforming(old: str | None, new: str | None, pile: str, is_flip: bool) -> str:
    what = "flips" if is_flip else "is transformed"
    result = f" {'to' if is_flip else 'into'} {new}" if new else ""
    return f"{_cards([old])} in {_place(pile)} {what}{result}."


def moving(cards: Sequence[str | None], source: str, target: str, facing: str | None) -> str:
    verb = "go" if len(cards) > 1 else "goes"
    if source == target:
        return f"{_cards(cards)} {verb} to another place in {_place(source)}."
    owner = source.partition("'s ")[0]
    if owner.startswith("Player ") and target.startswith(f"{owner}'s "):
        target = f"their {target.removeprefix(owner)[3:]}"
    return f"{_cards(cards)} {verb} from {_place(source)} to {_place(target)}{_lying(facing)}."


def shuffling(pile: str) -> str:
    return sentence(f"{_place(pile)} {'are' if _is_plural(pile) else 'is'} shuffled")


def audience(seats: Sequence[int] | None) -> str:
    return "" if seats is None else f" to {listed([player_name(seat) for seat in seats])}"


def showing(cards: Sequence[str | None], pile: str, seats: Sequence[int] | None) -> str:
    verb = "are" if len(cards) > 1 else "is"
    return f"{_cards(cards)} in {_place(pile)} {verb} shown{audience(seats)}."


def ending(scores: Sequence[int], winners: Sequence[int]) -> str:
    points = listed([f"{score} for {player_name(seat)}" for seat, score in enumerate(scores)])
    names = listed([player_name(seat) for seat in winners] or ["Nobody"])
    verdict = "share the win" if len(winners) > 1 else "wins"
    return f"The game is over{f', with {points}' if any(scores) else ''}. {names} {verdict}."
