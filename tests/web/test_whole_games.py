"""Two people, one at a desk and one on a phone, play each main game to its end.

Every move goes through its player's page, and every message to a page is searched for secrets.
Drawing costs most of the time, so each person points at the first move of each sort and at every
eighth after it, and the pages are drawn only for those and at the end.
"""

import json
import random
import re
from collections import Counter

import pytest

import rulec
from rulec.bots import default_bot

SEED = 7
ENOUGH_OF_A_KIND = 10
POINTED_EVERY = 8


class Secrets:
    """The cards that each seat has come to know of, in a game that the test plays alongside."""

    def __init__(self, ruleset, game):
        self._game = game
        self._texts = {card["name"]: card["text"] for card in ruleset.cards}
        names = sorted(self._texts, key=len, reverse=True)
        self._name = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
        self._known, self._read = [set(), set()], [0, 0]
        self.kept = set()

    def check(self, seat, messages):
        log, known = self._game.log(seat), self._known[seat]
        learnt = self._names(self._game.view(seat), log[self._read[seat] :]) - known
        known |= learnt | self._names([self._texts[name] for name in learnt])
        self._read[seat] = len(log)
        self.kept |= {c["name"] for c in self._game.state()["players"][1 - seat]["hand"]} - known
        assert self._names([json.loads(message) for message in messages]) <= known
        messages.clear()

    def _names(self, *data):
        return set(self._name.findall(json.dumps(data, ensure_ascii=False)))


@pytest.mark.parametrize("name", ["gift_craft", "carnival_of_monsters", "nightmare_tcg"])
def test_two_browsers_play_to_the_end_and_keep_their_secrets(name, serve, visit):
    server = serve(name, "--people", 2, "--seed", SEED)
    people = [visit(server.links["Player 1"]), visit(server.links["Player 2"], phone=True)]
    people[0].wait("() => !document.querySelector('.opposite h2 small')")
    for person in people:
        person.stop_painting()
    ruleset = rulec.load(name)
    game, chance = ruleset.start(2, SEED), random.Random(SEED)
    bot, secrets = rulec.make_bot(default_bot(ruleset), ruleset, SEED), Secrets(ruleset, game)

    made, met = Counter(), Counter()
    while True:
        for seat, person in enumerate(people):
            secrets.check(seat, person.heard)
        if game.over:
            break
        seat = chance.choice(game.waiting)
        move = bot.choose(game, seat)
        if made[move.action] >= ENOUGH_OF_A_KIND:
            # The bots' games are long, so they end their turns once a move has been tried enough.
            move = next((one for one in reversed(game.moves(seat)) if not one.args), move)
        made[move.action] += 1
        sort = (seat, game.view(seat)["phase"][-1], move.action, len(move.args))
        is_pointed = met[sort] % POINTED_EVERY == 0
        for person in people:
            person.set_drawing(is_pointed)
        if is_pointed:
            people[seat].catch_up(game, seat)
            people[seat].play_as(bot, game, seat, move)
        else:
            people[seat].send(move)
            game.play(seat, move)
        met[sort] += 1

    assert len(secrets.kept) > 5
    assert server.stored_moves == [list(made) for made in game.history]
    for seat, person in enumerate(people):
        person.set_drawing(True)
        person.catch_up(game, seat)
        assert person.page.locator(".sheet tfoot td").all_inner_texts() == [*map(str, game.scores)]
        assert person.page.locator(".sheet tbody tr").count() == len({p.rule for p in game.ledger})
        assert person.page.evaluate("() => felt.scrollWidth <= felt.clientWidth")
        secrets.check(seat, person.heard)
