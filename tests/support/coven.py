"""A small, model-made game that uses all of "Cards that live"."""

import rulec

RULES = """\
rulec 1

game "Coven" "Raise beasts, and bring your rival down.":
    players 2

card Beast:
    power: int = 1
    wounds: int = 0
    brood: maybe name of Beast
    back: maybe name of Beast, other side

table:
    marked: maybe Beast or Player
    wish: maybe name of Beast
    graves: pile of Beast

player:
    hand: pile of Beast, seen by owner
    yard: pile of Beast, in play if this is face up, face down seen by owner, forgets
    life: int = 6

cards Beast from "beasts.csv" into each player's hand
cards Beast from "tokens.csv"

event died(beast: Beast) "A beast dies.", looking back, owners choose the order

phase main:
    repeat 4 times:
        for p in players:
            do turn(p)
    winners are highest(p in players by p.life)

phase turn(p: Player), reactions from p:
    p acts: summon, hide, reveal, swarm, bless, hush, hex, shift, banish, strike, rest
    announce died(c) for c in p.left.yard where c is face up and c.wounds >= c.power:
        move c to graves

action summon(beast in me.hand):
    move beast to me.yard

action hide(beast in me.hand):
    move beast to me.yard face down

action reveal(beast in me.yard where beast is face down):
    turn beast face up

action swarm(what in ["Rat", "Toad"]):
    set wish to what
    repeat 6 times:
        create what in me.yard as young
        set young.wounds to 0 - count(me.yard)

action bless(beast in me.yard where beast is face up and not beast has flying):
    beast gains flying
    beast gains stings(2) until next turn(me)

action hush(beast in me.left.yard where beast is face up):
    beast loses all abilities

action hex(beast in me.left.yard where beast is face up):
    create a copy of beast in me.hand
    transform beast into "Toad"

action shift(beast in me.yard where beast is face up and beast.back is not nothing):
    flip beast
    reset beast

action banish(beast in me.left.yard where beast is face up and beast.token):
    beast loses flying until end of turn
    remove beast from the game

action strike(target in me.left.yard + [me.left]):
    set marked to target
    if target is Player:
        decrease target.life by 1
    else:
        increase target.wounds by 1

action rest

ability flying "It flies."

ability stings(amount: int) "When it dies, your rival loses {amount} life.":
    when died(beast) if beast == this:
        decrease owner.left.life by amount

ability leaves(what: name of Beast) "When it dies, it leaves a {what}.":
    when died(beast) if beast == this:
        create what in owner.yard

ability breeds "When it dies, it leaves its brood.":
    when died(beast) if beast == this:
        create (this.brood otherwise "Rat") in owner.yard

example "A blessed beast flies":
    given 2 players in turn(player 1):
        player 1.yard: "Cub", "Owl" face down
    player 1 plays "bless Cub"
    expect "Cub" has flying

example "A spider leaves a rat":
    given 2 players in turn(player 1):
        player 2.yard: "Spider"
    player 1 plays "strike Spider"
    expect count(player 2.yard) == 2
"""

BEASTS = """\
name,copies,power,brood,back,abilities
Cub,2,1,,Bear,
Bear,2,3,,,
Owl,1,2,,,flying
Spider,1,1,Toad,,leaves(Rat); breeds
"""


def write_coven(parent, old="", new=""):
    """The game in `parent/coven`, with `old` replaced by `new`."""
    folder = parent / "coven"
    folder.mkdir(parents=True, exist_ok=True)
    texts = {"coven.rules": RULES, "beasts.csv": BEASTS, "tokens.csv": "name\nRat\nToad\n"}
    assert any(old in text for text in texts.values())
    for name, text in texts.items():
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def played(folder, *moves):
    game = rulec.load(folder).start(2, 1)
    for move in moves:
        game.play(game.waiting[0], move)
    return game
