"""What `Ruleset.edited` changes, as data that can be sent to another process."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, frozen

from rulec.api.cells import CellChange, checked_cell, with_cell, with_cell_for
from rulec.api.folder import Folder
from rulec_dsl import model as m
from rulec_dsl.files import Files, Unreadable
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.tables import read_deck
from rulec_interpreter.errors import InvalidRuleset, InvalidSettings


@frozen
class Edit:
    cells: tuple[CellChange, ...]
    seat: int | None
    decks: Mapping[str, bytes]
    invariants: bool

    @classmethod
    def checked(
        cls,
        model: m.Model,
        cells: Mapping[tuple[str, str], object],
        seat: int | None,
        decks: Mapping[str, bytes],
        invariants: bool,
    ) -> Edit:
        if not isinstance(cells, Mapping) or not all(
            isinstance(key, tuple) and len(key) == 2 for key in cells
        ):
            raise InvalidSettings(f"`cells` has a value for each (card, column), not {cells!r}.")
        if seat is not None and seat not in range(model.players[-1]):
            raise InvalidSettings(f"{model.title} has no seat {seat!r}.")
        changes = tuple(checked_cell(model, *key, value) for key, value in cells.items())
        return cls(changes, None if seat is None else int(seat), decks, invariants)

    def applied(self, model: m.Model) -> m.Model:
        for cell in self.cells:
            is_for_all = self.seat is None
            model = (
                with_cell(model, cell) if is_for_all else with_cell_for(model, cell, self.seat or 0)
            )
        lists = [_listed(model, name, data) for name, data in self.decks.items()]
        invariants = model.invariants if self.invariants else ()
        return evolve(model, invariants=invariants, deck_lists=(*model.deck_lists, *lists))


def _listed(model: m.Model, name: str, data: bytes) -> m.DeckList:
    sections = {one.name: kinds_in(model.player[one.pile].type) for one in model.deck_sections}
    listed, diagnostics = read_deck(name, data, sections, model.faces)
    if listed is None:
        raise InvalidRuleset(diagnostics)
    return evolve(listed, name=name)


@frozen(eq=False)
class _AsRead:
    """What was read of a folder. Messages still name the files where they lay."""

    folder: Folder
    contents: Mapping[str, bytes]

    def read(self, path: str) -> bytes:
        if path not in self.contents:
            raise Unreadable("missing-file", f"`{self.shown(path)}` does not exist.")
        return self.contents[path]

    def shown(self, path: str) -> str:
        return self.folder.shown(path)

    def paths(self) -> list[str]:
        return sorted(self.contents)


def as_read(files: Files) -> Files:
    return _AsRead(files, dict(files.seen)) if isinstance(files, Folder) else files
