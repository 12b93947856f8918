"""An editor's check, which reuses earlier work, gives what a fresh check gives."""

import functools
import os
import re
from random import Random
from types import MappingProxyType

import pytest
from attrs import fields, has

from rulec_dsl.check.cache import CheckCache
from rulec_dsl.check.declarations.rules import RuleChecker
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import parser
from rulec_dsl.syntax.pieces import Piece
from rulec_dsl.tables import cards as tables
from tests.support.checking import GAMES, check, codes, files_of
from tests.support.mutations import mutate

# Raise it for a long search.
EDITS = int(os.environ.get("RULEC_EDITS", "6"))


@functools.cache
def parts_of(kind):
    return [part.name for part in fields(kind) if part.name != "reader"] if has(kind) else None


def plain(value, placement):
    """All that a value says, with each span as it stands in its file."""
    kind = type(value)
    if kind is Span:
        span = placement.span(value)
        assert not isinstance(span.source, Piece), "It is from an earlier text."
        return span.source.name, span.line, span.column, span.end_line, span.end_column
    if (parts := parts_of(kind)) is not None:
        return kind.__name__, *[plain(getattr(value, part), placement) for part in parts]
    if kind in (dict, MappingProxyType):
        return plain(list(value.items()), placement)
    return [plain(one, placement) for one in value] if isinstance(value, tuple | list) else value


def assert_as_fresh(files, name, cache, variants=()):
    again, fresh = (check(files, name, variants=variants, cache=one) for one in (cache, None))
    for read in (
        lambda one: one.diagnostics,
        lambda one: one.symbols.definitions,
        lambda one: one.symbols.types,
        lambda one: one.playable,
    ):
        assert plain(read(again), again.placement) == plain(read(fresh), fresh.placement)
    return fresh


def edit(text, random):
    """Whole declarations come and go too, and lines are left half typed."""
    blocks = re.split(r"\n(?=\S)", text)
    at, spot = random.randrange(len(blocks)), random.randrange(len(text) + 1)
    match random.randrange(10):
        case 0:
            del blocks[at]
        case 1:
            blocks.insert(at, random.choice(blocks))
        case 2:
            blocks.insert(random.randrange(len(blocks)), blocks.pop(at))
        case 3:
            head, _, rest = blocks[at].partition("\n")
            blocks[at] = f"{mutate(head, random)}\n{rest}"
        case 4:
            for one in range(at, min(at + 2, len(blocks))):
                blocks[one] = blocks[one][: random.randrange(len(blocks[one]) + 1)]
        case 5:
            return (
                text[:spot] + random.choice(["\n", '"', "(", ")", "\nrule x ", "#"]) + text[spot:]
            )
        case 6:
            blocks[at] = blocks[at].replace("\n    ", "\n")
        case _:
            return mutate(text, random)
    return "\n".join(blocks)


@pytest.mark.parametrize("name", GAMES)
def test_any_series_of_edits(name):
    random, cache, original = Random(name), CheckCache(), files_of(name)
    variants = assert_as_fresh(original, name, cache).symbols.names("variant")
    files = dict(original)
    for _ in range(EDITS):
        if random.random() < 0.6:
            files = dict(original)
        path = random.choices(list(files), [9 if ".rules" in one else 1 for one in files])[0]
        files[path] = edit(files[path], random)
        chosen = [random.choice(variants)] if variants and random.random() < 0.2 else []
        assert_as_fresh(files, name, cache, chosen)


