"""After a card table is replaced, takes out what the ruleset says of cards that it lacks."""

from __future__ import annotations

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related


def removed(model: m.Model, ctx: Context) -> m.Model:
    """A test for such a card stays, and is false. The examples that name one are already out."""
    faces = {name: face for name, face in model.faces.items() if name not in ctx.gone}
    used = {use.rule for face in faces.values() for use in face.rules}
    rules = {name: one for name, one in model.rules.items() if one.origin == "game" or name in used}
    lists = tuple(
        evolve(deck, entries=tuple(entry for entry in deck.entries if entry.face in faces))
        for deck in model.deck_lists
    )
    listed = (entry for deck in model.deck_lists for entry in deck.entries)
    places = [*ctx.gone_named, *(entry.span for entry in listed if entry.face not in faces)]
    if places:
        ctx.report.warn(
            "replaced-card",
            "This card is not in the table that was given in place of the game's own.",
            places[0],
            "The rules, examples and deck entries of such cards are left out.",
            *(Related("Nor is this one.", span) for span in places[1:2]),
        )
    named = (ctx.gone - ctx.members.keys()) - ctx.kinds.keys()
    looks = {target: look for target, look in model.looks.items() if target not in named}
    return evolve(model, faces=faces, rules=rules, deck_lists=lists, looks=looks)
