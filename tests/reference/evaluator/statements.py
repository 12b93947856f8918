"""Blocks, and the statements that ask nobody. Those that can lead to a choice are generators."""

from rulec_dsl import model as m
from tests.reference.evaluator import choices, events, living, piles, rules
from tests.reference.evaluator.expressions import each, evaluate, evaluate_all
from tests.reference.evaluator.state import (
    MOST_STATEMENTS_PER_MOVE,
    Duration,
    Effect,
    Failure,
    GaveUp,
    Grant,
    Mark,
    within_limit,
    within_range,
)


def run(block, names, place, world):
    world.statements_run += 1 + len(block)
    if world.statements_run > MOST_STATEMENTS_PER_MOVE:
        raise GaveUp
    for statement in block:
        kind = type(statement)
        world.reached.add(kind)
        meaning = STATEMENTS.get(kind) or choices.CHOICES[kind]
        yield from meaning(statement, names, place, world) or ()


def _let(node, names, place, world):
    names[node.local] = within_limit(evaluate(node.value, names, world))


def _assign(node, names, place, world):
    target, change = node.place, rules.CHANGES[node.operation]
    if isinstance(target, m.LocalRead):
        amount = evaluate(node.value, names, world)
        names[target.local] = within_limit(change(names[target.local], amount))
        return
    holder = evaluate(target.holder, names, world) if target.holder else None
    index = evaluate(target.index, names, world) if target.index else None
    amount = evaluate(node.value, names, world)
    fields = world.fields_of(holder)
    old = fields[target.name]
    new = rules.bounded(change(old if index is None else old[index], amount), target, holder, world)
    within_limit(within_range(new, world.declared(holder)[target.name].type))
    fields[target.name] = new if index is None else (*old[:index], new, *old[index + 1 :])


def _move(node, names, place, world):
    moves = [
        (_cards(node, names, world), evaluate(node.target, names, world), _at(node, names, world))
        for _ in (each(node.each, names, world) if node.each else [None])
    ]
    for cards, target, space in moves:
        piles.move(cards, node.position, target, node.facing, world, space)


def _at(node, names, world):
    return node.space and evaluate(node.space, names, world)


def _draw(node, names, place, world):
    count, source, target = evaluate_all((node.count, node.source, node.target), names, world)
    cards = source.cards[: max(count, 0)]
    piles.move(cards, "bottom", target, node.facing, world, _at(node, names, world))


def _cards(node, names, world):
    return piles.cards_in(evaluate(node.cards, names, world))


def _to_each_card(treat):
    def statement(node, names, place, world):
        for card in _cards(node, names, world):
            treat(card, node, world)

    return statement


def _create(node, names, place, world):
    what, pile = evaluate_all((node.what, node.pile), names, world)
    pattern, space = living.pattern(what, world), _at(node, names, world)
    card = names[node.local] = piles.make(pattern.face, pile, node.facing, world, space)
    pattern.stamp(card, world)
    card.token = True


def _transform(node, names, place, world):
    cards = _cards(node, names, world)
    into = living.pattern(evaluate(node.what, names, world), world)
    for card in cards:
        living.transform(card, into, node.keeps_changes, world)


def _grant(node, names, place, world):
    cards = _cards(node, names, world)
    given, arguments = (evaluate_all(some, names, world) for some in (node.given, node.arguments))
    world.grants += [Grant(node, arguments, card, given, place.part) for card in cards]


def _shuffle(node, names, place, world):
    pile = evaluate(node.pile, names, world)
    if pile.declared.grid:
        raise Failure("off-grid")
    yield from world.chance.shuffle(pile, place)


def _chance(node, names, place, world):
    items, local = list(each(node.binder, names, world)), node.binder.local
    names[local] = yield from world.chance.pick(items, local.type, place)


def _show(node, names, place, world):
    """It changes only what players know, but what it names must be there."""
    evaluate_all(filter(None, (node.cards, node.audience, node.field)), names, world)


