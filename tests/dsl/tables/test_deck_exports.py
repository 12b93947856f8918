"""Lists in the shapes that deck sites export. The cards are model-made."""

import pytest

from rulec_dsl import limits
from rulec_dsl.model import Face
from rulec_dsl.tables import read_deck
from tests.support.checking import write
from tests.support.cli import run
from tests.support.tables import SPAN

NAMES = (
    *("Fen Wolf", "Ash Crow", "Old Mill", "Mire", "Salt // Smoke", "Salt", "Gear 3.0", "Feast"),
    *("Mire (Flooded)", "Unit MK 2", "Unit", "霧の狼", "灰のカラス", "Fire Energy", "Ada: Warden"),
)
FACES = {name: Face("Thing", name, 1, {}, (), "", SPAN) for name in NAMES}
FACES["Inn"] = Face("Place", "Inn", 1, {}, (), "", SPAN)
THINGS = frozenset({"Thing"})
SECTIONS = {"main": THINGS, "sideboard": THINGS, "places": frozenset({"Place"})}
MAIN = {("main", "Fen Wolf"): 4, ("main", "Ash Crow"): 3}
BOTH = {**MAIN, ("sideboard", "Old Mill"): 2}
SEVEN = "4 Fen Wolf\n3 Ash Crow\n"


def read(text, sections=SECTIONS):
    """The cards, and each diagnostic's code and line."""
    deck, diagnostics = read_deck("deck.txt", text.encode(), sections, FACES)
    cards = deck and {(entry.section, entry.face): entry.count for entry in deck.entries}
    return cards, [(found.code, found.line) for found in diagnostics]


@pytest.mark.parametrize(
    "text",
    [
        "Deck\n4 Fen Wolf (FEN) 12\n3 Ash Crow (FEN) 7\n\nSideboard\n2 Old Mill (FEN) 40",
        f"Deck\n{SEVEN}\nSideboard\n2 Old Mill",
        f"About\nName Wolves\n\nCompanion\n1 Old Mill\n\nDeck\n{SEVEN}\nSideboard\n2 Old Mill",
        f"//Main\n{SEVEN}\n//Sideboard\n2 Old Mill",
        f"{SEVEN}# Sideboard (2)\n// Lands\n2 Old Mill",
        f"// Wolves\n{SEVEN}\n// 2 Sideboard\nSB: 2 Old Mill",
        f"SB:  2 [FEN] Old Mill\n{SEVEN}",
        f"{SEVEN}\nSIDEBOARD:\n2 Old Mill (FEN) 40 *F*",
        f"Mainboard (7)\nCreatures (7)\n{SEVEN}Sideboard: 2\nLands (2)\n2 Old Mill\n\n9 cards",
        f"7 CREATURES\n{SEVEN}2 SIDEBOARD\n2 Old Mill",
        f"{SEVEN}2x Old Mill (fen) 40 [Sideboard,Land]",
        f"{SEVEN}2x Old Mill (fen) 40 [Sideboard{{noDeck}}]",
        f"{SEVEN}2 Old Mill (sideboard)",
        f"{SEVEN}\nRéserve (2)\n2 Old Mill",
        f"{SEVEN}\n-クリーチャー(7)-\n2 《Old Mill》\n\n-サイドボード(2)-",
        f"デッキ\n{SEVEN}\nサイドボード\n2 Old Mill",
        f"【メインデッキ】7枚\n{SEVEN}■サイドデッキ（2枚）\nOld Mill 2枚\n合計9枚",
    ],
)
def test_a_sideboard_stays_apart(text):
    assert read(text) == (BOTH, [])
    renamed = {("side" if key == "sideboard" else key): kinds for key, kinds in SECTIONS.items()}
    assert read(text, renamed)[0] == {**MAIN, ("side", "Old Mill"): 2}


@pytest.mark.parametrize(
    "text",
    [
        "Wolves\n\nBeast (7)\n4x Fen Wolf ●●\n3x Ash Crow (Core Set)\n\n7 cards (min 7)",
        "Creatures (4)\n4 Fen Wolf\n\nLands (3)\n3 Ash Crow",
        "Pokémon: 1\n4 Fen Wolf FEN 12\n\nTrainer: 3\n3 Ash Crow PR-SV 7\n\nTotal Cards: 7",
        "****** Deck List ******\n##Pokémon - 7\n* 4 Fen Wolf FEN 12\n* 3 Ash Crow FEN 7\n",
        f"Deckname: Wolves\nThings:\n{SEVEN}-----\nTotal: 7",
    ],
)
def test_headings_that_only_group_cards(text):
    assert read(text) == (MAIN, [])


