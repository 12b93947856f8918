"""What a ruleset does to its cards beyond moving them. A game pays only for what it uses."""

from __future__ import annotations

from functools import lru_cache

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, game_code, walk


@frozen
class Living:
    # Whether a card's face is part of the state, and whether cards come into being.
    faces: bool
    creates: bool
    # Whether a card may be made after one that the rules do not name.
    copies: bool
    removes: bool
    forgets: bool
    facing: bool
    # The pile fields in which a card may lie otherwise than its pile says.
    turned_piles: frozenset[str]
    first_owners: bool
    tokens: bool
    grants: bool
    grids: bool

    @property
    def watches_all_moves(self) -> bool:
        return self.removes or self.forgets or self.first_owners or self.grids


@lru_cache(maxsize=16)
def living_of(model: m.Model) -> Living:
    code = (*game_code(model), model.invariants, *model.strategies.values(), model.examples)
    kinds: set[object] = set()
    turned: list[m.Expr] = []
    for node in walk(*code):
        kinds.add(node.name if isinstance(node, m.Builtin) else type(node))
        if isinstance(node, m.Create | m.Transform) and isinstance(node.what.type, m.CardType):
            kinds.add("copy")
        elif isinstance(node, m.Builtin) and isinstance(node.type, m.NameType):
            kinds |= {"copy"} if node.name == "name" else set()
        if isinstance(node, m.Move | m.Draw | m.Create) and node.space:
            kinds.add("place")
        if isinstance(node, m.Move | m.Draw) and node.facing:
            turned.append(node.target)
        elif (isinstance(node, m.Create) and node.facing) or (
            isinstance(node, m.GivenCards) and any(node.facings)
        ):
            turned.append(node.pile)
    named = [
        one.name
        for one in turned
        if isinstance(one, m.FieldRead) and isinstance(one.type, m.PileType)
    ]
    if m.Turn in kinds or len(named) < len(turned):
        named = [field.name for field in all_fields(model)]
    has_sides = any(field.is_other_side for field in all_fields(model))
    return Living(
        faces=bool(model.makeable or has_sides or kinds & {m.Create, m.Transform, m.Flip}),
        creates=m.Create in kinds,
        copies="copy" in kinds,
        removes=m.Remove in kinds,
        forgets=any(field.forgets for field in all_fields(model)),
        facing=bool(named),
        turned_piles=frozenset(named),
        first_owners="first_owner" in kinds,
        tokens=m.Create in kinds or "token" in kinds,
        grants=m.Grant in kinds,
        grids="place" in kinds or any(field.grid for field in all_fields(model)),
    )
