"""Holds deck lists to the ruleset's `decks require` clauses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.model.walking import free_locals, kinds_in
from rulec_interpreter.errors import Reason, RuleFailure
from rulec_interpreter.lower.plan.nodes import origin_of
from rulec_interpreter.lower.plan.shorthand import At
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.program.compiler import Compiler
from rulec_interpreter.program.loose_cards import EarlyQuestions, LooseCards


class Breach(NamedTuple):
    """`rule` is None for a fault that no rule of the game names."""

    rule: str | None
    diagnostic: Diagnostic


class DeckRules:
    def __init__(self, compiler: Compiler) -> None:
        self._model = model = compiler.model
        self._clauses = [
            (rule, clause)
            for rule in model.rules.values()
            for clause in rule.clauses
            if isinstance(clause, m.DeckRequirement)
        ]
        self._questions = EarlyQuestions(compiler, model.players[0], self._write)

    def _write(self, questions: Questions) -> None:
        for rule, clause in self._clauses:
            parameters = clause.sections
            if clause.each:
                items = At(clause.span).filtered(clause.each)
                questions.values(clause.each, clause.span, parameters, [items])
                parameters += (clause.each.local,)
            questions.test(clause, origin_of(rule), parameters, clause.condition)

    def breaches(self, deck: m.DeckList) -> list[Breach]:
        model = self._model
        if sum(entry.count for entry in deck.entries) > limits.CARDS_IN_GAME:
            message = f"A game may have at most {limits.CARDS_IN_GAME:,} cards."
            return [Breach(None, Diagnostic("error", "too-many-cards", message, deck.span))]
        entries = [entry for entry in deck.entries for _ in range(entry.count)]
        try:
            found = list(self._broken_rules(deck, entries))
        except RuleFailure as failure:
            return [Breach(None, failure.diagnostic)]
        blamed = {breach.diagnostic.span for breach in found}
        piles = {section.name: model.player[section.pile] for section in model.deck_sections}
        for entry in deck.entries:
            kind, pile = model.faces[entry.face].kind, piles[entry.section]
            if kind not in kinds_in(pile.type) and entry.span not in blamed:
                message = f'"{entry.face}" is a {kind}, which `{entry.section}` cannot hold.'
                found.append(Breach(None, Diagnostic("error", "wrong-kind", message, entry.span)))
        return found

    def _broken_rules(self, deck: m.DeckList, entries: list[m.DeckEntry]) -> Iterator[Breach]:
        model = self._model
        options = {name: option.default for name, option in model.options.items()}
        loose = LooseCards(self._questions, options, (model.faces[e.face] for e in entries))
        sections = [
            tuple(card for card, entry in enumerate(entries) if entry.section == section.name)
            for section in model.deck_sections
        ]
        # A line is blamed once for a rule, however many of its clauses fail there.
        failed: dict[tuple[str, Span], list[tuple[Reason, m.Clause]]] = {}
        for rule, clause in self._clauses:
            # Each case is the line to blame, and what `for` gives the test.
            cases: dict[object, tuple[Span, tuple[object, ...]]] = {}
            read = free_locals(clause.condition)
            firsts = (c for s, c in zip(clause.sections, sections, strict=True) if s in read and c)
            whole = next((entries[cards[0]].span for cards in firsts), deck.span)
            if clause.each is None:
                cases[None] = (whole, ())
            elif isinstance(clause.each.local.type, m.CardType):
                for card in loose.ask(clause.each, *sections)[0]:
                    cases[entries[card].face] = (entries[card].span, (card,))
            else:
                cases = {item: (whole, (item,)) for item in loose.ask(clause.each, *sections)[0]}
            for span, item in cases.values():
                notes = loose.ask(clause, *sections, *item)
                if notes is not None:
                    values = loose.words.compared(clause.condition, notes, loose.naming)
                    reason = Reason(rule.name, rule.sentence, values)
                    failed.setdefault((rule.name, span), []).append((reason, clause))
        for (name, span), failures in failed.items():
            yield Breach(name, _refusal(failures, span))


def _refusal(failures: list[tuple[Reason, m.Clause]], span: Span) -> Diagnostic:
    first, clause = failures[0]
    message = f"This deck breaks the rule `{first.rule}`: {first.text}"
    compared = "; ".join(dict.fromkeys(one.compared for one, _ in failures if one.values))
    help = f"Here {compared}." if compared else ""
    return Diagnostic(
        "error", "illegal-deck", message, span, help, (Related("The rule is here.", clause.span),)
    )
