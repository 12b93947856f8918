"""A checked ruleset as JSON data, in the shape of `schemas/description.json`."""

from __future__ import annotations

from attrs import asdict

from rulec.api.description import aims, cards, examples, play, state, uses
from rulec.api.description.types import Json
from rulec_dsl import model as m
from rulec_dsl.files import Files
from rulec_dsl.model.labels import label
from rulec_dsl.model.walking import all_fields, game_code, walk
from rulec_dsl.speech import spoken, term


def description(model: m.Model, files: Files) -> Json:
    folder = files.shown("x").removesuffix("x")
    piles, fields = state.piles_and_fields(model, folder)
    return {
        "name": model.name,
        "title": term(model.title),
        "about": term(model.about),
        "players": list(model.players),
        "fingerprint": model.fingerprint,
        "piles": piles,
        "fields": fields,
        "enums": [
            {
                "name": enum.name,
                "text": term(enum.sentence),
                "members": list(enum.members),
                "numbered": enum.first is not None,
            }
            for enum in model.enums.values()
        ],
        **cards.cards_and_decks(model, folder),
        **play.Declarations(model, folder).data(),
        "worked_examples": examples.worked_examples(model),
        "variants": [{"name": name, "text": term(text)} for name, text in model.variants.items()],
        "translated_names": _translated_names(model),
        "applied": list(model.applied),
        "looks": {name: _look(look) for name, look in model.looks.items()},
        "wording": [
            _translated(asdict(line), "log", "button", "called") for line in model.wordings
        ],
        "strategies": [
            {"name": name, "text": term(one.sentence)} for name, one in model.strategies.items()
        ],
        "bot": model.bot,
        "gives_points": any(isinstance(node, m.Score) for node in walk(*game_code(model))),
        "cooperative": aims.is_cooperative(model),
        "targets": aims.targets(model),
        "score_range": model.score_range and list(model.score_range),
        "most_moves": model.most_moves,
    }


def _translated_names(model: m.Model) -> Json:
    """For a front end that has no catalogue. In the ruleset's own language there are none."""
    if spoken().code == model.language:
        return {}
    groups = (model.kinds, model.enums, model.phases, model.actions, model.events, model.rules)
    names = [name for group in (*groups, model.options, model.variants) for name in group]
    names += [member for enum in model.enums.values() for member in enum.members]
    names += [*(field.name for field in all_fields(model)), *sorted(uses.values_in_play(model))]
    words = {name: label(model, name) for name in names} | {one: term(one) for one in model.faces}
    return {name: said for name, said in words.items() if said != name}


def _look(look: m.Look) -> Json:
    given = {key: hint for key, hint in asdict(look).items() if hint}
    return dict.fromkeys(("colour", "icon", "image")) | _translated(given, "label")


def _translated(data: Json, *keys: str) -> Json:
    return data | {key: term(data[key]) for key in keys if data.get(key)}
