"""The cards, what can become of them, and the decks that they make."""

from __future__ import annotations

from rulec.api.description.costs import kinds_with_alternatives
from rulec.api.description.tokens import made_by
from rulec.api.description.types import Json, constant, source_of
from rulec.api.description.uses import reached
from rulec_dsl import model as m
from rulec_dsl.model.labels import label
from rulec_dsl.model.text_only import text_only
from rulec_dsl.model.walking import game_code, kinds_in, walk
from rulec_dsl.sentences import fill
from rulec_dsl.speech import in_turn, term
from rulec_dsl.tables import show_fields
from rulec_dsl.voice import VOICE
from rulec_interpreter.layout.living import living_of


def printed_cards(model: m.Model) -> list[Json]:
    tokens, by_hand = set(model.tokens), set(text_only(model))
    return [
        {
            "kind": face.kind,
            "name": face.name,
            "copies": face.copies,
            "fields": show_fields(face, model.kinds[face.kind], model.enums),
            "text": _text(model, face),
        }
        | ({"token": True} if face.name in tokens else {})
        | ({"by_hand": True} if face in by_hand else {})
        | ({"other_side": face.other_side} if face.other_side else {})
        for face in model.faces.values()
    ]


def cards_and_decks(model: m.Model, folder: str) -> Json:
    grants = [node for node in walk(*game_code(model)) if isinstance(node, m.Grant)]
    picked = kinds_with_alternatives(model)
    return {
        "kinds": [
            _kind(model, name, grants)
            | {"one_effect": name in picked, "source": source_of(kind.span, folder)}
            for name, kind in model.kinds.items()
        ],
        "cards": printed_cards(model),
        "card_rules": {
            name: [_use(model, use) for use in face.rules]
            for name, face in model.faces.items()
            if face.rules
        },
        "supplies": [_supply(model, line) for line in model.card_sources if line.pile],
        "makeable": [name for name in model.faces if name in model.makeable],
        "made_by": made_by(model),
        "deck_sections": [{"name": one.name, "pile": one.pile} for one in model.deck_sections],
        "decks": [
            {
                "name": deck.name,
                "cards": [
                    {"section": entry.section, "name": entry.face, "copies": entry.count}
                    for entry in deck.entries
                ],
            }
            for deck in model.deck_lists
        ],
    }


def _kind(model: m.Model, name: str, grants: list[m.Grant]) -> Json:
    living = living_of(model)
    grants = [grant for grant in grants if name in kinds_in(grant.cards.type)]
    gains = list(dict.fromkeys(grant.ability for grant in grants if grant.gains))
    losses = {grant.ability for grant in grants if not grant.gains}
    faces = (face for face in model.faces.values() if face.kind == name)
    printed = dict.fromkeys(use.rule for face in faces for use in face.rules)
    return {
        "name": name,
        "text": term(model.kinds[name].sentence),
        "may_turn": living.facing,
        "may_be_token": living.tokens,
        "may_gain": gains,
        "may_lose": [rule for rule in printed if losses & {rule, None}],
    }


def _text(model: m.Model, face: m.Face) -> str:
    """What its table says or, if that is blank, what its rules say."""
    if face.text_is_made:
        return in_turn(_use(model, use)["text"] for use in face.rules)
    return term(face.text)


def _use(model: m.Model, use: m.RuleUse) -> Json:
    rule = model.rules[use.rule]
    pairs = list(zip(rule.parameters, use.arguments, strict=True))
    arguments = [constant(model, value, local.type) for local, value in pairs]
    text = term(rule.sentence)
    if rule.origin == "ability":
        given = zip(rule.parameters, arguments, strict=True)
        text = fill(text, {one.name: _in_words(model, value, one.type) for one, value in given})
    return {"name": use.rule, "text": text} | ({"arguments": arguments} if arguments else {})


def _in_words(model: m.Model, value: object, type_: m.Type) -> str:
    if isinstance(value, str):
        return label(model, value) if isinstance(type_, m.EnumType) else term(value)
    return VOICE.said(value)


def _supply(model: m.Model, line: m.CardSource) -> Json:
    """A `cards` line that fills a pile."""
    code = (line.condition, line.copies)
    return {
        "pile": line.pile,
        "per_player": line.per_player,
        "cards": list(line.faces),
        "as_printed": not any(code),
        "reads_options": m.OptionRead in map(type, reached(model, code)),
    }
