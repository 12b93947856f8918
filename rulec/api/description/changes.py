"""The statements that change cards and fields, in words."""

from __future__ import annotations

from rulec.api.description import lists
from rulec.api.description.naming import quoted
from rulec.api.description.phrase import Reach, bare
from rulec.api.description.phrases import Phrases
from rulec_dsl import model as m
from rulec_dsl.sentences import fill
from rulec_dsl.speech import all_of, say, say_n, term


def change(words: Phrases, node: m.Stmt) -> str | None:
    def of(one: m.Expr) -> str:
        return words.of(one, Reach.NARROWED)

    match node:
        case m.Assign():
            return _assign(words, node)
        case m.Score(points=m.Binary(operator="-", left=m.Literal(value=0), right=lost)):
            score = words.whose(node.player, say("score"))
            return say("take {points} from {score}", points=of(lost), score=score)
        case m.Score():
            score = words.whose(node.player, say("score"))
            return say("add {points} to {score}", points=of(node.points), score=score)
        case m.Shuffle():
            return say("shuffle {pile}", pile=of(node.pile))
        case m.Draw():
            return _lying(words, node, _draw(words, node))
        case m.Move():
            return _lying(words, node, _move(words, node))
        case m.Create():
            step = say("create {card} in {pile}", card=_made(words, node.what), pile=of(node.pile))
            step = _lying(words, node, step)
            return step if node.local.name == "_" else calling(words, step, node.local)
        case m.Transform():
            gaps = {"cards": of(node.cards), "card": _made(words, node.what)}
            if node.keeps_changes:
                return say("transform {cards} into {card}, keeping any changes", **gaps)
            return say("transform {cards} into {card}", **gaps)
        case m.Turn(facing="up"):
            return say("turn {cards} face up", cards=of(node.cards))
        case m.Turn():
            return say("turn {cards} face down", cards=of(node.cards))
        case m.Flip():
            return say("flip {cards} to the other side", cards=of(node.cards))
        case m.Reset():
            return say("treat {cards} as new, just as printed", cards=of(node.cards))
        case m.Remove():
            return say("remove {cards} from the game", cards=of(node.cards))
        case m.Grant():
            step = _grant(words, node)
            return (
                say("{step}, {until}", step=step, until=until(words, node)) if node.phase else step
            )
    return None


def calling(words: Phrases, step: str, local: m.Local) -> str:
    """A step whose result later steps name."""
    return say("{step} (call this {name})", step=step, name=words.names.bind_result(local).again)


def until(words: Phrases, node: m.Grant | m.Lasting) -> str:
    phase = quoted(words.names.label(node.phase or ""))
    if not node.next_start:
        return say("until {phase} next ends", phase=phase)
    if not node.arguments:
        return say("until {phase} next starts", phase=phase)
    things = all_of(map(words.part, node.arguments))
    return say("until {phase} next starts for {things}", phase=phase, things=things)


def _assign(words: Phrases, node: m.Assign) -> str:
    place, value = node.place, bare(node.value)
    if isinstance(place, m.FieldRead) and place.type == m.BOOL and not place.index:
        mark = quoted(words.names.called(place))
        if place.holder is None:
            return say("set {thing} to {value}", thing=mark, value=words.of(value))
        holder = say("yourself") if words.names.is_you(place.holder) else words.part(place.holder)
        gaps = {"thing": holder, "mark": mark}
        if not isinstance(value, m.Literal):
            return say(
                "mark {thing} {mark} if {test}, and otherwise take that mark away",
                test=words.test(value),
                **gaps,
            )
        if value.value:
            return say("mark {thing} {mark}", **gaps)
        return say("take the mark {mark} away from {thing}", **gaps)
    thing = words.noun_phrase(place)
    if node.operation == "increase":
        return say("increase {thing} by {value}", thing=thing, value=words.of(value))
    if node.operation == "decrease":
        return say("decrease {thing} by {value}", thing=thing, value=words.of(value))
    return say("set {thing} to {value}", thing=thing, value=words.of(value))


def _draw(words: Phrases, node: m.Draw) -> str:
    gaps = {"source": words.part(node.source), "target": words.part(node.target)}
    if isinstance(node.count, m.Literal) and isinstance(node.count.value, int):
        return say_n(
            "draw {n} card from {source} to {target}",
            "draw {n} cards from {source} to {target}",
            max(node.count.value, 0),
            **gaps,
        )
    count = words.of(node.count, Reach.NARROWED)
    return say("draw as many cards as {count} from {source} to {target}", count=count, **gaps)


def _move(words: Phrases, node: m.Move) -> str:
    gaps = {"cards": words.of(node.cards, Reach.NARROWED), "target": words.part(node.target)}
    if isinstance(node.cards.type, m.PileType):
        gaps["cards"] = say("all the cards in {pile}", pile=gaps["cards"])
    elif whole := lists.piles(words, node.cards):
        gaps["cards"] = say("all the cards in {pile}", pile=whole.text)
    match node.position:
        case "top":
            return say("move {cards} to the top of {target}", **gaps)
        case "before":
            return say("put {cards} just before {target}", **gaps)
        case "after":
            return say("put {cards} just after {target}", **gaps)
    if words.names.is_stack(node.target):
        return say("move {cards} to the bottom of {target}", **gaps)
    return say("move {cards} to {target}", **gaps)


def _lying(words: Phrases, node: m.Draw | m.Move | m.Create, step: str) -> str:
    if node.space:
        step = say("{step}, at {space}", step=step, space=words.of(node.space, Reach.SUM))
    if node.facing == "up":
        return say("{step}, face up", step=step)
    return say("{step}, face down", step=step) if node.facing else step


def _made(words: Phrases, what: m.Expr) -> str:
    if isinstance(what, m.Literal):
        return say("a new {card}", card=words.part(what))
    if isinstance(what.type, m.CardType):
        return say("a copy of {card}", card=words.part(what))
    return say("a new card that bears {name}", name=words.part(what))


def _grant(words: Phrases, node: m.Grant) -> str:
    cards = words.of(node.cards, Reach.NARROWED)
    if node.ability is None:
        if node.only_printed:
            return say("take all printed abilities away from {cards}", cards=cards)
        return say("take all abilities away from {cards}", cards=cards)
    ability, rule = quoted(words.names.label(node.ability)), words.model.rules[node.ability]
    if not node.gains:
        return say("take the ability {ability} away from {cards}", ability=ability, cards=cards)
    if node.given and rule.sentence:
        pairs = zip(rule.parameters, node.given, strict=True)
        gaps = {local.name: words.gap(value) for local, value in pairs}
        ability = quoted(fill(term(rule.sentence), gaps))
    elif node.given:
        things = all_of(map(words.part, node.given))
        ability = say("{thing} for {things}", thing=ability, things=things)
    return say("give {cards} the ability {ability}", cards=cards, ability=ability)
