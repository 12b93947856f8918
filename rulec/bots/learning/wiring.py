"""Works out from the rules what a bot can sense, and gives each thing a row with a name.

The rows do not depend on which cards are in the game, so one network serves every deck. It finds
its rows again by their names in a ruleset that has been edited.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from rulec.bots.learning import senses as s
from rulec.bots.learning.formulas import (
    Value,
    has_cards_to_find,
    options_of,
    questions_for,
    values_in_use,
)
from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, kinds_in
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.moves.codecs import Codec, NamedCards
from rulec_interpreter.moves.places import Sets
from rulec_interpreter.program.setup import Components
from rulec_interpreter.runtime.state import NONE

# The rows of each network's own: see `policy.py`.
_OWN_ROWS = ("bias", "output")
_MOST_TRAITS, _MOST_MEMBERS, _MOST_NAMES = 96, 24, 500
# A ruleset of any size makes a network of bounded size. What finds no room shares the last rows.
_MOST_POSITION_ROWS, _MOST_ROWS = 10_000, 24_000
_OTHER_PICKS, _FEW_NAMES = 32, 30


def _plain(type_: m.Type) -> m.Type:
    return type_.item if isinstance(type_, m.MaybeType) else type_


class _Traits:
    """What is added up over a pile's cards: kinds, numbers, members of enums, and abilities."""

    def __init__(self, model: m.Model) -> None:
        self._model = model
        self.numbers = {"count": s.COUNT}
        # By enum: where a run of its members begins.
        self.runs: dict[str, list[int]] = defaultdict(list)
        if len(model.kinds) > 1:
            self._add([f"is {kind}" for kind in model.kinds])
        for kind in model.kinds.values():
            for field in kind.fields.values():
                self._add_field(field)
        for name, rule in model.rules.items():
            if rule.origin == "ability":
                self._add([f"has {name}"])

    def _add(self, names: Sequence[str], enum: str | None = None) -> None:
        fits = len(names) <= _MOST_MEMBERS and len(self.numbers) + len(names) <= _MOST_TRAITS
        if fits and names[0] not in self.numbers:
            if enum:
                self.runs[enum].append(len(self.numbers))
            self.numbers |= {name: at for at, name in enumerate(names, len(self.numbers))}

    def _add_field(self, field: m.Field) -> None:
        type_ = _plain(field.type)
        is_number = isinstance(type_, m.IntType | m.BoolType)
        enum = field.index if is_number else None
        if isinstance(type_, m.EnumType) and not field.changes and not field.index:
            enum = type_.name
            self._add([f"{field.name} rank"])
        if field.is_secret or not (enum or is_number):
            return
        count = len(self._model.enums[enum].members) if enum else 1
        self._add([f"{field.name} {index}" for index in range(count)], enum)

    def printed(self, face: m.Face) -> Iterator[tuple[str, Any]]:
        yield f"is {face.kind}", 1
        for use in face.rules:
            yield f"has {use.rule}", 1
        for name, field in self._model.kinds[face.kind].fields.items():
            value = face.fields.get(name)
            if field.changes or field.is_secret or value is None:
                continue
            if isinstance(_plain(field.type), m.EnumType) and isinstance(value, int):
                yield from ((f"{name} {value}", 1), (f"{name} rank", value))
            else:
                entries = value if isinstance(value, tuple) else [value]
                yield from ((f"{name} {index}", one) for index, one in enumerate(entries))