def _tell(node, names, place, world):
    gaps = [part for part in node.message.parts if not isinstance(part, str)]
    evaluate_all(filter(None, (*gaps, node.audience)), names, world)


def _score(node, names, place, world):
    points, seat = evaluate_all((node.points, node.player), names, world)
    world.scores[seat] = within_limit(world.scores[seat] + points)
    if points:
        world.ledger.append((seat, place.source, points))


def _if(node, names, place, world):
    for branch in node.branches:
        if evaluate(branch.condition, names, world):
            return run(branch.body, names, place, world)
    return run(node.otherwise, names, place, world)


def _for(node, names, place, world):
    for _ in each(node.binder, names, world):
        yield from run(node.body, names, place, world)


def _while(node, names, place, world):
    while evaluate(node.condition, names, world):
        yield from run(node.body, names, place, world)


def _repeat(node, names, place, world):
    for _ in range(evaluate(node.count, names, world)):
        yield from run(node.body, names, place, world)


def _do(node, names, place, world):
    return events.run_phase(node.phase, evaluate_all(node.arguments, names, world), place, world)


def _end(node, names, place, world):
    if node.phase in place.phases[place.outside :]:
        raise events.PhaseEnded(node.phase)
    raise Failure("ends-outside" if node.phase in place.phases else "phase-not-running")


def _winners(node, names, place, world):
    world.winners = tuple(sorted(set(evaluate(node.players, names, world))))
    raise events.GameEnded


def _announce(node, names, place, world):
    def block(item):
        def run_it(inside):
            if node.each:
                names[node.each.local] = item
            return run(node.body, names, inside, world)

        return run_it

    instant = [
        (evaluate_all(node.arguments, names, world), block(item))
        for item in (each(node.each, names, world) if node.each else [None])
    ]
    return events.happen(world.model.events[node.event], instant, place, world)


def _cancel(node, names, place, world):
    if place.cancellable is None:
        raise Failure("nothing-to-cancel")
    place.cancellable.cancelled = True


def _resolve(node, names, place, world):
    subject, owner = evaluate_all((node.subject, node.player), names, world)
    for effect in [subject] if isinstance(subject, Effect) else rules.effects_of(subject, world):
        if rules.allows(effect, owner, world):
            yield from events.run_effect(effect, owner, place, world)


def _once(node, names, place, world):
    mark = Mark(node, place.this, evaluate(node.player, names, world) if node.player else None)
    if mark not in world.used[node.phase]:
        world.used[node.phase].add(mark)
        yield from run(node.body, names, place, world)


def _until(node, names, place, world):
    arguments = evaluate_all(node.arguments, names, world)
    clauses = [(clause, dict(names)) for clause in node.clauses]
    world.durations.append(Duration(node, arguments, clauses, place.source, place.this, place.part))


STATEMENTS = {
    m.Let: _let,
    m.Assign: _assign,
    m.Move: _move,
    m.Draw: _draw,
    m.Create: _create,
    m.Transform: _transform,
    m.Turn: _to_each_card(lambda card, node, world: piles.turn(card, node.facing)),
    m.Flip: _to_each_card(lambda card, node, world: living.flip(card, world)),
    m.Reset: _to_each_card(lambda card, node, world: living.come_back_new(card, world)),
    m.Remove: _to_each_card(lambda card, node, world: piles.remove(card, world)),
    m.Grant: _grant,
    m.Shuffle: _shuffle,
    m.Chance: _chance,
    m.Show: _show,
    m.Tell: _tell,
    m.Score: _score,
    m.If: _if,
    m.For: _for,
    m.While: _while,
    m.Repeat: _repeat,
    m.Do: _do,
    m.End: _end,
    m.Winners: _winners,
    m.Announce: _announce,
    m.Cancel: _cancel,
    m.Resolve: _resolve,
    m.Once: _once,
    m.Lasting: _until,
}
