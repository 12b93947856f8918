"""What a player reads, in the language that is being spoken. Diagnostics do not come through here.

A message is a whole sentence or label with named gaps, so that a translation can reorder them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cached_property, reduce
from gettext import NullTranslations
from typing import NamedTuple, TypeAlias

Key: TypeAlias = tuple[str | None, str]  # a message's context, and its original


class Catalogue(NullTranslations):
    """`forms` says which of an entry's wordings each number below 200 takes."""

    def __init__(
        self,
        entries: Mapping[Key, Sequence[str]],
        forms: Sequence[int],
        fallback: NullTranslations | None = None,
    ) -> None:
        super().__init__()
        self.entries, self.forms = entries, forms
        self.fallback = fallback or NullTranslations()

    def gettext(self, message: str) -> str:
        found = self.entries.get((None, message))
        return found[0] if found else self.fallback.gettext(message)

    def pgettext(self, context: str, message: str) -> str:
        found = self.entries.get((context, message))
        return found[0] if found else self.fallback.pgettext(context, message)

    def ngettext(self, one: str, many: str, n: int) -> str:
        if found := self.entries.get((None, one)):
            return found[min(self.forms[n if n < 200 else 100 + n % 100], len(found) - 1)]
        return self.fallback.ngettext(one, many, n)

    def suited(self, wording: str, values: Mapping[str, object]) -> str:
        """See the function of this name."""
        if original := self._plurals.get(wording):
            number = str(values.get(counting_gap(original) or "")).removeprefix("-")
            return self.ngettext(original, original, int(number)) if number.isdecimal() else wording
        return (
            self.fallback.suited(wording, values)
            if isinstance(self.fallback, Catalogue)
            else wording
        )

    @cached_property
    def _plurals(self) -> dict[str, str]:
        return {given[0]: original for (_, original), given in self.entries.items() if given[1:]}


class Language(NamedTuple):
    code: str
    messages: NullTranslations  # rulec's own words
    terms: NullTranslations  # a ruleset's names and sentences


ENGLISH = Language("en", NullTranslations(), NullTranslations())

_GAP = re.compile(r"\{\s*(\w+)\s*\}")
_COUNTING_GAP = re.compile(r"\{([^{}]+)\}[^{}\d]*\w\(s\)")
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?", re.I | re.A)
_spoken = ContextVar[Language | None]("language", default=None)


def language_code(text: str) -> str | None:
    """`pt_br` is `pt-BR`."""
    if match := _CODE.fullmatch(text):
        language, script, region = match.groups("")
        return "-".join(filter(None, [language.lower(), script.title(), region.upper()]))
    return None


def is_english() -> bool:
    """Only then may words be bent by the rules of English."""
    return spoken().code.partition("-")[0] == "en"


def is_speaking() -> bool:
    return _spoken.get() is not None


def spoken() -> Language:
    """Whatever keeps words for later must key them by this."""
    return _spoken.get() or ENGLISH


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def by_default(language: Callable[[], Language] | None) -> AbstractContextManager[None]:
    """Speaks it, unless another has been asked for."""
    return speaking(language()) if language and not is_speaking() else nullcontext()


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
    return words and spoken().terms.gettext(words)


def counting_gap(sentence: str) -> str | None:
    """The gap that decides the first `(s)` of a ruleset's sentence, and so its plural form."""
    match = _COUNTING_GAP.search(sentence)
    return match and match[1].strip()


def suited(sentence: str, values: Mapping[str, object]) -> str:
    """Of a sentence that `term` gave, the form that suits the values of its gaps."""
    terms = spoken().terms
    return terms.suited(sentence, values) if isinstance(terms, Catalogue) else sentence


def all_of(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    if first[1:]:
        # Translators: `first` is a list with commas already.
        return say_as("three or more", "{first} and {last}", first=in_a_row(first), last=last)
    return say("{first} and {last}", first=first[0], last=last) if first else last


def one_of(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return say("{first} or {last}", first=in_a_row(first), last=last) if first else last


def in_a_row(items: Iterable[str]) -> str:
    return reduce(lambda a, b: say("{first}, {next}", first=a, next=b), list(items) or [""])


def in_turn(sentences: Iterable[str]) -> str:
    """One after another, without the empty ones."""
    return between_sentences().join(filter(None, sentences))


def between_sentences() -> str:
    # Translators: two sentences, one after the other. Leave the space out if yours has none.
    return say_as("between sentences", "{first} {next}", first="", next="")


def _filled(message: str, gaps: Mapping[str, object]) -> str:
    # `str.format` would let a translation read the attributes of what fills a gap.
    return _GAP.sub(lambda gap: str(gaps.get(gap[1], gap[0])), message)
