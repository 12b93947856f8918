"""Choices, legal moves and simultaneous play."""

from functools import cache, lru_cache

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals, walk
from tests.reference.evaluator import events, rules, statements
from tests.reference.evaluator.expressions import (
    each,
    each_combination,
    evaluate,
    evaluate_all,
    passes,
)
from tests.reference.evaluator.functions import amounts
from tests.reference.evaluator.questions import CHANCE, Move, Question, ask
from tests.reference.evaluator.state import Failure, GaveUp, Mark

ACCEPT, SKIP = Move("accept"), Move("skip")
LONG_RUN = 2_000


def _ask(seat, list_moves, place, world):
    move = yield from ask(seat, list_moves, place)
    world.latest_mover = seat
    return move


def _offered(seat, offers, names, world):
    """A function that lists the seat's moves. What is given to the actions is fixed now."""
    given = {offer.action: evaluate_all(offer.arguments, names, world) for offer in offers}
    return lambda: [move for name in given for move in _legal(seat, name, given[name], world)]


def _legal(seat, name, given, world):
    action = world.model.actions[name]
    for clause in _once_per_clauses(name, world):
        if Mark(clause, None, seat) in world.used[clause.phase]:
            return []

    @cache
    def requirements():
        """Which cards are in play is not asked until there is a move to test."""
        return rules.holding(m.Requirement, name, world)

    def meets(held, chosen):
        world.reached.add(m.Requirement)
        names = held.about((seat, *given, *chosen))
        applies = passes(held.clause.guard, names, world)
        return not applies or evaluate(held.clause.condition, names, world)

    def reads_a_pick(clause):
        picks = clause.parameters[1 + len(given) :]
        return set(picks) & set(free_locals(clause.guard, clause.condition))

    def comes_first(clause):
        return clause in _of_the_game(world.model) and not (clause.if_able or reads_a_pick(clause))

    first = rules.holding(m.Requirement, name, world, comes_first)
    if not all(meets(held, [None] * len(action.chosen)) for held in first):
        return []
    names = {action.me: seat, **dict(zip(action.given, given, strict=True))}
    run = _long_run(action, names, world)
    is_whole = run and not action.chosen[0].condition
    is_whole = is_whole and not any(reads_a_pick(held.clause) for held in requirements())
    if not is_whole and len(run) > limits.LEGAL_MOVES:
        raise GaveUp("too many amounts to test")
    picks = [(run,)] if is_whole else each_combination(action.chosen, names, world, is_picked=True)
    legal = [
        chosen
        for chosen in picks
        if all(meets(held, chosen) for held in requirements() if not held.clause.if_able)
    ]
    for held in requirements() if legal else ():
        if held.clause.if_able:
            legal = [chosen for chosen in legal if meets(held, chosen)] or legal
    types = tuple(binder.local.type for binder in action.chosen)
    return [Move(name, chosen, types, given) for chosen in legal]


@lru_cache(maxsize=10)
def _of_the_game(model):
    return {one for rule in model.rules.values() if rule.origin == "game" for one in rule.clauses}


def _long_run(action, names, world):
    match action.chosen:
        case [m.Binder(source=m.Builtin(name="range" | "steps", arguments=bounds))]:
            if len(run := amounts(*evaluate_all(bounds, names, world))) > LONG_RUN:
                world.reached.add("long amounts")
                return run
    return ()


def _once_per_clauses(action, world):
    return [
        clause
        for rule in world.model.rules.values()
        for clause in rule.clauses
        if isinstance(clause, m.OncePer) and clause.action == action
    ]


def _use_up(seat, move, world):
    """As the move is made, even if it is sealed or will be cancelled."""
    for clause in _once_per_clauses(move.action, world):
        world.reached.add(m.OncePer)
        world.used[clause.phase].add(Mark(clause, None, seat))


def _acts(node, names, place, world):
    final = [offer.action for offer in node.offers if offer.final]
    seat = evaluate(node.player, names, world)
    while True:
        move = yield from _ask(seat, _offered(seat, node.offers, names, world), place, world)
        _use_up(seat, move, world)
        yield from events.run_action(seat, move, place, world)
        if move.action in final:
            return


def _choose(node, names, place, world):
    seat, local = evaluate(node.player, names, world), node.binder.local

    def moves():
        items = each(node.binder, names, world, is_picked=True)
        picks = [Move("choose", (item,), (local.type,), looking=node.looking) for item in items]
        return picks + [SKIP] * node.optional

    move = yield from _ask(seat, moves, place, world)
    if move is SKIP:
        yield from statements.run(node.otherwise, names, place, world)
    else:
        (names[local],) = move.arguments
        yield from statements.run(node.body, names, place, world)


def _choose_many(node, names, place, world):
    seat = evaluate(node.player, names, world)
    least = evaluate(node.least, names, world) if node.least else 0
    count = evaluate(node.count, names, world)
    left, chosen = list(evaluate(node.source, names, world)), []

    def moves():
        types = (node.local.type.item,)
        picks = [Move("choose", (item,), types, looking=node.looking, fixed=True) for item in left]
        return picks if picks and (node.exactly or len(chosen) < least) else [*picks, SKIP]

    while len(chosen) < count:
        move = yield from _ask(seat, moves, place, world)
        if move is SKIP:
            break
        left.remove(*move.arguments)
        chosen += move.arguments
    names[node.local] = tuple(chosen)


def pick_card(seat, cards, place, world):
    moves = [Move("choose", (card,), (None,), fixed=True) for card in cards]
    move = yield from _ask(seat, moves.copy, place, world)
    return move.arguments[0]


