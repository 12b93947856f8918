"""A table that stands at some moment of a game that bots have played, and screens to see it on."""

import json

import rulec
from tests.support.web import Server

SIZES = {"desk": (1280, 800), "phone": (390, 760), "sideways": (844, 390)}
MOMENTS = {"start": 0, "middle": 0.5, "end": 0.97, "over": None}
_MOST_MOVES = 3000


def played_by_bots(game, players=None, seed=1):
    ruleset = rulec.load(game)
    played = ruleset.start(players, seed)
    bot = rulec.make_bot(next(iter(ruleset.strategies), "random"), ruleset, seed)
    while not played.over and len(played.history) < _MOST_MOVES:
        seat = played.waiting[0]
        played.play(seat, bot.choose(played, seat))
    return played


def at_moment(played, moment):
    """At a choice of the first seat's, since the table makes a forced move by itself."""
    own = [n for n, (seat, _) in enumerate(played.history) if seat == 0]
    share = MOMENTS[moment]
    if share is None or not own:
        return played
    points = sorted(own, key=lambda n: abs(n - own[int(share * len(own))]))
    games = map(played.rewound, points)
    return next((game for game in games if len(game.moves(0)) > 1), played)


def table_at(store, name, game, *words):
    """A server whose seats are all people's, so that nothing moves."""
    store.mkdir()
    seats = [{"name": "", "bot": None}] * game.players
    table = {"format": 1, "secret": "moment", "port": 0, "command": {}, "seats": seats}
    (store / "table.json").write_text(json.dumps(table | {"save": json.loads(game.save())}))
    return Server(store, name, *words)
