"""A game with a secret of every sort, which Player 2's first move decides."""

from tests.support.games import write_game

RULES = """
game "Masks":
    players 2

enum Side: masked, plain
enum Gem: jet, opal

card Item:
    side: Side, seen by owner
    weight: int = 0, seen by owner

table:
    box: pile of Item, seen by nobody
    prize: int, seen by nobody
    culprit: Player, seen by nobody

player:
    worn: pile of Item
    coins: 0 or more, seen by owner
    spy: bool, seen by owner
    friend: maybe Player, seen by owner
    brow: int, seen by others
    vows: int per Side, seen by owner
    each Gem: int, seen by owner

cards Item from "items.csv" into box

shown to owner value worth(p: Player): int "Twice your coins." = 2 * p.coins

action plot(secret amount in 0 to 30) "Choose a number.":
    set me.coins to amount
    set me.spy to amount > 20
    set me.friend to (if amount > 20 then me.left else nothing)
    set me.vows[plain] to amount
    set me.opal to amount
    set first(me.worn).weight to amount
    set first(me.worn).side to (if amount > 20 then masked else plain)
    set prize to amount
    set culprit to (if amount > 20 then me else me.left)
    set me.brow to 5

action unmask:
    show prize
    show player 2.coins

phase main:
    for p in players:
        draw 1 from box to p.worn
    player 2 acts: plot
    player 1 acts: plot
    player 1 acts: unmask
    player 2 acts: unmask
"""


def write_masks(parent):
    return write_game(parent / "masks", RULES, ["name,side", "Hood,plain", "Veil,plain"])
