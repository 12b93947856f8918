"""`validate`, `test`, `cards` and `code`."""

import ast

from jsonschema import Draft202012Validator

from tests.support.cli import GOODS, MARKET, check_schema, run, write_market


def line_of(words):
    return MARKET[: MARKET.index(words)].count("\n") + 1


def test_validate_searches_this_folder_and_checks_each_ruleset_once(market, tmp_path):
    write_market(tmp_path / "older")
    assert run("validate") == (0, "Checked 2 rulesets: all well.\n", "")
    assert run("validate", market, f"{market}/market.rules").out.startswith("Checked 1 ruleset:")


def test_a_folder_with_no_ruleset_does_not_pass(tmp_path):
    assert run("validate", tmp_path).status == run("test", tmp_path).status == 2


def test_a_file_that_the_rules_do_not_name_does_not_pass_unread(market, tmp_path):
    (tmp_path / market / "mine.txt").write_text("4 Apple")
    status, _, err = run("validate", "market/mine.txt")
    assert status == 2
    assert "--deck market/mine.txt" in err
    assert run("validate", "market/goods.csv").out.startswith("Checked 1 ruleset:")


def test_validate_checks_chosen_variants_together(market, tmp_path):
    with (tmp_path / market / "market.rules").open("a", encoding="utf-8") as rules:
        for name in ("low", "high"):
            rules.write(f'\nvariant {name} "":\n    value toll: int = 1\n')
    assert run("validate", market).status == run("validate", "--variant", "low").status == 0
    assert run("validate", "--variant", "low", "--variant", "high").status == 1
    assert run("validate", "--variant", "lwo").status == 2


def test_validate_points_at_a_misspelt_field(market, tmp_path):
    write_market(tmp_path, "me.coins", "me.coin")
    status, out, _ = run("validate", market)
    assert status == 1
    assert f"market/market.rules:{line_of('me.coins')}:" in out
    assert "1 error" in out
    [found] = check_schema("validate", run("validate", "--format", "json").json)["diagnostics"]
    assert (found["line"], found["severity"]) == (line_of("me.coins"), "error")


def test_warnings_fail_only_when_strict(market, tmp_path):
    (tmp_path / market / "forgotten.rules").write_text("rulec 1\n")
    assert run("validate").status == 0
    status, out, _ = run("validate", "--strict")
    assert status == 1
    assert "0 errors, 1 warning" in out


def test_a_table_that_the_game_lacks_is_the_command_lines_fault(market):
    assert run("validate", market, "--table", "gods=market/goods.csv").status == 2


def test_validate_reads_a_replaced_table(market, tmp_path):
    (tmp_path / "new.csv").write_text(GOODS.replace("red,7", "red,seven"), encoding="utf-8")
    status, out, _ = run("validate", market, "--table", "goods=new.csv")
    assert status == 1
    assert "new.csv:4:" in out


def test_validate_checks_a_players_own_deck(tmp_path):
    deck = tmp_path / "mine.txt"
    deck.write_text("Main:\n5x night porter\n", encoding="utf-8")
    status, out, _ = run("validate", "nightmare_tcg", "--deck", deck, "--deck", "christmas")
    assert status == 1
    assert "mine.txt:2:" in out
    assert "at most four cards of a name" in out


def test_test_reports_examples_and_the_rules_that_they_miss(market):
    status, out, _ = run("test", "--games", 0, market)
    assert status == 0
    assert "1 example passed; 2 of 3 rules covered" in out
    assert "blue_tax" in out
    [report] = check_schema("test", run("test", "--games", 0, "--format", "json").json)["rulesets"]
    assert (report["name"], report["examples"]) == ("market", {"passed": 1, "failed": 0})
    assert (report["rules"]["sales"], report["rules"]["blue_tax"]) == (1, 0)


def test_a_failed_example_is_named_and_placed(market, tmp_path):
    write_market(tmp_path, "score == 1", "score == 2")
    status, out, _ = run("test", "--games", 0)
    assert status == 1
    assert "A crown is too dear" in out
    assert f"market.rules:{line_of('score == 1')}:" in out
    [report] = check_schema("test", run("test", "--games", 0, "--format", "json").json)["rulesets"]
    assert report["examples"] == {"passed": 0, "failed": 1}


def test_a_broken_ruleset_does_not_keep_the_next_from_being_tested(market, tmp_path):
    broken = write_market(tmp_path / "broken", "me.coins", "me.coin")
    outcome = run("test", "--games", 0, broken, market, "--format", "json")
    first, second = check_schema("test", outcome.json)["rulesets"]
    assert outcome.status == 1
    assert (len(first["failures"]), second["examples"]["passed"]) == (1, 1)


def test_cards_lists_the_table_as_it_was_read(market):
    rows = [line.split() for line in run("cards", market).out.splitlines()]
    assert ["name", "copies", "colour", "price"] in rows
    assert ["Apple", "2", "red", "1"] in rows
    assert ["[red]Ink[/red]", ":smile:", "1", "blue", "0"] in rows
    assert check_schema("cards", run("cards", market, "--format", "json").json)["cards"][1] == {
        "kind": "Good",
        "name": "ワタ",
        "copies": 1,
        "fields": {"colour": "blue", "price": 3},
        "text": "“Soft and white.”",
    }


def test_cards_prints_a_schema_for_each_kind(market):
    schemas = run("cards", market, "--schema").json
    assert list(schemas) == ["Good", "Stall"]
    assert run("cards", market, "--schema", "--kind", "good").json == schemas["Good"]
    Draft202012Validator.check_schema(schemas["Good"])


def test_code_prints_python_for_either_build(market):
    plain, traced = run("code", market).out, run("code", market, "--trace").out
    assert ast.parse(plain).body
    assert len(traced) > len(plain)
