"""Cards that are made, changed and made new, and the abilities that they gain and lose."""

from typing import NamedTuple

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.model.walking import children, free_locals, innermost, kinds_in
from tests.reference.evaluator.state import Card, Effect, Failure, Pile, Use


class Pattern(NamedTuple):
    """What a name, or a card to copy, gives a card."""

    face: m.Face
    fields: dict
    grants: list

    def stamp(self, card, world):
        card.face = self.face
        card.fields.update(self.fields)
        world.grants += [evolve(grant, card=card) for grant in self.grants]


def pattern(what, world):
    if isinstance(what, Card):
        fields = {name: what.fields[name] for name in what.face.fields}
        return Pattern(what.face, fields, [grant for grant in world.grants if grant.card is what])
    return Pattern(world.model.faces[what], world.model.faces[what].fields, [])


def transform(card, into, keeps_changes, world):
    if into.face.kind != card.face.kind:
        raise Failure("wrong-kind")
    if keeps_changes:
        _take_row(card, into.face)
    else:
        come_back_new(card, world)
        into.stamp(card, world)


def flip(card, world):
    if card.face.other_side is None:
        raise Failure("one-sided")
    _take_row(card, world.model.faces[card.face.other_side])


def _take_row(card, face):
    was, card.face = card.face.fields, face
    card.fields.update({name: one for name, one in face.fields.items() if one != was[name]})


def come_back_new(card, world):
    sides = (card.face.name, card.face.other_side)
    card.face = next(face for name, face in world.model.faces.items() if name in sides)
    card.fields.update(card.face.fields)
    world.used = {
        phase: {mark for mark in marks if mark.card is not card}
        for phase, marks in world.used.items()
    }
    world.grants = [grant for grant in world.grants if grant.card is not card]
    world.durations = [_without(card, duration) for duration in world.durations]


def _without(card, duration):
    kept = []
    for clause, names in duration.clauses:
        uses, names = set(), dict(names)
        for local in free_locals(clause):
            if _is_or_is_on(card, names[local]):
                ways = set(_ways_of_using(local, clause))
                uses.add("other" if len(ways) > 1 else next(iter(ways)))
                if ways == {"compares"}:
                    names[local] = Card(card.face)
            else:
                names[local] = _list_without(card, names[local])
        if "other" not in uses:
            kept.append((clause, names))
    return evolve(duration, clauses=kept)


def _is_or_is_on(card, value):
    return (value.card if isinstance(value, Effect) else value) is card


def _list_without(card, value):
    if type(value) is not tuple:
        return value
    return tuple(_list_without(card, one) for one in value if not _is_or_is_on(card, one))


def _ways_of_using(local, node):
    for part in filter(None, children(node)):
        while isinstance(part, m.Present):
            part = part.operand
        if isinstance(node, m.Assign) and part is node.place and local in free_locals(part):
            yield "other"
        elif isinstance(part, m.LocalRead) and part.local is local:
            yield _way(node)
        else:
            yield from _ways_of_using(local, part)


def _way(node):
    match node:
        case m.Binary(operator="==" | "!=" | "in"):
            return "compares"
        case m.FieldRead() | m.IsKind() | m.IsNamed() | m.Has():
            return "reads"
        case m.Builtin(name="holder"):
            return "reads"
        case m.Builtin() | m.ValueCall() if not _gives_cards(node.type):
            return "reads"
    return "other"


def _gives_cards(type):
    return bool(kinds_in(type)) or innermost(type) == m.EFFECT


def printed_uses(card):
    return [Use(use.rule, use.arguments, at) for at, use in enumerate(card.face.rules)]


def uses_of(card, world):
    """The card's own rule and its abilities, as they are now."""
    uses = printed_uses(card)
    for grant in world.grants:
        if grant.card is card and grant.statement.gains:
            uses.append(Use(grant.statement.ability, grant.given, None))
        elif grant.card is card and grant.statement.only_printed:
            uses = [use for use in uses if use.printed_at is None]
        elif grant.card is card:
            uses = [use for use in uses if grant.statement.ability not in (None, use.rule)]
    return uses


def piles_of(card):
    return [one for one in card.fields.values() if isinstance(one, Pile)]
