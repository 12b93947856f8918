"""Follows a game's changes as a client does, with a JSON Patch library that is not ours."""

import json

import jsonpatch

from tests.support.games import random_move


class Client:
    def __init__(self, seat):
        self.seat, self.view, self.entries = seat, {}, []

    def read(self, game):
        """Gives the new entries."""
        entries = game.changes(self.seat, len(self.entries))
        # The library puts a patch's own values into the view, and later changes them.
        kept = json.loads(json.dumps(entries))
        assert kept == entries
        self.entries += kept
        for entry in entries:
            for step in entry["patch"]:
                assert not step["path"].startswith(f"{step.get('from')}/"), "RFC 6902 forbids this"
            jsonpatch.apply_patch(self.view, entry["patch"], in_place=True)
        return kept

    def check(self, game):
        entries = self.read(game)
        assert self.view == game.view(self.seat), (self.seat, game.history[-3:], entries)
        return entries


def follow(game, random, moves, seats=None):
    """Plays at random. Each seat's patches must give its view, whenever it reads them."""
    clients = [Client(seat) for seat in seats or (*range(game.players), None)]
    unread = game.clone()
    for _ in range(moves):
        for client in clients:
            client.check(game)
        if game.over:
            break
        move = random_move(game, random)
        game.play(*move)
        unread.play(*move)
    for client in clients:
        client.check(game)
        assert unread.changes(client.seat) == client.entries == game.changes(client.seat)
    return clients
