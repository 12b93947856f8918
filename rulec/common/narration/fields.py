"""Fields and shown values that change, told as gains, losses and news."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any

from rulec.common.described import Json
from rulec.common.narration.draft import Draft
from rulec.common.narration.english import counts_rounds, is_state
from rulec.common.narration.gaps import said
from rulec.common.text import Said, all_of, gaps_in, is_plural, say, setting, term


def tell_fields(draft: Draft, entries: Sequence[Json], are_sums: bool) -> None:
    """`are_sums` says that they only add up the dice that are being rolled."""
    amounts = _Amounts(draft)
    for entry in _net(entries):
        if (field := _declared(draft, entry)) is None:
            continue
        value, seat = said(entry["value"], field["type"]), entry.get("seat")
        value = None if entry["value"] is None else value
        plain = setting(entry, value, bool(field["group"]), draft.voice)
        change = entry["value"] - entry["was"] if "was" in entry else None
        if draft.is_by_hand:
            draft.add(plain, seat=seat)
        elif "secret" in entry or change == 0:
            draft.add(plain, seat=seat, bookkeeping=True)
        elif line := _own_line(draft, entry, change):
            if line["log"]:
                amounts.tell()
            if change and change < 0 and "paid" not in gaps_in(line["log"]):
                draft.payments.add(len(draft.lines))
            given = {"value": value, "change": abs(change or 0), "owner": _owner(entry)}
            given["member"] = {"member": entry["member"]} if "member" in entry else None
            draft.tell(line, given, plain, seat=seat)
        elif change == 1 and not _owner(entry) and (part := _counted_part(draft, entry)):
            amounts.tell()
            draft.add(say("{part} {n} begins.", part=part, n=value), key=True)
        elif "shown_to" not in entry and (are_sums or _is_routine(draft, entry, field, value)):
            draft.add(plain, seat=seat, bookkeeping=True)
        elif change and seat is not None and _is_amount(draft, field):
            amounts.add(seat, field["name"], change)
        else:
            amounts.tell()
            draft.add(_becoming(draft, entry) or plain, seat=seat)
    amounts.tell()


class _Amounts:
    """All that a player gains in a row is one sentence, and all that they lose another."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._waiting: dict[tuple[int, bool], list[str]] = {}

    def add(self, seat: int, name: str, change: int) -> None:
        amount = self._draft.voice.amount(name, abs(change))
        self._waiting.setdefault((seat, change > 0), []).append(amount)

    def tell(self) -> None:
        draft = self._draft
        is_cost = not draft.entry["rule"] and (draft.follows_a_move() or len(draft.picks) > 1)
        for (seat, is_gain), amounts in self._waiting.items():
            gaps = {"player": draft.voice.player(seat), "amount": all_of(amounts)}
            if not is_gain:
                draft.payments.add(len(draft.lines))
            if is_gain:
                draft.add(say("{player} gains {amount}.", **gaps), seat=seat)
            elif is_cost and seat in draft.picks:
                draft.add(say("{player} pays {amount}.", **gaps), seat=seat)
            else:
                draft.add(say("{player} loses {amount}.", **gaps), seat=seat)
        self._waiting = {}


def _becoming(draft: Draft, entry: Json) -> str | None:
    owner, state = _owner(entry), draft.voice.name(entry["field"])
    if entry["value"] is not True or not owner or "shown_to" in entry or not is_state(state):
        return None
    return say("{owner} is now {state}.", owner=draft.voice.said(owner), state=state)


def _net(entries: Sequence[Json]) -> list[Json]:
    """A number that goes the same way several times running has changed once."""
    found: list[Json] = []
    last: dict[tuple[Any, ...], Json] = {}
    for entry in entries:
        key = entry["field"], entry.get("member"), entry.get("seat")
        before = last.get(key) if "was" in entry else None
        if before and (before["value"] - before["was"]) * (entry["value"] - entry["was"]) > 0:
            before["value"] = entry["value"]
        else:
            found.append(dict(entry))
            if "was" in entry:
                last[key] = found[-1]
    return found


