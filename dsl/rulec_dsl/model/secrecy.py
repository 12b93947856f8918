"""Finds the names and the scores that may depend on something hidden. In doubt, they do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import all_fields, children, game_code, walk

# Stands for all that is hidden by its own declaration.
_HIDDEN = object()


@frozen
class _Run:
    """Stands for whether a phase or an event takes place or, with no name, an effect."""

    name: str = ""


@frozen
class _CardField:
    name: str


def has_secrets(model: m.Model) -> bool:
    """Other than cards."""
    picks = (node for node in walk(*game_code(model)) if isinstance(node, m.Binder))
    return any(field.is_secret for field in all_fields(model)) or any(one.secret for one in picks)


class Secrecy:
    """Follows hidden fields and secret picks and, `with_cards`, the faces of hidden cards too.

    It is a graph from what is read to what is worked out from it. A name that only holds hidden
    cards tells nothing of them, so it is two nodes: itself, and `(name,)` for a look at its cards.
    """

    def __init__(self, model: m.Model, with_cards: bool, follows_calls: bool = False) -> None:
        """With `follows_calls`, a picked card may also be turned up by a phase that it is given."""
        self._follows_calls = follows_calls
        self._model = model
        fields = all_fields(model)
        self._secret_fields = {field.name for field in fields if field.is_secret}
        self._hidden_piles = {field.name for field in fields if field.all_seen_by != "all"}
        self._with_cards = with_cards
        self._flows: dict[object, list[object]] = defaultdict(list)
        # Each `score`, after the statements that it stands in, and with its rule's name.
        self._scores: list[tuple[tuple[object, ...], str]] = []
        # Likewise each setting of a card's open field, with what decides the card, and its name.
        self._settings: list[tuple[tuple[object, ...], list[object], str]] = []
        self._untils: dict[m.Lasting, tuple[object, ...]] = {}
        self._this: m.Local | None = None
        for name, value in model.values.items():
            self._flow(self._sources(value.base), name)
        for phase in model.phases.values():
            self._block(phase.body, (_Run(phase.name),), phase.name)
        for action in model.actions.values():
            for binder in action.chosen:
                self._pick(binder, action.body)
            self._block(action.body, (), action.name)
        for rule in model.rules.values():
            self._this = rule.this
            self._clauses(rule.clauses, rule.name)
        self._tainted = self._reached()
        self.locals = {one for one in self._tainted if isinstance(one, m.Local)}
        # The card fields for which it is not plain to all what they are set to, and on which card.
        self.card_fields = {one.name for one in self._tainted if isinstance(one, _CardField)}
        # The `until`s of which it may be a secret whether they have begun.
        self.lasting = {one for one, at in self._untils.items() if self._tainted.intersection(at)}
        # Whether one of these runs is no secret, but the points that it then gives are.
        self.scorers: set[object] = set()
        self.scoring_rules: set[str] = set()
        for around, rule_name in self._scores:
            if outermost := self._outermost_secret(around):
                self.scorers.add(outermost)
                self.scoring_rules.add(rule_name)
        # Likewise, each with the open fields that it may then set on a card that is out of sight.
        self.setters: dict[object, set[str]] = {}
        for around, card, name in self._settings:
            if (outermost := self._outermost_secret(around)) and not self._tainted.isdisjoint(card):
                self.setters.setdefault(outermost, set()).add(name)

    def _outermost_secret(self, around: tuple[object, ...]) -> object:
        inside = dropwhile(lambda one: one not in self._tainted, around)
        return next((one for one in inside if not isinstance(one, _Run)), None)

    def _reached(self) -> set[object]:
        found, waiting = {_HIDDEN}, [_HIDDEN]
        while waiting:
            new = set(self._flows[waiting.pop()]) - found
            found |= new
            waiting += new
        return found

    def _flow(self, sources: Sequence[object], target: object) -> None:
        for source in sources:
            self._flows[source].append(target)

    def _sources(self, *roots: m.Expr | None) -> list[object]:
        found: list[object] = []
        waiting: list[object] = [root for root in roots if root]
        while waiting:
            match node := waiting.pop():
                case m.Builtin(name="count" | "empty" | "owner" | "position", arguments=arguments):
                    for argument in arguments:
                        found += self._split(argument)[1]
                    continue
                case m.LocalRead(local=local):
                    found += [local, (local,)]
                case m.ValueCall(name=name):
                    found.append(name)
                case m.FieldRead(name=name) if name in self._secret_fields:
                    found.append(_HIDDEN)
                case m.Contents() if self._is_hidden(node):
                    found.append(_HIDDEN)
            waiting += children(node) if isinstance(node, m.Expr | m.Binder | m.ChartRow) else ()
        return found

    def _is_hidden(self, cards: m.Contents) -> bool:
        is_open = isinstance(cards.pile, m.FieldRead) and cards.pile.name not in self._hidden_piles
        return self._with_cards and not is_open

    def _split(self, node: m.Expr) -> tuple[list[object], list[object]]:
        """What makes the cards that it gives hidden ones, and what decides which they are."""
        match node:
            case m.LocalRead(local=local):
                return [(local,)], [local]
            case m.Contents(pile=pile):
                return [_HIDDEN] * self._is_hidden(node), self._sources(pile)
            case m.Present(operand=operand):
                return self._split(operand)
            case m.Builtin(name=name, arguments=arguments) if BUILT_INS[name].selects is not None:
                at = BUILT_INS[name].selects or 0
                held, read = self._split(arguments[at])
                return held, read + self._sources(*arguments[:at], *arguments[at + 1 :])
        return [], self._sources(node)

    def _bind(self, local: m.Local, value: m.Expr) -> None:
        held, read = self._split(value)
        self._flow(held, (local,))
        self._flow(read, local)

    def _pick(self, binder: m.Binder, following: m.Block) -> None:
        """What was picked is no secret, unless it says so, or is a card that stays hidden."""
        if binder.secret:
            self._flow([_HIDDEN], binder.local)
        if not any(self._reveals(one, binder.local) for one in walk(*following)):
            held, read = self._split(binder.source)
            is_cards = isinstance(binder.local.type, m.CardType | m.TargetType | m.ListType)
            self._flow(held + read if is_cards and self._with_cards else (), (binder.local,))

    def _reveals(self, node: object, card: m.Local, called: tuple[str, ...] = ()) -> bool:
        match node:
            case m.Do(phase=name) if self._follows_calls and name not in called and len(called) < 3:
                phase = self._model.phases[name]
                pairs = zip(node.arguments, phase.parameters, strict=True)
                given = [own for one, own in pairs if getattr(one, "local", None) is card]
                nodes = walk(*phase.body) if given else ()
                return any(self._reveals(one, given[0], (*called, name)) for one in nodes)
            case m.Move(target=m.FieldRead(name=pile), facing=facing):
                is_open = facing == "up" or (not facing and pile not in self._hidden_piles)
            case m.Show(audience=audience):
                is_open = audience is None
            case _:
                return False
        return is_open and any(one.local is card for one in _reads(node.cards))

    def _pass(self, arguments: Sequence[m.Expr], parameters: Sequence[m.Local]) -> None:
        for argument, parameter in zip(arguments, parameters, strict=False):
            self._bind(parameter, argument)

    def _block(self, block: m.Block, around: tuple[object, ...], rule: str) -> None:
        for index, statement in enumerate(block, 1):
            self._statement(statement, block[index:], around, rule)

    def _statement(
        self, node: m.Stmt, following: m.Block, around: tuple[object, ...], rule: str
    ) -> None:
        model, tests = self._model, list[object]()
        match node:
            case m.Let(local=local, value=value):
                self._bind(local, value)
            case m.Assign(place=m.LocalRead(local=local), value=value):
                self._bind(local, value)
                self._flow([one for one in around if not isinstance(one, _Run)], local)
            case m.Assign(place=m.FieldRead(scope="card", holder=m.Expr() as card) as place):
                is_own = any(one.local is self._this for one in _reads(card))
                sources = self._sources(card, place.index, node.value)
                self._flow([*around, *sources, *[_HIDDEN] * is_own], _CardField(place.name))
                if place.name not in self._secret_fields:
                    self._settings.append((around, self._sources(card), place.name))
            case m.Resolve(subject=subject):
                self._flow([*around, *self._sources(subject)], _Run())
            case m.Score(points=points, player=player):
                self._flow(self._sources(points, player), node)
                self._scores.append(((*around, node), rule))
            case m.Do(phase=phase, arguments=arguments):
                self._flow(around, _Run(phase))
                self._pass(
                    arguments, model.phases[phase].parameters if phase in model.phases else ()
                )
            case m.Announce(event=event, arguments=arguments, each=each):
                self._flow(around, _Run(event))
                self._pass(
                    arguments, model.events[event].parameters if event in model.events else ()
                )
                if each:
                    self._bind(each.local, each.source)
            case m.Acts(offers=offers) | m.Secretly(offers=offers):
                for offer in offers:
                    if action := model.actions.get(offer.action):
                        self._pass(offer.arguments, action.given)
            case m.Chance(binder=binder):
                self._pick(binder, following)
            case m.Choose(binder=binder, body=body):
                self._pick(binder, body + following)
            case m.ChooseMany(local=local, source=source):
                self._pick(m.Binder(local, source), following)
            case m.Lasting(clauses=clauses):
                self._untils[node] = around
                self._clauses(clauses, rule)
            case m.For(binder=binder) | m.AtOnce(binder=binder):
                self._bind(binder.local, binder.source)
                tests = [binder.local, *self._sources(binder.condition)]
            case m.If(branches=branches):
                tests = self._sources(*(branch.condition for branch in branches))
            case m.While(condition=test) | m.Repeat(count=test):
                tests = self._sources(test)
        self._flow(tests, node)
        blocks = [branch.body for branch in getattr(node, "branches", ())]
        for block in (*blocks, getattr(node, "body", ()), getattr(node, "otherwise", ())):
            self._block(block, (*around, node) if tests else around, rule)

    def _clauses(self, clauses: Sequence[m.Clause], rule: str) -> None:
        for clause in clauses:
            if isinstance(clause, m.Change):
                self._flow(self._sources(clause.guard, clause.amount), clause.subject)
            elif isinstance(clause, m.Hook):
                for own, heard in zip(self._parameters(clause), clause.parameters, strict=False):
                    self._flow([own], heard)
                    self._flow([(own,)], (heard,))
            if isinstance(clause, m.Reaction | m.Effect):
                self._flow(self._sources(clause.guard), clause)
                run = _Run(clause.subject) if isinstance(clause, m.Reaction) else _Run()
                self._block(clause.body, (run, clause), rule)

    def _parameters(self, hook: m.Hook) -> tuple[m.Local, ...]:
        """Of its subject. A `requires` reads picks that are yet to be made."""
        model, name = self._model, hook.subject
        if action := model.actions.get(name):
            picks = () if isinstance(hook, m.Requirement) else action.chosen
            return (action.me, *action.given, *(binder.local for binder in picks))
        subject = model.phases.get(name) or model.events.get(name)
        return subject.parameters if subject else ()


def _reads(node: m.Expr) -> Iterator[m.LocalRead]:
    return (one for one in walk(node) if isinstance(one, m.LocalRead))
