"""Cards that are made, changed and given abilities, in Chromium."""

import random

import rulec
from tests.support.coven import write_coven


def test_facing_tokens_abilities_targets_and_copies(serve, visit, tmp_path):
    # The rats of a swarm look alike, but a mark on one of them tells it apart.
    server = serve(write_coven(tmp_path, "0 - count(me.yard)", "0"), "--people", 2)
    one, two = people = [visit(server.links[f"Player {number}"]) for number in (1, 2)]
    moves = ["hide Owl", "swarm Rat", "swarm Toad", "bless Rat", "strike Player 2", "hide Spider"]
    moves += ["strike Rat (Player 2's yard, copy 2)"]
    game = rulec.load(tmp_path / "coven").start(2, 1)
    for move in moves:
        seat = game.waiting[0]
        people[seat].catch_up(game, seat)
        people[seat].play(move)
        game.play(seat, move)
    one.catch_up(game, 0)
    two.catch_up(game, 1)
    assert one.page.locator(".near .card.down").get_attribute("data-name") == "Owl"
    assert two.page.locator('.opposite [aria-label^="yard"] .card.back').count() == 1
    assert two.page.locator('.opposite [data-name="Owl"]').count() == 0
    marks = one.page.locator(".opposite .marks > span").all_inner_texts()
    assert {"token", "+ flying"} <= set(marks)


def test_a_duel_is_played_to_its_end(serve, visit):
    server = serve("duel", "--people", 2, "--seed", 5)
    people = [visit(server.links[f"Player {number}"]) for number in (1, 2)]
    ruleset, chance = rulec.load("duel"), random.Random(5)
    game, bot = ruleset.start(2, 5), rulec.make_bot("tactician", ruleset, 5)
    while not game.over:
        seat = game.waiting[0]
        # Player 2 soon gives in, which keeps the game short.
        is_idle = seat == 1 and len(game.history) > 25 and chance.random() < 0.9
        move = game.moves(seat)[-1] if is_idle else bot.choose(game, seat)
        people[seat].catch_up(game, seat)
        people[seat].play_as(bot, game, seat, move)
    assert server.stored_moves == [list(made) for made in game.history]
    people[0].catch_up(game, 0)
    assert people[0].page.locator(".sheet tfoot td").all_inner_texts() == [*map(str, game.scores)]
