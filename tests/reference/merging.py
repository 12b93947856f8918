"""Shows that nothing is lost where one of a build's moves stands for several of the evaluator's.

Two moves are alike in structure if swapping their cards changes nothing that the position holds.
They are alike in behaviour if the games after them, played on with matching moves, go the same way.
Only the second can tell what places and paused rules make of a card.
"""

from collections import Counter
from functools import cache, lru_cache
from random import Random

from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals, game_code, walk
from tests.reference.evaluator import living
from tests.reference.evaluator.game import Game
from tests.reference.evaluator.state import Card, Effect, Failure, GaveUp, Pile

_MOVES_AHEAD = 8


def structures(world):
    """A function of a move, which is equal for those that are alike in structure just now."""
    described = _describer(world)

    def structure(move):
        cards = _picked(move, described)
        picks = tuple((card.pile, described(card), cards.index(card)) for card in cards)
        effects = tuple(one[1:] for one in move.arguments if isinstance(one, Effect))
        return picks, effects, tuple(one for one in move.arguments if isinstance(one, Pile))

    return structure


def _picked(move, described):
    """A move's cards. Those of a set come in an order that does not depend on its list's."""
    picks = [list(_cards_in(one)) for one in move.arguments]

    def order(card):
        return hash((card.pile, described(card))), [cards.count(card) for cards in picks]

    return [card for cards in picks for card in sorted(cards, key=order)]


def _describer(world):
    ties, facts = _ties(world), _facts_read(world.model)

    @cache
    def described(card):
        held = tuple(tuple(map(described, pile.cards)) for pile in living.piles_of(card))
        tied = frozenset(Counter(ties.get(card, ())).items())
        return card.looks(), tuple(getattr(card, fact) for fact in facts), tied, held, card.space

    return described


@lru_cache(maxsize=10)
def _facts_read(model):
    read = {node.name for node in walk(*game_code(model)) if isinstance(node, m.Builtin)}
    return sorted(read & {"first_owner", "token"})


def _ties(world):
    """For each card, all that points at it: marks, grants, `until`s and fields."""
    found = {}

    def tie(value, *what):
        for card in _cards_in(value):
            found.setdefault(card, []).append(what)

    for phase, marks in world.used.items():
        for mark in marks:
            tie(mark.card, phase, mark.what, mark.seat)
    for grant in world.grants:
        tie(grant.card, grant.statement, grant.given, grant.arguments)
    for duration in world.durations:
        for clause, names in duration.clauses:
            for local in free_locals(clause):
                tie(names[local], clause, local)
    for holder in (None, *world.seats, *(card for card in world.cards if not card.is_gone)):
        for name, value in world.fields_of(holder).items():
            tie(value, holder, name)
    return found


def _cards_in(value):
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _cards_in(item)


def loss(game, seat, merged, kept, seed):
    """How the move at the position `merged` plays otherwise than that at `kept`, or None.

    The other copy may take the place of the first by a swap, or by all between them moving up.
    """
    described = _describer(game.world)
    try:
        original = _story(game, seat, kept, {}, seed)
        picks = (_picked(game.moves(seat)[at], described) for at in (kept, merged))
        for renumbering in _renumberings(*picks):
            other = _story(game, seat, merged, renumbering, seed)
            found = _first_difference(original, other)
            if found is None:
                return None
    except GaveUp:
        return None
    return found


def _renumberings(kept, merged):
    """Each gives the cards of the game after `merged` the numbers of those that they stand for."""
    found = []
    for slides in (False, True):
        stands_for = {}
        for one, other in zip(kept, merged, strict=True):
            now = stands_for.get(other, other)
            row = [now, one]
            if slides and one.pile is now.pile is not None:
                row = [card for card in one.pile.cards if card.looks() == one.looks()]
            if now is not one:
                step = {now: one}
                rest = ([card for card in row if card is not gone] for gone in (now, one))
                step.update(zip(*rest, strict=True))
                stands_for = step | {card: step.get(to, to) for card, to in stands_for.items()}
        numbers = {a.number: b.number for pair in stands_for.items() for a, b in _matched(*pair)}
        found += [numbers] * (numbers not in found)
    return found


def _matched(one, other):
    yield one, other
    for piles in zip(living.piles_of(one), living.piles_of(other), strict=True):
        for pair in zip(*(pile.cards for pile in piles), strict=True):
            yield from _matched(*pair)


class _Blind:
    """Chance that does not depend on the order of what it is given."""

    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, items, item_type, place):
        yield from ()
        if not items:
            raise Failure("empty-list")
        return self.random.choice(sorted(items, key=_by_number))

    def shuffle(self, pile, place):
        yield from ()
        pile.cards.sort(key=_by_number)
        self.random.shuffle(pile.cards)


def _story(game, seat, position, renumbering, seed):
    """For each step: what the game looks like, and the same with the cards' numbers."""
    twin = Game(game.model, game.players, game.seed, game.asked_for, game.manual, invariants=False)
    for earlier in game.history:
        twin.play(*earlier)
    for card in twin.world.cards:
        card.number = renumbering.get(card.number, card.number)
    twin.world.chance, random, story = _Blind(seed), Random(seed), []
    try:
        for _ in range(_MOVES_AHEAD):
            twin.play_or_break(seat, position)
            seat = random.choice(twin.waiting) if twin.waiting else None
            moves = [] if twin.over else [(one.action, *one.arguments) for one in twin.moves(seat)]
            numbered = sorted((_by_number(move), at) for at, move in enumerate(moves))
            looks = _position(twin) | {"moves": sorted(map(_by_name, moves))}
            story.append((looks, [move for move, _ in numbered]))
            if twin.over:
                break
            position = random.choice(numbered)[1]
    except Failure:
        story.append(({"failed": True}, None))
    return story


def _first_difference(original, other):
    for step, ((looks, moves), (other_looks, other_moves)) in enumerate(
        zip(original, other, strict=False)
    ):
        for key in looks | other_looks:
            if (one := looks.get(key)) != (another := other_looks.get(key)):
                return f"{step} moves later, {key} is {another} in place of {one}"
        if moves != other_moves:
            break
    return None


def _position(game):
    world = game.world
    found = {"scores": list(world.scores), "waiting": game.waiting, "winners": world.winners}
    for holder in (None, *world.seats):
        found |= {(holder, name): _by_name(one) for name, one in world.fields_of(holder).items()}
    return found


def _by_number(value):
    return _text(value, lambda card: f"#{card.number}")


def _by_name(value, deep=True):
    def looks(card):
        fields = (_by_name(one, isinstance(one, Pile)) for one in card.fields.values())
        return f"{card}({card.is_face_up}, {', '.join(fields)})" if deep else str(card)

    return _text(value, looks)


def _text(value, naming):
    """Piles and lists of cards count as multisets."""
    match value:
        case Card():
            return naming(value)
        case Effect():
            return f"{naming(value.card)} {value.use} {value.clause.span.line}"
        case Pile():
            return _text(tuple(value.cards), naming)
        case tuple():
            texts = [_text(one, naming) for one in value]
            is_of_cards = all(isinstance(one, Card) for one in value)
            return f"[{', '.join(sorted(texts) if is_of_cards else texts)}]"
    return repr(value)
