"""All that a seat has observed, as data. It holds only the names that its observer hands it.

`wording.py` makes the log's sentences from these notes, and `changes.py` adds patches to them.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.speech import spoken
from rulec_dsl.telling import spoken_words
from rulec_dsl.voice import VOICE, Said
from rulec_interpreter.knowledge.wording import PICK, Entry, Note, worded
from rulec_interpreter.layout.cards import AS_PILE, BY_ALL, FACINGS, UP
from rulec_interpreter.layout.spaces import coordinates
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.moves.tables import is_alone, join_words
from rulec_interpreter.moves.words import HIDDEN_CARD, Naming, gaps, in_words
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.move import Move

Names: TypeAlias = list[str | None]

_SECRET_PICK = "(secret)"
_CARDLESS = (m.IntType, m.EnumType, m.PlayerType)
_MOST_MOVES_KEPT = 4096


def _argument(made: Any) -> Any:
    return list(made) if type(made) is tuple else made


class Log:
    is_kept = True

    def __init__(self, setup: Setup) -> None:
        self._layout = setup.layout
        self._words = setup.words
        # A game from an example does not start with its fields' defaults.
        self._opening = setup.opening.values
        self.notes: list[Note] = []
        self.numbers: dict[tuple[m.Field, int, int], int] = {}
        # Most logs are never read, so notes are put into words when somebody asks.
        self._entries: list[Entry] = []
        # So many notes made so many entries, in a language. One tuple, in case of Ctrl-C.
        self._worded = 0, 0, spoken()

    def copy(self) -> Log:
        other = copy(self)
        other.notes, other._entries = self.notes[:], self._entries[:]
        other.numbers = self.numbers.copy()
        return other

    def entries(self, start: int = 0) -> list[Entry]:
        """The caller may change what it gets."""
        notes, entries, language = self._worded
        if language is not spoken():
            notes, entries, _ = self._worded = 0, 0, spoken()
        if notes < len(self.notes):
            self._entries[entries:] = worded(self.notes[notes:])
            self._worded = len(self.notes), len(self._entries), spoken()
        found = list(map(dict.copy, self._entries[start:]))
        for entry in found:
            if "cards" in entry:
                entry["cards"] = entry["cards"][:]
        return found

    def picked_by_host(self) -> None:
        self.notes.append(PICK)

    def mixed(self, cards: Collection[int]) -> None:
        """The seat loses track of these cards. This and the next two make no entry."""

    def picked_by_place(self, card: int) -> None:
        pass

    def running(self, event: tuple[Any, ...]) -> None:
        """For the events that tell which rules are running."""

    def move_as_made(self, seat: int, move: Move) -> None:
        self._move(seat, str(move), move, list(map(_argument, move.args)))

    def move(
        self, seat: int, family: plan.Family, move: Move, values: Sequence[Any], naming: Naming
    ) -> None:
        key: tuple[Any, ...] = (family, seat, move)
        for parameter, value in zip(family.parameters, values, strict=True):
            type_ = parameter.binder.local.type
            if type(type_) is m.CardType:
                key += (naming(value),)
            elif type(type_) not in _CARDLESS:
                key += tuple(map(naming, self._words.cards_in(value, type_)))
        told = self._words.moves_told
        if (found := told.get(key)) is None:
            if len(told) > _MOST_MOVES_KEPT:
                told.clear()
            found = told[key] = self._as_seen(family, move, values, naming)
        self._move(seat, found[0], move, found[1])

    def _as_seen(
        self, family: plan.Family, move: Move, values: Sequence[Any], naming: Naming
    ) -> tuple[str, list[Any]]:
        texts, args, is_bare = [], list[Any](), is_alone(family)
        for parameter, value, made in zip(family.parameters, values, move.args, strict=True):
            type_ = parameter.binder.local.type
            if parameter.binder.secret:
                texts.append(_SECRET_PICK)
                args.append(None)
            elif isinstance(type_, m.ListType):
                names = self._in_order(list(map(naming, value)))
                listed = ", ".join([name or HIDDEN_CARD for name in names])
                texts.append(listed if listed and is_bare else f"[{listed}]")
                args.append(names)
            else:
                texts.append(self._words.text(value, type_, naming))
                cards = list(self._words.cards_in(value, type_))
                args.append(naming(cards[0]) if cards else _argument(made))
        return join_words(family.name, family.parameters, texts), args

    def _in_order(self, names: Names) -> Names:
        """The order in which a rule listed a set is nobody's business."""
        numbers = self._layout.numbers
        return sorted(names, key=lambda n: (numbers.get(n or "", len(numbers)), n or HIDDEN_CARD))

    def _move(self, seat: int, text: str, move: Move, args: list[Any]) -> None:
        entry = {"type": "move", "seat": seat, "move": text, "action": move.action, "args": args}
        self.notes.append((entry, None))

    def edit(self, points: list[int]) -> None:
        self.notes.append(({"type": "edit"} | ({"points": points} if any(points) else {}), None))

    def space(self, card: int, name: str | None, place: int) -> None:
        entry = {"type": "space", "card": name, "space": list(coordinates(place))}
        self.notes.append((entry, (card, place)))

    def vacated(self, place: int) -> None:
        entry = {"type": "space", "space": list(coordinates(place)), "vacated": True}
        self.notes.append((entry, (None, place)))

    def cards(
        self, cards: list[int], names: Names, source: int, target: int, naming: Naming
    ) -> None:
        """From one spot to another."""
        layout, where = self._layout, self._words.pile_data
        (origin, _), (pile, facing) = layout.opened(source), layout.opened(target)
        entry: Entry
        if layout.is_removed(pile):
            entry = {"type": "remove", "from": where(origin, naming), "cards": names}
        elif origin == pile and source != target:
            is_up = facing == UP or (facing == AS_PILE and layout.sights[pile] == BY_ALL)
            entry = {"type": "turn", "in": where(pile, naming), "cards": names}
            entry["facing"] = "up" if is_up else "down"
        else:
            start, end = where(origin, naming), where(pile, naming)
            entry = {"type": "cards", "from": start, "to": end, "cards": names}
            if facing:
                entry["facing"] = FACINGS[facing]
        self.notes.append((entry, (cards, source, target)))

    def create(self, card: int, spot: int, naming: Naming) -> None:
        pile, facing = self._layout.opened(spot)
        entry: Entry = {"type": "create", "to": self._words.pile_data(pile, naming)}
        entry |= {"cards": [naming(card)]} | ({"facing": FACINGS[facing]} if facing else {})
        self.notes.append((entry, (card, spot)))

    def transform(
        self, card: int, old: str | None, pile: int, is_flip: bool, naming: Naming
    ) -> None:
        entry = {"type": "transform", "in": self._words.pile_data(pile, naming), "card": old}
        self.notes.append((entry | {"into": naming(card), "flip": is_flip}, card))

    def grant(self, card: int, name: str, grant: m.Grant, arguments: Sequence[Any]) -> None:
        words, ability = self._words, grant.ability
        entry: Entry = {"type": "ability", "card": name, "gains": grant.gains, "ability": ability}
        pairs = zip(arguments, grant.given, strict=False)
        entry["args"] = [words.data(value, given.type, lambda _: None) for value, given in pairs]
        entry["printed"] = grant.only_printed
        if grant.phase:
            entry["until"] = {"phase": grant.phase, "at": "start" if grant.next_start else "end"}
        self.notes.append((entry, (card,)))

    def shuffle(self, pile: int, naming: Naming) -> None:
        self.notes.append(({"type": "shuffle", "in": self._words.pile_data(pile, naming)}, pile))

    def set(
        self,
        naming: Naming,
        scope: m.Scope,
        field: m.Field,
        holder: int,
        index: int,
        value: Any,
        **how: Any,
    ) -> None:
        """`how` says that it is only `shown_to` some seats, or that it is now `secret`."""
        entry: Entry = {"type": "set", "field": field.name, **how}
        if scope == "player":
            entry["seat"] = holder
        elif scope == "card":
            entry["card"] = naming(holder)
            if entry["card"] is None:
                return
        if field.index:
            entry["member"] = self._layout.model.enums[field.index].members[index]
        type_ = field.type
        if type(type_) is m.IntType:
            entry["value"] = said = value
            # A card's field may have changed while the card was hidden.
            if scope != "card" and not how:
                slots = self._layout.slots
                first = slots.offsets[scope, field.name] + index
                first += holder * slots.width(field) if scope == "player" else 0
                entry["was"] = self.numbers.get((field, holder, index), self._opening[first])
                self.numbers[field, holder, index] = value
        else:
            entry["value"] = self._words.data(value, type_, naming)
            said = self._words.said(value, type_, naming)
        self.notes.append((entry, (field, said, scope, holder, index, value)))

    def show(self, cards: Sequence[tuple[int, int]], seats: Any, naming: Naming) -> None:
        piles: dict[int, list[int]] = {}
        for card, pile in cards:
            piles.setdefault(pile, []).append(card)
        for pile, shown in piles.items():
            if self._layout.is_hand(pile):
                shown.sort(key=lambda card: str(naming(card)))
            entry: Entry = {"type": "show", "in": self._words.pile_data(pile, naming)}
            entry["cards"] = list(map(naming, shown))
            entry["seats"] = None if seats is None else list(seats)
            self.notes.append((entry, (shown, pile)))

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

        def placed(said: Said, value: Any) -> Said:
            if isinstance(said, list):
                return list(map(placed, said, value))
            if said != {"card": None} or value not in places:
                return said
            pile, position = places[value]
            return said | {"in": self._layout.piles[pile].label, "position": position + 1}

        words, pairs = self._words, list(zip(values, gaps(template), strict=True))
        said = [placed(words.said(value, gap.type, naming), value) for value, gap in pairs]
        pieces = in_words(template, said)
        entry = {
            "type": "tell",
            "text": spoken_words(pieces, VOICE),
            "words": pieces,
            "parts": [part if isinstance(part, str) else None for part in template.parts if part],
            "values": [words.data(value, gap.type, name_or_place) for value, gap in pairs],
        }
        self.notes.append((entry, (template, said)))

    def chance(self, value: Any, type_: m.Type, naming: Naming) -> None:
        entry = {"type": "chance", "value": self._words.data(value, type_, naming)}
        self.notes.append((entry, self._words.said(value, type_, naming)))

    def secret_chance(self) -> None:
        self.notes.append(({"type": "chance", "value": None, "secret": True}, None))

    def over(self, scores: Sequence[int], winners: Sequence[int]) -> None:
        entry = {"type": "over", "scores": list(scores), "winners": list(winners)}
        self.notes.append((entry, None))


class Unkept(Log):
    """For an observer that is only asked for views. Notes would be half of its work."""

    is_kept = False

    def _skip(self, *arguments: Any, **more: Any) -> None:
        pass

    move_as_made = set = show = tell = chance = shuffle = _skip
