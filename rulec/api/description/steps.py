"""Statements as steps in words. What has no true wording is marked, with its place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import TypeAlias

from rulec.api.description import choices, lists
from rulec.api.description.changes import change, until
from rulec.api.description.clauses import clause
from rulec.api.description.leads import leads_to
from rulec.api.description.naming import quoted
from rulec.api.description.phrase import NoWords, Reach
from rulec.api.description.phrases import Phrases
from rulec.api.description.types import Json, source_of
from rulec_dsl import model as m
from rulec_dsl.model.walking import children, walk
from rulec_dsl.sentences import in_pieces
from rulec_dsl.speech import all_of, in_a_row, say, say_as, say_n, term
from rulec_dsl.words import capital

# Text, a phase's name, or code that is unexplained.
Run: TypeAlias = str | Json
Words: TypeAlias = str | list[Run]

_TYPES: dict[type, str] = {m.Do: "phase", m.Announce: "event", m.Winners: "winners"}


def _type_of(node: object) -> str:
    is_counted_out = isinstance(node, m.Repeat) and not isinstance(node.count, m.Literal)
    return "loop" if is_counted_out or type(node) is m.While else _TYPES.get(type(node), "plain")


def as_phrase(sentence: str) -> str:
    return term(sentence).rstrip(".。")


def _and_also(first: str, second: str) -> str:
    return say_as("what a phase is given", "{first} and {second}", first=first, second=second)


class StepWriter:
    def __init__(self, model: m.Model, folder: str) -> None:
        self._model, self._folder = model, folder
        self._words = Phrases(model)
        self._names = self._words.names

    def of_phase(self, phase: m.Phase) -> list[Json]:
        with self._names.scope(afresh=True):
            self._bind(phase.parameters)
            return self._all(phase.body)

    def of_action(self, action: m.Action) -> list[Json]:
        with self._names.scope(afresh=True):
            self._bind(action.given)
            picks = [self._step(partial(self._pick, one), walk(one)) for one in action.chosen]
            return picks + self._all(action.body)

    def formula(self, node: m.Expr, parameters: Iterable[m.Local], sentence: str = "") -> list[Run]:
        """The designer's sentence stands in for a formula that has no wording."""
        with self._names.scope(afresh=True):
            self._bind(parameters)
            words = self._runs(lambda: self._words.of(node))
        return [as_phrase(sentence)] if sentence and isinstance(words[0], dict) else words

    def leads_to(self, nodes: Iterable[object]) -> list[Json]:
        return leads_to(nodes, self._faces)

    def _faces(self, node: m.Expr) -> list[Run]:
        with self._names.scope():
            return self._runs(lambda: in_a_row(self._words.each_of(node)) or self._words.of(node))

    def _bind(self, parameters: Iterable[m.Local]) -> list[str]:
        return [self._names.bind(local).again for local in parameters]

    def _runs(self, write: Callable[[], Words]) -> list[Run]:
        try:
            words = write()
        except NoWords as failure:
            span = failure.node.span
            return [{"text": span.text, "code": True, "source": source_of(span, self._folder)}]
        return [words] if isinstance(words, str) else words

    def _step(
        self, write: Callable[[], Words], nodes: Iterable[object], type_: str = "plain"
    ) -> Json:
        words = self._runs(write)
        return {"type": type_, "words": words, "leads_to": self.leads_to(nodes), "steps": []}

    def _block(
        self,
        write: Callable[[], Words],
        nodes: Iterable[object],
        body: Iterable[m.Stmt | m.Clause],
        type_: str = "plain",
    ) -> Json:
        """What its head binds is known only inside it."""
        with self._names.scope():
            return self._step(write, nodes, type_) | {"steps": self._all(body)}

    def _all(self, body: Iterable[m.Stmt | m.Clause]) -> list[Json]:
        return [step for node in body for step in self._steps(node)]

    def _steps(self, node: m.Stmt | m.Clause) -> Iterator[Json]:
        write, type_ = partial(self._line, node), _type_of(node)
        head = [node, *walk(*(x for x in children(node) if not isinstance(x, m.Stmt | m.Clause)))]
        match node:
            case m.If():
                for at, branch in enumerate(node.branches):
                    write_test = partial(self._if, branch.condition, is_first=at == 0)
                    yield self._block(write_test, walk(branch.condition), branch.body)
            case m.Lasting():
                yield self._block(write, head, node.clauses)
            case m.Let() | m.Create() | m.Chance() | m.ChooseMany() | m.Choose(optional=False):
                yield self._step(write, head)
            case _:
                yield self._block(write, head, getattr(node, "body", ()), type_)
        if isinstance(node, m.If | m.May | m.Choose) and node.otherwise:
            yield self._block(lambda: say("otherwise"), (), node.otherwise, "otherwise")

    def _if(self, condition: m.Expr, *, is_first: bool) -> str:
        test = self._words.test(condition)
        return say("if {test}", test=test) if is_first else say("or else, if {test}", test=test)

    def _pick(self, binder: m.Binder) -> str:
        step = say("choose one {item}", item=choices.pick(self._words, binder))
        return choices.in_secret(binder, step)

    def _each(self, binder: m.Binder) -> str:
        return lists.ranging(self._words, binder, self._names.bind, is_loop=True).text

    def _line(self, node: m.Stmt | m.Clause) -> Words:
        if isinstance(node, m.Hook):
            return clause(self._words, node)
        assert isinstance(node, m.Stmt)
        if isinstance(node, m.Move | m.Announce) and node.each:
            item = self._each(node.each)
            return say("for each {item}, all at once: {step}", item=item, step=self._plain(node))
        match node:
            case m.Do():
                return self._do(node)
            case m.End(phase="main"):
                return say("the game ends")
            case m.End():
                return in_pieces(say("this ends {phase}"), {"phase": self._link(node.phase)})
        return self._plain(node)

    def _plain(self, node: m.Stmt) -> str:
        words = self._words
        return change(words, node) or choices.choice(words, node) or self._flow(node)

    def _link(self, phase: str) -> Json:
        return {"text": capital(self._names.label(phase)), "phase": phase}

    def _do(self, node: m.Do) -> list[Run]:
        values = [self._words.of(one, Reach.NARROWED) for one in node.arguments]
        with self._names.scope(afresh=True):
            names = self._bind(self._model.phases[node.phase].parameters)
        given = [
            say("{value} as {name}", value=value, name=name)
            for value, name in zip(values, names, strict=True)
            if value != name
        ]
        if not given:
            return [self._link(node.phase)]
        gaps = {"phase": self._link(node.phase), "given": reduce(_and_also, given)}
        return in_pieces(say("{phase}, with {given}"), gaps)

    def _flow(self, node: m.Stmt) -> str:
        words = self._words
        match node:
            case m.Let():
                value = words.of(node.value)
                return say(
                    "let {name} be {value}",
                    name=self._names.bind_result(node.local).again,
                    value=value,
                )
            case m.For():
                return say("for each {item}", item=self._each(node.binder))
            case m.AtOnce():
                return say("for each {item}, all at the same time", item=self._each(node.binder))
            case m.While(condition=m.Literal(value=True)):
                return say("again and again")
            case m.While():
                return say("again and again while {test}", test=words.test(node.condition))
            case m.Repeat(count=m.Literal(value=int(times))):
                return say_n("{n} time", "{n} times", max(times, 0))
            case m.Repeat():
                return say("as many times as {count}", count=words.of(node.count))
            case m.Once():
                phase = quoted(self._names.label(node.phase))
                if node.player:
                    player = words.part(node.player)
                    return say(
                        "only the first time for {player} in each {phase}",
                        player=player,
                        phase=phase,
                    )
                return say("only the first time in each {phase}", phase=phase)
            case m.Lasting():
                return say("{until}, these rules hold", until=until(words, node))
            case m.Announce():
                return self._event(node)
            case m.Cancel():
                return say("what was about to happen does not")
            case m.Resolve():
                gaps = {"thing": words.part(node.subject), "player": words.part(node.player)}
                if node.subject.type == m.EFFECT:
                    return say("carry out {thing} for {player}", **gaps)
                return say("carry out the effects of {thing} for {player}", **gaps)
            case m.Show():
                pile = None if node.field else lists.piles(words, node.cards)
                shown = pile.text if pile else words.of(node.field or node.cards, Reach.NARROWED)
                return say("show {thing} to {players}", thing=shown, players=self._audience(node))
        assert isinstance(node, m.Tell)
        return say(
            "tell {players}: {message}",
            players=self._audience(node),
            message=words.said(node.message),
        )

    def _audience(self, node: m.Show | m.Tell) -> str:
        return self._words.of(node.audience, Reach.SUM) if node.audience else say("everybody")

    def _event(self, node: m.Announce) -> str:
        sentence, name = self._model.events[node.event].sentence, self._names.label(node.event)
        if sentence and not node.body:
            return as_phrase(sentence)
        event = quoted(name)
        if node.arguments:
            things = all_of(map(self._words.part, node.arguments))
            event = say("{thing} for {things}", thing=event, things=things)
        if node.body:
            return say("announce {event}, and unless a rule stops it", event=event)
        return say("announce {event}", event=event)
