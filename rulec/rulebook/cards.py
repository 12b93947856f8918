"""How many cards there are, and the card reference."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import rulec
from rulec.api.ruleset import model_of
from rulec.common.relevance import reached
from rulec.rulebook import document as d
from rulec.rulebook.phrases import Phrases
from rulec_dsl import model as m
from rulec_dsl.words import counted


def tagged(model: m.Model, name: str, text: str) -> d.Run:
    look = model.looks.get(name)
    return d.Tag(text, look.icon, look.colour) if look and (look.icon or look.colour) else text


def kind_title(kind: str) -> str:
    return d.title(kind).removesuffix(" card") + (" cards" if kind != "Card" else "s")


class Counts:
    """The copies of each card for each number of players, with the options as they start."""

    def __init__(self, ruleset: rulec.Ruleset) -> None:
        model = self._model = model_of(ruleset)
        self._by_players = {players: _copies(ruleset, players) for players in model.players}
        self.dealt = {name for line in model.card_sources if line.pile for name in line.faces}
        self.tokens = set(model.tokens)
        self.backs = set[str]()
        for face in model.faces.values():
            if face.other_side and face.name not in self.backs:
                self.backs.add(face.other_side)

    @cached_property
    def left_out(self) -> set[str]:
        """The rows of a table that no game holds, whatever its options."""
        model = self._model
        code = [part for line in model.card_sources for part in (line.condition, line.copies)]
        if model.deck_sections or m.OptionRead in map(type, reached(model, code)):
            return set()
        held = {name for copies in self._by_players.values() for name in +copies}
        return self.dealt - held - model.makeable - self.backs

    def of_row(self, name: str) -> str:
        if name in self.dealt:
            return self.of([name])
        return "token" if name in self.tokens else "other side" if name in self.backs else ""

    def of(self, names: Sequence[str]) -> str:
        """`12`, `13 for each player`, or `8 with 2 players; 12 with 3 to 4 players`."""
        totals = {
            players: sum(copies[name] for name in names)
            for players, copies in self._by_players.items()
        }
        if len(set(totals.values())) == 1:
            return str(totals[self._model.players[0]])
        fewest, *more = totals
        each = totals[more[0]] - totals[fewest]
        shared = totals[fewest] - each * fewest
        if each > 0 <= shared and all(totals[n] == shared + each * n for n in more):
            return f"{shared}, and " * bool(shared) + f"{each} for each player"
        runs = [(total, list(group)) for total, group in groupby(totals, totals.__getitem__)]
        return "; ".join(f"{total} with {players_text(group)}" for total, group in runs)


def players_text(counts: Sequence[int]) -> str:
    if len(counts) == 1:
        return counted(counts[0], "player")
    return f"{counts[0]} {'or' if len(counts) == 2 else 'to'} {counts[-1]} players"


def _copies(ruleset: rulec.Ruleset, players: int) -> Counter[str]:
    model = model_of(ruleset)
    if any(line.condition or line.copies for line in model.card_sources):
        game = ruleset.start(players=players, seed=0, trace=False)
        return Counter(_names_in(game.state(), model))
    copies: Counter[str] = Counter()
    for line in model.card_sources:
        for name in line.faces if line.pile else ():
            copies[name] += model.faces[name].copies * (players if line.per_player else 1)
    return copies


def _names_in(state: Mapping[str, Any], model: m.Model) -> Iterator[str]:
    """Every card in every pile of a game."""
    waiting = [(state["table"], model.table), *((one, model.player) for one in state["players"])]
    for values, fields in waiting:
        rows = (
            values[name].values() if field.index else [values[name]]
            for name, field in fields.items()
            if isinstance(field.type, m.PileType)
        )
        for card in (card for row in rows for pile in row for card in pile):
            yield card["name"]
            waiting.append((card["fields"], model.kinds[card["kind"]].fields))


def reference(model: m.Model, counts: Counts) -> Iterator[d.Section]:
    for kind in model.kinds.values():
        faces = [face for face in model.faces.values() if face.kind == kind.name]
        faces = [face for face in faces if face.name not in counts.left_out]
        if not faces:
            continue
        columns: list[tuple[str, list[d.Runs]]] = [("Name", [[d.Strong(f.name)] for f in faces])]
        copies = [counts.of_row(face.name) for face in faces]
        if set(copies) - {"1", ""}:
            columns.append(("Copies", [[text] for text in copies]))
        for field in kind.fields.values():
            cells = [_cell(model, field, face.fields.get(field.name)) for face in faces]
            # A field that only play fills in is printed on no card.
            if any(cell not in ([], ["0"]) for cell in cells):
                columns.append((d.title(field.name), cells))
        if any(face.text for face in faces):
            columns.append(("Text", [[face.text] for face in faces]))
        rows = list(zip(*(cells for _, cells in columns), strict=True))
        table = d.BookTable([head for head, _ in columns], rows)
        yield d.Section(kind_title(kind.name), [table], key=f"kind {kind.name}")


def _cell(model: m.Model, field: m.Field, value: m.Constant) -> d.Runs:
    if field.index and isinstance(value, tuple):
        entries = zip(model.enums[field.index].members, value, strict=True)
        return d.joined(
            [tagged(model, member, _entry(model, field.type, member, entry))]
            for member, entry in entries
            if entry or (entry is not None and isinstance(field.type, m.EnumType))
        )
    type = field.type
    while isinstance(type, m.MaybeType | m.ListType):
        type = type.item
    items = (
        value if isinstance(value, tuple) else () if value is None or value is False else (value,)
    )
    runs: list[d.Runs] = []
    for item in items if type != m.PLAYER else ():
        words = Phrases(model).constant(item, type)
        if isinstance(type, m.EnumType) and isinstance(item, int):
            runs.append([tagged(model, model.enums[type.name].members[item], words)])
        elif words:
            runs.append([words])
    return d.joined(runs)


def _entry(model: m.Model, type: m.Type, member: str, entry: m.Constant) -> str:
    words = Phrases(model).constant(entry, type)
    if isinstance(type, m.IntType):
        return f"{d.spaced(member)} ×{words}"
    return d.spaced(member) if entry is True else f"{d.spaced(member)}: {words}"
