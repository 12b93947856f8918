"""A game in the words of the public API: its moves' texts, and `state()`."""

from contextlib import suppress
from functools import lru_cache
from itertools import product

from rulec_dsl import model as m
from rulec_dsl.model.walking import game_code, walk
from tests.reference.evaluator import living, rules
from tests.reference.evaluator.questions import CHANCE
from tests.reference.evaluator.state import Card, Effect, Failure, Pile, Space


def spellings(move, seat, world, within=None):
    """Every text that may stand for a move, without commas and without a copy's number.

    The evaluator merges no copies, so it leaves open whether a card's name needs its place. A set
    would have too many texts, so its cards are spelt only in ways that stand in the text `within`.
    """
    words = [
        _set_words(value, seat, move, world, within)
        if type(value) is tuple
        else _words(value, its_type, seat, move, world)
        for value, its_type in zip(move.arguments, move.types, strict=True)
    ]
    start = [move.action] if move.action else []
    return {" ".join([*start, *some]).replace(", ", " ") for some in product(*words)}


def _set_words(cards, seat, move, world, within):
    each = [_words(card, None, seat, move, world) for card in cards]
    each = [[one for one in some if within and one in within] or some[:1] for some in each]
    form = "{}" if cards and len(move.arguments) == 1 else "[{}]"
    return [form.format(" ".join(some)) for some in product(*each)]


def _words(value, type, seat, move, world):
    if isinstance(value, Space):
        return [f"{value.x},{value.y}"]
    if isinstance(value, Pile):
        return {_place(value, viewer, world) for viewer in (seat, None)}
    if isinstance(value, Effect):
        cards, label = _words(value.card, None, seat, move, world), _label(value, world)
        if _is_hidden(value.card, seat, move):
            return [f"{cards[0]}: effect {rules.effects_of(value.card, world).index(value) + 1}"]
        return [f"{card}: {label}" for card in cards] + cards * _is_alone(value, world)
    if isinstance(value, Card):
        if value.is_gone:
            return [value.face.name, f"{value.face.name} (elsewhere)"]
        place = _place(value.pile, seat, world)
        by_name = [value.face.name, f"{value.face.name} ({place})"]
        by_name += [f"{value.face.name} (elsewhere)"] * move.fixed
        if _is_hidden(value, seat, move):
            places = [place, *["elsewhere"] * move.fixed]
            position = value.pile.cards.index(value) + 1
            return [*(f"{one}#{position}" for one in places), *by_name * move.fixed]
        return by_name
    if type == m.PLAYER or isinstance(type, m.TargetType):
        return [f"Player {value + 1}"]
    return [str(value).lower() if type == m.BOOL else str(_shown(value, type, world))]


def _is_hidden(card, seat, move):
    return not (seat == CHANCE or move.looking or card.is_gone or card.is_seen_by(seat))


@lru_cache(maxsize=10)
def _names_can_change(model):
    if model.makeable or any(face.other_side for face in model.faces.values()):
        return True
    return any(
        isinstance(node, m.Create | m.Transform | m.Flip) for node in walk(*game_code(model))
    )


def _place(pile, seat, world):
    if isinstance(pile.holder, Card) and _names_can_change(world.model):
        return pile.name
    if isinstance(pile.holder, Card):
        return f"{pile.holder.face.name}'s {pile.name}"
    if pile.holder in (None, seat):
        return pile.name
    return f"Player {pile.holder + 1}'s {pile.name}"


def _printed_effects(card, world):
    return rules.effects_in(living.printed_uses(card), card, world)


def _is_alone(effect, world):
    return _printed_effects(effect.card, world) == [effect]


def _label(effect, world):
    def plain(one):
        rule = rules.rule_of(one, world)
        return one.clause.label or (rule.name if rule.origin == "ability" else "effect")

    alike = [one for one in _printed_effects(effect.card, world) if plain(one) == plain(effect)]
    is_numbered = len(alike) > 1 and effect in alike
    return f"{plain(effect)} {alike.index(effect) + 1}" if is_numbered else plain(effect)


def state(game):
    world = game.world
    found = {
        "table": _holdings(None, world),
        "players": [_holdings(seat, world) for seat in world.seats],
        "phase": list(game.phases),
        "waiting": list(game.waiting),
    }
    if game.over:
        found["result"] = {"scores": world.scores, "winners": list(world.winners)}
    return found


def _holdings(holder, world):
    found, fields = {}, world.fields_of(holder)
    for name, declared in world.declared(holder).items():
        value = fields[name]
        if isinstance(value, Pile):
            found[name] = [_card(card, world) for card in value.cards]
            if declared.grid:
                found[f"{name}.spaces"] = [_shown(c.space, m.SPACE, world) for c in value.cards]
        elif isinstance(declared.type, m.PileType):
            found[name] = {one.member: [_card(c, world) for c in one.cards] for one in value}
        elif declared.index:
            members = world.model.enums[declared.index].members
            entries = {
                member: _shown(entry, declared.type, world)
                for member, entry in zip(members, value, strict=True)
            }
            found |= entries if declared.spread else {name: entries}
        else:
            found[name] = _shown(value, declared.type, world)
    for value in world.model.values.values():
        if value.shown and _is_shown_on(holder, value):
            found[value.name] = _shown_value(value, holder, world)
    return found


def _card(card, world):
    """Abilities go by their names alone."""
    uses = living.uses_of(card, world)
    extras = {
        "facing": card.unusual_facing,
        "token": card.token,
        "gained": [use.rule for use in uses if use.printed_at is None],
        "lost": [use.rule for use in living.printed_uses(card) if use not in uses],
    }
    found = {"kind": card.face.kind, "name": card.face.name, "fields": _holdings(card, world)}
    return found | {key: value for key, value in extras.items() if value}


def _is_shown_on(holder, value):
    subject = value.parameters[0].type if value.parameters else None
    if isinstance(subject, m.CardType):
        return isinstance(holder, Card) and holder.face.kind in subject.kinds
    return isinstance(holder, int) if isinstance(subject, m.PlayerType) else holder is None


def _shown_value(value, holder, world):
    def read(*more):
        with suppress(Failure):  # One that cannot be worked out shows as nothing.
            arguments = more if holder is None else (holder, *more)
            return _shown(rules.value_of(value.name, arguments, world), value.type, world)

    last = value.parameters[-1].type if value.parameters else None
    if isinstance(last, m.EnumType):
        return {name: read(at) for at, name in enumerate(world.model.enums[last.name].members)}
    return read()


def _shown(value, type, world):
    if value is None or isinstance(type, m.IntType):
        return value
    if isinstance(value, Card):
        return value.face.name
    if isinstance(value, Space):
        return [value.x, value.y]
    if isinstance(value, Effect):
        name = value.card.face.name
        return name if _is_alone(value, world) else f"{name}: {_label(value, world)}"
    match type:
        case m.MaybeType(item):
            return _shown(value, item, world)
        case m.ListType(item):
            return [_shown(one, item, world) for one in value]
        case m.EnumType(name):
            return world.model.enums[name].members[value]
    return value
