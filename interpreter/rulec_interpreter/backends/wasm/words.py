"""How values lie in memory.

Every value is one 64-bit word. A number is itself, and a float is its bits, so no arithmetic tests
or strips a tag. An address is the low half of a word whose high half no number or float has. Only
freeing memory, and comparing what the runtime calls `Any`, ever look at that half.

All that has an address starts with one header, of four 32-bit parts. Its items follow the header
until it outgrows that room.
"""

# Nothing is address 0, where a header of zeros lies, so it reads as empty.
NOTHING = 0x7FF4 << 48
# An object that no code looks into.
UNREAD = NOTHING + 8
WORD = 8

LENGTH, DATA, ROOM, SORT = 0, 4, 8, 12
HEADER = 16

# The sorts. A tuple holds nothing that can change. A range may have no items yet: see `spelt_out`.
# `MANY` is `ManyMoves`, with a list of moves and `AMOUNTS` as its one item. `MOVED` lasts only
# while memory is tidied. Each class has a sort from `OBJECT` on.
TUPLE, LIST, RANGE, MANY, AMOUNTS, MOVED, SET, DICT, OBJECT = range(9)

# A set or a dict is a list of keys. As much room again holds the values, and in a large one as much
# again the index. The word after the header says how many keys the index has caught up with.
INDEXED = HEADER
KEYS = HEADER + WORD
SMALL_DICT = 8

# A move with at most one number for a key is that number, this bit, and its family. Any other is a
# tuple of its family and its keys.
HAS_KEY = 1 << 20
KEY_SHIFT = 21

# The start of memory: a call's arguments, first free address, result and furthest address; the
# hash's state; a stamp for each small number; and the tables' words.
ARGUMENTS, FREE, RESULT, FURTHEST = 32, 40, 48, 56
SPONGE = 64
STAMPS = SPONGE + 256
STAMPED = 1 << 15
SLOTS = STAMPS + 4 * STAMPED

# Pages that are never touched cost nothing. A call that needs more is left to Python.
PAGES = 4096
# Where the items of a `MANY` are said to be, so that code which takes it for a list traps.
NOWHERE = 1 << 30
