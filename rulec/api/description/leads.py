"""What a piece of code leads to: the phases, actions, events and values that it names."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rulec.api.description.types import Json
from rulec_dsl import model as m


def leads_to(nodes: Iterable[object], faces_of: Callable[[m.Expr], object]) -> list[Json]:
    """Each once, in the order of the nodes."""
    found: dict[object, Json] = {}
    for node in nodes:
        match node:
            case m.Do():
                found[m.Do, node.phase] = {"type": "phase", "name": node.phase}
            case m.Offer():
                found[m.Offer, node.action] = {"type": "action", "name": node.action}
            case m.Announce():
                found[m.Announce, node.event] = {"type": "event", "name": node.event}
            case m.ValueCall():
                found[m.ValueCall, node.name] = {"type": "value", "name": node.name}
            case m.Chance(binder=m.Binder(source=m.ListOf() | m.Literal() as faces)):
                found[node] = {"type": "die", "faces": faces_of(faces)}
            case m.Winners():
                found[m.Winners] = {"type": "winners"}
    return list(found.values())
