"""Tells whether an expression may depend on something that a player is not declared to see."""

from __future__ import annotations

from collections.abc import Set

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, children, kinds_in
from rulec_interpreter.lower.plan.hooks import Hooks, holders_of


def reads_hidden(root: m.Expr, me: Set[m.Local], model: m.Model, hooks: Hooks) -> bool:
    """`me` holds the locals that stand for the player. In doubt, the answer is yes."""
    fields = all_fields(model)
    waiting: list[tuple[object, frozenset[m.Local]]] = [(root, frozenset(me))]
    followed: set[tuple[str, tuple[bool, ...]]] = set()
    while waiting:
        node, mine = waiting.pop()
        match node:
            case m.Builtin(name="count" | "empty", arguments=(m.Contents(pile=pile),)):
                waiting.append((pile, mine))
                continue
            case m.Builtin(name="score"):
                return True
            case m.Builtin(name="card_at" | "beside" | "around", arguments=arguments):
                grids = (one for one in arguments if isinstance(one.type, m.PileType))
                if kinds_in(node.type):
                    waiting += [(m.Contents(node.type, node.span, one), mine) for one in grids]
            case m.Contents(pile=m.FieldRead(name=name, holder=holder)):
                seen = ("all", "owner") if _is_in(holder, mine) else ("all",)
                if any(field.name == name and field.all_seen_by not in seen for field in fields):
                    return True
            case m.Contents():
                return True
            case m.FieldRead(name=name, holder=holder):
                seen = ("all", "owner") if _is_in(holder, mine) else ("all",)
                if any(f.name == name and f.is_secret and f.seen_by not in seen for f in fields):
                    return True
            case m.ValueCall(name=name, arguments=arguments):
                flags = tuple(_is_in(argument, mine) for argument in arguments)
                if (name, flags) not in followed:
                    followed.add((name, flags))
                    value = model.values[name]
                    bodies: list[tuple[object, tuple[m.Local, ...]]] = [
                        (value.base, value.parameters)
                    ]
                    for stage in hooks.stages("change", name):
                        for holder_ in holders_of(stage):
                            assert isinstance(holder_.clause, m.Hook)
                            bodies.append((holder_.clause, holder_.clause.parameters))
                    for body, parameters in bodies:
                        own = (one for one, flag in zip(parameters, flags, strict=True) if flag)
                        waiting.append((body, frozenset(own)))
        waiting += [(part, mine) for part in children(node)]
    return False


def _is_in(player: m.Expr | None, mine: Set[m.Local]) -> bool:
    return isinstance(player, m.LocalRead) and player.local in mine
