"""A game with every kind of secret, on players and on cards that change hands."""

from functools import partial

from tests.interpreter.test_living_knowledge import GAMES, RULES, den

SECRETS = (
    RULES.replace(
        "    wounds: int = 0\n",
        """    wounds: int = 0
    mark: int = 0, seen by owner
    curse: int = 0, seen by others
    prey: maybe Beast
""",
    ).replace(
        "player:\n",
        """    omen: 1 to 6, seen by nobody
player:
    coins: int = 5, seen by owner
    stash: int per 1 to 2, seen by others
    darling: maybe Beast, seen by owner
""",
    )
    + """
shown value vigour(beast: Beast): int = beast.power - beast.wounds
shown to owner value worth(beast: Beast): int = beast.mark + beast.power
shown to owner value is_rich(p: Player): bool = p.coins > 5
action earn(secret amount in 1 to 3):
    increase me.coins by amount
action boast:
    show me.coins to me.left
action hoard(shelf in 1 to 2):
    increase me.stash[shelf] by 1
action audit:
    show me.stash
action roll:
    chance chooses secret face in 1 to 6
    set omen to face
action divine:
    show omen to me
action brand(card in me.row + me.hand, secret sign in 1 to 2):
    set card.mark to sign
    set card.curse to sign
action bare(card in me.row):
    show card.mark
action adore(secret card in me.row + me.hand):
    set me.darling to card
action confess:
    show me.darling
action stalk(card in me.row, other in me.left.row):
    set card.prey to other
action slip(secret card in me.hand):
    move card to deck
"""
)
MOVING = "play, lay, recall, steal, pass"
WITH_SECRETS = {
    "numbers": "earn, boast, hoard, audit, roll, divine",
    "marks": f"{MOVING}, brand, bare, hurt, heal, pack, mix",
    "pointers": f"{MOVING}, adore, confess, stalk, slip, bury, hex, expose",
}
SMALL_GAMES = {name: partial(den, actions) for name, actions in GAMES.items()}
SMALL_GAMES |= {name: partial(den, actions, SECRETS) for name, actions in WITH_SECRETS.items()}
