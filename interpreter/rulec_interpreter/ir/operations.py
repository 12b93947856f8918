"""Every operation of the IR. A back end implements these, and nothing else."""

from __future__ import annotations

from attrs import frozen

from rulec_interpreter.ir.types import (
    BOOL,
    FRAME,
    INT,
    ITEM,
    MOVE,
    OPAQUE,
    RECORD,
    List,
    Maybe,
    Type,
)


@frozen(eq=False)
class Operation:
    """Works out a value. It changes nothing, and never fails: lowering tests first.

    `more` is the type of any further arguments. With no `result`, the expression states its own.
    A `partial` one has no meaning unless the tests before it have passed, so it may not be moved
    above them. `ticks` is what it costs, beyond being a node.
    """

    name: str
    parameters: tuple[Type, ...]
    result: Type | None = None
    more: Type | None = None
    partial: bool = False
    ticks: int = 0


@frozen(eq=False)
class Effect:
    """Changes the game, the trace, or a list that the function itself has made."""

    name: str
    parameters: tuple[Type, ...]
    more: Type | None = None
    ticks: int = 0


@frozen(eq=False)
class Register:
    """A part of a game that is neither a field nor a pile."""

    name: str
    type: Type


_ITEMS = List(ITEM, fixed=False)
_NUMBERS = List(INT, fixed=False)
# Going through a short list in one operation. A long one is paid for by its length.
_BULK = 24

ADD = Operation("add", (INT, INT), INT)
SUBTRACT = Operation("subtract", (INT, INT), INT)
MULTIPLY = Operation("multiply", (INT, INT), INT)
# Both round towards minus infinity.
DIVIDE = Operation("divide", (INT, INT), INT, partial=True)
MODULO = Operation("modulo", (INT, INT), INT, partial=True)
ABSOLUTE = Operation("absolute", (INT,), INT)

# Lists and tuples are equal item by item, and those of numbers are ordered so.
EQUAL = Operation("equal", (ITEM, ITEM), BOOL)
UNEQUAL = Operation("unequal", (ITEM, ITEM), BOOL)
LESS = Operation("less", (ITEM, ITEM), BOOL)
AT_MOST = Operation("at_most", (ITEM, ITEM), BOOL)
GREATER = Operation("greater", (ITEM, ITEM), BOOL)
AT_LEAST = Operation("at_least", (ITEM, ITEM), BOOL)
NOT = Operation("not", (BOOL,), BOOL)
# These three work out only the arguments that they need.
AND = Operation("and", (BOOL,), BOOL, more=BOOL)
OR = Operation("or", (BOOL,), BOOL, more=BOOL)
SELECT = Operation("select", (BOOL, ITEM, ITEM))
IS_NOTHING = Operation("is_nothing", (ITEM,), BOOL)
# The same value, which a test has shown to be there, or to be a card of some kind.
NARROW = Operation("narrow", (ITEM,), partial=True)
# The value of a variable that is set before it is read.
UNSET = Operation("unset", ())

LOAD = Operation("load", (INT,))
PILE = Operation("pile", (INT,))
PILE_OF = Operation("pile_of", (INT,), INT)
IS_MARKED = Operation("is_marked", (INT, Maybe(INT), Maybe(INT)), BOOL)

LIST = Operation("list", (), more=ITEM)
NEW_LIST = Operation("new_list", ())
LENGTH = Operation("length", (_ITEMS,), INT)
IS_EMPTY = Operation("is_empty", (_ITEMS,), BOOL)
AT = Operation("at", (_ITEMS, INT), partial=True)
LAST = Operation("last", (_ITEMS,), partial=True)
# `AT`, in a table with an entry for every card, pile or seat. A card that lacks a field has nothing
# in that column, which `NARROW` keeps any code from reading.
LOOK_UP = Operation("look_up", (_ITEMS, INT))
# From the first number up to, but without, the second. It takes no room until it is fixed.
RANGE = Operation("range", (INT, INT))
STEPPED = Operation("stepped", (INT, INT, INT), partial=True)
FIX = Operation("fix", (_ITEMS,), ticks=_BULK)
JOIN = Operation("join", (_ITEMS,), more=_ITEMS, ticks=_BULK)
TAKE = Operation("take", (_ITEMS, INT), ticks=_BULK)
DROP = Operation("drop", (_ITEMS, INT), ticks=_BULK)
REVERSE = Operation("reverse", (_ITEMS,), ticks=_BULK)
DISTINCT = Operation("distinct", (_ITEMS,), ticks=_BULK)
# Each item, looked up in a table.
TRANSLATE = Operation("translate", (_ITEMS, _NUMBERS), ticks=_BULK)
CONTAINS = Operation("contains", (_ITEMS, ITEM), BOOL, ticks=_BULK)
SUM = Operation("sum", (_NUMBERS,), INT, ticks=_BULK)
LEAST = Operation("least", (_NUMBERS,), INT, partial=True, ticks=_BULK)
GREATEST = Operation("greatest", (_NUMBERS,), INT, partial=True, ticks=_BULK)

TUPLE = Operation("tuple", (), more=ITEM)
MAKE_RECORD = Operation("record", (INT,), RECORD, more=ITEM)
EXTEND_RECORD = Operation("extend_record", (RECORD,), RECORD, more=ITEM)
# Of a tuple or a record. Field 0 of a record is its shape.
FIELD = Operation("field", (OPAQUE, INT), partial=True)

# A family's table gives the move for a key: one pick's number, or a tuple of those.
MOVE_FOR = Operation("move_for", (OPAQUE, ITEM), MOVE, partial=True)
FAMILY = Operation("family", (MOVE,), INT)
KEY = Operation("key", (MOVE, INT), partial=True)

STORE = Effect("store", (INT, ITEM))
REMOVE_CARD = Effect("remove_card", (INT, INT), ticks=4)
REMOVE_TOP = Effect("remove_top", (INT, INT), ticks=4)
# These three also note where each card now lies.
PUT_LAST = Effect("put_last", (INT, INT))
PUT_FIRST = Effect("put_first", (INT, INT), ticks=4)
PUT_ALL_LAST = Effect("put_all_last", (INT, _NUMBERS), ticks=_BULK)
APPEND = Effect("append", (_ITEMS, ITEM))
APPEND_ALL = Effect("append_all", (_ITEMS, _ITEMS), ticks=_BULK)
EMIT = Effect("emit", (OPAQUE,))
# Counts that a rule decided something.
CREDIT = Effect("credit", (INT,))

PAUSED = Register("paused", FRAME)
SEAT = Register("seat", INT)
WAITING = Register("waiting", List(INT))
LASTING = Register("lasting", List(RECORD))
# The three budgets, which `Spend` counts down.
STEPS = Register("steps", INT)
WORK = Register("work", INT)
CHANGES = Register("changes", INT)
