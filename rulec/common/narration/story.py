"""Tells one move and all that followed from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import jsonpatch
from attrs import evolve

from rulec.common.described import Json
from rulec.common.narration.draft import Draft
from rulec.common.narration.fields import tell_fields, tell_shown_values
from rulec.common.narration.gaps import cards_in
from rulec.common.narration.lines import Line, joined
from rulec.common.narration.moves import Made
from rulec.common.narration.transfers import tell_transfers
from rulec.common.text import (
    Said,
    all_of,
    between_sentences,
    chancing,
    plain_sentence,
    say,
    say_n,
    term,
)


def tell(draft: Draft, first: int) -> list[Line]:
    """It brings the draft's view up to date. `first` is the place of its entries in the changes."""
    phases, rolls = list(draft.view.get("phase", ())), list[Json]()
    draft.change = first - 1
    for run in _runs(draft.entries):
        for entry in run:
            jsonpatch.apply_patch(draft.view, entry["patch"], in_place=True)
        draft.entry, draft.change = run[-1], draft.change + len(run)
        match draft.entry["type"]:
            case "start":
                pass
            case "move":
                _tell_move(draft, draft.entry)
            case "cards":
                tell_transfers(draft, run)
            case "set":
                tell_fields(draft, run, are_sums=bool(rolls))
            case "chance":
                rolls.append(draft.entry)
                end = draft.change - first + 1
                after = (draft.entries[at]["type"] for at in range(end, len(draft.entries)))
                if next(kind for kind in after if kind != "set") != "chance":
                    _tell_chance(draft, rolls, draft.entries[end])
                    rolls = []
            case "pause":
                _tell_pause(draft, phases)
            case _:
                _tell_other(draft, draft.entry)
    return _without_repeats(draft)


def _without_repeats(draft: Draft) -> list[Line]:
    lines: list[Line] = []
    last = None
    for index, line in enumerate(draft.lines):
        if index in draft.payments and (line.seat, line.rule) in draft.has_paid:
            line = evolve(line, bookkeeping=True)
        if not line.bookkeeping:
            if last is not None and _is_dice(lines[last]) and line.type == "tell":
                # What the rules say of the dice belongs on their line.
                parts = (
                    *lines[last].parts,
                    between_sentences(),
                    *line.parts,
                )
                lines[last], last = evolve(lines[last], text=joined(parts), parts=parts), None
                continue
            if last is not None and _says_less(lines[last], line):
                lines[last] = evolve(lines[last], bookkeeping=True)
            last = len(lines)
        lines.append(line)
    return lines


def _is_dice(line: Line) -> bool:
    return line.type == "chance" and bool(line.values)


def _says_less(line: Line, following: Line) -> bool:
    """As `Ann draws.` does, before `Ann draws a card.`"""
    return line.type == "move" and following.text.startswith(line.text[:-1] + " ")


def _runs(entries: list[Json]) -> Iterator[list[Json]]:
    """Cards that move, or fields that change, one after another and for one reason."""
    run: list[Json] = []
    for entry in entries:
        is_alike = run and (run[0]["type"], run[0]["rule"]) == (entry["type"], entry["rule"])
        if run and not (is_alike and entry["type"] in ("cards", "set")):
            yield run
            run = []
        run.append(entry)
    yield run


def _tell_move(draft: Draft, entry: Json) -> None:
    seat, action = entry["seat"], entry["action"]
    if seat < 0:
        return
    made = Made(action, entry["args"], entry["move"], draft.voice)
    picks, plain = list(made.picks.values()), made.sentence(seat, draft.view)
    draft.picks[seat] = picks
    if not made.is_built_in:
        draft.named[seat] = Counter(cards_in(picks))
    why = "" if made.is_built_in else term(draft.game.actions[action]["text"])
    is_idle = made.is_built_in and _says_nothing(draft, action, picks)
    if not is_idle and (line := draft.wording.telling("action", action)):
        draft.tell(
            line, {"me": {"player": seat}} | made.words(exact=False), plain, seat=seat, why=why
        )
    else:
        draft.add(plain, seat=seat, why=why, bookkeeping=is_idle)