def test_an_identity_is_not_in_the_total():
    text = (
        f"2024 Worlds\n\nAda: Warden (Core)\n\nCode Gate (7)\n{SEVEN}\n"
        "4 influence spent (max 15, available 11)\n20 agenda points (between 20 and 21)\n"
        "7 cards (min 7)\nCards up to Core\n\nDeck built on https://example.org."
    )
    assert read(text) == ({("main", "Ada: Warden"): 1, **MAIN}, [])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2 Mire (FEN) 12a *F* #ramp #!land", "Mire"),
        ("2 Mire (PLST) FEN-12 *E*", "Mire"),
        ("2 Mire (10E) 12★", "Mire"),
        ("2 Mire (FEN) 12 #2-drop #Mana (LOCKED)", "Mire"),
        ("2x Mire (fen) 12 [Ramp{top}] ^Have,#37d67a^", "Mire"),
        ("2 Mire <borderless> [FEN] (F)", "Mire"),
        ("2 [FEN#12] Mire", "Mire"),
        ("2x Mire (Core Set) ☆ ••••• •", "Mire"),
        ("2 Mire CRZ-GG GG12 PH", "Mire"),
        ("2 Basic {R} Energy SVE 2", "Fire Energy"),
        ("2 Mire (Flooded)", "Mire (Flooded)"),
        ("2 Mire (Flooded) (FEN) 12", "Mire (Flooded)"),
        ("2 Unit MK 2", "Unit MK 2"),
        ("2 Unit MK 2 FEN 9", "Unit MK 2"),
        ("2 Gear 3.0 FEN 84", "Gear 3.0"),
        ("2 Salt // Smoke (FEN) 12", "Salt // Smoke"),
        ("2 Salt /// Smoke", "Salt // Smoke"),
        ("2 Salt/Smoke", "Salt // Smoke"),
        ("2 Salt // or pepper (maybe)", "Salt"),
        *((line, "霧の狼") for line in ("2 《霧の狼》", "2《霧の狼/Mist Wolf》", "《霧の狼》 2")),
        *(
            (line, "霧の狼")
            for line in ("霧の狼 2枚", "２枚　霧の狼", "・霧の狼（2枚）", "霧の狼x2")
        ),
        ("2 《沼/Mire》", "Mire"),
        *(
            (line, "Mire")
            for line in ("Mire (2x)", "Mire [x2]", "Mire (2 copies)", "2 Mire (SB) 7")
        ),
    ],
)
def test_marks_are_dropped_and_a_cards_own_name_wins(line, name):
    assert read(line) == ({("main", name): 2}, [])


@pytest.mark.parametrize(
    ("text", "cards", "code", "line"),
    [
        (f"Main (40)\n{SEVEN}", MAIN, "count-mismatch", 1),
        (f"Hunters (8)\n{SEVEN}", MAIN, "count-mismatch", 1),
        ("Beast (5)\n4 Fen Wolf\nBird (3)\n3 Ash Crow", MAIN, "count-mismatch", 1),
        (f"{SEVEN}Total Cards: 60", MAIN, "count-mismatch", 3),
        (f"{SEVEN}// 15 Sideboard\n2 Old Mill", BOTH, "count-mismatch", 3),
        ("4 Fen Wolf\n\n3 Ash Crow\n", MAIN, "doubtful-section", 3),
        ("main:\n4 Fen Wolf\n// Sideboard\n3 Ash Crow", MAIN, "doubtful-section", 3),
        ("4 Fen Wolf\n// Extra deck\n3 Ash Crow", MAIN, "doubtful-section", 2),
        (f"{SEVEN}//Maybeboard\n1 Mire\n1 Unheard Of", MAIN, "doubtful-section", 3),
        (f"{SEVEN}1 Mire [Maybeboard{{noDeck}}]", MAIN, "doubtful-section", 3),
        (f"{SEVEN}1 Mire [Tokens{{noDeck}}]", MAIN, "doubtful-section", 3),
        (f"Deck\n{SEVEN}Companion\n1 Mire", MAIN, "doubtful-section", 5),
        ("Deck\n4 Fen Wolf\n\n3 Ash Crow", MAIN, "doubtful-section", 4),
        ("4 Fen Wolf\n-----\n3 Ash Crow", MAIN, "doubtful-section", 3),
        ("4 Fen Wolf\nWishlist (3)\n3 Ash Crow", MAIN, "doubtful-section", 2),
        (f"Wolves\n\n{SEVEN}", MAIN, "deck-title", 1),
    ],
)
def test_warnings(text, cards, code, line):
    assert read(text) == (cards, [(code, line)])


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Fen Wlof (4)\n3 Ash Crow", "unknown-deck-card", 1),
        ("Mire (2)\nUnheard Of (4)\nAsh Crow (3)", "unknown-deck-card", 2),
        (f"Old Mil\n\n{SEVEN}", "unknown-deck-card", 1),
        ("Unheard Of\n\nMire\nSalt", "unknown-deck-card", 1),
        (f"{SEVEN}2 Unheard Of\n2 Mire", "unknown-deck-card", 3),
        (f"{SEVEN}2 Lands", "unknown-deck-card", 3),
        ("2 Mire (Floodde)", "unknown-deck-card", 1),
        ("2 Mire (3)", "unknown-deck-card", 1),
        ("Mire (FEN) 4", "unknown-deck-card", 1),
        (f"{SEVEN}Mire [3]", "unknown-deck-card", 3),
        (f"{SEVEN}Mire (3 of them)", "unknown-deck-card", 3),
        ("Fen Wlof (3)\n3 Ash Crow", "unknown-deck-card", 1),
        (f"Companion\n1 Unheard Of\nDeck\n{SEVEN}", "unknown-deck-card", 2),
        (f"{SEVEN}Sidebaord (2)\n2 Mire", "unknown-section", 3),
        (f"{SEVEN}\nCommander\n1 Mire", "unknown-section", 4),
    ],
)
def test_a_slip_is_not_taken_for_an_export(text, code, line):
    assert read(text) == (None, [(code, line)])


