"""The statements that ask a player or chance, and those that say who wins, in words."""

from __future__ import annotations

from collections.abc import Iterable

from rulec.api.description import lists, rankings
from rulec.api.description.changes import calling
from rulec.api.description.naming import quoted
from rulec.api.description.phrase import Reach, bare
from rulec.api.description.phrases import Phrases
from rulec_dsl import model as m
from rulec_dsl.speech import one_of, say


def choice(words: Phrases, node: m.Stmt) -> str | None:
    match node:
        case m.Acts():
            return _acts(words, node)
        case m.Claim(players=m.Builtin(name="players")):
            return say(
                "any player may take the action {actions}, but only the first to do so",
                actions=_actions(words, node.offers),
            )
        case m.Claim():
            return say(
                "any of {players} may take the action {actions}, but only the first to do so",
                players=words.of(node.players, Reach.SUM),
                actions=_actions(words, node.offers),
            )
        case m.Secretly(players=m.Builtin(name="players")):
            return say(
                "every player takes the action {actions}, in secret and at the same time",
                actions=_actions(words, node.offers),
            )
        case m.Secretly():
            return say(
                "each of {players} takes the action {actions}, in secret and at the same time",
                players=words.of(node.players, Reach.SUM),
                actions=_actions(words, node.offers),
            )
        case m.Choose():
            gaps = {"player": words.part(node.player), "item": pick(words, node.binder)}
            if node.optional:
                return _how(node, say("{player} may choose one {item}", **gaps))
            return _how(node, say("{player} must choose one {item}", **gaps))
        case m.ChooseMany():
            return calling(words, _how(node, _several(words, node)), node.local)
        case m.May():
            player, question = words.part(node.player), words.said(node.prompt)
            return say(
                "ask {player} {question}, and if the answer is yes",
                player=player,
                question=question,
            )
        case m.Pay():
            return _pay(words, node)
        case m.Chance():
            return in_secret(
                node.binder, say("at random, pick one {item}", item=pick(words, node.binder))
            )
        case m.Winners():
            return _winners(words, bare(node.players))
    return None


def pick(words: Phrases, binder: m.Binder) -> str:
    return lists.ranging(words, binder, words.names.bind, is_pick=True).text


def in_secret(binder: m.Binder, step: str) -> str:
    return say("{step}, in secret", step=step) if binder.secret else step


def _how(node: m.Choose | m.ChooseMany, step: str) -> str:
    if node.looking:
        step = say("{step}, after looking at them all", step=step)
    return in_secret(node.binder, step) if isinstance(node, m.Choose) else step


def _actions(words: Phrases, offers: Iterable[m.Offer]) -> str:
    return one_of(quoted(words.names.label(offer.action)) for offer in offers)


def _acts(words: Phrases, node: m.Acts) -> str:
    player = words.part(node.player)
    last = _actions(words, (offer for offer in node.offers if offer.final))
    if free := _actions(words, (offer for offer in node.offers if not offer.final)):
        return say(
            "{player} may take any number of actions ({actions}), and must end with {last}",
            player=player,
            actions=free,
            last=last,
        )
    return say("{player} must take the action {actions}", player=player, actions=last)


def _several(words: Phrases, node: m.ChooseMany) -> str:
    gaps = {
        "player": words.part(node.player),
        "count": words.part(node.count),
        "things": words.of(node.source, Reach.NARROWED),
    }
    if node.least:
        least = words.part(node.least)
        return say("{player} must choose {least} to {count} of {things}", least=least, **gaps)
    if node.exactly:
        return say("{player} must choose {count} of {things}", **gaps)
    return say("{player} may choose up to {count} of {things}", **gaps)


def _pay(words: Phrases, node: m.Pay) -> str:
    return say(
        "{player} must pay {total}, taking from each {source} at most {most}."
        " For each that gives something, with what it gives as {amount}",
        player=words.part(node.player),
        total=words.of(node.total, Reach.NARROWED),
        source=lists.enclosed(lists.ranging(words, node.sources, words.names.bind)),
        most=words.of(node.capacity, Reach.NARROWED),
        amount=words.names.bind(node.amount).again,
    )


def _winners(words: Phrases, node: m.Expr) -> str:
    match node:
        case m.Ranked(function="highest" | "lowest"):
            with words.names.scope():
                return _ranking(words, node)
        case m.Literal(value=()) | m.ListOf(items=()):
            return say("everybody loses")
        case m.Builtin(name="players"):
            return say("everybody wins together")
    return say("the game is won by {players}", players=words.of(node))


def _ranking(words: Phrases, node: m.Ranked) -> str:
    binder, source = node.binder, node.binder.source
    among = lists.items(words, binder, is_read_later=True).text
    best, *ties = (
        rankings.criterion(words, key, binder.local, is_high=node.function == "highest")
        for key in node.keys
    )
    if ties:
        step = say(
            "the player with {best} wins. A tie goes to {ties}."
            " Players who are still tied share the win",
            best=best,
            ties=rankings.one_then_another(ties),
        )
    else:
        step = say("the player with {best} wins. Players who tie share the win", best=best)
    if isinstance(source, m.Builtin) and source.name == "players" and not binder.condition:
        return step
    return say("among {players}, {step}", players=among, step=step)
