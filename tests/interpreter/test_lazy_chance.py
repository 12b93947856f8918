"""Lazy chance asks only for drawn cards, and gives each game the probability that a seed does."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

import rulec
from rulec.api.ruleset import from_files
from rulec_interpreter.runtime import chance, events, host
from rulec_interpreter.runtime.simultaneous import paused_frame
from tests.reference.generator import seeded_case
from tests.support.checking import Memory
from tests.support.games import load
from tests.support.yard import yard

HEAD = """rulec 1
game "Four":
    players 2
card Coin:
    worth: int
    mark: int = 0
table:
    deck: pile of Coin, seen by nobody
    spare: pile of Coin, seen by nobody
    row: pile of Coin
    n: int
cards Coin from "coins.csv" into deck
"""
MARK_ONE = "draw 1 from deck to row; set first(row).mark to 1; move row to deck"
# The statements of `main`, other declarations, and the picks that a game needs.
CASES = {
    "drawn": ("shuffle deck; draw 1 from deck to row; draw 1 from deck to row", "", 2),
    "counted": ("shuffle deck; set n to count(deck); draw n - 3 from deck to row", "", 1),
    "overdrawn": ("shuffle deck; draw -1 from deck to row; draw 9 from deck to row", "", 4),
    "returned": (
        "shuffle deck; draw 2 from deck to row; move row to deck; draw 3 from deck to row",
        "",
        4,
    ),
    "reshuffled": (
        "shuffle deck; draw 1 from deck to row; shuffle deck; draw 1 from deck to row",
        "",
        2,
    ),
    "passed": (
        "do turn_up(deck)",
        "phase turn_up(p: pile of Coin):\n    shuffle p\n    draw 1 from p to row",
        1,
    ),
    "peeked at": ("shuffle deck; set n to last(deck).worth; draw 1 from deck to row", "", 4),
    "read by a value": ("shuffle deck; set n to top", "value top: int = deck[2].worth", 4),
    "read by another name": ("let p = deck; shuffle deck; set n to first(p).worth", "", 4),
    "read by a reaction": (
        "do mix(deck)",
        'phase mix(p: pile of Coin):\n    shuffle p\nrule look "Look.":\n'
        "    when mix(q):\n        set n to first(q).worth",
        4,
    ),
    "worked out": (
        "do mix(spare); do mix(if n == 0 then deck else row); draw 1 from deck to row",
        "phase mix(p: pile of Coin):\n    shuffle p",
        4,
    ),
    "moved whole": ("shuffle deck; move deck to spare; draw 1 from spare to row", "", 4),
    "put on top": (
        "shuffle deck; draw 1 from deck to row; move row to top of deck; draw 2 from deck to row",
        "",
        4,
    ),
    "named by a rule": (
        "draw 1 from deck to row; let c = first(row); move c to deck; do mix; move c to row; "
        "draw 2 from deck to row",
        "phase mix:\n    shuffle deck",
        4,
    ),
    "named by a field": (
        "draw 1 from deck to row; set pet to first(row); move row to deck; shuffle deck; "
        "draw 1 from deck to row; set n to count(c in row where c == pet)",
        "table:\n    pet: maybe Coin",
        4,
    ),
    "a marked copy": (f"{MARK_ONE}; shuffle deck; draw 2 from deck to row", "", 2),
    "a marked copy, read": (f"{MARK_ONE}; shuffle deck; set n to first(deck).mark", "", 4),
}


def ruleset_of(statements, more=""):
    main = "".join(f"    {line}\n" for line in statements.split("; "))
    files = {
        "four.rules": f"{HEAD}phase main:\n{main}{more}\n",
        "coins.csv": "name,copies,worth\nTin,2,1\nSilver,1,2\nGold,1,3\n",
    }
    return from_files(Memory(files), "four.rules", "four")


def ending(game):
    table = game.view(None)["table"]
    return table["n"], *((card["name"], card["fields"]["mark"]) for card in table["row"])


def endings(game, odds=Fraction(1)):
    if game.over:
        yield game, odds
    outcomes = game.moves(rulec.CHANCE)
    for outcome in outcomes:
        child = game.clone()
        child.play(rulec.CHANCE, outcome.text)
        yield from endings(child, odds * outcome.weight / sum(one.weight for one in outcomes))


def odds_of(game):
    found = Counter()
    for end, odds in endings(game):
        found[ending(end)] += odds
    return found


@pytest.mark.parametrize("case", CASES)
def test_the_odds_are_those_of_every_order_that_a_seed_could_give(case, monkeypatch):
    statements, more, picks = CASES[case]
    ruleset, expected = ruleset_of(statements, more), Counter()
    every = list(product(permutations(range(4)), repeat=max(statements.count("shuffle"), 1)))
    for ranks in every:
        monkeypatch.setattr(
            chance, "shuffled", lambda _, n, cards, r=ranks: sorted(cards, key=r[n - 1].index)
        )
        expected[ending(ruleset.start())] += Fraction(1, len(every))
    assert len(expected) > 1
    assert odds_of(ruleset.start(chance="lazy")) == expected
    assert {len(end.history) for end, _ in endings(ruleset.start(chance="lazy"))} == {picks}


def test_a_random_pick_may_take_either_copy():
    ruleset = ruleset_of(f"{MARK_ONE}; chance chooses c in deck; set n to c.mark")
    game = ruleset.start(chance="lazy")
    assert game.moves(rulec.CHANCE) == ("Tin", "Silver", "Gold", "Tin (copy 2)")
    assert odds_of(game) == {(0,): Fraction(3, 4), (1,): Fraction(1, 4)}
    for outcome in game.moves(rulec.CHANCE):
        assert game.all_outcomes[outcome.id - len(game.all_moves)] == outcome


def test_leduc_has_thirty_deals_and_manual_chance_still_orders_the_deck():
    def deals(game):
        if game.waiting != (rulec.CHANCE,):
            return 1
        children = [(game.clone(), outcome) for outcome in game.moves(rulec.CHANCE)]
        return sum(child.play(rulec.CHANCE, move) or deals(child) for child, move in children)

    leduc = load("leduc_poker")
    assert [deals(leduc.start(chance=mode, trace=False)) for mode in ("lazy", "manual")] == [
        30,
        720,
    ]


def test_a_resample_has_yet_to_pick_the_board_and_a_save_replays():
    game = load("leduc_poker").start(chance="lazy")
    for seat, move in [(-1, "Red King"), (-1, "Red Jack"), (0, "call"), (1, "call")]:
        game.play(seat, move)
    boards = [set(game.resample(0, seed).moves(rulec.CHANCE)) for seed in range(12)]
    assert all(len(board) == 4 and "Red King" not in board for board in boards)
    assert "Red Jack" in set().union(*boards)
    restored = load("leduc_poker").restore(game.save())
    assert restored.moves(rulec.CHANCE) == game.moves(rulec.CHANCE)


def test_a_log_does_not_depend_on_when_it_is_read():
    read, unread = (load("hearts").start(chance="lazy") for _ in range(2))
    for _ in range(9):
        for game in (read, unread):
            game.play(rulec.CHANCE, game.moves(rulec.CHANCE)[0])
        read.log(0)
    assert read.log(0) == unread.log(0)


def follows_a_seeded_game(ruleset, monkeypatch, seed, **settings):
    """Shuffles sort the cards by one random rank, and the lazy game is given the same picks."""
    random = Random(seed)
    ranks = [random.random() for _ in range(1000)]
    rank = lambda card: ranks[card % len(ranks)]  # noqa: E731
    monkeypatch.setattr(chance, "shuffled", lambda _, __, cards: sorted(cards, key=rank))
    monkeypatch.setattr(host, "condition_of", lambda _, card: card)
    try:
        seeded = ruleset.start(seed=seed, **settings)
    except rulec.RuleFailure:
        return None
    lazy = ruleset.start(chance="lazy", **settings)

    def rolls(game):
        return [event[2] for event in game._events if event[0] == events.CHANCE]

    for _ in range(60):
        while lazy.waiting == (rulec.CHANCE,):
            outcomes = {one._keys[0]: one for one in lazy.moves(rulec.CHANCE)}
            ask = lazy._setup.plan.pauses[paused_frame(lazy, rulec.CHANCE)[0]].exit
            item = min(outcomes, key=rank) if ask.is_shuffle else rolls(seeded)[len(rolls(lazy))]
            lazy.play(rulec.CHANCE, outcomes[item])
        piles = [list(cards) for cards in lazy._P]
        for pile, count in lazy._open.items():
            piles[pile][:count] = sorted(piles[pile][:count], key=rank)
        assert (piles, lazy.scores, lazy.waiting) == (seeded._P, seeded.scores, seeded.waiting)
        if seeded.over:
            break
        seat = random.choice(seeded.waiting)
        assert lazy.shortlist(seat) == seeded.shortlist(seat)
        move = random.choice(seeded.moves(seat))
        try:
            seeded.play(seat, move)
        except rulec.RuleFailure:
            break
        lazy.play(seat, move.text)
    return lazy


@pytest.mark.parametrize("name", ["gift_craft", "duel", "texas_holdem", "euchre"])
def test_a_bundled_game_goes_as_with_a_seed(name, monkeypatch):
    assert follows_a_seeded_game(load(name), monkeypatch, 1)._open


def test_generated_rulesets_go_as_with_a_seed(monkeypatch):
    played = 0
    for seed in range(4):
        case = seeded_case(seed)
        settings = {"players": case.players, "options": case.options}
        played += bool(follows_a_seeded_game(case.load(), monkeypatch, seed, **settings))
    assert played >= 2


# Most of these leave a shuffle open, and the last few must not.
STATEMENTS = [
    *["shuffle deck", "shuffle tools", "draw 2 from deck to pool", "do mix(deck)"] * 2,
    "draw count(pool) from deck to player 1.hand",
    "draw 1 from deck to deck",
    "draw 1 from pool to deck",
    "move pool to deck",
    "do take(deck, player 2.hand)",
    "do note(count(deck))",
    "for c in pool:\n        draw 1 from deck to player 2.bench\n        move c to player 1.bench",
    "for p in players at once:\n        draw 1 from deck to p.hand\n        p acts: wait",
    "for p in players at once:\n        p acts: wait\n        do mix(deck)",
    "player 1 acts: wait",
    "for c in pool:\n        move c to deck\n        do mix(deck)\n        move c to top of pool",
    "for c in pool:\n        move c to deck\n        do mix(deck)\n        move tools after c",
    "do take(if n == 0 then deck else pool, player 1.bench)",
    "move pool to top of deck",
]
PHASES = """
phase mix(p: pile of Card):
    shuffle p
phase take(source: pile of Card, target: pile of Card):
    draw 1 from source to target
action wait
"""


def mixed_up(seed):
    """The yard without its boxes' piles, which would keep a refilled deck from waiting."""
    lines = ["shuffle deck", *Random(seed).choices(STATEMENTS, k=8), "draw 2 from deck to pool"]
    files = yard("phase main:\n    shuffle deck\n")._files.files
    state = files["yard.rules"].replace("    inside: pile of Card, in play\n", "")
    rules = "rulec 1\nphase main:\n" + "".join(f"    {line}\n" for line in lines) + PHASES
    return from_files(Memory(files | {"yard.rules": state, "case.rules": rules}), "yard.rules", "y")


def test_random_uses_of_a_deck_go_as_with_a_seed(monkeypatch):
    games = [follows_a_seeded_game(mixed_up(seed), monkeypatch, seed) for seed in range(30)]
    assert 8 < sum(bool(game._open) for game in games) < 30
