"""Examples: the position that they lay out, and their steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, cast

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.load.fingerprint import fingerprint_of
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import expressions, statements, written_types
from rulec_dsl.check.typing.card_statements import facing_in, space_in
from rulec_dsl.check.typing.context import Context, Scope, sentence_of
from rulec_dsl.check.typing.narrowing import path
from rulec_dsl.check.typing.types import UNKNOWN, present, write_range
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import counted, listed_names, quote

_Step = TypeVar("_Step")


def check_all(ctx: Context) -> tuple[list[m.Example | m.DeckExample], list[Diagnostic]]:
    """The examples that can run, and the errors of the others."""
    diagnostics, sound = ctx.report.diagnostics, []
    faults = _syntax_errors(ctx)
    for node in ctx.program.of(n.Example):
        reported, named = len(diagnostics), len(ctx.gone_named)
        example = _either_example(node, ctx)
        errors = [found for found in diagnostics[reported:] if found.severity == "error"]
        faults += errors
        if not errors and len(ctx.gone_named) == named:
            sound.append(evolve(example, sentence=sentence_of(node.sentence)))
    return sound, faults


def _syntax_errors(ctx: Context) -> list[Diagnostic]:
    broken = ctx.program.broken_examples
    rows = {(span.source, row) for span in broken for row in range(span.line, span.end_line + 1)}
    return [found for found in ctx.report.diagnostics if (found.span.source, found.line) in rows]


def _either_example(node: n.Example, ctx: Context) -> m.Example | m.DeckExample:
    whole_game, players, phase = ctx.players, node.given.players, node.given.phase
    if players is None or phase is None:
        return _deck_example(node, ctx)
    if players.value in whole_game:
        ctx.players = range(players.value, players.value + 1)
    else:
        allowed = write_range(whole_game[0], whole_game[-1])
        message = f"The game is for {allowed} players, not {players.value}."
        ctx.report.error("out-of-range", message, players.span)
    example = _example(node, players.value, phase, Scope(ctx, example=True))
    ctx.players = whole_game
    return example


def _example(node: n.Example, players: int, phase: n.Use, scope: Scope) -> m.Example:
    ctx = scope.ctx
    found = ctx.signature(phase.name, "phase")
    arguments = expressions.arguments(phase.arguments, found, phase.span, scope)
    options: dict[str, m.Constant] = {}
    chance: list[str] = []
    given: list[m.GivenCards | m.GivenValue] = []
    laid: dict[object, Span] = {}
    scores: dict[int, int] = {}
    repeats: list[tuple[str, int]] = []
    lead_in: list[m.Plays] = []
    for line in node.given.lines:
        if isinstance(line, n.GivenChance):
            chance += _outcomes(line.outcomes, ctx)
        elif isinstance(line, n.GivenRepeats):
            ctx.signature(line.phase, "phase")
            repeats.append((line.phase.text, line.count.value))
        elif isinstance(line, n.Plays):
            lead_in.append(_plays(line, scope))
        elif isinstance(line, n.Lay) and (whose := _scorer(line.target)):
            seat = _seat(whose, scope)
            _once(("score", seat), line.target.span, laid, ctx)
            scores[seat] = _points(line, ctx)
        elif isinstance(line, n.GivenOption):
            _once(line.name.text, line.name.span, laid, ctx)
            options |= _option(line, ctx)
        elif lay := _lay(line, scope):
            place = lay.pile if isinstance(lay, m.GivenCards) else lay.place
            _once(path(place), place.span, laid, ctx)
            given.append(lay)
    steps = _with_blocks(step for written in node.steps if (step := _step(written, scope)))
    return m.Example(
        node.title.value,
        players,
        phase.name.text,
        arguments,
        options,
        tuple(chance),
        tuple(given),
        steps,
        node.span,
        scores,
        tuple(repeats),
        _with_blocks(lead_in),
        fingerprint_of(node.given),
    )


def _scorer(target: n.Expression) -> n.Seat | None:
    match target:
        case n.Attribute(holder=n.Seat() as seat, name=n.Name(text="score")):
            return seat
    return None


def _points(line: n.Lay, ctx: Context) -> int:
    match line.items:
        case (n.Number() | n.Negate() as number,) if not line.rest:
            points = written_types.constant(number, m.INT, ctx)
            return points if isinstance(points, int) else 0
    message = "A score is one number."
    ctx.report.error("bad-example", message, line.span, "Write `player 1.score: 12`.")
    return 0


def _plays(node: n.Plays, scope: Scope) -> m.Plays:
    is_host = isinstance(node.player, n.Name) and node.player.text == "host"
    return m.Plays(None if is_host else _seat(node.player, scope), node.move.value, node.span)


def _with_blocks(steps: Iterable[_Step]) -> tuple[_Step, ...]:
    """An indented text of the host's is the next line of the edit before it."""
    joined: list[_Step] = []
    for step in steps:
        match joined[-1:], step:
            case [m.Plays(seat=None) as last], m.Plays(seat=None, move=line) if line[:1].isspace():
                joined[-1] = cast(_Step, evolve(last, move=f"{last.move}\n{line}"))
            case _:
                joined.append(step)
    return tuple(joined)


