"""Which card a deck list's words mean, and how many. The game's own card names settle it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from attrs import frozen

from rulec_dsl.suggestions import fold, nearest

_TIMES = "[xX×*ｘＸ]"
_COUNT = r"(?<!\d)(?P<count>[-−]?\d++(?:[.,]\d++)?)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"{_COUNT} ?{_TIMES} (?P<name>.+)",
        rf"{_COUNT} ?[-–,;:] (?P<name>.+)",
        rf"{_COUNT}[ ,;](?P<name>.+)",
        rf"(?P<name>.+?)(?: {_TIMES}| ?×) ?{_COUNT}",
        rf"(?P<name>.+?) ?[(（]{_TIMES}?{_COUNT}[)）]",
        rf"(?P<name>.+?) ?[,;:] ?{_COUNT}",
        rf"{_TIMES}{_COUNT} (?P<name>.+)",
        rf"{_COUNT}{_TIMES}(?P<name>.+)",
    )
)
# These are tried only when no plain form names a card.
_RARER_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"(?P<name>.+?) ?[(\[]{_COUNT} ?(?:{_TIMES}|cop(?:y|ies)|cards?)[)\]]",
        rf"(?P<name>.+?) ?\[{_TIMES} ?{_COUNT}\]",
        rf"{_COUNT} ?枚 ?(?P<name>.+)",
        rf"(?P<name>.+?) ?(?:[(（:：]|{_TIMES})? ?{_COUNT} ?枚[)）]?",
        rf"{_COUNT}(?P<name>[《「『【].+)",
        rf"(?P<name>.+[》」』】]) ?(?:{_TIMES}|：)? ?{_COUNT}",
        rf"(?P<name>.*[^\0-\u2fff]) ?(?:{_TIMES}|：) ?{_COUNT}",
    )
)
_BULLET = re.compile(r"[-*•・] |・")
COUNT_FIRST = re.compile(rf"(?:[-*•・] ?)?\d{{1,3}}(?:{_TIMES}|[ 枚《]|[,;:] )")

# What exports put around a name. A number alone in brackets is a count, and stays.
_BRACKETS = rf"(?:\((?!{_TIMES}?\d+\))[^()]*\)|\[[^\[\]]*\]|（(?!\d+枚?）)[^（）]*）|<[^<>]*>)"
_MARK = re.compile(
    rf"(?: ?(?:{_BRACKETS}|\*[A-Za-z]+\*|\^[^^]*\^|[●•○★☆◆✦][●•○★☆◆✦ ]*)|(?<=[\d*)]) #\d.*)$"
)
_MAY_BE_A_COUNT = re.compile(rf"[(（\[<] ?{_TIMES}? ?\d{{1,2}}(?![\w/])")
_SET_NUMBER = r"[A-Za-z]{0,5}-?[A-Z0-9]{0,4}-?\d+(?:/\d+)?[a-z★†]{0,2}"
_SET_CODE = r"[A-Z][A-Za-z0-9]?[A-Z0-9][A-Za-z0-9]{0,4}(?:-[A-Z]+)?"
_PRINTING = re.compile(rf"(?:(?<=[)\]])| {_SET_CODE}) {_SET_NUMBER}(?: PH)?$")
_SET_FIRST = re.compile(r"(?<=[\dx] )\[[^\[\]]*\] ")
_QUOTED = re.compile("[《「『【](.+)[》」』】]")
_MOST_MARKS = 8
# How Pokémon TCG Live spells the kinds of energy.
_SYMBOLS = {
    **{"{G}": "Grass", "{R}": "Fire", "{W}": "Water", "{L}": "Lightning", "{P}": "Psychic"},
    **{"{F}": "Fighting", "{D}": "Darkness", "{M}": "Metal", "{Y}": "Fairy"},
}

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    str.casefold,
    fold,
    lambda name: fold(name.translate(_TYPOGRAPHY)).strip('"'),
    lambda name: re.sub("/+", "/", fold(name.translate(_TYPOGRAPHY)).strip('"')),
)


@frozen
class Reading:
    """`marks` is what stood after the card and is not part of it."""

    count: str
    name: str
    marks: str = ""


class CardNames:
    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self.export_readings = 0
        self._indexes: dict[int, dict[str, list[str]]] = {}

    def named(self, words: str) -> list[str]:
        """The cards that the words name, under the strictest spelling that fits."""
        return next(filter(None, (self._spelt(words, n) for n in range(len(_SPELLINGS)))), [])

    def nearest(self, words: str) -> str | None:
        return nearest(words, self._names)

    def plain_readings(self, line: str) -> list[Reading]:
        return self._fitting(list(splits(line)))

    def readings(self, line: str) -> list[Reading]:
        """As written if that names a card, and else with as little as possible taken off."""
        if found := self.plain_readings(line):
            return found
        for shorter in without_marks(line):
            self.export_readings += 1
            pairs = [*splits(shorter), *splits(shorter, _RARER_FORMS)]
            found = self._fitting(pairs) or self._fitting(
                [(count, name) for count, words in pairs for name in _other_spellings(words)]
            )
            if found:
                marks = line[len(shorter) :] if line.startswith(shorter) else ""
                hides_count = not COUNT_FIRST.match(line) and _MAY_BE_A_COUNT.search(marks)
                if hides_count or self._misspells_its_brackets(found[0].name, marks):
                    return []
                return [Reading(one.count, one.name, marks) for one in found]
        return []

    def _misspells_its_brackets(self, name: str, marks: str) -> bool:
        """`Wolf (Alpah)` is no printing of `Wolf` in a game that has `Wolf (Alpha)`."""
        written = re.match(r" ?[(（\[]([^)）\]]*)", marks)
        return bool(written and nearest(written[1], self._bracketed.get(fold(name), ())))

    @cached_property
    def _bracketed(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._names:
            if parts := re.match(r"([^(（\[]+)[(（\[]([^)）\]]*)", name):
                found.setdefault(fold(parts[1]), []).append(parts[2])
        return found

    def _fitting(self, pairs: list[tuple[str, str]]) -> list[Reading]:
        pairs = [pair for pair in dict.fromkeys(pairs) if self._spelt(pair[1], len(_SPELLINGS) - 1)]
        # Case alone must not choose between readings, so the search starts at the second spelling.
        for spelling in range(1, len(_SPELLINGS)):
            found = [
                Reading(n, name) for n, words in pairs for name in self._spelt(words, spelling)
            ]
            if found:
                return list(dict.fromkeys(found))
        return []

    def _spelt(self, words: str, spelling: int) -> list[str]:
        spell = _SPELLINGS[spelling]
        if spelling not in self._indexes:
            index = self._indexes[spelling] = {}
            for name in self._names:
                index.setdefault(spell(name), []).append(name)
        return self._indexes[spelling].get(spell(words), [])


def splits(line: str, forms: tuple[re.Pattern[str], ...] = _FORMS) -> Iterator[tuple[str, str]]:
    """Each way to take a line as a count and a name. The last is the whole line, once."""
    bullet = _BULLET.match(line)
    for text in (line[bullet.end() :], line) if bullet else (line,):
        for form in forms:
            if found := form.fullmatch(text):
                yield found["count"], found["name"].strip()
        yield "1", text


def without_marks(line: str) -> Iterator[str]:
    """The line, and then the line with one more set code, foil mark or tag taken off."""
    # In a line with no count, a number at the end may be one.
    patterns = (_MARK, _PRINTING, _SET_FIRST) if COUNT_FIRST.match(line) else (_MARK,)
    for _ in range(_MOST_MARKS):
        yield line
        mark = next(filter(None, (pattern.search(line) for pattern in patterns)), None)
        if not mark or not mark.start():
            return
        line = line[: mark.start()] + line[mark.end() :]


def likely_names(line: str) -> list[str]:
    """The parts of a line that may be a misspelt name, the likeliest first."""
    *_, bare = without_marks(line)
    counted = [name for forms in (_FORMS, _RARER_FORMS) for _, name in splits(bare, forms)]
    first = next((name for name in counted if name != bare), bare)
    if found := _QUOTED.fullmatch(first):
        first = found[1]
    return list(dict.fromkeys((first, next(splits(line))[1], line)))


def _other_spellings(words: str) -> Iterator[str]:
    if found := _QUOTED.fullmatch(words):
        # Japanese sites give both names: `《霧の狼/Mist Wolf》`.
        yield found[1]
        japanese, slash, english = found[1].partition("/")
        if slash and not japanese.isascii() and english.isascii():
            yield from (japanese, english)
    for symbol in _SYMBOLS:
        if symbol in words:
            spelt = words.replace(symbol, _SYMBOLS[symbol])
            yield from (spelt, spelt.removeprefix("Basic "))
