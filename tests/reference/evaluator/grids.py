"""Grids: piles whose cards lie on spaces."""

from functools import lru_cache

from tests.reference.evaluator.state import Failure, Space

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_ALL_ROUND = tuple((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y)
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))


def _size(grid):
    """None if it grows."""
    if grid.declared.grid is None:
        raise Failure("off-grid")
    return grid.declared.grid.size


def _has(grid, space):
    size = _size(grid)
    return size is None or (1 <= space.x <= size[0] and 1 <= space.y <= size[1])


def card_at(grid, space):
    _size(grid)
    return next((card for card in grid.cards if card.space == space), None)


def check_room(cards, pile, space):
    """The cards, of which there are some, are about to go to the pile."""
    if space is None and pile.declared.grid is None:
        return
    if space is None or not _has(pile, space):
        raise Failure("off-grid")
    if len(cards) > 1 or card_at(pile, space) not in (None, cards[0]):
        raise Failure("space-taken")


def _extent(grid):
    """The numbers of its columns, and of its rows."""
    if size := _size(grid):
        return [range(1, side + 1) for side in size]
    across, down = [card.space.x for card in grid.cards], [card.space.y for card in grid.cards]
    return [range(min(some, default=1), max(some, default=0) + 1) for some in (across, down)]


def _rows(grid):
    across, down = _extent(grid)
    return tuple(tuple(Space(x, y) for x in across) for y in down)


def _spaces(grid):
    if _size(grid):
        return sum(_rows(grid), ())
    filled = {card.space for card in grid.cards}
    found = filled.union(*(_near(space, grid, _SIDES) for space in filled)) or {Space(0, 0)}
    return tuple(sorted(found, key=lambda space: (space.y, space.x)))


def _lines(grid, length):
    return _lines_among(sum(_rows(grid), ()), length)


@lru_cache(maxsize=100)
def _lines_among(spaces, length):
    lines = (
        tuple(Space(start.x + step * x, start.y + step * y) for step in range(length))
        for x, y in _DIRECTIONS
        for start in spaces
        if 1 <= length <= len(spaces)
    )
    return tuple(dict.fromkeys(line for line in lines if line[-1] in spaces))


def _near(middle, grid, steps):
    """Spaces for a space, and cards for a card."""
    _size(grid)
    if isinstance(middle, Space):
        spaces = (Space(middle.x + x, middle.y + y) for x, y in steps)
        return tuple(space for space in spaces if _has(grid, space))
    if middle.pile is not grid:
        raise Failure("not-in-list")
    return tuple(filter(None, (card_at(grid, one) for one in _near(middle.space, grid, steps))))


def connected(keyed):
    keys, groups = {card: key for key, card in keyed if card.space}, []
    for start, key in keys.items():
        if not any(start in group for group in groups):
            found = [start]
            for card in found:
                beside = _near(card, card.pile, _SIDES)
                found += [one for one in beside if keys.get(one) == key and one not in found]
            groups.append(tuple(card for card in keys if card in found))
    return tuple(groups)


FUNCTIONS = {
    "space": Space,
    "x": lambda space: space.x,
    "y": lambda space: space.y,
    "place": lambda card: card.space,
    "card_at": card_at,
    "spaces": _spaces,
    "free_spaces": lambda grid: tuple(one for one in _spaces(grid) if not card_at(grid, one)),
    "rows": _rows,
    "columns": lambda grid: tuple(zip(*_rows(grid), strict=True)),
    "lines": _lines,
    "beside": lambda middle, grid: _near(middle, grid, _SIDES),
    "around": lambda middle, grid: _near(middle, grid, _ALL_ROUND),
}
