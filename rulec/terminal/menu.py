"""The numbered list of a player's moves, and what their typing means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import getitem
from typing import Any

from rich.text import Text

import rulec
from rulec.common.amounts import Amount
from rulec.common.described import Json, innermost
from rulec.common.narration import Narrator
from rulec.common.places import Space, is_set
from rulec.common.text import between_sentences, in_a_row, is_english, say, term
from rulec.terminal.blanks import Blank, amount_blank, folded
from rulec.terminal.numbers import Numbers
from rulec.terminal.screen import Screen
from rulec.terminal.typing_order import Picks
from rulec.terminal.wording import Card, Wording, fold

_MOST_SHOWN = 60
_MOST_SETS_SHOWN = 20


class Menu:
    """Its `lines` are numbered, and after them the moves that a line with a blank stands for."""

    def __init__(
        self,
        wording: Wording,
        narrator: Narrator,
        offers: Sequence[rulec.Offer | Amount],
        view: Mapping[str, Any],
    ) -> None:
        self._wording, self._narrator, self._view = wording, narrator, view
        plain = [offer for offer in offers if not isinstance(offer, Amount)]
        amounts = [one for one in offers if isinstance(one, Amount) and not one.offer.reasons]
        self._offers = {offer.move: offer for offer in plain if not offer.reasons}
        self._amounts = list(map(amount_blank, amounts))
        self.picks = Picks(plain, wording.printed)
        self.numbers = Numbers(offers)
        # A name that a move must follow with its place stands for cards that differ.
        self._clashing = {
            name
            for offer in self._offers.values()
            for name, word in zip(offer.move.args, offer.words, strict=True)
            if word.startswith(f"{name} (") and ", copy " in word
        }
        moves, own = list(self._offers), view["players"][view["seat"]]
        held = {card["name"] for name in wording.hands for card in own[name] if card}
        self.lines: list[rulec.Move | Blank] = []
        for action in dict.fromkeys(move.action for move in moves):
            named = {move: next(self._cards(move), "") for move in moves if move.action == action}
            # Cards from the hand come in the order that the hand is shown in.
            from_hand = held.issuperset(named.values())
            ordered = sorted(named, key=lambda m: wording.order[named[m]] if from_hand else 0)
            self.lines += folded([self._offers[move] for move in ordered])
        self.lines += self._amounts
        unlisted = [move for line in self.lines if isinstance(line, Blank) for move in line.moves]
        self._numbered = list(enumerate([*self.lines, *unlisted], 1))
        self.moves = moves
        # A number that nobody has seen beside a move must not make it.
        self.is_numbered = not (self.only_amount or self.numbers.would_mislead(self.lines))
        self._numbers_shown = set(range(1, len(self.lines) + 1))
        self._labels = Counter(map(self._label, self.lines))
        places = (at for offer in self._offers.values() for at in offer.places if at)
        self.piles = {at[:-1] for at in places}
        self.has_sets = any(is_set(one) for offer in plain for one in offer.move.args)
        self.cards = {name for move in {*moves} - {*unlisted} for name in self._cards(move)}

    @property
    def only_move(self) -> rulec.Move | None:
        return self.moves[0] if len(self.moves) == 1 and not self._amounts else None

    @property
    def only_amount(self) -> Blank | None:
        """Where there is nothing else to choose, a bare number is the amount."""
        return self._amounts[0] if len(self._amounts) == 1 and not self.moves else None

    def label(self, line: rulec.Move | Blank) -> str:
        """In the game's words, unless those would not tell it from another line."""
        words = self._label(line)
        return line.text if self._labels[words] > 1 else words

    def to_type(self, move: str) -> str:
        """A move's text is English, so in another language it is typed as its line shows it."""
        lines = (line for line in self.lines if line == move and not is_english())
        return next(map(self.label, lines), move)

    def _label(self, line: rulec.Move | Blank) -> str:
        if not isinstance(line, Blank):
            return self._narrator.label(line)
        action = self._narrator.action(line.action)
        return say("{action} {pick}", action=action, pick=" ".join(line.picks))

    def spaces(self, grid: str, seat: int | None) -> set[Space]:
        """Those that legal moves name on the table's grid, or a player's."""
        place = ("table", grid) if seat is None else ("players", seat, grid)
        return {
            space
            for offer in self._offers.values()
            for space, grids in zip(offer.move.args, offer.grids, strict=False)
            if place in grids
        }

    def show(
        self, screen: Screen, described: Collection[str] = (), containing: str | None = None
    ) -> None:
        """Actions, and cards that are not `described` yet, are described where they first come."""
        listed = self.containing(containing or "")
        shown = listed[:_MOST_SHOWN] if containing is None else listed
        if containing and self.has_sets:
            shown = sorted(listed, key=lambda line: len(line[1].text))[:_MOST_SETS_SHOWN]
        self._numbers_shown.update(number for number, _ in shown)
        digits = len(str(max((number for number, _ in shown), default=0)))
        seen, explained = set(described), set[str]()
        several = len({move.action for move in self.lines}) > 1
        rows: list[tuple[Text, Text]] = []
        headings = []
        for number, move in shown:
            is_blank, about = isinstance(move, Blank), self._about(move, seen)
            action = self._wording.game.actions.get(move.action)
            if action and action["text"] and move.action not in explained:
                explained.add(move.action)
                is_clear = not several and self._is_one_card(move)
                is_alone = sum(other.action == move.action for other in self.lines) == 1
                if is_alone and is_blank:
                    about = Text.assemble((term(action["text"]), "dim"), between_sentences(), about)
                elif is_alone and not about and not is_clear:
                    about = Text(term(action["text"]), "dim")
                elif not is_clear and not _uses_effect(action):
                    # Straight under a move, the sentence would seem to be about that move.
                    rows += [(Text(), Text())] if rows else []
                    headings.append(len(rows))
                    rows.append((Text(" " * (digits + 2) + term(action["text"]), "dim"), Text()))
            lead = f"{number:>{digits}}. " if self.is_numbered else ""
            rows.append((Text.assemble((lead, "bold"), self.label(move)), about))
        if any(about for _, about in rows):
            screen.details(rows, 1)
        else:
            # An action's sentence stands over its own moves, and not in their columns.
            for start, end in pairwise(sorted({0, *headings, len(rows)})):
                if start in headings:
                    screen.line(rows[start][0], indent=1)
                labels = [label for label, _ in rows[start + (start in headings) : end] if label]
                screen.grid(labels, 1)
                if end in headings:
                    screen.line(Text())
        if len(shown) < len(listed):
            more = len(listed) - len(shown)
            if containing:
                screen.line(say("and {n} more: type more of the cards.", n=more), indent=1)
            else:
                words = say("and {n} more: type `moves` for all, or `moves WORD`.", n=more)
                screen.line(words, indent=1)

    def containing(self, typed: str) -> list[tuple[int, rulec.Move | Blank]]:
        """The lines, or else the moves that have all these cards or words, with their numbers."""
        words = fold(typed).split()
        if not words:
            return self._numbered[: len(self.lines)]
        having = {offer.move for offer in self.picks.having(typed)}
        is_cards = self.has_sets and self.picks.read(typed)[1]
        return [
            (number, line)
            for number, line in self._numbered
            if line in having or (not is_cards and self._has_all(line, words))
        ]

    def _has_all(self, line: rulec.Move | Blank, words: Sequence[str]) -> bool:
        shown = "" if is_english() else self._label(line)
        return all(word in fold(f"{line.text} {shown}") for word in words)

    def find(self, typed: str) -> rulec.Move | Blank | None:
        """The one move or line that has this number or this text."""
        key = fold(typed).removesuffix(".")
        if key.isdecimal():
            number = int(key) if len(key) < 10 else 0
            is_listed = number in self._numbers_shown and self.is_numbered
            return self._numbered[number - 1][1] if is_listed else None
        if not typed:
            return self.only_move
        blanks = [line for line in self.lines if isinstance(line, Blank)]
        for matches in (
            [move for move in self.moves if move.text == typed],
            [move for move in self.moves if fold(move.text) == fold(typed)],
            [blank for blank in blanks if fold(typed) in (fold(blank.before), fold(blank.text))],
            [line for line in self.lines if fold(self.label(line)) == fold(typed)],
        ):
            if len(matches) == 1:
                return matches[0]
        return None

    def find_by_arguments(self, typed: str) -> rulec.Move | None:
        """`2c` for `play 2C`, where no other move has these arguments."""
        matches = [m for m in self.moves if fold(m.text.partition(" ")[2]) == fold(typed)]
        matches = matches or [one.move for one in self.picks.whole(typed) if not one.reasons]
        return matches[0] if len(matches) == 1 and fold(typed) else None

    def with_amount(self, typed: str) -> str | None:
        """`raise_to 1000` for `raise 1,000`. The game says whether the amount is allowed."""
        found = re.fullmatch(r"(.*? )??(-?\d+|-?\d{1,3}(?:,\d{3})+)( \D.*)?", fold(typed))
        if not found:
            return None
        before, number, after = (part.strip() for part in found.groups(""))
        is_action = before in map(fold, self._wording.game.actions)
        fitting = [
            blank
            for blank in self._amounts
            if fold(blank.after) == after and (before or self.only_amount)
            if fold(blank.before) == before
            or (fold(blank.action).startswith(before) and not is_action)
            or fold(self._narrator.action(blank.action)) == before
        ]
        return fitting[0].filled(number.replace(",", "")) if len(fitting) == 1 else None

    def spelt(self, typed: str) -> str:
        """The typing, with each action, card and enum member spelt as the ruleset spells it."""
        game = self._wording.game
        members = [member for enum in game.enums.values() for member in enum]
        actions = {fold(name): name for name in [*game.actions, *(m.action for m in self.lines)]}
        names = {fold(name): name for name in ["Player", *members, *game.cards]}
        words, spelt = fold(typed).split(), list[str]()
        offered = {line.action for line in self.lines}
        # Where there is only one action, a move may start with its card.
        if len(offered) == 1 and words[1:] and words[0] not in actions and words[0] in names:
            spelt = [*offered]
        while words:
            known = names if spelt else actions
            sizes = range(min(len(words), 20), 0, -1)
            size = next((n for n in sizes if " ".join(words[:n]) in known), 1)
            phrase, words = " ".join(words[:size]), words[size:]
            spelt.append(known.get(phrase, phrase))
        return " ".join(spelt)

    def _is_one_card(self, move: rulec.Move | Blank) -> bool:
        return not isinstance(move, Blank) and len(move.args) == len(list(self._cards(move))) == 1

    def _about(self, move: rulec.Move | Blank, seen: set[str]) -> Text:
        if isinstance(move, Blank):
            return Text(move.about, "cyan")
        wording, names = self._wording, list(self._cards(move))
        picked = list(self._picked(move))
        if copies := [self._copy(*one) for one in picked if one[0]["name"] in self._clashing]:
            return Text("; ".join(copies), "cyan")
        if len(names) != 1:
            return Text()
        card, action = wording.printed[names[0]], wording.game.actions.get(move.action)
        if action and _uses_effect(action):
            return wording.effect(picked[0][0] if picked else card, move.text.rpartition(": ")[2])
        if card["name"] in seen or wording.is_plain(card):
            return Text()
        seen.add(card["name"])
        types = [innermost(one["type"]) for one in action["arguments"]] if action else []
        is_one_kind = any(one["is"] != "name" and len(one.get("kinds", ())) == 1 for one in types)
        return wording.about(picked[0][0] if picked else card, kind=not is_one_kind)

    def _picked(self, move: rulec.Move) -> Iterator[tuple[Card, list[Card | None]]]:
        """The move's cards as they are now, each with its pile."""
        for place in filter(None, self._offers[move].places):
            if not isinstance(place[-1], int):
                continue
            pile: Any = reduce(getitem, place[:-1], self._view)  # type: ignore[arg-type]
            if card := pile[place[-1]]:
                yield card, pile

    def _copy(self, card: Card, pile: Sequence[Card | None]) -> str:
        """`Rat 2 of 3: damage 1`, counted from the left of its pile."""
        same = [one for one in pile if one and one["name"] == card["name"]]
        number = next(at for at, one in enumerate(same, 1) if one is card)
        facts, which = in_a_row(self._wording.brief_facts(card, False, {})), term(card["name"])
        if same[1:]:
            which = say("{card} {number} of {n}", card=which, number=number, n=len(same))
        return say("{card}: {facts}", card=which, facts=facts) if facts else which

    def _cards(self, move: rulec.Move) -> Iterator[str]:
        return (a for a in move.args if isinstance(a, str) and a in self._wording.printed)


def _uses_effect(action: Json) -> bool:
    return any(one["type"]["is"] == "effect" for one in action["arguments"])
