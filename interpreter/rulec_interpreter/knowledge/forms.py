"""The blank forms that views fill in: all that is the same in every game of one set of settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.speech import Language
from rulec_interpreter.layout.fields import Pile, is_pile
from rulec_interpreter.lower.plan.shorthand import read
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.program.setup import Setup

# A field's name, and its type unless its values are JSON data as they are.
_Typed: TypeAlias = tuple[str, m.Type | None]


def call_of(value: m.Value) -> m.ValueCall:
    return m.ValueCall(value.type, value.span, value.name, tuple(map(read, value.parameters)))


class Shown(NamedTuple):
    """A `shown` value of the table, a player or a card, or one entry of such a counter."""

    value: m.Value
    question: Callable[..., Any]
    arguments: tuple[int, ...]
    member: str | None = None


class Form:
    """The fields of the table, a player or a card. `fixed` has every name, in order."""

    __slots__ = (
        *("counters", "fixed", "has_secrets", "holder", "is_complete", "lists", "piles", "rows"),
        *("scope", "shown", "slots", "variables"),
    )

    def __init__(self, scope: m.Scope, holder: int) -> None:
        self.scope, self.holder = scope, holder
        # The fields that can change, other than piles.
        self.variables: list[m.Field] = []
        self.has_secrets = False
        self.fixed: dict[str, Any] = {}
        self.slots: list[tuple[_Typed, int]] = []
        self.counters: list[tuple[_Typed, tuple[str, ...], int]] = []
        self.piles: list[tuple[str, int]] = []
        self.rows: list[tuple[str, tuple[str, ...], int]] = []
        self.shown: list[Shown] = []
        # The fixed fields that hold a list or a mapping, of which each view gets its own.
        self.lists: list[str] = []
        self.is_complete = True


def holder_path(seat: int | None) -> str:
    """Where a view has the fields of a player, or of the table, as a JSON Pointer."""
    return "/table" if seat is None else f"/players/{seat}"


def _path_of(pile: Pile) -> str:
    return "/".join(filter(None, (holder_path(pile.seat), pile.field.name, pile.member)))


class Forms:
    def __init__(self, setup: Setup) -> None:
        self._layout = layout = setup.layout
        self._words = setup.words
        shown = [value for value in setup.model.values.values() if value.shown]

        def write(questions: Questions) -> None:
            for value in shown:
                questions.values(value, value.span, value.parameters, [call_of(value)])

        self._questions = setup.components.answers("shown", write) if shown else {}
        self._of_cards = [v for v in shown if v.parameters and kinds_in(v.parameters[0].type)]
        of_players = [v for v in shown if v.parameters and v.parameters[0].type == m.PLAYER]
        self.table = self._holder("table", layout.model.table, 0)
        self._show(self.table, (v for v in shown if v not in self._of_cards + of_players))
        self.players = [
            self._holder("player", layout.model.player, s) for s in range(layout.players)
        ]
        for seat, form in enumerate(self.players):
            self._show(form, of_players, seat)
        self._cards: dict[tuple[int, int], Form] = {}
        # By face. It gets its fields with its first form, if they are the same in every view.
        self.blanks: list[dict[str, Any]] = [
            {"kind": face.kind, "name": face.name, "fields": None} for face in layout.faces
        ]
        # By shape: a frame's phase, and its prompt once that is found to have no gaps.
        self.phases = [shape.phase for shape in setup.plan.shapes]
        self.prompts: dict[tuple[int, Language], dict[str, Any]] = {}
        # Where a view has each pile that lies on no card.
        self.pile_paths = [
            _path_of(pile) if number < layout.slots.outside else None
            for number, pile in enumerate(layout.slots.piles)
        ]
        # Likewise every other field of the table and the players: by holder, and then by entry.
        self.paths = {field: [self._paths(None, field)] for field in layout.model.table.values()}
        for field in layout.model.player.values():
            self.paths[field] = [self._paths(seat, field) for seat in range(layout.players)]

    def _paths(self, seat: int | None, field: m.Field) -> list[str]:
        entries = range(self._layout.slots.width(field))
        return ["/".join((holder_path(seat), *self.keys(field, index))) for index in entries]

    def keys(self, field: m.Field, index: int) -> tuple[str, ...]:
        """What leads from a holder's fields to the field, or to this entry of a counter."""
        if not field.index:
            return (field.name,)
        member = self._members(field)[index]
        return (member,) if field.spread else (field.name, member)

    def new_card(self, card: int, number: int) -> dict[str, Any]:
        """The fields that the face starts with. Its shown values are left unknown."""
        layout, form = self._layout, Form("card", card)
        face, whole = layout.faces[number], self.card(card, number)
        form.fixed = whole.fixed.copy()
        for name, field in layout.model.kinds[face.kind].fields.items():
            if is_pile(field):
                form.fixed |= {name: []} | ({f"{name}.spaces": []} if field.grid else {})
            elif field.changes:
                value = None if field.is_secret else face.fields.get(name)
                is_one = field.index and not isinstance(value, tuple)
                self._print(form, field, [value] * layout.slots.width(field) if is_one else value)
        return form.fixed

    def card(self, card: int, number: int) -> Form:
        """For the card with the face of this number."""
        return self._cards.get((card, number)) or self._card(card, number)

    def _card(self, card: int, number: int) -> Form:
        layout, form = self._layout, Form("card", card)
        face, slots = layout.faces[number], layout.slots
        for name, field in layout.model.kinds[face.kind].fields.items():
            if name in layout.card_piles:
                self._add(form, field, layout.pile_on(name, card, number) or 0)
            elif name in slots.card_offsets:
                self._add(form, field, slots.card_offsets[name] + card * slots.card_width)
            else:
                self._print(form, field, face.fields[name])
        shown = (v for v in self._of_cards if face.kind in kinds_in(v.parameters[0].type))
        self._show(form, shown, card)
        self._cards[card, number] = form
        self.blanks[number]["fields"] = form.fixed if form.is_complete else None
        return form

    def _holder(self, scope: m.Scope, fields: Mapping[str, m.Field], seat: int) -> Form:
        slots, form = self._layout.slots, Form(scope, seat)
        for name, field in fields.items():
            self._add(form, field, slots.offsets[scope, name] + seat * slots.width(field))
        return form

    def _members(self, field: m.Field) -> tuple[str, ...]:
        return self._layout.model.enums[field.index].members if field.index else ()

    def _add(self, form: Form, field: m.Field, start: int) -> None:
        type_ = None if isinstance(field.type, m.IntType | m.PlayerType) else field.type
        names = self._members(field) if field.spread else (field.name,)
        form.fixed.update(dict.fromkeys(names))
        form.is_complete = False
        form.variables += [] if is_pile(field) else [field]
        form.has_secrets |= field.is_secret
        if is_pile(field) and field.index:
            form.rows.append((field.name, self._members(field), start))
        elif is_pile(field):
            form.piles.append((field.name, start))
        elif field.index and not field.spread:
            form.counters.append(((field.name, type_), self._members(field), start))
        else:
            form.slots += [((name, type_), slot) for slot, name in enumerate(names, start)]

    def _print(self, form: Form, field: m.Field, printed: Any) -> None:
        words = self._words
        values = printed if field.index else [printed]
        data = [words.data(value, field.type, str) for value in values]
        entries = dict(zip(self._members(field) or (field.name,), data, strict=True))
        if field.index and not field.spread:
            entries = {field.name: entries}
        form.fixed.update(entries)
        form.lists += [name for name, value in entries.items() if isinstance(value, list | dict)]
        form.is_complete &= not form.lists

    def _show(self, form: Form, values: Iterable[m.Value], *arguments: int) -> None:
        for value in values:
            question, form.fixed[value.name] = self._questions[value], None
            form.has_secrets |= value.shown_to != "all"
            if len(value.parameters) == len(arguments):
                form.shown.append(Shown(value, question, arguments))
            elif isinstance(enum := value.parameters[-1].type, m.EnumType):
                form.fixed[value.name] = {}
                form.lists.append(value.name)
                for index, member in enumerate(self._layout.model.enums[enum.name].members):
                    form.shown.append(Shown(value, question, (*arguments, index), member))
            form.is_complete = False
