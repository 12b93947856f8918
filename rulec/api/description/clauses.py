"""The clauses of an `until`, in words. Those of a rule have its sentence to speak for them."""

from __future__ import annotations

from rulec.api.description.naming import quoted
from rulec.api.description.phrase import Reach
from rulec.api.description.phrases import Phrases
from rulec.api.description.relations import comparison
from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, children, free_locals
from rulec_dsl.speech import all_of, say


def clause(words: Phrases, node: m.Hook) -> str:
    """It binds the clause's parameters, under the names that their subject gives them."""
    is_about_all = isinstance(node, m.Change | m.Bound)
    read, declared = free_locals(*children(node)), _parameters(words.model, node)
    nouns = [
        words.names.bind(local, like).bare
        for local, like in zip(node.parameters, declared, strict=True)
        if is_about_all or local in read
    ]
    name = quoted(words.names.label(node.subject))
    if nouns and not is_about_all:
        name = say("{event} (with its {things})", event=name, things=all_of(nouns))
    step = _bare_clause(words, node, name)
    if node.guard:
        step = say("{step}, if {test}", step=step, test=words.test(node.guard))
    if nouns and is_about_all:
        return say("for any {things}, {step}", things=all_of(nouns), step=step)
    return step


def _parameters(model: m.Model, node: m.Hook) -> tuple[m.Local, ...]:
    if action := model.actions.get(node.subject):
        actor = m.Local("player", m.PLAYER, node.span)
        return (actor, *action.given, *(binder.local for binder in action.chosen))
    for group in (model.phases, model.events, model.values):
        if node.subject in group:
            return group[node.subject].parameters
    return node.parameters


def _bare_clause(words: Phrases, node: m.Hook, name: str) -> str:
    match node:
        case m.Requirement():
            gaps = {"action": name, "test": words.test(node.condition, Reach.NARROWED)}
            if node.if_able:
                return say(
                    "the action {action} must be taken so that {test}, where it can be", **gaps
                )
            return say("the action {action} is allowed only where {test}", **gaps)
        case m.Reaction(timing="before"):
            return say("just before each {event}", event=name)
        case m.Change() | m.Bound():
            return _change(words, node)
    return say("just after each {event}", event=name)


def _change(words: Phrases, node: m.Change | m.Bound) -> str:
    reads = tuple(m.LocalRead(local.type, node.span, local) for local in node.parameters)
    subject: m.Expr
    if isinstance(node, m.Change):
        type_ = words.model.values[node.subject].type
        subject = m.ValueCall(type_, node.span, node.subject, reads)
    else:
        type_ = next(one.type for one in all_fields(words.model) if one.name == node.subject)
        subject = m.FieldRead(type_, node.span, node.scope, node.subject, *reads[:1])
    if type_ == m.BOOL:
        if isinstance(node.amount, m.Literal):
            return words.test(subject, negated=not node.amount.value)
        test = words.test(node.amount, Reach.NARROWED)
        return say("{fact} exactly when {test}", fact=words.test(subject), test=test)
    gaps = {"thing": words.amount(subject), "value": words.of(node.amount, Reach.NARROWED)}
    match node.operation:
        case "increase":
            return say("{thing} is increased by {value}", **gaps)
        case "decrease":
            return say("{thing} is decreased by {value}", **gaps)
        case "multiply":
            return say("{thing} is multiplied by {value}", **gaps)
        case "at_least":
            return say("{thing} cannot go below {value}", **gaps)
        case "at_most":
            return say("{thing} cannot go above {value}", **gaps)
    return comparison("==", gaps["thing"], gaps["value"])
