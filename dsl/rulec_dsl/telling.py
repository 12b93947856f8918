"""The plainest sentence for each thing that can be observed, from its entry in `game.changes`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from rulec_dsl.sentences import agree
from rulec_dsl.speech import all_of, in_a_row, is_english, say, say_n, term
from rulec_dsl.voice import Said, Voice, is_plural
from rulec_dsl.words import capital, player_name

Entry: TypeAlias = Mapping[str, Any]

_PILE = re.compile(r"(?:Player (\d+)'s |the )?(\w+)(?: (\w+))?")


def spoken_words(words: Iterable[Said], voice: Voice) -> str:
    """A designer's sentence, from its pieces of text and the values between them."""
    return agree("".join(one if isinstance(one, str) else voice.said(one) for one in words))


def plain_sentence(entry: Entry, voice: Voice) -> str:
    """For all but `set` and `chance`, whose values do not say what they are."""
    match entry["type"]:
        case "move":
            move = entry["move"] if is_english() else _move_in_words(entry, voice)
            return say("{player}: {move}", player=voice.player(entry["seat"]), move=move)
        case "cards":
            return _moving(entry, voice)
        case "create" | "remove" | "turn" | "show":
            return _in_one_pile(entry, voice)
        case "transform":
            return _transforming(entry, voice)
        case "ability":
            return _granting(entry, voice)
        case "space":
            space = voice.said({"space": entry["space"]})
            if "vacated" in entry:
                return say("The card at {space} is taken up.", space=space)
            return say("{card} lies at {space}.", card=voice.subject([entry["card"]]), space=space)
        case "shuffle":
            n = 2 if is_plural(entry["in"].get("member", entry["in"]["pile"])) else 1
            pile = voice.pile(entry["in"])
            return capital(say_n("{pile} is shuffled.", "{pile} are shuffled.", n, pile=pile))
        case "over":
            return _ending(entry["scores"], entry["winners"], voice)
        case "edit":
            return _editing(entry.get("points", ()), voice)
    return spoken_words(entry["words"], voice)


def action_in_words(action: str) -> str:
    """In English it is the word that starts the move's text."""
    built_in = {
        "accept": say("Yes"),
        "skip": say("Skip"),
        "choose": say("Choose"),
        "pay": say("Pay"),
    }
    own = term(action)
    return built_in.get(action, own) if own == action and not is_english() else own


def pile_named(notation: str) -> Said:
    """From a move's text, which is the same in every language."""
    if not (match := _PILE.fullmatch(notation)):
        return {"text": notation}
    seat, name, member = match.groups()
    pile = {"pile": name, "seat": seat and int(seat) - 1, "member": member}
    return {"pile": {key: value for key, value in pile.items() if value is not None}}


def _move_in_words(entry: Entry, voice: Voice) -> str:
    def pick(value: Any) -> Said:
        if isinstance(value, list | tuple):
            is_space = bool(value) and isinstance(value[0], int)
            return {"space": list(value)} if is_space else list(map(pick, value))
        if value is None:
            return {"unknown": "secret"} if "(secret)" in entry["move"] else {"card": None}
        if isinstance(value, str):
            return pile_named(value) if value.startswith(("Player ", "the ")) else {"text": value}
        is_seat = type(value) is int and value >= 0 and player_name(value) in entry["move"]
        return {"player": value} if is_seat else value

    action, picks = (
        action_in_words(entry["action"]),
        in_a_row(voice.said(pick(one)) for one in entry["args"]),
    )
    return say("{action}: {picks}", action=action, picks=picks) if picks else action


def _editing(points: Sequence[int], voice: Voice) -> str:
    given = [
        say_n("{n} point for {player}", "{n} points for {player}", n, player=voice.player(seat))
        for seat, n in enumerate(points)
        if n
    ]
    if given:
        return say("The host changes the game by hand, with {points}.", points=all_of(given))
    return say("The host changes the game by hand.")


def _moving(entry: Entry, voice: Voice) -> str:
    n, source, target = len(entry["cards"]), entry["from"], entry["to"]
    gaps = {"cards": voice.subject(entry["cards"]), "source": voice.pile(source)}
    if source == target:
        return say_n(
            "{cards} goes to another place in {source}.",
            "{cards} go to another place in {source}.",
            n,
            **gaps,
        )
    gaps["target"] = _lying(voice.pile(target, source.get("seat")), entry.get("facing"))
    return say_n(
        "{cards} goes from {source} to {target}.",
        "{cards} go from {source} to {target}.",
        n,
        **gaps,
    )


def _lying(pile: str, facing: str | None) -> str:
    if facing == "up":
        return say("{pile}, face up", pile=pile)
    return say("{pile}, face down", pile=pile) if facing else pile


