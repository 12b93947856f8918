"""Says why a move is not legal: the rules in its way, and the values that they compared."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals
from rulec_dsl.sentences import fill
from rulec_dsl.speech import in_a_row, one_of, say, term
from rulec_dsl.telling import action_in_words
from rulec_dsl.voice import VOICE
from rulec_interpreter.errors import Reason, RuleFailure
from rulec_interpreter.knowledge.facts import facts
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Direct, Listener, holders_of
from rulec_interpreter.lower.plan.secrets import reads_hidden
from rulec_interpreter.lower.questions import Questions, compared
from rulec_interpreter.moves.any_order import same_cards
from rulec_interpreter.moves.commas import but_for_commas
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.amounts import MOST_LISTED, amount_in
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import AMOUNTS_OFFERED, shortlist
from rulec_interpreter.runtime.state import Record

_MOST_MOVES_EXPLAINED = 5


class _Restriction(NamedTuple):
    """A `requires` in force. `record` is a listener's, and empty for a rule of the game."""

    holder: Direct | Listener
    clause: m.Requirement
    record: Record


class Refusals:
    """For one seat at one choice. Of a long run of amounts it has a few, and the one `meant`."""

    def __init__(
        self, game: Running, frame: Record, seat: int, legal: Sequence[Move], meant: str = ""
    ) -> None:
        self._game = game
        self._seat = seat
        self._setup = setup = game._setup
        self._step = setup.plan.pauses[frame[0]]
        assert isinstance(self._step.exit, plan.Ask)
        self.ask = self._step.exit
        self._answers = setup.components.answers(("refusals", frame[0]), self._write)
        self.candidates: dict[Move, tuple[Any, ...]] = {}
        self.amounts: dict[str, Sequence[int]] = {}
        legal = legal if isinstance(legal, tuple) else shortlist(legal, AMOUNTS_OFFERED)
        for index, option in enumerate(self.ask.options):
            try:
                found = self._ask((self._step, index), frame, seat)
                if found and found[0][0] is None:
                    found = self._some_amounts(
                        option.family, found[0][1], found[1], [meant, *legal]
                    )
                for move, arguments in found:
                    self.candidates.setdefault(move, arguments)
            except RuleFailure:
                # An action's picks may count on a rule to bar it before they are looked for.
                if any(move._family == option.family.number for move in legal):
                    raise

    def _some_amounts(
        self, family: plan.Family, given: Any, numbers: Sequence[int], texts: list[str]
    ) -> list[tuple[Move, Any]]:
        self.amounts[family.name] = numbers
        if len(numbers) > MOST_LISTED:
            wanted = (amount_in(text, family.name) for text in texts)
            known = numbers if isinstance(numbers, range) else set(numbers)
            some = {numbers[0], numbers[-1], *(n for n in wanted if n is not None and n in known)}
            numbers = sorted(some)
        table = self._setup.moves.table(family.number)
        return [(table[number], (*given, number)) for number in numbers]

    def _write(self, questions: Questions) -> None:
        game = self._setup.plan
        questions.candidates(self._step, game.domains)
        for option in self.ask.options:
            action = option.family.action
            for stage in game.hooks.stages("requires", action.name) if action else ():
                if not isinstance(stage, Direct):
                    assert action
                    questions.listeners(stage, (action.me, *action.given))
                for holder in holders_of(stage):
                    clause = holder.clause
                    assert isinstance(clause, m.Requirement)
                    captured = holder.captured if isinstance(holder, Listener) else ()
                    parameters = (*captured, *clause.parameters)
                    questions.test(
                        clause, holder.origin, parameters, clause.condition, clause.guard
                    )

    def _ask(self, key: object, *arguments: Any) -> Any:
        return self._setup.ask(self._game, self._answers[key], *arguments)

    def _restrictions(self, move: Move) -> Iterator[_Restriction]:
        hooks, arguments = self._setup.plan.hooks, self.candidates[move]
        given = arguments[: len(arguments) - len(move.args)]
        for stage in hooks.stages("requires", move.action):
            records: list[Record] = [()] if isinstance(stage, Direct) else self._ask(stage, *given)
            for record in records:
                holder = stage if isinstance(stage, Direct) else hooks.listeners[record[0]]
                assert isinstance(holder.clause, m.Requirement)
                yield _Restriction(holder, holder.clause, record)

    def _notes(self, restriction: _Restriction, move: Move) -> Any:
        return self._ask(restriction.clause, *restriction.record[1:], *self.candidates[move])

    def of(self, move: Move) -> list[Reason]:
        """Empty if no rule forbids the candidate."""
        game, hooks = self._game, self._setup.plan.hooks
        if self._setup.plan.families[move._family].action is None:
            return []
        reasons = [
            Reason(origin.name, term(origin.sentence))
            for origin, clause in hooks.once_actions.get(move.action, [])
            if (hooks.once_sites[clause], None, self._seat) in game._marks
        ]
        restrictions = list(self._restrictions(move))
        firm = [one for one in restrictions if not one.clause.if_able]
        for restriction in firm:
            try:
                notes = self._notes(restriction, move)
            except Exception:
                # A rule may count on an earlier one to have barred the move.
                if not reasons:
                    raise
            else:
                if notes is not None:
                    reasons.append(self._reason(restriction, move, notes))
        if len(firm) < len(restrictions):
            reasons += self._unable(move, firm, restrictions, bool(reasons))
        return reasons

    def of_all(self, family: plan.Family, legal: Sequence[Move]) -> list[Reason]:
        """The rules that bar a whole run of amounts, if some do."""
        own = [move for move in self.candidates if move._family == family.number]
        offered = {move._family for move in shortlist(legal, 2)}
        if not own or family.name not in self.amounts or family.number in offered:
            return []
        last = [reason.rule for reason in self.of(own[-1])]
        return [reason for reason in self.of(own[0]) if reason.rule in last]

    def _unable(
        self, move: Move, firm: list[_Restriction], restrictions: list[_Restriction], barred: bool
    ) -> Iterator[Reason]:
        """An `if able` counts only where it leaves some move."""
        left = [other for other in self.candidates if other._family == move._family and not barred]
        for restriction in [*firm, *(one for one in restrictions if one.clause.if_able)]:
            passing = [other for other in left if self._notes(restriction, other) is None]
            if passing or not restriction.clause.if_able:
                left = passing
            if passing and restriction.clause.if_able:
                notes = self._notes(restriction, move)
                if notes is not None:
                    yield self._reason(restriction, move, notes)

    def _unless_blind(self, move: Move, notes: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """What a rule read of the picks may tell of a card that the seat does not see."""
        parameters = self._setup.plan.families[move._family].parameters
        picks = self.candidates[move][len(self.candidates[move]) - len(parameters) :]
        cards = (
            card
            for one, pick in zip(parameters, picks, strict=True)
            for card in self._setup.words.cards_in(pick, one.binder.local.type)
        )
        return notes if all(map(self._visible, cards)) else []

    def _visible(self, card: int) -> str | None:
        setup, where, values = self._setup, self._game._w, self._game._s
        is_seen = card >= 0 and setup.layout.sees_card(self._seat, card, where, values)
        return setup.words.openly(values)(card) if is_seen else None

    def _reason(
        self, restriction: _Restriction, move: Move, notes: list[tuple[int, Any]]
    ) -> Reason:
        holder, clause, record = restriction
        setup, sentence = self._setup, term(holder.origin.sentence)
        if isinstance(holder, Listener) and holder.rule and holder.rule.this:
            captured = dict(zip(holder.captured, record[1:], strict=True))
            name = self._visible(captured[holder.rule.this])
            if name is None and not holder.until:
                return Reason(None, say("A hidden card forbids it."))
            words = {
                local.name: VOICE.said(setup.words.said(value, local.type, self._visible))
                for local, value in captured.items()
            }
            if holder.origin.kind == "ability":
                sentence = fill(sentence, words)
                if name:
                    sentence = say("{card}: {result}", card=term(name), result=sentence)
        parts, me = compared(clause.condition), clause.parameters[0]
        told = [
            (index, value)
            for index, value in self._unless_blind(move, notes)
            if not reads_hidden(parts[index], {me}, setup.model, setup.plan.hooks)
            and setup.plan.secret_locals.isdisjoint(free_locals(parts[index]))
        ]
        values = setup.words.compared(clause.condition, told, self._visible)
        known = dict(zip(clause.parameters, self.candidates[move], strict=False))
        plain = facts(clause.condition, told, known, setup.words, self._visible)
        return Reason(holder.origin.name, sentence, values, list(plain))


def why_not(
    game: Running, frame: Record, seat: int, text: str, legal: Sequence[Move]
) -> list[Reason]:
    """For a seat that is to move, and a text that is none of its moves."""
    if seat == CHANCE:
        return [Reason(None, say("`{move}` is not a possible outcome.", move=text))]
    refusals = Refusals(game, frame, seat, legal, text)
    meant = [move for move in refusals.candidates if move == text]
    meant = meant or same_cards(text, refusals.candidates)
    meant = meant or [*filter(None, [but_for_commas(text, refusals.candidates)])]
    meant = meant or [move for move in refusals.candidates if move.startswith(f"{text} (")]
    if allowed := [f"`{move}`" for move in meant if move in legal]:
        return [Reason(None, say("Say which: {moves}.", moves=one_of(allowed)))]
    if meant and (reasons := refusals.of(meant[0])):
        return reasons
    families = {option.family.name: option.family for option in refusals.ask.options}
    family = families.get(text.partition(" ")[0])
    if family is None:
        offered = in_a_row(
            dict.fromkeys(action_in_words(move.action) for move in shortlist(legal, 2))
        )
        return [
            Reason(
                None,
                say(
                    "`{move}` is not on offer now. The choice is between: {actions}.",
                    move=text,
                    actions=offered,
                ),
            )
        ]
    if reasons := refusals.of_all(family, legal):
        return reasons
    if isinstance(numbers := refusals.amounts.get(family.name), range) and len(numbers) > 2:
        gaps: dict[str, object] = {"low": numbers[0], "high": numbers[-1], "step": numbers.step}
        gaps |= {"action": action_in_words(family.name)}
        if numbers.step > 1:
            return [
                Reason(None, say("`{action}` takes {low} to {high}, in steps of {step}.", **gaps))
            ]
        return [Reason(None, say("`{action}` takes {low} to {high}.", **gaps))]
    if len(refusals.candidates) > limits.LEGAL_MOVES:
        return [Reason(None, say("`{move}` is not a legal move.", move=text))]
    binders = family.action.chosen if family.action else ()
    takes = ", then ".join(f"`{one.local.name} in {one.source.span.text}`" for one in binders)
    note = f"`{family.name}` takes {takes}." if takes else ""
    return [Reason(None, say("`{move}` is not among the choices.", move=text), note=note)]


def barred_moves(game: Running, frame: Record, seat: int) -> list[str]:
    """For a seat that must choose, and cannot."""
    refusals = Refusals(game, frame, seat, ())
    moves = list(refusals.candidates)[:_MOST_MOVES_EXPLAINED]
    return [f"`{move}` is barred by {reason}" for move in moves for reason in refusals.of(move)]