def _declared(draft: Draft, entry: Json) -> Json | None:
    game, holder = draft.game, draft.game.player if "seat" in entry else draft.game.table
    if "card" in entry:
        holder = game.kinds[game.cards[entry["card"]]["kind"]]
    return holder.fields.get(entry["field"]) or holder.fields.get(entry.get("member", ""))


def _owner(entry: Json) -> Said:
    if "seat" in entry:
        return {"player": entry["seat"]}
    return {"card": entry["card"]} if "card" in entry else None


def _own_line(draft: Draft, entry: Json, change: int | None) -> Json | None:
    facts = {"is": entry["value"]} | ({"rises" if change > 0 else "falls": None} if change else {})
    names = entry.get("member"), entry["field"]
    lines = (draft.wording.telling("field", name, **facts) for name in names if name)
    return next(filter(None, lines), None)


def _counted_part(draft: Draft, entry: Json) -> str | None:
    part = counts_rounds(entry["field"], frozenset(draft.game.phases))
    return part and draft.voice.name(part)


def _is_routine(draft: Draft, entry: Json, field: Json, value: Said) -> bool:
    """It is set up, put back, or only notes what a move has said."""
    owner = field["kind"] or field["owner"]
    if draft.wording.is_backstage(field["name"], owner) or isinstance(value, list):
        return True
    if entry["rule"]:
        return False
    is_movers_amount = entry.get("seat") in draft.picks and _is_amount(draft, field)
    if draft.is_set_up and field["type"]["is"] == "int":
        return True
    if entry["value"] == field["default"] and field["type"]["is"] != "player":
        return not (is_movers_amount and draft.follows_a_move())
    picks = [*({"player": seat} for seat in draft.picks), *draft.all_picks]
    return not is_movers_amount and any(type(x) is type(value) and x == value for x in picks)


def _is_amount(draft: Draft, field: Json) -> bool:
    """Whether its name says what it counts, as `coins` does and `bid` does not."""
    if field["type"]["is"] != "int" or field["index"]:
        return False
    name = field["name"]
    return bool(field["group"] or is_plural(name) or draft.wording.called("field", name))


def tell_shown_values(draft: Draft, patch: Sequence[Json]) -> None:
    """They have no entries of their own, and change with the patch of a `pause`."""
    game, view = draft.game, draft.view
    for step in patch:
        *keys, name = step["path"].split("/")[1:]
        if step["op"] != "replace" or not keys or keys[0] not in ("table", "players"):
            continue
        entry: Json = {"field": name, "value": step["value"]}
        if keys[-1] == "fields":
            # A later step of the patch may have moved the card.
            card = reduce(_inside, keys[:-1], view)
            if not card or card["fields"].get(name) != step["value"]:
                continue
            entry["card"] = card["name"]
        elif keys[0] == "players" and len(keys) == 2:
            entry["seat"] = int(keys[1])
        elif keys != ["table"]:
            continue
        field = _declared(draft, entry)
        if field is None or field["computed_from"] is None or field["index"]:
            continue
        value, owner = said(step["value"], field["type"]), _owner(entry)
        marks: Json = {"type": "set", "seat": int(keys[1]) if keys[0] == "players" else None}
        marks["why"] = term(game.values[name]["text"])
        if line := _own_line(draft, entry, None):
            if line["log"] and (step["value"] is not None or line["when"]):
                draft.tell(line, {"value": value, "owner": owner}, "", **marks)
        elif value is True and owner and not draft.is_set_up:
            words = _becoming(draft, entry) or setting(entry, value, False, draft.voice)
            draft.add(words, key="card" in entry, **marks)


def _inside(data: Any, key: str) -> Any:
    if isinstance(data, list):
        return data[int(key)] if int(key) < len(data) else None
    return data and data.get(key)