def _in_one_pile(entry: Entry, voice: Voice) -> str:
    n, facing = len(entry["cards"]), entry.get("facing")
    pile = voice.pile(entry.get("in") or entry.get("from") or entry["to"])
    gaps = {"cards": voice.subject(entry["cards"]), "pile": pile}
    match entry["type"]:
        case "create":
            return say("{cards} is created in {pile}.", **gaps | {"pile": _lying(pile, facing)})
        case "remove":
            return say_n(
                "{cards} in {pile} leaves the game.", "{cards} in {pile} leave the game.", n, **gaps
            )
        case "turn" if facing == "up":
            return say_n(
                "{cards} in {pile} is turned face up.",
                "{cards} in {pile} are turned face up.",
                n,
                **gaps,
            )
        case "turn":
            return say_n(
                "{cards} in {pile} is turned face down.",
                "{cards} in {pile} are turned face down.",
                n,
                **gaps,
            )
    if entry["seats"] is None:
        return say_n("{cards} in {pile} is shown.", "{cards} in {pile} are shown.", n, **gaps)
    return say_n(
        "{cards} in {pile} is shown to {players}.",
        "{cards} in {pile} are shown to {players}.",
        n,
        players=all_of(map(voice.player, entry["seats"])),
        **gaps,
    )


def _transforming(entry: Entry, voice: Voice) -> str:
    gaps = {"card": voice.subject([entry["card"]]), "pile": voice.pile(entry["in"])}
    if not entry["into"]:
        if entry["flip"]:
            return say("{card} in {pile} flips.", **gaps)
        return say("{card} in {pile} is transformed.", **gaps)
    if entry["flip"]:
        return say("{card} in {pile} flips to {new}.", new=voice.card(entry["into"]), **gaps)
    return say("{card} in {pile} is transformed into {new}.", new=voice.card(entry["into"]), **gaps)


def _granting(entry: Entry, voice: Voice) -> str:
    if entry["ability"]:
        what = ability(entry["ability"], entry["args"], voice)
    else:
        what = say("its printed abilities") if entry["printed"] else say("all abilities")
    if until := entry.get("until"):
        phase = voice.name(until["phase"])
        if until["at"] == "start":
            what = say("{ability} until the next {phase}", ability=what, phase=phase)
        else:
            what = say("{ability} until the end of the {phase}", ability=what, phase=phase)
    if entry["gains"]:
        return say("{card} gains {ability}.", card=voice.card(entry["card"]), ability=what)
    return say("{card} loses {ability}.", card=voice.card(entry["card"]), ability=what)


def ability(name: str, arguments: Sequence[Any], voice: Voice) -> str:
    """As a card table would name it."""
    given = in_a_row(voice.name(x) if isinstance(x, str) else voice.said(x) for x in arguments)
    return (
        say("{name} ({detail})", name=voice.name(name), detail=given) if given else voice.name(name)
    )


def setting(entry: Entry, value: Said, is_spread: bool, voice: Voice) -> str:
    """`is_spread` says that each member of an enum is a field of its own."""
    name, old = voice.name(entry["field"]), entry.get("was")
    if "member" in entry:
        member = voice.name(entry["member"])
        name = member if is_spread else say("{name} ({detail})", name=name, detail=member)
    if "seat" in entry:
        name = voice.whose(voice.player(entry["seat"]), name)
    else:
        name = voice.whose(voice.card(entry["card"]), name) if "card" in entry else capital(name)
    gaps = {"field": name, "value": voice.said(value)}
    if "secret" in entry:
        return say("{field}: secret again.", field=name)
    if "shown_to" in entry and entry["shown_to"] is None:
        return say("{field}: {value}, shown.", **gaps)
    if "shown_to" in entry:
        players = all_of(map(voice.player, entry["shown_to"]))
        return say("{field}: {value}, shown to {players}.", players=players, **gaps)
    # From zero, the change says nothing that the value does not.
    if old and old != value:
        return say("{field}: {value} ({change}).", change=f"{value - old:+}", **gaps)
    return say("{field}: {value}.", **gaps)


def chancing(entry: Entry, value: Said, voice: Voice) -> str:
    if "secret" in entry:
        return say("Chance chooses in secret.")
    return say("Chance chooses {value}.", value=voice.said(value))


def verdict(winners: Sequence[int], voice: Voice) -> str:
    if not winners:
        return say("Nobody wins.")
    players = all_of(map(voice.player, winners))
    return say_n("{players} wins.", "{players} share the win.", len(winners), players=players)


def _ending(scores: Sequence[int], winners: Sequence[int], voice: Voice) -> str:
    if not any(scores):
        return say("The game is over. {verdict}", verdict=verdict(winners, voice))
    points = all_of(
        say("{score} for {player}", score=score, player=voice.player(seat))
        for seat, score in enumerate(scores)
    )
    return say(
        "The game is over, with {points}. {verdict}", points=points, verdict=verdict(winners, voice)
    )
