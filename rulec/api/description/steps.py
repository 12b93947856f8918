"""Statements as steps in words, for whatever has no sentence of its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from rulec.api.description.leads import leads_to
from rulec.api.description.phrases import Phrases, Run, as_words, code
from rulec.api.description.types import Json
from rulec_dsl import model as m
from rulec_dsl.model.walking import children, walk
from rulec_dsl.words import capital, listed, prose

Runs: TypeAlias = Sequence[Run]

_OTHERWISE = ["otherwise"]
_TYPES: dict[type, str] = {m.Do: "phase", m.Announce: "event", m.Winners: "winners"}


def phase_link(name: str) -> Json:
    return {"text": capital(prose(name)), "phase": name}


class StepWriter:
    def __init__(self, model: m.Model) -> None:
        self.model = model
        self.words = Phrases(model)
        for action in model.actions.values():
            self.words.call(action.me, "you")

    def of_phase(self, phase: m.Phase) -> list[Json]:
        self.words.start_afresh()
        return self._all(phase.body)

    def of_action(self, action: m.Action) -> list[Json]:
        self.words.start_afresh()
        choices = [self._step(["choose ", *self._pick(one)], walk(one)) for one in action.chosen]
        return choices + self._all(action.body)

    def _all(self, body: m.Block) -> list[Json]:
        steps = []
        for statement in body:
            heads, type_ = list(self._heads(statement)), _TYPES.get(type(statement), "plain")
            for at, (head, block) in enumerate(heads):
                if head is _OTHERWISE:
                    steps.append(self._step(head, (), "otherwise", block))
                else:
                    steps.append(self._step(head, _in_head(statement, at), type_, block))
            if not heads:
                steps.append(self._step(self._simple(statement), walk(statement), type_))
        return steps

    def _step(
        self, words: Runs, nodes: Iterable[object], type_: str = "plain", block: m.Block = ()
    ) -> Json:
        return {
            "type": type_,
            "words": as_words(words),
            "leads_to": leads_to(nodes, self.words),
            "steps": self._all(block),
        }

    def _winners(self, node: m.Expr) -> list[Run]:
        if isinstance(node, m.Ranked) and node.function in ("highest", "lowest"):
            source = node.binder.source
            if isinstance(source, m.Builtin) and source.name == "players":
                return self._ranking(node)
        if isinstance(node, m.Literal | m.ListOf) and node.span.text == "[]":
            return ["everybody loses"]
        if isinstance(node, m.Builtin) and node.name == "players":
            return ["everybody wins together"]
        return ["the game is won by ", self.words.of(node)]

    def _ranking(self, node: m.Ranked) -> list[Run]:
        self.words.call(node.binder.local, "them")
        keys: list[Run] = []
        for key in node.keys:
            is_turned = isinstance(key, m.Binary) and key.span.text.startswith("-")
            words = self.words.of(key.right if isinstance(key, m.Binary) and is_turned else key)
            if isinstance(words, str):
                words = words.replace("their ", "").removeprefix("the ")
            is_high = (node.function == "highest") != is_turned
            end = "highest" if is_high else "lowest"
            if isinstance(words, str) and (words.startswith("number of ") or words.endswith("s")):
                words, end = words.removeprefix("number of "), "most" if is_high else "fewest"
            keys += [["the ", ". A tie goes to the ", ", then to the "][min(len(keys) // 4, 2)]]
            keys += [f"{end} ", words, "" if keys[1:] else " wins"]
        among = node.binder.condition
        self.words.call(node.binder.local, "the player")
        start: list[Run] = (
            ["counting a player only if ", self.words.test(among), ", "] if among else []
        )
        return [*start, *keys, ". Players who are still tied share the win"]

    def _heads(self, node: m.Stmt) -> Iterator[tuple[Runs, m.Block]]:
        """The words that lead to each of a statement's blocks."""
        of, test = self.words.of, self.words.test
        match node:
            case m.If():
                for at, branch in enumerate(node.branches):
                    yield ["or else, if " if at else "if ", test(branch.condition)], branch.body
            case m.For() | m.AtOnce():
                yield self._each(node.binder, at_once=isinstance(node, m.AtOnce)), node.body
            case m.While(condition=m.Literal(value=True)):
                yield ["again and again"], node.body
            case m.While():
                yield ["again and again while ", test(node.condition)], node.body
            case m.Repeat(count=m.Literal()):
                yield [of(node.count), " times"], node.body
            case m.Repeat():
                yield ["as many times as ", of(node.count)], node.body
            case m.Once():
                yield [f"once in each {prose(node.phase)}"], node.body
            case m.May():
                yield [of(node.player), " may answer yes to ", self._said(node.prompt)], node.body
            case m.Choose(optional=True):
                yield [of(node.player), " may choose ", *self._pick(node.binder)], node.body
            case m.Pay():
                source = of(node.sources.source)
                yield [of(node.player), " must pay ", of(node.total), " from ", source], node.body
            case m.Announce(body=[_, *_]):
                yield (
                    [*self._instant(node), f"{prose(node.event)}, unless a rule stops it"],
                    node.body,
                )
        if isinstance(node, m.If | m.May | m.Choose) and node.otherwise:
            yield _OTHERWISE, node.otherwise

    def _each(self, binder: m.Binder, *, at_once: bool = False) -> list[Run]:
        source, noun = binder.source, self.words.noun(binder.local)
        runs: list[Run] = [f"for each {noun}"]
        if isinstance(source, m.Builtin) and source.name == "clockwise":
            runs += [", clockwise from ", self.words.of(source.arguments[0])]
        elif not (isinstance(source, m.Builtin) and source.name == "players"):
            runs += [" in " if isinstance(source, m.Contents) else " among ", self.words.of(source)]
        if at_once:
            runs.append(", all at the same time")
        return [*runs, ", if ", self.words.test(binder.condition)] if binder.condition else runs

    def _instant(self, node: m.Announce) -> list[Run]:
        return [*self._each(node.each, at_once=True), ": "] if node.each else []

    def _pick(self, binder: m.Binder) -> list[Run]:
        noun = self.words.noun(binder.local)
        is_set = isinstance(binder.local.type, m.ListType)
        runs = [
            f"the {noun}: one of " if is_set else f"one {noun} from ",
            self.words.of(binder.source),
            *[", in secret"] * binder.secret,
        ]
        return [*runs, " where ", self.words.test(binder.condition)] if binder.condition else runs

    def _said(self, template: m.Template) -> str:
        parts = (self.words.of(one) if isinstance(one, m.Expr) else one for one in template.parts)
        return f"“{''.join(part if isinstance(part, str) else part['text'] for part in parts)}”"

    def _offers(self, offers: Sequence[m.Offer]) -> list[Run]:
        return [listed((prose(offer.action) for offer in offers), "or")]

    def _simple(self, node: m.Stmt) -> Runs:
        of = self.words.of
        match node:
            case m.Do():
                return [phase_link(node.phase)]
            case m.Shuffle():
                return ["shuffle ", of(node.pile)]
            case m.Draw():
                count = of(node.count)
                cards = [count, " card" if count == "1" else " cards"]
                if not isinstance(node.count, m.Literal):
                    cards = ["as many cards as ", count]
                places = [" from ", of(node.source), " to ", of(node.target)]
                return ["draw ", *cards, *places, *self._lying(node)]
            case m.Move():
                place = {"bottom": "to", "top": "to the top of"}.get(node.position, node.position)
                each = self._lying(node) + ([", ", *self._each(node.each)] if node.each else [])
                return ["move ", of(node.cards), f" {place} ", of(node.target), *each]
            case m.Assign():
                by = " to " if node.operation == "set" else " by "
                return [f"{node.operation} ", of(node.place), by, of(node.value)]
            case m.Let():
                return ["call ", of(node.value), f" “{self.words.noun(node.local)}”"]
            case m.Score():
                return ["add ", of(node.points), " to the score for ", of(node.player)]
            case m.Show():
                return [
                    "show ",
                    of(node.field or node.cards),
                    " to ",
                    of(node.audience) if node.audience else "all",
                ]
            case m.Tell():
                return [
                    "tell ",
                    of(node.audience) if node.audience else "all",
                    ": ",
                    self._said(node.message),
                ]
            case m.Acts() if all(offer.final for offer in node.offers):
                return [of(node.player), " must ", *self._offers(node.offers)]
            case m.Acts():
                free = self._offers([offer for offer in node.offers if not offer.final])
                ends = self._offers([offer for offer in node.offers if offer.final])
                return [
                    of(node.player),
                    " may ",
                    *free,
                    " any number of times, ending with ",
                    *ends,
                ]
            case m.Claim():
                return [
                    "any of ",
                    of(node.players),
                    " may ",
                    *self._offers(node.offers),
                    ", but only the first to do so",
                ]
            case m.Secretly():
                return [of(node.players), " all secretly ", *self._offers(node.offers)]
            case m.Choose():
                return [of(node.player), " must choose ", *self._pick(node.binder)]
            case m.ChooseMany(least=m.Expr() as least):
                amount_of = [" must choose ", of(least), " to ", of(node.count)]
                return [of(node.player), *amount_of, " from ", of(node.source)]
            case m.ChooseMany():
                amount = " must choose " if node.exactly else " may choose up to "
                return [of(node.player), amount, of(node.count), " from ", of(node.source)]
            case m.Chance():
                return ["chance picks ", *self._pick(node.binder)]
            case m.Announce():
                said = self.model.events[node.event].sentence.rstrip(".") or prose(node.event)
                return [*self._instant(node), said]
            case m.Resolve():
                return ["carry out ", of(node.subject), " for ", of(node.player)]
            case m.Winners():
                return self._winners(node.players)
            case m.End():
                return [
                    "this ends ",
                    "the game" if node.phase == "main" else phase_link(node.phase),
                ]
            case m.Cancel():
                return ["what was about to happen does not"]
        return self._card_change(node)

    def _card_change(self, node: m.Stmt) -> Runs:
        of = self.words.of
        match node:
            case m.Create():
                return [
                    "create ",
                    *self._made(node.what),
                    " in ",
                    of(node.pile),
                    *self._lying(node),
                ]
            case m.Transform():
                return ["transform ", of(node.cards), " into ", *self._made(node.what)]
            case m.Turn():
                return ["turn ", of(node.cards), f" face {node.facing}"]
            case m.Flip():
                return ["flip ", of(node.cards), " to the other side"]
            case m.Reset():
                return ["treat ", of(node.cards), " as new, just as printed"]
            case m.Remove():
                return ["remove ", of(node.cards), " from the game"]
            case m.Grant():
                given = [" (", *self._several(node.given), ")"] if node.given else []
                what = [prose(node.ability) if node.ability else "all abilities", *given]
                if node.gains:
                    return ["give ", of(node.cards), " the ability ", *what, *self._until(node)]
                return ["take ", *what, " away from ", of(node.cards), *self._until(node)]
        return [code(node)]

    def _lying(self, node: m.Draw | m.Move | m.Create) -> list[Run]:
        space = [" at ", self.words.of(node.space)] if node.space else []
        return [*space, f", face {node.facing}"] if node.facing else [*space]

    def _made(self, what: m.Expr) -> list[Run]:
        if isinstance(what, m.Literal):
            return ["a new ", self.words.of(what)]
        is_copy = isinstance(what.type, m.CardType)
        return ["a copy of " if is_copy else "a new card named by ", self.words.of(what)]

    def _several(self, nodes: Iterable[m.Expr]) -> list[Run]:
        return [run for node in nodes for run in (", ", self.words.of(node))][1:]

    def _until(self, node: m.Grant) -> list[Run]:
        if node.phase is None:
            return []
        moment = "the next" if node.next_start else "the end of the"
        whose = [" for ", *self._several(node.arguments)]
        return [f" until {moment} {prose(node.phase)}", *(whose if node.arguments else [])]


def _in_head(statement: m.Stmt, branch: int) -> Iterator[object]:
    """The nodes of the line that leads to one of a statement's blocks."""
    if isinstance(statement, m.If):
        yield from walk(statement.branches[branch].condition)
    else:
        yield statement
        yield from walk(*(one for one in children(statement) if not isinstance(one, m.Stmt)))