@pytest.mark.parametrize(
    ("line", "marked"), [("4 Fen Wlof (FEN) 12 *F*", "Fen Wlof"), ("4 《霧の狠》", "霧の狠")]
)
def test_a_misspelt_name_is_marked_alone(line, marked):
    _, (problem,) = read_deck("deck.txt", line.encode(), SECTIONS, FACES)
    assert (problem.span.text, problem.replacement in NAMES) == (marked, True)


def test_marks_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "DECK_MARKS", 6)
    assert read("4 Fen Wolf (FEN) 12\n3 Ash Crow (FEN) 7") == (MAIN, [])
    assert read("1 Mire (FEN) 12\n" * 3) == (None, [("table-too-large", 3)])


def test_a_sideboard_needs_a_section():
    for text in ("SB: 2 Old Mill", "Sideboard\n2 Old Mill"):
        assert read(SEVEN + text, {"main": THINGS}) == (None, [("unknown-section", 3)])


@pytest.mark.parametrize("start", ["", "// Main\n", "Deck\n", "# Sideboard\n"])
def test_a_card_still_finds_the_section_for_its_kind(start):
    assert read(f"{start}{SEVEN}\nInn") == ({**MAIN, ("places", "Inn"): 1}, [])


GAME = """rulec 1
game "Lists":
    players 2
option rounds: 1 to 2 = 1
card Thing
player:
    deck: pile of Thing
    spare: pile of Thing
cards Thing from "cards.csv"
decks:
    main into deck
    sideboard into spare
phase main:
    for p in players:
        if rounds > 0:
            shuffle p.deck
"""


@pytest.mark.parametrize(
    "command",
    [
        *("validate", "play --watch", "simulate --games 2 --jobs 1", "test --games 1"),
        "compare --games 2 --jobs 1 --option rounds=2",
    ],
)
def test_commands_print_the_warnings_of_a_deck_file(tmp_path, command):
    files = {"g.rules": GAME, "cards.csv": "name\nMire\n", "mtgo.txt": "4 Mire\n\n2 Mire\n"}
    name, *flags = command.split()
    decks = ["--deck", tmp_path / "mtgo.txt"] * (2 if name in ("play", "test") else 1)
    outcome = run(name, write(files, tmp_path), *flags, *decks)
    assert outcome.status == 0, outcome.err
    assert (outcome.out + outcome.err).count("may be the `sideboard`") == 1


def test_serve_prints_the_warnings_of_a_deck_file(tmp_path):
    from tests.support.web import Server

    files = {"g.rules": GAME, "cards.csv": "name\nMire\n", "mtgo.txt": "4 Mire\n\n2 Mire\n"}
    decks = ["--deck", tmp_path / "mtgo.txt"] * 2
    server = Server(tmp_path / "store", write(files, tmp_path), *decks)
    server.kill()
    assert server.errors.count("may be the `sideboard`") == 1
