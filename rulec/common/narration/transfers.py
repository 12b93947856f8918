"""Cards that change piles, told as draws, deals, passes and discards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from rulec.common.described import Json
from rulec.common.narration.draft import Draft
from rulec.common.narration.english import is_discard
from rulec.common.text import plain_sentence, say, say_n

# Of a deal or a pass that everybody takes part in, a player's own share is told if it is small.
_MOST_OWN_CARDS = 4


def tell_transfers(draft: Draft, entries: Sequence[Json]) -> None:
    for _, run in groupby(_joined(entries), lambda one: (one["from"]["pile"], one["to"]["pile"])):
        same = list(run)
        summary = _summary(draft, same)
        if summary and not _own_line(draft, same[0]):
            draft.add(summary)
            for entry in same:
                is_told = all(entry["cards"]) and len(entry["cards"]) <= _MOST_OWN_CARDS
                is_told &= not draft.wording.is_hand(entry["from"]["pile"])
                words = _sentence(draft, entry, is_dealt=True) or plain_sentence(entry, draft.voice)
                draft.add(words, entry["cards"], seat=_seat(entry), bookkeeping=not is_told)
        else:
            for entry in same:
                _tell(draft, entry)


def _joined(entries: Iterable[Json]) -> list[Json]:
    """A deal goes card by card. It makes one entry for each pile that it goes to."""
    found: list[Json] = []
    dealing: list[Json] = []
    for entry in entries:
        dealing = [one for one in dealing if one["from"] == entry["from"]]
        alike = (one for one in dealing if one["to"] == entry["to"])
        if (same := next(alike, None)) and same.get("facing") == entry.get("facing"):
            same["cards"] += entry["cards"]
        else:
            found.append(entry | {"cards": entry["cards"][:]})
            dealing.append(found[-1])
    return found


def _summary(draft: Draft, same: list[Json]) -> str | None:
    """Where the same happens to every player."""
    takers, sizes = [one["to"].get("seat") for one in same], {len(one["cards"]) for one in same}
    seats = set(range(len(draft.view["players"])))
    if len(takers) != len(seats) or set(takers) != seats or len(seats) < 2 or len(sizes) > 1:
        return None
    if all(one["from"].get("seat") not in (None, one["to"]["seat"]) for one in same):
        return say_n("Everybody passes {n} card.", "Everybody passes {n} cards.", *sizes)
    if _is_stock(draft, same[0]["from"]):
        return say_n("Everybody is dealt {n} card.", "Everybody is dealt {n} cards.", *sizes)
    return None


def _own_line(draft: Draft, entry: Json) -> Json | None:
    source = {"from": entry["from"]["pile"]}
    return draft.wording.telling("pile", entry["to"]["pile"], **source)


def _seat(entry: Json) -> int | None:
    seat: int | None = entry["to"].get("seat", entry["from"].get("seat"))
    return seat


def _tell(draft: Draft, entry: Json) -> None:
    plain, cards, seat = plain_sentence(entry, draft.voice), entry["cards"], _seat(entry)
    giver = entry["from"].get("seat")
    is_named = not _is_stock(draft, entry["from"]) and draft.is_in_a_move(entry, giver)
    if not draft.is_by_hand and (line := _own_line(draft, entry)):
        given = {
            "cards": draft.voice.few_cards(cards),
            "count": len(cards),
            "owner": _holder(entry["to"]) or _holder(entry["from"]),
            "giver": _holder(entry["from"]),
        }
        draft.tell(line, given, plain, cards=cards, seat=seat)
    elif draft.is_by_hand or is_named or _is_tidying(draft, entry):
        draft.add(plain, cards, seat=seat, bookkeeping=True)
    else:
        draft.add(_sentence(draft, entry) or plain, cards, seat=seat)


def _holder(pile: Json) -> Json | None:
    if "seat" in pile:
        return {"player": pile["seat"]}
    return {"card": pile["card"]} if "card" in pile else None


def _declared(draft: Draft, pile: Json) -> Json:
    holder = draft.game.player if "seat" in pile else draft.game.table
    return {} if "card" in pile else holder.piles[pile["pile"]]


def _is_stock(draft: Draft, pile: Json) -> bool:
    return _declared(draft, pile).get("seen_by") == "nobody"


def _is_tidying(draft: Draft, entry: Json) -> bool:
    """Cards go back to a stock or out of use, or hidden ones are laid out."""
    source, target = entry["from"], entry["to"]
    if source == target or draft.wording.is_backstage(target["pile"]):
        return True
    if _holder(target) is None and _holder(source) is None:
        is_spent = is_discard(target["pile"]) and not _is_stock(draft, source)
        is_grid = _declared(draft, target)["grid"] and draft.is_set_up
        return bool(is_spent or is_grid or _is_stock(draft, target) or not any(entry["cards"]))
    is_shuffled = any(one["type"] == "shuffle" and one["in"] == target for one in draft.entries)
    is_usual = not entry["rule"] or is_discard(source["pile"])
    return is_shuffled and is_usual and _is_stock(draft, target)


def _sentence(draft: Draft, entry: Json, is_dealt: bool = False) -> str | None:
    voice, source, target = draft.voice, entry["from"], entry["to"]
    giver, taker, cards = source.get("seat"), target.get("seat"), voice.few_cards(entry["cards"])
    n = len(entry["cards"])
    if "card" in source and is_discard(target["pile"]):
        return say_n("{cards} is discarded.", "{cards} are discarded.", n, cards=cards)
    if "card" in source or "card" in target or "facing" in entry:
        return None
    if giver is None and taker is None:
        if not _is_stock(draft, source):
            return None
        return say_n("{cards} is turned up.", "{cards} are turned up.", n, cards=cards)
    seat = taker if giver is None else giver
    gaps = {"player": voice.player(seat), "cards": cards}
    if giver is not None and taker not in (None, giver):
        if not draft.wording.is_hand(target["pile"]):
            return None
        return say("{player} passes {cards} to {other}.", other=voice.player(taker), **gaps)
    if is_discard(target["pile"]) and not _is_stock(draft, source):
        return say("{player} discards {cards}.", **gaps) if giver is not None else None
    if taker is not None and _is_stock(draft, source) and not is_discard(target["pile"]):
        if is_dealt:
            return say("{player} is dealt {cards}.", **gaps)
        return say("{player} draws {cards}.", **gaps)
    if giver is None or (taker is not None and draft.wording.is_hand(target["pile"])):
        return say("{player} takes {cards} from {pile}.", pile=voice.pile(source, seat), **gaps)
    return say("{player} moves {cards} to {pile}.", pile=voice.pile(target, seat), **gaps)
