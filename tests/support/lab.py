"""A game small enough to work its statistics out on paper."""

from tests.support.cli import check_schema, run

# All pick a tool together, and score its power and a die. With equal tools, the game is fair.
DUEL = """\
rulec 1

game "Duel":
    players 2 to 4

option head_start: 0 to 9 = 0
option sides: 1 to 6 = 6

card Tool:
    power: 0 to 99

table:
    rack: pile of Tool

cards Tool from "tools.csv" into rack

phase main:
    all players secretly: pick
    for p in players:
        chance chooses face in 1 to sides
        announce rolled(p, face)

event rolled(p: Player, face: int)

action pick(tool in rack):
    score tool.power for me

rule dice "A roll scores.":
    when rolled(p, face):
        score face for p

rule first_seat "The first seat may have a head start.":
    when rolled(p, _) if p == player 1 and head_start > 0:
        score head_start for p

strategy best "Pick the most powerful.":
    prefer pick(tool) by tool.power

variant no_dice "Rolls do not count.":
    drop rule dice
"""
TOOLS = "name,power\nAxe,1\nBow,1\nClub,1\nDart,1\n"


def write_duel(parent, old="", new="", name="duel"):
    """`old` is replaced by `new` in its rules and tools."""
    assert old in DUEL + TOOLS
    folder = parent / name
    folder.mkdir(exist_ok=True)
    for file, text in {"duel.rules": DUEL, "tools.csv": TOOLS}.items():
        (folder / file).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def write_game(parent, rules, cards, name="small"):
    """`cards` has the power of each."""
    folder = parent / name
    folder.mkdir(exist_ok=True)
    head = 'rulec 1\ngame "Small":\n    players 2\ncard Unit:\n    power: int\n'
    (folder / "small.rules").write_text(head + rules)
    rows = "".join(f"{card},{power}\n" for card, power in cards.items())
    (folder / "cards.csv").write_text(f"name,power\n{rows}")
    return folder


def write_draw(parent, cards, own_decks=False, more=""):
    """Each player draws a card, and scores its power."""
    deck, pile = "p.deck" if own_decks else "deck", "    deck: pile of Unit, seen by nobody\n"
    rules = f"""\
{"player" if own_decks else "table"}:
{pile}{"" if own_decks else "player:"}
    hand: pile of Unit, seen by owner
cards Unit from "cards.csv" into {"each player's deck" if own_decks else "deck"}
phase main:
    for p in players:
        shuffle {deck}
        draw 1 from {deck} to p.hand
    for p in players:
        score first(p.hand).power for p
{more}"""
    return write_game(parent, rules, cards)


def study(command, *words, status=0):
    """The JSON result, checked against its schema. Later words override these."""
    outcome = run(command, "--seed", 1, "--jobs", 1, "--format", "json", *words)
    assert outcome.status == status, outcome
    return check_schema(command, outcome.json)


def simulate(*words, status=0):
    return study("simulate", *words, status=status)


def compare(*words, status=0):
    return study("compare", *words, status=status)


def rate(*words, status=0):
    return study("rate", "--bots", "random", "--check-with", "none", *words, status=status)


def tune(*words, status=0):
    return study("tune", "--bots", "random", *words, status=status)


def covers(row, measure, truth):
    """Within 3.3 standard errors: wider than the interval, as the tests check many."""
    low, high = row[f"{measure}_interval"]
    return abs(row[measure] - truth) <= 3.3 / 1.96 * (high - low) / 2