def _once(key: object, span: Span, laid: dict[object, Span], ctx: Context) -> None:
    if (first := laid.setdefault(key, span)) is not span:
        message, other = f"{excerpt(span)} is given twice.", Related("The first is here.", first)
        ctx.report.error("bad-example", message, span, "Give it on one line.", other)


def _option(line: n.GivenOption, ctx: Context) -> dict[str, m.Constant]:
    option = ctx.options.get(line.name.text)
    if option is None:
        message = f"There is no option called `{line.name.text}`."
        ctx.unknown("unknown-option", message, line.name, ctx.options)
        return {}
    ctx.symbols.refer("option", option.name, line.name.span)
    return {option.name: written_types.constant(line.value, option.type, ctx)}


def _outcomes(nodes: Sequence[n.Node], ctx: Context) -> Iterator[str]:
    for node in nodes:
        match node:
            case n.Copies() | n.Text():
                yield from _card_names([node], None, "", ctx)
            case n.Number(value=number):
                yield str(number)
            case n.Negate(operand=n.Number(value=number)):
                yield str(-number)
            case n.Truth(value=truth):
                yield str(truth).lower()
            case n.Seat(number=number):
                expressions.infer(node, Scope(ctx))
                yield f"player {number}"
            case n.Name(text=text) if text in ctx.members:
                ctx.symbols.refer("member", text, node.span, ctx.members[text][0].enum)
                yield text
            case n.Name(text=text):
                ctx.unknown("unknown-name", f"No enum has a member `{text}`.", node, ctx.members)
            case _:
                help = "Write a number, a truth, an enum's member, a seat or a card's name."
                message = f"{excerpt(node.span)} is not an outcome of chance."
                ctx.report.error("bad-example", message, node.span, help)


def _card_names(
    nodes: Sequence[n.Node], kinds: frozenset[str] | None, place: str, ctx: Context
) -> tuple[str, ...]:
    """A name for each copy. `kinds` are those that `place` takes."""
    names: list[str] = []
    for node in nodes:
        if isinstance(node, n.ListOf):
            names += _card_names(node.items, kinds, place, ctx)
            continue
        count, name = (node.count, node.card) if isinstance(node, n.Copies) else (1, node)
        if not isinstance(name, n.Text):
            help = f"Put a card's name in quotes: {quote(name.span.text)}. For none, write `[]`."
            ctx.report.error("bad-example", "A card's name is needed here.", name.span, help)
            continue
        face = ctx.face(name)
        if face and kinds is not None and face.kind not in kinds:
            card = ctx.describe(m.CardType(frozenset({face.kind})))
            message = f"{quote(face.name)} is {card}, which {place} cannot take."
            ctx.report.error(
                "wrong-pile", message, name.span, f"It takes {listed_names(sorted(kinds))}."
            )
        if len(names) + count > limits.CARDS_IN_GAME:
            message = f"A game may have at most {limits.CARDS_IN_GAME:,} cards."
            ctx.report.error("too-many-cards", message, node.span)
            break
        names += [name.value] * count
    return tuple(names)


def _how_many(cards: n.Node) -> int:
    if isinstance(cards, n.ListOf):
        return sum(map(_how_many, cards.items))
    return cards.count if isinstance(cards, n.Copies) else 1


