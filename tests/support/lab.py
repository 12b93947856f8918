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


def study(command, *words, status=0):
    """The JSON result, checked against its schema. Later words override these."""
    outcome = run(command, "--seed", 1, "--jobs", 1, "--format", "json", *words)
    assert outcome.status == status, outcome
    return check_schema(command, outcome.json)


def simulate(*words, status=0):
    return study("simulate", *words, status=status)


def compare(*words, status=0):
    return study("compare", *words, status=status)


def covers(row, measure, truth):
    """Within 3.3 standard errors: wider than the interval, as the tests check many."""
    low, high = row[f"{measure}_interval"]
    return abs(row[measure] - truth) <= 3.3 / 1.96 * (high - low) / 2
