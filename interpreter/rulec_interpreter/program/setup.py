"""Compiled code, bound to the cards and options of one set of settings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.layout.holdings import pointing_slots
from rulec_interpreter.lower.context import Binding, ModuleContext
from rulec_interpreter.lower.plan.mentions import mention
from rulec_interpreter.lower.plan.nodes import OUTER_EVENT, Ask
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.steps import Export
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.moves.tables import MoveSpace
from rulec_interpreter.moves.words import Words
from rulec_interpreter.program.compiler import Compiler, scale_of
from rulec_interpreter.program.example_opening import ExampleOpening
from rulec_interpreter.program.failures import explained
from rulec_interpreter.program.settings import Settings, example_called
from rulec_interpreter.program.starting_cards import lay_out
from rulec_interpreter.runtime import control, simultaneous
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.durations import end_of, start_of
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.kept_chance import waiting_cards
from rulec_interpreter.runtime.state import (
    GAME_END,
    KEEPS,
    NOBODY_SEALS,
    NONE,
    STRETCH_END,
    Grant,
    Machine,
    State,
)
from rulec_interpreter.runtime.strategies import Strategy

_T = TypeVar("_T")
Answers = Mapping[Hashable, Callable[..., Any]]
_MOST_TEXTS_KEPT = 256


class Components:
    """What all builds have in common, for one set of settings."""

    def __init__(self, compiler: Compiler, settings: Settings, tables: Mapping[str, str]) -> None:
        self.compiler = compiler
        self.settings = settings
        self.tables = tables
        self.plan = compiler.plan(settings.chance)
        self.layout = lay_out(compiler, settings)
        cards = limits.CARDS_IN_GAME if self.layout.living.creates else len(self.layout.where)
        self.scale = scale_of(settings.players, cards, settings.extra is not None)
        self.moves = MoveSpace(self.plan, self.layout)
        self.words = Words(self.layout, self.plan.hooks)
        self.binding = Binding(self.layout, self.moves)
        self._setups: dict[Tracing, Setup] = {}
        self._answers: dict[Hashable, Answers] = {}
        self._recent: dict[Hashable, Any] = {}
        # Those of the rules as they are written, where a host's edit has widened these.
        self.unedited = self

    def lately(self, key: Hashable, build: Callable[[], _T]) -> _T:
        """Keeps what is made from a host's text. The oldest are forgotten."""
        with self.compiler.lock:
            found: _T = self._recent.pop(key) if key in self._recent else build()
            self._recent[key] = found
            if len(self._recent) > _MOST_TEXTS_KEPT:
                del self._recent[next(iter(self._recent))]
            return found

    def setup(self, tracing: Tracing) -> Setup:
        return self._setups.get(tracing) or self._setups.setdefault(tracing, Setup(self, tracing))

    def answers(self, topic: Hashable, write: Callable[[Questions], None]) -> Answers:
        """The functions that `write` asks for. They are written when first needed."""
        if topic not in self._answers:
            compiler = self.compiler

            def build() -> Any:
                context = ModuleContext(self.layout.slots, self.plan.hooks, self.scale)
                return compiler.questions(context, write)

            compiled = compiler.once((self.scale, self.settings.chance, Questions, topic), build)
            self._answers[topic] = compiled.bind(self.binding).exports
        return self._answers[topic]