class Wiring:
    def __init__(self, components: Components) -> None:
        self._components, self._layout = components, components.layout
        self._model = model = self._layout.model
        self.names = list(_OWN_ROWS)
        self._blocks: dict[str, int] = {}
        self._room = _MOST_POSITION_ROWS
        self._traits = _Traits(model)
        self._names = list(model.faces)[:_MOST_NAMES]
        self._enums = {name: number for number, name in enumerate(model.enums)}
        self._runs: list[list[int]] = [[] for _ in model.enums]
        self._named: list[int] = []
        self._values = values_in_use(components)
        standing = model.standing
        hooks = components.plan.hooks
        self._standing = Value(model.values[standing], model, hooks) if standing else None
        asked = {one.name: one for one in (*self._values, self._standing) if one}
        self._answers = questions_for(components, list(asked.values()))
        self.senses = self._wired()

    def _block(self, name: str, labels: Iterable[object] = ("",)) -> int:
        """The first of a run of rows. Every seat asks for the same ones."""
        if name not in self._blocks:
            rows = [f"{name}/{label}" for label in labels]
            first = len(self.names)
            if first + len(rows) <= self._room:
                self.names += rows
            else:
                self.names += [f"spare/{row}" for row in range(first, len(_OWN_ROWS) + len(rows))]
                first = len(self.names) - len(rows)
            self._blocks[name] = first
        return self._blocks[name]

    def _run(self, name: str, enum: str) -> int:
        is_new = name not in self._blocks
        row = self._block(name, self._model.enums[enum].members)
        if is_new:
            self._runs[self._enums[enum]].append(row)
        return row

    def _trait_rows(self, name: str, is_echoed: bool) -> int:
        is_new = name not in self._blocks
        row = self._block(name, self._traits.numbers)
        for enum, firsts in self._traits.runs.items() if is_new and is_echoed else ():
            self._runs[self._enums[enum]] += [row + first for first in firsts]
        return row

    def _wired(self) -> s.Senses:
        layout, game = self._layout, self._components.plan
        seats = self._block("seat", range(layout.players))
        families = [one for one in game.families if not one.is_chance]
        times = Counter[str]()
        labels = {}
        for family in families:
            label = " ".join([family.name, *(one.binder.local.name for one in family.parameters)])
            times[label] += 1
            labels[family.number] = f"{label} {times[label]}"
        on_offer = {number: self._block(f"may {label}") for number, label in labels.items()}
        outlooks = [self._outlooks(seat) for seat in range(layout.players)]
        shapes = self._block("shape", range(len(game.shapes)))
        position_rows, self._room = len(self.names), _MOST_ROWS
        self._first_echoes = list(accumulate(map(len, self._runs), initial=len(self._named)))
        wired = [s.Family(0, 0, [], {})] * len(game.families)
        for family in families:
            wired[family.number] = self._family(
                family, labels[family.number], on_offer[family.number]
            )
        return s.Senses(
            position_rows,
            len(self.names),
            seats,
            shapes,
            game.hooks.most_effects or 1,
            list(map(self._face, layout.faces)),
            [seen for seen, _ in outlooks],
            [unseen for _, unseen in outlooks],
            wired,
            self._runs,
            self._first_echoes,
            self._named,
            self._answers[self._standing.name] if self._standing else None,
        )

    def _face(self, face: m.Face) -> s.Face:
        numbers, slots = self._traits.numbers, self._layout.slots
        printed = [
            s.Amount(numbers[name], s.tamed(value))
            for name, value in self._traits.printed(face)
            if name in numbers and isinstance(value, int) and value
        ]
        changing, members = [], []
        for name, field in self._model.kinds[face.kind].fields.items():
            type_, value = _plain(field.type), face.fields.get(name)
            if field.is_secret:
                continue
            if name in slots.card_offsets and f"{name} 0" in numbers:
                first, trait = slots.card_offsets[name], numbers[f"{name} 0"]
                changing += [s.Changing(first + at, trait + at) for at in range(slots.width(field))]
            elif isinstance(type_, m.EnumType) and not field.changes and isinstance(value, int):
                members.append((self._enums[type_.name], value))
        name_row = self._names.index(face.name) if face.name in self._names else 0
        return s.Face(name_row, printed, changing, members)

    def _outlooks(self, seat: int) -> tuple[s.Outlook, s.Outlook]:
        """What the seat sees, and the rest. Players are named by how far to its left they sit."""
        model, players = self._model, self._layout.players
        seen, unseen = s.Outlook([], [], []), s.Outlook([], [], [])
        for field in model.table.values():
            self._add_field("table", field, None, seat, seen, unseen)
        for distance in range(players):
            holder, name = (seat + distance) % players, f"player {distance}"
            for field in model.player.values():
                self._add_field(name, field, holder, seat, seen, unseen)
            score = self._layout.slots.scores + holder
            unseen.slots.append(s.Slot(score, s.NUMBER, self._block(f"{name} score"), 1))
            for value in self._values:
                if value.player and (holder == seat or value.declared.shown):
                    outlook = seen if value.is_known(holder == seat) else unseen
                    outlook.formulas.extend(self._formulas(name, value, holder))
            if self._standing:
                outlook = seen if self._standing.is_known(holder == seat) else unseen
                outlook.formulas.extend(self._formulas(f"{name} standing", self._standing, holder))
        for value in self._values:
            if not value.player and value.is_known(is_own=False):
                seen.formulas.extend(self._formulas("table", value, seat))
        return seen, unseen

    def _formulas(self, holder: str, value: Value, seat: int) -> Iterator[s.Formula]:
        ask, name = self._answers[value.name], f"{holder} {value.name}"
        if value.about is None:
            yield s.Formula(ask, seat, 0, self._block(name))
        elif isinstance(value.about, m.EnumType):
            count = len(self._model.enums[value.about.name].members)
            if count <= _MOST_MEMBERS:
                row = self._run(name, value.about.name)
                yield from (s.Formula(ask, seat, at, row + at) for at in range(count))

    def _add_field(
        self,
        holder_name: str,
        field: m.Field,
        holder: int | None,
        seat: int,
        seen: s.Outlook,
        unseen: s.Outlook,
    ) -> None:
        slots, type_ = self._layout.slots, _plain(field.type)
        name, width = f"{holder_name} {field.name}", slots.width(field)
        first = slots.offsets["table" if holder is None else "player", field.name]
        first += (holder or 0) * width
        is_own = holder == seat
        is_seen = field.seen_by == "all" or (
            holder is not None and field.seen_by == ("owner" if is_own else "others")
        )
        outlook = seen if is_seen else unseen
        if is_pile(field):
            for index in range(min(width, _MOST_MEMBERS)):
                pile = self._pile(f"{name} {index}", field, first + index, holder, is_own, is_seen)
                seen.piles.append(pile)
                if holder is not None and (not is_seen or self._layout.living.facing):
                    unseen.piles.append(pile)
        elif isinstance(type_, m.IntType | m.BoolType):
            row = self._run(name, field.index) if field.index else self._block(name)
            outlook.slots.extend(s.Slot(first + at, s.NUMBER, row + at, 1) for at in range(width))
        elif field.index:
            return
        elif isinstance(type_, m.EnumType):
            count = len(self._model.enums[type_.name].members)
            outlook.slots.append(s.Slot(first, s.MEMBER, self._run(name, type_.name), count))
        elif type_ == m.PLAYER:
            row = self._block(name, range(slots.players))
            outlook.slots.append(s.Slot(first, s.SEAT, row, slots.players))
        elif isinstance(type_, m.CardType):
            outlook.slots.append(s.Slot(first, s.CARD, self._trait_rows(name, True), 1))

    def _pile(
        self, name: str, field: m.Field, pile: int, holder: int | None, is_own: bool, is_seen: bool
    ) -> s.Cards:
        is_near = is_own or holder is None
        traits = self._trait_rows(name, is_near)
        names = held = top = bottom = spaces = NONE
        # Which cards they are matters most in a hand, in play, and on the table.
        is_hand = is_own and field.seen_by == "owner"
        is_telling = is_hand or (is_seen and (holder is None or field.in_play))
        if is_telling or (is_own and len(self._names) <= _FEW_NAMES):
            is_new = f"{name} names" not in self._blocks
            names = self._block(f"{name} names", self._names)
            self._named += [names] * (is_new and is_seen)
        kinds = (self._model.kinds[kind] for kind in kinds_in(field.type))
        if any(is_pile(one) for kind in kinds for one in kind.fields.values()):
            held = self._trait_rows(f"{name} held", False)
        if field.grid:
            spaces = self._block(f"{name} spaces", range(s.SIDE**2 * s.FACES_A_SPACE))
        elif holder is None and is_seen and self._components.plan.order.is_read(field):
            top, bottom = (self._trait_rows(f"{name} {end}", True) for end in ("top", "bottom"))
        return s.Cards(pile, is_seen, traits, names, held, top, bottom, spaces)

    def _family(self, family: plan.Family, name: str, on_offer: int) -> s.Family:
        options = [one for one in options_of(self._components) if one[1].family is family]
        finders = {
            step.number: self._answers[step.number, family.number]
            for step, option in options
            if has_cards_to_find(option)
        }
        codecs = self._components.moves.table(family.number).codecs
        picks = [
            self._pick(f"{name} {at}", one.binder.local.type, at, bool(finders), codec, one.looking)
            for at, (one, codec) in enumerate(zip(family.parameters, codecs, strict=True))
        ]
        given = family.action.given if family.action and finders else ()
        picks += [
            self._pick(f"{name} {at}", _plain(one.type), at, True, None, False)
            for at, one in enumerate(given, len(picks))
            if isinstance(_plain(one.type), m.CardType)
        ]
        return s.Family(on_offer, self._block(name), [one for one in picks if one], finders)

    def _pick(
        self,
        name: str,
        type_: m.Type,
        at: int,
        is_found: bool,
        codec: Codec | None,
        is_looking: bool,
    ) -> s.Pick | None:
        """`is_found` if the family has finders. A given argument has no codec."""
        layout = self._layout
        blank = s.Pick(s.MEMBER, NONE, at, False, 0, 1, 0, 0, 0, 0, 0, NONE, [], [], [])
        echoes = range(self._first_echoes[-1])
        if isinstance(type_, m.IntType):
            return blank._replace(way=s.NUMBER, row=self._block(name, range(1 + s.SMALL_AMOUNTS)))
        if type_ == m.SPACE:
            return blank._replace(way=s.SPACE, row=self._block(name, range(s.SIDE**2)))
        if type_ == m.PLAYER:
            row = self._block(name, range(layout.players))
            return blank._replace(way=s.SEAT, row=row, size=layout.players)
        if isinstance(type_, m.EnumType):
            members = self._model.enums[type_.name].members
            row, echo = self._block(name, members), self._block(f"{name} echoes", echoes)
            enum = self._enums[type_.name]
            return blank._replace(row=row, size=len(members), echoes=echo, enum=enum)
        if isinstance(type_, m.BoolType | m.PileType):
            return blank._replace(row=self._block(name, range(_OTHER_PICKS)), size=_OTHER_PICKS)
        traits = list(self._traits.numbers)
        held = [f"held {trait}" for trait in traits] * bool(layout.pile_columns)
        cards = blank._replace(
            traits=self._block(f"{name} traits", traits + held),
            names=self._block(f"{name} names", self._names),
            echoes=self._block(f"{name} echoes", echoes),
        )
        if isinstance(type_, m.NameType):
            faces = list(range(len(layout.faces)))
            return cards._replace(way=s.NAME, first_keys=faces, faces=faces)
        if isinstance(codec, Sets):
            keys = codec.cards.keys
            starts = sorted({0, *keys.named, keys.first_hidden})
            faces = [codec.cards.face(key) if key < keys.first_hidden else NONE for key in starts]
            return cards._replace(way=s.SET, first_keys=starts, faces=faces)
        if not is_found or not isinstance(type_, m.CardType | m.EffectType | m.TargetType):
            return None
        way = {m.EffectType: s.EFFECT, m.TargetType: s.TARGET}.get(type(type_), s.CARD)
        piles = len({field.name for field in all_fields(self._model) if is_pile(field)}) + 2
        return cards._replace(
            way=way,
            at=at,
            is_named=is_looking or isinstance(codec, NamedCards),
            row=self._block(name, range(layout.players)),
            size=layout.players,
            held=cards.traits + len(traits),
            places=self._block(f"{name} places", range(2 * piles)),
            formulas=[self._card_formulas(name, kind) for kind in self._model.kinds],
        )

    def _card_formulas(self, name: str, kind: str) -> list[s.Formula]:
        return [
            s.Formula(self._answers[value.name], 0, 0, self._block(f"{name} {value.name}"))
            for value in self._values
            if kind in kinds_in(value.about) and value.is_known(is_own=True)
        ]


def wiring_of(components: Components) -> Wiring:
    found: Wiring = components.setup(Tracing.OFF).runner(Wiring, lambda: Wiring(components))
    return found
