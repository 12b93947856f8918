"""Runs one `example`: lays out its position, makes its moves and tests what it expects."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.model.walking import walk
from rulec_dsl.suggestions import nearest
from rulec_dsl.words import player_name
from rulec_interpreter.errors import InvalidRuleset, InvalidSettings, Reason, RuleFailure
from rulec_interpreter.game.expectations import how_it_came_about
from rulec_interpreter.game.game import Game
from rulec_interpreter.game.position import Opening
from rulec_interpreter.knowledge.observer import KNOWN, Observer
from rulec_interpreter.layout.fields import HOST, ChanceMode
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.arranging import Arranger, Unarrangeable, give_scores
from rulec_interpreter.program.edits import with_room_for
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import Settings, default_decks, extra_cards
from rulec_interpreter.runtime.shortlists import shortlist

_MOST_MOVES_LISTED = 12


class Outcome(NamedTuple):
    """`rules` has how often each rule decided something."""

    failure: Diagnostic | None
    rules: dict[str, int]


class _Failed(Exception):
    def __init__(self, message: str, span: Span, help: str = "") -> None:
        self.diagnostic = Diagnostic("error", "example-failed", message, span, help)


def run_example(program: Program, example: m.Example | m.DeckExample) -> Outcome:
    if isinstance(example, m.DeckExample):
        return _run_deck(program, example)
    span = example.span
    try:
        run = _Run(program, example)
        for step in (*example.lead_in, *example.steps):
            span = step.span
            run.take(step)
    except _Failed as failed:
        return Outcome(failed.diagnostic, {})
    except Unarrangeable as error:
        return Outcome(_Failed(str(error), error.span).diagnostic, {})
    except (InvalidSettings, InvalidRuleset) as error:
        return Outcome(_Failed(str(error), span).diagnostic, {})
    except RuleFailure as failure:
        found = failure.diagnostic
        chain = f"It happened in: {' > '.join(failure.chain)}" if failure.chain else ""
        help = "\n".join(filter(None, [found.help, chain]))
        related = (Related("The example had come this far.", span),)
        return Outcome(
            Diagnostic("error", found.code, found.message, found.span, help, related), {}
        )
    return Outcome(None, run.game.rule_counts)


def _run_deck(program: Program, example: m.DeckExample) -> Outcome:
    entries = tuple(
        m.DeckEntry(section, name, 1, example.span)
        for section, names in example.sections.items()
        for name in names
    )
    rules = program.deck_rules()
    breaches = rules.breaches(m.DeckList(example.title, entries, example.span))
    broken = {breach.rule: 1 for breach in breaches if breach.rule}
    told = "\n".join(dict.fromkeys(breach.diagnostic.message for breach in breaches))
    if breaches and not example.because:
        return Outcome(_Failed("This deck is not legal.", example.span, told).diagnostic, {})
    for rule in example.because:
        if rule not in broken:
            message = f"`{rule}` does not refuse this deck."
            return Outcome(_Failed(message, example.span, told).diagnostic, {})
    return Outcome(None, broken)


class _Run:
    def __init__(self, program: Program, example: m.Example) -> None:
        self._example = example
        model = program.model
        settings = Settings(
            example.players,
            tuple(example.options.get(name, one.default) for name, one in model.options.items()),
            default_decks(model, example.players) if model.deck_lists else (),
            chance=ChanceMode.SEEDED,
            extra=extra_cards(model, example),
        )
        steps = (*example.lead_in, *example.steps)
        edits = (one.move for one in steps if isinstance(one, m.Plays) and one.seat is None)
        parts = with_room_for(program.components(settings), edits)
        self._setup = setup = copy(parts.setup(Tracing.ON))
        setup.named = {}
        self._answers = setup.components.answers(example, self._write)
        self.game = game = Game._laid_out(setup, 0)
        game._base, game._forced = game, example.chance
        arguments = Arranger(game, setup, example).arrange()
        seats = (None, *range(example.players))
        game._observers = {
            seat: Observer(setup, seat, game._w, game._s, KNOWN + 1) for seat in seats
        }
        opening = Opening(game._copy())
        give_scores(game, example)
        game._begin(example.phase, arguments)
        game._become_base(opening)

    def _write(self, questions: Questions) -> None:
        for step in self._example.steps:
            if isinstance(step, m.Expect):
                questions.test(step, None, (), step.condition)

    def _ask(self, key: object) -> Any:
        return self._setup.ask(self.game, self._answers[key])

    def take(self, step: m.Plays | m.Expect | m.ExpectMove) -> None:
        if isinstance(step, m.Expect):
            notes = self._ask(step)
            if notes is not None:
                words = self._setup.words
                values = words.compared(step.condition, notes, words.openly(self.game._s))
                help = f"Here {Reason(None, '', values).compared}." if values else ""
                lines = [help, *how_it_came_about(self.game, step.condition, notes)]
                help = "\n".join(filter(None, [*lines, self._about_copies(step.condition)]))
                raise _Failed("This is not so.", step.condition.span, help)
            return
        if step.seat is None:
            self.game.play(HOST, step.move)
            return
        legal = shortlist(self.game.moves(step.seat), 2 * _MOST_MOVES_LISTED)
        # Rules say `player 2` where moves say `Player 2`.
        text = step.move if step.move in legal else step.move.replace(" player ", " Player ")
        reasons = self.game.why_not(step.seat, text)
        who = player_name(step.seat)
        if isinstance(step, m.ExpectMove) and not step.legal:
            if not reasons:
                raise _Failed(f"{who} can `{text}`.", step.span)
            if step.because and step.because not in [reason.rule for reason in reasons]:
                message = f"`{text}` is refused, but not by `{step.because}`."
                raise _Failed(message, step.span, self._explain(text, reasons, legal))
        elif reasons:
            raise _Failed(f"{who} cannot `{text}`.", step.span, self._explain(text, reasons, legal))
        elif isinstance(step, m.Plays):
            self.game.play(step.seat, text)

    def _about_copies(self, test: m.Expr) -> str:
        """Two lists of cards may read alike and still differ."""
        for node in walk(test):
            if isinstance(node, m.Builtin) and node.name == "named":
                (name,) = node.arguments
                names = map(self._setup.words.openly(self.game._s), range(len(self.game._w)))
                if isinstance(name, m.Literal) and list(names).count(str(name.value)) > 1:
                    return (
                        f"{name.span.text} means one copy, the first that the example laid out. "
                        f"For any copy, write `any(c is {name.span.text} for c in PILE)`."
                    )
        return ""

    @staticmethod
    def _explain(text: str, reasons: Sequence[Reason], legal: Sequence[str]) -> str:
        lines = list(map(str, reasons))
        if legal and not any(reason.rule for reason in reasons):
            # A guess at a number would only be another number.
            near = None if text[-1:].isdigit() and len(legal) > 3 else nearest(text, legal)
            listed = ", ".join(f"`{move}`" for move in legal[:_MOST_MOVES_LISTED])
            more = " and more" * (len(legal) > _MOST_MOVES_LISTED)
            lines.append(f"Did you mean `{near}`?" if near else f"The moves are {listed}{more}.")
        return "\n".join(lines)
