"""Why a move is refused: the rule's sentence, and the values that it compared, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulec.common.described import Json
from rulec.common.narration.english import without_preposition
from rulec.common.narration.lines import GameVoice
from rulec.common.text import all_of, in_turn, say

if TYPE_CHECKING:
    import rulec


def refusal(reason: rulec.Reason, seat: int | None, voice: GameVoice) -> str:
    rule = reason.rule or ""
    name = voice.card(rule) if rule in voice.wording.game.cards else voice.name(rule)
    first = reason.text or voice.text(say("{rule} forbids it.", rule=name))
    facts = dict.fromkeys(
        voice.text(_fact(fact, seat, voice))
        for fact in reason.facts
        if not _is_in_a_name(fact, voice)
    )
    return in_turn([first, *facts])


def _is_in_a_name(fact: Json, voice: GameVoice) -> bool:
    """Nobody need be told the suit of the king of hearts."""
    match fact["of"]:
        case [{"card": str(card)}]:
            name, value = fact["name"].removesuffix("_of"), fact["value"]
            if name in voice.wording.fields_in_name(card):
                printed = voice.wording.game.cards[card]["fields"].get(name)
                return value in (printed, {"member": printed})
    return False


def _fact(fact: Json, seat: int | None, voice: GameVoice) -> str:
    wording, me, value = voice.wording, {"player": seat}, fact["value"]
    name = wording.called("field", fact["name"]) or without_preposition(voice.name(fact["name"]))
    if type(value) is int:
        value = wording.called("field", fact["name"], value) or value
    things = all_of(voice.said(one) for one in fact["of"] if one != me)
    gaps = {"name": name, "things": things, "value": voice.said(value)}
    if fact["is"] == "count":
        if me in fact["of"]:
            return say("Cards in your {name}: {value}.", **gaps)
        pile = voice.whose(things, name) if things else voice.pile({"pile": fact["name"]})
        return say("Cards in {pile}: {value}.", pile=pile, **gaps)
    if fact["is"] == "first":
        return say("{name} of the first card in {things}: {value}.", **gaps)
    if me in fact["of"]:
        if things:
            return say("Your {name} for {things}: {value}.", **gaps)
        return say("Your {name}: {value}.", **gaps)
    return (
        say("{name} of {things}: {value}.", **gaps) if things else say("{name}: {value}.", **gaps)
    )
