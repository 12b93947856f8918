"""Which cards make which pile, what everybody starts with, and the decks that players bring."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rulec.common.described import Described, Json
from rulec.common.labels import label, label_of
from rulec.common.text import all_of, capital, in_a_row, say, say_as, term
from rulec.rulebook import document as d
from rulec.rulebook.components import state_of
from rulec.rulebook.counts import Counts, amount
from rulec.rulebook.examples import Examples
from rulec.rulebook.play import is_for_decks, rule_item
from rulec.rulebook.terms import heading, kind_title, name_of

# A pile that takes only some of a kind's cards names them, unless they are more than this.
_MOST_NAMED = 12


def before_play(game: Described, counts: Counts) -> list[d.Block]:
    """What is laid out before the rules' first step."""
    piles: dict[tuple[bool, str], list[Json]] = defaultdict(list)
    for supply in game.data["supplies"]:
        piles[supply["per_player"], supply["pile"]].append(supply)
    items = [_pile(game, counts, *key, supplies) for key, supplies in piles.items()]
    items += [
        _line(_whose(name_of(game, field), holder is game.player), str(field["default"]))
        for holder in (game.table, game.player)
        for field in state_of(game, holder)
        if field.get("default") and field["type"]["is"] == "int" and not field["index"]
    ]
    return [d.Paragraph([say("Start with these:")]), d.List("plain", items)] if items else []


def _whose(name: str, per_player: bool) -> str:
    return say("Each player's {name}", name=name) if per_player else capital(name)


def _line(name: str, value: str, inner: Iterable[str] = ()) -> d.Item:
    runs = d.fill(say("{name}: {value}"), name=[d.Strong(name)], value=value)
    return d.Item(runs, d.listed("plain", (d.Item([line]) for line in inner)))


def _pile(
    game: Described, counts: Counts, per_player: bool, pile: str, supplies: list[Json]
) -> d.Item:
    name = _whose(label(game, pile, "player" if per_player else "table"), per_player)
    if (copies := counts.in_pile(supplies)) is None:
        kinds = (game.cards[card]["kind"] for one in supplies for card in one["cards"])
        return _line(name, in_a_row(kind_title(game, kind) for kind in dict.fromkeys(kinds)))
    lines = [say("{part} ({n})", part=part, n=n) for part, n in _contents(game, counts, copies)]
    if len(lines) < 2:
        return _line(name, lines[0] if lines else say_as("value", "none"))
    return _line(name, say("in all {n}", n=_total(copies.values())), lines)


def _contents(
    game: Described, counts: Counts, copies: dict[str, Counter[int]]
) -> Iterator[tuple[str, str]]:
    in_use = counts.dealt - counts.left_out - counts.paired
    for kind in game.kinds:
        own = [name for name in copies if game.cards[name]["kind"] == kind]
        of_kind = [name for name in in_use if game.cards[name]["kind"] == kind]
        is_all = len(own) == len(of_kind) and all(map(counts.has_one_pile, own))
        if own and (is_all or len(own) > _MOST_NAMED):
            yield kind_title(game, kind), _total(copies[name] for name in own)
        else:
            yield from ((term(name), amount(copies[name])) for name in own)


def _total(copies: Iterable[Counter[int]]) -> str:
    total = Counter[int]()
    for by_players in copies:
        total.update(by_players)
    return amount(total)


def decks(game: Described, examples: Examples) -> d.Section:
    said = [[say("Each player brings a deck.")]]
    if len(parts := [_part(game, one) for one in game.data["deck_sections"]]) > 1:
        said.append([say("Its parts are: {parts}.", parts=all_of(parts))])
    lead = d.sentences(*said)
    if game.data["decks"]:
        link = [d.Link(say("Ready-made decks"), "deck lists")]
        lead = d.sentences(lead, d.fill(say("For a first game, see {place}."), place=link))
    rules = [
        rule_item(game, rule, examples.of_rule(name))
        for name, rule in game.rules.items()
        if is_for_decks(rule)
    ]
    blocks = [d.Paragraph(lead), *d.listed("rules", rules), *examples.of_phase(None)]
    return d.Section(say("Building a deck"), blocks)


def deck_lists(game: Described) -> d.Section:
    section = d.Section(say("Ready-made decks"), key="deck lists")
    for deck in game.data["decks"]:
        items = []
        for part in game.data["deck_sections"]:
            entries = [entry for entry in deck["cards"] if entry["section"] == part["name"]]
            cards = in_a_row(f"{one['copies']}\u00a0×\u00a0{term(one['name'])}" for one in entries)
            size = sum(entry["copies"] for entry in entries)
            name = say("{part} ({n})", part=_part(game, part), n=size)
            items += [d.entry(name, [cards])] if entries else []
        section.sections.append(d.Section(heading(game, deck["name"]), d.listed("plain", items)))
    return section


def _part(game: Described, section: Json) -> str:
    """Players know a part of their deck as the pile that it fills."""
    return label_of(game, game.player.piles[section["pile"]])