class Setup(Machine):
    """One build of a game, ready to run."""

    def __init__(self, components: Components, tracing: Tracing) -> None:
        self.components = components
        self.traced = tracing is not Tracing.OFF
        self.layout = components.layout
        self.plan = components.plan
        self.moves = components.moves
        self.words = components.words
        self.model = self.layout.model
        # The card that an example means by each name.
        self.named: dict[str, int] = {}
        # Filled as they are used.
        self.strategies: dict[str, Strategy] = {}
        self.rules = list(self.model.rules)
        self.amounts = [table.amounts is not None for table in self.moves.tables]
        self._runners: dict[Hashable, Any] = {}
        self._link(tracing)
        self._describe_shapes()
        self._describe_cards()
        self._after_moves = [
            (number, one.timing == "end")
            for number, one in enumerate(self.model.invariants)
            if one.timing in ("always", "end")
        ]
        # How the cards lie before the game begins.
        self.opening: Layout | ExampleOpening = self.layout
        self.example: ExampleOpening | None = None
        if (title := components.settings.example) is not None:
            example = example_called(self.model, title)
            self.opening = self.example = ExampleOpening(self._scratch(), self, example)
            self.beginnings["main"] = self.example.begin

    def _scratch(self) -> Running:
        """A state with no game, for laying cards out in."""
        state, layout = Running(), self.layout
        state._setup, state._events, state._lasting, state._marks = self, None, (), frozenset()
        state._s, state._w = layout.values[:], layout.where[:]
        state._P = [cards[:] for cards in layout.contents]
        state._steps, state._changes = STEPS_PER_MOVE, limits.EVENTS_PER_GAME
        state._work, state._fired = WORK_PER_MOVE, None
        return state

    def _link(self, tracing: Tracing) -> None:
        components, shapes = self.components, range(len(self.plan.shapes))
        compiled = components.compiler.game(components.scale, components.settings.chance, tracing)
        steps, exports = compiled.bind(components.binding)
        steps[GAME_END] = control.finish_by_score
        steps[STRETCH_END] = simultaneous.end_stretch
        steps[NOBODY_SEALS] = simultaneous.resume_unsealed
        if self.plan.after_edit:
            steps[self.plan.after_edit] = control.ask_again
        self.steps = [steps.get(shape) or exports.get((Export.RESUME, shape)) for shape in shapes]
        listings: list[Any] = [exports.get((Export.LIST, shape)) for shape in shapes]
        self.listings = listings
        self.decoders = [exports.get((Export.UNSEAL, shape)) for shape in shapes]
        self.lookers = [exports[Export.LOOK_BACK, at] for at in self.plan.hooks.pasts.values()]
        phases = ((name, exports.get((Export.BEGIN, name))) for name in self.model.phases)
        self.beginnings = {name: begin for name, begin in phases if begin}
        self.main = self.beginnings.get("main")

    def _describe_shapes(self) -> None:
        shapes = self.plan.shapes
        phases = {name: number for number, name in enumerate(self.model.phases)}
        self.frame_phases = [phases[shape.phase] if shape.phase else NONE for shape in shapes]
        self.open_events = [
            tuple(index for index, one in enumerate(shape.locals, 2) if one.name == OUTER_EVENT)
            for shape in shapes
        ]
        self.skips = [NONE] * len(shapes)
        for shape, step in self.plan.pauses.items():
            if isinstance(step.exit, Ask) and step.exit.sealed and step.exit.sealed.is_claim:
                self.skips[shape] = step.exit.sealed.shapes[-1]
        self.endings = [NONE] * len(shapes)
        for shape, until in self.plan.hooks.durations.items():
            if until.phase and not until.arguments:
                moment = start_of if until.next_start else end_of
                self.endings[shape] = moment(phases[until.phase])

    def _describe_cards(self) -> None:
        """Where records and fields keep cards, and what they say of their abilities."""
        hooks, shapes, layout = self.plan.hooks, range(len(self.plan.shapes)), self.layout
        self.mentions = self.plan.mentions.by_shape
        self.pointers, self.card_pointers = [], []
        for slot, field in pointing_slots(layout, 1):
            found = mention(slot, field.type, self.plan.order.is_read(field), hooks, KEEPS)
            on_card = slot >= layout.slots.first_card
            (self.card_pointers if on_card else self.pointers).extend(filter(None, [found]))
        # An ability that no card has is no rule of this game, and gets a number that none has.
        rules = defaultdict[str | None, int](lambda: len(self.model.rules), {None: NONE})
        rules.update({name: number for number, name in enumerate(self.model.rules)})
        self.listener_rules = [len(self.model.rules) + 1 for _ in shapes]
        for shape, listener in hooks.listeners.items():
            self.listener_rules[shape] = rules[listener.origin.name]
        self.grants = [None for _ in shapes]
        for shape, grant in hooks.durations.items():
            if isinstance(grant, m.Grant):
                self.grants[shape] = Grant(
                    2 + len(grant.arguments), rules[grant.ability], grant.gains, grant.only_printed
                )

    def runner(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """Keeps a `Runner`, which takes long to compile, for as long as this build."""
        found: _T = self._runners.get(key) or self._runners.setdefault(key, make())
        return found

    def ask(self, game: State, question: Callable[..., Any], *arguments: Any) -> Any:
        """Runs code that changes nothing. It has a move's worth of work of its own."""
        work, game._work = game._work, WORK_PER_MOVE
        try:
            answer = question(game, *arguments)
        except Exception as error:
            raise self.explained(error) from None
        game._work = work
        return answer

    def explained(self, error: Exception, game: State | None = None) -> RuleFailure:
        return explained(error, self.layout, self.plan.shapes, game)

    def check_move(self, game: Running) -> None:
        """A move that waits for the host's chance is not over yet."""
        if self._after_moves and CHANCE not in game.waiting:
            for number, is_for_the_end in self._after_moves:
                if game.over or not is_for_the_end:
                    self.check_invariant(game, number, ())
        game._work_to_test = WORK_PER_MOVE

    def check_invariant(self, game: Running, number: int, arguments: tuple[Any, ...]) -> None:
        """Exempt are an example, a resample, an edited game, and one yet to take in a new card."""
        if game._base is not None or game._is_edited or self.example or waiting_cards(game):
            return
        invariant = self.model.invariants[number]
        test = self.components.answers(m.Invariant, self._write_invariants)[number]
        work, game._work = game._work, game._work_to_test
        try:
            notes = test(game, *arguments[: len(invariant.parameters)])
        except Exception as error:
            raise self.explained(error) from None
        game._work, game._work_to_test = work, game._work
        if notes is not None:
            compared = self.words.compared(invariant.condition, notes, self.words.openly(game._s))
            raise Fault(Failure.BROKEN_INVARIANT, invariant, compared)

    def _write_invariants(self, questions: Questions) -> None:
        for number, one in enumerate(self.model.invariants):
            questions.test(number, None, one.parameters, one.condition)


class Running(State):
    """A game's state, as all that stands above the runtime knows it."""

    __slots__ = ("_base", "_is_edited")

    _setup: Setup
    _is_edited: bool
    _base: Any  # the game from which the history starts, unless that is the start of a game
