"""Which cards a game has, and where each starts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.program.compiler import Compiler
from rulec_interpreter.program.loose_cards import EarlyQuestions, LooseCards
from rulec_interpreter.program.settings import Settings

# A card, how many of it, their pile, and the line that puts them there.
_Batch = tuple[m.Face, int, int, Span]


def lay_out(compiler: Compiler, settings: Settings) -> Layout:
    model, slots = compiler.model, compiler.slots(settings.players)
    options = dict(zip(model.options, settings.options, strict=True))
    batches = [*_from_tables(compiler, settings.players, options, settings.order)]
    piles = {section.name: slots.offsets["player", section.pile] for section in model.deck_sections}
    for seat, deck in enumerate(settings.decks):
        for section, name, count in deck.entries:
            batches.append((model.faces[name], count, piles[section] + seat, model.span))
    batches += [(model.faces[name], 1, slots.outside, model.span) for name in settings.extra or ()]
    cards: list[tuple[m.Face, int]] = []
    for face, count, pile, span in batches:
        if count < 0:
            raise _failure("out-of-range", f'There would be {count} copies of "{face.name}".', span)
        if len(cards) + count > limits.CARDS_IN_GAME:
            message = f"A game may have at most {limits.CARDS_IN_GAME:,} cards."
            raise _failure("too-many-cards", message, span)
        if count and pile != slots.outside and face.kind not in slots.piles[pile].kinds:
            message = f'"{face.name}" cannot start in `{slots.piles[pile].field.name}`.'
            raise _failure("wrong-kind", message, span)
        cards += [(face, pile)] * count
    return Layout(slots, options, cards)


def _failure(code: str, message: str, span: Span) -> RuleFailure:
    return RuleFailure(Diagnostic("error", code, message, span), ())


def _from_tables(
    compiler: Compiler, players: int, options: Mapping[str, m.Constant], order: Sequence[str]
) -> Iterator[_Batch]:
    model, slots = compiler.model, compiler.slots(players)
    places = {name: at for at, name in enumerate(order)}
    worked_out = [source for source in model.card_sources if source.condition or source.copies]

    def write(questions: Questions) -> None:
        for source in worked_out:
            parts = [source.copies] if source.copies else []
            questions.values(source, source.span, [source.this], parts, source.condition)

    for source in model.card_sources:
        if source.pile is None:
            continue
        faces = [model.faces[name] for name in sorted(source.faces, key=lambda n: places.get(n, 0))]
        counts = [face.copies for face in faces]
        if source in worked_out:
            questions = compiler.once(
                ("sources", players), lambda: EarlyQuestions(compiler, players, write)
            )
            loose = LooseCards(questions, options, faces)
            for card, printed in enumerate(counts):
                answer = loose.ask(source, card)
                counts[card] = 0 if answer is None else answer[0] if answer else printed
        first = slots.offsets["player" if source.per_player else "table", source.pile]
        for pile in range(first, first + (players if source.per_player else 1)):
            for face, count in zip(faces, counts, strict=True):
                yield face, count, pile, source.span
