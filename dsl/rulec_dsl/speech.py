"""What a player reads, in the language that is being spoken. Diagnostics do not come through here.

A message is a whole sentence or label with named gaps, so that a translation can reorder them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from gettext import NullTranslations
from typing import NamedTuple


class Language(NamedTuple):
    code: str
    messages: NullTranslations  # rulec's own words
    terms: NullTranslations  # a ruleset's names and sentences


ENGLISH = Language("en", NullTranslations(), NullTranslations())

_GAP = re.compile(r"\{(\w+)\}")
_spoken = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    """Whatever keeps words for later must key them by this."""
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def say(message: str, /, **gaps: object) -> str:
    return _filled(spoken().messages.gettext(message), gaps)


def say_n(one: str, many: str, n: int, /, **gaps: object) -> str:
    """The form that suits the number, which fills the gap `{n}`."""
    return _filled(spoken().messages.ngettext(one, many, abs(n)), {"n": n, **gaps})


def say_as(context: str, message: str, /, **gaps: object) -> str:
    """For a short message that could mean two things, such as `Back`."""
    return _filled(spoken().messages.pgettext(context, message), gaps)


def term(words: str) -> str:
    """A ruleset's own sentence, or one of its names as it is shown."""
    # For no text, gettext gives the catalogue's header.
    return words and spoken().terms.gettext(words)


def all_of(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return say("{first} and {last}", first=in_a_row(first), last=last) if first else last


def one_of(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return say("{first} or {last}", first=in_a_row(first), last=last) if first else last


def in_a_row(items: Iterable[str]) -> str:
    return reduce(lambda a, b: say("{first}, {next}", first=a, next=b), list(items) or [""])


def _filled(message: str, gaps: Mapping[str, object]) -> str:
    # `str.format` would let a translation read the attributes of what fills a gap.
    return _GAP.sub(lambda gap: str(gaps.get(gap[1], gap[0])), message)
