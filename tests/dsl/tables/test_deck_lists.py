import pytest

from tests.support.tables import deck

DECK = [("main", "Night Porter", 4), ("locales", "Old Mill", 1)]


def entries(content, *args, **more):
    result, diagnostics = deck(content, *args, **more)
    assert diagnostics == ()
    return [(entry.section, entry.face, entry.count) for entry in result.entries]


@pytest.mark.parametrize(
    "line",
    [
        "4 Night Porter",
        "4x night porter",
        "4 × NIGHT  PORTER",
        "Night Porter x4",
        "Night Porter (4)",
        "Night Porter: 4",
        "Night Porter\t4",
        "4,Night Porter",
        "４\u3000Night Porter",
        "- 4 Night Porter  # the engine",
        "// Early game\n4 Night Porter\n0 No",
    ],
)
def test_typed_lines(line):
    assert entries(f"{line}\r\n\r\nOld Mill") == DECK


@pytest.mark.parametrize("heading", ["main:", "[Main]", "MAIN", "Main deck (2):"])
def test_a_card_stays_under_its_heading(heading):
    assert entries(f"{heading}\n2 Old Mill\n") == [("main", "Old Mill", 2)]


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("7 Seas", "7 Seas", 1),
        ("2 7 Seas", "7 Seas", 2),
        ("2 007", "007", 2),
        ("2 Agent #9 # spy", "Agent #9", 2),
        ("2 Ada: Night Shift", "Ada: Night Shift", 2),
        ("2 Mayor’s Aide", "Mayor's Aide", 2),
        ("2 Café Cat".encode("cp1252"), "Café Cat", 2),
        ("ワタの精×2".encode("cp932"), "ワタの精", 2),
        ("2 No".encode("utf-16"), "No", 2),
    ],
)
def test_awkward_names(line, name, count):
    assert entries(line) == [("main", name, count)]


def test_names_that_look_like_counts_or_comments():
    kinds = dict.fromkeys(["1", "41", "#1 Fan", "Seas", "7 Seas"], "Character")
    assert entries("4 1\n#1 Fan x2\n1x 7 Seas", kinds=kinds) == [
        ("main", "1", 4),
        ("main", "#1 Fan", 2),
        ("main", "7 Seas", 1),
    ]
    assert [d.code for d in deck("7 Seas", kinds=kinds)[1]] == ["ambiguous-deck-line"]
    assert [d.code for d in deck("2 Seas #2", kinds=kinds)[1]] == ["unknown-deck-card"]


@pytest.mark.parametrize(
    "text",
    [
        "name: Mine\nmain:\n  Night Porter: 4\nlocales:\n  Old Mill: 1\n",
        "Main: [4x Night Porter]\nLocales: [Old Mill]\n",
        "main:\n  - Night Porter: 4\nlocales:\n  - name: Old Mill\n",
        "main: |\n  4 Night Porter\nlocales: Old Mill\n",
        "cards:\n  - {card: night porter, qty: 4}\n  - Old Mill\n",
        "Night Porter: 4\nOld Mill: 1\n",
    ],
)
def test_yaml_shapes(text):
    assert entries(text, "mine.yaml") == DECK


def test_yaml_keeps_names():
    text = "main:\n- No: 2\n- 007: 3\n- 4 Ada: Night Shift\n"
    assert [entry[1:] for entry in entries(text, "mine.yml")] == [
        ("No", 2),
        ("007", 3),
        ("Ada: Night Shift", 4),
    ]


def test_entries_keep_their_lines_and_the_list_its_name():
    result, _ = deck("# Mine\n\n2 No\n3 No\n")
    assert result.name == "mine"
    assert [(entry.count, entry.span.line) for entry in result.entries] == [(2, 3), (3, 4)]


@pytest.mark.parametrize(
    ("name", "text", "code", "line", "words"),
    [
        ("d.txt", "No\n4 Nihgt Porter", "unknown-deck-card", 2, "Did you mean `Night Porter`?"),
        ("d.txt", "Night Porter 4", "unknown-deck-card", 1, "`Night Porter x4`"),
        ("d.txt", "locals:\nOld Mill", "unknown-section", 1, "Did you mean `locales`?"),
        ("d.txt", "-1 No", "bad-count", 1, "`-1`"),
        ("d.txt", "1.5 No", "bad-count", 1, "`1.5`"),
        ("d.txt", "Crown", "card-without-section", 1, "Token"),
        ("d.txt", "999999999999 No", "table-too-large", 1, "20,000 cards"),
        ("d.txt", "# nothing yet", "empty-deck", 1, "no cards"),
        ("d.yaml", "main:\n  No: 1\n  No: 2", "duplicate-key", 3, "`No`"),
        ("d.yaml", "main:\n  No: many", "bad-count", 2, "`many`"),
        ("d.yaml", "main:\n- {name: No, copis: 2}", "unknown-column", 2, "`copis`"),
        ("d.yaml", "mian:\n  No: 1", "unknown-section", 1, "Did you mean `main`?"),
    ],
)
def test_mistakes(name, text, code, line, words):
    result, (problem,) = deck(text, name)
    assert (result, problem.code, problem.line) == (None, code, line)
    assert words in f"{problem.message} {problem.help}"
