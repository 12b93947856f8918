"""The built-in functions of plain values, and the operators."""

import operator
from itertools import combinations
from math import comb

from tests.reference.evaluator import grids
from tests.reference.evaluator.state import Failure, check_length, within_limit


def _some(items):
    if not items:
        raise Failure("empty-list")
    return items


def _divisor(number):
    if number == 0:
        raise Failure("division-by-zero")
    return number


def _add(left, right):
    if isinstance(left, tuple):
        check_length(len(left) + len(right))
    return within_limit(left + right)


def _item(items, position):
    if not 1 <= position <= len(items):
        raise Failure("no-such-item")
    return items[position - 1]


def _position(item, items):
    if item not in items:
        raise Failure("not-in-list")
    return items.index(item) + 1


def _neighbours(item, items):
    here = _position(item, items)
    return tuple(items[at - 1] for at in (here - 1, here + 1) if 1 <= at <= len(items))


def amounts(low, high, step=1):
    if step < 1:
        raise Failure("out-of-range")
    return range(low, high + 1, step)


def _range(*bounds):
    check_length(len(amounts(*bounds)))
    return tuple(amounts(*bounds))


def _without(items, others):
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return tuple(left)


def _subsets(items, wanted=None):
    sizes = [size for size in range(len(items) + 1) if wanted is None or size in wanted]
    check_length(sum(comb(len(items), one) for one in sizes))
    return tuple(subset for one in sizes for subset in combinations(items, one))


OPERATORS = {
    "+": _add,
    "-": lambda left, right: within_limit(left - right),
    "*": lambda left, right: within_limit(left * right),
    "divide_down": lambda left, right: left // _divisor(right),
    "divide_up": lambda left, right: -(-left // _divisor(right)),
    "mod": lambda left, right: left % _divisor(right),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
}

OF_VALUES = {
    "sum": lambda items: within_limit(sum(items)),
    "min": lambda items: min(_some(items)),
    "max": lambda items: max(_some(items)),
    "abs": abs,
    "first": lambda items: _some(items)[0],
    "last": lambda items: _some(items)[-1],
    "item": _item,
    "take": lambda count, items: items[: max(count, 0)],
    "reversed": lambda items: items[::-1],
    "distinct": lambda items: tuple(dict.fromkeys(items)),
    "sole": lambda items: items if len(items) == 1 else (),
    "without": _without,
    "subsets": lambda items, *size: _subsets(items, size or None),
    "sized_subsets": _subsets,
    "position": _position,
    "distance": lambda one, other, items: abs(_position(one, items) - _position(other, items)),
    "ends": lambda items: items if len(items) < 2 else (items[0], items[-1]),
    "neighbours": _neighbours,
    "range": _range,
    "steps": _range,
    "number": lambda seat: seat + 1,
    "name": lambda card: card.face.name,
    "owner": lambda card: card.owner,
    "holder": lambda card: card.holder,
    "first_owner": lambda card: card.first_owner,
    "token": lambda card: card.token,
    "face_up": lambda card: card.is_face_up,
    "target": lambda seat: seat,
    "is_player": lambda target: isinstance(target, int),
    "card": lambda effect: effect.card,
    **grids.FUNCTIONS,
}

OF_THE_WORLD = {
    "players": lambda world: world.seats,
    "left": lambda world, seat: (seat + 1) % len(world.seats),
    "right": lambda world, seat: (seat - 1) % len(world.seats),
    "score": lambda world, seat: world.scores[seat],
    "clockwise": lambda world, seat: world.clockwise(seat),
    "others": lambda world, seat: world.clockwise(seat)[1:],
    "winners": lambda world: world.winners,
}


def _best(pick):
    def best(keyed):
        key = pick((key for key, _ in keyed), default=None)
        return tuple(item for own, item in keyed if own == key)

    return best


def _groups(keyed):
    keys = dict.fromkeys(key for key, _ in keyed)
    return tuple(tuple(item for own, item in keyed if own == key) for key in keys)


def _runs(keyed):
    found = []
    for (*alike, rank), first in keyed:
        runs = [(first,)]
        while runs:
            rank += 1
            following = [item for keys, item in keyed if keys == (*alike, rank)]
            check_length(len(found) + len(runs) * len(following))
            runs = [(*run, item) for run in runs for item in following]
            found += runs
    return tuple(found)


# Each takes a list of pairs: an item's keys, and the item.
RANKINGS = {
    "highest": _best(max),
    "lowest": _best(min),
    "sorted": lambda keyed: tuple(item for _, item in sorted(keyed, key=lambda pair: pair[0])),
    "groups": _groups,
    "runs": _runs,
    "connected": grids.connected,
}
