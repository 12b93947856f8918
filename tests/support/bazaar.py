"""A small game with a payment, dice, a forced step, a card that wakes, and a hidden trap."""

RULES = """\
rulec 1

game "Bazaar" "Buy what you can.":
    players 2

option traps: bool = false "A thief may be about."

enum Metal: tin, silver, gold

card Ware:
    price: int

card Omen

table:
    stall: pile of Ware
    omens: pile of Omen, seen by nobody

player:
    hand: pile of Omen, seen by owner
    owned: pile of Ware
    purse: int per Metal
    luck: int

cards Ware from "wares.csv" into stall
cards Omen from "omens.csv" into omens

phase main:
    shuffle omens
    for p in players:
        set p.purse[tin] to 3
        set p.purse[silver] to 1
        set p.purse[gold] to 5
    for p in players:
        do turn(p)
        p acts: bow
    announce closing

phase turn(p: Player):
    p acts until end_turn: buy, rummage, gamble

event closing "The bazaar closes."

action buy(ware in stall) "Buy a ware with coins of any metals.":
    if traps and first(omens) is "Thief":
        show first(omens)
    move ware to me.owned
    me pays ware.price from metal in Metal up to me.purse[metal] as coins:
        decrease me.purse[metal] by coins

action rummage "Draw an omen, and name a metal.":
    draw 1 from omens to me.hand
    me chooses metal in Metal
    increase me.purse[metal] by 1

action gamble "Roll two dice, and name a metal.":
    repeat 2 times:
        chance chooses face in 1 to 6
        increase me.luck by face
    me chooses metal in Metal
    increase me.purse[metal] by 1

action end_turn "End your turn."

action bow "Take your leave."

shown value lit(ware: Ware): bool "A lucky player's wares are lit." =
    any(ware in p.owned and p.luck > 0 for p in players)

rule affordable "You need as many coins as a ware's price.":
    buy(ware) requires sum(me.purse[metal] for metal in Metal) >= ware.price

phase tally(p: Player) "A ware scores its price.":
    score sum(ware.price for ware in p.owned) for p

rule counting "Everybody's wares are counted.":
    when closing:
        do tally(p) for p in players

rule empty_handed "Whoever has bought nothing is not scored.":
    before tally(p) if p.owned is empty:
        tell "{p} goes home with nothing."
        cancel
"""


def bazaar():
    return {
        "bazaar.rules": RULES,
        "wares.csv": "name,price\nLamp,4\nCarpet,9\nPalace,50\n",
        "omens.csv": "name,copies\nCalm,40\nThief,1\n",
    }


def write_bazaar(parent):
    (folder := parent / "bazaar").mkdir()
    for name, text in bazaar().items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
