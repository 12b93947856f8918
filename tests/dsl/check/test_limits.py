"""At a limit a ruleset plays, and just past it comes one error."""

import pytest

import rulec
from rulec.api.ruleset import from_files
from rulec_dsl import limits
from tests.support.checking import Memory, check, codes, fair, write

RULE = 'rule t "A rule.":\n when closing:\n'


def nested(shape, core, times):
    for _ in range(times):
        core = shape.replace("$", core)
    return core


def scoring(shape):
    return lambda times: fair(f"{RULE}  score {nested(shape, '1', times)} for king")


def blocks(times):
    heads = "".join(f"{' ' * (2 + depth)}for _ in [1]:\n" for depth in range(times))
    return fair(f"{RULE}{heads}{' ' * (2 + times)}king acts: pass")


def chain(times):
    values = "".join(f"value v{at + 1}: int = sum(v{at} for _ in [1])\n" for at in range(times))
    return fair(f"value v0: int = 1\n{values}{RULE}  score v{times} for king")


def preference(times):
    key = nested("(if $ then true else false)", "true", times)
    return fair(f"strategy s:\n prefer pass by {key}")


def includes(times):
    files = {f"f{at}.rules": f'rulec 1\ninclude "f{at + 1}.rules"' for at in range(1, times)}
    return fair('include "f1.rules"', **files, **{f"f{times}.rules": "rulec 1"})


def variants(times):
    return fair("".join(f"variant v{at}:\n drop rule land_points\n" for at in range(times)))


def kinds(times):
    return fair("".join(f"card K{at}:\n points: int\n" for at in range(times)))


@pytest.mark.parametrize(
    ("make", "most", "code"),
    [
        (scoring("$ + round"), limits.EXPRESSION_DEPTH - 1, "too-deep"),
        (scoring("sum($ for _ in [1])"), limits.EXPRESSION_DEPTH // 2 - 1, "too-deep"),
        (scoring("distance(1, 1, [1, $])"), limits.EXPRESSION_DEPTH // 2 - 1, "too-deep"),
        (preference, limits.EXPRESSION_DEPTH - 1, "too-deep"),
        (blocks, limits.BLOCK_DEPTH - 2, "too-deep"),
        (chain, limits.VALUE_DEPTH - 1, "too-deep"),
        (includes, limits.FILES - 2, "too-many-files"),
        (variants, limits.VARIANTS, "too-many-variants"),
        (kinds, limits.KINDS - 2, "too-many-cards"),
    ],
)
def test_the_most_plays_and_one_more_is_refused(make, most, code):
    game = from_files(Memory(make(most)), "fair.rules", "fair").start(2, seed=1)
    game.playout(1)
    assert game.over
    assert codes(check(make(most + 1))) == [code]


def test_rules_that_are_too_long_are_not_parsed():
    half = "rulec 1\n#" + "x" * (limits.RULES_CHARACTERS // 2)
    files = fair('include "a.rules"\ninclude "b.rules"', **{"a.rules": half, "b.rules": half})
    assert codes(check(files)) == ["file-too-large"]
    assert codes(check(fair("value t: int = " + "1+" * (limits.LINE_WORDS // 2)))) == [
        "line-too-long"
    ]


def test_many_lines_over_one_table_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "ROWS_USED", 10)
    line = 'cards Land from "lands.csv" into deck where false\n'
    assert codes(check(fair(line))) == []
    assert codes(check(fair(line * 3))) == ["too-many-cards"]


def test_checking_stops_after_too_many_errors():
    found = codes(check(fair("phase t:\n" + " shuffle 1\n" * (2 * limits.ERRORS))))
    assert found == ["wrong-type"] * limits.ERRORS + ["too-many-errors"]


@pytest.mark.parametrize(
    "line", ['include "link.rules"', 'cards Land from "up/secret.csv" into deck']
)
def test_no_link_leads_out_of_the_folder(tmp_path, line):
    folder = write(fair(line), tmp_path / "fair")
    (tmp_path / "secret.csv").write_text("name\nA secret\n")
    try:
        (folder / "link.rules").symlink_to(tmp_path / "secret.csv")
        (folder / "up").symlink_to(tmp_path)
    except OSError:
        pytest.skip("needs links")
    with pytest.raises(rulec.InvalidRuleset) as raised:
        rulec.load(folder)
    assert [found.code for found in raised.value.diagnostics] == ["outside-folder"]
    assert "A secret" not in str(raised.value)
