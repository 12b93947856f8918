"""A seat's log. It holds only the names that its observer hands it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.layout import Layout
from rulec_interpreter.lowering import ir
from rulec_interpreter.moves import Move, join_words
from rulec_interpreter.words import HIDDEN_CARD, Naming, Words, player, spaced

Entry = dict[str, Any]


class Log:
    def __init__(self, layout: Layout, words: Words) -> None:
        self._layout = layout
        self._words = words
        self._entries: list[Entry] = []
        # The entries that a deal, card by card, may still add to: by their two piles.
        self._dealing: dict[tuple[int, int], Entry] = {}

    def copy(self) -> Log:
        other = copy(self)
        other._entries, other._dealing = self._entries[:], {}
        return other

    def entries(self) -> list[Entry]:
        """The caller may change what it gets."""
        found = []
        for entry in self._entries:
            if "cards" in entry:
                if not entry["text"]:
                    entry["text"] = _moving(entry)
                found.append({**entry, "cards": entry["cards"][:]})
            else:
                found.append(entry.copy())
        return found

    def start_move(self) -> None:
        self._dealing = {}

    def _add(self, type_: str, text: str, **more: Any) -> None:
        self._dealing = {}
        self._entries.append({"type": type_, "text": text, **more})

    def own_move(self, seat: int, move: Move) -> None:
        self._add("move", f"{player(seat)}: {move}", seat=seat, move=move.text)

    def move(
        self,
        seat: int,
        action: str,
        parameters: Sequence[ir.Parameter],
        values: Sequence[Any],
        naming: Naming,
    ) -> None:
        pairs = zip(parameters, values, strict=True)
        texts = [self._words.text(value, one.binder.local.type, naming) for one, value in pairs]
        move = join_words(action, parameters, texts)
        self._add("move", f"{player(seat)}: {move}", seat=seat, move=move)

    def cards(
        self, cards: Sequence[int], source: int, target: int, unordered: bool, naming: Naming
    ) -> None:
        names = [naming(card) for card in cards]
        if unordered:
            names.sort(key=lambda name: (name is None, name))
        if (source, target) in self._dealing:
            self._dealing[source, target]["cards"] += names
            return
        if any(source != earlier for earlier, _ in self._dealing):
            self._dealing = {}
        places = {"from": self._words.pile(source, naming), "to": self._words.pile(target, naming)}
        self._dealing[source, target] = {"type": "cards", "text": "", **places, "cards": names}
        self._entries.append(self._dealing[source, target])

    def shuffle(self, pile: int, naming: Naming) -> None:
        self._add("shuffle", _sentence(f"{self._words.pile(pile, naming)} is shuffled"))

    def set(
        self, naming: Naming, scope: m.Scope, field: m.Field, holder: int, index: int, value: Any
    ) -> None:
        name = field.name
        if field.index:
            member = self._layout.model.enums[field.index].members[index]
            name = member if field.spread else f"{name} ({member})"
        label = spaced(name)
        if scope == "player":
            label = f"{player(holder)}'s {label}"
        elif scope == "card":
            if naming(holder) is None:
                return
            label = f"{naming(holder)}'s {label}"
        self._add("set", _sentence(f"{label}: {self._words.text(value, field.type, naming)}"))

    def show(self, cards: Sequence[tuple[int, int]], seats: Any, naming: Naming) -> None:
        piles: dict[int, list[str | None]] = {}
        for card, pile in cards:
            piles.setdefault(pile, []).append(naming(card))
        audience = "" if seats is None else f" to {', '.join(map(player, seats))}"
        for pile, names in piles.items():
            if self._layout.is_hand(pile):
                names.sort(key=str)
            place = self._words.pile(pile, naming)
            self._add("show", f"Shown{audience} from {place}: {', '.join(map(str, names))}.")

    def tell(
        self,
        template: m.Template,
        values: Sequence[Any],
        places: Mapping[int, tuple[int, int]],
        naming: Naming,
    ) -> None:
        def name_or_place(card: int) -> str | None:
            if naming(card) is not None or card not in places:
                return naming(card)
            pile, position = places[card]
            return f"{self._layout.piles[pile].field.name}#{position + 1}"

        self._add("tell", self._words.fill(template, values, name_or_place))

    def chance(self, value: Any, type_: m.Type, naming: Naming) -> None:
        self._add("chance", f"Chance chooses {self._words.text(value, type_, naming)}.")

    def over(self, scores: Sequence[int], winners: Sequence[int]) -> None:
        names = " and ".join(map(player, winners)) or "Nobody"
        verdict = "share the win" if len(winners) > 1 else "wins"
        self._add("over", f"The game is over: {', '.join(map(str, scores))}. {names} {verdict}.")


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _moving(entry: Entry) -> str:
    cards, source, target = entry["cards"], entry["from"], entry["to"]
    counts, hidden = Counter(filter(None, cards)), cards.count(None)
    names = [f"{count}x {name}" if count > 1 else name for name, count in counts.items()]
    if hidden > 1:
        names.append(f"{hidden} hidden cards")
    elif hidden:
        names.append(HIDDEN_CARD if names else HIDDEN_CARD.capitalize())
    owner = source.partition("'s ")[0]
    if owner.startswith("Player ") and target.startswith(f"{owner}'s "):
        target = f"their {target.removeprefix(owner)[3:]}"
    return f"{', '.join(names)} {'go' if len(cards) > 1 else 'goes'} from {source} to {target}."
