"""Games of a few lines, with a table of `Item` cards that have a `rank`."""

import rulec

HEAD = """rulec 1
game "Small":
    players {players}
card Item:
    rank: int
{fields}
table:
    deck: pile of Item, seen by nobody
    pit: pile of Item
player:
    hand: pile of Item, seen by owner
cards Item from "items.csv" into deck
"""


def small(rules, ranks=(1, 2, 3), players=2, fields=""):
    """A card is named after its rank, so a rank that is given twice has two copies."""
    rows = [f"R{rank},{rank},{list(ranks).count(rank)}" for rank in sorted(set(ranks))]
    files = {
        "game.rules": HEAD.format(players=players, fields=fields) + rules,
        "items.csv": "\n".join(["name,rank,copies", *rows]),
    }
    return rulec.load_files(files)


def ranks(cards):
    return tuple(card["fields"]["rank"] for card in cards)


def played(game, *moves):
    """Each move is made by the first seat that is waiting."""
    for move in moves:
        game.play(game.waiting[0], move)
    return game


def told(game, seat):
    return [entry["text"] for entry in game.log(seat)]
