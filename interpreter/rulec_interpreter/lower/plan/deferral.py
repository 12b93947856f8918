"""Which shuffles lazy chance can put off until their cards are drawn.

The order of a pile can wait while nothing can depend on it. So nobody may see the pile, the rules
may only count it, draw from it and add to its bottom, and nothing may name a card that is shuffled.
Saves hold the picks that follow from this, so a shuffle that is not put off today never can be.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import TypeAlias

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import children, game_code, kinds_in, walk
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.layout.living import living_of

# A pile field's scope and name. None is a pile that is chosen or worked out, and could be any.
_Pile: TypeAlias = tuple[m.Scope, str] | None


class Deferral:
    """`named` has the kinds that fields and lasting rules can name. `holding` has the shuffles
    during which a paused rule may name a card."""

    def __init__(self, model: m.Model, named: frozenset[str], holding: set[Span]) -> None:
        code = _code_in_use(model)
        heard = {node.subject for node in code if isinstance(node, m.Hook)}
        uses = _Uses(model, heard)
        for node in code:
            uses.note(node)
        self._piles = uses.piles
        fields = {("table", name): field for name, field in model.table.items()}
        fields |= {("player", name): field for name, field in model.player.items()}
        read, refilled = uses.piles(uses.reads), uses.piles(uses.targets)
        closed = {pile for pile, field in fields.items() if _is_closed(field)} - read
        # A card that has been in the open may come back with a name, a facing or cards on it.
        hosts = {
            name for name, kind in model.kinds.items() if any(map(is_pile, kind.fields.values()))
        }
        closed -= {
            pile
            for pile in closed & refilled
            if kinds_in(fields[pile].type) & (named | hosts)
            or pile[1] in living_of(model).turned_piles
        }
        self.shuffles = {
            node
            for node in code
            if isinstance(node, m.Shuffle)
            and (piles := self._piles([node.pile])) <= closed
            and not (node.span in holding and piles & refilled)
        }
        self._waiting = self._piles(shuffle.pile for shuffle in self.shuffles)

    def may_wait(self, pile: m.Expr) -> bool:
        """Whether the pile may have cards whose order is still open."""
        return not self._waiting.isdisjoint(self._piles([pile]))


class _Uses:
    """The piles whose order some code reads, and those that it adds cards to."""

    def __init__(self, model: m.Model, heard: Set[str] = frozenset()) -> None:
        self._model, self._heard = model, heard
        self._sources = defaultdict[m.Local, list[m.Expr]](list)
        self.reads: list[m.Expr] = []
        self.targets: list[m.Expr] = []

    def note(self, node: object) -> None:
        """Every use of a pile reads its order, but for those that are listed here."""
        spared: list[m.Expr] = []
        match node:
            case m.Shuffle(pile=pile):
                spared = [pile]
            case m.Draw(source=source, target=target):
                spared = [source, target]
                self.targets.append(target)
            case m.Move(position="bottom", target=target) | m.Create(pile=target):
                spared = [target]
                self.targets.append(target)
            case m.Builtin(name="count" | "empty", arguments=(m.Contents() as cards,)):
                spared = [cards]
            case m.Binary(operator="in", right=m.Contents() as cards):
                spared = [cards]
            case m.Contents():
                return
            case m.Let(local=local, value=value) if isinstance(value.type, m.PileType):
                spared = [value]
                self._sources[local].append(value)
            case m.Do(phase=name, arguments=arguments):
                parameters = self._model.phases[name].parameters
                for local, value in zip(parameters, arguments, strict=True):
                    if isinstance(local.type, m.PileType):
                        self._sources[local].append(value)
                        spared += [] if name in self._heard else [value]
        parts = [part for part in children(node) if isinstance(part, m.Expr)]
        for part in spared:
            parts.remove(part)
        piles = (part.pile if isinstance(part, m.Contents) else part for part in parts)
        self.reads += [pile for pile in piles if isinstance(pile.type, m.PileType)]

    def piles(self, piles: Iterable[m.Expr]) -> set[_Pile]:
        """What the expressions may stand for. Any other way to a field counts as reading it."""
        found, followed, waiting = set[_Pile](), set[m.Local](), list(piles)
        while waiting:
            match waiting.pop():
                case m.FieldRead(scope=scope, name=name):
                    found.add((scope, name))
                case m.LocalRead(local=local) if local in self._sources:
                    waiting += [] if local in followed else self._sources[local]
                    followed.add(local)
                case _:
                    found.add(None)
        return found


def piles_read_in_order(model: m.Model, code: object, names: set[str]) -> set[str]:
    """Those of these pile fields whose order the code, or a value that it reads, may depend on."""
    uses, values, nodes = _Uses(model), dict(model.values), list(walk(code))
    for node in nodes:
        uses.note(node)
        if isinstance(node, m.ValueCall) and node.name in values:
            nodes.extend(walk(values.pop(node.name)))
    return names & {pile[1] for pile in uses.piles(uses.reads) if pile}


def _is_closed(field: m.Field) -> bool:
    return is_pile(field) and field.seen_by == "nobody" and not field.in_play


def _code_in_use(model: m.Model) -> list[object]:
    """Without the values that only invariants, strategies and examples read."""
    unused = {name: value for name, value in model.values.items() if not value.shown}
    code = list(walk(*(one for one in game_code(model) if one not in unused.values())))
    for node in code:
        if isinstance(node, m.ValueCall) and node.name in unused:
            code.extend(walk(unused.pop(node.name)))
    return code