SHOP = {
    "shop.rules": """\
rulec 1
game "Shop":
    players 2
enum Colour: red, blue
option bonus: int = 1
card Good:
    price: int = 1
    colour: Colour = red
card Tool:
    uses: int = 1
player:
    hand: pile of Card, in play
cards Good from "goods.csv" into each player's hand
cards Tool from "tools.csv" into each player's hand
value worth(good: Good): int = good.price
event sold(good: Good)
phase main:
    for p in players:
        for one in p.hand where one is Good:
            announce sold(one)
            score worth(one) for p
        resolve first(p.hand) for p
rule base "Goods score.":
    when sold(good):
        score abs(bonus) for player 1
card "Apple":
    worth(good) increases by this.price if good.colour == blue
card "Pear":
    effect ripen:
        score 1 for owner
card "Axe":
    when sold(good) if good is "Pear":
        score count(e for e in effects(good) where e is ripen) for owner
        score this.uses for owner
""",
    "goods.csv": "name,text\nApple,Red.\nPear,Green.\n",
    "tools.csv": "name\nAxe\n",
}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Colour: red, blue", "Colour: blue, red"),
        ("bonus: int = 1", "bonus: bool = true"),
        ("price: int = 1", "price: 0 to 5 = 1"),
        ("sold(good: Good)", "sold(good: Tool)"),
        ("Good): int = good.price", "Good): bool = true"),
        ("value worth", "value abs(n: int): bool = true\nvalue worth"),
        ("value worth", "value abs(n: int\nvalue worth"),
        ("effect ripen", "effect rot"),
        ("effect ripen:", "effect ripen"),
        ('rule base "', 'rule early "First.":\n    worth(good) is 1\nrule base "'),
        ("Apple,Red.", "Apple,Crisp."),
        ("Pear,Green.", "Plum,Green."),
        ("rulec 1\n", "rulec 2\n"),
        ("rulec 1\n", "# Nothing.\n"),
        ('card "Pear":\n', 'phase idle:\nwhen x:\ncard "Pear":\n'),
        ('card "Pear":\n', 'value a: int = max(1,\ncard in b)\ncard "Pear":\n'),
        ('card "Pear":\n', 'rule a "Half\nrule of it":\n    worth(g) is 1\ncard "Pear":\n'),
        ('card "Pear":\n', "value a: int = +\nevent b\n" * 120 + 'card "Pear":\n'),
    ],
    ids=lambda text: text[:24],
)
def test_a_change_reaches_the_rules_that_rest_on_it(old, new):
    changed = {path: text.replace(old, new) for path, text in SHOP.items()}
    assert changed != SHOP and check(SHOP, "shop").model
    for series in ((SHOP, changed, SHOP), (changed, SHOP)):
        cache = CheckCache()
        for files in series:
            assert_as_fresh(files, "shop", cache)


@pytest.mark.parametrize(
    "excuse",
    ["event x(", 'variant v "V.":\n    card "T":\n        effect rot:\n            end main'],
)
def test_an_error_shows_once_what_excused_it_is_gone(excuse):
    cache, rules = CheckCache(), SHOP["shop.rules"].replace("e is ripen", "e is rot")
    for added in (excuse, ""):
        files = {**SHOP, "shop.rules": rules.replace("rule base", f"{added}\nrule base")}
        assert ("unknown-effect" in codes(assert_as_fresh(files, "shop", cache))) == (not added)


def test_only_what_changed_is_read_and_checked_again(monkeypatch):
    def calls(owner, name):
        usual, made = getattr(owner, name), []
        monkeypatch.setattr(owner, name, lambda *given: made.append(given) or usual(*given))
        return made

    cache = CheckCache()
    files = {
        **SHOP,
        "tools.csv": "name,text\nAxe,\n" + "".join(f"T{n},{'x' * 999}\n" for n in range(200)),
    }
    check(files, "shop", cache=cache)
    lines, rules = calls(parser, "read_line"), calls(RuleChecker, "_rule")
    read = calls(tables, "_read_table")
    for old, new, parsed, checked in (
        ("score 1 for", "score 2 for", 3, 1),
        ("event sold", "\n\nevent sold", 2, 0),
        ("= good.price", "= good.price +", 1, 1),
    ):
        del lines[:], rules[:]
        files["shop.rules"] = files["shop.rules"].replace(old, new)
        check(files, "shop", cache=cache)
        assert len(lines) <= parsed and (len(rules), len(read)) == (checked, 0)
