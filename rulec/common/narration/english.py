"""What can be made of English names, for a ruleset that has no sentences of its own."""

from __future__ import annotations

import re

from rulec.common.text import is_english, is_plural

_VERBS = """
    accept activate add aim allow answer ante ask attack bank bet bid block bluff borrow build burn
    buy call capture cast challenge charge check choose claim climb collect concede counter cover
    craft cut deal declare decline defend destroy dig discard double draft draw drop end equip
    exchange explore fight finish flip fold follow gain gamble give go guess harvest heal hide hire
    hit hold invest keep knock launch lay lead leave look make meld move name offer open order pass
    pay peek pick place plant play predict proclaim promote put raise recruit redeal refuse remove
    reroll reserve resign rest retreat return reveal roll sacrifice score scrap search sell send set
    settle show skip spend split stand stay steal stop summon surface surrender swap take tap throw
    trade trail trash turn uncover upgrade use vote wait walk whisper withdraw
"""
_IS_VERB = frozenset(_VERBS.split()).__contains__


def verb_phrase(action: str) -> str | None:
    """`ends turn` for `end turn`. None where the name cannot be told to start with a verb."""
    verb, *rest = action.split(" ")
    if not is_english() or not _IS_VERB(verb):
        return None
    return " ".join([verb + ("es" if verb.endswith(("s", "sh", "ch", "o")) else "s"), *rest])


def within_a_sentence(label: str) -> str:
    """Other languages may keep the capital of a noun."""
    return label[:1].lower() + label[1:] if is_english() else label


def singular(name: str) -> str:
    if not (is_english() and name.isascii() and is_plural(name)):
        return name
    return name[:-3] + "y" if name.endswith("ies") else re.sub("(?<=[cs]h)es$|s$", "", name)


def is_state(name: str) -> bool:
    """Whether somebody can be said to be it."""
    is_adjective = name in ("out", "ready", "open", "safe", "asleep")
    return is_english() and (is_adjective or name.endswith(("ed", "ing", "ive")))


def without_preposition(name: str) -> str:
    """`raise to` is `raise`, where nothing follows it. `all in` is whole."""
    return (
        re.sub("(?<!^all) (at|by|for|from|in|of|on|to|with)$", "", name) if is_english() else name
    )


def counts_rounds(name: str, phases: frozenset[str]) -> str | None:
    """What a number of the table counts, if its name says that it counts parts of the game."""
    part = re.sub("^current_|_(number|count|no)$", "", name)
    return part if part in phases or part in ("round", "season", "day", "year", "age") else None


def is_discard(pile: str) -> bool:
    return pile.startswith("discard") or pile == "graveyard"