def _says_nothing(draft: Draft, action: str, picks: list[Said]) -> bool:
    """Nobody else has read the question, so a built-in answer is best told by its result."""
    if action == "pay":
        return bool(picks[0] == 0)
    is_own = draft.entry["seat"] == draft.view["seat"]
    if action != "choose" or (is_own and draft.view["asking"]["kind"] == "choose_many"):
        return True
    cards = set(cards_in(picks))
    moved = {card for entry in draft.entries for card in entry.get("cards", ())}
    return bool(cards) and cards <= moved | {None}


def _tell_chance(draft: Draft, rolls: list[Json], after: Json) -> None:
    values = tuple(one["value"] for one in rolls if "secret" not in one)
    # A seat is a number too. What the outcome goes into tells which it is.
    table, fields = draft.game.table.fields, draft.game.player.fields
    field = table.get(after.get("field", "")) or fields.get(after.get("field", ""))
    is_seat = field and field["type"].get("item", field["type"])["is"] == "player"
    is_dice = bool(values) and all(type(one) is int for one in values) and not is_seat
    outcomes = [_outcome(draft, one, bool(is_seat)) for one in values]
    plain = chancing({} if values else rolls[0], outcomes, draft.voice)
    is_told_next = not is_dice and values[-1:] in (
        tuple(after.get("cards", ())),
        (after.get("value"),),
    )
    if values and (line := draft.wording.telling("chance", None)):
        draft.tell(line, {"value": outcomes}, plain, values=values if is_dice else ())
    elif is_dice:
        dice = all_of(map(str, values))
        words = say_n("The roll is {dice}.", "The rolls are {dice}.", len(values), dice=dice)
        draft.add(words, key=True, values=values)
    else:
        draft.add(plain, bookkeeping=not values or is_told_next)


def _outcome(draft: Draft, value: Said, is_seat: bool) -> Said:
    if isinstance(value, str):
        return {"card": value} if value in draft.game.cards else {"member": value}
    return {"player": value} if is_seat and type(value) is int else value


def _tell_pause(draft: Draft, before: list[str]) -> None:
    tell_shown_values(draft, draft.entry["patch"])
    for phase in draft.view["phase"]:
        if phase not in before and (line := draft.wording.telling("phase", phase)) and line["log"]:
            draft.tell(line, {}, "", type="phase", why=term(draft.game.phases[phase]["text"]))


def _tell_other(draft: Draft, entry: Json) -> None:
    voice, kind = draft.voice, entry["type"]
    words, pile = plain_sentence(entry, voice), entry.get("in") or entry.get("to") or {}
    seat, cards = pile.get("seat"), entry.get("cards", ())
    if kind == "show" and seat is not None:
        gaps = {"player": voice.player(seat), "cards": voice.cards(cards)}
        if entry["seats"] is None:
            words = say("{player} shows {cards}.", **gaps)
        elif entry["seats"] == [seat]:
            words = say("{player} looks at {cards}.", **gaps)
        else:
            others = all_of(map(voice.player, entry["seats"]))
            words = say("{player} shows {cards} to {players}.", players=others, **gaps)
    elif kind == "show" and entry["seats"] is None:
        words = say_n(
            "{cards} is shown.", "{cards} are shown.", len(cards), cards=voice.cards(cards)
        )
    elif kind == "turn" and entry["facing"] == "up":
        subject = voice.cards(cards)
        words = say_n("{cards} is turned up.", "{cards} are turned up.", len(cards), cards=subject)
    is_routine = kind == "shuffle" or (kind in ("show", "turn") and draft.is_in_a_move(entry, seat))
    is_routine |= kind == "turn" and draft.is_set_up
    if kind == "space":
        is_picked = {"space": entry["space"]} in draft.all_picks
        is_routine = draft.is_set_up or "vacated" in entry or is_picked
    is_key = kind in ("tell", "over", "edit")
    draft.add(words, cards, seat=seat, bookkeeping=is_routine, key=is_key)
