"""One run gives every independent error, and none that follows from another."""

import random
import re

import pytest

from tests.support.checking import GAMES, check, codes, fair, files_of, said

SMALL = ["hearts", "deck_builder", "hints", "leduc_poker"]
# A field after a dot, the phase of a `do`, or a function.
USE = re.compile(r"(?<=\w\.)[a-z_]+|(?<=do )[a-z_]+|\b(?:count|sum|first)(?=\()")


@pytest.mark.parametrize("name", GAMES)
def test_bundled_games_and_their_variants_are_clean(name):
    plain = check(files_of(name), name)
    assert said(plain) == []
    for variant in plain.model.variants:
        assert said(check(files_of(name), name, variants=[variant])) == []


def lines_by_declaration(files, pattern):
    """For each declaration, its lines that match outside texts and comments."""
    found = {}
    for path in (path for path in files if path.endswith(".rules")):
        head = 0
        for at, line in enumerate(files[path].split("\n")):
            head = at if line[:1].isalpha() else head
            if '"' not in line and "#" not in line and at != head and pattern.search(line):
                found.setdefault((path, head), []).append((path, at))
    return list(found.values())


def with_lines(files, changes):
    files = dict(files)
    for (path, at), change in changes.items():
        lines = files[path].split("\n")
        lines[at] = change(lines[at])
        files[path] = "\n".join(lines)
    return files


@pytest.mark.parametrize("name", [*SMALL, "gift_craft"])
def test_mistakes_in_different_declarations_each_give_one_error(name):
    chance, files = random.Random(name), files_of(name)
    declarations = lines_by_declaration(files, USE)
    for _ in range(6):
        changes = {}
        for number, lines in enumerate(chance.sample(declarations, 5)):
            changes[chance.choice(lines)] = chance.choice(
                [
                    lambda line, number=number: USE.sub(rf"\g<0>_{number}", line, count=1),
                    lambda line: USE.sub(r"\g<0> ?", line, count=1),
                ]
            )
        checked = check(with_lines(files, changes), name)
        places = [(found.file, found.line - 1) for found in checked.diagnostics]
        assert places == sorted(changes), said(checked)


@pytest.mark.parametrize("name", SMALL)
def test_a_line_out_of_place_gives_one_error_at_most(name):
    chance, files = random.Random(name), files_of(name)
    lines = [
        (path, at) for path in files for at, line in enumerate(files[path].split("\n")) if line
    ]
    for place in chance.sample([place for place in lines if place[0].endswith(".rules")], 15):
        change = chance.choice([str.lstrip, " {}".format])
        checked = check(with_lines(files, {place: change}), name)
        assert len(checked.diagnostics) <= 1, said(checked)


def test_syntax_types_tables_and_decks_are_reported_together():
    rules = (
        'phase a\n    shuffle deck\nvalue b: int = deck\ncards Land from "more.csv" into deck\n'
        'decks:\n    main into hand\n    list "red.txt"\nvalue c: int = c\n'
    )
    more = {"more.csv": "name,terrain,points\nPond,sea,9\n", "red.txt": "Pond\nTrol\n"}
    assert codes(check(fair(rules, **more))) == [
        "missing-colon",
        "wrong-type",
        "value-cycle",
        "cell-out-of-range",
        "unknown-deck-card",
    ]


def test_a_misspelt_declaration_is_one_error_that_points_at_it():
    files = files_of("kuhn_poker")
    main = files["kuhn_poker.rules"]
    files["kuhn_poker.rules"] = main.replace("    stake: 1", "    stakke: 1")
    (found,) = check(files, "kuhn_poker").diagnostics
    declared, *uses = found.related
    assert (declared.span.text, declared.span.column) == ("stakke", 5)
    assert [use.span.text for use in uses] == ["stake"] * 3


def test_a_misspelt_member_is_one_error_for_a_whole_table():
    rows = "".join(f"Wood {number},wood,1\n" for number in range(9))
    files = fair(**{"lands.csv": f"name,terrain,points\n{rows}"})
    files["fair.rules"] = files["fair.rules"].replace("forest", "woods")
    (found,) = check(files).diagnostics
    assert (found.file, found.line) == ("lands.csv", 2)
    assert "5 more lines" in found.related[-1].message


def test_a_broken_test_does_not_blame_what_it_guards():
    rules = (
        "action t(card in me.hand where crad is Monster):\n    score card.power for me\n"
        'rule r "A rule.":\n    t(card) requires card.power > 1\n'
        "value u(p: Player): int = if pet is nothing then 0 else p.pet.power\n"
    )
    assert codes(check(fair(rules))) == ["unknown-name", "unknown-name"]


def test_a_table_given_in_place_of_another_must_name_one():
    given = {"land": ("mine.csv", b"name\n")}
    (found,) = check(fair(), tables=given).diagnostics
    assert (found.code, found.help) == ("unknown-table", "Did you mean `lands`?")


def test_a_warning_never_stands_for_errors_that_read_the_same():
    tests = "".join(f'shown value t{n}(c: Card): bool = c is "Ogre"\n' for n in range(2))
    found = check(fair(f'look:\n    "Ogre": icon "O"\n{tests}')).diagnostics
    assert [one.severity for one in found] == ["warning", "error", "error"]
