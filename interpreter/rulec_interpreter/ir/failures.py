"""The ways in which a rule can fail. Each is put into words in `program/messages.py`."""

from __future__ import annotations

from enum import Enum, auto


class Failure(Enum):
    """After each, what the failure carries."""

    OUT_OF_RANGE = auto()  # words, value, low, high
    DIVISION_BY_ZERO = auto()
    EMPTY_LIST = auto()  # the function's name
    NOTHING_TO_ROLL = auto()
    NO_SUCH_ITEM = auto()  # position, length
    NOT_IN_LIST = auto()
    NOT_IN_CHART = auto()  # key
    ABSENT = auto()  # words
    OTHER_KIND = auto()  # words
    NO_SUCH_SEAT = auto()  # seat
    WRONG_KIND = auto()  # face, pile
    HOLDS_ITSELF = auto()  # face
    BESIDE_ITSELF = auto()  # position
    OFF_GRID = auto()  # column, row
    SPACE_TAKEN = auto()  # column, row
    NEEDS_SPACE = auto()  # pile
    NOT_A_GRID = auto()  # pile
    GRID_SHUFFLED = auto()
    PILE_ON_CARD = auto()
    NO_SUCH_ENTRY = auto()  # number, the first, the last
    BAD_STEP = auto()  # step
    READS_ITSELF = auto()  # the value's name
    TOO_MANY_AMOUNTS = auto()
    NO_OWNER = auto()
    NO_FIRST_OWNER = auto()
    NO_FACE_DOWN = auto()  # pile
    BECOMES_OTHER_KIND = auto()  # the face that it has, the face that it would take
    ONE_SIDED = auto()  # face
    BESIDE_REMOVED = auto()
    TOO_MANY_CARDS = auto()
    NO_MOVE = auto()  # frame, seat, and once it is explained, what bars each move
    CANNOT_PAY = auto()  # due, what there is
    CHOICE_OUT_OF_RANGE = auto()  # number, low, high
    ASKS_ANOTHER = auto()  # whose part it is, who is asked, the step that asks
    NESTED_PLAY = auto()
    ENDS_OUTSIDE = auto()  # phase
    PHASE_NOT_RUNNING = auto()  # phase
    NOTHING_TO_CANCEL = auto()
    BROKEN_INVARIANT = auto()  # the invariant, what it compared
    TOO_DEEP = auto()
    TOO_MANY_STEPS = auto()
    TOO_MUCH_WORK = auto()
    TOO_MANY_CHANGES = auto()
    ENDLESS_GAME = auto()
    TOO_MANY_MOVES = auto()
    TOO_MANY_CANDIDATES = auto()
    LIST_TOO_LONG = auto()
    IMPOSSIBLE_OUTCOME = auto()  # the possible ones, the wanted one
    NO_SUCH_CARD = auto()  # name
