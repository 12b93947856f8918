"""Runs a host's edit between two moves, and asks the pending choice afresh."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.words import player_name, quote
from rulec_interpreter.errors import InvalidEdit
from rulec_interpreter.game.dealing import list_again
from rulec_interpreter.game.position import Position
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.knowledge.refusals import barred_moves
from rulec_interpreter.layout.fields import CHANCE, HOST
from rulec_interpreter.lower.plan.deferral import piles_read_in_order
from rulec_interpreter.program.edits import checked, phase_key, plain_code, refused
from rulec_interpreter.runtime import events, host
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.driver import advance, begin
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import NO_ID, Move
from rulec_interpreter.runtime.shortlists import shortlist
from rulec_interpreter.runtime.state import Sealing

# Of a seat's offers, so many are checked to mean what they did.
_OFFERS_COMPARED = 200
_MOST_BARRED_SHOWN = 5


def check_moment(game: Position, phase: m.Phase) -> None:
    if game.over:
        raise refused("The game is over.", phase.span, "Take back its last move, and edit then.")
    if CHANCE in game.waiting:
        raise refused("The game is waiting for chance.", phase.span, "Give its outcome first.")
    check_order_is_settled(game, phase.body, phase.span, phase.parameters)


def check_order_is_settled(
    game: Position, code: object, span: Span, named: Sequence[m.Local]
) -> None:
    """Lazy chance has not put all cards in order."""
    piles = game._setup.layout.piles
    waiting = {piles[pile].field.name for pile, count in game._open.items() if count > 1}
    if waiting and (read := piles_read_in_order(game._setup.model, code, waiting)):
        raise _unsettled(min(read), span)
    names = game._setup.words.openly(game._s)
    for pile in game._open:
        if {local.name for local in named} & set(map(names, host.open_cards(game, pile))):
            raise _unsettled(piles[pile].field.name, span)


def _unsettled(pile: str, span: Span) -> InvalidEdit:
    message = f"Lazy chance has not yet put `{pile}` in order."
    return refused(message, span, "Until it has, that pile can only be counted or drawn from.")


def cards_named(game: Position, parameters: Sequence[m.Local]) -> list[int]:
    cards = []
    for local in parameters:
        try:
            cards.append(host.named(game, local.name))
        except Fault:
            message = f"This game has no {quote(local.name)}."
            help = f"To make one, write `create {quote(local.name)} in PILE`."
            raise refused(message, local.span, help) from None
    return cards


def play_again(game: Position, seat: int, move: Move) -> None:
    """An entry of a history that was made with this game's build."""
    if seat == HOST:
        run_edit(game, move.text)
    else:
        advance(game, seat, move, 0)


def run_edit(game: Position, text: str) -> None:
    """The game's build must allow for it. If this fails, only the history is as it was."""
    setup, phase = game._setup, checked(game._setup.components, text).phase
    cards, frame, together = cards_named(game, phase.parameters), game._frame, game._together
    if not game._moves_left:
        raise Fault(Failure.ENDLESS_GAME)
    meanings = _meanings(game, together) if isinstance(together, Sealing) else {}
    game._steps, game._work, game._is_edited = STEPS_PER_MOVE, WORK_PER_MOVE, True
    if game._events is not None:
        game._events.append((events.EDIT,))
    if phase_key(text) in setup.beginnings:
        _run_phase(game, setup.beginnings[phase_key(text)], cards, phase.span)
    else:
        plain_code(setup, phase)(game, *cards)
    try:
        if game._frame is frame:
            list_again(game)
        else:
            begin(game, None)
    except Fault as fault:
        if fault.failure is not Failure.NO_MOVE:
            raise
        raise _stuck(game, fault, phase.span) from None
    if meanings and game._frame is frame:
        _hand_back(game, meanings)
    game._moves_left -= 1
    game._history = (game._history, HOST, _as_move(text))


def _run_phase(game: Position, first: Callable[..., Any], cards: list[int], span: Span) -> None:
    """It may ask players. When it is done, the choice that was pending is asked again."""
    setup, paused, waiting, together = game._setup, game._frame, game.waiting, game._together
    game._together = None
    frame = first(game, *cards, (setup.plan.after_edit, paused, game._seat))
    while frame:
        frame = setup.steps[frame[0]](game, frame)
    if game._frame is paused:
        game.waiting, game._together = waiting, together
    elif together is not None and not game.over:
        message = "Several players are choosing, so an edit cannot ask anybody or end a phase."
        raise refused(message, span, "Wait until all have chosen.")


def _stuck(game: Position, fault: Fault, span: Span) -> InvalidEdit:
    frame, seat = fault.details[:2]
    help = barred_moves(game, frame, seat)[:_MOST_BARRED_SHOWN]
    help.append("Leave them something to choose. One edit may have several lines.")
    message = f"This would leave {player_name(seat)} with no legal move."
    return refused(message, span, "\n".join(help), "no-legal-move")


def _meanings(game: Position, sealing: Sealing) -> dict[int, dict[Move, Any]]:
    """For each seat that has sealed a move: what its offers pick."""
    bare = game._copy(trace=False)
    decode = bare._setup.decoders[game._frame[0]]
    return {
        seat: {
            move: bare._setup.ask(bare, decode, game._frame, seat, move)
            for move in (sealed, *shortlist(sealing.offers[seat], 2)[:_OFFERS_COMPARED])
        }
        for seat, sealed in sealing.sealed.items()
    }


def _hand_back(game: Position, before: dict[int, dict[Move, Any]]) -> None:
    """A seat chooses again if any of its offers has gone, so this tells nothing of its choice."""
    sealing, bare = game._together, game._copy(trace=False)
    assert isinstance(sealing, Sealing)
    decode, kept = bare._setup.decoders[game._frame[0]], dict[int, Move]()
    for seat, meanings in before.items():
        legal = sealing.offers[seat]
        now = {move: legal[legal.index(move)] for move in meanings if move in legal}
        if all(
            move in now and bare._setup.ask(bare, decode, game._frame, seat, now[move]) == meant
            for move, meant in meanings.items()
        ):
            kept[seat] = now[sealing.sealed[seat]]
    game._together = Sealing(sealing.offers, kept)
    game.waiting = tuple(seat for seat in sealing.offers if seat not in kept)


def _as_move(text: str) -> Move:
    move = Move(text)
    move.action, move.args, move.id, move.parts = "edit", (), NO_ID, ()
    return move
