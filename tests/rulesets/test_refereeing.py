"""Random games of the three large rulesets, judged from their views by rules written again here."""

import random
from collections import Counter

import pytest

import rulec

MATERIALS = ["cotton", "cloth", "deco", "yarn"]
RESOURCES = [*MATERIALS, "stars", "hearts", "mice"]


def positions(game, rng):
    """The state before each move, with the seat that is about to make it."""
    while not game.over:
        seat = rng.choice(game.waiting)
        yield game.state(), seat
        moves = game.moves(seat)
        game.play(seat, rng.choice([m for m in moves if m not in ("end_turn", "borrow")] or moves))


def points(game, seat):
    given = Counter()
    for entry in game.ledger:
        given[entry.rule] += entry.points if entry.seat == seat else 0
    return {rule: total for rule, total in given.items() if total}


def nonzero(**sheet):
    return {rule: total for rule, total in sheet.items() if total}


def fields(pile):
    return [card["fields"] for card in pile]


def gift_craft_holdings(cards, moves):
    """What was gained, what is left, the plush if it was paid for, and the crown."""
    gained, crown = Counter(), 0
    for move in moves[:6]:
        name, side = move.args
        printed = {resource: cards[name][resource] for resource in RESOURCES}
        gained.update(printed if side == "face_up" else {"hearts": 1, "deco": 1})
    plush = cards[moves[6].args[0]]
    left = {resource: gained[resource] - plush[resource] for resource in RESOURCES}
    if min(left.values()) < 0:
        assert len(moves) == 7
        return gained, None, None, 0
    if moves[7].args:
        material, crown = moves[7].args
        assert material != "yarn"
        assert crown <= min(5, left[material])
        left[material] -= crown
    return gained, left, plush, crown


def test_gift_crafts_score_sheets():
    ruleset = rulec.load("gift_craft")
    cards = {card["name"]: card["fields"] for card in ruleset.cards}
    crafted = 0
    for seed in range(100):
        players, rng = 2 + seed % 5, random.Random(seed)
        game = ruleset.start(players, seed, options={"beginner": True})
        made = [[] for _ in range(players)]
        while not game.over:
            seat = rng.choice(game.waiting)
            choices = game.preferred(seat, "thrifty") if rng.random() < 0.6 else game.moves(seat)
            made[seat].append(rng.choice(choices))
            game.play(seat, made[seat][-1])
        holdings = [gift_craft_holdings(cards, moves) for moves in made]
        crowns = sorted((crown for *_, crown in holdings), reverse=True)
        ranks = {crowns[0]: 2} if crowns[0] == crowns[1] else {crowns[0]: 3, crowns[1]: 1}
        for seat, (gained, left, plush, crown) in enumerate(holdings):
            crafted += bool(plush)
            assert points(game, seat) == (
                nonzero(
                    plush_points=plush["points"] + gained[plush["bonus"]],
                    crown_points=crown,
                    crown_rank=crown and ranks.get(crown, 0),
                    design_points=gained["stars"] * gained["hearts"],
                    mice_points=3 * (gained["mice"] > holdings[seat - 1][0]["mice"]),
                    surplus_penalty=-sum(range(min(sum(map(left.get, MATERIALS)), 5) + 1)),
                )
                if plush
                else {}
            )
        extras = [gained["mice"] + gained["stars"] + gained["hearts"] for gained, *_ in holdings]
        results = list(zip(game.scores, extras, strict=True))
        assert list(game.winners) == [s for s in range(players) if results[s] == max(results)]
    assert crafted > 100


def carnival_allows(player, card, late):
    kind, card = card["kind"], card["fields"]
    lands = fields(player["lands"])
    if kind == "Land":
        return sum(land["terrain"] == card["terrain"] for land in lands) >= card["remote"]
    if kind != "Monster":
        return kind != "Goal"
    free = Counter(staff["explores"] for staff in fields(player["staff"]) if staff["explores"])
    for land in lands:
        free[land["terrain"]] += land["points"]
    free.subtract(player["used"])
    usable = free.total() if card["terrain"] == "dreamland" else free[card["terrain"]]
    return not late and usable >= card["level"]


@pytest.mark.parametrize("players", [2, 5])
def test_carnivals_legal_cards_trophies_and_score_sheets(players):
    game = rulec.load("carnival_of_monsters").start(players, seed=players)
    seasons, retired = {}, {}
    for state, seat in positions(game, random.Random(players)):
        player, moves = state["players"][seat], game.moves(seat)
        number = state["table"]["season_number"]
        seasons[number] = state["table"]["season"][0]
        retired.setdefault(number, [len(one["menagerie"]) for one in state["players"]])
        if {"keep", "keep_free", "done"} & {move.action for move in moves}:
            late = "end_of_season" in game.view(seat)["phase"]
            held = player["drawn"] or player["picked"] + player["kept"]
            allowed = {card["name"] for card in held if carnival_allows(player, card, late)}
            assert {move.args[0] for move in moves if move.action == "play"} == allowed

    final = game.state()["players"]
    retired[5] = [None] * players
    for number, season in seasons.items():
        terrain, totals = season["fields"]["terrain"], []
        for player, start, end in zip(final, retired[number], retired[number + 1], strict=True):
            shown = fields(player["menagerie"][start:end])
            totals.append(
                sum(m["vp"] * (m["terrain"] == terrain) if terrain else m["danger"] for m in shown)
            )
        best = [seat for seat, total in enumerate(totals) if total == max(totals)]
        takers = [seat for seat, player in enumerate(final) if season in player["trophies"]]
        assert takers == (best if len(best) == 1 else [])
    assert len(seasons) == 4
    for seat, player in enumerate(final):
        sheet = points(game, seat)
        sheet.pop("goal_points", None)
        assert sheet == nonzero(
            monster_points=sum(monster["vp"] for monster in fields(player["menagerie"])),
            crown_points=player["crowns"],
            token_points=player["tokens"],
            trophy_points=3 * len(player["trophies"]),
            loan_points=-5 * player["loans"],
        )


def is_active(locale):
    characters = fields(locale["characters"])
    if locale["town"] == "christmas":
        return sum(one["town"] == "christmas" for one in characters) >= locale["threshold"]
    return locale["starting"] or sum(one["scare"] for one in characters) >= locale["threshold"]


def test_the_nightmare_tcgs_active_locales_king_and_scores():
    """These three decks have no card that wakes a locale by itself."""
    game = rulec.load("nightmare_tcg").start(3, 1, decks=["halloween", "christmas", "creations"])
    kings, woken = {}, set()
    for state, seat in positions(game, random.Random(1)):
        kings[state["table"]["round"]] = state["table"]["king"]
        row = state["players"][seat]["row"]
        locales = {card["name"]: card["fields"] for card in row if card["kind"] == "Locale"}
        assert all(locale["active"] == is_active(locale) for locale in locales.values())
        active = {name: locale for name, locale in locales.items() if locale["active"]}
        woken.update(locale["town"] for locale in active.values() if not locale["starting"])
        used = {move.args[0] for move in game.moves(seat) if move.action == "use"}
        assert used in (set(), {n for n, locale in active.items() if locale["town"] == "halloween"})
    assert woken == {"halloween", "christmas"}
    assert kings == {number: (kings[1] + number - 1) % 3 for number in range(1, 13)}
    for seat, player in enumerate(game.state()["players"]):
        cards = fields(player["row"] + player["lasting"])
        cards += [one for card in cards for one in fields(card.get("characters", []))]
        assert points(game, seat) == nonzero(scare_points=sum(c.get("scare", 0) for c in cards))
