"""A seat's log. It holds only the names that its observer hands it.

Most logs are never read, so an entry is noted first and put into words when somebody asks.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.words import player_name, spaced
from rulec_interpreter.knowledge import sentences
from rulec_interpreter.layout.cards import AS_PILE, BY_ALL, FACINGS, UP, Layout
from rulec_interpreter.layout.spaces import space_text
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.moves.tables import is_alone, join_words
from rulec_interpreter.moves.words import HIDDEN_CARD, Naming, Words

Entry: TypeAlias = dict[str, Any]
Names: TypeAlias = list[str | None]


class Log:
    def __init__(self, layout: Layout, words: Words) -> None:
        self._layout = layout
        self._words = words
        # For each entry, a function that makes it and its arguments.
        self._notes: list[tuple[Any, ...]] = []
        self._with_cards: list[int] = []
        # The entries made so far.
        self._entries: list[Entry] = []
        # The cards of the notes that a deal, card by card, may still add to: by their two piles.
        self._dealing: dict[tuple[int, int], Names] = {}
        self._numbers: dict[tuple[m.Field, int, int], int] = {}
        self._places: dict[int, str] = {}

    def copy(self) -> Log:
        other = copy(self)
        other._notes, other._with_cards = self._notes[:], self._with_cards[:]
        other._entries = self._entries[:]
        other._dealing, other._numbers = {}, self._numbers.copy()
        return other

    def entries(self, start: int = 0) -> list[Entry]:
        """The caller may change what it gets."""
        made = self._entries
        if notes := self._notes[len(made) :]:
            made += [write(*arguments) for write, *arguments in notes]
        found = list(map(dict.copy, made[start:]))
        for index in reversed(self._with_cards):
            if index < start:
                break
            entry = found[index - start]
            entry["cards"] = entry["cards"][:]
        return found

    def start_move(self) -> None:
        self._dealing = {}

    def _add(self, write: Callable[..., Entry], *arguments: Any) -> None:
        if self._dealing:
            self._dealing = {}
        self._notes.append((write, *arguments))

    def _place(self, pile: int, naming: Naming) -> str:
        place = self._places.get(pile)
        if place is None:
            place = self._words.pile(pile, naming)
            if self._layout.hosts[pile] is None:
                self._places[pile] = place
        return place

    def move_as_made(self, seat: int, move: str) -> None:
        self._add(_move, seat, move)

    def move(self, seat: int, family: plan.Family, values: Sequence[Any], naming: Naming) -> None:
        pairs, is_bare = zip(family.parameters, values, strict=True), is_alone(family)
        texts = [self._pick(value, one.binder.local.type, is_bare, naming) for one, value in pairs]
        self._add(_move, seat, join_words(family.name, family.parameters, texts))

    def _pick(self, value: Any, type_: m.Type, is_bare: bool, naming: Naming) -> str:
        if not isinstance(type_, m.ListType):
            return self._words.text(value, type_, naming)
        # The order in which a rule listed a set is nobody's business.
        numbers, names = self._layout.numbers, [naming(card) or HIDDEN_CARD for card in value]
        listed = ", ".join(sorted(names, key=lambda name: (numbers.get(name, len(numbers)), name)))
        return listed if listed and is_bare else f"[{listed}]"

    def space(self, name: str | None, place: int) -> None:
        self._add(
            _plain, "space", f"{name or HIDDEN_CARD.capitalize()} lies at {space_text(place)}."
        )

    def vacated(self, place: int) -> None:
        self._add(_plain, "space", f"The card at {space_text(place)} is taken up.")

    def cards(self, names: Names, source: int, target: int, naming: Naming) -> None:
        """From one spot to another."""
        dealing = self._dealing
        if (source, target) in dealing:
            dealing[source, target] += names
            return
        if dealing and next(iter(dealing))[0] != source:
            dealing.clear()
        dealing[source, target] = names
        (origin, _), (pile, facing) = (self._layout.opened(spot) for spot in (source, target))
        places = self._place(origin, naming), self._place(pile, naming)
        self._with_cards.append(len(self._notes))
        if self._layout.is_removed(pile):
            self._notes.append((_removed, names, places[0]))
        elif origin == pile and source != target:
            is_up = facing == UP or (facing == AS_PILE and self._layout.sights[pile] == BY_ALL)
            self._notes.append((_turned, names, places[0], "up" if is_up else "down"))
        else:
            self._notes.append((_cards, names, *places, FACINGS[facing]))

    def create(self, name: str | None, spot: int, naming: Naming) -> None:
        pile, facing = self._layout.opened(spot)
        self._with_cards.append(len(self._notes))
        self._add(_created, [name], self._place(pile, naming), FACINGS[facing])

    def transform(
        self, old: str | None, new: str | None, pile: int, is_flip: bool, naming: Naming
    ) -> None:
        text = sentences.transforming(old, new, self._place(pile, naming), is_flip)
        self._add(_plain, "transform", text)

    def grant(self, name: str, grant: m.Grant, arguments: Sequence[Any]) -> None:
        every = "its printed abilities" if grant.only_printed else "all abilities"
        what = self._words.ability(grant.ability, arguments) if grant.ability else every
        moment = "the next" if grant.next_start else "the end of the"
        until = f" until {moment} {spaced(grant.phase)}" if grant.phase else ""
        self._add(_plain, "ability", f"{name} {'gains' if grant.gains else 'loses'} {what}{until}.")

    def shuffle(self, pile: int, naming: Naming) -> None:
        self._add(_plain, "shuffle", sentences.shuffling(self._place(pile, naming)))

    def set(
        self, naming: Naming, scope: m.Scope, field: m.Field, holder: int, index: int, value: Any
    ) -> None:
        owner = (
            None if scope == "table" else naming(holder) if scope == "card" else player_name(holder)
        )
        if scope == "card" and owner is None:
            return
        member = self._layout.model.enums[field.index].members[index] if field.index else None
        old = None
        # A card's field may have changed while the card was hidden.
        if type(field.type) is m.IntType and scope != "card":
            old = self._numbers.get((field, holder, index), field.default)
            self._numbers[field, holder, index] = value
        elif type(field.type) is m.BoolType:
            value = "yes" if value else "no"
        elif type(field.type) is m.EnumType:
            value = spaced(self._words.text(value, field.type, naming))
        else:
            value = self._words.text(value, field.type, naming)
        self._add(_setting, owner, field, member, value, old)

    def show(self, cards: Sequence[tuple[int, int]], seats: Any, naming: Naming) -> None:
        piles: dict[int, Names] = {}
        for card, pile in cards:
            piles.setdefault(pile, []).append(naming(card))
        for pile, names in piles.items():
            if self._layout.is_hand(pile):
                names.sort(key=str)
            self._add(_plain, "show", sentences.showing(names, self._place(pile, naming), seats))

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
            return f"{self._layout.piles[pile].label}#{position + 1}"

        self._add(_plain, "tell", self._words.fill(template, values, name_or_place))

    def chance(self, value: Any, type_: m.Type, naming: Naming) -> None:
        self._add(_plain, "chance", f"Chance chooses {self._words.text(value, type_, naming)}.")

    def over(self, scores: Sequence[int], winners: Sequence[int]) -> None:
        self._add(_plain, "over", sentences.ending(scores, winners))


def _plain(type_: str, text: str) -> Entry:
    return {"type": type_, "text": text}


def _move(seat: int, move: str) -> Entry:
    return {"type": "move", "text": f"{player_name(seat)}: {move}", "seat": seat, "move": str(move)}


def _facing(facing: str | None) -> Entry:
    return {"facing": facing} if facing else {}


def _cards(cards: Names, source: str, target: str, facing: str | None) -> Entry:
    text = sentences.moving(cards, source, target, facing)
    entry = {"type": "cards", "text": text, "from": source, "to": target, "cards": cards}
    return entry | _facing(facing)


def _created(cards: Names, pile: str, facing: str | None) -> Entry:
    text = sentences.creating(cards, pile, facing)
    return {"type": "create", "text": text, "to": pile, "cards": cards} | _facing(facing)


def _removed(cards: Names, pile: str) -> Entry:
    return {"type": "remove", "text": sentences.removing(cards, pile), "from": pile, "cards": cards}


def _turned(cards: Names, pile: str, facing: str) -> Entry:
    text = sentences.turning(cards, pile, facing)
    return {"type": "turn", "text": text, "in": pile, "cards": cards, "facing": facing}


def _setting(
    owner: str | None, field: m.Field, member: str | None, value: Any, old: int | None
) -> Entry:
    name = field.name if member is None else member if field.spread else f"{field.name} ({member})"
    # From zero, the change says nothing that the value does not.
    change = f" ({value - old:+})" if old else ""
    if owner:
        return _plain("set", f"{owner}'s {spaced(name)}: {value}{change}.")
    return _plain("set", sentences.sentence(f"{spaced(name)}: {value}{change}"))
