"""Laying cards out, and moving them."""

from rulec_dsl import model as m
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
    cards = tuple(world.new_card(face) for _ in range(within_range(copies, m.IntType(0))))
    for card in cards:
        card.pile = pile
    pile.cards += cards
    return cards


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


def move(cards, position, target):
    is_beside = position in ("before", "after")
    if is_beside and target in cards:
        raise Failure("beside-itself")
    pile = target.pile if is_beside else target
    for card in cards:
        _check_fit(card, pile)
    for card in cards:
        card.pile.cards.remove(card)
        card.pile = pile
    if is_beside:
        at = pile.cards.index(target) + (position == "after")
    else:
        at = 0 if position == "top" else len(pile.cards)
    pile.cards[at:at] = cards


def _check_fit(card, pile):
    if card.face.kind not in pile.declared.type.kinds:
        raise Failure("wrong-kind")
    holder = pile.holder
    while isinstance(holder, Card):
        if holder is card:
            raise Failure("card-holds-itself")
        holder = holder.holder