def _may(node, names, place, world):
    seat = evaluate(node.player, names, world)
    move = yield from _ask(seat, lambda: [ACCEPT, SKIP], place, world)
    yield from statements.run(node.body if move is ACCEPT else node.otherwise, names, place, world)


def _pay(node, names, place, world):
    seat, owed = evaluate_all((node.player, node.total), names, world)
    local = node.sources.local
    sources = [
        (source, max(evaluate(node.capacity, names, world), 0))
        for source in each(node.sources, names, world)
    ]
    later = sum(has for _, has in sources)
    if later < owed:
        raise Failure("cannot-pay")
    for source, has in sources:
        later -= has
        if owed > 0 and has > 0:
            amounts = range(max(owed - later, 0), min(has, owed) + 1)
            types = (m.INT, local.type)
            moves = [Move("pay", (amount, source), types, fixed=True) for amount in amounts]
            move = yield from _ask(seat, moves.copy, place, world)
            names[node.amount], names[local] = move.arguments
            owed -= names[node.amount]
            if names[node.amount]:
                yield from statements.run(node.body, names, place, world)


def _put_to_all(node, more, names, place, world):
    """A question for each of the players, with `more` moves than the actions give."""
    if place.part is not None:
        raise Failure("nested-play")

    def question(seat):
        offered = _offered(seat, node.offers, names, world)
        return Question(lambda: offered() + more, place.phases)

    return {seat: question(seat) for seat in sorted(set(evaluate(node.players, names, world)))}


def _claim(node, names, place, world):
    questions = _put_to_all(node, [SKIP], names, place, world)
    while questions:
        seat, move = yield dict(questions)
        del questions[seat]
        if move is not SKIP:
            world.latest_mover = seat
            _use_up(seat, move, world)
            yield from events.run_action(seat, move, place, world)
            return


def _secretly(node, names, place, world):
    questions, sealed = _put_to_all(node, [], names, place, world), {}
    while questions:
        seat, move = yield dict(questions)
        sealed[seat] = move
        del questions[seat]
        _use_up(seat, move, world)
    for seat in sorted(sealed):
        world.latest_mover = seat
        move = _with_a_copy_that_is_left(sealed[seat], world)
        yield from events.run_action(seat, move, place, world)


def _with_a_copy_that_is_left(move, world):
    """A sealed move's one card, or each of its one set, if it has left an open pile of the table,
    gives way to an identical copy there."""
    action = world.model.actions[move.action]
    picks = [at for at, one in enumerate(action.chosen) if _is_of_cards(one.local.type)]
    match [_drawn_from(action.chosen[at].source) for at in picks]:
        case [m.Contents(pile=m.FieldRead(scope="table", name=name, index=None))]:
            pile, (at,) = world.table[name], picks
        case _:
            return move
    picked = move.arguments[at]
    cards = list(picked) if isinstance(picked, tuple) else [picked]
    for place, card in enumerate(cards):
        copies = (one for one in pile.cards if one.looks() == card.looks() and one not in cards)
        cards[place] = card if card in pile.cards else next(copies, card)
    given = tuple(cards) if isinstance(picked, tuple) else cards[0]
    if pile.declared.all_seen_by != "all" or pile.declared.grid or given == picked:
        return move
    if _may_tell_copies_apart(action, world.model):
        raise GaveUp("a sealed move whose tests may tell copies apart")
    return evolve(move, arguments=(*move.arguments[:at], given, *move.arguments[at + 1 :]))


def _is_of_cards(type):
    return isinstance(type.item if isinstance(type, m.ListType) else type, m.CardType)


def _drawn_from(source):
    match source:
        case m.Builtin(name="subsets" | "sized_subsets"):
            return source.arguments[0]
        case m.Ranked(function="runs" | "groups"):
            return source.binder.source
    return source


def _may_tell_copies_apart(action, model):
    """Which tests count as doing so is the interpreter's to say, within this outer bound."""
    bodies = [one.body for one in (*model.phases.values(), *model.actions.values())]
    clauses = walk(*bodies, *(rule.clauses for rule in model.rules.values()))
    tests = [c for c in clauses if isinstance(c, m.Requirement) and c.subject == action.name]
    for node in walk(action.chosen, *tests):
        match node:
            case m.ValueCall() | m.Binary(left=m.Expr(type=m.CardType() | m.MaybeType())):
                return True
            case m.Binary(operator="==" | "!=", left=m.Expr(type=m.ListType())):
                return True
            case m.Builtin(name="position" | "distance" | "neighbours" | "distinct" | "effects"):
                return True
    return False


def _at_once(node, names, place, world):
    if place.part is not None:
        raise Failure("nested-play")
    parts, questions = {}, {}

    def go_on(seat, answer):
        """One part runs alone, up to its player's next choice."""
        questions.pop(seat, None)
        try:
            asked = parts[seat].send(answer)
            while CHANCE in asked:
                asked = parts[seat].send((yield asked))
        except StopIteration:
            return
        questions.update(asked)

    for seat in sorted(set(each(node.binder, names, world))):
        inside = place.but(part=seat, outside=len(place.phases), cancellable=None)
        parts[seat] = statements.run(node.body, names | {node.binder.local: seat}, inside, world)
        yield from go_on(seat, None)
    while questions:
        seat, move = yield dict(questions)
        yield from go_on(seat, (seat, move))


CHOICES = {
    m.Acts: _acts,
    m.Choose: _choose,
    m.ChooseMany: _choose_many,
    m.May: _may,
    m.Pay: _pay,
    m.Secretly: _secretly,
    m.Claim: _claim,
    m.AtOnce: _at_once,
}
