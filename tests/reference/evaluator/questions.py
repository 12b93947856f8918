"""How running rules wait for a move.

Whatever can wait is a Python generator. It yields a `Question` for each seat that may move, and is
sent the seat that moved and its `Move`.
"""

from attrs import define, evolve, frozen

from tests.reference.evaluator.state import Card, Failure

CHANCE = -1


@frozen
class Move:
    """Every copy of a card has a move of its own. An outcome of chance has no `action`.

    A long run of amounts is one `Move`, whose only argument is a `range`.
    """

    action: str | None
    arguments: tuple = ()
    types: tuple = ()
    given: tuple = ()
    looking: bool = False
    # Its list was made earlier. A card that has moved since may keep its name, or be `elsewhere`.
    fixed: bool = False

    @property
    def amounts(self):
        return next((one for one in self.arguments if isinstance(one, range)), None)


@define(eq=False)
class Question:
    list_moves: object
    phases: tuple
    at_once: bool = False


@define(eq=False)
class Event:
    """An event whose `before` reactions are running."""

    cancelled: bool = False


@frozen
class Place:
    """Where in the game a statement runs."""

    source: str = "main"  # The rule, phase or action that it stands in.
    this: Card | None = None  # The card whose rule it stands in.
    phases: tuple = ()  # Those that are running, outermost first.
    cancellable: Event | None = None
    depth: int = 0
    part: int | None = None  # Inside `at once`, the seat whose part this is,
    outside: int = 0  # and how many of the phases began outside.

    def but(self, **changes):
        return evolve(self, **changes)


def ask(seat, list_moves, place):
    if place.part is not None and seat not in (place.part, CHANCE):
        raise Failure("asks-another-player")
    shared = place.phases if place.part is None else place.phases[: place.outside]
    _, move = yield {seat: Question(list_moves, shared, at_once=seat == place.part)}
    return move
