"""What players aim at: winning together or apart, and the cards that their moves target."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulec.api.description.types import Json
from rulec_dsl import model as m
from rulec_dsl.model.walking import children, free_locals, game_code, innermost, kinds_in, walk


def is_cooperative(model: m.Model) -> bool:
    nodes = list(walk(*game_code(model)))
    endings = [node.players for node in nodes if isinstance(node, m.Winners)]
    if not endings:
        scores = {node for node in nodes if isinstance(node, m.Score)}
        return bool(scores) and scores == {one for node in nodes for one in _scores_for_all(node)}
    some_win = any(not isinstance(one, m.ListOf | m.Literal) for one in endings)
    return some_win and all(map(_is_all_or_none, endings))


def _scores_for_all(node: object) -> Iterator[m.Score]:
    """Of `for p in players: score 1 for p`."""
    if isinstance(node, m.For) and isinstance(source := node.binder.source, m.Builtin):
        for one in node.body if source.name == "players" and not node.binder.condition else ():
            if isinstance(one, m.Score) and _key(one.player) is node.binder.local:
                yield from [one] * (node.binder.local not in free_locals(one.points))


def _is_all_or_none(players: m.Expr) -> bool:
    match players:
        case m.Builtin(name="players") | m.ListOf(items=()) | m.Literal(value=()):
            return True
        case m.Conditional():
            return _is_all_or_none(players.then) and _is_all_or_none(players.otherwise)
        case m.Comprehension(element=m.LocalRead(local=local), binders=(binder,)):
            is_alike = local is binder.local and local not in free_locals(binder.condition)
            return is_alike and _is_all_or_none(binder.source)
    return False


def targets(model: m.Model) -> list[Json]:
    """A card is aimed at if it is another player's, or in play and not the one that acts; unless
    the move brings it to the chooser."""
    found: dict[tuple[str, int], set[str]] = {}
    for code in game_code(model):
        lets = {node.local: node.value for node in walk(code) if isinstance(node, m.Let)}
        for choice in _choices(code):
            piles = list(_Sources(model, lets).of(choice.source, {_key(choice.chooser)}))
            is_aimed = isinstance(innermost(choice.local.type), m.TargetType) or (
                any(_is_aimed_at(pile, choice, code) for pile in piles)
                and not _is_gained(code, choice)
            )
            if is_aimed and (kinds := kinds_in(choice.local.type)):
                found.setdefault((choice.action, choice.argument), set()).update(kinds)
    return [
        {"action": action, "argument": argument, "kinds": sorted(kinds)}
        for (action, argument), kinds in found.items()
    ]


class _Choice(NamedTuple):
    """It `leads` if it is the first card that an action names: the one that attacks, say."""

    action: str
    argument: int
    chooser: m.Expr
    local: m.Local
    source: m.Expr
    leads: bool


class _Pile(NamedTuple):
    field: m.Field
    scope: str
    is_own: bool


def _choices(code: object) -> Iterator[_Choice]:
    if isinstance(code, m.Action):
        me = m.LocalRead(m.PLAYER, code.span, code.me)
        leads = not any(kinds_in(local.type) for local in code.given)
        for argument, binder in enumerate(code.chosen):
            yield _Choice(code.name, argument, me, binder.local, binder.source, leads)
            leads = leads and not kinds_in(binder.local.type)
    for node in walk(code):
        if isinstance(node, m.Choose):
            yield _Choice("choose", 0, node.player, node.binder.local, node.binder.source, False)
        elif isinstance(node, m.ChooseMany):
            yield _Choice("choose", 0, node.player, node.local, node.source, False)


def _is_aimed_at(pile: _Pile, choice: _Choice, code: object) -> bool:
    if pile.scope == "player" and not pile.is_own:
        return True
    if not pile.field.in_play or pile.field.seen_by != "all":
        return False
    return not choice.leads or (pile.scope == "table" and _is_acted_on(code, choice.local))


def _is_acted_on(code: object, card: m.Local) -> bool:
    """Whether its counters are changed, or it is removed or discarded."""
    for node in walk(code):
        match node:
            case m.Assign() if card in free_locals(node.place):
                return True
            case m.Remove() | m.Move() if card in free_locals(node.cards):
                return True
    return False


def _is_gained(code: object, choice: _Choice) -> bool:
    return any(
        isinstance(node, m.Move)
        and choice.local in free_locals(node.cards, node.each)
        and isinstance(node.target, m.FieldRead)
        and _key(node.target.holder) == _key(choice.chooser)
        for node in walk(code)
    )


def _key(player: m.Expr | None) -> object:
    """Equal for two expressions that are written alike."""
    if isinstance(player, m.LocalRead):
        return player.local
    said = getattr(player, "name", None), getattr(player, "value", None)
    return type(player), said, tuple(map(_key, children(player)))


class _Sources:
    """Finds the piles that a list's cards come from, through values and `let`."""

    def __init__(self, model: m.Model, lets: Mapping[m.Local, m.Expr]) -> None:
        self._model, self._lets = model, lets
        self._called: set[tuple[str, frozenset[object]]] = set()

    def of(self, node: object, chooser: set[object]) -> Iterator[_Pile]:
        model = self._model
        match node:
            case m.FieldRead(scope="table"):
                yield _Pile(model.table[node.name], "table", False)
            case m.FieldRead(scope="player"):
                yield _Pile(model.player[node.name], "player", _key(node.holder) in chooser)
            case m.LocalRead() if node.local in self._lets:
                yield from self.of(self._lets[node.local], chooser)
            case m.ValueCall():
                value = model.values[node.name]
                pairs = zip(value.parameters, node.arguments, strict=True)
                inner: set[object] = {local for local, one in pairs if _key(one) in chooser}
                if (call := (node.name, frozenset(inner))) not in self._called:
                    self._called.add(call)
                    yield from self.of(value.base, inner)
                yield from self._among(node, chooser)
            case _:
                yield from self._among(node, chooser)

    def _among(self, node: object, chooser: set[object]) -> Iterator[_Pile]:
        """Conditions and keys are no cards, and so are passed over."""
        for part in children(node):
            part = part.source if isinstance(part, m.Binder) else part
            if isinstance(part, m.Expr) and kinds_in(part.type):
                yield from self.of(part, chooser)
