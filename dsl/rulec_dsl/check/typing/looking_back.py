"""What a `when` of an event that looks back reads as it was."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.model.walking import rewritten, walk

_OF_A_CARD = (
    "owner",
    "holder",
    "position",
    "neighbours",
    "distance",
    "face_up",
    "place",
    "beside",
    "around",
)


def looking_back(reaction: m.Reaction, this: m.Local | None) -> m.Reaction:
    past = m.Local("past", m.PAST, reaction.span)
    remembered = {*reaction.parameters, this}

    def change(node: object, is_guard: bool = False) -> object:
        if isinstance(node, m.Lasting):
            return node
        if isinstance(node, m.Assign):
            return evolve(node, value=rewritten(node.value, change))
        cards = tuple(
            one
            for one in _subjects(node, is_guard)
            if isinstance(one, m.LocalRead)
            and one.local in remembered
            and isinstance(one.type, m.CardType)
        )
        if cards and isinstance(node, m.Expr):
            return m.AsItWas(
                node.type, node.span, node, cards, m.LocalRead(m.PAST, node.span, past)
            )
        return None

    guard = rewritten(reaction.guard, partial(change, is_guard=True))
    body = rewritten(reaction.body, change)
    if not any(isinstance(node, m.AsItWas) for node in walk(guard, body)):
        return reaction
    return evolve(reaction, guard=guard, body=body, past=past)


def _subjects(node: object, is_guard: bool) -> tuple[m.Expr | None, ...]:
    """What the node reads something of. A pile, as a place, is always where it is now."""
    match node:
        case m.FieldRead() if not isinstance(node.type, m.PileType):
            return (node.holder,)
        case m.Contents(pile=m.FieldRead(holder=card)):
            return (card,)
        case m.Has():
            return (node.card,)
        case m.ValueCall():
            return node.arguments
        case m.Builtin() if node.name in _OF_A_CARD:
            return node.arguments
        case m.Binary(operator="in") if is_guard:
            return (node.left,)
    return ()