def _lay(line: n.Lay, scope: Scope) -> m.GivenCards | m.GivenValue | None:
    ctx = scope.ctx
    place = expressions.infer(line.target, scope)
    if not isinstance(place, m.FieldRead):
        statements.report_unchangeable(place, ctx)
        return None
    if place.type is UNKNOWN:
        return None
    if isinstance(place.type, m.PileType):
        cards = [one.cards if isinstance(one, n.Faced) else one for one in line.items]
        names = _card_names(cards, place.type.kinds, excerpt(place.span), ctx)
        facings: list[m.Facing | None] = []
        spaces: list[m.Expr] = []
        for item, card in zip(line.items, cards, strict=True):
            if _how_many(card):
                space = space_in(item.space if isinstance(item, n.Faced) else None, place, scope)
                spaces += [space] * min(_how_many(card), len(names)) if space else []
            side = facing_in(item.facing, place, ctx) if isinstance(item, n.Faced) else None
            facings += [side] * min(_how_many(card), len(names) - len(facings))
        return m.GivenCards(place, names, line.rest, line.span, tuple(facings), tuple(spaces))
    items = tuple(item for item in line.items if not isinstance(item, n.Copies | n.Faced))
    is_list = isinstance(present(place.type), m.ListType)
    if line.rest or len(items) != len(line.items) or (len(items) != 1 and not is_list):
        message = f"{excerpt(place.span)} is not a pile, so it takes one value."
        ctx.report.error("bad-example", message, line.span)
        return None
    value: n.Expression = n.ListOf(line.span, items)
    plain = isinstance(items[0], n.Number | n.Negate | n.Truth | n.Text) if items else False
    member = items and isinstance(items[0], n.Name) and items[0].text in ctx.members
    if len(items) == 1 and not (is_list and (plain or member)):
        value = items[0]
    return m.GivenValue(place, expressions.expect(value, scope, place.type), line.span)


def _seat(node: n.Expression, scope: Scope) -> int:
    if not isinstance(node, n.Seat):
        message = "An example names its players by their seats."
        scope.ctx.report.error("bad-example", message, node.span, "Write `player 1`.")
        return 0
    expressions.infer(node, scope)
    return node.number - 1


def _step(node: n.Step, scope: Scope) -> m.Plays | m.Expect | m.ExpectMove | None:
    match node:
        case n.Plays():
            return _plays(node, scope)
        case n.Expect():
            condition = expressions.guard(node.test, scope)
            assert condition
            return m.Expect(condition, node.span)
        case n.ExpectMove():
            because = scope.ctx.rule(node.because) if node.because else None
            seat = _seat(node.player, scope)
            return m.ExpectMove(seat, node.move.value, node.can, because, node.span)
    message = "`expect legal` and `expect refused` are for `given a deck`."
    help = 'For a move, write `expect player 1 can "…"` or `cannot "…"`.'
    scope.ctx.report.error("bad-example", message, node.span, help)
    return None


def _deck_example(node: n.Example, ctx: Context) -> m.DeckExample:
    kinds, sections = ctx.sections, dict[str, tuple[str, ...]]()
    if not ctx.program.of(n.Decks) and not ctx.program.may_have("decks"):
        help = "Add a `decks:` block that says where each section of a deck list starts."
        ctx.report.error("no-decks", "This game has no deck lists.", node.given.span, help)
    for line in node.given.lines if kinds else ():
        if not isinstance(line, n.Lay) or not isinstance(line.target, n.Name) or line.rest:
            help = (
                f"The game has {counted(len(kinds), 'section', zero='no')}: {listed_names(kinds)}."
            )
            ctx.report.error("bad-example", "A deck has only sections of cards.", line.span, help)
        elif (name := line.target.text) in kinds:
            ctx.symbols.refer("section", name, line.target.span)
            names = _card_names(line.items, None, "", ctx)
            sections[name] = sections.get(name, ()) + names
        else:
            message, help = f"A deck has no section `{name}`.", f"It has {listed_names(kinds)}."
            ctx.unknown("unknown-name", message, line.target, kinds, help)
    because: list[str] = []
    legal = next((step.legal for step in node.steps if isinstance(step, n.ExpectDeck)), True)
    for step in node.steps:
        if not isinstance(step, n.ExpectDeck) or step.legal != legal or not (legal or step.because):
            help = "Write either `expect legal`, or `expect refused because RULE`."
            ctx.report.error("bad-example", "A deck cannot be tested like this.", step.span, help)
        elif step.because:
            because.append(ctx.rule(step.because))
    return m.DeckExample(node.title.value, sections, tuple(because), node.span)
