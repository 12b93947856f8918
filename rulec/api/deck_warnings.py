"""What is doubtful in deck lists that are given as files. Starting a game reports only errors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rulec.api.folder import read_file
from rulec.common.paths import on_disk
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.files import Unreadable
from rulec_dsl.tables import read_deck

if TYPE_CHECKING:
    from rulec.api.ruleset import Ruleset


def deck_warnings(ruleset: Ruleset, decks: Iterable[str] | None) -> Iterator[Diagnostic]:
    model = ruleset._model
    piles = {section.name: model.player[section.pile].type for section in model.deck_sections}
    sections = {name: pile.kinds for name, pile in piles.items() if isinstance(pile, m.PileType)}
    own = {deck.name for deck in model.deck_lists}
    for name in dict.fromkeys(decks or ()):
        # A pipe can be read only once, and that is for the game.
        if name not in own and Path(on_disk(name)).is_file():
            with suppress(Unreadable):
                deck, diagnostics = read_deck(name, read_file(Path(name)), sections, model.faces)
                yield from diagnostics if deck else ()
