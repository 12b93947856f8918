"""A strategy's ranking of the legal moves at one choice."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, free_locals
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.layout.holdings import holding_of, may_hide
from rulec_interpreter.lower.context import type_of
from rulec_interpreter.lower.legality import Legality
from rulec_interpreter.lower.lists import keep_if_best, key_of, key_type
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.domains import Domains
from rulec_interpreter.lower.plan.scrutiny import Looks
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.steps import open_frame
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.runtime import hidden_cards

PICKS, RANK = "picks", "rank"
_MOVES = t.List(t.MOVE, fixed=False)


def _fields_point_at_cards(model: m.Model) -> bool:
    return any(not is_pile(one) and may_hide(one.type) for one in all_fields(model))


def _holding(held: m.Type, f: Writer) -> ir.Expr:
    return f.context.constant(holding_of(held, f.context.effect_stride))


def _fits(line: m.Preference, family: plan.Family) -> bool:
    if family.name != line.action:
        return False
    return line.choice is None or line.choice == family.parameters[0].binder.local.name


class Ranking:
    """`RANK` takes the frame, the seat and the legal moves, and gives the best of those.

    Each is exported with the number of its step.

    Where fields point at cards, picks are found in the whole state, and ranked in the state that
    the seat sees. `PICKS` then takes those three, and `RANK` also takes what it gives.
    """

    def __init__(self, strategy: m.Strategy, step: plan.Step, domains: Domains) -> None:
        assert isinstance(step.exit, plan.Ask)
        self._strategy, self._step, self._domains = strategy, step, domains
        self._lines = [
            (line, alternative)
            for line in strategy.preferences
            for alternative in step.exit.options
            if _fits(line, alternative.family)
        ]
        self._pick_types = [
            t.Tuple((t.MOVE, *(type_of(one.type) for one in line.parameters)))
            for line, _ in self._lines
        ]

    def write(self, questions: Questions) -> None:
        is_apart = _fields_point_at_cards(questions.context.model)
        if is_apart:
            self._write_picks(questions)
        f, seat, legal = self._open(RANK, questions)
        all_picks = t.Tuple(tuple(map(t.List, self._pick_types)))
        picked = f.parameter(all_picks, "picks") if is_apart else None
        for index, (line, alternative) in enumerate(self._lines):
            fitting, best = f.new_list(t.MOVE), f.let(b.unset(key_type(line.keys)), name="best")
            moves = (
                self._each_pick(line, b.field(picked, index), legal, f)
                if picked
                else self._each_move(line, alternative, seat, legal, f)
            )
            with moves as move, f.guarded(line.guard):
                if line.keys:
                    keep_if_best(move, key_of(line.keys, f), op.GREATER, fitting, best, f)
                else:
                    f.do(op.APPEND, fitting, move)
            with f.when(b.has_items(fitting)):
                if line.avoid:
                    _set_aside(fitting, legal, f)
                else:
                    f.leave(fitting)
        f.leave(legal)

    def _write_picks(self, questions: Questions) -> None:
        f, seat, legal = self._open(PICKS, questions)
        found = [f.new_list(type_) for type_ in self._pick_types]
        for (line, alternative), picks in zip(self._lines, found, strict=True):
            with self._each_move(line, alternative, seat, legal, f) as move:
                f.do(op.APPEND, picks, b.tuple_of(move, *(f.names[one] for one in line.parameters)))
        f.leave(b.tuple_of(*map(f.fix, found)))

    def _open(self, key: str, questions: Questions) -> tuple[Writer, ir.Var, ir.Var]:
        origin = ir.Origin("strategy", self._strategy.name)
        f = questions.new((key, self._step.number), ir.Place(self._strategy.span, (origin,)))
        f.function.once_a_move = True
        open_frame(self._step, f)
        (seat,) = f.parameters([self._strategy.me])
        return f, seat, f.parameter(_MOVES, "legal")

    @contextmanager
    def _each_move(
        self,
        line: m.Preference,
        alternative: plan.Alternative,
        seat: ir.Var,
        legal: ir.Var,
        f: Writer,
    ) -> Iterator[ir.Expr]:
        """The legal moves that the line is about, with its parameters named."""
        domains, family = self._domains, alternative.family
        with f.scope(line.span):
            legality = Legality(alternative, seat, domains, f)
            if line.parameters:
                legality.candidates.keep_first_picks()
            with f.each(legal, paid=True) as move, f.when(legality.candidates.is_taken(move)):
                if not line.parameters:
                    yield move
                    return
                given = legality.candidates.given[1:]
                any_copy = [
                    domains.scrutiny.of(local, [line.guard, *line.keys]) == Looks.AT_FACE
                    for local in line.parameters[len(given) :]
                ]
                values = [*given, *legality.write_picks(move, any_copy)]
                f.names.update(zip(line.parameters, values, strict=True))
                # The checker cannot tell the piles of these, so they are tested now.
                doubts = [
                    *[True] * len(given),
                    *(domains.may_be_unseen(family, at) for at in range(len(family.parameters))),
                ]
                used = free_locals(line.guard, *line.keys)
                in_sight = [
                    f.runtime(hidden_cards.in_sight, seat, f.names[one], _holding(one.type, f))
                    for one, is_doubtful in zip(line.parameters, doubts, strict=True)
                    if is_doubtful and one in used and may_hide(one.type)
                ]
                with f.when(b.both(*in_sight) if in_sight else None):
                    yield move

    @contextmanager
    def _each_pick(
        self, line: m.Preference, picks: ir.Expr, legal: ir.Var, f: Writer
    ) -> Iterator[ir.Expr]:
        with f.scope(line.span), f.each(picks, paid=True) as pick:
            move = ir.Var(t.MOVE, "move")
            f.unpack(pick, move, *f.declare(line.parameters))
            is_set_aside = any(one.avoid for one, _ in self._lines)
            with f.when(b.apply(op.CONTAINS, f.paid(legal, 4), move) if is_set_aside else None):
                yield move


def _set_aside(avoided: ir.Var, legal: ir.Var, f: Writer) -> None:
    """Unless no others are left."""
    others = f.new_list(t.MOVE)
    with (
        f.each(legal, paid=True) as move,
        f.when(b.not_(b.apply(op.CONTAINS, f.paid(avoided, 4), move))),
    ):
        f.do(op.APPEND, others, move)
    with f.when(b.has_items(others)):
        f.set(legal, others)
