"""Finds the cards that are only text so far. A host plays them by hand."""

from __future__ import annotations

import re

from rulec_dsl import model as m
from rulec_dsl.model.walking import children, game_code, walk

# Flavour stands in quotation marks, perhaps with its speaker after a dash.
_FLAVOUR = re.compile(r"""["“„«「『'‘].*["”“»」』'’]\s*([-–—].*)?|\W*""", re.DOTALL)


def text_only(model: m.Model) -> list[m.Face]:
    """They have words, but no rule of their own that does anything, and no rule tests for them."""
    faces = [face for face in model.faces.values() if not _FLAVOUR.fullmatch(face.text)]
    tested: set[object] = set()
    for node in walk(*game_code(model)) if faces else ():
        if isinstance(node, m.IsNamed | m.Has):
            tested.add(node.name if isinstance(node, m.IsNamed) else node.ability)
        elif isinstance(node, m.Binary | m.ListOf):
            tested.update(one.value for one in children(node) if isinstance(one, m.Literal))
    return [
        face
        for face in faces
        if face.name not in tested
        and (face.copies or face.name in model.makeable)
        and not any(use.rule in tested or model.rules[use.rule].clauses for use in face.rules)
    ]
