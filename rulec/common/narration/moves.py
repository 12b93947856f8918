"""A move in words: as the log tells it, and as a button offers it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from rulec.common.described import Json
from rulec.common.narration.english import verb_phrase, without_preposition
from rulec.common.narration.gaps import filled, said
from rulec.common.narration.lines import GameVoice
from rulec.common.text import Said, in_a_row, pile_named, player_name, say, say_as

# These read a move's text, which is notation, and the same in every language.
_BLIND = re.compile(r"(.+)#(\d+)(?:: .*)?")
_COPY = re.compile(r"copy (\d+)")
_NAMES = {"choose": ["choice"], "pay": ["amount", "source"]}


class Made:
    """A move, with `picks` that say what they are, by name."""

    def __init__(self, action: str, args: Sequence[Any], text: str, voice: GameVoice) -> None:
        self.action, self._text, self._voice = action, text, voice
        declared = voice.wording.game.actions.get(action)
        # A game may call an action of its own `pay` or `skip`.
        self.is_built_in = declared is None or len(declared["arguments"]) != len(args)
        if declared is None or self.is_built_in:
            names = _NAMES.get(action, ["choice"])
            self.picks = dict(zip(names, map(self._untyped, args), strict=False))
            self.picks |= {"amount": args[0]} if "amount" in self.picks else {}
            self._effects = set(self.picks)
        else:
            pairs = list(zip(declared["arguments"], args, strict=True))
            self.picks = {one["name"]: self._typed(one, value) for one, value in pairs}
            self._effects = {one["name"] for one, _ in pairs if one["type"]["is"] == "effect"}

    def _typed(self, argument: Json, value: Any) -> Said:
        type_ = argument["type"]
        if value is None and argument["secret"]:
            return {"unknown": "secret"}
        if type_["is"] == "list" and not isinstance(value, str):
            return list(map(self._card, value))
        if type_["is"] in ("pile", "list"):
            return pile_named(value)
        is_card = type_["is"] in ("card", "target", "effect") and isinstance(value, str)
        return self._card(value) if is_card else said(value, type_)

    def _untyped(self, value: Any) -> Said:
        game = self._voice.wording.game
        if isinstance(value, list | tuple):
            is_space = bool(value) and isinstance(value[0], int)
            return {"space": list(value)} if is_space else list(map(self._card, value))
        if value is None:
            return {"unknown": "secret"} if "(secret)" in self._text else {"card": None}
        if not isinstance(value, str):
            return {"player": value} if self._text.endswith(player_name(value)) else value
        if value in game.cards or "#" in value:
            return self._card(value)
        return (
            {"member": value}
            if any(value in one for one in game.enums.values())
            else pile_named(value)
        )

    def _card(self, name: str | None) -> Said:
        if name and name not in self._voice.wording.game.cards and (at := _BLIND.fullmatch(name)):
            return {"card": None, "in": at[1], "position": int(at[2])}
        return {"card": name}

    def words(self, exact: bool = True) -> dict[str, Said]:
        """The picks. A card has its effect and, if `exact`, what tells it from its namesakes."""
        found, start = dict(self.picks), len(self.action)
        for name, pick in self.picks.items():
            if not (isinstance(pick, dict) and (card := pick.get("card"))):
                continue
            pattern = re.escape(card) + r"(?: \(([^()]+)\))?(?:: (\w+)( \d+)?)?"
            if match := re.compile(pattern).search(self._text, start):
                start, details = match.end(), match[1].split(", ") if match[1] and exact else []
                details = list(map(self._detail, details))
                if match[2] and name in self._effects:
                    details.append(self._voice.name(match[2]) + (match[3] or ""))
                if details:
                    card, detail = self._voice.card(card), in_a_row(details)
                    found[name] = say("{name} ({detail})", name=card, detail=detail)
        return found

    def _detail(self, notation: str) -> str:
        if copy := _COPY.fullmatch(notation):
            return say("copy {n}", n=copy[1])
        is_owned = "'s " in notation
        return self._voice.said(pile_named(notation)) if is_owned else self._voice.name(notation)

    def _listed(self, view: Json, exact: bool = True) -> str:
        picks, voice = self.words(exact).values(), self._voice
        return in_a_row(filled("{pick}", {"pick": pick}, view, voice) for pick in picks)

    def sentence(self, seat: int, view: Json) -> str:
        """For a move that the ruleset has no words for."""
        voice, picks = self._voice, self._listed(view, exact=False)
        player, action = voice.player(seat), voice.name(self.action)
        match self.is_built_in and self.action:
            case "choose":
                return say("{player} chooses {choice}.", player=player, choice=picks)
            case "accept":
                return say("{player} accepts.", player=player)
            case "skip":
                return say("{player} declines.", player=player)
            case "pay":
                return say("{player} pays {amount}.", player=player, amount=self._amount())
        if phrase := verb_phrase(action):
            return f"{player} {phrase}{': ' if len(self.picks) > 1 else ' ' * bool(picks)}{picks}."
        return say("{player}: {move}.", player=player, move=self._plain(view))

    def label(self, view: Json) -> str:
        voice = self._voice
        if button := voice.wording.button(self.action):
            return filled(button, {"me": {"player": view["seat"]}} | self.words(), view, voice)
        if self.is_built_in and self.action == "choose":
            return self._listed(view)
        if self.is_built_in and self.action == "pay":
            return say("Pay {amount}", amount=self._amount())
        return self._plain(view) if self.picks else action_label(self.action, view, voice)

    def _plain(self, view: Json) -> str:
        action, picks = self._voice.name(self.action), self._listed(view)
        if len(self.picks) > 1:
            return say("{action}: {picks}", action=action, picks=picks)
        return say("{action} {pick}", action=action, pick=picks) if picks else action

    def _amount(self) -> str:
        amount, source = self.picks.values()
        if isinstance(source, dict) and "member" in source:
            return self._voice.amount(source["member"], amount)
        return say("{n} from {source}", n=amount, source=self._voice.said(source))


def action_label(action: str, view: Json, voice: GameVoice) -> str:
    """Before its picks are made."""
    button = voice.wording.button(action)
    if button and not voice.wording.game.actions.get(action, {}).get("arguments", action in _NAMES):
        return filled(button, {"me": {"player": view["seat"]}}, view, voice)
    if called := voice.wording.called("action", action):
        return called
    if action in voice.wording.game.actions:
        return without_preposition(voice.name(action))
    match action, view.get("asking", {}).get("kind"):
        case "accept", _:
            return say("Yes")
        case "skip", "may":
            return say("No")
        case "skip", "choose_many":
            return say("Done")
        case "skip", "claim":
            return say_as("not to claim", "Pass")
        case "skip", _:
            return say("Skip")
    return say("Pay") if action == "pay" else say("Choose")
