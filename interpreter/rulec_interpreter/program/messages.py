"""Each failure of a running game, in words. `docs/errors/running.md` has an entry for each code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulec_dsl import limits
from rulec_dsl.words import player_name
from rulec_interpreter.errors import Reason
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.runtime.piles import POSITIONS


class Wording(NamedTuple):
    code: str
    message: str
    help: str = ""


_STEPS = f"One move ran for more than {limits.STEPS_PER_MOVE:,} steps."
_TEST_FIRST = "Test with `is not empty` first."

# The gaps take the failure's details, as `_details` gives them.
WORDINGS = {
    Failure.OUT_OF_RANGE: Wording(
        "out-of-range",
        "{0} would be {1}, but it must be {2}.",
        "Stop this from happening, widen the range, or add a rule that says `is {2}`.",
    ),
    Failure.DIVISION_BY_ZERO: Wording("division-by-zero", "This divides by zero."),
    Failure.EMPTY_LIST: Wording("empty-list", "There is no `{0}` of an empty list.", _TEST_FIRST),
    Failure.NOTHING_TO_ROLL: Wording("empty-list", "Chance has nothing to choose from."),
    Failure.NO_SUCH_ITEM: Wording("no-such-item", "There is no item {0} in a list of {1}."),
    Failure.NOT_IN_LIST: Wording(
        "not-in-list", "The item is not in the list.", "Test with `in` first."
    ),
    Failure.NOT_IN_CHART: Wording(
        "not-in-chart", "This chart has no row for {0}.", "Add a row that covers it."
    ),
    Failure.ABSENT: Wording("nothing", "`{0}` is nothing here.", "Test it again after it changes."),
    Failure.OTHER_KIND: Wording(
        "nothing",
        "`{0}` is another kind of card than when it was tested.",
        "Test it again after it changes, or keep it with `let`.",
    ),
    Failure.NO_SUCH_SEAT: Wording(
        "no-such-seat", "This game has no {0}.", "Test `count(players)` first."
    ),
    Failure.WRONG_KIND: Wording(
        "wrong-kind", '"{0}" is a {1}, and cannot lie in `{2}`, a pile of {3}.'
    ),
    Failure.HOLDS_ITSELF: Wording("card-holds-itself", '"{0}" cannot lie in itself.'),
    Failure.BESIDE_ITSELF: Wording("beside-itself", "A card cannot be moved {0} itself."),
    Failure.NO_OWNER: Wording(
        "no-owner",
        "This card lies on the table, so it has no `owner`.",
        "Say whom its pile is in play for: `in play for players`. That does not reach the cards "
        "inside its cards, or the `if` of an effect that `effects(…)` lists.",
    ),
    Failure.OFF_GRID: Wording(
        "off-grid", "The grid has no space {0},{1}.", "Choose among `spaces(…)`, or test with `in`."
    ),
    Failure.SPACE_TAKEN: Wording(
        "space-taken", "There is already a card at {0},{1}.", "Choose among `free_spaces(…)`."
    ),
    Failure.NEEDS_SPACE: Wording(
        "off-grid", "`{0}` is a grid, so a card needs a space on it.", "Add `at` and a space."
    ),
    Failure.GRID_SHUFFLED: Wording("off-grid", "A grid cannot be shuffled."),
    Failure.PILE_ON_CARD: Wording(
        "cannot-choose", "A move cannot name a pile that lies on a card.", "Choose the card."
    ),
    Failure.NOT_A_GRID: Wording("off-grid", "`{0}` is a pile, and not a grid."),
    Failure.NO_SUCH_ENTRY: Wording("no-such-item", "There is no {0} among {1} to {2}."),
    Failure.BAD_STEP: Wording("out-of-range", "The step would be {0}, but it must be at least 1."),
    Failure.READS_ITSELF: Wording(
        "too-deep",
        f"`{{0}}` has read itself more than {limits.RECURSION_DEPTH} deep.",
        "Give it a case in which it stops, and bring its arguments nearer to that each time.",
    ),
    Failure.TOO_MANY_AMOUNTS: Wording(
        "too-many-moves",
        f"A test would have to try over {limits.LIST_LENGTH:,} amounts for this choice.",
        "Say what is allowed in the range itself, `n in least to most by step`, which can be of "
        "any size. A rule that does not read the amount costs nothing either.",
    ),
    Failure.NO_FIRST_OWNER: Wording(
        "no-owner",
        "This card has never lain in a player's pile, so it has no `first_owner`.",
        "Give a fallback: `card.first_owner otherwise p`.",
    ),
    Failure.NO_FACE_DOWN: Wording(
        "no-face-down",
        "Everybody sees the cards in `{0}`, so none can lie face down.",
        "Say who may look: add `, face down seen by owner` or `by nobody` to the pile.",
    ),
    Failure.BECOMES_OTHER_KIND: Wording(
        "wrong-kind",
        '"{0}" is a {1}, and cannot become "{2}", a {3}.',
        "A card keeps its kind. Test the kinds first, or `remove` it and `create` the other.",
    ),
    Failure.ONE_SIDED: Wording(
        "one-sided", '"{0}" has no other side.', "Name one in its row, or test for it first."
    ),
    Failure.BESIDE_REMOVED: Wording(
        "beside-removed", "A card cannot be moved next to one that has left the game."
    ),
    Failure.TOO_MANY_CARDS: Wording(
        "too-many-cards",
        f"A game may have at most {limits.CARDS_IN_GAME:,} cards, with all that were ever created.",
        "Look for a rule that keeps creating them.",
    ),
    Failure.NO_MOVE: Wording("no-legal-move", "{0} must choose, but has no legal move.", "{1}"),
    Failure.CANNOT_PAY: Wording(
        "cannot-pay",
        "{0} must be paid, but the sources have only {1}.",
        "Add a rule that `requires` enough before the payment starts.",
    ),
    Failure.CHOICE_OUT_OF_RANGE: Wording(
        "choice-out-of-range",
        "Chance can give {0}, but its numbers must lie between {1} and {2}.",
        "Give the fields that it reads a range, such as `0 to 5000`. A choice can span at most "
        f"{limits.LIST_LENGTH:,} numbers.",
    ),
    Failure.ASKS_ANOTHER: Wording(
        "asks-another-player",
        "{0}'s part of `at once` asks {1} to choose.",
        "Inside `at once`, only that player can be asked.",
    ),
    Failure.NESTED_PLAY: Wording("nested-play", "Simultaneous play cannot start inside `at once`."),
    Failure.ENDS_OUTSIDE: Wording(
        "ends-outside", "`{0}` began outside this `at once`, so cannot end here."
    ),
    Failure.PHASE_NOT_RUNNING: Wording(
        "phase-not-running", "`{0}` is not running, so it cannot end."
    ),
    Failure.NOTHING_TO_CANCEL: Wording(
        "nothing-to-cancel",
        "There is no event to cancel.",
        "`cancel` works only while an event's `before` reactions are running.",
    ),
    Failure.BROKEN_INVARIANT: Wording("broken-invariant", "This invariant is broken: {0}", "{1}"),
    Failure.TOO_DEEP: Wording(
        "too-deep",
        "These keep setting each other off: {0}.",
        "Give one of them a condition, or `once per`, so that the chain ends.",
    ),
    Failure.TOO_MANY_STEPS: Wording("too-many-steps", _STEPS, "Look for a loop that never ends."),
    Failure.TOO_MUCH_WORK: Wording(
        "too-many-steps",
        _STEPS,
        "It goes through too many items of lists. Look for loops inside one another, or for a "
        "long list that is made again and again.",
    ),
    Failure.TOO_MANY_CHANGES: Wording(
        "endless-game", f"The game has had over {limits.EVENTS_PER_GAME:,} changes."
    ),
    Failure.ENDLESS_GAME: Wording(
        "endless-game",
        f"The game has not ended after {limits.MOVES_PER_GAME:,} moves.",
        "Look for a loop that players can keep going for ever.",
    ),
    Failure.TOO_MANY_MOVES: Wording(
        "too-many-moves",
        f"This choice offers more than {limits.LEGAL_MOVES:,} moves.",
        "Make a big choice in several steps, such as `p chooses 1 to 4 cards in p.hand`.",
    ),
    Failure.TOO_MANY_CANDIDATES: Wording(
        "too-many-moves",
        f"Over {limits.LIST_LENGTH:,} picks are left to compare for this choice.",
        "`if able` weighs all that the other rules allow. Make a big choice in several steps.",
    ),
    Failure.LIST_TOO_LONG: Wording(
        "list-too-long", f"This list would have over {limits.LIST_LENGTH:,} items."
    ),
    Failure.IMPOSSIBLE_OUTCOME: Wording("impossible-outcome", "Chance can give {0}, not {1}."),
    Failure.NO_SUCH_CARD: Wording(
        "no-such-card", 'This game has no "{0}".', "Lay one out under `given`."
    ),
}
NUMBER_TOO_LARGE = Wording("number-too-large", f"{{0}} would pass the limit of ±{limits.NUMBER:,}.")
TOO_LARGE = Wording("too-large", "This is too large, or nested too deeply, to be run.")
UNEXPECTED = Wording(
    "unexpected",
    "rulec could not run these rules ({0}: {1}).",
    "The fault is rulec's own. Please report it, with the ruleset.",
)


def worded(failure: Failure, details: Sequence[Any], layout: Layout) -> Wording:
    is_huge = failure is Failure.OUT_OF_RANGE and abs(details[1]) > limits.NUMBER
    wording = NUMBER_TOO_LARGE if is_huge else WORDINGS[failure]
    return filled(wording, *_details(failure, details, layout))


def filled(wording: Wording, *gaps: object) -> Wording:
    return Wording(wording.code, wording.message.format(*gaps), wording.help.format(*gaps))


def _details(failure: Failure, details: Sequence[Any], layout: Layout) -> Sequence[object]:
    match failure, details:
        case Failure.OUT_OF_RANGE, (words, value, low, high):
            return words, value, f"at least {low}" if value < low else f"at most {high}"
        case Failure.WRONG_KIND, (face, number):
            pile = layout.piles[number]
            takes = " or ".join(sorted(pile.kinds))
            return layout.names[face], layout.kinds[face], pile.field.name, takes
        case ((Failure.HOLDS_ITSELF | Failure.ONE_SIDED), (face,)):
            return [layout.names[face]]
        case Failure.BECOMES_OTHER_KIND, (face, other):
            return layout.names[face], layout.kinds[face], layout.names[other], layout.kinds[other]
        case ((Failure.NO_FACE_DOWN | Failure.NEEDS_SPACE | Failure.NOT_A_GRID), (number,)):
            return [layout.piles[number].field.name]
        case Failure.BESIDE_ITSELF, (position,):
            return [POSITIONS[position]]
        case Failure.NO_SUCH_SEAT, (seat,):
            return [player_name(seat)]
        case Failure.NO_MOVE, (_, seat, *barred):
            help = "\n".join(barred) or "There is nothing to choose from. Test for that first."
            return player_name(seat), help
        case Failure.ASKS_ANOTHER, (seat, asked, _):
            return player_name(seat), player_name(asked)
        case ((Failure.ENDS_OUTSIDE | Failure.PHASE_NOT_RUNNING), (phase,)):
            return [list(layout.model.phases)[phase]]
        case Failure.BROKEN_INVARIANT, (invariant, values):
            compared = Reason(None, "", values).compared
            return invariant.sentence, f"Here {compared}." if values else ""
        case Failure.IMPOSSIBLE_OUTCOME, (possible, wanted):
            return ", ".join(possible), wanted
    return details
