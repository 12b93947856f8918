"""A game with a set, a row of piles, two grids and amounts, each asked for on its own."""

import rulec
from tests.support.games import write_game

RULES = """
game "Fairground":
    players 2

enum Stage: selling, bidding, laying, stacking, snatching

option stage: Stage = selling "What the first player is asked."

card Item:
    size: int
    bag: pile of Item

table:
    stock: pile of Item, seen by nobody
    land: grid of Item
    board: 2 by 2 grid of Item, face down seen by nobody
    stalls: pile of Item per 1 to 2
    marked: maybe Space
    price: int

player:
    hand: pile of Item, seen by owner

cards Item from "items.csv" into stock

action sell(lot in subsets(me.hand, 2 to 3), stall in stalls):
    move lot to stall

action bid(amount in price - 2000 to price + 2300 by 2 where amount != 2290):
    set price to amount

action buy(amount in 15 to 900000000 by 10):
    set price to amount

action lay(spot in free_spaces(land)):
    move first(stock) to land at spot
    set marked to spot

action stack(lot in subsets(me.hand, 3), worth in price + 998 to price + 1002):
    move lot to first(stock).bag
    set price to worth

action snatch:
    me looks and chooses 1 to 2 spoils in stock
    move spoils to stalls[2]
    increase price by weight(card) for card in spoils

value weight(item: Item): int:
    let inside = count(item.bag)
    item.size + inside

phase main:
    draw 4 from stock to player 1.hand
    shuffle stock
    draw 1 from stock to board at space(2, 1)
    draw 1 from stock to board at space(1, 2) face down
    for column in 0 to 10:
        draw 1 from stock to land at space(column, 0)
    if stage == selling:
        player 1 acts: sell
    else if stage == bidding:
        player 1 acts: bid
        player 1 acts: buy
    else if stage == laying:
        player 1 acts: lay
    else if stage == stacking:
        player 1 acts: stack
    else:
        first of players may: snatch
    score price for player 1

example "A sale":
    given 2 players in main
    player 1 plays "sell [Saw, Axe], stalls 2"
    expect stalls[2] == ["Saw", "Axe"]
"""
CARDS = ["name,size,copies", "Awl,1,2", "Saw,2,1", "Axe,3,1", "Nail,1,20", "Tack,1,1"]


def write_fairground(folder):
    return write_game(folder, RULES, CARDS)


def fairground(folder, stage):
    return rulec.load(write_fairground(folder)).start(2, 1, options={"stage": stage})
