"""Which clauses hold, in which order, and what they make of values, fields and effects."""

import sys
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import NamedTuple

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from tests.reference.evaluator import expressions, living
from tests.reference.evaluator.state import (
    Card,
    Effect,
    Failure,
    Mark,
    within_limit,
    within_range,
)

_FRAMES_PER_VALUE = 100


class Holding(NamedTuple):
    """A clause as it holds: for the game, for one card and owner, or for a duration."""

    clause: m.Clause
    source: str
    names: dict
    this: Card | None = None
    in_play: bool = False  # It holds because `this` is in play.
    lacks_owner: bool = False
    owner: int | None = None

    def about(self, arguments):
        """Its names, with those of its subject's parameters."""
        if self.lacks_owner:
            raise Failure("no-owner")
        return self.names | dict(zip(self.clause.parameters, arguments, strict=True))


def holding(kind, subject, world, fits=lambda clause: True, first_seat=0, order=None):
    """The clauses of one kind about a subject, in running order. `order` sorts those of cards."""

    def wanted(clauses):
        return [c for c in clauses if isinstance(c, kind) and c.subject == subject and fits(c)]

    relevant = [rule for rule in _rules_about(world.model, subject) if wanted(rule.clauses)]
    found = []
    for tier in sorted({rule.tier for rule in relevant}):
        rules = {rule.name: rule for rule in relevant if rule.tier == tier}
        for rule in rules.values():
            if rule.origin == "game":
                clauses = wanted(rule.clauses)
                found += [Holding(clause, rule.name, {}) for clause in clauses]
        if any(rule.origin != "game" for rule in rules.values()):
            held = list(_held_by_cards(rules, wanted, first_seat, world))
            found += sorted(held, key=order) if order else held
    for one in world.durations:
        found += [
            Holding(c, one.source, names, one.this) for c, names in one.clauses if wanted([c])
        ]
    return found


@lru_cache(maxsize=1000)
def _rules_about(model, subject):
    return [
        rule
        for rule in model.rules.values()
        if any(isinstance(clause, m.Hook) and clause.subject == subject for clause in rule.clauses)
    ]


def _held_by_cards(rules, wanted, first_seat, world):
    for holder in (None, *world.clockwise(first_seat)):
        for card in _cards_in_play(holder, world):
            uses = [use for use in living.uses_of(card, world) if use.rule in rules]
            for owner in _owners_of(card, world) if uses else ():
                for use in uses:
                    rule = rules[use.rule]
                    names = _card_names(rule, use, card, owner)
                    for clause in wanted(rule.clauses):
                        lacks_owner = owner is None and _reads(clause, rule.owner)
                        yield Holding(clause, rule.name, names, card, True, lacks_owner, owner)


def _cards_in_play(holder, world):
    for pile in world.piles_of(holder):
        if pile.declared.in_play:
            for card in pile.cards:
                yield card
                yield from _cards_in_play(card, world)


def is_in_play(card, world):
    outer = card
    while outer:
        if not (outer.pile and outer.pile.declared.in_play):
            return False
        outer = outer.holder
    world.reached.add(m.InPlay)
    in_play = card.pile.declared.in_play
    return expressions.passes(in_play.condition, {in_play.this: card}, world)


def _owners_of(card, world):
    """For whom a card's rules hold. On the table that may be None."""
    in_play = card.pile.declared.in_play
    if not is_in_play(card, world):
        return ()
    if in_play.holders:
        return expressions.evaluate(in_play.holders, {in_play.this: card}, world)
    return (card.owner,)


def _card_names(rule, use, card, owner):
    arguments = zip(rule.parameters, use.arguments, strict=True)
    return {rule.this: card, rule.owner: owner, **dict(arguments)}


@lru_cache(maxsize=1000)
def _reads(node, local):
    return any(isinstance(part, m.LocalRead) and part.local is local for part in walk(node))


CHANGES = {
    "set": lambda value, amount: amount,
    "increase": lambda value, amount: value + amount,
    "decrease": lambda value, amount: value - amount,
    "multiply": lambda value, amount: value * amount,
    "at_least": max,
    "at_most": min,
}
_STAGES = {"set": 1, "increase": 2, "decrease": 2, "multiply": 3, "at_least": 4, "at_most": 5}


def _changed(value, kind, subject, arguments, world, fits=lambda clause: True):
    changes = holding(kind, subject, world, fits)
    for held in sorted(changes, key=lambda held: _STAGES[held.clause.operation]):
        clause, names = held.clause, held.about(arguments)
        if expressions.passes(clause.guard, names, world):
            world.reached |= {kind, clause.operation}
            amount = expressions.evaluate(clause.amount, names, world)
            value = CHANGES[clause.operation](value, amount)
            if clause.operation in ("increase", "decrease", "multiply"):
                within_limit(value)
    return value


def value_of(name, arguments, world):
    read = {} if world.values_read is None else world.values_read
    key = name, arguments, world.recursions
    if key not in read:
        circle = world.model.recursive.get(name)
        with _one_deeper(circle, world) if circle else nullcontext():
            read[key] = _worked_out(name, arguments, world)
    return read[key]


@contextmanager
def _one_deeper(circle, world):
    if world.recursions.count(circle) > limits.RECURSION_DEPTH:
        raise Failure("too-deep")
    if world.recursions:
        world.reached.add("recursion")
    frames = sys.getrecursionlimit()
    sys.setrecursionlimit(frames + _FRAMES_PER_VALUE)
    world.recursions += (circle,)
    try:
        yield
    finally:
        world.recursions = world.recursions[:-1]
        sys.setrecursionlimit(frames)


def _worked_out(name, arguments, world):
    declared = world.model.values[name]
    names = dict(zip(declared.parameters, arguments, strict=True))
    base = expressions.evaluate(declared.base, names, world)
    return within_range(_changed(base, m.Change, name, arguments, world), declared.type)


def bounded(value, field, holder, world):
    """What a field becomes when it is given this value. The bounds read it as it was."""
    arguments = () if holder is None else (holder,)
    return _changed(value, m.Bound, field.name, arguments, world, lambda c: c.scope == field.scope)


def effects_of(card, world):
    uses = {(use.rule, use.printed_at): use for use in living.uses_of(card, world)}
    return effects_in(uses.values(), card, world)


def effects_in(uses, card, world):
    return [
        Effect(card, use, clause)
        for use in uses
        for clause in world.model.rules[use.rule].clauses
        if isinstance(clause, m.Effect)
    ]


def rule_of(effect, world):
    return world.model.rules[effect.use.rule]


def effect_names(effect, owner, world):
    return _card_names(rule_of(effect, world), effect.use, effect.card, owner)


def mark_of(effect, owner):
    return Mark(effect.clause, effect.card, owner if effect.clause.for_owner else None)


def allows(effect, owner, world):
    clause = effect.clause
    if clause.once_per and mark_of(effect, owner) in world.used[clause.once_per]:
        return False
    if owner is None and _reads(clause.guard, rule_of(effect, world).owner):
        raise Failure("no-owner")
    return expressions.passes(clause.guard, effect_names(effect, owner, world), world)


def check_invariants(timing, world, subject=None, arguments=()):
    for invariant in world.model.invariants if world.checks_invariants else ():
        if (invariant.timing, invariant.subject) == (timing, subject):
            world.reached.add(m.Invariant)
            names = dict(zip(invariant.parameters, arguments, strict=True))
            if not expressions.evaluate(invariant.condition, names, world):
                raise Failure("broken-invariant")
