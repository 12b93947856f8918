"""Finds what the rules do with a card that is picked in secret."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, free_locals, game_code, kinds_in, walk

# These ask nobody, and set nothing off.
_PLAIN = (m.Let, m.Assign, m.Move, m.Show, m.Tell, m.Score)
_NESTING = (m.If, m.For, m.While, m.Repeat)


def _picks_of_cards(model: m.Model) -> Iterator[tuple[m.Binder, m.Block]]:
    """Each with the statements in its reach."""
    for node in walk(*game_code(model)):
        if isinstance(node, m.Action):
            yield from ((one, node.body) for one in node.chosen if kinds_in(one.local.type))
        for block in (getattr(node, "body", ()), getattr(node, "otherwise", ())):
            for at, one in enumerate(block if isinstance(block, tuple) else (), 1):
                if isinstance(one, m.Chance | m.Choose) and kinds_in(one.binder.local.type):
                    is_optional = isinstance(one, m.Choose) and one.optional
                    yield one.binder, getattr(one, "body", ()) if is_optional else block[at:]


def _is_moved_at_once(pick: m.Local, following: m.Block) -> bool:
    return any(
        isinstance(one, m.Move) and isinstance(one.cards, m.LocalRead) and one.cards.local is pick
        for one in takewhile(lambda one: isinstance(one, _PLAIN), following)
    )


def left_in_place(model: m.Model) -> set[m.Local]:
    """The picks that are secret or go into a hidden field, and whose cards need not then move."""
    hidden = {field.name for field in all_fields(model) if field.is_secret}

    def is_stored(pick: m.Local, following: m.Block) -> bool:
        sets = (one for one in walk(*following) if isinstance(one, m.Assign))
        values = (one.value for one in sets if getattr(one.place, "name", None) in hidden)
        return any(kinds_in(value.type) and pick in free_locals(value) for value in values)

    return {
        binder.local
        for binder, following in _picks_of_cards(model)
        if (binder.secret or (hidden and is_stored(binder.local, following)))
        and not _is_moved_at_once(binder.local, following)
    }


def kinds_held_in_secret(model: m.Model) -> frozenset[str]:
    """Those that a hidden field or a secret pick may point at while a move is chosen."""
    types = [field.type for field in all_fields(model) if field.is_secret]
    for binder, following in _picks_of_cards(model):
        if binder.secret and not _is_moved_at_once(binder.local, following):
            statements = (one for one in walk(*following) if isinstance(one, m.Stmt))
            if not all(isinstance(one, _PLAIN + _NESTING) for one in statements):
                types.append(binder.local.type)
    return frozenset[str]().union(*map(kinds_in, types))
