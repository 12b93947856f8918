"""A whole game on the reference evaluator."""

from attrs import evolve

from rulec_dsl import model as m
from tests.reference.evaluator import events, rules
from tests.reference.evaluator.chance import Manual, Seeded
from tests.reference.evaluator.piles import lay_out
from tests.reference.evaluator.questions import CHANCE, Place
from tests.reference.evaluator.state import Failure, World


class Game:
    """A move is played by its position in `moves(seat)`. Starting, too, can raise `Failure`."""

    def __init__(self, model, players, seed, options, manual=False, invariants=True, reached=None):
        self.model, self.players, self.seed = model, players, seed
        self.manual, self.invariants, self.asked_for = manual, invariants, options
        self.options = {
            name: _constant(options[name], option.type, model)
            if name in options
            else option.default
            for name, option in model.options.items()
        }
        self.reached = set() if reached is None else reached
        self._play_from_start([])

    def _play_from_start(self, history):
        chance = Manual() if self.manual else Seeded(self.seed)
        world = self.world = World(self.model, self.players, self.options, chance, self.invariants)
        world.reached = self.reached
        lists = self.model.deck_lists
        lay_out(world, [lists[seat % len(lists)] for seat in world.seats if lists])
        self.history, self.questions = [], {}
        self._rules = self._whole_game()
        self._go_on(None)
        for earlier in history:
            self.play(*earlier)

    def _whole_game(self):
        world = self.world
        try:
            yield from events.run_phase("main", (), Place(), world)
        except events.GameEnded:
            return
        world.winners = tuple(s for s in world.seats if world.scores[s] == max(world.scores))

    def _go_on(self, answer):
        self._listed = {}
        self.world.statements_run = 0
        try:
            self.questions = self._rules.send(answer)
        except StopIteration:
            self.questions = {}
        listed = self.waiting
        if any(question.at_once for question in self.questions.values()):
            # The other players' moves fail only when they are next listed.
            listed = answer[:1] if answer and answer[0] in listed else listed[:1]
        for seat in listed:
            self.moves(seat)
        if CHANCE not in self.questions:
            rules.check_invariants("always", self.world)
        if self.over:
            rules.check_invariants("end", self.world)

    @property
    def over(self):
        return not self.questions

    @property
    def waiting(self):
        return tuple(sorted(self.questions))

    @property
    def phases(self):
        return next((question.phases for question in self.questions.values()), ())

    def moves(self, seat):
        if seat not in self._listed:
            self.world.values_read = {}
            try:
                moves = self.questions[seat].list_moves()
            finally:
                self.world.values_read = None
            if not moves:
                raise Failure("no-legal-move")
            self._listed[seat] = moves
        return self._listed[seat]

    def play(self, seat, position, nth=0):
        """A move that fails leaves the game as it was. `nth` picks among a run of amounts."""
        try:
            self.play_or_break(seat, position, nth)
        except Failure:
            self._play_from_start(self.history)
            raise

    def play_or_break(self, seat, position, nth=0):
        move = self.moves(seat)[position]
        if move.amounts:
            move = evolve(move, arguments=(move.amounts[nth],))
        self._go_on((seat, move))
        self.history.append((seat, position, nth))


def _constant(value, type, model):
    return model.enums[type.name].members.index(value) if isinstance(type, m.EnumType) else value
