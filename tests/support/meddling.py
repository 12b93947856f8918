"""A host who meddles at random, and a small model-made game to meddle with."""

from contextlib import suppress

import rulec
from rulec.common import by_hand
from tests.support.games import random_move
from tests.support.patches import Client

RULES = """rulec 1

game "Bazaar":
    players 2

enum Spice: salt, pepper

card Ware:
    price: int

card Stall:
    goods: pile of Ware

table:
    deck: pile of Ware, seen by nobody
    market: pile of Card
    shelves: pile of Ware per 1 to 2
    yard: 2 by 2 grid of Ware

player:
    hand: pile of Ware, seen by owner
    owned: pile of Ware, in play
    plots: pile of Ware, seen by owner, in play
    coins: 0 or more = 5
    purse: 0 to 9, seen by owner
    stock: int per Spice

cards Ware from "wares.csv" into deck
cards Stall from "stalls.csv" into market

value cost(p: Player, ware: Ware): int "What a ware costs." = ware.price
value luck(p: Player): int = 0
shown value wealth(p: Player): int = p.coins + sum(cost(p, ware) for ware in p.owned)
shown value spare(p: Player, spice: Spice): int = p.stock[spice] + 1

rule tax "Everything costs 1 more.":
    cost(p, ware) increases by 1

rule floor "Nothing costs less than 2.":
    cost(p, ware) is at least 2

rule wages "A rest pays 2.":
    when rest:
        increase me.coins by 2

rule solvent "You must afford it.":
    buy(ware) requires cost(me, ware) <= me.coins

ability haggles(n: int) "Your wares cost {n} less.":
    cost(p, ware) decreases by n if p == owner

card "Lamp" "Discard a card.":
    effect:
        owner chooses ware in owner.hand
        move ware to deck

action buy(ware in me.hand):
    decrease me.coins by cost(me, ware)
    move ware to me.owned
    score 2 for me

action rest

action plot(secret amount in 0 to 3):
    set me.purse to amount
    if amount > 1:
        until end of main:
            luck(p) increases by 1

action offer(ware in me.hand):
    move ware to market

phase turn(p: Player):
    p acts: buy, rest, plot

phase main:
    shuffle deck
    draw 3 from deck to p.hand for p in players
    all players secretly: offer
    repeat 3 times:
        do turn(p) for p in players

invariant "Nobody is very rich.":
    all(p.coins < 50 for p in players)
"""
FILES = {
    "bazaar.rules": RULES,
    "wares.csv": "name,copies,price,abilities,text\n"
    "Rug,3,4,,\nScales,2,2,haggles(4),\nLamp,2,3,,\nVase,3,1,,Swap hands with a rival.\n",
    "stalls.csv": 'name,text\nBooth,"“Mind the step.” — a trader"\n',
}


BAZAAR = rulec.load_files(FILES)


def dealt():
    """Both players are to seal an offer."""
    game, lines = BAZAAR.start(seed=1), ["move p.hand to deck for p in players"]
    for seat, cards in ((1, ["Vase", "Rug", "Scales"]), (2, ["Vase", "Lamp", "Rug"])):
        lines += [f'move first(c in deck where c is "{c}") to player {seat}.hand' for c in cards]
    game.edit("\n".join(lines))
    return game


def at_first_turn():
    """Player 1 is to move, with a Rug and the Scales."""
    game = dealt()
    game.play(0, "offer Vase")
    game.play(1, "offer Vase")
    return game


def places(data, path=()):
    """The path of everything under a view's table and players, with what is there."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys if path else ("table", "players"):
        if not str(key).endswith(".spaces"):
            yield (*path, key), data[key]
            yield from places(data[key], (*path, key))


def numbers(view):
    return [(path, value) for path, value in places(view) if type(value) is int]


def random_drag(ruleset, game, seat, random):
    names = {pile["name"] for pile in ruleset.describe()["piles"]}
    found = places(game.view(seat))
    piles = [(at, one) for at, one in found if type(one) is list and names & set(at[-2:])]
    piles = [(at, one) for at, one in piles if all(type(c) is dict or c is None for c in one)]
    source, cards = random.choice([pile for pile in piles if pile[1]])
    target, held = random.choice(piles)
    index = random.choice([None, random.randint(0, len(held))])
    return by_hand.move(game, seat, (*source, random.randrange(len(cards))), target, index)


def meddle(ruleset, game, random, turns, more=()):
    """Plays and edits in turn. Gives the edits that were made."""
    clients = [Client(seat) for seat in (0, None)]
    for _ in range(turns):
        if game.over:
            break
        before = game.state(), game.history
        text = random.choice(
            [random_drag(ruleset, game, 0, random)] * 3 * len(more or "1") + [*more]
        )
        try:
            game.edit(text)
        except (rulec.InvalidEdit, rulec.RuleFailure) as error:
            assert "unexpected" not in str(error).lower(), text
            assert (game.state(), game.history) == before
        for client in clients:
            client.check(game)
        # Rules may count on a card's being where they left it.
        with suppress(rulec.RuleFailure):
            if not game.over:
                game.play(*random_move(game, random))
    for client in clients:
        client.check(game)
    for copy in (ruleset.restore(game.save()), game.rewound(len(game.history))):
        assert (copy.state(), copy.history) == (game.state(), game.history)
        assert copy.changes(0) == clients[0].entries
    assert game.resample(0, 1, infer=True).view(0) == game.view(0)
    return [text for seat, text in game.history if seat == rulec.HOST]


def check_explanations(game, seat, texts, twins=2):
    """Gives how many the seat knows. A resample is a twin that it cannot tell from the game."""
    others, known = [game.resample(seat, seed) for seed in range(twins)], 0
    for text in texts:
        told = explained(game, text, seat)
        for one in (game, *others):
            assert explained(one, text, seat) == told, text
            if type(told) is dict and told["known"] and '"' not in text:
                assert one.explain(text)["value"] == told["value"], text
        known += type(told) is dict and told["known"]
    return known


def explained(game, text, seat):
    try:
        return game.explain(text, seat)
    except rulec.RuleFailure as error:
        return str(error)
