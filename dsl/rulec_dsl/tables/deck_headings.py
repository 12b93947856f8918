"""The lines of an exported deck list that are not cards: headings, totals and remarks."""

from __future__ import annotations

import re
from collections.abc import Iterable

from attrs import frozen

from rulec_dsl.suggestions import nearest
from rulec_dsl.tables.columns import loose

# The parts of a deck, each under the names that exports and games give it.
MAIN = ("main", "deck", "maindeck", "mainboard", "メイン", "メインデッキ", "デッキ")
SIDEBOARD = (
    *("sideboard", "side", "sidedeck", "sb", "サイド", "サイドボード", "サイドデッキ"),
    *("réserve", "reserva", "banquillo"),
)
COMMANDER = ("commander", "commanders", "cmdr", "統率者")
EXTRA = ("extra", "extradeck", "エクストラ", "エクストラデッキ", "exデッキ")
# Arena lists a companion again in the sideboard.
COMPANION = ("companion", "相棒")
MAYBE = ("maybeboard", "considering")
PARTS = (MAIN, SIDEBOARD, COMMANDER, EXTRA, COMPANION, MAYBE)

_TYPES = (
    *("creature", "land", "spell", "other spell", "instant", "sorcery", "sorceries", "artifact"),
    *("enchantment", "planeswalker", "battle", "instants and sorc", "instants & sorceries"),
    *("pokémon", "pokemon", "trainer", "energy", "monster", "trap", "event", "identity", "other"),
    *("クリーチャー", "土地", "呪文", "モンスター", "魔法", "罠", "ポケモン", "グッズ", "サポート"),
    *("スタジアム", "エネルギー", "ポケモンのどうぐ"),
)
_ORNAMENTS = "-=*_~#/■□◆◇●○▼★・—― "
_CARDS = r"(?: ?(?:cards?|枚))?"
_NAME = r"[\[【<《]?(?P<name>[^\d\[【<《].*?)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NAME}[\]】>》]? ?[(（\[](?P<count>\d{{1,9}}){_CARDS}[)）\]][\]】>]?[:：]?",
        rf"{_NAME}[\]】>》]? ?(?:[:：]| [-–]|(?<=[】》])|(?=\d+枚)) ?(?P<count>\d{{1,9}}){_CARDS}",
        rf"{_NAME} (?P<uncertain>\d{{1,9}}){_CARDS}",
        r"(?P<uncertain>\d{1,9}) (?P<name>.+?)(?: cards)?:?",
        rf"{_NAME}[\]】>》:：]?",
    )
)
_TOTAL = re.compile(
    r"(?:(?:total(?: cards)?|cards|deck size|合計|計|合計枚数)"
    r" ?[-:：]? ?\(?(\d{1,9})\)?(?: cards| ?枚)?"
    r"|(\d{1,9})(?: cards?(?: total)?| total(?: cards)?|枚))(?: \(.*\))?",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"\d+ (?:influence spent|agenda points?|format points?)(?: \(.*\))?|cards up to .*"
    r"|deck(?:list)? (?:built|published|list generated) .*|https?://\S+|\*{3,} .* \*{3,}"
    r"|(?:deck ?name|name|title|author|format|デッキ名) ?[:：] ?\D.*|about",
    re.IGNORECASE,
)


@frozen
class DeckHeading:
    """`is_marked` if its count stands as only a heading's or a card's does: `Beasts (7)`."""

    name: str
    count: int | None
    is_marked: bool


def as_heading(line: str) -> DeckHeading | None:
    words = line.strip(_ORNAMENTS)
    found = next(filter(None, (form.fullmatch(words) for form in _FORMS)), None)
    if not found:
        return None
    count = found.groupdict().get("count")
    number = count or found.groupdict().get("uncertain")
    return DeckHeading(found["name"].strip(), int(number) if number else None, bool(count))


def stated_total(line: str) -> int | None:
    found = _TOTAL.fullmatch(line.strip(_ORNAMENTS))
    return int(found[1] or found[2]) if found else None


def is_remark(line: str) -> bool:
    return bool(_REMARK.fullmatch(line))


def part_named(words: str) -> tuple[str, ...] | None:
    key = loose(words)
    return next((part for part in PARTS if key in part), None)


def misspells_a_part(words: str) -> bool:
    return bool(nearest(words, ("sideboard", "maybeboard", "commander", "main deck", "side deck")))


def type_words(kinds: Iterable[str]) -> frozenset[str]:
    """The `loose` headings that only group cards."""
    endings = ("", "s", " cards", "カード")
    return frozenset(loose(word + ending) for word in (*_TYPES, *kinds) for ending in endings)
