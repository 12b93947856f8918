"""Laying cards out, and moving them."""

from rulec_dsl import limits
from rulec_dsl import model as m
from tests.reference.evaluator import grids, living
from tests.reference.evaluator.expressions import each, evaluate, passes
from tests.reference.evaluator.state import Card, Failure, Pile, within_range


def lay_out(world, decks):
    model = world.model
    for source in model.card_sources:
        for holder in (world.seats if source.per_player else [None]) if source.pile else ():
            for face in map(model.faces.get, source.faces):
                names = {source.this: world.new_card(face)}
                if passes(source.condition, names, world):
                    copies = evaluate(source.copies, names, world) if source.copies else face.copies
                    _add(face, copies, world.fields_of(holder)[source.pile], world)
    for seat, deck in enumerate(decks):
        sections = {section.name: () for section in model.deck_sections}
        for section in model.deck_sections:
            for entry in deck.entries:
                if entry.section == section.name:
                    pile = world.players[seat][section.pile]
                    sections[section.name] += _add(
                        model.faces[entry.face], entry.count, pile, world
                    )
        _check_deck(sections.values(), world)


def _add(face, copies, pile, world):
    return tuple(make(face, pile, None, world) for _ in range(within_range(copies, m.IntType(0))))


def make(face, pile, facing, world, space=None):
    if len(world.cards) == limits.CARDS_IN_GAME:
        raise Failure("too-many-cards")
    card = world.new_card(face)
    _check_fit(card, pile)
    grids.check_room([card], pile, space)
    card.number = len(world.cards)
    world.cards.append(card)
    pile.cards.append(card)
    _arrive(card, pile, facing, space)
    return card


def _check_deck(sections, world):
    for rule in world.model.rules.values():
        for clause in rule.clauses:
            if isinstance(clause, m.DeckRequirement):
                world.reached.add(m.DeckRequirement)
                names = dict(zip(clause.sections, sections, strict=True))
                for _ in each(clause.each, names, world) if clause.each else [None]:
                    if not evaluate(clause.condition, names, world):
                        raise Failure("illegal-deck")


def cards_in(value):
    """A card, a list or a pile, as a list in which each card stands once."""
    if isinstance(value, Card):
        return [value]
    return list(dict.fromkeys(value.cards if isinstance(value, Pile) else value))


def move(cards, position, target, facing, world, space=None):
    cards = [card for card in cards if not card.is_gone]
    is_beside = position in ("before", "after")
    if is_beside and target in cards:
        raise Failure("beside-itself")
    if is_beside and target.is_gone:
        raise Failure("beside-removed")
    pile = target.pile if is_beside else target
    for card in cards:
        _check_fit(card, pile)
    if cards:
        grids.check_room(cards, pile, space)
    for card in cards:
        card.pile.cards.remove(card)
        if card.pile.declared.name != pile.declared.name:
            card.facing = None
            if card.pile.declared.forgets:
                living.come_back_new(card, world)
        _arrive(card, pile, facing, space)
    if is_beside:
        at = pile.cards.index(target) + (position == "after")
    else:
        at = 0 if position == "top" else len(pile.cards)
    pile.cards[at:at] = cards


def _arrive(card, pile, facing, space):
    card.pile, card.space = pile, space
    _note_owner(card)
    if facing:
        turn(card, facing)


def _note_owner(card):
    if card.first_owner is None:
        card.first_owner = card.owner
    for pile in living.piles_of(card):
        for held in pile.cards:
            _note_owner(held)


def turn(card, facing):
    if card.is_gone:
        return
    declared = card.pile.declared
    if facing == "down" and declared.seen_by == "all" and declared.face_down is None:
        raise Failure("no-face-down")
    card.facing = facing


def remove(card, world):
    if not card.is_gone:
        if card.pile.declared.forgets:
            living.come_back_new(card, world)
        card.pile.cards.remove(card)
        card.pile = card.facing = card.space = None


def _check_fit(card, pile):
    if card.face.kind not in pile.declared.type.kinds:
        raise Failure("wrong-kind")
    holder = pile.holder
    while isinstance(holder, Card):
        if holder is card:
            raise Failure("card-holds-itself")
        holder = holder.holder
