"""What a traced game records. Each event is a tuple that starts with one of these numbers.

Recording is all that a traced move costs. Knowledge, logs and the ledger are worked out from the
events when somebody asks.

A *spot* is a pile or, in a game where cards are turned, three times a pile plus how the card lies.
"""

MOVE = 0  # seat, move, chosen values
SEAL = 1  # seat, move
REVEAL = 2  # a tuple of (seat, move, chosen values)
CARD = 3  # card, pile
CARDS = 4  # a tuple of (cards, spot), all at one instant. Turning a card is such a move too
SHUFFLE = 5  # pile
SET = 6  # scope, field, holder, index, value
SHOW = 7  # cards, seats or None
TELL = 8  # template, values, each card's (pile, position), seats or None
CHANCE = 9  # type, value
SCORE = 10  # seat, rule, points
RULE = 11  # rule, its card or None: a reaction or effect began, and did something
UNSEEN = 12  # a card if it was reset: something happened that shows nothing by itself
OVER = 13  # scores, winners
PLACE = 14  # the span of the events that follow. Only a build for finding leaks has it
CREATE = 15  # card, face, spot
TRANSFORM = 16  # card, face, whether it flipped
GRANT = 17  # card, the statement, the ability's arguments
SPACE = 18  # card, the space of a grid that it has just come to
VACATED = 19  # the space of a grid that a card is about to leave
SET_AGAIN = 20  # field, card: a hidden card's field was set to what it was
SHOW_FIELD = 21  # scope, field, holder, index, value, seats or None
SECRET_CHANCE = 22  # type, value, family
SECRET_SCORING = 23  # points may now be given that depend on something hidden
SECRET_SETTING = 24  # a card field's name: something hidden now decides whether it is set unseen
EDIT = 25  # what follows is done by the host's hand
RULE_ENDS = 30  # the innermost of the rules that began has ended
STRETCH = 31  # the seat whose stretch of `at once` begins, or None when all are over
UNWOUND = 32  # the frame that goes on after a phase was ended from within
# Only the code of an explanation has these.
VALUE = 40  # the value that is about to be worked out, and its arguments
BASE = 41  # its base
CHANGED = 42  # what holds a clause, the names that it has captured, its amount, the new total
VALUE_ENDS = 43
LASTING_READ = 44  # the batch of `until`s that is about to be gathered

# One of these starts each entry of the history.
TURNS = (MOVE, SEAL, EDIT)
# These tell which rules are running.
RUNNING = frozenset([RULE, RULE_ENDS, STRETCH, UNWOUND])
